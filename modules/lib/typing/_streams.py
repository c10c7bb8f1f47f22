"""The types of file objects."""

from abc import abstractmethod

from ._arguments import typing
from ._generic import Generic

__name__ = "typing"  # the __module__ of what follows


def _declare(cls: type, methods: str, properties: str) -> None:
    for name in f"{methods} {properties}".split():

        def member(self: object, *args: object) -> None:
            pass

        member.__name__, member.__qualname__ = name, f"{cls.__name__}.{name}"
        setattr(cls, name, property(abstractmethod(member)) if name in properties.split() else abstractmethod(member))


class IO(Generic[typing.AnyStr]):  # type: ignore[type-arg]
    """A file of str or of bytes, as open returns it."""

    __slots__ = ()


class BinaryIO(IO[bytes]):  # type: ignore[type-arg]
    """A file opened in binary mode."""

    __slots__ = ()


class TextIO(IO[str]):  # type: ignore[type-arg]
    """A file opened in text mode."""

    __slots__ = ()


_declare(
    IO,
    "close fileno flush isatty read readable readline readlines seek seekable tell truncate writable write writelines __enter__ __exit__",
    "mode name closed",
)
_declare(TextIO, "", "buffer encoding errors line_buffering newlines")
