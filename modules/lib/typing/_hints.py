"""Turning annotations into types, by evaluating the forward references in them."""

import sys
import types
from _typing import Union
from annotationlib import Format, ForwardRef, get_annotations

from ._aliases import _AnnotatedAlias, _GenericAlias
from ._arguments import type_convert, typing
from ._generic import get_args

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"  # the __module__ of what follows


def _map_arguments(hint: Any, convert: Callable[[Any], Any]) -> Any:
    """Return hint with each of its arguments converted."""
    if not isinstance(hint, (_GenericAlias, types.GenericAlias, Union)):
        return hint
    args = tuple(map(convert, hint.__args__))
    if all(new is old for new, old in zip(args, hint.__args__)):
        return hint
    if isinstance(hint, _GenericAlias):
        return hint.copy_with(args)
    if isinstance(hint, Union):
        return Union[args]
    if len(get_args(hint)) == 2 and isinstance(get_args(hint)[0], list):
        args = list(args[:-1]), args[-1]  # a Callable's
    kind: Any = type(hint)
    rebuilt = kind(hint.__origin__, args)
    return next(iter(rebuilt)) if hint.__unpacked__ else rebuilt


def _eval_type(
    t: Any, globalns: Any, localns: Any, type_params: Any = None, *, recursive_guard: frozenset[str] = frozenset(),
    format: Any = None, owner: Any = None, module: Any = None, prefer_fwd_module: bool = False,
) -> Any:  # fmt: skip
    if isinstance(t, ForwardRef):
        if prefer_fwd_module and t.__forward_module__ is not None:
            globalns = None
            if parameters := getattr(owner, "__type_params__", None):
                globalns = getattr(sys.modules.get(t.__forward_module__), "__dict__", {}) | {
                    p.__name__: p for p in parameters
                }
        return evaluate_forward_ref(
            t,
            globals=globalns,
            locals=localns,
            type_params=type_params,
            owner=owner,
            format=format,
            _recursive_guard=recursive_guard,
        )
    builtin = isinstance(t, types.GenericAlias)

    def evaluate(arg: Any) -> Any:
        return _eval_type(
            type_convert(arg, module) if builtin and isinstance(arg, str) else arg, globalns, localns, type_params,
            recursive_guard=recursive_guard, format=format, owner=owner, prefer_fwd_module=prefer_fwd_module,
        )  # fmt: skip

    evaluated = _map_arguments(t, evaluate)
    if builtin and evaluated.__unpacked__:
        return typing.Unpack[types.GenericAlias(evaluated.__origin__, evaluated.__args__)]
    return evaluated


def evaluate_forward_ref(
    forward_ref: Any, *, owner: Any = None, globals: Any = None, locals: Any = None, type_params: Any = None,
    format: Any = None, _recursive_guard: frozenset[str] = frozenset(),
) -> Any:  # fmt: skip
    """Evaluate a forward reference, and those nested in its value."""
    text = forward_ref.__forward_arg__
    if format == Format.STRING:
        return forward_ref.evaluate(format=format)
    if text in _recursive_guard:
        return forward_ref
    value = forward_ref.evaluate(
        globals=globals, locals=locals, type_params=type_params, owner=owner, format=format or Format.VALUE
    )
    if isinstance(value, ForwardRef) and format == Format.FORWARDREF:
        return value
    module = forward_ref.__forward_module__
    owner = forward_ref.__owner__ if owner is None else owner
    if isinstance(value, str):
        value = type_convert(value, module, owner=owner, is_class=forward_ref.__forward_is_class__)
    return _eval_type(
        value,
        globals,
        locals,
        type_params,
        recursive_guard=_recursive_guard | {text},
        format=format,
        owner=owner,
        module=module,
    )


def _strip_extras(hint: Any) -> Any:
    if isinstance(hint, _AnnotatedAlias):
        return _strip_extras(hint.__origin__)
    if getattr(hint, "__origin__", None) in (typing.Required, typing.NotRequired, typing.ReadOnly):
        return _strip_extras(hint.__args__[0])
    return _map_arguments(hint, _strip_extras)


def _own_hints(owner: Any, globalns: Any, localns: Any, format: Any) -> dict[str, Any]:
    annotations = get_annotations(owner, format=format)
    if format == Format.STRING:
        return annotations
    is_class = isinstance(owner, type)
    if is_class:
        module, body = getattr(sys.modules.get(owner.__module__), "__dict__", {}), dict(vars(owner))
        if globalns is None and localns is None:
            # The module's names come first, so that `date: "date" = None` finds the class.
            globalns, localns = body, module
        globalns, localns = module if globalns is None else globalns, body if localns is None else localns
    elif globalns is None:
        inner, seen = owner, set()
        while hasattr(inner, "__wrapped__") and not isinstance(inner, types.ModuleType):
            if id(inner) in seen:
                raise ValueError(f"wrapper loop when unwrapping {owner!r}")
            seen.add(id(inner))
            inner = inner.__wrapped__
        globalns = vars(inner) if isinstance(inner, types.ModuleType) else getattr(inner, "__globals__", {})
    localns = globalns if localns is None else localns

    parameters = getattr(owner, "__type_params__", ())
    if visible := {p.__name__: p for p in parameters if not (is_class and p.__name__ in vars(owner))}:
        globalns = {**globalns, **visible}
        localns = {name: value for name, value in localns.items() if name not in visible}
    hints = {}
    for name, value in annotations.items():
        if isinstance(value, str):
            value = type_convert(value, is_class=is_class)
        value = _eval_type(value, globalns, localns, (), format=format, owner=owner, prefer_fwd_module=True)
        hints[name] = type(None) if value is None else value
    return hints


def get_type_hints(
    obj: Any, globalns: Any = None, localns: Any = None, include_extras: bool = False, *, format: Any = None
) -> dict[str, Any]:
    """Return the annotations of obj as types; for a class, the inherited ones too."""
    hints: dict[str, Any] = {}
    if not getattr(obj, "__no_type_check__", False):
        for owner in reversed(obj.__mro__) if isinstance(obj, type) else (obj,):
            hints.update(_own_hints(owner, globalns, localns, format or Format.VALUE))
    return hints if include_extras else {name: _strip_extras(hint) for name, hint in hints.items()}


def no_type_check(arg: Any) -> Any:
    """Mark the annotations of a function, or of a class and what is defined in it, as not being types."""
    if isinstance(arg, type):
        for name in dir(arg):
            member = getattr(arg, name)
            if getattr(member, "__qualname__", None) != f"{arg.__qualname__}.{getattr(member, '__name__', '')}":
                continue
            if getattr(member, "__module__", None) == arg.__module__ and isinstance(
                member, type | types.FunctionType | types.MethodType
            ):
                no_type_check(member.__func__ if isinstance(member, types.MethodType) else member)
    try:
        arg.__no_type_check__ = True
    except TypeError:
        pass
    return arg


def no_type_check_decorator(decorator: Any) -> Any:
    """Make a decorator apply no_type_check too."""
    import functools
    import warnings

    warnings.warn(
        "'typing.no_type_check_decorator' is deprecated and slated for removal in Python 3.15", DeprecationWarning, 2
    )
    return functools.wraps(decorator)(lambda *args, **kwds: no_type_check(decorator(*args, **kwds)))
