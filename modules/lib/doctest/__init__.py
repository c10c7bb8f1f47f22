"""Run the interactive examples in docstrings and text files, and check their output."""

# ruff: noqa: F405  (some names of __all__ are loaded on first use)
import os
import sys

from . import _check
from ._check import *  # noqa: F403
from ._find import DocTest, DocTestFinder, DocTestParser, Example
from ._run import DebugRunner, DocTestFailure, DocTestRunner, TestResults, UnexpectedException

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = [
    *_check.__all__, "Example", "DocTest", "DocTestParser", "DocTestFinder", "DocTestRunner", "DocTestFailure",
    "UnexpectedException", "DebugRunner", "testmod", "testfile", "run_docstring_examples", "DocTestSuite",
    "DocFileSuite", "set_unittest_reportflags", "script_from_examples", "testsource", "debug_src", "debug",
]  # fmt: skip

master: DocTestRunner | None = None  # the totals of all testmod and testfile calls


def __getattr__(name: str) -> object:
    if name not in ("DocTestSuite", "DocFileSuite", "DocTestCase", "DocFileCase", "set_unittest_reportflags"):
        raise AttributeError(f"module 'doctest' has no attribute {name!r}")
    from . import _unittest

    return getattr(_unittest, name)


def _module(module: Any, depth: int) -> Any:
    """Accept a module or its name. None means that of the frame depth calls above the caller."""
    if module is None:
        module = sys._getframe(depth + 1).f_globals["__name__"]
    if isinstance(module, str):
        __import__(module)
        return sys.modules[module]
    if not isinstance(module, type(sys)):
        raise TypeError("Expected a module, string, or None")
    return module


def _read(filename: str, module_relative: bool, package: Any, encoding: str | None) -> tuple[str, str]:
    if module_relative:
        if filename.startswith("/"):
            raise ValueError("Module-relative files may not have absolute paths")
        filename = os.path.join(os.path.dirname(getattr(package, "__file__", "")), filename)
    with open(filename, encoding=encoding) as file:
        return file.read(), filename


def _run_all(tests: list[DocTest], verbose: Any, report: bool, optionflags: int, raise_on_error: bool) -> TestResults:
    global master
    runner = (DebugRunner if raise_on_error else DocTestRunner)(verbose=verbose, optionflags=optionflags)
    for test in tests:
        runner.run(test)
    if report:
        runner.summarize()
    if master:
        master.merge(runner)
    master = master or runner
    return TestResults(runner.failures, runner.tries, skipped=runner.skips)


def testmod(
    m: Any = None,
    name: str | None = None,
    globs: dict[str, Any] | None = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: dict[str, Any] | None = None,
    raise_on_error: bool = False,
    exclude_empty: bool = False,
) -> TestResults:
    """Run the examples of a module, by default __main__, and of all that it defines."""
    m = sys.modules["__main__"] if m is None else m
    if not isinstance(m, type(sys)):
        raise TypeError(f"testmod: module required; {m!r}")
    tests = DocTestFinder(exclude_empty=exclude_empty).find(m, name, globs=globs, extraglobs=extraglobs)
    return _run_all(tests, verbose, report, optionflags, raise_on_error)


def testfile(
    filename: str,
    module_relative: bool = True,
    name: str | None = None,
    package: Any = None,
    globs: dict[str, Any] | None = None,
    verbose: bool | None = None,
    report: bool = True,
    optionflags: int = 0,
    extraglobs: dict[str, Any] | None = None,
    raise_on_error: bool = False,
    parser: DocTestParser | None = None,
    encoding: str | None = None,
) -> TestResults:
    """Run the examples in a text file, by default named relative to the calling module."""
    if package and not module_relative:
        raise ValueError("Package may only be specified for module-relative paths.")
    text, path = _read(filename, module_relative, module_relative and _module(package, 1), encoding)
    namespace = {"__name__": "__main__", **(globs or {}), **(extraglobs or {})}
    test = (parser or DocTestParser()).get_doctest(text, namespace, name or os.path.basename(path), path, 0)
    return _run_all([test], verbose, report, optionflags, raise_on_error)


def run_docstring_examples(
    f: Any, globs: Any, verbose: bool = False, name: str = "NoName", compileflags: Any = None, optionflags: int = 0
) -> None:
    """Run the examples of one object's own docstring."""
    for test in DocTestFinder(verbose, recurse=False).find(f, name, globs=globs):
        DocTestRunner(None, verbose, optionflags).run(test, compileflags)


def script_from_examples(s: str) -> str:
    """Turn text with examples into a script, in which the rest is comments."""
    lines = []
    for piece in DocTestParser().parse(s):
        if isinstance(piece, str):
            lines += [f"# {line}".rstrip() for line in piece.split("\n")[:-1]]
        else:
            wanted = ["## " + line for line in piece.want.splitlines()]
            lines += [piece.source[:-1], *(wanted and ["# Expected:", *wanted])]
    kept = [i for i, line in enumerate(lines) if line != "#"] or [0]
    return "\n".join(lines[kept[0] : kept[-1] + 1]) + "\n"


def testsource(module: Any, name: str) -> str:
    """Return the named object's examples as a script."""
    for test in DocTestFinder().find(_module(module, 1)):
        if test.name == name:
            return script_from_examples(test.docstring or "")
    raise ValueError(name, "not found in tests")


def debug_script(src: str, pm: bool = False, globs: dict[str, Any] | None = None) -> None:
    """Run a script under pdb or, with pm, enter pdb if it raises."""
    import pdb

    try:
        (exec if pm else pdb.run)(src, dict(globs or {}))
    except Exception as error:
        print(error)
        pdb.post_mortem(error.__traceback__)


def debug_src(src: str, pm: bool = False, globs: dict[str, Any] | None = None) -> None:
    """Debug the examples in a string."""
    debug_script(script_from_examples(src), pm, globs)


def debug(module: Any, name: str, pm: bool = False) -> None:
    """Debug the examples of the named object."""
    module = _module(module, 1)
    debug_script(testsource(module, name), pm, vars(module))
