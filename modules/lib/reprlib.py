"""A repr with limits on the size of its result."""

import builtins
import sys
from _thread import get_ident
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = ["Repr", "repr", "recursive_repr"]


def recursive_repr(fillvalue: str = "...") -> Callable[[Any], Any]:
    """Return a decorator that makes a __repr__ give fillvalue when it reaches its own object again."""

    def decorate(method: Any) -> Any:
        active: set[tuple[int, int]] = set()

        def guarded(self: Any) -> Any:
            if (visit := (id(self), get_ident())) in active:
                return fillvalue
            active.add(visit)
            try:
                return method(self)
            finally:
                active.remove(visit)

        for name in ("__module__", "__doc__", "__name__", "__qualname__"):
            setattr(guarded, name, getattr(method, name))
        guarded.__annotate__ = getattr(method, "__annotate__", None)
        guarded.__type_params__ = getattr(method, "__type_params__", ())
        vars(guarded)["__wrapped__"] = method
        return guarded

    return decorate


def _sorted_if_possible(items: Iterable[Any]) -> list[Any]:
    try:
        return sorted(items)
    except Exception:
        return list(items)


# A class that merely has one of these names does not get the method of that name.
_HOME_MODULES = dict.fromkeys("tuple list set frozenset dict str int".split(), "builtins")
_HOME_MODULES.update(array="array", deque="collections")


class Repr:
    """A set of limits, with a method repr_NAME for each type that it can abbreviate."""

    def __init__(
        self,
        *,
        maxlevel: int = 6,
        maxtuple: int = 6,
        maxlist: int = 6,
        maxarray: int = 5,
        maxdict: int = 4,
        maxset: int = 6,
        maxfrozenset: int = 6,
        maxdeque: int = 6,
        maxstring: int = 30,
        maxlong: int = 40,
        maxother: int = 30,
        fillvalue: str = "...",
        indent: int | str | None = None,
    ) -> None:
        self.maxlevel, self.fillvalue, self.indent = maxlevel, fillvalue, indent
        self.maxtuple, self.maxlist, self.maxarray, self.maxdeque = maxtuple, maxlist, maxarray, maxdeque
        self.maxdict, self.maxset, self.maxfrozenset = maxdict, maxset, maxfrozenset
        self.maxstring, self.maxlong, self.maxother = maxstring, maxlong, maxother

    def repr(self, x: Any) -> str:
        """Return the abbreviated repr of x."""
        return self.repr1(x, self.maxlevel)

    def repr1(self, x: Any, level: int) -> str:
        """Return the repr of x with at most level nested containers."""
        name, module = type(x).__name__.replace(" ", "_"), getattr(type(x), "__module__", None)
        if _HOME_MODULES.get(name, module) != module:
            name = "instance"
        return getattr(self, "repr_" + name, self.repr_instance)(x, level)

    def _lay_out(self, parts: list[str], level: int) -> str:
        step = self.indent
        if step is None or not parts:
            return ", ".join(parts)
        if isinstance(step, int):
            if step < 0:
                raise ValueError(f"Repr.indent cannot be negative int (was {step!r})")
            step = " " * step
        if not isinstance(step, str):
            raise TypeError(f"Repr.indent must be a str, int or None, not {type(step)}")
        margin = "\n" + step * (self.maxlevel - level)
        return "".join(f"{margin}{step}{part}," for part in parts) + margin

    def _items(self, items: Any, level: int, limit: int, show: Callable[[Any, int], str] | None = None) -> str:
        if level <= 0 and items:
            return self.fillvalue
        parts = [(show or self.repr1)(item, level - 1) for item in islice(items, limit)]
        return self._lay_out(parts + [self.fillvalue] * (len(items) > limit), level)

    def _cut(self, text: str, limit: int, source: str | None = None) -> str:
        """Replace the middle of a long text, or of the repr of the ends of source."""
        if len(text) <= limit:
            return text
        kept = max(limit - 3, 0)
        head, tail = kept // 2, kept - kept // 2
        if source is not None:
            text = builtins.repr(source[:head] + source[len(source) - tail :])
        return text[:head] + self.fillvalue + text[len(text) - tail :]

    def repr_tuple(self, x: Any, level: int) -> str:
        comma = "," if len(x) == 1 and level > 0 and self.indent is None else ""
        return f"({self._items(x, level, self.maxtuple)}{comma})"

    def repr_list(self, x: Any, level: int) -> str:
        return f"[{self._items(x, level, self.maxlist)}]"

    def repr_array(self, x: Any, level: int) -> str:
        return f"array('{x.typecode}', [{self._items(x, level, self.maxarray)}])" if x else builtins.repr(x)

    def repr_set(self, x: Any, level: int) -> str:
        return f"{{{self._items(_sorted_if_possible(x), level, self.maxset)}}}" if x else "set()"

    def repr_frozenset(self, x: Any, level: int) -> str:
        return f"frozenset({{{self._items(_sorted_if_possible(x), level, self.maxfrozenset)}}})" if x else "frozenset()"

    def repr_deque(self, x: Any, level: int) -> str:
        return f"deque([{self._items(x, level, self.maxdeque)}])"

    def repr_dict(self, x: Any, level: int) -> str:
        def show(key: Any, inner: int) -> str:
            return f"{self.repr1(key, inner)}: {self.repr1(x[key], inner)}"

        return f"{{{self._items(_sorted_if_possible(x), level, self.maxdict, show)}}}"

    def repr_str(self, x: str, level: int) -> str:
        return self._cut(builtins.repr(x[: self.maxstring]), self.maxstring, x)

    def repr_int(self, x: int, level: int) -> str:
        try:
            return self._cut(builtins.repr(x), self.maxlong)
        except ValueError:
            from math import log10

            size = f"roughly {int(log10(abs(x))) + 1} digits (limit at {sys.get_int_max_str_digits()})"
            return f"<{type(x).__name__} instance with {size} at {id(x):#x}>"

    def repr_instance(self, x: Any, level: int) -> str:
        try:
            return self._cut(builtins.repr(x), self.maxother)
        except Exception:
            return f"<{type(x).__name__} instance at {id(x):#x}>"


aRepr = Repr()
repr = aRepr.repr
