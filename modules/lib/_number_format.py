"""Format specifications for Fraction and Decimal, which produce their own digits."""


def _take(text: str, allowed: str) -> tuple[str, str]:
    """Split off the first character if it is one of those allowed."""
    return (text[0], text[1:]) if text and text[0] in allowed else ("", text)


def _take_number(text: str) -> tuple[int | None, str]:
    rest = text.lstrip("0123456789")
    return (None if rest == text else int(text.removesuffix(rest))), rest


class Spec:
    """A parsed specification. What follows its last known field is left in kind."""

    point = "."

    def __init__(self, text: str) -> None:
        self.fill = ""
        if text[1:2] in ("<", ">", "=", "^"):
            self.fill, text = text[0], text[1:]
        self.align, text = _take(text, "<>=^")
        self.sign, text = _take(text, "+- ")
        self.positive_zero, text = _take(text, "z")
        self.alternate, text = _take(text, "#")
        self.zero_pad, text = _take(text, "0")
        self.width, text = _take_number(text)
        self.separator, text = _take(text, ",_")
        self.precision, self.fraction_separator = None, ""
        if len(text) > 1 and text[0] == "." and text[1] in "0123456789,_":
            self.precision, text = _take_number(text[1:])
            self.fraction_separator, text = _take(text, ",_")
        self.kind = text

    def sign_of(self, negative: bool) -> str:
        """Return what stands before the digits."""
        return "-" if negative else self.sign.strip("-")

    def group(self, digits: str, width: int = 0) -> str:
        """Separate thousands, and add leading zeros to reach width."""
        if not self.separator:
            return digits.zfill(width)
        digits = digits.zfill(width - (width - 1) // 4)
        first = len(digits) % 3 or 3
        return self.separator.join([digits[:first], *(digits[i : i + 3] for i in range(first, len(digits), 3))])

    def pad(self, sign: str, body: str) -> str:
        """Align a signed number in the field."""
        room = max((self.width or 0) - len(sign) - len(body), 0)
        fill = self.fill or " "
        if self.align == "=":
            return sign + fill * room + body
        before = {"<": 0, "^": room // 2}.get(self.align, room)
        return fill * before + sign + body + fill * (room - before)

    def assemble(self, negative: bool, whole: str, fraction: str, suffix: str) -> str:
        """Lay out a number from its digits on either side of the point."""
        sign = self.sign_of(negative)
        tail = self.fraction_separator.join(fraction[i : i + 3] for i in range(0, len(fraction), 3))
        tail = (self.point if fraction or self.alternate else "") + tail + suffix
        width = (self.width or 0) - len(sign) - len(tail) if self.zero_pad else 0
        return self.pad(sign, self.group(whole, width) + tail)
