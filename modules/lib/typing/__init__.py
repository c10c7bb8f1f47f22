"""Support for type hints.

Scripts import this module far more often than they use it at run time, so only
subscription is loaded at first. The rest comes through __getattr__.
"""

import sys
from _typing import NoDefault, ParamSpec, ParamSpecArgs, ParamSpecKwargs, TypeAliasType, TypeVar, TypeVarTuple, Union
from types import GenericAlias  # noqa: F401

from ._aliases import _AnnotatedAlias, _BaseGenericAlias, _GenericAlias, _SpecialGenericAlias, _standard_alias  # noqa: F401
from ._aliases import _ConcatenateGenericAlias, _LiteralGenericAlias, _UnpackGenericAlias  # noqa: F401
from ._arguments import _align_arguments, _check_substitute, _cleanups, _SpecialForm, _type_check, _type_repr  # noqa: F401
from ._arguments import _Form as _Final, cached as _tp_cache, type_convert as _type_convert  # noqa: F401  # for typing_extensions
from ._forms import (
    Annotated, Any, ClassVar, Concatenate, Final, Literal, LiteralString, Never, NoReturn, NotRequired, Optional,
    ReadOnly, Required, Self, TypeAlias, TypeGuard, TypeIs, Unpack,
)  # fmt: skip
from ._generic import Generic, NewType, _generic_base, get_args, get_origin  # noqa: F401

__all__ = [  # noqa: F822
    "Annotated", "Any", "Callable", "ClassVar", "Concatenate", "Final", "ForwardRef", "Generic", "Literal", "Optional",
    "ParamSpec", "Protocol", "Tuple", "Type", "TypeVar", "TypeVarTuple", "Union", "AbstractSet", "ByteString",
    "Container", "ContextManager", "Hashable", "ItemsView", "Iterable", "Iterator", "KeysView", "Mapping",
    "MappingView", "MutableMapping", "MutableSequence", "MutableSet", "Sequence", "Sized", "ValuesView", "Awaitable",
    "AsyncIterator", "AsyncIterable", "Coroutine", "Collection", "AsyncGenerator", "AsyncContextManager", "Reversible",
    "SupportsAbs", "SupportsBytes", "SupportsComplex", "SupportsFloat", "SupportsIndex", "SupportsInt", "SupportsRound",
    "ChainMap", "Counter", "Deque", "Dict", "DefaultDict", "List", "OrderedDict", "Set", "FrozenSet", "NamedTuple",
    "TypedDict", "Generator", "BinaryIO", "IO", "Match", "Pattern", "TextIO", "AnyStr", "assert_type", "assert_never",
    "cast", "clear_overloads", "dataclass_transform", "evaluate_forward_ref", "final", "get_args", "get_origin",
    "get_overloads", "get_protocol_members", "get_type_hints", "is_protocol", "is_typeddict", "LiteralString", "Never",
    "NewType", "no_type_check", "no_type_check_decorator", "NoDefault", "NoReturn", "NotRequired", "overload",
    "override", "ParamSpecArgs", "ParamSpecKwargs", "ReadOnly", "Required", "reveal_type", "runtime_checkable", "Self",
    "Text", "TYPE_CHECKING", "TypeAlias", "TypeGuard", "TypeIs", "TypeAliasType", "Unpack",
]  # fmt: skip

TYPE_CHECKING = False
Text = str
T, KT, VT = TypeVar("T"), TypeVar("KT"), TypeVar("VT")
T_co, T_contra = TypeVar("T_co", covariant=True), TypeVar("T_contra", contravariant=True)
AnyStr = TypeVar("AnyStr", bytes, str)

_HOMES = {
    "annotationlib": "ForwardRef",
    "typing._hints": "get_type_hints evaluate_forward_ref no_type_check no_type_check_decorator _eval_type",
    "typing._records": "NamedTuple NamedTupleMeta TypedDict _TypedDictMeta is_typeddict",
    "typing._protocols": "Protocol _ProtocolMeta runtime_checkable is_protocol get_protocol_members SupportsAbs "
    "SupportsBytes SupportsComplex SupportsFloat SupportsIndex SupportsInt SupportsRound EXCLUDED_ATTRIBUTES",
    "typing._streams": "IO BinaryIO TextIO",
}


def __getattr__(name: str) -> object:
    value = _standard_alias(name)
    for home, names in _HOMES.items():
        if value is None and name in names.split():
            value = getattr(__import__(home, fromlist=[name]), name)
    if value is None:
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return globals().setdefault(name, value)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def cast(typ: object, val: object) -> object:
    """Return val. A type checker takes it to be a typ."""
    return val


def assert_type(val: object, typ: object, /) -> object:
    """Return val. A type checker verifies that it is a typ."""
    return val


def assert_never(arg: object, /) -> None:
    """Raise AssertionError. A type checker verifies that the call cannot be reached."""
    shown = repr(arg)
    raise AssertionError(f"Expected code to be unreachable, but got: {shown[:100]}{'...' * (len(shown) > 100)}")


def reveal_type(obj: object, /) -> object:
    """Print the type of obj to standard error, and return obj."""
    print(f"Runtime type is {type(obj).__name__!r}", file=sys.stderr)
    return obj


def _mark(obj: object, attribute: str) -> object:
    try:
        setattr(obj, attribute, True)
    except (AttributeError, TypeError):  # fmt: skip
        pass
    return obj


def final(f: object) -> object:
    """Mark a class as not to be subclassed, or a method as not to be overridden."""
    return _mark(f, "__final__")


def override(method: object, /) -> object:
    """Mark a method as overriding one of a base class."""
    return _mark(method, "__override__")


def dataclass_transform(
    *, eq_default: bool = True, order_default: bool = False, kw_only_default: bool = False, frozen_default: bool = False,
    field_specifiers: tuple[object, ...] = (), **kwargs: object,
) -> object:  # fmt: skip
    """Mark a decorator, a class or a metaclass as making classes that act like dataclasses."""
    options = dict(locals())

    def decorator(target: object) -> object:
        target.__dataclass_transform__ = dict(options)  # type: ignore[attr-defined]
        return target

    return decorator


# The overloads of each function, by its module and name, then by line.
_overload_registry: dict[object, dict[int, object]] = {}


def _overload_key(func: object) -> tuple[str, str]:
    function = getattr(func, "__func__", func)
    return function.__module__, function.__qualname__  # type: ignore[attr-defined]


def _overload_dummy(*args: object, **kwds: object) -> None:
    raise NotImplementedError(
        "You should not call an overloaded function. A series of @overload-decorated functions "
        "outside a stub module should always be followed by an implementation that is not @overload-ed."
    )


def overload(func: object) -> object:
    """Declare one of the signatures of the function that follows."""
    try:
        line = getattr(func, "__func__", func).__code__.co_firstlineno  # type: ignore[attr-defined]
        _overload_registry.setdefault(_overload_key(func), {})[line] = func
    except AttributeError:
        pass
    return _overload_dummy


def get_overloads(func: object) -> list[object]:
    """Return the declarations that overload has recorded for a function."""
    return list(_overload_registry.get(_overload_key(func), {}).values())


def clear_overloads() -> None:
    """Forget every recorded overload."""
    _overload_registry.clear()
