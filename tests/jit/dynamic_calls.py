"""Keywords in dicts, annotated closures, imports, reflection and patterns in hot loops."""

import dataclasses
import functools
import math
import operator
import sys
import types

N = 3000
kept = []


def traced(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        if args[0] == N - 7:
            kept.append(kwargs)
        return function(*args, **kwargs)

    return wrapper


@traced
def scale(x, factor=2, *, offset=0):
    return x * factor + offset


@traced
def fib(n, base=1):
    return base if n < 2 else fib(n - 1) + fib(n - 2, base=base)


def options(first, /, **given):
    if first == N - 3:
        given["late"] = 1.5
        kept.append(given)
    return given.get("a", 7) + (given["first"] if "first" in given else 0) + (not given) + (given.get("late") or 0)


def keywords():
    total, extra = 0, {}
    for i in range(N):
        total += scale(i) + scale(i, offset=i if i < N - 20 else 0.5, factor=3) + options(i) + options(i, first=2, a=i)
        if i == N - 10:
            extra["a"] = 100
        total += options(i, b=1, **extra)
        try:
            total += options(i, a=1, **({"a": 2} if i == N - 1 else {}))
        except TypeError as error:
            print(error)
    print(total, fib(18, base=2), kept)


def closures():
    for i in range(N):

        def inner(x: int, y: type(i) = i) -> list[float]:
            return x + y

        def plain(x: str):
            return x

        total = inner(1) + plain(i)
        if i == N - 2:
            print(inner.__annotations__, inner.__defaults__, plain.__annotations__)
    print(total)


def imports():
    total = 0
    for i in range(N):
        import math as m
        from math import floor

        total += floor(m.pi * i)
        if i == N - 100:
            math.floor, original = math.ceil, math.floor
        if i == N - 50:
            sys.modules["math"] = types.SimpleNamespace(pi=3, floor=abs)
    sys.modules["math"], math.floor = math, original
    print(total)


@dataclasses.dataclass
class Pair:
    a: int
    b: int = 2
    kind = 5


class Proxy:
    def __init__(self, target):
        self.target = target

    def __getattr__(self, name):
        return getattr(self.target, name)

    def __eq__(self, other):
        return NotImplemented if other == N - 4 else [] if other == N - 5 else self.target.a == other


def reflection():
    total, pair = 0, Pair(1)
    proxy = Proxy(pair)
    for i in range(N):
        setattr(pair, "a", i)
        total += proxy.a + getattr(pair, "kind") + getattr(pair, "c", 3) + hasattr(pair, "c") + hasattr(proxy, "zz")
        total += (proxy != i) + (pair != pair.__class__(i % 2)) + isinstance(i / 2 if i % 3 else None, int | float)
        if proxy != 5:
            total += 1
        if i == N - 30:
            pair.c = 1000
    print(total)


def patterns():
    subjects = [(1, 2), [1, 2, 3, 4], Pair(3), 7, 2.5, "ab", Pair(4, 5), {"k": 1}, True]
    total = 0
    for i in range(N):
        match subjects[i % len(subjects)]:
            case (a, b):
                total += a * b
            case [a, *middle, b]:
                total += a + sum(middle) * b
            case Pair(a=a, b=5) | int(a):
                total += 100 * a
            case Pair(a, b):
                total += a - b
            case float() | {"k": _}:
                total += 1
        if i == N - 40:
            Pair.__match_args__ = ("b", "a")
        try:
            first, *rest, last = (i, 1, 2)[: 3 if i < N - 2 else N - i]
            total += first + len(rest) + last
        except ValueError as error:
            print(error)
    print(total)


def volume(*sides):
    return math.prod(sides)


def spreads():
    total, pairs = 0, [(1, 2), (3, 4.5)]
    for i in range(N):
        pair = pairs[i % 2] if i != N - 6 else (1, 2, 3)
        grown, both, empty = (*pair, i), [0, *pair, *range(i % 2), *pairs[0]], [*()]
        both.append(i)
        empty.append(grown)
        total += volume(*pair, *grown) + len(both) + both[1] + len(empty) + sum([1, 2, 3, 4, 5, 6])
        for function in operator.add, operator.mul, operator.truediv, operator.lt:
            total += function(pair[1], 1 + i * 2 ** (62 if i == N - 1 else 0)) % 1000
    print(total, grown, both, empty)


class Bag:
    shared = 1

    def __init__(self, **attributes):
        self.__dict__.update(attributes)

    def double(self):
        return 2 * self.a


def dictionaries():
    def counted(*, step=1):
        counted.calls += step

    counted.calls, space, total = 0, types.SimpleNamespace(x=1, y=2), 0
    bags = [Bag(a=1, b=2), Bag(a=3, b=4)]
    for i in range(N):
        counted()
        bag = bags[i % 2]
        space.x += space.y
        bag.a += bag.b + bag.shared
        total += bag.double()
        if i == N - 60:
            del bag.a, space.x
            bag.a, space.x, counted.__kwdefaults__["step"] = 0.5, 0, 10
        elif i == N - 40:
            bag.shared, counted.__dict__, bag.double = 100, {"other": 1, "calls": 5}, lambda: 0
        elif i == N - 20:
            bags[0] = Bag(b=7, a=7)
    print(total, counted.calls, space)


dictionaries()
spreads()
keywords()
closures()
imports()
reflection()
patterns()
