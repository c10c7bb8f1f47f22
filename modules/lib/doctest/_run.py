"""Run examples and report on them."""

import __future__

import io
import linecache
import sys
import traceback
from collections import namedtuple
from itertools import dropwhile

from . import _check
from ._check import OutputChecker, indented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

    from ._find import DocTest, Example

    type Out = Callable[[str], object]

__name__ = "doctest"  # the __module__ of what follows


class TestResults(namedtuple("TestResults", "failed attempted")):
    """Counts of examples. skipped is an attribute only, so that this unpacks as a pair."""

    skipped: int

    def __new__(cls, failed: int, attempted: int, *, skipped: int = 0) -> Self:
        self = super().__new__(cls, failed, attempted)
        self.skipped = skipped
        return self

    def __repr__(self) -> str:
        return super().__repr__()[:-1] + (f", skipped={self.skipped})" if self.skipped else ")")


def _count(n: int, noun: str) -> str:
    return f"{n} {noun}{'s' * (n != 1)}"


def _message(error: BaseException) -> str:
    """Return an exception as an example shows it, without the location of a syntax error."""
    return "".join(dropwhile(lambda line: line.startswith(" "), traceback.format_exception_only(error)))


def _class_name(message: str) -> str:
    return message.partition("\n")[0].partition(":")[0].rpartition(".")[2]


class DocTestRunner:
    """Runs tests and keeps totals. Subclasses override the report methods."""

    DIVIDER = "*" * 70

    def __init__(self, checker: OutputChecker | None = None, verbose: bool | None = None, optionflags: int = 0) -> None:
        self._checker, self.optionflags = checker or OutputChecker(), optionflags
        self._verbose = "-v" in sys.argv if verbose is None else verbose
        self._results: list[tuple[str, TestResults]] = []
        self.tries = self.failures = self.skips = 0

    def report_start(self, out: Out, test: DocTest, example: Example) -> None:
        if self._verbose:
            expecting = f"Expecting:\n{indented(example.want)}" if example.want else "Expecting nothing\n"
            out(f"Trying:\n{indented(example.source)}{expecting}")

    def report_success(self, out: Out, test: DocTest, example: Example, got: str) -> None:
        if self._verbose:
            out("ok\n")

    def report_failure(self, out: Out, test: DocTest, example: Example, got: str) -> None:
        out(self._failure_header(test, example) + self._checker.output_difference(example, got, self.optionflags))

    def report_unexpected_exception(self, out: Out, test: DocTest, example: Example, exc_info: Any) -> None:
        report = "".join(traceback.format_exception(*exc_info))
        out(f"{self._failure_header(test, example)}Exception raised:\n{indented(report)}")

    def _failure_header(self, test: DocTest, example: Example) -> str:
        where = f"Line {example.lineno + 1}"
        if test.filename:
            where = f'File "{test.filename}", line {"?" if test.lineno is None else test.lineno + example.lineno + 1}'
        return f"{self.DIVIDER}\n{where}, in {test.name}\nFailed example:\n{indented(example.source)}"

    def _execute(self, test: DocTest, number: int, flags: int) -> tuple[str, BaseException | None]:
        """Return what an example prints, and what it raises."""
        source, filename, error = test.examples[number].source, f"<doctest {test.name}[{number}]>", None
        linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
        saved = sys.stdout, sys.displayhook
        sys.stdout, sys.displayhook = output, _ = io.StringIO(), sys.__displayhook__
        try:
            exec(compile(source, filename, "single", flags, dont_inherit=True), test.globs)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            error = raised.with_traceback(raised.__traceback__ and raised.__traceback__.tb_next)
        finally:
            sys.stdout, sys.displayhook = saved
        got = output.getvalue()
        return got and got.removesuffix("\n") + "\n", error

    def _is_expected(self, example: Example, got: str, error: BaseException | None) -> bool:
        check, flags = self._checker.check_output, self.optionflags
        if error is None:
            return check(example.want, got, flags)
        if example.exc_msg is None:
            return False
        if flags & _check.IGNORE_EXCEPTION_DETAIL and _class_name(example.exc_msg) == _class_name(_message(error)):
            return True
        return check(example.exc_msg, _message(error), flags)

    def _try(self, test: DocTest, number: int, flags: int, out: Out | None) -> bool:
        example = test.examples[number]
        if out:
            self.report_start(out, test, example)
        got, error = self._execute(test, number, flags)
        passed = self._is_expected(example, got, error)
        if out and passed:
            self.report_success(out, test, example, got)
        elif out and error is not None and example.exc_msg is None:
            self.report_unexpected_exception(out, test, example, (type(error), error, error.__traceback__))
        elif out:
            self.report_failure(out, test, example, got + "".join(traceback.format_exception(error) if error else ()))
        return passed

    def run(
        self, test: DocTest, compileflags: int | None = None, out: Out | None = None, clear_globs: bool = True
    ) -> TestResults:
        """Run the examples of a test, writing reports with out."""
        if compileflags is None:
            features = [(name, getattr(__future__, name)) for name in __future__.all_feature_names]
            compileflags = sum(feature.compiler_flag for name, feature in features if test.globs.get(name) is feature)
        defaults, out = self.optionflags, out or sys.stdout.write
        failed = attempted = skipped = 0
        try:
            for attempted, example in enumerate(test.examples, 1):
                on, off = (
                    sum(flag for flag, value in example.options.items() if value is state) for state in (True, False)
                )
                self.optionflags = flags = (defaults | on) & ~off
                if flags & _check.SKIP:
                    skipped += 1
                    continue
                quiet = failed and flags & _check.REPORT_ONLY_FIRST_FAILURE
                failed += not self._try(test, attempted - 1, compileflags, None if quiet else out)
                if failed and flags & _check.FAIL_FAST:
                    break
        finally:
            self.optionflags = defaults
        if clear_globs:
            test.globs.clear()
            vars(sys.modules["builtins"])["_"] = None
        results = TestResults(failed, attempted, skipped=skipped)
        self._results.append((test.name, results))
        self.failures, self.tries, self.skips = self.failures + failed, self.tries + attempted, self.skips + skipped
        return results

    def merge(self, other: DocTestRunner) -> None:
        self._results += other._results

    def summarize(self, verbose: bool | None = None) -> TestResults:
        """Print the totals of all tests so far, and return them."""
        verbose = self._verbose if verbose is None else verbose
        items: dict[str, list[int]] = {}
        for name, r in sorted(self._results):
            items[name] = [a + b for a, b in zip(items.get(name, (0, 0, 0)), (r.failed, r.attempted, r.skipped))]
        failed, attempted, skipped = (sum(counts[i] for counts in items.values()) for i in range(3))
        empty = [f"    {name}" for name, (_, n, _) in items.items() if not n]
        good = [f" {n:3d} test{'s' * (n != 1)} in {name}" for name, (bad, n, _) in items.items() if n and not bad]
        faulty = [f" {bad:3d} of {n:3d} in {name}" for name, (bad, n, _) in items.items() if bad]
        for lines, title in (
            (empty * verbose, "had no tests"),
            (good * verbose, "passed all tests"),
            (faulty, "had failures"),
        ):
            if lines:
                print(*[self.DIVIDER] * (lines is faulty), f"{_count(len(lines), 'item')} {title}:", *lines, sep="\n")
        if verbose:
            print(f"{_count(attempted, 'test')} in {_count(len(items), 'item')}.")
            print(f"{attempted - failed} passed{f' and {failed} failed' if failed else ''}.")
        if failed:
            print(
                f"***Test Failed*** {_count(failed, 'failure')}{f' and {_count(skipped, "skipped test")}' if skipped else ''}."
            )
        elif verbose:
            print("Test passed.")
        return TestResults(failed, attempted, skipped=skipped)


class DocTestFailure(Exception):
    """An example gave the wrong output under a DebugRunner."""

    def __init__(self, test: DocTest, example: Example, got: str) -> None:
        super().__init__(test)
        self.test, self.example, self.got = test, example, got


class UnexpectedException(Exception):
    """An example raised under a DebugRunner."""

    def __init__(self, test: DocTest, example: Example, exc_info: Any) -> None:
        super().__init__(test)
        self.test, self.example, self.exc_info = test, example, exc_info


class DebugRunner(DocTestRunner):
    """Raises at the first problem, leaving the test's namespace as it was."""

    def report_failure(self, out: Out, test: DocTest, example: Example, got: str) -> None:
        raise DocTestFailure(test, example, got)

    def report_unexpected_exception(self, out: Out, test: DocTest, example: Example, exc_info: Any) -> None:
        raise UnexpectedException(test, example, exc_info)
