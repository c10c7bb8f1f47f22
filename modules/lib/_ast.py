"""The node classes of syntax trees, made from the parser's own description of them."""

import _syntax

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

PyCF_ONLY_AST = 0x400
PyCF_TYPE_COMMENTS = 0x1000
PyCF_ALLOW_TOP_LEVEL_AWAIT = 0x2000
PyCF_OPTIMIZED_AST = 0x8000 | PyCF_ONLY_AST

_POSITION = ("lineno", "col_offset", "end_lineno", "end_col_offset")


def _deprecated(text: str) -> None:
    import warnings

    warnings.warn(text + " an error in Python 3.15.", DeprecationWarning, 3)


def _brief(value: Any, depth: int) -> str:
    if isinstance(value, list):
        shown = [_brief(item, depth) for item in (value if len(value) < 3 else (value[0], value[-1]))]
        return f"[{(', ' if len(value) < 3 else ', ..., ').join(shown)}]"
    if not isinstance(value, AST):
        return repr(value)
    fields = ", ".join([f"{n}={_brief(getattr(value, n), depth - 1)}" for n in value._fields]) if depth else "..."
    return f"{type(value).__name__}({fields})"


class AST:
    """The base of all nodes. Arguments give the values of _fields, in order or by name."""

    __module__ = "ast"
    __match_args__: tuple[str, ...] = ()
    _fields: tuple[str, ...] = ()
    _attributes: tuple[str, ...] = ()

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        name, fields = type(self).__name__, self._fields
        if len(args) > len(fields):
            count = f"{'at most ' * bool(fields)}{len(fields)} positional argument{'s' * (len(fields) != 1)}"
            raise TypeError(f"{name} constructor takes {count}")
        given = dict(zip(fields, args))
        for key in kwargs:
            if key in given:
                raise TypeError(f"{name} got multiple values for argument {key!r}")
            if key not in fields and key not in self._attributes:
                _deprecated(
                    f"{name}.__init__ got an unexpected keyword argument {key!r}. "
                    "Support for arbitrary keyword arguments is deprecated and will be"
                )
        given |= kwargs
        for key, kind in getattr(self, "_field_types", {}).items():
            if key in given or key not in fields or hasattr(type(self), key):
                continue
            if getattr(kind, "__origin__", None) is list:
                given[key] = []
            elif kind is _classes["expr_context"]:
                given[key] = _classes["Load"]()
            else:
                _deprecated(f"{name}.__init__ missing 1 required positional argument: {key!r}. This will become")
        for key, value in given.items():
            setattr(self, key, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (type(self),), vars(self)

    def __replace__(self, /, **changes: Any) -> Self:
        known = self._fields + self._attributes
        for key in changes.keys() - known:
            raise TypeError(f"{type(self).__name__}.__replace__ got an unexpected keyword argument {key!r}.")
        return type(self)(**{key: value for key, value in vars(self).items() if key in known} | changes)

    def __repr__(self) -> str:
        return _brief(self, 3)


def _define_classes() -> None:
    rows = [*_syntax.schema(), *_UNUSED_BY_THE_PARSER]
    for name, base, positioned, fields in rows:
        if name == "Module":
            fields.append(("type_ignores", "type_ignore*"))
        names = tuple(field for field, _ in fields)
        namespace: dict[str, Any] = {field: None for field, kind in fields if kind.endswith("?")}
        namespace.update(__module__="ast", _fields=names, __match_args__=names)
        namespace["__doc__"] = f"{name}({', '.join([f'{kind} {field}' for field, kind in fields])})" if fields else name
        if positioned and base == "AST":
            namespace.update(_attributes=_POSITION, end_lineno=None, end_col_offset=None)
        _classes[name] = type(name, (_classes[base],), namespace)
    kinds = _classes | {"identifier": str, "int": int, "constant": object}
    for name, _, _, fields in rows:
        types = _classes[name]._field_types = _classes[name].__annotations__ = {}
        for field, kind in fields:
            item = kinds[kind.rstrip("*?")]
            types[field] = list.__class_getitem__(item) if kind[-1] == "*" else item | None if kind[-1] == "?" else item


def _compile(source: object, filename: str, mode: int, flags: int, optimize: int) -> Any:
    """Do the work of compile where a tree goes in or comes out."""
    result = _syntax.compile(_classes, source, filename, mode, flags, optimize)
    if flags & PyCF_TYPE_COMMENTS and isinstance(source, str):
        from ast._type_comments import attach

        attach(result, source, filename)
    if flags & PyCF_OPTIMIZED_AST == PyCF_OPTIMIZED_AST:
        from ast._optimize import optimized

        return optimized(result, optimize)
    return result


_UNUSED_BY_THE_PARSER: list[Any] = [
    ("type_ignore", "AST", False, []),
    ("TypeIgnore", "type_ignore", False, [("lineno", "int"), ("tag", "identifier")]),
    ("FunctionType", "mod", False, [("argtypes", "expr*"), ("returns", "expr")]),
]
_classes: dict[str, Any] = {"AST": AST}
_define_classes()
globals().update(_classes)
__all__ = [*_classes, *(name for name in globals().copy() if name.startswith("PyCF_"))]
