"""The workings of the warnings module.

Programs configure warnings by assigning to that module's `filters`,
`showwarning` and so on, so each use of those goes through `_front`.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType
    from typing import Any, TextIO

__all__ = [
    "warn", "warn_explicit", "showwarning", "formatwarning", "filterwarnings",
    "simplefilter", "resetwarnings", "catch_warnings", "deprecated",
]  # fmt: skip

_ACTIONS = ("default", "always", "all", "ignore", "module", "once", "error")
_QUIET_BY_DEFAULT = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)

# (action, message pattern, category, module pattern or exact name, line or 0)
filters: list[tuple[str, Any, type[Warning], Any, int]] = [("default", None, DeprecationWarning, "__main__", 0)]
filters += [("ignore", None, category, None, 0) for category in _QUIET_BY_DEFAULT]
defaultaction = "default"
onceregistry: dict[Any, Any] = {}

_front: Any = sys.modules[__name__]
_use_context = False  # catch_warnings acts on every thread
_generation = 1  # a registry from an earlier one knows nothing of the present filters


def _set_module(module: object) -> None:
    global _front
    _front = module


def _get_filters() -> list[Any]:
    global filters
    filters = getattr(_front, "filters", filters)  # if deleted there, the last ones seen still apply
    return filters


def _filters_mutated() -> None:
    global _generation
    _generation += 1


class WarningMessage:
    """A warning that has passed the filters."""

    _WARNING_DETAILS = ("message", "category", "filename", "lineno", "file", "line", "source")

    def __init__(
        self,
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: TextIO | None = None,
        line: str | None = None,
        source: object = None,
    ) -> None:
        self.message, self.category, self.source = message, category, source
        self.filename, self.lineno, self.file, self.line = filename, lineno, file, line
        self._category_name = getattr(category, "__name__", None)

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self._category_name!r}, "
            f"filename : {self.filename!r}, lineno : {self.lineno}, line : {self.line!r}}}"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__qualname__} {self}>"


def formatwarning(
    message: Warning | str, category: type[Warning], filename: str, lineno: int, line: str | None = None
) -> str:
    """Return a warning as it is shown, with its line of source."""
    if line is None:
        import linecache

        line = linecache.getline(filename, lineno)
    quoted = f"  {line.strip()}\n" if line else ""
    return f"{filename}:{lineno}: {category.__name__}: {message!s}\n{quoted}"


def showwarning(
    message: Warning | str,
    category: type[Warning],
    filename: str,
    lineno: int,
    file: TextIO | None = None,
    line: str | None = None,
) -> None:
    """Write a warning to a file, by default sys.stderr. Programs may replace this function."""
    _front._showwarnmsg_impl(WarningMessage(message, category, filename, lineno, file, line))


_plain_showwarning = showwarning


def _formatwarnmsg(w: WarningMessage) -> str:
    return getattr(_front, "formatwarning", formatwarning)(w.message, w.category, w.filename, w.lineno, w.line)


def _showwarnmsg_impl(w: WarningMessage) -> None:
    file = sys.stderr if w.file is None else w.file
    if file is not None:
        text = _formatwarnmsg(w)
        try:
            file.write(text)
        except OSError:
            pass  # there is nowhere left to complain


def _showwarnmsg(w: WarningMessage) -> None:
    hook = getattr(_front, "showwarning", _plain_showwarning)
    if hook is _plain_showwarning:
        getattr(_front, "_showwarnmsg_impl", _showwarnmsg_impl)(w)
    elif callable(hook):
        hook(w.message, w.category, w.filename, w.lineno, w.file, w.line)
    else:
        raise TypeError("warnings.showwarning() must be set to a function or method")


def _check_filter(action: str, lineno: int) -> None:
    if action not in _ACTIONS:
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(lineno, int):
        raise TypeError("lineno must be an int")
    if lineno < 0:
        raise ValueError("lineno must be an int >= 0")


def _insert_filter(entry: tuple[Any, ...], append: bool) -> None:
    current = _get_filters()
    if not append:
        current[:] = [entry, *(other for other in current if other != entry)]
    elif entry not in current:
        current.append(entry)
    _filters_mutated()


def filterwarnings(
    action: str,
    message: str = "",
    category: type[Warning] = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    """Add a filter. message and module are regular expressions for the start of each."""
    _check_filter(action, lineno)
    for name, value in ("message", message), ("module", module):
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a string")
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError("category must be a Warning subclass")
    _insert_filter((action, _pattern(message, "I"), category, _pattern(module, "NOFLAG"), lineno), append)


def _pattern(text: str, flag: str) -> object:
    if not text:
        return None
    import re

    return re.compile(text, getattr(re, flag))


def simplefilter(action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False) -> None:
    """Add a filter that applies to any message from any module."""
    _check_filter(action, lineno)
    _insert_filter((action, None, category, None, lineno), append)


def resetwarnings() -> None:
    """Remove all filters."""
    _get_filters().clear()
    _filters_mutated()


class _OptionError(Exception):
    """A fault in the text of a filter. pytest parses its own with this and the functions below."""


def _apply_options(options: Iterable[str]) -> None:
    """Add the filters that -W and PYTHONWARNINGS ask for."""
    for option in options:
        try:
            _setoption(option)
        except _OptionError as problem:
            print("Invalid -W option ignored:", problem, file=sys.stderr)


def _setoption(option: str) -> None:
    fields = [field.strip() for field in option.split(":")]
    if len(fields) > 5:
        raise _OptionError(f"too many fields (max 5): {option!r}")
    action, message, category, module, line = fields + [""] * (5 - len(fields))
    if line and not line.isdecimal():
        raise _OptionError(f"invalid lineno {line if line[1:].isdecimal() else repr(line)}")
    if message or module:
        import re

        message, module = re.escape(message), module and re.escape(module) + r"\z"
    filterwarnings(_getaction(action), message, _getcategory(category), module, int(line or 0))


def _getaction(prefix: str) -> str:
    for action in _ACTIONS:
        if action.startswith(prefix):
            return action
    raise _OptionError(f"invalid action: {prefix!r}")


def _getcategory(dotted: str) -> type[Warning]:
    module, _, name = (dotted or "Warning").rpartition(".")
    try:
        category = getattr(__import__(module or "builtins", fromlist=[name]), name)
    except ImportError:
        raise _OptionError(f"invalid module name: {module!r}") from None
    except AttributeError:
        raise _OptionError(f"unknown warning category: {dotted!r}") from None
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise _OptionError(f"invalid warning category: {dotted!r}")
    return category


def _is_import_machinery(frame: FrameType) -> bool:
    return "importlib" in frame.f_code.co_filename and "_bootstrap" in frame.f_code.co_filename


def _blamed_frame(frame: FrameType | None, level: int, skipped: tuple[str, ...]) -> FrameType | None:
    skipping = frame is not None and not _is_import_machinery(frame)
    while frame is not None and level > 1:
        frame = frame.f_back
        if not (skipping and frame and (_is_import_machinery(frame) or frame.f_code.co_filename.startswith(skipped))):
            level -= 1
    return frame


def _category_of(message: object, category: Any) -> type[Warning]:
    if isinstance(message, Warning):
        return type(message)
    if category is None:
        return UserWarning
    if not (isinstance(category, type) and issubclass(category, Warning)):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    return category


def warn(
    message: Warning | str,
    category: type[Warning] | None = None,
    stacklevel: int = 1,
    source: object = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Issue a warning about the code that is stacklevel frames up."""
    category = _category_of(message, category)
    if not (isinstance(skip_file_prefixes, tuple) and all(isinstance(p, str) for p in skip_file_prefixes)):
        raise TypeError("skip_file_prefixes must be a tuple of strs.")
    level = max(stacklevel, 2) if skip_file_prefixes else stacklevel
    frame = _blamed_frame(sys._getframe().f_back, level, skip_file_prefixes)
    if frame is None:
        namespace, filename, lineno = vars(sys), "<sys>", 0
    else:
        namespace, filename, lineno = frame.f_globals, frame.f_code.co_filename, frame.f_lineno
    module = namespace.get("__name__")
    registry = namespace.setdefault("__warningregistry__", {})
    try:
        _issue(message, category, filename, lineno, module if isinstance(module, str) else "<string>", registry, source)
    except category as raised:
        raised.__traceback__ = None  # it is to start at the caller, as if this function were built in
        raise


def warn_explicit(
    message: Warning | str,
    category: type[Warning] | None,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: dict[Any, Any] | None = None,
    module_globals: dict[str, Any] | None = None,
    source: object = None,
) -> None:
    """Issue a warning about a given place."""
    if not isinstance(filename, str):
        raise TypeError(f"warn_explicit() argument 'filename' must be str, not {type(filename).__name__}")
    if not isinstance(registry, dict | None):
        raise TypeError("'registry' must be a dict or None")
    if not isinstance(module_globals, dict | None):
        raise TypeError(f"module_globals must be a dict, not '{type(module_globals).__name__}'")
    if module_globals:
        import linecache

        _check_loader(module_globals)
        linecache.lazycache(filename, module_globals)
    if module is None:
        module = filename.removesuffix(".py") or "<unknown>"
    registry = {} if registry is None else registry
    _issue(message, _category_of(message, category), filename, range(lineno).stop, module, registry, source)


def _check_loader(module_globals: dict[str, Any]) -> None:
    """Complain if a module's __spec__ does not name the loader that has its source."""
    if getattr(sys.modules.get(module_globals.get("__name__", "")), "__dict__", None) is module_globals:
        return  # an imported module gets its __spec__ only when importlib is loaded
    missing = "Module globals is missing a __spec__.loader"
    loader, spec = module_globals.get("__loader__"), module_globals.get("__spec__")
    named = getattr(spec, "loader", None)
    if loader is not None and loader != named:
        _front.warn(missing if named is None else "Module globals; __loader__ != __spec__.loader", DeprecationWarning)
    elif named is None and "__spec__" in module_globals:
        raise (ValueError if spec is None or hasattr(spec, "loader") else AttributeError)(missing)


def _matches(pattern: Any, text: str) -> bool:
    return pattern is None or bool(pattern == text if isinstance(pattern, str) else pattern.match(text))


def _action_for(text: str, category: type[Warning], module: str, lineno: int) -> tuple[str, object]:
    for entry in _get_filters():
        action, message, base, origin, line = entry
        if _matches(message, text) and issubclass(category, base) and _matches(origin, module) and line in (0, lineno):
            return action, entry
    return getattr(_front, "defaultaction", defaultaction), None


def _refreshed(registry: dict[Any, Any]) -> dict[Any, Any]:
    if registry.get("version") != _generation:
        registry.clear()
        registry["version"] = _generation
    return registry


def _first_time(registry: dict[Any, Any], key: tuple[Any, ...]) -> bool:
    seen = _refreshed(registry).get(key)
    registry[key] = True
    return not seen


def _issue(
    message: Any,
    category: type[Warning],
    filename: str,
    lineno: int,
    module: str,
    registry: dict[Any, Any],
    source: object,
) -> None:
    if isinstance(message, Warning):
        text = str(message)
    else:
        text, message = message, category(message)
    place = (text, category, lineno)
    if _refreshed(registry).get(place):
        return
    action, entry = _action_for(text, category, module, lineno)
    if action == "ignore":
        return
    if action == "error":
        raise message
    if action not in _ACTIONS:
        raise RuntimeError(f"Unrecognized action ({action!r}) in warnings.filters:\n {entry!r}")
    if action not in ("always", "all"):
        registry[place] = True
    if action == "once" and not _first_time(getattr(_front, "onceregistry", onceregistry), (text, category)):
        return
    if action == "module" and not _first_time(registry, (text, category)):
        return
    show = getattr(_front, "_showwarnmsg", _showwarnmsg)
    show(WarningMessage(message, category, filename, lineno, source=source))


class catch_warnings:
    """Restore the filters and showwarning on exit. With record, collect warnings in a list."""

    __module__ = "warnings"

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: str | None = None,
        category: type[Warning] = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._module: Any = sys.modules["warnings"] if module is None else module
        self._filter = action and (action, category, lineno, append)
        self._saved: dict[str, Any] = {}
        self._entered = False  # pytest's subclass reads this

    def __repr__(self) -> str:
        shown = ["record=True"] if self._record else []
        if self._module is not sys.modules["warnings"]:
            shown.append(f"module={self._module!r}")
        return f"{type(self).__name__}({', '.join(shown)})"

    def __enter__(self) -> list[WarningMessage] | None:
        if self._entered:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        module, self._entered = self._module, True
        self._saved = {name: getattr(module, name) for name in ("filters", "showwarning", "_showwarnmsg_impl")}
        module.filters = list(module.filters)
        module._filters_mutated()
        if self._filter:
            module.simplefilter(*self._filter)
        if not self._record:
            return None
        caught: list[WarningMessage] = []
        module.showwarning = module._plain_showwarning
        module._showwarnmsg_impl = caught.append
        return caught

    def __exit__(self, *exc_info: object) -> None:
        if not self._entered:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        vars(self._module).update(self._saved)
        self._module._filters_mutated()


class deprecated:
    """Mark a class or function as deprecated, and warn when it is used (PEP 702)."""

    __module__ = "warnings"

    def __init__(
        self, message: str, /, *, category: type[Warning] | None = DeprecationWarning, stacklevel: int = 1
    ) -> None:
        if not isinstance(message, str):
            raise TypeError(f"Expected an object of type str for 'message', not {type(message).__name__!r}")
        self.message, self.category, self.stacklevel = message, category, stacklevel

    def __call__(self, arg: Any, /) -> Any:
        message, category, level = self.message, self.category, self.stacklevel + 2

        def complain() -> None:
            import warnings

            warnings.warn(message, category, level)

        marked = [arg]
        if category is None:
            pass
        elif isinstance(arg, type):
            marked += _warn_on_class_use(arg, complain)
        elif callable(arg):
            arg = _warn_on_call(arg, complain)
            marked.append(arg)
        else:
            raise TypeError(
                f"@deprecated decorator with non-None category must be applied to a class or callable, not {arg!r}"
            )
        for each in marked:
            each.__deprecated__ = message
        return arg


def _warn_on_call(function: Any, complain: Callable[[], None]) -> Any:
    import functools
    import inspect

    def warning_first(*args: Any, **kwargs: Any) -> Any:
        complain()
        return function(*args, **kwargs)

    functools.update_wrapper(warning_first, function)
    return inspect.markcoroutinefunction(warning_first) if inspect.iscoroutinefunction(function) else warning_first


def _warn_on_class_use(target: Any, complain: Callable[[], None]) -> list[Any]:
    """Make instantiating or subclassing target complain. Return the hooks that do it."""
    import functools

    new, own_hook = target.__new__, vars(target).get("__init_subclass__")

    def on_new(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        if cls is target:
            complain()
        if new is not object.__new__:
            return new(cls, *args, **kwargs)
        if (args or kwargs) and cls.__init__ is object.__init__:
            raise TypeError(f"{cls.__name__}() takes no arguments")
        return new(cls)

    def on_subclass(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        complain()
        hook = own_hook.__get__(None, cls) if own_hook else super(target, cls).__init_subclass__
        return hook(*args, **kwargs)

    target.__new__ = staticmethod(functools.update_wrapper(on_new, new))
    target.__init_subclass__ = classmethod(on_subclass)
    return [on_new, on_subclass]


_DEPRECATED_MSG = "{name!r} is deprecated and slated for removal in Python {remove}"


def _deprecated(
    name: str,
    message: str = _DEPRECATED_MSG,
    *,
    remove: tuple[int, int],
) -> None:
    """Warn the caller's caller that part of the library is going away."""
    _front.warn(message.format(name=name, remove="{}.{}".format(*remove)), DeprecationWarning, 3)


def _warn_unawaited_coroutine(coro: Any) -> None:
    text = f"coroutine '{coro.__qualname__}' was never awaited"
    if coro.cr_origin is not None:
        import traceback

        stack = traceback.format_list([(*place, None) for place in reversed(coro.cr_origin)])
        text += "\nCoroutine created at (most recent call last)\n" + "".join(stack).rstrip("\n")
    _front.warn(text, RuntimeWarning, 2, coro)
