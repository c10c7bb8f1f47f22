"""Print nested data so that it fits the width of a page.

A value is written on one line if that fits. Otherwise a layout for its type,
chosen by whose __repr__ it has, breaks it into items and treats each the same way.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, TextIO

    type Open = dict[int, int]  # the ids of the containers being written
del TYPE_CHECKING

__all__ = ["pprint", "pformat", "isreadable", "isrecursive", "saferepr", "PrettyPrinter", "pp"]

_LAYOUTS = {
    "builtins.dict": "dict", "builtins.list": "list", "builtins.tuple": "tuple", "builtins.set": "set",
    "builtins.frozenset": "set", "builtins.str": "str", "builtins.bytes": "bytes",
    "builtins.bytearray": "bytearray", "builtins.mappingproxy": "mappingproxy",
    "types.SimpleNamespace": "namespace", "collections.OrderedDict": "ordered_dict",
    "collections.defaultdict": "defaultdict", "collections.Counter": "counter", "collections.deque": "deque",
    "collections.ChainMap": "chain_map", "collections.UserDict": "wrapper", "collections.UserList": "wrapper",
    "collections.UserString": "wrapper",
}  # fmt: skip


class _safe_key:
    """Orders any values: as they order themselves, or else by type and identity."""

    __slots__ = ("obj",)

    def __init__(self, obj: Any) -> None:
        self.obj = obj

    def __lt__(self, other: _safe_key) -> bool:
        try:
            return self.obj < other.obj
        except TypeError:
            mine, theirs = [(str(type(value)), id(value)) for value in (self.obj, other.obj)]
            return mine < theirs


def _safe_tuple(pair: tuple[Any, Any]) -> tuple[_safe_key, _safe_key]:
    return _safe_key(pair[0]), _safe_key(pair[1])


def _layout_of(cls: type) -> str | None:
    for base in cls.__mro__:
        if (layout := _LAYOUTS.get(f"{base.__module__}.{base.__name__}")) and base.__repr__ is cls.__repr__:
            return layout
    generated = getattr(getattr(cls.__repr__, "__wrapped__", None), "__code__", None)
    if getattr(getattr(cls, "__dataclass_params__", None), "repr", False) and generated:
        return "dataclass" if generated.co_filename.startswith("<") else None
    return None


def _recursion(value: object) -> str:
    return f"<Recursion on {type(value).__name__} with id={id(value)}>"


def _pack(pieces: list[Any], room: int, last_room: int) -> list[Any]:
    """Join str or bytes pieces into as few as have a repr that fits."""
    packed = pieces[:1]
    for i, piece in enumerate(pieces[1:], 2):
        if len(repr(packed[-1] + piece)) <= (last_room if i == len(pieces) else room):
            packed[-1] += piece
        else:
            packed.append(piece)
    return packed


def _words(line: str) -> list[str]:
    """Cut a line after each run of white space."""
    cuts = [i for i in range(1, len(line)) if line[i - 1].isspace() and not line[i].isspace()]
    return [line[a:b] for a, b in zip([0, *cuts], [*cuts, len(line)])]


class _Writer:
    """Lays out one value. In its methods, col is where the value starts and tail is what must fit after it."""

    def __init__(self, printer: PrettyPrinter) -> None:
        self.printer, self.step, self.width = printer, printer._indent_per_level, printer._width
        self.open: Open = {}

    def flat(self, value: object) -> str:
        return self.printer.format(value, dict(self.open), self.printer._depth, len(self.open))[0]

    def write(self, value: Any, col: int, tail: int) -> str:
        if id(value) in self.open:
            return _recursion(value)
        text = self.flat(value)
        if len(text) <= self.width - col - tail or not (layout := _layout_of(type(value))):
            return text
        self.open[id(value)] = 1
        text = getattr(self, "as_" + layout)(value, col, tail)
        del self.open[id(value)]
        return text

    def stack(self, entries: list[tuple[str, Any]], col: int, tail: int) -> str:
        """Write values one to a line, each after its label."""
        lines = []
        for i, (label, value) in enumerate(entries, 1):
            lines.append(label + self.write(value, col + len(label), tail if i == len(entries) else 1))
        return (",\n" + " " * col).join(lines)

    def pairs(self, items: Iterable[tuple[Any, Any]], col: int, tail: int) -> str:
        entries = [(self.flat(key) + ": ", value) for key, value in items]
        return "{" + " " * (self.step - 1) + self.stack(entries, col + self.step, tail + 1) + "}"

    def items(self, values: Iterable[Any], opener: str, closer: str, col: int, tail: int) -> str:
        entries = [("", value) for value in values]
        col, tail = col + len(opener) - 1 + self.step, tail + len(closer)
        body = self.filled(entries, col, tail) if self.printer._compact else self.stack(entries, col, tail)
        return opener + " " * (self.step - 1) + body + closer

    def filled(self, entries: list[tuple[str, Any]], col: int, tail: int) -> str:
        """Write as many values to a line as fit."""
        lines: list[str] = []
        joinable = False
        for i, (_, value) in enumerate(entries, 1):
            text, last = self.flat(value), i == len(entries)
            room = self.width - col - 1 - (tail if last else 0)
            if joinable and len(lines[-1]) + 2 + len(text) <= room:
                lines[-1] += ", " + text
            else:
                joinable = len(text) <= room
                lines.append(text if joinable else self.write(value, col, tail if last else 1))
        return (",\n" + " " * col).join(lines)

    def call(self, name: str, arguments: list[tuple[str, Any]], col: int, tail: int) -> str:
        return f"{name}({self.stack(arguments, col + len(name) + 1, tail + 1)})"

    def fields(self, name: str, items: Iterable[tuple[str, Any]], col: int, tail: int) -> str:
        entries = [(f"{key}=", _Verbatim("...") if id(value) in self.open else value) for key, value in items]
        return self.call(name, entries, col, tail - 1)

    def as_dict(self, value: Any, col: int, tail: int) -> str:
        return self.pairs(self.printer._entries(value), col, tail)

    def as_list(self, value: Any, col: int, tail: int) -> str:
        return self.items(value, "[", "]", col, tail)

    def as_tuple(self, value: Any, col: int, tail: int) -> str:
        return self.items(value, "(", ",)" if len(value) == 1 else ")", col, tail)

    def as_set(self, value: Any, col: int, tail: int) -> str:
        brackets = ("{", "}") if type(value) is set else (type(value).__name__ + "({", "})")
        return self.items(sorted(value, key=_safe_key), *brackets, col, tail) if value else repr(value)

    def as_str(self, value: str, col: int, tail: int) -> str:
        alone = len(self.open) == 1  # so it needs parentheses
        room, lines, chunks = self.width - col - alone, value.splitlines(keepends=True), []
        for i, line in enumerate(lines, 1):
            chunks += _pack(_words(line), room, room - (tail + alone if i == len(lines) else 0))
        text = ("\n" + " " * (col + alone)).join(map(repr, chunks or [value]))
        return f"({text})" if alone and len(chunks) > 1 else text

    def as_bytes(self, value: bytes, col: int, tail: int) -> str:
        if len(value) <= 4:
            return repr(value)
        alone = len(self.open) == 1 and id(value) in self.open
        room = self.width - col - alone
        last_room = room - (tail + alone if len(value) % 4 else 0)
        chunks = _pack([value[i : i + 4] for i in range(0, len(value), 4)], room, last_room)
        text = ("\n" + " " * (col + alone)).join(map(repr, chunks))
        return f"({text})" if alone else text

    def as_bytearray(self, value: bytearray, col: int, tail: int) -> str:
        return f"bytearray({self.as_bytes(bytes(value), col + len('bytearray('), tail + 1)})"

    def as_mappingproxy(self, value: Any, col: int, tail: int) -> str:
        return self.call("mappingproxy", [("", value.copy())], col, tail)

    def as_namespace(self, value: Any, col: int, tail: int) -> str:
        name = "namespace" if type(value) is type(sys.implementation) else type(value).__name__
        return self.fields(name, vars(value).items(), col, tail)

    def as_dataclass(self, value: Any, col: int, tail: int) -> str:
        from dataclasses import fields

        shown = [(field.name, getattr(value, field.name)) for field in fields(value) if field.repr]
        return self.fields(type(value).__name__, shown, col, tail)

    def as_ordered_dict(self, value: Any, col: int, tail: int) -> str:
        return self.call(type(value).__name__, [("", [*value.items()])], col, tail) if value else repr(value)

    def as_defaultdict(self, value: Any, col: int, tail: int) -> str:
        name = type(value).__name__
        col += len(name) + 1
        factory = self.flat(value.default_factory)
        return f"{name}({factory},\n{' ' * col}{self.as_dict(value, col, tail + 1)})" if value else repr(value)

    def as_counter(self, value: Any, col: int, tail: int) -> str:
        name = type(value).__name__
        return f"{name}({self.pairs(value.most_common(), col + len(name) + 1, tail + 1)})" if value else repr(value)

    def as_chain_map(self, value: Any, col: int, tail: int) -> str:
        return self.call(type(value).__name__, [("", each) for each in value.maps], col, tail)

    def as_deque(self, value: Any, col: int, tail: int) -> str:
        opener = type(value).__name__ + "(["
        if not value:
            return repr(value)
        if value.maxlen is None:
            return self.items(value, opener, "])", col, tail)
        return f"{self.items(value, opener, '],', col, 0)}\n{' ' * (col + len(opener) - 1)}maxlen={value.maxlen})"

    def as_wrapper(self, value: Any, col: int, tail: int) -> str:
        held = self.open.pop(id(value))
        text = self.write(value.data, col, tail)
        self.open[id(value)] = held
        return text


class _Verbatim(str):
    def __repr__(self) -> str:
        return str(self)


class PrettyPrinter:
    """Settings for printing. A subclass may override format to change how values look on one line."""

    def __init__(
        self,
        indent: int = 1,
        width: int = 80,
        depth: int | None = None,
        stream: TextIO | None = None,
        *,
        compact: bool = False,
        sort_dicts: bool = True,
        underscore_numbers: bool = False,
    ) -> None:
        self._indent_per_level, self._width, self._depth = int(indent), int(width), depth
        for valid, rule in [
            (self._indent_per_level >= 0, "indent must be >= 0"),
            (depth is None or depth > 0, "depth must be > 0"),
            (self._width, "width must be != 0"),
        ]:
            if not valid:
                raise ValueError(rule)
        self._stream = sys.stdout if stream is None else stream
        self._compact, self._sort_dicts, self._underscore_numbers = compact, sort_dicts, underscore_numbers

    def pformat(self, object: Any) -> str:
        return _Writer(self).write(object, 0, 0)

    def pprint(self, object: Any) -> None:
        if self._stream is not None:
            self._stream.write(self.pformat(object) + "\n")

    def isrecursive(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[2]

    def isreadable(self, object: Any) -> bool:
        return self.format(object, {}, 0, 0)[1:] == (True, False)

    def _entries(self, mapping: Any) -> Iterable[tuple[Any, Any]]:
        return sorted(mapping.items(), key=_safe_tuple) if self._sort_dicts else mapping.items()

    def format(self, object: Any, context: Open, maxlevels: int | None, level: int) -> tuple[str, bool, bool]:
        """Return a value on one line, whether eval could read that, and whether it contains itself."""
        method = type(object).__repr__
        if method is int.__repr__ and self._underscore_numbers:
            return f"{object:_d}", True, False
        brackets = "{}" if method is dict.__repr__ else "[]" if method is list.__repr__ else "()"
        if (
            (brackets == "()" and method is not tuple.__repr__)
            or not isinstance(object, dict | list | tuple)
            or not object
        ):
            text = repr(object)
            return text, bool(text) and text[0] != "<", False
        opener, closer = ("(", ",)") if brackets == "()" and len(object) == 1 else (brackets[0], brackets[1])
        if maxlevels and level >= maxlevels:
            return f"{opener}...{closer}", False, id(object) in context
        if id(object) in context:
            return _recursion(object), False, True
        values = [part for pair in self._entries(object) for part in pair] if opener == "{" else object
        context[id(object)] = 1
        texts, readable, recursive = zip(*[self.format(value, context, maxlevels, level + 1) for value in values])
        del context[id(object)]
        parts = map("{}: {}".format, texts[::2], texts[1::2]) if opener == "{" else texts
        return opener + ", ".join(parts) + closer, all(readable), any(recursive)


def pformat(object: Any, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool) -> str:
    """Return a value laid out as by a PrettyPrinter with these settings."""
    return PrettyPrinter(indent, width, depth, None, **options).pformat(object)


def pprint(
    object: Any, stream: Any = None, indent: int = 1, width: int = 80, depth: int | None = None, **options: bool
) -> None:
    """Print what pformat returns."""
    PrettyPrinter(indent, width, depth, stream, **options).pprint(object)


def pp(object: Any, *args: Any, sort_dicts: bool = False, **kwargs: Any) -> None:
    """Like pprint, but keep the order of dicts."""
    pprint(object, *args, sort_dicts=sort_dicts, **kwargs)


def saferepr(object: Any) -> str:
    """Like repr, but name the containers that hold themselves."""
    return PrettyPrinter().format(object, {}, None, 0)[0]


def isreadable(object: Any) -> bool:
    """Tell whether eval could rebuild a value from its saferepr."""
    return PrettyPrinter().isreadable(object)


def isrecursive(object: Any) -> bool:
    """Tell whether a value contains itself."""
    return PrettyPrinter().isrecursive(object)
