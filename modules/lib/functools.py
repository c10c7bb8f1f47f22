"""Tools for functions that take or return other functions."""

from _functools_core import Placeholder, _lru_cache_wrapper, cmp_to_key, partial, reduce

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    from _functools_dispatch import singledispatch, singledispatchmethod
del TYPE_CHECKING

__all__ = [
    "update_wrapper", "wraps", "WRAPPER_ASSIGNMENTS", "WRAPPER_UPDATES", "total_ordering", "cache", "cmp_to_key",
    "lru_cache", "reduce", "partial", "partialmethod", "singledispatch", "singledispatchmethod", "cached_property",
    "Placeholder",
]  # fmt: skip

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotate__", "__type_params__")
WRAPPER_UPDATES = ("__dict__",)

reduce.__module__ = cmp_to_key.__module__ = "_functools"  # a pickle of one names this

_ABSENT = object()
_generic: Any = classmethod(lambda cls, item: type(list[int])(cls, item))  # type: ignore[misc]


def __getattr__(name: str) -> Any:
    """Load the names that few programs need when they are first asked for."""
    if name in ("singledispatch", "singledispatchmethod"):
        import _functools_dispatch

        value = getattr(_functools_dispatch, name)
    elif name == "_CacheInfo":
        from collections import namedtuple

        value = namedtuple("CacheInfo", "hits misses maxsize currsize")  # type: ignore[misc, no-redef, name-match]
    elif name == "RLock":
        from _thread import RLock as value  # type: ignore[no-redef]
    else:
        raise AttributeError(f"module 'functools' has no attribute {name!r}")
    return globals().setdefault(name, value)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def update_wrapper(
    wrapper: Any, wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES
) -> Any:
    """Make wrapper look like wrapped, and return it."""
    for name in assigned:
        if (value := getattr(wrapped, name, _ABSENT)) is not _ABSENT:
            setattr(wrapper, name, value)
    for name in updated:
        target = getattr(wrapper, name)
        target.update(getattr(wrapped, name, ()))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any, assigned: Iterable[str] = WRAPPER_ASSIGNMENTS, updated: Iterable[str] = WRAPPER_UPDATES) -> Any:
    """Return a decorator that applies update_wrapper."""
    return partial(update_wrapper, wrapped=wrapped, updated=updated, assigned=assigned)


def _cache_info(*fields: int | None) -> Any:
    return (globals().get("_CacheInfo") or __getattr__("_CacheInfo"))(*fields)


def lru_cache(maxsize=128, typed=False):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN201  # programs inspect this signature
    """Return a decorator that remembers the results of the latest maxsize calls, or of all if it is None."""
    if callable(maxsize) and not isinstance(maxsize, int) and isinstance(typed, bool):
        return lru_cache(128, typed)(maxsize)
    if not isinstance(maxsize, (int, type(None))):
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    bound = maxsize and max(maxsize, 0)

    def decorate(function: Callable[..., Any]) -> Any:
        cached = _lru_cache_wrapper(function, bound, typed, _cache_info)
        cached.cache_parameters = lambda: {"maxsize": bound, "typed": typed}
        return update_wrapper(cached, function)

    return decorate


def cache(user_function: Callable[..., Any], /) -> Any:
    """Remember every result of a function."""
    return lru_cache(None)(user_function)


def _derived_comparison(cls: type, name: str, root: str) -> Callable[[Any, Any], Any]:
    """Return the method called name, written in terms of root and equality."""
    opposite = name[2] != root[2]
    root_is_strict, is_strict = root[3] == "t", name[3] == "t"
    # The truth of root, negated if it points the other way, is right except perhaps for equal operands.
    right_for_equals = opposite and root_is_strict != is_strict

    def compare(self: Any, other: Any) -> Any:
        result = getattr(type(self), root)(self, other)
        if result is NotImplemented:
            return result
        if opposite:
            result = not result
        if right_for_equals:
            return result
        return result and self != other if is_strict else result or self == other

    compare.__name__, compare.__qualname__, compare.__module__ = name, f"{cls.__qualname__}.{name}", cls.__module__
    return compare


def total_ordering(cls: type) -> type:
    """Give a class the ordering methods that it lacks, from one that it has."""
    names = ("__lt__", "__le__", "__gt__", "__ge__")
    missing = [name for name in names if getattr(cls, name, None) is getattr(object, name)]
    root = next((name for name in names if name not in missing), None)
    if root is None:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in missing:
        setattr(cls, name, _derived_comparison(cls, name, root))
    return cls


class partialmethod:
    """A method with some of its arguments given in advance."""

    func: Any
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not (callable(func) or hasattr(func, "__get__")):
            raise TypeError(f"the first argument {func!r} must be a callable or a descriptor")
        # partial checks the placeholders and merges nested arguments; its function is immaterial.
        inner = partial(id)
        if isinstance(func, partialmethod):
            func, inner = func.func, partial(id, *func.args, **func.keywords)
        merged = partial(inner, *args, **keywords)
        self.func, self.args, self.keywords = func, merged.args, merged.keywords

    def __repr__(self) -> str:
        parts = [repr(self.func), *map(repr, self.args), *(f"{k}={v!r}" for k, v in self.keywords.items())]
        return f"{type(self).__module__}.{type(self).__qualname__}({', '.join(parts)})"

    def __get__(self, obj: Any, cls: type | None = None) -> Any:
        bound = self.func.__get__(obj, cls) if hasattr(self.func, "__get__") else self.func
        if bound is self.func:
            return self._as_function().__get__(obj, cls)
        result = partial(bound, *self.args, **self.keywords)
        if hasattr(bound, "__self__"):
            result.__self__ = bound.__self__
        return result

    def _as_function(self) -> Any:
        def _method(cls_or_self, /, *args, **keywords):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN002, ANN003, ANN202
            return partial(self.func, cls_or_self, *self.args, **self.keywords)(*args, **keywords)

        vars(_method).update(__isabstractmethod__=self.__isabstractmethod__, __partialmethod__=self)
        return _method

    @property
    def __isabstractmethod__(self) -> bool:
        return getattr(self.func, "__isabstractmethod__", False)

    __class_getitem__ = _generic


def _unwrap_partial(func: Any) -> Any:
    return _unwrap_partial(func.func) if isinstance(func, partial) else func


def _unwrap_partialmethod(func: Any) -> Any:
    if isinstance(method := getattr(func, "__partialmethod__", None), partialmethod):
        func = method
    return _unwrap_partialmethod(func.func) if isinstance(func, (partial, partialmethod)) else func


class cached_property:
    """A property that is computed once and then stored as an ordinary attribute."""

    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.attrname: str | None = None
        self.func, self.__doc__, self.__module__ = func, func.__doc__, func.__module__

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            names = f"{self.attrname!r} and {name!r}"
            raise TypeError(f"Cannot assign the same cached_property to two different names ({names}).")
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        name, kind = self.attrname, type(instance).__name__
        if name is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__ on it.")
        if (attributes := getattr(instance, "__dict__", None)) is None:
            raise TypeError(f"No '__dict__' attribute on {kind!r} instance to cache {name!r} property.")
        if name in attributes:
            return attributes[name]
        value = self.func(instance)
        if not hasattr(attributes, "__setitem__"):
            problem = f"does not support item assignment for caching {name!r} property."
            raise TypeError(f"The '__dict__' attribute on {kind!r} instance {problem}")
        attributes[name] = value
        return value

    __class_getitem__ = _generic
