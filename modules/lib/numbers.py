"""The abstract tower of numbers: Number, Complex, Real, Rational and Integral."""

from abc import ABCMeta, abstractmethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["Complex", "Integral", "Number", "Rational", "Real"]


def _required() -> Any:
    """Return a new abstract method."""

    def method(self: object, *operands: object) -> Any:
        raise NotImplementedError

    return abstractmethod(method)


class Number(metaclass=ABCMeta):  # noqa: B024
    """Any kind of number."""

    __slots__ = ()
    __hash__: Any = None


class Complex(Number):
    """A number with a real and an imaginary part."""

    __slots__ = ()

    real: Any = property(_required())
    imag: Any = property(_required())
    __complex__ = conjugate = __abs__ = __neg__ = __pos__ = __eq__ = _required()
    __add__ = __mul__ = __truediv__ = __pow__ = _required()
    __radd__ = __rmul__ = __rtruediv__ = __rpow__ = _required()

    def __bool__(self) -> Any:
        return self != 0

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other


class Real(Complex):
    """A number that can be ordered and rounded."""

    __slots__ = ()

    __float__ = __trunc__ = __floor__ = __ceil__ = __round__ = __lt__ = __le__ = _required()
    __floordiv__ = __mod__ = __rfloordiv__ = __rmod__ = _required()

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __complex__(self) -> complex:
        return complex(float(self))

    @property
    def real(self) -> Any:
        """The number itself."""
        return +self

    @property
    def imag(self) -> Any:
        """Zero."""
        return 0

    def conjugate(self) -> Any:
        """Return the number itself."""
        return +self


class Rational(Real):
    """A ratio of two integers, in lowest terms with a positive denominator."""

    __slots__ = ()

    numerator: Any = property(_required())
    denominator: Any = property(_required())

    def __float__(self) -> float:
        return int(self.numerator) / int(self.denominator)


class Integral(Rational):
    """A whole number."""

    __slots__ = ()

    __int__ = __invert__ = __pow__ = _required()
    __lshift__ = __rshift__ = __and__ = __xor__ = __or__ = _required()
    __rlshift__ = __rrshift__ = __rand__ = __rxor__ = __ror__ = _required()

    def __index__(self) -> int:
        return int(self)

    def __float__(self) -> float:
        return float(int(self))

    @property
    def numerator(self) -> Any:
        """The number itself."""
        return +self

    @property
    def denominator(self) -> Any:
        """One."""
        return 1


Complex.register(complex)
Real.register(float)
Integral.register(int)
