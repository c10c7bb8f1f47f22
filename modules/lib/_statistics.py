"""The name of CPython's accelerator for statistics, which some scripts import directly."""

from statistics import NormalDist


def _normal_dist_inv_cdf(p: float, mu: float, sigma: float, /) -> float:
    return NormalDist(mu, sigma).inv_cdf(p)
