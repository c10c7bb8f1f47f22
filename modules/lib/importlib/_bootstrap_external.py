"""The finders and loaders that use files."""

from __future__ import annotations

import _imp as _native
import sys

from . import _bootstrap
from ._bootstrap import BuiltinImporter, FrozenImporter, ModuleSpec

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, ModuleType
    from typing import Any

_imp: Any = _native
_ASK_LOADER: Any = object()

MAGIC_NUMBER = b"kr\r\n"
SOURCE_SUFFIXES = [".py"]
BYTECODE_SUFFIXES = DEBUG_BYTECODE_SUFFIXES = OPTIMIZED_BYTECODE_SUFFIXES = [".pyc"]
EXTENSION_SUFFIXES: list[str] = []

decode_source = _imp.decode_source


def _fspath(path: Any) -> str:
    return path if isinstance(path, str) else path.__fspath__()  # type: ignore[no-any-return]


def cache_from_source(path: Any, debug_override: Any = None, *, optimization: Any = None) -> str:
    """Return the name under which tools keep the .pyc file of a source file."""
    folder, slash, name = _fspath(path).rpartition("/")
    level = sys.flags.optimize or "" if optimization is None else optimization
    suffix = f".opt-{level}.pyc" if level != "" else ".pyc"
    return f"{folder}{slash}__pycache__/{name.rpartition('.')[0] or name}.{sys.implementation.cache_tag}{suffix}"


def source_from_cache(path: Any) -> str:
    """Invert cache_from_source."""
    folder, marker, name = _fspath(path).rpartition("__pycache__/")
    if not marker or "/" in name:
        raise ValueError(f"__pycache__ not bottom-level directory in {path!r}")
    return f"{folder}{name.partition('.')[0]}.py"


def spec_from_file_location(
    name: str, location: Any = None, *, loader: Any = None, submodule_search_locations: Any = _ASK_LOADER
) -> ModuleSpec | None:
    """Return the spec of a module in a file, or None if no loader knows its kind."""
    if location is None:
        location = loader.get_filename(name) if hasattr(loader, "get_filename") else "<unknown>"
    elif not (location := _fspath(location)).startswith(("/", "<")):
        import os

        location = os.path.join(os.getcwd(), location)
    if loader is None:
        if not location.endswith((".py", ".pyc")):
            return None
        loader = (SourceFileLoader if location.endswith(".py") else SourcelessFileLoader)(name, location)
    if submodule_search_locations is _ASK_LOADER:
        submodule_search_locations = [] if hasattr(loader, "is_package") and loader.is_package(name) else None
    if submodule_search_locations == []:
        submodule_search_locations.append(location.rpartition("/")[0])
    spec = ModuleSpec(name, loader, origin=location)
    spec.has_location, spec.submodule_search_locations = True, submodule_search_locations
    return spec


def _find_module_shim(finder: Any, fullname: str) -> Any:
    """Implement find_module, which the importlib.abc of CPython 3.11 still has."""
    return getattr(finder.find_spec(fullname), "loader", None)


class _LoaderBasics:
    """Runs the code that a subclass's get_code returns."""

    get_code: Callable[..., Any]
    get_filename: Callable[..., str]

    def is_package(self, fullname: str) -> bool:
        return self.get_filename(fullname).rpartition("/")[2].startswith("__init__.") and not fullname.endswith("__init__")

    def create_module(self, spec: ModuleSpec) -> None:
        """Accept the default kind of module."""

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def load_module(self, fullname: str | None = None) -> ModuleType:
        return _bootstrap._load_module_shim(self, fullname or self.name)  # type: ignore[attr-defined]


class SourceLoader(_LoaderBasics):
    """Compiles the source that a subclass's get_filename and get_data supply."""

    get_data: Callable[..., bytes]

    def get_source(self, fullname: str) -> str:
        try:
            return decode_source(self.get_data(self.get_filename(fullname)))  # type: ignore[no-any-return]
        except OSError as error:
            raise ImportError("source not available through get_data()", name=fullname) from error

    def path_stats(self, path: str) -> dict[str, Any]:
        """Return the time and the size of a source file, if the loader knows them."""
        raise OSError

    def set_data(self, path: str, data: bytes) -> None:
        """Do nothing: only SourceFileLoader has a cache, and that is krait's own."""

    def source_to_code(self, data: Any, path: Any, *, _optimize: int = -1) -> CodeType:
        return compile(data, path, "exec", dont_inherit=True, optimize=_optimize)  # type: ignore[no-any-return]

    def get_code(self, fullname: str) -> CodeType:
        path = self.get_filename(fullname)
        return self.source_to_code(self.get_data(path), path)


class FileLoader:
    """The loader of one module in one file."""

    def __init__(self, fullname: str, path: str) -> None:
        self.name, self.path = fullname, path

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.name, self.path))

    def get_filename(self, fullname: str | None = None) -> str:
        return self.path

    def get_data(self, path: Any) -> bytes:
        return _imp.read_file(path)  # type: ignore[no-any-return]

    def get_resource_reader(self, module: str) -> Any:
        from importlib.readers import FileReader

        return FileReader(self)  # type: ignore[arg-type]


class SourceFileLoader(FileLoader, SourceLoader):
    """Loads a .py file, through the bytecode cache unless a subclass changes how."""

    def path_stats(self, path: str) -> dict[str, Any]:
        from posix import stat

        return {"mtime": stat(path).st_mtime, "size": stat(path).st_size}

    def get_code(self, fullname: str) -> CodeType:
        if type(self) is SourceFileLoader:
            return _imp.load_source(self.path)  # type: ignore[no-any-return]
        return super().get_code(fullname)


def code_in_pyc(data: bytes, name: str, path: str) -> CodeType:
    """Return the code in a file that py_compile wrote."""
    import marshal

    if not data.startswith(MAGIC_NUMBER):
        raise ImportError(f"krait cannot load {path}, which is compiled for CPython", name=name, path=path)
    return marshal.loads(data[16:])  # type: ignore[no-any-return]


class SourcelessFileLoader(FileLoader, _LoaderBasics):
    """Loads a .pyc file that has no source beside it."""

    def get_code(self, fullname: str) -> CodeType:
        return code_in_pyc(self.get_data(self.path), fullname, self.path)

    def get_source(self, fullname: str) -> None:
        return None


class ExtensionFileLoader(SourcelessFileLoader):
    """Refuses to load a C extension."""


class NamespaceLoader(_LoaderBasics):
    """The loader of a package that has directories but no __init__.py."""

    def __init__(self, name: str, path: Any, path_finder: Any = None) -> None:
        self.name, self._path = name, path

    def is_package(self, fullname: str) -> bool:
        return True

    def get_source(self, fullname: str) -> str:
        return ""

    def get_code(self, fullname: str) -> CodeType:
        return compile("", "<string>", "exec")

    def get_resource_reader(self, module: str) -> Any:
        from importlib.readers import NamespaceReader

        return NamespaceReader(self._path)


class _NamespacePath(list):  # type: ignore[type-arg]
    def __repr__(self) -> str:
        return f"_NamespacePath({super().__repr__()})"


class FileFinder:
    """Finds the modules in one directory. It remembers nothing."""

    def __init__(self, path: str, *loader_details: tuple[Any, list[str]]) -> None:
        self.path = path or "."
        self._loaders = {suffix: loader for loader, suffixes in loader_details for suffix in suffixes}

    def __repr__(self) -> str:
        return f"FileFinder({self.path!r})"

    def invalidate_caches(self) -> None:
        """Do nothing, as nothing is cached."""

    def find_spec(self, fullname: str, target: Any = None) -> ModuleSpec | None:
        kind, filename, directories = _imp.find_in(self.path, fullname)
        if kind == _imp.NATIVE:
            return BuiltinImporter.spec(fullname)
        if kind in (_imp.SOURCE, _imp.COMPILED):
            usual: Any = (".py", SourceFileLoader) if kind == _imp.SOURCE else (".pyc", SourcelessFileLoader)
            loader = self._loaders.get(*usual)(fullname, filename)
            return spec_from_file_location(fullname, filename, loader=loader, submodule_search_locations=directories)
        return _namespace_spec(fullname, directories) if kind == _imp.NAMESPACE else None

    @classmethod
    def path_hook(cls, *loader_details: tuple[Any, list[str]]) -> Callable[[str], FileFinder]:
        """Return an entry for sys.path_hooks."""
        return lambda path: cls(path, *loader_details)


def _namespace_spec(name: str, directories: list[str]) -> ModuleSpec:
    spec = ModuleSpec(name, None)
    spec.submodule_search_locations = _NamespacePath(directories)
    return spec


library = FileFinder(_imp.LIBRARY)


class PathFinder:
    """Asks the finder of each entry of sys.path, or of a package's __path__."""

    @staticmethod
    def invalidate_caches() -> None:
        for entry, finder in list(sys.path_importer_cache.items()):
            if finder is None:
                del sys.path_importer_cache[entry]
            else:
                getattr(finder, "invalidate_caches", lambda: None)()

    @staticmethod
    def _path_importer_cache(entry: str) -> Any:
        if entry not in sys.path_importer_cache:
            finder = None
            for hook in sys.path_hooks:
                try:
                    finder = hook(entry)
                    break
                except ImportError:
                    continue
            sys.path_importer_cache[entry] = finder  # type: ignore[assignment]
        return sys.path_importer_cache[entry]

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        portions: list[str] = []
        for entry in [*sys.path, _imp.LIBRARY] if path is None else path:
            finder = cls._path_importer_cache(entry) if isinstance(entry, str) else None
            if finder is not None and (spec := finder.find_spec(fullname, target)) is not None:
                if spec.loader is not None:
                    return spec
                portions += spec.submodule_search_locations
        return _namespace_spec(fullname, portions) if portions else None

    @staticmethod
    def find_distributions(*args: Any, **kwargs: Any) -> Any:
        from importlib.metadata import MetadataPathFinder

        return MetadataPathFinder.find_distributions(*args, **kwargs)


class WindowsRegistryFinder:
    """Finds nothing, as krait does not run on Windows."""

    @staticmethod
    def find_spec(fullname: str, path: Any = None, target: Any = None) -> None:
        return None


def _zip_hook(entry: str) -> Any:
    if _imp.find_in(entry, "__main__")[0] != _imp.ARCHIVE:
        raise ImportError("not a Zip file", path=entry)
    zipimport = sys.modules.get("zipimport") or _bootstrap._load(library.find_spec("zipimport"))
    return zipimport.zipimporter(entry)


def _describe_loaded(name: str, namespace: dict[str, Any]) -> None:
    """Give a module that the VM loaded by itself the spec that it would have had."""
    filename, directories = namespace.get("__file__"), namespace.get("__path__")
    if name == "__main__":
        namespace["__loader__"] = SourceFileLoader(name, filename) if filename else BuiltinImporter
        return
    spec: Any
    if isinstance(filename, str):
        loader = SourceFileLoader(name, filename)
        spec = spec_from_file_location(name, filename, loader=loader, submodule_search_locations=directories)
    elif directories is not None:
        spec = _namespace_spec(name, directories)
        spec.loader = NamespaceLoader(name, spec.submodule_search_locations)
    elif _imp.is_builtin(name):
        spec = BuiltinImporter.spec(name)
    else:
        return
    namespace.update(__spec__=spec, __loader__=spec.loader)


def install() -> None:
    """Take over from the VM's own search."""
    if hasattr(sys, "meta_path"):
        return
    sys.meta_path = [BuiltinImporter, FrozenImporter, PathFinder]  # type: ignore[list-item]
    sys.path_hooks = [_zip_hook, FileFinder.path_hook((SourceFileLoader, SOURCE_SUFFIXES))]  # type: ignore[list-item]
    sys.path_importer_cache = {}
    for name, module in list(sys.modules.items()):
        if isinstance(module, type(sys)) and vars(module).get("__spec__") is None:
            _describe_loaded(vars(module).get("__name__", name), vars(module))
    _imp.install(_bootstrap._find_and_load)
