"""The special forms: constructs of the type system that are not classes."""

from _typing import ParamSpec, Union

from ._aliases import (
    _AnnotatedAlias,
    _ConcatenateGenericAlias,
    _GenericAlias,
    _LiteralGenericAlias,
    _UnpackGenericAlias,
)
from ._arguments import _SpecialForm, _type_check, as_tuple, is_variadic

__name__ = "typing"  # the __module__ of what follows


class _AnyMeta(type):
    def __instancecheck__(cls, obj: object) -> bool:
        if cls is Any:
            raise TypeError("typing.Any cannot be used with isinstance()")
        return super().__instancecheck__(obj)

    def __repr__(cls) -> str:
        return "typing.Any" if cls is Any else super().__repr__()


class Any(metaclass=_AnyMeta):
    """The type that is compatible with every other."""

    def __new__(cls, *args: object, **kwargs: object) -> Any:
        if cls is Any:
            raise TypeError("Any cannot be instantiated")
        return super().__new__(cls)


def _plain(name: str, doc: str) -> _SpecialForm:
    def subscribe(form: _SpecialForm, params: object) -> object:
        raise TypeError(f"{form} is not subscriptable")

    subscribe.__name__, subscribe.__doc__ = name, doc
    return _SpecialForm(subscribe)


def _wrapper(name: str, doc: str, *, qualifier: bool = False) -> _SpecialForm:
    """Make a form that takes a single type. A qualifier may wrap another."""

    def subscribe(form: _SpecialForm, params: object) -> object:
        message = (
            f"{name} accepts only a single type."
            if name.endswith(("Required", "ReadOnly"))
            else f"{form} accepts only single type."
        )
        return _GenericAlias(form, (_type_check(params, message, allow_special_forms=qualifier),))

    subscribe.__name__, subscribe.__doc__ = name, doc
    return _SpecialForm(subscribe)


NoReturn = _plain("NoReturn", "The result of a function that never returns.")
Never = _plain("Never", "The type that has no values.")
Self = _plain("Self", "The type of self.")
LiteralString = _plain("LiteralString", "The type of strings made from literals alone.")
TypeAlias = _plain("TypeAlias", "Marks an assignment as defining a type alias.")
ClassVar = _wrapper("ClassVar", "Marks an attribute as belonging to the class.", qualifier=True)
Final = _wrapper("Final", "Marks a name as never rebound.", qualifier=True)
Required = _wrapper("Required", "Marks a key of a TypedDict as always present.")
NotRequired = _wrapper("NotRequired", "Marks a key of a TypedDict as possibly missing.")
ReadOnly = _wrapper("ReadOnly", "Marks an item of a TypedDict as never changed.")
TypeGuard = _wrapper("TypeGuard", "The result of a predicate that, when true, gives its argument a type.")
TypeIs = _wrapper("TypeIs", "The result of a predicate that narrows its argument's type either way.")


@_SpecialForm
def Optional(form: _SpecialForm, params: object) -> object:
    """Optional[X] is X | None."""
    return Union[_type_check(params, f"{form} requires a single type."), None]


@_SpecialForm
def Literal(form: _SpecialForm, params: object) -> object:
    """The type whose only values are the given ones."""
    values = [v for p in as_tuple(params) for v in (p.__args__ if isinstance(p, _LiteralGenericAlias) else (p,))]
    try:
        values = [value for value, _ in dict.fromkeys((value, type(value)) for value in values)]
    except TypeError:
        typed = [(value, type(value)) for value in values]
        values = [value for i, value in enumerate(values) if typed[i] not in typed[:i]]
    return _LiteralGenericAlias(form, tuple(values))


@_SpecialForm
def Concatenate(form: _SpecialForm, params: object) -> object:
    """The parameters of a ParamSpec, with others put in front."""
    if params == ():
        raise TypeError("Cannot take a Concatenate of no types.")
    *leading, last = as_tuple(params)
    if last is not ... and not isinstance(last, ParamSpec):
        raise TypeError("The last parameter to Concatenate should be a ParamSpec variable or ellipsis.")
    checked = [_type_check(arg, "Concatenate[arg, ...]: each arg must be a type.") for arg in leading]
    return _ConcatenateGenericAlias(form, (*checked, last))


@_SpecialForm
def Unpack(form: _SpecialForm, params: object) -> object:
    """Unpack[X] is *X."""
    return _UnpackGenericAlias(form, (_type_check(params, f"{form} accepts only single type."),))


@_SpecialForm
def Annotated(form: _SpecialForm, params: object) -> object:
    """A type with metadata that type checkers ignore."""
    args = as_tuple(params)
    if len(args) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments (a type and an annotation).")
    if is_variadic(args[0]):
        raise TypeError("Annotated[...] should not be used with an unpacked TypeVarTuple")
    return _AnnotatedAlias(
        _type_check(args[0], "Annotated[t, ...]: t must be a type.", allow_special_forms=True), args[1:]
    )
