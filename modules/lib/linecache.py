"""Lines of source files by number, read once and remembered."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any
del TYPE_CHECKING

__all__ = ["getline", "clearcache", "checkcache", "lazycache"]

# Other programs write here, so the layout is fixed: either (size, mtime, lines,
# path), where an mtime of None never goes stale, or (function returning the source,).
cache: dict[str, tuple[Any, ...]] = {}

# The source of code that came from no file, such as that of -c.
_code_sources: dict[tuple[str, str, int], list[str]] = {}


def clearcache() -> None:
    """Forget every file."""
    cache.clear()


def getline(filename: str, lineno: int, module_globals: dict[str, Any] | None = None) -> str:
    """Return a line with its newline, or '' if the file or the line is missing."""
    return _pick(getlines(filename, module_globals), lineno)


def _pick(lines: list[str], lineno: int) -> str:
    return lines[lineno - 1] if 0 < lineno <= len(lines) else ""


def getlines(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Return all the lines of a file."""
    entry = cache.get(filename, ())
    try:
        return entry[2] if len(entry) > 1 else updatecache(filename, module_globals)
    except MemoryError:
        clearcache()
        return []


def checkcache(filename: str | None = None) -> None:
    """Forget one file, or all files, if changed on disk."""
    for name in list(cache) if filename is None else [filename]:
        entry = cache.get(name, ())
        if len(entry) > 1 and entry[1] is not None and _stamp(entry[3]) != entry[:2]:
            cache.pop(name, None)


def _stamp(path: str) -> tuple[int, float] | None:
    import os

    try:
        status = os.stat(path)
    except OSError, ValueError:
        return None
    return status.st_size, status.st_mtime


def _is_placeholder(filename: str) -> bool:
    return not filename or (filename[0] == "<" and filename[-1] == ">" and not filename.startswith("<frozen "))


def _split(source: str) -> list[str]:
    return [line + "\n" for line in source.removesuffix("\n").split("\n")]


def updatecache(filename: str, module_globals: dict[str, Any] | None = None) -> list[str]:
    """Read a file afresh and return its lines."""
    entry = cache.pop(filename, ())
    if _is_placeholder(filename):
        return []
    if filename.startswith("<krait>/"):
        return _read_embedded(filename)
    path = filename
    if filename.startswith("<frozen "):
        path = (module_globals or {}).get("__file__") or filename
    if _stamp(path) is None:
        get_source = entry[0] if len(entry) == 1 else _source_getter(module_globals)
        try:
            source = get_source and get_source()
        except ImportError, OSError:
            source = None
        if source:
            cache[filename] = (len(source), None, _split(source), path)
            return cache[filename][2]
        path = _search_path(path)
    stamp = _stamp(path)
    if stamp is None:
        return []
    import tokenize

    try:
        with tokenize.open(path) as file:
            lines = _split(file.read())
    except OSError, SyntaxError, UnicodeError:
        return []
    cache[filename] = (*stamp, lines, path)
    return lines


def _read_embedded(filename: str) -> list[str]:
    import _imp

    try:
        source = _imp.read_file(filename).decode()  # type: ignore[attr-defined]
    except OSError:
        return []
    cache[filename] = (len(source), None, _split(source), filename)
    return _split(source)


def _search_path(filename: str) -> str:
    import os

    paths = (os.path.join(folder, filename) for folder in sys.path if isinstance(folder, str))
    return next(filter(_stamp, paths), filename)


def _source_getter(module_globals: dict[str, Any] | None) -> Callable[[], str | None] | None:
    if not module_globals or "__name__" not in module_globals:
        return None
    spec = module_globals.get("__spec__")
    name = getattr(spec, "name", None) or module_globals["__name__"]
    loader = getattr(spec, "loader", None) or module_globals.get("__loader__")
    get_source = getattr(loader, "get_source", None)
    return (lambda: get_source(name)) if name and get_source else None


def lazycache(filename: str, module_globals: dict[str, Any] | None) -> bool:
    """Note how a module's loader can supply the file later. Return whether it can."""
    if filename in cache:
        return len(cache[filename]) == 1
    get_source = None if _is_placeholder(filename) else _source_getter(module_globals)
    if get_source:
        cache[filename] = (get_source,)
    return get_source is not None


def _register_code(code: CodeType, string: str, name: str) -> None:
    """Remember the source of a code object and of those nested in it."""
    lines, pending = _split(string), [code]
    for each in pending:
        _code_sources[each.co_filename, each.co_qualname, each.co_firstlineno] = lines
        pending += (const for const in each.co_consts if isinstance(const, type(code)))


def _getlines_from_code(code: CodeType) -> list[str]:
    return _code_sources.get((code.co_filename, code.co_qualname, code.co_firstlineno), [])
