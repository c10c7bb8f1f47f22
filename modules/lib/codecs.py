"""The registry of codecs, and the base classes for writing them."""

import builtins
from _codecs import *  # noqa: F403
from _codecs import decode, encode, lookup, lookup_error, register, register_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn, Self
del TYPE_CHECKING

__all__ = [
    "BOM", "BOM32_BE", "BOM32_LE", "BOM64_BE", "BOM64_LE", "BOM_BE", "BOM_LE", "BOM_UTF8", "BOM_UTF16", "BOM_UTF16_BE",
    "BOM_UTF16_LE", "BOM_UTF32", "BOM_UTF32_BE", "BOM_UTF32_LE", "Codec", "CodecInfo", "EncodedFile",
    "IncrementalDecoder", "IncrementalEncoder", "StreamReader", "StreamReaderWriter", "StreamRecoder", "StreamWriter",
    "backslashreplace_errors", "decode", "encode", "getdecoder", "getencoder", "getincrementaldecoder",
    "getincrementalencoder", "getreader", "getwriter", "ignore_errors", "iterdecode", "iterencode", "lookup",
    "lookup_error", "namereplace_errors", "open", "register", "register_error", "replace_errors", "strict_errors",
    "xmlcharrefreplace_errors",
]  # fmt: skip

BOM_UTF8 = "\ufeff".encode()
BOM = BOM_LE = BOM_UTF16 = BOM_UTF16_LE = BOM32_LE = (0xFEFF).to_bytes(2, "little")
BOM_BE = BOM_UTF16_BE = BOM32_BE = BOM_LE[::-1]
BOM_UTF32 = BOM_UTF32_LE = BOM64_LE = BOM_LE + bytes(2)
BOM_UTF32_BE = BOM64_BE = BOM_UTF32[::-1]

strict_errors, ignore_errors, replace_errors = map(lookup_error, ("strict", "ignore", "replace"))
backslashreplace_errors, namereplace_errors, xmlcharrefreplace_errors = (
    lookup_error(kind + "replace") for kind in ("backslash", "name", "xmlcharref")
)


class CodecInfo(tuple):  # type: ignore[type-arg]
    """The functions and classes that make up a codec."""

    _is_text_encoding = True
    name: str

    def __new__(
        cls, encode: Any, decode: Any, streamreader: Any = None, streamwriter: Any = None,
        incrementalencoder: Any = None, incrementaldecoder: Any = None, name: str | None = None,
        *, _is_text_encoding: bool | None = None,
    ) -> Self:  # fmt: skip
        self = super().__new__(cls, (encode, decode, streamreader, streamwriter))
        vars(self).update(zip(("encode", "decode", "streamreader", "streamwriter"), self))
        vars(self).update(name=name, incrementalencoder=incrementalencoder, incrementaldecoder=incrementaldecoder)
        if _is_text_encoding is not None:
            self._is_text_encoding = bool(_is_text_encoding)
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (*self,)

    def __repr__(self) -> str:
        return f"<{self.__module__}.{type(self).__qualname__} object for encoding {self.name} at {id(self):#x}>"


class Codec:
    """A stateless codec. Both methods return their output and how much input they used."""

    def encode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, errors: str = "strict") -> tuple[Any, int]:
        raise NotImplementedError


class _Incremental:
    def __init__(self, errors: str = "strict") -> None:
        self.errors = errors

    def reset(self) -> None:
        """Return to the initial state."""

    def setstate(self, state: Any) -> None:
        """Return to a state that getstate gave."""


class IncrementalEncoder(_Incremental):
    """An encoder that takes its input in pieces."""

    def encode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> Any:
        return 0


class IncrementalDecoder(_Incremental):
    """A decoder that takes its input in pieces."""

    def decode(self, input: Any, final: bool = False) -> Any:
        raise NotImplementedError

    def getstate(self) -> tuple[bytes, int]:
        """Return the input that is still to be decoded, and the rest of the state as a number."""
        return b"", 0


def _convert_buffered(coder: Any, convert: Any, input: Any, final: bool) -> Any:
    pending = coder.buffer + input
    output, used = convert(pending, coder.errors, final)
    coder.buffer = pending[used:]
    return output


class BufferedIncrementalEncoder(IncrementalEncoder):
    """An encoder that keeps the input that its _buffer_encode leaves."""

    buffer = ""

    def _buffer_encode(self, input: Any, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def encode(self, input: Any, final: bool = False) -> Any:
        return _convert_buffered(self, self._buffer_encode, input, final)

    def reset(self) -> None:
        self.buffer = ""

    def getstate(self) -> Any:
        return self.buffer or 0

    def setstate(self, state: Any) -> None:
        self.buffer = state or ""


class BufferedIncrementalDecoder(IncrementalDecoder):
    """A decoder that keeps the input that its _buffer_decode leaves."""

    buffer = b""

    def _buffer_decode(self, input: Any, errors: str, final: bool) -> tuple[Any, int]:
        raise NotImplementedError

    def decode(self, input: Any, final: bool = False) -> Any:
        return _convert_buffered(self, self._buffer_decode, input, final)

    def reset(self) -> None:
        self.buffer = b""

    def getstate(self) -> tuple[bytes, int]:
        return self.buffer, 0

    def setstate(self, state: Any) -> None:
        self.buffer = state[0]


class _Wrapper:
    """Passes what it does not define on to a stream."""

    stream: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.stream.close()

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError(f"can't serialize {type(self).__name__}")


class _Lines(_Wrapper):
    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration


class StreamWriter(Codec, _Wrapper):
    """Encodes what is written to a stream."""

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors

    def write(self, object: Any) -> None:
        self.stream.write(self.encode(object, self.errors)[0])

    def writelines(self, list: Iterable[str]) -> None:
        self.write("".join(list))

    def reset(self) -> None:
        """Return to the initial state."""

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        if not offset and not whence:
            self.reset()


class StreamReader(Codec, _Lines):
    """Decodes what is read from a stream."""

    charbuffertype: Any = str

    def __init__(self, stream: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        StreamReader.reset(self)

    def reset(self) -> None:
        self.bytebuffer = b""
        self.charbuffer = self.charbuffertype()

    def _fill(self, size: int, firstline: bool) -> bool:
        """Decode more of the stream, and tell whether it had more."""
        fresh = self.stream.read() if size < 0 else self.stream.read(size)
        pending = self.bytebuffer + fresh
        if pending:
            try:
                text, used = self.decode(pending, self.errors)
            except UnicodeDecodeError as error:
                text, used = self.decode(pending[: error.start], self.errors)
                if not firstline or len(text.splitlines()) < 2:
                    raise
            self.bytebuffer = pending[used:]
            self.charbuffer += text
        return bool(fresh)

    def _take(self, count: int) -> Any:
        text, self.charbuffer = self.charbuffer[:count], self.charbuffer[count:]
        return text

    def read(self, size: int = -1, chars: int = -1, firstline: bool = False) -> Any:
        """Return at most chars characters, reading size bytes at a time."""
        if chars < 0:
            chars = size
        while (chars < 0 or len(self.charbuffer) < chars) and self._fill(size, firstline):
            pass
        return self._take(len(self.charbuffer) if chars < 0 else chars)

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        step, more = size or 72, True
        while True:
            line = (self.charbuffer.splitlines(keepends=True) or [self.charbuffer])[0]
            bare = line and line.splitlines()[0]
            if more and line == self.charbuffer and line[-1:] in ("\r", b"\r"):
                more = self._fill(1, True)  # a line feed may follow
            elif line != bare or not more:
                break
            elif size is not None and len(line) >= size:
                line = bare = line[:size]
                break
            else:
                more = self._fill(step, True)
                step = size or 2 * step
        self._take(len(line))
        return line if keepends else bare

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[Any]:
        return self.read().splitlines(keepends)

    def seek(self, offset: int, whence: int = 0) -> None:
        self.stream.seek(offset, whence)
        self.reset()


class StreamReaderWriter(_Lines):
    """A reader and a writer over one stream."""

    encoding = "unknown"

    def __init__(self, stream: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        self.stream, self.errors = stream, errors
        self.reader, self.writer = Reader(stream, errors), Writer(stream, errors)

    def _incoming(self, text: Any) -> Any:
        return text

    def read(self, size: int = -1) -> Any:
        return self._incoming(self.reader.read(size))

    def readline(self, size: int | None = None, keepends: bool = True) -> Any:
        return self._incoming(self.reader.readline(size, keepends))

    def readlines(self, sizehint: int | None = None, keepends: bool = True) -> list[Any]:
        return self.read().splitlines(keepends)

    def write(self, data: Any) -> None:
        self.writer.write(data)

    def writelines(self, list: Iterable[Any]) -> None:
        self.writer.writelines(list)

    def reset(self) -> None:
        self.reader.reset()
        self.writer.reset()

    def seek(self, offset: int, whence: int = 0) -> None:
        self.reader.seek(offset, whence)
        if not offset and not whence:
            self.writer.reset()


class StreamRecoder(StreamReaderWriter):
    """Presents a stream in another encoding."""

    data_encoding = file_encoding = "unknown"

    def __init__(self, stream: Any, encode: Any, decode: Any, Reader: Any, Writer: Any, errors: str = "strict") -> None:
        super().__init__(stream, Reader, Writer, errors)
        self.encode, self.decode = encode, decode

    def _incoming(self, text: Any) -> Any:
        return self.encode(text, self.errors)[0]

    def write(self, data: Any) -> None:
        super().write(self.decode(data, self.errors)[0])

    def writelines(self, list: Iterable[Any]) -> None:
        self.write(b"".join(list))


def open(
    filename: Any, mode: str = "r", encoding: str | None = None, errors: str = "strict", buffering: int = -1
) -> Any:
    """Open an encoded file. The built-in open replaces this."""
    import warnings

    warnings.warn("codecs.open() is deprecated. Use open() instead.", DeprecationWarning, stacklevel=2)
    if encoding is None:
        return builtins.open(filename, mode, buffering)
    file = builtins.open(filename, mode.replace("b", "") + "b", buffering)
    try:
        wrapper = StreamReaderWriter(file, getreader(encoding), getwriter(encoding), errors)
    except BaseException:
        file.close()
        raise
    wrapper.encoding = encoding
    return wrapper


def EncodedFile(
    file: Any, data_encoding: str, file_encoding: str | None = None, errors: str = "strict"
) -> StreamRecoder:
    """Return a view in data_encoding of a file that is in file_encoding."""
    file_encoding = file_encoding or data_encoding
    recoder = StreamRecoder(file, *lookup(data_encoding)[:2], *lookup(file_encoding)[2:], errors)  # type: ignore[call-arg]
    recoder.data_encoding, recoder.file_encoding = data_encoding, file_encoding
    return recoder


def _part(encoding: str, name: str) -> Any:
    part = getattr(lookup(encoding), name)
    if part is None and name.startswith("incremental"):
        raise LookupError(encoding)
    return part


def getencoder(encoding: str) -> Any:
    return _part(encoding, "encode")


def getdecoder(encoding: str) -> Any:
    return _part(encoding, "decode")


def getincrementalencoder(encoding: str) -> Any:
    return _part(encoding, "incrementalencoder")


def getincrementaldecoder(encoding: str) -> Any:
    return _part(encoding, "incrementaldecoder")


def getreader(encoding: str) -> Any:
    return _part(encoding, "streamreader")


def getwriter(encoding: str) -> Any:
    return _part(encoding, "streamwriter")


def _convert_each(convert: Any, pieces: Iterable[Any], nothing: Any) -> Iterator[Any]:
    yield from filter(None, map(convert, pieces))
    if rest := convert(nothing, True):
        yield rest


def iterencode(iterator: Iterable[str], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[Any]:
    """Encode the pieces of a text."""
    yield from _convert_each(getincrementalencoder(encoding)(errors, **kwargs).encode, iterator, "")


def iterdecode(iterator: Iterable[bytes], encoding: str, errors: str = "strict", **kwargs: Any) -> Iterator[Any]:
    """Decode the pieces of some data."""
    yield from _convert_each(getincrementaldecoder(encoding)(errors, **kwargs).decode, iterator, b"")


def make_identity_dict(rng: Iterable[int]) -> dict[int, int]:
    return dict(zip(numbers := list(rng), numbers))


def make_encoding_map(decoding_map: dict[int, int]) -> dict[int, int | None]:
    """Invert a decoding map. A character that several bytes decode to cannot be encoded."""
    inverse: dict[int, int | None] = {}
    for byte, char in decoding_map.items():
        inverse[char] = None if char in inverse else byte
    return inverse
