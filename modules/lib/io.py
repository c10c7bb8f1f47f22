"""Raw, buffered and text streams."""

import _io
from _io import (
    DEFAULT_BUFFER_SIZE,
    BlockingIOError,
    BufferedRandom,
    BufferedReader,
    BufferedRWPair,
    BufferedWriter,
    BytesIO,
    FileIO,
    IncrementalNewlineDecoder,
    StringIO,
    TextIOWrapper,
    UnsupportedOperation,
    open,
    open_code,
    text_encoding,
)
from abc import ABCMeta, abstractmethod

__all__ = [
    "BlockingIOError", "BufferedIOBase", "BufferedRWPair", "BufferedRandom", "BufferedReader", "BufferedWriter",
    "BytesIO", "DEFAULT_BUFFER_SIZE", "FileIO", "IOBase", "IncrementalNewlineDecoder", "RawIOBase", "Reader",
    "SEEK_CUR", "SEEK_END", "SEEK_SET", "StringIO", "TextIOBase", "TextIOWrapper", "UnsupportedOperation", "Writer",
    "open", "open_code", "text_encoding",
]  # fmt: skip

SEEK_SET, SEEK_CUR, SEEK_END = range(3)


class IOBase(_io._IOBase, metaclass=ABCMeta):
    """The base of all streams."""


class RawIOBase(_io._RawIOBase, IOBase):
    """The base of unbuffered binary streams."""


class BufferedIOBase(_io._BufferedIOBase, IOBase):
    """The base of buffered binary streams."""


class TextIOBase(_io._TextIOBase, IOBase):
    """The base of text streams."""


for _base in (RawIOBase, BufferedIOBase, TextIOBase):
    for _stream in _base.__bases__[0].__subclasses__():
        if _stream is not _base:
            _base.register(_stream)


def _defines(cls: type, method: str) -> bool:
    found = [vars(base)[method] for base in cls.__mro__ if method in vars(base)]
    return bool(found) and found[0] is not None


class Reader(metaclass=ABCMeta):
    """The protocol of objects that can be read from."""

    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    @abstractmethod
    def read(self, size: int = ..., /) -> object:
        """Return at most size items."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return cls is Reader and _defines(other, "read") or NotImplemented


class Writer(metaclass=ABCMeta):
    """The protocol of objects that can be written to."""

    __slots__ = ()
    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    @abstractmethod
    def write(self, data: object, /) -> int:
        """Write data and return how many items that was."""

    @classmethod
    def __subclasshook__(cls, other: type) -> bool:
        return cls is Writer and _defines(other, "write") or NotImplemented
