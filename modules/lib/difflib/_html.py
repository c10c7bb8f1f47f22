"""Show two texts side by side in HTML."""

from itertools import zip_longest

from . import IS_CHARACTER_JUNK
from ._matcher import SequenceMatcher

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

__name__ = "difflib"  # the __module__ of what follows

_STYLE = """table.diff {font-family: monospace} table.diff td {white-space: pre-wrap; word-break: break-all}
.diff_header {background: #ddd; text-align: right}
.diff_add {background: #afa} .diff_chg {background: #ff7} .diff_sub {background: #faa}"""

_CLASSES = {"insert": "diff_add", "delete": "diff_sub", "replace": "diff_chg"}
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def _marked(tag: str, text: str) -> str:
    text = text.translate(_ESCAPES)
    return f'<span class="{_CLASSES[tag]}">{text}</span>' if text and tag in _CLASSES else text


class HtmlDiff:
    """Makes a table, or a page, in which the changes within each line are highlighted."""

    def __init__(
        self, tabsize: int = 8, wrapcolumn: int | None = None, linejunk: Any = None, charjunk: Any = IS_CHARACTER_JUNK
    ) -> None:
        self._tabsize, self._wrapcolumn, self._linejunk, self._charjunk = tabsize, wrapcolumn, linejunk, charjunk

    def _rows(self, a: list[str], b: list[str], opcodes: list[Any]) -> Iterator[str]:
        width = f' style="max-width: {self._wrapcolumn}ch"' if self._wrapcolumn else ""
        for _, i1, i2, j1, j2 in opcodes:
            for i, j in zip_longest(range(i1 + 1, i2 + 1), range(j1 + 1, j2 + 1)):
                old, new = a[i - 1] if i else "", b[j - 1] if j else ""
                edits = SequenceMatcher(self._charjunk, old, new).get_opcodes()
                left = "".join([_marked(tag, old[start:stop]) for tag, start, stop, _, _ in edits])
                right = "".join([_marked(tag, new[start:stop]) for tag, _, _, start, stop in edits])
                cells = [
                    f'<td class="diff_header">{n or ""}</td><td{width}>{t}</td>' for n, t in ((i, left), (j, right))
                ]
                yield f"<tr>{''.join(cells)}</tr>\n"

    def make_table(
        self,
        fromlines: Sequence[str],
        tolines: Sequence[str],
        fromdesc: str = "",
        todesc: str = "",
        context: bool = False,
        numlines: int = 5,
    ) -> str:
        """Return a table of all lines or, with context, of those within numlines of a change."""
        a, b = ([line.rstrip("\n").expandtabs(self._tabsize) for line in text] for text in (fromlines, tolines))
        matcher = SequenceMatcher(self._linejunk, a, b)
        groups = matcher.get_grouped_opcodes(numlines) if context else [matcher.get_opcodes()]
        head = "".join([f'<th colspan="2" class="diff_header">{title}</th>' for title in (fromdesc, todesc)])
        bodies = "".join([f"<tbody>\n{''.join(self._rows(a, b, group))}</tbody>\n" for group in groups])
        return f'<table class="diff" rules="groups">\n<thead><tr>{head}</tr></thead>\n{bodies}</table>'

    def make_file(self, *args: Any, charset: str = "utf-8", **kwargs: Any) -> str:
        """Return a whole page around what make_table returns."""
        head = f'<head><meta charset="{charset}"><title>Differences</title><style>{_STYLE}</style></head>'
        page = f"<!DOCTYPE html>\n<html>\n{head}\n<body>\n{self.make_table(*args, **kwargs)}\n</body>\n</html>\n"
        return page.encode(charset, "xmlcharrefreplace").decode(charset)
