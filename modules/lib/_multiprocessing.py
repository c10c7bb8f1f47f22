"""Semaphores that processes share.

Each lives in a mapped file that has no name, so that none can outlast its processes.
A child gets the file's descriptor.
"""

import _posixshmem
import mmap
import os
import sys
from _semaphore import give, take
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RECURSIVE_MUTEX = 0
_SIZE = 8


class _Descriptor(int):
    def __reduce__(self) -> Any:
        from multiprocessing.reduction import DupFd

        return _inherit, (DupFd(int(self)),)


def _inherit(shared: Any) -> int:
    return shared.detach()


def sem_unlink(name: str) -> None:
    _posixshmem.shm_unlink(name)


class SemLock:
    SEM_VALUE_MAX = 2**31 - 1
    name = None
    handle = -1

    def __init__(self, kind: int, value: int, maxvalue: int, name: str, unlink: bool) -> None:
        if not 0 <= value <= self.SEM_VALUE_MAX:
            raise OSError(22, os.strerror(22))
        fd = _posixshmem.shm_open(name, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)
        sem_unlink(name)
        os.write(fd, value.to_bytes(4, sys.byteorder).ljust(_SIZE, b"\0"))
        self._open(fd, kind, maxvalue)

    def _open(self, fd: int, kind: int, maxvalue: int) -> None:
        self.handle, self.kind, self.maxvalue = _Descriptor(fd), kind, maxvalue
        self._memory = memoryview(mmap.mmap(fd, _SIZE, trackfd=False)).cast("i")
        self._owner = self._held = 0

    @classmethod
    def _rebuild(cls, handle: int, kind: int, maxvalue: int, name: str | None) -> SemLock:
        self = cls.__new__(cls)
        self._open(handle, kind, maxvalue)
        return self

    def __reduce__(self) -> Any:
        return self._rebuild, (self.handle, self.kind, self.maxvalue, None)

    def __del__(self) -> None:
        if self.handle >= 0:
            os.close(self.handle)

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        patience = 0.0 if not block else float("inf") if timeout is None else timeout
        if not (self.kind == _RECURSIVE_MUTEX and self._is_mine() or take(self._memory, patience)):
            return False
        self._owner = get_ident()
        self._held += 1
        return True

    def release(self) -> None:
        if self.kind == _RECURSIVE_MUTEX and not self._is_mine():
            raise AssertionError("attempt to release recursive lock not owned by thread")
        self._held -= 1
        if (self.kind != _RECURSIVE_MUTEX or self._held == 0) and not give(self._memory, self.maxvalue):
            self._held += 1
            raise ValueError("semaphore or lock released too many times")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *exc_info: object) -> None:
        self.release()

    def _count(self) -> int:
        return self._held

    def _is_mine(self) -> bool:
        return self._held > 0 and self._owner == get_ident()

    def _get_value(self) -> int:
        return self._memory[0]

    def _is_zero(self) -> bool:
        return self._memory[0] == 0

    def _after_fork(self) -> None:
        self._held = 0
