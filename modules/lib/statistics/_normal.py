"""The normal distribution."""

import math
from _statistics_core import probit
from collections.abc import Iterable
from statistics._averages import mean
from statistics._exact import StatisticsError, square_root
from statistics._spread import exact_variance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "statistics"  # the __module__ of what follows


class NormalDist:
    """A normal random variable. It can be shifted, scaled and added to an independent one."""

    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> NormalDist:
        """Estimate the parameters from a sample."""
        values = list(data)
        variance, kind = exact_variance("stdev", values, None, sample=True)
        centre = float(mean(values))
        return cls(centre, square_root(variance, kind) if math.isfinite(centre) else math.nan)

    @property
    def mean(self) -> float:
        """The centre of the distribution."""
        return self._mu

    median = mode = mean

    @property
    def stdev(self) -> float:
        """The standard deviation."""
        return self._sigma

    @property
    def variance(self) -> float:
        """The square of the standard deviation."""
        return self._sigma * self._sigma

    def _need_spread(self, method: str) -> None:
        if not self._sigma:
            raise StatisticsError(f"{method}() not defined when sigma is zero")

    def samples(self, n: int, *, seed: Any = None) -> list[float]:
        """Draw n values, from a generator of their own if there is a seed."""
        import random

        draw = random.random if seed is None else random.Random(seed).random
        return [self.inv_cdf(draw()) for _ in range(n)]

    def pdf(self, x: float) -> float:
        """Return the density at x."""
        self._need_spread("pdf")
        gap = x - self._mu
        return math.exp(gap * gap / (-2.0 * self.variance)) / math.sqrt(math.tau * self.variance)

    def cdf(self, x: float) -> float:
        """Return the probability of a value no larger than x."""
        self._need_spread("cdf")
        return 0.5 * math.erfc((self._mu - x) / (self._sigma * math.sqrt(2.0)))

    def inv_cdf(self, p: float) -> float:
        """Return the x for which cdf(x) is p."""
        if p <= 0.0 or p >= 1.0:
            raise StatisticsError("p must be in the range 0.0 < p < 1.0")
        return self._mu + float(probit(p)) * self._sigma

    def quantiles(self, n: int = 4) -> list[float]:
        """Return the cut points between n intervals of equal probability."""
        return [self.inv_cdf(k / n) for k in range(1, n)]

    def zscore(self, x: float) -> float:
        """Return how many standard deviations x is above the mean."""
        self._need_spread("zscore")
        return (x - self._mu) / self._sigma

    def overlap(self, other: NormalDist) -> float:
        """Return the area that lies under both densities (Inman and Bradley, 1989)."""
        if not isinstance(other, NormalDist):
            raise TypeError("Expected another NormalDist instance")
        narrow, wide = sorted((self, other), key=lambda d: (d.stdev, d.mean))
        narrow._need_spread("overlap")
        distance, excess = abs(wide.mean - narrow.mean), wide.variance - narrow.variance
        if not excess:
            return math.erfc(distance / (2.0 * narrow.stdev * math.sqrt(2.0)))
        centre = narrow.mean * wide.variance - wide.mean * narrow.variance
        reach = math.sqrt(distance * distance + excess * math.log(wide.variance / narrow.variance))
        crossings = ((centre + side * narrow.stdev * wide.stdev * reach) / excess for side in (1, -1))
        return 1.0 - sum(abs(wide.cdf(x) - narrow.cdf(x)) for x in crossings)

    def __add__(self, other: NormalDist | float) -> NormalDist:
        if isinstance(other, NormalDist):
            return NormalDist(self._mu + other._mu, math.hypot(self._sigma, other._sigma))
        return NormalDist(self._mu + other, self._sigma)

    def __sub__(self, other: NormalDist | float) -> NormalDist:
        return self + -other

    def __rsub__(self, other: float) -> NormalDist:
        return -(self - other)

    def __mul__(self, factor: float) -> NormalDist:
        return NormalDist(self._mu * factor, self._sigma * math.fabs(factor))

    def __truediv__(self, divisor: float) -> NormalDist:
        return NormalDist(self._mu / divisor, self._sigma / math.fabs(divisor))

    __radd__ = __add__
    __rmul__ = __mul__

    def __pos__(self) -> NormalDist:
        return self * 1

    def __neg__(self) -> NormalDist:
        return self * -1

    def __eq__(self, other: object) -> bool:
        if isinstance(other, NormalDist):
            return self._mu == other._mu and self._sigma == other._sigma
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self.__getstate__())

    def __repr__(self) -> str:
        return f"{type(self).__name__}(mu={self._mu}, sigma={self._sigma})"

    def __getstate__(self) -> tuple[float, float]:
        return self._mu, self._sigma

    def __setstate__(self, state: tuple[float, float]) -> None:
        self._mu, self._sigma = state
