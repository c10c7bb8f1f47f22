"""The changes that PyCF_OPTIMIZED_AST asks for."""

import _ast
import copy

from . import NodeTransformer, copy_location, get_docstring

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Optimizer(NodeTransformer):
    def __init__(self, level: int) -> None:
        self.level = level

    def visit_Name(self, node: Any) -> Any:
        folds = node.id == "__debug__" and isinstance(node.ctx, _ast.Load)
        return copy_location(_ast.Constant(self.level == 0), node) if folds else node

    def visit_Module(self, node: Any) -> Any:
        if self.level >= 2 and get_docstring(node, clean=False) is not None:
            node.body = node.body[1:] or [copy_location(_ast.Pass(), node.body[0])]
        return self.generic_visit(node)

    visit_ClassDef = visit_FunctionDef = visit_AsyncFunctionDef = visit_Module


def optimized(tree: Any, level: int) -> Any:
    """Return a copy of a tree with __debug__ folded and, at level 2, without docstrings."""
    return _Optimizer(level).visit(copy.deepcopy(tree))
