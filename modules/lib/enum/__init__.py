"""Enumerations: sets of symbolic names bound to unique values."""

import sys

from _builtin_types import _hash_by_name

from ._meta import EnumDict, EnumType, auto, member, nonmember, property
from ._meta import bootstrap as _bootstrap
from ._meta import is_single_bit as _is_single_bit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

__all__ = [
    "EnumType", "EnumMeta", "EnumDict", "Enum", "IntEnum", "StrEnum", "Flag", "IntFlag", "ReprEnum",
    "auto", "unique", "property", "verify", "member", "nonmember", "FlagBoundary", "STRICT", "CONFORM",
    "EJECT", "KEEP", "global_flag_repr", "global_enum_repr", "global_str", "global_enum", "EnumCheck",
    "CONTINUOUS", "NAMED_FLAGS", "UNIQUE", "pickle_by_global_name", "pickle_by_enum_name",
]  # fmt: skip

EnumMeta = EnumType


class Enum(metaclass=EnumType):
    """The base class of enumerations. Each class attribute of a subclass becomes a member."""

    _name_: Any
    _value_: Any

    def __new__(cls: Any, value: Any) -> Any:
        # The metaclass makes the members, so all that is left to do is find one.
        if type(value) is cls:
            return value
        try:
            return cls._value2member_map_[value]
        except KeyError:
            pass
        except TypeError:
            for known, found in cls._unhashable_members_:
                if known == value:
                    return found
            for found in cls._member_map_.values():
                if found._value_ == value:
                    return found
        return cls._lookup_missing(value)

    def __init__(self, *args: Any, **kwds: Any) -> None:
        pass

    def _add_alias_(self, name: str) -> None:
        type(self)._add_member_(name, self)

    def _add_value_alias_(self, value: Any) -> None:
        type(self)._add_value(value, self)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        """Return the value of auto(): one more than the greatest so far."""
        if not last_values:
            return start
        try:
            greatest = sorted(last_values)[-1]
        except TypeError:
            raise TypeError("unable to sort non-numeric values") from None
        try:
            return greatest + 1
        except TypeError:
            raise TypeError(f"unable to increment {greatest!r}") from None

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        return None

    def __repr__(self) -> str:
        show = type(self)._value_repr_ or repr
        return f"<{type(self).__name__}.{self._name_}: {show(self._value_)}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __dir__(self) -> list[str]:
        cls = type(self)
        names = {"__class__", "__doc__", "__eq__", "__hash__", "__module__", "name", "value"}
        if cls._member_type_ is not object:
            names.update(object.__dir__(self))
        names.update(n for n in getattr(self, "__dict__", ()) if n[0] != "_" and n not in cls._member_map_)
        for base in cls.__mro__:
            for name, attribute in vars(base).items():
                if name[0] == "_":
                    continue
                if name not in cls._member_map_ or isinstance(attribute, property) and attribute.fget:
                    names.add(name)
                elif isinstance(attribute, property):
                    names.discard(name)
        return sorted(names)

    def __format__(self, format_spec: str) -> str:
        return str.__format__(str(self), format_spec)

    __hash__ = _hash_by_name

    def __reduce_ex__(self, proto: Any) -> Any:
        return type(self), (self._value_,)

    def __deepcopy__(self, memo: Any) -> Any:
        return self

    def __copy__(self) -> Any:
        return self

    @property
    def name(self) -> Any:
        """The member's name."""
        return self._name_

    @property
    def value(self) -> Any:
        """The member's value."""
        return self._value_


_bootstrap["Enum"] = Enum


class ReprEnum(Enum):
    """An enumeration that takes str() and format() from its data type, and only repr() from Enum."""


_bootstrap["ReprEnum"] = ReprEnum


class IntEnum(int, ReprEnum):
    """An enumeration whose members are ints."""


class StrEnum(str, ReprEnum):
    """An enumeration whose members are strings."""

    def __new__(cls, *values: Any) -> Any:
        if len(values) > 3:
            raise TypeError(f"too many arguments for str(): {values!r}")
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        for role, argument in zip(("encoding", "errors"), values[1:]):
            if not isinstance(argument, str):
                raise TypeError(f"{role} must be a string, not {argument!r}")
        text = str(*values)
        self = str.__new__(cls, text)
        self._value_ = text
        return self

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        """Return the value of auto(): the name in lower case."""
        return name.lower()


def pickle_by_global_name(self: Any, proto: int) -> Any:
    return self.name


def pickle_by_enum_name(self: Any, proto: int) -> Any:
    return getattr, (type(self), self._name_)


class FlagBoundary(StrEnum):
    """What a Flag does with bits that no member has: raise, drop them, return an int, or keep them."""

    STRICT = "strict"
    CONFORM = "conform"
    EJECT = "eject"
    KEEP = "keep"


STRICT, CONFORM, EJECT, KEEP = FlagBoundary


def _iter_bits_lsb(bits: Any) -> Iterator[int]:
    rest = bits.value if isinstance(bits, Enum) else bits
    if rest < 0:
        raise ValueError(f"{bits!r} is not a positive integer")
    while rest:
        yield rest & -rest
        rest &= rest - 1


def show_flag_values(value: Any) -> list[int]:
    """Return the powers of two that make up value."""
    return list(_iter_bits_lsb(value))


def bin(num: Any, max_bits: int | None = None) -> str:
    """Return num in two's complement, with the sign bit set apart: '0b0 101'."""
    number = num.__index__()
    width = max(number.bit_length(), max_bits or 0)
    digits = f"{number % (1 << width):0{width}b}" if width else ""
    return f"0b{int(number < 0)} {digits}"


def _flag_operator(name: str, combine: Callable[[Any, Any], Any]) -> Any:
    def operator(self: Any, other: Any) -> Any:
        cls = type(self)
        if isinstance(other, cls):
            bits = other._value_
        elif cls._member_type_ is not object and isinstance(other, cls._member_type_):
            bits = other
        else:
            return NotImplemented
        if bits is None or self._value_ is None:
            raise TypeError(
                f"'{self if self._value_ is None else other}' cannot be combined with other flags with {name}"
            )
        return cls(combine(self._value_, bits))

    return operator


class Flag(Enum, boundary=STRICT):
    """An enumeration whose members combine with the bitwise operators."""

    _numeric_repr_ = repr

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        """Return the value of auto(): the next power of two."""
        if not count:
            return 1 if start is None else start
        greatest = max(last_values)
        try:
            return 1 << greatest.bit_length()
        except Exception:
            raise TypeError(f"invalid flag value {greatest!r}") from None

    @classmethod
    def _iter_member_by_value_(cls: Any, value: int) -> Iterator[Any]:
        return map(cls._value2member_map_.get, _iter_bits_lsb(value & cls._singles_mask_))

    @classmethod
    def _iter_member_by_def_(cls: Any, value: int) -> Iterator[Any]:
        return iter(sorted(cls._iter_member_by_value_(value), key=lambda flag: flag._sort_order_))

    _iter_member_ = _iter_member_by_def_

    @classmethod
    def _missing_(cls: Any, value: Any) -> Any:
        """Make the member for a combination of bits."""
        if not isinstance(value, int):
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        bits, known, every = value, cls._flag_mask_, cls._all_bits_
        if not ~every <= bits <= every or bits & (every ^ known):
            if cls._boundary_ is STRICT:
                width = max(bits.bit_length(), known.bit_length())
                raise ValueError(
                    f"{cls!r} invalid value {bits!r}\n    given {bin(bits, width)}\n  allowed {bin(known, width)}"
                )
            if cls._boundary_ is EJECT:
                return bits
            if cls._boundary_ is CONFORM:
                bits &= known
            elif cls._boundary_ is not KEEP:
                raise ValueError(f"{cls!r} unknown flag boundary {cls._boundary_!r}")
            elif bits < 0:
                bits += max(every + 1, 1 << bits.bit_length())
        if bits < 0:
            bits += every + 1

        if cls._member_type_ is object:
            flag = object.__new__(cls)
        else:
            flag = cls._member_type_.__new__(cls, bits)
        if not hasattr(flag, "_value_"):
            flag._value_ = bits
        flag._name_ = _combined_name(cls, bits)
        flag = cls._value2member_map_.setdefault(bits, flag)
        if value < 0:
            cls._value2member_map_[value] = flag
        return flag

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError(
                f"unsupported operand type(s) for 'in': {type(other).__qualname__!r} and {type(self).__qualname__!r}"
            )
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self) -> Iterator[Any]:
        yield from self._iter_member_(self._value_)

    def __len__(self) -> int:
        return int(self._value_.bit_count())

    def __repr__(self) -> str:
        cls = type(self)
        name = "" if self._name_ is None else f".{self._name_}"
        return f"<{cls.__name__}{name}: {(cls._value_repr_ or repr)(self._value_)}>"

    def __str__(self) -> str:
        suffix = f"({self._value_!r})" if self._name_ is None else f".{self._name_}"
        return type(self).__name__ + suffix

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __invert__(self: Any) -> Any:
        if self._value_ is None:
            raise TypeError(f"'{self}' cannot be inverted")
        cls = type(self)
        if cls._boundary_ is EJECT or cls._boundary_ is KEEP:
            return cls(~self._value_)
        return cls(cls._singles_mask_ & ~self._value_)

    __or__ = __ror__ = _flag_operator("|", lambda a, b: a | b)
    __and__ = __rand__ = _flag_operator("&", lambda a, b: a & b)
    __xor__ = __rxor__ = _flag_operator("^", lambda a, b: a ^ b)


_bootstrap["Flag"] = Flag


def _combined_name(cls: Any, bits: int) -> str | None:
    """Return a name such as 'READ|WRITE|8', or None if no member lies within bits."""
    parts = list(cls._iter_member_(bits))
    covered = bits & cls._singles_mask_
    if bits & cls._flag_mask_ != covered:
        for alias in cls._member_map_.values():
            if alias not in parts and alias._value_ and alias._value_ & bits == alias._value_:
                parts.append(alias)
                covered |= alias._value_
    names = [part._name_ for part in parts]
    if names and covered != bits:
        if cls._boundary_ is STRICT:
            raise ValueError(f"{cls!r}: no members with value {bits ^ covered!r}")
        names.append(cls._numeric_repr_(bits ^ covered))
    return "|".join(names) or None


class IntFlag(int, ReprEnum, Flag, boundary=KEEP):  # type: ignore[misc]
    """A Flag whose members are ints."""


def unique(enumeration: Any) -> Any:
    """Class decorator that rejects an enumeration with aliases."""
    if aliases := _describe_aliases(enumeration):
        raise ValueError(f"duplicate values found in {enumeration!r}: {aliases}")
    return enumeration


def _describe_aliases(cls: Any) -> str:
    return ", ".join(f"{name} -> {found.name}" for name, found in cls.__members__.items() if name != found.name)


def _short_module(value: Any) -> str:
    return type(value).__module__.rpartition(".")[2]


def global_enum_repr(self: Any) -> str:
    """A __repr__ that shows a member as an attribute of its module."""
    return f"{_short_module(self)}.{self._name_}"


def global_flag_repr(self: Any) -> str:
    """A __repr__ that shows each part of a flag as an attribute of its module."""
    module = _short_module(self)
    if self._name_ is None:
        return f"{module}.{type(self).__name__}({self._value_!r})"
    return "|".join(part if part[0].isdigit() else f"{module}.{part}" for part in self._name_.split("|"))


def global_str(self: Any) -> str:
    """A __str__ that shows a member's bare name."""
    return f"{type(self).__name__}({self._value_!r})" if self._name_ is None else str(self._name_)


def global_enum(cls: Any, update_str: bool = False) -> Any:
    """Class decorator that exports the members to their module, and shows them as its attributes."""
    cls.__repr__ = global_flag_repr if issubclass(cls, Flag) else global_enum_repr
    if update_str or not issubclass(cls, ReprEnum):
        cls.__str__ = global_str
    vars(sys.modules[cls.__module__]).update(cls.__members__)
    return cls


class EnumCheck(StrEnum):
    """The conditions that verify can check."""

    CONTINUOUS = "no skipped integer values"
    NAMED_FLAGS = "multi-flag aliases may not contain unnamed flags"
    UNIQUE = "one name per value"


CONTINUOUS, NAMED_FLAGS, UNIQUE = EnumCheck


class verify:
    """Class decorator that checks an enumeration against conditions from EnumCheck."""

    def __init__(self, *checks: Any) -> None:
        self.checks = checks

    def __call__(self, enumeration: Any) -> Any:
        if not issubclass(enumeration, Enum):
            raise TypeError("the 'verify' decorator only works with Enum and Flag")
        for check in self.checks:
            if check is UNIQUE and (aliases := _describe_aliases(enumeration)):
                raise ValueError(f"aliases found in {enumeration!r}: {aliases}")
            if check is CONTINUOUS:
                _check_continuous(enumeration)
            elif check is NAMED_FLAGS:
                _check_named_flags(enumeration)
        return enumeration


def _check_continuous(cls: Any) -> None:
    values = {found.value for found in cls}
    if len(values) < 2:
        return
    low, high = min(values), max(values)
    expected: Any
    if issubclass(cls, Flag):
        kind, expected = "flag", (1 << bit for bit in range(low.bit_length(), high.bit_length() - 1))
    else:
        kind, expected = "enum", range(low + 1, high)
    if missing := ", ".join(str(value) for value in expected if value not in values):
        raise ValueError(f"invalid {kind} {cls.__name__!r}: missing values {missing}"[:256])


def _check_named_flags(cls: Any) -> None:
    aliases, missing = [], 0
    for name, alias in cls.__members__.items():
        if alias.value > 0 and (unnamed := alias.value & ~cls._singles_mask_):
            aliases.append(name)
            missing |= unnamed
    if not aliases:
        return
    *others, last = aliases
    who = f"aliases {', '.join(others)} and {last} are" if others else f"alias {last} is"
    what = "value" if _is_single_bit(missing) else "combined values of"
    raise ValueError(
        f"invalid Flag {cls.__name__!r}: {who} missing {what} {missing:#x} [use enum.show_flag_values(value) for details]"
    )


# CPython's own modules, some of which krait borrows, use the rest.


def _simple_enum(etype: Any = Enum, *, boundary: Any = None, use_args: Any = None) -> Callable[[type], Any]:
    """Return a decorator that turns a plain class into a subclass of etype."""

    def convert(cls: type) -> Any:
        body = type(etype).__prepare__(cls.__name__, (etype,))
        for name, value in vars(cls).items():
            if name not in ("__dict__", "__weakref__"):
                body[name] = value
        body["__qualname__"] = cls.__qualname__
        return type(etype)(cls.__name__, (etype,), body, boundary=boundary)

    return convert


def _test_simple_enum(checked_enum: Any, simple_enum: Any) -> None:
    """Raise TypeError unless two enumerations have the same members."""

    def state(found: Any) -> dict[str, Any]:
        return {key: value for key, value in vars(found).items() if key != "__objclass__"}

    checked, simple = checked_enum.__members__, simple_enum.__members__
    problems = [f"missing member from simple enum: {name!r}" for name in checked if name not in simple]
    problems += [f"extra member in simple enum: {name!r}" for name in simple if name not in checked]
    problems += [
        f"{name!r} member mismatch"
        for name in checked
        if name in simple and state(checked[name]) != state(simple[name])
    ]
    if problems:
        raise TypeError("enum mismatch:\n   " + "\n   ".join(problems))


def _old_convert_(etype: Any, name: str, module: str, filter: Any, source: Any = None, *, boundary: Any = None) -> Any:
    """Return the enumeration that etype._convert_ would export."""
    return etype._from_constants(name, module, filter, source, boundary)


del TYPE_CHECKING
