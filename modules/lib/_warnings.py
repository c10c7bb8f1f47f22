"""The part of warnings that CPython has in C, for the code that imports it by this name."""

from _py_warnings import filters, warn, warn_explicit

__all__ = ["filters", "warn", "warn_explicit"]
