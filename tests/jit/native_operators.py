"""Special methods that are called natively, because a large program inlines little."""

import sys

exec("\n".join(f"def unused{i}(): pass" for i in range(660)))


class Number:
    def __init__(self, n):
        self.n = n

    def combine(self, other):
        if isinstance(other, Other) or other == 13:
            return NotImplemented
        if other == 17:
            return sys._getframe(1).f_code.co_name
        weight = self.n
        for i in range(other % 3):
            weight = (weight * 31 + i) % 101 + (weight ^ i) % 7 + (weight | 5) // 3 - (i << 2 & weight)
        return weight + 100 // (other - 19)

    __add__ = __radd__ = __isub__ = __getitem__ = combine

    @property
    def depth(self):
        for _ in range(self.n % 2):
            return Number(self.n - 1).depth + 1
        return self.n


class Other:
    def __radd__(self, left):
        return "reflected"


def attempt(x, y):
    try:
        z = x
        z -= y if y != 13 and not isinstance(y, Other) else 1
        return x + y, z, x[y], x.depth, 3 + x
    except (TypeError, ZeroDivisionError) as error:
        return type(error).__name__


def make(new, cls):
    return type(new(cls)).__name__


results = [attempt(Number(i % 5), i % 12) for i in range(12000)]
print(results[-3:], [attempt(Number(3), y) for y in (13, 17, 19, Other(), 2)])
print({make(object.__new__, Number) for _ in range(3000)}, make(dict.__new__, dict), make(object.__new__, Other))
