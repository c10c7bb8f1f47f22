"""Paths as objects."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import errno
import os
import stat

from ._pure import PurePath, PurePosixPath, PureWindowsPath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any, Self
del TYPE_CHECKING

__all__ = ["Path", "PosixPath", "PurePath", "PurePosixPath", "PureWindowsPath", "UnsupportedOperation", "WindowsPath"]


class UnsupportedOperation(NotImplementedError):
    """This system cannot do what was asked."""


def _mode(path: Any, follow_symlinks: bool = True) -> int:
    """Return the file's mode, or 0 if there is no such file."""
    try:
        return os.stat(path, follow_symlinks=follow_symlinks).st_mode
    except (OSError, ValueError):
        return 0


class _Info:
    """What kind of file a path named when that was first asked."""

    __slots__ = ("_path", "_modes")

    def __init__(self, path: str) -> None:
        self._path = path
        self._modes: dict[bool, int] = {}

    def _mode(self, follow_symlinks: bool) -> int:
        if follow_symlinks not in self._modes:
            self._modes[follow_symlinks] = _mode(self._path, follow_symlinks)
        return self._modes[follow_symlinks]

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return self._mode(follow_symlinks) != 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISDIR(self._mode(follow_symlinks))

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISREG(self._mode(follow_symlinks))

    def is_symlink(self) -> bool:
        return stat.S_ISLNK(self._mode(False))


def _same_file_error(reason: str, source: Path, target: Path) -> OSError:
    return OSError(errno.EINVAL, reason, str(source), None, str(target))


class Path(PurePath):
    """A path that can look at and change the file that it names."""

    __slots__ = ("_info",)

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PosixPath if cls is Path else cls)

    @classmethod
    def cwd(cls) -> Self:
        return cls(os.getcwd())

    @classmethod
    def home(cls) -> Self:
        return cls("~").expanduser()

    @classmethod
    def from_uri(cls, uri: str) -> Self:
        import re

        if not uri.startswith("file:"):
            raise ValueError(f"URI does not start with 'file:': {uri!r}")
        host, name = re.fullmatch("file:(?://([^/]*))?([^?#]*).*", uri, re.DOTALL).groups()  # type: ignore[union-attr]
        if host and host not in ("localhost", os.uname().nodename):
            raise ValueError("file:// scheme is supported only on localhost")
        quoted = os.fsencode(name)
        path = cls(os.fsdecode(re.sub(rb"%([0-9a-fA-F]{2})", lambda escape: bytes.fromhex(escape[1].decode()), quoted)))
        if not path.is_absolute():
            raise ValueError(f"URI is not absolute: {uri!r}")
        return path

    def absolute(self) -> Self:
        return self if self.is_absolute() else self.with_segments(os.getcwd(), self)

    def resolve(self, strict: bool = False) -> Self:
        return self.with_segments(os.path.realpath(self, strict=strict))

    def expanduser(self) -> Self:
        expanded = os.path.expanduser(self)
        if expanded.startswith("~"):
            raise RuntimeError("Could not determine home directory.")
        return self.with_segments(expanded)

    def readlink(self) -> Self:
        return self.with_segments(os.readlink(self))

    @property
    def info(self) -> _Info:
        """An object with exists, is_dir, is_file and is_symlink, which keeps its answers."""
        if not hasattr(self, "_info"):
            self._info = _Info(str(self))
        return self._info

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self, follow_symlinks=follow_symlinks)

    def lstat(self) -> os.stat_result:
        return os.lstat(self)

    def exists(self, *, follow_symlinks: bool = True) -> bool:
        return _mode(self, follow_symlinks) != 0

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISDIR(_mode(self, follow_symlinks))

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return stat.S_ISREG(_mode(self, follow_symlinks))

    def is_symlink(self) -> bool:
        return os.path.islink(self)

    def is_junction(self) -> bool:
        return self.parser.isjunction(self)

    def is_mount(self) -> bool:
        return os.path.ismount(self)

    def is_block_device(self) -> bool:
        return stat.S_ISBLK(_mode(self))

    def is_char_device(self) -> bool:
        return stat.S_ISCHR(_mode(self))

    def is_fifo(self) -> bool:
        return stat.S_ISFIFO(_mode(self))

    def is_socket(self) -> bool:
        return stat.S_ISSOCK(_mode(self))

    def samefile(self, other_path: Any) -> bool:
        return os.path.samefile(self, other_path)

    def owner(self, *, follow_symlinks: bool = True) -> str:
        import pwd

        return pwd.getpwuid(self.stat(follow_symlinks=follow_symlinks).st_uid)[0]

    def group(self, *, follow_symlinks: bool = True) -> str:
        import grp

        return grp.getgrgid(self.stat(follow_symlinks=follow_symlinks).st_gid)[0]

    def open(
        self, mode: str = "r", buffering: int = -1, encoding: str | None = None, errors: str | None = None,
        newline: str | None = None,
    ) -> Any:  # fmt: skip
        return open(self, mode, buffering, encoding, errors, newline)

    def read_bytes(self) -> bytes:
        with self.open("rb") as file:
            return file.read()

    def read_text(self, encoding: str | None = None, errors: str | None = None, newline: str | None = None) -> str:
        with self.open("r", -1, encoding, errors, newline) as file:
            return file.read()

    def write_bytes(self, data: bytes) -> int:
        contents = memoryview(data)  # a wrong type must not empty the file
        with self.open("wb") as file:
            return file.write(contents)

    def write_text(
        self, data: str, encoding: str | None = None, errors: str | None = None, newline: str | None = None
    ) -> int:
        if not isinstance(data, str):
            raise TypeError(f"data must be str, not {type(data).__name__}")
        with self.open("w", -1, encoding, errors, newline) as file:
            return file.write(data)

    def iterdir(self) -> Iterator[Self]:
        return map(self.joinpath, os.listdir(self))

    def glob(
        self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False
    ) -> Iterator[Self]:
        """Yield the paths below this one that match a pattern, in which ** spans directories."""
        from glob import _Search

        parsed = self.with_segments(pattern)
        if parsed.anchor:
            raise NotImplementedError("Non-relative patterns are unsupported")
        if not parsed.parts:
            raise ValueError(f"Unacceptable pattern: {pattern!r}")
        parts = [*parsed.parts, *[""] * os.fspath(pattern).endswith("/")]
        search = _Search(str(self), None, True, True, recurse_symlinks, case_sensitive is False)
        return map(self.joinpath, dict.fromkeys(search.expand("", parts)))

    def rglob(
        self, pattern: Any, *, case_sensitive: bool | None = None, recurse_symlinks: bool = False
    ) -> Iterator[Self]:
        return self.glob(os.path.join("**", pattern), case_sensitive=case_sensitive, recurse_symlinks=recurse_symlinks)

    def walk(
        self, top_down: bool = True, on_error: Callable[[OSError], object] | None = None, follow_symlinks: bool = False
    ) -> Iterator[tuple[Self, list[str], list[str]]]:
        for directory, folders, files in os._walk(self, top_down, on_error, follow_symlinks, not follow_symlinks):
            yield self.with_segments(directory), folders, files

    def touch(self, mode: int = 0o666, exist_ok: bool = True) -> None:
        if exist_ok and self.exists():
            os.utime(self)
        else:
            os.close(os.open(self, os.O_WRONLY | os.O_CREAT | (0 if exist_ok else os.O_EXCL), mode))

    def mkdir(self, mode: int = 0o777, parents: bool = False, exist_ok: bool = False) -> None:
        try:
            (os.makedirs if parents else os.mkdir)(self, mode)
        except OSError:
            if not (exist_ok and self.is_dir()):
                raise

    def chmod(self, mode: int, *, follow_symlinks: bool = True) -> None:
        os.chmod(self, mode, follow_symlinks=follow_symlinks)

    def lchmod(self, mode: int) -> None:
        self.chmod(mode, follow_symlinks=False)

    def symlink_to(self, target: Any, target_is_directory: bool = False) -> None:
        os.symlink(target, self)

    def hardlink_to(self, target: Any) -> None:
        os.link(target, self)

    def unlink(self, missing_ok: bool = False) -> None:
        try:
            os.unlink(self)
        except OSError as error:
            if error.errno != errno.ENOENT or not missing_ok:
                raise

    def rmdir(self) -> None:
        os.rmdir(self)

    def rename(self, target: Any) -> Self:
        os.rename(self, target)
        return self.with_segments(target)

    replace = rename

    def copy(self, target: Any, *, follow_symlinks: bool = True, preserve_metadata: bool = False) -> Self:
        """Copy this file or tree, and return the copy."""
        import shutil

        copy = self.with_segments(target)
        if copy.is_relative_to(self):
            reason = "Source and target are the same path" if copy == self else "Source path is a parent of target path"
            raise _same_file_error(reason, self, copy)
        if self.is_dir(follow_symlinks=follow_symlinks):
            children = list(self.iterdir())
            copy.mkdir()
            for child in children:
                child.copy_into(copy, follow_symlinks=follow_symlinks, preserve_metadata=preserve_metadata)
        elif not follow_symlinks and self.is_symlink():
            copy.symlink_to(self.readlink())
        else:
            self._check_distinct(copy)
            with open(self, "rb") as source, open(copy, "wb") as file:
                shutil.copyfileobj(source, file)
        if preserve_metadata:
            shutil.copystat(self, copy, follow_symlinks=follow_symlinks)
        return copy

    def _check_distinct(self, target: Path) -> None:
        if target == self or self.exists() and target.exists() and self.samefile(target):
            raise _same_file_error("Source and target are the same file", self, target)

    def _delete(self) -> None:
        import shutil

        (shutil.rmtree if self.is_dir(follow_symlinks=False) else os.unlink)(self)

    def move(self, target: Any) -> Self:
        """Move this file or tree, to any file system, and return its new path."""
        moved = self.with_segments(target)
        self._check_distinct(moved)
        try:
            os.replace(self, moved)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            self.copy(moved, follow_symlinks=False, preserve_metadata=True)
            self._delete()
        return moved

    def _inside(self, directory: Any) -> Self:
        if not self.name:
            raise ValueError(f"{self!r} has an empty name")
        return self.with_segments(directory, self.name)

    def copy_into(self, target_dir: Any, **kwargs: bool) -> Self:
        return self.copy(self._inside(target_dir), **kwargs)

    def move_into(self, target_dir: Any) -> Self:
        return self.move(self._inside(target_dir))


class PosixPath(Path, PurePosixPath):
    """The Path of this system."""

    __slots__ = ()


class WindowsPath(Path, PureWindowsPath):
    """The Path of Windows, which cannot be made here."""

    __slots__ = ()

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        raise UnsupportedOperation(f"cannot instantiate {cls.__name__!r} on your system")
