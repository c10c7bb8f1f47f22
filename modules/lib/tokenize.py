"""Split source into tokens, comments and blank lines included, and join them again."""

import builtins
import io
import token
from collections import namedtuple
from token import *  # noqa: F403

import _syntax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["tokenize", "generate_tokens", "detect_encoding", "untokenize", "TokenInfo", "open", "TokenError"]
__all__ += token.__all__

_BOM = b"\xef\xbb\xbf"
_STRING_STARTS = (token.STRING, token.FSTRING_START, token.TSTRING_START)
_STRING_ENDS = (token.STRING, token.FSTRING_END, token.TSTRING_END)


class TokenError(Exception):
    """The source cannot be split, as when it ends inside a string or brackets."""


class TokenInfo(namedtuple("TokenInfo", "type string start end line")):
    @property
    def exact_type(self) -> int:
        return token.EXACT_TOKEN_TYPES.get(self.string, self.type) if self.type == token.OP else self.type

    def __repr__(self) -> str:
        rest = "string={!r}, start={!r}, end={!r}, line={!r}".format(*self[1:])
        return f"TokenInfo(type={self.type} ({token.tok_name[self.type]}), {rest})"


def _tokens(source: str) -> Iterator[TokenInfo]:
    found, fault = _syntax.tokens(source)
    lines = [*io.StringIO(source, "\n")]

    def column(row: int, offset: int) -> int:
        if row > len(lines) or lines[row - 1].isascii():
            return offset
        data = lines[row - 1].encode(errors="surrogatepass")
        return len(data[:offset].decode(errors="surrogatepass")) + max(0, offset - len(data))

    for name, row, offset, end_row, end_offset in found:
        start, end = column(row, offset), column(end_row, end_offset)
        rows = lines[row - 1 : end_row]
        text = "".join([*rows[:-1], rows[-1][:end]])[start:] if rows else ""
        yield TokenInfo(getattr(token, name), text, (row, start), (end_row, end), "".join(rows))
    if fault:
        kind, message, row, offset = fault
        if kind != "SyntaxError":
            raise getattr(builtins, kind)(message, ("<string>", row, offset, lines[row - 1].rstrip("\n")))
        if message.endswith("was never closed") or message.startswith("unexpected EOF"):
            raise TokenError("unexpected EOF in multi-line statement", (len(lines), 0))
        raise TokenError("EOF in multi-line string" if "triple-quoted string" in message else message, (row, offset))


def generate_tokens(readline: Callable[[], str]) -> Iterator[TokenInfo]:
    """Yield the tokens of the lines that readline returns."""
    yield from _tokens("".join(iter(readline, "")))


def tokenize(readline: Callable[[], bytes]) -> Iterator[TokenInfo]:
    """Like generate_tokens, for lines of bytes. The first token names their encoding."""
    encoding, head = detect_encoding(readline)
    encoding = encoding.removesuffix("-sig")
    yield TokenInfo(token.ENCODING, encoding, (0, 0), (0, 0), "")
    yield from _tokens(b"".join([*head, *iter(readline, b"")]).decode(encoding))


def detect_encoding(readline: Callable[[], bytes]) -> tuple[str, list[bytes]]:
    """Return a file's encoding, and the one or two lines that were read to find it."""
    lines = iter(readline, b"")
    first = next(lines, b"")
    marked = first.startswith(_BOM)
    head = [first.removeprefix(_BOM)]
    if not _syntax.declared_encoding(head[0]) and first.removeprefix(_BOM).lstrip(b" \t\f")[:1] in b"#\r\n":
        head.append(next(lines, b""))
    encoding = _syntax.declared_encoding(b"".join(head)) or "utf-8"
    if marked and encoding != "utf-8":
        raise SyntaxError("encoding problem: utf-8")
    try:
        b"".join(head).decode(encoding)
    except LookupError:
        raise SyntaxError(f"unknown encoding: {encoding}") from None
    except UnicodeError:
        raise SyntaxError("invalid or missing encoding declaration") from None
    return encoding + "-sig" * marked, [line for line in head if line]


def open(filename: Any) -> io.TextIOWrapper:
    """Open a source file for reading, in its own encoding."""
    with builtins.open(filename, "rb") as file:
        encoding = detect_encoding(file.readline)[0]
    return builtins.open(filename, encoding=encoding)


def _doubled_braces(kind: int, text: str) -> str:
    if kind not in (token.FSTRING_MIDDLE, token.TSTRING_MIDDLE):
        return text
    first, *named = text.split("\\N{")
    parts = [("", "", first), *(part.partition("}") for part in named)]
    return "\\N{".join([name + end + rest.replace("{", "{{").replace("}", "}}") for name, end, rest in parts])


def _blank(text: str) -> str:
    return "".join([c if c in "\t\f" else " " for c in text])


def untokenize(iterable: Iterable[Any]) -> Any:
    """Join tokens into source, in bytes if they name an encoding. Pairs of type and string will do."""
    pieces, encoding, indents = [], None, [""]
    row, col, line, fresh_line, previous = 1, 0, "", True, None
    for kind, text, *place in iterable:
        if kind == token.ENCODING:
            encoding = text
        elif kind in (token.INDENT, token.DEDENT):
            indents = [*indents, text] if kind == token.INDENT else indents[:-1]
        elif kind != token.ENDMARKER:
            ends_line, written = kind in (token.NEWLINE, token.NL), _doubled_braces(kind, text)
            if fresh_line and not ends_line and (not place or place[0][1] >= len(indents[-1])):
                pieces.append(indents[-1])
                col = len(indents[-1])
            if place:
                (start_row, start_col), (end_row, end_col) = place[:2]
                if (start_row, start_col) < (row, col):
                    raise ValueError(f"start ({start_row},{start_col}) precedes previous end ({row},{col})")
                if start_row > row:
                    pieces.append(_blank(line.rstrip("\\\r\n").rpartition("\n")[2][col:]) + "\\\n" * (start_row - row))
                    col = 0
                line = place[2] if place[2:] else ""
                pieces.append(_blank(line[col:start_col].ljust(start_col - col)))
                row, col = (end_row + 1, 0) if ends_line else (end_row, end_col + len(written) - len(text))
            elif kind in (token.NAME, token.NUMBER):
                written += " "
            elif (previous in _STRING_ENDS and kind in _STRING_STARTS) or (
                previous == kind == token.OP and pieces[-1][-1] + text == "{{"
            ):
                written = " " + written  # or two strings, or two braces, would read as one token
            previous = kind
            pieces.append(written)
            fresh_line = ends_line
    return "".join(pieces).encode(encoding) if encoding else "".join(pieces)


if __name__ == "__main__":
    import sys

    with builtins.open(sys.argv[1], "rb") if sys.argv[1:] else sys.stdin.buffer as stream:
        for each in tokenize(stream.readline):
            extent = "{},{}-{},{}:".format(*each.start, *each.end)
            print(f"{extent:20}{token.tok_name[each.type]:15}{each.string!r:15}")
