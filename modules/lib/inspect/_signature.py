"""Signatures as values: their parameters, their text, and binding arguments to them."""

import enum
from collections import OrderedDict, namedtuple
from keyword import iskeyword
from types import GenericAlias, MappingProxyType

from ._kinds import ismethod

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self

__name__ = "inspect"  # the __module__ of what follows

__all__ = [
    "BoundArguments", "FullArgSpec", "Parameter", "Signature", "formatannotation",
    "formatannotationrelativeto", "getcallargs", "getfullargspec", "signature",
]  # fmt: skip

FullArgSpec = namedtuple(
    "FullArgSpec", "args varargs varkw defaults kwonlyargs kwonlydefaults annotations", module="inspect"
)


class _empty:
    """Marks a default or annotation that was not given."""


class _ParameterKind(enum.IntEnum):
    POSITIONAL_ONLY = 0
    POSITIONAL_OR_KEYWORD = 1
    VAR_POSITIONAL = 2
    KEYWORD_ONLY = 3
    VAR_KEYWORD = 4

    def __str__(self) -> str:
        return self.name

    @property
    def description(self) -> str:
        return ("positional-only", "positional or keyword", "variadic positional", "keyword-only", "variadic keyword")[
            self
        ]


ONLY_POSITIONAL, EITHER, STAR, ONLY_KEYWORD, DOUBLE_STAR = _ParameterKind


def formatannotation(annotation: Any, base_module: str | None = None, *, quote_annotation_strings: bool = True) -> str:
    """Return an annotation as a signature shows it."""
    module = getattr(annotation, "__module__", None)
    if isinstance(annotation, str) and not quote_annotation_strings:
        return annotation
    if module == "typing":
        import re

        return re.sub(r"(?<![\w.])typing\.", "", repr(annotation))
    if isinstance(annotation, type) and not isinstance(annotation, GenericAlias):
        return annotation.__qualname__ if module in ("builtins", base_module) else f"{module}.{annotation.__qualname__}"
    return (
        annotation.__forward_arg__
        if module == "annotationlib" and hasattr(annotation, "__forward_arg__")
        else repr(annotation)
    )


def formatannotationrelativeto(object: Any) -> Callable[[Any], str]:
    """Return formatannotation for the module of an object."""
    return lambda annotation: formatannotation(annotation, getattr(object, "__module__", None))


class Parameter:
    """One parameter of a signature. It is immutable."""

    __slots__ = ("_fields",)

    POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL, KEYWORD_ONLY, VAR_KEYWORD = _ParameterKind
    empty = _empty

    def __init__(self, name: str, kind: int, *, default: Any = _empty, annotation: Any = _empty) -> None:
        if kind not in range(len(_ParameterKind)):
            raise ValueError(f"value {kind!r} is not a valid Parameter.kind")
        kind = _ParameterKind(kind)
        if default is not _empty and kind in (STAR, DOUBLE_STAR):
            raise ValueError(f"{kind.description} parameters cannot have default values")
        if not isinstance(name, str):
            raise TypeError(f"name must be a str, not a {type(name).__name__}")
        if name.startswith(".") and name[1:].isdigit():  # the hidden argument of a generator expression
            name, kind = "implicit" + name[1:], ONLY_POSITIONAL
        if not name.isidentifier() or (iskeyword(name) and kind != ONLY_POSITIONAL):
            raise ValueError(f"{name!r} is not a valid parameter name")
        self._fields = {"name": name, "kind": kind, "default": default, "annotation": annotation}

    name: Any = property(lambda self: self._fields["name"])
    kind: Any = property(lambda self: self._fields["kind"])
    default: Any = property(lambda self: self._fields["default"])
    annotation: Any = property(lambda self: self._fields["annotation"])

    def replace(self, **changes: Any) -> Self:
        """Return a copy with another name, kind, default or annotation."""
        return type(self)(**self._fields | changes)

    __replace__ = replace

    def __getstate__(self) -> dict[str, Any]:
        return self._fields

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._fields = state

    def _format(self, quote_annotation_strings: bool = True) -> str:
        text, equals = {STAR: "*", DOUBLE_STAR: "**"}.get(self.kind, "") + self.name, "="
        if self.annotation is not _empty:
            text += ": " + formatannotation(self.annotation, quote_annotation_strings=quote_annotation_strings)
            equals = " = "
        return text if self.default is _empty else f"{text}{equals}{self.default!r}"

    def __str__(self) -> str:
        return self._format()

    def __repr__(self) -> str:
        return f'<{type(self).__name__} "{self}">'

    def __eq__(self, other: object) -> bool:
        return self._fields == other._fields if isinstance(other, Parameter) else NotImplemented

    def __hash__(self) -> int:
        return hash((*self._fields.values(),))


def _validated(parameters: Iterable[Parameter]) -> Iterator[Parameter]:
    previous: Any = None
    names, kinds, optional = set(), set(), False
    for p in parameters:
        if p.kind in (STAR, DOUBLE_STAR) and p.kind in kinds:
            raise ValueError(f"more than one {p.kind.description} parameter")
        if previous is not None and p.kind < previous:
            raise ValueError(
                f"wrong parameter order: {previous.description} parameter before {p.kind.description} parameter"
            )
        if p.kind <= EITHER and optional and p.default is _empty:
            raise ValueError("non-default argument follows default argument")
        if p.name in names:
            raise ValueError(f"duplicate parameter name: {p.name!r}")
        names.add(p.name)
        kinds.add(p.kind)
        previous, optional = p.kind, p.default is not _empty
        yield p


class Signature:
    """The parameters and return annotation of a callable. It is immutable."""

    __slots__ = ("_parameters", "_return_annotation")

    empty = _empty

    def __init__(self, parameters: Iterable[Parameter] | None = None, *, return_annotation: Any = _empty) -> None:
        self._parameters = OrderedDict((p.name, p) for p in _validated(parameters or ()))
        self._return_annotation = return_annotation

    @classmethod
    def from_callable(
        cls,
        obj: Any,
        *,
        follow_wrapped: bool = True,
        globals: Any = None,
        locals: Any = None,
        eval_str: bool = False,
        annotation_format: int = 1,
    ) -> Any:
        """Return the signature of any callable."""
        from ._callables import Reader

        options = {"globals": globals, "locals": locals, "eval_str": eval_str, "format": annotation_format}
        return Reader(cls, follow_wrapped, options).read(obj)

    @property
    def parameters(self) -> MappingProxyType[str, Parameter]:
        return MappingProxyType(self._parameters)

    @property
    def return_annotation(self) -> Any:
        return self._return_annotation

    def replace(self, **changes: Any) -> Self:
        """Return a copy with other parameters or another return_annotation."""
        fields = {"parameters": self._parameters.values(), "return_annotation": self._return_annotation} | changes
        return type(self)(fields.pop("parameters"), **fields)

    __replace__ = replace

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ([*self._parameters.values()],), (None, {"_return_annotation": self._return_annotation})

    def _key(self) -> tuple[Any, ...]:
        keywords = {p.name: p for p in self._parameters.values() if p.kind == ONLY_KEYWORD}
        ordered = [p for p in self._parameters.values() if p.kind != ONLY_KEYWORD]
        return *ordered, *(keywords[name] for name in sorted(keywords)), self._return_annotation

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Signature) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def _bind(self, args: tuple[Any, ...], kwargs: dict[str, Any], partial: bool) -> BoundArguments:
        bound: dict[str, Any] = {}
        parameters, rest = self._parameters.values(), list(args)
        takes_any_keyword = any(p.kind == DOUBLE_STAR for p in parameters)
        for p in parameters:
            if p.kind == STAR:
                if rest:
                    bound[p.name], rest = tuple(rest), []
            elif rest:
                if p.kind > STAR:
                    break
                if p.kind == EITHER and p.name in kwargs:
                    raise TypeError(f"multiple values for argument {p.name!r}")
                bound[p.name] = rest.pop(0)
            elif p.kind == DOUBLE_STAR:
                if kwargs:
                    bound[p.name], kwargs = kwargs, {}
            elif p.name in kwargs and p.kind != ONLY_POSITIONAL:
                bound[p.name] = kwargs.pop(p.name)
            elif p.name in kwargs and p.default is _empty:
                raise TypeError(f"missing a required positional-only argument: {p.name!r}")
            elif p.name in kwargs and not takes_any_keyword:
                names = ", ".join(q.name for q in parameters if q.kind == ONLY_POSITIONAL and q.name in kwargs)
                raise TypeError(f"got some positional-only arguments passed as keyword arguments: {names!r}")
            elif p.default is _empty and not partial:
                raise TypeError(f"missing a required{' keyword-only' * (p.kind == ONLY_KEYWORD)} argument: {p.name!r}")
        if rest:
            raise TypeError("too many positional arguments")
        if kwargs:
            raise TypeError(f"got an unexpected keyword argument {next(iter(kwargs))!r}")
        return BoundArguments(self, bound)

    def bind(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Match arguments to parameters as a call would, or raise TypeError."""
        return self._bind(args, kwargs, False)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> BoundArguments:
        """Like bind, but required arguments may be left out."""
        return self._bind(args, kwargs, True)

    def format(self, *, max_width: int | None = None, quote_annotation_strings: bool = True) -> str:
        """Return the signature as text, with a parameter to a line if it exceeds max_width."""
        parameters = self._parameters.values()
        groups = [[p._format(quote_annotation_strings) for p in parameters if p.kind == k] for k in _ParameterKind]
        if groups[ONLY_POSITIONAL]:
            groups[ONLY_POSITIONAL].append("/")
        if groups[ONLY_KEYWORD] and not groups[STAR]:
            groups[STAR].append("*")
        parts = [part for group in groups for part in group]
        text = f"({', '.join(parts)})"
        if max_width is not None and len(text) > max_width:
            text = f"(\n    {',\n    '.join(parts)}\n)"
        if self._return_annotation is _empty:
            return text
        return (
            f"{text} -> {formatannotation(self._return_annotation, quote_annotation_strings=quote_annotation_strings)}"
        )

    def __str__(self) -> str:
        return self.format()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class BoundArguments:
    """The arguments of a call, by parameter name."""

    def __init__(self, signature: Signature, arguments: dict[str, Any]) -> None:
        self.signature, self.arguments = signature, arguments

    def _as_call(self) -> tuple[tuple[Any, ...], dict[str, Any]]:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        by_position = True
        for name, p in self.signature.parameters.items():
            by_position = by_position and p.kind <= STAR and name in self.arguments
            if by_position:
                args += self.arguments[name] if p.kind == STAR else [self.arguments[name]]
            elif name in self.arguments:
                kwargs |= self.arguments[name] if p.kind == DOUBLE_STAR else {name: self.arguments[name]}
        return tuple(args), kwargs

    args = property(lambda self: self._as_call()[0])
    kwargs = property(lambda self: self._as_call()[1])

    def apply_defaults(self) -> None:
        """Fill in the arguments that were left to their defaults."""
        parameters = self.signature.parameters.items()
        defaults = {name: {STAR: (), DOUBLE_STAR: {}}.get(p.kind, p.default) for name, p in parameters}
        values = defaults | self.arguments
        self.arguments = {name: value for name, value in values.items() if value is not _empty}

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, BoundArguments) else NotImplemented

    def __repr__(self) -> str:
        return f"<{type(self).__name__} ({', '.join([f'{k}={v!r}' for k, v in self.arguments.items()])})>"


def signature(obj: Any, **options: Any) -> Signature:
    """Return the signature of any callable. The options are those of Signature.from_callable."""
    return Signature.from_callable(obj, **options)


def getfullargspec(func: Any) -> FullArgSpec:
    """Return a callable's parameters, including any that it has bound, as plain lists and dicts."""
    from ._callables import Reader

    try:
        found = Reader(Signature, False, {}, keep_bound=True).read(func)
    except Exception as error:
        raise TypeError("unsupported callable") from error
    parameters = found.parameters.values()

    def names(*kinds: int) -> list[Any]:
        return [p.name for p in parameters if p.kind in kinds]

    annotations = {"return": found.return_annotation} | {p.name: p.annotation for p in parameters}
    return FullArgSpec(
        names(ONLY_POSITIONAL, EITHER),
        (names(STAR) or [None])[0],
        (names(DOUBLE_STAR) or [None])[0],
        tuple(p.default for p in parameters if p.kind <= EITHER and p.default is not _empty) or None,
        names(ONLY_KEYWORD),
        {p.name: p.default for p in parameters if p.kind == ONLY_KEYWORD and p.default is not _empty} or None,
        {name: value for name, value in annotations.items() if value is not _empty},
    )


def getcallargs(func: Any, /, *positional: Any, **named: Any) -> dict[str, Any]:
    """Return the value that each parameter would have in a call."""
    if ismethod(func):
        func, positional = func.__func__, (func.__self__, *positional)
    # Calling a function of the same shape gives the interpreter's own binding and errors.
    parameters = signature(func, follow_wrapped=False).parameters.values()
    shape = Signature([Parameter(p.name, p.kind) for p in parameters])
    twin = eval(f"lambda {str(shape)[1:-1]}: {{{', '.join([f'{p.name!r}: {p.name}' for p in parameters])}}}")
    twin.__qualname__, twin.__defaults__, twin.__kwdefaults__ = func.__name__, func.__defaults__, func.__kwdefaults__
    return twin(*positional, **named)
