"""Extract, format and print stack traces and exceptions."""

import sys

from ._exception import TracebackException, _format_final_exc_line  # noqa: F401
from ._stack import _RECURSIVE_CUTOFF, FrameSummary, StackSummary, walk_stack, walk_tb  # noqa: F401
from ._stack import climb as _climb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import FrameType, TracebackType
    from typing import Any, TextIO
del TYPE_CHECKING

__all__ = [
    "extract_stack", "extract_tb", "format_exception", "format_exception_only", "format_list",
    "format_stack", "format_tb", "print_exc", "format_exc", "print_exception", "print_last",
    "print_stack", "print_tb", "clear_frames", "FrameSummary", "StackSummary",
    "TracebackException", "walk_stack", "walk_tb", "print_list",
]  # fmt: skip


class _Implicit:
    def __repr__(self) -> str:
        return "<implicit>"


_sentinel: Any = _Implicit()


def extract_tb(tb: TracebackType | None, limit: int | None = None) -> StackSummary:
    """Summarise a traceback: its first limit entries, or its last ones if limit is negative."""
    return StackSummary._from_traceback(tb, limit=limit)


def extract_stack(f: FrameType | None = None, limit: int | None = None) -> StackSummary:
    """Summarise the calls that lead to a frame, by default the caller's, oldest first."""
    stack = StackSummary.extract(_climb(f or sys._getframe(1)), limit=limit)
    stack.reverse()
    return stack


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    """Format frame summaries, or (filename, lineno, name, line) tuples."""
    return StackSummary.from_list(extracted_list).format()


def format_tb(tb: TracebackType | None, limit: int | None = None) -> list[str]:
    """Format what extract_tb returns."""
    return extract_tb(tb, limit).format()


def format_stack(f: FrameType | None = None, limit: int | None = None) -> list[str]:
    """Format what extract_stack returns."""
    return extract_stack(f or sys._getframe(1), limit).format()


def print_list(extracted_list: Iterable[Any], file: TextIO | None = None) -> None:
    """Print what format_list returns, by default to sys.stderr."""
    print(*format_list(extracted_list), sep="", end="", file=sys.stderr if file is None else file)


def print_tb(tb: TracebackType | None, limit: int | None = None, file: TextIO | None = None) -> None:
    """Print what format_tb returns."""
    print_list(extract_tb(tb, limit), file)


def print_stack(f: FrameType | None = None, limit: int | None = None, file: TextIO | None = None) -> None:
    """Print what format_stack returns."""
    print_list(extract_stack(f or sys._getframe(1), limit), file)


def _capture(exc: Any, value: Any, tb: Any, limit: int | None) -> TracebackException:
    """Accept an exception alone, or a (type, value, traceback) triple."""
    if value is _sentinel and tb is _sentinel:
        if not (exc is None or isinstance(exc, BaseException)):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, getattr(exc, "__traceback__", None)
    elif value is _sentinel or tb is _sentinel:
        raise ValueError("Both or neither of value and tb must be given")
    return TracebackException(type(value), value, tb, limit=limit, compact=True)


def format_exception(
    exc: Any, /, value: Any = _sentinel, tb: Any = _sentinel, limit: Any = None, chain: bool = True, **kwargs: Any
) -> list[str]:
    """Format an exception with its traceback and, if chain, those that led to it."""
    return list(_capture(exc, value, tb, limit).format(chain=chain, **kwargs))


def format_exception_only(exc: Any, /, value: Any = _sentinel, *, show_group: bool = False, **kwargs: Any) -> list[str]:
    """Format an exception and its notes, without a traceback."""
    captured = _capture(exc, exc if value is _sentinel else value, None, None)
    return list(captured.format_exception_only(show_group=show_group, **kwargs))


def print_exception(
    exc: Any,
    /,
    value: Any = _sentinel,
    tb: Any = _sentinel,
    limit: int | None = None,
    file: TextIO | None = None,
    chain: bool = True,
    **kwargs: Any,
) -> None:
    """Print what format_exception returns, by default to sys.stderr."""
    _capture(exc, value, tb, limit).print(file=file, chain=chain, **kwargs)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    """Format the exception being handled, as one string."""
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_exc(limit: int | None = None, file: TextIO | None = None, chain: bool = True) -> None:
    """Print the exception being handled."""
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def print_last(limit: int | None = None, file: TextIO | None = None, chain: bool = True) -> None:
    """Print the last exception that reached an interactive prompt."""
    if hasattr(sys, "last_exc"):
        print_exception(sys.last_exc, limit=limit, file=file, chain=chain)
    elif hasattr(sys, "last_type"):
        print_exception(sys.last_type, sys.last_value, sys.last_traceback, limit, file, chain)
    else:
        raise ValueError("no last exception")


def _print_exception_bltin(exc: BaseException, /) -> None:
    """Print an uncaught exception as the interpreter does, in colour on a terminal."""
    import _colorize

    file = sys.stderr or sys.__stderr__
    limit = getattr(sys, "tracebacklimit", None)
    limit = -max(0, min(limit, sys.maxsize)) if isinstance(limit, int) else -1000
    print_exception(exc, limit=limit, file=file, colorize=_colorize.can_colorize(file=file))


def clear_frames(tb: TracebackType | None) -> None:
    """Release the local variables of a traceback's finished frames."""
    for frame, _ in walk_tb(tb):
        try:
            frame.clear()
        except RuntimeError:
            continue  # still running
