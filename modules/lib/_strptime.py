"""Reading dates and times by a format, in the C locale."""

import re
import time
import warnings
from datetime import date, timedelta, timezone
from functools import lru_cache
from typing import Any

_DAYS = [time.strftime("%A", (2001, 1, 1, 0, 0, 0, day, 1, 0)).lower() for day in range(7)]
_MONTHS = [time.strftime("%B", (2001, month, 1, 0, 0, 0, 0, 1, 0)).lower() for month in range(1, 13)]
_WEEK = r"5[0-3]|[0-4]?\d"
_DAY = r"3[01]|[12]\d|[0 ]?[1-9]"
_HOUR = r"2[0-3]|[01 ]?\d"
_HALF_DAY_HOUR = r"1[0-2]|[0 ]?[1-9]"

# The name of the field that each directive sets, and the text that it matches.
_DIRECTIVES = {
    "a": ("day_name", "|".join(name[:3] for name in _DAYS)),
    "A": ("day_name", "|".join(_DAYS)),
    "b": ("month_name", "|".join(name[:3] for name in _MONTHS)),
    "B": ("month_name", "|".join(_MONTHS)),
    "d": ("day", _DAY),
    "f": ("fraction", "[0-9]{1,6}"),
    "G": ("iso_year", r"\d{4}"),
    "H": ("hour", _HOUR),
    "I": ("hour12", _HALF_DAY_HOUR),
    "j": ("yearday", r"36[0-6]|3[0-5]\d|[12]\d\d|0?[1-9]\d|0{0,2}[1-9]"),
    "m": ("month", "1[0-2]|0?[1-9]"),
    "M": ("minute", r"[0-5]?\d"),
    "p": ("half", "am|pm"),
    "S": ("second", r"6[01]|[0-5]?\d"),
    "u": ("weekday", "[1-7]"),
    "U": ("sunday_week", _WEEK),
    "V": ("iso_week", r"5[0-3]|[1-4]\d|0[1-9]|\d"),
    "w": ("weekday", "[0-6]"),
    "W": ("monday_week", _WEEK),
    "y": ("short_year", r"\d\d"),
    "Y": ("year", r"\d{4}"),
    "z": ("offset", r"[+-]\d\d:?[0-5]\d(?::?[0-5]\d(?:\.\d{1,6})?)?|(?-i:Z)"),
}
_SYNONYMS = {
    "c": "%a %b %d %H:%M:%S %Y", "e": "%d", "h": "%b", "k": "%H", "l": "%I", "P": "%p", "r": "%I:%M:%S %p",
    "R": "%H:%M", "T": "%H:%M:%S", "x": "%m/%d/%y", "X": "%H:%M:%S",
}  # fmt: skip


def _translate(pattern: str, zones: tuple[str, ...], fields: list[str]) -> str:
    """Return a regular expression with a group for each field, whose name is added to fields."""

    def piece(match: re.Match[str]) -> str:
        code = match[1]
        if code is None:
            return r"\s+" if match[0].isspace() else re.escape(match[0])
        if code == "%":
            return code
        if code in _SYNONYMS:
            return _translate(_SYNONYMS[code], zones, fields)
        if not code.strip():
            raise ValueError(f"stray % in format {pattern!r}") from None
        if code != "Z" and code not in _DIRECTIVES:
            raise ValueError(f"{match[0][1:]!r} is a bad directive in format {pattern!r}") from None
        name, text = _DIRECTIVES.get(code) or ("zone", "|".join(map(re.escape, sorted(zones, key=len, reverse=True))))
        fields.append(name)
        return f"({text})"

    return re.sub(r"%[-_0^#]*\d*[EO]?(.?)|\s+|.", piece, pattern, flags=re.DOTALL)


@lru_cache(maxsize=64)
def _compile(pattern: str, zones: tuple[str, ...]) -> tuple[re.Pattern[str], list[str]]:
    fields: list[str] = []
    return re.compile(_translate(pattern, zones, fields), re.IGNORECASE), fields


def _read_offset(text: str) -> timedelta:
    whole, _, fraction = text[1:].partition(".")
    if ":" in whole and len(whole) not in (5, 8):
        raise ValueError(f"Inconsistent use of : in {text}")
    digits = whole.replace(":", "").ljust(6, "0")
    hours, minutes, seconds = (int(digits[i : i + 2]) for i in (0, 2, 4))
    size = timedelta(hours=hours, minutes=minutes, seconds=seconds, microseconds=int(fraction.ljust(6, "0")))
    return -size if text[0] == "-" else size


class Reading:
    """The fields found in a text. Those that the format lacks are as on 1 January 1900."""

    def __init__(self, text: str, pattern: str) -> None:
        for position, argument in enumerate((text, pattern), 1):
            if not isinstance(argument, str):
                raise TypeError(f"strptime() argument {position} must be str, not {type(argument).__name__}")
        expression, names = _compile(pattern, ("UTC", "GMT", *time.tzname))
        if "day" in names and not {"year", "short_year", "iso_year"} & set(names):
            warnings.warn(
                "Parsing dates involving a day of month without a year specified is ambiguous\n"
                "and fails to parse leap day.",
                DeprecationWarning,
                stacklevel=3,
            )
        match = expression.match(text)
        if match is None:
            raise ValueError(f"time data {text!r} does not match format {pattern!r}")
        if match.end() < len(text):
            raise ValueError(f"unconverted data remains: {text[match.end() :]}")
        self._found = found = dict(zip(names, match.groups(), strict=True))
        self.weekday = self._read_weekday()
        self.day = self._read_day()
        hour = self._number("hour", self._number("hour12", 0) % 12)
        if "hour12" in found and found.get("half", "").lower() == "pm":
            hour += 12
        self.clock = hour, self._number("minute", 0), self._number("second", 0)
        self.zone = found.get("zone")
        self.offset = _read_offset(found["offset"]) if "offset" in found else None

    def _number(self, name: str, default: int) -> int:
        return int(self._found.get(name, default))

    def _position(self, name: str, names: list[str]) -> int:
        return [full[:3] for full in names].index(self._found[name][:3].lower())

    def _read_weekday(self) -> int | None:
        if "day_name" in self._found:
            return self._position("day_name", _DAYS)
        return (self._number("weekday", 0) - 1) % 7 if "weekday" in self._found else None

    def _read_iso_day(self) -> date:
        found, weekdays = self._found, "a weekday directive ('%A', '%a', '%w', or '%u')."
        if "iso_year" in found and "yearday" in found:
            raise ValueError(
                "Day of the year directive '%j' is not compatible with ISO year directive '%G'. Use '%Y' instead."
            )
        if "iso_year" in found and ("iso_week" not in found or self.weekday is None):
            raise ValueError(f"ISO year directive '%G' must be used with the ISO week directive '%V' and {weekdays}")
        if self.weekday is None or not {"iso_year", "year", "short_year"} & set(found):
            raise ValueError(f"ISO week directive '%V' must be used with the ISO year directive '%G' and {weekdays}")
        if "iso_year" not in found:
            raise ValueError(
                "ISO week directive '%V' is incompatible with the year directive '%Y'. Use the ISO year '%G' instead."
            )
        return date.fromisocalendar(int(found["iso_year"]), int(found["iso_week"]), self.weekday + 1)

    def _read_day(self) -> tuple[int, int, int]:
        found = self._found
        year = self._number("year", (int(found["short_year"]) - 69) % 100 + 1969 if "short_year" in found else 1900)
        week = found.get("monday_week", found.get("sunday_week"))
        if "iso_year" in found or "iso_week" in found:
            day = self._read_iso_day()
        elif "yearday" in found:
            day = date(year, 1, 1) + timedelta(int(found["yearday"]) - 1)
        elif week is not None and self.weekday is not None:
            start = 0 if "monday_week" in found else 6
            lead = (start - date(year, 1, 1).weekday()) % 7  # the days in week 0
            before = lead + 7 * (int(week) - 1) if lead or int(week) else 0
            day = date(year, 1, 1) + timedelta(before + (self.weekday - start) % 7)
        else:
            month = self._position("month_name", _MONTHS) + 1 if "month_name" in found else self._number("month", 1)
            return year, month, self._number("day", 1)
        return day.year, day.month, day.day

    def clock_arguments(self) -> tuple[Any, ...]:
        """Return the arguments of datetime.time."""
        fields = (*self.clock, int(self._found.get("fraction", "").ljust(6, "0")))
        if self.offset is None:
            return fields
        return (*fields, timezone(self.offset, self.zone) if self.zone else timezone(self.offset))


def _strptime_time(text: str, pattern: str = "%a %b %d %H:%M:%S %Y") -> time.struct_time:
    """Implement time.strptime."""
    reading = Reading(text, pattern)
    year, month, day = reading.day
    weekday, yearday = date(1904 if reading.day == (1900, 2, 29) else year, month, day).timetuple()[6:8]
    saving = -1
    if reading.zone:
        saving = int(bool(time.daylight) and reading.zone.lower() == time.tzname[1].lower())
    offset = None if reading.offset is None else int(reading.offset.total_seconds())
    weekday = weekday if reading.weekday is None else reading.weekday
    return time.struct_time((*reading.day, *reading.clock, weekday, yearday, saving, reading.zone, offset))
