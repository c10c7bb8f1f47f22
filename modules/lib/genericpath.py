"""The parts of os.path that do not depend on how paths are spelled."""

import posix
import stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "ALLOW_MISSING", "commonprefix", "exists", "getatime", "getctime", "getmtime", "getsize", "isdevdrive", "isdir",
    "isfile", "isjunction", "islink", "lexists", "samefile", "sameopenfile", "samestat",
]  # fmt: skip


class _AllowMissing:
    def __repr__(self) -> str:
        return "os.path.ALLOW_MISSING"

    def __reduce__(self) -> str:
        return "ALLOW_MISSING"


ALLOW_MISSING = _AllowMissing()


def _mode(look: Callable[[Any], Any], path: Any) -> int:
    """Return the file's mode, or 0 if there is no such file."""
    try:
        return look(path).st_mode
    except (OSError, ValueError):
        return 0


def exists(path: Any) -> bool:
    """Tell whether the path, with links followed, leads to a file."""
    return _mode(posix.stat, path) != 0


def lexists(path: Any) -> bool:
    """Tell whether the path names a file, be it a broken link."""
    return _mode(posix.lstat, path) != 0


def isfile(path: Any) -> bool:
    return stat.S_ISREG(_mode(posix.stat, path))


def isdir(s: Any) -> bool:
    return stat.S_ISDIR(_mode(posix.stat, s))


def islink(path: Any) -> bool:
    return stat.S_ISLNK(_mode(posix.lstat, path))


def isjunction(path: Any) -> bool:
    """Return False for any path: only Windows has these."""
    return posix.fspath(path) is None


isdevdrive = isjunction


def getsize(filename: Any) -> int:
    return posix.stat(filename).st_size


def getatime(filename: Any) -> float:
    return posix.stat(filename).st_atime


def getmtime(filename: Any) -> float:
    return posix.stat(filename).st_mtime


def getctime(filename: Any) -> float:
    return posix.stat(filename).st_ctime


def samestat(s1: Any, s2: Any) -> bool:
    return (s1.st_dev, s1.st_ino) == (s2.st_dev, s2.st_ino)


def samefile(f1: Any, f2: Any) -> bool:
    return samestat(posix.stat(f1), posix.stat(f2))


def sameopenfile(fp1: int, fp2: int) -> bool:
    return samestat(posix.fstat(fp1), posix.fstat(fp2))


def commonprefix(m: Sequence[Any]) -> Any:
    """Return the longest prefix, character by character, that all the items share."""
    if not m:
        return ""
    items = [item if isinstance(item, (list, tuple)) else posix.fspath(item) for item in m]
    low, high = min(items), max(items)
    return low[: next((i for i in range(len(low)) if low[i] != high[i]), len(low))]


def _check_arg_types(function: str, *paths: Any) -> None:
    """Raise TypeError unless the paths are all str or all bytes."""
    for path in paths:
        if not isinstance(path, (str, bytes)):
            kind = type(path).__name__
            raise TypeError(f"{function}() argument must be str, bytes, or os.PathLike object, not {kind!r}") from None
    if len({isinstance(path, str) for path in paths}) > 1:
        raise TypeError("Can't mix strings and bytes in path components") from None


def _splitext(path: Any, sep: Any, altsep: Any, extsep: Any) -> tuple[Any, Any]:
    name = path[max(path.rfind(sep), path.rfind(altsep or sep)) + 1 :]
    _, dot, extension = name.lstrip(extsep).rpartition(extsep)
    cut = len(path) - len(dot + extension) if dot else len(path)
    return path[:cut], path[cut:]
