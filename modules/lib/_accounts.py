"""The files behind modules pwd and grp."""

from typing import Any


def entries(path: str, kind: Any) -> list[Any]:
    """Return the lines of a file in /etc as instances of a named tuple."""

    def convert(field: str, text: str) -> Any:
        return int(text) if field.endswith("id") else [*filter(None, text.split(","))] if field == "gr_mem" else text

    with open(path, errors="surrogateescape") as file:
        rows = [line.rstrip("\n").split(":") for line in file if line[0] not in "#+-"]
    return [kind(*map(convert, kind._fields, row)) for row in rows if len(row) == len(kind._fields)]


def find(rows: list[Any], index: int, key: Any, message: str) -> Any:
    for row in rows:
        if row[index] == key:
            return row
    raise KeyError(f"{message} not found: {key!r}")
