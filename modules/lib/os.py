"""Files, directories, processes and the environment."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined, no-redef, assignment, arg-type"

import posix
import sys
from posix import *  # noqa: F403
from posix import _exit, fspath, mkdir, rmdir, scandir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Mapping, Sequence
    from typing import Any
del TYPE_CHECKING

name, linesep = "posix", "\n"
sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
defpath, devnull = "/bin:/usr/bin", "/dev/null"
SEEK_SET, SEEK_CUR, SEEK_END = range(3)
P_WAIT, P_NOWAIT, P_NOWAITO = 0, 1, 1

supports_bytes_environ = True
supports_effective_ids = {posix.access}
supports_follow_symlinks = {posix.access, posix.chown, posix.link, posix.stat, posix.utime}
supports_fd = {posix.chdir, posix.chmod, posix.chown, posix.listdir, scandir, posix.stat, posix.statvfs, posix.truncate}
supports_dir_fd = supports_follow_symlinks | {
    posix.chmod, posix.lstat, mkdir, posix.mkfifo, posix.mknod, posix.open, posix.readlink, posix.rename, rmdir,
    posix.symlink, posix.unlink,
}  # fmt: skip

fstatvfs = posix.statvfs

# Most scripts that import os need none of these, so they load on first use, each from its module.
_LAZY = dict.fromkeys(("environ", "environb", "PathLike", "_Environ"), "_os_classes") | dict.fromkeys(
    """posix_spawn posix_spawnp POSIX_SPAWN_OPEN POSIX_SPAWN_CLOSE POSIX_SPAWN_DUP2 sched_param sched_getparam
    sched_setparam sched_setscheduler sysconf_names pathconf_names confstr_names""".split(),
    "_os_process",
)


def __getattr__(attribute: str) -> Any:
    if attribute not in _LAZY:
        raise AttributeError(f"module 'os' has no attribute {attribute!r}", name=attribute, obj=_self)
    globals()[attribute] = value = getattr(__import__(_LAZY[attribute]), attribute)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *_LAZY})


_self: Any = sys.modules[__name__]


def fsencode(filename: Any) -> bytes:
    """Return a file name as the bytes that the system sees."""
    text = fspath(filename)
    return text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")


def fsdecode(filename: Any) -> str:
    """Return a file name as a str."""
    text = fspath(filename)
    return text if isinstance(text, str) else text.decode("utf-8", "surrogateescape")


def getenv(key: str, default: Any = None) -> Any:
    return _self.environ.get(key, default)


def getenvb(key: bytes, default: Any = None) -> Any:
    return _self.environb.get(key, default)


def reload_environ() -> None:
    """Bring environ up to date with changes that were made through putenv."""
    _self.environ._data.clear()
    _self.environ._data.update(posix._environ())


def get_exec_path(env: Mapping[Any, Any] | None = None) -> list[str]:
    """Return the directories that are searched for programs."""
    variables = _self.environ if env is None else env
    found = [value for key, value in variables.items() if fsdecode(key) == "PATH"]
    if len(found) > 1:
        raise ValueError("env cannot contain 'PATH' and b'PATH' keys")
    return fsdecode(found[0] if found else defpath).split(pathsep)


def process_cpu_count() -> int | None:
    """Return the number of CPUs that this process may use."""
    return len(posix.sched_getaffinity(0)) if hasattr(posix, "sched_getaffinity") else posix.cpu_count()


def getlogin() -> str:
    import pwd

    return pwd.getpwuid(posix.getuid()).pw_name


def fdopen(
    fd: int, mode: str = "r", buffering: int = -1, encoding: str | None = None, *args: Any, **kwargs: Any
) -> Any:
    if not isinstance(fd, int):
        raise TypeError(f"invalid fd type ({type(fd)}, expected integer)")
    import _io

    return _io.open(fd, mode, buffering, encoding, *args, **kwargs)


def closerange(fd_low: int, fd_high: int, /) -> None:
    for fd in range(fd_low, min(fd_high, posix.sysconf("SC_OPEN_MAX"))):
        try:
            posix.close(fd)
        except OSError:
            continue


def device_encoding(fd: int) -> str | None:
    return "utf-8" if posix.isatty(fd) else None


def lchown(path: Any, uid: int, gid: int) -> None:
    posix.chown(path, uid, gid, follow_symlinks=False)


def _parent(directory: Any) -> Any:
    """Return the directory above, or an empty path if the name gives none."""
    above, last = path.split(directory)
    if not last:
        above, last = path.split(above)
    return above if last else last


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    """Make a directory and those above it that are missing."""
    missing = [name]
    while (above := _parent(missing[-1])) and not path.exists(above):
        missing.append(above)
    for directory in missing[:0:-1]:
        try:
            mkdir(directory)
        except FileExistsError:
            continue
    if len(missing) > 1 and fsdecode(path.basename(name)) == curdir:
        return
    try:
        mkdir(name, mode)
    except OSError:
        if not (exist_ok and path.isdir(name)):
            raise


def removedirs(name: Any) -> None:
    """Remove a directory, and then those above it as long as they are empty."""
    rmdir(name)
    try:
        while name := _parent(name):
            rmdir(name)
    except OSError:
        return


def renames(old: Any, new: Any) -> None:
    """Rename, making the directories that new needs and removing those that old leaves empty."""
    if above := path.dirname(new):
        makedirs(above, exist_ok=True)
    posix.rename(old, new)
    try:
        removedirs(path.dirname(old))
    except OSError:
        return


def _is_dir(entry: Any, follow: bool = True) -> bool:
    try:
        return entry.is_dir(follow_symlinks=follow)
    except OSError:
        return False


def walk(
    top: Any, topdown: bool = True, onerror: Callable[[OSError], object] | None = None, followlinks: bool = False
) -> Iterator[tuple[Any, list[Any], list[Any]]]:
    """Yield (directory, subdirectories, files) for each directory of a tree."""
    return _walk(top, topdown, onerror, followlinks, links_are_files=False)


def _walk(top: Any, topdown: bool, onerror: Any, followlinks: bool, links_are_files: bool) -> Iterator[Any]:
    todo = [fspath(top)]  # a tuple is a result that waits for its subdirectories
    while todo:
        directory = todo.pop()
        if isinstance(directory, tuple):
            yield directory
            continue
        try:
            entries = list(scandir(directory))
        except OSError as error:
            if onerror is not None:
                onerror(error)
            continue
        folders: list[Any] = []
        files: list[Any] = []
        for entry in entries:
            (folders if _is_dir(entry, not links_are_files) else files).append(entry.name)
        if topdown:
            yield directory, folders, files
        else:
            todo.append((directory, folders, files))
        below = [path.join(directory, folder) for folder in folders[::-1]]
        todo += [folder for folder in below if followlinks or not path.islink(folder)]


def fwalk(
    top: Any = ".", topdown: bool = True, onerror: Any = None, *, follow_symlinks: bool = False, dir_fd: int | None = None
) -> Iterator[tuple[Any, list[Any], list[Any], int]]:  # fmt: skip
    """Yield what walk does, and a descriptor of the directory that is valid until the next step."""
    top = fspath(top)
    decode: Any = fsencode if isinstance(top, bytes) else fsdecode
    flags = posix.O_RDONLY | posix.O_DIRECTORY | (0 if follow_symlinks else posix.O_NOFOLLOW)
    entered: list[tuple[Any, Iterator[Any]]] = []  # each open directory's result, and its subdirectories still to do

    def enter(directory: Any, name: Any, above: int | None) -> bool:
        try:
            fd = posix.open(name, flags, dir_fd=above)
        except OSError as error:
            if not follow_symlinks and _is_link(name, above):
                return False
            if not entered:
                raise
            if onerror is not None:
                onerror(error)
            return False
        folders: list[Any] = []
        files: list[Any] = []
        entered.append(((directory, folders, files, fd), iter(folders)))
        for entry in scandir(fd):
            (folders if _is_dir(entry) else files).append(decode(entry.name))
        return True

    try:
        fresh = enter(top, top, dir_fd)
        while entered:
            result, below = entered[-1]
            if fresh and topdown:
                yield result
            fresh = any(enter(path.join(result[0], folder), folder, result[3]) for folder in below)
            if not fresh:
                if not topdown:
                    yield result
                posix.close(entered.pop()[0][3])
    finally:
        for result, _ in entered:
            posix.close(result[3])


def _is_link(name: Any, dir_fd: int | None) -> bool:
    try:
        return posix.readlink(name, dir_fd=dir_fd) is not None
    except OSError:
        return False


def _environment(env: Mapping[Any, Any] | None) -> list[bytes] | None:
    if env is None:
        return None
    pairs = [(fsencode(key), fsencode(value)) for key, value in zip([*env.keys()], [*env.values()])]
    if any(not key or b"=" in key[1:] for key, _ in pairs):
        raise ValueError("illegal environment variable name")
    return [key + b"=" + value for key, value in pairs]


def _check_argv(function: str, argv: Sequence[Any]) -> None:
    if not isinstance(argv, list | tuple):
        raise TypeError(f"{function}: argv must be a tuple or list")
    if not argv:
        raise ValueError(f"{function}: argv must not be empty")
    if not argv[0]:
        raise ValueError(f"{function}: argv first element cannot be empty")


def _on_path(start: Callable[[Any], Any], program: Any, env: Mapping[Any, Any] | None) -> Any:
    """Call start with each place where the program may be, until that succeeds."""
    if path.dirname(program):
        return start(program)
    failure: OSError | None = None
    for directory in get_exec_path(env):
        try:
            return start(path.join(directory, fsdecode(program)))
        except OSError as error:
            if failure is None or isinstance(failure, (FileNotFoundError, NotADirectoryError)):
                failure = error
    assert failure is not None
    failure.filename = program
    raise failure


def execve(path: Any, argv: Sequence[Any], env: Mapping[Any, Any] | None) -> None:
    _check_argv("execve", argv)
    posix._exec(path, argv, _environment(env))


def execv(path: Any, argv: Sequence[Any], /) -> None:
    execve(path, argv, None)


def execvpe(file: Any, args: Sequence[Any], env: Mapping[Any, Any] | None) -> None:
    _on_path(lambda program: execve(program, args, env), file, env)


def execvp(file: Any, args: Sequence[Any]) -> None:
    execvpe(file, args, None)


def execl(file: Any, *args: Any) -> None:
    execve(file, args, None)


def execle(file: Any, *args: Any) -> None:
    execve(file, args[:-1], args[-1])


def execlp(file: Any, *args: Any) -> None:
    execvpe(file, args, None)


def execlpe(file: Any, *args: Any) -> None:
    execvpe(file, args[:-1], args[-1])


def spawnve(mode: int, file: Any, args: Sequence[Any], env: Mapping[Any, Any] | None) -> int:
    _check_argv("spawnve", args)
    pid = posix._spawn(file, args, _environment(env), (0, 1, 2))
    return pid if mode == P_NOWAIT else posix.waitstatus_to_exitcode(posix.waitpid(pid, 0)[1])


def spawnv(mode: int, file: Any, args: Sequence[Any]) -> int:
    return spawnve(mode, file, args, None)


def spawnvp(mode: int, file: Any, args: Sequence[Any]) -> int:
    return _on_path(lambda program: spawnve(mode, program, args, None), file, None)


def spawnl(mode: int, file: Any, *args: Any) -> int:
    return spawnve(mode, file, args, None)


def spawnlp(mode: int, file: Any, *args: Any) -> int:
    return spawnvp(mode, file, args)


def spawnvpe(mode: int, file: Any, args: Sequence[Any], env: Mapping[Any, Any]) -> int:
    return _on_path(lambda program: spawnve(mode, program, args, env), file, env)


def spawnle(mode: int, file: Any, *args: Any) -> int:
    return spawnve(mode, file, args[:-1], args[-1])


def spawnlpe(mode: int, file: Any, *args: Any) -> int:
    return spawnvpe(mode, file, args[:-1], args[-1])


def nice(increment: int, /) -> int:
    posix.setpriority(posix.PRIO_PROCESS, 0, posix.getpriority(posix.PRIO_PROCESS, 0) + increment)
    return posix.getpriority(posix.PRIO_PROCESS, 0)


def setpgrp() -> None:
    posix.setpgid(0, 0)


def fork() -> int:
    """Raise OSError. The threads of Go's runtime would not survive in the child."""
    from errno import ENOSYS

    raise OSError(ENOSYS, "krait cannot fork; use multiprocessing or subprocess")


def forkpty() -> tuple[int, int]:
    """Raise OSError, as fork does."""
    return fork(), -1


def register_at_fork(*, before: Any = None, after_in_child: Any = None, after_in_parent: Any = None) -> None:
    """Check the hooks. They are never due, because krait never forks."""
    hooks = {"before": before, "after_in_child": after_in_child, "after_in_parent": after_in_parent}
    if not (given := [key for key, hook in hooks.items() if hook is not None]):
        raise TypeError("At least one argument is required.")
    for key in given:
        if not callable(hooks[key]):
            raise TypeError(f"{key!r} must be callable, not {type(hooks[key]).__name__}")


def _scatter(read: Callable[[int], bytes], buffers: Sequence[Any]) -> int:
    views = [memoryview(buffer).cast("B") for buffer in buffers]
    rest = data = read(sum(map(len, views)))
    for view in views:
        part, rest = rest[: len(view)], rest[len(view) :]
        view[: len(part)] = part
    return len(data)


def readv(fd: int, buffers: Sequence[Any], /) -> int:
    return _scatter(lambda size: posix.read(fd, size), buffers)


def preadv(fd: int, buffers: Sequence[Any], offset: int, flags: int = 0, /) -> int:
    if flags:
        raise NotImplementedError("preadv2: flags unavailable on this platform")
    return _scatter(lambda size: posix.pread(fd, size, offset), buffers)


def writev(fd: int, buffers: Sequence[bytes], /) -> int:
    return posix.write(fd, b"".join(buffers))


def pwritev(fd: int, buffers: Sequence[bytes], offset: int, flags: int = 0, /) -> int:
    if flags:
        raise NotImplementedError("pwritev2: flags unavailable on this platform")
    return posix.pwrite(fd, b"".join(buffers), offset)


def system(command: Any) -> int:
    """Run a command in the shell and return its wait status."""
    return posix.waitpid(spawnl(P_NOWAIT, "/bin/sh", "sh", "-c", command), 0)[1]


def wait() -> tuple[int, int]:
    return posix.waitpid(-1, 0)


def wait3(options: int) -> tuple[int, int, Any]:
    return posix.wait4(-1, options)


def killpg(pgid: int, signal: int, /) -> None:
    posix.kill(-pgid, signal)


def getpgrp() -> int:
    return posix.getpgid(0)


class _Pipe:
    """The stream of popen, whose close waits for the command."""

    def __init__(self, process: Any) -> None:
        self._process = process
        self._stream = process.stdout or process.stdin

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._stream, attribute)

    def __iter__(self) -> Iterator[str]:
        return iter(self._stream)

    def __enter__(self) -> _Pipe:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def close(self) -> int | None:
        self._stream.close()
        return self._process.wait() << 8 or None


def popen(cmd: str, mode: str = "r", buffering: int = -1) -> _Pipe:
    """Run a command in the shell with a pipe from its output or to its input."""
    if mode not in ("r", "w"):
        raise ValueError(f"invalid mode {mode!r}")
    import subprocess

    end: dict[str, Any] = {"stdout" if mode == "r" else "stdin": subprocess.PIPE}
    return _Pipe(subprocess.Popen(cmd, bufsize=buffering, shell=True, text=True, **end))


def _get_exports_list(module: Any) -> list[str]:
    return list(getattr(module, "__all__", None) or (n for n in dir(module) if not n.startswith("_")))


import posixpath as path  # noqa: E402  (it imports this module)

sys.modules["os.path"] = path

__all__ = [n for n in __dir__() if n[0] != "_" and n not in ("posix", "sys")] + [_exit.__name__]
