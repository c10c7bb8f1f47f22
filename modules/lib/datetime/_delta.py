"""Durations."""

import math
from datetime._base import Ordered, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__name__ = "datetime"  # the __module__ of what follows

SECOND = 10**6
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR

_UNITS = (
    ("microseconds", 1), ("milliseconds", 1000), ("seconds", SECOND), ("minutes", MINUTE), ("hours", HOUR),
    ("days", DAY), ("weeks", 7 * DAY),
)  # fmt: skip


def _nearest(top: int, bottom: int) -> int:
    """Divide, rounding half to even."""
    quotient, twice_rest = divmod(2 * top + bottom, 2 * bottom)
    return quotient if twice_rest else quotient & ~1


def _ratio(x: float) -> Any:
    pair = x.as_integer_ratio()
    if not isinstance(pair, tuple):
        raise TypeError(f"unexpected return type from as_integer_ratio(): expected tuple, not {type(pair).__name__!r}")
    return pair


def _total(*amounts: float) -> int:
    """Add up an amount of each unit, in microseconds. Their fractions are rounded once, together."""
    total, leftover = 0, 0.0
    for amount, (name, unit) in zip(amounts, _UNITS, strict=True):
        if isinstance(amount, int):
            total += int(amount) * unit
        elif isinstance(amount, float):
            fraction, whole = math.modf(amount)
            fraction, micro = math.modf(fraction * unit)
            total += int(whole) * unit + int(micro)
            leftover += fraction
        else:
            raise TypeError(f"unsupported type for timedelta {name} component: {type(amount).__name__}")
    return total - total % 2 + round(total % 2 + leftover)


def span(microseconds: int, kind: Any = None) -> Any:
    """Return a timedelta, or an instance of the subclass kind."""
    if not -999999999 <= microseconds // DAY <= 999999999:
        raise OverflowError(f"days={microseconds // DAY}; must have magnitude <= 999999999")
    delta = object.__new__(kind or timedelta)
    delta._micro = microseconds
    return delta


class timedelta(Ordered):
    """The difference between two dates or times, to the microsecond."""

    __slots__ = ("_micro",)

    _micro: int
    min: ClassVar[timedelta]
    max: ClassVar[timedelta]
    resolution: ClassVar[timedelta]

    def __new__(
        cls, days: float = 0, seconds: float = 0, microseconds: float = 0, milliseconds: float = 0,
        minutes: float = 0, hours: float = 0, weeks: float = 0,
    ) -> Self:  # fmt: skip
        if type(days) is type(seconds) is type(microseconds) is type(milliseconds) is type(minutes) is type(hours) is type(weeks) is int:
            whole = (((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60 + seconds
            total: Any = whole * SECOND + milliseconds * 1000 + microseconds
        else:
            total = _total(microseconds, milliseconds, seconds, minutes, hours, days, weeks)
        delta: Self = span(total, cls)
        return delta

    days = property(lambda self: self._micro // DAY)
    seconds = property(lambda self: self._micro % DAY // SECOND)
    microseconds = property(lambda self: self._micro % SECOND)

    def total_seconds(self) -> float:
        """Return the length in seconds."""
        return self._micro / SECOND

    def __repr__(self) -> str:
        parts = (f"{name}={value}" for name in ("days", "seconds", "microseconds") if (value := getattr(self, name)))
        return f"{type_name(self)}({', '.join(parts) or 0})"

    def __str__(self) -> str:
        days, seconds = self.days, self.seconds
        text = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        if self.microseconds:
            text += f".{self.microseconds:06}"
        return f"{days} {'day' if abs(days) == 1 else 'days'}, {text}" if days else text

    def _difference(self, other: Any, equality: bool) -> int | None:
        return self._micro - other._micro if isinstance(other, timedelta) else None

    def __hash__(self) -> int:
        return hash((self.days, self.seconds, self.microseconds))

    def __bool__(self) -> bool:
        return self._micro != 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.days, self.seconds, self.microseconds)

    def __pos__(self) -> Any:
        return span(self._micro)

    def __neg__(self) -> Any:
        return span(-self._micro)

    def __abs__(self) -> Any:
        return span(abs(self._micro))

    def __add__(self, other: object) -> Any:
        return span(self._micro + other._micro) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other: object) -> Any:
        return span(self._micro - other._micro) if isinstance(other, timedelta) else NotImplemented

    def __rsub__(self, other: object) -> Any:
        return span(other._micro - self._micro) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, factor: object) -> Any:
        if not isinstance(factor, (int, float)):
            return NotImplemented
        top, bottom = _ratio(factor)
        return span(_nearest(self._micro * top, bottom))

    __radd__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._micro / other._micro
        if not isinstance(other, (int, float)):
            return NotImplemented
        top, bottom = _ratio(other)
        return span(_nearest(self._micro * bottom, top))

    def __floordiv__(self, other: object) -> Any:
        if isinstance(other, timedelta):
            return self._micro // other._micro
        return span(self._micro // other) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: object) -> Any:
        return span(self._micro % other._micro) if isinstance(other, timedelta) else NotImplemented

    def __divmod__(self, other: object) -> Any:
        return (self // other, self % other) if isinstance(other, timedelta) else NotImplemented


timedelta.min, timedelta.max, timedelta.resolution = span(-999999999 * DAY), span(10**9 * DAY - 1), span(1)
