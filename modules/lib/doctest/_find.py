"""Find docstrings in a module, and examples in a docstring."""

import inspect
import linecache
from itertools import dropwhile, takewhile

from ._check import OPTIONFLAGS_BY_NAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__name__ = "doctest"  # the __module__ of what follows

_TRACEBACK_HEADERS = ("Traceback (most recent call last):", "Traceback (innermost last):")


def _terminated(text: str) -> str:
    return text.removesuffix("\n") + "\n"


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class Example:
    """One statement and the output that it should give. lineno counts from 0 in its docstring."""

    def __init__(
        self, source: str, want: str, exc_msg: str | None = None, lineno: int = 0, indent: int = 0, options: Any = None
    ) -> None:
        self.source, self.want = _terminated(source), want and _terminated(want)
        self.exc_msg = None if exc_msg is None else _terminated(exc_msg)
        self.lineno, self.indent, self.options = lineno, indent, options or {}

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.source, self.want, self.lineno))


class DocTest:
    """The examples of one docstring, and the namespace that they share."""

    def __init__(
        self, examples: list[Example], globs: Any, name: str, filename: Any, lineno: int | None, docstring: str | None
    ) -> None:
        self.examples, self.globs, self.docstring = examples, globs.copy(), docstring
        self.name, self.filename, self.lineno = name, filename, lineno

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.name, self.docstring))

    def __lt__(self, other: DocTest) -> bool:
        return (self.name, self.filename or "", self.lineno or 0) < (
            other.name,
            other.filename or "",
            other.lineno or 0,
        )

    def __repr__(self) -> str:
        count = len(self.examples)
        return f"<{type(self).__name__} {self.name} from {self.filename}:{self.lineno} ({count or 'no'} example{'s' * (count != 1)})>"


class DocTestParser:
    """Splits text into examples and the prose between them."""

    def parse(self, string: str, name: str = "<string>") -> list[str | Example]:
        """Return prose and examples in turn, starting and ending with prose."""
        lines = string.expandtabs().split("\n")
        common = min((_margin(line) for line in lines if line.strip()), default=0)
        lines = [line[common:] for line in lines]
        pieces: list[str | Example] = []
        prose = at = 0
        while at < len(lines):
            if not lines[at].lstrip(" ").startswith(">>>"):
                at += 1
                continue
            pieces.append("".join([line + "\n" for line in lines[prose:at]]))
            example, length = self._example(lines[at:], at, common, name)
            code = example.source.strip()
            if code and not (code.startswith("#") and "\n" not in code):
                pieces.append(example)
            prose = at = at + length
        return [*pieces, "\n".join(lines[prose:])]

    def _example(self, lines: list[str], lineno: int, common: int, name: str) -> tuple[Example, int]:
        indent = _margin(lines[0])
        source = [lines[0], *takewhile(lambda line: line.lstrip(" ").startswith("..."), lines[1:])]
        output = [
            *takewhile(lambda line: line.strip(" ") and not line.lstrip(" ").startswith(">>>"), lines[len(source) :])
        ]
        for i, line in enumerate(source + output):
            where = f"line {lineno + i + 1} of the docstring for {name}"
            if i < len(source) and line[indent + 3 : indent + 4].strip(" "):
                raise ValueError(f"{where} lacks blank after {line[indent : indent + 3]}: {line!r}")
            if _margin(line) < indent or (i < len(source) and _margin(line) > indent):
                raise ValueError(f"{where} has inconsistent leading whitespace: {line!r}")
        code = [line[indent + 4 :] for line in source]
        want = [line[indent:] + "\n" for line in output]
        message = None
        if want and want[0].rstrip() in _TRACEBACK_HEADERS:
            message = "".join(dropwhile(lambda line: not (line[0].isalnum() or line[0] == "_"), want[1:])) or None
        options = dict(pair for line in code for pair in self._directives(line, lineno, name))
        example = Example("\n".join(code), "".join(want), message, lineno, common + indent, options)
        return example, len(source) + len(output)

    def _directives(self, line: str, lineno: int, name: str) -> Iterator[tuple[int, bool]]:
        before, _, words = line.rpartition("doctest:")
        if not before.rstrip().endswith("#") or "'" in words or '"' in words:
            return
        for word in words.replace(",", " ").split():
            if word[0] not in "+-" or word[1:] not in OPTIONFLAGS_BY_NAME:
                raise ValueError(f"line {lineno + 1} of the doctest for {name} has an invalid option: {word!r}")
            yield OPTIONFLAGS_BY_NAME[word[1:]], word[0] == "+"

    def get_examples(self, string: str, name: str = "<string>") -> list[Example]:
        return [piece for piece in self.parse(string, name) if isinstance(piece, Example)]

    def get_doctest(self, string: str, globs: Any, name: str, filename: Any, lineno: int | None) -> DocTest:
        return DocTest(self.get_examples(string, name), globs, name, filename, lineno, string)


def _belongs(value: Any, module: Any) -> bool:
    owner = getattr(value, "__objclass__", value)
    return module is None or getattr(owner, "__module__", module.__name__) == module.__name__


def _documented_members(obj: Any, module: Any) -> Iterator[tuple[str, Any]]:
    if not (inspect.ismodule(obj) or inspect.isclass(obj)):
        return
    for key, value in list(vars(obj).items()):
        value = value.__func__ if isinstance(value, staticmethod | classmethod) else value
        if isinstance(value, type | property) or inspect.isroutine(inspect.unwrap(value)):
            if _belongs(value, module):
                yield key, value
    if inspect.ismodule(obj):
        yield from ((f"__test__.{key}", value) for key, value in getattr(obj, "__test__", {}).items())


def _docstring_line(obj: Any, lines: list[str]) -> int | None:
    """Return the index of the line where an object's docstring opens."""
    if isinstance(obj, str) or not obj.__doc__:
        return None
    definition = inspect.unwrap(getattr(obj, "fget", obj))
    if inspect.isfunction(definition):
        start = definition.__code__.co_firstlineno
    elif inspect.isclass(obj) or inspect.ismodule(obj):
        start = vars(obj).get("__firstlineno__", 0)
    else:
        return None
    return next((i for i in range(start, len(lines)) if lines[i].lstrip().lstrip("rRuU")[:1] in ("'", '"')), None)


class DocTestFinder:
    """Collects a DocTest for an object and for each function and class that it defines."""

    def __init__(
        self,
        verbose: bool = False,
        parser: DocTestParser | None = None,
        recurse: bool = True,
        exclude_empty: bool = True,
    ) -> None:
        self._verbose, self._parser = verbose, parser or DocTestParser()
        self._recurse, self._exclude_empty = recurse, exclude_empty

    def find(
        self, obj: Any, name: str | None = None, module: Any = None, globs: Any = None, extraglobs: Any = None
    ) -> list[DocTest]:
        """Return the tests sorted by name. Each has a copy of globs, by default the module's."""
        if not (name := name or getattr(obj, "__name__", None)):
            raise ValueError(f"DocTestFinder.find: name must be given when obj.__name__ doesn't exist: {type(obj)!r}")
        module = inspect.getmodule(obj) if module is None else module or None
        namespace = {"__name__": "__main__", **(getattr(module, "__dict__", {}) if globs is None else globs)}
        namespace.update(extraglobs or {})
        filename = module and (getattr(module, "__file__", None) or module.__name__)
        lines = linecache.getlines(filename) if filename else []
        seen: dict[int, Any] = {}

        def visit(path: str, value: Any) -> Iterator[DocTest]:
            if self._verbose:
                print("Finding tests in", path)
            if id(value) in seen:
                return
            seen[id(value)] = value
            text = value if isinstance(value, str) else str(value.__doc__ or "")
            if text or not self._exclude_empty:
                yield self._parser.get_doctest(text, namespace, path, filename, _docstring_line(value, lines))
            for key, member in _documented_members(value, module) if self._recurse else ():
                yield from visit(f"{path}.{key}", member)

        return sorted(visit(name, obj))
