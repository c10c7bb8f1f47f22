"""Exceptions reduced to plain data, and their text."""

import sys

from ._hints import hint, keyword_typo
from ._stack import StackSummary, palette, text_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from types import TracebackType
    from typing import Any, Self, TextIO

__name__ = "traceback"  # the __module__ of what follows

_CAUSED = "\nThe above exception was the direct cause of the following exception:\n\n"
_DURING = "\nDuring handling of the above exception, another exception occurred:\n\n"
_FORGOT_COMMA = "invalid syntax. Perhaps you forgot a comma?"


def _format_final_exc_line(etype: str | None, value: object, *, colorize: bool = False) -> str:
    c = palette(colorize)
    message = "" if value is None else text_of(value, "exception")
    return f"{c.type}{etype}{c.reset}" + (message and f": {c.message}{message}{c.reset}") + "\n"


def _type_name(cls: type) -> str:
    module: object = cls.__module__
    if module in ("__main__", "builtins"):
        return cls.__qualname__
    return f"{module if isinstance(module, str) else '<unknown>'}.{cls.__qualname__}"


def _boxed(texts: Iterable[str], depth: int, edge: str = "|") -> Iterator[str]:
    """Put text inside the box of an exception group that is depth levels deep."""
    margin = f"{'  ' * depth}{edge} " if depth else ""
    return ("".join([margin + line for line in text.splitlines(keepends=True)]) for text in texts)


def _count(n: int, noun: str) -> str:
    return f"{n} more {noun}{'s' * (n > 1)}"


class TracebackException:
    """All that is needed to print an exception later, without keeping its frames alive."""

    __cause__: Self | None
    __context__: Self | None
    exceptions: list[Self] | None

    def __init__(
        self,
        exc_type: type[BaseException] | None,
        exc_value: Any,
        exc_traceback: TracebackType | None,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
        save_exc_type: bool = True,
        _seen: set[int] | None = None,
    ) -> None:
        self.max_group_width, self.max_group_depth = max_group_width, max_group_depth
        self.stack = StackSummary._from_traceback(exc_traceback, limit, lookup_lines, capture_locals)
        self._exc_type = exc_type if save_exc_type else None
        self.exc_type_str = None if exc_type is None else _type_name(exc_type)
        self._str = text_of(exc_value, "exception") + hint(exc_value, exc_traceback)
        try:
            self.__notes__: Any = getattr(exc_value, "__notes__", None)
        except Exception as error:
            self.__notes__ = [f"Ignored error getting __notes__: {text_of(error, '__notes__', repr)}"]
        self.__suppress_context__ = getattr(exc_value, "__suppress_context__", False)
        self.__cause__ = self.__context__ = self.exceptions = None
        self._is_syntax_error = exc_type is not None and issubclass(exc_type, SyntaxError)
        if self._is_syntax_error:
            self._copy_location(exc_value)
        if _seen is None:
            self._capture_relatives(
                exc_value, compact, limit=limit, lookup_lines=lookup_lines, capture_locals=capture_locals,
                max_group_width=max_group_width, max_group_depth=max_group_depth,
            )  # fmt: skip

    def _copy_location(self, error: Any) -> None:
        self.filename, self.text, self.msg = error.filename, error.text, error.msg
        self.lineno = None if error.lineno is None else str(error.lineno)
        self.end_lineno = None if error.end_lineno is None else str(error.end_lineno)
        self.offset, self.end_offset = error.offset, error.end_offset
        self._source = (getattr(error, "_metadata", None) or [""])[-1]

    def _capture_relatives(self, root: Any, compact: bool, **options: Any) -> None:
        """Capture causes, contexts and group members. Chains can be long, and circular."""
        seen = {id(root)}
        pending: list[tuple[Any, Any]] = [] if root is None else [(self, root)]

        def capture(error: BaseException) -> TracebackException:
            seen.add(id(error))
            captured = TracebackException(type(error), error, error.__traceback__, _seen=seen, **options)
            pending.append((captured, error))
            return captured

        def unseen(error: BaseException | None) -> TracebackException | None:
            return None if error is None or id(error) in seen else capture(error)

        while pending:
            captured, error = pending.pop()
            captured.__cause__ = unseen(error.__cause__)
            if not compact or (captured.__cause__ is None and not error.__suppress_context__):
                captured.__context__ = unseen(error.__context__)
            if isinstance(error, BaseExceptionGroup):
                captured.exceptions = [capture(member) for member in error.exceptions]

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> Self:
        """Capture an exception with its own traceback."""
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type(self) -> type[BaseException] | None:
        import warnings

        warnings.warn("Deprecated in 3.13. Use exc_type_str instead.", DeprecationWarning, stacklevel=2)
        return self._exc_type

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented

    def __str__(self) -> str:
        return self._str

    def format_exception_only(self, *, show_group: bool = False, _depth: int = 0, **kwargs: Any) -> Iterator[str]:
        """Yield the type, the message and the notes; with show_group, those of members too."""
        colorize = kwargs.get("colorize", False)
        if self._is_syntax_error:
            texts = list(self._syntax_error(palette(colorize)))
        else:
            text = _format_final_exc_line(self.exc_type_str, self._str, colorize=colorize)
            texts = [line + "\n" for line in text[:-1].split("\n")] if _depth else [text]
        yield from ("   " * _depth + text for text in (*texts, *self._notes()))
        for member in (self.exceptions or ()) if show_group else ():
            yield from member.format_exception_only(show_group=True, _depth=_depth + 1, colorize=colorize)

    def _notes(self) -> list[str]:
        notes = self.__notes__
        if notes is None:
            return []
        from collections.abc import Sequence

        if isinstance(notes, str | bytes) or not isinstance(notes, Sequence):
            return [text_of(notes, "__notes__", repr) + "\n"]
        return [line + "\n" for note in notes for line in text_of(note, "note").split("\n")]

    def _point_at_typo(self) -> None:
        if not (isinstance(self.msg, str) and self.msg in ("invalid syntax", _FORGOT_COMMA)):
            return
        if not (self._source and (self.lineno or "").isdecimal()):
            return
        lineno = int(self.lineno or 0)
        if typo := keyword_typo(self._source, lineno):
            word, row, start, end = typo
            self.msg, self.text = (
                f"invalid syntax. Did you mean '{word}'?",
                self._source.splitlines(keepends=True)[row - 1],
            )
            self.lineno = self.end_lineno = str(row)
            self.offset, self.end_offset = start + 1, end + 1

    def _syntax_error(self, c: Any) -> Iterator[str]:
        self._point_at_typo()
        if self.lineno is not None:
            filename = self.filename or "<string>"
            yield f'  File {c.filename}"{filename}"{c.reset}, line {c.line_no}{self.lineno}{c.reset}\n'
        if isinstance(self.text, str) and isinstance(self.offset, int | None):
            yield from self._faulty_line(c)
        where = f" ({self.filename})" if self.lineno is None and self.filename is not None else ""
        message = self.msg or "<no detail available>"
        yield f"{c.type}{self.exc_type_str}{c.reset}: {c.message}{message}{c.reset}{where}\n"

    def _faulty_line(self, c: Any) -> Iterator[str]:
        whole = self.text.rstrip("\n")
        line = whole.lstrip(" \n\f")
        start = self.offset or 0
        end = self.end_offset if isinstance(self.end_offset, int) and self.end_offset else start
        if self.lineno != self.end_lineno:
            end = len(whole) + 1
        start, end = (len(whole) + 1 if self.text and n > len(self.text) else n for n in (start, end))
        width = max(end - start, 1)
        start -= 1 + len(whole) - len(line)
        if start < 0:
            yield f"    {line}\n"
            return
        before, faulty, after = line[:start], line[start : start + width], line[start + width :]
        padding = "".join([character if character.isspace() else " " for character in before])
        yield f"    {before}{c.error_highlight}{faulty}{c.reset}{after}\n"
        yield f"    {padding}{c.error_highlight}{'^' * width}{c.reset}\n"

    def format(self, *, chain: bool = True, **kwargs: Any) -> Iterator[str]:
        """Yield the whole report, in strings of one or more lines."""
        return self._report(chain, kwargs.get("colorize", False), 0)

    def _report(self, chain: bool, colorize: bool, depth: int) -> Iterator[str]:
        story: list[Any] = [self]  # exceptions and the sentences between them, last first
        while chain:
            latest = story[-1]
            if latest.__cause__ is not None:
                story += _CAUSED, latest.__cause__
            elif latest.__context__ is not None and not latest.__suppress_context__:
                story += _DURING, latest.__context__
            else:
                break
        for part in reversed(story):
            if isinstance(part, str):
                yield from _boxed([part], depth)
            elif part.exceptions is None:
                yield from part._own_report("Traceback", colorize, depth, "|")
            elif depth > self.max_group_depth:
                yield from _boxed([f"... (max_group_depth is {self.max_group_depth})\n"], depth)
            else:
                yield from part._own_report("Exception Group Traceback", colorize, depth or 1, "|" if depth else "+")
                yield from part._members(chain, colorize, depth or 1)

    def _own_report(self, title: str, colorize: bool, depth: int, corner: str) -> Iterator[str]:
        if self.stack:
            yield from _boxed([f"{title} (most recent call last):\n"], depth, corner)
            yield from _boxed(self.stack.format(colorize=colorize), depth)
        yield from _boxed(self.format_exception_only(colorize=colorize), depth)

    def _members(self, chain: bool, colorize: bool, depth: int) -> Iterator[str]:
        members, rule, last = self.exceptions or [], "-" * 16, ""
        for i, member in enumerate(members[: self.max_group_width + 1]):
            omitted = i == self.max_group_width
            yield f"{'  ' * depth}{'  ' if i else '+-'}+{rule} {'...' if omitted else i + 1} {rule}\n"
            if omitted:
                texts = _boxed([f"and {_count(len(members) - i, 'exception')}\n"], depth + 1)
            else:
                texts = member._report(chain, colorize, depth + 1)
            for last in texts:
                yield last
        bottom = f"+{'-' * 36}\n"
        if last.lstrip() != bottom:  # a nested group closes its parents too
            yield "  " * (depth + 1) + bottom

    def print(self, *, file: TextIO | None = None, chain: bool = True, **kwargs: Any) -> None:
        """Print the whole report, by default to sys.stderr."""
        for text in self.format(chain=chain, **kwargs):
            print(text, end="", file=sys.stderr if file is None else file)
