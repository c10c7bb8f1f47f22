"""The name of CPython's accelerator for functools, which some scripts import directly."""

from _functools_core import Placeholder, _lru_cache_wrapper, _PlaceholderType, cmp_to_key, partial, reduce

__all__ = ["Placeholder", "_PlaceholderType", "_lru_cache_wrapper", "cmp_to_key", "partial", "reduce"]
