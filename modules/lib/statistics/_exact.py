"""Sums without rounding, and the type that a result should have."""

import math
from _statistics_core import exact_sums
from collections.abc import Iterable
from fractions import Fraction

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "statistics"  # the __module__ of what follows


class StatisticsError(ValueError):
    """The data does not allow the calculation."""


def _coerce(kind: Any, other: Any) -> Any:
    """Return the type of a result that is made from numbers of two types."""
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


def moments(data: Iterable[Any]) -> tuple[Any, Any, Any, int]:
    """Return the type, sum, sum of squares and count of some numbers. A sum that is not finite is not a Fraction."""
    values = data if type(data) is list else list(data)
    if (plain := exact_sums(values)) is not None:
        kind, top, square, bottom = plain
        return kind, Fraction(top, bottom), Fraction(square, bottom * bottom), len(values)
    # Numerators are added up by denominator, of which real data has few.
    firsts: dict[int, int] = {}
    seconds: dict[int, int] = {}
    kind, unbounded = int, []
    for x in values:
        if type(x) is not kind:
            kind = _coerce(kind, type(x))
        try:
            top, bottom = _ratio(x)
        except (OverflowError, ValueError):  # fmt: skip
            unbounded.append(x)
            continue
        firsts[bottom] = firsts.get(bottom, 0) + top
        seconds[bottom] = seconds.get(bottom, 0) + top * top
    total = sum(unbounded or (Fraction(top, bottom) for bottom, top in firsts.items()))
    return kind, total, sum(Fraction(top, bottom * bottom) for bottom, top in seconds.items()), len(values)


def _sum(data: Iterable[Any]) -> tuple[Any, Any, int]:
    """Return the type, sum and count of some numbers."""
    kind, total, _, count = moments(data)
    return kind, total, count


def convert(value: Any, kind: Any) -> Any:
    """Return an exact result as the type of the data, or as a float if that is int and it is not whole."""
    if not isinstance(value, Fraction):
        return kind(value)
    if issubclass(kind, int) and not value.is_integer():
        return float(value)
    if hasattr(kind, "as_tuple"):  # Decimal
        return kind(value.numerator) / kind(value.denominator)
    return kind(value)


def square_root(value: Any, kind: Any) -> Any:
    """Return the correctly rounded root of an exact result, as a Decimal or a float."""
    if not isinstance(value, Fraction):
        raise ValueError("inf or nan encountered in data")
    if not hasattr(kind, "as_tuple"):
        top, bottom = _guarded_root(value, 2, 56)
        return top / bottom
    from decimal import Decimal, getcontext

    top, bottom = _guarded_root(value, 10, 4 * getcontext().prec)
    return Decimal(top) / bottom


def _guarded_root(value: Fraction, base: int, bits: int) -> tuple[int, int]:
    """Return a ratio that rounds to fewer bits, or their worth of digits, as the square root of value does."""
    top, bottom = value.as_integer_ratio()
    places = math.ceil((bits - (top.bit_length() - bottom.bit_length()) / 2) / math.log2(base))
    up, down = base ** max(places, 0), base ** max(-places, 0)
    top, bottom = top * up * up, bottom * down * down
    root = math.isqrt(top // bottom)
    return (2 * root + (root * root * bottom != top)) * down, 2 * up
