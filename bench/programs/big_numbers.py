"""Digits of pi, Fibonacci numbers, a Mersenne prime and Bernoulli numbers. Large ints and fractions."""

from fractions import Fraction


def arctan_inverse(x, unit):
    total = term = unit // x
    k = 1
    while term:
        term //= x * x
        k += 2
        total += term // k if k % 4 == 1 else -(term // k)
    return total


def fibonacci(n):
    a, b = 0, 1
    for _ in range(n):
        a, b = b, a + b
    return a


def is_mersenne_prime(p):
    m, s = 2**p - 1, 4
    for _ in range(p - 2):
        s = (s * s - 2) % m
    return s == 0


def bernoulli(n):
    row = []
    for m in range(n + 1):
        row.append(Fraction(1, m + 1))
        for j in range(m, 0, -1):
            row[j - 1] = j * (row[j - 1] - row[j])
    return row[0]


unit = 10**30_010
print(4 * (4 * arctan_inverse(5, unit) - arctan_inverse(239, unit)) // 10**10 % 10**20)
print(fibonacci(200_000) % 10**20)
print([p for p in (2203, 2281, 3217, 4253, 4261) if is_mersenne_prime(p)])
print(bernoulli(300).denominator)
