"""Aliases: subscripted generic types, and the names such as List that stand for standard classes."""

from _typing import TypeVarTuple

from ._arguments import (
    GenericAlias, _Form, _SpecialForm, _type_check, _type_repr, as_tuple, bind_arguments, cached,
    check_default_order, collect_parameters, count_error, is_parameter_list, is_protocol_root, is_variadic,
    splice_unpacked, substitute, type_convert, typing,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "typing"  # the __module__ of what follows


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


class _BaseGenericAlias(_Form):
    """Stands for the class __origin__, to which it passes on calls and ordinary attributes."""

    _OWN = ("_name", "_inst", "_nparams", "_defaults")

    def __init__(self, origin: Any, name: str | None = None, inst: bool = True) -> None:
        self._name, self._inst = name, inst
        self.__origin__ = origin

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self._inst:
            raise TypeError(f"Type {self._name} cannot be instantiated; use {self.__origin__.__name__}() instead")
        made = self.__origin__(*args, **kwargs)
        try:
            made.__orig_class__ = self
        except Exception:
            pass
        return made

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        # Generic must come after every other generic base, so the last one brings it.
        entries = () if self.__origin__ in bases else (self.__origin__,)
        for later in bases[bases.index(self) + 1 :]:
            if isinstance(later, _BaseGenericAlias):
                return entries
            resolve = None if isinstance(later, type) else getattr(later, "__mro_entries__", None)
            resolved = resolve(bases) if resolve else (later,)
            if not isinstance(resolved, tuple):
                raise TypeError(f"__mro_entries__ must return a tuple, not {type(resolved).__name__}")
            if any(isinstance(cls, type) and issubclass(cls, typing.Generic) for cls in resolved):
                return entries
        return (*entries, typing.Generic)

    def __getattr__(self, attr: str) -> Any:
        if attr in ("__name__", "__qualname__"):
            return self._name or self.__origin__.__name__
        if _is_dunder(attr) or "__origin__" not in vars(self):
            raise AttributeError(attr)
        return getattr(self.__origin__, attr)

    def __setattr__(self, attr: str, value: Any) -> None:
        if _is_dunder(attr) or attr in self._OWN:
            super().__setattr__(attr, value)
        else:
            setattr(self.__origin__, attr, value)

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *(name for name in dir(self.__origin__) if not _is_dunder(name))})

    def __instancecheck__(self, obj: Any) -> bool:
        return self.__subclasscheck__(type(obj))

    def __subclasscheck__(self, cls: Any) -> bool:
        raise TypeError("Subscripted generics cannot be used with class and instance checks")


class _GenericAlias(_BaseGenericAlias):
    """A subscripted generic type or special form: List[int], ClassVar[int], Box[T]."""

    def __init__(self, origin: Any, args: Any, *, inst: bool = True, name: str | None = None) -> None:
        super().__init__(origin, name, inst)
        self.__args__ = as_tuple(args)
        self.__parameters__ = collect_parameters(self.__args__)
        if is_protocol_root(origin):
            check_default_order(self.__parameters__)
        if not name:
            self.__module__ = origin.__module__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, _GenericAlias):
            return NotImplemented
        return type(self) is type(other) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> Any:
        return self.__origin__, self.__args__

    @cached
    def __getitem__(self, args: Any) -> Any:
        if is_protocol_root(self.__origin__):
            raise TypeError(f"Cannot subscript already-subscripted {self}")
        bound = bind_arguments(self, splice_unpacked(map(type_convert, as_tuple(args))))
        return self.copy_with(substitute(self.__args__, bound))

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return type(self)(self.__origin__, args, name=self._name, inst=self._inst)

    def _head(self) -> Any:
        return getattr(typing, self._name) if self._name else self.__origin__

    def __repr__(self) -> str:
        return f"{_type_repr(self._head())}[{', '.join(map(_type_repr, self.__args__)) or '()'}]"

    def __reduce__(self) -> Any:
        single = len(self.__args__) == 1 and not isinstance(self.__args__[0], tuple)
        return _reduction(self._head(), self.__args__[0] if single else self.__args__)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        if isinstance(self.__origin__, _SpecialForm):
            raise TypeError(f"Cannot subclass {self!r}")
        if self._name:
            return super().__mro_entries__(bases)
        if self.__origin__ is typing.Generic:
            later = bases[bases.index(self) + 1 :]
            if any(base is not typing.Generic and is_protocol_root(base) for base in bases):
                return ()
            if any(isinstance(base, _BaseGenericAlias) and base is not self for base in later):
                return ()
        return (self.__origin__,)

    def __iter__(self) -> Iterator[Any]:
        yield typing.Unpack[self]


def _reduction(generic: Any, args: Any) -> Any:
    """Return a pickle of generic[args] that CPython can load too."""
    import operator

    return operator.getitem, (generic, args)


class _CallableGenericAlias(_GenericAlias):
    """Callable[[A, B], R], whose __args__ are flat: A, B, R."""

    __iter__: Any = None

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return super().copy_with(tuple(item for arg in args for item in as_tuple(arg)))

    def _nested(self) -> tuple[Any, Any]:
        *inputs, result = self.__args__
        return inputs[0] if len(inputs) == 1 and is_parameter_list(inputs[0]) else inputs, result

    def __repr__(self) -> str:
        inputs, result = self._nested()
        return f"typing.Callable[{_type_repr(tuple(inputs) if isinstance(inputs, list) else inputs)}, {_type_repr(result)}]"

    def __reduce__(self) -> Any:
        return _reduction(typing.Callable, self._nested())


class _LiteralGenericAlias(_GenericAlias):
    def _identity(self) -> Any:
        return frozenset((value, type(value)) for value in self.__args__)


class _ConcatenateGenericAlias(_GenericAlias):
    def copy_with(self, args: tuple[Any, ...]) -> Any:
        *leading, last = args
        if isinstance(last, list | tuple):
            return (*leading, *last)
        return super().copy_with((*leading, *last.__args__) if isinstance(last, _ConcatenateGenericAlias) else args)


class _UnpackGenericAlias(_GenericAlias):
    def __getitem__(self, args: Any) -> Any:
        return args if is_variadic(self) else super().__getitem__(args)

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        inner = self.__args__[0]
        if not isinstance(inner, (_GenericAlias, GenericAlias)):
            return None
        if inner.__origin__ is not tuple:
            raise TypeError("Unpack[...] must be used with a tuple type")
        return inner.__args__

    @property
    def __typing_is_unpacked_typevartuple__(self) -> bool:
        return isinstance(self.__args__[0], TypeVarTuple)


class _AnnotatedAlias(_GenericAlias):
    """Annotated[T, x], whose __origin__ is T."""

    __iter__: Any = None

    def __init__(self, origin: Any, metadata: tuple[Any, ...]) -> None:
        if isinstance(origin, _AnnotatedAlias):
            origin, metadata = origin.__origin__, origin.__metadata__ + metadata
        super().__init__(origin, (origin,), name="Annotated")
        self.__metadata__ = metadata

    def _identity(self) -> Any:
        return self.__origin__, self.__metadata__

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return _AnnotatedAlias(args[0], self.__metadata__)

    def __repr__(self) -> str:
        return f"typing.Annotated[{_type_repr(self.__origin__)}, {', '.join(map(repr, self.__metadata__))}]"

    def __reduce__(self) -> Any:
        return _reduction(typing.Annotated, (self.__origin__, *self.__metadata__))

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (self.__origin__,)


class _SpecialGenericAlias(_BaseGenericAlias):
    """A name for a standard class, such as List."""

    def __init__(
        self, origin: Any, nparams: int, *, inst: bool = True, name: str | None = None, defaults: tuple[Any, ...] = ()
    ) -> None:
        super().__init__(origin, name or origin.__name__, inst)
        self._nparams, self._defaults = nparams, defaults
        module = "" if origin.__module__ == "builtins" else f"{origin.__module__}."
        self.__doc__ = f"Deprecated alias to {module}{origin.__qualname__}."

    @cached
    def __getitem__(self, params: Any) -> Any:
        args = _check_all(as_tuple(params), "Parameters to generic types must be types.")
        if not self._nparams:
            raise TypeError(f"{self} is not a generic class")
        missing, least = self._nparams - len(args), self._nparams - len(self._defaults)
        if not 0 <= missing <= len(self._defaults):
            raise count_error(self, len(args), f"at least {least}" if self._defaults else least, missing < 0)
        return self.copy_with(args + self._defaults[len(self._defaults) - missing :])

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return _GenericAlias(self.__origin__, args, name=self._name, inst=self._inst)

    def __repr__(self) -> str:
        return f"typing.{self._name}"

    def __reduce__(self) -> Any:
        return self._name

    def __instancecheck__(self, obj: Any) -> bool:
        return isinstance(obj, self.__origin__)

    def __subclasscheck__(self, cls: Any) -> bool:
        if isinstance(cls, _GenericAlias):
            return super().__subclasscheck__(cls)
        return issubclass(cls.__origin__ if isinstance(cls, _SpecialGenericAlias) else cls, self.__origin__)


def _check_all(args: tuple[Any, ...], message: str) -> tuple[Any, ...]:
    return tuple(_type_check(arg, message) for arg in args)


class _TupleType(_SpecialGenericAlias):
    @cached
    def __getitem__(self, params: Any) -> Any:
        args = as_tuple(params)
        shape = "Tuple[t, ...]: t" if len(args) > 1 and args[-1] is ... else "Tuple[t0, t1, ...]: each t"
        return self.copy_with(_check_all(args, f"{shape} must be a type."))


class _CallableType(_SpecialGenericAlias):
    def __getitem__(self, params: Any) -> Any:
        if not isinstance(params, tuple) or len(params) != 2:
            raise TypeError("Callable must be used as Callable[[arg, ...], result].")
        inputs, result = params
        return self._flat((*(inputs if isinstance(inputs, list | tuple) else (inputs,)), result))

    @cached
    def _flat(self, args: tuple[Any, ...]) -> Any:
        result = _type_check(args[-1], "Callable[args, result]: result must be a type.")
        return self.copy_with((*map(type_convert, args[:-1]), result))

    def copy_with(self, args: tuple[Any, ...]) -> Any:
        return _CallableGenericAlias(self.__origin__, args, name=self._name)


# The class behind each name, and how many parameters it takes.
_STANDARD = {
    "List": ("builtins.list", 1), "Dict": ("builtins.dict", 2), "Set": ("builtins.set", 1),
    "FrozenSet": ("builtins.frozenset", 1), "Tuple": ("builtins.tuple", -1), "Type": ("builtins.type", 1),
    "Deque": ("collections.deque", 1), "DefaultDict": ("collections.defaultdict", 2), "Counter": ("collections.Counter", 1),
    "OrderedDict": ("collections.OrderedDict", 2), "ChainMap": ("collections.ChainMap", 2),
    "AbstractSet": ("collections.abc.Set", 1), "Pattern": ("re.Pattern", 1), "Match": ("re.Match", 1),
    "ContextManager": ("contextlib.AbstractContextManager", 2), "AsyncContextManager": ("contextlib.AbstractAsyncContextManager", 2),
}  # fmt: skip
_ABSTRACT = {
    "Hashable": 0, "Sized": 0, "ByteString": 0, "Awaitable": 1, "AsyncIterable": 1, "AsyncIterator": 1, "Iterable": 1,
    "Iterator": 1, "Reversible": 1, "Container": 1, "Collection": 1, "MutableSet": 1, "Sequence": 1,
    "MutableSequence": 1, "MappingView": 1, "KeysView": 1, "ValuesView": 1, "ItemsView": 2, "Mapping": 2,
    "MutableMapping": 2, "Callable": 2, "AsyncGenerator": 2, "Generator": 3, "Coroutine": 3,
}  # fmt: skip


def _standard_alias(name: str) -> Any:
    """Make the alias of that name, or return None if there is none."""
    if name not in _STANDARD and name not in _ABSTRACT:
        return None
    path, count = _STANDARD.get(name) or (f"collections.abc.{name}", _ABSTRACT[name])
    module, _, attribute = path.rpartition(".")
    origin = getattr(__import__(module, fromlist=[attribute]), attribute)
    defaults: tuple[Any, ...] = ()
    if name.endswith(("Generator", "ContextManager")):
        defaults = (type(None) if name.endswith("Generator") else bool | None,) * (count - 1)
    kind = {"Tuple": _TupleType, "Callable": _CallableType}.get(name, _SpecialGenericAlias)
    return kind(origin, count, inst=module != "builtins", name=name, defaults=defaults)
