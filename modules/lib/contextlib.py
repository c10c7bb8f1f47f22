"""Ready-made context managers, and tools for building and combining them."""

import abc
import sys
from functools import wraps
from types import GenericAlias, MethodType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self
del TYPE_CHECKING

__all__ = [
    "asynccontextmanager", "contextmanager", "closing", "nullcontext", "AbstractContextManager",
    "AbstractAsyncContextManager", "AsyncExitStack", "ContextDecorator", "ExitStack",
    "redirect_stdout", "redirect_stderr", "suppress", "aclosing", "chdir",
]  # fmt: skip

_MISSING = object()


def _class_attribute(cls: type, name: str, default: Any = None) -> Any:
    return next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), default)


def _implements(cls: type, *names: str) -> Any:
    return all(_class_attribute(cls, name) is not None for name in names) or NotImplemented


class AbstractContextManager(abc.ABC):
    """Anything with __enter__ and __exit__."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    def __enter__(self) -> Any:
        return self

    @abc.abstractmethod
    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> bool | None:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _implements(other, "__enter__", "__exit__") if cls is AbstractContextManager else NotImplemented


class AbstractAsyncContextManager(abc.ABC):
    """Anything with __aenter__ and __aexit__."""

    __slots__ = ()
    __class_getitem__: Any = classmethod(GenericAlias)

    async def __aenter__(self) -> Any:
        return self

    @abc.abstractmethod
    async def __aexit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> bool | None:
        return None

    @classmethod
    def __subclasshook__(cls, other: type) -> Any:
        return _implements(other, "__aenter__", "__aexit__") if cls is AbstractAsyncContextManager else NotImplemented


class ContextDecorator:
    """A mixin that lets a context manager wrap each call of a function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        def inner(*args: Any, **kwargs: Any) -> Any:
            with self._recreate_cm():
                return func(*args, **kwargs)

        return wraps(func)(inner)


class AsyncContextDecorator:
    """A mixin that lets an asynchronous context manager wrap a coroutine function."""

    def _recreate_cm(self) -> Any:
        return self

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        async def inner(*args: Any, **kwargs: Any) -> Any:
            async with self._recreate_cm():
                return await func(*args, **kwargs)

        return wraps(func)(inner)


class _FromGenerator:
    def __init__(self, func: Callable[..., Any], args: tuple[Any, ...], kwds: dict[str, Any]) -> None:
        self.gen = func(*args, **kwds)
        self._call: Any = func, args, kwds
        self.__doc__ = getattr(func, "__doc__", None) or type(self).__doc__

    def _recreate_cm(self) -> Self:
        return type(self)(*self._call)


def _passed_through(thrown: BaseException, raised: BaseException, traceback: Any, *stops: type) -> bool:
    """Tell whether a generator let an exception escape, and if so hide that it went there."""
    converted = isinstance(raised, RuntimeError) and isinstance(thrown, stops) and raised.__cause__ is thrown
    if converted or raised is thrown:
        thrown.__traceback__ = traceback
        return True
    return False


class _GeneratorContextManager(_FromGenerator, AbstractContextManager, ContextDecorator):
    """A context manager that runs a generator up to its yield, and later to its end."""

    def __enter__(self) -> Any:
        self._call = None  # release the arguments
        value = next(self.gen, _MISSING)
        if value is _MISSING:
            raise RuntimeError("generator didn't yield") from None
        return value

    def __exit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is None:
            if next(self.gen, _MISSING) is _MISSING:
                return False
        else:
            thrown = typ() if value is None else value
            try:
                self.gen.throw(thrown)
            except StopIteration as stop:
                return stop is not thrown
            except BaseException as raised:
                if _passed_through(thrown, raised, traceback, StopIteration):
                    return False
                raise
        try:
            raise RuntimeError("generator didn't stop" + (" after throw()" if typ else ""))
        finally:
            self.gen.close()


class _AsyncGeneratorContextManager(_FromGenerator, AbstractAsyncContextManager, AsyncContextDecorator):
    """The asynchronous form of _GeneratorContextManager."""

    async def __aenter__(self) -> Any:
        self._call = None
        value = await anext(self.gen, _MISSING)
        if value is _MISSING:
            raise RuntimeError("generator didn't yield") from None
        return value

    async def __aexit__(self, typ: Any, value: Any, traceback: Any) -> bool:
        if typ is None:
            if await anext(self.gen, _MISSING) is _MISSING:
                return False
        else:
            thrown = typ() if value is None else value
            try:
                await self.gen.athrow(thrown)
            except StopAsyncIteration as stop:
                return stop is not thrown
            except BaseException as raised:
                if _passed_through(thrown, raised, traceback, StopIteration, StopAsyncIteration):
                    return False
                raise
        try:
            raise RuntimeError("generator didn't stop" + (" after athrow()" if typ else ""))
        finally:
            await self.gen.aclose()


def contextmanager(func: Callable[..., Any]) -> Callable[..., Any]:
    """Make context managers from a generator function. The with block runs at its one yield."""
    return wraps(func)(lambda *args, **kwds: _GeneratorContextManager(func, args, kwds))


def asynccontextmanager(func: Callable[..., Any]) -> Callable[..., Any]:
    """Like contextmanager, for an asynchronous generator function."""
    return wraps(func)(lambda *args, **kwds: _AsyncGeneratorContextManager(func, args, kwds))


class closing(AbstractContextManager):
    """Call thing.close() on exit."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    def __enter__(self) -> Any:
        return self.thing

    def __exit__(self, *exc_info: object) -> None:
        self.thing.close()


class aclosing(AbstractAsyncContextManager):
    """Await thing.aclose() on exit."""

    def __init__(self, thing: Any) -> None:
        self.thing = thing

    async def __aenter__(self) -> Any:
        return self.thing

    async def __aexit__(self, *exc_info: object) -> None:
        await self.thing.aclose()


class _Redirect(AbstractContextManager):
    _stream = ""

    def __init__(self, new_target: Any) -> None:
        self._target = new_target
        self._replaced: list[Any] = []  # one for each active entry

    def __enter__(self) -> Any:
        self._replaced.append(getattr(sys, self._stream))
        setattr(sys, self._stream, self._target)
        return self._target

    def __exit__(self, *exc_info: object) -> None:
        setattr(sys, self._stream, self._replaced.pop())


class redirect_stdout(_Redirect):
    """Replace sys.stdout for a while."""

    _stream = "stdout"


class redirect_stderr(_Redirect):
    """Replace sys.stderr for a while."""

    _stream = "stderr"


class chdir(AbstractContextManager):
    """Change the working directory for a while."""

    def __init__(self, path: Any) -> None:
        self.path = path
        self._left: list[str] = []

    def __enter__(self) -> None:
        import os

        self._left.append(os.getcwd())
        os.chdir(self.path)

    def __exit__(self, *exc_info: object) -> None:
        import os

        os.chdir(self._left.pop())


class suppress(AbstractContextManager):
    """Swallow the given exceptions, also from within a group."""

    def __init__(self, *exceptions: type[BaseException]) -> None:
        self._exceptions = exceptions

    def __enter__(self) -> None:
        return None

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> bool | None:
        if kind is None:
            return None
        swallowed = issubclass(kind, self._exceptions)
        if swallowed or not isinstance(error, BaseExceptionGroup):
            return swallowed
        if (others := error.split(self._exceptions)[1]) is not None:
            raise others
        return True


class nullcontext(AbstractContextManager, AbstractAsyncContextManager):
    """Do nothing, in a with or an async with statement."""

    def __init__(self, enter_result: Any = None) -> None:
        self.enter_result = enter_result

    def __enter__(self) -> Any:
        return self.enter_result

    def __exit__(self, *exc_info: object) -> None:
        return None

    async def __aenter__(self) -> Any:
        return self.enter_result

    async def __aexit__(self, *exc_info: object) -> None:
        return None


class _Unwinding:
    """The exception in flight while exit callbacks run as if they were nested with statements."""

    def __init__(self, error: BaseException | None) -> None:
        self.original = self.error = error
        self.ambient = sys.exception()
        self.replaced = False

    def details(self) -> tuple[Any, Any, Any]:
        error = self.error
        return (None, None, None) if error is None else (type(error), error, error.__traceback__)

    def returned(self, swallow: object) -> None:
        if swallow:
            self.error, self.replaced = None, False

    def raised(self, error: BaseException) -> None:
        # Python chained it to the ambient exception; nesting would have chained it to ours.
        link = error
        while link.__context__ is not None and link.__context__ is not self.error:
            if link.__context__ is self.ambient:
                link.__context__ = self.error
                break
            link = link.__context__
        self.error, self.replaced = error, True

    def finish(self) -> bool:
        error = self.error
        if error is None or not self.replaced:
            return error is None and self.original is not None
        context = error.__context__
        try:
            raise error
        finally:
            error.__context__ = context


class _Stack:
    def __init__(self) -> None:
        self._exit_callbacks: list[tuple[bool, Any]] = []  # (is synchronous, callback)

    def _methods(self, cm: object, enter: str, leave: str, protocol: str) -> tuple[Any, Any]:
        cls = type(cm)
        if not (hasattr(cls, enter) and hasattr(cls, leave)):
            raise TypeError(f"'{cls.__module__}.{cls.__qualname__}' object does not support the {protocol} protocol")
        return MethodType(getattr(cls, enter), cm), MethodType(getattr(cls, leave), cm)

    def _push(self, exit: Any, method: str) -> Any:
        unbound = getattr(type(exit), method, None)
        self._exit_callbacks.append((method == "__exit__", MethodType(unbound, exit) if unbound else exit))
        return exit

    def push(self, exit: Any) -> Any:
        """Add a context manager's __exit__, or a function like one, without entering."""
        return self._push(exit, "__exit__")

    def enter_context(self, cm: Any) -> Any:
        """Enter a context manager now, and exit it with the stack."""
        enter, leave = self._methods(cm, "__enter__", "__exit__", "context manager")
        value = enter()
        self._exit_callbacks.append((True, leave))
        return value

    def callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Call a function on exit. It cannot swallow an exception."""

        def _exit_wrapper(*exc_info: object) -> None:
            callback(*args, **kwds)

        vars(_exit_wrapper)["__wrapped__"] = callback
        self.push(_exit_wrapper)
        return callback

    def pop_all(self) -> Self:
        """Move the callbacks to a new stack, without calling any."""
        heir = type(self)()
        heir._exit_callbacks, self._exit_callbacks = self._exit_callbacks, []
        return heir


class ExitStack(_Stack, AbstractContextManager):
    """Any number of context managers and clean-up functions, left in reverse order."""

    def __exit__(self, *exc_details: Any) -> bool:
        state = _Unwinding(exc_details[1])
        while self._exit_callbacks:
            leave = self._exit_callbacks.pop()[1]
            try:
                state.returned(leave(*state.details()))
            except BaseException as error:
                state.raised(error)
        return state.finish()

    def close(self) -> None:
        """Run the callbacks now."""
        self.__exit__(None, None, None)


class AsyncExitStack(_Stack, AbstractAsyncContextManager):
    """An ExitStack that also holds asynchronous context managers and callbacks."""

    def push_async_exit(self, exit: Any) -> Any:
        """Like push, for __aexit__ or a coroutine function."""
        return self._push(exit, "__aexit__")

    async def enter_async_context(self, cm: Any) -> Any:
        """Like enter_context, for an asynchronous context manager."""
        enter, leave = self._methods(cm, "__aenter__", "__aexit__", "asynchronous context manager")
        value = await enter()
        self._exit_callbacks.append((False, leave))
        return value

    def push_async_callback(self, callback: Any, /, *args: Any, **kwds: Any) -> Any:
        """Like callback, for a coroutine function."""

        async def _exit_wrapper(*exc_info: object) -> None:
            await callback(*args, **kwds)

        vars(_exit_wrapper)["__wrapped__"] = callback
        self.push_async_exit(_exit_wrapper)
        return callback

    async def __aexit__(self, *exc_details: Any) -> bool:
        state = _Unwinding(exc_details[1])
        while self._exit_callbacks:
            synchronous, leave = self._exit_callbacks.pop()
            try:
                result = leave(*state.details())
                state.returned(result if synchronous else await result)
            except BaseException as error:
                state.raised(error)
        return state.finish()

    async def aclose(self) -> None:
        """Run the callbacks now."""
        await self.__aexit__(None, None, None)
