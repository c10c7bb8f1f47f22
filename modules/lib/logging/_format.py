"""Turn records into text."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"  # the __module__ of what follows

BASIC_FORMAT = "%(levelname)s:%(name)s:%(message)s"
_FORMAT_SPEC = r"(.?[<>=^])?[+ -]?#?0?(\d+|{\w+})?[,_]?(\.(\d+|{\w+}))?[bcdefgnosx%]?"


class PercentStyle:
    """A format with %(name)s fields."""

    default_format = "%(message)s"
    _field_starts: tuple[str, ...] = ("%(",)

    def __init__(self, fmt: str | None, *, defaults: dict[str, Any] | None = None) -> None:
        self._fmt, self._defaults = fmt or self.default_format, defaults or {}

    def usesTime(self) -> bool:
        return any(start + "asctime" in self._fmt for start in self._field_starts)

    def validate(self) -> None:
        import re

        if not re.search(r"%\(\w+\)[#0+ -]*(\*|\d+)?(\.(\*|\d+))?[diouxefgcrsa%]", self._fmt, re.IGNORECASE):
            raise ValueError(f"Invalid format '{self._fmt}' for '%' style")

    def _fill(self, values: dict[str, Any]) -> str:
        return self._fmt % values

    def format(self, record: object) -> str:
        try:
            return self._fill(self._defaults | vars(record))
        except KeyError as missing:
            raise ValueError(f"Formatting field not found in record: {missing}") from missing


class StrFormatStyle(PercentStyle):
    """A format with {name} fields."""

    default_format = "{message}"
    _field_starts = ("{",)

    def validate(self) -> None:
        import re
        from string import Formatter

        try:
            fields = [field[1:] for field in Formatter().parse(self._fmt) if field[1] is not None]
            for name, spec, conversion in fields:
                if name and not re.fullmatch(r"\w+(\.\w+|\[[^]]+\])*", name):
                    raise ValueError(f"invalid field name/expression: {name!r}")
                if conversion and conversion not in "rsa":
                    raise ValueError(f"invalid conversion: {conversion!r}")
                if spec and not re.fullmatch(_FORMAT_SPEC, spec, re.IGNORECASE):
                    raise ValueError(f"bad specifier: {spec!r}")
        except ValueError as error:
            raise ValueError(f"invalid format: {error}") from None
        if not any(name for name, _, _ in fields):
            raise ValueError("invalid format: no fields")

    def _fill(self, values: dict[str, Any]) -> str:
        return self._fmt.format_map(values)


class StringTemplateStyle(PercentStyle):
    """A format with $name fields."""

    default_format = "${message}"
    _field_starts = ("$", "${")

    def validate(self) -> None:
        from string import Template

        if not Template(self._fmt).is_valid():
            raise ValueError("invalid format: bare '$' not allowed")
        if not Template(self._fmt).get_identifiers():
            raise ValueError("invalid format: no fields")

    def _fill(self, values: dict[str, Any]) -> str:
        from string import Template

        return Template(self._fmt).substitute(values)


_STYLES = {"%": PercentStyle, "{": StrFormatStyle, "$": StringTemplateStyle}


class Formatter:
    """Fills a format with a record's attributes, and appends any traceback."""

    converter: Any = staticmethod(time.localtime)
    default_time_format = "%Y-%m-%d %H:%M:%S"
    default_msec_format: str | None = "%s,%03d"

    def __init__(
        self,
        fmt: str | None = None,
        datefmt: str | None = None,
        style: str = "%",
        validate: bool = True,
        *,
        defaults: dict[str, Any] | None = None,
    ) -> None:
        if style not in _STYLES:
            raise ValueError(f"Style must be one of: {','.join(_STYLES)}")
        self._style = _STYLES[style](fmt, defaults=defaults)
        self._fmt, self.datefmt = self._style._fmt, datefmt
        if validate:
            self._style.validate()

    def usesTime(self) -> bool:
        return self._style.usesTime()

    def formatTime(self, record: Any, datefmt: str | None = None) -> str:
        text = time.strftime(datefmt or self.default_time_format, self.converter(record.created))
        return text if datefmt or not self.default_msec_format else self.default_msec_format % (text, record.msecs)

    def formatException(self, ei: Any) -> str:
        import traceback

        return "".join(traceback.format_exception(*ei)).removesuffix("\n")

    def formatStack(self, stack_info: str) -> str:
        return stack_info

    def formatMessage(self, record: Any) -> str:
        return self._style.format(record)

    def format(self, record: Any) -> str:
        """Return a record's text, setting its message, asctime and exc_text on the way."""
        record.message = record.getMessage()
        if self.usesTime():
            record.asctime = self.formatTime(record, self.datefmt)
        text = self.formatMessage(record)
        record.exc_text = record.exc_text or (self.formatException(record.exc_info) if record.exc_info else None)
        for extra in filter(None, [record.exc_text, record.stack_info and self.formatStack(record.stack_info)]):
            text = text.removesuffix("\n") + "\n" + extra
        return text


default_formatter = Formatter()


class BufferingFormatter:
    """Formats a batch of records, between a header and a footer."""

    def __init__(self, linefmt: Formatter | None = None) -> None:
        self.linefmt = linefmt or default_formatter

    def formatHeader(self, records: list[Any]) -> str:
        return ""

    def formatFooter(self, records: list[Any]) -> str:
        return ""

    def format(self, records: list[Any]) -> str:
        if not records:
            return ""
        return "".join([self.formatHeader(records), *map(self.linefmt.format, records), self.formatFooter(records)])
