"""Counter, which collections loads on demand."""

import operator
from itertools import chain, repeat, starmap

from _collections_core import _count_elements

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn, Self

__name__ = "collections"  # the __module__ of what follows

_count_of_item = operator.itemgetter(1)


def _is_mapping(source: Any) -> bool:
    """Tell a mapping from other iterables, loading the ABCs only for a doubtful case."""
    if isinstance(source, dict):
        return True
    if type(source) is list or type(source) is str:
        return False
    if type(source).__module__ in ("builtins", "itertools") and not hasattr(source, "items"):
        return False
    from collections.abc import Mapping

    return isinstance(source, Mapping)


def _larger(a: Any, b: Any) -> Any:
    return b if a < b else a


def _smaller(a: Any, b: Any) -> Any:
    return a if a < b else b


def _combined(left: Any, right: Any, combine: Callable[[Any, Any], Any], shared_only: bool = False) -> Any:
    """Return a Counter of the positive results of combining the counts of each element."""
    if not isinstance(right, Counter):
        return NotImplemented
    result = Counter()
    for element in left if shared_only else chain(left, [e for e in right if e not in left]):
        if (count := combine(left[element], right[element])) > 0:
            result[element] = count
    return result


def _holds_throughout(left: Any, right: Any, relation: Callable[[Any, Any], Any]) -> Any:
    if not isinstance(right, Counter):
        return NotImplemented
    return all(relation(left[element], right[element]) for element in chain(left, right))


class Counter(dict):  # type: ignore[type-arg]
    """A dict from elements to how often they occur, in which a missing element counts as zero."""

    def __init__(self, iterable: Any = None, /, **kwds: Any) -> None:
        if kwds or type(self) is not Counter:
            super().__init__()
            self.update(iterable, **kwds)
        elif iterable is not None:
            self.update(iterable)

    def __missing__(self, key: Any) -> int:
        return 0

    def __delitem__(self, elem: Any) -> None:
        dict.pop(self, elem, None)

    @classmethod
    def fromkeys(cls, iterable: Any, v: Any = None) -> NoReturn:
        """Not supported, because it would not count."""
        raise NotImplementedError("Counter.fromkeys() is undefined.  Use Counter(iterable) instead.")

    def total(self) -> Any:
        """Return the sum of the counts."""
        return sum(self.values())

    def most_common(self, n: int | None = None) -> list[tuple[Any, Any]]:
        """Return (element, count) pairs from the highest count down: all, or the first n."""
        if n is None:
            return sorted(self.items(), reverse=True, key=_count_of_item)
        from heapq import nlargest

        return nlargest(n, self.items(), _count_of_item)

    def elements(self) -> Iterator[Any]:
        """Iterate over each element as many times as its count."""
        return chain.from_iterable(starmap(repeat, self.items()))

    def update(self, iterable: Any = None, /, **kwds: Any) -> None:  # type: ignore[override]
        """Count the items of an iterable, or add the counts of a mapping."""
        if iterable is None:
            pass
        elif not _is_mapping(iterable):
            _count_elements(self, iterable)
        elif not self:
            super().update(iterable)
        else:
            for element, count in iterable.items():
                self[element] = count + self.get(element, 0)
        if kwds:
            self.update(kwds)

    def subtract(self, iterable: Any = None, /, **kwds: Any) -> None:
        """Like update, but take the counts away. They may fall below zero."""
        if iterable is not None:
            for element, count in iterable.items() if _is_mapping(iterable) else zip(iterable, repeat(1)):
                self[element] = self.get(element, 0) - count
        if kwds:
            self.subtract(kwds)

    def copy(self) -> Self:
        """Return a shallow copy."""
        return type(self)(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __repr__(self) -> str:
        try:
            shown = dict(self.most_common())
        except TypeError:
            shown = dict(self)
        return f"{type(self).__name__}({shown or ''})"

    def __eq__(self, other: object) -> Any:
        if type(self) is type(other) is Counter and 0 not in self.values() and 0 not in other.values():
            return dict.__eq__(self, other)
        return _holds_throughout(self, other, operator.eq)

    def __ne__(self, other: object) -> Any:
        return not self == other if isinstance(other, Counter) else NotImplemented

    def __le__(self, other: object) -> Any:
        return _holds_throughout(self, other, operator.le)

    def __ge__(self, other: object) -> Any:
        return _holds_throughout(self, other, operator.ge)

    def __lt__(self, other: object) -> Any:
        return self <= other and self != other if isinstance(other, Counter) else NotImplemented

    def __gt__(self, other: object) -> Any:
        return self >= other and self != other if isinstance(other, Counter) else NotImplemented

    def __add__(self, other: Any) -> Any:
        return _combined(self, other, operator.add)

    def __sub__(self, other: Any) -> Any:
        return _combined(self, other, operator.sub)

    def __or__(self, other: Any) -> Any:
        return _combined(self, other, _larger)

    def __and__(self, other: Any) -> Any:
        return _combined(self, other, _smaller, shared_only=True)

    def __pos__(self) -> Counter:
        return Counter({element: count for element, count in self.items() if count > 0})

    def __neg__(self) -> Counter:
        return Counter({element: 0 - count for element, count in self.items() if count < 0})

    def _without_spent(self) -> Self:
        for element, count in list(self.items()):
            if not count > 0:
                del self[element]
        return self

    def __iadd__(self, other: Any) -> Self:
        for element, extra in other.items():
            self[element] += extra
        return self._without_spent()

    def __isub__(self, other: Any) -> Self:
        for element, taken in other.items():
            self[element] -= taken
        return self._without_spent()

    def __ior__(self, other: Any) -> Self:  # type: ignore[override,misc]
        for element, rival in other.items():
            if rival > self[element]:
                self[element] = rival
        return self._without_spent()

    def __iand__(self, other: Any) -> Self:
        for element in self:
            if (rival := other[element]) < self[element]:
                self[element] = rival
        return self._without_spent()
