"""Fields, and how they are read from a class body."""

import sys
from _thread import get_ident
from types import GenericAlias, MappingProxyType, MemberDescriptorType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "dataclasses"  # the __module__ of what follows

FIELDS = "__dataclass_fields__"


class FrozenInstanceError(AttributeError):
    """A field of a frozen dataclass was assigned or deleted."""


class _MISSING_TYPE:
    pass


class _KW_ONLY_TYPE:
    pass


class Label:
    """An object that is known by its repr."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return self.name


MISSING: Any = _MISSING_TYPE()
KW_ONLY = _KW_ONLY_TYPE()
FIELD, CLASS_VAR, INIT_VAR = Label("_FIELD"), Label("_FIELD_CLASSVAR"), Label("_FIELD_INITVAR")


def guard_repr(method: Callable[[Any], str]) -> Any:
    """Wrap a __repr__ so that an object within itself shows as '...'."""
    running = set()

    def __repr__(self: Any) -> str:
        key = id(self), get_ident()
        if key in running:
            return "..."
        running.add(key)
        try:
            return method(self)
        finally:
            running.discard(key)

    __repr__.__qualname__ = method.__qualname__
    __repr__.__module__ = method.__module__
    __repr__.__wrapped__ = method  # type: ignore[attr-defined]
    return __repr__


class InitVar:
    """The annotation of a parameter that goes to __post_init__ and is not stored."""

    __slots__ = ("type",)

    def __init__(self, type: Any) -> None:
        self.type = type

    def __repr__(self) -> str:
        return f"dataclasses.InitVar[{self.type.__name__ if isinstance(self.type, type) else repr(self.type)}]"

    def __class_getitem__(cls, type: Any) -> InitVar:
        return InitVar(type)


class Field:
    """The description of one field. Make it with field()."""

    __slots__ = (
        "name", "type", "default", "default_factory", "repr", "hash", "init", "compare", "metadata", "kw_only", "doc",
        "_field_type",
    )  # fmt: skip

    def __init__(
        self, default: Any, default_factory: Any, init: bool, repr: bool, hash: bool | None, compare: bool,
        metadata: Any, kw_only: Any, doc: str | None,
    ) -> None:  # fmt: skip
        self.name: Any = None
        self.type: Any = None
        self._field_type: Label | None = None
        self.default, self.default_factory = default, default_factory
        self.init, self.repr, self.hash, self.compare = init, repr, hash, compare
        self.metadata = MappingProxyType({} if metadata is None else metadata)
        self.kw_only, self.doc = kw_only, doc

    @guard_repr
    def __repr__(self) -> str:
        shown = "name type default default_factory init repr hash compare metadata kw_only doc _field_type".split()
        return f"Field({','.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __set_name__(self, owner: Any, name: str) -> None:
        # The default takes this object's place in the class, too late to be told itself.
        if hook := getattr(type(self.default), "__set_name__", None):
            hook(self.default, owner, name)

    __class_getitem__: Any = classmethod(GenericAlias)


def field(
    *, default: Any = MISSING, default_factory: Any = MISSING, init: bool = True, repr: bool = True,
    hash: bool | None = None, compare: bool = True, metadata: Any = None, kw_only: Any = MISSING, doc: str | None = None,
) -> Any:  # fmt: skip
    """Describe a field that needs more than a plain default value."""
    if default is not MISSING and default_factory is not MISSING:
        raise ValueError("cannot specify both default and default_factory")
    return Field(default, default_factory, init, repr, hash, compare, metadata, kw_only, doc)


def _own_annotations(cls: type) -> dict[str, Any]:
    try:
        return dict(cls.__annotations__)
    except Exception:
        import annotationlib

    return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)


def _marker(cls: type, annotation: Any) -> Any:
    """Return the object that heads an annotation, even one that is only text: X for X[int]."""
    text = getattr(annotation, "__forward_arg__", None) if type(annotation).__name__ == "ForwardRef" else annotation
    if not isinstance(text, str):
        return annotation
    found: Any = sys.modules.get(cls.__module__)
    head = next((text[:i] for i, char in enumerate(text) if not (char.isalnum() or char in "_. ")), text)
    for name in head.strip().rstrip(".").split("."):
        found = getattr(found, "__dict__", {}).get(name.strip())
    return found


def _field_type(marker: Any) -> Label:
    if marker is InitVar or type(marker) is InitVar:
        return INIT_VAR
    typing = sys.modules.get("typing")
    if typing and (marker is typing.ClassVar or typing.get_origin(marker) is typing.ClassVar):
        return CLASS_VAR
    return FIELD


def _declare(cls: type, name: str, annotation: Any, kind: Label, kw_only: bool) -> Field:
    value = getattr(cls, name, MISSING)
    f = (
        value
        if isinstance(value, Field)
        else field(default=MISSING if isinstance(value, MemberDescriptorType) else value)
    )
    f.name, f.type, f._field_type = name, annotation, kind
    if kind is not FIELD and f.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if kind is FIELD and f.default.__class__.__hash__ is None:
        raise ValueError(f"mutable default {type(f.default)} for field {name} is not allowed: use default_factory")
    if kind is CLASS_VAR:
        if f.kw_only is not MISSING:
            raise TypeError(f"field {name} is a ClassVar but specifies kw_only")
    elif f.kw_only is MISSING:
        f.kw_only = kw_only
    if f is value:
        if f.default is MISSING:
            delattr(cls, name)
        else:
            setattr(cls, name, f.default)
    return f


def collect_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    """Return the inherited fields and those of cls, leaving plain defaults in its namespace."""
    declared: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        declared.update(getattr(base, FIELDS, ()))
    annotations = _own_annotations(cls)
    for name, value in vars(cls).items():
        if isinstance(value, Field) and name not in annotations:
            raise TypeError(f"{name!r} is a field but has no type annotation")
    separated = False
    for name, annotation in annotations.items():
        marker = _marker(cls, annotation)
        if marker is not KW_ONLY:
            declared[name] = _declare(cls, name, annotation, _field_type(marker), kw_only or separated)
        elif separated:
            raise TypeError(f"{name!r} is KW_ONLY, but KW_ONLY has already been specified")
        else:
            separated = True
    return declared
