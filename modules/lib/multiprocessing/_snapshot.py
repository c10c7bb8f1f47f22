"""A pickle that gives a new interpreter what a forked child would have inherited.

The program's own modules go by value, with their functions and classes, and none of
their code runs again. The child imports library modules and installed packages anew.
An object that cannot be copied arrives as a _Lost, which raises when it is used.
"""

import _thread
import abc
import copyreg
import functools
import marshal
import sys
from importlib import import_module
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from pickle import whichmodule  # type: ignore[attr-defined]
from types import (
    CellType,
    CodeType,
    FunctionType,
    GetSetDescriptorType,
    MappingProxyType,
    MemberDescriptorType,
    ModuleType,
)
from typing import Any, ParamSpec, TypeVar, TypeVarTuple

_PROTOCOL = 5
_FUNCTION_STATE = "__defaults__", "__kwdefaults__", "__qualname__", "__module__", "__doc__", "__dict__", "__annotate__"
_CACHE = type(functools.cache(len))


class _Call:
    """Is unpickled as the result of a call."""

    def __init__(self, function: Any, *args: Any) -> None:
        self.reduction = function, args

    def __reduce__(self) -> Any:
        return self.reduction


class _Lost:
    def __init__(self, kind: str) -> None:
        self._kind = kind

    def _fail(self, *args: Any, **kwargs: Any) -> Any:
        raise RuntimeError(f"krait cannot fork, and could not copy this {self._kind!r} object from the parent process")

    __getattr__ = __call__ = __iter__ = __next__ = __enter__ = __exit__ = __getitem__ = __len__ = _fail


def _is_own(module: Any) -> bool:
    """Tell whether a module is the program's, not the library's or an installed package's."""
    namespace = getattr(module, "__dict__", {})
    name, file = namespace.get("__name__", ""), namespace.get("__file__") or "<none>"
    if name in ("__main__", "__mp_main__"):
        return True
    return not (name.partition(".")[0] in sys.stdlib_module_names or file.startswith("<") or "-packages/" in file)


def _empty_module(name: str) -> Any:
    return sys.modules.setdefault(name, ModuleType(name))


def _new_cell() -> CellType:
    return CellType()


def _new_function(code: CodeType, namespace: dict[str, Any], name: str, closure: Any) -> FunctionType:
    return FunctionType(code, namespace, name, None, closure)


def _new_class(meta: Any, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> type:
    """Make a class without the help of its metaclass, whose work is among the attributes that follow."""
    return (abc.ABCMeta if issubclass(meta, abc.ABCMeta) else type).__new__(meta, name, bases, namespace)


def _new_member(cls: Any, value: Any) -> Any:
    return cls._member_type_.__new__(cls, *[value] * (cls._member_type_ is not object))


def _new_cache(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _read_only(mapping: Any) -> Any:
    return MappingProxyType(mapping)


def _fill(target: Any, attributes: dict[str, Any]) -> None:
    assign: Any = type.__setattr__ if isinstance(target, type) else object.__setattr__
    for name, value in attributes.items():
        assign(target, name, value)


def _filled(make: Any, args: tuple[Any, ...], attributes: dict[str, Any]) -> Any:
    """Return a reduction whose attributes are set afterwards, so that they may refer to the object."""
    return make, args, attributes, None, None, _fill


def _last(*steps: Any) -> Any:
    return steps[-1]


def _is_named(obj: Any) -> bool:
    """Tell whether the child can import a function or class by its name."""
    found: Any = sys.modules.get(obj.__module__)
    if found is None or _is_own(found):
        return False
    for name in obj.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is obj


class _Pickler(ForkingPickler):
    def __init__(self, file: Any, child: BaseProcess) -> None:
        super().__init__(file, _PROTOCOL)
        self.child = child
        modules = {name: module for name, module in list(sys.modules.items()) if isinstance(module, ModuleType)}
        self.own = {name: module for name, module in modules.items() if _is_own(module)}
        self.names = {id(module): name for name, module in reversed(modules.items())}
        self.namespaces: dict[int, Any] = {id(vars(module)): _Call(vars, module) for module in modules.values()}
        # Sentinels and the standard streams are known by their place in a library module.
        self.places = {
            id(value): (module, key)
            for name, module in modules.items()
            if name not in self.own
            for key, value in list(vars(module).items())
        }

    def reducer_override(self, obj: Any) -> Any:
        try:
            return self._reduction(obj)
        except Exception:
            return _Lost, (type(obj).__name__,)

    def _reduction(self, obj: Any) -> Any:
        kind = type(obj)
        if isinstance(obj, ModuleType):
            return _empty_module if _is_own(obj) else import_module, (self.names.get(id(obj), obj.__name__),)
        if kind is FunctionType or isinstance(obj, type):
            if _is_named(obj):
                return NotImplemented
            if kind is FunctionType:
                return self._function(obj)
            if obj.__flags__ & 1 << 9:  # defined in Python
                return self._class(obj)
        if id(obj) in self.places and not (callable(obj) and getattr(obj, "__module__", None) == "builtins"):
            return getattr, self.places[id(obj)]
        if isinstance(obj, BaseProcess) and obj is not self.child:
            raise TypeError("another process")
        if kind.__module__ == "multiprocessing.synchronize":  # these refuse to be pickled for a fork
            return _filled(object.__new__, (kind,), vars(obj))
        if hasattr(kind, "_member_type_") and not _is_named(kind):
            return _filled(_new_member, (kind, obj._value_), vars(obj))
        if (special := _SPECIAL.get(kind)) is not None:
            return special(obj)
        reducer = self.dispatch_table.get(kind) or copyreg.dispatch_table.get(kind)
        reduction = reducer(obj) if reducer else NotImplemented if isinstance(obj, type) else obj.__reduce_ex__(_PROTOCOL)
        if isinstance(reduction, str) and whichmodule(obj, reduction) in self.own:
            raise TypeError("known only by its name")
        return reduction

    def _function(self, function: Any) -> Any:
        namespace = function.__globals__
        if id(namespace) not in self.namespaces:  # exec made the function
            self.namespaces[id(namespace)] = {key: value for key, value in namespace.items() if key != "__builtins__"}
        parts = function.__code__, self.namespaces[id(namespace)], function.__name__, function.__closure__
        return _filled(_new_function, parts, {name: getattr(function, name) for name in _FUNCTION_STATE})

    def _class(self, cls: Any) -> Any:
        attributes = {
            name: value
            for name, value in vars(cls).items()
            if name != "_abc_impl" and not isinstance(value, (GetSetDescriptorType, MemberDescriptorType))
        }
        first = {name: attributes.pop(name) for name in ("__slots__", "__orig_bases__", "__module__") if name in attributes}
        first["__qualname__"] = cls.__qualname__
        return _filled(_new_class, (type(cls), cls.__name__, cls.__bases__, first), attributes)


def _cell(cell: CellType) -> Any:
    return _filled(_new_cell, (), {} if cell == CellType() else {"cell_contents": cell.cell_contents})


_SPECIAL: dict[Any, Any] = {
    CellType: _cell,
    CodeType: lambda code: (marshal.loads, (marshal.dumps(code),)),
    MappingProxyType: lambda proxy: (_read_only, (dict(proxy),)),
    classmethod: lambda method: (classmethod, (method.__func__,)),
    staticmethod: lambda method: (staticmethod, (method.__func__,)),
    property: lambda p: (property, (p.fget, p.fset, p.fdel, p.__doc__)),
    _CACHE: lambda cache: (_new_cache, (cache.__wrapped__, cache.cache_parameters())),
    **dict.fromkeys([TypeVar, ParamSpec, TypeVarTuple], lambda variable: (type(variable), (variable.__name__,))),
    _thread.LockType: lambda lock: (_thread.allocate_lock, ()),
    _thread.RLock: lambda lock: (_thread.RLock, ()),
}


def dump(child: BaseProcess, file: Any) -> None:
    """Write a pickle that restores the program's state and then gives the child's Process."""
    pickler = _Pickler(file, child)
    steps = [
        _Call(sys.setrecursionlimit, sys.getrecursionlimit()),
        _Call(sys.set_int_max_str_digits, sys.get_int_max_str_digits()),
        *pickler.own.values(),
    ]
    if (decimal := sys.modules.get("decimal")) is not None:
        steps.append(_Call(decimal.setcontext, decimal.getcontext()))
    # One name at a time, so that an object's methods can use the globals defined before it.
    for module in reversed(dict.fromkeys(pickler.own.values())):
        steps += [_Call(setattr, module, *item) for item in list(vars(module).items()) if item[0] != "__builtins__"]
    pickler.dump(_Call(_last, *steps, child))
