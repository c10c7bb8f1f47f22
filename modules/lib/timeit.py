"""Time small pieces of code.

usage: python -m timeit [options] [statement ...]

  -n, --number N   runs in each timing; by default enough for 0.2 seconds
  -r, --repeat N   timings to take the best of; by default 5
  -s, --setup S    a line to run first
  -p, --process    measure CPU time
  -u, --unit U     nsec, usec, msec or sec
  -v, --verbose    print every timing; repeat this for more digits
  -h, --help       print this
"""

import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Code = str | Callable[[], object]
del TYPE_CHECKING

__all__ = ["Timer", "timeit", "repeat", "default_timer"]

default_number = 1_000_000
default_repeat = 5
default_timer = time.perf_counter

_FILENAME = "<timeit-src>"
_UNITS = {"sec": 1.0, "msec": 1e-3, "usec": 1e-6, "nsec": 1e-9}


def reindent(src: str, indent: int) -> str:
    """Indent every line but the first."""
    return ("\n" + " " * indent).join(src.split("\n"))


def _body(code: Code, name: str, depth: int) -> str:
    if not (isinstance(code, str) or callable(code)):
        raise ValueError(f"{name} is neither a string nor callable")
    text = code if isinstance(code, str) else f"_{name}()"
    return "    " * depth + reindent(text + "\npass", 4 * depth) + "\n"


class Timer:
    """Times a statement, after a set-up that is not timed. Each is source or a callable."""

    def __init__(
        self, stmt: Code = "pass", setup: Code = "pass", timer: Any = default_timer, globals: Any = None
    ) -> None:
        self.timer = timer
        self.src = (
            f"def inner(_number, _timer, _stmt, _setup):\n{_body(setup, 'setup', 1)}    _start = _timer()\n"
            f"    for _i in range(_number):\n{_body(stmt, 'stmt', 2)}    return _timer() - _start\n"
        )
        # On its own, a stray return or break is the error that it should be.
        compile("\n".join([code for code in (setup, stmt) if isinstance(code, str)]), _FILENAME, "exec")
        defined: dict[str, Any] = {}
        exec(compile(self.src, _FILENAME, "exec"), vars(sys.modules[__name__]) if globals is None else globals, defined)
        self._inner, self._callables = defined["inner"], (stmt, setup)

    def timeit(self, number: int = default_number) -> float:
        """Return the seconds that number runs take, with garbage collection off."""
        collecting = gc.isenabled()
        gc.disable()
        try:
            return self._inner(number, self.timer, *self._callables)
        finally:
            if collecting:
                gc.enable()

    def repeat(self, repeat: int = default_repeat, number: int = default_number) -> list[float]:
        return [self.timeit(number) for _ in range(repeat)]

    def autorange(self, callback: Callable[[int, float], object] | None = None) -> tuple[int, float]:
        """Try 1, 2, 5, 10, 20... runs until they take 0.2 seconds. Return that number and its time."""
        step = 0
        while True:
            number = (1, 2, 5)[step % 3] * 10 ** (step // 3)
            seconds = self.timeit(number)
            if callback:
                callback(number, seconds)
            if seconds >= 0.2:
                return number, seconds
            step += 1

    def print_exc(self, file: Any = None) -> None:
        """Print the exception being handled, with the lines of the timed code."""
        import linecache
        import traceback

        linecache.cache[_FILENAME] = len(self.src), None, self.src.splitlines(keepends=True), _FILENAME
        traceback.print_exc(file=file)


def timeit(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Any = default_timer,
    number: int = default_number,
    globals: Any = None,
) -> float:
    """Make a Timer and call its timeit."""
    return Timer(stmt, setup, timer, globals).timeit(number)


def repeat(
    stmt: Code = "pass",
    setup: Code = "pass",
    timer: Any = default_timer,
    repeat: int = default_repeat,
    number: int = default_number,
    globals: Any = None,
) -> list[float]:
    """Make a Timer and call its repeat."""
    return Timer(stmt, setup, timer, globals).repeat(repeat, number)


def main(args: list[str] | None = None, *, _wrap_timer: Any = None) -> int | None:
    """Time the statement on the command line."""
    from getopt import GetoptError, getopt

    names = ["number=", "repeat=", "setup=", "unit=", "process", "verbose", "help"]
    try:
        given, statement = getopt(sys.argv[1:] if args is None else args, "n:r:s:u:pvh", names)
    except GetoptError as error:
        print(f"{error}\nuse -h/--help for command line help")
        return 2
    options: dict[str, list[str]] = {name[0]: [] for name in names}
    for option, value in given:
        options[option.lstrip("-")[0]].append(value)
    if options["h"]:
        print(__doc__, end="")
        return 0
    if not all(unit in _UNITS for unit in options["u"]):
        print("Unrecognized unit. Please select nsec, usec, msec, or sec.", file=sys.stderr)
        return 2
    digits = 2 + max(len(options["v"]), 1)

    def show(seconds: float) -> str:
        unit = options["u"][-1] if options["u"] else next((u for u, size in _UNITS.items() if seconds >= size), "nsec")
        return f"{seconds / _UNITS[unit]:.{digits}g} {unit}"

    def loops(number: int) -> str:
        return f"{number} loop{'s' * (number != 1)}"

    def report(number: int, seconds: float) -> None:
        print(f"{loops(number)} -> {seconds:.{digits}g} sec")

    sys.path.insert(0, ".")
    clock = time.process_time if options["p"] else default_timer
    timer = Timer("\n".join(statement), "\n".join(options["s"]), _wrap_timer(clock) if _wrap_timer else clock)
    try:
        if not (number := int([0, *options["n"]][-1])):  # type: ignore[call-overload]
            number = timer.autorange(report if options["v"] else None)[0]
            print(end="\n" * bool(options["v"]))
        timings = timer.repeat(max(int([default_repeat, *options["r"]][-1]), 1), number)  # type: ignore[call-overload]
    except BaseException:
        timer.print_exc()
        return 1
    if options["v"]:
        print(f"raw times: {', '.join(map(show, timings))}\n")
    print(f"{loops(number)}, best of {len(timings)}: {show(min(timings) / number)} per loop")
    return None


if __name__ == "__main__":
    sys.exit(main())
