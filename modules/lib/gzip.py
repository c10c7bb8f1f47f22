"""Files and bytes in the gzip format of RFC 1952."""

import builtins
import io
import os
import struct
import time
import zlib

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["BadGzipFile", "GzipFile", "compress", "decompress", "open"]

READ, WRITE = "rb", "wb"
FTEXT, FHCRC, FEXTRA, FNAME, FCOMMENT = 1, 2, 4, 8, 16
_MAGIC = b"\x1f\x8b"
_CHUNK = 1 << 16


class BadGzipFile(OSError):
    """The data is not in the gzip format, or is damaged."""


class _Reader(io.RawIOBase):
    """The contents of the members of a file, one after another."""

    def __init__(self, source: Any) -> None:
        self._source = source
        self.mtime: int | None = None
        self._reset()

    def _reset(self) -> None:
        self._input = b""
        self._member: Any = None
        self._position = self._crc = self._size = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._position

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END:
            while self.read(_CHUNK):
                pass
        target = offset + (0 if whence == io.SEEK_SET else self._position)
        if target < self._position:
            self._source.seek(0)
            self._reset()
        while self._position < target and self.read(min(_CHUNK, target - self._position)):
            pass
        return self._position

    def _has(self, count: int) -> bool:
        while len(self._input) < count and (more := self._source.read(_CHUNK)):
            self._input += more
        return len(self._input) >= count

    def _need(self, count: int) -> None:
        if not self._has(count):
            raise EOFError("Compressed file ended before the end-of-stream marker was reached")

    def _take(self, count: int) -> bytes:
        self._need(count)
        taken, self._input = self._input[:count], self._input[count:]
        return taken

    def _begin_member(self) -> None:
        if not self._has(2) or not self._input.startswith(_MAGIC):
            raise BadGzipFile(f"Not a gzipped file ({self._input[:2]!r})")
        method, flags, self.mtime = struct.unpack("<2xBBI2x", self._take(10))
        if method != zlib.DEFLATED:
            raise BadGzipFile("Unknown compression method")
        if flags & FEXTRA:
            self._take(int.from_bytes(self._take(2), "little"))
        for text_field in FNAME, FCOMMENT:
            while flags & text_field and self._take(1) != b"\0":
                pass
        if flags & FHCRC:
            self._take(2)
        self._member, self._crc, self._size = zlib.decompressobj(-zlib.MAX_WBITS), 0, 0

    def _end_member(self) -> None:
        crc, size = struct.unpack("<II", self._take(8))
        if crc != self._crc:
            raise BadGzipFile(f"CRC check failed {crc:#x} != {self._crc:#x}")
        if size != self._size % 2**32:
            raise BadGzipFile("Incorrect length of data produced")
        while self._has(1) and not self._input[0]:  # padding
            self._input = self._input.lstrip(b"\0")
        self._member = None

    def readinto(self, buffer: Any) -> int:
        data = self.take_some(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def take_some(self, limit: int) -> bytes:
        """Return at most limit bytes, and none only at the end."""
        data = b""
        while limit and not data:
            if self._member is not None and self._member.eof:
                self._end_member()
            if self._member is None:
                if not self._has(1):
                    break
                self._begin_member()
            self._need(1)
            data = self._member.decompress(self._input, limit)
            self._input = self._member.unused_data if self._member.eof else self._member.unconsumed_tail
        self._crc = zlib.crc32(data, self._crc)
        self._size += len(data)
        self._position += len(data)
        return data


def _header(path: Any, level: int, mtime: float | None) -> bytes:
    try:
        name = os.path.basename(path)
        name = (name if isinstance(name, bytes) else name.encode("latin-1")).removesuffix(b".gz")
    except UnicodeEncodeError:
        name = b""
    stamp = int(time.time() if mtime is None else mtime)
    fixed = struct.pack("<BBIBB", zlib.DEFLATED, FNAME if name else 0, stamp, {9: 2, 1: 4}.get(level, 0), 255)
    return _MAGIC + fixed + (name + b"\0" if name else b"")


class GzipFile(io.BufferedIOBase):
    """A binary file that is compressed as it is written, or decompressed as it is read."""

    fileobj: Any = None
    myfileobj: Any = None  # fileobj, if this object opened it

    def __init__(
        self, filename: Any = None, mode: Any = None, compresslevel: int = 9, fileobj: Any = None, mtime: Any = None
    ) -> None:
        if mode and (mode[0] not in "rwax" or "t" in mode or "U" in mode):
            raise ValueError(f"Invalid mode: {mode!r}")
        if fileobj is None:
            fileobj = self.myfileobj = builtins.open(filename, (mode or "r").replace("b", "") + "b")  # noqa: SIM115
        name = getattr(fileobj, "name", "") if filename is None else os.fspath(filename)
        self.name = name if isinstance(name, (str, bytes)) else ""
        self.mode = READ if (mode or getattr(fileobj, "mode", READ)).startswith("r") else WRITE
        self._raw = _Reader(fileobj)
        self._reader = io.BufferedReader(self._raw, _CHUNK)
        if self.mode == WRITE:
            if not mode:
                import warnings

                advice = "Specify the mode argument for opening it for writing."
                warnings.warn(f"GzipFile was opened for writing, but this will change in future Python releases.  {advice}", FutureWarning, 2)
            self._compressor = zlib.compressobj(compresslevel, zlib.DEFLATED, -zlib.MAX_WBITS)
            self._crc = self._size = 0
            fileobj.write(_header(self.name, compresslevel, mtime))
        self.fileobj = fileobj

    def _require(self, mode: str, method: str) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")
        if mode != self.mode:
            raise OSError(9, f"{method}() on {'read' if mode == WRITE else 'write'}-only GzipFile object")

    @property
    def mtime(self) -> int | None:
        """The time in the header that was read last."""
        return self._raw.mtime

    @property
    def closed(self) -> bool:
        """Whether close() has been called."""
        return self.fileobj is None

    def __repr__(self) -> str:
        return f"<gzip {repr(self.fileobj)[1:-1]} {id(self):#x}>"

    def readable(self) -> bool:
        """Return whether the file is open for reading."""
        return self.mode == READ

    def writable(self) -> bool:
        """Return whether the file is open for writing."""
        return self.mode == WRITE

    def seekable(self) -> bool:
        """Return True, although seeking works by reading again or by writing zeros."""
        return True

    def fileno(self) -> int:
        """Return the descriptor of the compressed file."""
        return int(self.fileobj.fileno())

    def read(self, size: int | None = -1) -> bytes:
        """Read size bytes, or all that are left."""
        self._require(READ, "read")
        return self._reader.read(size)

    def read1(self, size: int = -1) -> bytes:
        """Read at most size bytes, with as little work as possible."""
        self._require(READ, "read1")
        return self._reader.read1(size)

    def peek(self, n: int) -> bytes:
        """Return some of the next bytes without moving on."""
        self._require(READ, "peek")
        return self._reader.peek(n)

    def readline(self, size: int | None = -1) -> bytes:
        """Read one line."""
        self._require(READ, "readline")
        return self._reader.readline(size)

    def write(self, data: Any) -> int:
        """Compress and write a bytes-like object."""
        self._require(WRITE, "write")
        size = memoryview(data).nbytes
        if output := self._compressor.compress(data):
            self.fileobj.write(output)
        self._crc, self._size = zlib.crc32(data, self._crc), self._size + size
        return size

    def flush(self, zlib_mode: int = zlib.Z_SYNC_FLUSH) -> None:
        """Write out all that has been compressed so far."""
        self._require(self.mode, "flush")
        if self.mode == WRITE:
            self.fileobj.write(self._compressor.flush(zlib_mode))
            self.fileobj.flush()

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        """Move to a position in the uncompressed data. A writer can only go forward."""
        self._require(self.mode, "seek")
        if self.mode == READ:
            return self._reader.seek(offset, whence)
        if whence == io.SEEK_END:
            raise ValueError("Seek from end not supported")
        gap = offset - self._size if whence == io.SEEK_SET else offset
        if gap < 0:
            raise OSError("Negative seek in write mode")
        self.write(bytes(gap))
        return self._size

    def rewind(self) -> None:
        """Go back to the start of a file that is being read."""
        if self.mode != READ:
            raise OSError("Can't rewind in write mode")
        self.seek(0)

    def close(self) -> None:
        """Finish the stream. A file object that was passed in stays open."""
        target, self.fileobj = self.fileobj, None
        if target is None:
            return
        try:
            if self.mode == WRITE:
                target.write(self._compressor.flush() + struct.pack("<II", self._crc, self._size % 2**32))
        finally:
            owned, self.myfileobj = self.myfileobj, None
            if owned:
                owned.close()


def open(
    filename: Any,
    mode: str = "rb",
    compresslevel: int = 9,
    encoding: Any = None,
    errors: Any = None,
    newline: Any = None,
) -> Any:
    """Open a path or a file object, in binary mode or, with t, in text mode."""
    if "t" in mode and "b" in mode:
        raise ValueError(f"Invalid mode: {mode!r}")
    for name, value in {"encoding": encoding, "errors": errors, "newline": newline}.items():
        if value is not None and "t" not in mode:
            raise ValueError(f"Argument '{name}' not supported in binary mode")
    if isinstance(filename, (str, bytes, os.PathLike)):
        path, file = filename, None
    elif hasattr(filename, "read") or hasattr(filename, "write"):
        path, file = None, filename
    else:
        raise TypeError("filename must be a str or bytes object, or a file")
    binary: Any = GzipFile(path, mode.replace("t", ""), compresslevel, file)
    return io.TextIOWrapper(binary, encoding, errors, newline) if "t" in mode else binary


def compress(data: Any, compresslevel: int = 9, *, mtime: float | None = 0) -> bytes:
    """Return data as one gzip member. An mtime of None means now."""
    return _header("", compresslevel, mtime) + zlib.compress(data, compresslevel, 16 + zlib.MAX_WBITS)[10:]


def decompress(data: Any) -> bytes:
    """Return the contents of all the members in data."""
    reader = _Reader(io.BytesIO(data))
    return b"".join(iter(lambda: reader.take_some(1 << 30), b""))


def main() -> None:
    """Compress or decompress the files on the command line, and keep the originals."""
    import argparse
    import shutil
    import sys

    parser = argparse.ArgumentParser(description=main.__doc__, color=True)
    choice = parser.add_mutually_exclusive_group().add_argument
    choice("--fast", dest="level", action="store_const", const=1, default=6, help="compress faster")
    choice("--best", dest="level", action="store_const", const=9, help="compress better")
    choice("-d", "--decompress", action="store_true")
    parser.add_argument("args", nargs="*", default=["-"], metavar="file")
    options = parser.parse_args()
    for name in options.args:
        if options.decompress and name != "-" and not name.endswith(".gz"):
            sys.exit(f"filename doesn't end in .gz: {name!r}")
        other = name.removesuffix(".gz") if options.decompress else name + ".gz"
        source: Any = builtins.open(0 if name == "-" else name, "rb", closefd=name != "-")
        target: Any = builtins.open(1 if name == "-" else other, "wb", closefd=name != "-")
        with source, target:
            if options.decompress:
                shutil.copyfileobj(GzipFile(fileobj=source, mode="rb"), target)
            else:
                with GzipFile(fileobj=target, mode="wb", compresslevel=options.level) as packed:
                    shutil.copyfileobj(source, packed)


if __name__ == "__main__":
    main()
