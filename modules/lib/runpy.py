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

__all__ = ["run_module", "run_path"]


class _Error(Exception):
    """A reason for which -m cannot start, which is shown without a traceback."""


def _get_module_details(mod_name: str, error: type[Exception] = ImportError) -> tuple[str, Any, CodeType]:
    """Return the name, spec and code of a module, or of a package's __main__."""
    if mod_name.startswith("."):
        raise error("Relative module names not supported")
    try:
        spec: Any = util.find_spec(mod_name)
    except (ModuleNotFoundError, ValueError) as cause:
        if isinstance(cause, ImportError) and not f"{mod_name}.".startswith(f"{cause.name}."):
            raise
        message = f"Error while finding module specification for {mod_name!r} ({type(cause).__name__}: {cause})"
        if mod_name.endswith(".py"):
            message += f". Try using '{mod_name[:-3]}' instead of '{mod_name}' as the module name."
        raise error(message) from cause
    if spec is None:
        raise error(f"No module named {mod_name}")
    if spec.submodule_search_locations is not None:
        if mod_name.rpartition(".")[2] == "__main__":
            raise error("Cannot use package as __main__ module")
        if util.find_spec(f"{mod_name}.__main__") is None:
            raise error(f"No module named {mod_name}.__main__; {mod_name!r} is a package and cannot be directly executed")
        return _get_module_details(f"{mod_name}.__main__", error)
    if (code := spec.loader.get_code(mod_name)) is None:
        raise error(f"No code object available for {mod_name}")
    return mod_name, spec, code


def _get_main_module_details(error: type[Exception] = ImportError) -> tuple[str, Any, CodeType]:
    """Return the details of the __main__ in the directory or zip file that heads sys.path."""
    spec = machinery.PathFinder.find_spec("__main__", sys.path[:1])
    if spec is None or spec.loader is None:
        raise error(f"can't find '__main__' module in {sys.path[0]!r}")
    return "__main__", spec, spec.loader.get_code("__main__")  # type: ignore[attr-defined]


def _prepare(namespace: Namespace, name: str, spec: Any, filename: str | None = None) -> Namespace:
    namespace.update(__name__=name, __doc__=None, __spec__=spec, __cached__=None)
    if spec is None:
        namespace.update(__file__=filename, __loader__=None, __package__=name.rpartition(".")[0])
    else:
        namespace.update(__file__=spec.origin, __loader__=spec.loader, __package__=spec.parent)
    return namespace


def _run_module_as_main(mod_name: str, alter_argv: bool = True) -> Namespace:
    """Run a module in the namespace of __main__, as -m does."""
    try:
        _, spec, code = _get_module_details(mod_name, _Error) if alter_argv else _get_main_module_details(_Error)
    except _Error as reason:
        sys.exit(f"{sys.executable}: {reason}")
    if alter_argv:
        sys.argv[0] = spec.origin
    namespace = _prepare(vars(sys.modules["__main__"]), "__main__", spec)
    exec(code, namespace)
    return namespace


def _run_in_place_of(code: CodeType, namespace: Namespace, argv0: str) -> Namespace:
    """Run code as a module that stands in sys.modules and sys.argv meanwhile."""
    name = namespace["__name__"]
    module = type(sys)(name)
    vars(module).update(namespace)
    previous, previous_argv0 = sys.modules.get(name), sys.argv[0]
    sys.modules[name], sys.argv[0] = module, argv0
    try:
        exec(code, vars(module))
    finally:
        sys.argv[0] = previous_argv0
        if previous is None:
            del sys.modules[name]
        else:
            sys.modules[name] = previous
    return vars(module).copy()


def run_module(
    mod_name: str, init_globals: Namespace | None = None, run_name: str | None = None, alter_sys: bool = False
) -> Namespace:
    """Run a module's code in a new namespace, and return that."""
    mod_name, spec, code = _get_module_details(mod_name)
    namespace = _prepare(dict(init_globals or {}), run_name or mod_name, spec)
    if alter_sys:
        return _run_in_place_of(code, namespace, spec.origin)
    exec(code, namespace)
    return namespace


def run_path(path_name: Any, init_globals: Namespace | None = None, run_name: str | None = None) -> Namespace:
    """Run a script, a directory or a zip file in a new namespace, and return that."""
    import os

    path, name, namespace = os.fsdecode(path_name), run_name or "<run_path>", dict(init_globals or {})
    if not os.path.isdir(path) and b"PK\5\6\0" not in (source := _imp.read_file(path)):  # type: ignore[attr-defined]
        return _run_in_place_of(compile(source, path, "exec", dont_inherit=True), _prepare(namespace, name, None, path), path)
    sys.path.insert(0, path)
    try:
        _, spec, code = _get_main_module_details()
        return _run_in_place_of(code, _prepare(namespace, name, spec), path)
    finally:
        if path in sys.path:
            sys.path.remove(path)
