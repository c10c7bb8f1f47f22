"""User-defined generic classes and distinct types, and taking aliases apart."""

import sys
from _typing import ParamSpec, ParamSpecArgs, ParamSpecKwargs, TypeVar, TypeVarTuple, Union

from ._aliases import _AnnotatedAlias, _BaseGenericAlias, _GenericAlias
from ._arguments import (
    GenericAlias, as_tuple, bind_arguments, cached, collect_parameters, flatten_bound, is_parameter_list,
    is_protocol_root, is_variadic, type_convert, typing,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"  # the __module__ of what follows


def caller_module() -> Any:
    """Return the name of the module that called the caller."""
    return sys._getframe(2).f_globals.get("__name__", "__main__")


def _uninitialised(cls: type) -> AttributeError:
    """Return the error for subscribing a class that Generic.__init_subclass__ never saw."""
    error = AttributeError(
        f"type object {cls.__name__!r} has no attribute '__parameters__'", name="__parameters__", obj=cls
    )
    if culprit := getattr(cls.__init_subclass__, "__qualname__", None):
        error.add_note(
            f"Note: this exception may have been caused by {culprit!r} (or the '__init_subclass__' method on a superclass) "
            "not calling 'super().__init_subclass__()'"
        )
    return error


class Generic:
    """The base of generic classes. Its subscript lists their type parameters."""

    __slots__ = ()
    _is_protocol = False

    @classmethod
    @cached
    def __class_getitem__(cls: Any, params: Any) -> Any:
        args = tuple(map(type_convert, as_tuple(params)))
        if not is_protocol_root(cls):
            if not hasattr(cls, "__parameters__"):
                raise _uninitialised(cls)
            return _GenericAlias(cls, flatten_bound(cls.__parameters__, bind_arguments(cls, args)))
        name = f"{cls.__name__}[...]"
        if not args:
            raise TypeError(f"Parameter list to {name} cannot be empty")
        if not all(isinstance(arg, TypeVar | ParamSpec) or is_variadic(arg) for arg in args):
            raise TypeError(f"Parameters to {name} must all be type variables or parameter specification variables.")
        if len(set(args)) < len(args):
            raise TypeError(f"Parameters to {name} must all be unique")
        return _GenericAlias(cls, args)

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        bases = vars(cls).get("__orig_bases__", cls.__bases__)
        if Generic in bases and cls.__module__ != "typing" and type(cls).__name__ != "_TypedDictMeta":
            raise TypeError("Cannot inherit from plain Generic")
        used = collect_parameters(bases)
        listings = [base for base in bases if isinstance(base, _GenericAlias) and is_protocol_root(base.__origin__)]
        generics = [base for base in listings if base.__origin__ is Generic]
        if len(generics) > 1:
            raise TypeError("Cannot inherit from Generic[...] multiple times.")
        if generics:
            listed = generics[0].__parameters__
            if unlisted := [str(p) for p in used if p not in listed]:
                raise TypeError(
                    f"Some type variables ({', '.join(unlisted)}) are not listed in Generic[{', '.join(map(str, listed))}]"
                )
            used = listed
        cls.__parameters__ = used


def _generic_base(type_params: tuple[Any, ...]) -> Any:
    """Return the implicit base of a class that has a type parameter list, for compiled code."""
    return _GenericAlias(Generic, tuple(typing.Unpack[p] if isinstance(p, TypeVarTuple) else p for p in type_params))


class NewType:
    """A type that checkers treat as a subclass of tp. Calling it returns the argument."""

    def __init__(self, name: str, tp: Any) -> None:
        self.__qualname__, self.__name__ = name, name.rpartition(".")[2]
        self.__supertype__ = tp
        self.__module__ = caller_module()

    def __call__(self, x: Any, /) -> Any:
        return x

    def __mro_entries__(self, bases: Any) -> tuple[type]:
        base = self.__name__

        class Refusal:
            def __init_subclass__(cls) -> None:
                advice = f"`{cls.__name__} = NewType({cls.__name__!r}, {base})`"
                raise TypeError(f"Cannot subclass an instance of NewType. Perhaps you were looking for: {advice}")

        return (Refusal,)

    def __repr__(self) -> str:
        return f"{self.__module__}.{self.__qualname__}"

    def __reduce__(self) -> str:
        return self.__qualname__

    def __or__(self, other: Any) -> Any:
        return Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return Union[other, self]


def get_origin(tp: Any) -> Any:
    """Return X for X[Y, ...], or None."""
    if isinstance(tp, _AnnotatedAlias):
        return typing.Annotated
    if isinstance(tp, (_BaseGenericAlias, GenericAlias, ParamSpecArgs, ParamSpecKwargs)):
        return tp.__origin__
    return Union if isinstance(tp, Union) else Generic if tp is Generic else None


def get_args(tp: Any) -> tuple[Any, ...]:
    """Return (Y, ...) for X[Y, ...], or ()."""
    if isinstance(tp, _AnnotatedAlias):
        return (tp.__origin__, *tp.__metadata__)
    if not isinstance(tp, (_GenericAlias, GenericAlias, Union)):
        return ()
    args: tuple[Any, ...] = tp.__args__
    is_callable = get_origin(tp) is getattr(sys.modules.get("_collections_abc"), "Callable", None)
    if is_callable and not (len(args) == 2 and is_parameter_list(args[0])):
        return list(args[:-1]), args[-1]
    return args
