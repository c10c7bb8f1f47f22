"""Frames reduced to plain data, and their text."""

import linecache
import sys
from itertools import groupby, islice

import _colorize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from types import FrameType, TracebackType
    from typing import Any, Self

    type Position = tuple[int | None, int | None, int | None, int | None]

__name__ = "traceback"  # the __module__ of what follows

_RECURSIVE_CUTOFF = 3  # repeats of a frame that are shown in full


def palette(colorize: bool) -> Any:
    return _colorize.get_theme(force_color=colorize, force_no_color=True).traceback


def text_of(value: object, what: str, convert: Callable[[object], str] = str) -> str:
    """Convert a value whose own methods may be broken."""
    try:
        return convert(value)
    except BaseException:
        return f"<{what} {convert.__name__}() failed>"


def climb(frame: FrameType | None) -> Iterator[tuple[FrameType, int]]:
    while frame is not None:
        yield frame, frame.f_lineno
        frame = frame.f_back


def walk_stack(f: FrameType | None) -> Iterator[tuple[FrameType, int]]:
    """Yield (frame, line number) for a frame, by default the caller's, and its callers."""
    return climb(f or sys._getframe(1))


def _entries(tb: TracebackType | None) -> Iterator[TracebackType]:
    while tb is not None:
        yield tb
        tb = tb.tb_next


def walk_tb(tb: TracebackType | None) -> Iterator[tuple[FrameType, int]]:
    """Yield (frame, line number) for each entry of a traceback."""
    return ((entry.tb_frame, entry.tb_lineno) for entry in _entries(tb))


def position_of(code: Any, lasti: int, lineno: int | None) -> Position:
    """Return the lines and columns of the instruction at an offset."""
    found = next(islice(code.co_positions(), lasti // 2, None), None) if lasti >= 0 else None
    if not found or found[0] is None:
        return lineno, None, None, None
    return (found[0], found[0], None, None) if "no_debug_ranges" in sys._xoptions else found


class FrameSummary:
    """One frame of a stack. It unpacks as (filename, lineno, name, line)."""

    __slots__ = ("filename", "lineno", "end_lineno", "colno", "end_colno", "name", "locals", "_lines", "_code")

    def __init__(
        self,
        filename: str,
        lineno: int | None,
        name: str,
        *,
        lookup_line: bool = True,
        locals: dict[str, Any] | None = None,
        line: str | None = None,
        end_lineno: int | None = None,
        colno: int | None = None,
        end_colno: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.filename, self.name = filename, name
        self.lineno, self.end_lineno = lineno, lineno if end_lineno is None else end_lineno
        self.colno, self.end_colno = colno, end_colno
        self.locals = {key: text_of(value, "local", repr) for key, value in (locals or {}).items()} or None
        self._lines, self._code = line, kwargs.get("_code")
        if lookup_line:
            self._source()

    def _source(self) -> str | None:
        """Return all the lines of the current expression."""
        if self._lines is None and self.lineno is not None and self.end_lineno is not None:
            numbers = range(self.lineno, self.end_lineno + 1)
            lines = [linecache.getline(self.filename, n) for n in numbers]
            if not any(lines) and self._code is not None and self.filename.startswith("<"):
                lines = linecache._getlines_from_code(self._code)  # type: ignore[attr-defined]
                lines = lines[self.lineno - 1 : self.end_lineno]
            self._lines = "\n".join([line.rstrip() for line in lines]) + "\n"
        return self._lines

    @property
    def line(self) -> str | None:
        source = self._source()
        return source and source.partition("\n")[0].strip()

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index: Any) -> Any:
        return (*self,)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            return all(getattr(self, a) == getattr(other, a) for a in ("filename", "lineno", "name", "locals"))
        return (*self,) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


class StackSummary(list[FrameSummary]):
    """A list of frame summaries that can format itself."""

    @classmethod
    def extract(
        cls,
        frame_gen: Iterable[tuple[FrameType, int]],
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> Self:
        """Summarise what walk_stack or walk_tb yields."""
        places = ((frame, (lineno, None, None, None)) for frame, lineno in frame_gen)
        return cls._summarise(places, limit, lookup_lines, capture_locals)

    @classmethod
    def _from_traceback(
        cls, tb: TracebackType | None, limit: int | None, lookup_lines: bool = True, capture_locals: bool = False
    ) -> Self:
        places = ((e.tb_frame, position_of(e.tb_frame.f_code, e.tb_lasti, e.tb_lineno)) for e in _entries(tb))
        return cls._summarise(places, limit, lookup_lines, capture_locals)

    @classmethod
    def _summarise(
        cls, places: Iterable[tuple[FrameType, Position]], limit: int | None, lookup_lines: bool, capture_locals: bool
    ) -> Self:
        if limit is None and (default := getattr(sys, "tracebacklimit", None)) is not None:
            limit = max(default, 0)
        stack = cls()
        for frame, position in list(places)[limit:] if limit and limit < 0 else islice(places, limit):
            code = frame.f_code
            linecache.lazycache(code.co_filename, frame.f_globals)
            lineno, end_lineno, colno, end_colno = position
            summary = FrameSummary(
                code.co_filename, lineno, code.co_name, end_lineno=end_lineno, colno=colno, end_colno=end_colno,
                locals=frame.f_locals if capture_locals else None, lookup_line=False, _code=code,
            )  # fmt: skip
            stack.append(summary)
        for filename in {summary.filename for summary in stack}:
            linecache.checkcache(filename)
        for summary in stack if lookup_lines else ():
            summary._source()
        return stack

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> Self:
        """Build a summary from frame summaries or (filename, lineno, name, line) tuples."""
        return cls(f if isinstance(f, FrameSummary) else FrameSummary(f[0], f[1], f[2], line=f[3]) for f in a_list)

    def format_frame_summary(self, frame_summary: FrameSummary, **kwargs: Any) -> str | None:
        """Return the text of one frame. An override may return None to leave it out."""
        frame, c = frame_summary, palette(kwargs.get("colorize", False))
        filename = "<stdin>" if frame.filename.startswith("<stdin-") else frame.filename
        text = (
            f'  File {c.filename}"{filename}"{c.reset}, '
            f"line {c.line_no}{frame.lineno}{c.reset}, in {c.frame}{frame.name}{c.reset}\n"
        )
        source = frame._source() or ""
        if not source.strip():
            rows = []
        elif frame.colno is None or frame.end_colno is None:
            rows = [frame.line]
        else:
            from ._carets import underline

            rows = [*underline(source.splitlines(), frame.colno, frame.end_colno, c)]
        rows += [f"{name} = {value}" for name, value in sorted((frame.locals or {}).items())]
        return text + "".join([f"    {row}\n" for row in rows])

    def format(self, **kwargs: Any) -> list[str]:
        """Return the text of each frame, with long runs of the same one abridged."""
        options = {"colorize": kwargs.get("colorize", False)}
        described = ((frame, self.format_frame_summary(frame, **options)) for frame in self)
        shown = [((frame.filename, frame.lineno, frame.name), text) for frame, text in described if text is not None]
        result = []
        for _, run in groupby(shown, lambda pair: pair[0]):
            texts = [text for _, text in run]
            result += texts[:_RECURSIVE_CUTOFF]
            if (more := len(texts) - _RECURSIVE_CUTOFF) > 0:
                result.append(f"  [Previous line repeated {more} more time{'s' * (more > 1)}]\n")
        return result
