"""Pseudo-random numbers, choices and distributions.

For a given seed, every method consumes the generator exactly as CPython's does.
"""

import math as _math
from bisect import bisect_right as _bisect
from operator import index as _index

import _random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, MutableSequence, Sequence
    from typing import Any, NoReturn
del TYPE_CHECKING

__all__ = [
    "Random", "SystemRandom", "betavariate", "binomialvariate", "choice", "choices", "expovariate", "gammavariate",
    "gauss", "getrandbits", "getstate", "lognormvariate", "normalvariate", "paretovariate", "randbytes", "randint",
    "random", "randrange", "sample", "seed", "setstate", "shuffle", "triangular", "uniform", "vonmisesvariate",
    "weibullvariate",
]  # fmt: skip

BPF = 53
RECIP_BPF = 2.0**-BPF
TWOPI = _math.tau
# These are spelled out so that importing does not load the C math library.
LOG4 = 1.3862943611198906
NV_MAGICCONST = 1.7155277699214135  # 4 * exp(-1/2) / sqrt(2)
SG_MAGICCONST = 2.504077396776274  # 1 + log(4.5)


def _legacy_hash(text: str) -> int:
    """Hash text as Python 2 did, for seeds of version 1."""
    value = ord(text[0]) << 7 if text else 0
    for char in text:
        value = (value * 1000003 ^ ord(char)) % 2**64
    return value ^ len(text)


def _running_totals(values: Iterable[Any]) -> list[Any]:
    total = 0
    return [total := total + value for value in values]


class Random(_random.Random):
    """A generator with its own state. A subclass may replace random() or getrandbits()."""

    VERSION = 3
    gauss_next: float | None
    _randbelow: Any  # native, unless a subclass has another source

    def __init__(self, x: Any = None) -> None:
        self.gauss_next = None
        self.seed(x)

    def __init_subclass__(cls, /, **kwargs: Any) -> None:
        # Integers come from whichever source the nearest class overrides.
        for base in cls.__mro__:
            names = vars(base)
            if "_randbelow" in names:
                return
            if "getrandbits" in names:
                cls._randbelow = cls._randbelow_with_getrandbits
                return
            if "random" in names:
                cls._randbelow = cls._randbelow_without_getrandbits
                return

    def _randbelow_with_getrandbits(self, n: int) -> int:
        width = n.bit_length()
        while (drawn := self.getrandbits(width)) >= n:
            pass
        return drawn

    def _randbelow_without_getrandbits(self, n: int, maxsize: int = 1 << BPF) -> int:
        if n >= maxsize:
            import warnings

            warnings.warn(
                "Underlying random() generator does not supply \nenough bits to choose from a population "
                "range this large.\nTo remove the range limitation, add a getrandbits() method."
            )
            return _math.floor(self.random() * n)
        unbiased = (maxsize - maxsize % n) / maxsize
        while (drawn := self.random()) >= unbiased:
            pass
        return _math.floor(drawn * maxsize) % n

    def seed(self, a: Any = None, version: int = 2) -> None:  # type: ignore[override]
        """Restart from a number or from text, or from the system's entropy for None."""
        if isinstance(a, (str, bytes)) and version == 1:
            a = _legacy_hash(a if isinstance(a, str) else a.decode("latin-1"))
        elif isinstance(a, (str, bytes, bytearray)):
            if version == 2:
                from hashlib import sha512

                data = a.encode() if isinstance(a, str) else a
                a = int.from_bytes(data + sha512(data).digest())
        elif a is not None and not isinstance(a, (int, float)):
            raise TypeError("The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
        super().seed(a)
        self.gauss_next = None

    def getstate(self) -> tuple[Any, ...]:
        """Return a value from which setstate() resumes the same sequence."""
        return (self.VERSION, super().getstate(), self.gauss_next)

    def setstate(self, state: tuple[Any, ...]) -> None:
        """Resume from the result of getstate()."""
        if state[0] not in (2, 3):
            raise ValueError(f"state with version {state[0]} passed to Random.setstate() of version {self.VERSION}")
        kind, words, self.gauss_next = state
        if kind == 2:  # which stored signed words
            try:
                words = tuple(word % 2**32 for word in words)
            except ValueError as error:
                raise TypeError from error
        super().setstate(words)

    def __getstate__(self) -> tuple[Any, ...]:
        return self.getstate()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.setstate(state)

    def __reduce__(self) -> tuple[Any, ...]:
        return (type(self), (), self.getstate())

    def randbytes(self, n: int) -> bytes:
        """Return n random bytes."""
        return self.getrandbits(8 * n).to_bytes(n, "little")

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """Return an item of range(start, stop, step)."""
        first = _index(start)
        if stop is None:
            if type(step) is not int or step != 1:
                raise TypeError("Missing a non-None stop argument")
            if first <= 0:
                raise ValueError("empty range for randrange()")
            return self._randbelow(first)
        span = _index(stop) - first
        stride = _index(step)
        if stride == 1:
            if span <= 0:
                raise ValueError(f"empty range in randrange({start}, {stop})")
            return first + self._randbelow(span)
        if not stride:
            raise ValueError("zero step for randrange()")
        count = -(-span // stride)
        if count <= 0:
            raise ValueError(f"empty range in randrange({start}, {stop}, {step})")
        return first + stride * self._randbelow(count)

    def randint(self, a: int, b: int) -> int:
        """Return an integer from a to b, both included."""
        low = _index(a)
        high = _index(b)
        if high < low:
            raise ValueError(f"empty range in randint({low}, {high})")
        return low + self._randbelow(high - low + 1)

    def choice(self, seq: Sequence[Any]) -> Any:
        """Return an item of a sequence that is not empty."""
        size = len(seq)
        if size == 0:
            raise IndexError("Cannot choose from an empty sequence")
        return seq[self._randbelow(size)]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Put the items of x in random order, in place."""
        for last in range(len(x) - 1, 0, -1):
            other = self._randbelow(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(self, population: Sequence[Any], k: int, *, counts: Iterable[int] | None = None) -> list[Any]:
        """Return k items drawn without replacement. counts repeats each item."""
        if not isinstance(population, (list, range, tuple, str)):
            from collections.abc import Sequence

            if not isinstance(population, Sequence):
                raise TypeError("Population must be a sequence.  For dicts or sets, use sorted(d).")
        if counts is not None:
            return self._sample_counted(population, k, _running_totals(counts))
        size = len(population)
        if not 0 <= k <= size:
            raise ValueError("Sample larger than population or is negative")
        drawn: list[Any] = [None] * k
        # Copy the population unless that takes more room than a set of k positions.
        if size <= 21 + (4 ** _math.ceil(_math.log(3 * k, 4)) if k > 5 else 0):
            remaining = list(population)
            for i in range(k):
                position = self._randbelow(size - i)
                drawn[i] = remaining[position]
                remaining[position] = remaining[size - i - 1]
            return drawn
        taken = set()
        for i in range(k):
            while (position := self._randbelow(size)) in taken:
                pass
            taken.add(position)
            drawn[i] = population[position]
        return drawn

    def _sample_counted(self, population: Sequence[Any], k: int, totals: list[int]) -> list[Any]:
        if len(totals) != len(population):
            raise ValueError("The number of counts does not match the population")
        size = totals.pop() if totals else 0
        if not isinstance(size, int):
            raise TypeError("Counts must be integers")
        if size < 0:
            raise ValueError("Counts must be non-negative")
        return [population[_bisect(totals, position)] for position in self.sample(range(size), k=k)]

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        """Return k items drawn with replacement, uniformly or by the given weights."""
        size = len(population)
        if weights is None and cum_weights is None:
            return [population[_math.floor(self.random() * size)] for _ in range(k)]
        if weights is not None and cum_weights is not None:
            raise TypeError("Cannot specify both weights and cumulative weights")
        if isinstance(weights, int):
            raise TypeError(f"The number of choices must be a keyword argument: k={weights}")
        totals = cum_weights if weights is None else _running_totals(weights)
        if len(totals) != size:
            raise ValueError("The number of weights does not match the population")
        whole = totals[-1] + 0.0
        if whole <= 0.0:
            raise ValueError("Total of weights must be greater than zero")
        if not _math.isfinite(whole):
            raise ValueError("Total of weights must be finite")
        return [population[_bisect(totals, self.random() * whole, 0, size - 1)] for _ in range(k)]

    def uniform(self, a: float, b: float) -> float:
        """Return a number between a and b."""
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        """Draw from the triangle between low and high that peaks at mode."""
        u = self.random()
        if mode is not None and high - low == 0:
            return low
        peak = 0.5 if mode is None else (mode - low) / (high - low)
        if u > peak:
            return high + (low - high) * _math.sqrt((1.0 - u) * (1.0 - peak))
        return low + (high - low) * _math.sqrt(u * peak)

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from a normal distribution, by Kinderman and Monahan's ratio of uniforms."""
        while True:
            above = NV_MAGICCONST * (self.random() - 0.5)
            below = 1.0 - self.random()
            ratio = above / below
            if ratio * ratio / 4.0 <= -_math.log(below):
                return mu + ratio * sigma

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from a normal distribution, by Box and Muller's method, which gives two at a time."""
        spare = self.gauss_next
        if spare is not None:
            self.gauss_next = None
            return mu + spare * sigma
        angle = self.random() * TWOPI
        radius = _math.sqrt(-2.0 * _math.log(1.0 - self.random()))
        self.gauss_next = _math.sin(angle) * radius
        return mu + _math.cos(angle) * radius * sigma

    def lognormvariate(self, mu: float, sigma: float) -> float:
        """Draw a number whose logarithm is normally distributed."""
        return _math.exp(self.normalvariate(mu, sigma))

    def expovariate(self, lambd: float = 1.0) -> float:
        """Draw from the exponential distribution whose mean is 1 / lambd."""
        return -_math.log(1.0 - self.random()) / lambd

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Draw an angle around mu with concentration kappa, by Best and Fisher's method."""
        if kappa <= 1e-6:
            return TWOPI * self.random()
        half = 0.5 / kappa
        shape = half + _math.sqrt(1.0 + half * half)
        while True:
            cosine = _math.cos(_math.pi * self.random())
            t = cosine / (shape + cosine)
            u = self.random()
            if u < 1.0 - t * t or u <= (1.0 - t) * _math.exp(t):
                break
        inverse = 1.0 / shape
        offset = _math.acos((inverse + cosine) / (1.0 + inverse * cosine))
        return (mu + offset if self.random() > 0.5 else mu - offset) % TWOPI

    def gammavariate(self, alpha: float, beta: float) -> float:
        """Draw from the gamma distribution with shape alpha and scale beta."""
        if alpha <= 0.0 or beta <= 0.0:
            raise ValueError("gammavariate: alpha and beta must be > 0.0")
        if alpha == 1.0:
            return -_math.log(1.0 - self.random()) * beta
        return (self._gamma_above_one(alpha) if alpha > 1.0 else self._gamma_below_one(alpha)) * beta

    def _gamma_above_one(self, alpha: float) -> float:
        """Cheng's algorithm GB."""
        spread = _math.sqrt(2.0 * alpha - 1.0)
        while True:
            u = self.random()
            if 1e-7 < u < 0.9999999:
                weight = u * u * (1.0 - self.random())
                logit = _math.log(u / (1.0 - u)) / spread
                candidate = alpha * _math.exp(logit)
                bound = (alpha - LOG4) + (alpha + spread) * logit - candidate
                if bound + SG_MAGICCONST - 4.5 * weight >= 0.0 or bound >= _math.log(weight):
                    return candidate

    def _gamma_below_one(self, alpha: float) -> float:
        """Ahrens and Dieter's algorithm GS."""
        area = (_math.e + alpha) / _math.e
        while True:
            point = area * self.random()
            if point <= 1.0:
                candidate: float = point ** (1.0 / alpha)
                chance = _math.exp(-candidate)
            else:
                candidate = -_math.log((area - point) / alpha)
                chance = candidate ** (alpha - 1.0)
            if self.random() <= chance:
                return candidate

    def betavariate(self, alpha: float, beta: float) -> float:
        """Draw a number between 0 and 1 from the beta distribution."""
        part = self.gammavariate(alpha, 1.0)
        return part / (part + self.gammavariate(beta, 1.0)) if part else 0.0

    def paretovariate(self, alpha: float) -> float:
        """Draw from the Pareto distribution with shape alpha."""
        return float((1.0 - self.random()) ** (-1.0 / alpha))

    def weibullvariate(self, alpha: float, beta: float) -> float:
        """Draw from the Weibull distribution with scale alpha and shape beta."""
        return alpha * float((-_math.log(1.0 - self.random())) ** (1.0 / beta))

    def binomialvariate(self, n: int = 1, p: float = 0.5) -> int:
        """Return the number of successes in n trials that each succeed with probability p."""
        if n < 0:
            raise ValueError("n must be non-negative")
        if p == 0.0:
            return 0
        if p == 1.0:
            return n
        if p < 0.0 or p > 1.0:
            raise ValueError("p must be in the range 0.0 <= p <= 1.0")
        if n == 1:
            return 1 if self.random() < p else 0
        if p > 0.5:
            return n - self.binomialvariate(n, 1.0 - p)
        return self._binomial_by_gaps(n, p) if n * p < 10.0 else self._binomial_by_rejection(n, p)

    def _binomial_by_gaps(self, n: int, p: float) -> int:
        """Devroye's method: add up the geometric gaps between successes."""
        log_failure = _math.log2(1.0 - p)
        successes = trials = 0
        while log_failure:
            if u := self.random():
                trials += _math.floor(_math.log2(u) / log_failure) + 1
                if trials > n:
                    break
                successes += 1
        return successes

    def _binomial_by_rejection(self, n: int, p: float) -> int:
        """Hörmann's transformed rejection with squeeze, BTRS."""
        deviation = _math.sqrt(n * p * (1.0 - p))
        b = 1.15 + 2.53 * deviation
        a = -0.0873 + 0.0248 * b + 0.01 * p
        mode = _math.floor((n + 1) * p)
        while True:
            u = self.random() - 0.5
            margin = 0.5 - abs(u)
            if not margin:
                continue
            k = _math.floor((2.0 * a / margin + b) * u + (n * p + 0.5))
            if not 0 <= k <= n:
                continue
            v = self.random()
            if margin >= 0.07 and v <= 0.92 - 4.2 / b:
                return k
            v *= (2.83 + 5.1 / b) * deviation / (a / (margin * margin) + b)
            at_mode = _math.lgamma(mode + 1) + _math.lgamma(n - mode + 1)
            relative = at_mode - _math.lgamma(k + 1) - _math.lgamma(n - k + 1) + (k - mode) * _math.log(p / (1.0 - p))
            if not v or _math.log(v) <= relative:
                return k


class SystemRandom(Random):
    """Draws from the operating system's entropy. It cannot be seeded or saved."""

    def randbytes(self, n: int) -> bytes:
        """Return n random bytes."""
        from os import urandom

        return urandom(n)

    def getrandbits(self, k: int) -> int:
        """Return an int of k random bits."""
        if k < 0:
            raise ValueError("number of bits must be non-negative")
        return int.from_bytes(SystemRandom.randbytes(self, (k + 7) // 8)) >> (-k % 8)

    def random(self) -> float:
        """Return a float from 0 up to, but not including, 1."""
        return SystemRandom.getrandbits(self, BPF) * RECIP_BPF

    def seed(self, *args: Any, **kwds: Any) -> None:
        """Do nothing."""

    def getstate(self, *args: Any, **kwds: Any) -> NoReturn:
        """Refuse, because there is no state."""
        raise NotImplementedError("System entropy source does not have state.")

    setstate = getstate


_inst = Random()
betavariate = _inst.betavariate
binomialvariate = _inst.binomialvariate
choice = _inst.choice
choices = _inst.choices
expovariate = _inst.expovariate
gammavariate = _inst.gammavariate
gauss = _inst.gauss
getrandbits = _inst.getrandbits
getstate = _inst.getstate
lognormvariate = _inst.lognormvariate
normalvariate = _inst.normalvariate
paretovariate = _inst.paretovariate
randbytes = _inst.randbytes
randint = _inst.randint
random = _inst.random
randrange = _inst.randrange
sample = _inst.sample
seed = _inst.seed
setstate = _inst.setstate
shuffle = _inst.shuffle
triangular = _inst.triangular
uniform = _inst.uniform
vonmisesvariate = _inst.vonmisesvariate
weibullvariate = _inst.weibullvariate


def main(arg_list: list[str] | None = None) -> Any:
    """Return what the command line asks for: a choice, an integer from 1 to N, or a float from 0 to N."""
    import argparse

    parser = argparse.ArgumentParser()
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("-c", "--choice", nargs="+", help="pick one of the words")
    kinds.add_argument("-i", "--integer", type=int, metavar="N", help="draw an integer from 1 to N")
    kinds.add_argument("-f", "--float", type=float, metavar="N", help="draw a float from 0 to N")
    parser.add_argument("input", nargs="*", help="words or a number, which select one of the options")
    options = parser.parse_args(arg_list)
    for kind in (int, float) if len(options.input) == 1 else ():
        try:
            setattr(options, "integer" if kind is int else "float", kind(options.input[0]))
            break
        except ValueError:
            continue
    if options.integer is not None:
        return randint(1, options.integer)
    if options.float is not None:
        return uniform(0, options.float)
    words = options.choice or (options.input[0].split() if len(options.input) == 1 else options.input)
    return choice(words) if words else parser.format_help()


if __name__ == "__main__":
    print(main())
