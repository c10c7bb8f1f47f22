"""The call stack, and the states of generators and coroutines."""

import sys
from collections import namedtuple

from ._kinds import CO_VARARGS, CO_VARKEYWORDS, isasyncgen, iscode, isframe, isgenerator, istraceback
from ._source import findsource, getfile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any, Self

__name__ = "inspect"  # the __module__ of what follows

__all__ = [
    "AGEN_CLOSED", "AGEN_CREATED", "AGEN_RUNNING", "AGEN_SUSPENDED", "CORO_CLOSED", "CORO_CREATED",
    "CORO_RUNNING", "CORO_SUSPENDED", "GEN_CLOSED", "GEN_CREATED", "GEN_RUNNING", "GEN_SUSPENDED", "ArgInfo",
    "Arguments", "FrameInfo", "Traceback", "currentframe", "formatargvalues", "getargs", "getargvalues",
    "getasyncgenlocals", "getasyncgenstate", "getcoroutinelocals", "getcoroutinestate", "getframeinfo",
    "getgeneratorlocals", "getgeneratorstate", "getinnerframes", "getlineno", "getouterframes", "stack", "trace",
]  # fmt: skip

GEN_CREATED = "GEN_CREATED"
GEN_RUNNING = "GEN_RUNNING"
GEN_SUSPENDED = "GEN_SUSPENDED"
GEN_CLOSED = "GEN_CLOSED"
CORO_CREATED = "CORO_CREATED"
CORO_RUNNING = "CORO_RUNNING"
CORO_SUSPENDED = "CORO_SUSPENDED"
CORO_CLOSED = "CORO_CLOSED"
AGEN_CREATED = "AGEN_CREATED"
AGEN_RUNNING = "AGEN_RUNNING"
AGEN_SUSPENDED = "AGEN_SUSPENDED"
AGEN_CLOSED = "AGEN_CLOSED"

Arguments = namedtuple("Arguments", "args varargs varkw", module="inspect")
ArgInfo = namedtuple("ArgInfo", "args varargs keywords locals", module="inspect")
Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", module="inspect")


class _WithPositions(tuple[object, ...]):
    """A named tuple that also has positions, which unpacking leaves out."""

    positions: Positions | None

    def __new__(cls, *args: Any, positions: Positions | None = None, **kwargs: Any) -> Self:
        self = super().__new__(cls, *args, **kwargs)
        self.positions = positions
        return self

    def __repr__(self) -> str:
        return f"{super().__repr__()[:-1]}, positions={self.positions!r})"


class Traceback(_WithPositions, namedtuple("Traceback", "filename lineno function code_context index")):  # type: ignore[misc]
    """Where a frame is in its source."""


class FrameInfo(_WithPositions, namedtuple("FrameInfo", "frame filename lineno function code_context index")):  # type: ignore[misc]
    """A frame, and where it is in its source."""


def getargs(co: Any) -> Arguments:
    """Return the names of a code object's parameters."""
    if not iscode(co):
        raise TypeError(f"{co!r} is not a code object")
    named = co.co_argcount + co.co_kwonlyargcount
    rest = iter(co.co_varnames[named:])
    starred = [next(rest) if co.co_flags & flag else None for flag in (CO_VARARGS, CO_VARKEYWORDS)]
    return Arguments(list(co.co_varnames[:named]), *starred)


def getargvalues(frame: FrameType) -> ArgInfo:
    """Return the names of a frame's parameters, and its local variables."""
    return ArgInfo(*getargs(frame.f_code), frame.f_locals)


def formatargvalues(
    args: list[str],
    varargs: str | None,
    varkw: str | None,
    locals: dict[str, Any],
    formatarg: Callable[[str], str] = str,
    formatvarargs: Callable[[str], str] = "*{}".format,
    formatvarkw: Callable[[str], str] = "**{}".format,
    formatvalue: Callable[[Any], str] = "={!r}".format,
) -> str:
    """Format what getargvalues returns, like a call."""
    names = [*((name, formatarg) for name in args), (varargs, formatvarargs), (varkw, formatvarkw)]
    return f"({', '.join([show(name) + formatvalue(locals[name]) for name, show in names if name])})"


def getlineno(frame: FrameType) -> int:
    return frame.f_lineno


def getframeinfo(frame: Any, context: int = 1) -> Traceback:
    """Describe where a frame or traceback is, with context lines of source around it."""
    from traceback._stack import position_of

    if istraceback(frame):
        frame, lasti, lineno = frame.tb_frame, frame.tb_lasti, frame.tb_lineno
    elif isframe(frame):
        lasti, lineno = frame.f_lasti, frame.f_lineno
    else:
        raise TypeError(f"{frame!r} is not a frame or traceback object")
    excerpt = index = None
    try:
        lines = findsource(frame)[0] if context > 0 else []
    except OSError:
        lines = []
    if lines:
        start = max(0, min(lineno - 1 - context // 2, len(lines) - context))
        excerpt, index = lines[start : start + context], lineno - 1 - start
    positions = Positions(*position_of(frame.f_code, lasti, lineno))
    return Traceback(getfile(frame), lineno, frame.f_code.co_name, excerpt, index, positions=positions)


def _follow(entry: Any, link: str, context: int) -> list[FrameInfo]:
    records = []
    while entry is not None:
        place = getframeinfo(entry, context)
        records.append(FrameInfo(getattr(entry, "tb_frame", entry), *place, positions=place.positions))
        entry = getattr(entry, link)
    return records


def getouterframes(frame: FrameType, context: int = 1) -> list[FrameInfo]:
    """Describe a frame and its callers."""
    return _follow(frame, "f_back", context)


def getinnerframes(tb: Any, context: int = 1) -> list[FrameInfo]:
    """Describe the frames of a traceback."""
    return _follow(tb, "tb_next", context)


def currentframe() -> FrameType:
    return sys._getframe(1)


def stack(context: int = 1) -> list[FrameInfo]:
    """Describe the caller's frame and its callers."""
    return getouterframes(sys._getframe(1), context)


def trace(context: int = 1) -> list[FrameInfo]:
    """Describe the frames of the exception being handled."""
    return getinnerframes(sys.exc_info()[2], context)


def _state(obj: Any, prefix: str) -> str:
    if getattr(obj, prefix + "running"):
        return "RUNNING"
    if getattr(obj, prefix + "suspended"):
        return "SUSPENDED"
    return "CLOSED" if getattr(obj, prefix + "frame") is None else "CREATED"


def getgeneratorstate(generator: Any) -> str:
    return "GEN_" + _state(generator, "gi_")


def getcoroutinestate(coroutine: Any) -> str:
    return "CORO_" + _state(coroutine, "cr_")


def getasyncgenstate(agen: Any) -> str:
    return "AGEN_" + _state(agen, "ag_")


def getgeneratorlocals(generator: Any) -> Any:
    if not isgenerator(generator):
        raise TypeError(f"{generator!r} is not a Python generator")
    return getattr(generator.gi_frame, "f_locals", {})


def getcoroutinelocals(coroutine: Any) -> Any:
    return getattr(getattr(coroutine, "cr_frame", None), "f_locals", {})


def getasyncgenlocals(agen: Any) -> Any:
    if not isasyncgen(agen):
        raise TypeError(f"{agen!r} is not a Python async generator")
    return getattr(agen.ag_frame, "f_locals", {})
