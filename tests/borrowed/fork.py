# There is no __main__ guard, and the workers use state that only a fork would pass on.
import abc
import collections
import dataclasses
import enum
import functools
import multiprocessing
import sys
import typing

import fork_settings

mp = multiprocessing.get_context("fork")
print("once", flush=True)
fork_settings.scale = 10
Pair = collections.namedtuple("Pair", "a b")


class Color(enum.IntEnum):
    RED = 1
    BLUE = 2


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @classmethod
    def kind(cls):
        return cls.__name__


@dataclasses.dataclass(frozen=True, slots=True)
class Square(Shape):
    side: int = 2

    @property
    def area(self):
        return self.side**2


class Box[T](typing.NamedTuple):
    item: T


@functools.cache
def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


table = {Square(3): Color.BLUE, Pair(1, 2): Color.RED}
source = open(__file__)
counter, cells = mp.Value("i", 0), mp.Array("d", 2)


def work(n):
    with counter.get_lock():
        counter.value += 1
    shape = Square(n)
    return fib(30) * fork_settings.scale, table.get(shape), shape.area, shape.kind(), Pair(n, Box(n)), Color(1).name


with mp.Pool(2) as pool:
    print(pool.map(work, [2, 3]), counter.value)


def start(offset):
    process = mp.Process(target=lambda: (cells.__setitem__(1, offset), print(table), sys.exit(3)))
    process.start()
    process.join()
    return process.exitcode


sys.stdout.flush()
print(start(1.5), cells[:])
source.close()
