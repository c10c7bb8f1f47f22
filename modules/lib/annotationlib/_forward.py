"""Forward references, and running an annotate function so that it yields them."""

import builtins
import enum
import keyword
import sys
import types

from ._source import Recording, Reference

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "annotationlib"  # the __module__ of what follows


class Format(enum.IntEnum):
    """The forms in which annotations can be had."""

    VALUE = 1
    VALUE_WITH_FAKE_GLOBALS = 2
    FORWARDREF = 3
    STRING = 4


class ForwardRef(Reference):
    """An annotation that has not been evaluated yet."""

    __slots__ = ()

    def __init__(
        self, arg: str, *, module: Any = None, owner: Any = None, is_argument: bool = True, is_class: bool = False
    ) -> None:
        if not isinstance(arg, str):
            raise TypeError(f"Forward reference must be a string -- got {arg!r}")
        self.__arg__ = arg
        self.__forward_is_argument__, self.__forward_is_class__ = is_argument, is_class
        self.__forward_module__, self.__owner__ = module, owner
        self.__globals__: Any = None
        self.__code__: Any = None
        self.__cell__: Any = None  # the closure's cells, by name
        self.__extra_names__: Any = None
        self.__recording__ = None

    def __init_subclass__(cls, /, *args: Any, **kwds: Any) -> None:
        raise TypeError("Cannot subclass ForwardRef")

    @property
    def __forward_arg__(self) -> str:
        return self.__arg__

    @property
    def __resolved_str__(self) -> str:
        """The text, with the real objects that it involves spelled out."""
        text = self.__arg__
        for name, value in (self.__extra_names__ or {}).items():
            text = text.replace(name, sys.modules[__name__].type_repr(value))
        return text

    @property
    def __forward_code__(self) -> Any:
        if self.__code__ is None:
            text = self.__arg__
            try:
                self.__code__ = compile(f"({text},)[0]" if text.lstrip().startswith("*") else text, "<string>", "eval")
            except SyntaxError:
                raise SyntaxError(f"Forward reference must be an expression -- got {text!r}") from None
        return self.__code__

    def _default_globals(self, owner: Any) -> Any:
        module = sys.modules.get(self.__forward_module__)
        if module is None and self.__globals__ is not None:
            return self.__globals__
        if module is None:
            module = sys.modules.get(getattr(owner, "__module__", "")) if isinstance(owner, type) else owner
        return vars(module) if isinstance(module, types.ModuleType) else getattr(owner, "__globals__", {})

    def evaluate(
        self,
        *,
        globals: Any = None,
        locals: Any = None,
        type_params: Any = None,
        owner: Any = None,
        format: int = Format.VALUE,
    ) -> Any:
        """Return the value. With Format.FORWARDREF, undefined names in it remain forward references."""
        if format == Format.STRING:
            return self.__resolved_str__
        if format not in (Format.VALUE, Format.FORWARDREF):
            raise NotImplementedError(format)
        owner = self.__owner__ if owner is None else owner
        globals = self._default_globals(owner) if globals is None else globals
        if type_params is None:
            type_params = getattr(owner, "__type_params__", ())
        names = {p.__name__: p for p in type_params}
        names.update(_contents(self.__cell__ or {}))
        names.update(locals if locals is not None else vars(owner) if isinstance(owner, type) else ())
        names.update(self.__extra_names__ or ())

        text = self.__arg__
        if text.isidentifier() and not keyword.iskeyword(text):
            for namespace in (names, globals, vars(builtins)):
                if text in namespace:
                    return namespace[text]
            if format == Format.FORWARDREF:
                return self
            raise NameError(f"name '{text:.200}' is not defined", name=text)
        code = self.__forward_code__
        try:
            return eval(code, globals, names)
        except Exception:
            if format == Format.VALUE:
                raise
        recording = Recording(as_text=False)
        known = {**vars(builtins), **globals, **names}
        try:
            value = eval(code, _with_placeholders(code, known, recording))
        except Exception:
            return self
        _convert_placeholders(recording, globals, owner, self.__cell__, self.__extra_names__)
        return value

    def _evaluate(self, globalns: Any, localns: Any, type_params: Any = None, *, recursive_guard: Any) -> Any:
        import warnings

        typing: Any = __import__("typing")
        message = "ForwardRef._evaluate is a private API and is retained for compatibility, but will be removed in Python 3.16."
        warnings.warn(
            f"{message} Use ForwardRef.evaluate() or typing.evaluate_forward_ref() instead.", DeprecationWarning, 2
        )
        return typing.evaluate_forward_ref(self, globals=globalns, locals=localns, type_params=type_params or ())

    def _identity(self) -> tuple[Any, ...]:
        cells = tuple((name, id(cell)) for name, cell in sorted((self.__cell__ or {}).items()))
        extras = tuple((self.__extra_names__ or {}).items())
        return (
            self.__arg__,
            self.__forward_module__,
            id(self.__globals__),
            self.__forward_is_class__,
            cells,
            extras,
            self.__owner__,
        )

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, ForwardRef) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __or__(self, other: Any) -> Any:
        return types.UnionType[self, other]  # type: ignore[misc, valid-type]

    def __ror__(self, other: Any) -> Any:
        return types.UnionType[other, self]  # type: ignore[misc, valid-type]

    def __repr__(self) -> str:
        options = {
            "module": self.__forward_module__,
            "is_class": self.__forward_is_class__ or None,
            "owner": self.__owner__,
        }
        shown = "".join(f", {name}={value!r}" for name, value in options.items() if value is not None)
        return f"ForwardRef({self.__resolved_str__!r}{shown})"


def _contents(cells: dict[str, Any]) -> dict[str, Any]:
    filled = {}
    for name, cell in cells.items():
        try:
            filled[name] = cell.cell_contents
        except ValueError:
            pass
    return filled


def _names_in(code: Any) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)


def _with_placeholders(code: Any, known: dict[str, Any], recording: Recording) -> dict[str, Any]:
    return {name: known[name] if name in known else recording.placeholder(name) for name in _names_in(code)}


def _convert_placeholders(recording: Recording, globals: Any, owner: Any, cells: Any, extras: Any) -> None:
    """Turn every placeholder into a ForwardRef, wherever in the result it has ended up."""
    values = (extras or {}) | recording.values
    for made in recording.made:
        text = made.__arg__
        made.__class__ = ForwardRef
        made.__init__(text, owner=owner, is_class=isinstance(owner, type))
        made.__globals__ = globals
        made.__cell__ = {name: cell for name, cell in (cells or {}).items() if name in text} or None
        made.__extra_names__ = {name: value for name, value in values.items() if name in text} or None


def fake_call(function: Any, format: int, owner: Any, hide_all: bool) -> Any:
    """Run a copy of function in which undefined names, or all names, are placeholders."""
    code, recording = function.__code__, Recording(as_text=format == Format.STRING)
    cells = dict(zip(code.co_freevars, function.__closure__ or ()))
    known = {**function.__builtins__, **function.__globals__}
    enclosing = _contents(cells)
    if hide_all:
        # What the compiler keeps for itself stays, save the class's names.
        kept = "__conditional_annotations__"
        known = {kept: known[kept]} if kept in known else {}
        enclosing = {"__classdict__": {}, kept: enclosing.get(kept)}
    closure = tuple(
        types.CellType(enclosing[name] if name in enclosing else recording.placeholder(name)) for name in cells
    )
    fake = types.FunctionType(code, _with_placeholders(code, known, recording), None, function.__defaults__, closure)
    fake.__kwdefaults__ = function.__kwdefaults__
    result = fake(Format.VALUE_WITH_FAKE_GLOBALS)
    if format != Format.STRING:
        _convert_placeholders(recording, function.__globals__, owner, cells, None)
    return result
