"""Measures of location."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from statistics._exact import StatisticsError, _sum, convert

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "statistics"  # the __module__ of what follows


def mean(data: Iterable[Any]) -> Any:
    """Return the arithmetic mean, with a single rounding."""
    kind, total, count = _sum(data)
    if not count:
        raise StatisticsError("mean requires at least one data point")
    return convert(total / count, kind)


def fmean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> float:
    """Return the arithmetic mean as a float."""
    values = data if type(data) is list else list(data)
    if weights is None:
        if not values:
            raise StatisticsError("fmean requires at least one data point")
        return math.fsum(values) / len(values)
    weights = list(weights)
    if len(weights) != len(values):
        raise StatisticsError("data and weights must be the same length")
    total = math.fsum(weights)
    if not total:
        raise StatisticsError("sum of weights must be non-zero")
    return math.sumprod(values, weights) / total


def geometric_mean(data: Iterable[Any]) -> float:
    """Return the n-th root of the product of n numbers, as a float."""
    values = list(data)
    if not values:
        raise StatisticsError("Must have a non-empty dataset")
    for x in values:
        if not math.isnan(x) and x < 0:
            raise StatisticsError("No negative inputs allowed", x)
    logs = math.fsum(math.log(x) for x in values if x)
    if not all(values):
        return 0.0 if math.isfinite(logs) else math.nan
    return math.exp(logs / len(values))


def harmonic_mean(data: Iterable[Any], weights: Iterable[Any] | None = None) -> Any:
    """Return the reciprocal of the mean of the reciprocals."""
    values = list(data)
    if not values:
        raise StatisticsError("harmonic_mean requires at least one data point")
    shares = [1] * len(values) if weights is None else list(weights)
    if len(shares) != len(values):
        raise StatisticsError("Number of weights does not match data size")
    if any(x < 0 for x in values + shares):
        raise StatisticsError("harmonic mean does not support negative values")
    if len(values) == 1 and weights is None:
        return values[0]
    try:
        kind, total, _ = _sum([share / x if share else 0 for share, x in zip(shares, values, strict=True)])
    except ZeroDivisionError:
        return 0
    if total <= 0:
        raise StatisticsError("Weighted sum must be positive")
    return convert(_sum(shares)[1] / total, kind)


def _ordered(data: Iterable[Any]) -> list[Any]:
    values = sorted(data)
    if not values:
        raise StatisticsError("no median for empty data")
    return values


def median(data: Iterable[Any]) -> Any:
    """Return the middle value, or the mean of the middle two."""
    values = _ordered(data)
    middle, odd = divmod(len(values), 2)
    return values[middle] if odd else (values[middle - 1] + values[middle]) / 2


def median_low(data: Iterable[Any]) -> Any:
    """Return the middle value, or the smaller of the middle two."""
    values = _ordered(data)
    return values[(len(values) - 1) // 2]


def median_high(data: Iterable[Any]) -> Any:
    """Return the middle value, or the larger of the middle two."""
    values = _ordered(data)
    return values[len(values) // 2]


def median_grouped(data: Iterable[Any], interval: Any = 1.0) -> float:
    """Estimate the median of values that are the midpoints of bins of the given width."""
    values = _ordered(data)
    centre = values[len(values) // 2]
    before, through = bisect_left(values, centre), bisect_right(values, centre)
    try:
        midpoint, width = float(centre), float(interval)
    except ValueError:
        raise TypeError("Value cannot be converted to a float") from None
    return midpoint - width / 2.0 + width * (len(values) / 2 - before) / (through - before)


def multimode(data: Iterable[Any]) -> list[Any]:
    """Return all the most common values, in the order in which they first occur."""
    tally = Counter(iter(data))
    most = max(tally.values(), default=0)
    return [value for value in tally if tally[value] == most]


def mode(data: Iterable[Any]) -> Any:
    """Return the first of the most common values."""
    modes = multimode(data)
    if not modes:
        raise StatisticsError("no mode for empty data")
    return modes[0]


def quantiles(data: Iterable[Any], *, n: int = 4, method: str = "exclusive") -> list[Any]:
    """Return the cut points between n groups of equal probability."""
    if n < 1:
        raise StatisticsError("n must be at least 1")
    values = sorted(data)
    if not values:
        raise StatisticsError("must have at least one data point")
    if len(values) == 1:
        return values * (n - 1)
    if method not in ("exclusive", "inclusive"):
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for k in range(1, n):
        position = k * (len(values) - 1) if method == "inclusive" else k * (len(values) + 1) - n  # times n
        left = min(max(position // n, 0), len(values) - 2)
        weight = position - left * n
        cuts.append((values[left] * (n - weight) + values[left + 1] * weight) / n)
    return cuts
