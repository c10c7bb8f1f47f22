"""Protocols: classes that other classes satisfy by their structure."""

import sys
from _abc import _is_consulted
from abc import ABCMeta, abstractmethod

from ._arguments import typing
from ._generic import Generic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "typing"  # the __module__ of what follows

# What Python and typing put in every class, and so is not part of a protocol.
EXCLUDED_ATTRIBUTES = frozenset(
    """
    __abstractmethods__ __annotate__ __annotate_func__ __annotations__ __annotations_cache__ __class_getitem__ __dict__
    __doc__ __firstlineno__ __init__ __match_args__ __module__ __new__ __non_callable_proto_members__ __orig_bases__
    __orig_class__ __parameters__ __protocol_attrs__ __slots__ __static_attributes__ __subclasshook__ __type_params__
    __weakref__ _is_protocol _is_runtime_protocol _MutableMapping__marker
""".split()
)

# The standard classes that a protocol may extend, by module.
_STANDARD_PROTOCOLS = {
    "collections.abc": "Callable Awaitable Iterable Iterator AsyncIterable AsyncIterator Hashable Sized Container Collection Reversible Buffer",
    "contextlib": "AbstractContextManager AbstractAsyncContextManager",
    "io": "Reader Writer",
    "os": "PathLike",
}


def _annotated_names(cls: type) -> Any:
    try:
        return cls.__annotations__
    except AttributeError:
        return ()
    except Exception:
        import annotationlib

    return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)


def _members(cls: type) -> set[str]:
    own = [base for base in cls.__mro__[:-1] if base is not Generic and base is not Protocol]
    return {
        name for base in own for name in (*vars(base), *_annotated_names(base)) if not name.startswith("_abc_")
    } - EXCLUDED_ATTRIBUTES


def _is_incidental(cls: type) -> bool:
    """Report whether the check under way is one of those that abc and functools make on every class."""
    return _is_consulted(cls) or sys._getframe(2).f_globals.get("__name__") in ("functools", "_functools_dispatch")


def _has_statically(obj: Any, name: str, allow_none: bool) -> bool:
    """Report whether obj has an attribute, without running descriptors or __getattr__."""
    namespaces = [vars(base) for base in (*(obj.__mro__ if isinstance(obj, type) else ()), *type(obj).__mro__)]
    try:
        namespaces.insert(0, object.__getattribute__(obj, "__dict__"))
    except AttributeError:
        pass
    return next((allow_none or ns[name] is not None for ns in namespaces if name in ns), False)


_NEEDS_DECORATOR = "Instance and class checks can only be used with @runtime_checkable protocols"


class _ProtocolMeta(ABCMeta):
    def __new__(mcls, name: str, bases: tuple[type, ...], namespace: dict[str, Any], /, **kwargs: Any) -> Any:
        if bases != (Generic,) and Protocol in bases:
            for base in bases:
                standard = base.__name__ in _STANDARD_PROTOCOLS.get(base.__module__, "").split()
                if not (base in (object, Generic) or standard or issubclass(base, Generic) and base._is_protocol):
                    raise TypeError(f"Protocols can only inherit from other protocols, got {base!r}")
        return super().__new__(mcls, name, bases, namespace, **kwargs)

    def __subclasscheck__(cls: Any, other: Any) -> bool:
        if cls is Protocol:
            return type.__subclasscheck__(cls, other)
        if cls._is_protocol and not _is_incidental(cls):
            if not isinstance(other, type):
                raise TypeError("issubclass() arg 1 must be a class")
            if not cls._is_runtime_protocol:
                raise TypeError(_NEEDS_DECORATOR)
            if (data := cls.__non_callable_proto_members__) and vars(cls).get("__subclasshook__") is _structural_hook:
                names = ", ".join(map(repr, sorted(data)))
                raise TypeError(
                    f"Protocols with non-method members don't support issubclass(). Non-method members: {names}."
                )
        return super().__subclasscheck__(other)

    def __instancecheck__(cls: Any, instance: Any) -> bool:
        if cls is Protocol:
            return type.__instancecheck__(cls, instance)
        if not cls._is_protocol:
            return super().__instancecheck__(instance)
        if not cls._is_runtime_protocol and not _is_incidental(cls):
            raise TypeError(_NEEDS_DECORATOR)
        if super().__instancecheck__(instance):
            return True
        data = getattr(cls, "__non_callable_proto_members__", ())
        return all(_has_statically(instance, name, name in data) for name in cls.__protocol_attrs__)


def _provides(cls: type, name: str) -> bool:
    for base in cls.__mro__:
        if name in vars(base):
            return vars(base)[name] is not None
        if issubclass(cls, Generic) and cls._is_protocol and name in _annotated_names(base):
            return True
    return False


@classmethod  # type: ignore[misc]
def _structural_hook(cls: Any, other: type) -> Any:
    return (
        vars(cls).get("_is_protocol")
        and all(_provides(other, name) for name in cls.__protocol_attrs__)
        or NotImplemented
    )


def _protocol_init(self: Any, *args: Any, **kwargs: Any) -> None:
    """The __init__ of a protocol, which steps aside in a class that implements it."""
    cls = type(self)
    if cls._is_protocol:
        raise TypeError("Protocols cannot be instantiated")
    if cls.__init__ is _protocol_init:
        inherited = (vars(base).get("__init__", _protocol_init) for base in cls.__mro__)
        cls.__init__ = next(init for init in inherited if init is not _protocol_init)
        cls.__init__(self, *args, **kwargs)


class Protocol(Generic, metaclass=_ProtocolMeta):
    """The base of protocols."""

    __slots__ = ()
    _is_protocol = True
    _is_runtime_protocol = False

    def __init_subclass__(cls: Any, *args: Any, **kwargs: Any) -> None:
        super().__init_subclass__(*args, **kwargs)
        cls._is_protocol = vars(cls).get("_is_protocol") or Protocol in cls.__bases__
        if "__subclasshook__" not in vars(cls):
            cls.__subclasshook__ = _structural_hook
        if cls._is_protocol:
            cls.__protocol_attrs__ = _members(cls)
            if cls.__init__ is object.__init__:
                cls.__init__ = _protocol_init


typing.Protocol = Protocol  # at once, since subscription looks for it there


def is_protocol(tp: Any, /) -> bool:
    """Report whether tp is a protocol class."""
    return isinstance(tp, type) and getattr(tp, "_is_protocol", False) and tp is not Protocol


def get_protocol_members(tp: Any, /) -> frozenset[str]:
    """Return the names that a protocol requires."""
    if not is_protocol(tp):
        raise TypeError(f"{tp!r} is not a Protocol")
    return frozenset(tp.__protocol_attrs__)


def runtime_checkable(cls: Any) -> Any:
    """Let isinstance and issubclass test for the members of a protocol."""
    if not (issubclass(cls, Generic) and cls._is_protocol):
        raise TypeError(f"@runtime_checkable can be only applied to protocol classes, got {cls!r}")
    cls._is_runtime_protocol = True
    cls.__non_callable_proto_members__ = set()
    for name in cls.__protocol_attrs__:
        try:
            if not callable(getattr(cls, name, None)):
                cls.__non_callable_proto_members__.add(name)
        except Exception as error:
            raise TypeError(f"Failed to determine whether protocol member {name!r} is a method member") from error
    return cls


def _supports(name: str, base: Any = Protocol) -> Any:
    """Make the protocol of one special method."""
    method = f"__{name.lower()}__"
    namespace = {
        "__module__": "typing", "__doc__": f"The protocol of objects that have {method}.", "__slots__": (),
        "__orig_bases__": (base,), method: abstractmethod(lambda self, *args: None),
    }  # fmt: skip
    return runtime_checkable(_ProtocolMeta(f"Supports{name}", (Protocol,), namespace))


SupportsInt, SupportsFloat, SupportsComplex, SupportsBytes, SupportsIndex = map(
    _supports, ("Int", "Float", "Complex", "Bytes", "Index")
)
SupportsAbs, SupportsRound = (_supports(name, typing.Protocol[typing.T_co]) for name in ("Abs", "Round"))
