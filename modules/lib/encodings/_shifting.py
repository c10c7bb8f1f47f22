"""The 7-bit encodings that shift between character sets: ISO-2022-JP and HZ."""

import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Set:
    """A character set that an EUC encoding has, after a prefix and with the high bits on."""

    def __init__(self, shifts: list[bytes], euc: str, width: int = 2, prefix: bytes = b"") -> None:
        self.shifts, self.euc, self.width, self.prefix = shifts, euc, width, prefix

    def encode(self, char: str) -> bytes:
        """Return the code of a character, or nothing."""
        code = char.encode(self.euc, "ignore")
        body = code.removeprefix(self.prefix)
        if code.startswith(self.prefix) and len(body) == self.width and min(body) > 0xA0:
            return bytes(byte & 0x7F for byte in body)
        return b""

    def decode(self, code: bytes) -> str:
        """Return the character of a code, or nothing."""
        if not all(0x20 < byte < 0x7F for byte in code):
            return ""
        try:
            return (self.prefix + bytes(byte | 0x80 for byte in code)).decode(self.euc)
        except UnicodeDecodeError:
            return ""


class _Latin(_Set):
    """ASCII, with some codes given to other characters."""

    def __init__(self, shift: bytes, codes: str = "", chars: str = "") -> None:
        super().__init__([shift], "ascii", 1)
        self.codes, self.chars = str.maketrans(chars, codes), str.maketrans(codes, chars)

    def encode(self, char: str) -> bytes:
        return char.translate(self.codes).encode("ascii", "ignore")

    def decode(self, code: bytes) -> str:
        return code.decode("ascii", "ignore").translate(self.chars)


_JIS = [_Latin(b"\x1b(B"), _Set([b"\x1b$B", b"\x1b$@"], "euc_jp"), _Latin(b"\x1b(J", "\\~", "\xa5\u203e")]
_JIS_1 = [*_JIS, _Set([b"\x1b$(D"], "euc_jp", prefix=b"\x8f")]
# Text starts and ends in the first set. A character goes into the first set that has it.
_SETS = {
    "iso2022_jp": _JIS,
    "iso2022_jp_1": _JIS_1,
    "iso2022_jp_ext": [*_JIS_1, _Set([b"\x1b(I"], "euc_jp", 1, b"\x8e")],
    "hz": [_Latin(b"~}"), _Set([b"~{"], "gb2312")],
}


class _Shifter:
    """The state that both directions have: the index of the current set."""

    name: str
    current = 0

    def shift(self, index: int) -> bytes:
        changed, self.current = index != self.current, index
        return _SETS[self.name][index].shifts[0] * changed

    def handle(self, error: UnicodeError, errors: str, size: int) -> tuple[Any, int]:
        replacement, position = codecs.lookup_error(errors)(error)
        if not -size <= position <= size:
            raise IndexError(f"position {position} from error handler out of bounds")
        return replacement, position + size * (position < 0)

    def encode_next(self, text: str, errors: str = "strict", final: bool = False) -> tuple[bytes, int]:
        out, position = bytearray(), 0
        while position < len(text):
            char, position = text[position], position + 1
            for index, charset in enumerate(_SETS[self.name]):
                if code := charset.encode(char):
                    out += self.shift(index) + (b"~~" if self.name == "hz" and char == "~" else code)
                    break
            else:
                error = UnicodeEncodeError(self.name, text, position - 1, position, "illegal multibyte sequence")
                other, position = self.handle(error, errors, len(text))
                out += self.encode_next(other)[0] if isinstance(other, str) else other
        return bytes(out + self.shift(0) if final else out), len(text)

    def scan(self, ahead: bytes) -> tuple[str | None, int]:
        """Return the text that four bytes start with, None if it is wrong, and its size, 0 if it is cut short."""
        sets = _SETS[self.name]
        charset = sets[self.current]
        if ahead[0] == charset.shifts[0][0]:
            if self.name == "hz" and self.current == 0 and ahead[:2] in (b"~~", b"~\n"):
                return "~" * (ahead[:2] == b"~~"), 2
            for index, other in enumerate(sets):
                for shift in other.shifts:
                    if ahead.startswith(shift) and (self.name != "hz" or index != self.current):
                        self.current = index
                        return "", len(shift)
                    if len(ahead) < len(shift) and shift.startswith(ahead):
                        return None, 0
            return None, 1
        if ahead[0] > 0x7F:
            return None, 1
        if ahead[0] < 0x20 and self.name != "hz":
            return chr(ahead[0]), 1
        if len(ahead) < charset.width:
            return None, 0
        char = charset.decode(ahead[: charset.width])
        return char or None, charset.width if char or self.name != "hz" else 1

    def decode_next(self, data: Any, errors: str = "strict", final: bool = False) -> tuple[str, int]:
        data, out, position = bytes(memoryview(data)), [], 0
        while position < len(data):
            text, size = self.scan(data[position : position + 4])
            if text is not None:
                position += size
            elif size or final:
                reason = f"{'illegal' if size else 'incomplete'} multibyte sequence"
                error = UnicodeDecodeError(self.name, data, position, position + size if size else len(data), reason)
                text, position = self.handle(error, errors, len(data))
            else:
                break
            out.append(text)
        return "".join(out), position


def codec(encoding: str) -> codecs.CodecInfo:
    class Shifter(_Shifter):
        name = encoding

        def reset(self) -> None:
            super().reset()  # type: ignore[misc]
            self.current = 0

    def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
        return Shifter().encode_next(input, errors, True)

    def decode(input: Any, errors: str = "strict") -> tuple[str, int]:
        return Shifter().decode_next(input, errors, True)

    class IncrementalEncoder(Shifter, codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return self.encode_next(input, self.errors, final)[0]

        def getstate(self) -> int:
            return self.current

        def setstate(self, state: Any) -> None:
            self.current = state

    class IncrementalDecoder(Shifter, codecs.BufferedIncrementalDecoder):
        _buffer_decode = Shifter.decode_next  # type: ignore[assignment]

        def getstate(self) -> tuple[bytes, int]:
            return self.buffer, self.current

        def setstate(self, state: Any) -> None:
            self.buffer, self.current = state

    class StreamWriter(Shifter, codecs.StreamWriter):
        encode = Shifter.encode_next  # type: ignore[assignment]

        def reset(self) -> None:
            self.stream.write(self.shift(0))

    class StreamReader(Shifter, codecs.StreamReader):
        decode = Shifter.decode_next  # type: ignore[assignment]

    return codecs.CodecInfo(
        encode, decode, StreamReader, StreamWriter, IncrementalEncoder, IncrementalDecoder, encoding
    )
