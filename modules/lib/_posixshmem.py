"""Named shared memory, as files in the directory that the system keeps in memory."""

import os


def _path(name: str) -> str:
    return f"{'/dev/shm' if os.path.isdir('/dev/shm') else '/tmp'}/{name.lstrip('/')}"


def shm_open(path: str, flags: int, mode: int = 0o777) -> int:
    return os.open(_path(path), flags | os.O_NOFOLLOW, mode)


def shm_unlink(path: str, /) -> None:
    os.unlink(_path(path))
