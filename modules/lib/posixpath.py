"""Operations on path names, known as os.path."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import errno
import genericpath
import os
import stat
from genericpath import *  # noqa: F403
from genericpath import ALLOW_MISSING, _check_arg_types, commonprefix, samestat
from posix import fspath

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "abspath", "altsep", "basename", "commonpath", "curdir", "defpath", "devnull", "dirname", "expanduser",
    "expandvars", "extsep", "isabs", "ismount", "join", "normcase", "normpath", "pardir", "pathsep", "realpath",
    "relpath", "sep", "split", "splitdrive", "splitext", "splitroot", "supports_unicode_filenames",
]  # fmt: skip
__all__ += genericpath.__all__

sep, altsep, extsep, pathsep, curdir, pardir = "/", None, ".", ":", ".", ".."
defpath, devnull = "/bin:/usr/bin", "/dev/null"
supports_unicode_filenames = False


def _like(path: Any, text: str) -> Any:
    """Return text as the type that path has."""
    return os.fsencode(text) if isinstance(path, bytes) else text


def normcase(s: Any) -> Any:
    return fspath(s)


def isabs(s: Any) -> bool:
    return fspath(s)[:1] in ("/", b"/")


def join(a: Any, *p: Any) -> Any:
    """Put slashes between the parts. An absolute part discards those before it."""
    result = fspath(a)
    slash = _like(result, "/")
    try:
        for part in p:
            part = fspath(part)
            if part.startswith(slash) or not result:
                result = part
            else:
                result += part if result.endswith(slash) else slash + part
    except TypeError:
        _check_arg_types("join", *(fspath(x) if hasattr(x, "__fspath__") else x for x in (a, *p)))
        raise
    return result


def split(p: Any) -> tuple[Any, Any]:
    """Return the directory and what follows the last slash."""
    p = fspath(p)
    slash = _like(p, "/")
    cut = p.rfind(slash) + 1
    return p[:cut].rstrip(slash) or p[:cut], p[cut:]


def basename(p: Any) -> Any:
    return split(p)[1]


def dirname(p: Any) -> Any:
    return split(p)[0]


def splitext(p: Any) -> tuple[Any, Any]:
    """Split off the extension. The leading dots of a name start none."""
    p = fspath(p)
    return genericpath._splitext(p, _like(p, "/"), None, _like(p, "."))


def splitdrive(p: Any) -> tuple[Any, Any]:
    p = fspath(p)
    return p[:0], p


def splitroot(p: Any) -> tuple[Any, Any, Any]:
    """Return the drive, the root and the rest. POSIX makes exactly two slashes a root of their own."""
    p = fspath(p)
    slashes = len(p) - len(p.lstrip(_like(p, "/")))
    cut = 1 if slashes > 2 else slashes
    return p[:0], p[:cut], p[cut:]


def _names(path: Any) -> list[Any]:
    dot = _like(path, ".")
    return [name for name in path.split(_like(path, "/")) if name and name != dot]


def normpath(path: Any) -> Any:
    """Remove repeated slashes, "." and "..", without looking at any file."""
    _, root, rest = splitroot(path)
    up = _like(rest, "..")
    kept: list[Any] = []
    for name in _names(rest):
        if name == up and kept and kept[-1] != up:
            kept.pop()
        elif name != up or not root:
            kept.append(name)
    return root + _like(rest, "/").join(kept) or _like(rest, ".")


def _anchored(path: Any) -> Any:
    if isabs(path):
        return path
    return join(os.getcwdb() if isinstance(path, bytes) else os.getcwd(), path)


def abspath(path: Any) -> Any:
    return normpath(_anchored(fspath(path)))


def realpath(filename: Any, /, *, strict: Any = False) -> Any:
    """Return the absolute path with every symbolic link resolved."""
    filename = fspath(filename)
    slash, dot, up = (_like(filename, text) for text in ("/", ".", ".."))
    tolerated: Any = FileNotFoundError if strict is ALLOW_MISSING else () if strict else OSError
    links: dict[Any, Any] = {}  # None while a link is being resolved

    # A tuple among the names marks where the target of a link ends.
    names: list[Any] = filename.split(slash)[::-1]
    resolved = slash if isabs(filename) else _anchored(filename[:0]).rstrip(slash) or slash
    while names:
        name = names.pop()
        if isinstance(name, tuple):
            links[name[0]] = resolved
        elif name == up:
            resolved = dirname(resolved)
        elif name and name != dot:
            candidate = join(resolved, name)
            try:
                mode = os.lstat(candidate).st_mode
                if stat.S_ISLNK(mode) and candidate not in links:
                    target = os.readlink(candidate)
                    links[candidate] = None
                    names += [(candidate,), *target.split(slash)[::-1]]
                    candidate = slash if isabs(target) else resolved
                elif stat.S_ISLNK(mode):
                    candidate = links[candidate] or _fail(errno.ELOOP, candidate)
                elif not stat.S_ISDIR(mode) and not all(isinstance(rest, tuple) for rest in names):
                    _fail(errno.ENOTDIR, candidate)
            except tolerated:
                pass
            resolved = candidate
    return resolved


def _fail(code: int, path: Any) -> Any:
    raise OSError(code, os.strerror(code), path)


def relpath(path: Any, start: Any = None) -> Any:
    """Return a path that leads from the directory start to path."""
    path = fspath(path)
    if not path:
        raise ValueError("no path specified")
    start = _like(path, ".") if start is None else fspath(start)
    _check_arg_types("relpath", path, start)
    source, target = _names(abspath(start)), _names(abspath(path))
    shared = len(commonprefix([source, target]))
    steps = [_like(path, "..")] * (len(source) - shared) + target[shared:]
    return _like(path, "/").join(steps) or _like(path, ".")


def commonpath(paths: Iterable[Any]) -> Any:
    """Return the longest path that all the paths lie under."""
    paths = [fspath(path) for path in paths]
    if not paths:
        raise ValueError("commonpath() arg is an empty sequence")
    _check_arg_types("commonpath", *paths)
    if len({isabs(path) for path in paths}) > 1:
        raise ValueError("Can't mix absolute and relative paths")
    slash = _like(paths[0], "/")
    return slash * isabs(paths[0]) + slash.join(commonprefix([_names(path) for path in paths]))


def ismount(path: Any) -> bool:
    try:
        here = os.lstat(path)
        if stat.S_ISLNK(here.st_mode):
            return False
        above = os.lstat(realpath(join(path, _like(fspath(path), ".."))))
    except (OSError, ValueError):
        return False
    return here.st_dev != above.st_dev or samestat(here, above)


def expanduser(path: Any) -> Any:
    """Replace a leading ~ or ~user with a home directory, if that is known."""
    path = fspath(path)
    if isinstance(path, bytes):
        return os.fsencode(expanduser(os.fsdecode(path)))
    if not path.startswith("~"):
        return path
    user, slash, rest = path[1:].partition("/")
    home = None if user else os.environ.get("HOME")
    if home is None:
        import pwd

        try:
            home = (pwd.getpwnam(user) if user else pwd.getpwuid(os.getuid())).pw_dir
        except KeyError:
            return path
    return home.rstrip("/") + slash + rest or "/"


def expandvars(path: Any) -> Any:
    """Replace $name and ${name} with the variables that are set."""
    path = fspath(path)
    if isinstance(path, bytes):
        return os.fsencode(expandvars(os.fsdecode(path)))
    if "$" not in path:
        return path
    import re

    def value(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return os.environ.get(name, found[0]) if name and not found[0].endswith("{" + name) else found[0]

    return re.sub(r"(?a)\$(?:(\w+)|\{([^}]*)\}?)", value, path)
