"""The special methods of a dataclass.

They are compiled from source, all in one go, so that they run as fast as ones
written by hand.
"""

import sys
from types import CellType

from ._fields import CLASS_VAR, FIELD, INIT_VAR, MISSING, Field, FrozenInstanceError, Label, guard_repr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_USE_FACTORY = Label("<factory>")
_ORDERINGS = {"__lt__": "<", "__le__": "<=", "__gt__": ">", "__ge__": ">="}


def _tuple_of(obj: str, fields: list[Field]) -> str:
    return f"({''.join(f'{obj}.{f.name},' for f in fields)})"


class MethodWriter:
    """Writes the methods that the parameters of a dataclass ask for."""

    def __init__(self, cls: Any, params: Any, declared: list[Field]) -> None:
        self.cls, self.params = cls, params
        self.owner = CellType(cls)  # changes if the class is copied to give it slots
        self.inputs = [f for f in declared if f._field_type is not CLASS_VAR]
        self.fields = [f for f in declared if f._field_type is FIELD]
        self.positional = [f for f in self.inputs if f.init and not f.kw_only]
        self.keywords = [f for f in self.inputs if f.init and f.kw_only]
        self.sources: dict[str, str] = {}
        self.constants: dict[str, Any] = {}

    def constant(self, value: Any) -> str:
        """Return a name by which the methods can reach value, and that no field can hide."""
        name = f"__dataclass_{len(self.constants)}__"
        self.constants[name] = value
        return name

    def define(self, name: str, parameters: str, *lines: str) -> None:
        self.sources[name] = "\n  ".join((f" def {name}({parameters}):", *lines))

    def claim(self, name: str, advice: str = "") -> None:
        if name in vars(self.cls):
            raise TypeError(f"Cannot overwrite attribute {name} in class {self.cls.__name__}{advice}")

    def install(self) -> None:
        cls, params, own = self.cls, self.params, vars(self.cls)
        if params.init:
            self.write_init()
        if params.repr and "__repr__" not in own:
            shown = ", ".join(f"{f.name}={{self.{f.name}!r}}" for f in self.fields if f.repr)
            self.define("__repr__", "self", f'return f"{{self.__class__.__qualname__}}({shown})"')
        self.write_comparisons()
        if params.frozen:
            self.write_frozen("__setattr__", "name, value", "assign to")
            self.write_frozen("__delattr__", "name", "delete")
        self.write_hash()

        for name, method in zip(self.sources, self.compile()):
            method.__qualname__ = f"{cls.__qualname__}.{name}"
            if name == "__init__":
                if name in own:
                    continue
                method.__annotate__ = self.annotator()
            setattr(cls, name, guard_repr(method) if name == "__repr__" else method)

    def compile(self) -> Any:
        lines = [f"def __create_fn__({', '.join(self.constants)}):", *self.sources.values()]
        lines.append(f" return [{', '.join(self.sources)}]")
        module = sys.modules.get(self.cls.__module__)
        made: dict[str, Any] = {}
        exec("\n".join(lines), vars(module) if module else {}, made)
        return made["__create_fn__"](*self.constants.values())

    def parameter(self, f: Field) -> str:
        if f.default_factory is not MISSING:
            return f"{f.name}={self.constant(_USE_FACTORY)}"
        return f.name if f.default is MISSING else f"{f.name}={self.constant(f.default)}"

    def initial_value(self, f: Field) -> str | None:
        if f.default_factory is not MISSING:
            fresh = f"{self.constant(f.default_factory)}()"
            return f"{fresh} if {f.name} is {self.constant(_USE_FACTORY)} else {f.name}" if f.init else fresh
        if f.init:
            return str(f.name)
        # Without slots, the class attribute supplies the default.
        return self.constant(f.default) if self.params.slots and f.default is not MISSING else None

    def write_init(self) -> None:
        optional = None
        for f in self.positional:
            if f.default is not MISSING or f.default_factory is not MISSING:
                optional = f
            elif optional:
                raise TypeError(f"non-default argument {f.name!r} follows default argument {optional.name!r}")
        this = "__dataclass_self__" if "self" in self.cls.__dataclass_fields__ else "self"
        parameters = [this, *map(self.parameter, self.positional)]
        if self.keywords:
            parameters += ["*", *map(self.parameter, self.keywords)]
        store = self.constant(object.__setattr__) if self.params.frozen else None
        lines = [
            f"{store}({this}, {f.name!r}, {value})" if store else f"{this}.{f.name} = {value}"
            for f in self.fields
            if (value := self.initial_value(f))
        ]
        if hasattr(self.cls, "__post_init__"):
            lines.append(f"{this}.__post_init__({', '.join(f.name for f in self.inputs if f._field_type is INIT_VAR)})")
        self.define("__init__", ", ".join(parameters), *lines or ["pass"])

    def annotator(self) -> Any:
        """Return the __annotate__ of __init__, which reads the annotations of the fields afresh."""
        owner, names = self.owner, [f.name for f in self.inputs if f.init]

        def __annotate__(format: int, /) -> dict[str, Any]:
            from annotationlib import Format, get_annotations

            if format not in (Format.VALUE, Format.FORWARDREF, Format.STRING):
                raise NotImplementedError(format)
            known: dict[str, Any] = {}
            for base in reversed(owner.cell_contents.__mro__):
                known.update(get_annotations(base, format=Format(format)))
            return {name: known[name] for name in names if name in known} | {
                "return": "None" if format == Format.STRING else None
            }

        __annotate__.__generated_by_dataclasses__ = True  # type: ignore[attr-defined]
        __annotate__.__qualname__ = f"{self.cls.__qualname__}.__init__.__annotate__"
        return __annotate__

    def write_comparisons(self) -> None:
        compared = [f for f in self.fields if f.compare]
        other_class = "if other.__class__ is not self.__class__: return NotImplemented"
        if self.params.eq and "__eq__" not in vars(self.cls):
            equal = " and ".join(f"self.{f.name} == other.{f.name}" for f in compared) or "True"
            self.define("__eq__", "self, other", "if self is other: return True", other_class, f"return {equal}")
        if self.params.order:
            for name, operator in _ORDERINGS.items():
                self.claim(name, ". Consider using functools.total_ordering")
                result = f"return {_tuple_of('self', compared)} {operator} {_tuple_of('other', compared)}"
                self.define(name, "self, other", other_class, result)

    def write_frozen(self, name: str, arguments: str, verb: str) -> None:
        self.claim(name)
        names = self.constant(frozenset(f.name for f in self.fields))
        self.define(
            name,
            f"self, {arguments}",
            f"cls = {self.constant(self.owner)}.cell_contents",
            f"if {self.constant(type)}(self) is cls or name in {names}:",
            f" raise {self.constant(FrozenInstanceError)}(f'cannot {verb} field {{name!r}}')",
            f"{self.constant(super)}(cls, self).{name}({arguments})",
        )

    def write_hash(self) -> None:
        params, own = self.params, vars(self.cls)
        # Python itself sets __hash__ to None in a class that defines __eq__.
        if "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own):
            if params.unsafe_hash:
                self.claim("__hash__")
        elif params.unsafe_hash or params.eq and params.frozen:
            hashed = [f for f in self.fields if (f.compare if f.hash is None else f.hash)]
            self.define("__hash__", "self", f"return hash({_tuple_of('self', hashed)})")
        elif params.eq:
            self.cls.__hash__ = None


class SignatureDoc:
    """The __doc__ of a class that has none: its signature, which is costly and so found on demand."""

    def __get__(self, instance: Any, cls: type) -> str:
        import annotationlib
        import inspect

        try:
            signature = str(inspect.signature(cls, annotation_format=annotationlib.Format.FORWARDREF))
        except (TypeError, ValueError):  # fmt: skip
            signature = ""
        return cls.__name__ + signature.replace(" -> None", "")
