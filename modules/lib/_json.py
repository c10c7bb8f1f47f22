"""The functions of CPython's accelerator module that other packages import."""

from _json_codec import encode_basestring, encode_basestring_ascii, scanstring

__all__ = ["encode_basestring", "encode_basestring_ascii", "scanstring"]
