"""Rewrite the expected results in the .txt files here. Run it with CPython 3.14.

A case is some source, then its result on lines that start with "=> ", then a
blank line. A file's name starts with the mode that its cases are parsed in.
"""

import ast
import pathlib
import struct
import warnings


def constant(value: object) -> str:
    match value:
        case str():
            return "s" + value.encode("utf-8", "surrogatepass").hex()
        case bytes():
            return "b" + value.hex()
        case float():
            return "f" + struct.pack(">d", value).hex()
        case complex():
            return "j" + struct.pack(">d", value.imag).hex()
    return {"None": "-", "Ellipsis": "..."}.get(str(value), str(value).lower())


def dump(node: object) -> str:
    if isinstance(node, list):
        return "[" + " ".join(map(dump, node)) + "]"
    if not isinstance(node, ast.AST):
        return "-" if node is None else str(node)
    name = type(node).__name__
    if not node._fields and not node._attributes:
        return name
    text = "(" + name.lower().replace("_", "")
    if node._attributes:
        text += "@{}:{}-{}:{}".format(*(getattr(node, a) for a in node._attributes))
    for field, value in ast.iter_fields(node):
        if f"{name}.{field}" in ("Constant.value", "MatchSingleton.value", "Interpolation.str"):
            text += " " + constant(value)
        elif field != "type_ignores":
            text += " " + dump(value)
    return text + ")"


def outcome(source: str, mode: str) -> str:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            tree = ast.parse(source, "<case>", mode)
        except SyntaxError as e:
            span = f"{e.lineno}:{e.offset}-{e.end_lineno or 0}:{e.end_offset or 0}"
            return f"{type(e).__name__}@{span} {e.msg}"
    return "".join(f"SyntaxWarning@{w.lineno} {w.message}\n" for w in caught) + dump(tree)


if __name__ == "__main__":
    for path in pathlib.Path(__file__).parent.glob("*.txt"):
        cases = []
        for case in path.read_text().strip("\n").split("\n\n"):
            source = case.partition("\n=> ")[0]
            result = outcome(source + "\n", path.name.partition("_")[0])
            cases.append(source + "\n=> " + result.replace("\n", "\n=> "))
        path.write_text("\n\n".join(cases) + "\n")
