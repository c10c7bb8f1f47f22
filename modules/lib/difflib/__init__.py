"""Compare sequences, and describe the differences between texts."""

from ._matcher import Match, SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any

    type Lines = Sequence[str]
    type IsJunk = Callable[[str], bool] | None
del TYPE_CHECKING

__all__ = [
    "get_close_matches", "ndiff", "restore", "SequenceMatcher", "Differ", "IS_CHARACTER_JUNK",
    "IS_LINE_JUNK", "context_diff", "unified_diff", "diff_bytes", "HtmlDiff", "Match",
]  # fmt: skip

_SIMILAR = 0.74999  # the ratio above which a line counts as an edit of another
_REACH = 10  # how many lines away its counterpart is looked for


def __getattr__(name: str) -> object:
    if name != "HtmlDiff":
        raise AttributeError(f"module 'difflib' has no attribute {name!r}")
    from ._html import HtmlDiff

    return HtmlDiff


def _ratios(matcher: SequenceMatcher) -> Iterator[float]:
    """Yield ever dearer and tighter upper bounds of the ratio, and last the ratio."""
    return (measure() for measure in (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio))


def get_close_matches(word: Any, possibilities: Iterable[Any], n: int = 3, cutoff: float = 0.6) -> list[Any]:
    """Return up to n possibilities whose similarity to word is at least cutoff, best first."""
    if not n > 0:
        raise ValueError(f"n must be > 0: {n!r}")
    if not 0 <= cutoff <= 1:
        raise ValueError(f"cutoff must be in [0.0, 1.0]: {cutoff!r}")
    matcher, scored = SequenceMatcher(b=word), []
    for candidate in possibilities:
        matcher.set_seq1(candidate)
        if all(ratio >= cutoff for ratio in _ratios(matcher)):
            scored.append((matcher.ratio(), candidate))
    return [candidate for _, candidate in sorted(scored, reverse=True)[:n]]


def IS_LINE_JUNK(line: str) -> bool:
    """Tell whether a line is blank, or holds just a #."""
    return line.strip() in ("", "#")


def IS_CHARACTER_JUNK(ch: str, ws: str = " \t") -> bool:
    return ch in ws


def _prefixed(prefix: str, lines: Iterable[str]) -> list[str]:
    return [f"{prefix}{line}" for line in lines]


class Differ:
    """Lists all lines of two texts, marked '- ', '+ ' or '  ', with '? ' guides to small edits."""

    def __init__(self, linejunk: IsJunk = None, charjunk: IsJunk = None) -> None:
        self.linejunk, self.charjunk = linejunk, charjunk

    def compare(self, a: Lines, b: Lines) -> Iterator[str]:
        for tag, i1, i2, j1, j2 in SequenceMatcher(self.linejunk, a, b).get_opcodes():
            yield from _prefixed("  ", a[i1:i2]) if tag == "equal" else self._changed(a[i1:i2], b[j1:j2])

    def _changed(self, old: Lines, new: Lines) -> Iterator[str]:
        matcher = SequenceMatcher(self.charjunk)
        done_old = done_new = 0
        for j, line in enumerate(new):
            matcher.set_seq2(line)
            best, counterpart = _SIMILAR, None
            for i in range(max(j - _REACH, done_old), min(j + _REACH + 1, len(old))):
                matcher.set_seq1(old[i])
                if all(ratio > best for ratio in _ratios(matcher)):
                    best, counterpart = matcher.ratio(), i
            if counterpart is not None:
                yield from self._unrelated(old[done_old:counterpart], new[done_new:j])
                yield from self._edited(old[counterpart], line)
                done_old, done_new = counterpart + 1, j + 1
        yield from self._unrelated(old[done_old:], new[done_new:])

    def _unrelated(self, old: Lines, new: Lines) -> list[str]:
        removed, added = _prefixed("- ", old), _prefixed("+ ", new)
        return added + removed if len(added) < len(removed) else removed + added

    def _edited(self, old: str, new: str) -> Iterator[str]:
        if old == new:
            yield "  " + old
            return
        opcodes = SequenceMatcher(self.charjunk, old, new).get_opcodes()
        for sign, line, at in ("-", old, 1), ("+", new, 3):
            marks = "".join([{"equal": " ", "replace": "^"}.get(op[0], sign) * (op[at + 1] - op[at]) for op in opcodes])
            guide = "".join([c if mark == " " and c.isspace() else mark for c, mark in zip(line, marks)]).rstrip()
            yield f"{sign} {line}"
            if guide:
                yield f"? {guide}\n"


def ndiff(a: Lines, b: Lines, linejunk: IsJunk = None, charjunk: IsJunk = IS_CHARACTER_JUNK) -> Iterator[str]:
    """Compare two lists of lines with a Differ."""
    return Differ(linejunk, charjunk).compare(a, b)


def restore(delta: Iterable[str], which: int) -> Iterator[str]:
    """Recover the first or second text from the output of ndiff."""
    if int(which) not in (1, 2):
        raise ValueError(f"unknown delta choice (must be 1 or 2): {which!r}")
    yield from (line[2:] for line in delta if line[:2] in ("  ", "- " if int(which) == 1 else "+ "))


def _hunks(a: Lines, b: Lines, n: int, *labels: str) -> list[list[Any]]:
    for lines in a, b:
        if isinstance(lines, str):
            raise TypeError("input must be a sequence of strings, not str")
        if lines and not isinstance(lines[0], str):
            raise TypeError(f"lines to compare must be str, not {type(lines[0]).__name__} ({lines[0]!r})")
    for label in labels:
        if not isinstance(label, str):
            raise TypeError(f"all arguments must be str, not: {label!r}")
    return list(SequenceMatcher(None, a, b).get_grouped_opcodes(n))


def _span(start: int, stop: int, unified: bool) -> str:
    if unified and stop - start != 1:
        return f"{min(start + 1, stop)},{stop - start}"
    return f"{start + 1},{stop}" if stop - start > 1 else str(stop)


def unified_diff(
    a: Lines,
    b: Lines,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yield the changes as diff -u shows them, with n lines of context."""
    hunks = _hunks(a, b, n, fromfile, tofile, fromfiledate, tofiledate, lineterm)
    for mark, name, date in [("---", fromfile, fromfiledate), ("+++", tofile, tofiledate)] if hunks else ():
        yield f"{mark} {name}{date and '\t' + date}{lineterm}"
    for hunk in hunks:
        yield f"@@ -{_span(hunk[0][1], hunk[-1][2], True)} +{_span(hunk[0][3], hunk[-1][4], True)} @@{lineterm}"
        for tag, i1, i2, j1, j2 in hunk:
            yield from (
                _prefixed(" ", a[i1:i2]) if tag == "equal" else _prefixed("-", a[i1:i2]) + _prefixed("+", b[j1:j2])
            )


def context_diff(
    a: Lines,
    b: Lines,
    fromfile: str = "",
    tofile: str = "",
    fromfiledate: str = "",
    tofiledate: str = "",
    n: int = 3,
    lineterm: str = "\n",
) -> Iterator[str]:
    """Yield the changes as diff -c shows them, with n lines of context."""
    hunks = _hunks(a, b, n, fromfile, tofile, fromfiledate, tofiledate, lineterm)
    for mark, name, date in [("***", fromfile, fromfiledate), ("---", tofile, tofiledate)] if hunks else ():
        yield f"{mark} {name}{date and '\t' + date}{lineterm}"
    prefixes = {"equal": "  ", "replace": "! ", "delete": "- ", "insert": "+ "}
    for hunk in hunks:
        yield "*" * 15 + lineterm
        for rule, lines, at in ("*", a, 1), ("-", b, 3):
            yield f"{rule * 3} {_span(hunk[0][at], hunk[-1][at + 1], False)} {rule * 4}{lineterm}"
            if any(op[0] != "equal" and op[at] < op[at + 1] for op in hunk):
                for op in hunk:
                    yield from _prefixed(prefixes[op[0]], lines[op[at] : op[at + 1]])


def diff_bytes(
    dfunc: Callable[..., Iterable[str]],
    a: Iterable[bytes],
    b: Iterable[bytes],
    fromfile: bytes = b"",
    tofile: bytes = b"",
    fromfiledate: bytes = b"",
    tofiledate: bytes = b"",
    n: int = 3,
    lineterm: bytes = b"\n",
) -> Iterator[bytes]:
    """Apply unified_diff or context_diff to lines of bytes."""

    def text(data: Any) -> str:
        if not hasattr(data, "decode"):
            raise TypeError(f"all arguments must be bytes, not {type(data).__name__} ({data!r})")
        return data.decode("ascii", "surrogateescape")

    labels = map(text, (fromfile, tofile, fromfiledate, tofiledate))
    for line in dfunc([*map(text, a)], [*map(text, b)], *labels, n, text(lineterm)):
        yield line.encode("ascii", "surrogateescape")
