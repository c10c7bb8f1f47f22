"""Abstract base classes for containers, iterators and callables."""

import sys
from abc import ABCMeta, abstractmethod
from itertools import chain as _chain

from _collections_core import deque as _deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self
del TYPE_CHECKING

__all__ = [
    "Awaitable", "Coroutine", "AsyncIterable", "AsyncIterator", "AsyncGenerator", "Hashable", "Iterable", "Iterator",
    "Generator", "Reversible", "Sized", "Container", "Callable", "Collection", "Set", "MutableSet", "Mapping",
    "MutableMapping", "MappingView", "KeysView", "ItemsView", "ValuesView", "Sequence", "MutableSequence",
    "ByteString", "Buffer",
]  # fmt: skip

GenericAlias: Any = type(list[int])
dict_keys: type = type({}.keys())
dict_values: type = type({}.values())
dict_items: type = type({}.items())

_generic: Any = classmethod(GenericAlias)
_ABSENT = object()

# The values of __abc_tpflags__ that let instances match sequence and mapping patterns.
_MATCHES_SEQUENCE, _MATCHES_MAPPING = 1 << 5, 1 << 6


def _check_methods(cls: type, *names: str) -> Any:
    """Return True if cls has all the methods and has set none to None, and NotImplemented if not."""
    for name in names:
        if next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None) is None:
            return NotImplemented
    return True


class _recognises:
    """A __subclasshook__ by which an ABC, but not its subclasses, accepts any class with certain methods."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def __set_name__(self, owner: type, name: str) -> None:
        def __subclasshook__(cls: type, candidate: type) -> Any:
            return _check_methods(candidate, *self.names) if cls is owner else NotImplemented

        setattr(owner, name, classmethod(__subclasshook__))


def _exception_from(typ: Any, val: Any, tb: Any) -> Any:
    """Return what the arguments of a throw method say to raise."""
    if tb is None:
        return typ if val is None else val
    return (typ() if val is None else val).with_traceback(tb)


def _close(resumable: Any, kind: str) -> None:
    try:
        resumable.throw(GeneratorExit)
    except (GeneratorExit, StopIteration):
        return
    raise RuntimeError(f"{kind} ignored GeneratorExit")


class Hashable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__hash__")

    @abstractmethod
    def __hash__(self) -> int:
        return 0


class Awaitable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__await__")
    __class_getitem__ = _generic

    @abstractmethod
    def __await__(self) -> Any:
        yield


class Coroutine(Awaitable):
    __slots__ = ()
    __subclasshook__ = _recognises("__await__", "send", "throw", "close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        """Resume with a value, and return what is yielded next."""
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resume with an exception, and return what is yielded next."""
        raise _exception_from(typ, val, tb)

    def close(self) -> None:
        """Resume with GeneratorExit."""
        _close(self, "coroutine")


class AsyncIterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__aiter__")
    __class_getitem__ = _generic

    @abstractmethod
    def __aiter__(self) -> Any:
        raise NotImplementedError


class AsyncIterator(AsyncIterable):
    __slots__ = ()
    __subclasshook__ = _recognises("__aiter__", "__anext__")

    def __aiter__(self) -> Self:
        return self

    @abstractmethod
    async def __anext__(self) -> Any:
        raise StopAsyncIteration


class AsyncGenerator(AsyncIterator):
    __slots__ = ()
    __subclasshook__ = _recognises("__aiter__", "__anext__", "asend", "athrow", "aclose")

    @abstractmethod
    async def asend(self, value: Any) -> Any:
        """Resume with a value, and return what is yielded next."""
        raise StopAsyncIteration

    @abstractmethod
    async def athrow(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resume with an exception, and return what is yielded next."""
        raise _exception_from(typ, val, tb)

    async def __anext__(self) -> Any:
        return await self.asend(None)

    async def aclose(self) -> None:
        """Resume with GeneratorExit."""
        try:
            await self.athrow(GeneratorExit)
        except (GeneratorExit, StopAsyncIteration):
            return
        raise RuntimeError("asynchronous generator ignored GeneratorExit")


class Iterable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__iter__")
    __class_getitem__ = _generic

    @abstractmethod
    def __iter__(self) -> Any:
        yield from ()


class Iterator(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognises("__iter__", "__next__")

    def __iter__(self) -> Self:
        return self

    @abstractmethod
    def __next__(self) -> Any:
        raise StopIteration


class Reversible(Iterable):
    __slots__ = ()
    __subclasshook__ = _recognises("__iter__", "__reversed__")

    @abstractmethod
    def __reversed__(self) -> Any:
        yield from ()


class Generator(Iterator):
    __slots__ = ()
    __subclasshook__ = _recognises("__iter__", "__next__", "send", "throw", "close")

    @abstractmethod
    def send(self, value: Any) -> Any:
        """Resume with a value, and return what is yielded next."""
        raise StopIteration

    @abstractmethod
    def throw(self, typ: Any, val: Any = None, tb: Any = None) -> Any:
        """Resume with an exception, and return what is yielded next."""
        raise _exception_from(typ, val, tb)

    def __next__(self) -> Any:
        return self.send(None)

    def close(self) -> None:
        """Resume with GeneratorExit."""
        _close(self, "generator")


class Sized(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__len__")

    @abstractmethod
    def __len__(self) -> int:
        return 0


class Container(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__contains__")
    __class_getitem__ = _generic

    @abstractmethod
    def __contains__(self, x: Any) -> bool:
        return False


class Collection(Sized, Iterable, Container):
    __slots__ = ()
    __subclasshook__ = _recognises("__len__", "__iter__", "__contains__")


class Buffer(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__buffer__")

    @abstractmethod
    def __buffer__(self, flags: int, /) -> memoryview:
        raise NotImplementedError


def _is_param_expr(value: Any) -> bool:
    """Tell whether value may stand for the parameters in Callable[value, result]."""
    kind = type(value)
    special = kind.__module__ == "typing" and kind.__name__ in ("ParamSpec", "_ConcatenateGenericAlias")
    return special or value is ... or isinstance(value, list)


class _CallableGenericAlias(GenericAlias):
    """Callable[[a, b], result], whose __args__ are flat: (a, b, result)."""

    __slots__ = ()

    def __new__(cls, origin: type, args: Any) -> Any:
        if not isinstance(args, tuple) or len(args) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        params, result = args
        if isinstance(params, (list, tuple)):
            return super().__new__(cls, origin, (*params, result))
        if _is_param_expr(params):
            return super().__new__(cls, origin, args)
        raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {params}")

    def __repr__(self) -> str:
        *params, result = self.__args__
        if len(params) == 1 and _is_param_expr(params[0]):
            return super().__repr__()
        return repr(GenericAlias(Callable, (params, result)))

    def __reduce__(self) -> tuple[Any, ...]:
        *params, result = self.__args__
        whole = len(params) == 1 and _is_param_expr(params[0])
        return _CallableGenericAlias, (Callable, (params[0] if whole else params, result))

    def __getitem__(self, item: Any) -> Any:
        *params, result = super().__getitem__(item if isinstance(item, tuple) else (item,)).__args__
        nested = params and isinstance(params[0], (list, tuple))
        return _CallableGenericAlias(Callable, (*params, result) if nested else (params, result))


class Callable(metaclass=ABCMeta):
    __slots__ = ()
    __subclasshook__: Any = _recognises("__call__")
    __class_getitem__: Any = classmethod(_CallableGenericAlias)

    @abstractmethod
    def __call__(self, *args: Any, **kwds: Any) -> Any:
        return False


def _as_set(like: Set, other: Any) -> Any:
    return other if isinstance(other, Set) else like._from_iterable(other)


class Set(Collection):
    """A finite collection of distinct items. Subclasses define __contains__, __iter__ and __len__."""

    __slots__ = ()

    @classmethod
    def _from_iterable(cls, it: Any) -> Any:
        """Make the result of an operator. Override this if the constructor takes no iterable."""
        return cls(it)  # type: ignore[call-arg]

    def __le__(self, other: Any) -> Any:
        if isinstance(other, Set):
            return len(self) <= len(other) and all(item in other for item in self)
        return NotImplemented

    def __ge__(self, other: Any) -> Any:
        return Set.__le__(other, self) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and self.__ge__(other) if isinstance(other, Set) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        return len(self) == len(other) and self.__le__(other) if isinstance(other, Set) else NotImplemented

    def isdisjoint(self, other: Any) -> bool:
        """Tell whether no item of other is in the set."""
        return not any(item in self for item in other)

    def __and__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            return self._from_iterable(item for item in other if item in self)
        return NotImplemented

    def __or__(self, other: Any) -> Any:
        return self._from_iterable(_chain(self, other)) if isinstance(other, Iterable) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            excluded = _as_set(self, other)
            return self._from_iterable(item for item in self if item not in excluded)
        return NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            return self._from_iterable(item for item in _as_set(self, other) if item not in self)
        return NotImplemented

    def __xor__(self, other: Any) -> Any:
        if isinstance(other, Iterable):
            other = _as_set(self, other)
            return self - other | other - self
        return NotImplemented

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def _hash(self) -> int:
        """Return the hash of a frozenset of the same items."""
        return hash(frozenset(self))


class MutableSet(Set):
    """A set that can change. Subclasses also define add and discard."""

    __slots__ = ()

    @abstractmethod
    def add(self, value: Any) -> None:
        """Add an item."""
        raise NotImplementedError

    @abstractmethod
    def discard(self, value: Any) -> None:
        """Remove an item if it is there."""
        raise NotImplementedError

    def remove(self, value: Any) -> None:
        """Remove an item that must be there."""
        if value in self:
            return self.discard(value)
        raise KeyError(value)

    def pop(self) -> Any:
        """Remove and return any item."""
        if (item := next(iter(self), _ABSENT)) is _ABSENT:
            raise KeyError
        self.discard(item)
        return item

    def clear(self) -> None:
        """Remove every item."""
        _drain(self.pop, KeyError)

    def __ior__(self, it: Any) -> Self:
        for item in it:
            self.add(item)
        return self

    def __iand__(self, it: Any) -> Self:
        return MutableSet.__isub__(self, self - it)

    def __isub__(self, it: Any) -> Self:
        for item in list(it) if it is self else it:
            self.discard(item)
        return self

    def __ixor__(self, it: Any) -> Self:
        for item in list(it) if it is self else _as_set(self, it):
            (self.discard if item in self else self.add)(item)
        return self


def _drain(pop: Any, when_empty: type[Exception]) -> None:
    while True:
        try:
            pop()
        except when_empty:
            return


def _lookup(mapping: Any, key: Any, default: Any = _ABSENT) -> Any:
    try:
        return mapping[key]
    except KeyError:
        return default


class Mapping(Collection):
    """A container of keys with values. Subclasses define __getitem__, __iter__ and __len__."""

    __slots__ = ()
    __abc_tpflags__ = _MATCHES_MAPPING
    __reversed__ = None

    @abstractmethod
    def __getitem__(self, key: Any) -> Any:
        raise KeyError

    def __contains__(self, key: Any) -> bool:
        return _lookup(self, key) is not _ABSENT

    def get(self, key: Any, default: Any = None) -> Any:
        """Return the value of key, or default if there is none."""
        return _lookup(self, key, default)

    def keys(self) -> Any:
        """Return a set-like view of the keys."""
        return KeysView(self)

    def items(self) -> Any:
        """Return a set-like view of the (key, value) pairs."""
        return ItemsView(self)

    def values(self) -> Any:
        """Return a view of the values."""
        return ValuesView(self)

    def __eq__(self, other: Any) -> Any:
        return dict(self.items()) == dict(other.items()) if isinstance(other, Mapping) else NotImplemented


class MappingView(Sized):
    __slots__ = ("_mapping",)
    __class_getitem__ = _generic

    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __len__(self) -> int:
        return len(self._mapping)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._mapping!r})"


class KeysView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = staticmethod(set)

    def __iter__(self) -> Any:
        yield from self._mapping

    def __contains__(self, key: Any) -> bool:
        return key in self._mapping


class ItemsView(MappingView, Set):
    __slots__ = ()
    _from_iterable: Any = staticmethod(set)

    def __iter__(self) -> Any:
        mapping = self._mapping
        return ((key, mapping[key]) for key in mapping)

    def __contains__(self, item: Any) -> bool:
        key, wanted = item
        found = _lookup(self._mapping, key)
        return found is not _ABSENT and (found is wanted or found == wanted)


class ValuesView(MappingView, Collection):
    __slots__ = ()

    def __iter__(self) -> Any:
        mapping = self._mapping
        return (mapping[key] for key in mapping)

    def __contains__(self, value: Any) -> bool:
        return value in ValuesView.__iter__(self)


class MutableMapping(Mapping):
    """A mapping that can change. Subclasses also define __setitem__ and __delitem__."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, key: Any, value: Any) -> None:
        raise KeyError

    @abstractmethod
    def __delitem__(self, key: Any) -> None:
        raise KeyError

    def pop(self, key: Any, default: Any = _ABSENT) -> Any:
        """Remove key and return its value, or else the default if one is given."""
        value = self[key] if default is _ABSENT else _lookup(self, key)
        if value is _ABSENT:
            return default
        del self[key]
        return value

    def popitem(self) -> tuple[Any, Any]:
        """Remove and return any (key, value) pair."""
        if (key := next(iter(self), _ABSENT)) is _ABSENT:
            raise KeyError
        return key, MutableMapping.pop(self, key)

    def clear(self) -> None:
        """Remove every item."""
        _drain(self.popitem, KeyError)

    def setdefault(self, key: Any, default: Any = None) -> Any:
        """Return the value of key, after storing default if there is none."""
        if (value := _lookup(self, key)) is _ABSENT:
            self[key] = value = default
        return value

    def update(self, other: Any = (), /, **kwds: Any) -> None:
        """Store the items of a mapping or an iterable of pairs, and then the keyword arguments."""
        if (is_mapping := isinstance(other, Mapping)) or hasattr(other, "keys"):
            for key in other if is_mapping else other.keys():
                self[key] = other[key]
            other = ()
        for key, value in _chain(other, kwds.items()):
            self[key] = value


class Sequence(Reversible, Collection):
    """Items at consecutive positions. Subclasses define __getitem__ and __len__."""

    __slots__ = ()
    __abc_tpflags__ = _MATCHES_SEQUENCE

    @abstractmethod
    def __getitem__(self, index: Any) -> Any:
        raise IndexError

    def __iter__(self) -> Any:
        return _items_between(self, 0, sys.maxsize)

    def __reversed__(self) -> Any:
        for position in range(len(self) - 1, -1, -1):
            yield self[position]

    def __contains__(self, value: Any) -> bool:
        return value in iter(self)

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        """Return the first position of value from start up to stop."""
        start = max(start + len(self), 0) if start < 0 else start
        stop = sys.maxsize if stop is None else stop + len(self) if stop < 0 else stop
        for position, item in enumerate(_items_between(self, start, stop), start):
            if item is value or item == value:
                return position
        raise ValueError

    def count(self, value: Any) -> int:
        """Return how many items equal value."""
        return [*iter(self)].count(value)


def _items_between(sequence: Any, start: int, stop: int) -> Any:
    for position in range(start, stop):
        try:
            item = sequence[position]
        except IndexError:
            return
        yield item


class MutableSequence(Sequence):
    """A sequence that can change. Subclasses also define __setitem__, __delitem__ and insert."""

    __slots__ = ()

    @abstractmethod
    def __setitem__(self, index: Any, value: Any) -> None:
        raise IndexError

    @abstractmethod
    def __delitem__(self, index: Any) -> None:
        raise IndexError

    @abstractmethod
    def insert(self, index: int, value: Any) -> None:
        """Put value before the item at index."""
        raise IndexError

    def append(self, value: Any) -> None:
        """Add an item at the end."""
        self.insert(len(self), value)

    def extend(self, values: Any) -> None:
        """Append each item of an iterable."""
        for item in list(values) if values is self else values:
            self.append(item)

    def __iadd__(self, values: Any) -> Self:
        self.extend(values)
        return self

    def pop(self, index: int = -1) -> Any:
        """Remove and return the item at index."""
        item = self[index]
        del self[index]
        return item

    def remove(self, value: Any) -> None:
        """Remove the first item that equals value."""
        del self[self.index(value)]

    def clear(self) -> None:
        """Remove every item."""
        _drain(self.pop, IndexError)

    def reverse(self) -> None:
        """Reverse the items in place."""
        last = len(self) - 1
        for low in range(len(self) // 2):
            self[low], self[last - low] = self[last - low], self[low]


def _warn_of_byte_string() -> None:
    import warnings

    message = "'collections.abc.ByteString' is deprecated and slated for removal in Python 3.17"
    warnings.warn(message, DeprecationWarning, stacklevel=3)


class _DeprecatedMeta(ABCMeta):
    def __init__(cls, name: str, *args: Any, **kwargs: Any) -> None:
        if name != "ByteString":
            _warn_of_byte_string()
        super().__init__(name, *args, **kwargs)

    def __instancecheck__(cls, instance: Any) -> bool:
        _warn_of_byte_string()
        return super().__instancecheck__(instance)


class ByteString(Sequence, metaclass=_DeprecatedMeta):
    """The deprecated union of bytes and bytearray."""

    __slots__ = ()


def _register_builtins() -> None:
    from _builtin_types import _FrameLocalsProxyType  # type: ignore[attr-defined]
    from array import array

    for abc, classes in (
        (Set, [frozenset]),
        (MutableSet, [set]),
        (Mapping, [type(vars(type)), _FrameLocalsProxyType]),
        (MutableMapping, [dict]),
        (KeysView, [dict_keys]),
        (ItemsView, [dict_items]),
        (ValuesView, [dict_values]),
        (Sequence, [tuple, str, bytes, range, memoryview]),
        (MutableSequence, [list, bytearray, _deque, array]),
        (ByteString, [bytes, bytearray]),  # type: ignore[list-item]
    ):
        for cls in classes:
            abc.register(cls)


_register_builtins()
