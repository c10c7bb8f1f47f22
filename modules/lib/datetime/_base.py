"""What the value classes have in common."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Hashes differ from run to run, as those of strings do.
HASH_SALT = hash("datetime") % (1 << 59)


def type_name(value: object) -> str:
    """Return the name with which a repr starts."""
    kind = type(value)
    return "datetime." + kind.__name__ if kind.__module__ == "datetime" else kind.__name__


def require(**arguments: object) -> None:
    """Raise for the first of a constructor's leading arguments that is None, which stands for a missing one."""
    for position, (name, value) in enumerate(arguments.items(), 1):
        if value is None:
            raise TypeError(f"function missing required argument {name!r} (pos {position})")


def pickled_state(value: object, size: int, kind: str) -> bytes | None:
    """Return the first argument of a constructor if it is the state from a pickle."""
    if not isinstance(value, (bytes, str)) or len(value) != size:
        return None
    try:
        return value if isinstance(value, bytes) else value.encode("latin-1")
    except UnicodeEncodeError:
        raise ValueError(
            f"Failed to encode latin1 string when unpickling a {kind} object. "
            "pickle.load(data, encoding='latin1') is assumed."
        ) from None


class Ordered:
    """Comparisons by _difference, which returns None for an operand of another kind."""

    __slots__ = ()

    def _difference(self, other: Any, equality: bool) -> int | None:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return NotImplemented if (gap := self._difference(other, True)) is None else gap == 0

    def __lt__(self, other: object) -> bool:
        return NotImplemented if (gap := self._difference(other, False)) is None else gap < 0

    def __le__(self, other: object) -> bool:
        return NotImplemented if (gap := self._difference(other, False)) is None else gap <= 0

    def __gt__(self, other: object) -> bool:
        return NotImplemented if (gap := self._difference(other, False)) is None else gap > 0

    def __ge__(self, other: object) -> bool:
        return NotImplemented if (gap := self._difference(other, False)) is None else gap >= 0


class Moment:
    """Marks datetime for the modules that it imports."""

    __slots__ = ()
