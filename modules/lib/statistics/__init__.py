"""Averages, spreads, correlations and the normal distribution."""

from statistics._averages import (
    fmean, geometric_mean, harmonic_mean, mean, median, median_grouped, median_high, median_low, mode, multimode,
    quantiles,
)  # fmt: skip
from statistics._exact import StatisticsError, _coerce as _coerce, _sum as _sum
from statistics._kernels import kde, kde_random
from statistics._normal import NormalDist
from statistics._spread import (
    LinearRegression as LinearRegression,
    correlation, covariance, linear_regression, pstdev, pvariance, stdev, variance,
)  # fmt: skip

__all__ = [
    "NormalDist", "StatisticsError", "correlation", "covariance", "fmean", "geometric_mean", "harmonic_mean", "kde",
    "kde_random", "linear_regression", "mean", "median", "median_grouped", "median_high", "median_low", "mode",
    "multimode", "pstdev", "pvariance", "quantiles", "stdev", "variance",
]  # fmt: skip
