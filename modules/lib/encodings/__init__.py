"""The standard encodings.

Each is a pair of functions, mostly native ones, from which _assemble derives
the incremental and stream classes.
"""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import _codecs
import codecs

from . import aliases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

_MULTIBYTE = "big5 big5hkscs cp932 cp949 cp950 euc_jp euc_kr gb18030 gb2312 gbk shift_jis".split()
_MARKED = ("utf_16", "utf_32", "utf_8_sig")
_SHIFTING = ("iso2022_jp", "iso2022_jp_1", "iso2022_jp_ext", "hz")
_UNICODE = "utf_7 utf_8 utf_16_be utf_16_le utf_32_be utf_32_le unicode_escape raw_unicode_escape".split()

_cache: dict[str, codecs.CodecInfo] = {}


class CodecRegistryError(LookupError, SystemError):
    """A codec is not well formed."""


def normalize_encoding(encoding: str | bytes) -> str:
    """Reduce each run of punctuation in a name to an underscore."""
    name = encoding if isinstance(encoding, str) else encoding.decode("ascii")
    words = "".join(c if c.isalnum() or c == "." else " " for c in name).split()
    return "".join(filter(str.isascii, "_".join(words)))  # under -X dev, encode() would look a codec up


def search_function(encoding: str) -> codecs.CodecInfo | None:
    """Return the standard codec with a name, or None."""
    name = normalize_encoding(encoding)
    name = aliases.aliases.get(name) or aliases.aliases.get(name.replace(".", "_"), name)
    if name not in _cache and (codec := _make(name)):
        _cache[name] = codec
    return _cache.get(name)


def __getattr__(name: str) -> Any:
    """Stand in for the module that CPython has for each encoding."""
    codec = (
        name.isidentifier() and not name.startswith("_") and name not in ("idna", "punycode") and search_function(name)
    )
    if not codec:
        raise AttributeError(f"module 'encodings' has no attribute {name!r}")
    module = type(codecs)(f"{__name__}.{name}")
    for part in "encode decode IncrementalEncoder IncrementalDecoder StreamReader StreamWriter".split():
        setattr(module, part, getattr(codec, part.lower()))
    return module


def _make(name: str) -> codecs.CodecInfo | None:
    shown = name.replace("_", "-")
    if name in _UNICODE:
        return _assemble(shown, getattr(_codecs, name + "_encode"), getattr(_codecs, name + "_decode"))
    if name in ("ascii", "latin_1", "charmap"):
        decode = getattr(_codecs, name + "_decode")
        return _whole(shown.replace("latin", "iso8859"), getattr(_codecs, name + "_encode"), decode)
    if name in _MULTIBYTE:
        return _assemble(
            name,
            lambda text, errors="strict": _codecs.multibyte_encode(name, text, errors),
            lambda data, errors, final: _codecs.multibyte_decode(name, data, errors, final),
        )
    if table := _codecs.decoding_table(name):
        inverse = _codecs.charmap_build(table)
        return _whole(
            shown,
            lambda text, errors="strict": _codecs.charmap_encode(text, errors, inverse),
            lambda data, errors="strict": _codecs.charmap_decode(data, errors, table),
        )
    if name in _MARKED:
        from . import _marked

        return _marked.codec(name)
    if name in _SHIFTING:
        from . import _shifting

        return _shifting.codec(name)
    if name in ("idna", "punycode"):
        return __import__(f"{__name__}.{name}", fromlist=["getregentry"]).getregentry()
    from . import _transforms

    return _transforms.codec(name)


def _assemble(name: str, encode: Any, decode_some: Any) -> codecs.CodecInfo:
    """Make a codec of a stateless encoder and a decoder that takes (data, errors, final)."""

    def decode(input: bytes, errors: str = "strict") -> tuple[str, int]:
        return decode_some(input, errors, True)

    class IncrementalDecoder(codecs.BufferedIncrementalDecoder):
        _buffer_decode = staticmethod(decode_some)

    class StreamReader(codecs.StreamReader):
        def decode(self, input: bytes, errors: str = "strict") -> tuple[str, int]:
            return decode_some(input, errors, False)

    return _complete(name, encode, decode, IncrementalDecoder, StreamReader, True)


def _whole(name: str, encode: Any, decode: Any, *, is_text: bool = True) -> codecs.CodecInfo:
    """Make a codec of two functions that always use up their input."""

    class IncrementalDecoder(codecs.IncrementalDecoder):
        def decode(self, input: Any, final: bool = False) -> Any:
            return decode(input, self.errors)[0]

    reader = type("StreamReader", (codecs.StreamReader,), {"decode": staticmethod(decode)})
    if not is_text:
        reader.charbuffertype = bytes  # type: ignore[attr-defined]
    return _complete(name, encode, decode, IncrementalDecoder, reader, is_text)


def _complete(name: str, encode: Any, decode: Any, decoder: Any, reader: Any, is_text: bool) -> codecs.CodecInfo:
    class IncrementalEncoder(codecs.IncrementalEncoder):
        def encode(self, input: Any, final: bool = False) -> Any:
            return encode(input, self.errors)[0]

    writer: Any = type("StreamWriter", (codecs.StreamWriter,), {"encode": staticmethod(encode)})
    return codecs.CodecInfo(
        encode, decode, reader, writer, IncrementalEncoder, decoder, name, _is_text_encoding=is_text
    )
