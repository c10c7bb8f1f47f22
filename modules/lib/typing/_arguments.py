"""The arguments of generic types: checking them, and matching them with parameters."""

import sys
from _typing import ParamSpec, TypeVar, TypeVarTuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__name__ = "typing"  # the __module__ of what follows

typing: Any = sys.modules["typing"]  # for the parts that are defined later
GenericAlias: Any = type(list[int])
_cleanups: list[Callable[[], None]] = []


def cached(subscribe: Callable[[Any, Any], Any]) -> Any:
    """Remember the results of a __getitem__, so that List[int] is List[int]."""
    results: dict[Any, Any] = {}
    _cleanups.append(results.clear)

    def __getitem__(self: Any, params: Any) -> Any:
        # The types tell Literal[1] from Literal[True].
        key = id(self), params, tuple(map(type, params)) if type(params) is tuple else type(params)
        try:
            return results[key][1]
        except KeyError:
            pass
        except TypeError:
            key = None  # type: ignore[assignment]
        result = subscribe(self, params)
        if key is not None:
            if len(results) >= 1024:
                results.clear()
            results[key] = self, result  # keeps the id in use
        return result

    return __getitem__


class _Form:
    """What special forms and aliases have in common."""

    __slots__ = ("__weakref__",)

    def __init_subclass__(cls, /, *args: Any, **kwds: Any) -> None:
        if cls.__module__ != "typing" and "_root" not in kwds:
            raise TypeError("Cannot subclass special typing classes")

    def __or__(self, other: Any) -> Any:
        return typing.Union[self, other]

    def __ror__(self, other: Any) -> Any:
        return typing.Union[other, self]

    # Otherwise __getitem__ would make these iterable without end.
    __iter__: Any = None


# A construct such as Optional, made from the function that subscribes it.
class _SpecialForm(_Form):
    __slots__ = ("_name", "__doc__", "_getitem")

    def __init__(self, getitem: Any) -> None:
        self._getitem, self._name, self.__doc__ = getitem, getitem.__name__, getitem.__doc__

    def __getattr__(self, item: str) -> Any:
        if item in ("__name__", "__qualname__"):
            return self._name
        raise AttributeError(item)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> str:
        return str(self._name)

    def __mro_entries__(self, bases: Any) -> Any:
        raise TypeError(f"Cannot subclass {self!r}")

    def __call__(self, *args: Any, **kwds: Any) -> Any:
        raise TypeError(f"Cannot instantiate {self!r}")

    def __instancecheck__(self, obj: Any) -> bool:
        raise TypeError(f"{self} cannot be used with isinstance()")

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError(f"{self} cannot be used with issubclass()")

    @cached
    def __getitem__(self, params: Any) -> Any:
        return self._getitem(self, params)


def as_tuple(params: Any) -> tuple[Any, ...]:
    return params if isinstance(params, tuple) else (params,)


def type_convert(arg: Any, module: Any = None, *, owner: Any = None, is_class: bool = False) -> Any:
    """Turn None into its type, and a string into a forward reference."""
    if arg is None:
        return type(None)
    if isinstance(arg, str):
        arg = typing.ForwardRef(arg, module=module, owner=owner, is_class=is_class)
        _ = arg.__forward_code__  # reports a syntax error now
    return arg


def is_protocol_root(cls: Any) -> bool:
    return cls is typing.Generic or cls is vars(typing).get("Protocol", typing.Generic)


def _type_check(
    arg: Any,
    msg: str,
    is_argument: bool = True,
    module: Any = None,
    *,
    allow_special_forms: bool = False,
    owner: Any = None,
) -> Any:
    """Return arg, converted, or raise TypeError if it is plainly not a type."""
    arg = type_convert(arg, module, owner=owner, is_class=allow_special_forms)
    qualifiers = () if allow_special_forms else (typing.ClassVar, typing.Final) if is_argument else (typing.ClassVar,)
    if isinstance(arg, typing._GenericAlias) and (is_protocol_root(arg.__origin__) or arg.__origin__ in qualifiers):
        raise TypeError(f"{arg} is not valid as type argument")
    if isinstance(arg, _SpecialForm):
        stands_alone = arg._name in ("LiteralString", "NoReturn", "Never", "Self", "TypeAlias")
        if stands_alone or allow_special_forms and arg._name in ("ClassVar", "Final"):
            return arg
    if isinstance(arg, _SpecialForm) or is_protocol_root(arg):
        raise TypeError(f"Plain {arg} is not valid as type argument")
    if type(arg) is tuple:
        raise TypeError(f"{msg} Got {arg!r:.100}.")
    return arg


def _type_repr(obj: Any) -> str:
    if isinstance(obj, tuple):
        return f"[{', '.join(map(_type_repr, obj))}]"
    import annotationlib

    return annotationlib.type_repr(obj)


def is_parameter_list(arg: Any) -> bool:
    """Report whether arg can stand where a ParamSpec does."""
    return (
        arg is ...
        or isinstance(arg, tuple | list | ParamSpec)
        or getattr(arg, "__origin__", None) is typing.Concatenate
    )


def is_variadic(arg: Any) -> bool:
    """Report whether arg is *Ts."""
    return not isinstance(arg, type) and getattr(arg, "__typing_is_unpacked_typevartuple__", False) is True


def unpacked_items(arg: Any) -> Any:
    """Return (A, B) for *tuple[A, B], and None for anything else."""
    return None if isinstance(arg, type) else getattr(arg, "__typing_unpacked_tuple_args__", None)


def is_unbounded(items: Any) -> bool:
    return bool(items) and items[-1] is ...


def collect_parameters(args: Iterable[Any]) -> tuple[Any, ...]:
    """Return the type parameters that occur in args, in order."""
    found: list[Any] = []
    for arg in args:
        if isinstance(arg, type):
            continue
        if isinstance(arg, tuple):
            inner = collect_parameters(arg)
        else:
            inner = (arg,) if hasattr(arg, "__typing_subst__") else getattr(arg, "__parameters__", ())
        found += [p for p in inner if p not in found]
    return tuple(found)


def check_default_order(parameters: Iterable[Any]) -> None:
    seen_default = seen_variadic = False
    for p in parameters:
        if not isinstance(p, TypeVar | ParamSpec | TypeVarTuple):
            continue
        if p.has_default() and seen_variadic:
            raise TypeError("Type parameter with a default follows TypeVarTuple")
        if seen_default and not p.has_default():
            raise TypeError(f"Type parameter {p!r} without a default follows type parameter with a default")
        seen_default, seen_variadic = p.has_default(), seen_variadic or isinstance(p, TypeVarTuple)


def count_error(alias: Any, actual: int, expected: Any, too_many: bool) -> TypeError:
    return TypeError(f"Too {'many' if too_many else 'few'} arguments for {alias}; actual {actual}, expected {expected}")


def _check_substitute(parameter: Any, arg: Any) -> Any:
    """The __typing_subst__ of type parameters."""
    if isinstance(parameter, TypeVarTuple):
        raise TypeError("Substitution of bare TypeVarTuple is not supported")
    if isinstance(parameter, TypeVar):
        arg = _type_check(arg, "Parameters to generic types must be types.")
        if typing.get_origin(arg) is typing.Unpack or isinstance(arg, GenericAlias) and arg.__unpacked__:
            raise TypeError(f"{arg} is not valid as type argument")
        return arg
    if isinstance(arg, list | tuple):
        return tuple(_type_check(item, "Expected a type.") for item in arg)
    if not is_parameter_list(arg):
        raise TypeError(f"Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got {arg}")
    return arg


def _align_arguments(parameter: Any, alias: Any, args: Any) -> tuple[Any, ...]:
    """The __typing_prepare_subst__ of type parameters: give this one exactly one argument."""
    parameters, args = alias.__parameters__, as_tuple(args)
    index = parameters.index(parameter)
    if isinstance(parameter, TypeVarTuple):
        return _gather_variadic(alias, index, args)
    if index == len(args) and parameter.has_default():
        args += (parameter.__default__,)
    if isinstance(parameter, TypeVar):
        if index >= len(args):
            raise count_error(repr(alias), len(args), f"at least {index + 1}", False)
        return args
    if index >= len(args):
        raise TypeError(f"Too few arguments for {alias}")
    if len(parameters) == 1 and not is_parameter_list(args[0]):
        return (args,)  # Z[int, str] is short for Z[[int, str]]
    return tuple(tuple(arg) if i == index and isinstance(arg, list) else arg for i, arg in enumerate(args))


def _gather_variadic(alias: Any, index: int, args: tuple[Any, ...]) -> tuple[Any, ...]:
    """Wrap in a tuple the arguments that the TypeVarTuple at index takes."""
    parameters = alias.__parameters__
    if sum(isinstance(p, TypeVarTuple) for p in parameters) > 1:
        raise TypeError(f"More than one TypeVarTuple parameter in {alias}")
    before, after = index, len(parameters) - index - 1
    unbounded = [i for i, arg in enumerate(args) if is_unbounded(unpacked_items(arg))]
    if len(unbounded) > 1:
        raise TypeError("More than one unpacked arbitrary-length tuple argument")
    if unbounded:
        # *tuple[X, ...] lends an X to each neighbouring parameter that would go without.
        at = unbounded[0]
        filler = unpacked_items(args[at])[:1]
        args = (
            *args[:at],
            *filler * (before - at),
            args[at],
            *filler * (after - (len(args) - at - 1)),
            *args[at + 1 :],
        )
    if len(args) < before + after:
        raise count_error(alias, len(args), f"at least {before + after}", False)
    end = len(args) - after
    taken = args[before:end]
    if not taken and parameters[index].has_default():
        taken = splice_unpacked((parameters[index].__default__,))
    return (*args[:before], taken, *args[end:])


def splice_unpacked(args: Iterable[Any]) -> tuple[Any, ...]:
    """Replace each *tuple[A, B] with A, B."""
    spliced: list[Any] = []
    for arg in args:
        items = unpacked_items(arg)
        spliced += (arg,) if items is None or is_unbounded(items) else items
    return tuple(spliced)


def bind_arguments(alias: Any, args: tuple[Any, ...]) -> dict[Any, Any]:
    """Return the argument for each parameter of alias."""
    parameters = alias.__parameters__
    if not parameters:
        raise TypeError(f"{alias} is not a generic class")
    for p in parameters:
        if prepare := getattr(p, "__typing_prepare_subst__", None):
            args = as_tuple(prepare(alias, args))
    if len(args) != len(parameters):
        raise count_error(alias, len(args), len(parameters), len(args) > len(parameters))
    return dict(zip(parameters, args))


def flatten_bound(parameters: Iterable[Any], bound: dict[Any, Any]) -> tuple[Any, ...]:
    return tuple(arg for p in parameters for arg in (bound[p] if isinstance(p, TypeVarTuple) else (bound[p],)))


def substitute(args: Iterable[Any], bound: dict[Any, Any]) -> tuple[Any, ...]:
    """Replace the type parameters that occur in args."""
    result: list[Any] = []
    for arg in args:
        if isinstance(arg, type):
            result.append(arg)
        elif isinstance(arg, tuple):
            result.append(substitute(arg, bound))
        elif hasattr(arg, "__typing_subst__"):
            result.append(arg.__typing_subst__(bound[arg]))
        elif is_variadic(arg):
            result += arg[flatten_bound(arg.__parameters__, bound)]
        elif inner := getattr(arg, "__parameters__", ()):
            result.append(arg[flatten_bound(inner, bound)])
        else:
            result.append(arg)
    return tuple(result)
