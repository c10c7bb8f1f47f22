"""Parse source into a syntax tree, and walk, change, print and evaluate such trees."""

import _ast
from _ast import *  # noqa: F403
from _ast import AST, PyCF_ONLY_AST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
del TYPE_CHECKING

_ABSENT = object()


def parse(
    source: Any,
    filename: Any = "<unknown>",
    mode: str = "exec",
    *,
    type_comments: bool = False,
    feature_version: Any = None,
    optimize: int = -1,
) -> Any:
    """Return the tree of some source. The grammar is always that of this version."""
    flags = _ast.PyCF_OPTIMIZED_AST if optimize > 0 else PyCF_ONLY_AST
    return compile(source, filename, mode, flags | _ast.PyCF_TYPE_COMMENTS * type_comments, optimize=optimize)


def unparse(ast_obj: AST) -> str:
    """Return source that parses to the same tree."""
    from ._unparse import Unparser

    return Unparser().text(ast_obj)


def _number(node: Any, signed: bool) -> Any:
    match node:
        case _ast.UnaryOp(op=_ast.UAdd() | _ast.USub() as op) if signed:
            return _number(node.operand, False) if isinstance(op, _ast.UAdd) else -_number(node.operand, False)
        case _ast.Constant(value=value) if type(value) in (int, float, complex):
            return value
    line = f" on line {node.lineno}" if getattr(node, "lineno", None) else ""
    raise ValueError(f"malformed node or string{line}: {node!r}")


def _literal(node: Any) -> Any:
    match node:
        case _ast.Constant():
            return node.value
        case _ast.Tuple() | _ast.List() | _ast.Set():
            collect = tuple if isinstance(node, _ast.Tuple) else list if isinstance(node, _ast.List) else set
            return collect([_literal(item) for item in node.elts])
        case _ast.Call(func=_ast.Name(id="set"), args=[], keywords=[]):
            return set()
        case _ast.Dict() if len(node.keys) == len(node.values):
            return {_literal(key): _literal(value) for key, value in zip(node.keys, node.values)}
        case _ast.BinOp(op=_ast.Add() | _ast.Sub() as op):
            real, imaginary = _number(node.left, True), _number(node.right, False)
            if isinstance(imaginary, complex) and not isinstance(real, complex):
                return real + imaginary if isinstance(op, _ast.Add) else real - imaginary
    return _number(node, True)


def literal_eval(node_or_string: Any) -> Any:
    """Evaluate source or a tree that holds only literals and displays of them."""
    node = parse(node_or_string.lstrip(" \t"), mode="eval") if isinstance(node_or_string, str) else node_or_string
    return _literal(node.body if isinstance(node, _ast.Expression) else node)


def _dumped_fields(node: Any, annotate: bool, attributes: bool, show_empty: bool) -> Iterator[tuple[str, Any]]:
    """Yield a label and a value for each argument that dump shows."""
    held: list[Any] = []  # empty lists, shown only if a later argument needs its position
    for name in node._fields + (node._attributes if attributes else ()):
        value = getattr(node, name, _ABSENT)
        annotate = annotate or name not in node._fields
        if value is _ABSENT or (value is None and getattr(type(node), name, _ABSENT) is None):
            annotate = True
        elif not show_empty and isinstance(value, list) and not value:
            held.append(("", value))
        elif annotate:
            yield name + "=", value
        else:
            yield from (*held, ("", value))
            held.clear()


def dump(
    node: AST,
    annotate_fields: bool = True,
    include_attributes: bool = False,
    *,
    indent: int | str | None = None,
    show_empty: bool = False,
) -> str:
    """Return a tree as the calls that would build it, on several lines if indent is given."""
    if not isinstance(node, AST):
        raise TypeError(f"expected AST, got {type(node).__name__!r}")
    step = " " * indent if isinstance(indent, int) else indent

    def show(value: Any, level: int) -> tuple[str, bool]:
        """Also tell whether the value is a leaf."""
        if isinstance(value, AST):
            opener, closer = type(value).__name__ + "(", ")"
            entries = [*_dumped_fields(value, annotate_fields, include_attributes, show_empty)]
        elif isinstance(value, list):
            opener, closer, entries = "[", "]", [("", item) for item in value]
        else:
            return repr(value), True
        shown = [(label, *show(item, level + 1)) for label, item in entries]
        texts = [label + text for label, text, _ in shown]
        if step is None or not texts or (closer == ")" and len(texts) <= 3 and all(leaf for _, _, leaf in shown)):
            return opener + ", ".join(texts) + closer, not texts
        return opener + ",".join([f"\n{step * level}{text}" for text in texts]) + closer, False

    return show(node, 1)[0]


def compare(a: Any, b: Any, /, *, compare_attributes: bool = False) -> bool:
    """Tell whether two trees are alike, and with compare_attributes also in their positions."""
    if type(a) is not type(b):
        return False
    if isinstance(a, AST):
        names = a._fields + (a._attributes if compare_attributes else ())
        a, b = ([getattr(node, name, _ABSENT) for name in names] for node in (a, b))
    if not isinstance(a, list):
        return bool(a == b)
    return len(a) == len(b) and all(compare(x, y, compare_attributes=compare_attributes) for x, y in zip(a, b))


def iter_fields(node: AST) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each field that is set."""
    return ((name, getattr(node, name)) for name in node._fields if hasattr(node, name))


def iter_child_nodes(node: AST) -> Iterator[AST]:
    for name in node._fields:
        value = getattr(node, name, None)
        if isinstance(value, AST):
            yield value
        elif isinstance(value, list):
            yield from [item for item in value if isinstance(item, AST)]


def walk(node: AST) -> Iterator[Any]:
    """Yield a node and all below it, level by level."""
    queue = [node]
    for each in queue:
        queue += iter_child_nodes(each)
        yield each


def copy_location(new_node: Any, old_node: Any) -> Any:
    for name in set(new_node._attributes) & set(old_node._attributes):
        if getattr(old_node, name, None) is not None or name.startswith("end_"):
            setattr(new_node, name, getattr(old_node, name))
    return new_node


def fix_missing_locations(node: Any) -> Any:
    """Give each node that lacks a position that of its parent."""
    pending = [(node, {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0})]
    for each, inherited in pending:
        for name in inherited.keys() & each._attributes:
            if getattr(each, name, None) is None:
                setattr(each, name, inherited[name])
        position = {name: getattr(each, name) if name in each._attributes else inherited[name] for name in inherited}
        pending += ((child, position) for child in iter_child_nodes(each))
    return node


def increment_lineno(node: Any, n: int = 1) -> Any:
    """Move a tree down by n lines."""
    for each in walk(node):
        if "lineno" in each._attributes + each._fields:
            each.lineno = getattr(each, "lineno", 0) + n
        if getattr(each, "end_lineno", None) is not None:
            each.end_lineno += n
    return node


def get_docstring(node: Any, clean: bool = True) -> str | None:
    """Return the docstring of a function, class or module, tidied if clean."""
    if not isinstance(node, _ast.FunctionDef | _ast.AsyncFunctionDef | _ast.ClassDef | _ast.Module):
        raise TypeError(f"{type(node).__name__!r} can't have docstrings")
    match node.body:
        case [_ast.Expr(value=_ast.Constant(value=str(text))), *_]:
            from inspect import cleandoc

            return cleandoc(text) if clean else text
    return None


def get_source_segment(source: str, node: Any, *, padded: bool = False) -> str | None:
    """Return the source of a node. With padded, a first line of several keeps its column."""
    if any(getattr(node, name, None) is None for name in _ast.stmt._attributes):
        return None
    lines = source.encode().splitlines(keepends=True)[node.lineno - 1 : node.end_lineno]
    lines[-1] = lines[-1][: node.end_col_offset]
    before = lines[0][: node.col_offset].decode() if padded and len(lines) > 1 else ""
    return "".join([c if c in "\f\t" else " " for c in before]) + b"".join(lines)[node.col_offset :].decode()


class NodeVisitor:
    """Calls visit_Name for a Name and so on; without such a method, visits the children."""

    def visit(self, node: AST) -> Any:
        return getattr(self, f"visit_{type(node).__name__}", self.generic_visit)(node)

    def generic_visit(self, node: AST) -> Any:
        for child in iter_child_nodes(node):
            self.visit(child)


class NodeTransformer(NodeVisitor):
    """A visitor whose methods return what replaces each node: a node, None or, in a list, several."""

    def _replacements(self, item: Any) -> Any:
        if not isinstance(item, AST):
            return [item]
        result = self.visit(item)
        return [] if result is None else [result] if isinstance(result, AST) else result

    def generic_visit(self, node: AST) -> Any:
        for name, value in iter_fields(node):
            if isinstance(value, list):
                value[:] = [new for item in value for new in self._replacements(item)]
            elif isinstance(value, AST):
                setattr(node, name, new := self.visit(value))
                if new is None:
                    delattr(node, name)
        return node
