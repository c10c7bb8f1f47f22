"""Levels, and the record of one event."""

import _thread
import os
import sys
import time
from collections.abc import Mapping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"  # the __module__ of what follows

NOTSET, DEBUG, INFO, WARNING, ERROR, CRITICAL = range(0, 60, 10)
WARN, FATAL = WARNING, CRITICAL

# Other packages use these three by CPython's names.
_nameToLevel = {name: globals()[name] for name in "CRITICAL FATAL ERROR WARN WARNING INFO DEBUG NOTSET".split()}
_levelToName = {level: name for name, level in _nameToLevel.items() if name not in ("FATAL", "WARN")}
_lock = _thread.RLock()  # guards the tree of loggers and their lists of handlers

package: Any = sys.modules["logging"]  # whose variables are settings that a program may assign
_loaded_at = time.time_ns()


def addLevelName(level: int, levelName: str) -> None:
    _nameToLevel[levelName], _levelToName[level] = level, levelName


def getLevelName(level: Any) -> Any:
    """Return the name of a level, or the level of a name."""
    return _levelToName[level] if level in _levelToName else _nameToLevel.get(level, f"Level {level}")


def getLevelNamesMapping() -> dict[str, int]:
    return dict(_nameToLevel)


def as_level(level: object) -> int:
    if isinstance(level, int):
        return level
    if not isinstance(level, str):
        raise TypeError(f"Level not an integer or a valid string: {level!r}")
    if level not in _nameToLevel:
        raise ValueError(f"Unknown level: {level!r}")
    return _nameToLevel[level]


def _current_name(module: str, function: str, default: str | None) -> Any:
    """Name the current thread, process or task, if the module for those is in use."""
    if module not in sys.modules:
        return default
    try:
        current = getattr(sys.modules[module], function)()
        return current.get_name() if module == "asyncio" else current.name
    except AttributeError, RuntimeError:
        return default


class LogRecord:
    """An event. Its attributes are the fields that a format may name."""

    def __init__(
        self,
        name: str | None,
        level: Any,
        pathname: str,
        lineno: int,
        msg: object,
        args: Any,
        exc_info: Any,
        func: str | None = None,
        sinfo: str | None = None,
        **kwargs: Any,
    ) -> None:
        now = time.time_ns()
        self.name, self.msg = name, msg
        self.args = args[0] if args and len(args) == 1 and isinstance(args[0], Mapping) and args[0] else args
        self.levelname, self.levelno = getLevelName(level), level
        self.pathname, self.filename = pathname, os.path.basename(str(pathname))
        self.module = os.path.splitext(self.filename)[0]
        self.exc_info = exc_info
        self.exc_text: str | None = None
        self.stack_info, self.lineno, self.funcName = sinfo, lineno, func
        self.created, self.msecs = now / 1e9, float(now // 10**6 % 1000)
        if int(self.created) > now // 10**9:  # the float has rounded up to the next second
            self.msecs = 0.0
        self.relativeCreated = (now - _loaded_at) / 1e6
        self.thread = _thread.get_ident() if package.logThreads else None
        self.threadName = _current_name("threading", "current_thread", "MainThread") if package.logThreads else None
        self.processName = None
        if package.logMultiprocessing:
            self.processName = _current_name("multiprocessing", "current_process", "MainProcess")
        self.process = os.getpid() if package.logProcesses else None
        self.taskName = _current_name("asyncio", "current_task", None) if package.logAsyncioTasks else None

    def getMessage(self) -> str:
        """Return the message with its arguments filled in."""
        text = str(self.msg)
        return text % self.args if self.args else text

    def __repr__(self) -> str:
        return f'<LogRecord: {self.name}, {self.levelno}, {self.pathname}, {self.lineno}, "{self.msg}">'


_factory: Any = LogRecord


def setLogRecordFactory(factory: Any) -> None:
    """Choose what is called, in place of LogRecord, to make records."""
    global _factory
    _factory = factory


def getLogRecordFactory() -> Any:
    return _factory


def makeLogRecord(dict: dict[str, Any]) -> LogRecord:
    """Make a record from its attributes."""
    record = _factory(None, None, "", 0, "", (), None, None)
    vars(record).update(dict)
    return record
