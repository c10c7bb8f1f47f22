"""ISO 8601 and strftime."""

import time
from datetime._delta import HOUR, MINUTE, SECOND, timedelta
from datetime._gregorian import from_iso_week

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TIMESPEC_LENGTHS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}


class Malformed(Exception):
    """Text does not have the shape of an ISO date or time."""


def clock_text(micro: int, timespec: str = "auto") -> str:
    """Write a time of day, given in microseconds."""
    whole = f"{micro // HOUR:02}:{micro // MINUTE % 60:02}:{micro // SECOND % 60:02}"
    if timespec == "auto":
        return f"{whole}.{micro % SECOND:06}" if micro % SECOND else whole
    if not isinstance(timespec, str):
        raise TypeError(f"isoformat() argument 'timespec' must be str, not {type(timespec).__name__}")
    if timespec not in _TIMESPEC_LENGTHS:
        raise ValueError("Unknown timespec value")
    return f"{whole}.{micro % SECOND:06}"[: _TIMESPEC_LENGTHS[timespec]]


def offset_text(offset: timedelta | None) -> str:
    """Write an offset from UTC, with seconds only if it has any."""
    if offset is None:
        return ""
    micro = offset._micro
    return ("-" if micro < 0 else "+") + clock_text(abs(micro), "auto" if micro % MINUTE else "minutes")


def _expand(code: str, value: Any, fields: Any) -> str:
    """Fill in a directive that time.strftime would get wrong. Return any other as it is."""
    has_clock = hasattr(value, "microsecond")
    if code == "f":
        return f"{value.microsecond if has_clock else 0:06}"
    if code in ("z", ":z"):
        text = offset_text(value.utcoffset() if has_clock else None)
        return text if code == ":z" else text.replace(":", "")
    if code == "Z":
        name: str = (has_clock and value.tzname()) or ""
        return name.replace("%", "%%")
    if code in ("Y", "G", "C", "F"):
        return time.strftime("%" + code, fields).zfill({"C": 2, "F": 10}.get(code, 4))
    return "%" + code


def strftime(value: Any, pattern: str, fields: Any) -> str:
    """Format a date or a time whose time tuple is fields."""
    if not isinstance(pattern, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(pattern).__name__}")
    if fields[0] >= 1000 and "f" not in pattern and "z" not in pattern and "Z" not in pattern:
        return time.strftime(pattern, fields)
    expanded = ""
    while "%" in pattern:
        literal, _, pattern = pattern.partition("%")
        code = ":z" if pattern.startswith(":z") else pattern[:1]
        expanded += literal + _expand(code, value, fields)
        pattern = pattern[len(code) :]
    return time.strftime(expanded + pattern, fields)


def format_value(value: Any, spec: str) -> str:
    """Implement __format__."""
    if not isinstance(spec, str):
        raise TypeError(f"__format__() argument 1 must be str, not {type(spec).__name__}")
    return str(value.strftime(spec) if spec else value)


def _numbers(text: str, separator: str, *widths: int) -> list[int]:
    """Read leading fields of the given widths, with separators between all of them or none."""
    stride = int(text[widths[0] : widths[0] + 1] == separator)
    fields, start = [], 0
    for width in widths:
        if start < len(text):
            fields.append(text[start : start + width])
            start += width + stride
    digits = "".join(fields)
    if (separator * stride).join(fields) != text or len(digits) != sum(widths[: len(fields)]):
        raise Malformed
    if not digits.isascii() or not digits.isdigit():
        raise Malformed
    return [int(field) for field in fields]


def usual_fields(text: str) -> tuple[int, ...] | None:
    """Read YYYY-MM-DD, and perhaps HH:MM:SS after it, faster than the general way. Return None for other text."""
    size = len(text)
    if size != 10 and size != 19 or text[4] != "-" or text[7] != "-":
        return None
    day = _two(text, 0) * 100 + _two(text, 2), _two(text, 5), _two(text, 8)
    if size == 10:
        return day if min(day) >= 0 else None
    fields = day + (_two(text, 11), _two(text, 14), _two(text, 17))
    return fields if text[13] == text[16] == ":" and min(fields) >= 0 and fields[3] < 24 else None


def _two(text: str, start: int) -> int:
    """Return the value of two digits, or a number that is negative even after scaling."""
    tens, units = ord(text[start]) - 48, ord(text[start + 1]) - 48
    return tens * 10 + units if 0 <= tens <= 9 and 0 <= units <= 9 else -10000


def parse_date(text: str) -> tuple[int, int, int]:
    """Read a calendar date or a week date."""
    if text[4:5] == "W" or text[4:6] == "-W":
        fields = _numbers(text.replace("W", "", 1), "-", 4, 2, 1)
        if len(fields) >= 2:
            return from_iso_week(*[*fields, 1][:3])
    elif len(fields := _numbers(text, "-", 4, 2, 2)) == 3:
        return fields[0], fields[1], fields[2]
    raise Malformed


def date_length(text: str) -> int:
    """Return where the date ends in a date and time. Any character may separate them, even a digit."""
    if text[4:6] == "-W":
        return 10 if text[8:9] == "-" and not text[10:11].isdigit() else 8
    if text[4:5] == "W":
        digits = len(text[7:]) - len(text[7:].lstrip("0123456789"))
        return 7 + (digits % 2 == 0 if digits > 1 else digits)
    return 10 if text[4:5] == "-" else 8


def _parse_clock(text: str) -> list[int]:
    whole, point, fraction = text.replace(",", ".").partition(".")
    fields = _numbers(whole, ":", 2, 2, 2)
    if point and not (len(fields) == 3 and fraction.isascii() and fraction.isdigit()):
        raise Malformed
    return [*[*fields, 0, 0][:3], int(fraction[:6].ljust(6, "0"))]


def parse_time(text: str) -> tuple[list[int], int | None, bool]:
    """Return the four fields of a time, its offset in microseconds, and whether it was written 24:00."""
    offset = None
    if text.endswith("Z"):
        text, offset = text[:-1], 0
    elif (start := max(text.find("+"), text.find("-"))) >= 0:
        hours, minutes, seconds, micro = _parse_clock(text[start + 1 :])
        offset = (hours * HOUR + minutes * MINUTE + seconds * SECOND + micro) * (-1 if text[start] == "-" else 1)
        text = text[:start]
    fields = _parse_clock(text)
    if fields[0] != 24:
        return fields, offset, False
    if any(fields[1:]):
        raise ValueError("minute, second, and microsecond must be 0 when hour is 24")
    return [0, 0, 0, 0], offset, True


def from_iso(text: str, build: Any) -> Any:
    """Return build(text), with the errors of fromisoformat."""
    if not isinstance(text, str):
        raise TypeError("fromisoformat: argument must be str")
    try:
        return build(text)
    except Malformed:
        raise ValueError(f"Invalid isoformat string: {text!r}") from None
