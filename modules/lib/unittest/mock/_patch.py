"""Replace attributes and dict entries for a while."""

import builtins
import inspect
from contextlib import ExitStack
from functools import wraps
from importlib import import_module

from ._autospec import create_autospec
from ._calls import DEFAULT
from ._mocks import AsyncMock, MagicMock, NonCallableMagicMock, NonCallableMock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unittest.mock"  # the __module__ of what follows

_started: list[_Patcher] = []


def _resolve(target: Any) -> Any:
    """Return an object given as itself or by a dotted name, importing as needed."""
    if not isinstance(target, str):
        return target
    path, *names = target.replace(":", ".").split(".")
    obj = import_module(path)
    for name in names:
        path += "." + name
        obj = getattr(obj, name) if hasattr(obj, name) or not hasattr(obj, "__path__") else import_module(path)
    return obj


def _function(member: Any) -> Any:
    return member.__func__ if isinstance(member, staticmethod) else member


class _Patcher:
    """A change that works as a context manager, a decorator, or by start and stop."""

    def __init__(self) -> None:
        self._active: list[ExitStack] = []

    def _apply(self, undo: ExitStack) -> Any:
        raise NotImplementedError

    def _supply(self, made: Any, args: list[Any], kwargs: dict[str, Any]) -> None:
        """Add what _apply returned to the arguments of a decorated function."""

    def __enter__(self) -> Any:
        with ExitStack() as undo:
            made = self._apply(undo)
            self._active.append(undo.pop_all())
        return made

    def __exit__(self, *exc_info: object) -> None:
        if self._active:
            self._active.pop().close()

    def start(self) -> Any:
        if self._active and isinstance(self, _AttributePatch):
            raise RuntimeError("Patch is already started")
        made = self.__enter__()
        _started.append(self)
        return made

    def stop(self) -> None:
        if self in _started:
            _started.remove(self)
            self.__exit__()

    def __call__(self, function: Any) -> Any:
        if isinstance(function, type):
            for name in dir(function):
                if name.startswith(patch.TEST_PREFIX) and callable(method := getattr(function, name)):
                    setattr(function, name, self(method))
            return function
        # Stacked decorators share one wrapper, so that the innermost supplies the first argument.
        wrapper, inner, earlier = getattr(function, "_patched", (None, function, []))
        inner, patchers = (inner, [*earlier, self]) if wrapper is function else (function, [self])

        def prepare(stack: ExitStack, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[Any]:
            extended = [*args]
            for patcher in patchers:
                patcher._supply(stack.enter_context(patcher), extended, kwargs)
            return extended

        def patched(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return inner(*prepare(stack, args, kwargs), **kwargs)

        async def patched_async(*args: Any, **kwargs: Any) -> Any:
            with ExitStack() as stack:
                return await inner(*prepare(stack, args, kwargs), **kwargs)

        wrapper = wraps(function)(patched_async if inspect.iscoroutinefunction(inner) else patched)
        vars(wrapper)["_patched"] = wrapper, inner, patchers
        return wrapper


class _AttributePatch(_Patcher):
    def __init__(
        self,
        target: Any,
        attribute: str,
        new: Any = DEFAULT,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        *,
        unsafe: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        for name, given in ("new", new is not DEFAULT), ("autospec", autospec is not None):
            if given and new_callable is not None:
                raise ValueError(f"Cannot use '{name}' and 'new_callable' together")
        self.target, self.attribute, self.new, self.create = target, attribute, new, create
        self.spec, self.spec_set, self.autospec = spec, spec_set, autospec
        self.new_callable, self.kwargs = new_callable, kwargs

    def _replacement(self, original: Any) -> Any:
        spec, spec_set, autospec = (None if x is False else x for x in (self.spec, self.spec_set, self.autospec))
        if spec is not None and autospec is not None:
            raise TypeError("Can't specify spec and autospec")
        if (spec is not None or autospec is not None) and spec_set not in (True, None):
            raise TypeError("Can't provide explicit spec_set *and* spec or autospec")
        if self.new is not DEFAULT:
            if autospec is not None:
                raise TypeError("autospec creates the mock for you. Can't specify autospec and new.")
            if self.kwargs:
                raise TypeError("Can't pass kwargs to a mock we aren't creating")
            return self.new
        if original is DEFAULT and any(model is True for model in (spec, autospec, spec is None and spec_set)):
            raise TypeError(f"Can't use '{'spec' if autospec is None else 'autospec'}' with create=True")
        named: dict[str, Any] = {"name": self.attribute}
        if autospec is not None:
            mock = create_autospec(original if autospec is True else autospec, spec_set is not None, **named | self.kwargs)
            return staticmethod(mock) if isinstance(original, staticmethod) else mock
        model: Any = spec_set if spec is None else spec
        model = original if model is True else model
        options = {} if model is None else {"spec" if spec_set is None else "spec_set": model}
        cls = self.new_callable
        if cls is None and inspect.iscoroutinefunction(_function(original) if model is None else model):
            cls = AsyncMock
        elif cls is None:
            is_callable = "__call__" in model if type(model) in (list, tuple) else model is None or callable(model)
            cls = MagicMock if is_callable else NonCallableMagicMock
        if not (isinstance(cls, type) and issubclass(cls, NonCallableMock)):
            return cls(**options | self.kwargs)
        if isinstance(model, type) and isinstance(original, type):
            options["return_value"] = (MagicMock if "__call__" in dir(model) else NonCallableMagicMock)(**options)
        return cls(**named | options | self.kwargs)

    def _apply(self, undo: ExitStack) -> Any:
        target, name = _resolve(self.target), self.attribute
        own = getattr(target, "__dict__", {})
        was_own = name in own
        original = own[name] if was_own else getattr(target, name, DEFAULT)
        if original is DEFAULT and not (self.create or (inspect.ismodule(target) and hasattr(builtins, name))):
            raise AttributeError(f"{target} does not have the attribute {name!r}")
        new = self._replacement(getattr(target, name) if isinstance(original, classmethod) else original)
        setattr(target, name, new)
        if original is DEFAULT or (not was_own and name in own):
            undo.callback(delattr, target, name)
        else:
            undo.callback(setattr, target, name, original)
        return new.__func__ if self.autospec and isinstance(new, staticmethod) else new

    def _supply(self, made: Any, args: list[Any], kwargs: dict[str, Any]) -> None:
        if self.new is DEFAULT:
            args.append(made)


class _MultiplePatch(_Patcher):
    def __init__(
        self,
        target: Any,
        spec: Any = None,
        create: bool = False,
        spec_set: Any = None,
        autospec: Any = None,
        new_callable: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__()
        if not kwargs:
            raise ValueError("Must supply at least one keyword argument with patch.multiple")
        options = spec, create, spec_set, autospec, new_callable
        self._parts = [_AttributePatch(target, name, new, *options) for name, new in kwargs.items()]

    def _apply(self, undo: ExitStack) -> Any:
        made = [(part, part._apply(undo)) for part in self._parts]
        return {part.attribute: mock for part, mock in made if part.new is DEFAULT}

    def _supply(self, made: Any, args: list[Any], kwargs: dict[str, Any]) -> None:
        kwargs.update(made)


class _DictPatch(_Patcher):
    def __init__(self, in_dict: Any, values: Any = (), clear: bool = False, **kwargs: Any) -> None:
        super().__init__()
        self.in_dict, self.values, self.clear = in_dict, dict(values, **kwargs), clear

    def _apply(self, undo: ExitStack) -> Any:
        mapping = _resolve(self.in_dict)

        def fill(entries: dict[Any, Any], clear: bool) -> None:
            for key in [*mapping] if clear else ():
                del mapping[key]
            for key, value in entries.items():
                mapping[key] = value

        undo.callback(fill, {key: mapping[key] for key in mapping}, True)
        fill(self.values, self.clear)
        return mapping


class _Patch:
    """Replace the attribute with a dotted name, by default with a MagicMock."""

    TEST_PREFIX = "test"
    multiple = _MultiplePatch

    def __call__(self, target: Any, *args: Any, **kwargs: Any) -> _AttributePatch:
        if not (isinstance(target, str) and "." in target):
            raise TypeError(f"Need a valid target to patch. You supplied: {target!r}")
        owner, _, attribute = target.rpartition(".")
        return _AttributePatch(owner, attribute, *args, **kwargs)

    def stopall(self) -> None:
        """Stop every patch that was started with start."""
        for patcher in _started[::-1]:
            patcher.stop()

    def object(self, target: Any, *args: Any, **kwargs: Any) -> _AttributePatch:
        """Like patch, given the owner and the attribute's name."""
        if type(target) is str:
            raise TypeError(f"{target!r} must be the actual object to be patched, not a str")
        return _AttributePatch(target, *args, **kwargs)

    dict = _DictPatch


patch = _Patch()
