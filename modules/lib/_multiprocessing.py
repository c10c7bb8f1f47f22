"""Semaphores that processes share.

Each is a named pipe whose count is the number of bytes in it, which works the
same on every system that krait runs on.
"""

from __future__ import annotations

import _posixshmem
import fcntl
import os
import select
import sys
from _thread import get_ident
from time import monotonic

_RECURSIVE_MUTEX = 0
_FIONREAD = 0x541B if sys.platform == "linux" else 0x4004667F


def _path(name: str) -> str:
    return _posixshmem._path(f"krait-sem.{name.lstrip('/')}")


def sem_unlink(name: str) -> None:
    os.unlink(_path(name))


class SemLock:
    SEM_VALUE_MAX = 2**31 - 1
    _fd = -1

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        if not 0 <= value <= 16384:
            raise ValueError("krait's shared semaphores start between 0 and 16384")
        os.mkfifo(_path(name), 0o600)
        self._open(kind, maxvalue, name)
        os.write(self._fd, bytes(value))
        if unlink:
            sem_unlink(name)
            self.name = None

    def _open(self, kind: int, maxvalue: int, name: str) -> None:
        self.handle = self._fd = os.open(_path(name), os.O_RDWR | os.O_NONBLOCK)
        self.kind, self.maxvalue = kind, maxvalue
        self.name: str | None = name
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
        while True:
            try:
                return bool(os.read(self._fd, 1))
            except BlockingIOError:
                if timeout is not None and monotonic() >= deadline:
                    return False
            poller = select.poll()
            poller.register(self._fd, select.POLLIN)
            poller.poll(None if timeout is None else max(0, 1000 * (deadline - monotonic())))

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
            os.write(self._fd, b"\0")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == get_ident()

    def _get_value(self) -> int:
        return int.from_bytes(fcntl.ioctl(self._fd, _FIONREAD, bytes(4)), sys.byteorder)

    def _is_zero(self) -> bool:
        return self._get_value() == 0

    def _after_fork(self) -> None:
        self._held = 0
