"""Punycode (RFC 3492)."""

import codecs

from . import _whole

_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789"


def _threshold(place: int, bias: int) -> int:
    return min(max(36 * place - bias, 1), 26)


def _adapt(delta: int, length: int, first: bool) -> int:
    delta //= 700 if first else 2
    delta += delta // length
    bias = 0
    while delta > 455:
        delta, bias = delta // 35, bias + 36
    return bias + 36 * delta // (delta + 38)


def encode(text: str, errors: str = "strict") -> tuple[bytes, int]:
    basic = text.encode("ascii", "ignore").decode()
    out = basic and basic + "-"
    length, code, position, bias = len(basic), 128, 0, 72
    for char, index in sorted((c, i) for i, c in enumerate(text) if not c.isascii()):
        target = sum(c <= char for c in text[:index])
        length += 1
        delta = rest = (ord(char) - code) * length + target - position
        place = 1
        while rest >= (least := _threshold(place, bias)):
            rest, digit = divmod(rest - least, 36 - least)
            out += _DIGITS[least + digit]
            place += 1
        out += _DIGITS[rest]
        code, position, bias = ord(char), target + 1, _adapt(delta, length, length == len(basic) + 1)
    return out.encode(), len(text)


def decode(input: bytes, errors: str = "strict") -> tuple[str, int]:
    if errors not in ("strict", "replace", "ignore"):
        raise UnicodeError(f"Unsupported error handling: {errors}")
    data = input.encode("ascii") if isinstance(input, str) else bytes(input)
    start = at = data.rfind(b"-") + 1
    try:
        text = list(data[: max(start - 1, 0)].decode("ascii", errors))
    except UnicodeDecodeError as error:
        error.object = data
        raise
    code, position, bias = 128, 0, 72
    try:
        while at < len(data):
            first, delta, weight, place = at == start, 0, 1, 1
            while weight:
                if at == len(data):
                    raise UnicodeDecodeError("punycode", data, at, at + 1, "incomplete punycode string")
                digit, least = _DIGITS.find(chr(data[at]).lower()), _threshold(place, bias)
                if digit < 0:
                    reason = f"Invalid extended code point '{data[at : at + 1].upper()[0]}'"
                    raise UnicodeDecodeError("punycode", data, at, at + 1, reason)
                delta += digit * weight
                weight *= 36 - least if digit >= least else 0
                at, place = at + 1, place + 1
            steps, position = divmod(position + delta, len(text) + 1)
            code += steps
            if code > 0x10FFFF:
                raise UnicodeDecodeError("punycode", data, at - 1, at, f"Invalid character U+{code:x}")
            text.insert(position, chr(code))
            position, bias = position + 1, _adapt(delta, len(text), first)
    except UnicodeDecodeError:
        if errors == "strict":
            raise
    return "".join(text), len(input)


def getregentry() -> codecs.CodecInfo:
    return _whole("punycode", encode, decode)
