"""Filters, and the handlers that deliver records to streams and files."""

import _thread
import os
import sys
from types import GenericAlias

from _weakref import ref

from ._format import default_formatter
from ._record import NOTSET, LogRecord, as_level, getLevelName

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"  # the __module__ of what follows

_live: list[ref[Handler]] = []  # oldest first


def _handlers() -> list[Handler]:
    return [handler for reference in _live[:] if (handler := reference()) is not None]


def getHandlerByName(name: str) -> Handler | None:
    return next((h for h in reversed(_handlers()) if h.name == name and not h._closed), None)


def getHandlerNames() -> frozenset[str]:
    return frozenset(h.name for h in _handlers() if h.name and not h._closed)


def shutdown() -> None:
    """Flush and close every handler. This happens by itself at exit."""
    for handler in reversed(_handlers()):
        try:
            if getattr(handler, "flushOnClose", True):
                handler.flush()
            handler.close()
        except OSError, ValueError:
            continue  # its stream is closed already


class Filter:
    """Passes the records of one logger and of those below it."""

    def __init__(self, name: str = "") -> None:
        self.name, self.nlen = name, len(name)

    def filter(self, record: Any) -> Any:
        return not self.name or f"{record.name}.".startswith(self.name + ".")


class Filterer:
    """Holds filters: objects with a filter method, or functions."""

    def __init__(self) -> None:
        self.filters: list[Any] = []

    def addFilter(self, filter: Any) -> None:
        self.filters += [filter] * (filter not in self.filters)

    def removeFilter(self, filter: Any) -> None:
        self.filters[:] = [other for other in self.filters if other != filter]

    def filter(self, record: Any) -> Any:
        """Return the record, or the one that a filter puts in its place, or False."""
        for each in self.filters:
            if not (verdict := getattr(each, "filter", each)(record)):
                return False
            record = verdict if isinstance(verdict, LogRecord) else record
        return record

    def _admit(self, record: Any) -> Any:
        verdict = self.filter(record)
        return verdict if isinstance(verdict, LogRecord) else verdict and record


class Handler(Filterer):
    """Delivers records somewhere. A subclass defines emit."""

    def __init__(self, level: int | str = NOTSET) -> None:
        super().__init__()
        self.level = as_level(level)
        self.name: str | None = None
        self.formatter: Any = None
        self._closed = False
        self.createLock()
        _live.append(ref(self, _live.remove))

    def get_name(self) -> str | None:
        return self.name

    def set_name(self, name: str) -> None:
        self.name = name

    def createLock(self) -> None:
        self.lock: Any = _thread.RLock()

    def acquire(self) -> None:
        if self.lock:
            self.lock.acquire()

    def release(self) -> None:
        if self.lock:
            self.lock.release()

    def setLevel(self, level: int | str) -> None:
        self.level = as_level(level)

    def setFormatter(self, fmt: Any) -> None:
        self.formatter = fmt

    def format(self, record: Any) -> str:
        return (self.formatter or default_formatter).format(record)

    def emit(self, record: Any) -> None:
        raise NotImplementedError("emit must be implemented by Handler subclasses")

    def handle(self, record: Any) -> Any:
        """Emit a record, under the lock, if the filters pass it."""
        if admitted := self._admit(record):
            self.acquire()
            try:
                self.emit(admitted)
            finally:
                self.release()
        return admitted

    def flush(self) -> None:
        """Write out anything buffered."""

    def close(self) -> None:
        self._closed = True

    def handleError(self, record: Any) -> None:
        """Report, on sys.stderr, the exception that emit is handling."""
        if not (sys.modules["logging"].raiseExceptions and sys.stderr):
            return
        import traceback

        from ._logger import calling_frame

        stack = "".join(traceback.format_stack(calling_frame(1)))
        details = f"Message: {traceback._stack.text_of(record.msg, 'message', repr)}\nArguments: {record.args}\n"
        sys.stderr.write(f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n{stack}{details}")

    def _destination(self) -> object:
        return ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._destination()}".rstrip() + f" ({getLevelName(self.level)})>"


class NullHandler(Handler):
    """Discards records, so that a library's loggers do not fall back on sys.stderr."""

    def emit(self, record: Any) -> None:
        pass


class StreamHandler(Handler):
    """Writes to a stream, by default sys.stderr, which it never closes."""

    __class_getitem__: Any = classmethod(GenericAlias)

    terminator = "\n"

    def __init__(self, stream: Any = None) -> None:
        Handler.__init__(self)
        self.stream: Any = sys.stderr if stream is None else stream

    def flush(self) -> None:
        with self.lock:
            if hasattr(self.stream, "flush"):
                self.stream.flush()

    def emit(self, record: Any) -> None:
        try:
            self.stream.write(self.format(record) + self.terminator)
            self.flush()
        except Exception as error:
            if isinstance(error, RecursionError):
                raise
            self.handleError(record)

    def setStream(self, stream: Any) -> Any:
        """Switch streams. Return the old one, or None if it is the same."""
        with self.lock:
            self.flush()
            old, self.stream = self.stream, stream
        return None if old is stream else old

    def _destination(self) -> object:
        return getattr(self.stream, "name", "")


class StderrHandler(StreamHandler):
    """Writes to whatever sys.stderr is at the time."""

    stream: Any = property(lambda self: sys.stderr)

    def __init__(self, level: int = NOTSET) -> None:
        Handler.__init__(self, level)


class FileHandler(StreamHandler):
    """Writes to a file. With delay, the file is opened for the first record."""

    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        self.baseFilename = os.path.abspath(filename)
        self.mode, self.encoding, self.errors, self.delay = mode, encoding, errors, delay
        stream = None if delay else self._open()
        Handler.__init__(self)
        self.stream = stream

    def _open(self) -> Any:
        return open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: Any) -> None:
        if self.stream is None:
            if self._closed and self.mode == "w":
                return  # opening it again would erase it
            self.stream = self._open()
        super().emit(record)

    def close(self) -> None:
        with self.lock:
            stream, self.stream = self.stream, None
            super().close()
            if stream:
                stream.close()

    def _destination(self) -> object:
        return self.baseFilename
