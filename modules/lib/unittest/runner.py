"""Run tests and describe their outcomes as text."""

import sys
import time
import warnings as warnings_module

from _colorize import get_theme

from .case import _SubTest
from .result import TestResult
from .signals import registerResult

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__unittest = True


class _WritelnDecorator:
    def __init__(self, stream: Any) -> None:
        self.stream = stream

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("stream"), name)

    def writeln(self, arg: str | None = None) -> None:
        self.write(f"{arg or ''}\n")


def _paint(stream: Any, role: str, text: str) -> str:
    colours = get_theme(tty_file=stream).unittest
    return colours[role] + text + colours.reset


class TextTestResult(TestResult):
    """Writes a character or, if verbose, a line for each test, and the problems at the end."""

    separator1 = "=" * 70
    separator2 = "-" * 70

    def __init__(self, stream: Any, descriptions: bool, verbosity: int, *, durations: int | None = None) -> None:
        super().__init__(stream, descriptions, verbosity)
        self.stream, self.descriptions, self.durations = stream, descriptions, durations
        self.showAll, self.dots = verbosity > 1, verbosity == 1
        self._line_open = False

    def getDescription(self, test: Any) -> str:
        summary = self.descriptions and test.shortDescription()
        return f"{test}\n{summary}" if summary else str(test)

    def _write(self, text: str) -> None:
        self.stream.write(text)
        self.stream.flush()

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        if self.showAll:
            self._write(f"{self.getDescription(test)} ... ")
            self._line_open = True

    def _announce(self, test: Any, role: str, word: str, letter: str, detail: str = "") -> None:
        if self.dots:
            self._write(_paint(self.stream, role, letter))
        if not self.showAll:
            return
        if isinstance(test, _SubTest):
            self._write("\n" * self._line_open + f"  {self.getDescription(test)} ... ")
        elif not self._line_open:
            self._write(f"{self.getDescription(test)} ... ")
        self._write(_paint(self.stream, role, word) + detail + "\n")
        self._line_open = False

    def addSuccess(self, test: Any) -> None:
        super().addSuccess(test)
        self._announce(test, "passed", "ok", ".")

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        self._announce(test, "fail", "ERROR", "E")

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self._announce(test, "fail", "FAIL", "F")

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err is not None:
            word = "FAIL" if issubclass(err[0], subtest.failureException) else "ERROR"
            self._announce(subtest, "fail", word, word[0])

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        self._announce(test, "warn", "skipped", "s", f" {reason!r}")

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self._announce(test, "warn", "expected failure", "x")

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self._announce(test, "fail", "unexpected success", "u")

    def _heading(self, flavour: str, test: Any) -> str:
        return _paint(self.stream, "fail", flavour) + _paint(self.stream, "fail_info", f": {self.getDescription(test)}")

    def printErrors(self) -> None:
        self._write("\n" if self.dots or self.showAll else "")
        self.printErrorList("ERROR", self.errors)
        self.printErrorList("FAIL", self.failures)
        if self.unexpectedSuccesses:
            lines = [self.separator1, *(self._heading("UNEXPECTED SUCCESS", t) for t in self.unexpectedSuccesses)]
            self._write("\n".join(lines) + "\n")

    def printErrorList(self, flavour: str, errors: list[tuple[Any, str]]) -> None:
        for test, report in errors:
            self._write(f"{self.separator1}\n{self._heading(flavour, test)}\n{self.separator2}\n{report}\n")


class TextTestRunner:
    """Runs a test or suite, and writes progress and a summary to a stream."""

    resultclass: Any = TextTestResult

    def __init__(
        self,
        stream: Any = None,
        descriptions: bool = True,
        verbosity: int = 1,
        failfast: bool = False,
        buffer: bool = False,
        resultclass: Any = None,
        warnings: Any = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        self.stream = _WritelnDecorator(sys.stderr if stream is None else stream)
        self.descriptions, self.verbosity, self.durations = descriptions, verbosity, durations
        self.failfast, self.buffer, self.tb_locals, self.warnings = failfast, buffer, tb_locals, warnings
        self.resultclass = resultclass or self.resultclass

    def _makeResult(self) -> Any:
        options = {} if self.durations is None else {"durations": self.durations}
        return self.resultclass(self.stream, self.descriptions, self.verbosity, **options)

    def run(self, test: Any) -> Any:
        """Run a test or suite and return the result."""
        result = self._makeResult()
        result.failfast, result.buffer, result.tb_locals = self.failfast, self.buffer, self.tb_locals
        registerResult(result)
        started = time.perf_counter()
        with warnings_module.catch_warnings(action=self.warnings or None):
            getattr(result, "startTestRun", bool)()
            try:
                test(result)
            finally:
                getattr(result, "stopTestRun", bool)()
        elapsed = time.perf_counter() - started
        result.printErrors()
        if self.durations is not None:
            self._print_durations(result.collectedDurations)
        if hasattr(result, "separator2"):
            self.stream.writeln(result.separator2)
        self.stream.writeln(f"Ran {result.testsRun} test{'s' * (result.testsRun != 1)} in {elapsed:.3f}s\n")
        self.stream.writeln(self._verdict(result))
        self.stream.flush()
        return result

    def _print_durations(self, durations: list[tuple[str, float]]) -> None:
        slowest = sorted(durations, key=lambda pair: -pair[1])[: self.durations or None]
        lines = [f"{f'{t:.3f}s':10} {name}" for name, t in slowest if t >= 0.001 or self.verbosity > 1]
        note = "\n(durations < 0.001s were hidden; use -v to show these durations)" * (len(lines) < len(slowest))
        if slowest:
            self.stream.writeln("\n".join(["Slowest test durations", "-" * 70, *lines, note]))

    def _verdict(self, result: Any) -> str:
        counts = [
            _paint(self.stream, role, f"{label}={len(items)}")
            for role, label, items in [
                ("fail_info", "failures", result.failures),
                ("fail_info", "errors", result.errors),
                ("warn", "skipped", result.skipped),
                ("warn", "expected failures", result.expectedFailures),
                ("fail", "unexpected successes", result.unexpectedSuccesses),
            ]
            if items
        ]
        if not result.wasSuccessful():
            role, word = "fail_info", "FAILED"
        else:
            role, word = ("passed", "OK") if result.testsRun or result.skipped else ("warn", "NO TESTS RAN")
        return _paint(self.stream, role, word) + (f" ({', '.join(counts)})" if counts else "")
