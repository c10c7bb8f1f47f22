"""The command line of a test script, and of `python -m unittest`."""

import os
import sys

from .loader import _import, defaultTestLoader
from .runner import TextTestRunner
from .signals import installHandler

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__unittest = True

_NOTHING_RAN = 5


def _as_module_name(name: str) -> str:
    if not (name.lower().endswith(".py") and os.path.isfile(name)):
        return name
    relative = os.path.relpath(name, os.getcwd()) if os.path.isabs(name) else name
    return name if relative.startswith(os.pardir) else os.path.normpath(relative)[:-3].replace("\\", ".").replace("/", ".")


def _as_pattern(text: str) -> str:
    return text if "*" in text else f"*{text}*"


class TestProgram:
    """Load the tests of a module, or those that argv names, run them and exit."""

    module: Any = None
    verbosity = 1
    failfast: Any = None
    catchbreak: Any = None
    buffer: Any = None
    progName: Any = None
    warnings: Any = None
    testNamePatterns: Any = None
    durations: Any = None
    tb_locals = False
    defaultTest: Any = None
    tests: Any = ()
    start, pattern, top = ".", "test*.py", None

    def __init__(
        self,
        module: Any = "__main__",
        defaultTest: Any = None,
        argv: list[str] | None = None,
        testRunner: Any = None,
        testLoader: Any = defaultTestLoader,
        exit: bool = True,
        verbosity: int = 1,
        failfast: bool | None = None,
        catchbreak: bool | None = None,
        buffer: bool | None = None,
        warnings: str | None = None,
        *,
        tb_locals: bool = False,
        durations: int | None = None,
    ) -> None:
        argv = sys.argv if argv is None else argv
        self.module = _import(module) if isinstance(module, str) else module
        self.defaultTest, self.testRunner, self.testLoader, self.exit = defaultTest, testRunner, testLoader, exit
        self.verbosity, self.tb_locals, self.durations = verbosity, tb_locals, durations
        self.failfast, self.catchbreak, self.buffer = failfast, catchbreak, buffer
        self.warnings = "default" if warnings is None and not sys.warnoptions else warnings
        self.progName = os.path.basename(argv[0])
        self.parseArgs(argv)
        self.runTests()

    def _parser(self, discovering: bool) -> Any:
        import argparse

        parser = argparse.ArgumentParser(self.progName if self.module else "python -m unittest")
        add = parser.add_argument
        add("-v", "--verbose", dest="verbosity", action="store_const", const=2, help="name each test")
        add("-q", "--quiet", dest="verbosity", action="store_const", const=0, help="show no progress")
        add("--locals", dest="tb_locals", action="store_true", help="put local variables in tracebacks")
        add("--durations", type=int, metavar="N", help="list the N slowest tests, or all for 0")
        add("-k", dest="testNamePatterns", action="append", type=_as_pattern, help="run only the tests whose names match")
        for short, long, dest, text in [
            ("-f", "--failfast", "failfast", "stop at the first problem"),
            ("-c", "--catch", "catchbreak", "on Ctrl-C, report the results so far"),
            ("-b", "--buffer", "buffer", "hide the output of tests that pass"),
        ]:
            if getattr(self, dest) is None:  # otherwise the program has decided
                add(short, long, dest=dest, action="store_true", help=text)
        if not discovering:
            add("tests", nargs="*", help="modules, classes or methods to run")
            return parser
        for short, long, dest, text in [
            ("-s", "--start-directory", "start", "where to look"),
            ("-p", "--pattern", "pattern", "which files hold tests"),
            ("-t", "--top-level-directory", "top", "where imports start"),
        ]:
            add(short, long, dest=dest, help=text)
            add(dest, nargs="?", default=argparse.SUPPRESS, help=argparse.SUPPRESS)
        return parser

    def parseArgs(self, argv: list[str]) -> None:
        discovering = self.module is None and argv[1:2] == ["discover"]
        if argv[1:]:
            self._parser(discovering).parse_args(argv[1 + discovering :], self)
        self.failfast, self.catchbreak, self.buffer = (
            False if flag is None else flag for flag in (self.failfast, self.catchbreak, self.buffer)
        )
        defaults = (self.defaultTest,) if isinstance(self.defaultTest, str) else list(self.defaultTest or ())
        self.testNames = [_as_module_name(name) for name in self.tests] or defaults or None
        self.createTests()

    def createTests(self, from_discovery: bool = False, Loader: Any = None) -> None:
        loader = self.testLoader if Loader is None else Loader()
        if self.testNamePatterns:
            loader.testNamePatterns = self.testNamePatterns
        if from_discovery or self.module is None and not self.testNames:
            self.test = loader.discover(self.start, self.pattern, self.top)
        elif self.testNames:
            self.test = loader.loadTestsFromNames(self.testNames, self.module)
        else:
            self.test = loader.loadTestsFromModule(self.module)

    def _make_runner(self, kind: Any) -> Any:
        """Call a class of runner with as many options as it knows."""
        names = ("verbosity", "failfast", "buffer", "warnings", "tb_locals", "durations")
        for count in 6, 4:
            try:
                return kind(**{name: getattr(self, name) for name in names[:count]})
            except TypeError:
                continue
        return kind()

    def runTests(self) -> None:
        if self.catchbreak:
            installHandler()
        runner = self.testRunner or TextTestRunner
        if isinstance(runner, type):
            runner = self._make_runner(runner)
        self.result = result = runner.run(self.test)
        if self.exit:
            sys.exit(1 if not result.wasSuccessful() else 0 if result.testsRun or result.skipped else _NOTHING_RAN)


main = TestProgram
