"""References and containers that do not keep their objects alive."""

import sys
from _collections_abc import Mapping, MutableMapping, MutableSet
from _weakref import (  # type: ignore[attr-defined]
    CallableProxyType,
    ProxyType,
    ReferenceType,
    _remove_dead_weakref,
    getweakrefcount,
    getweakrefs,
    proxy,
    ref,
)
from _weakrefset import WeakSet, _weakly  # type: ignore[attr-defined]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, ClassVar, Self
del TYPE_CHECKING

__all__ = [
    "CallableProxyType", "ProxyType", "ProxyTypes", "ReferenceType", "WeakKeyDictionary", "WeakMethod", "WeakSet",
    "WeakValueDictionary", "finalize", "getweakrefcount", "getweakrefs", "proxy", "ref",
]  # fmt: skip

ProxyTypes = ProxyType, CallableProxyType

MutableSet.register(WeakSet)

_MISSING = object()


class WeakMethod(ref):  # type: ignore[type-arg]
    """A weak reference to a bound method, which lives as long as its object and its function do."""

    __slots__ = "_bind", "_function", "_pending", "__weakref__"
    _bind: Any
    _function: Any
    _pending: Any

    def __new__(cls, meth: Any, callback: Callable[[Any], object] | None = None) -> Self:
        if not (hasattr(meth, "__self__") and hasattr(meth, "__func__")):
            raise TypeError(f"argument should be a bound method, not {type(meth)}")
        relay: list[Callable[[Any], None]] = []

        def part_died(part: Any) -> None:
            relay[0](part)

        method = super().__new__(cls, meth.__self__, part_died)
        method._bind, method._function, method._pending = type(meth), ref(meth.__func__, part_died), callback
        relay.append(_weakly(method, cls._died))
        return method

    def _died(self, _part: Any) -> None:
        callback, self._pending = self._pending, None
        if callback is not None:
            callback(self)

    def __call__(self) -> Any:
        owner, function = super().__call__(), self._function()
        return None if owner is None or function is None else self._bind(function, owner)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, WeakMethod):
            return NotImplemented
        if self() is None or other() is None:
            return self is other
        return super().__eq__(other) and self._function == other._function

    __ne__ = object.__ne__
    __hash__ = ref.__hash__


class KeyedRef(ref):  # type: ignore[type-arg]
    """A weak reference that knows its key in a WeakValueDictionary."""

    __slots__ = ("key",)

    def __new__(cls, ob: Any, callback: Any, key: Any) -> Self:
        return super().__new__(cls, ob, callback)

    def __init__(self, ob: Any, callback: Any, key: Any) -> None:
        self.key = key


class _WeakDictionary(MutableMapping):  # type: ignore[type-arg]
    """What the two weak mappings share. Entries can vanish at any time, so iteration uses a snapshot."""

    data: dict[Any, Any]

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (key for key, _ in self.items())

    keys: Any = __iter__

    def values(self) -> Any:
        return (value for _, value in self.items())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} at {id(self):#x}>"

    def clear(self) -> None:
        self.data.clear()

    def update(self, other: Any = None, /, **kwargs: Any) -> None:
        pairs = other.items() if hasattr(other, "items") else dict(other or ()).items()
        for key, value in [*pairs, *kwargs.items()]:
            self[key] = value

    def __copy__(self) -> Any:
        return self.copy()  # type: ignore[attr-defined]

    def __ior__(self, other: Any) -> Self:
        self.update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return self.__copy__().__ior__(other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        return type(self)().__ior__(other).__ior__(self) if isinstance(other, Mapping) else NotImplemented


class WeakValueDictionary(_WeakDictionary):
    """A mapping that an entry leaves when nothing else refers to its value."""

    def __init__(self, other: Any = (), /, **kw: Any) -> None:
        self.data = {}
        self._remove = _weakly(self, lambda owner, dead: _remove_dead_weakref(owner.data, dead.key))
        self.update(other, **kw)

    def get(self, key: Any, default: Any = None) -> Any:
        entry = self.data.get(key)
        value = None if entry is None else entry()
        return default if value is None else value

    def __contains__(self, key: Any) -> bool:
        return WeakValueDictionary.get(self, key) is not None

    def __getitem__(self, key: Any) -> Any:
        if (value := self.data[key]()) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[key] = KeyedRef(value, self._remove, key)

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def items(self) -> Any:
        return ((entry.key, value) for entry in self.valuerefs() if (value := entry()) is not None)

    def valuerefs(self) -> list[Any]:
        """Return the weak references to the values."""
        return list(self.data.values())

    def itervaluerefs(self) -> Iterator[Any]:
        """Iterate over the weak references to the values."""
        return iter(self.valuerefs())

    def pop(self, key: Any, default: Any = _MISSING) -> Any:
        entry = self.data.pop(key, None)
        if entry is not None and (value := entry()) is not None:
            return value
        if default is _MISSING:
            raise KeyError(key)
        return default

    def popitem(self) -> tuple[Any, Any]:
        value = None
        while value is None:
            key, entry = self.data.popitem()
            value = entry()
        return key, value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if (value := WeakValueDictionary.get(self, key)) is None:
            self[key] = value = default
        return value

    def copy(self) -> WeakValueDictionary:
        return WeakValueDictionary(self)

    def __deepcopy__(self, memo: Any) -> Self:
        from copy import deepcopy

        return type(self)().__ior__([(deepcopy(key, memo), value) for key, value in self.items()])


class WeakKeyDictionary(_WeakDictionary):
    """A mapping that an entry leaves when nothing else refers to its key."""

    def __init__(self, dict: Any = None) -> None:
        self.data = {}
        self._remove = _weakly(self, lambda owner, dead: owner.data.pop(dead, None))
        self.update(dict)

    def get(self, key: Any, default: Any = None) -> Any:
        return self.data.get(ref(key), default)

    def __contains__(self, key: Any) -> bool:
        return type(key).__weakrefoffset__ != 0 and ref(key) in self.data

    def __getitem__(self, key: Any) -> Any:
        return self.data[ref(key)]

    def __setitem__(self, key: Any, value: Any) -> None:
        self.data[ref(key, self._remove)] = value

    def __delitem__(self, key: Any) -> None:
        del self.data[ref(key)]

    def items(self) -> Any:
        return ((key, value) for entry, value in self.data.copy().items() if (key := entry()) is not None)

    def keyrefs(self) -> list[Any]:
        """Return the weak references to the keys."""
        return list(self.data)

    def pop(self, key: Any, *default: Any) -> Any:
        return self.data.pop(ref(key), *default)

    def popitem(self) -> tuple[Any, Any]:
        key = None
        while key is None:
            entry, value = self.data.popitem()
            key = entry()
        return key, value

    def setdefault(self, key: Any, default: Any = None) -> Any:
        return self.data.setdefault(ref(key, self._remove), default)

    def copy(self) -> WeakKeyDictionary:
        return WeakKeyDictionary(self)

    def __deepcopy__(self, memo: Any) -> Self:
        from copy import deepcopy

        return type(self)().__ior__([(key, deepcopy(value, memo)) for key, value in self.items()])


class _Cleanup:
    """The call that a finalize object is waiting to make."""

    def __init__(self, target: Any, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.target, self.call, self.at_exit = target, (func, args, kwargs), True


class finalize:
    """Calls func(*args, **kwargs) once: when obj is collected, when this is called, or at exit."""

    __slots__ = ()
    # The state is kept here, oldest first, so that nothing need hold the finalize object.
    _registry: ClassVar[dict[finalize, _Cleanup]] = {}
    _shutdown = _registered_with_atexit = False

    def __init__(self, obj: Any, func: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        if not finalize._registered_with_atexit:
            finalize._registered_with_atexit = True
            __import__("atexit").register(finalize._exitfunc)
        self._registry[self] = _Cleanup(ref(obj, self), func, args, kwargs)

    def __call__(self, _: Any = None) -> Any:
        cleanup = self._registry.pop(self, None)
        if cleanup is None or finalize._shutdown:
            return None
        func, args, kwargs = cleanup.call
        return func(*args, **kwargs)

    def peek(self) -> tuple[Any, ...] | None:
        """Return (obj, func, args, kwargs), or None if the call is no longer due."""
        cleanup = self._registry.get(self)
        return None if cleanup is None or (obj := cleanup.target()) is None else (obj, *cleanup.call)

    def detach(self) -> tuple[Any, ...] | None:
        """Cancel the call, and return what peek did."""
        pending = self.peek()
        return pending if pending and self._registry.pop(self, None) else None

    @property
    def alive(self) -> bool:
        """Whether the call is still due."""
        return self in self._registry

    @property
    def atexit(self) -> bool:
        """Whether the call is made at exit, if it is still due then."""
        return self.alive and self._registry[self].at_exit

    @atexit.setter
    def atexit(self, value: object) -> None:
        if self.alive:
            self._registry[self].at_exit = bool(value)

    def __repr__(self) -> str:
        pending = self.peek()
        state = f"for {type(pending[0]).__name__!r} at {id(pending[0]):#x}" if pending else "dead"
        return f"<{type(self).__name__} object at {id(self):#x}; {state}>"

    @classmethod
    def _exitfunc(cls) -> None:
        # A call may add others, which are then the newest.
        while newest := next((f for f in reversed(list(cls._registry)) if f.atexit), None):
            try:
                newest()
            except Exception as error:
                sys.excepthook(type(error), error, error.__traceback__)
        finalize._shutdown = True
