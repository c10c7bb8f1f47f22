"""Regular expressions."""

from _re import Match, Pattern, compile, escape, findall, finditer, fullmatch, match, purge, search, split, sub, subn

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any
del TYPE_CHECKING

for _function in compile, escape, findall, finditer, fullmatch, match, purge, search, split, sub, subn:
    _function.__module__ = __name__  # a pickle of one names this

_FLAGS = {
    "NOFLAG": 0, "ASCII": 256, "A": 256, "IGNORECASE": 2, "I": 2, "LOCALE": 4, "L": 4, "UNICODE": 32, "U": 32,
    "MULTILINE": 8, "M": 8, "DOTALL": 16, "S": 16, "VERBOSE": 64, "X": 64, "DEBUG": 128,
}  # fmt: skip

__all__ = [
    "Match", "Pattern", "PatternError", "compile", "error", "escape", "findall", "finditer", "fullmatch", "match",
    "purge", "search", "split", "sub", "subn",
]  # fmt: skip
__all__ += [name for name in (*_FLAGS, "RegexFlag") if name != "DEBUG"]


def __getattr__(name: str) -> Any:
    """Make the flags on first use, since importing enum takes longer than all the rest."""
    if name != "RegexFlag" and name not in _FLAGS:
        raise AttributeError(f"module 're' has no attribute {name!r}")
    import enum

    flags: Any = enum.global_enum(enum.IntFlag("RegexFlag", _FLAGS, module=__name__, boundary=enum.KEEP))  # type: ignore[misc, type-var]
    flags.__str__, flags._numeric_repr_ = object.__str__, hex
    globals()["RegexFlag"] = flags
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


class PatternError(Exception):
    """A regular expression or a replacement is not valid."""

    def __init__(self, msg: str, pattern: Any = None, pos: int | None = None) -> None:
        self.msg, self.pattern, self.pos = msg, pattern, pos
        self.lineno = self.colno = None
        if pattern is not None and pos is not None:
            newline = "\n" if isinstance(pattern, str) else b"\n"
            lines = pattern[:pos].split(newline)
            self.lineno, self.colno = len(lines), len(lines[-1]) + 1
            msg += f" at position {pos}"
            if newline in pattern:
                msg += f" (line {self.lineno}, column {self.colno})"
        super().__init__(msg)


error = PatternError


def _compile(pattern: Any, flags: int) -> Pattern:
    """Pickles name this function."""
    return compile(pattern, flags)


class Scanner:
    """A tokenizer made of pairs of a pattern and what to make of its text."""

    def __init__(self, lexicon: Sequence[tuple[Any, Any]], flags: int = 0) -> None:
        self.lexicon = lexicon
        self._actions = {}
        group = 1
        for phrase, action in lexicon:
            self._actions[group] = action
            group += compile(phrase, flags).groups + 1
        template: Any = "(%s)|" if isinstance(lexicon[0][0], str) else b"(%s)|"
        self.scanner = compile(template[:0].join(template % phrase for phrase, _ in lexicon)[:-1], flags)

    def scan(self, string: Any) -> tuple[list[Any], Any]:
        """Return the tokens, and the text from where no pattern matched."""
        tokens = []
        done = 0
        while (found := self.scanner.match(string, done)) and found.end() > done:
            token = self._actions[found.lastindex]
            if callable(token):
                self.match = found
                token = token(self, found[0])
            if token is not None:
                tokens.append(token)
            done = found.end()
        return tokens, string[done:]
