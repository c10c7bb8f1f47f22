"""Generic functions for functools, which loads this module on demand."""

from abc import get_cache_token
from functools import update_wrapper
from types import GenericAlias, MappingProxyType, UnionType
from weakref import WeakKeyDictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__name__ = "functools"  # the __module__ of what follows


def _linearise(orders: list[list[type]]) -> list[type]:
    """Merge class orders as C3 does."""
    merged = []
    while orders := [order for order in orders if order]:
        head = next((order[0] for order in orders if not any(order[0] in other[1:] for other in orders)), None)
        if head is None:
            raise RuntimeError("Inconsistent hierarchy")
        merged.append(head)
        orders = [order[1:] if order[0] is head else order for order in orders]
    return merged


def _mro_with(cls: type, virtual: list[type]) -> list[type]:
    """Return the MRO of cls with each virtual base placed at the class that brings it in."""
    bases = list(cls.__bases__)
    introduced = [abc for abc in virtual if issubclass(cls, abc) and not any(issubclass(base, abc) for base in bases)]
    virtual = [abc for abc in virtual if abc not in introduced]
    split = max((i + 1 for i, base in enumerate(bases) if hasattr(base, "__abstractmethods__")), default=0)
    groups = [bases[:split], introduced, bases[split:]]
    return _linearise([[cls], *(_mro_with(base, virtual) for group in groups for base in group), *groups])


def _virtual_bases(cls: type, candidates: Iterable[type]) -> list[type]:
    """Return the most specific candidates that cls derives from only virtually."""
    real = cls.__mro__
    related = [c for c in candidates if c not in real and hasattr(c, "__mro__") and issubclass(cls, c)]
    specific = [c for c in related if not any(other is not c and c in other.__mro__ for other in related)]
    # An ABC that joins several of them, and that cls also derives from, says in which order they come.
    ordered: list[type] = []
    for abc in specific:
        joins = [sub for sub in type.__subclasses__(abc) if sub not in real and issubclass(cls, sub)]
        hints = sorted(([c for c in sub.__mro__ if c in specific] for sub in joins), key=len, reverse=True)
        ordered += [c for hint in hints or [[abc]] for c in hint]
    return list(dict.fromkeys(ordered))


def _best_match(cls: type, registry: dict[type, Any]) -> Any:
    mro = _mro_with(cls, _virtual_bases(cls, registry))
    position, best = next((i, c) for i, c in enumerate(mro) if c in registry)
    for rival in mro[position + 1 : position + 2]:
        if rival in registry and {best, rival}.isdisjoint(cls.__mro__) and not issubclass(best, rival):
            raise RuntimeError(f"Ambiguous dispatch: {best} or {rival}")
    return registry[best]


def _classes_of(hint: Any) -> tuple[type, ...]:
    """Return the classes that a class or a union of classes stands for, or nothing."""
    members = hint.__args__ if isinstance(hint, UnionType) else (hint,)
    return members if all(isinstance(member, type) for member in members) else ()


def _annotated_classes(func: Any) -> tuple[type, ...]:
    if getattr(func, "__annotate__", None) is None:
        advice = "Use either `@register(some_class)` or plain `@register` on an annotated function."
        raise TypeError(f"Invalid first argument to `register()`: {func!r}. {advice}")
    import annotationlib
    import typing

    name, hint = next(iter(typing.get_type_hints(func, format=annotationlib.Format.FORWARDREF).items()))
    if classes := _classes_of(hint):
        return classes
    if isinstance(hint, UnionType):
        problem = "not all arguments are classes"
    elif isinstance(hint, annotationlib.ForwardRef):
        problem = "is an unresolved forward reference"
    else:
        problem = "is not a class"
    raise TypeError(f"Invalid annotation for {name!r}. {hint!r} {problem}.")


def _name_of(func: Any, default: str) -> str:
    return getattr(func, "__qualname__", None) or getattr(func, "__name__", default)  # type: ignore[return-value]


def singledispatch(func: Any) -> Any:
    """Turn func into a function that chooses an implementation by the type of its first argument."""
    registry: dict[type, Any] = {object: func}
    resolved: WeakKeyDictionary[type, Any] = WeakKeyDictionary()
    token = None  # of the ABC registrations that resolved reflects, once an ABC is in the registry

    def dispatch(cls: type) -> Any:
        """Return the implementation for a class."""
        nonlocal token
        if token is not None and token != get_cache_token():
            token = get_cache_token()
            resolved.clear()
        if cls in registry:
            return registry[cls]
        if cls not in resolved:
            resolved[cls] = _best_match(cls, registry)
        return resolved[cls]

    def register(cls: Any, func: Any = None) -> Any:
        """Register func for a class. Given only a class or an annotated function, act as a decorator."""
        nonlocal token
        classes = _classes_of(cls)
        if func is None:
            if classes:
                return lambda decorated: register(cls, decorated)
            func, classes = cls, _annotated_classes(cls)
        elif not classes:
            raise TypeError(f"Invalid first argument to `register()`. {cls!r} is not a class or union type.")
        registry.update(dict.fromkeys(classes, func))
        if any(hasattr(member, "__abstractmethods__") for member in classes):
            token = get_cache_token()
        resolved.clear()
        return func

    def generic(*args: Any, **kwargs: Any) -> Any:
        if not args:
            raise TypeError(f"{getattr(func, '__name__', 'singledispatch function')} requires at least 1 positional argument")
        return dispatch(args[0].__class__)(*args, **kwargs)

    update_wrapper(generic, func)
    vars(generic).update(
        register=register, dispatch=dispatch, registry=MappingProxyType(registry), _clear_cache=resolved.clear
    )
    return generic


class singledispatchmethod:
    """A method that chooses an implementation by the type of its first argument after self."""

    def __init__(self, func: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"{func!r} is not callable or a descriptor")
        self.func, self.dispatcher = func, singledispatch(func)

    def register(self, cls: Any, method: Any = None) -> Any:
        """Register an implementation, as the register of a singledispatch function does."""
        return self.dispatcher.register(cls, method)

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        return _BoundDispatch(self, obj, cls)

    def __repr__(self) -> str:
        return f"<single dispatch method descriptor {_name_of(self.func, '?')}>"

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    __class_getitem__ = classmethod(GenericAlias)  # type: ignore[var-annotated]


class _BoundDispatch:
    def __init__(self, method: singledispatchmethod, obj: Any, cls: type | None) -> None:
        self._method, self._binding = method, (obj, cls)
        self.register: Callable[..., Any] = method.register
        self.__wrapped__ = method.func
        for name in ("__module__", "__doc__", "__name__", "__qualname__", "__isabstractmethod__"):
            if hasattr(method.func, name):
                setattr(self, name, getattr(method.func, name))

    def __getattr__(self, name: str) -> Any:
        if name in ("__annotations__", "__type_params__"):
            return getattr(self.__wrapped__, name)
        raise AttributeError(name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not args:
            name = getattr(self.__wrapped__, "__name__", "singledispatchmethod method")
            raise TypeError(f"{name} requires at least 1 positional argument")
        chosen = self._method.dispatcher.dispatch(args[0].__class__)
        if hasattr(chosen, "__get__"):
            chosen = chosen.__get__(*self._binding)
        return chosen(*args, **kwargs)

    def __repr__(self) -> str:
        name, obj = _name_of(self.__wrapped__, "?"), self._binding[0]
        return f"<single dispatch method {name}>" if obj is None else f"<bound single dispatch method {name} of {obj!r}>"
