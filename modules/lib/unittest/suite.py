"""Groups of tests, and the class and module fixtures that they share."""

import sys
from contextlib import contextmanager

from .case import SkipTest, TestCase, doModuleCleanups
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any
del TYPE_CHECKING

__unittest = True


class BaseTestSuite:
    """Tests and suites to run in order, without shared fixtures."""

    _cleanup = True  # whether a test is dropped once it has run

    def __init__(self, tests: Iterable[Any] = ()) -> None:
        self._tests: list[Any] = []
        self._removed_tests = 0
        self.addTests(tests)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._tests)

    def __eq__(self, other: object) -> bool:
        return [*self] == [*other] if isinstance(other, type(self)) else NotImplemented

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tests={[*self]}>"

    def countTestCases(self) -> int:
        return self._removed_tests + sum(test.countTestCases() for test in self if test)

    def addTest(self, test: Any) -> None:
        if not callable(test):
            raise TypeError(f"{test!r} is not callable")
        if isinstance(test, type) and issubclass(test, TestCase | BaseTestSuite):
            raise TypeError("TestCases and TestSuites must be instantiated before passing them to addTest()")
        self._tests.append(test)

    def addTests(self, tests: Iterable[Any]) -> None:
        if isinstance(tests, str):
            raise TypeError("tests must be an iterable of tests, not a string")
        for test in tests:
            self.addTest(test)

    def run(self, result: Any) -> Any:
        for test in self._in_turn(result):
            test(result)
        return result

    def _in_turn(self, result: Any) -> Iterator[Any]:
        for index, test in enumerate(self):
            if result.shouldStop:
                return
            yield test
            if self._cleanup:
                self._removeTestAtIndex(index)

    def _removeTestAtIndex(self, index: int) -> None:
        """Let go of a test, so that what it holds can be freed. Override this to keep it."""
        if isinstance(self._tests, list) and index < len(self._tests):
            test, self._tests[index] = self._tests[index], None
            self._removed_tests += test.countTestCases() if hasattr(test, "countTestCases") else 0

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def debug(self) -> None:
        """Run the tests and let their exceptions escape."""
        for test in self:
            test.debug()


class _ErrorHolder:
    """Stands for a fixture in a report, where a test is expected."""

    failureException = None

    def __init__(self, description: str) -> None:
        self.description = description

    def id(self) -> str:
        return self.description

    __str__ = id

    def shortDescription(self) -> None:
        return None


class _Fixtures:
    """The module and the class that are set up, as a run moves from test to test."""

    def __init__(self, result: Any) -> None:
        self.result = result  # None lets exceptions escape
        self.module: str | None = None
        self.cls: Any = None
        self.module_ready = self.class_ready = False

    def move_to(self, cls: Any) -> bool:
        """Prepare for a test of a class, or with None finish. Return whether the test can run."""
        skipped = getattr(cls, "__unittest_skip__", False)
        if cls is not self.cls:
            if self.class_ready:
                with self._capturing():
                    self._class_step("tearDownClass")
                    self._class_cleanups("tearDownClass")
            self._move_to_module(cls and cls.__module__)
            self.cls, self.class_ready = cls, False
            if self.module_ready and not skipped:
                with self._capturing():
                    self.class_ready = self._class_step("setUpClass")
                    if not self.class_ready:
                        self._class_cleanups("setUpClass")
        return self.class_ready or (self.module_ready and skipped)

    def _move_to_module(self, name: str | None) -> None:
        if name == self.module:
            return
        if self.module_ready:
            with self._capturing():
                self._module_step("tearDownModule")
                self._module_cleanups("tearDownModule")
        self.module, self.module_ready = name, False
        if name is not None:
            with self._capturing():
                self.module_ready = self._module_step("setUpModule")
                if not self.module_ready:
                    self._module_cleanups("setUpModule")

    @contextmanager
    def _capturing(self) -> Iterator[None]:
        getattr(self.result, "_setupStdout", bool)()
        try:
            yield
        finally:
            getattr(self.result, "_restoreStdout", bool)()

    def _module_cleanups(self, step: str) -> None:
        self._call(doModuleCleanups, f"{step} ({self.module})")

    def _module_step(self, step: str) -> bool:
        return self._call(getattr(sys.modules.get(self.module or ""), step, None), f"{step} ({self.module})")

    def _class_step(self, step: str) -> bool:
        return self._call(getattr(self.cls, step, None), f"{step} ({strclass(self.cls)})")

    def _class_cleanups(self, step: str) -> None:
        self._class_step("doClassCleanups")
        for info in getattr(self.cls, "tearDown_exceptions", ()):
            self._report(info, f"{step} ({strclass(self.cls)})")

    def _call(self, function: Any, description: str) -> bool:
        if function is None:
            return True
        try:
            function()
        except Exception:
            self._report(sys.exc_info(), description)
            return False
        return True

    def _report(self, info: Any, description: str) -> None:
        if self.result is None:
            raise info[1]
        if isinstance(info[1], SkipTest):
            self.result.addSkip(_ErrorHolder(description), str(info[1]))
        else:
            self.result.addError(_ErrorHolder(description), info)


class TestSuite(BaseTestSuite):
    """Tests and suites to run in order, each class and module being set up around its own."""

    def run(self, result: Any, debug: bool = False) -> Any:
        if debug:
            self.debug()
            return result
        shared = getattr(result, "_fixtures", None)  # set if an enclosing suite is running
        fixtures = result._fixtures = shared or _Fixtures(result)
        for test in self._in_turn(result):
            if hasattr(test, "__iter__") or fixtures.move_to(type(test)):
                test(result)
        if shared is None:
            fixtures.move_to(None)
            result._fixtures = None
        return result

    def _leaves(self) -> Iterator[Any]:
        for test in self:
            yield from TestSuite._leaves(test) if hasattr(test, "__iter__") else [test]

    def debug(self) -> None:
        fixtures = _Fixtures(None)
        for test in self._leaves():
            fixtures.move_to(type(test))
            test.debug()
        fixtures.move_to(None)
