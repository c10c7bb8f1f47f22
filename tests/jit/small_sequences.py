# Partials, subclasses of list and tuple, and tuples that are compared or sorted without being made.
import math
from collections import defaultdict, namedtuple
from functools import partial

Point = namedtuple("Point", "x y")


class Stack(list):
    pass


class Backwards(tuple):
    def __iter__(self):
        return iter(self[::-1])


def blend(a, b, weight=1, *, bias=0):
    return a * weight - b + bias


def run():
    f, g, stack, groups, log = partial(blend, 3, weight=2), partial(max, 5), Stack(), defaultdict(set), []
    for i in range(2400):
        if i == 700:
            f.keywords["weight"] = 0.5
        elif i == 1400:
            f.keywords["bias"] = 9
        elif i == 2000:
            f = partial(blend, b=1)
        stack.append(f(i) + g(i % 9))
        del stack[:-3]
        point = Point(i, 1) if i < 1800 else Backwards((i, 1))
        groups[i % 7].add(i % 3)
        x = [0.5, -0.0, 0.0, math.nan, 2][i % 5] if i > 1000 else i % 3 / 2
        best = max((abs(i % 4 / 2 - k), k, "tie") for k in range(3))
        log.append((sum(stack), [a * b for a, b in zip(point, stack)], best, (x, i) < (0.0, 1500), (x, 1) == (x, 1)))
        log.append((sorted((x, 0.0)), sorted([i % 4, 2, i % 3, -i % 5])))
    return log, dict(groups)


log, groups = run()
print(groups, log[::431], sum(map(ord, repr(log))))


class Level(int):
    def __rsub__(self, other):
        return "rsub"


class Ratio(float):
    pass


def numbers():
    class Local:
        pass

    items, kinds = [Level(1), Ratio(0.5), Level(2)], [Local, int]
    for i in range(1500):
        if i == 1200:
            items[2], kinds[0] = Level(2**70), float
        x = items[i % 3]
        yield x + i, i - x, x * x, x < 1, True & items[0], items[items[0]], isinstance(x, kinds[i // 700 % 2])


results = list(numbers())
print(results[299::301], sum(map(ord, repr(results))))
