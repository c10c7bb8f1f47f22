"""Containers beyond dict, list, set and tuple."""

import sys as _sys

from _collections_core import OrderedDict, _tuplegetter, defaultdict, deque
from _collections_core import _count_elements as _count_elements
from _collections_core import _deque_iterator as _deque_iterator
from _collections_core import _deque_reverse_iterator as _deque_reverse_iterator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections._counter import Counter
    from collections._wrappers import ChainMap, UserDict, UserList, UserString
    from collections.abc import Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "ChainMap", "Counter", "OrderedDict", "UserDict", "UserList", "UserString", "defaultdict", "deque", "namedtuple",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Load the classes that are written in Python when they are first asked for."""
    if name == "abc":
        return __import__("collections.abc").abc
    if name not in __all__:
        raise AttributeError(f"module 'collections' has no attribute {name!r}")
    home = "collections._counter" if name == "Counter" else "collections._wrappers"
    return globals().setdefault(name, getattr(__import__(home, fromlist=[name]), name))


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def _checked_fields(typename: str, fields: list[str], rename: bool) -> tuple[str, ...]:
    from keyword import iskeyword

    if rename:
        for i, name in enumerate(fields):
            if not name.isidentifier() or iskeyword(name) or name[0] == "_" or name in fields[:i]:
                fields[i] = f"_{i}"
    for name in (typename, *fields):
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if iskeyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")
    earlier = set()
    for name in fields:
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in earlier:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
        earlier.add(name)
    return tuple(map(_sys.intern, fields))


def _replacer(fields: tuple[str, ...]) -> Any:
    """Return a function for _replace that the JIT can see through."""

    def reject(rest: dict[str, Any]) -> None:
        raise TypeError(f"Got unexpected field names: {list(rest)!r}")

    params = "".join(f"{name}=_same, " for name in fields)
    items = "".join(f"_item(_self, {i}) if {name} is _same else {name}, " for i, name in enumerate(fields))
    scope = {"_same": object(), "_item": tuple.__getitem__, "_reject": reject, "__builtins__": {}}
    return eval(f"lambda _self, /, {params}**_rest: _reject(_rest) if _rest else _self._make(({items}))", scope)


def _tuple_methods(fields: tuple[str, ...]) -> dict[str, Any]:
    """Return the methods of a named tuple other than its constructor."""

    def _make(cls: Any, iterable: Iterable[Any]) -> Any:
        """Return an instance that holds the items of an iterable."""
        made = tuple.__new__(cls, iterable)
        if len(made) != len(fields):
            raise TypeError(f"Expected {len(fields)} arguments, got {len(made)}")
        return made

    replace: Any = None

    def _replace(self: Any, /, **changes: Any) -> Any:
        """Return a copy with new values for some fields."""
        nonlocal replace
        if replace is None:
            replace = _replacer(fields)
        return replace(self, **changes)

    def _asdict(self: Any) -> dict[str, Any]:
        """Return a dict from field names to values."""
        return dict(zip(self._fields, self, strict=False))

    def __repr__(self: Any) -> str:
        shown = ", ".join(map("{}={!r}".format, fields, tuple.__iter__(self)))
        return f"{type(self).__name__}({shown})"

    def __getnewargs__(self: Any) -> tuple[Any, ...]:
        return tuple(self)

    return {method.__name__: method for method in (_make, _replace, _asdict, __repr__, __getnewargs__)}


def namedtuple(
    typename: str,
    field_names: str | Iterable[str],
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    """Return a new subclass of tuple whose items also have names."""
    names = field_names.replace(",", " ").split() if isinstance(field_names, str) else field_names
    typename = str(typename)
    fields = _checked_fields(typename, [str(name) for name in names], rename)
    last_values = None if defaults is None else tuple(defaults)
    required = len(fields) - len(last_values or ())
    if required < 0:
        raise TypeError("Got more default values than field names")

    # A compiled constructor has a true signature, and the JIT can see through it.
    params = "".join(name + ", " for name in fields)
    scope = {"_new": tuple.__new__, "__builtins__": {}, "__name__": "namedtuple_" + typename}
    new = eval(f"lambda _cls, {params}: _new(_cls, ({params}))", scope)
    signature = f"{typename}({params[:-1] if len(fields) == 1 else params[:-2]})"
    new.__name__, new.__doc__, new.__defaults__ = "__new__", "Create new instance of " + signature, last_values

    body = {"__new__": new, **_tuple_methods(fields)}
    for name, method in body.items():
        method.__qualname__ = f"{typename}.{name}"
    body.update(
        {name: _tuplegetter(i, _sys.intern(f"Alias for field number {i}")) for i, name in enumerate(fields)},
        __module__=module if module is not None else _sys._getframemodulename(1) or "__main__",
        __doc__=signature,
        __slots__=(),
        __match_args__=fields,
        __replace__=body["_replace"],
        _make=classmethod(body["_make"]),
        _fields=fields,
        _field_defaults=dict(zip(fields[required:], last_values or (), strict=True)),
    )
    return type(typename, (tuple,), body)
