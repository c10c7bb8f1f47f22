"""The codecs that turn bytes into bytes or text into text."""

import codecs

from . import _whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LETTERS = bytes(range(97, 123)).decode()
_ROTATED = _LETTERS[13:] + _LETTERS[:13]
_ROT13 = str.maketrans(_LETTERS + _LETTERS.upper(), _ROTATED + _ROTATED.upper())


def _uu_encode(data: bytes) -> bytes:
    from binascii import b2a_uu

    lines = [b2a_uu(data[i : i + 45]) for i in range(0, len(data), 45)]
    return b"".join([b"begin 666 <data>\n", *lines, b" \nend\n"])


def _uu_decode(data: bytes) -> bytes:
    from binascii import a2b_uu

    _, begin, rest = (b"\n" + bytes(data)).partition(b"\nbegin")
    if not begin:
        raise ValueError('Missing "begin" line in input data')
    body, end, _ = rest.partition(b"\nend\n")
    if not end:
        raise ValueError("Truncated input data")
    return b"".join(map(a2b_uu, body.split(b"\n")[1:]))


def _functions(name: str) -> tuple[Any, Any] | None:
    match name:
        case "rot_13":
            return (lambda text: str.translate(text, _ROT13),) * 2
        case "uu_codec":
            return _uu_encode, _uu_decode
        case "zlib_codec" | "bz2_codec":
            module = __import__(name.removesuffix("_codec"))
            return module.compress, module.decompress
        case "base64_codec":
            import base64

            return base64.encodebytes, base64.decodebytes
        case "hex_codec":
            import binascii

            return binascii.b2a_hex, binascii.a2b_hex
        case "quopri_codec":
            import binascii

            return lambda data: binascii.b2a_qp(data, quotetabs=True), binascii.a2b_qp
    return None


def codec(name: str) -> codecs.CodecInfo | None:
    def counted(convert: Any) -> Any:
        return lambda input, errors="strict": (convert(input), len(input))

    def undefined(input: object, errors: str = "strict") -> None:
        raise UnicodeError("undefined encoding")

    if name == "undefined":
        return _whole(name, undefined, undefined)
    functions = _functions(name)
    return functions and _whole(name.removesuffix("_codec").replace("_", "-"), *map(counted, functions), is_text=False)
