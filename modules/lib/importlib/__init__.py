"""The import system as Python objects. Importing this puts sys.meta_path in charge."""

from __future__ import annotations

import sys

from . import _bootstrap, _bootstrap_external
from ._bootstrap import __import__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
del TYPE_CHECKING

__all__ = ["__import__", "import_module", "invalidate_caches", "reload"]

_bootstrap_external.install()
_reloading: set[str] = set()


def import_module(name: str, package: str | None = None) -> ModuleType:
    """Import a module. A name that starts with dots is relative to package."""
    level = len(name) - len(name.lstrip("."))
    if level and not package:
        raise TypeError(f"the 'package' argument is required to perform a relative import for {name!r}")
    return _bootstrap._gcd_import(name[level:], package, level)


def invalidate_caches() -> None:
    """Make the finders forget what they know about the file system."""
    for finder in sys.meta_path:
        getattr(finder, "invalidate_caches", lambda: None)()


def reload(module: ModuleType) -> ModuleType:
    """Run an imported module's code again, in the same namespace."""
    name = getattr(getattr(module, "__spec__", None), "name", None) or getattr(module, "__name__", None)
    if name is None:
        raise TypeError("reload() argument must be a module")
    if sys.modules.get(name) is not module:
        raise ImportError(f"module {name} not in sys.modules", name=name)
    if name in _reloading:
        return module
    parent = name.rpartition(".")[0]
    if parent and parent not in sys.modules:
        raise ImportError(f"parent {parent!r} not in sys.modules", name=parent)
    _reloading.add(name)
    try:
        spec = _bootstrap._find_spec(name, sys.modules[parent].__path__ if parent else None, module)
        if spec is None:
            raise ModuleNotFoundError(f"spec not found for the module {name!r}", name=name)
        return _bootstrap._exec(spec, module)
    finally:
        _reloading.discard(name)
