"""The encodings whose text starts with a byte order mark: UTF-16, UTF-32 and UTF-8 with a signature."""

import _codecs
import codecs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The state of a decoder, as getstate reports it.
_LITTLE, _BIG, _UNKNOWN = range(3)


def codec(name: str) -> codecs.CodecInfo:
    shown = name.replace("_", "-")
    forms = ["utf_8"] if name == "utf_8_sig" else [name + "_le", name + "_be"]
    encoders = [getattr(_codecs, form + "_encode") for form in forms]
    decoders = [getattr(_codecs, form + "_decode") for form in forms]
    marks = [encoder("\ufeff")[0] for encoder in encoders]

    def encode(input: str, errors: str = "strict") -> tuple[bytes, int]:
        if len(forms) > 1:
            return getattr(_codecs, name + "_encode")(input, errors)
        return marks[0] + encoders[0](input, errors)[0], len(input)

    def decode(input: Any, errors: str = "strict") -> tuple[str, int]:
        if len(forms) > 1:
            return getattr(_codecs, name + "_decode")(input, errors, True)
        skip = 3 if input[:3] == marks[0] else 0
        return decoders[0](input[skip:], errors, True)[0], len(input)

    class Encoding:
        started = False

        def encode_next(self, text: str, errors: str = "strict") -> tuple[bytes, int]:
            result = (encoders[0] if self.started else encode)(text, errors)
            self.started = True
            return result

        def reset(self) -> None:
            self.started = False

    class Decoding:
        order = _UNKNOWN

        def decode_next(self, data: bytes, errors: str = "strict", final: bool = False) -> tuple[str, int]:
            skip = 0
            if self.order == _UNKNOWN:
                head = data[: len(marks[0])]
                if head in marks:
                    self.order, skip = marks.index(head), len(head)
                elif len(forms) > 1:
                    if decoders[0](data, errors, final)[1]:
                        raise UnicodeDecodeError(shown, data, 0, len(head), "Stream does not start with BOM")
                    return "", 0
                elif marks[0].startswith(head):
                    return "", 0
                else:
                    self.order = _LITTLE
            text, used = decoders[self.order](data[skip:], errors, final)
            return text, skip + used

        def reset(self) -> None:
            super().reset()  # type: ignore[misc]
            self.order = _UNKNOWN

    class IncrementalEncoder(Encoding, codecs.IncrementalEncoder):
        def encode(self, input: str, final: bool = False) -> bytes:
            return self.encode_next(input, self.errors)[0]

        def getstate(self) -> int:
            return 0 if self.started else _UNKNOWN

        def setstate(self, state: Any) -> None:
            self.started = not state

    class IncrementalDecoder(Decoding, codecs.BufferedIncrementalDecoder):
        _buffer_decode = Decoding.decode_next  # type: ignore[assignment]

        def getstate(self) -> tuple[bytes, int]:
            return self.buffer, self.order

        def setstate(self, state: Any) -> None:
            self.buffer, self.order = state[0], state[1] if 0 <= state[1] < len(forms) else _UNKNOWN

    class StreamWriter(Encoding, codecs.StreamWriter):
        encode = Encoding.encode_next  # type: ignore[assignment]

    class StreamReader(Decoding, codecs.StreamReader):
        decode = Decoding.decode_next  # type: ignore[assignment]

    return codecs.CodecInfo(encode, decode, StreamReader, StreamWriter, IncrementalEncoder, IncrementalDecoder, shown)
