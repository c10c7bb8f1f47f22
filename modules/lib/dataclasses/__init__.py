"""A class decorator that derives special methods from annotated attributes."""

import sys

from ._fields import CLASS_VAR as _CLASS_VAR
from ._fields import CLASS_VAR as _FIELD_CLASSVAR, INIT_VAR as _FIELD_INITVAR, Label as _FIELD_BASE  # noqa: F401  # for cloudpickle
from ._fields import FIELD as _FIELD
from ._fields import FIELDS as _FIELDS
from ._fields import KW_ONLY, MISSING, Field, FrozenInstanceError, InitVar, field
from ._fields import collect_fields as _collect_fields
from ._methods import MethodWriter as _MethodWriter
from ._methods import SignatureDoc as _SignatureDoc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "dataclass", "field", "Field", "FrozenInstanceError", "InitVar", "KW_ONLY", "MISSING",
    "fields", "asdict", "astuple", "make_dataclass", "replace", "is_dataclass",
]  # fmt: skip


class _DataclassParams:
    """The arguments of the decorator, kept as __dataclass_params__."""

    __slots__ = (
        "init",
        "repr",
        "eq",
        "order",
        "unsafe_hash",
        "frozen",
        "match_args",
        "kw_only",
        "slots",
        "weakref_slot",
    )

    def __init__(self, *values: bool) -> None:
        for name, value in zip(self.__slots__, values):
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"_DataclassParams({','.join(f'{name}={getattr(self, name)!r}' for name in self.__slots__)})"


def dataclass(
    cls: Any = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
    unsafe_hash: bool = False, frozen: bool = False, match_args: bool = True, kw_only: bool = False,
    slots: bool = False, weakref_slot: bool = False,
) -> Any:  # fmt: skip
    """Add __init__, __repr__, comparisons and hashing to a class, as the arguments ask."""

    def decorate(cls: Any) -> Any:
        params = _DataclassParams(init, repr, eq, order, unsafe_hash, frozen, match_args, kw_only, slots, weakref_slot)
        return _transform(cls, params)

    return decorate if cls is None else decorate(cls)


def _transform(cls: Any, params: Any) -> Any:
    cls.__dataclass_params__ = params
    declared = _collect_fields(cls, params.kw_only)
    _check_frozen_bases(cls, params.frozen)
    setattr(cls, _FIELDS, declared)
    if params.order and not params.eq:
        raise ValueError("eq must be true if order is true")
    if params.weakref_slot and not params.slots:
        raise TypeError("weakref_slot is True but slots is False")

    writer = _MethodWriter(cls, params, list(declared.values()))
    writer.install()
    if "__replace__" not in vars(cls):
        cls.__replace__ = _replace
    if params.match_args and "__match_args__" not in vars(cls):
        cls.__match_args__ = tuple(f.name for f in writer.positional)  # type: ignore[misc]
    if not cls.__doc__:
        cls.__doc__ = _SignatureDoc()
    if params.slots:
        cls = writer.owner.cell_contents = _with_slots(cls, params)
    if hasattr(cls, "__abstractmethods__"):
        import abc

        abc.update_abstractmethods(cls)
    return cls


def _check_frozen_bases(cls: type, frozen: bool) -> None:
    inherited = {base.__dataclass_params__.frozen for base in cls.__mro__[1:] if is_dataclass(base)}  # type: ignore[attr-defined]
    if any(inherited) and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if frozen and not all(inherited):
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")


def _slot_names(cls: Any) -> list[str]:
    declared = vars(cls).get("__slots__")
    if declared is None:
        return [
            name
            for name, offset in (("__weakref__", cls.__weakrefoffset__), ("__dict__", cls.__dictoffset__))
            if offset
        ]
    if hasattr(declared, "__next__"):
        raise TypeError(f"Slots of '{cls.__name__}' cannot be determined")
    return [declared] if isinstance(declared, str) else list(declared)


def _with_slots(cls: Any, params: Any) -> Any:
    """Return a copy of cls whose fields are slots."""
    if "__slots__" in vars(cls):
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    docs = {f.name: f.doc for f in fields(cls)}
    body = {name: value for name, value in vars(cls).items() if name not in (*docs, "__dict__", "__weakref__")}
    if params.weakref_slot:
        docs["__weakref__"] = None
    for base in cls.__mro__[1:-1]:
        for name in _slot_names(base):
            docs.pop(name, None)
    body["__slots__"] = docs if any(doc is not None for doc in docs.values()) else tuple(docs)
    body["__qualname__"] = cls.__qualname__
    if params.frozen:
        # Unpickling must get round __setattr__.
        body.setdefault("__getstate__", _get_state)
        body.setdefault("__setstate__", _set_state)
    copy = type(cls)(cls.__name__, cls.__bases__, body)
    for value in body.values():
        _rebind_class_cell(value, cls, copy)
    return copy


def _rebind_class_cell(value: Any, old: type, new: type) -> None:
    """Make super() in a method refer to the copy of its class."""
    if isinstance(value, property):
        for accessor in (value.fget, value.fset, value.fdel):
            _rebind_class_cell(accessor, old, new)
    elif isinstance(value, classmethod | staticmethod):
        _rebind_class_cell(value.__func__, old, new)
    elif isinstance(value, type(_rebind_class_cell)):
        function: Any = value
        cell = dict(zip(function.__code__.co_freevars, function.__closure__ or ())).get("__class__")
        if cell is not None and cell == type(cell)(old):
            cell.cell_contents = new
        if vars(function).get("__wrapped__", function) is not function:
            _rebind_class_cell(function.__wrapped__, old, new)
    elif callable(value) and not isinstance(value, type) and "__wrapped__" in getattr(value, "__dict__", ()):
        _rebind_class_cell(vars(value)["__wrapped__"], old, new)


def _get_state(self: Any) -> list[Any]:
    return [getattr(self, f.name) for f in fields(self)]


def _set_state(self: Any, state: list[Any]) -> None:
    for f, value in zip(fields(self), state):
        object.__setattr__(self, f.name, value)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    """Return the fields of a dataclass or of an instance, leaving out ClassVars and InitVars."""
    declared = getattr(class_or_instance, _FIELDS, None)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple(f for f in declared.values() if f._field_type is _FIELD)


def is_dataclass(obj: Any) -> bool:
    """Report whether obj is a dataclass or an instance of one."""
    return hasattr(obj if isinstance(obj, type) else type(obj), _FIELDS)


def _require_instance(obj: Any, function: str) -> None:
    if not hasattr(type(obj), _FIELDS):
        raise TypeError(f"{function}() should be called on dataclass instances")


_IMMUTABLE = frozenset({type(None), bool, int, float, complex, str, bytes})


def _export(obj: Any, record: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    """Copy obj deeply, replacing each dataclass instance with record(its names and values)."""
    kind: Any = type(obj)
    if kind in _IMMUTABLE:
        return obj
    if hasattr(kind, _FIELDS):
        return record([(f.name, _export(getattr(obj, f.name), record)) for f in fields(obj)])
    if issubclass(kind, list | tuple):
        items = [_export(item, record) for item in obj]
        return kind(*items) if issubclass(kind, tuple) and hasattr(obj, "_fields") else kind(items)
    if isinstance(obj, dict):
        pairs = [(_export(key, record), _export(value, record)) for key, value in obj.items()]
        return kind(getattr(obj, "default_factory"), pairs) if hasattr(kind, "default_factory") else kind(pairs)
    import copy

    return copy.deepcopy(obj)


def asdict(obj: Any, *, dict_factory: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    """Return a deep copy of a dataclass instance in which such instances are dicts."""
    _require_instance(obj, "asdict")
    return _export(obj, dict_factory)


def astuple(obj: Any, *, tuple_factory: Callable[[list[Any]], Any] = tuple) -> Any:
    """Return a deep copy of a dataclass instance in which such instances are tuples."""
    _require_instance(obj, "astuple")
    return _export(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: Any, /, **changes: Any) -> Any:
    """Return a new instance like obj, but with the given fields changed."""
    _require_instance(obj, "replace")
    return _replace(obj, **changes)


def _replace(self: Any, /, **changes: Any) -> Any:
    for name, f in getattr(self, _FIELDS).items():
        if f._field_type is _CLASS_VAR:
            continue
        if not f.init:
            if name in changes:
                raise TypeError(f"field {name} is declared with init=False, it cannot be specified with replace()")
        elif name not in changes:
            if f._field_type is not _FIELD and f.default is MISSING:
                raise TypeError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(self, name)
    return self.__class__(**changes)


def make_dataclass(
    cls_name: str, fields: Iterable[Any], *, bases: tuple[type, ...] = (), namespace: dict[str, Any] | None = None,
    init: bool = True, repr: bool = True, eq: bool = True, order: bool = False, unsafe_hash: bool = False,
    frozen: bool = False, match_args: bool = True, kw_only: bool = False, slots: bool = False,
    weakref_slot: bool = False, module: str | None = None, decorator: Callable[..., Any] = dataclass,
) -> Any:  # fmt: skip
    """Return a new dataclass. Each field is a name, (name, type) or (name, type, Field)."""
    import keyword
    import types
    import typing

    annotations: dict[str, Any] = {}
    body = dict(namespace or ())
    for item in fields:
        parts = (item, typing.Any) if isinstance(item, str) else item
        if len(parts) not in (2, 3):
            raise TypeError(f"Invalid field: {item!r}")
        name, annotation, *spec = parts
        if not isinstance(name, str) or not name.isidentifier():
            raise TypeError(f"Field names must be valid identifiers: {name!r}")
        if keyword.iskeyword(name):
            raise TypeError(f"Field names must not be keywords: {name!r}")
        if name in annotations:
            raise TypeError(f"Field name duplicated: {name!r}")
        annotations[name] = annotation
        if spec:
            body[name] = spec[0]

    def annotate(format: int, /) -> dict[str, Any]:
        if format != 1:
            raise NotImplementedError
        return dict(annotations)

    cls: Any = types.new_class(cls_name, bases, {}, lambda ns: ns.update(body))
    cls.__annotate__ = annotate
    cls.__module__ = module or sys._getframe(1).f_globals.get("__name__", "__main__")
    return decorator(
        cls, init=init, repr=repr, eq=eq, order=order, unsafe_hash=unsafe_hash, frozen=frozen,
        match_args=match_args, kw_only=kw_only, slots=slots, weakref_slot=weakref_slot,
    )  # fmt: skip
