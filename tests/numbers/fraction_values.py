"""Fractions mix with the rest of the numeric tower."""

import numbers
from fractions import Fraction

VALUES = [Fraction(-7, 6), Fraction("2.5e-1"), Fraction(" 10 / 4 "), Fraction(0.1), 3, 0.5]
for a in VALUES:
    for b in VALUES:
        print(repr(a + b), a - b, a * b, a / b, divmod(a, b), a < b, a == b)
for x in VALUES[:4]:
    print(hash(x), round(x), round(x, 1), int(x), x**-2, 2**x, x.limit_denominator(5), x + 1j)
    print(f"{x:>12} {x:+.3f} {x:.2e} {x:g} {x * 10**6:015,.1f} {x:.0%} {x:0=9,.1f}")
for arguments in [(1, 0), ("1/x",), (1.5, 2), ([],)]:
    try:
        Fraction(*arguments)
    except (ArithmeticError, TypeError, ValueError) as error:
        print(repr(error))


class Share(Fraction):
    pass


print(repr(Share(2, 4)), type(Share(1, 2) + Share(1, 3)).__name__, isinstance(Share(), numbers.Rational))
