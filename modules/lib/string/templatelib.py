"""The objects that t-strings evaluate to."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["Interpolation", "Template", "convert"]

_CONVERSIONS = {"a": ascii, "r": repr, "s": str}


def convert(obj: Any, /, conversion: str | None) -> Any:
    """Apply the conversion of a replacement field: None, 'a', 'r' or 's'."""
    if conversion is None:
        return obj
    if conversion not in tuple(_CONVERSIONS):
        raise ValueError(f"invalid conversion specifier: {conversion}")
    return _CONVERSIONS[conversion](obj)  # type: ignore[operator]


class _Record:
    """A final class whose slots are set once."""

    __slots__: tuple[str, ...] = ()
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            base = next(base for base in cls.__bases__ if issubclass(base, _Record))
            raise TypeError(f"type '{__name__}.{base.__name__}' is not an acceptable base type")

    @classmethod
    def _of(cls, *values: Any) -> Any:
        self = object.__new__(cls)
        for name, value in zip(cls.__slots__, values):
            object.__setattr__(self, name, value)
        return self

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError("readonly attribute")

    __delattr__ = __setattr__


class Interpolation(_Record):
    """A replacement field of a t-string: its value, its source text, and how it asks to be shown."""

    __slots__ = __match_args__ = ("value", "expression", "conversion", "format_spec")
    value: Any
    expression: str
    conversion: str | None
    format_spec: str

    def __new__(cls, value: Any, expression: str = "", conversion: str | None = None, format_spec: str = "") -> Any:
        texts = {
            "expression": expression,
            "conversion": "" if conversion is None else conversion,
            "format_spec": format_spec,
        }
        for name, text in texts.items():
            if not isinstance(text, str):
                raise TypeError(f"Interpolation() argument '{name}' must be str, not {type(text).__name__}")
        if conversion is not None and conversion not in _CONVERSIONS:
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        return cls._of(value, expression, conversion, format_spec)

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return Interpolation, (self.value, self.expression, self.conversion, self.format_spec)

    def __repr__(self) -> str:
        return f"Interpolation{self.__reduce__()[1]!r}"


class Template(_Record):
    """A t-string: static strings, with one interpolation between each two."""

    __slots__ = ("strings", "interpolations")
    strings: tuple[str, ...]
    interpolations: tuple[Interpolation, ...]

    def __new__(cls, *args: str | Interpolation) -> Any:
        strings, interpolations = [""], []
        for part in args:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                interpolations.append(part)
                strings.append("")
            else:
                raise TypeError(
                    f"Template.__new__ *args need to be of type 'str' or 'Interpolation', got {type(part).__name__}"
                )
        return cls._of(tuple(strings), tuple(interpolations))

    @property
    def values(self) -> tuple[Any, ...]:
        """The values of the interpolations."""
        return tuple(part.value for part in self.interpolations)

    def __iter__(self) -> Iterator[str | Interpolation]:
        parts: list[Any] = [part for pair in zip(self.strings, (*self.interpolations, "")) for part in pair]
        return iter([part for part in parts if part != ""])

    def __add__(self, other: Any) -> Template:
        if not isinstance(other, Template):
            raise TypeError(
                f'can only concatenate {__name__}.Template (not "{type(other).__name__}") to {__name__}.Template'
            )
        return Template(*self, *other)

    def __radd__(self, other: Any) -> Any:
        if isinstance(other, str):
            raise TypeError(f'can only concatenate str (not "{__name__}.Template") to str')
        return NotImplemented

    def __reduce__(self) -> tuple[Any, tuple[Any, ...]]:
        return _template_unpickle, (self.strings, self.interpolations)

    def __repr__(self) -> str:
        return f"Template(strings={self.strings!r}, interpolations={self.interpolations!r})"


def _template_unpickle(strings: tuple[str, ...], interpolations: tuple[Interpolation, ...]) -> Any:
    return Template._of(strings, interpolations)
