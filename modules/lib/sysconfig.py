"""How the interpreter was built, and where packages are installed."""

import _imp
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "get_config_h_filename", "get_config_var", "get_config_vars", "get_makefile_filename", "get_path",
    "get_path_names", "get_paths", "get_platform", "get_python_version", "get_scheme_names", "parse_config_h",
]  # fmt: skip

_config: dict[str, Any] = {}


def _layout(base: str, platbase: str, python: str, packages: str) -> dict[str, str]:
    return {
        "stdlib": f"{base}/lib/{python}",
        "platstdlib": f"{platbase}/lib/{python}",
        "purelib": f"{base}/lib/{python}{packages}",
        "platlib": f"{platbase}/lib/{python}{packages}",
        "include": f"{base}/include/{python}",
        "platinclude": f"{platbase}/include/{python}",
        "scripts": f"{base}/bin",
        "data": base,
    }


_SCHEMES = dict.fromkeys(
    ["posix_prefix", "posix_venv", "venv"],
    _layout("{base}", "{platbase}", "python{py_version_short}", "/site-packages"),
) | {
    "posix_home": _layout("{base}", "{base}", "python", ""),
    "posix_user": _layout("{userbase}", "{userbase}", "python{py_version_short}", "/site-packages"),
}


def get_python_version() -> str:
    """Return the language version as 'major.minor'."""
    return "{}.{}".format(*sys.version_info)


def get_platform() -> str:
    """Return a name such as 'linux-x86_64'."""
    system = os.uname()
    return f"{system.sysname.lower()}-{system.machine}"


def is_python_build() -> bool:
    """Tell whether this is a CPython source tree, which it never is."""
    return False


def _wheel_directory() -> str:
    """Return where Debian and Fedora keep pip's wheel, if the borrowed ensurepip has none of its own."""
    package = _imp.find_in(_imp.LIBRARY, "ensurepip")[2]  # type: ignore[attr-defined]
    return "/usr/share/python-wheels" if package and not os.path.isdir(f"{package[0]}/_bundled") else ""


def get_config_vars(*args: str) -> Any:
    """Return all configuration variables as a dict, or the named ones as a list."""
    if not _config:
        short = get_python_version()
        _config.update(
            prefix=sys.prefix, base=sys.prefix, installed_base=sys.base_prefix,
            exec_prefix=sys.exec_prefix, platbase=sys.exec_prefix, installed_platbase=sys.base_exec_prefix,
            userbase=os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local"),
            projectbase=os.path.dirname(sys.executable), BINDIR=os.path.dirname(sys.executable),
            py_version=sys.version.split()[0], py_version_short=short, py_version_nodot=short.replace(".", ""),
            VERSION=short, abiflags="", abi_thread="", platlibdir="lib", EXE="",
            Py_DEBUG=0, Py_GIL_DISABLED=0, WITH_DOC_STRINGS=0, SIZEOF_VOID_P=8,
            SOABI=sys.implementation.cache_tag, EXT_SUFFIX=f".{sys.implementation.cache_tag}.so",  # pip makes its tags from these
            WHEEL_PKG_DIR=_wheel_directory(),
            TZPATH="/usr/share/zoneinfo:/usr/lib/zoneinfo:/usr/share/lib/zoneinfo:/etc/zoneinfo",
        )  # fmt: skip
    return [_config.get(name) for name in args] if args else _config


def get_config_var(name: str) -> Any:
    """Return one configuration variable, or None."""
    return get_config_vars().get(name)


def get_scheme_names() -> tuple[str, ...]:
    """Return the names of the installation schemes."""
    return tuple(sorted(_SCHEMES))


def get_preferred_scheme(key: str) -> str:
    """Return the scheme for 'prefix', 'home' or 'user' installations."""
    if key not in ("prefix", "home", "user"):
        raise KeyError(key)
    return "venv" if key == "prefix" and sys.prefix != sys.base_prefix else "posix_" + key


def get_default_scheme() -> str:
    """Return the scheme that installers use unless told otherwise."""
    return get_preferred_scheme("prefix")


def get_path_names() -> tuple[str, ...]:
    """Return the names of the paths in a scheme."""
    return tuple(_SCHEMES["posix_prefix"])


def get_paths(scheme: str | None = None, vars: dict[str, Any] | None = None, expand: bool = True) -> dict[str, str]:
    """Return the paths of a scheme, by name."""
    templates = _SCHEMES[scheme or get_default_scheme()]
    values = get_config_vars() | (vars or {})
    return {name: os.path.normpath(path.format_map(values)) if expand else path for name, path in templates.items()}


def get_path(name: str, scheme: str | None = None, vars: dict[str, Any] | None = None, expand: bool = True) -> str:
    """Return one path of a scheme."""
    return get_paths(scheme, vars, expand)[name]


def get_config_h_filename() -> str:
    """Return where a C build would keep pyconfig.h."""
    return os.path.join(get_path("platinclude"), "pyconfig.h")


def get_makefile_filename() -> str:
    """Return where a C build would keep its Makefile."""
    return os.path.join(get_path("stdlib"), f"config-{get_python_version()}", "Makefile")


def parse_config_h(fp: Iterable[str], vars: dict[str, Any] | None = None) -> dict[str, Any]:
    """Read the #define and commented #undef lines of a C header into a dict."""
    found = {} if vars is None else vars
    for line in fp:
        match line.split(maxsplit=2):
            case ["#define", name, value] if name[0].isupper():
                value = value.strip()
                found[name] = int(value) if value.lstrip("-").isdecimal() else value
            case ["/*", "#undef", rest]:
                found[rest.split()[0]] = 0
    return found
