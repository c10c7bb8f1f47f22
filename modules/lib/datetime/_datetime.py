"""Dates with a time of day."""

import math
import time as system
from datetime import _gregorian as gregorian
from datetime import _text
from datetime._base import Moment, pickled_state, require, type_name
from datetime._date import date as _Date  # the class has methods named date and time
from datetime._date import fields_of_day, given
from datetime._delta import DAY, SECOND, span, timedelta
from datetime._time import Clock, clock_fields, unpickle_zone
from datetime._time import time as _Time
from datetime._zone import UTC, check_zone, fixed_zone, timezone
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

__name__ = "datetime"  # the __module__ of what follows

_EPOCH = gregorian.to_ordinal(1970, 1, 1) * DAY
_FAR = 10**12  # seconds from the epoch to beyond every date


def _microseconds(timestamp: float) -> int:
    """Round a POSIX time, half to even."""
    if not isinstance(timestamp, float):
        timestamp = index(timestamp)
    if not -_FAR < timestamp < _FAR:
        system.gmtime(timestamp)  # rejects one that is out of range
    fraction, whole = math.modf(timestamp)
    return int(whole) * SECOND + round(fraction * SECOND)


def _system_offset(instant: int) -> int:
    """Return the local zone's offset. Both it and the instant, since the epoch, are in microseconds."""
    return system._local_offset(instant // SECOND) * SECOND  # type: ignore[attr-defined]


def _system_instant(wall: int, fold: int) -> int:
    """Return when the local clock reads wall. Around a transition, fold picks the later offset."""
    before, after = _system_offset(wall - DAY), _system_offset(wall + DAY)
    if before == after:
        return wall - before
    offsets = [before, after]
    fitting = [offset for offset in offsets if _system_offset(wall - offset) == offset]
    return wall - (fitting or offsets)[-fold]


def _deprecated(method: str, instead: str) -> None:
    import warnings

    warnings.warn(
        f"datetime.datetime.{method}() is deprecated and scheduled for removal in a future version. Use "
        f"timezone-aware objects to represent datetimes in UTC: datetime.datetime.{instead}datetime.UTC).",
        DeprecationWarning,
        stacklevel=3,
    )


class datetime(Clock, _Date, Moment):  # type: ignore[misc]
    """A date and a time of day, with or without a zone."""

    __slots__ = ("_clock", "_fold", "_zone")

    resolution = timedelta.resolution

    def __new__(
        cls, year: Any = None, month: Any = None, day: Any = None, hour: int = 0, minute: int = 0, second: int = 0,
        microsecond: int = 0, tzinfo: Any = None, *, fold: int = 0,
    ) -> Self:  # fmt: skip
        if day is not None:
            year, month, day = gregorian.check_date(year, month, day)
        elif (state := pickled_state(year, 10, "datetime")) and 1 <= state[2] % 128 <= 12:
            tzinfo, (fold, month) = unpickle_zone(month), divmod(state[2], 128)
            year, microsecond = int.from_bytes(state[:2]), int.from_bytes(state[7:])
            day, hour, minute, second = state[3:7]
        else:
            require(year=year, month=month, day=day)
        self = cls._unchecked(year, month, day)
        self._set_clock(hour, minute, second, microsecond, tzinfo, fold)
        return self

    @classmethod
    def _build(cls, *fields: Any, fold: int = 0) -> Self:
        """Call the constructor, which in a subclass may know nothing of fold."""
        return cls(*fields) if fold == 0 else cls(*fields, fold=fold)

    @classmethod
    def _at(cls, instant: int, zone: Any) -> Any:
        if check_zone(zone) is not None:
            return zone.fromutc(cls._reading(instant, zone, 0))
        wall = instant + _system_offset(instant)
        return cls._reading(wall, None, int(_system_instant(wall, 0) != instant))

    @classmethod
    def _reading(cls, wall: int, zone: Any, fold: int) -> Self:
        local = _EPOCH + wall
        year, month, day = gregorian.from_ordinal(local // DAY)
        return cls._made(gregorian.in_range("year", year, gregorian.MINYEAR, gregorian.MAXYEAR), month, day, local % DAY, zone, fold)

    @classmethod
    def _made(cls, year: int, month: int, day: int, clock: int, zone: Any, fold: int) -> Self:
        """Make a value from fields that are valid. Only a subclass needs its constructor called."""
        if cls is not datetime:
            return cls._build(year, month, day, *clock_fields(clock), zone, fold=fold)
        self = cls._unchecked(year, month, day)
        self._clock, self._zone, self._fold = clock, zone, fold
        return self

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        """Return the present in a zone, or naive in local time."""
        return cls._at(system.time_ns() // 1000, tz)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: Any = None) -> Any:
        """Return a POSIX time in a zone, or naive in local time."""
        return cls._at(_microseconds(timestamp), tz)

    @classmethod
    def utcnow(cls) -> Self:
        """Return the present in UTC, but naive. Deprecated."""
        _deprecated("utcnow", "now(")
        return cls._reading(system.time_ns() // 1000, None, 0)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> Self:
        """Return a POSIX time in UTC, but naive. Deprecated."""
        _deprecated("utcfromtimestamp", "fromtimestamp(timestamp, ")
        return cls._reading(_microseconds(timestamp), None, 0)

    @classmethod
    def combine(cls, date: _Date, time: _Time, tzinfo: Any = ...) -> Self:
        """Join a date and a time."""
        for position, value, kind in (1, date, _Date), (2, time, _Time):
            if not isinstance(value, kind):
                raise TypeError(
                    f"combine() argument {position} must be datetime.{kind.__name__}, not {type(value).__name__}"
                )
        clock = clock_fields(time._clock)
        return cls._build(date._year, date._month, date._day, *clock, given(tzinfo, time._zone), fold=time._fold)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        """Read a date, and perhaps a time, in one of the forms of ISO 8601."""

        if type(text) is str and (usual := _text.usual_fields(text)):
            return cls(*usual)

        def build(text: str) -> Any:
            end = _text.date_length(text)
            day = _text.parse_date(text[:end])
            clock, offset, tomorrow = _text.parse_time(text[end + 1 :] if len(text) > end else "00")
            if tomorrow:
                day = gregorian.from_ordinal(_Date(*day).toordinal() + 1)
            return cls._build(*day, *clock, fixed_zone(offset))

        return _text.from_iso(text, build)

    @classmethod
    def strptime(cls, text: str, pattern: str, /) -> Any:
        """Read a date and time laid out as pattern says."""
        from _strptime import Reading

        reading = Reading(text, pattern)
        return cls._build(*reading.day, *reading.clock_arguments())

    def _moment(self) -> Any:
        return self

    def _local(self) -> int:
        return _Date.toordinal(self) * DAY + self._clock

    def date(self) -> _Date:
        """Return the date."""
        return _Date(self._year, self._month, self._day)

    def time(self) -> _Time:
        """Return the time of day, naive."""
        return _Time(*clock_fields(self._clock), fold=self._fold)

    def timetz(self) -> _Time:
        """Return the time of day with its zone."""
        return _Time(*clock_fields(self._clock), self._zone, fold=self._fold)

    def timetuple(self) -> system.struct_time:
        """Return the form that time.localtime uses."""
        saving = self.dst()
        return self._time_tuple(clock_fields(self._clock)[:3], -1 if saving is None else int(bool(saving)))

    def utctimetuple(self) -> system.struct_time:
        """Return the form that time.gmtime uses."""
        offset = self.utcoffset()
        utc = self._shifted(-offset._micro, None) if offset else self
        return utc._time_tuple(clock_fields(utc._clock)[:3], 0)

    def _instant(self) -> int:
        offset, wall = self.utcoffset(), self._local() - _EPOCH
        return _system_instant(wall, self._fold) if offset is None else wall - offset._micro

    def timestamp(self) -> float:
        """Return the POSIX time. A naive value is taken as local."""
        return self._instant() / SECOND

    def _shifted(self, microseconds: int, zone: Any) -> Self:
        local = self._local() + microseconds
        year, month, day = fields_of_day(local // DAY)
        return self._made(year, month, day, local % DAY, zone, 0)

    def astimezone(self, tz: Any = None) -> Any:
        """Return the same instant in another zone, by default the local one."""
        if check_zone(tz) is not None and tz is self._zone:
            return self
        instant = self._instant()
        if tz is None:
            local = system.localtime(instant // SECOND)
            tz = timezone(span(local.tm_gmtoff * SECOND), local.tm_zone)
        utc = self._shifted(instant + _EPOCH - self._local(), tz)
        return utc if tz is UTC else tz.fromutc(utc)

    def replace(
        self, year: Any = ..., month: Any = ..., day: Any = ..., hour: Any = ..., minute: Any = ..., second: Any = ...,
        microsecond: Any = ..., tzinfo: Any = ..., *, fold: Any = ...,
    ) -> Self:  # fmt: skip
        """Return a copy with some fields changed."""
        day = given(year, self._year), given(month, self._month), given(day, self._day)
        return self._build(
            *day, *self._changed(hour, minute, second, microsecond, tzinfo), fold=given(fold, self._fold)
        )

    __replace__ = replace

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        """Return YYYY-MM-DDTHH:MM:SS, with the fraction and the offset if there are any."""
        if not isinstance(sep, str) or len(sep) != 1:
            found = f"a string of length {len(sep)}" if isinstance(sep, str) else type(sep).__name__
            raise TypeError(f"isoformat() argument 1 must be a unicode character, not {found}")
        clock = _text.clock_text(self._clock, timespec)
        return _Date.isoformat(self) + sep + clock + _text.offset_text(self.utcoffset())

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        day = f"{self._year}, {self._month}, {self._day}"
        return f"{type_name(self)}({day}, {self._shown_fields()}{', fold=1' * self._fold}{zone})"

    def _with_fold(self, fold: int) -> datetime:
        return datetime._build(self._year, self._month, self._day, *clock_fields(self._clock), self._zone, fold=fold)

    def _depends_on_fold(self) -> bool:
        return self.utcoffset() != self._with_fold(1 - self._fold).utcoffset()

    def _difference(self, other: Any, equality: bool) -> int | None:
        if not isinstance(other, datetime):
            return None
        gap = self._order(other, equality, "datetimes")
        if equality and not gap and self._zone is not other._zone:  # the exception of PEP 495
            return int(self._depends_on_fold() or other._depends_on_fold())
        return gap

    def __hash__(self) -> int:
        return (self._with_fold(0) if self._fold else self)._hash()

    def __add__(self, other: object) -> Any:
        return self._shifted(other._micro, self._zone) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, timedelta):
            return self._shifted(-other._micro, self._zone)
        if not isinstance(other, datetime):
            return NotImplemented
        if (gap := self._since(other)) is None:
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return span(gap)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self._reduce(_Date.__reduce__(self)[1][0], 2, protocol)


datetime.min, datetime.max = datetime.combine(_Date.min, _Time.min), datetime.combine(_Date.max, _Time.max)
