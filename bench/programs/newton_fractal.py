"""Which root of a polynomial does Newton's method reach? Complex numbers and closures."""

import cmath
from collections import Counter


def polynomial(coefficients):
    def evaluate(z):
        value = 0
        for c in coefficients:
            value = value * z + c
        return value

    return evaluate


def newton(f, slope, z):
    for _ in range(60):
        step = f(z) / slope(z)
        z -= step
        if abs(step) < 1e-9:
            return z
    return None


def main(size):
    f, slope = polynomial([1, 0, 0, 0, 0, -1]), polynomial([5, 0, 0, 0, 0])
    basins = Counter()
    for i in range(size):
        for j in range(size):
            root = newton(f, slope, complex(4 * (i + 0.3) / size - 2, 4 * (j + 0.4) / size - 2))
            basins[9 if root is None else round(cmath.phase(root) * 5 / (2 * cmath.pi))] += 1
    print([round(basins[k] / size**2, 3) for k in range(-2, 3)])


main(1000)
