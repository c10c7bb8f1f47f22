"""Objects that record, as source text, the operations applied to them."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# The precedence of operators, from the loosest.
COMPARE, BIT_OR, BIT_XOR, BIT_AND, SHIFT, SUM, PRODUCT, UNARY, POWER, ATOM = range(10)

_BINARY = {
    "add": ("+", SUM), "sub": ("-", SUM), "mul": ("*", PRODUCT), "matmul": ("@", PRODUCT),
    "truediv": ("/", PRODUCT), "floordiv": ("//", PRODUCT), "mod": ("%", PRODUCT), "pow": ("**", POWER),
    "lshift": ("<<", SHIFT), "rshift": (">>", SHIFT), "or": ("|", BIT_OR), "xor": ("^", BIT_XOR), "and": ("&", BIT_AND),
}  # fmt: skip
_COMPARISONS = {"lt": "<", "le": "<=", "eq": "==", "ne": "!=", "gt": ">", "ge": ">="}
_UNARY = {"neg": "-", "pos": "+", "invert": "~"}


class Reference:
    """The layout that a Placeholder shares with the ForwardRef it may turn into."""

    __slots__ = (
        "__forward_is_argument__", "__forward_is_class__", "__forward_module__", "__weakref__", "__arg__",
        "__globals__", "__extra_names__", "__code__", "__cell__", "__owner__", "__precedence__", "__recording__",
    )  # fmt: skip


class Recording:
    """One evaluation of annotations with placeholders for names."""

    def __init__(self, as_text: bool) -> None:
        self.as_text = as_text
        self.made: list[Any] = []
        self.values: dict[str, Any] = {}  # real objects that an expression involves, under invented names

    def placeholder(self, text: str, precedence: int = ATOM) -> Any:
        made: Any = Placeholder()
        made.__arg__, made.__precedence__, made.__recording__ = text, precedence, self
        self.made.append(made)
        return made

    def source(self, value: Any, at_least: int = COMPARE) -> str:
        """Return text for value, in parentheses if it binds more loosely than at_least."""
        kind = type(value)
        if kind is Placeholder:
            return f"({value.__arg__})" if value.__precedence__ < at_least else str(value.__arg__)
        if value is ...:
            return "..."
        if kind is slice:
            bounds = (value.start, value.stop) if value.step is None else (value.start, value.stop, value.step)
            return ":".join("" if bound is None else self.source(bound) for bound in bounds)
        if kind is dict:
            return "{" + ", ".join(f"{self.source(k)}: {self.source(v)}" for k, v in value.items()) + "}"
        if kind is list:
            return f"[{self.items(value)}]"
        if kind is tuple:
            return f"({self.items(value)})"
        if kind is set and value:
            return f"{{{self.items(value)}}}"
        if self.as_text or value is None or kind in (str, int, float, bool, complex):
            return template_source(value) or repr(value)
        name = f"__annotationlib_name_{len(self.values) + 1}__"
        self.values[name] = value
        return name

    def items(self, values: Any) -> str:
        return ", ".join(map(self.source, values)) + ("," if type(values) is tuple and len(values) == 1 else "")


class Placeholder(Reference):
    """Stands for a name that has no value, or for an expression that involves one."""

    __slots__ = ()
    __arg__: str
    __recording__: Recording

    def __repr__(self) -> str:
        return self.__arg__

    def __format__(self, format_spec: str) -> str:
        raise TypeError("Cannot stringify annotation containing string formatting")

    def __getattr__(self, name: str) -> Any:
        return _derive(self, f".{name}")

    def __getitem__(self, key: Any) -> Any:
        recording = self.__recording__
        return _derive(self, f"[{recording.items(key) if type(key) is tuple and key else recording.source(key)}]")

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        source = self.__recording__.source
        return _derive(self, f"({', '.join([*map(source, args), *(f'{k}={source(v)}' for k, v in kwargs.items())])})")

    def __iter__(self) -> Iterator[Any]:
        yield self.__recording__.placeholder("*" + self.__recording__.source(self, BIT_OR))

    def __hash__(self) -> int:
        return id(self)


def _derive(base: Placeholder, suffix: str) -> Any:
    return base.__recording__.placeholder(base.__recording__.source(base, ATOM) + suffix)


def _infix(symbol: str, precedence: int, reflected: bool) -> Any:
    def method(self: Placeholder, other: Any) -> Any:
        left, right = (other, self) if reflected else (self, other)
        recording = self.__recording__
        left_text = recording.source(left, precedence + (precedence in (POWER, COMPARE)))
        right_text = recording.source(right, precedence + (precedence != POWER))
        return recording.placeholder(f"{left_text} {symbol} {right_text}", precedence)

    return method


def _prefix(symbol: str) -> Any:
    return lambda self: self.__recording__.placeholder(symbol + self.__recording__.source(self, UNARY), UNARY)


for _name, (_symbol, _precedence) in _BINARY.items():
    setattr(Placeholder, f"__{_name}__", _infix(_symbol, _precedence, False))
    setattr(Placeholder, f"__r{_name}__", _infix(_symbol, _precedence, True))
for _name, _symbol in _COMPARISONS.items():
    setattr(Placeholder, f"__{_name}__", _infix(_symbol, COMPARE, False))
for _name, _symbol in _UNARY.items():
    setattr(Placeholder, f"__{_name}__", _prefix(_symbol))


def template_source(value: Any) -> str | None:
    """Return the source of a t-string, or None if value is something else."""
    if type(value) is not getattr(sys.modules.get("string.templatelib"), "Template", None):
        return None
    try:
        for field in value.interpolations:
            compile(f"({field.expression})", "<string>", "eval")
        is_literal = all(field.expression.strip() for field in value.interpolations)
    except SyntaxError:
        is_literal = False
    if not is_literal:
        return f"Template({', '.join(map(repr, value))})"
    text = ""
    for part in value:
        if isinstance(part, str):
            text += part.replace("{", "{{").replace("}", "}}")
        else:
            conversion = f"!{part.conversion}" if part.conversion else ""
            text += f"{{{part.expression}{conversion}{':' if part.format_spec else ''}{part.format_spec}}}"
    return f"t{text!r}"
