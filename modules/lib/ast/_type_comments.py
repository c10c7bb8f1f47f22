"""Attach the `# type:` comments of PEP 484 to a tree, which the parser leaves without them."""

import _ast
import io
import tokenize

from . import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEADERS = _ast.For | _ast.AsyncFor | _ast.With | _ast.AsyncWith | _ast.FunctionDef | _ast.AsyncFunctionDef


def _owner(nodes: list[Any], before: list[tokenize.TokenInfo]) -> Any:
    """Return the node that a comment describes, given the code tokens before it."""
    last = before[-1]
    end = last.end[0], len(last.line.splitlines()[-1][: last.end[1]].encode())
    started = [node for node in nodes if (node.lineno, node.col_offset) < end]
    statement = max(
        (node for node in started if isinstance(node, _ast.stmt)), key=lambda node: (node.lineno, node.col_offset)
    )
    if isinstance(statement, _ast.Assign):
        return statement if (statement.end_lineno, statement.end_col_offset) == end else None
    if not isinstance(statement, _HEADERS):
        return None
    if last.string == ":":
        return statement
    parameters = [node for node in started if isinstance(node, _ast.arg) and node in walk(statement)]
    return max(parameters, key=lambda node: (node.lineno, node.col_offset), default=None)


def attach(tree: Any, source: str, filename: str) -> None:
    nodes = [node for node in walk(tree) if hasattr(node, "col_offset")]
    code: list[tokenize.TokenInfo] = []
    for token in tokenize.generate_tokens(io.StringIO(source, None).readline):
        if token.type != tokenize.COMMENT:
            code += [token] if token.string.strip() else []
            continue
        before, marker, text = token.string[1:].partition("type:")
        if before.strip() or not marker:
            continue
        text = text.lstrip(" \t")
        if text.startswith("ignore") and not text[6:7].isalnum():
            getattr(tree, "type_ignores", []).append(_ast.TypeIgnore(token.start[0], text[6:]))
            continue
        owner = _owner(nodes, code) if code else None
        if [each.string for each in code[-2:]] == ["*", ","]:
            problem = "bare * has associated type comment"
        elif owner is None:
            problem = "invalid syntax"
        elif owner.type_comment is not None:
            problem = "Cannot have two type comments on def"
        else:
            owner.type_comment = text
            continue
        raise SyntaxError(problem, (filename, token.start[0], token.start[1] + 1, token.line))
