"""The tree of loggers."""

import sys
from types import GenericAlias

from ._handler import Filterer, Handler
from ._record import (
    CRITICAL, DEBUG, ERROR, INFO, NOTSET, WARNING, _lock, as_level, getLevelName, getLogRecordFactory, package,
)  # fmt: skip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import FrameType
    from typing import Any

__name__ = "logging"  # the __module__ of what follows

_OWN_MODULES = ("logging", "importlib._bootstrap")


def calling_frame(stacklevel: int) -> FrameType:
    """Return the frame that is stacklevel calls outside this package, or else the outermost."""
    frame = sys._getframe()
    while stacklevel > 0 and frame.f_back:
        frame = frame.f_back
        stacklevel -= frame.f_globals.get("__name__") not in _OWN_MODULES
    return frame


class _Shortcuts:
    """A method for each level, on top of _log_at."""

    _log_at: Any

    def debug(self, msg: object, *args: object, **kwargs: Any) -> None:
        self._log_at(DEBUG, msg, args, kwargs)

    def info(self, msg: object, *args: object, **kwargs: Any) -> None:
        self._log_at(INFO, msg, args, kwargs)

    def warning(self, msg: object, *args: object, **kwargs: Any) -> None:
        self._log_at(WARNING, msg, args, kwargs)

    def error(self, msg: object, *args: object, **kwargs: Any) -> None:
        self._log_at(ERROR, msg, args, kwargs)

    def critical(self, msg: object, *args: object, **kwargs: Any) -> None:
        self._log_at(CRITICAL, msg, args, kwargs)

    def fatal(self, msg: object, *args: object, **kwargs: Any) -> None:
        self.critical(msg, *args, **kwargs)

    def exception(self, msg: object, *args: object, exc_info: Any = True, **kwargs: Any) -> None:
        self.error(msg, *args, exc_info=exc_info, **kwargs)

    def warn(self, msg: object, *args: object, **kwargs: Any) -> None:
        import warnings

        warnings.warn("The 'warn' method is deprecated, use 'warning' instead", DeprecationWarning, 2)
        self.warning(msg, *args, **kwargs)


class Logger(Filterer, _Shortcuts):
    """A named source of records. They go to its handlers and to those of its ancestors."""

    root: RootLogger
    manager: Manager

    def __init__(self, name: str, level: int | str = NOTSET) -> None:
        super().__init__()
        self.name, self.level = name, as_level(level)
        self.parent: Logger | None = None
        self.handlers: list[Handler] = []
        self.propagate, self.disabled = True, False

    def setLevel(self, level: int | str) -> None:
        self.level = as_level(level)

    def getEffectiveLevel(self) -> int:
        logger = self
        while not logger.level and logger.parent:
            logger = logger.parent
        return logger.level

    def isEnabledFor(self, level: int) -> bool:
        return not self.disabled and level > self.manager.disable and level >= self.getEffectiveLevel()

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        """Log msg % args. The keywords are exc_info, extra, stack_info and stacklevel."""
        if isinstance(level, int):
            self._log_at(level, msg, args, kwargs)
        elif package.raiseExceptions:
            raise TypeError("level must be an integer")

    def _log_at(self, level: int, msg: object, args: Any, kwargs: dict[str, Any]) -> None:
        if self.isEnabledFor(level):
            self._log(level, msg, args, **kwargs)

    def _log(
        self,
        level: int,
        msg: object,
        args: Any,
        exc_info: Any = None,
        extra: Any = None,
        stack_info: bool = False,
        stacklevel: int = 1,
    ) -> None:
        if isinstance(exc_info, BaseException):
            exc_info = type(exc_info), exc_info, exc_info.__traceback__
        elif exc_info and not isinstance(exc_info, tuple):
            exc_info = sys.exc_info()
        path, lineno, function, stack = self.findCaller(stack_info, stacklevel)
        self.handle(self.makeRecord(self.name, level, path, lineno, msg, args, exc_info, function, extra, stack))

    def findCaller(self, stack_info: bool = False, stacklevel: int = 1) -> tuple[str, int, str, str | None]:
        """Return the file, line and function that are logging, and on request the stack."""
        frame, stack = calling_frame(stacklevel), None
        if stack_info:
            import traceback

            stack = "Stack (most recent call last):\n" + "".join(traceback.format_stack(frame)).removesuffix("\n")
        return frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, stack

    def makeRecord(
        self,
        name: str,
        level: int,
        fn: str,
        lno: int,
        msg: object,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        extra: Any = None,
        sinfo: str | None = None,
    ) -> Any:
        record = getLogRecordFactory()(name, level, fn, lno, msg, args, exc_info, func, sinfo)
        for field in extra or ():
            if field in vars(record) or field in ("message", "asctime"):
                raise KeyError(f"Attempt to overwrite {field!r} in LogRecord")
            vars(record)[field] = extra[field]
        return record

    def handle(self, record: Any) -> None:
        if not self.disabled and (admitted := self._admit(record)):
            self.callHandlers(admitted)

    def _reachable_handlers(self) -> Iterator[Handler]:
        yield from self.handlers[:]
        if self.propagate and self.parent:
            yield from self.parent._reachable_handlers()

    def callHandlers(self, record: Any) -> None:
        handlers = [*self._reachable_handlers()] or [package.lastResort]
        for handler in handlers:
            if handler is not None and record.levelno >= handler.level:
                handler.handle(record)
        if handlers == [None] and package.raiseExceptions and not self.manager.emittedNoHandlerWarning:
            self.manager.emittedNoHandlerWarning = True
            sys.stderr.write(f'No handlers could be found for logger "{self.name}"\n')

    def hasHandlers(self) -> bool:
        return any(True for _ in self._reachable_handlers())

    def addHandler(self, hdlr: Handler) -> None:
        self.handlers += [hdlr] * (hdlr not in self.handlers)

    def removeHandler(self, hdlr: Handler) -> None:
        self.handlers = [other for other in self.handlers if other is not hdlr]

    def getChild(self, suffix: str) -> Logger:
        return self.manager.getLogger(suffix if self is self.root else f"{self.name}.{suffix}")

    def getChildren(self) -> set[Logger]:
        own = "" if self is self.root else self.name
        named = list(self.manager.loggerDict.items())
        return {logger for name, logger in named if name.rpartition(".")[0] == own and isinstance(logger, Logger)}

    def __reduce__(self) -> tuple[Any, ...]:
        if self is self.root:
            return package.getLogger, ()
        if package.getLogger(self.name) is not self:
            from pickle import PicklingError

            raise PicklingError("logger cannot be pickled")
        return package.getLogger, (self.name,)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"


class RootLogger(Logger):
    def __init__(self, level: int) -> None:
        super().__init__("root", level)


class PlaceHolder:
    """Stands in Manager.loggerDict for a name that has no logger, but has some below it."""

    def __init__(self, alogger: Logger) -> None:
        self.loggerMap = {alogger: None}

    def append(self, alogger: Logger) -> None:
        self.loggerMap[alogger] = None


def _checked(klass: type[Logger]) -> type[Logger]:
    if not issubclass(klass, Logger):
        raise TypeError(f"logger not derived from logging.Logger: {klass.__name__}")
    return klass


class Manager:
    """Keeps one logger for each name, linked to its nearest ancestor."""

    def __init__(self, rootnode: RootLogger) -> None:
        self.root, self._disable = rootnode, NOTSET
        self.loggerDict: dict[str, Any] = {}
        self.loggerClass: type[Logger] | None = None
        self.logRecordFactory = None
        self.emittedNoHandlerWarning = False

    @property
    def disable(self) -> int:
        return self._disable

    @disable.setter
    def disable(self, level: Any) -> None:
        self._disable = as_level(level)

    def setLoggerClass(self, klass: type[Logger]) -> None:
        self.loggerClass = _checked(klass)

    def setLogRecordFactory(self, factory: Any) -> None:
        self.logRecordFactory = factory

    def _clear_cache(self) -> None:
        """Do nothing, since levels are not cached. Other packages call this after they assign a level."""

    def _link(self, logger: Logger, name: str) -> None:
        """Give a logger its parent, and leave word at the names between the two."""
        while name := name.rpartition(".")[0]:
            above = self.loggerDict.setdefault(name, PlaceHolder(logger))
            if not isinstance(above, PlaceHolder):
                logger.parent = above
                return
            above.append(logger)
        logger.parent = self.root

    def getLogger(self, name: str) -> Logger:
        if not isinstance(name, str):
            raise TypeError("A logger name must be a string")
        with _lock:
            known = self.loggerDict.get(name)
            if known is not None and not isinstance(known, PlaceHolder):
                return known
            logger = self.loggerDict[name] = (self.loggerClass or _logger_class)(name)
            logger.manager = self
            self._link(logger, name)
            for below in known.loggerMap if known else ():
                self._link(below, below.name)
            return logger


_logger_class = Logger


def setLoggerClass(klass: type[Logger]) -> None:
    """Choose the class of the loggers that getLogger makes."""
    global _logger_class
    _logger_class = _checked(klass)


def getLoggerClass() -> type[Logger]:
    return _logger_class


class LoggerAdapter(_Shortcuts):
    """A view of a logger that adds fields to its records, or changes them in process."""

    __class_getitem__: Any = classmethod(GenericAlias)

    def __init__(self, logger: Any, extra: Any = None, merge_extra: bool = False) -> None:
        self.logger, self.extra, self.merge_extra = logger, extra, merge_extra

    def process(self, msg: object, kwargs: dict[str, Any]) -> tuple[object, dict[str, Any]]:
        own = kwargs.get("extra") if self.merge_extra else None
        kwargs["extra"] = {**(self.extra or {}), **own} if own else self.extra
        return msg, kwargs

    def log(self, level: int, msg: object, *args: object, **kwargs: Any) -> None:
        if self.isEnabledFor(level):
            msg, kwargs = self.process(msg, kwargs)
            self.logger.log(level, msg, *args, **kwargs)

    def _log_at(self, level: int, msg: object, args: Any, kwargs: dict[str, Any]) -> None:
        self.log(level, msg, *args, **kwargs)

    def _log(self, level: int, msg: object, args: Any, **kwargs: Any) -> None:
        self.logger._log(level, msg, args, **kwargs)

    def setLevel(self, level: int | str) -> None:
        self.logger.setLevel(level)

    def getEffectiveLevel(self) -> int:
        return self.logger.getEffectiveLevel()

    def isEnabledFor(self, level: int) -> bool:
        return self.logger.isEnabledFor(level)

    def hasHandlers(self) -> bool:
        return self.logger.hasHandlers()

    name = property(lambda self: self.logger.name)
    manager = property(lambda self: self.logger.manager, lambda self, value: setattr(self.logger, "manager", value))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name} ({getLevelName(self.getEffectiveLevel())})>"
