"""Turning JSON text into values."""

from _json_codec import scan, scanstring  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["JSONDecoder", "JSONDecodeError"]

NaN, PosInf, NegInf = float("nan"), float("inf"), float("-inf")
_CONSTANTS = {"NaN": NaN, "Infinity": PosInf, "-Infinity": NegInf}


class JSONDecodeError(ValueError):
    """A fault at index pos of the text doc."""

    def __init__(self, msg: str, doc: str, pos: int) -> None:
        self.msg, self.doc, self.pos = msg, doc, pos
        self.lineno, self.colno = doc.count("\n", 0, pos) + 1, pos - doc.rfind("\n", 0, pos)
        super().__init__(f"{msg}: line {self.lineno} column {self.colno} (char {pos})")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.msg, self.doc, self.pos)


def _skip_space(text: str, index: int) -> int:
    while index < len(text) and text[index] in " \t\n\r":
        index += 1
    return index


class JSONDecoder:
    """Decodes JSON. The hooks replace objects, floats, ints, and NaN and the infinities."""

    def __init__(
        self, *, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None, parse_constant: Any = None,
        strict: bool = True, object_pairs_hook: Any = None,
    ) -> None:  # fmt: skip
        self.object_hook, self.object_pairs_hook = object_hook, object_pairs_hook
        self.parse_float, self.parse_int = parse_float or float, parse_int or int
        self.parse_constant = parse_constant or _CONSTANTS.__getitem__
        self.strict = strict
        self.memo: dict[str, str] = {}  # for subclasses that bring a scanner of their own

    def scan_once(self, string: str, idx: int) -> Any:
        return scan(self, string, idx)

    def decode(self, s: str) -> Any:
        """Return the value of a whole document."""
        value, end = self.raw_decode(s, idx=_skip_space(s, 0))
        if (end := _skip_space(s, end)) < len(s):
            raise JSONDecodeError("Extra data", s, end)
        return value

    def raw_decode(self, s: str, idx: int = 0) -> Any:
        """Return the value that starts at idx, and the index after it."""
        try:
            return self.scan_once(s, idx)
        except StopIteration as missing:
            raise JSONDecodeError("Expecting value", s, missing.value) from None
