"""Semaphores that processes share.

Each is a named pipe whose count is the number of bytes in it, which works the
same on every system that krait runs on. One that starts higher than a pipe can
hold, such as that of an unbounded queue, is a file whose length is the count.
"""

from __future__ import annotations

import _posixshmem
import fcntl
import os
import select
import stat
import sys
from _thread import allocate_lock, get_ident
from time import monotonic, sleep

_RECURSIVE_MUTEX = 0
_PIPE_ROOM = 4096
_FIONREAD = 0x541B if sys.platform == "linux" else 0x4004667F


def _path(name: str) -> str:
    return _posixshmem._path(f"krait-sem.{name.lstrip('/')}")


def sem_unlink(name: str) -> None:
    os.unlink(_path(name))


class _Pipe:
    def __init__(self, fd: int) -> None:
        self.fd = fd

    def value(self) -> int:
        return int.from_bytes(fcntl.ioctl(self.fd, _FIONREAD, bytes(4)), sys.byteorder)

    def add(self, n: int) -> bool:
        """Change the count, unless it would go below zero."""
        try:
            return bool(os.read(self.fd, 1) if n < 0 else os.write(self.fd, bytes(n)))
        except BlockingIOError:
            if n < 0:
                return False
            raise

    def wait(self, seconds: float | None) -> None:
        poller = select.poll()
        poller.register(self.fd, select.POLLIN)
        poller.poll(seconds and 1000 * seconds)


class _File(_Pipe):
    _among_threads = allocate_lock()

    def value(self) -> int:
        return os.fstat(self.fd).st_size

    def add(self, n: int) -> bool:
        with self._among_threads:
            fcntl.flock(self.fd, fcntl.LOCK_EX)
            try:
                if enough := self.value() + n >= 0:
                    os.ftruncate(self.fd, self.value() + n)
                return enough
            finally:
                fcntl.flock(self.fd, fcntl.LOCK_UN)

    def wait(self, seconds: float | None) -> None:
        sleep(0.001)


class SemLock:
    SEM_VALUE_MAX = 2**31 - 1
    _fd = -1
    name: str | None

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        if value < 0:
            raise OSError(22, os.strerror(22))
        if value <= _PIPE_ROOM:
            os.mkfifo(_path(name), 0o600)
        else:
            os.close(os.open(_path(name), os.O_CREAT | os.O_EXCL, 0o600))
        self._open(kind, maxvalue, name)
        self._counter.add(value)
        if unlink:
            sem_unlink(name)
            self.name = None

    def _open(self, kind: int, maxvalue: int, name: str) -> None:
        self.handle = self._fd = os.open(_path(name), os.O_RDWR | os.O_NONBLOCK)
        self._counter = (_Pipe if stat.S_ISFIFO(os.fstat(self._fd).st_mode) else _File)(self._fd)
        self.kind, self.maxvalue = kind, maxvalue
        self.name = name
        self._owner = self._held = 0

    @classmethod
    def _rebuild(cls, handle: int, kind: int, maxvalue: int, name: str) -> SemLock:
        self = cls.__new__(cls)
        self._open(kind, maxvalue, name)
        return self

    def __del__(self) -> None:
        if self._fd >= 0:
            os.close(self._fd)

    def _take(self, timeout: float | None) -> bool:
        deadline = monotonic() + (timeout or 0)
        while not self._counter.add(-1):
            if timeout is not None and monotonic() >= deadline:
                return False
            self._counter.wait(None if timeout is None else max(0, deadline - monotonic()))
        return True

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        if not (self.kind == _RECURSIVE_MUTEX and self._is_mine() or self._take(timeout if block else 0)):
            return False
        self._owner = get_ident()
        self._held += 1
        return True

    def release(self) -> None:
        if self.kind == _RECURSIVE_MUTEX and not self._is_mine():
            raise AssertionError("attempt to release recursive lock not owned by thread")
        if self.kind != _RECURSIVE_MUTEX and self._get_value() >= self.maxvalue:
            raise ValueError("semaphore or lock released too many times")
        self._held -= 1
        if self.kind != _RECURSIVE_MUTEX or self._held == 0:
            self._counter.add(1)

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == get_ident()

    def _get_value(self) -> int:
        return self._counter.value()

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self._held = 0
