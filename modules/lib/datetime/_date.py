"""Calendar dates."""

import time
from datetime import _gregorian as gregorian
from datetime import _text
from datetime._base import HASH_SALT, Moment, Ordered, pickled_state, require, type_name
from datetime._delta import DAY, span, timedelta
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__name__ = "datetime"  # the __module__ of what follows

LAST_ORDINAL = gregorian.to_ordinal(gregorian.MAXYEAR, 12, 31)


class IsoCalendarDate(tuple[int, int, int]):
    """An ISO year, week and weekday."""

    __slots__ = ()

    year = property(lambda self: self[0])
    week = property(lambda self: self[1])
    weekday = property(lambda self: self[2])

    def __repr__(self) -> str:
        return f"{type_name(self)}(year={self.year}, week={self.week}, weekday={self.weekday})"

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def fields_of_day(ordinal: int) -> tuple[int, int, int]:
    """Return the date that arithmetic has led to."""
    if not 1 <= ordinal <= LAST_ORDINAL:
        raise OverflowError("date value out of range")
    return gregorian.from_ordinal(ordinal)


def given(value: Any, default: Any) -> Any:
    """Resolve an argument of replace."""
    return default if value is ... else value


class date(Ordered):
    """A day of the Gregorian calendar."""

    __slots__ = ("_day", "_month", "_year")

    _year: int
    _month: int
    _day: int
    min: ClassVar[date]
    max: ClassVar[date]
    resolution = timedelta(1)

    def __new__(cls, year: Any = None, month: Any = None, day: Any = None) -> Self:
        if day is None:
            if month is None and (state := pickled_state(year, 4, "date")) and 1 <= state[2] <= 12:
                return cls._unchecked(int.from_bytes(state[:2]), state[2], state[3])
            require(year=year, month=month, day=day)
        year, month, day = gregorian.check_date(year, month, day)
        return cls._unchecked(year, month, day)

    @classmethod
    def _unchecked(cls, year: int, month: int, day: int) -> Self:
        self = object.__new__(cls)
        self._year, self._month, self._day = year, month, day
        return self

    def _rank(self) -> int:
        """Return a number that orders dates, and is cheaper than the ordinal."""
        return self._year << 9 | self._month << 5 | self._day

    year = property(lambda self: self._year)
    month = property(lambda self: self._month)
    day = property(lambda self: self._day)

    @classmethod
    def today(cls) -> Self:
        """Return the present, in local time."""
        return cls.fromtimestamp(time.time())

    @classmethod
    def fromtimestamp(cls, timestamp: float, /) -> Self:
        """Return the local date at a POSIX time."""
        return cls(*time.localtime(timestamp if isinstance(timestamp, float) else index(timestamp))[:3])

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> Self:
        """Invert toordinal."""
        if index(ordinal) < 1:
            raise ValueError("ordinal must be >= 1")
        return cls(*gregorian.from_ordinal(ordinal))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Self:
        """Invert isocalendar."""
        return cls(*gregorian.from_iso_week(year, week, day))

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        """Read a date in one of the forms of ISO 8601."""
        usual = type(text) is str and len(text) == 10 and _text.usual_fields(text)
        return cls(*usual or _text.from_iso(text, _text.parse_date))

    @classmethod
    def strptime(cls, text: str, pattern: str, /) -> Any:
        """Read a date laid out as pattern says."""
        from _strptime import Reading

        return cls(*Reading(text, pattern).day)

    def toordinal(self) -> int:
        """Return the number of the day, where 1 January of the year 1 is 1."""
        return gregorian.to_ordinal(self._year, self._month, self._day)

    def weekday(self) -> int:
        """Return 0 for Monday to 6 for Sunday."""
        return (date.toordinal(self) - 1) % 7

    def isoweekday(self) -> int:
        """Return 1 for Monday to 7 for Sunday."""
        return date.weekday(self) + 1

    def isocalendar(self) -> IsoCalendarDate:
        """Return the ISO year, week and weekday."""
        ordinal, year = date.toordinal(self), self._year + 1
        while gregorian.first_iso_monday(year) > ordinal:
            year -= 1
        weeks, days = divmod(ordinal - gregorian.first_iso_monday(year), 7)
        return IsoCalendarDate((year, weeks + 1, days + 1))

    def _time_tuple(self, clock: tuple[int, ...], saving: int) -> time.struct_time:
        yearday = date.toordinal(self) - gregorian.to_ordinal(self._year, 1, 0)
        day = self._year, self._month, self._day
        return time.struct_time(day + clock + (date.weekday(self), yearday, saving))

    def timetuple(self) -> time.struct_time:
        """Return the form that time.localtime uses."""
        return self._time_tuple((0, 0, 0), -1)

    def replace(self, year: Any = ..., month: Any = ..., day: Any = ...) -> Self:
        """Return a copy with some fields changed."""
        return type(self)(given(year, self._year), given(month, self._month), given(day, self._day))

    __replace__ = replace

    def isoformat(self) -> str:
        """Return YYYY-MM-DD."""
        return f"{self._year:04}-{self._month:02}-{self._day:02}"

    def ctime(self) -> str:
        """Return text such as "Sun Jan  4 00:00:00 1970"."""
        return _text.strftime(self, "%a %b %e %T %Y", self.timetuple())

    def strftime(self, format: str) -> str:
        """Format as time.strftime does."""
        return _text.strftime(self, format, self.timetuple())

    __format__ = _text.format_value

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        return f"{type_name(self)}({self._year}, {self._month}, {self._day})"

    def _difference(self, other: Any, equality: bool) -> int | None:
        if not isinstance(other, date) or isinstance(other, Moment):
            return None
        return self._rank() - other._rank()

    def __hash__(self) -> int:
        return self._rank() ^ HASH_SALT

    def _days_later(self, days: int) -> Any:
        year, month, day = fields_of_day(date.toordinal(self) + days)
        return date._unchecked(year, month, day) if type(self) is date else type(self)(year, month, day)

    def __add__(self, other: object) -> Any:
        return self._days_later(other.days) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._days_later(-other.days)
        if not isinstance(other, date) or isinstance(other, Moment):
            return NotImplemented
        return span((date.toordinal(self) - date.toordinal(other)) * DAY)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._year.to_bytes(2) + bytes([self._month, self._day]),)


date.min, date.max = date(gregorian.MINYEAR, 1, 1), date(gregorian.MAXYEAR, 12, 31)
