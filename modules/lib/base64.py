"""Bytes as text in base 16, 32 and 64 (RFC 4648), and in three dialects of base 85."""

import binascii

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "a85decode", "a85encode", "b16decode", "b16encode", "b32decode", "b32encode", "b32hexdecode", "b32hexencode",
    "b64decode", "b64encode", "b85decode", "b85encode", "decode", "decodebytes", "encode", "encodebytes",
    "standard_b64decode", "standard_b64encode", "urlsafe_b64decode", "urlsafe_b64encode", "z85decode", "z85encode",
]  # fmt: skip

MAXLINESIZE = 76
MAXBINSIZE = 57

_DIGITS, _UPPER = b"0123456789", bytes(range(ord("A"), ord("Z") + 1))
_BASE32 = _UPPER + b"234567"
_BASE32_HEX = _DIGITS + _UPPER[:22]
_ASCII85 = bytes(range(ord("!"), ord("u") + 1))
_BASE85 = _DIGITS + _UPPER + _UPPER.lower() + b"!#$%&()*+-;<=>?@^_`{|}~"
_Z85 = _DIGITS + _UPPER.lower() + _UPPER + b".-:+=^!/*?&<>()[]{}@%$#"


def _encoded(text: Any) -> bytes:
    if isinstance(text, str):
        if not text.isascii():
            raise ValueError("string argument should contain only ASCII characters")
        return text.encode()
    try:
        return bytes(memoryview(text))
    except TypeError:
        kind = type(text).__name__
        raise TypeError(f"argument should be a bytes-like object or ASCII string, not {kind!r}") from None


def _pieces(data: bytes, size: int) -> list[bytes]:
    return [data[i : i + size] for i in range(0, len(data), size)]


def _spell(data: bytes, size: int, alphabet: bytes, width: int) -> list[bytes]:
    """Write each group of size bytes, padded with zeros, as width digits."""
    base = len(alphabet)
    places = [base**k for k in reversed(range(width))]
    numbers = (int.from_bytes(group.ljust(size, b"\0")) for group in _pieces(data, size))
    return [bytes(alphabet[n // place % base] for place in places) for n in numbers]


def _number(group: bytes, alphabet: bytes) -> int:
    n = 0
    for digit in group:
        n = n * len(alphabet) + alphabet.index(digit)
    return n


def b64encode(s: Any, altchars: Any = None) -> bytes:
    """Encode in base 64. altchars replaces + and /."""
    text = binascii.b2a_base64(s, newline=False)
    return text if altchars is None else text.translate(bytes.maketrans(b"+/", altchars))


def b64decode(s: Any, altchars: Any = None, validate: bool = False) -> bytes:
    """Decode base 64. Other characters are skipped, unless validate is set."""
    text = _encoded(s)
    if altchars is not None:
        text = text.translate(bytes.maketrans(_encoded(altchars), b"+/"))
    return binascii.a2b_base64(text, strict_mode=validate)


def standard_b64encode(s: Any) -> bytes:
    """Encode in base 64 with + and /."""
    return b64encode(s)


def standard_b64decode(s: Any) -> bytes:
    """Decode base 64 with + and /."""
    return b64decode(s)


def urlsafe_b64encode(s: Any) -> bytes:
    """Encode in base 64 with - and _."""
    return b64encode(s, b"-_")


def urlsafe_b64decode(s: Any) -> bytes:
    """Decode base 64 with - and _."""
    return b64decode(s, b"-_")


def _to_base32(data: Any, alphabet: bytes) -> bytes:
    data = bytes(memoryview(data))
    text = b"".join(_spell(data, 5, alphabet, 8))
    return text[: (8 * len(data) + 4) // 5].ljust(len(text), b"=")


def _from_base32(text: bytes, alphabet: bytes, casefold: bool) -> bytes:
    digits = (text.upper() if casefold else text).rstrip(b"=")
    if len(text) % 8 == 0 and digits.strip(alphabet):
        raise binascii.Error("Non-base32 digit found")
    if len(text) % 8 or len(text) - len(digits) not in (0, 1, 3, 4, 6):
        raise binascii.Error("Incorrect padding")
    groups = _pieces(digits.ljust(len(text), alphabet[:1]), 8)
    return b"".join(_number(group, alphabet).to_bytes(5) for group in groups)[: 5 * len(digits) // 8]


def b32encode(s: Any) -> bytes:
    """Encode in base 32."""
    return _to_base32(s, _BASE32)


def b32decode(s: Any, casefold: bool = False, map01: Any = None) -> bytes:
    """Decode base 32. With map01, the digit 0 means O and 1 means that letter."""
    text = _encoded(s)
    if map01 is not None:
        text = text.translate(bytes.maketrans(b"01", b"O" + _encoded(map01)))
    return _from_base32(text, _BASE32, casefold)


def b32hexencode(s: Any) -> bytes:
    """Encode in base 32 with the extended hexadecimal digits."""
    return _to_base32(s, _BASE32_HEX)


def b32hexdecode(s: Any, casefold: bool = False) -> bytes:
    """Decode base 32 with the extended hexadecimal digits."""
    return _from_base32(_encoded(s), _BASE32_HEX, casefold)


def b16encode(s: Any) -> bytes:
    """Encode in upper-case hexadecimal."""
    return binascii.b2a_hex(s).upper()


def b16decode(s: Any, casefold: bool = False) -> bytes:
    """Decode hexadecimal, which must be in upper case unless casefold is set."""
    text = _encoded(s).upper() if casefold else _encoded(s)
    if text.strip(_BASE32_HEX[:16]):
        raise binascii.Error("Non-base16 digit found")
    return binascii.a2b_hex(text)


def _to_base85(data: Any, alphabet: bytes, pad: bool) -> list[bytes]:
    data = bytes(memoryview(data))
    groups = _spell(data, 4, alphabet, 5)
    if len(data) % 4 and not pad:
        groups[-1] = groups[-1][: len(data) % 4 + 1]
    return groups


def _from_base85(text: bytes, alphabet: bytes, name: str) -> bytes:
    if rest := text.lstrip(alphabet):
        raise ValueError(f"bad {name} character at position {len(text) - len(rest)}")
    data = bytearray()
    for group in _pieces(text, 5):
        n = _number(group.ljust(5, alphabet[-1:]), alphabet)
        if n >> 32 and name == "Ascii85":
            raise ValueError("Ascii85 overflow")
        if n >> 32:
            raise ValueError(f"{name} overflow in hunk starting at byte {len(data) // 4 * 5}")
        data += n.to_bytes(4)[: len(group) - 1]
    return bytes(data)


def b85encode(b: Any, pad: bool = False) -> bytes:
    """Encode in the base 85 of RFC 1924 and of git."""
    return b"".join(_to_base85(b, _BASE85, pad))


def b85decode(b: Any) -> bytes:
    """Decode the base 85 of RFC 1924 and of git."""
    return _from_base85(_encoded(b), _BASE85, "base85")


def z85encode(s: Any) -> bytes:
    """Encode in ZeroMQ's base 85."""
    return b"".join(_to_base85(s, _Z85, False))


def z85decode(s: Any) -> bytes:
    """Decode ZeroMQ's base 85."""
    return _from_base85(_encoded(s), _Z85, "z85")


def _abbreviations(foldspaces: bool) -> dict[bytes, bytes]:
    return {b"z": b"!!!!!", b"y": b"+<VdL"} if foldspaces else {b"z": b"!!!!!"}


def a85encode(b: Any, *, foldspaces: bool = False, wrapcol: int = 0, pad: bool = False, adobe: bool = False) -> bytes:
    """Encode in Ascii85, where z stands for four zero bytes and, with foldspaces, y for four spaces."""
    short = {group: letter for letter, group in _abbreviations(foldspaces).items()}
    text = b"<~" * bool(adobe) + b"".join(short.get(group, group) for group in _to_base85(b, _ASCII85, pad))
    if wrapcol:
        width = max(wrapcol, 1 + bool(adobe))
        lines = _pieces(text, width)
        text = b"\n".join([*lines, b""] if adobe and len(lines[-1]) + 2 > width else lines)
    return text + b"~>" * bool(adobe)


def a85decode(b: Any, *, foldspaces: bool = False, adobe: bool = False, ignorechars: bytes = b" \t\n\r\v") -> bytes:
    """Decode Ascii85."""
    text = _encoded(b)
    if adobe:
        if not text.endswith(b"~>"):
            raise ValueError("Ascii85 encoded byte sequences must end with b'~>'")
        text = text.removeprefix(b"<~")[:-2]
    abbreviations, digits = _abbreviations(foldspaces), bytearray()
    for char in _pieces(text, 1):
        if char in abbreviations and len(digits) % 5:
            raise ValueError(f"{char.decode()} inside Ascii85 5-tuple")
        if char in abbreviations or char in _ASCII85:
            digits += abbreviations.get(char, char)
        elif char not in ignorechars:
            raise ValueError(f"Non-Ascii85 digit found: {char[0]:c}")
    return _from_base85(bytes(digits), _ASCII85, "Ascii85")


def _plain_bytes(data: Any) -> bytes:
    kind = type(data).__name__
    try:
        view = memoryview(data)
    except TypeError:
        raise TypeError(f"expected bytes-like object, not {kind}") from None
    if view.itemsize != 1:
        raise TypeError(f"expected single byte elements, not {view.format!r} from {kind}")
    if view.ndim != 1:
        raise TypeError(f"expected 1-D data, not {view.ndim}-D data from {kind}")
    return bytes(view)


def encodebytes(s: Any) -> bytes:
    """Encode in base 64, in lines of 76 characters as MIME wants."""
    return b"".join(map(binascii.b2a_base64, _pieces(_plain_bytes(s), MAXBINSIZE)))


def decodebytes(s: Any) -> bytes:
    """Decode lines of base 64."""
    return binascii.a2b_base64(_plain_bytes(s))


def encode(input: Any, output: Any) -> None:
    """Write the rest of a binary file to another as lines of base 64."""
    output.write(encodebytes(input.read()))


def decode(input: Any, output: Any) -> None:
    """Write the lines of base 64 in a file to a binary file."""
    while line := input.readline():
        output.write(binascii.a2b_base64(line))


def main() -> None:
    """Encode or decode a file, or the standard input, to the standard output."""
    import getopt
    import sys

    usage = f"usage: {sys.argv[0]} [-h|-d|-e|-u] [file|-]\n  -d, -u: decode\n  -e: encode (default)"
    try:
        options, paths = getopt.getopt(sys.argv[1:], "hdeu")
    except getopt.GetoptError as error:
        print(error, usage, sep="\n", file=sys.stderr)
        sys.exit(2)
    if ("-h", "") in options:
        print(usage)
        return
    convert = decode if options and options[-1][0] != "-e" else encode
    with open(paths[0], "rb") if paths and paths[0] != "-" else sys.stdin.buffer as source:
        convert(source, sys.stdout.buffer)


if __name__ == "__main__":
    main()
