"""Filters, and the handlers that deliver records to streams and files."""

import _thread
import io
import os
import sys
from types import GenericAlias
from weakref import WeakValueDictionary, ref

from ._format import default_formatter
from ._record import NOTSET, LogRecord, as_level, getLevelName, package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__name__ = "logging"  # the __module__ of what follows

# Other packages use these two by CPython's names.
_handlerList: list[ref[Handler]] = []  # oldest first
_handlers: WeakValueDictionary[str, Handler] = WeakValueDictionary()


def _forget(reference: ref[Handler], known: list[ref[Handler]] = _handlerList) -> None:
    if reference in known:
        known.remove(reference)


def getHandlerByName(name: str) -> Handler | None:
    return _handlers.get(name)


def getHandlerNames() -> frozenset[str]:
    return frozenset(_handlers)


def shutdown(handlerList: list[ref[Handler]] = _handlerList) -> None:
    """Flush and close every handler. This happens by itself at exit."""
    for handler in filter(None, (reference() for reference in handlerList[::-1])):
        try:
            handler.acquire()
            if getattr(handler, "flushOnClose", True):
                handler.flush()
            handler.close()
        except BaseException as error:
            already_closed = isinstance(error, OSError | ValueError)
            if package.raiseExceptions and not already_closed:
                raise
        finally:
            handler.release()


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
        self._name: str | None = None
        self.formatter: Any = None
        self._closed = False
        self.createLock()
        _handlerList.append(ref(self, _forget))

    def get_name(self) -> str | None:
        return self._name

    def set_name(self, name: str | None) -> None:
        self._unregister()
        self._name = name
        if name:
            _handlers[name] = self

    name = property(get_name, set_name)

    def _unregister(self) -> None:
        if self._name:
            _handlers.pop(self._name, None)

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
        self._unregister()

    def handleError(self, record: Any) -> None:
        """Report, on sys.stderr, the exception that emit is handling."""
        if not (package.raiseExceptions and sys.stderr):
            return
        import traceback

        from ._logger import calling_frame

        report = f"--- Logging error ---\n{traceback.format_exc()}Call stack:\n"
        report += "".join(traceback.format_stack(calling_frame(1)))
        try:
            report += f"Message: {record.msg!r}\nArguments: {record.args}\n"
        except Exception:
            report += "Unable to print the message and arguments - possible formatting error.\n"
            report += "Use the traceback above to help find the error.\n"
        try:
            sys.stderr.write(report)
        except OSError:
            return  # there is nowhere left to report to

    def _destination(self) -> object:
        return ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._destination()}".rstrip() + f" ({getLevelName(self.level)})>"


class NullHandler(Handler):
    """Discards records, so that a library's loggers do not fall back on sys.stderr."""

    def handle(self, record: Any) -> None:
        pass

    def emit(self, record: Any) -> None:
        pass

    def createLock(self) -> None:
        self.lock = None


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
        if stream is self.stream:
            return None
        with self.lock:
            self.flush()
            old, self.stream = self.stream, stream
        return old

    def _destination(self) -> object:
        return getattr(self.stream, "name", "")


class _StderrHandler(StreamHandler):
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
        self.mode, self.errors, self.delay = mode, errors, delay
        self.encoding = encoding if "b" in mode else io.text_encoding(encoding)
        stream = None if delay else self._open()
        Handler.__init__(self)
        self.stream = stream

    def _open(self) -> Any:
        return io.open(self.baseFilename, self.mode, encoding=self.encoding, errors=self.errors)

    def emit(self, record: Any) -> None:
        if self.stream is None:
            if self._closed and self.mode == "w":
                return  # opening it again would erase it
            try:
                self.stream = self._open()
            except Exception:
                return self.handleError(record)
        super().emit(record)

    def close(self) -> None:
        with self.lock:
            stream, self.stream = self.stream, None
            super().close()
            if stream:
                stream.close()

    def _destination(self) -> object:
        return self.baseFilename
