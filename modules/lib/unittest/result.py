"""The record of a test run."""

import io
import sys
import traceback

from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__unittest = True


def _without_own_frames(tb: Any, is_failure: bool) -> Any:
    """Drop the frames that ran the test and, for a failure, those of the assertion."""
    while tb is not None and "__unittest" in tb.tb_frame.f_globals:
        tb = tb.tb_next
    entry = tb if is_failure else None
    while entry is not None:
        if entry.tb_next is not None and "__unittest" in entry.tb_next.tb_frame.f_globals:
            entry.tb_next = None
        entry = entry.tb_next
    return tb


class TestResult:
    """Collects outcomes. Runners subclass it to report them as they come."""

    def __init__(self, stream: Any = None, descriptions: Any = None, verbosity: Any = None) -> None:
        self.failures: list[tuple[Any, str]] = []
        self.errors: list[tuple[Any, str]] = []
        self.skipped: list[tuple[Any, str]] = []
        self.expectedFailures: list[tuple[Any, str]] = []
        self.unexpectedSuccesses: list[Any] = []
        self.collectedDurations: list[tuple[str, float]] = []
        self.testsRun = 0
        self.shouldStop = self.failfast = self.buffer = self.tb_locals = False
        # Other runners use these four by CPython's names.
        self._original_stdout, self._original_stderr = sys.stdout, sys.stderr
        self._stdout_buffer: Any = None
        self._stderr_buffer: Any = None
        self._mirrorOutput = False

    def startTestRun(self) -> None:
        """Called before any test."""

    def stopTestRun(self) -> None:
        """Called after all tests."""

    def printErrors(self) -> None:
        """Called by a runner after all tests."""

    def startTest(self, test: Any) -> None:
        self.testsRun += 1
        self._setupStdout()

    def stopTest(self, test: Any) -> None:
        self._restoreStdout()

    def _setupStdout(self) -> None:
        self._mirrorOutput = False
        if self.buffer:
            self._stdout_buffer, self._stderr_buffer = sys.stdout, sys.stderr = io.StringIO(), io.StringIO()

    def _captured(self) -> list[str]:
        buffers = (self._stdout_buffer, self._stderr_buffer) if self.buffer and self._stdout_buffer else ()
        texts = [buffer.getvalue() for buffer in buffers]
        return [text and f"\n{name}:\n{text.removesuffix('\n')}\n" for name, text in zip(("Stdout", "Stderr"), texts)]

    def _restoreStdout(self) -> None:
        if self.buffer:
            captured = self._captured() if self._mirrorOutput else ()
            sys.stdout, sys.stderr = self._original_stdout, self._original_stderr
            for stream, text in zip((sys.stdout, sys.stderr), captured):
                stream.write(text)
            for buffer in filter(None, (self._stdout_buffer, self._stderr_buffer)):
                buffer.truncate(buffer.seek(0))

    def _exc_info_to_string(self, err: Any, test: Any) -> str:
        kind, error, tb = err
        tb = _without_own_frames(tb, kind is test.failureException)
        linked, seen = [error], {id(error)}
        for each in linked:
            for cause in getattr(each, "__cause__", None), getattr(each, "__context__", None):
                if cause is not None and id(cause) not in seen:
                    seen.add(id(cause))
                    linked.append(cause)
                    cause.__traceback__ = _without_own_frames(cause.__traceback__, type(cause) is test.failureException)
        report = traceback.TracebackException(kind, error, tb, capture_locals=self.tb_locals, compact=True)
        return "".join([*report.format(), *self._captured()])

    def _went_wrong(self, problems: list[tuple[Any, str]], test: Any, err: Any) -> None:
        problems.append((test, self._exc_info_to_string(err, test)))
        self._mirrorOutput = True
        if self.failfast:
            self.stop()

    def addError(self, test: Any, err: Any) -> None:
        self._went_wrong(self.errors, test, err)

    def addFailure(self, test: Any, err: Any) -> None:
        self._went_wrong(self.failures, test, err)

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self._went_wrong(self.failures if issubclass(err[0], test.failureException) else self.errors, subtest, err)

    def addSuccess(self, test: Any) -> None:
        """Called when a test passes."""

    def addSkip(self, test: Any, reason: str) -> None:
        self.skipped.append((test, reason))

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        self.expectedFailures.append((test, self._exc_info_to_string(err, test)))

    def addUnexpectedSuccess(self, test: Any) -> None:
        self.unexpectedSuccesses.append(test)
        if self.failfast:
            self.stop()

    def addDuration(self, test: Any, elapsed: float) -> None:
        self.collectedDurations.append((str(test), elapsed))

    def wasSuccessful(self) -> bool:
        return not (self.failures or self.errors or self.unexpectedSuccesses)

    def stop(self) -> None:
        """Ask the run to end after the current test."""
        self.shouldStop = True

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} run={self.testsRun} errors={len(self.errors)} failures={len(self.failures)}>"
