"""The normal distribution."""

import math
from collections.abc import Iterable
from statistics._exact import StatisticsError
from statistics._spread import exact_variance

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The rational approximations of Wichura's algorithm AS 241, as pairs of
# coefficients of numerator and denominator, highest power first.
_CENTRE = (
    (2509.0809287301226727, 5226.4952788528545610), (33430.575583588128105, 28729.085735721942674),
    (67265.770927008700853, 39307.895800092710610), (45921.953931549871457, 21213.794301586595867),
    (13731.693765509461125, 5394.1960214247511077), (1971.5909503065514427, 687.18700749205790830),
    (133.14166789178437745, 42.313330701600911252), (3.3871328727963666080, 1.0),
)  # fmt: skip
_SHOULDER = (
    (7.74545014278341407640e-4, 1.05075007164441684324e-9), (0.0227238449892691845833, 5.47593808499534494600e-4),
    (0.241780725177450611770, 0.0151986665636164571966), (1.27045825245236838258, 0.148103976427480074590),
    (3.64784832476320460504, 0.689767334985100004550), (5.76949722146069140550, 1.67638483018380384940),
    (4.63033784615654529590, 2.05319162663775882187), (1.42343711074968357734, 1.0),
)  # fmt: skip
_TAIL = (
    (2.01033439929228813265e-7, 2.04426310338993978564e-15), (2.71155556874348757815e-5, 1.42151175831644588870e-7),
    (0.00124266094738807843860, 1.84631831751005468180e-5), (0.0265321895265761230930, 7.86869131145613259100e-4),
    (0.296560571828504891230, 0.0148753612908506148525), (1.78482653991729133580, 0.136929880922735805310),
    (5.46378491116411436990, 0.599832206555887937690), (6.65790464350110377720, 1.0),
)  # fmt: skip


def _rational(terms: tuple[tuple[float, float], ...], x: float, factor: float) -> float:
    above = below = 0.0
    for a, b in terms:
        above, below = above * x + a, below * x + b
    return above * factor / below


def probit(p: float) -> float:
    """Return the quantile function of the standard normal distribution."""
    offset = p - 0.5
    if abs(offset) <= 0.425:
        return _rational(_CENTRE, 0.180625 - offset * offset, offset)
    depth, sign = math.sqrt(-math.log(min(p, 1.0 - p))), math.copysign(1.0, offset)
    return _rational(_SHOULDER, depth - 1.6, sign) if depth <= 5.0 else _rational(_TAIL, depth - 5.0, sign)


class NormalDist:
    """A normal random variable. It can be shifted, scaled and added to an independent one."""

    __module__ = "statistics"
    __slots__ = ("_mu", "_sigma")

    def __init__(self, mu: float = 0.0, sigma: float = 1.0) -> None:
        if sigma < 0.0:
            raise StatisticsError("sigma must be non-negative")
        self._mu, self._sigma = float(mu), float(sigma)

    @classmethod
    def from_samples(cls, data: Iterable[Any]) -> NormalDist:
        """Estimate the parameters from a sample."""
        sums, variance = exact_variance("stdev", data, None, sample=True)
        return cls(float(sums.total / sums.count), sums.sqrt(variance) if math.isfinite(sums.total) else math.nan)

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
        return [self._mu + probit(draw()) * self._sigma for _ in range(n)]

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
        return self._mu + probit(float(p)) * self._sigma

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
