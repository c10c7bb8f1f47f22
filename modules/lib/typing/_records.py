"""NamedTuple and TypedDict: classes made from annotated fields."""

from ._arguments import _type_check, typing
from ._generic import Generic, caller_module, get_origin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "typing"  # the __module__ of what follows

_NOT_GIVEN: Any = object()
_VALUE, _FORWARDREF, _STRING = 1, 3, 4  # annotationlib.Format


def _deprecated(message: str) -> None:
    import warnings

    warnings.warn(message, DeprecationWarning, stacklevel=4)


def _warn_of_no_fields(factory: str, name: str, fields: Any, container: str, empty: str) -> None:
    mistake = "Passing `None` as" if fields is None else "Failing to pass a value for"
    _deprecated(
        f"{mistake} the 'fields' parameter is deprecated and will be disallowed in Python 3.15. To create a {factory} class "
        f"with 0 fields using the functional syntax, pass an empty {container}, e.g. `{name} = {factory}({name!r}, {empty})`."
    )


def _body_annotations(body: dict[str, Any]) -> Callable[..., dict[str, Any]]:
    """Return a function that gives the annotations of a class body in any format."""
    stored, annotate = body.get("__annotations__"), body.get("__annotate__", body.get("__annotate_func__"))

    def read(format: int, owner: Any = None) -> dict[str, Any]:
        given = stored or {}
        if stored is None and annotate is not None:
            try:
                return dict(annotate(_VALUE if format == _FORWARDREF else format))
            except Exception:
                if format == _VALUE:
                    raise
        elif format != _STRING:
            return dict(given)
        import annotationlib

        if stored is None and annotate is not None:
            return dict(annotationlib.call_annotate_function(annotate, annotationlib.Format(format), owner=owner))
        return annotationlib.annotations_to_string(given)

    return read


def _make_tuple_class(name: str, read: Callable[..., dict[str, Any]], module: str, body: dict[str, Any]) -> Any:
    from collections import namedtuple

    def annotate(format: int, /) -> dict[str, Any]:
        if format == _STRING:
            return read(format)
        return {
            key: _type_check(value, f"field {key} annotation must be a type") for key, value in read(format).items()
        }

    fields, optional = annotate(_FORWARDREF), []
    for field in fields:
        if field in body:
            optional.append(field)
        elif optional:
            plural = "s" * (len(optional) > 1)
            raise TypeError(
                f"Non-default namedtuple field {field} cannot follow default field{plural} {', '.join(optional)}"
            )
    cls: Any = namedtuple(name, fields, defaults=[body[field] for field in optional], module=module)  # type: ignore[misc]
    cls.__annotate__ = cls.__new__.__annotate__ = annotate
    return cls


_RESERVED = (
    "__new__",
    "__init__",
    "__slots__",
    "__getnewargs__",
    "_fields",
    "_field_defaults",
    "_make",
    "_replace",
    "_asdict",
    "_source",
)
_CONSUMED = ("__module__", "__name__", "__annotations__", "__annotate__", "__annotate_func__", "__annotations_cache__")


class NamedTupleMeta(type):
    def __new__(cls, typename: str, bases: tuple[type, ...], ns: dict[str, Any]) -> Any:
        if [base for base in bases if base is not Generic] != [_NamedTuple]:
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        if "__classcell__" in ns:
            raise TypeError("uses of super() and __class__ are unsupported in methods of NamedTuple subclasses")
        made = _make_tuple_class(typename, _body_annotations(ns), ns["__module__"], ns)
        if Generic in bases:
            made.__bases__ = tuple(tuple if base is _NamedTuple else base for base in bases)
            made.__class_getitem__ = vars(Generic)["__class_getitem__"]
        for key, value in ns.items():
            if key in _RESERVED:
                raise AttributeError(f"Cannot overwrite NamedTuple attribute {key}")
            if key in _CONSUMED or key == "__classdictcell__":
                continue
            if key not in made._fields:
                setattr(made, key, value)
            _set_name(made, key, value)
        if Generic in bases:
            made.__init_subclass__()
        return made


def _set_name(cls: type, name: str, value: Any) -> None:
    if hook := getattr(type(value), "__set_name__", None):
        try:
            hook(value, cls, name)
        except BaseException as error:
            error.add_note(
                f"Error calling __set_name__ on {type(value).__name__!r} instance {name!r} in {cls.__name__!r}"
            )
            raise


def NamedTuple(typename: str, fields: Any = _NOT_GIVEN, /, **kwargs: Any) -> Any:
    """Make a named tuple class with typed fields, by a call or as a base class."""
    if kwargs and fields is None:
        raise TypeError("Cannot pass `None` as the 'fields' parameter and also specify fields using keyword arguments")
    if kwargs and fields is not _NOT_GIVEN:
        raise TypeError("Either list of fields or keywords can be provided to NamedTuple, not both")
    if kwargs:
        _warn_of_keywords()
    elif fields is None or fields is _NOT_GIVEN:
        _warn_of_no_fields("NamedTuple", typename, fields, "list", "[]")
    annotations = kwargs if fields is None or fields is _NOT_GIVEN else {name: kind for name, kind in fields}
    made = _make_tuple_class(typename, _body_annotations({"__annotations__": annotations}), caller_module(), {})
    made.__orig_bases__ = (NamedTuple,)
    return made


def _warn_of_keywords() -> None:
    _deprecated(
        "Creating NamedTuple classes using keyword arguments is deprecated and will be disallowed in Python 3.15. "
        "Use the class-based or functional syntax instead."
    )


_NamedTuple = type.__new__(NamedTupleMeta, "NamedTuple", (), {})
NamedTuple.__mro_entries__ = lambda bases: (_NamedTuple,)  # type: ignore[attr-defined]


def _qualifiers(annotation: Any) -> list[Any]:
    """Return the forms, such as Required, that wrap the type of an item."""
    found = []
    while (origin := get_origin(annotation)) in (
        typing.Annotated,
        typing.Required,
        typing.NotRequired,
        typing.ReadOnly,
    ):
        found.append(origin)
        annotation = annotation.__args__[0]
    return found


class _TypedDictMeta(type):
    def __new__(cls, name: str, bases: tuple[Any, ...], ns: dict[str, Any], total: bool = True) -> Any:
        if any(type(base) is not _TypedDictMeta and base is not Generic for base in bases):
            raise TypeError("cannot inherit from both a TypedDict type and a non-TypedDict base class")
        read = _body_annotations(ns)
        body = {key: value for key, value in ns.items() if key != "__annotations__"}
        generic = any(issubclass(base, Generic) for base in bases)
        made: Any = type.__new__(_TypedDictMeta, name, (Generic, dict) if generic else (dict,), body)
        parents = [base for base in bases if base is not Generic and base is not _TypedDict]

        def own(format: int) -> dict[str, Any]:
            if format == _STRING:
                return read(format, made)
            message = "TypedDict('Name', {f0: t0, f1: t1, ...}); each t must be a type"
            owner = made if "__annotations__" in ns else None
            return {
                key: _type_check(value, message, module=made.__module__, owner=owner)
                for key, value in read(format, made).items()
            }

        def annotate(format: int, /) -> dict[str, Any]:
            return {key: value for base in parents for key, value in base.__annotate__(format).items()} | own(format)

        required, read_only = {}, {}
        for base in parents:
            required.update(dict.fromkeys(base.__required_keys__, True) | dict.fromkeys(base.__optional_keys__, False))
            read_only.update(dict.fromkeys(base.__readonly_keys__, True) | dict.fromkeys(base.__mutable_keys__, False))
        for key, annotation in own(_FORWARDREF).items():
            forms = _qualifiers(annotation)
            if typing.ReadOnly in forms and read_only.get(key) is False:
                raise TypeError(f"Cannot override mutable key {key!r} with read-only key")
            required[key] = typing.Required in forms or total and typing.NotRequired not in forms
            read_only[key] = typing.ReadOnly in forms

        made.__annotate__, made.__total__ = annotate, total
        made.__orig_bases__ = getattr(made, "__orig_bases__", bases)
        made.__required_keys__ = frozenset(key for key in required if required[key])
        made.__optional_keys__ = frozenset(required) - made.__required_keys__
        made.__readonly_keys__ = frozenset(key for key in read_only if read_only[key])
        made.__mutable_keys__ = frozenset(read_only) - made.__readonly_keys__
        return made

    __call__: Any = dict

    def __subclasscheck__(cls, other: Any) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __instancecheck__ = __subclasscheck__


def TypedDict(typename: str, fields: Any = _NOT_GIVEN, /, *, total: bool = True) -> Any:
    """Make the type of dicts with certain keys, by a call or as a base class."""
    if fields is None or fields is _NOT_GIVEN:
        _warn_of_no_fields("TypedDict", typename, fields, "dictionary", "{}")
        fields = {}
    made: Any = _TypedDictMeta(
        typename, (), {"__annotations__": dict(fields), "__module__": caller_module()}, total=total
    )
    made.__orig_bases__ = (TypedDict,)
    return made


_TypedDict = type.__new__(_TypedDictMeta, "TypedDict", (), {})
TypedDict.__mro_entries__ = lambda bases: (_TypedDict,)  # type: ignore[attr-defined]


def is_typeddict(tp: Any) -> bool:
    """Report whether tp is a TypedDict class."""
    return isinstance(tp, _TypedDictMeta)
