"""Interpret the results of os.stat."""

ST_MODE, ST_INO, ST_DEV, ST_NLINK, ST_UID, ST_GID, ST_SIZE, ST_ATIME, ST_MTIME, ST_CTIME = range(10)

S_IFIFO, S_IFCHR, S_IFDIR, S_IFBLK = 1 << 12, 2 << 12, 4 << 12, 6 << 12
S_IFREG, S_IFLNK, S_IFSOCK = 8 << 12, 10 << 12, 12 << 12
S_IFDOOR = S_IFPORT = S_IFWHT = 0

S_IXOTH, S_IWOTH, S_IROTH, S_IXGRP, S_IWGRP, S_IRGRP = 1, 2, 4, 8, 16, 32
S_IXUSR, S_IWUSR, S_IRUSR, S_ISVTX, S_ISGID, S_ISUID = 64, 128, 256, 512, 1024, 2048
S_IRWXO, S_IRWXG, S_IRWXU = 7, 7 << 3, 7 << 6
S_IREAD, S_IWRITE, S_IEXEC, S_ENFMT = S_IRUSR, S_IWUSR, S_IXUSR, S_ISGID

UF_NODUMP, UF_IMMUTABLE, UF_APPEND, UF_OPAQUE, UF_NOUNLINK, UF_COMPRESSED = 1, 2, 4, 8, 16, 32
UF_HIDDEN, SF_ARCHIVED, SF_IMMUTABLE, SF_APPEND = 1 << 15, 1 << 16, 1 << 17, 1 << 18
UF_TRACKED, UF_DATAVAULT, UF_SETTABLE, SF_SETTABLE = 64, 128, 0xFFFF, 0xFFFF0000
SF_RESTRICTED, SF_NOUNLINK, SF_SNAPSHOT, SF_FIRMLINK, SF_DATALESS = 1 << 19, 1 << 20, 1 << 21, 1 << 23, 1 << 30

# Those of Windows, by bit.
_ATTRIBUTES = """READONLY HIDDEN SYSTEM - DIRECTORY ARCHIVE DEVICE NORMAL TEMPORARY SPARSE_FILE REPARSE_POINT COMPRESSED
    OFFLINE NOT_CONTENT_INDEXED ENCRYPTED INTEGRITY_STREAM VIRTUAL NO_SCRUB_DATA""".split()
globals().update({f"FILE_ATTRIBUTE_{name}": 1 << bit for bit, name in enumerate(_ATTRIBUTES) if name != "-"})

_LETTERS = {S_IFIFO: "p", S_IFCHR: "c", S_IFDIR: "d", S_IFBLK: "b", S_IFREG: "-", S_IFLNK: "l", S_IFSOCK: "s"}


def S_IMODE(mode: int) -> int:
    """Return the bits that chmod sets."""
    return mode & 4095


def S_IFMT(mode: int) -> int:
    """Return the bits that give the kind of file."""
    return mode & 15 << 12


def S_ISFIFO(mode: int) -> bool:
    return S_IFMT(mode) == S_IFIFO


def S_ISCHR(mode: int) -> bool:
    return S_IFMT(mode) == S_IFCHR


def S_ISDIR(mode: int) -> bool:
    return S_IFMT(mode) == S_IFDIR


def S_ISBLK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFBLK


def S_ISREG(mode: int) -> bool:
    return S_IFMT(mode) == S_IFREG


def S_ISLNK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFLNK


def S_ISSOCK(mode: int) -> bool:
    return S_IFMT(mode) == S_IFSOCK


def S_ISDOOR(mode: int) -> bool:
    return False


S_ISPORT = S_ISWHT = S_ISDOOR  # kinds of file that only other systems have


def filemode(mode: int) -> str:
    """Return the mode as ls -l shows it."""
    text = _LETTERS.get(S_IFMT(mode), "?")
    for shift, special, marks in ((6, S_ISUID, "Ss"), (3, S_ISGID, "Ss"), (0, S_ISVTX, "Tt")):
        bits = mode >> shift
        text += "-r"[bits >> 2 & 1] + "-w"[bits >> 1 & 1] + (marks if mode & special else "-x")[bits & 1]
    return text
