"""Cultural conventions. krait knows only those of the C locale, with UTF-8 for text."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__all__ = [
    "CHAR_MAX", "Error", "LC_ALL", "LC_COLLATE", "LC_CTYPE", "LC_MESSAGES", "LC_MONETARY", "LC_NUMERIC", "LC_TIME", "atof",
    "atoi", "currency", "delocalize", "format_string", "getdefaultlocale", "getencoding", "getlocale",
    "getpreferredencoding", "localeconv", "localize", "normalize", "setlocale", "str", "strcoll", "strxfrm",
]  # fmt: skip

LC_CTYPE, LC_NUMERIC, LC_TIME, LC_COLLATE, LC_MONETARY, LC_MESSAGES, LC_ALL = range(7)
CHAR_MAX = 127

_Text = str  # this module has a function of that name
_current = ["C.UTF-8", "C", "C", "C", "C", "C"]


class Error(Exception):
    """A locale is not available."""


def setlocale(category: int, locale: Any = None) -> _Text:
    """Return the locale of a category, after setting it if one is given."""
    if not 0 <= category <= LC_ALL:
        raise Error("unsupported locale setting")
    if locale is not None:
        name = locale if isinstance(locale, _Text) else ".".join(filter(None, locale)) or "C"
        if name.upper() not in ("", "C", "POSIX", "C.UTF-8", "C.UTF8"):
            raise Error("unsupported locale setting")
        for chosen in range(LC_ALL) if category == LC_ALL else [category]:
            _current[chosen] = "C" if name == "POSIX" else name or "C.UTF-8"
    return _current[LC_NUMERIC if category == LC_ALL else category]


def _split(name: _Text) -> tuple[_Text | None, _Text | None]:
    language, _, encoding = name.partition("@")[0].partition(".")
    return (None, None) if name in ("C", "POSIX") else (language, encoding or None)


def getlocale(category: int = LC_CTYPE) -> tuple[_Text | None, _Text | None]:
    return _split(setlocale(category))


def getdefaultlocale(envvars: tuple[_Text, ...] = ("LC_ALL", "LC_CTYPE", "LANG", "LANGUAGE")) -> tuple[Any, Any]:
    return _split(next(filter(None, map(os.getenv, envvars)), "C").partition(":")[0])


def normalize(localename: _Text) -> _Text:
    return localename


def getencoding() -> _Text:
    return "UTF-8"


def getpreferredencoding(do_setlocale: bool = True) -> _Text:
    return getencoding()


def localeconv() -> dict[_Text, Any]:
    texts = (
        "currency_symbol int_curr_symbol mon_decimal_point mon_thousands_sep negative_sign positive_sign thousands_sep"
    )
    places = [f"{sign}_{rule}" for sign in "pn" for rule in ("cs_precedes", "sep_by_space", "sign_posn")]
    unset = dict.fromkeys(texts.split(), "") | dict.fromkeys([*places, "frac_digits", "int_frac_digits"], CHAR_MAX)
    return {**unset, "decimal_point": ".", "grouping": [], "mon_grouping": []}


def strcoll(a: _Text, b: _Text, /) -> int:
    return (a > b) - (a < b)


def strxfrm(string: _Text, /) -> _Text:
    return string


def delocalize(string: _Text) -> _Text:
    return string


def localize(string: _Text, grouping: bool = False, monetary: bool = False) -> _Text:
    return string


def format_string(f: _Text, val: Any, grouping: bool = False, monetary: bool = False) -> _Text:
    return f % val


def currency(val: float, symbol: bool = True, grouping: bool = False, international: bool = False) -> _Text:
    raise ValueError("Currency formatting is not possible using the 'C' locale.")


def atof(string: _Text, func: Callable[[_Text], Any] = float) -> Any:
    return func(string)


def atoi(string: _Text) -> int:
    return int(string)


def str(val: float) -> _Text:
    return f"{val:.12g}"
