"""The protocols of pathlib."""

from typing import Protocol, runtime_checkable

__all__ = ["PathInfo"]


@runtime_checkable
class PathInfo(Protocol):
    """The type of Path.info."""

    def exists(self, *, follow_symlinks: bool = True) -> bool: ...
    def is_dir(self, *, follow_symlinks: bool = True) -> bool: ...
    def is_file(self, *, follow_symlinks: bool = True) -> bool: ...
    def is_symlink(self) -> bool: ...
