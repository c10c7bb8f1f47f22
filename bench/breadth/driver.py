"""Times the rows of one file on the interpreter that runs it. `go run ./bench -breadth` starts it.

    driver.py time FILE PATTERN SECONDS START STOP   print a slice of the rows with their CPU times, as lines of JSON
    driver.py check FILE...                          run every row once, and fail if a builtin or a method has none

A line of a file is one of these, and an indented line continues the one before:

    # a comment
    > import math             a statement that prepares the rows after it
    $ x = 1.5 | 10**30        the rows after it that use x run once with each value
    math.sqrt(x)              a row
"""

import ast
import builtins
import functools
import itertools
import json
import os
import re
import resource
import sys
import time
import types
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

TYPES = int, float, complex, str, bytes, bytearray, memoryview, list, tuple, range, slice, dict, set, frozenset
INTERACTIVE = {"breakpoint", "copyright", "credits", "exit", "help", "license", "quit"}

# The operands come from a list and the result goes into one, so that a JIT can neither hoist nor drop the work.
LOOP = """
def loop(_batch, _repeats, _sink):
    for _ in range(_repeats):
        for {targets} in _batch:
            pass
"""
BATCH = 200
ROUNDS = 5


class Row:
    def __init__(self, name: str, source: str, scope: dict[str, Any]) -> None:
        self.name, self.source, self.scope = name, source, scope

    def compile(self) -> Callable[[int], None]:
        """Return a function that runs the row n times. Above BATCH, n must be a multiple of it."""
        body = ast.parse(self.source).body
        code = types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type
        names = [n for n in words(self.source) if n in self.scope and not isinstance(self.scope[n], code)]
        values = tuple(self.scope[n] for n in names)
        operands = values[0] if len(values) == 1 else values
        if isinstance(body[-1], ast.Expr):
            body[-1] = ast.parse(f"_sink[0] = {ast.unparse(body[-1])}").body[0]
        tree: Any = ast.parse(LOOP.format(targets=", ".join(names) or "_"))
        tree.body[0].body[0].body[0].body = body
        made: dict[str, Any] = {}
        exec(ast.unparse(tree), self.scope, made)
        return lambda n: made["loop"]([operands] * min(n, BATCH), max(n // BATCH, 1), [None])

    def uses(self) -> Iterator[str]:
        """Yield the builtins that the row names, and the attributes that it reads, as `list.pop`."""
        for node in ast.walk(ast.parse(self.source)):
            if isinstance(node, ast.Name):
                yield node.id
            elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
                owner = self.scope.get(node.value.id, getattr(builtins, node.value.id, None))
                yield f"{(owner if isinstance(owner, type) else type(owner)).__name__}.{node.attr}"


def words(source: str) -> list[str]:
    return sorted({node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)})


def read_rows(path: Path, pattern: str = "") -> Iterator[Row]:
    """Yield the rows whose names match. Each must be used before the next is asked for."""
    module = sys.modules["rows"] = types.ModuleType("rows")  # so that pickle finds its classes
    scope = vars(module)
    targets, choices = "", [""]
    for entry in re.split(r"\n(?! )", path.read_text(encoding="utf-8")):
        entry = entry.replace("\n  ", "\n")
        if entry.startswith("> "):
            exec(entry[2:], scope)
        elif entry.startswith("$ "):
            targets, _, values = entry[2:].partition(" = ")
            choices = values.split(" | ")
        elif entry and not entry.startswith("#"):
            varies = not set(words(entry)).isdisjoint(words(targets))
            for binding in [f"{targets} = {choice}" for choice in choices] if varies else [""]:
                name = f"{path.stem}: {' '.join(entry.split())}" + (binding and f"  [{binding}]")
                if re.search(pattern, name):
                    exec(binding, scope)
                    yield Row(name, entry, scope)


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(run: Callable[[int], None], seconds: float) -> float:
    """Return the time of one run: the median of some rounds that together last about `seconds`."""
    n, target = 1, seconds / ROUNDS
    times: list[float] = []
    while len(times) < ROUNDS:
        start = cpu_time()
        run(n)
        spent = cpu_time() - start
        times.append(spent / n)
        if spent < target / 2:  # too short to tell, or the JIT has just taken over
            n = int(n * min(target / (spent + 1e-9), 16))
            n += -n % BATCH if n > BATCH else 0
            times.clear()
    return sorted(times)[ROUNDS // 2]


@functools.cache
def touch_heap() -> None:
    """Make the system hand over the pages of a collected heap, so that no row pays for that."""
    for _ in range(10_000):
        bytearray(b"x") * 10_000


def check(paths: list[Path]) -> None:
    missing = {f"{t.__name__}.{name}" for t in TYPES for name in dir(t) if not name.startswith("_")}
    missing |= {name for name in dir(builtins) if name[0].islower()} - INTERACTIVE
    for path in paths:
        for row in read_rows(path):
            row.compile()(2)
            missing.difference_update(row.uses())
    if missing:
        sys.exit("no row for " + " ".join(sorted(missing)))


def main() -> None:
    report, sys.stdout = sys.stdout, open(os.devnull, "w", encoding="utf-8")
    match sys.argv[1:]:
        case ["time", path, pattern, seconds, start, stop]:
            for row in itertools.islice(read_rows(Path(path), pattern), int(start), int(stop)):
                touch_heap()
                print(json.dumps({"name": row.name, "seconds": measure(row.compile(), float(seconds))}), file=report)
        case ["check", *paths]:
            check([Path(path) for path in paths])
        case _:
            sys.exit(__doc__)


main()
