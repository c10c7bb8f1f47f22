"""Puts the directories of installed packages on sys.path.

krait imports this at start-up only if such a directory may exist.
"""

from __future__ import annotations

import os
import sys

_PACKAGES = os.path.join("lib", "python3.14", "site-packages")

PREFIXES = [sys.prefix]
ENABLE_USER_SITE = not sys.flags.no_user_site
USER_BASE = os.environ.get("PYTHONUSERBASE") or os.path.expanduser("~/.local")
USER_SITE = os.path.join(USER_BASE, _PACKAGES)


def getuserbase() -> str:
    """Return the prefix under which the user installs packages."""
    return USER_BASE


def getusersitepackages() -> str:
    """Return the directory of the user's packages."""
    return USER_SITE


def getsitepackages(prefixes: list[str] | None = None) -> list[str]:
    """Return the directory of packages under each prefix."""
    return [os.path.join(prefix, _PACKAGES) for prefix in dict.fromkeys(prefixes or PREFIXES)]


def _append(directory: str) -> None:
    if directory not in sys.path and os.path.exists(directory):
        sys.path.append(directory)


def addpackage(sitedir: str, name: str, known_paths: object = None) -> None:
    """Act on a .pth file: run its import lines, and add the directories that the others name."""
    path = os.path.join(sitedir, name)
    with open(path, "rb") as file:
        lines = file.read().decode(errors="surrogateescape").removeprefix("\ufeff").splitlines()
    for number, line in enumerate(lines, 1):
        if line.startswith(("import ", "import\t")):
            try:
                exec(line)
            except Exception as error:
                print(f"Error processing line {number} of {path}:\n\n  {error!r}\n\nRemainder of file ignored", file=sys.stderr)
                return
        elif line.strip() and not line.startswith("#"):
            _append(os.path.abspath(os.path.join(sitedir, line.rstrip())))


def addsitedir(sitedir: str, known_paths: object = None) -> None:
    """Add a directory of packages to sys.path, with what its .pth files add."""
    sitedir = os.path.abspath(sitedir)
    if os.path.isdir(sitedir):
        _append(sitedir)
        for name in sorted(os.listdir(sitedir)):
            if name.endswith(".pth") and not name.startswith("."):
                addpackage(sitedir, name)


def _read_settings(environment: str) -> dict[str, str] | None:
    try:
        with open(os.path.join(environment, "pyvenv.cfg"), encoding="utf-8") as file:
            pairs = [line.partition("=") for line in file]
    except OSError:
        return None
    return {key.strip().lower(): value.strip() for key, _, value in pairs}


def _enter_environment() -> None:
    """Use the virtual environment that krait was run from, or else the activated one."""
    global ENABLE_USER_SITE
    for environment in filter(None, [sys.prefix, os.environ.get("VIRTUAL_ENV")]):
        if (settings := _read_settings(environment)) is not None:
            break
    else:
        return
    sys._base_executable = os.path.realpath(sys.executable)  # type: ignore[attr-defined]
    sys.base_prefix = sys.base_exec_prefix = os.path.dirname(os.path.dirname(os.path.realpath(sys.executable)))
    sys.prefix = sys.exec_prefix = environment
    shares = settings.get("include-system-site-packages", "true").lower() == "true"
    PREFIXES[:] = [environment, *[sys.base_prefix] * shares]
    ENABLE_USER_SITE = ENABLE_USER_SITE and shares
    library = os.path.join(environment, "lib")
    for version in sorted(os.listdir(library)) if os.path.isdir(library) else []:
        addsitedir(os.path.join(library, version, "site-packages"))  # CPython's may be of any version


def main() -> None:
    """Add the packages of the virtual environment, the user and the installation."""
    _enter_environment()
    for directory in [*[USER_SITE] * ENABLE_USER_SITE, *getsitepackages()]:
        if directory not in sys.path:
            addsitedir(directory)
    for name in ["sitecustomize", *["usercustomize"] * ENABLE_USER_SITE]:
        try:
            __import__(name)
        except ImportError as error:
            if error.name != name:
                raise


if not sys.flags.no_site:
    main()
