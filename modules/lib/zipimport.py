"""Imports from zip files on sys.path."""

from __future__ import annotations

import _imp as _native
from importlib import _bootstrap_external

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["ZipImportError", "zipimporter"]

_imp: Any = _native
_files: Any = _bootstrap_external
_zip_directory_cache: dict[str, dict[str, None]] = {}


class ZipImportError(ImportError):
    """A path is not in a zip file, or the file lacks a module."""


class zipimporter(_files.SourceLoader):
    """The finder and loader for a zip file, or for a directory inside one."""

    def __init__(self, path: str) -> None:
        self.archive, self.prefix = path, ""
        while self.archive not in _zip_directory_cache:
            try:
                _zip_directory_cache[self.archive] = dict.fromkeys(_imp.read_zip(self.archive))
            except OSError:
                self.archive, _, last = self.archive.rpartition("/")
                self.prefix = f"{last}/{self.prefix}".lstrip("/")
                if not self.archive:
                    raise ZipImportError("not a Zip file", path=path) from None

    def __repr__(self) -> str:
        return f'<zipimporter object "{self.archive}/{self.prefix}">'

    def invalidate_caches(self) -> None:
        try:
            _zip_directory_cache[self.archive] = dict.fromkeys(_imp.read_zip(self.archive))
        except OSError:
            _zip_directory_cache[self.archive] = {}  # the file has gone

    def _stem(self, fullname: str) -> str:
        return self.prefix + fullname.rpartition(".")[2]

    def get_filename(self, fullname: str) -> str:
        for ending in "/__init__.py", ".py", "/__init__.pyc", ".pyc":
            if self._stem(fullname) + ending in _zip_directory_cache[self.archive]:
                return f"{self.archive}/{self._stem(fullname)}{ending}"
        raise ZipImportError(f"can't find module {fullname!r}", name=fullname)

    def get_data(self, pathname: str) -> bytes:
        return _imp.read_zip(self.archive, pathname.removeprefix(self.archive + "/"))  # type: ignore[no-any-return]

    def get_code(self, fullname: str) -> Any:
        path = self.get_filename(fullname)
        return _files.code_in_pyc(self.get_data(path), fullname, path) if path.endswith("c") else super().get_code(fullname)

    def get_source(self, fullname: str) -> Any:
        return None if self.get_filename(fullname).endswith("c") else super().get_source(fullname)

    def find_spec(self, fullname: str, target: Any = None) -> Any:
        try:
            return _files.spec_from_file_location(fullname, self.get_filename(fullname), loader=self)
        except ZipImportError:
            stem = self._stem(fullname)
            if any(name.startswith(stem + "/") for name in _zip_directory_cache[self.archive]):
                return _files._namespace_spec(fullname, [f"{self.archive}/{stem}"])
            return None

    def get_resource_reader(self, fullname: str) -> Any:
        from importlib.readers import ZipReader

        return ZipReader(self, fullname)  # type: ignore[arg-type]
