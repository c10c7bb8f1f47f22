"""Parse command lines in the manner of C's getopt and getopt_long."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["GetoptError", "error", "getopt", "gnu_getopt"]


class GetoptError(Exception):
    """An option, named in opt, is unknown or has the wrong number of arguments."""

    msg = opt = ""

    def __init__(self, msg: str, opt: str = "") -> None:
        super().__init__(msg, opt)
        self.msg, self.opt = msg, opt

    def __str__(self) -> str:
        return self.msg


error = GetoptError


def _required(words: Iterator[str], dashes: str, name: str) -> str:
    for word in words:
        return word
    raise GetoptError(f"option {dashes}{name} requires argument", name)


def _long(word: str, words: Iterator[str], declared: list[str]) -> tuple[str, str]:
    prefix, equals, value = word[2:].partition("=")
    fitting = [option for option in declared if option.startswith(prefix)]
    exact = [option for option in fitting if option.partition("=")[0] == prefix]
    if not fitting:
        raise GetoptError(f"option --{prefix} not recognized", prefix)
    if not exact and len(fitting) > 1:
        raise GetoptError(f"option --{prefix} not a unique prefix; possible options: {', '.join(fitting)}", prefix)
    name, takes_value, optional = (exact or fitting)[0].partition("=")
    if equals and not takes_value:
        raise GetoptError(f"option --{name} must not have an argument", name)
    return "--" + name, _required(words, "--", name) if takes_value and not (equals or optional) else value


def _short(word: str, words: Iterator[str], declared: str) -> Iterator[tuple[str, str]]:
    for end, letter in enumerate(word[1:], 2):
        _, known, marks = declared.partition(letter)
        if not known or letter == ":":
            raise GetoptError(f"option -{letter} not recognized", letter)
        if marks.startswith(":"):
            yield "-" + letter, word[end:] or ("" if marks.startswith("::") else _required(words, "-", letter))
            return
        yield "-" + letter, ""


def _scan(args: Iterable[str], shortopts: str, longopts: str | Iterable[str], mode: str) -> tuple[Any, list[str]]:
    """At an operand, stop (mode "+"), report it in order ("-") or set it aside ("")."""
    declared = [longopts] if isinstance(longopts, str) else [*longopts]
    options: list[tuple[str | None, Any]] = []
    operands: list[str] = []
    for word in (words := iter(args)):
        if word == "--":
            break
        if word == "-" or not word.startswith("-"):
            operands.append(word)
            if mode == "+":
                break
            continue
        if mode == "-" and operands:
            options.append((None, operands))
            operands = []
        options += [_long(word, words, declared)] if word.startswith("--") else _short(word, words, shortopts)
    return options, [*operands, *words]


def getopt(args: Iterable[str], shortopts: str, longopts: str | Iterable[str] = ()) -> tuple[Any, list[str]]:
    """Return the (option, value) pairs before the first operand, and the remaining words."""
    return _scan(args, shortopts, longopts, "+")


def gnu_getopt(args: Iterable[str], shortopts: str, longopts: str | Iterable[str] = ()) -> tuple[Any, list[str]]:
    """Like getopt, but options may follow operands."""
    if shortopts.startswith(("+", "-")):
        return _scan(args, shortopts[1:], longopts, shortopts[0])
    return _scan(args, shortopts, longopts, "+" if os.environ.get("POSIXLY_CORRECT") else "")
