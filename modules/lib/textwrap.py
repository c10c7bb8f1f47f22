"""Wrap, fill, shorten, indent and dedent text."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["TextWrapper", "wrap", "fill", "dedent", "indent", "shorten"]

_SPACES = "\t\n\v\f\r "  # only these allow a break; a no-break space must not
_TO_BLANKS = str.maketrans(_SPACES, " " * len(_SPACES))


def _is_word(c: str) -> bool:
    return c.isalnum() or c == "_"


def _is_letter(c: str) -> bool:
    return _is_word(c) and not c.isdecimal()


def _hyphen_breaks(word: str) -> Iterator[int]:
    """Yield where a word may break: after the hyphen of a compound, and around a dash."""

    def at(i: int) -> str:
        return word[i : i + 1] if i >= 0 else ""

    def two_letters(i: int, step: int) -> bool:
        return _is_letter(at(i)) and _is_letter(at(i + step * (2 if at(i + step) == "-" else 1)))

    i = word.find("-", 1)
    while i > 0:
        end = len(word) - len(word[i:].lstrip("-"))
        if end - i == 1:
            if two_letters(i - 1, -1) and two_letters(end, 1):
                yield end
        elif (_is_word(word[i - 1]) or word[i - 1] in "!\"'&.,?") and _is_word(at(end)):
            yield from (i, end)
        i = word.find("-", end)


def _ends_sentence(word: str) -> bool:
    if word.endswith(("'", '"')):
        word = word[:-1]
    return word.endswith((".", "!", "?")) and "a" <= word[-2:-1] <= "z"


class TextWrapper:
    """Settings for wrapping paragraphs. Each argument is also an attribute."""

    def __init__(
        self,
        width: int = 70,
        initial_indent: str = "",
        subsequent_indent: str = "",
        expand_tabs: bool = True,
        replace_whitespace: bool = True,
        fix_sentence_endings: bool = False,
        break_long_words: bool = True,
        drop_whitespace: bool = True,
        break_on_hyphens: bool = True,
        tabsize: int = 8,
        *,
        max_lines: int | None = None,
        placeholder: str = " [...]",
    ) -> None:
        self.width, self.max_lines, self.placeholder = width, max_lines, placeholder
        self.initial_indent, self.subsequent_indent = initial_indent, subsequent_indent
        self.expand_tabs, self.tabsize = expand_tabs, tabsize
        self.replace_whitespace, self.drop_whitespace = replace_whitespace, drop_whitespace
        self.break_long_words, self.break_on_hyphens = break_long_words, break_on_hyphens
        self.fix_sentence_endings = fix_sentence_endings

    def _split(self, text: str) -> list[str]:
        """Cut text into runs of spaces and pieces that stay on one line."""
        pieces: list[str] = []
        start, size = 0, len(text)
        while start < size:
            blank, end = text[start] in _SPACES, start + 1
            while end < size and (text[end] in _SPACES) == blank:
                end += 1
            word, start, done = text[start:end], end, 0
            if self.break_on_hyphens and "-" in word:
                for cut in _hyphen_breaks(word):
                    pieces.append(word[done:cut])
                    done = cut
            pieces.append(word[done:])
        return pieces

    def _pieces(self, text: str) -> list[str]:
        if self.expand_tabs:
            text = text.expandtabs(self.tabsize)
        if self.replace_whitespace:
            text = text.translate(_TO_BLANKS)
        pieces = self._split(text)
        if self.fix_sentence_endings:
            for i in range(1, len(pieces)):
                if pieces[i] == " " and _ends_sentence(pieces[i - 1]):
                    pieces[i] = "  "
        return pieces

    def _take_line(self, pending: list[str], width: int) -> list[str]:
        """Pop the pieces of one line off the end of pending."""
        line, room = [], width
        while pending and len(pending[-1]) <= room:
            room -= len(pending[-1])
            line.append(pending.pop())
        if pending and len(word := pending[-1]) > width:
            cut = room if width > 0 else 1
            if self.break_long_words and cut > 0:
                hyphen = word.rfind("-", 0, cut) if self.break_on_hyphens else -1
                if hyphen > 0 and word[:hyphen].strip("-"):
                    cut = hyphen + 1
                line.append(word[:cut])
                pending[-1:] = [word[cut:]] if word[cut:] else []
            elif not line:
                line.append(pending.pop())
        if line and self._droppable(line[-1]):
            line.pop()
        return line

    def _droppable(self, piece: str) -> bool:
        return self.drop_whitespace and not piece.strip()

    def _truncate(self, lines: list[str], prefix: str, line: list[str]) -> list[str]:
        """End lines with as much of line as fits before the placeholder."""
        for count in range(len(line), 0, -1):
            candidate = prefix + "".join(line[:count]) + self.placeholder
            if line[count - 1].strip() and len(candidate) <= self.width:
                return [*lines, candidate]
        if lines and len(candidate := lines[-1].rstrip() + self.placeholder) <= self.width:
            return [*lines[:-1], candidate]
        return [*lines, prefix + self.placeholder.lstrip()]

    def wrap(self, text: str) -> list[str]:
        """Return one paragraph as lines of at most self.width characters, without newlines."""
        pending = self._pieces(text)[::-1]
        if self.width <= 0:
            raise ValueError(f"invalid width {self.width!r} (must be > 0)")
        if self.max_lines is not None:
            last_prefix = self.subsequent_indent if self.max_lines > 1 else self.initial_indent
            if len(last_prefix + self.placeholder.lstrip()) > self.width:
                raise ValueError("placeholder too large for max width")
        lines: list[str] = []
        while pending:
            if lines and self._droppable(pending[-1]):
                pending.pop()
            prefix = self.subsequent_indent if lines else self.initial_indent
            if not (line := self._take_line(pending, self.width - len(prefix))):
                continue
            joined = prefix + "".join(line)
            if self.max_lines is not None and len(lines) + 1 >= self.max_lines:
                more = len(pending) > 1 or (pending and not self._droppable(pending[0]))
                if more or len(joined) > self.width:
                    return self._truncate(lines, prefix, line)
            lines.append(joined)
        return lines

    def fill(self, text: str) -> str:
        """Like wrap, but return one string."""
        return "\n".join(self.wrap(text))


def wrap(text: str, width: int = 70, **kwargs: Any) -> list[str]:
    """Return a paragraph as lines. The options are those of TextWrapper."""
    return TextWrapper(width, **kwargs).wrap(text)


def fill(text: str, width: int = 70, **kwargs: Any) -> str:
    """Like wrap, but return one string."""
    return TextWrapper(width, **kwargs).fill(text)


def shorten(text: str, width: int, **kwargs: Any) -> str:
    """Collapse white space, then drop words from the end until the text fits."""
    return fill(" ".join(text.split()), width, max_lines=1, **kwargs)


def dedent(text: str) -> str:
    """Remove the leading spaces and tabs that all lines share, and empty the blank lines."""
    if not isinstance(text, str):
        raise TypeError(f"expected str object, not {type(text).__qualname__!r}")
    lines = [line if line.strip() else "" for line in text.split("\n")]
    first = next(filter(None, lines), "")
    margin = first[: len(first) - len(first.lstrip(" \t"))]
    for line in filter(None, lines):
        while not line.startswith(margin):
            margin = margin[:-1]
    return "\n".join([line[len(margin) :] for line in lines])


def indent(text: str, prefix: str, predicate: Callable[[str], object] | None = None) -> str:
    """Put prefix before the lines that predicate accepts, by default those that are not blank."""
    wanted = str.strip if predicate is None else predicate
    return "".join([prefix + line if wanted(line) else line for line in text.splitlines(keepends=True)])
