"""Doctests as unittest cases."""

import os
import unittest

from . import _module, _read
from ._check import REPORTING_FLAGS
from ._find import DocTest, DocTestFinder, DocTestParser
from ._run import DebugRunner, DocTestRunner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "doctest"  # the __module__ of what follows

_report_flags = 0


def set_unittest_reportflags(flags: int) -> int:
    """Set the reporting flags of cases that have none of their own. Return the old ones."""
    global _report_flags
    if flags & ~REPORTING_FLAGS:
        raise ValueError("Only reporting flags allowed", flags)
    old, _report_flags = _report_flags, flags
    return old


class DocTestCase(unittest.TestCase):
    def __init__(
        self, test: DocTest, optionflags: int = 0, setUp: Any = None, tearDown: Any = None, checker: Any = None
    ) -> None:
        super().__init__()
        self._dt_test, self._flags, self._checker = test, optionflags, checker
        self._before, self._after = setUp, tearDown

    def setUp(self) -> None:
        self._initial_globals = dict(self._dt_test.globs)
        if self._before:
            self._before(self._dt_test)

    def tearDown(self) -> None:
        if self._after:
            self._after(self._dt_test)
        self._dt_test.globs.clear()
        self._dt_test.globs.update(self._initial_globals)

    def runTest(self) -> None:
        runner = DocTestRunner(
            self._checker, False, self._flags | (0 if self._flags & REPORTING_FLAGS else _report_flags)
        )
        runner.DIVIDER = "-" * 70
        reports: list[str] = []
        results = runner.run(self._dt_test, out=reports.append, clear_globs=False)
        if results.failed:
            self.fail(self.format_failure("".join(reports).rstrip("\n")))
        if results.skipped == results.attempted:
            self.skipTest("all examples were skipped")

    def format_failure(self, err: str) -> str:
        test = self._dt_test
        line = "unknown line number" if test.lineno is None else test.lineno
        return f'Failed doctest test for {test.name}\n  File "{test.filename}", line {line}, in {test.name.rpartition(".")[2]}\n\n{err}'

    def debug(self) -> None:
        self.setUp()
        DebugRunner(self._checker, False, self._flags).run(self._dt_test, clear_globs=False)
        self.tearDown()

    def id(self) -> str:
        return self._dt_test.name

    def _identity(self) -> tuple[Any, ...]:
        return self._dt_test, self._flags, self._before, self._after, self._checker

    def shortDescription(self) -> str:
        return f"Doctest: {self._dt_test.name}"

    def __repr__(self) -> str:
        owner, _, name = self._dt_test.name.rpartition(".")
        return f"{name} ({owner})"

    def __str__(self) -> str:
        return repr(self)


class DocFileCase(DocTestCase):
    def id(self) -> str:
        return self._dt_test.name.replace(".", "_")

    def __repr__(self) -> str:
        return self._dt_test.filename


def DocTestSuite(
    module: Any = None, globs: Any = None, extraglobs: Any = None, test_finder: Any = None, **options: Any
) -> unittest.TestSuite:
    """Return a case for each docstring with examples in a module, by default the caller's."""
    tests = (test_finder or DocTestFinder()).find(_module(module, 1), globs=globs, extraglobs=extraglobs)
    return unittest.TestSuite([DocTestCase(test, **options) for test in tests if test.examples])


def DocFileSuite(
    *paths: str,
    module_relative: bool = True,
    package: Any = None,
    globs: Any = None,
    parser: DocTestParser | None = None,
    encoding: str | None = None,
    **options: Any,
) -> unittest.TestSuite:
    """Return a case for each text file."""
    if package and not module_relative:
        raise ValueError("Package may only be specified for module-relative paths.")
    suite, package = unittest.TestSuite(), module_relative and _module(package, 1)
    for name in paths:
        text, path = _read(name, module_relative, package, encoding)
        namespace = {"__file__": path, **(globs or {})}
        test = (parser or DocTestParser()).get_doctest(text, namespace, os.path.basename(path), path, 0)
        suite.addTest(DocFileCase(test, **options))
    return suite
