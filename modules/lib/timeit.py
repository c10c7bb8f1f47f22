"""Time small pieces of code."""

import gc
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    type Code = str | Callable[[], object]

__all__ = ["Timer", "timeit", "repeat", "default_timer"]

default_number = 1_000_000
default_repeat = 5
default_timer = time.perf_counter

_FILENAME = "<timeit-src>"
_UNITS = {"sec": 1.0, "msec": 1e-3, "usec": 1e-6, "nsec": 1e-9}


def _body(code: Code, name: str, depth: int) -> str:
    if not (isinstance(code, str) or callable(code)):
        raise ValueError(f"{name} is neither a string nor callable")
    text = code if isinstance(code, str) else f"_{name}()"
    return "".join([f"{'    ' * depth}{line}\n" for line in (*text.split("\n"), "pass")])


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


def main(args: list[str] | None = None) -> int:
    """Time the statement on the command line."""
    import argparse

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", "--number", type=int, help="runs in each timing; by default enough for 0.2 seconds")
    parser.add_argument("-r", "--repeat", type=int, default=default_repeat, help="timings to take the best of")
    parser.add_argument("-s", "--setup", action="append", default=[], help="a line to run first")
    parser.add_argument("-p", "--process", action="store_true", help="measure CPU time")
    parser.add_argument("-u", "--unit", choices=_UNITS)
    parser.add_argument("-v", "--verbose", action="store_true", help="print every timing")
    parser.add_argument("statement", nargs="*")
    options = parser.parse_args(args)

    def show(seconds: float) -> str:
        unit = options.unit or next((unit for unit, size in _UNITS.items() if seconds >= size), "nsec")
        return f"{seconds / _UNITS[unit]:.3g} {unit}"

    sys.path.insert(0, ".")
    clock = time.process_time if options.process else default_timer
    timer = Timer("\n".join(options.statement), "\n".join(options.setup), clock)
    try:
        number = options.number or timer.autorange()[0]
        timings = timer.repeat(max(options.repeat, 1), number)
    except Exception:
        timer.print_exc()
        return 1
    if options.verbose:
        print(f"raw times: {', '.join(map(show, timings))}\n")
    print(f"{number} loop{'s' * (number != 1)}, best of {len(timings)}: {show(min(timings) / number)} per loop")
    return 0


if __name__ == "__main__":
    sys.exit(main())
