"""Kernel density estimation."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from statistics._exact import StatisticsError
from statistics._normal import NormalDist

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Function = Callable[[float], float]

__name__ = "statistics"  # the __module__ of what follows


class _Kernel:
    """A density that is zero beyond reach, with its integral and the inverse of that."""

    def __init__(self, reach: float, pdf: Function, cdf: Function, inverse: Function | None = None) -> None:
        self.reach, self.pdf, self.cdf, self.inverse = reach, pdf, cdf, inverse or self._bisect

    def _bisect(self, p: float) -> float:
        x, step = 0.0, 0.5
        while step > 1e-16:
            x, step = x + math.copysign(step, p - self.cdf(x)), step / 2
        return x


_KERNELS = {
    "normal gauss": _Kernel(math.inf, NormalDist().pdf, NormalDist().cdf, NormalDist().inv_cdf),
    "logistic": _Kernel(
        math.inf,
        lambda t: 0.5 / (1 + math.cosh(t)),
        lambda t: 1 - 1 / (math.exp(t) + 1),
        lambda p: math.log(p / (1 - p)),
    ),
    "sigmoid": _Kernel(
        math.inf,
        lambda t: 1 / math.pi / math.cosh(t),
        lambda t: 2 / math.pi * math.atan(math.exp(t)),
        lambda p: math.log(math.tan(p * math.pi / 2)),
    ),
    "rectangular uniform": _Kernel(1, lambda t: 0.5, lambda t: (t + 1) / 2, lambda p: 2 * p - 1),
    "triangular": _Kernel(
        1,
        lambda t: 1 - abs(t),
        lambda t: t - t * abs(t) / 2 + 0.5,
        lambda p: math.sqrt(2 * p) - 1 if p < 0.5 else 1 - math.sqrt(2 - 2 * p),
    ),
    "parabolic epanechnikov": _Kernel(
        1,
        lambda t: 0.75 * (1 - t * t),
        lambda t: -0.25 * t**3 + 0.75 * t + 0.5,
        lambda p: 2 * math.cos((math.acos(2 * p - 1) + math.pi) / 3),
    ),
    "quartic biweight": _Kernel(
        1, lambda t: 15 / 16 * (1 - t * t) ** 2, lambda t: (3 * t**5 - 10 * t**3 + 15 * t) / 16 + 0.5
    ),
    "triweight": _Kernel(
        1, lambda t: 35 / 32 * (1 - t * t) ** 3, lambda t: (-5 * t**7 + 21 * t**5 - 35 * t**3 + 35 * t) / 32 + 0.5
    ),
    "cosine": _Kernel(
        1,
        lambda t: math.pi / 4 * math.cos(math.pi / 2 * t),
        lambda t: math.sin(math.pi / 2 * t) / 2 + 0.5,
        lambda p: 2 * math.asin(2 * p - 1) / math.pi,
    ),
}


def _choose(data: Sequence[float], h: float, name: str) -> _Kernel:
    if not len(data):
        raise StatisticsError("Empty data sequence")
    if not isinstance(data[0], (int, float)):
        raise TypeError("Data sequence must contain ints or floats")
    if h <= 0.0:
        raise StatisticsError(f"Bandwidth h must be positive, not {h=}")
    for names, kernel in _KERNELS.items():
        if name in names.split():
            return kernel
    raise StatisticsError(f"Unknown kernel name: {name!r}")


def kde(data: Sequence[float], h: float, kernel: str = "normal", *, cumulative: bool = False) -> Function:
    """Return a smooth density for the data, or its integral. h is the width of each point's kernel."""
    shape = _choose(data, h, kernel)
    ordered: list[float] = []

    def estimate(x: float) -> float:
        below, near = 0, data
        if shape.reach < math.inf:
            if len(ordered) != len(data):
                ordered[:] = sorted(data)
            below = bisect_left(ordered, x - h)
            near = ordered[below : bisect_right(ordered, x + h)]
        if cumulative:
            return sum((shape.cdf((x - point) / h) for point in near), below) / len(data)
        return sum(shape.pdf((x - point) / h) for point in near) / (len(data) * h)

    estimate.__doc__ = f"{'CDF' if cumulative else 'PDF'} estimate with {h=} and {kernel=}"
    return estimate


def kde_random(data: Sequence[float], h: float, kernel: str = "normal", *, seed: Any = None) -> Callable[[], float]:
    """Return a function that draws from the density that kde estimates."""
    from random import Random

    shape, rng = _choose(data, h, kernel), Random(seed)

    def draw() -> float:
        return rng.choice(data) + h * shape.inverse(rng.random())  # type: ignore[no-any-return]

    draw.__doc__ = f"Random KDE selection with {h=} and {kernel=}"
    return draw
