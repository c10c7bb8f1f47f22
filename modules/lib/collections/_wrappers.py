"""The containers that wrap others, which collections loads on demand."""

import operator
from collections.abc import Mapping, MutableMapping, MutableSequence, Sequence
from reprlib import recursive_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__name__ = "collections"  # the __module__ of what follows


class ChainMap(MutableMapping):  # type: ignore[type-arg]
    """One view of several mappings. Lookups try each in turn, and changes go to the first."""

    def __init__(self, *maps: Any) -> None:
        self.maps = [*maps] if maps else [{}]

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None, /) -> Self:
        """Return a chain of one dict with the given keys."""
        return cls(dict.fromkeys(iterable, value))

    @property
    def parents(self) -> Self:
        """The chain without its first mapping."""
        return type(self)(*self.maps[1:])

    def new_child(self, m: Any = None, **kwargs: Any) -> Self:
        """Return the chain with a new first mapping."""
        first = {} if m is None else m
        if kwargs:
            first.update(kwargs)
        return type(self)(first, *self.maps)

    def copy(self) -> Self:
        """Return a chain that has a copy of the first mapping and shares the others."""
        first, *others = self.maps
        return type(self)(first.copy(), *others)

    __copy__ = copy

    def __getitem__(self, key: Any) -> Any:
        for layer in self.maps:
            try:
                return layer[key]
            except KeyError:
                continue
        return self.__missing__(key)

    def __missing__(self, key: Any) -> Any:
        raise KeyError(key)

    def get(self, key: Any, default: Any = None) -> Any:
        return default if key not in self else self[key]

    def __contains__(self, key: object) -> bool:
        return any(key in layer for layer in self.maps)

    def __iter__(self) -> Iterator[Any]:
        return iter({key: None for layer in self.maps[::-1] for key in layer})

    def __len__(self) -> int:
        return len({key for layer in self.maps for key in layer})

    def __bool__(self) -> bool:
        return any(self.maps)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.maps[0][key] = value

    def _remove(self, remover: Callable[..., Any], key: Any, *default: Any) -> Any:
        try:
            return remover(key, *default)
        except KeyError:
            raise KeyError(f"Key not found in the first mapping: {key!r}") from None

    def __delitem__(self, key: Any) -> None:
        self._remove(lambda name: operator.delitem(self.maps[0], name), key)

    def pop(self, key: Any, *args: Any) -> Any:  # type: ignore[override]
        """Remove a key from the first mapping and return its value."""
        return self._remove(self.maps[0].pop, key, *args)

    def popitem(self) -> Any:
        """Remove and return an item of the first mapping."""
        try:
            return self.maps[0].popitem()
        except KeyError:
            raise KeyError("No keys found in the first mapping.") from None

    def clear(self) -> None:
        """Empty the first mapping."""
        self.maps[0].clear()

    def __ior__(self, other: Any) -> Self:
        self.maps[0].update(other)
        return self

    def __or__(self, other: Any) -> Any:
        return ChainMap.__ior__(self.copy(), other) if isinstance(other, Mapping) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        if isinstance(other, Mapping):
            return type(self)({key: layer[key] for layer in (other, *self.maps[::-1]) for key in layer})
        return NotImplemented

    @recursive_repr()
    def __repr__(self) -> str:
        return f"{type(self).__name__}({repr(self.maps)[1:-1]})"


def _shallow_copy(wrapper: Any) -> Any:
    """Copy a wrapper and its data without running its constructor."""
    cls: Any = type(wrapper)
    twin = cls.__new__(cls)
    vars(twin).update(vars(wrapper), data=vars(wrapper)["data"].copy())
    return twin


class UserDict(MutableMapping):  # type: ignore[type-arg]
    """A base for mappings whose items are in the dict called data."""

    def __init__(self, dict: Any = None, /, **kwargs: Any) -> None:
        self.data: Any = {}
        for source in (dict, kwargs or None):
            if source is not None:
                self.update(source)

    @classmethod
    def fromkeys(cls, iterable: Iterable[Any], value: Any = None) -> Self:
        made = cls()
        for key in iterable:
            made[key] = value
        return made

    def __getitem__(self, key: Any) -> Any:
        if key in self.data:
            return self.data[key]
        if (missing := getattr(type(self), "__missing__", None)) is None:
            raise KeyError(key)
        return missing(self, key)

    def __setitem__(self, key: Any, item: Any) -> None:
        self.data[key] = item

    def __delitem__(self, key: Any) -> None:
        del self.data[key]

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[Any]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def get(self, key: Any, default: Any = None) -> Any:
        return default if key not in self else self[key]

    def __or__(self, other: Any) -> Any:
        other = _unwrap(other, UserDict)
        return type(self)(self.data | other) if isinstance(other, dict) else NotImplemented

    def __ror__(self, other: Any) -> Any:
        other = _unwrap(other, UserDict)
        return type(self)(other | self.data) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Self:
        self.data |= _unwrap(other, UserDict)
        return self

    __copy__ = _shallow_copy

    def copy(self) -> Any:
        if type(self) is UserDict:
            return UserDict(self.data)
        from copy import copy

        # A subclass gets its items through __setitem__.
        twin = copy(self)
        twin.data = {}
        twin.update(self)
        return twin


def _unwrap(value: Any, wrapper_class: Any) -> Any:
    return value.data if isinstance(value, wrapper_class) else value


def _delegate(cls: type, names: str, source: Any, *, rewrap: bool = False, unwrap: bool = False) -> None:
    """Give cls methods that apply the function of that name in source to data, or else data's own method.

    With unwrap they accept instances of cls in place of data; with rewrap their result is one.
    """

    def method_for(name: str) -> Callable[..., Any]:
        function = getattr(source, name, None) if source else None

        def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
            if unwrap:
                args = tuple([_unwrap(arg, cls) for arg in args])
            result = function(self.data, *args) if function else getattr(self.data, name)(*args, **kwargs)
            return type(self)(result) if rewrap else result

        method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"
        return method

    for name in names.split():
        setattr(cls, name, method_for(name))


_COMPARISONS = "__lt__ __le__ __eq__ __gt__ __ge__"


class UserList(MutableSequence):  # type: ignore[type-arg]
    """A base for sequences whose items are in the list called data."""

    __hash__ = None  # type: ignore[assignment]

    def __init__(self, initlist: Any = None) -> None:
        self.data: Any = [] if initlist is None else list(_unwrap(initlist, UserList))

    def __repr__(self) -> str:
        return repr(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, i: Any) -> Any:
        return type(self)(self.data[i]) if isinstance(i, slice) else self.data[i]

    def __setitem__(self, i: Any, item: Any) -> None:
        self.data[i] = item

    def __delitem__(self, i: Any) -> None:
        del self.data[i]

    def insert(self, i: int, item: Any) -> None:
        self.data.insert(i, item)

    def append(self, item: Any) -> None:
        self.data.append(item)

    def pop(self, i: int = -1) -> Any:
        return self.data.pop(i)

    def extend(self, other: Iterable[Any]) -> None:
        self.data.extend(_unwrap(other, UserList))

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + list(_unwrap(other, UserList)))

    def __radd__(self, other: Any) -> Self:
        return type(self)(list(_unwrap(other, UserList)) + self.data)

    def __iadd__(self, other: Any) -> Self:
        self.data += list(_unwrap(other, UserList))
        return self

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __imul__(self, n: int) -> Self:
        self.data *= n
        return self

    __copy__ = _shallow_copy

    def copy(self) -> Self:
        return type(self)(self)


_delegate(UserList, _COMPARISONS, operator, unwrap=True)
_delegate(UserList, "__contains__ remove clear count index reverse sort", None)


class UserString(Sequence):  # type: ignore[type-arg]
    """A base for strings whose text is the str called data."""

    def __init__(self, seq: Any) -> None:
        seq = _unwrap(seq, UserString)
        self.data = seq if isinstance(seq, str) else str(seq)

    def __str__(self) -> str:
        return str(self.data)

    def __repr__(self) -> str:
        return repr(self.data)

    def __int__(self) -> int:
        return int(self.data)

    def __float__(self) -> float:
        return float(self.data)

    def __complex__(self) -> complex:
        return complex(self.data)

    def __hash__(self) -> int:
        return hash(self.data)

    def __getnewargs__(self) -> tuple[str]:
        return (self.data,)

    def __len__(self) -> int:
        return len(self.data)

    def __getitem__(self, index: Any) -> Any:
        return type(self)(self.data[index])

    def __add__(self, other: Any) -> Self:
        return type(self)(self.data + str(_unwrap(other, UserString)))

    def __radd__(self, other: Any) -> Self:
        return type(self)(str(other) + self.data)

    def __mul__(self, n: int) -> Self:
        return type(self)(self.data * n)

    __rmul__ = __mul__

    def __mod__(self, args: Any) -> Self:
        return type(self)(self.data % args)

    def __rmod__(self, template: Any) -> Self:
        return type(self)(str(template) % self)

    def encode(self, encoding: str | None = "utf-8", errors: str | None = "strict") -> bytes:
        return self.data.encode(encoding or "utf-8", errors or "strict")

    maketrans = str.maketrans


_delegate(UserString, _COMPARISONS + " __contains__", operator, unwrap=True)
_delegate(UserString, "count find rfind index rindex", None, unwrap=True)
_delegate(UserString, "removeprefix removesuffix replace", None, unwrap=True, rewrap=True)
_delegate(
    UserString,
    "capitalize casefold center expandtabs ljust lower lstrip rjust rstrip strip swapcase title translate upper zfill",
    None,
    rewrap=True,
)
_delegate(UserString, "endswith format format_map join partition rpartition rsplit split splitlines startswith", None)
_delegate(UserString, " ".join(name for name in vars(str) if name.startswith("is")), None)
