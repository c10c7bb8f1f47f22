"""Where objects were defined, and their source text."""

import linecache
import os
import sys

from ._kinds import isclass, iscode, isframe, isfunction, ismethod, ismodule, istraceback, unwrap
from ._members import indentsize

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "inspect"  # the __module__ of what follows

__all__ = [
    "BlockFinder", "ClassFoundException", "EndOfBlock", "findsource", "getabsfile", "getblock", "getcomments",
    "getfile", "getmodule", "getmodulename", "getsource", "getsourcefile", "getsourcelines",
]  # fmt: skip


def _code_of(obj: Any) -> Any:
    for test, attribute in (
        (ismethod, "__func__"),
        (isfunction, "__code__"),
        (istraceback, "tb_frame"),
        (isframe, "f_code"),
    ):
        if test(obj):
            obj = getattr(obj, attribute)
    return obj


def getfile(object: Any) -> str:
    """Return the name of the file that defines an object."""
    if ismodule(object) or isclass(object):
        module = object if ismodule(object) else sys.modules.get(getattr(object, "__module__", ""))
        if filename := getattr(module, "__file__", None):
            return filename
        if isclass(object) and object.__module__ == "__main__":
            raise OSError("source code not available")
        raise TypeError(f"{object!r} is a built-in {'module' if ismodule(object) else 'class'}")
    if not iscode(code := _code_of(object)):
        kinds = "module, class, method, function, traceback, frame, or code object"
        raise TypeError(f"{kinds} was expected, got {type(code).__name__}")
    return code.co_filename


def getmodulename(path: str) -> str | None:
    """Return the name of the module in a file, or None if it holds none."""
    name, suffix = os.path.splitext(os.path.basename(path))
    return name if suffix in (".py", ".pyc") else None


def getsourcefile(object: Any) -> str | None:
    """Like getfile, but None if the source cannot be had."""
    filename = getfile(object)
    if filename.endswith(".pyc"):
        filename = filename[:-1]
    found = filename in linecache.cache or os.path.exists(filename)
    return filename if found or getattr(getmodule(object, filename), "__loader__", None) else None


def getabsfile(object: Any, _filename: str | None = None) -> str:
    return os.path.abspath(_filename or getsourcefile(object) or getfile(object))


def getmodule(object: Any, _filename: str | None = None) -> Any:
    """Return the module that defines an object, or None."""
    if ismodule(object):
        return object
    if hasattr(object, "__module__"):
        return sys.modules.get(object.__module__)
    try:
        path = os.path.abspath(_filename or getfile(object))
    except TypeError:
        return None
    for module in list(sys.modules.values()):
        if ismodule(module) and (file := vars(module).get("__file__")) and os.path.abspath(file) == path:
            return module
    return None


def findsource(object: Any) -> tuple[list[str], int]:
    """Return the lines of the file that defines an object, and the index of its first line."""
    filename, code = getfile(object), _code_of(object)
    linecache.checkcache(filename)
    module = getmodule(object, filename)
    lines = linecache.getlines(filename, module and vars(module))
    if not lines and iscode(code):
        lines = linecache._getlines_from_code(code)  # type: ignore[attr-defined]
    if not lines:
        raise OSError("could not get source code")
    if ismodule(object):
        return lines, 0
    first = vars(object).get("__firstlineno__") if isclass(object) else code.co_firstlineno
    if first is None:
        raise OSError("source code not available")
    if first > len(lines):
        raise OSError("lineno is out of bounds")
    return lines, first - 1


def getcomments(object: Any) -> str | None:
    """Return the comment lines just above a definition, or at the top of a module."""
    from itertools import dropwhile, takewhile

    try:
        lines, first = findsource(object)
    except OSError, TypeError:
        return None
    if ismodule(object):
        body = dropwhile(lambda line: line.strip() in ("", "#") or line.startswith("#!"), lines)
        return "".join(takewhile(lambda line: line.startswith("#"), body)).expandtabs() or None
    depth = indentsize(lines[first])
    above = takewhile(lambda line: line.lstrip().startswith("#") and indentsize(line) == depth, lines[:first][::-1])
    return "".join([line.expandtabs().lstrip() for line in above][::-1]) or None


class ClassFoundException(Exception):
    """Unused since classes record their first line, but still public."""


class EndOfBlock(Exception):
    """Raised by BlockFinder when its last attribute is final."""


class BlockFinder:
    """Consumes tokens to find the last line of a definition."""

    def __init__(self) -> None:
        self.last = 1
        self._opener = ""  # the first token of the current header line
        self._inside = False
        self._depth = self._body_column = 0

    def tokeneater(self, type: int, token: str, srowcol: Any, erowcol: Any, line: str) -> None:
        import tokenize

        if type == tokenize.COMMENT and self._depth and srowcol[1] >= self._body_column:
            self.last = srowcol[0]
        if type in (tokenize.COMMENT, tokenize.NL):
            return
        if type == tokenize.INDENT and not self._depth:
            self._body_column = erowcol[1]
        if type in (tokenize.INDENT, tokenize.DEDENT):
            self._depth += (1 if type == tokenize.INDENT else -1) * self._inside
            if self._inside and self._depth <= 0:
                raise EndOfBlock
        elif type == tokenize.NEWLINE:
            self.last = srowcol[0]
            self._inside, self._opener = self._inside or self._opener != "@", ""
        elif self._inside and self._depth == 0:
            raise EndOfBlock
        else:
            self._opener = self._opener or token
            self.last = erowcol[0]


def getblock(lines: list[str]) -> list[str]:
    """Return the lines of the definition that lines start with."""
    import tokenize

    finder = BlockFinder()
    try:
        for token in tokenize.generate_tokens(iter(lines).__next__):
            finder.tokeneater(*token)
    except EndOfBlock, SyntaxError, tokenize.TokenError:
        pass  # what follows the block need not make sense
    return lines[: finder.last]


def getsourcelines(object: Any) -> tuple[list[str], int]:
    """Return the lines of an object's source and the number of the first, 0 for a module."""
    object = unwrap(object)
    lines, first = findsource(object)
    if ismodule(object) or getattr(_code_of(object), "co_name", "") == "<module>":
        return lines, 0
    return getblock(lines[first:]), first + 1


def getsource(object: Any) -> str:
    """Return the source of a module, class, function, frame or code object."""
    return "".join(getsourcelines(object)[0])
