"""Conversion between values and C structures."""

from _struct import Struct, calcsize, iter_unpack, pack, pack_into, unpack, unpack_from
from _struct import _clearcache as _clearcache, error  # type: ignore[attr-defined]

__all__ = ["Struct", "calcsize", "error", "iter_unpack", "pack", "pack_into", "unpack", "unpack_from"]
