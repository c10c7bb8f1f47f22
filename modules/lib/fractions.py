"""Exact rational numbers."""

import math
import numbers
import operator

from _fractions import Ratio

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["Fraction"]

_Rational: Any = numbers.Rational  # its stub says too little about the numerator
_OPERATORS: dict[str, Any] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "%": operator.mod, "divmod()": divmod,
    "<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


def _is_digits(text: str) -> bool:
    return all(group.isdecimal() for group in text.split("_"))


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def _parse(literal: str) -> tuple[int, int]:
    text = literal.strip().lower()
    above, slash, below = text.partition("/")
    if slash and _is_digits(_unsigned(above).rstrip()) and _is_digits(below.lstrip()):
        return int(above), int(below)
    mantissa, e, exponent = _unsigned(text).partition("e")
    whole, _, fraction = mantissa.partition(".")
    parts = [part for part in (whole, fraction) if part]
    if not parts or not all(map(_is_digits, parts)) or (e and not _is_digits(_unsigned(exponent))):
        raise ValueError(f"Invalid literal for Fraction: {literal!r}")
    places = len(fraction) - fraction.count("_")
    digits = int(whole or "0") * 10**places + int(fraction or "0")
    shift = int(exponent or "0") - places
    return (-digits if text[0] == "-" else digits) * 10 ** max(shift, 0), 10 ** max(-shift, 0)


def _has_ratio(value: object) -> bool:
    return not isinstance(value, type) and hasattr(value, "as_integer_ratio")


class Fraction(Ratio, _Rational):
    """A ratio of two integers, made from numbers or from text such as "3/4" or "-1.5e3"."""

    __slots__ = ()

    @staticmethod
    def _convert(top: Any, bottom: Any) -> Any:
        """Return two integers for arguments that the native constructor does not know."""
        if bottom is not None:
            if isinstance(top, _Rational) and isinstance(bottom, _Rational):
                return top.numerator * bottom.denominator, top.denominator * bottom.numerator
            raise TypeError("both arguments should be Rational instances")
        if isinstance(top, str):
            return _parse(top)
        if isinstance(top, numbers.Rational):
            return top.numerator, top.denominator
        if _has_ratio(top):
            top, bottom = top.as_integer_ratio()
            return top, bottom
        raise TypeError("argument should be a string or a Rational instance or have the as_integer_ratio() method")

    def _mixed(self, symbol: str, other: Any, reflected: bool) -> Any:
        """Do arithmetic with an operand that is neither an int nor a Fraction."""
        apply = _OPERATORS[symbol]
        real_only = symbol in ("//", "%", "divmod()")
        if not reflected:
            known = isinstance(other, float) or (isinstance(other, complex) and not real_only)
            return apply(float(self), other) if known else NotImplemented
        if isinstance(other, numbers.Rational):
            return apply(Fraction(other), self)
        if isinstance(other, numbers.Real):
            return apply(float(other), float(self))
        if isinstance(other, numbers.Complex) and not real_only:
            return apply(complex(other), float(self))
        return NotImplemented

    def _compare(self, symbol: str, other: Any) -> Any:
        """Compare with an operand that is neither an int nor a Fraction."""
        apply = _OPERATORS[symbol]
        if isinstance(other, _Rational):
            return apply(self.numerator * other.denominator, self.denominator * other.numerator)
        if symbol in ("==", "!=") and isinstance(other, numbers.Complex) and other.imag == 0:
            other = other.real
        if not isinstance(other, float):
            return NotImplemented
        return apply(self, Fraction(other)) if math.isfinite(other) else apply(0.0, other)

    @classmethod
    def from_number(cls, number: Any) -> Fraction:
        """Convert a rational number, or one that has as_integer_ratio()."""
        if isinstance(number, str) or not (isinstance(number, numbers.Rational) or _has_ratio(number)):
            raise TypeError("argument should be a Rational instance or have the as_integer_ratio() method")
        return cls._exactly(number)

    @classmethod
    def from_float(cls, f: Any) -> Fraction:
        """Convert a float exactly."""
        if not isinstance(f, (float, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type(f).__name__})")
        return cls._exactly(f)

    @classmethod
    def from_decimal(cls, dec: Any) -> Fraction:
        """Convert a Decimal exactly."""
        from decimal import Decimal

        if not isinstance(dec, (Decimal, numbers.Integral)):
            raise TypeError(f"{cls.__name__}.from_decimal() only takes Decimals, not {dec!r} ({type(dec).__name__})")
        return cls._exactly(dec)

    @classmethod
    def _exactly(cls, number: Any) -> Fraction:
        converted: Fraction = cls._from_coprime_ints(*cls._convert(number, None))
        return converted

    def is_integer(self) -> bool:
        """Return whether the denominator is 1."""
        return bool(self.denominator == 1)

    def as_integer_ratio(self) -> tuple[int, int]:
        """Return the numerator and the denominator."""
        return self.numerator, self.denominator

    def limit_denominator(self, max_denominator: int = 1000000) -> Fraction:
        """Return the nearest fraction whose denominator is at most max_denominator."""
        if max_denominator < 1:
            raise ValueError("max_denominator should be at least 1")
        if self.denominator <= max_denominator:
            return Fraction(self)
        # Follow the continued fraction. The answer is the last convergent that
        # is allowed, or the best semiconvergent after it.
        rest, divisor = self.as_integer_ratio()
        older, last = (0, 1), (1, 0)
        while older[1] + (term := rest // divisor) * last[1] <= max_denominator:
            older, last = last, (older[0] + term * last[0], older[1] + term * last[1])
            rest, divisor = divisor, rest % divisor
        term = (max_denominator - older[1]) // last[1]
        candidates = Fraction(*last), Fraction(older[0] + term * last[0], older[1] + term * last[1])
        return min(candidates, key=lambda candidate: abs(candidate - self))

    def __pow__(self, exponent: Any, modulo: None = None) -> Any:
        if modulo is not None:
            return NotImplemented
        if type(exponent) is not int:
            if isinstance(exponent, (float, complex)):
                return float(self) ** exponent
            if not isinstance(exponent, numbers.Rational):
                return NotImplemented
            if exponent.denominator != 1:
                return float(self) ** float(exponent)
            exponent = exponent.numerator
        if exponent < 0:
            return Fraction._from_coprime_ints(self.denominator**-exponent, self.numerator**-exponent)
        return Fraction._from_coprime_ints(self.numerator**exponent, self.denominator**exponent)

    def __rpow__(self, base: Any, modulo: None = None) -> Any:
        if modulo is not None:
            return NotImplemented
        whole = self.denominator == 1
        if isinstance(base, numbers.Rational) and not (whole and self.numerator >= 0):
            return Fraction(base) ** self
        return base ** (self.numerator if whole else float(self))

    def __round__(self, ndigits: int | None = None) -> Any:
        if ndigits is None:
            return self._nearest()
        scale = Fraction(10) ** operator.index(ndigits)
        return (self * scale)._nearest() / scale

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.numerator}, {self.denominator})"

    def __str__(self) -> str:
        return f"{self.numerator}" if self.denominator == 1 else f"{self.numerator}/{self.denominator}"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.as_integer_ratio()

    def __copy__(self) -> Fraction:
        return self if type(self) is Fraction else type(self)(*self.as_integer_ratio())

    def __deepcopy__(self, memo: object) -> Fraction:
        return Fraction.__copy__(self)
