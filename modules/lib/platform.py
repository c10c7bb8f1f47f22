"""What the program runs on."""

import os
import sys
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

uname_result = namedtuple("uname_result", "system node release version machine processor")
AndroidVer = namedtuple("AndroidVer", "release api_level manufacturer model device is_emulator")
IOSVersionInfo = namedtuple("IOSVersionInfo", "system release model is_simulator")
_uname_cache: uname_result | None = None


def uname() -> uname_result:
    global _uname_cache
    _uname_cache = _uname_cache or uname_result._make([*os.uname(), ""])
    return _uname_cache


def system() -> str:
    return uname().system


def node() -> str:
    return uname().node


def release() -> str:
    return uname().release


def version() -> str:
    return uname().version


def machine() -> str:
    return uname().machine


def processor() -> str:
    return uname().processor


def architecture(executable: str = sys.executable, bits: str = "", linkage: str = "") -> tuple[str, str]:
    return "64bit", "ELF" if sys.platform == "linux" else linkage


def platform(aliased: bool = False, terse: bool = False) -> str:
    """Return one string that names the system."""
    libc = "".join(libc_ver())
    return "-".join((system(), release(), machine(), *(("with", libc) if libc else ())))


def system_alias(system: str, release: str, version: str) -> tuple[str, str, str]:
    return system, release, version


def libc_ver(
    executable: str | None = None, lib: str = "", version: str = "", chunksize: int = 16384
) -> tuple[str, str]:
    """Return the name and version of the C library in use. Another executable gets the defaults."""
    if executable in (None, sys.executable) and "CS_GNU_LIBC_VERSION" in os.confstr_names:
        lib, _, version = (os.confstr("CS_GNU_LIBC_VERSION") or f"{lib} {version}").partition(" ")
    return lib, version


def mac_ver(release: str = "", versioninfo: Any = ("", "", ""), machine: str = "") -> tuple[str, Any, str]:
    return release, versioninfo, machine


def android_ver(
    release: str = "", api_level: int = 0, manufacturer: str = "", model: str = "", device: str = "", is_emulator: bool = False
) -> AndroidVer:  # fmt: skip
    return AndroidVer(release, api_level, manufacturer, model, device, is_emulator)


def ios_ver(system: str = "", release: str = "", model: str = "", is_simulator: bool = False) -> IOSVersionInfo:
    return IOSVersionInfo(system, release, model, is_simulator)


def java_ver(release: str = "", vendor: str = "", vminfo: Any = ("", "", ""), osinfo: Any = ("", "", "")) -> Any:
    import warnings

    warnings.warn("'java_ver' is deprecated and slated for removal in Python 3.15", DeprecationWarning, 2)
    return release, vendor, vminfo, osinfo


def win32_ver(release: str = "", version: str = "", csd: str = "", ptype: str = "") -> tuple[str, str, str, str]:
    return release, version, csd, ptype


def win32_edition() -> None:
    return None


def win32_is_iot() -> bool:
    return False


def freedesktop_os_release() -> dict[str, str]:
    """Return the fields of the file os-release."""
    fields = {"NAME": "Linux", "ID": "linux", "PRETTY_NAME": "Linux"}
    with open("/etc/os-release" if os.path.exists("/etc/os-release") else "/usr/lib/os-release") as file:
        for name, equals, value in (line.strip().partition("=") for line in file):
            if equals and name.isidentifier():
                fields[name] = value.strip("\"'")
    return fields


def invalidate_caches() -> None:
    """Make uname ask the system again."""
    global _uname_cache
    _uname_cache = None


def python_implementation() -> str:
    return sys.implementation.name


def python_version_tuple() -> tuple[str, ...]:
    return tuple(map(str, sys.version_info[:3]))


def python_version() -> str:
    return ".".join(python_version_tuple())


def python_compiler() -> str:
    return sys.version.rpartition("[")[2].removesuffix("]")


def python_build() -> tuple[str, str]:
    number, _, date = sys.version.partition("(")[2].partition(")")[0].partition(", ")
    return number, date


def python_branch() -> str:
    return ""


def python_revision() -> str:
    return ""


def _main(args: Any = None) -> None:
    import argparse

    parser = argparse.ArgumentParser(color=True)
    parser.add_argument("args", nargs="*", choices=["nonaliased", "terse"])
    parser.add_argument("--terse", action="store_true", help="give only what identifies the platform")
    parser.add_argument("--nonaliased", action="store_true", help="do not use the common names of systems")
    options = parser.parse_args(args)
    print(platform(not (options.nonaliased or "nonaliased" in options.args), options.terse or "terse" in options.args))


if __name__ == "__main__":
    _main()
