"""Cultural conventions for numbers, money and sorting. Text is UTF-8 in every locale."""

import _locale
import builtins
import os
from _locale import *  # noqa: F403
from _locale import CHAR_MAX, LC_CTYPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any
del TYPE_CHECKING

__all__ = [name for name in dir(_locale) if not name.startswith("_")] + (
    "atof atoi currency delocalize format_string getdefaultlocale getencoding getlocale getpreferredencoding "
    "localize normalize str"
).split()

_Text = builtins.str  # this module has a function called str
_override_localeconv: dict[_Text, Any] = {}  # programs put their own conventions here


def setlocale(category: int, locale: Any = None) -> _Text:  # type: ignore[no-redef]
    """Return the locale of a category, after setting it to a name or to a language and an encoding."""
    if locale is not None and not isinstance(locale, _Text):
        locale = normalize(".".join(filter(None, locale))) or "C"
    return _locale.setlocale(category, locale)


def localeconv() -> Any:  # type: ignore[no-redef]
    """Return how the locale writes numbers and money."""
    return dict(_locale.localeconv()) | _override_localeconv


def normalize(localename: _Text) -> _Text:
    """Spell a name such as en_us.utf8 in the usual way."""
    name, dot, encoding = localename.partition(".")
    language, underscore, country = name.partition("_")
    name = language.lower() + underscore + country.upper() if country else name
    return name + dot + ("UTF-8" if encoding.lower() in ("utf8", "utf-8") else encoding)


def _split(name: _Text) -> tuple[_Text | None, _Text | None]:
    language, _, encoding = normalize(name.partition("@")[0]).partition(".")
    return (None, None) if name in ("C", "POSIX") else (language, encoding or None)


def getlocale(category: int = LC_CTYPE) -> tuple[_Text | None, _Text | None]:
    return _split(setlocale(category))


def getdefaultlocale(envvars: tuple[_Text, ...] = ("LC_ALL", "LC_CTYPE", "LANG", "LANGUAGE")) -> tuple[Any, Any]:
    return _split(next(filter(None, map(os.getenv, envvars)), "C").partition(":")[0])


def getencoding() -> _Text:  # type: ignore[no-redef]
    return "UTF-8"


def getpreferredencoding(do_setlocale: bool = True) -> _Text:
    return getencoding()


def _grouped(digits: _Text, sizes: list[int], separator: _Text) -> _Text:
    groups, size, upcoming = [], 0, iter(sizes)
    while 0 < (size := next(upcoming, 0) or size) < min(len(digits), CHAR_MAX):
        groups.append(digits[-size:])
        digits = digits[:-size]
    return separator.join([digits, *reversed(groups)])


def localize(string: _Text, grouping: bool = False, monetary: bool = False) -> _Text:
    """Rewrite a number that Python has formatted, within its padding if there is room."""
    import re

    conventions: Any = localeconv()
    point, separator, sizes = (
        conventions["mon_" * monetary + key] for key in ("decimal_point", "thousands_sep", "grouping")
    )
    text = re.sub(
        r"(\d+)(\.?)",
        lambda found: _grouped(found[1], sizes if grouping else [], separator) + (found[2] and point),
        string,
        count=1,
    )
    return text.strip().ljust(len(string)) if string.endswith(" ") else text.lstrip().rjust(len(string))


def format_string(f: _Text, val: Any, grouping: bool = False, monetary: bool = False) -> _Text:
    """Return f % val with the numbers localized."""
    import re

    f % val  # raises for the wrong arguments
    values = iter(val if isinstance(val, tuple) else (val,))

    def convert(found: re.Match[_Text]) -> _Text:
        spec = found[0]
        if spec == "%%":
            return "%"
        text = spec % (val if found[1] else tuple(next(values) for _ in range(spec.count("*") + 1)))
        return localize(text, grouping, monetary) if spec[-1] in "diueEfFgG" else text

    return re.sub(r"%(\(.*?\))?[-+ #\d*.hlL]*.", convert, f)


def currency(val: float, symbol: bool = True, grouping: bool = False, international: bool = False) -> _Text:
    """Format an amount of money."""
    conventions: Any = localeconv()
    places = conventions["int_frac_digits" if international else "frac_digits"]
    if places == CHAR_MAX:
        raise ValueError("Currency formatting is not possible using the 'C' locale.")
    kind = "negative" if val < 0 else "positive"
    leads, spaced, position = (conventions[f"{kind[0]}_{key}"] for key in ("cs_precedes", "sep_by_space", "sign_posn"))
    sign = conventions[kind + "_sign"]
    text = sign * (position == 3) + localize(f"{abs(val):.{places}f}", grouping, True) + sign * (position == 4)
    if symbol:
        unit, gap = conventions["int_curr_symbol" if international else "currency_symbol"], " " * bool(spaced)
        text = unit + gap + text if leads else text + gap + unit.rstrip()
    return {0: f"({text})", 2: text + sign, 3: text, 4: text}.get(position, sign + text)


def delocalize(string: _Text) -> _Text:
    """Rewrite a localized number as Python reads it."""
    conventions = localeconv()
    return string.replace(conventions["thousands_sep"], "").replace(conventions["decimal_point"], ".")


def atof(string: _Text, func: Callable[[_Text], Any] = float) -> Any:
    return func(delocalize(string))


def atoi(string: _Text) -> int:
    return int(delocalize(string))


def str(val: float) -> _Text:
    return localize(f"{val:.12g}")
