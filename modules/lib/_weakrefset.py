"""weakref.WeakSet, apart from its module so that it can be imported cheaply."""

from _weakref import ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__all__ = ["WeakSet"]


def _weakly(owner: Any, forget: Callable[[Any, Any], object]) -> Callable[[Any], None]:
    """Return a callback that calls forget(owner, reference) without keeping owner alive."""
    owner_ref = ref(owner)

    def callback(dead: Any) -> None:
        if (container := owner_ref()) is not None:
            forget(container, dead)

    return callback


def _refs(items: Iterable[Any]) -> set[Any]:
    return set(map(ref, items))


class WeakSet:
    """A set that an item leaves when nothing else refers to it."""

    __class_getitem__: Any = classmethod(type(list[int]))

    def __init__(self, data: Iterable[Any] | None = None) -> None:
        self.data: set[Any] = set()
        self._remove = _weakly(self, lambda owner, dead: owner.data.discard(dead))
        self.update(() if data is None else data)

    def __len__(self) -> int:
        return len(self.data)

    def __iter__(self) -> Iterator[Any]:
        return (item for entry in list(self.data) if (item := entry()) is not None)

    def __contains__(self, item: Any) -> bool:
        return type(item).__weakrefoffset__ != 0 and ref(item) in self.data

    def __repr__(self) -> str:
        return repr(self.data)

    def __reduce__(self) -> Any:
        return type(self), ([*self],), self.__getstate__()

    def add(self, item: Any) -> None:
        self.data.add(ref(item, self._remove))

    def discard(self, item: Any) -> None:
        self.data.discard(ref(item))

    def remove(self, item: Any) -> None:
        self.data.remove(ref(item))

    def pop(self) -> Any:
        while self.data:
            if (item := self.data.pop()()) is not None:
                return item
        raise KeyError("pop from empty WeakSet")

    def clear(self) -> None:
        self.data.clear()

    def copy(self) -> Self:
        return type(self)(self)

    def update(self, other: Iterable[Any]) -> None:
        for item in other:
            self.add(item)

    def difference_update(self, other: Iterable[Any]) -> None:
        self.data -= _refs(other)

    def intersection_update(self, other: Iterable[Any]) -> None:
        self.data -= self.data - _refs(other)  # keeps the references that have the callback

    def symmetric_difference_update(self, other: Iterable[Any]) -> None:
        self.data ^= {ref(item, self._remove) for item in other}

    def __ior__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.update(other)
        return self

    def __isub__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.difference_update(other)
        return self

    def __iand__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.intersection_update(other)
        return self

    def __ixor__(self, other: Iterable[Any]) -> Self:  # type: ignore[misc]
        self.symmetric_difference_update(other)
        return self

    def union(self, other: Iterable[Any]) -> Self:
        return self.copy().__ior__(other)

    def difference(self, other: Iterable[Any]) -> Self:
        return self.copy().__isub__(other)

    def intersection(self, other: Iterable[Any]) -> Self:
        return type(self)(filter(self.__contains__, other))

    def symmetric_difference(self, other: Iterable[Any]) -> Self:
        return self.copy().__ixor__(other)

    __or__: Any = union
    __sub__: Any = difference
    __and__: Any = intersection
    __xor__: Any = symmetric_difference

    def isdisjoint(self, other: Iterable[Any]) -> bool:
        return not any(map(self.__contains__, other))

    def issubset(self, other: Iterable[Any]) -> bool:
        return self.data <= _refs(other)

    def issuperset(self, other: Iterable[Any]) -> bool:
        return self.data >= _refs(other)

    __le__, __ge__ = issubset, issuperset

    def __lt__(self, other: Iterable[Any]) -> bool:
        return self.data < _refs(other)

    def __gt__(self, other: Iterable[Any]) -> bool:
        return self.data > _refs(other)

    def __eq__(self, other: object) -> bool:
        return self.data == _refs(other) if isinstance(other, type(self)) else NotImplemented
