"""Copy, move and remove files and whole trees."""

import errno
import os
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any
del TYPE_CHECKING

_ARCHIVES = [
    "get_archive_formats", "get_unpack_formats", "make_archive", "register_archive_format", "register_unpack_format",
    "unpack_archive", "unregister_archive_format", "unregister_unpack_format",
]  # fmt: skip
__all__ = [
    "Error", "SameFileError", "SpecialFileError", "chown", "copy", "copy2", "copyfile", "copyfileobj", "copymode",
    "copystat", "copytree", "disk_usage", "get_terminal_size", "ignore_patterns", "move", "rmtree", "which",
]  # fmt: skip
__all__ += _ARCHIVES

COPY_BUFSIZE = 256 << 10
# Programs turn these off for file systems on which they fail.
_USE_CP_COPY_FILE_RANGE, _USE_CP_SENDFILE = hasattr(os, "copy_file_range"), hasattr(os, "sendfile")


def __getattr__(name: str) -> Any:
    if name not in _ARCHIVES:
        raise AttributeError(f"module 'shutil' has no attribute {name!r}")
    from . import _archives

    return getattr(_archives, name)


class Error(OSError):
    """An operation failed. For copytree, the argument lists (source, destination, reason)."""


class SameFileError(Error):
    """The source and the destination are one file."""


class SpecialFileError(OSError):
    """The operation makes no sense on this kind of file."""


class ReadError(OSError):
    """An archive cannot be read."""


class RegistryError(Exception):
    """An archive format cannot be registered."""


class _GiveupOnFastCopy(Exception):
    """The kernel cannot copy between these files, and has copied nothing."""


def _copy_in_kernel(copy_some: Callable[[int, int, int], int], source: Any, target: Any) -> None:
    """Call copy_some(source, target, count) with descriptors until it finds the end."""
    copied = 0
    try:
        while count := copy_some(source.fileno(), target.fileno(), 1 << 30):
            copied += count
    except OSError as error:
        if copied or error.errno == errno.ENOSPC:
            error.filename, error.filename2 = source.name, target.name
            raise
    if not copied:  # files such as those of /proc claim to be empty
        raise _GiveupOnFastCopy


def _copy_contents(source: Any, target: Any) -> None:
    ways: list[Any] = [os.copy_file_range] if _USE_CP_COPY_FILE_RANGE else []
    ways += [lambda src, dst, count: os.sendfile(dst, src, None, count)] * _USE_CP_SENDFILE
    for way in ways:
        try:
            return _copy_in_kernel(way, source, target)
        except _GiveupOnFastCopy:
            continue
    copyfileobj(source, target)


def copyfileobj(fsrc: Any, fdst: Any, length: int = 0) -> None:
    """Copy what is left of one stream to another."""
    while chunk := fsrc.read(length or COPY_BUFSIZE):
        fdst.write(chunk)


def _same(a: Any, b: Any) -> bool:
    return os.path.exists(a) and os.path.exists(b) and os.path.samefile(a, b)


def copyfile(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy the contents of a file."""
    if _same(src, dst):
        raise SameFileError(f"{src!r} and {dst!r} are the same file")
    for name in (src, dst):
        if os.path.exists(name) and stat.S_ISFIFO(os.stat(name).st_mode):
            raise SpecialFileError(f"`{os.fspath(name)}` is a named pipe")
    if os.path.islink(src) and not follow_symlinks:
        os.symlink(os.readlink(src), dst)
    elif os.fsdecode(dst).endswith(os.sep) and not os.path.exists(dst):
        raise FileNotFoundError(f"Directory does not exist: {dst}")
    else:
        with open(src, "rb") as source, open(dst, "wb") as target:
            _copy_contents(source, target)
    return dst


def copymode(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copy the permissions of a file."""
    if follow_symlinks or not (os.path.islink(src) and os.path.islink(dst)):
        os.chmod(dst, stat.S_IMODE(os.stat(src).st_mode))


def _copyxattr(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copy those extended attributes that the systems on both sides allow."""

    def unless_refused(call: Callable[..., Any], *args: Any) -> Any:
        try:
            return call(*args, follow_symlinks=follow_symlinks)
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.EACCES, errno.ENOTSUP, errno.ENODATA, errno.EINVAL):
                raise

    for name in hasattr(os, "listxattr") and unless_refused(os.listxattr, src) or ():
        if (value := unless_refused(os.getxattr, src, name)) is not None:
            unless_refused(os.setxattr, dst, name, value)


def copystat(src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
    """Copy the permissions, the times and the extended attributes of a file."""
    follow = follow_symlinks or not (os.path.islink(src) and os.path.islink(dst))
    info = os.stat(src, follow_symlinks=follow)
    os.utime(dst, ns=(info.st_atime_ns, info.st_mtime_ns), follow_symlinks=follow)
    _copyxattr(src, dst, follow_symlinks=follow)
    copymode(src, dst, follow_symlinks=follow)


def _copy(src: Any, dst: Any, follow: bool, copy_metadata: Callable[..., None]) -> Any:
    target = os.path.join(dst, os.path.basename(src)) if os.path.isdir(dst) else dst
    copy_metadata(src, copyfile(src, target, follow_symlinks=follow), follow_symlinks=follow)
    return target


def copy(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy a file and its permissions, to a name or into a directory."""
    return _copy(src, dst, follow_symlinks, copymode)


def copy2(src: Any, dst: Any, *, follow_symlinks: bool = True) -> Any:
    """Copy a file, its permissions and its times, to a name or into a directory."""
    return _copy(src, dst, follow_symlinks, copystat)


def ignore_patterns(*patterns: Any) -> Callable[[Any, list[Any]], set[Any]]:
    """Return a function for the ignore argument of copytree."""
    from fnmatch import fnmatch

    return lambda path, names: {name for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def copytree(
    src: Any, dst: Any, symlinks: bool = False, ignore: Callable[[Any, list[Any]], Iterable[Any]] | None = None,
    copy_function: Callable[[Any, Any], object] = copy2, ignore_dangling_symlinks: bool = False,
    dirs_exist_ok: bool = False,
) -> Any:  # fmt: skip
    """Copy a directory and all that is in it."""
    failures = []

    def copy_directory(source: Any, target: Any) -> None:
        names = os.listdir(source)
        skipped = set(ignore(source, names[:]) if ignore else ())
        os.makedirs(target, exist_ok=dirs_exist_ok)
        for name in names:
            pair = os.path.join(source, name), os.path.join(target, name)
            try:
                if name not in skipped:
                    copy_entry(*pair)
            except OSError as error:
                failures.append((*pair, str(error)))
        try:
            copystat(source, target)
        except OSError as error:
            failures.append((source, target, str(error)))

    def copy_entry(source: Any, target: Any) -> None:
        if symlinks and os.path.islink(source):
            os.symlink(os.readlink(source), target)
            copystat(source, target, follow_symlinks=False)
        elif os.path.isdir(source):
            copy_directory(source, target)
        elif not ignore_dangling_symlinks or os.path.exists(source):
            copy_function(source, target)

    copy_directory(os.fspath(src), os.fspath(dst))
    if failures:
        raise Error(failures)
    return dst


def rmtree(
    path: Any, ignore_errors: bool = False, onerror: Any = None, *, onexc: Any = None, dir_fd: int | None = None
) -> None:
    """Remove a directory and all that is in it.

    Each directory is opened without following links and emptied through its
    descriptor, so that swapping one for a link cannot lead outside the tree.
    """

    def attempt(function: Any, shown: Any, *args: Any, blamed: Any = None, **kwargs: Any) -> Any:
        try:
            return function(*args, **kwargs)
        except OSError as error:
            if error.errno is not None:
                error.filename = shown
            if ignore_errors or isinstance(error, FileNotFoundError) and shown is not path:
                return None
            if onexc is not None:
                onexc(blamed or function, shown, error)
            elif onerror is not None:
                onerror(blamed or function, shown, (type(error), error, error.__traceback__))
            else:
                raise

    def refuse_link() -> None:
        raise OSError("Cannot call rmtree on a symbolic link")

    # Each level is a directory's name in its parent, its whole name, its descriptor and the entries left.
    levels: list[tuple[Any, Any, int, Any]] = []

    def enter(name: Any, shown: Any, parent: int | None) -> None:
        fd = attempt(os.open, shown, name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=parent)
        if fd is not None:
            levels.append((name, shown, fd, attempt(os.scandir, shown, fd) or iter(())))

    try:
        status = attempt(os.lstat, path, path, dir_fd=dir_fd)
        if status and stat.S_ISLNK(status.st_mode):
            attempt(refuse_link, path, blamed=os.path.islink)
        elif status:
            enter(path, path, dir_fd)
        while levels:
            name, shown, fd, entries = levels[-1]
            if (entry := next(entries, None)) is None:
                attempt(os.close, shown, levels.pop()[2])
                attempt(os.rmdir, shown, name, dir_fd=levels[-1][2] if levels else dir_fd)
            elif entry.is_dir(follow_symlinks=False):
                enter(entry.name, os.path.join(os.fsdecode(shown), entry.name), fd)
            else:
                attempt(os.unlink, os.path.join(os.fsdecode(shown), entry.name), entry.name, dir_fd=fd)
    finally:
        for level in levels:
            os.close(level[2])


rmtree.avoids_symlink_attacks = True  # type: ignore[attr-defined]


def move(src: Any, dst: Any, copy_function: Callable[[Any, Any], object] = copy2) -> Any:
    """Move a file or a tree, to a name or into a directory, on any file system."""
    target = dst
    if os.path.isdir(dst) and (os.path.islink(src) or not _same(src, dst)):
        target = os.path.join(dst, os.path.basename(os.path.normpath(src)))
        if os.path.exists(target):
            raise Error(f"Destination path '{target}' already exists")
    try:
        os.rename(src, target)
    except OSError as error:
        if os.path.islink(src):
            os.symlink(os.readlink(src), target)
        elif not os.path.isdir(src):
            copy_function(src, target)
        elif error.errno == errno.EINVAL:
            raise Error(f"Cannot move a directory '{src}' into itself '{dst}'.") from None
        else:
            copytree(src, target, symlinks=True, copy_function=copy_function)
            rmtree(src)
            return target
        os.unlink(src)
    return target


def disk_usage(path: Any) -> Any:
    """Return the total, used and free bytes of the file system that holds path."""
    from collections import namedtuple

    usage = namedtuple("usage", ["total", "used", "free"])
    info = os.statvfs(path)
    return usage(*(blocks * info.f_frsize for blocks in (info.f_blocks, info.f_blocks - info.f_bfree, info.f_bavail)))


def chown(
    path: Any, user: Any = None, group: Any = None, *, dir_fd: int | None = None, follow_symlinks: bool = True
) -> None:
    """Change the owner or the group of a file, each given by name or number."""
    import grp
    import pwd

    if user is None and group is None:
        raise ValueError("user and/or group must be set")
    ids = []
    for kind, who, look_up in (("user", user, pwd.getpwnam), ("group", group, grp.getgrnam)):
        try:
            ids.append(-1 if who is None else who if isinstance(who, int) else look_up(who)[2])
        except KeyError:
            raise LookupError(f"no such {kind}: {who!r}") from None
    os.chown(path, ids[0], ids[1], dir_fd=dir_fd, follow_symlinks=follow_symlinks)


def get_terminal_size(fallback: tuple[int, int] = (80, 24)) -> os.terminal_size:
    """Return the size that COLUMNS and LINES give, or else that of the terminal."""
    try:
        actual = tuple(os.get_terminal_size())
    except OSError:
        actual = fallback
    asked = [int(text) if text.isdecimal() else 0 for text in (os.getenv("COLUMNS", ""), os.getenv("LINES", ""))]
    return os.terminal_size([a or b or c for a, b, c in zip(asked, actual, fallback)])


def which(cmd: Any, mode: int = os.F_OK | os.X_OK, path: Any = None) -> Any:
    """Return the file that a command would run, or None."""
    search = os.fsdecode(os.getenv("PATH", os.confstr("CS_PATH") or os.defpath) if path is None else path)
    for directory in [""] if os.path.dirname(cmd) else search.split(os.pathsep) if search else []:
        name = os.path.join(os.fsencode(directory) if isinstance(cmd, bytes) else directory, cmd)
        if os.access(name, mode) and not os.path.isdir(name):
            return name
    return None
