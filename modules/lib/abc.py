"""Abstract base classes."""

import _abc
from _abc import get_cache_token

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING


def abstractmethod(funcobj: Any) -> Any:
    """Mark a method that a class must override before it can have instances."""
    funcobj.__isabstractmethod__ = True
    return funcobj


class abstractclassmethod(classmethod):  # type: ignore[type-arg]
    """Deprecated: stack classmethod on abstractmethod instead."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractstaticmethod(staticmethod):  # type: ignore[type-arg]
    """Deprecated: stack staticmethod on abstractmethod instead."""

    __isabstractmethod__ = True

    def __init__(self, callable: Any) -> None:
        super().__init__(abstractmethod(callable))


class abstractproperty(property):
    """Deprecated: stack property on abstractmethod instead."""

    __isabstractmethod__ = True


class ABCMeta(type):
    """The metaclass of classes that have abstract methods or virtual subclasses."""

    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        created = super().__new__(mcls, name, bases, namespace, **kwargs)
        _abc._abc_init(created)
        return created

    __instancecheck__ = _abc._as_method(_abc._abc_instancecheck, "__instancecheck__")
    __subclasscheck__ = _abc._as_method(_abc._abc_subclasscheck, "__subclasscheck__")
    _abc_registry_clear = _abc._as_method(_abc._reset_registry, "_abc_registry_clear")
    _abc_caches_clear = _abc._as_method(_abc._reset_caches, "_abc_caches_clear")

    def register(cls, subclass: type) -> Any:
        """Make subclass count as a subclass, and return it."""
        return _abc._abc_register(cls, subclass)

    def _dump_registry(cls, file: Any = None) -> None:
        heading = f"Class: {cls.__module__}.{cls.__qualname__}\nInv. counter: {get_cache_token()}"
        print(heading, f"_abc_registry: {_abc._registered(cls)!r}", sep="\n", file=file)


def update_abstractmethods(cls: Any) -> Any:
    """Work out a class's abstract methods again after it has been changed, and return it."""
    if hasattr(cls, "__abstractmethods__"):
        cls.__abstractmethods__ = _abc._abstract_methods(cls)
    return cls


class ABC(metaclass=ABCMeta):
    """Inherit from this to get ABCMeta as the metaclass."""

    __slots__ = ()
