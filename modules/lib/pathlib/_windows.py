"""What PureWindowsPath needs of ntpath, which krait only borrows."""

sep = "\\"


def normcase(path: str) -> str:
    return path.lower()


def splitroot(path: str) -> tuple[str, str, str]:
    """Return the drive, the root and the rest of a path that has no forward slashes."""
    if path.startswith(sep * 2):
        count = 6 if path[:8].upper() == "\\\\?\\UNC\\" else 4
        drive = sep.join(path.split(sep)[:count])
    else:
        drive = path[:2] if path[1:2] == ":" and path[0] != sep else ""
    rest = path[len(drive) :]
    return (drive, sep, rest[1:]) if rest.startswith(sep) else (drive, "", rest)


def isabs(path: str) -> bool:
    return path.startswith(sep * 2) or path[1:3] == ":" + sep


def join(*paths: str) -> str:
    drive = root = rest = ""
    for path in paths:
        new_drive, new_root, new_rest = splitroot(path.replace("/", sep))
        if new_root or new_drive and normcase(new_drive) != normcase(drive):
            root, rest = new_root, new_rest
        else:
            rest += new_rest if rest[-1:] in ("", sep) else sep + new_rest
        drive = new_drive or drive
    return drive + (root or sep * (rest != "" and drive[-1:] not in ("", ":", sep))) + rest
