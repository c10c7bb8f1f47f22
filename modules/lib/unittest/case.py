"""A single test: its fixtures, clean-ups, subtests and outcome."""

import sys
import time
import warnings
from contextlib import contextmanager
from functools import wraps
from types import CoroutineType, FunctionType

from ._assertions import Assertions
from ._expect import ExpectRaise as _AssertRaisesContext  # noqa: F401  # the name that type annotations use
from .result import TestResult
from .util import strclass

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, NoReturn

    type Cleanups = list[tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]]
del TYPE_CHECKING

__unittest = True

_NO_MESSAGE = object()
_module_cleanups: Cleanups = []


class SkipTest(Exception):
    """Raise this to skip the running test."""


class _Abandon(Exception):
    """Leaves a test method whose failure a subtest has already reported."""


def skip(reason: Any) -> Any:
    """Skip the decorated test method or class."""
    if isinstance(reason, FunctionType):
        return skip("")(reason)

    def mark(test: Any) -> Any:
        def skipped(*args: object, **kwargs: object) -> NoReturn:
            raise SkipTest(reason)

        test = test if isinstance(test, type) else wraps(test)(skipped)
        test.__unittest_skip__, test.__unittest_skip_why__ = True, reason
        return test

    return mark


def _id(test: Any) -> Any:
    return test


def skipIf(condition: object, reason: str) -> Any:
    """Skip the decorated test if a condition holds."""
    return skip(reason) if condition else _id


def skipUnless(condition: object, reason: str) -> Any:
    """Skip the decorated test unless a condition holds."""
    return skipIf(not condition, reason)


def expectedFailure(test_item: Any) -> Any:
    """Count the decorated test as a success only if it fails."""
    test_item.__unittest_expecting_failure__ = True
    return test_item


def _enter(cm: Any, add_cleanup: Callable[..., None]) -> Any:
    cls = type(cm)
    if not (hasattr(cls, "__enter__") and hasattr(cls, "__exit__")):
        raise TypeError(f"'{strclass(cls)}' object does not support the context manager protocol")
    value = cls.__enter__(cm)
    add_cleanup(cls.__exit__, cm, None, None, None)
    return value


def _drain(cleanups: Cleanups) -> list[Exception]:
    """Call clean-ups, newest first, and return what they raise."""
    errors = []
    while cleanups:
        function, args, kwargs = cleanups.pop()
        try:
            function(*args, **kwargs)
        except Exception as error:
            errors.append(error)
    return errors


def addModuleCleanup(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
    """Call a function after tearDownModule."""
    _module_cleanups.append((function, args, kwargs))


def enterModuleContext(cm: Any) -> Any:
    """Enter a context manager, and exit it after tearDownModule."""
    return _enter(cm, addModuleCleanup)


def doModuleCleanups() -> None:
    """Call the module's clean-ups now."""
    if errors := _drain(_module_cleanups):
        raise errors[0] if len(errors) == 1 else ExceptionGroup("module cleanup failed", errors)


@contextmanager
def _expect_no_warning(test: TestCase, category: type[Warning]) -> Iterator[None]:
    with warnings.catch_warnings(record=True, action="always", category=category) as caught:
        yield
    if any(isinstance(warning.message, category) for warning in caught):
        test.fail(f"{category.__name__} triggered")


class _Outcome:
    """How a run of one test has gone so far."""

    def __init__(self, result: Any) -> None:
        self.result = result
        self.problems = 0  # failures, errors and skips
        self.expecting_failure = False
        self.expected_failure: Any = None

    @property
    def success(self) -> bool:
        return not self.problems

    def attempt(self, test: TestCase, step: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        try:
            step(*args, **kwargs)
        except KeyboardInterrupt:
            raise
        except BaseException:
            self.record(test)

    def record(self, test: TestCase) -> None:
        """Report the exception being handled."""
        info = sys.exc_info()
        if isinstance(info[1], _Abandon):
            return
        if self.expecting_failure and not isinstance(info[1], SkipTest):
            self.expected_failure = info
            return
        self.problems += 1
        if isinstance(info[1], SkipTest):
            self.result.addSkip(test, str(info[1]))
        elif isinstance(test, _SubTest):
            self.result.addSubTest(test.test_case, test, info)
        elif isinstance(info[1], test.failureException):
            self.result.addFailure(test, info)
        else:
            self.result.addError(test, info)


class TestCase(Assertions):
    """One test method, run between setUp and tearDown."""

    _class_cleanups: Cleanups = []
    tearDown_exceptions: list[Any]
    _outcome: _Outcome | None = None
    _subtest: _SubTest | None = None

    def __init_subclass__(cls, *args: Any, **kwargs: Any) -> None:
        cls._class_cleanups = []
        super().__init_subclass__(*args, **kwargs)

    def __init__(self, methodName: str = "runTest") -> None:
        if methodName != "runTest" and not hasattr(self, methodName):
            raise ValueError(f"no such test method in {type(self)}: {methodName}")
        self._testMethodName = methodName
        self._testMethodDoc = getattr(self, methodName).__doc__ if hasattr(self, methodName) else "No test"
        self._cleanups: Cleanups = []

    def setUp(self) -> None:
        """Prepare for each test."""

    def tearDown(self) -> None:
        """Clean up after each test whose setUp succeeded."""

    @classmethod
    def setUpClass(cls) -> None:
        """Prepare for the tests of the class."""

    @classmethod
    def tearDownClass(cls) -> None:
        """Clean up after the tests of the class."""

    def addCleanup(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        """Call a function after tearDown, even if setUp fails."""
        self._cleanups.append((function, args, kwargs))

    def enterContext(self, cm: Any) -> Any:
        """Enter a context manager, and exit it as a clean-up."""
        return _enter(cm, self.addCleanup)

    @classmethod
    def addClassCleanup(cls, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        """Call a function after tearDownClass, even if setUpClass fails."""
        cls._class_cleanups.append((function, args, kwargs))

    @classmethod
    def enterClassContext(cls, cm: Any) -> Any:
        """Enter a context manager, and exit it as a class clean-up."""
        return _enter(cm, cls.addClassCleanup)

    def doCleanups(self) -> bool:
        """Call the clean-ups now, and return whether the test has gone well."""
        outcome = self._outcome or _Outcome(TestResult())
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            outcome.attempt(self, self._callCleanup, function, *args, **kwargs)
        return outcome.success

    @classmethod
    def doClassCleanups(cls) -> None:
        """Call the class's clean-ups now."""
        cls.tearDown_exceptions = [(type(e), e, e.__traceback__) for e in _drain(cls._class_cleanups)]

    def countTestCases(self) -> int:
        return 1

    def defaultTestResult(self) -> TestResult:
        return TestResult()

    def shortDescription(self) -> str | None:
        """Return the first line of the test's docstring."""
        return self._testMethodDoc.strip().partition("\n")[0].strip() if self._testMethodDoc else None

    def id(self) -> str:
        return f"{strclass(type(self))}.{self._testMethodName}"

    def _identity(self) -> tuple[Any, ...]:
        return (self._testMethodName,)

    def __eq__(self, other: Any) -> bool:
        return self._identity() == other._identity() if type(self) is type(other) else NotImplemented

    def __hash__(self) -> int:
        return hash((type(self), self._identity()))

    def __str__(self) -> str:
        return f"{self._testMethodName} ({strclass(type(self))}.{self._testMethodName})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} testMethod={self._testMethodName}>"

    def skipTest(self, reason: str) -> NoReturn:
        raise SkipTest(reason)

    @contextmanager
    def subTest(self, msg: Any = _NO_MESSAGE, **params: Any) -> Iterator[None]:
        """Report a failure in the with block separately, and go on with the test."""
        outcome, outer = self._outcome, self._subtest
        if outcome is None or not hasattr(outcome.result, "addSubTest"):
            yield
            return
        inherited = {name: value for name, value in (outer.params if outer else {}).items() if name not in params}
        self._subtest = subtest = _SubTest(self, msg, params | inherited)
        before = outcome.problems
        try:
            yield
        except KeyboardInterrupt, GeneratorExit:
            raise
        except BaseException:
            outcome.record(subtest)
        else:
            if outcome.problems == before:
                outcome.result.addSubTest(self, subtest, None)
        finally:
            self._subtest = outer
        if outcome.expected_failure or (outcome.problems and getattr(outcome.result, "failfast", False)):
            raise _Abandon

    def _assertNotWarns(self, expected_warning: Any) -> Any:
        return _expect_no_warning(self, expected_warning)

    def _callSetUp(self) -> None:
        self.setUp()

    def _callTestMethod(self, method: Callable[[], object]) -> None:
        self._check_returned(method, method())

    def _check_returned(self, method: Callable[[], object], value: object) -> None:
        if value is not None:
            text = (
                "It is deprecated to return a value that is not None from a test case "
                f"({method} returned {type(value).__name__!r})"
            )
            if isinstance(value, CoroutineType):
                text += ". Maybe you forgot to use IsolatedAsyncioTestCase as the base class?"
            warnings.warn(text, DeprecationWarning, skip_file_prefixes=(__file__.removesuffix("case.py"),))

    def _callTearDown(self) -> None:
        self.tearDown()

    def _callCleanup(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        function(*args, **kwargs)

    def _marked(self, mark: str) -> Any:
        """Return the test's class or method, whichever a decorator has marked."""
        owners = (self, getattr(self, self._testMethodName))
        return next((owner for owner in owners if getattr(owner, mark, False)), None)

    def run(self, result: Any = None) -> Any:
        """Run the test and record its outcome in result, which is returned."""
        if result is None:
            result = self.defaultTestResult()
            getattr(result, "startTestRun", bool)()
            try:
                return TestCase.run(self, result)
            finally:
                getattr(result, "stopTestRun", bool)()
        result.startTest(self)
        try:
            if (skipped := self._marked("__unittest_skip__")) is not None:
                result.addSkip(self, getattr(skipped, "__unittest_skip_why__", ""))
            else:
                self._outcome = _Outcome(result)
                self._run_steps(self._outcome)
        finally:
            self._outcome = None
            result.stopTest(self)
        return result

    def _run_steps(self, outcome: _Outcome) -> None:
        expecting_failure = self._marked("__unittest_expecting_failure__") is not None
        result, started = outcome.result, time.perf_counter()
        outcome.attempt(self, self._callSetUp)
        if outcome.success:
            outcome.expecting_failure = expecting_failure
            outcome.attempt(self, self._callTestMethod, getattr(self, self._testMethodName))
            outcome.expecting_failure = False
            outcome.attempt(self, self._callTearDown)
        self.doCleanups()
        if hasattr(result, "addDuration"):
            result.addDuration(self, time.perf_counter() - started)
        if not outcome.success:
            return
        if outcome.expected_failure:
            result.addExpectedFailure(self, outcome.expected_failure)
        elif expecting_failure:
            result.addUnexpectedSuccess(self)
        else:
            result.addSuccess(self)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.run(*args, **kwargs)

    def debug(self) -> None:
        """Run the test and let its exceptions escape."""
        if (skipped := self._marked("__unittest_skip__")) is not None:
            raise SkipTest(getattr(skipped, "__unittest_skip_why__", ""))
        self._callSetUp()
        self._callTestMethod(getattr(self, self._testMethodName))
        self._callTearDown()
        while self._cleanups:
            function, args, kwargs = self._cleanups.pop()
            self._callCleanup(function, *args, **kwargs)


class FunctionTestCase(TestCase):
    """A test made of plain functions."""

    def __init__(self, testFunc: Any, setUp: Any = None, tearDown: Any = None, description: str | None = None) -> None:
        super().__init__()
        self._testFunc, self._before, self._after, self._description = testFunc, setUp, tearDown, description
        self._testMethodDoc = testFunc.__doc__

    def setUp(self) -> None:
        if self._before:
            self._before()

    def tearDown(self) -> None:
        if self._after:
            self._after()

    def runTest(self) -> None:
        self._testFunc()

    def id(self) -> str:
        return self._testFunc.__name__

    def _identity(self) -> tuple[Any, ...]:
        return self._testFunc, self._before, self._after, self._description

    def shortDescription(self) -> str | None:
        return super().shortDescription() if self._description is None else self._description

    def __str__(self) -> str:
        return f"{strclass(type(self))} ({self.id()})"

    def __repr__(self) -> str:
        return f"<{strclass(type(self))} tec={self._testFunc}>"


class _SubTest(TestCase):
    """What reports call one subTest block."""

    def __init__(self, test_case: TestCase, message: Any, params: dict[str, Any]) -> None:
        super().__init__()
        self.test_case, self._message, self.params = test_case, message, params
        self.failureException = test_case.failureException

    def _subDescription(self) -> str:
        label = "" if self._message is _NO_MESSAGE else f"[{self._message}] "
        values = ", ".join([f"{name}={value!r}" for name, value in self.params.items()])
        return (label + (values and f"({values})")).rstrip() or "(<subtest>)"

    def id(self) -> str:
        return f"{self.test_case.id()} {self._subDescription()}"

    def shortDescription(self) -> str | None:
        return self.test_case.shortDescription()

    def __str__(self) -> str:
        return f"{self.test_case} {self._subDescription()}"
