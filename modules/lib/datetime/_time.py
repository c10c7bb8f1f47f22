"""Times of day."""

from datetime import _text
from datetime._base import HASH_SALT, Ordered, pickled_state, type_name
from datetime._date import given
from datetime._delta import HOUR, MINUTE, SECOND, timedelta
from datetime._gregorian import in_range
from datetime._zone import ask_offset, check_zone, fixed_zone
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

__name__ = "datetime"  # the __module__ of what follows


def clock_fields(clock: int) -> tuple[int, int, int, int]:
    """Split microseconds since midnight."""
    return clock // HOUR, clock // MINUTE % 60, clock // SECOND % 60, clock % SECOND


def unpickle_zone(zone: object) -> Any:
    """Check the zone in a pickle."""
    try:
        return check_zone(zone)
    except TypeError:
        raise TypeError("bad tzinfo state arg") from None


class Clock(Ordered):
    """The part that time and datetime share. Each has the slots itself."""

    __slots__ = ()

    _clock: int  # microseconds since midnight
    _zone: Any
    _fold: int

    hour = property(lambda self: self._clock // HOUR)
    minute = property(lambda self: self._clock // MINUTE % 60)
    second = property(lambda self: self._clock // SECOND % 60)
    microsecond = property(lambda self: self._clock % SECOND)
    tzinfo = property(lambda self: self._zone)
    fold = property(lambda self: self._fold)

    def _set_clock(self: Any, hour: int, minute: int, second: int, microsecond: int, zone: object, fold: int) -> None:
        minutes = in_range("hour", hour, 0, 23) * 60 + in_range("minute", minute, 0, 59)
        seconds = minutes * 60 + in_range("second", second, 0, 59)
        self._clock = seconds * SECOND + in_range("microsecond", microsecond, 0, 999999)
        self._zone, self._fold = check_zone(zone), index(fold)
        if self._fold not in (0, 1):
            raise ValueError(f"fold must be either 0 or 1, not {fold}")

    def _moment(self) -> Any:
        """Return what the zone is asked about."""
        return None

    def _local(self) -> int:
        """Return the reading of the wall clock in microseconds."""
        return self._clock

    def utcoffset(self) -> timedelta | None:
        """Return how far this is ahead of UTC, or None if it is naive."""
        return None if self._zone is None else ask_offset(self._zone, "utcoffset", self._moment())

    def dst(self) -> timedelta | None:
        """Return the part of the offset that is daylight saving, if that is known."""
        return ask_offset(self._zone, "dst", self._moment())

    def tzname(self) -> str | None:
        """Return the name of the zone, if it has one."""
        name = None if self._zone is None else self._zone.tzname(self._moment())
        if name is None or isinstance(name, str):
            return name
        raise TypeError(f"tzinfo.tzname() must return None or a string, not {type(name).__name__!r}")

    def _since(self, other: Clock) -> int | None:
        """Return self - other in microseconds, or None if only one of them is aware."""
        gap = self._local() - other._local()
        if self._zone is other._zone:
            return gap
        mine, theirs = Clock.utcoffset(self), Clock.utcoffset(other)
        if mine is None or theirs is None:
            return gap if mine is theirs else None
        return gap - mine._micro + theirs._micro

    def _order(self, other: Clock, equality: bool, kind: str) -> int:
        gap = self._since(other)
        if gap is None and not equality:
            raise TypeError(f"can't compare offset-naive and offset-aware {kind}")
        return 1 if gap is None else gap

    def _hash(self) -> int:
        offset = Clock.utcoffset(self)
        return (self._local() - (offset._micro if offset else 0)) ^ HASH_SALT

    def _shown_fields(self) -> str:
        fields = clock_fields(self._clock)
        return ", ".join(map(str, fields[: 4 if fields[3] else 3 if fields[2] else 2]))

    def _changed(self, *fields: Any) -> list[Any]:
        return list(map(given, fields, (*clock_fields(self._clock), self._zone)))

    def _reduce(self, prefix: bytes, fold_at: int, protocol: Any) -> tuple[Any, ...]:
        *fields, microsecond = clock_fields(self._clock)
        state = bytearray(prefix + bytes(fields) + microsecond.to_bytes(3))
        if self._fold and protocol > 3:
            state[fold_at] += 128
        return type(self), (bytes(state),) if self._zone is None else (bytes(state), self._zone)

    def __reduce__(self) -> Any:
        return self.__reduce_ex__(2)


class time(Clock):
    """A time of day, with or without a zone."""

    __slots__ = ("_clock", "_fold", "_zone")

    min: ClassVar[time]
    max: ClassVar[time]
    resolution = timedelta.resolution

    def __new__(
        cls, hour: Any = 0, minute: Any = 0, second: int = 0, microsecond: int = 0, tzinfo: Any = None, *, fold: int = 0
    ) -> Self:
        if (state := pickled_state(hour, 6, "time")) and state[0] % 128 < 24:
            tzinfo = unpickle_zone(minute or None)
            (fold, hour), minute, second, microsecond = (
                divmod(state[0], 128),
                state[1],
                state[2],
                int.from_bytes(state[3:]),
            )
        self = object.__new__(cls)
        self._set_clock(hour, minute, second, microsecond, tzinfo, fold)
        return self

    @classmethod
    def fromisoformat(cls, text: str, /) -> Self:
        """Read a time in one of the forms of ISO 8601."""
        fields, offset, _ = _text.from_iso(text, lambda text: _text.parse_time(text.removeprefix("T")))
        return cls(*[*fields, fixed_zone(offset)])

    @classmethod
    def strptime(cls, text: str, pattern: str, /) -> Self:
        """Read a time laid out as pattern says."""
        from _strptime import Reading

        return cls(*Reading(text, pattern).clock_arguments())

    def replace(
        self, hour: Any = ..., minute: Any = ..., second: Any = ..., microsecond: Any = ..., tzinfo: Any = ..., *,
        fold: Any = ...,
    ) -> Self:  # fmt: skip
        """Return a copy with some fields changed."""
        fold = given(fold, self._fold)
        return type(self)(
            *self._changed(hour, minute, second, microsecond, tzinfo), **({} if fold == 0 else {"fold": fold})
        )

    __replace__ = replace

    def isoformat(self, timespec: str = "auto") -> str:
        """Return HH:MM:SS, with the fraction and the offset if there are any."""
        return _text.clock_text(self._clock, timespec) + _text.offset_text(self.utcoffset())

    def strftime(self, format: str) -> str:
        """Format as time.strftime does, on 1 January 1900."""
        return _text.strftime(self, format, (1900, 1, 1, *clock_fields(self._clock)[:3], 0, 1, -1))

    __format__ = _text.format_value

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        zone = "" if self._zone is None else f", tzinfo={self._zone!r}"
        return f"{type_name(self)}({self._shown_fields()}{zone}{', fold=1' * self._fold})"

    def _difference(self, other: Any, equality: bool) -> int | None:
        return self._order(other, equality, "times") if isinstance(other, time) else None

    def __hash__(self) -> int:
        return self._hash()

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self._reduce(b"", 0, protocol)


time.min, time.max = time(), time(23, 59, 59, 999999)
