"""Running modules and scripts without importing them."""

from __future__ import annotations

import _imp
import sys
from importlib import machinery, util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

    Namespace = dict[str, Any]
del TYPE_CHECKING

__all__ = ["run_module", "run_path"]


class _Error(ImportError):
    """A reason for which -m cannot start, which is shown without a traceback."""


def _import_package(package: str, mod_name: str) -> None:
    """Import the package of a module. What its own code raises is passed on, but not its absence."""
    try:
        __import__(package)
    except ImportError as error:
        if not f"{package}.".startswith(f"{error.name}."):
            raise
    if mod_name in sys.modules and not hasattr(sys.modules[mod_name], "__path__"):
        import warnings

        when = f"after import of package {package!r}, but prior to execution of {mod_name!r}"
        warnings.warn(f"{mod_name!r} found in sys.modules {when}; this may result in unpredictable behaviour", RuntimeWarning)


def _get_module_details(mod_name: str, error: type[ImportError] = ImportError) -> tuple[str, Any, CodeType]:
    """Return the name, spec and code of a module, or of a package's __main__."""
    if mod_name.startswith("."):
        raise error("Relative module names not supported")
    if package := mod_name.rpartition(".")[0]:
        _import_package(package, mod_name)
    try:
        spec: Any = util.find_spec(mod_name)
    except (ImportError, AttributeError, TypeError, ValueError) as cause:
        message = f"Error while finding module specification for {mod_name!r} ({type(cause).__name__}: {cause})"
        if mod_name.endswith(".py"):
            message += f". Try using '{mod_name[:-3]}' instead of '{mod_name}' as the module name."
        raise error(message) from cause
    if spec is None:
        raise error(f"No module named {mod_name}", name=mod_name)
    if spec.submodule_search_locations is not None:
        if mod_name.rpartition(".")[2] == "__main__":
            raise error("Cannot use package as __main__ module")
        if util.find_spec(f"{mod_name}.__main__") is None:
            raise error(f"No module named {mod_name}.__main__; {mod_name!r} is a package and cannot be directly executed")
        return _get_module_details(f"{mod_name}.__main__", error)
    if (code := spec.loader.get_code(mod_name)) is None:
        raise error(f"No code object available for {mod_name}")
    return mod_name, spec, code


def _get_main_module_details(error: type[ImportError] = ImportError) -> tuple[str, Any, CodeType]:
    """Return the details of the __main__ in the directory or zip file that heads sys.path."""
    spec = machinery.PathFinder.find_spec("__main__", sys.path[:1])
    if spec is None or spec.loader is None:
        raise error(f"can't find '__main__' module in {sys.path[0]!r}", name="__main__")
    return "__main__", spec, spec.loader.get_code("__main__")  # type: ignore[attr-defined]


def _run_code(
    code: Any, run_globals: Namespace, init_globals: Namespace | None = None, mod_name: str | None = None,
    mod_spec: Any = None, pkg_name: str | None = None, script_name: str | None = None,
) -> Namespace:  # fmt: skip
    """Run code as a module that has a spec, or as a script. Debuggers call this and the next."""
    run_globals.update(init_globals or {}, __name__=mod_name, __doc__=None, __spec__=mod_spec)
    if mod_spec is None:
        run_globals.update(__file__=script_name, __cached__=None, __loader__=None, __package__=pkg_name)
    else:
        run_globals.update(__file__=mod_spec.origin, __cached__=mod_spec.cached, __loader__=mod_spec.loader)
        run_globals["__package__"] = mod_spec.parent if pkg_name is None else pkg_name
    exec(code, run_globals)
    return run_globals


def _run_module_code(
    code: Any, init_globals: Namespace | None = None, mod_name: Any = None, mod_spec: Any = None,
    pkg_name: str | None = None, script_name: Any = None,
) -> Namespace:  # fmt: skip
    """Run code as a module that stands in sys.modules and sys.argv meanwhile."""
    module, previous, previous_argv0 = type(sys)(mod_name), sys.modules.get(mod_name), sys.argv[0]
    sys.modules[mod_name], sys.argv[0] = module, script_name or mod_spec and mod_spec.origin
    try:
        return _run_code(code, vars(module), init_globals, mod_name, mod_spec, pkg_name, script_name).copy()
    finally:
        sys.argv[0] = previous_argv0
        if previous is None:
            del sys.modules[mod_name]
        else:
            sys.modules[mod_name] = previous


def _run_module_as_main(mod_name: str, alter_argv: bool = True) -> Namespace:
    """Run a module in the namespace of __main__, as -m does."""
    try:
        by_name = alter_argv or mod_name != "__main__"
        _, spec, code = _get_module_details(mod_name, _Error) if by_name else _get_main_module_details(_Error)
    except _Error as reason:
        sys.exit(f"{sys.executable}: {reason}")
    if alter_argv:
        sys.argv[0] = spec.origin
    return _run_code(code, vars(sys.modules["__main__"]), None, "__main__", spec)


def _run_compiled_as_main(path: str) -> None:
    """Run a .pyc file that the command line names."""
    code = machinery.SourcelessFileLoader("__main__", path).get_code("__main__")
    _run_code(code, vars(sys.modules["__main__"]), None, "__main__", script_name=path)


def run_module(
    mod_name: str, init_globals: Namespace | None = None, run_name: str | None = None, alter_sys: bool = False
) -> Namespace:
    """Run a module's code in a new namespace, and return that."""
    mod_name, spec, code = _get_module_details(mod_name)
    if alter_sys:
        return _run_module_code(code, init_globals, run_name or mod_name, spec)
    return _run_code(code, {}, init_globals, run_name or mod_name, spec)


def _in_archive(path: str) -> bool:
    """Tell whether a path is a zip file or leads into one."""
    import os

    while not os.path.exists(path) and os.path.dirname(path) not in ("", path):
        path = os.path.dirname(path)
    return os.path.isfile(path) and b"PK\5\6\0" in _imp.read_file(path)  # type: ignore[attr-defined]


def run_path(path_name: Any, init_globals: Namespace | None = None, run_name: str | None = None) -> Namespace:
    """Run a script, a directory or a zip file in a new namespace, and return that."""
    import os

    path, name = os.fsdecode(path_name), run_name or "<run_path>"
    package = name.rpartition(".")[0]
    if not (os.path.isdir(path) or _in_archive(path)):
        loader = machinery.SourcelessFileLoader(name, path)
        code = loader.get_code(name) if path.endswith(".pyc") else compile(loader.get_data(path), path, "exec", dont_inherit=True)
        return _run_module_code(code, init_globals, name, None, package, path)
    sys.path.insert(0, path)
    try:
        _, spec, code = _get_main_module_details()
        return _run_module_code(code, init_globals, name, spec, package, path)
    finally:
        if path in sys.path:
            sys.path.remove(path)
