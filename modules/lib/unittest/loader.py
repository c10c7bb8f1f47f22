"""Find tests in classes, modules and directories."""

import os
import sys
from functools import cmp_to_key
from types import FunctionType, ModuleType

from .case import FunctionTestCase, SkipTest, TestCase
from .suite import TestSuite

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any
del TYPE_CHECKING

__unittest = True

_ABSTRACT = 1 << 20  # inspect.TPFLAGS_IS_ABSTRACT


class _FailedTest(TestCase):
    """Raises, when run, the exception that kept some tests from loading."""

    def __init__(self, name: str, error: BaseException) -> None:
        def reraise() -> None:
            raise error

        setattr(self, name, reraise)
        super().__init__(name)


def _import(name: str) -> ModuleType:
    __import__(name)
    return sys.modules[name]


def _is_case(obj: object) -> bool:
    return isinstance(obj, type) and issubclass(obj, TestCase) and obj not in (TestCase, FunctionTestCase)


class TestLoader:
    """Builds suites. Problems on the way become failing tests, and are listed in errors."""

    testMethodPrefix = "test"
    testNamePatterns: list[str] | None = None
    suiteClass: Any = TestSuite
    sortTestMethodsUsing: Any = staticmethod(lambda x, y: (x > y) - (x < y))

    def __init__(self) -> None:
        self.errors: list[str] = []
        self._top: str | None = None
        self._open_packages: set[str] = set()  # those whose load_tests is running

    def _failed(self, name: str, error: BaseException, doing: str) -> Any:
        """Return a suite that reports the exception being handled."""
        if not isinstance(error, SkipTest):
            import traceback

            self.errors.append(f"Failed to {doing}\n{traceback.format_exc()}")
            if doing.startswith("import"):
                error = ImportError(self.errors[-1])
        return self.suiteClass([_FailedTest(name, error)])

    def getTestCaseNames(self, testCaseClass: type) -> list[str]:
        """Return the names of a class's test methods, sorted."""
        names = [n for n in dir(testCaseClass) if n.startswith(self.testMethodPrefix)]
        names = [name for name in names if callable(getattr(testCaseClass, name))]
        if (patterns := self.testNamePatterns) is not None:
            from fnmatch import fnmatchcase

            prefix = f"{testCaseClass.__module__}.{testCaseClass.__qualname__}."
            names = [name for name in names if any(fnmatchcase(prefix + name, p) for p in patterns)]
        return sorted(names, key=cmp_to_key(self.sortTestMethodsUsing)) if self.sortTestMethodsUsing else names

    def loadTestsFromTestCase(self, testCaseClass: Any) -> Any:
        if issubclass(testCaseClass, TestSuite):
            raise TypeError("Test cases should not be derived from TestSuite. Maybe you meant to derive from TestCase?")
        if testCaseClass in (TestCase, FunctionTestCase) or testCaseClass.__flags__ & _ABSTRACT:
            return self.suiteClass([])
        names = self.getTestCaseNames(testCaseClass) or ["runTest"] * hasattr(testCaseClass, "runTest")
        return self.suiteClass([testCaseClass(name) for name in names])

    def loadTestsFromModule(self, module: Any, *, pattern: str | None = None) -> Any:
        """Return a module's tests, as changed by its load_tests function if it has one."""
        members = [getattr(module, name) for name in dir(module)]
        tests = self.suiteClass([self.loadTestsFromTestCase(obj) for obj in members if _is_case(obj) and not obj.__flags__ & _ABSTRACT])
        if getattr(module, "load_tests", None) is None:
            return tests
        try:
            return module.load_tests(self, tests, pattern)
        except Exception as error:
            return self._failed(module.__name__, error, "call load_tests:")

    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """Return the tests of a dotted name: a module, class, method, suite or function returning one."""
        parent, obj, part = None, module, ""
        for part in name.split("."):
            parent = obj
            try:
                if parent is None:
                    obj = _import(part)
                elif module is not None:
                    obj = getattr(parent, part)
                elif hasattr(parent, "__path__") and not isinstance(getattr(parent, part, sys), ModuleType):
                    obj = getattr(parent, part)
                elif hasattr(parent, "__path__"):
                    obj = _import(f"{parent.__name__}.{part}")
                else:
                    obj = getattr(parent, part)
            except (ImportError, SkipTest) as error:
                return self._failed(part, error, f"import test module: {part}")
            except AttributeError as error:
                return self._failed(part, error, "access attribute:")
        if isinstance(obj, ModuleType):
            return self.loadTestsFromModule(obj)
        if _is_case(obj):
            return self.loadTestsFromTestCase(obj)
        if isinstance(obj, FunctionType) and parent and _is_case(parent):
            if parent.__flags__ & _ABSTRACT:
                raise TypeError(f"Cannot instantiate abstract test case {parent.__name__}")
            if not isinstance(getattr(test := parent(part), part), FunctionType):  # not a static method
                return self.suiteClass([test])
        if isinstance(obj, TestSuite):
            return obj
        if not callable(obj):
            raise TypeError(f"don't know how to make test from: {obj}")
        made = obj()
        if not isinstance(made, TestSuite | TestCase):
            raise TypeError(f"calling {obj} returned {made}, not a test")
        return made if isinstance(made, TestSuite) else self.suiteClass([made])

    def loadTestsFromNames(self, names: Iterable[str], module: Any = None) -> Any:
        return self.suiteClass([self.loadTestsFromName(name, module) for name in names])

    def discover(self, start_dir: str, pattern: str = "test*.py", top_level_dir: str | None = None) -> Any:
        """Return the tests of the matching files in a directory or package, and in its packages."""
        outer = self._top
        top = os.path.abspath(top_level_dir or outer or start_dir)
        if os.path.isdir(start_dir):
            start = os.path.abspath(start_dir)
        else:
            try:
                start = os.path.dirname(os.path.abspath(_import(start_dir).__file__ or ""))
            except ImportError:
                raise ImportError(f"Start directory is not importable: {start_dir!r}") from None
            if not (top_level_dir or outer):
                top = os.path.dirname(next(iter(sys.modules[start_dir.partition(".")[0]].__path__)))
        if top not in sys.path:
            sys.path.insert(0, top)
        self._top = top
        try:
            return self.suiteClass([*self._search(start, top, pattern)])
        finally:
            self._top = outer

    def _search(self, path: str, top: str, pattern: str) -> Iterator[Any]:
        from fnmatch import fnmatch

        name = os.path.relpath(path, top).removesuffix(".py").replace(os.sep, ".")
        if path != top and name not in self._open_packages:
            try:
                module = _import(name)
            except (Exception, SystemExit) as error:
                yield self._failed(name, error, f"import test module: {name}")
                return
            self._open_packages.add(name)
            try:
                yield self.loadTestsFromModule(module, pattern=pattern)
            finally:
                self._open_packages.discard(name)
            if hasattr(module, "load_tests"):
                return
        for entry in sorted(os.listdir(path)) if os.path.isdir(path) else ():
            child = os.path.join(path, entry)
            is_test_file = entry.endswith(".py") and entry[:-3].isidentifier() and fnmatch(entry, pattern)
            if (is_test_file and entry != "__init__.py") or os.path.isfile(os.path.join(child, "__init__.py")):
                yield from self._search(child, top, pattern)


defaultTestLoader = TestLoader()
