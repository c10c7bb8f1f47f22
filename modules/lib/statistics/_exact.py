"""Sums without rounding, and the type that a result should have."""

import math
from collections.abc import Iterable
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class StatisticsError(ValueError):
    """The data does not allow the calculation."""

    __module__ = "statistics"


def _common_type(kind: Any, other: Any) -> Any:
    if other in (kind, int, bool):
        return kind
    if kind is int or issubclass(other, kind):
        return other
    if issubclass(kind, other) or issubclass(other, int):
        return kind
    if issubclass(kind, int) or (issubclass(kind, Fraction) and issubclass(other, float)):
        return other
    if issubclass(kind, float) and issubclass(other, Fraction):
        return kind
    raise TypeError(f"don't know how to coerce {kind.__name__} and {other.__name__}")


def _ratio(x: Any) -> Any:
    if hasattr(x, "as_integer_ratio"):
        return x.as_integer_ratio()
    if hasattr(x, "denominator"):
        return x.numerator, x.denominator
    raise TypeError(f"can't convert type '{type(x).__name__}' to numerator/denominator")


class Sums:
    """The count, type and total of some numbers. A total that is not finite is not a Fraction."""

    def __init__(self, data: Iterable[Any], *, squares: bool = False) -> None:
        # Numerators are added up by denominator, of which floats have few.
        firsts: dict[int, int] = {}
        seconds: dict[int, int] = {}
        count, unbounded = 0, []
        kind: Any = int
        for x in data:
            count += 1
            if type(x) is not kind:
                kind = _common_type(kind, type(x))
            try:
                top, bottom = _ratio(x)
            except (OverflowError, ValueError):  # fmt: skip
                unbounded.append(x)
                continue
            firsts[bottom] = firsts.get(bottom, 0) + top
            if squares:
                seconds[bottom] = seconds.get(bottom, 0) + top * top
        self.count, self.kind = count, kind
        self.total: Any = sum(unbounded or (Fraction(top, bottom) for bottom, top in firsts.items()))
        self.squares: Any = sum(Fraction(top, bottom * bottom) for bottom, top in seconds.items())

    def convert(self, value: Any) -> Any:
        """Return an exact result as the type of the data, or as a float if that is int and it is not whole."""
        if not isinstance(value, Fraction):
            return self.kind(value)
        if issubclass(self.kind, int) and not value.is_integer():
            return float(value)
        if hasattr(self.kind, "as_tuple"):  # Decimal
            return self.kind(value.numerator) / self.kind(value.denominator)
        return self.kind(value)

    def sqrt(self, value: Any) -> Any:
        """Return the correctly rounded root of an exact result, as a Decimal or a float."""
        if not isinstance(value, Fraction):
            raise ValueError("inf or nan encountered in data")
        if not hasattr(self.kind, "as_tuple"):
            return float(_guarded_root(value, 2, 56))
        from decimal import Decimal, getcontext

        root = _guarded_root(value, 10, 4 * getcontext().prec)
        return Decimal(root.numerator) / root.denominator


def _guarded_root(value: Fraction, base: int, bits: int) -> Fraction:
    """Return a fraction that rounds to fewer bits, or their worth of digits, as the square root of value does."""
    size = value.numerator.bit_length() - value.denominator.bit_length()
    scale = Fraction(base) ** math.ceil((bits - size / 2) / math.log2(base))
    root = Fraction(math.isqrt(math.floor(value * scale * scale)))
    if root * root != value * scale * scale:
        root += Fraction(1, 2)
    return root / scale
