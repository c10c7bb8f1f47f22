"""Time zones."""

from datetime._base import Moment, type_name
from datetime._delta import DAY, span, timedelta
from datetime._text import offset_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

__name__ = "datetime"  # the __module__ of what follows


def _check_size(offset: timedelta) -> timedelta:
    if not -DAY < offset._micro < DAY:
        raise ValueError(
            f"offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not {offset!r}"
        )
    return offset


def ask_offset(zone: tzinfo | None, method: str, moment: Any) -> timedelta | None:
    """Call a zone's utcoffset or dst, and check the answer."""
    offset = None if zone is None else getattr(zone, method)(moment)
    if offset is not None and not isinstance(offset, timedelta):
        raise TypeError(f"tzinfo.{method}() must return None or timedelta, not {type(offset).__name__!r}")
    return None if offset is None else _check_size(offset)


def check_zone(zone: object) -> tzinfo | None:
    """Check a tzinfo argument."""
    if zone is None or isinstance(zone, tzinfo):
        return zone
    raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type {type(zone).__name__!r}")


def fixed_zone(offset: int | None) -> timezone | None:
    """Return the zone for an offset in microseconds, if there is one."""
    return None if offset is None else timezone(span(offset))


class tzinfo:
    """The abstract base of time zones."""

    __slots__ = ()

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def tzname(self, dt: Any, /) -> str | None:
        """Return the name of the zone at dt."""
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def utcoffset(self, dt: Any, /) -> timedelta | None:
        """Return how far local time is ahead of UTC at dt."""
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, dt: Any, /) -> timedelta | None:
        """Return the part of the offset that is daylight saving."""
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def _check_own(self, dt: Any) -> None:
        if not isinstance(dt, Moment):
            raise TypeError("fromutc: argument must be a datetime")
        if dt.tzinfo is not self:
            raise ValueError("fromutc: dt.tzinfo is not self")

    def fromutc(self, dt: Any, /) -> Any:
        """Return the local time for dt, whose fields are in UTC."""
        self._check_own(dt)
        offset, saving = dt.utcoffset(), dt.dst()
        if offset is None or saving is None:
            raise ValueError(f"fromutc: non-None {'utcoffset' if offset is None else 'dst'}() result required")
        standard = dt + (offset - saving)
        if (saving := standard.dst()) is None:
            raise ValueError("fromutc: tz.dst() gave inconsistent results; cannot convert")
        return standard + saving

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), getattr(self, "__getinitargs__", tuple)(), self.__getstate__()


class timezone(tzinfo):
    """A zone with a fixed offset from UTC."""

    __slots__ = ("_arguments",)

    _arguments: tuple[Any, ...]
    utc: ClassVar[timezone]
    min: ClassVar[timezone]
    max: ClassVar[timezone]

    def __new__(cls, offset: timedelta, name: Any = ...) -> timezone:
        if not isinstance(offset, timedelta):
            raise TypeError(f"timezone() argument 1 must be datetime.timedelta, not {type(offset).__name__}")
        if name is not ... and not isinstance(name, str):
            raise TypeError(f"timezone() argument 2 must be str, not {type(name).__name__}")
        if name is ... and not offset:
            return UTC
        zone = object.__new__(cls)
        zone._arguments = (_check_size(offset),) if name is ... else (_check_size(offset), name)
        return zone

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'datetime.timezone' is not an acceptable base type")

    def __getinitargs__(self) -> tuple[Any, ...]:
        return self._arguments

    def __getstate__(self) -> None:
        return None

    def __eq__(self, other: object) -> bool:
        return self._arguments[:1] == other._arguments[:1] if isinstance(other, timezone) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._arguments[0])

    def __repr__(self) -> str:
        return "datetime.timezone.utc" if self is UTC else f"{type_name(self)}({', '.join(map(repr, self._arguments))})"

    def __str__(self) -> str:
        offset, *name = self._arguments
        return name[0] if name else "UTC" + offset_text(offset or None)

    def _answer(self, method: str, dt: Any, answer: Any) -> Any:
        if dt is not None and not isinstance(dt, Moment):
            raise TypeError(f"{method}(dt) argument must be a datetime instance or None, not {type(dt).__name__}")
        return answer

    def tzname(self, dt: Any, /) -> Any:
        """Return the name that was given, or one made from the offset."""
        return self._answer("tzname", dt, self.__str__())

    def utcoffset(self, dt: Any, /) -> Any:
        """Return the offset."""
        return self._answer("utcoffset", dt, self._arguments[0])

    def dst(self, dt: Any, /) -> Any:
        """Return None."""
        return self._answer("dst", dt, None)

    def fromutc(self, dt: Any, /) -> Any:
        """Add the offset."""
        self._check_own(dt)
        return dt + self._arguments[0]


UTC = timezone.utc = object.__new__(timezone)
UTC._arguments = (timedelta(0),)
timezone.min, timezone.max = timezone(timedelta(minutes=-1439)), timezone(timedelta(minutes=1439))
