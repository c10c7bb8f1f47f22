"""Guessing the format of a sample of delimited text."""

import sys
from _csv import Error

from ._dialects import QUOTE_MINIMAL, Dialect

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "csv"  # the __module__ of what follows


def _most_common(items: list[Any]) -> Any:
    return max(dict.fromkeys(items), key=items.count)


def _could_delimit(char: str) -> bool:
    return not (char.isalnum() or char in "_\r\n\"'")


def _quoted_fields(sample: str) -> list[tuple[str, str, str, str, bool]]:
    """Return, for each quoted field: its quote, its text, the delimiters around it, and whether a space leads it."""
    found, text, i = [], f"\n{sample}\n", 1
    while i < len(text):
        quote, end = text[i], -1
        if quote in "\"'":
            spaced = text[i - 1] == " " and _could_delimit(text[i - 2])
            before = text[i - 1 - spaced]
            if before == "\n" or _could_delimit(before):
                end = text.find(quote, i + 1)
            while end >= 0 and not (
                text[end + 1] in (before, "\r", "\n") or before == "\n" and _could_delimit(text[end + 1])
            ):
                end = text.find(quote, end + 1)
        if end >= 0:
            found.append(
                (
                    quote,
                    text[i + 1 : end],
                    before.strip("\r\n"),
                    text[end + 1].strip("\r\n"),
                    spaced or before == "\n" and text[end + 2 : end + 3] == " ",
                )
            )
        i = max(i, end) + 1
    return found


def _cell_kind(cell: str) -> Any:
    try:
        complex(cell)
    except (ValueError, OverflowError):  # fmt: skip
        return len(cell)
    return complex


class Sniffer:
    """Guesses the format of a sample."""

    def __init__(self) -> None:
        self.preferred = [",", "\t", ";", " ", ":"]

    def sniff(self, sample: str, delimiters: Any = None) -> type[Dialect]:
        """Return the dialect of a sample, whose delimiter may be limited to some candidates."""
        fields = _quoted_fields(sample)
        quote = _most_common([field[0] for field in fields]) if fields else '"'
        votes = [
            (d, spaced)
            for _, _, before, after, spaced in fields
            if (d := before or after) and (delimiters is None or d in delimiters)
        ]
        if votes:
            separator = _most_common([d for d, _ in votes])
            spaced = all(spaced for d, spaced in votes if d == separator)
        else:
            lines = [line for line in sample.split("\n") if line]
            separator = self._steadiest(lines, delimiters)
            spaced = lines[0].count(separator) == lines[0].count(separator + " ")

        class dialect(Dialect):
            _name = "sniffed"
            delimiter, quotechar, lineterminator = separator, quote, "\r\n"
            doublequote, skipinitialspace, quoting = any(quote in field[1] for field in fields), spaced, QUOTE_MINIMAL

        return dialect

    def _steadiest(self, lines: list[str], delimiters: Any) -> str:
        """Return the character that occurs equally often on the greatest share of the lines."""
        scores = {}
        for char in set("".join(lines)):
            if char.isascii() and (delimiters is None or char in delimiters):
                counts = [line.count(char) for line in lines]
                if usual := _most_common(counts):
                    scores[char] = counts.count(usual), usual
        agreeing = max(scores.values(), default=(0, 0))[0]
        if not lines or agreeing < 0.95 * len(lines):
            raise Error("Could not determine delimiter")
        best = [char for char in scores if scores[char][0] == agreeing]
        return next((char for char in self.preferred if char in best), None) or max(
            best, key=lambda char: (scores[char], char)
        )

    def has_header(self, sample: str) -> bool:
        """Guess whether the first row is a header, by how it differs from the uniform columns below it."""
        header, *rows = sys.modules["csv"].reader(sample.splitlines(keepends=True)[:22], self.sniff(sample))
        rows = [row for row in rows if len(row) == len(header)]
        score = 0
        for column, title in enumerate(header):
            kinds = {_cell_kind(row[column]) for row in rows}
            if len(kinds) <= 1:
                score += -1 if kinds & {_cell_kind(title), len(title)} else 1
        return score > 0
