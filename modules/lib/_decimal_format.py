"""Decimal.__format__."""

from _decimal_context import Context, getcontext
from _decimal_core import MAX_EMAX, MAX_PREC, MIN_EMIN, Decimal
from _number_format import Spec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _LocalSpec(Spec):
    """The type n, which takes its punctuation from a locale."""

    def __init__(self, text: str, conventions: dict[str, Any]) -> None:
        super().__init__(text)
        self.point, self._between = conventions["decimal_point"], conventions["thousands_sep"]
        self._sizes = [ord(size) if isinstance(size, str) else size for size in conventions["grouping"]]

    def group(self, digits: str, width: int = 0) -> str:
        """Separate groups of the listed sizes. The last size repeats, unless it is CHAR_MAX."""
        sizes = [size for size in self._sizes if size]
        text = ""
        size = left = sizes.pop(0) if sizes else 127
        while digits or len(text) < width:
            if not left and size < 127:
                size = left = sizes.pop(0) if sizes else size
                text = self._between + text
            text, digits, left = (digits[-1:] or "0") + text, digits[:-1], left - 1
        return text


def _parse(text: str, conventions: dict[str, Any] | None) -> Spec:
    spec = Spec(text)
    known = spec.kind in ("", "N", *"eEfFgGn%") and not (spec.zero_pad and spec.align)
    if not known or (spec.kind in ("n", "N") and spec.separator) or (spec.precision or 0) > MAX_PREC:
        raise ValueError("invalid format string")
    if spec.kind == "N":
        import warnings

        warnings.warn("Format specifier 'N' is deprecated", DeprecationWarning, stacklevel=3)
    if conventions is None and spec.kind in ("n", "N"):
        import locale

        conventions = dict(locale.localeconv())
    return spec if conventions is None else _LocalSpec(text, conventions)


def format_decimal(value: Decimal, text: str, conventions: dict[str, Any] | None) -> str:
    """Return format(value, text). The rounding is that of the current context."""
    spec = _parse(text, conventions)
    kind = spec.kind or "gG"[getcontext().capitals]
    suffix = "%" if kind == "%" else ""
    if not value.is_finite():
        return spec.pad(spec.sign_of(value.is_signed()), str(value.copy_abs()) + suffix)
    exact = Context(MAX_PREC, getcontext().rounding, MIN_EMIN, MAX_EMAX, clamp=0, traps=[])
    if suffix:
        value = exact.scaleb(value, 2)
    style = kind.lower()
    if style in "f%":
        if spec.precision is not None:
            value = exact.quantize(value, Decimal((0, (1,), -spec.precision)))
    elif spec.precision is not None and value:
        exact.prec = spec.precision + 1 if style == "e" else max(spec.precision, 1)
        value = exact.plus(value)
    _, numerals, exponent = value.as_tuple()
    digits = "".join(map(str, numerals))
    natural = len(digits) + exponent
    if style in "f%" or (style != "e" and exponent <= 0 and natural > -6):
        point = natural if value else min(natural, 1)
    else:
        point = 1
        if style == "e" and spec.precision is not None:
            digits = digits.ljust(spec.precision + 1, "0")
            natural += 0 if value else spec.precision
        suffix = f"{'e' if kind.islower() else 'E'}{natural - 1:+}"
    whole = digits[:point].ljust(point, "0") if point > 0 else "0"
    fraction = "0" * -point + digits[max(point, 0) :]
    return spec.assemble(value.is_signed() and not (spec.positive_zero and not value), whole, fraction, suffix)
