"""Generators that are starred, collected or recursed through, and builtins that are passed around."""

import collections
import functools
import math
import operator
from array import array

Point = collections.namedtuple("Point", "x y")


class Scale:
    def __init__(self, k):
        self.k = k

    def __mul__(self, other):
        return Scale(self.k * other.k) if isinstance(other, Scale) else NotImplemented


def attempt(f, *args):
    try:
        return f(*args)
    except (TypeError, ValueError, OverflowError, ZeroDivisionError) as error:
        return f"{type(error).__name__}: {error}"


def starred(xs):
    return math.hypot(*(1 / x for x in xs)), [0, *(x + 1 for x in xs), 9], (*(x for x in xs if x > 1),), max(*xs)


def collected(xs):
    return array("b", (x * 2 for x in xs)), collections.deque(x for x in xs), len(set(xs)), len({x % 3 for x in xs})


def replaced(xs):
    p = Point(1, 2)._replace(y=xs[0])
    return p if len(xs) == 3 else p._replace(z=1, x=2)


def multiplied(xs):
    return functools.reduce(operator.mul, [Scale(x) if x else x for x in xs]).k


def bound(xs):
    out, table = [], {1: "one"}
    append, get = out.append, table.get
    for x in xs:
        append(get(x))
    return out


for f in starred, collected, replaced, multiplied, bound:
    for n in range(1500):
        last = attempt(f, [1, n % 50 + 1, 3])
    print(last, [attempt(f, xs) for xs in ([2], [4, 0], [100, 0.5], list(range(1, 20)))])


def partitions(n, most):
    return 1 if n == 0 else sum(partitions(n - k, k) for k in range(1, min(n, most) + 1))


def value(depth, x):
    return x % 97 if depth == 0 else (max if depth % 2 else min)(value(depth - 1, 7 * x + k) for k in range(3))


print(partitions(30, 30), value(8, 1))
