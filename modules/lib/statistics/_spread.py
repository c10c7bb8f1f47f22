"""Variances, and the relations between two variables."""

import math
from bisect import bisect_left, bisect_right
from collections import namedtuple
from collections.abc import Iterable, Sequence
from fractions import Fraction
from statistics._exact import StatisticsError, convert, moments, square_root

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "statistics"  # the __module__ of what follows

LinearRegression = namedtuple("LinearRegression", "slope intercept", module="statistics")


def exact_variance(name: str, data: Iterable[Any], centre: Any, *, sample: bool) -> tuple[Any, Any]:
    """Return the mean of the squared deviations, and the type of the data. name is for errors."""
    kind, total, squares, count = moments(data if centre is None else [(x - centre) * (x - centre) for x in data])
    if count <= sample:
        raise StatisticsError(f"{name} requires at least {'two data points' if sample else 'one data point'}")
    deviations = squares - total * total / count if centre is None and isinstance(total, Fraction) else total
    return deviations / (count - sample), kind


def variance(data: Iterable[Any], xbar: Any = None) -> Any:
    """Return the variance of a sample, whose mean may be given."""
    return convert(*exact_variance("variance", data, xbar, sample=True))


def pvariance(data: Iterable[Any], mu: Any = None) -> Any:
    """Return the variance of a whole population, whose mean may be given."""
    return convert(*exact_variance("pvariance", data, mu, sample=False))


def stdev(data: Iterable[Any], xbar: Any = None) -> Any:
    """Return the standard deviation of a sample."""
    return square_root(*exact_variance("stdev", data, xbar, sample=True))


def pstdev(data: Iterable[Any], mu: Any = None) -> Any:
    """Return the standard deviation of a whole population."""
    return square_root(*exact_variance("pstdev", data, mu, sample=False))


def _check_pairs(name: str, x: Sequence[Any], y: Sequence[Any]) -> None:
    if len(x) != len(y):
        raise StatisticsError(f"{name} requires that both inputs have same number of data points")
    if len(x) < 2:
        raise StatisticsError(f"{name} requires at least two data points")


def _centred(values: Sequence[Any]) -> list[float]:
    centre = math.fsum(values) / len(values)
    return [value - centre for value in values]


def _ranks(values: Sequence[Any]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def _root_of_product(a: float, b: float) -> float:
    """Return sqrt(a * b) without overflow, refined by a step of Newton's method."""
    if not (0 < a < math.inf and 0 < b < math.inf):
        return math.sqrt(a * b)
    (a, first), (b, second) = math.frexp(a), math.frexp(b)
    exponent, odd = divmod(first + second, 2)
    a *= 1 + odd
    root = math.sqrt(a * b)
    return math.ldexp(root + math.sumprod((a, root), (b, -root)) / (2.0 * root), exponent)


def covariance(x: Sequence[Any], y: Sequence[Any], /) -> float:
    """Return the covariance of a sample of pairs."""
    _check_pairs("covariance", x, y)
    return math.sumprod(_centred(x), _centred(y)) / (len(x) - 1)


def correlation(x: Sequence[Any], y: Sequence[Any], /, *, method: str = "linear") -> float:
    """Return Pearson's coefficient, or Spearman's if method is "ranked"."""
    _check_pairs("correlation", x, y)
    if method == "ranked":
        x, y = _ranks(x), _ranks(y)
    elif method != "linear":
        raise ValueError(f"Unknown method: {method!r}")
    x, y = _centred(x), _centred(y)
    scale = _root_of_product(math.sumprod(x, x), math.sumprod(y, y))
    if not scale:
        raise StatisticsError("at least one of the inputs is constant")
    return math.sumprod(x, y) / scale


def linear_regression(x: Sequence[Any], y: Sequence[Any], /, *, proportional: bool = False) -> LinearRegression:
    """Fit a line by least squares. A proportional one goes through the origin."""
    _check_pairs("linear regression", x, y)
    across, up = (x, y) if proportional else (_centred(x), _centred(y))
    spread = math.sumprod(across, across)
    if not spread:
        raise StatisticsError("x is constant")
    slope = (math.sumprod(across, up) + 0.0) / spread
    return LinearRegression(slope, 0.0 if proportional else math.fsum(y) / len(y) - slope * (math.fsum(x) / len(x)))
