"""Underline the failing expression in its source lines.

The expression is marked with ^. If it is a call, a subscript or a binary
operation, only its brackets or operator get ^ and the rest gets ~.
"""

import _ast
from itertools import groupby
from textwrap import dedent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    type Place = tuple[int, int]  # row from 0, column in characters


def _column(line: str, byte_offset: int) -> int:
    return len(line.encode(errors="surrogatepass")[:byte_offset].decode(errors="replace"))


def _cells(character: str) -> int:
    if character.isascii():
        return 1
    import unicodedata

    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _parse(source: str, mode: str) -> Any:
    try:
        return compile(source, "<traceback>", mode, _ast.PyCF_ONLY_AST, dont_inherit=True)
    except SyntaxError, ValueError, RecursionError:
        return None


def _code_after(rows: list[str], node: Any) -> Iterator[tuple[Place, str]]:
    """Yield the characters after a node that are no space, comment or closing parenthesis."""
    first = node.end_lineno - 2
    for row in range(first, len(rows)):
        start = _column(rows[row], node.end_col_offset) if row == first else 0
        for col, character in enumerate(rows[row][start:].partition("#")[0], start):
            if character not in " \t\f\\)":
                yield (row, col), character


def _focus(rows: list[str], start: Place, end: Place) -> tuple[Place, Place] | None:
    """Find the brackets or the operator of the expression between two places."""
    rows = [*rows[:-1], rows[-1][: end[1]]]
    rows[0] = " " * start[1] + rows[0][start[1] :]
    tree = _parse("\n".join(["(", *rows, ")"]), "eval")
    match tree and tree.body:
        case _ast.Call(func=left) | _ast.Subscript(value=left):
            return next(_code_after(rows, left))[0], end
        case _ast.BinOp(left=left, op=op):
            row, col = next(_code_after(rows, left))[0]
            return (row, col), (row, col + 1 + isinstance(op, _ast.Pow | _ast.FloorDiv | _ast.LShift | _ast.RShift))
    return None


def _is_the_only_call(rows: list[str], start: Place, end: Place) -> bool:
    """Tell whether the expression is the call in `return f(...)` or `x = f(...)`."""
    tree = _parse("\n".join(rows), "exec")
    match tree and tree.body[:1]:
        case [_ast.Return(value=_ast.Call(func=_ast.Name()) as call)]:
            pass
        case [_ast.Assign(targets=[_ast.Name()], value=_ast.Call() as call)]:
            pass
        case _:
            return False
    return (call.lineno - 1, call.col_offset, call.end_lineno, call.end_col_offset) == (*start, len(rows), end[1])


def underline(lines: list[str], colno: int, end_colno: int, colours: Any) -> Iterator[str]:
    """Yield the rows to show for an expression that runs from the first line to the last."""
    rows = dedent("\n".join(lines)).split("\n")
    margin = len(lines[0]) - len(rows[0])
    start = (0, max(0, _column(lines[0], colno) - margin))
    end = (len(rows) - 1, max(0, _column(lines[-1], end_colno) - margin))
    focus = _focus(rows, start, end)
    partial = focus or rows[0][: start[1]].strip() or rows[-1][end[1] :].strip()
    marked = partial and not _is_the_only_call(rows, start, end)

    def mark(row: int, col: int) -> str:
        if not start <= (row, col) < end or not rows[row][: col + 1].strip():
            return " "
        return "~" if focus and not focus[0] <= (row, col) < focus[1] else "^"

    def render(row: int) -> Iterator[str]:
        if not marked:
            yield rows[row]
            return
        text = marks = ""
        for symbol, run in groupby(enumerate(rows[row]), lambda pair: mark(row, pair[0])):
            part = "".join([character for _, character in run])
            colour = {"^": colours.error_highlight, "~": colours.error_range}.get(symbol, "")
            reset = colour and colours.reset
            text += colour + part + reset
            marks += colour + symbol * sum(map(_cells, part)) + reset
        yield from (text, marks.rstrip(" "))

    wanted = {0, end[0]} | {row + near for row, _ in focus or () for near in (-1, 0, 1)}
    for shown, run in groupby(range(len(rows)), wanted.__contains__):
        numbers = list(run)
        if shown or len(numbers) == 1:
            for row in numbers:
                yield from render(row)
        else:
            yield f"...<{len(numbers)} lines>..."
