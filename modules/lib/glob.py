"""Find the paths that match a shell pattern."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import fnmatch
import os
import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = ["escape", "glob", "iglob", "translate"]


def has_magic(s: Any) -> bool:
    return not set(os.fsdecode(s)).isdisjoint("*?[")


def escape(pathname: Any) -> Any:
    """Return a pattern that matches only the given path."""
    pattern = re.sub(r"[*?[]", r"[\g<0>]", os.fsdecode(pathname))
    return os.fsencode(pattern) if isinstance(pathname, bytes) else pattern


class _Search:
    """Expands the parts of a pattern. The paths that it passes around are empty or end in a slash."""

    def __init__(
        self, root: str, dir_fd: int | None, recursive: bool, hidden: bool, follow: bool = True, fold: bool = False
    ) -> None:
        self.root, self.dir_fd = root, dir_fd
        self.recursive, self.hidden, self.follow, self.fold = recursive, hidden, follow, fold

    def entries(self, directory: str) -> list[tuple[str, bool, bool]]:
        """Return each name, whether it leads to a directory, and whether it is a link."""
        try:
            fd = os.open(os.path.join(self.root, directory) or ".", os.O_RDONLY | os.O_DIRECTORY, dir_fd=self.dir_fd)
        except (OSError, ValueError):
            return []
        try:
            return [(entry.name, os._is_dir(entry), entry.is_symlink()) for entry in os.scandir(fd)]
        finally:
            os.close(fd)

    def exists(self, path: str) -> bool:
        try:
            os.lstat(os.path.join(self.root, path), dir_fd=self.dir_fd)
        except (OSError, ValueError):
            return False
        return True

    def descend(self, directory: str, files: bool) -> Iterator[str]:
        levels = [(directory, iter(self.entries(directory)))]
        while levels:
            directory, entries = levels[-1]
            for name, is_dir, is_link in entries:
                if not self.hidden and name[0] == ".":
                    continue
                enter = is_dir and (self.follow or not is_link)
                if files or enter:
                    yield directory + name
                if enter:
                    levels.append((f"{directory}{name}/", iter(self.entries(f"{directory}{name}/"))))
                    break
            else:
                levels.pop()

    def step(self, directory: str, part: str, last: bool) -> Iterator[str]:
        if self.recursive and part == "**":
            if self.exists(directory or "."):
                yield directory
            yield from (path if last else path + "/" for path in self.descend(directory, last))
        elif has_magic(part) or self.fold and part not in ("", ".."):
            for name, is_dir, _ in self.entries(directory):
                visible = self.hidden or name[0] != "." or part[0] == "."
                pair = (name.lower(), part.lower()) if self.fold else (name, part)
                if visible and (last or is_dir) and fnmatch.fnmatchcase(*pair):
                    yield directory + name + ("" if last else "/")
        elif not last:
            yield f"{directory}{part}/"
        elif self.exists(directory + part or "."):
            yield directory + part

    def expand(self, directory: str, parts: list[str]) -> Iterator[str]:
        for path in self.step(directory, parts[0], len(parts) == 1):
            yield from self.expand(path, parts[1:]) if parts[1:] else (path,)


def iglob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> Iterator[Any]:
    """Yield the matching paths. With recursive, ** stands for any number of directories."""
    search = _Search(os.fsdecode(root_dir or ""), dir_fd, recursive, include_hidden)
    # From its first wildcard on, a pattern's repeated slashes count as one.
    plain, wild = re.fullmatch(r"([^*?[]*)(.*)", os.fsdecode(pathname), re.DOTALL).groups()  # type: ignore[union-attr]
    paths = (path for path in search.expand("", (plain + re.sub("//+", "/", wild)).split("/")) if path)
    return map(os.fsencode, paths) if isinstance(os.fspath(pathname), bytes) else paths


def glob(
    pathname: Any,
    *,
    root_dir: Any = None,
    dir_fd: int | None = None,
    recursive: bool = False,
    include_hidden: bool = False,
) -> list[Any]:
    """Return a list of the matching paths."""
    return [*iglob(pathname, root_dir=root_dir, dir_fd=dir_fd, recursive=recursive, include_hidden=include_hidden)]


def translate(pat: str, *, recursive: bool = False, include_hidden: bool = False, seps: Any = None) -> str:
    """Return a regular expression that matches the paths that the pattern does."""
    separators = re.escape("".join(seps or "/"))
    slash, char = f"[{separators}]" if len(seps or "/") > 1 else separators, f"[^{separators}]"
    visible = "" if include_hidden else r"(?!\.)"
    name = f"{char}+" if include_hidden else f"[^{separators}.]{char}*"
    *directories, last = re.split(slash, pat)

    def one(part: str) -> str:
        if part == "*":
            return name
        return (visible if part.startswith(("*", "?")) else "") + f"{char}*".join(fnmatch._runs(part, char))

    several = f"(?:.+{slash})?" if include_hidden else f"(?:{name}{slash})*"
    text = ""
    for part, following in zip(directories, (*directories[1:], last)):
        text += one(part) + slash if not recursive or part != "**" else several * (following != "**")
    text += one(last) if not recursive or last != "**" else ".*" if include_hidden else f"{several}(?:{name})?"
    return f"(?s:{text})\\z"


def _in_directory(function: str, dirname: Any, pattern: Any) -> list[Any]:
    import warnings

    advice = "Use glob.glob and pass a directory to its root_dir argument instead."
    warnings.warn(f"glob.{function} is deprecated and will be removed in Python 3.15. {advice}", DeprecationWarning, 3)
    return glob(pattern, root_dir=dirname)


def glob0(dirname: Any, pattern: Any) -> list[Any]:
    return _in_directory("glob0", dirname, escape(pattern))


def glob1(dirname: Any, pattern: Any) -> list[Any]:
    return _in_directory("glob1", dirname, pattern)
