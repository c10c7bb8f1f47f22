"""The users that /etc/passwd lists."""

import _accounts
from collections import namedtuple

struct_passwd = namedtuple("struct_passwd", "pw_name pw_passwd pw_uid pw_gid pw_gecos pw_dir pw_shell")


def getpwall() -> list[struct_passwd]:
    return _accounts.entries("/etc/passwd", struct_passwd)


def getpwnam(name: str, /) -> struct_passwd:
    return _accounts.find(getpwall(), 0, name, "getpwnam(): name")


def getpwuid(uid: int, /) -> struct_passwd:
    return _accounts.find(getpwall(), 2, uid, "getpwuid(): uid")
