"""What the program runs on."""

import os
import sys
from collections import namedtuple

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

uname_result = namedtuple("uname_result", "system node release version machine processor")


def uname() -> uname_result:
    return uname_result._make([*os.uname(), ""])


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
    return "-".join((system(), release(), machine()))


def system_alias(system: str, release: str, version: str) -> tuple[str, str, str]:
    return system, release, version


def libc_ver(
    executable: str | None = None, lib: str = "", version: str = "", chunksize: int = 16384
) -> tuple[str, str]:
    """Return the defaults: krait is not built against a C library."""
    return lib, version


def mac_ver(release: str = "", versioninfo: Any = ("", "", ""), machine: str = "") -> tuple[str, Any, str]:
    return release, versioninfo, machine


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
    """Do nothing, since nothing is cached."""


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
