"""The context managers behind assertRaises, assertWarns and assertLogs."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn, Self

__unittest = True


class _Expectation:
    base: type[BaseException]
    wanted: str

    def __init__(self, test_case: Any, expected: Any, regex: Any = None) -> None:
        if regex is not None:
            import re

            regex = re.compile(regex)
        self.test_case, self.expected, self.expected_regex = test_case, expected, regex
        self.msg: object = None
        self.culprit = ""

    def __class_getitem__(cls, item: object) -> object:
        from types import GenericAlias

        return GenericAlias(cls, item)

    def _is_valid(self, expected: object) -> bool:
        if isinstance(expected, tuple):
            return all(map(self._is_valid, expected))
        return isinstance(expected, type) and issubclass(expected, self.base)

    def apply(self: Any, method: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Check a call if args names one; otherwise return self for a with statement."""
        if not self._is_valid(self.expected):
            raise TypeError(f"{method}() arg 1 must be {self.wanted}")
        if not args:
            self.msg = kwargs.pop("msg", None)
            for name in kwargs:
                raise TypeError(f"{name!r} is an invalid keyword argument for this function")
            return self
        self.culprit = f" by {getattr(args[0], '__name__', None) or args[0]}"
        with self:
            args[0](*args[1:], **kwargs)
        return None

    def _matches(self, value: object) -> bool:
        return self.expected_regex is None or bool(self.expected_regex.search(str(value)))

    def _mismatch(self, value: object) -> NoReturn:
        raise self.test_case._failure(self.msg, f'"{self.expected_regex.pattern}" does not match "{value}"')

    def _absent(self, verb: str) -> NoReturn:
        name = getattr(self.expected, "__name__", self.expected)
        raise self.test_case._failure(self.msg, f"{name} not {verb}{self.culprit}")


class ExpectRaise(_Expectation):
    base, wanted = BaseException, "an exception type or tuple of exception types"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: Any, error: Any, tb: Any) -> bool:
        if kind is None:
            self._absent("raised")
        if not issubclass(kind, self.expected):
            return False
        self.exception = error.with_traceback(None)
        if not self._matches(error):
            self._mismatch(error)
        return True


class ExpectWarning(_Expectation):
    base, wanted = Warning, "a warning type or tuple of warning types"

    def __enter__(self) -> Self:
        import warnings

        self._catcher = warnings.catch_warnings(record=True, action="always", category=self.expected)
        self.warnings = self._catcher.__enter__()
        return self

    def __exit__(self, kind: Any, error: Any, tb: Any) -> None:
        self._catcher.__exit__(kind, error, tb)
        if kind is not None:
            return
        candidates = [w for w in self.warnings if isinstance(w.message, self.expected)]
        for w in candidates:
            if self._matches(w.message):
                self.warning, self.filename, self.lineno = w.message, w.filename, w.lineno
                return
        if candidates:
            self._mismatch(candidates[0].message)
        self._absent("triggered")


class ExpectLogs:
    def __init__(self, test_case: Any, logger: Any, level: Any, wanted: bool) -> None:
        import logging

        self.test_case, self.wanted = test_case, wanted
        self.logger = logger if isinstance(logger, logging.Logger) else logging.getLogger(logger)
        self.level = logging.getLevelNamesMapping().get(level, level) or logging.INFO
        self.records: list[logging.LogRecord] = []
        self.output: list[str] = []

    def _collect(self, record: Any) -> None:
        self.records.append(record)
        self.output.append(sys.modules["logging"].Formatter("%(levelname)s:%(name)s:%(message)s").format(record))

    def __enter__(self) -> Self | None:
        handler = sys.modules["logging"].Handler(self.level)
        handler.emit = self._collect
        logger = self.logger
        self._saved = logger.handlers, logger.propagate, logger.level
        logger.handlers, logger.propagate = [handler], False
        logger.setLevel(self.level)
        return self if self.wanted else None

    def __exit__(self, kind: Any, error: Any, tb: Any) -> None:
        self.logger.handlers, self.logger.propagate, level = self._saved
        self.logger.setLevel(level)
        if kind is not None or bool(self.records) == self.wanted:
            return
        if self.records:
            self.test_case.fail(f"Unexpected logs found: {self.output!r}")
        name = sys.modules["logging"].getLevelName(self.level)
        self.test_case.fail(f"no logs of level {name} or higher triggered on {self.logger.name}")
