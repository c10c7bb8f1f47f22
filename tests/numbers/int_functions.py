"""Parsing, rounding, bytes and the integer functions of math, on both sides of 64 bits."""

import math


def attempt(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except (ArithmeticError, TypeError, ValueError) as error:
        return repr(error)


for text in [" -12 ", "1_000", "1__0", "_1", "0x_ff", "0b2", "007", "0_0", "١٢", "", "+", "9" * 25, "1e3", "9" * 5000]:
    print(attempt(int, text), attempt(int, text, 0), str(attempt(float, text))[:60])
for text in ["1+2j", "(-j)", "j", "1e3-infj", "1+", "1 + 2j", "nan", "1_0j", "1_j"]:
    print(attempt(complex, text))
for n in [0, -1, 127, 128, -128, -129, 2**63, -(2**63) - 1, 2**64, 25 * 10**20]:
    print(round(n, -1), round(n, -21), ~n, n.bit_count(), hash(n), n / 7, n == float(n), attempt(n.to_bytes, signed=True))
    print(int.from_bytes(n.to_bytes(12, "little", signed=True), "little", signed=True), attempt(pow, n, -1, -1001))
for n in [0, 1, 20, 21, 67, 68, 499, 500, 1234]:
    print([x % 1000003 for x in (math.factorial(n), math.comb(n, n // 2), math.perm(n, n // 3), math.comb(2**70, n))])
print(all(math.isqrt(r * r + d) == r - (d < 0) for k in range(1, 300) for r in (2**k - 1, 2**k, 3**k) for d in (-1, 0, 2 * r)))
print(math.gcd(), math.gcd(-6), math.gcd(6**50, -(15**20), 3**70), math.lcm(4, -6, 2**65), math.lcm(0, 3))
print(int("7" * 4000) % 1000003, float("1" + "0" * 900 + "e-900"), attempt(str, 10**4300), 2**53 + 1 > 2.0**53)
