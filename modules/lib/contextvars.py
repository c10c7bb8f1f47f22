"""Variables whose values belong to the current context: a thread, or a task within one."""

import _thread
from _collections_abc import Mapping
from types import GenericAlias

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = ("Context", "ContextVar", "Token", "copy_context")


class _Missing:
    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING: Any = _Missing()


class _Final:
    __slots__ = ()

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            base = next(base for base in cls.__bases__ if issubclass(base, _Final))
            raise TypeError(f"type '_contextvars.{base.__name__}' is not an acceptable base type")

    def __reduce__(self) -> Any:
        raise TypeError(f"cannot pickle '_contextvars.{type(self).__name__}' object")


class Context(_Final):
    """A read-only mapping from context variables to their values."""

    # _values is replaced and never changed, so that copies can share it.
    __slots__ = ("_values", "_entered", "__weakref__")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if args or kwargs:
            raise TypeError("Context() does not accept any arguments")
        self._values: dict[ContextVar, Any] = {}
        self._entered = _thread.allocate_lock()

    def run(self, callable: Callable[..., Any] = _MISSING, /, *args: Any, **kwargs: Any) -> Any:
        """Call a function with this as the current context."""
        if callable is _MISSING:
            raise TypeError("run() missing 1 required positional argument")
        if not self._entered.acquire(False):
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer, _current.context = _current.context, self
        try:
            return callable(*args, **kwargs)
        finally:
            _current.context = outer
            self._entered.release()

    def copy(self) -> Context:
        """Return a context with the same values."""
        copy = Context()
        copy._values = self._values
        return copy

    def __getitem__(self, var: ContextVar) -> Any:
        return self._values[_checked(var)]

    def __contains__(self, var: ContextVar) -> bool:
        return _checked(var) in self._values

    def get(self, var: ContextVar, default: Any = None, /) -> Any:
        return self._values.get(_checked(var), default)

    def __iter__(self) -> Iterator[ContextVar]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __eq__(self, other: object) -> bool:
        return self._values == other._values if isinstance(other, Context) else NotImplemented

    def keys(self) -> Any:
        return self._values.keys()

    def values(self) -> Any:
        return self._values.values()

    def items(self) -> Any:
        return self._values.items()


Mapping.register(Context)  # type: ignore[attr-defined]


def _checked(var: ContextVar) -> ContextVar:
    if not isinstance(var, ContextVar):
        raise TypeError(f"a ContextVar key was expected, got {var!r}")
    return var


class _Current(_thread._local):
    def __init__(self) -> None:
        self.context = Context()


_current = _Current()


def copy_context() -> Context:
    """Return a copy of the current context."""
    return _current.context.copy()


class ContextVar(_Final):
    """A variable that has a value of its own in each context."""

    __slots__ = ("_name", "_default")
    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, name: str = _MISSING, /, *, default: Any = _MISSING) -> None:
        if name is _MISSING:
            raise TypeError("ContextVar() takes exactly 1 positional argument (0 given)")
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        hash(name)
        self._name, self._default = name, default

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        """Return the current value, else the argument, else the variable's default."""
        value = _current.context._values.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        """Set the current value, and return a token that can undo this."""
        context, token = _current.context, object.__new__(Token)
        token._context, token._var, token._old_value, token._used = context, self, context._values.get(self, _MISSING), False
        context._values = {**context._values, self: value}
        return token

    def reset(self, token: Token, /) -> None:
        """Restore the value from before the call of set that returned token."""
        if not isinstance(token, Token):
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token._var is not self or token._context is not _current.context:
            raise ValueError(f"{token!r} was created {'in a different Context' if token._var is self else 'by a different ContextVar'}")
        token._used = True
        values = {**token._context._values, self: token._old_value}
        if token._old_value is _MISSING:
            del values[self]
        token._context._values = values

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"


class Token(_Final):
    """The result of ContextVar.set. As a context manager, it undoes that call."""

    __slots__ = ("_context", "_var", "_old_value", "_used")
    __class_getitem__: Any = classmethod(GenericAlias)
    __hash__: Any = None
    MISSING = _MISSING

    _context: Context
    _var: ContextVar
    _old_value: Any
    _used: bool

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise RuntimeError("Tokens can only be created by ContextVars")

    @property
    def var(self) -> ContextVar:
        return self._var

    @property
    def old_value(self) -> Any:
        return self._old_value

    def __enter__(self) -> Token:
        return self

    def __exit__(self, *exception: Any) -> None:
        self._var.reset(self)

    def __repr__(self) -> str:
        return f"<Token{' used' * self._used} var={self._var!r} at {id(self):#x}>"
