"""Guess what was meant by a name that was not found."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType, TracebackType
    from typing import Any

_ALLOW_INCOMPLETE_INPUT = 0x4000  # a flag of compile


def hint(error: BaseException, tb: TracebackType | None) -> str:
    """Return what to append to an exception's message, which is usually nothing."""
    if not isinstance(error, ImportError | NameError | AttributeError):
        return ""
    name = getattr(error, "name_from" if isinstance(error, ImportError) else "name", None)
    if not isinstance(name, str):
        return ""
    while tb is not None and tb.tb_next is not None:
        tb = tb.tb_next
    try:
        guess = _guess(error, name, tb.tb_frame if tb else None)
    except Exception:  # dir() and getattr() run the program's own code
        guess = None
    text = f". Did you mean: '{guess}'?" if guess else ""
    if isinstance(error, NameError) and name in sys.stdlib_module_names:
        text += f"{' Or did' if guess else '. Did'} you forget to import '{name}'?"
    return text


def _guess(error: Any, name: str, frame: FrameType | None) -> str | None:
    from _syntax import closest_name

    has_self = frame is not None and "self" in frame.f_locals
    myself = frame.f_locals["self"] if frame and has_self else None
    if not isinstance(error, NameError):
        owner = __import__(str(error.name), fromlist=["__name__"]) if isinstance(error, ImportError) else error.obj
        private_too = name.startswith("_") or (has_self and myself is owner)
        names = [n for n in dir(owner) if isinstance(n, str) and (private_too or not n.startswith("_"))]
    elif frame is None:
        return None
    elif has_self and hasattr(myself, name):
        return f"self.{name}"
    else:
        names = [n for n in (*frame.f_locals, *frame.f_globals, *frame.f_builtins) if isinstance(n, str)]
    return closest_name(names, name)


def keyword_typo(source: str, lineno: int) -> tuple[str, int, int, int] | None:
    """Find a name near a syntax error that parses when changed to a keyword like it.

    Return the keyword, and the line and columns of the name.
    """
    import difflib
    import keyword
    import tokenize
    import warnings

    from _syntax import closest_name

    lines = source.splitlines(keepends=True)[:lineno]

    def gets_further(row: int, start: int, end: int, word: str) -> bool:
        edited = [*lines[: row - 1], lines[row - 1][:start] + word + lines[row - 1][end:], *lines[row:]]
        try:
            with warnings.catch_warnings(action="ignore"):
                compile("".join(edited), "<typo>", "exec", _ALLOW_INCOMPLETE_INPUT)
        except SyntaxError as error:
            return error.msg == "incomplete input"
        return True

    statement: list[tokenize.TokenInfo] = []
    try:
        for token in tokenize.generate_tokens(iter(lines).__next__):
            if token.type == tokenize.NEWLINE and token.start[0] < lineno:
                statement.clear()
            elif token.type == tokenize.NAME and not keyword.iskeyword(token.string):
                statement.append(token)
    except tokenize.TokenError, SyntaxError:
        pass  # the source stops in mid-statement
    for token in statement[:10]:
        closest = closest_name(keyword.kwlist, token.string)
        for word in filter(None, [closest, *difflib.get_close_matches(token.string, keyword.kwlist, cutoff=0.5)]):
            if gets_further(*token.start, token.end[1], word):
                return word, *token.start, token.end[1]
    return None
