"""Files and anonymous memory, mapped so that they act both as byte arrays and as files."""

import os
from _mmap import *  # noqa: F403
from _mmap import MAP_ANON, MAP_PRIVATE, MAP_SHARED, PROT_READ, PROT_WRITE, _Mapping
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self
del TYPE_CHECKING

ACCESS_DEFAULT, ACCESS_READ, ACCESS_WRITE, ACCESS_COPY = range(4)
error = OSError

_BOTH = PROT_READ | PROT_WRITE
_MODES = {ACCESS_READ: (PROT_READ, MAP_SHARED), ACCESS_WRITE: (_BOTH, MAP_SHARED), ACCESS_COPY: (_BOTH, MAP_PRIVATE)}


def _length_in_file(fd: int, length: int, offset: int) -> int:
    status = os.fstat(fd)
    if status.st_mode >> 12 != 0o10:  # only a regular file has a size
        return length
    if length > 0 and offset + length > status.st_size:
        raise ValueError("mmap length is greater than file size")
    if offset >= status.st_size:
        raise ValueError("mmap offset is greater than file size" if status.st_size else "cannot mmap an empty file")
    return length or status.st_size - offset


class mmap:
    """mmap(fileno, length, flags=MAP_SHARED, prot=PROT_WRITE|PROT_READ, access=ACCESS_DEFAULT, offset=0)"""

    _mapping: Any = None
    _view: Any = None
    _fd = -1
    _position = 0
    _offset: int
    _mode: tuple[int, int]
    _resizable: bool

    def __new__(
        cls, fileno: int, length: int, flags: int = MAP_SHARED, prot: int = _BOTH, access: int = 0, offset: int = 0,
        *, trackfd: bool = True,
    ) -> Self:  # fmt: skip
        if length < 0 or offset < 0:
            raise OverflowError(f"memory mapped {'length' if length < 0 else 'offset'} must be positive")
        if access != ACCESS_DEFAULT:
            if (prot, flags) != (_BOTH, MAP_SHARED):
                raise ValueError("mmap can't specify both access and flags, prot.")
            if access not in _MODES:
                raise ValueError("mmap invalid access parameter.")
            prot, flags = _MODES[access]
        self = super().__new__(cls)
        self._offset, self._mode = offset, (prot, flags | MAP_ANON * (fileno == -1))
        self._resizable = bool(prot & PROT_WRITE) and access != ACCESS_COPY and trackfd
        self._map(fileno, length if fileno == -1 else _length_in_file(fileno, length, offset))
        if trackfd and fileno != -1:
            self._fd = os.dup(fileno)
        return self

    def _map(self, fd: int, length: int) -> None:
        self._mapping = _Mapping(fd, self._offset, length, *self._mode)
        self._view = memoryview(self._mapping)

    def _open(self, writing: bool = False) -> Any:
        if self._view is None:
            raise ValueError("mmap closed or invalid")
        if writing and self._view.readonly:
            raise TypeError("mmap can't modify a readonly memory map.")
        return self._view

    @property
    def closed(self) -> bool:
        return self._view is None

    def close(self) -> None:
        if self._view is not None:
            self._mapping.release()
            self._mapping = self._view = None
        self.__del__()

    def __del__(self) -> None:
        if self._fd != -1:
            os.close(self.__dict__.pop("_fd"))

    def __enter__(self) -> Self:
        self._open()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def __buffer__(self, flags: int, /) -> memoryview:
        return self._open()[:]

    def __len__(self) -> int:
        return len(self._open())

    def __getitem__(self, key: Any) -> Any:
        view = self._open()
        if type(key) is slice:
            return view[key].tobytes()
        if not -len(view) <= index(key) < len(view):
            raise IndexError("mmap index out of range")
        return view[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        view = self._open(writing=True)
        if type(key) is slice:
            value = memoryview(value).cast("B")
            if len(value) != len(view[key]):
                raise IndexError("mmap slice assignment is wrong size")
        elif not -len(view) <= index(key) < len(view):
            raise IndexError("mmap index out of range")
        elif not 0 <= index(value) < 256:
            raise ValueError("mmap item value must be in range(0, 256)")
        view[key] = value

    def __iter__(self) -> Any:
        return (self[i : i + 1] for i in range(len(self)))

    def _search(self, text: Any, start: int | None, end: int | None, last: bool) -> int:
        start, end, _ = slice(self._position if start is None else start, end).indices(len(self))
        return self._mapping.find(text, start, end, last)

    def find(self, sub: Any, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(sub, start, end, False)

    def rfind(self, sub: Any, start: int | None = None, end: int | None = None, /) -> int:
        return self._search(sub, start, end, True)

    def read(self, n: int | None = None, /) -> bytes:
        data: bytes = self[self._position : None if n is None or n < 0 else self._position + n]
        self._position += len(data)
        return data

    def read_byte(self) -> int:
        if not (data := self.read(1)):
            raise ValueError("read byte out of range")
        return data[0]

    def readline(self) -> bytes:
        end = self.find(b"\n")
        return self.read(None if end < 0 else end + 1 - self._position)

    def write(self, data: Any, /) -> int:
        view, data = self._open(writing=True), memoryview(data).cast("B")
        if self._position + len(data) > len(view):
            raise ValueError("data out of range")
        view[self._position : self._position + len(data)] = data
        self._position += len(data)
        return len(data)

    def write_byte(self, byte: int, /) -> None:
        if self._position >= len(self._open(writing=True)):
            raise ValueError("write byte out of range")
        self.write(bytes([byte]))

    def move(self, dest: int, src: int, count: int, /) -> None:
        view = self._open(writing=True)
        if min(dest, src, count) < 0 or max(dest, src) + count > len(view):
            raise ValueError("source, destination, or count out of range")
        view[dest : dest + count] = view[src : src + count]

    def seek(self, pos: int, whence: int = 0, /) -> int:
        if whence not in range(3):
            raise ValueError("unknown seek type")
        target = index(pos) + (0, self._position, len(self))[whence]
        if not 0 <= target <= len(self):
            raise ValueError("seek out of range")
        self._position = target
        return target

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        self._open()
        return self._position

    def size(self) -> int:
        self._open()
        return os.fstat(self._fd).st_size

    def flush(self, offset: int = 0, size: int | None = None, /) -> None:
        end = len(self) if size is None else offset + size
        if not 0 <= offset <= end <= len(self):
            raise ValueError("flush values out of range")
        self._mapping.flush(offset, end)

    def madvise(self, option: int, start: int = 0, length: int | None = None, /) -> None:
        if not 0 <= start < len(self):
            raise ValueError("madvise start out of bounds")
        self._mapping.advise(option, start, len(self) if length is None else start + length)

    def resize(self, newsize: int, /) -> None:
        old = self._open()
        if not self._resizable:
            raise TypeError("mmap can't resize a readonly or copy-on-write memory map.")
        if newsize <= 0:
            raise ValueError("new size out of range")
        if self._fd != -1:
            os.ftruncate(self._fd, self._offset + newsize)
        self._map(self._fd, newsize)
        if self._mode[1] & (MAP_ANON | MAP_PRIVATE):
            self._view[: len(old)] = old[:newsize]
        old.obj.release()
