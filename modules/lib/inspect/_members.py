"""The attributes, ancestry, documentation and closures of objects."""

import sys
import types
from collections import namedtuple

from ._kinds import isclass, isdatadescriptor, isfunction, ismethod, isroutine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__name__ = "inspect"  # the __module__ of what follows

__all__ = [
    "Attribute", "ClosureVars", "classify_class_attrs", "cleandoc", "getattr_static", "getclasstree",
    "getclosurevars", "getdoc", "getmembers", "getmembers_static", "getmro", "indentsize", "walktree",
]  # fmt: skip

Attribute = namedtuple("Attribute", "name kind defining_class object", module="inspect")
ClosureVars = namedtuple("ClosureVars", "nonlocals globals builtins unbound", module="inspect")

_sentinel: Any = object()

# These bypass whatever a metaclass defines.
_real_mro = vars(type)["__mro__"].__get__
_real_vars = vars(type)["__dict__"].__get__


def getmro(cls: type) -> tuple[type, ...]:
    return cls.__mro__


def _in_class(cls: type, name: str) -> Any:
    return next((_real_vars(base)[name] for base in _real_mro(cls) if name in _real_vars(base)), _sentinel)


def getattr_static(obj: Any, attr: str, default: Any = _sentinel) -> Any:
    """Look an attribute up without running descriptors, __getattr__ or __getattribute__."""
    inherited, own = _in_class(type(obj), attr), _sentinel
    if issubclass(type(obj), type):
        own = _in_class(obj, attr)
    elif type(slot := _in_class(type(obj), "__dict__")) in (types.GetSetDescriptorType, types.MemberDescriptorType):
        kind = type(inherited)
        has = [_in_class(kind, name) is not _sentinel for name in ("__get__", "__set__", "__delete__")]
        if not (has[0] and any(has[1:])):
            own = dict.get(slot.__get__(obj), attr, _sentinel)
    for value in own, inherited, default:
        if value is not _sentinel:
            return value
    raise AttributeError(attr)


def _names(obj: Any) -> list[str]:
    names = set(dir(obj))
    for base in obj.__bases__ if isclass(obj) else ():
        names.update(name for name, value in vars(base).items() if isinstance(value, types.DynamicClassAttribute))
    return sorted(names)


def _members(obj: Any, predicate: Any, fetch: Callable[[Any, str], Any]) -> list[tuple[str, Any]]:
    members = []
    for name in _names(obj):
        try:
            value = fetch(obj, name)
        except AttributeError:
            value = _in_class(obj, name) if isclass(obj) else _sentinel
        if value is not _sentinel and (not predicate or predicate(value)):
            members.append((name, value))
    return members


def getmembers(object: Any, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    """Return the sorted (name, value) pairs of an object whose values satisfy predicate."""
    return _members(object, predicate, getattr)


def getmembers_static(object: Any, predicate: Callable[[Any], object] | None = None) -> list[tuple[str, Any]]:
    """Like getmembers, by getattr_static."""
    return _members(object, predicate, getattr_static)


def _provides(meta: Any, cls: type, name: str) -> bool:
    try:
        return meta.__getattr__(cls, name) is getattr(cls, name)
    except AttributeError:
        return False


def classify_class_attrs(cls: type) -> list[Attribute]:
    """Return the name, kind, defining class and value of each attribute of a class."""
    kinds: list[tuple[Any, str]] = [
        (staticmethod | types.BuiltinFunctionType, "static method"),
        (classmethod | types.ClassMethodDescriptorType, "class method"),
        (property, "property"),
    ]
    found = []
    for name in _names(cls):
        home = next((base for base in cls.__mro__ + _real_mro(type(cls)) if name in vars(base)), None)
        if home is not None:
            value = vars(home)[name]
            if isinstance(value, types.DynamicClassAttribute) and hasattr(cls, name):  # the metaclass has one too
                found.append(Attribute(name, "data", type(cls), getattr(cls, name)))
            plain = "method" if isroutine(value) else "data"
            kind = next((kind for classes, kind in kinds if isinstance(value, classes)), plain)
            found.append(Attribute(name, kind, home, getattr(cls, name, value) if kind == plain else value))
        elif hasattr(cls, name):  # a metaclass makes it up
            hooks = (meta for meta in _real_mro(type(cls))[::-1] if _provides(meta, cls, name))
            found.append(Attribute(name, "data", next(hooks, type(cls)), getattr(cls, name)))
    return found


def walktree(classes: list[type], children: dict[type, list[type]], parent: type | None) -> list[Any]:
    """Nest classes under their parents, for getclasstree."""
    tree: list[Any] = []
    for cls in sorted(classes, key=lambda cls: (cls.__module__, cls.__name__)):
        tree.append((cls, cls.__bases__))
        if cls in children:
            tree.append(walktree(children[cls], children, cls))
    return tree


def getclasstree(classes: Iterable[type], unique: bool = False) -> list[Any]:
    """Arrange classes as nested lists of (class, bases). With unique, each appears once."""
    given = dict.fromkeys(classes)
    children: dict[type, list[type]] = {}
    for cls in given:
        for base in cls.__bases__:
            children.setdefault(base, []).append(cls)
            if unique and base in given:
                break
    roots = [cls for cls in given if not cls.__bases__] + [base for base in children if base not in given]
    return walktree(roots, children, None)


def indentsize(line: str) -> int:
    """Return the width of a line's leading white space."""
    line = line.expandtabs()
    return len(line) - len(line.lstrip())


def cleandoc(doc: str) -> str:
    """Remove a docstring's common indentation and its leading and trailing blank lines."""
    first, *rest = doc.expandtabs().split("\n")
    margin = min((len(line) - len(line.lstrip(" ")) for line in rest if line.strip(" ")), default=0)
    return "\n".join([first.lstrip(" "), *(line[margin:] for line in rest)]).strip("\n")


def _owner(member: Any) -> Any:
    """Return the class that a method or descriptor belongs to, if it can be found."""
    if (receiver := getattr(member, "__self__", None)) is not None:
        return receiver if isclass(receiver) else type(receiver)
    if not isfunction(member):
        return getattr(member, "__objclass__", None)
    owner = sys.modules.get(member.__module__)
    for name in member.__qualname__.split(".")[:-1]:
        owner = getattr(owner, name, None)
    return owner


def _inherited_docs(obj: Any) -> list[Any]:
    if isclass(obj):
        return [base.__doc__ for base in obj.__mro__[:-1]]
    member = obj.fget if isinstance(obj, property) else obj
    if not (isroutine(member) or isdatadescriptor(member)) or not isclass(owner := _owner(member)):
        return []
    name = getattr(obj, "__name__", "")
    slots = getattr(owner, "__slots__", None)
    docs = [getattr(base, name).__doc__ for base in owner.__mro__ if hasattr(base, name)]
    return [slots.get(name), *docs] if isinstance(slots, dict) else docs


def getdoc(object: Any) -> str | None:
    """Return an object's tidied docstring, which it may inherit."""
    doc = getattr(object, "__doc__", None)
    if doc is None:
        doc = next((doc for doc in _inherited_docs(object) if doc is not None), None)
    return cleandoc(doc) if isinstance(doc, str) else None


def getclosurevars(func: Any) -> ClosureVars:
    """Return the outer names that a function uses, by where they are found."""
    func = func.__func__ if ismethod(func) else func
    if not isfunction(func):
        raise TypeError(f"{func!r} is not a Python function")
    cells = zip(func.__code__.co_freevars, func.__closure__ or ())
    found = ClosureVars({name: cell.cell_contents for name, cell in cells}, {}, {}, set())
    builtins = func.__globals__.get("__builtins__", func.__builtins__)
    builtins = getattr(builtins, "__dict__", builtins)
    for name in func.__code__.co_names:
        if name in func.__globals__:
            found.globals[name] = func.__globals__[name]
        elif name in builtins:
            found.builtins[name] = builtins[name]
        else:
            found.unbound.add(name)
    return found
