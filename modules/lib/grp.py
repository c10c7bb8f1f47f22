"""The groups that /etc/group lists."""

import _accounts
from collections import namedtuple

struct_group = namedtuple("struct_group", "gr_name gr_passwd gr_gid gr_mem")


def getgrall() -> list[struct_group]:
    return _accounts.entries("/etc/group", struct_group)


def getgrnam(name: str) -> struct_group:
    return _accounts.find(getgrall(), 0, name, "getgrnam(): name")


def getgrgid(id: int) -> struct_group:
    return _accounts.find(getgrall(), 2, id, "getgrgid(): gid")
