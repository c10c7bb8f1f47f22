"""Helpers for code that finds or loads modules itself."""

from __future__ import annotations

import sys

from . import _bootstrap, import_module
from ._abc import Loader
from ._bootstrap import module_from_spec, spec_from_loader
from ._bootstrap_external import (
    MAGIC_NUMBER,
    cache_from_source,
    decode_source,
    source_from_cache,
    spec_from_file_location,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "MAGIC_NUMBER", "LazyLoader", "cache_from_source", "decode_source", "find_spec", "module_from_spec",
    "resolve_name", "source_from_cache", "spec_from_file_location", "spec_from_loader", "source_hash", "Loader",
]  # fmt: skip


def source_hash(source_bytes: bytes) -> bytes:
    """Return the eight bytes that tie a .pyc file to its source."""
    from hashlib import blake2s

    return blake2s(source_bytes, digest_size=8, key=MAGIC_NUMBER).digest()


def resolve_name(name: str, package: str | None) -> str:
    """Make a module's name absolute."""
    level = len(name) - len(name.lstrip("."))
    if level and not package:
        raise ImportError(f"no package specified for {name!r} (required for relative module names)")
    return _bootstrap._resolve_name(name[level:], package, level) if level and package else name


def find_spec(name: str, package: str | None = None) -> Any:
    """Return the spec of a module, or None. Its parents are imported, but it is not."""
    name = resolve_name(name, package)
    if name in sys.modules:
        if (module := sys.modules[name]) is not None and getattr(module, "__spec__", None) is None:
            raise ValueError(f"{name}.__spec__ is {'None' if hasattr(module, '__spec__') else 'not set'}")
        return module and module.__spec__
    parent, path = name.rpartition(".")[0], None
    if parent and (path := getattr(import_module(parent), "__path__", None)) is None:
        raise ModuleNotFoundError(
            f"__path__ attribute not found on {parent!r} while trying to find {name!r}", name=name
        )
    return _bootstrap._find_spec(name, path)


class _LazyModule(type(sys)):  # type: ignore[misc]
    """A module whose code runs when one of its attributes is first used."""

    def __getattribute__(self, name: str) -> Any:
        spec = super().__getattribute__("__spec__")
        self.__class__ = spec.loader_state
        spec.loader.exec_module(self)
        return getattr(self, name)


class LazyLoader(Loader):
    """Wraps a loader so that it puts off running a module."""

    def __init__(self, loader: Any) -> None:
        if not hasattr(loader, "exec_module"):
            raise TypeError("loader must define exec_module()")
        self.loader = loader

    @classmethod
    def factory(cls, loader: Any) -> Any:
        return lambda *args, **kwargs: cls(loader(*args, **kwargs))

    def create_module(self, spec: Any) -> Any:
        return self.loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self.loader
        module.__spec__.loader_state = type(module)
        module.__class__ = _LazyModule
