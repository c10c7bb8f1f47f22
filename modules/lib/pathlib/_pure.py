"""Paths as text, without access to any file."""

import os
import posixpath
from _collections_abc import Sequence

from . import _windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Self

__name__ = "pathlib"  # the __module__ of what follows


def _comparison(compare: Callable[[Any, Any], bool]) -> Any:
    def method(self: PurePath, other: object) -> Any:
        if not isinstance(other, PurePath) or other._rules is not self._rules:
            return NotImplemented
        return compare(self._key(), other._key())

    return method


def _is_share(drive: list[str]) -> bool:
    """Tell whether the parts of a drive name a server and a share, which imply a root."""
    return bool(drive[-1]) and (len(drive) == 4 and drive[2] not in ("?", ".") or len(drive) == 6)


class _Parents(Sequence):  # type: ignore[type-arg]
    """The ancestors of a path, nearest first. Each is made when it is asked for."""

    __slots__ = ("_path",)

    def __init__(self, path: PurePath) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._path._names)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return tuple(self[i] for i in range(len(self))[index])
        if not -len(self) <= index < len(self):
            raise IndexError(index)
        return self._path.with_segments(self._path.anchor, *self._path._names[: -1 - index % len(self)])

    def __repr__(self) -> str:
        return f"<{type(self._path).__name__}.parents>"


class PurePath:
    """A path that can be taken apart and put together."""

    __slots__ = ("_drive", "_root", "_names", "_text")
    parser: Any = posixpath
    _rules: Any = property(lambda self: self.parser)

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        return object.__new__(PurePosixPath if cls is PurePath else cls)

    def __init__(self, *args: Any) -> None:
        segments = []
        for text in args:
            if isinstance(text, PurePath):
                text = text.as_posix()
            elif type(text) is not str and hasattr(text, "__fspath__"):
                text = os.fspath(text)
            if not isinstance(text, str):
                wanted = "a str or an os.PathLike object where __fspath__ returns a str"
                raise TypeError(f"argument should be {wanted}, not {type(text).__name__!r}")
            segments.append(text)
        sep = self._rules.sep
        self._drive, self._root, rest = self._rules.splitroot(self._rules.join("", *segments).replace("/", sep))
        self._names = tuple([name for name in rest.split(sep) if name and name != "."])
        if self._drive.startswith(sep) and not self._root and _is_share(self._drive.split(sep)):
            self._root = sep
        looks_like_drive = not self.anchor and self._names and self._rules.splitroot(self._names[0])[0]
        self._text = (f".{sep}" if looks_like_drive else self.anchor) + sep.join(self._names) or "."

    def with_segments(self, *pathsegments: Any) -> Self:
        """Make a path of the same type. Every derived path comes from here."""
        return type(self)(*pathsegments)

    def __str__(self) -> str:
        return self._text

    def __fspath__(self) -> str:
        return str(self)

    def __bytes__(self) -> bytes:
        return os.fsencode(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.as_posix()!r})"

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return type(self), (self._text,)

    def _key(self) -> list[str]:
        return self._rules.normcase(self._text).split(self._rules.sep)

    def __hash__(self) -> int:
        return hash(self._rules.normcase(self._text))

    __eq__, __lt__, __le__, __gt__, __ge__ = map(
        _comparison, (list.__eq__, list.__lt__, list.__le__, list.__gt__, list.__ge__)
    )

    def joinpath(self, *pathsegments: Any) -> Self:
        return self.with_segments(self, *pathsegments)

    def __truediv__(self, key: Any) -> Self:
        return self.joinpath(key) if isinstance(key, str) or hasattr(key, "__fspath__") else NotImplemented

    def __rtruediv__(self, key: Any) -> Self:
        return self.with_segments(key, self) if isinstance(key, str) or hasattr(key, "__fspath__") else NotImplemented

    def as_posix(self) -> str:
        return self._text.replace(self._rules.sep, "/")

    def as_uri(self) -> str:
        if not hasattr(self, "stat"):
            import warnings

            message = "pathlib.PurePath.as_uri() is deprecated and scheduled for removal in Python 3.19."
            warnings.warn(f"{message} Use pathlib.Path.as_uri().", DeprecationWarning, 2)
        if not self.is_absolute():
            raise ValueError("relative path can't be expressed as a file URI")
        safe = b"/_.-~" + b":" * bool(self._drive)
        text = "".join(
            chr(b) if bytes([b]).isalnum() or b in safe else f"%{b:02X}" for b in os.fsencode(self.as_posix())
        )
        return "file:" + ("//" if not self._drive else "///" if self._drive.endswith(":") else "") + text

    @property
    def drive(self) -> str:
        return self._drive

    @property
    def root(self) -> str:
        return self._root

    @property
    def anchor(self) -> str:
        return self._drive + self._root

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.anchor, *self._names) if self.anchor else self._names

    @property
    def name(self) -> str:
        return self._names[-1] if self._names else ""

    @property
    def stem(self) -> str:
        return posixpath.splitext(self.name)[0]

    @property
    def suffix(self) -> str:
        return posixpath.splitext(self.name)[1]

    @property
    def suffixes(self) -> list[str]:
        return ["." + extension for extension in self.name.lstrip(".").split(".")[1:]]

    @property
    def parent(self) -> Self:
        return self.with_segments(self.anchor, *self._names[:-1]) if self._names else self

    @property
    def parents(self) -> _Parents:
        return _Parents(self)

    def with_name(self, name: str) -> Self:
        if name in ("", ".") or self._rules.sep in name or "/" in name:
            raise ValueError(f"Invalid name {name!r}")
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        return self.with_segments(self.anchor + self._rules.sep.join((".", *self._names[:-1], name)))

    def with_stem(self, stem: str) -> Self:
        if self.suffix and not stem:
            raise ValueError(f"{self!r} has a non-empty suffix")
        return self.with_name(stem + self.suffix)

    def with_suffix(self, suffix: str) -> Self:
        if not self._names:
            raise ValueError(f"{self!r} has an empty name")
        if suffix and not suffix.startswith("."):
            raise ValueError(f"Invalid suffix {suffix!r}")
        return self.with_name(self.stem + suffix)

    def is_absolute(self) -> bool:
        return self._rules.isabs(self._text)

    def is_reserved(self) -> bool:
        import warnings

        advice = "Use os.path.isreserved() to detect reserved paths on Windows."
        message = f"pathlib.PurePath.is_reserved() is deprecated and scheduled for removal in Python 3.15. {advice}"
        warnings.warn(message, DeprecationWarning, 2)
        return self._rules is not posixpath and self.parser.isreserved(self)

    def is_relative_to(self, other: Any) -> bool:
        return self.with_segments(other) in (self, *self.parents)

    def relative_to(self, other: Any, *, walk_up: bool = False) -> Self:
        """Return the path that leads from other to this one."""
        start = self.with_segments(other)
        for ups, base in enumerate((start, *start.parents)):
            if self.is_relative_to(base):
                return self.with_segments(*[".."] * ups, *self._names[len(base._names) :])
            if not walk_up:
                raise ValueError(f"{str(self)!r} is not in the subpath of {str(start)!r}")
            if base.name == "..":
                raise ValueError(f"'..' segment in {str(start)!r} cannot be walked")
        raise ValueError(f"{str(self)!r} and {str(start)!r} have different anchors")

    def _matches(self, text: str, pattern: str, recursive: bool, case_sensitive: bool | None) -> bool:
        import glob
        import re

        folds = self._rules is not posixpath if case_sensitive is None else not case_sensitive
        regex = glob.translate(pattern, recursive=recursive, include_hidden=True, seps=self._rules.sep)
        return re.match("(?i)" * folds + regex, text) is not None

    def full_match(self, pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tell whether the whole path matches a pattern, in which ** spans directories."""
        whole = self.with_segments(pattern)
        return self._matches(self._text if self.parts else "", whole._text if whole.parts else "", True, case_sensitive)

    def match(self, path_pattern: Any, *, case_sensitive: bool | None = None) -> bool:
        """Tell whether the path ends with what a pattern matches."""
        pattern = self.with_segments(path_pattern)
        if not pattern.parts:
            raise ValueError("empty pattern")
        spare = len(self.parts) - len(pattern.parts)
        if spare < 0 or spare and pattern.anchor:
            return False
        return all(self._matches(*pair, False, case_sensitive) for pair in zip(self.parts[spare:], pattern.parts))


class PurePosixPath(PurePath):
    """A path with forward slashes."""

    __slots__ = ()


class _WindowsParser:
    def __get__(self, instance: object, owner: type) -> Any:
        import ntpath

        return ntpath


class PureWindowsPath(PurePath):
    """A path with drives and backslashes."""

    __slots__ = ()
    parser = _WindowsParser()
    _rules = _windows
