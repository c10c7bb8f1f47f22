"""International domain names (RFC 3490)."""

import codecs
from unicodedata import ucd_3_2_0 as unicodedata

from . import _assemble

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

_PREFIX = b"xn--"
_DOTS = str.maketrans("\u3002\uff0e\uff61", "...")
_FORBIDDEN = "Cc", "Cf", "Co", "Cs", "Zl", "Zp", "Zs"
_INVISIBLE = dict.fromkeys(
    [0xAD, 0x34F, 0x1806, *range(0x180B, 0x180E), *range(0x200B, 0x200E), 0x2060, *range(0xFE00, 0xFE10), 0xFEFF]
)


def _fold(c: str) -> str:
    """Fold case, among the characters that Unicode 3.2 has."""
    return c if "Cn" in map(unicodedata.category, c + c.casefold()) else c.casefold()


def _is_noncharacter(c: str) -> bool:
    return "\ufdd0" <= c <= "\ufdef" or ord(c) & 0xFFFE == 0xFFFE


def nameprep(label: str) -> str:
    """Fold a label, and reject one with characters that names may not have (RFC 3491)."""
    label = unicodedata.normalize("NFKC", label.translate(_INVISIBLE))
    label = unicodedata.normalize("NFKC", "".join(map(_fold, label)))
    for i, c in enumerate(label):
        if not c.isascii() and (unicodedata.category(c) in _FORBIDDEN or _is_noncharacter(c) or c == "\ufffd" or "\u2ff0" <= c <= "\u2ffb"):
            raise UnicodeEncodeError("idna", label, i, i + 1, f"Invalid character {c!r}")
    directions = [unicodedata.bidirectional(c).replace("AL", "R") for c in label]
    if "R" in directions and ("L" in directions or not directions[0] == directions[-1] == "R"):
        raise UnicodeEncodeError("idna", label, 0, len(label), "Violation of BIDI requirement")
    return label


def ToASCII(label: str) -> bytes:
    text = label if label.isascii() else nameprep(label)
    if not text.isascii() and text.encode().startswith(_PREFIX):
        raise UnicodeEncodeError("idna", text, 0, len(_PREFIX), "Label starts with ACE prefix")
    data = text.encode() if text.isascii() else _PREFIX + text.encode("punycode")
    if not 0 < len(data) < 64:
        raise UnicodeEncodeError("idna", text, 0, len(text) or 1, "label too long" if data else "label empty")
    return data


def ToUnicode(label: str | bytes) -> str:
    data = label if isinstance(label, bytes) else nameprep(label).encode("ascii")
    if len(data) > 1024:
        raise UnicodeDecodeError("idna", data, 0, len(data), "label way too long")
    if not data.lower().startswith(_PREFIX):
        return data.decode("ascii")
    try:
        text = data[len(_PREFIX) :].decode("punycode")
    except UnicodeDecodeError as error:
        raise UnicodeDecodeError(
            "idna", data, error.start + len(_PREFIX), error.end + len(_PREFIX), error.reason
        ) from None
    if ToASCII(text) != data.lower():
        raise UnicodeDecodeError(
            "idna", data, 0, len(data), f"IDNA does not round-trip, '{data!r}' != '{ToASCII(text)!r}'"
        )
    return text


def _by_label(name: Any, errors: str, final: bool, convert: Callable[[Any], Any], dots: Any) -> tuple[Any, int]:
    """Convert the labels of a name, leaving the last unless that is known to be complete."""
    if errors != "strict":
        raise UnicodeError(f"Unsupported error handling: {errors}")
    *labels, last = name.split(dots[0])
    out, used = dots[1][:0], 0
    try:
        for label in labels:
            out, used = out + convert(label) + dots[1], used + len(label) + 1
        return (out + convert(last), len(name)) if final and last else (out, used)
    except (UnicodeEncodeError, UnicodeDecodeError) as error:
        kind = UnicodeEncodeError if isinstance(name, str) else UnicodeDecodeError
        raise kind("idna", name, used + error.start, used + error.end, error.reason) from None


def _encode(input: str, errors: str = "strict", final: bool = True) -> tuple[bytes, int]:
    return _by_label(input.translate(_DOTS), errors, final, ToASCII, (".", b"."))


def _decode(input: bytes, errors: str, final: bool) -> tuple[str, int]:
    return _by_label(bytes(input), errors, final, ToUnicode, (b".", "."))


class IncrementalEncoder(codecs.BufferedIncrementalEncoder):
    _buffer_encode = staticmethod(_encode)


def getregentry() -> codecs.CodecInfo:
    info = _assemble("idna", _encode, _decode)
    vars(info).update(
        incrementalencoder=IncrementalEncoder,
        streamreader=type("StreamReader", (codecs.StreamReader,), {"decode": staticmethod(info[1])}),
    )
    return info
