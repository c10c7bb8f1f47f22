"""Decimal and Fraction share float's layout of a number, and differ in its corners."""

from decimal import Decimal
from fractions import Fraction

DECIMALS = "0 -0.00 0E+5 1 -1.5 999.9996 -0.00004 1234567.891 1E+12 9.5E-9 Infinity -NaN12".split()
FRACTIONS = "0 7 -1/3 99999/100 -1/100000 123456789/1000 1/7000000".split()
FIELDS = "", "14", "014", "0", "<14", "*^14", "0=14", "+", " 14", "z", "#", "14,", "014,", "0=14,", ">014", "_"


def attempt(value, spec):
    try:
        return format(value, spec)
    except ValueError:
        return "ValueError"


for value in [*map(Decimal, DECIMALS), *map(Fraction, FRACTIONS)]:
    print(repr(value), *(attempt(value, spec) for spec in ("", ".2f", ".3e", ".3g", "014,.1%", "d")))
    for field in FIELDS:
        texts = [attempt(value, field + places + verb) for places in ("", ".0", ".3", ".7_") for verb in ("", *"eEfgG%")]
        print(f"{int.from_bytes('|'.join(texts).encode()) % 65521:04x}", end=" ")  # a checksum
    print()
