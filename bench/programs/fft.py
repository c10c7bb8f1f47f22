"""Convolution by a recursive FFT. Complex numbers, slices and short lists."""

import cmath
import random


def fft(values, sign):
    n = len(values)
    if n == 1:
        return values
    even, odd = fft(values[0::2], sign), fft(values[1::2], sign)
    turned = [cmath.exp(sign * 2j * cmath.pi * k / n) * odd[k] for k in range(n // 2)]
    return [e + t for e, t in zip(even, turned)] + [e - t for e, t in zip(even, turned)]


def convolve(a, b):
    n = 2 * len(a)
    spectra = [fft([complex(x) for x in v] + [0j] * len(v), -1) for v in (a, b)]
    return [round(z.real / n) for z in fft([x * y for x, y in zip(*spectra)], 1)]


def main(rounds):
    rng = random.Random(2)
    checksum = 0
    for _ in range(rounds):
        a, b = ([rng.randrange(100) for _ in range(4096)] for _ in range(2))
        checksum ^= max(convolve(a, b))
    print(checksum)


main(50)
