"""Unicode 3.2, on which international domain names are defined, as changes to the current version."""

import unicodedata
from bisect import bisect
from itertools import groupby

from _ucd_3_2_0_gen import BOUNDS, CHANGES, CORRECTED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "unicodedata"  # the __module__ of what follows

_CORRECTIONS = str.maketrans(CORRECTED)


def _is_assigned(c: str) -> bool:
    return bisect(BOUNDS, ord(c)) % 2 == 1


def _property(name: str, unassigned: Any) -> Any:
    """Return the method for a property that every character has."""

    def method(self: UCD, chr: str, /) -> Any:
        current = getattr(unicodedata, name)(chr)
        return CHANGES.get(name, {}).get(chr, current) if _is_assigned(chr) else unassigned or type(current)()

    return method


def _optional(name: str, complaint: str) -> Any:
    """Return the method for a property that takes a default."""

    def method(self: UCD, chr: str, /, *default: Any) -> Any:
        value = CHANGES.get(name, {}).get(chr, getattr(unicodedata, name)(chr, None))
        if value is not None and _is_assigned(chr):
            return value
        if not default:
            raise ValueError(complaint)
        return default[0]

    return method


class UCD:
    """The functions of module unicodedata, for Unicode 3.2."""

    unidata_version = "3.2.0"

    category, bidirectional = _property("category", "Cn"), _property("bidirectional", None)
    combining, mirrored = _property("combining", None), _property("mirrored", None)
    decomposition = _property("decomposition", None)
    decimal, digit = _optional("decimal", "not a decimal"), _optional("digit", "not a digit")
    numeric, name = _optional("numeric", "not a numeric character"), _optional("name", "no such name")

    def east_asian_width(self, chr: str, /) -> Any:
        current = unicodedata.east_asian_width(chr)
        if _is_assigned(chr):
            return CHANGES["east_asian_width"].get(chr, current)
        return current if unicodedata.category(chr) == "Cn" else "N"

    def lookup(self, name: str, /) -> str:
        found = unicodedata.lookup(name)
        if self.name(found, "") != name.upper():
            raise KeyError(f"undefined character name {name!r}")
        return found

    def normalize(self, form: Any, unistr: str, /) -> str:
        unicodedata.normalize(form, unistr[:0])  # checks the arguments
        runs = groupby(unistr.translate(_CORRECTIONS), _is_assigned)
        return "".join(unicodedata.normalize(form, "".join(run)) if known else "".join(run) for known, run in runs)

    def is_normalized(self, form: Any, unistr: str, /) -> bool:
        return self.normalize(form, unistr) == unistr


ucd_3_2_0 = UCD()
