"""Handlers that rotate files, or pass records through buffers, queues and the network."""

import copy
import os
import time

from ._handler import FileHandler, Handler
from ._network import (  # noqa: F401
    DEFAULT_HTTP_LOGGING_PORT, DEFAULT_SOAP_LOGGING_PORT, DEFAULT_TCP_LOGGING_PORT, DEFAULT_UDP_LOGGING_PORT,
    SYSLOG_TCP_PORT, SYSLOG_UDP_PORT, DatagramHandler, HTTPHandler, SMTPHandler, SocketHandler, SysLogHandler,
)  # fmt: skip
from ._record import ERROR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self
del TYPE_CHECKING

_DAY = 24 * 60 * 60
# For each unit of TimedRotatingFileHandler, its seconds and the suffix of old files.
_UNITS = {
    "S": (1, "%Y-%m-%d_%H-%M-%S"),
    "M": (60, "%Y-%m-%d_%H-%M"),
    "H": (3600, "%Y-%m-%d_%H"),
    "D": (_DAY, "%Y-%m-%d"),
    "MIDNIGHT": (_DAY, "%Y-%m-%d"),
} | {f"W{day}": (7 * _DAY, "%Y-%m-%d") for day in range(7)}


def _close_stream(handler: FileHandler) -> None:
    if handler.stream:
        handler.stream.close()
        handler.stream = None


class WatchedFileHandler(FileHandler):
    """Reopens its file after another program has moved or removed it."""

    def reopenIfNeeded(self) -> None:
        path = self.baseFilename
        if self.stream and not (
            os.path.exists(path) and os.path.samestat(os.stat(path), os.fstat(self.stream.fileno()))
        ):
            _close_stream(self)
            self.stream = self._open()

    def emit(self, record: Any) -> None:
        try:
            self.reopenIfNeeded()
        except Exception:
            self.handleError(record)
        else:
            super().emit(record)


class BaseRotatingHandler(FileHandler):
    """Starts a new file now and then. Subclasses define shouldRollover and doRollover."""

    namer: Any = None
    rotator: Any = None
    shouldRollover: Any
    doRollover: Any

    def emit(self, record: Any) -> None:
        try:
            if self.shouldRollover(record):
                self.doRollover()
            super().emit(record)
        except Exception:
            self.handleError(record)

    def rotation_filename(self, default_name: str) -> str:
        return self.namer(default_name) if callable(self.namer) else default_name

    def rotate(self, source: str, dest: str) -> None:
        if callable(self.rotator):
            self.rotator(source, dest)
        elif os.path.exists(source):
            os.replace(source, dest)

    def _is_special_file(self) -> bool:
        return os.path.exists(self.baseFilename) and not os.path.isfile(self.baseFilename)

    def _start_anew(self, backup: str | None) -> None:
        _close_stream(self)
        if backup:
            self.rotate(self.baseFilename, backup)
        self.stream = None if self.delay else self._open()


class RotatingFileHandler(BaseRotatingHandler):
    """Before a file exceeds maxBytes, renames it to NAME.1, NAME.1 to NAME.2 and so on."""

    def __init__(
        self,
        filename: Any,
        mode: str = "a",
        maxBytes: int = 0,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        errors: str | None = None,
    ) -> None:
        super().__init__(filename, "a" if maxBytes > 0 else mode, encoding, delay, errors)
        self.maxBytes, self.backupCount = maxBytes, backupCount

    def shouldRollover(self, record: Any) -> bool:
        if self.maxBytes <= 0 or self._is_special_file():
            return False
        self.stream = self.stream or self._open()
        size = self.stream.tell()
        return size > 0 and size + len(self.format(record)) + 1 >= self.maxBytes

    def doRollover(self) -> None:
        backups = [self.rotation_filename(f"{self.baseFilename}.{n}") for n in range(1, self.backupCount + 1)]
        for newer, older in reversed([*zip(backups, backups[1:])]):
            if os.path.exists(newer):
                os.replace(newer, older)
        self._start_anew(backups[0] if backups else None)


class TimedRotatingFileHandler(BaseRotatingHandler):
    """Renames its file after the start of the period that it covers, when that period ends."""

    def __init__(
        self,
        filename: Any,
        when: str = "h",
        interval: int = 1,
        backupCount: int = 0,
        encoding: str | None = None,
        delay: bool = False,
        utc: bool = False,
        atTime: Any = None,
        errors: str | None = None,
    ) -> None:
        self.when, self.backupCount, self.utc, self.atTime = when.upper(), backupCount, utc, atTime
        if self.when.startswith("W") and self.when not in _UNITS:
            problem = "Invalid day specified for weekly rollover"
            if len(self.when) != 2:
                problem = "You must specify a day for weekly rollover from 0 to 6 (0 is Monday)"
            raise ValueError(f"{problem}: {self.when}")
        if self.when not in _UNITS:
            raise ValueError(f"Invalid rollover interval specified: {self.when}")
        super().__init__(filename, "a", encoding, delay, errors)
        seconds, self.suffix = _UNITS[self.when]
        self.interval = seconds * interval
        started = os.stat(self.baseFilename).st_mtime if os.path.exists(self.baseFilename) else time.time()
        self.rolloverAt = self.computeRollover(int(started))

    def _clock(self, seconds: float) -> time.struct_time:
        return time.gmtime(seconds) if self.utc else time.localtime(seconds)

    def computeRollover(self, currentTime: int) -> int:
        if len(self.when) == 1:
            return currentTime + self.interval
        now, at, period = self._clock(currentTime), self.atTime, _UNITS[self.when][0]
        wanted = at.hour * 3600 + at.minute * 60 + at.second if at else _DAY
        wait = wanted - (now.tm_hour * 3600 + now.tm_min * 60 + now.tm_sec)
        if self.when != "MIDNIGHT":
            wait += (int(self.when[1]) - now.tm_wday) * _DAY
        moment = currentTime + (wait % period or period) + self.interval - period
        # Allow for a change of the clocks meanwhile, unless that skips the very time that is wanted.
        offset = self._clock(moment).tm_gmtoff
        shifted = moment + now.tm_gmtoff - offset
        return shifted if self._clock(shifted).tm_gmtoff == offset else max(moment, shifted)

    def shouldRollover(self, record: Any) -> bool:
        return time.time() >= self.rolloverAt and not self._is_special_file()

    def getFilesToDelete(self) -> list[str]:
        folder, name = os.path.split(self.baseFilename)
        shape = [c.isdigit() or c for c in os.path.basename(self._backup_name(0))]
        backups = sorted(entry for entry in os.listdir(folder) if [c.isdigit() or c for c in entry] == shape)
        own = [entry for entry in backups if self.namer or entry.startswith(name)]
        return [os.path.join(folder, entry) for entry in own[: -self.backupCount or None]]

    def _backup_name(self, start: float) -> str:
        return self.rotation_filename(f"{self.baseFilename}.{time.strftime(self.suffix, self._clock(start))}")

    def doRollover(self) -> None:
        backup = self._backup_name(self.rolloverAt - self.interval)
        if not os.path.exists(backup):  # or else another process has done this
            self._start_anew(backup)
            for path in self.getFilesToDelete() if self.backupCount > 0 else ():
                os.remove(path)
        self.rolloverAt = self.computeRollover(int(time.time()))


class BufferingHandler(Handler):
    """Keeps records until shouldFlush says that it is time to flush."""

    def __init__(self, capacity: int) -> None:
        super().__init__()
        self.capacity = capacity
        self.buffer: list[Any] = []

    def shouldFlush(self, record: Any) -> bool:
        return len(self.buffer) >= self.capacity

    def emit(self, record: Any) -> None:
        self.buffer.append(record)
        if self.shouldFlush(record):
            self.flush()

    def flush(self) -> None:
        self.buffer.clear()

    def close(self) -> None:
        if getattr(self, "flushOnClose", True):
            self.flush()
        super().close()


class MemoryHandler(BufferingHandler):
    """Passes its records to a target when it is full or gets a serious one."""

    def __init__(self, capacity: int, flushLevel: int = ERROR, target: Any = None, flushOnClose: bool = True) -> None:
        super().__init__(capacity)
        self.flushLevel, self.target, self.flushOnClose = flushLevel, target, flushOnClose

    def shouldFlush(self, record: Any) -> bool:
        return record.levelno >= self.flushLevel or super().shouldFlush(record)

    def setTarget(self, target: Any) -> None:
        self.target = target

    def flush(self) -> None:
        with self.lock:
            while self.target and self.buffer:
                self.target.handle(self.buffer.pop(0))

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.target = None


class QueueHandler(Handler):
    """Puts records on a queue, in a form that can be pickled."""

    def __init__(self, queue: Any) -> None:
        super().__init__()
        self.queue = queue
        self.listener: QueueListener | None = None

    def prepare(self, record: Any) -> Any:
        text, flat = self.format(record), copy.copy(record)
        vars(flat).update(message=text, msg=text, args=None, exc_info=None, exc_text=None, stack_info=None)
        return flat

    def enqueue(self, record: Any) -> None:
        self.queue.put_nowait(record)

    def emit(self, record: Any) -> None:
        try:
            self.enqueue(self.prepare(record))
        except Exception:
            self.handleError(record)


class QueueListener:
    """Passes the records on a queue to handlers, from a thread of its own."""

    _sentinel = None

    def __init__(self, queue: Any, *handlers: Handler, respect_handler_level: bool = False) -> None:
        self.queue, self.handlers, self.respect_handler_level = queue, handlers, respect_handler_level
        self._thread: Any = None

    def dequeue(self, block: bool) -> Any:
        return self.queue.get(block)

    def prepare(self, record: Any) -> Any:
        return record

    def handle(self, record: Any) -> None:
        record = self.prepare(record)
        for handler in self.handlers:
            if record.levelno >= handler.level or not self.respect_handler_level:
                handler.handle(record)

    def _serve(self) -> None:
        done = getattr(self.queue, "task_done", bool)
        while (record := self.dequeue(True)) is not self._sentinel:
            self.handle(record)
            done()
        done()

    def start(self) -> None:
        import threading

        if self._thread:
            raise RuntimeError("Listener already started")
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def enqueue_sentinel(self) -> None:
        self.queue.put_nowait(self._sentinel)

    def stop(self) -> None:
        """Wait for the records that are already on the queue."""
        if self._thread:
            self.enqueue_sentinel()
            self._thread.join()
            self._thread = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.stop()
