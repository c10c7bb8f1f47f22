"""Dialects: the parameters of a format, their checks, and the registry of named ones."""

from _csv import Error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "csv"  # the __module__ of what follows

QUOTE_MINIMAL, QUOTE_ALL, QUOTE_NONNUMERIC, QUOTE_NONE, QUOTE_STRINGS, QUOTE_NOTNULL = range(6)

_DEFAULTS: dict[str, Any] = {
    "delimiter": ",", "doublequote": True, "escapechar": None, "lineterminator": "\r\n", "quotechar": '"',
    "quoting": QUOTE_MINIMAL, "skipinitialspace": False, "strict": False,
}  # fmt: skip


def _check_types(values: dict[str, Any]) -> None:
    for name in ("delimiter", "escapechar", "quotechar"):
        char = values[name]
        if not (isinstance(char, str) and len(char) == 1 or char is None and name != "delimiter"):
            wanted = "a unicode character" if name == "delimiter" else "a unicode character or None"
            given = f"a string of length {len(char)}" if isinstance(char, str) else type(char).__name__
            raise TypeError(f'"{name}" must be {wanted}, not {given}')
    if not isinstance(values["lineterminator"], str):
        raise TypeError(f'"lineterminator" must be a string, not {type(values["lineterminator"]).__name__}')
    if type(values["quoting"]) is not int:
        raise TypeError('"quoting" must be an integer')
    if values["quoting"] not in range(6):
        raise TypeError('bad "quoting" value')
    if values["quotechar"] is None and values["quoting"] != QUOTE_NONE:
        raise TypeError("quotechar must be set if quoting enabled")


def _check_conflicts(values: dict[str, Any]) -> None:
    chars = [(name, values[name]) for name in ("delimiter", "escapechar", "quotechar") if values[name] is not None]
    for name, char in chars:
        if char in "\r\n" or char == " " and name != "delimiter" and values["skipinitialspace"]:
            raise ValueError(f"bad {name} value")
        if char in values["lineterminator"]:
            raise ValueError(f"bad {name} or lineterminator value")
    for i, (name, char) in enumerate(chars):
        for other, other_char in chars[i + 1 :]:
            if char == other_char:
                raise ValueError(f"bad {name} or {other} value")


class Format:
    """A dialect that has been checked, and cannot change."""

    __slots__ = tuple(_DEFAULTS)

    def __init__(self, /, dialect: Any = None, **overrides: Any) -> None:
        if unknown := [name for name in overrides if name not in _DEFAULTS]:
            raise TypeError(f"this function got an unexpected keyword argument {unknown[0]!r}")
        if isinstance(dialect, str):
            dialect = get_dialect(dialect)
        values = {
            name: overrides[name] if name in overrides else getattr(dialect, name, default)
            for name, default in _DEFAULTS.items()
        }
        if values["quotechar"] is None and "quoting" not in overrides and not hasattr(dialect, "quoting"):
            values["quoting"] = QUOTE_NONE
        _check_types(values)
        _check_conflicts(values)
        for name, value in values.items():
            object.__setattr__(self, name, bool(value) if isinstance(_DEFAULTS[name], bool) else value)

    def __setattr__(self, name: str, value: Any = None) -> None:
        raise AttributeError(f"attribute {name!r} of '_csv.Dialect' objects is not writable")

    __delattr__ = __setattr__

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("cannot pickle 'Dialect' instances")


class Dialect:
    """The base of classes whose attributes describe a format."""

    _name = ""
    delimiter: Any = None
    quotechar: Any = None
    escapechar: Any = None
    doublequote: Any = None
    skipinitialspace: Any = None
    lineterminator: Any = None
    quoting: Any = None

    def __init__(self) -> None:
        try:
            Format(self)
        except TypeError as error:
            raise Error(str(error)) from None


class excel(Dialect):
    """The format that Excel writes."""

    delimiter, quotechar, lineterminator = ",", '"', "\r\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_MINIMAL


class excel_tab(excel):
    """The format that Excel writes, with tabs."""

    delimiter = "\t"


class unix_dialect(Dialect):
    """Every field quoted, and lines that end in a line feed."""

    delimiter, quotechar, lineterminator = ",", '"', "\n"
    doublequote, skipinitialspace, quoting = True, False, QUOTE_ALL


_registry = {"excel": Format(excel), "excel-tab": Format(excel_tab), "unix": Format(unix_dialect)}


def register_dialect(name: str, /, dialect: Any = None, **fmtparams: Any) -> None:
    """Give a format a name."""
    if not isinstance(name, str):
        raise TypeError("dialect name must be a string")
    _registry[name] = Format(dialect, **fmtparams)


def get_dialect(name: str) -> Format:
    """Return the format of that name."""
    if name not in _registry:
        raise Error("unknown dialect")
    return _registry[name]


def unregister_dialect(name: str) -> None:
    """Forget the format of that name."""
    get_dialect(name)
    del _registry[name]


def list_dialects() -> list[str]:
    """Return the names of the formats."""
    return list(_registry)
