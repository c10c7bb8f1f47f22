"""Report events through a tree of named loggers, to handlers that format and deliver them."""

import atexit
import sys
import weakref  # noqa: F401  (callers of shutdown reach it through this module)

from ._format import BASIC_FORMAT, BufferingFormatter, Formatter
from ._format import PercentStyle, StrFormatStyle, StringTemplateStyle  # noqa: F401
from ._handler import FileHandler, Filter, Handler, NullHandler, StreamHandler, _StderrHandler
from ._handler import Filterer, _handlerList, _handlers  # noqa: F401
from ._handler import getHandlerByName, getHandlerNames, shutdown
from ._logger import Logger, LoggerAdapter, Manager, RootLogger, getLoggerClass, setLoggerClass
from ._logger import PlaceHolder  # noqa: F401
from ._record import (
    CRITICAL, DEBUG, ERROR, FATAL, INFO, NOTSET, WARN, WARNING, LogRecord, addLevelName, getLevelName,
    getLevelNamesMapping, getLogRecordFactory, makeLogRecord, setLogRecordFactory,
)  # fmt: skip
from ._record import _levelToName, _lock, _nameToLevel  # noqa: F401
from ._record import as_level as _checkLevel  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "BASIC_FORMAT", "BufferingFormatter", "CRITICAL", "DEBUG", "ERROR", "FATAL", "FileHandler", "Filter",
    "Formatter", "Handler", "INFO", "LogRecord", "Logger", "LoggerAdapter", "NOTSET", "NullHandler",
    "StreamHandler", "WARN", "WARNING", "addLevelName",
    "basicConfig", "captureWarnings", "critical", "debug", "disable", "error", "exception", "fatal",
    "getLevelName", "getLogger", "getLoggerClass", "info", "log", "makeLogRecord", "setLoggerClass", "shutdown",
    "warn", "warning", "getLogRecordFactory", "setLogRecordFactory", "lastResort", "raiseExceptions",
    "getLevelNamesMapping", "getHandlerByName", "getHandlerNames",
]  # fmt: skip

logThreads = logProcesses = logMultiprocessing = logAsyncioTasks = True  # what records are to tell
_srcfile = __file__
raiseExceptions = True  # whether a fault in a handler is printed
lastResort: Handler | None = _StderrHandler(WARNING)  # used where a record finds no handler

root = Logger.root = RootLogger(WARNING)
Logger.manager = Manager(root)

_plain_showwarning: list[Any] = []  # set while warnings are captured
_BASIC_FORMATS = {"%": BASIC_FORMAT, "{": "{levelname}:{name}:{message}", "$": "${levelname}:${name}:${message}"}

atexit.register(shutdown)


def getLogger(name: str | None = None) -> Logger:
    """Return the logger with a dotted name, making it if need be. The default is the root."""
    return root if not name or isinstance(name, str) and name == root.name else Logger.manager.getLogger(name)


def basicConfig(
    *,
    filename: Any = None,
    filemode: str = "a",
    format: str | None = None,
    datefmt: str | None = None,
    style: str = "%",
    level: int | str | None = None,
    stream: Any = None,
    handlers: Any = None,
    force: bool = False,
    encoding: str | None = None,
    errors: str | None = "backslashreplace",
    **unknown: Any,
) -> None:
    """Give the root logger a handler, unless it has one and force is false."""
    for old in root.handlers[:] if force else ():
        root.removeHandler(old)
        old.close()
    if root.handlers:
        return
    if handlers is not None and (stream or filename):
        raise ValueError("'stream' or 'filename' should not be specified together with 'handlers'")
    if stream and filename:
        raise ValueError("'stream' and 'filename' should not be specified together")
    formatter = Formatter(_BASIC_FORMATS.get(style) if format is None else format, datefmt, style)
    if filename:
        handlers = [FileHandler(filename, filemode, encoding, errors=None if "b" in filemode else errors)]
    elif handlers is None:
        handlers = [StreamHandler(stream)]
    for handler in handlers:
        if handler.formatter is None:
            handler.setFormatter(formatter)
        root.addHandler(handler)
    if level is not None:
        root.setLevel(level)
    if unknown:
        raise ValueError(f"Unrecognised argument(s): {', '.join(unknown)}")


def _ready_root() -> Logger:
    if not root.handlers:
        basicConfig()
    return root


def log(level: int, msg: object, *args: object, **kwargs: Any) -> None:
    """Log on the root logger, configuring it first if need be."""
    _ready_root().log(level, msg, *args, **kwargs)


def debug(msg: object, *args: object, **kwargs: Any) -> None:
    _ready_root().debug(msg, *args, **kwargs)


def info(msg: object, *args: object, **kwargs: Any) -> None:
    _ready_root().info(msg, *args, **kwargs)


def warning(msg: object, *args: object, **kwargs: Any) -> None:
    _ready_root().warning(msg, *args, **kwargs)


def error(msg: object, *args: object, **kwargs: Any) -> None:
    _ready_root().error(msg, *args, **kwargs)


def critical(msg: object, *args: object, **kwargs: Any) -> None:
    _ready_root().critical(msg, *args, **kwargs)


fatal = critical


def exception(msg: object, *args: object, exc_info: Any = True, **kwargs: Any) -> None:
    error(msg, *args, exc_info=exc_info, **kwargs)


def warn(msg: object, *args: object, **kwargs: Any) -> None:
    import warnings

    warnings.warn("The 'warn' function is deprecated, use 'warning' instead", DeprecationWarning, 2)
    warning(msg, *args, **kwargs)


def disable(level: int = CRITICAL) -> None:
    """Drop everything at or below a level, whatever the loggers' own levels."""
    root.manager.disable = level


def currentframe() -> Any:
    return sys._getframe(1)


def captureWarnings(capture: bool) -> None:
    """Start or stop sending warnings to the logger 'py.warnings'."""
    import warnings

    def to_log(message: Any, category: Any, filename: str, lineno: int, file: Any = None, line: Any = None) -> None:
        if file is not None:
            return _plain_showwarning[0](message, category, filename, lineno, file, line)
        logger = getLogger("py.warnings")
        if not logger.handlers:
            logger.addHandler(NullHandler())
        logger.warning(warnings.formatwarning(message, category, filename, lineno, line))

    if capture and not _plain_showwarning:
        _plain_showwarning.append(warnings.showwarning)
        warnings.showwarning = to_log
    elif _plain_showwarning and not capture:
        warnings.showwarning = _plain_showwarning.pop()
