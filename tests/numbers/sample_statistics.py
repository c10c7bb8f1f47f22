"""statistics rounds as CPython does, for each type of data."""

import random
import statistics
from decimal import Decimal
from fractions import Fraction

random.seed(3)
floats = [random.gauss(1e6, 3) for _ in range(40)]
ints = [random.randint(1, 9) for _ in floats]
for data in floats, ints, [Fraction(n, 7) for n in ints], [Decimal(n) / 8 for n in ints]:
    for name in "mean fmean geometric_mean harmonic_mean median median_grouped mode variance stdev pstdev quantiles".split():
        print(name, repr(getattr(statistics, name)(data)))
for name in "covariance correlation linear_regression".split():
    print(getattr(statistics, name)(floats, ints))
print(statistics.correlation(floats, ints, method="ranked"), statistics.variance(floats, 1e6))
normal = statistics.NormalDist.from_samples(ints)
print(normal, normal.cdf(3), normal.pdf(3), [normal.inv_cdf(p) for p in (1e-30, 0.01, 0.4, 0.99)])
print(normal.overlap(2 * normal - 1), normal.samples(2, seed=1), statistics.kde(ints, 1.5)(4.2))
