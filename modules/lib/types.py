"""Names for the built-in types that builtins lacks, and tools for making classes."""

from _builtin_types import *  # noqa: F403
from _builtin_types import CodeType, CoroutineType, FunctionType, GeneratorType, _calculate_meta, _resolve_bases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = [  # noqa: F405
    "AsyncGeneratorType", "BuiltinFunctionType", "BuiltinMethodType", "CapsuleType", "CellType",
    "ClassMethodDescriptorType", "CodeType", "CoroutineType", "DynamicClassAttribute", "EllipsisType", "FrameType",
    "FunctionType", "GeneratorType", "GenericAlias", "GetSetDescriptorType", "LambdaType", "MappingProxyType",
    "MemberDescriptorType", "MethodDescriptorType", "MethodType", "MethodWrapperType", "ModuleType", "NoneType",
    "NotImplementedType", "SimpleNamespace", "TracebackType", "UnionType", "WrapperDescriptorType", "coroutine",
    "get_original_bases", "new_class", "prepare_class", "resolve_bases",
]  # fmt: skip


def resolve_bases(bases: Iterable[Any]) -> Any:
    """Apply each base's __mro_entries__, as a class statement does."""
    written = tuple(bases)
    resolved = _resolve_bases(written)
    return bases if resolved is written else resolved


def prepare_class(name: str, bases: Any = (), kwds: dict[str, Any] | None = None) -> tuple[Any, Any, dict[str, Any]]:
    """Return the metaclass, the namespace and the remaining keywords of a class statement."""
    keywords = dict(kwds or {})
    factory = keywords.pop("metaclass", type(bases[0]) if bases else type)
    if isinstance(factory, type):
        factory = _calculate_meta(factory, bases)
    prepare: Any = getattr(factory, "__prepare__", lambda *_, **__: {})
    return factory, prepare(name, bases, **keywords), keywords


def new_class(
    name: str, bases: Any = (), kwds: dict[str, Any] | None = None, exec_body: Callable[[Any], object] | None = None
) -> Any:
    """Do what a class statement does. exec_body fills the namespace."""
    actual = resolve_bases(bases)
    factory, namespace, keywords = prepare_class(name, actual, kwds)
    if exec_body is not None:
        exec_body(namespace)
    if actual is not bases:
        namespace["__orig_bases__"] = bases
    return factory(name, actual, namespace, **keywords)


def get_original_bases(cls: type, /) -> Any:
    """Return the bases of a class as they were written, before __mro_entries__."""
    if not hasattr(cls, "__bases__"):
        raise TypeError(f"Expected an instance of type, not {type(cls).__name__!r}")
    return vars(cls).get("__orig_bases__", cls.__bases__)


class DynamicClassAttribute:
    """A property that is missing from the class itself, so that the metaclass's __getattr__ can answer there."""

    def __init__(self, fget: Any = None, fset: Any = None, fdel: Any = None, doc: str | None = None) -> None:
        self.fget, self.fset, self.fdel = fget, fset, fdel
        self.overwrite_doc = doc is None
        self.__doc__ = doc or fget.__doc__
        self.__isabstractmethod__ = bool(getattr(fget, "__isabstractmethod__", False))

    def _require(self, accessor: Any, complaint: str) -> Any:
        if accessor is None:
            raise AttributeError(complaint)
        return accessor

    def __get__(self, instance: Any, ownerclass: type | None = None) -> Any:
        if instance is not None:
            return self._require(self.fget, "unreadable attribute")(instance)
        if not self.__isabstractmethod__:
            raise AttributeError
        return self

    def __set__(self, instance: Any, value: Any) -> None:
        self._require(self.fset, "can't set attribute")(instance, value)

    def __delete__(self, instance: Any) -> None:
        self._require(self.fdel, "can't delete attribute")(instance)

    def _changed(self, *arguments: Any) -> Any:
        changed = type(self)(*arguments)
        changed.overwrite_doc = self.overwrite_doc
        return changed

    def getter(self, fget: Any) -> Any:
        return self._changed(fget, self.fset, self.fdel, self.overwrite_doc and fget.__doc__ or self.__doc__)

    def setter(self, fset: Any) -> Any:
        return self._changed(self.fget, fset, self.fdel, self.__doc__)

    def deleter(self, fdel: Any) -> Any:
        return self._changed(self.fget, self.fset, fdel, self.__doc__)


def _forwarded(name: str) -> property:
    return property(lambda self: getattr(self._generator, name))


class _GeneratorWrapper:
    """Makes a generator, or an object like one, awaitable."""

    def __init__(self, gen: Any) -> None:
        self._generator = gen
        for name in "__name__", "__qualname__":
            setattr(self, name, getattr(gen, name, None))

    gi_code = cr_code = _forwarded("gi_code")
    gi_frame = cr_frame = _forwarded("gi_frame")
    gi_running = cr_running = _forwarded("gi_running")
    gi_suspended = cr_suspended = _forwarded("gi_suspended")
    gi_yieldfrom = cr_await = _forwarded("gi_yieldfrom")

    def __iter__(self) -> Any:
        return self._generator if type(self._generator) is GeneratorType else self

    __await__ = __iter__

    def __next__(self) -> Any:
        return next(self._generator)

    def send(self, value: Any) -> Any:
        return self._generator.send(value)

    def throw(self, kind: Any, *details: Any) -> Any:
        return self._generator.throw(kind, *details)

    def close(self) -> Any:
        return self._generator.close()


_CO_GENERATOR, _CO_COROUTINE, _CO_ITERABLE_COROUTINE = 0x20, 0x80, 0x100


def _awaitable(result: Any) -> Any:
    from _collections_abc import Coroutine, Generator

    kind = result.__class__
    ready = kind is CoroutineType or kind is GeneratorType and result.gi_code.co_flags & _CO_ITERABLE_COROUTINE
    if ready or isinstance(result, Coroutine) or not isinstance(result, Generator):
        return result
    return _GeneratorWrapper(result)


def coroutine(func: Any) -> Any:
    """Make the generators that func returns awaitable."""
    if not callable(func):
        raise TypeError("types.coroutine() expects a callable")
    code: Any = getattr(func, "__code__", None)
    flags = code.co_flags if func.__class__ is FunctionType and code.__class__ is CodeType else 0
    if flags & (_CO_GENERATOR | _CO_ITERABLE_COROUTINE) == _CO_GENERATOR:
        func.__code__ = code.replace(co_flags=flags | _CO_ITERABLE_COROUTINE)
    if flags & (_CO_GENERATOR | _CO_COROUTINE):
        return func

    from functools import update_wrapper

    return update_wrapper(lambda *args, **kwargs: _awaitable(func(*args, **kwargs)), func)
