"""Reading annotations, as values, as forward references or as text."""

import sys
import types

from ._forward import Format, ForwardRef
from ._forward import fake_call as _fake_call
from ._source import template_source as _template_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

__all__ = [
    "Format", "ForwardRef", "call_annotate_function", "call_evaluate_function",
    "get_annotate_from_class_namespace", "get_annotations", "annotations_to_string", "type_repr",
]  # fmt: skip

_INTERNAL_FORMAT = "The VALUE_WITH_FAKE_GLOBALS format is for internal use only"


def type_repr(value: Any) -> str:
    """Return the text that would stand for value in an annotation."""
    if isinstance(value, type | types.FunctionType | types.BuiltinFunctionType):
        return value.__qualname__ if value.__module__ == "builtins" else f"{value.__module__}.{value.__qualname__}"
    return "..." if value is ... else _template_source(value) or repr(value)


def annotations_to_string(annotations: Mapping[str, Any]) -> dict[str, str]:
    """Return a copy of annotations whose values are text."""
    return {name: value if isinstance(value, str) else type_repr(value) for name, value in annotations.items()}


def get_annotate_from_class_namespace(obj: Mapping[str, Any]) -> Any:
    """Return the annotate function in the namespace of a class being made, or None."""
    return obj["__annotate__"] if "__annotate__" in obj else obj.get("__annotate_func__")


def call_annotate_function(annotate: Any, format: int, *, owner: Any = None) -> Any:
    """Call an __annotate__ function, emulating the format if it lacks it."""
    return _call(
        annotate, format, owner, lambda result, convert: {name: convert(value) for name, value in result.items()}
    )


def call_evaluate_function(evaluate: Any, format: int, *, owner: Any = None) -> Any:
    """Call a function that evaluates a bound, a default or an alias, emulating the format if it lacks it."""
    return _call(evaluate, format, owner, lambda result, convert: convert(result))


def _call(function: Any, format: int, owner: Any, each: Any) -> Any:
    """each(result, convert) applies convert to every annotation in a result of function."""
    if format == Format.VALUE_WITH_FAKE_GLOBALS:
        raise ValueError(_INTERNAL_FORMAT)
    try:
        return function(format)
    except NotImplementedError:
        pass
    if format == Format.VALUE:
        raise RuntimeError("annotate function does not support VALUE format")
    if format not in (Format.FORWARDREF, Format.STRING):
        raise ValueError(f"Invalid format: {format!r}")

    try:
        if format == Format.FORWARDREF:
            return _fake_call(function, Format.FORWARDREF, owner, hide_all=False)
        function(Format.VALUE_WITH_FAKE_GLOBALS)
    except NotImplementedError:
        values = function(Format.VALUE)
        return (
            values if format == Format.FORWARDREF else each(values, lambda v: v if isinstance(v, str) else type_repr(v))
        )
    except Exception:
        pass
    result = _fake_call(function, format, owner, hide_all=True)
    if format == Format.STRING:
        return each(result, _text_of)
    # One annotation failed; the others may yet have values.
    return each(result, lambda v: v.evaluate(format=Format.FORWARDREF) if isinstance(v, ForwardRef) else v)


def _text_of(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "..." if value is ... else _template_source(value) or repr(value)


def _stored(obj: Any) -> dict[str, Any] | None:
    if isinstance(obj, type):
        try:
            # A metaclass's own annotations must not stand in for those of its instances.
            annotations = vars(type)["__annotations__"].__get__(obj)
        except AttributeError:
            return None
    else:
        annotations = getattr(obj, "__annotations__", None)
    if annotations is not None and not isinstance(annotations, dict):
        raise ValueError(f"{obj!r}.__annotations__ is neither a dict nor None")
    return annotations


def _computed(obj: Any, format: int) -> dict[str, Any] | None:
    annotate = getattr(obj, "__annotate__", None)
    if annotate is None:
        return None
    annotations = call_annotate_function(annotate, format, owner=obj)
    if not isinstance(annotations, dict):
        raise ValueError(f"{obj!r}.__annotate__ returned a non-dict")
    return annotations


def _in_format(obj: Any, format: int) -> dict[str, Any] | None:
    if format == Format.STRING:
        if (computed := _computed(obj, format)) is not None:
            return computed
        stored = _stored(obj)
        return stored and annotations_to_string(stored)
    try:
        stored = _stored(obj)
    except Exception:
        if format == Format.VALUE or getattr(obj, "__annotate__", None) is None:
            raise
        stored = None
    return _computed(obj, format) if stored is None else stored


def _namespaces(obj: Any) -> tuple[Any, Any]:
    """Return the globals and locals in which obj's annotations were written."""
    if isinstance(obj, types.ModuleType):
        return vars(obj), None
    if isinstance(obj, type):
        return getattr(sys.modules.get(getattr(obj, "__module__", "")), "__dict__", None), dict(vars(obj))
    found, seen = getattr(obj, "__globals__", None), set()
    partial = getattr(sys.modules.get("functools"), "partial", ())
    while id(obj) not in seen:
        seen.add(id(obj))
        obj = (
            obj.func
            if isinstance(obj, partial) and not hasattr(obj, "__wrapped__")
            else getattr(obj, "__wrapped__", obj)
        )
    return getattr(obj, "__globals__", found), None


def get_annotations(
    obj: Any, *, globals: Any = None, locals: Any = None, eval_str: bool = False, format: int = Format.VALUE
) -> dict[str, Any]:
    """Return a new dict of the annotations of a function, a class or a module."""
    if eval_str and format != Format.VALUE:
        raise ValueError("eval_str=True is only supported with format=Format.VALUE")
    if format == Format.VALUE_WITH_FAKE_GLOBALS:
        raise ValueError(_INTERNAL_FORMAT)
    if format not in (Format.VALUE, Format.FORWARDREF, Format.STRING):
        raise ValueError(f"Unsupported format {format!r}")
    annotations = _in_format(obj, format)
    if annotations is None and not (callable(obj) or isinstance(obj, type)):
        raise TypeError(f"{obj!r} does not have annotations")
    if not (annotations and eval_str):
        return dict(annotations or ())

    own_globals, own_locals = _namespaces(obj)
    globals = own_globals if globals is None else globals
    locals = own_locals if locals is None else locals
    if parameters := getattr(obj, "__type_params__", ()):
        locals = {p.__name__: p for p in parameters} | dict(locals or ())
    return {
        name: eval(ForwardRef(value).__forward_code__, globals, locals) if isinstance(value, str) else value
        for name, value in annotations.items()
    }


del TYPE_CHECKING
