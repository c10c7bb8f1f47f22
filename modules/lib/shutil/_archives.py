"""The functions of shutil that pack and unpack archives, on top of tarfile and zipfile."""

import errno
import os
import stat
from collections.abc import Callable, Iterable
from contextlib import chdir
from typing import Any

from . import ReadError, RegistryError

__name__ = "shutil"  # the __module__ of what follows


def _pack_tar(
    base_name: str, base_dir: str, compress: str, owner: Any, group: Any, root_dir: str = "", dry_run: int = 0, **_: Any
) -> str:
    import tarfile

    def set_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
        if uid is not None:
            member.uname, member.uid = owner, uid
        if gid is not None:
            member.gname, member.gid = group, gid
        return member

    uid, gid = _number(owner, "pwd", "getpwnam"), _number(group, "grp", "getgrnam")
    name = f"{base_name}.tar.{compress}".removesuffix(".")
    if not dry_run:
        os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
        with tarfile.open(name, f"w:{compress}") as archive:  # type: ignore[call-overload]
            archive.add(os.path.join(root_dir, base_dir), base_dir, filter=set_owner)
    return os.path.abspath(name) if root_dir else name


def _number(name: Any, module: str, function: str) -> Any:
    """Return the ID of a user or a group, or None."""
    try:
        return None if name is None else getattr(__import__(module), function)(name)[2]
    except KeyError:
        return None


def _pack_zip(base_name: str, base_dir: str, root_dir: str = "", dry_run: int = 0, **_: Any) -> str:
    import zipfile

    name = base_name + ".zip"
    if not dry_run:
        os.makedirs(os.path.dirname(name) or os.curdir, exist_ok=True)
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            top = os.path.join(root_dir, base_dir)
            paths = [top]
            for directory, folders, files in os.walk(top):
                paths += [os.path.join(directory, entry) for entry in sorted(folders)]
                paths += filter(os.path.isfile, (os.path.join(directory, entry) for entry in files))
            for path in paths:
                inside = os.path.relpath(path, root_dir) if root_dir else os.path.normpath(path)
                if inside != os.curdir and os.path.abspath(path) != os.path.abspath(name):
                    archive.write(path, inside)
    return os.path.abspath(name) if root_dir else name


_pack_tar.supports_root_dir = _pack_zip.supports_root_dir = True  # type: ignore[attr-defined]


def _unpack_tar(filename: str, extract_dir: str, filter: Any = "data") -> None:
    import tarfile

    if not tarfile.is_tarfile(filename):
        raise ReadError(f"{filename} is not a compressed or uncompressed tar file")
    with tarfile.open(filename) as archive:
        archive.extractall(extract_dir, filter=filter)


def _unpack_zip(filename: str, extract_dir: str) -> None:
    import zipfile

    if not zipfile.is_zipfile(filename):
        raise ReadError(f"{filename} is not a zip file")
    with zipfile.ZipFile(filename) as archive:
        inside = [name for name in archive.namelist() if not name.startswith("/") and ".." not in name.split("/")]
        archive.extractall(extract_dir, inside)


_packers: dict[str, tuple[Callable[..., str], dict[str, Any], str]] = {"zip": (_pack_zip, {}, "ZIP file")}
_unpackers: dict[str, tuple[list[str], Callable[..., None], dict[str, Any], str]] = {
    "zip": ([".zip"], _unpack_zip, {}, "ZIP file")
}
for _format, _compress, _short, _kind in [
    ("tar", "", [], "uncompressed tar file"),
    ("gztar", "gz", [".tgz"], "gzip'ed tar-file"),
    ("bztar", "bz2", [".tbz2"], "bzip2'ed tar-file"),
    ("xztar", "xz", [".txz"], "xz'ed tar-file"),
]:
    _packers[_format] = _pack_tar, {"compress": _compress}, _kind
    _unpackers[_format] = [f".tar.{_compress}".removesuffix("."), *_short], _unpack_tar, {}, _kind


def get_archive_formats() -> list[tuple[str, str]]:
    return sorted((name, entry[-1]) for name, entry in _packers.items())


def get_unpack_formats() -> list[tuple[str, list[str], str]]:
    return sorted((name, entry[0], entry[-1]) for name, entry in _unpackers.items())


def register_archive_format(
    name: str, function: Any, extra_args: Iterable[Any] | None = None, description: str = ""
) -> None:
    if not callable(function):
        raise TypeError(f"The {function} object is not callable")
    _packers[name] = function, dict(extra_args or ()), description


def register_unpack_format(
    name: str, extensions: list[str], function: Any, extra_args: Iterable[Any] | None = None, description: str = ""
) -> None:
    for other, (taken, *_) in _unpackers.items():
        for extension in set(taken) & set(extensions):
            raise RegistryError(f'{extension} is already registered for "{other}"')
    _unpackers[name] = extensions, function, dict(extra_args or ()), description


def unregister_archive_format(name: str) -> None:
    del _packers[name]


def unregister_unpack_format(name: str) -> None:
    del _unpackers[name]


def make_archive(
    base_name: Any, format: str, root_dir: Any = None, base_dir: Any = None, verbose: int = 0, dry_run: int = 0,
    owner: Any = None, group: Any = None, logger: Any = None,
) -> str:  # fmt: skip
    """Pack base_dir, taken from root_dir, and return the name of the archive."""
    if format not in _packers:
        raise ValueError(f"unknown archive format {format!r}")
    pack, options, _ = _packers[format]
    options = options | {"dry_run": dry_run, "logger": logger, "owner": owner, "group": group}
    base_name, base_dir = os.fspath(base_name), os.curdir if base_dir is None else os.fspath(base_dir)
    if root_dir is None:
        return pack(base_name, base_dir, **options)
    if not stat.S_ISDIR(os.stat(root_dir).st_mode):
        raise NotADirectoryError(errno.ENOTDIR, "Not a directory", root_dir)
    if getattr(pack, "supports_root_dir", False):
        return pack(base_name, base_dir, root_dir=os.fspath(root_dir), **options)
    base_name = os.path.abspath(base_name)
    with chdir(os.curdir if dry_run else root_dir):
        return pack(base_name, base_dir, **options)


def unpack_archive(filename: Any, extract_dir: Any = None, format: str | None = None, *, filter: Any = None) -> None:
    """Unpack an archive, by default into the current directory."""
    name = os.fspath(filename)
    if format is None:
        format = next((known for known, entry in _unpackers.items() if name.endswith(tuple(entry[0]))), None)
        if format is None:
            raise ReadError(f"Unknown archive format '{name}'")
    if format not in _unpackers:
        raise ValueError(f"Unknown unpack format '{format}'")
    _, unpack, options, _ = _unpackers[format]
    unpack(name, os.fspath(extract_dir or os.getcwd()), **options, **({} if filter is None else {"filter": filter}))
