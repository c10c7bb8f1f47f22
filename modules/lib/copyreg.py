"""Tells pickle and copy how to take apart the objects of a type."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

__all__ = ["pickle", "constructor", "add_extension", "remove_extension", "clear_extension_cache"]  # noqa: RUF022


def _reduce_union(union: Any) -> Any:
    from operator import getitem

    return getitem, (type(union), union.__args__)


dispatch_table: dict[type, Callable[[Any], Any]] = {
    complex: lambda z: (complex, (z.real, z.imag)),
    type(int | str): _reduce_union,
    super: lambda proxy: (super, (proxy.__thisclass__, proxy.__self__)),
}


def constructor(object: Any) -> None:
    """Check that object can serve as a constructor."""
    if not callable(object):
        raise TypeError("constructors must be callable")


def pickle(ob_type: type, pickle_function: Callable[[Any], Any], constructor_ob: Any = None) -> None:
    """Use pickle_function in place of __reduce__ for the objects of ob_type."""
    if not callable(pickle_function):
        raise TypeError("reduction functions must be callable")
    dispatch_table[ob_type] = pickle_function
    constructor(ob_type if constructor_ob is None else constructor_ob)


# Pickles refer to the next three functions by name.


def __newobj__(cls: Any, *args: Any) -> Any:
    return cls.__new__(cls, *args)


def __newobj_ex__(cls: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return cls.__new__(cls, *args, **kwargs)


def _reconstructor(cls: type, base: Any, state: Any) -> Any:
    args = () if base is object else (state,)
    made = base.__new__(cls, *args)
    if base.__init__ is not object.__init__:
        base.__init__(made, *args)
    return made


_HEAPTYPE = 1 << 9


def _reduce_ex(self: Any, proto: int) -> Any:
    """Do object.__reduce_ex__ for protocols 0 and 1."""
    cls = self.__class__
    native: Any = next((c for c in cls.__mro__ if not c.__flags__ & _HEAPTYPE), object)
    if native is cls is not object:
        raise TypeError(f"cannot pickle {cls.__name__!r} object")
    recipe = _reconstructor, (cls, native, None if native is object else native(self))
    if getattr(type(self), "__getstate__", None) is object.__getstate__ and getattr(self, "__slots__", None):
        raise TypeError("a class that defines __slots__ without defining __getstate__ cannot be pickled")
    state = self.__getstate__()
    return (*recipe, state) if state else recipe


def _own_slots(cls: type) -> list[str]:
    declared = vars(cls).get("__slots__", ())
    owner = cls.__name__.lstrip("_")
    return [
        f"_{owner}{slot}" if owner and slot[:2] == "__" != slot[-2:] else slot
        for slot in ([declared] if isinstance(declared, str) else declared)
        if slot not in {"__dict__", "__weakref__"}
    ]


def _slotnames(cls: Any) -> Any:
    """Return the attribute names of all the slots of a class, which keeps them for next time."""
    if (known := vars(cls).get("__slotnames__")) is not None:
        return known
    found = [slot for ancestor in cls.__mro__ for slot in _own_slots(ancestor)]
    if cls.__flags__ & _HEAPTYPE:
        type.__setattr__(cls, "__slotnames__", found)
    return found


# An extension code stands for a global's module and name in a pickle.
_extension_registry: dict[tuple[str, str], int] = {}
_inverted_registry: dict[int, tuple[str, str]] = {}
_extension_cache: dict[int, Any] = {}


def add_extension(module: str, name: str, code: int) -> None:
    """Let code stand for module.name."""
    code, key = int(code), (module, name)
    if code not in range(1, 1 << 31):
        raise ValueError("code out of range")
    if (taken := _extension_registry.get(key, code)) != code:
        raise ValueError(f"key {key} is already registered with code {taken}")
    if (holder := _inverted_registry.get(code, key)) != key:
        raise ValueError(f"code {code} is already in use for key {holder}")
    _extension_registry[key], _inverted_registry[code] = code, key


def remove_extension(module: str, name: str, code: int) -> None:
    """Undo add_extension."""
    key = module, name
    if (_extension_registry.get(key), _inverted_registry.get(code)) != (code, key):
        raise ValueError(f"key {key} is not registered with code {code}")
    del _extension_registry[key], _inverted_registry[code]
    _extension_cache.pop(code, None)


def clear_extension_cache() -> None:
    """Forget the objects that extension codes have been resolved to."""
    _extension_cache.clear()
