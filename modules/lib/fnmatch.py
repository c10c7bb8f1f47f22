"""Match file names against shell patterns."""

import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["filter", "filterfalse", "fnmatch", "fnmatchcase", "translate"]

_compiled: dict[Any, re.Pattern[Any]] = {}


def _matcher(pattern: Any) -> Any:
    if pattern not in _compiled:
        if len(_compiled) > 4096:
            _compiled.clear()
        text = isinstance(pattern, str)
        _compiled[pattern] = re.compile(
            translate(pattern) if text else translate(pattern.decode("latin-1")).encode("latin-1")
        )
    return _compiled[pattern].match


def fnmatchcase(name: Any, pat: Any) -> bool:
    """Tell whether a name matches a pattern made of *, ?, [seq] and [!seq]."""
    return _matcher(pat)(name) is not None


def fnmatch(name: Any, pat: Any) -> bool:
    """The same as fnmatchcase, but it also takes path objects."""
    return fnmatchcase(os.fspath(name), os.fspath(pat))


def filter(names: Iterable[Any], pat: Any) -> list[Any]:
    """Return the names that match."""
    return [name for name in names if fnmatch(name, pat)]


def filterfalse(names: Iterable[Any], pat: Any) -> list[Any]:
    """Return the names that do not match."""
    return [name for name in names if not fnmatch(name, pat)]


def _char_set(body: str, any_char: str) -> str:
    """Translate what stands between brackets, dropping the ranges that are empty."""
    negated = body.startswith("!")
    ranges = re.findall(r"(?s)(.)(?:-(.))?", body[negated:])
    quoted = {ord(c): "\\" + c for c in "\\-&~|"}
    text = "".join(
        low.translate(quoted) + (high and "-" + high.translate(quoted))
        for low, high in ranges
        if not high or low <= high
    )
    if not text:
        return any_char if negated else "(?!)"
    return "[" + ("^" if negated else "\\" if text[0] in "^[" else "") + text + "]"


def _runs(pattern: str, any_char: str) -> Iterator[str]:
    """Yield a regular expression for each stretch between stars."""
    run = ""
    for token in re.findall(r"(?s)\*+|\[!?+\]?+[^\]]*\]|.", pattern):
        if token[0] == "*":
            yield run
            run = ""
        else:
            run += any_char if token == "?" else _char_set(token[1:-1], any_char) if token[1:] else re.escape(token)
    yield run


def translate(pat: str) -> str:
    """Return a regular expression that matches what the pattern does."""
    first, *rest = _runs(pat, ".")
    # Taking the first place where a middle stretch fits loses no match, and avoids exponential time.
    middle = "".join(f"(?>.*?{run})" for run in rest[:-1])
    return f"(?s:{first}{middle}{'.*' + rest[-1] if rest else ''})\\z"
