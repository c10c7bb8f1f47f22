"""The files behind modules pwd and grp."""

import operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def entries(path: str, kind: Any) -> list[Any]:
    """Return the lines of a file in /etc as instances of a named tuple."""

    def convert(field: str, text: str) -> Any:
        return int(text) if field.endswith("id") else [*filter(None, text.split(","))] if field == "gr_mem" else text

    with open(path, errors="surrogateescape") as file:
        rows = [line.rstrip("\n").split(":") for line in file if line[0] not in "#+-"]
    return [kind(*map(convert, kind._fields, row)) for row in rows if len(row) == len(kind._fields)]


def find(rows: list[Any], index: int, key: Any, message: str) -> Any:
    if index:
        key = operator.index(key)
    elif not isinstance(key, str):
        raise TypeError(f"{message.partition(':')[0]} argument must be str, not {type(key).__name__}")
    elif "\0" in key:
        raise ValueError("embedded null byte")
    for row in rows:
        if row[index] == key:
            return row
    raise KeyError(f"{message} not found: {key!r}")
