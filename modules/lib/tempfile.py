"""Temporary files and directories."""

import errno
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Self
del TYPE_CHECKING

__all__ = [
    "NamedTemporaryFile", "SpooledTemporaryFile", "TMP_MAX", "TemporaryDirectory", "TemporaryFile", "gettempdir",
    "gettempdirb", "gettempprefix", "gettempprefixb", "mkdtemp", "mkstemp", "mktemp", "tempdir",
]  # fmt: skip

TMP_MAX = 238328
tempdir: Any = None
template = "tmp"

_text_openflags = _bin_openflags = os.O_CREAT | os.O_EXCL | os.O_NOFOLLOW | os.O_RDWR
_ALPHABET = (bytes(range(97, 123)) + b"0123456789_") * 7


# Programs call the private functions of this module too, so these have CPython's names.
class _RandomNameSequence:
    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        return os.urandom(8).translate(_ALPHABET[:256]).decode()


_names = _RandomNameSequence()


def _get_candidate_names() -> Iterator[str]:
    return _names


def _candidate_tempdir_list() -> list[str]:
    places = [*filter(None, map(os.getenv, ("TMPDIR", "TEMP", "TMP"))), "/tmp", "/var/tmp", "/usr/tmp"]
    try:
        return [*places, os.getcwd()]
    except OSError:
        return [*places, os.curdir]


def _can_write_in(directory: str) -> bool:
    try:
        fd, name = _mkstemp_inner(directory, "", "", _bin_openflags, str)
        try:
            os.write(fd, b"test")
        finally:
            os.close(fd)
            os.unlink(name)
    except OSError:
        return False
    return True


def _get_default_tempdir() -> str:
    places = _candidate_tempdir_list()
    for place in filter(_can_write_in, places):
        return os.path.abspath(place)
    raise FileNotFoundError(errno.ENOENT, f"No usable temporary directory found in {places}")


def gettempdir() -> str:
    """Return the directory in which temporary files are made."""
    global tempdir
    if tempdir is None:
        tempdir = _get_default_tempdir()
    return os.fsdecode(tempdir)


def gettempdirb() -> bytes:
    return os.fsencode(gettempdir())


def gettempprefix() -> str:
    return template


def gettempprefixb() -> bytes:
    return os.fsencode(template)


def _infer_return_type(*parts: Any) -> type:
    kinds = {isinstance(os.fspath(part), bytes) for part in parts if part is not None}
    if len(kinds) > 1:
        raise TypeError("Can't mix bytes and non-bytes in path components.")
    return bytes if any(kinds or [isinstance(tempdir, bytes)]) else str


def _create(make: Callable[[Any], Any], dir: Any, prefix: Any, suffix: Any, kind: type) -> tuple[Any, Any]:
    """Call make with random names until one is new. Return its result and the name."""
    directory = os.path.abspath(gettempdir() if dir is None else os.fsdecode(dir))
    start = os.path.join(directory, template if prefix is None else os.fsdecode(prefix))
    for _, middle in zip(range(TMP_MAX), _get_candidate_names()):
        text = start + middle + os.fsdecode(suffix or "")
        name = os.fsencode(text) if kind is bytes else text
        try:
            return make(name), name
        except FileExistsError:
            continue
    raise FileExistsError(errno.EEXIST, "No usable temporary file name found")


def _mkstemp_inner(dir: Any, pre: Any, suf: Any, flags: int, output_type: type) -> tuple[int, Any]:
    return _create(lambda name: os.open(name, flags, 0o600), dir, pre, suf, output_type)


def mkstemp(suffix: Any = None, prefix: Any = None, dir: Any = None, text: bool = False) -> tuple[int, Any]:
    """Make a file that only this user can use, and return its descriptor and name."""
    return _mkstemp_inner(dir, prefix, suffix, _bin_openflags, _infer_return_type(dir, prefix, suffix))


def mkdtemp(suffix: Any = None, prefix: Any = None, dir: Any = None) -> Any:
    """Make a directory that only this user can use, and return its name."""
    return _create(lambda name: os.mkdir(name, 0o700), dir, prefix, suffix, _infer_return_type(dir, prefix, suffix))[1]


def mktemp(suffix: str = "", prefix: str = template, dir: Any = None) -> Any:
    """Return a name that is free now. Another process may take it first."""

    def check(name: str) -> None:
        if os.path.lexists(name):
            raise FileExistsError(name)

    return _create(check, dir, prefix, suffix, _infer_return_type(dir, prefix, suffix))[1]


def _remove(name: Any) -> None:
    try:
        os.unlink(name)
    except FileNotFoundError:
        return


def _finalizer(owner: object, cleanup: Callable[..., None], *args: Any) -> Any:
    import weakref

    return weakref.finalize(owner, cleanup, *args)


class _TemporaryFileWrapper:
    """A file that is removed when it is closed, or at the end of a with block."""

    def __init__(self, file: Any, name: Any, delete: bool = True, delete_on_close: bool = True) -> None:
        self.file, self.name, self._on_close = file, name, delete_on_close
        self._cleanup = _finalizer(file, _remove, name) if delete else None

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self)["file"], name)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.file)

    def __enter__(self) -> Self:
        self.file.__enter__()
        return self

    def __exit__(self, *exc_info: object) -> None:
        self._on_close = True
        self.close()

    def close(self) -> None:
        try:
            self.file.close()
        finally:
            if self._cleanup and self._on_close:
                self._cleanup()


def _open(options: tuple[str, int, Any, Any], newline: str | None, naming: tuple[Any, Any, Any]) -> tuple[Any, Any]:
    fd, name = mkstemp(*naming)
    try:
        return io.open(name, *options, newline=newline, opener=lambda *_: os.dup(fd)), name
    except BaseException:
        os.unlink(name)
        raise
    finally:
        os.close(fd)


def NamedTemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None, suffix: Any = None,
    prefix: Any = None, dir: Any = None, delete: bool = True, *, errors: str | None = None, delete_on_close: bool = True,
) -> _TemporaryFileWrapper:  # fmt: skip
    """Return an open temporary file that has a name."""
    file, name = _open((mode, buffering, encoding, errors), newline, (suffix, prefix, dir))
    return _TemporaryFileWrapper(file, name, delete, delete_on_close)


def TemporaryFile(
    mode: str = "w+b", buffering: int = -1, encoding: str | None = None, newline: str | None = None, suffix: Any = None,
    prefix: Any = None, dir: Any = None, *, errors: str | None = None,
) -> Any:  # fmt: skip
    """Return an open temporary file that has no name."""
    file, name = _open((mode, buffering, encoding, errors), newline, (suffix, prefix, dir))
    os.unlink(name)
    binary = getattr(file, "buffer", file)
    getattr(binary, "raw", binary).name = file.fileno()
    return file


class SpooledTemporaryFile(io.IOBase):
    """A temporary file that stays in memory until it outgrows max_size."""

    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    def __init__(
        self, max_size: int = 0, mode: str = "w+b", buffering: int = -1, encoding: str | None = None,
        newline: str | None = None, suffix: Any = None, prefix: Any = None, dir: Any = None, *, errors: str | None = None,
    ) -> None:  # fmt: skip
        self._memory: Any = io.BytesIO()
        self._file = self._memory if "b" in mode else io.TextIOWrapper(self._memory, encoding, errors, newline)
        self._max_size, self._mode, self._rolled = max_size, mode, False
        self._make = lambda: TemporaryFile(mode, buffering, encoding, newline, suffix, prefix, dir, errors=errors)

    def rollover(self) -> None:
        """Move the contents to a real file."""
        if not self._rolled:
            position, file = self._file.tell(), self._make()
            getattr(file, "buffer", file).write(self._memory.getvalue())
            file.seek(position)
            self._file, self._memory, self._rolled = file, None, True

    def write(self, s: Any) -> int:
        count = self._file.write(s)
        if self._max_size and self._file.tell() > self._max_size:
            self.rollover()
        return count

    def writelines(self, iterable: Iterable[Any]) -> None:
        for line in iterable:
            self.write(line)

    def truncate(self, size: int | None = None) -> int:
        if size is not None and size > self._max_size:
            self.rollover()
        return self._file.truncate(size)

    def fileno(self) -> int:
        self.rollover()
        return self._file.fileno()

    @property
    def name(self) -> Any:
        return getattr(self._file, "name", None)

    @property
    def mode(self) -> str:
        return getattr(self._file, "mode", self._mode)


def _delegate(name: str) -> Any:
    """Return an attribute or a method that is the current file's, even if it was bound before a rollover."""
    if name in ("closed", "encoding", "errors", "newlines"):
        return property(lambda self: getattr(self._file, name))
    return lambda self, *args: getattr(self._file, name)(*args)


_DELEGATED = """close closed detach encoding errors flush isatty newlines read read1 readable readinto readinto1 readline
    readlines seek seekable tell writable"""
for _name in _DELEGATED.split():
    setattr(SpooledTemporaryFile, _name, _delegate(_name))


def _remove_tree(name: Any, ignore_errors: bool) -> None:
    import shutil

    def unlock(function: object, path: Any, error: BaseException) -> None:
        if isinstance(error, PermissionError) and path not in unlocked:
            unlocked.add(path)
            for locked in (os.path.dirname(path), path)[path == name :]:
                if not os.path.islink(locked):
                    os.chmod(locked, 0o700)
            shutil.rmtree(path, onexc=unlock) if os.path.isdir(path) and not os.path.islink(path) else _remove(path)
        elif not isinstance(error, FileNotFoundError):
            raise error

    unlocked: set[Any] = set()
    try:
        shutil.rmtree(name, onexc=unlock)
    except OSError:
        if not ignore_errors:
            raise
        shutil.rmtree(name, ignore_errors=True)


def _abandon(description: str, name: Any, ignore_errors: bool) -> None:
    import warnings

    _remove_tree(name, ignore_errors)
    warnings.warn(f"Implicitly cleaning up {description}", ResourceWarning)


class TemporaryDirectory:
    """A directory that is removed, with its contents, at the end of a with block."""

    __class_getitem__ = classmethod(type(list[int]))  # type: ignore[var-annotated]

    def __init__(
        self, suffix: Any = None, prefix: Any = None, dir: Any = None, ignore_cleanup_errors: bool = False,
        *, delete: bool = True,
    ) -> None:  # fmt: skip
        self.name = mkdtemp(suffix, prefix, dir)
        self._ignore_errors = ignore_cleanup_errors
        self._cleanup = _finalizer(self, _abandon, repr(self), self.name, ignore_cleanup_errors) if delete else None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}>"

    def __enter__(self) -> Any:
        return self.name

    def __exit__(self, *exc_info: object) -> None:
        if self._cleanup:
            self.cleanup()

    def cleanup(self) -> None:
        if self._cleanup:
            self._cleanup.detach()
        _remove_tree(self.name, self._ignore_errors)
