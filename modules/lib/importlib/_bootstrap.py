"""Module specs, and the walk over sys.meta_path that the VM calls for each new module."""

from __future__ import annotations

import _imp
import _thread
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

__import__ = __import__
_Module = type(sys)

_tools_lock = _thread.RLock()  # see _imp.acquire_lock


class ModuleSpec:
    """What a finder knows about a module before it is loaded."""

    def __init__(
        self,
        name: str,
        loader: Any,
        *,
        origin: str | None = None,
        loader_state: Any = None,
        is_package: bool | None = None,
    ) -> None:
        self.name, self.loader, self.origin, self.loader_state = name, loader, origin, loader_state
        self.submodule_search_locations: Any = [] if is_package else None
        self.cached: str | None = None
        self.has_location = False
        self._initializing = False

    @property
    def parent(self) -> str:
        """The package that the module's relative imports start from."""
        return self.name if self.submodule_search_locations is not None else self.name.rpartition(".")[0]

    def __repr__(self) -> str:
        given = [key for key in ("origin", "submodule_search_locations") if getattr(self, key) is not None]
        fields = ", ".join(f"{key}={getattr(self, key)!r}" for key in ["name", "loader", *given])
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ModuleSpec):
            return NotImplemented
        keys = "name", "loader", "origin", "submodule_search_locations", "cached", "has_location"
        return all(getattr(self, key) == getattr(other, key) for key in keys)


def spec_from_loader(name: str, loader: Any, *, origin: str | None = None, is_package: bool | None = None) -> Any:
    """Return a spec made from what the loader can tell."""
    if is_package is None and hasattr(loader, "is_package"):
        try:
            is_package = loader.is_package(name)
        except ImportError:
            pass
    if origin is None and hasattr(loader, "get_filename"):
        from ._bootstrap_external import spec_from_file_location

        return spec_from_file_location(name, loader=loader, submodule_search_locations=[] if is_package else None)
    return ModuleSpec(name, loader, origin=origin, is_package=is_package)


def _init_module_attrs(spec: Any, module: Any, *, override: bool = False) -> Any:
    attributes = {"__name__": spec.name, "__loader__": spec.loader, "__package__": spec.parent, "__spec__": spec}
    if spec.submodule_search_locations is not None:
        attributes["__path__"] = spec.submodule_search_locations
    if spec.has_location:
        attributes.update(__file__=spec.origin, __cached__=spec.cached)
    for key, value in attributes.items():
        try:
            if override or key == "__spec__" or getattr(module, key, None) is None:
                setattr(module, key, value)
        except AttributeError:
            pass  # a loader may return any object
    return module


def module_from_spec(spec: Any) -> ModuleType:
    """Return a new module for a spec, without running its code."""
    if spec.loader is None and spec.submodule_search_locations is not None:
        from ._bootstrap_external import NamespaceLoader

        spec.loader = NamespaceLoader(spec.name, spec.submodule_search_locations)
        module: Any = _Module(spec.name)
        module.__file__ = None
    elif hasattr(spec.loader, "exec_module") and not hasattr(spec.loader, "create_module"):
        raise ImportError("loaders that define exec_module() must also define create_module()")
    else:
        module = spec.loader.create_module(spec) if hasattr(spec.loader, "create_module") else None
    return _init_module_attrs(spec, _Module(spec.name) if module is None else module)  # type: ignore[no-any-return]


def _exec(spec: Any, module: ModuleType) -> ModuleType:
    _init_module_attrs(spec, module, override=True)
    if spec.loader is not None:
        spec.loader.exec_module(module)
    return sys.modules[spec.name]


def _load(spec: Any) -> ModuleType:
    if spec.loader is None and spec.submodule_search_locations is None:
        raise ImportError("missing loader", name=spec.name)
    if spec.loader is not None and not hasattr(spec.loader, "exec_module"):
        spec.loader.load_module(spec.name)
        return _init_module_attrs(spec, sys.modules[spec.name])  # type: ignore[no-any-return]
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec._initializing = True
    try:
        spec.loader.exec_module(module)
    except BaseException:
        sys.modules.pop(spec.name, None)
        raise
    finally:
        spec._initializing = False
    return sys.modules[spec.name]


def _load_module_shim(loader: Any, fullname: str) -> ModuleType:
    """Implement the old load_module method with exec_module."""
    spec = spec_from_loader(fullname, loader)
    return _exec(spec, sys.modules[fullname]) if fullname in sys.modules else _load(spec)


def _find_spec(name: str, path: Any, target: ModuleType | None = None) -> Any:
    for finder in list(sys.meta_path):
        if hasattr(finder, "find_spec") and (spec := finder.find_spec(name, path, target)) is not None:
            return spec
    return None


def _find_and_load(name: str, path: Any) -> ModuleType:
    spec = _find_spec(name, path)
    if spec is None:
        _imp.not_found(name, list(sys.path if path is None else path))  # type: ignore[attr-defined]
    return _load(spec)


def _resolve_name(name: str, package: str, level: int) -> str:
    parts = package.split(".")
    if level > len(parts):
        raise ImportError("attempted relative import beyond top-level package")
    return ".".join([*parts[: len(parts) + 1 - level], *filter(None, [name])])


def _gcd_import(name: str, package: str | None = None, level: int = 0) -> ModuleType:
    if level:
        name = _resolve_name(name, package or "", level)
    __import__(name)
    return sys.modules[name]


def _call_with_frames_removed(function: Any, /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)


class BuiltinImporter:
    """Loads the modules that are written in Go, and finds those that sys.path cannot hide."""

    @classmethod
    def spec(cls, name: str) -> ModuleSpec:
        # What CPython keeps in a file has an instance for its loader, which is not callable as a class is.
        return ModuleSpec(name, cls if _imp.unshadowable(name) else cls(), origin="built-in")  # type: ignore[attr-defined]

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return cls.spec(fullname) if _imp.is_builtin(fullname) and _imp.unshadowable(fullname) else None  # type: ignore[attr-defined]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Accept the default kind of module."""

    @staticmethod
    def exec_module(module: Any) -> None:
        _imp.exec_builtin(module.__spec__.name, module)  # type: ignore[call-arg]

    @staticmethod
    def is_package(fullname: str) -> bool:
        return False

    @staticmethod
    def get_code(fullname: str) -> None:
        """Return None, as there is neither code nor source."""

    get_source = get_code
    load_module: Any = classmethod(_load_module_shim)


class FrozenImporter:
    """Finds the embedded modules that sys.path cannot hide."""

    @staticmethod
    def find_spec(fullname: str, path: Any = None, target: Any = None) -> Any:
        library = sys.modules["importlib._bootstrap_external"].library
        return library.find_spec(fullname) if _imp.unshadowable(fullname) else None  # type: ignore[attr-defined]
