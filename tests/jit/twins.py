# Hot calls of these builtins run as Python loops, which must agree with them to the last bit.
import array
import math
from collections import deque
from itertools import chain, cycle, islice, starmap, zip_longest


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return Steps(self.n)


class Steps:  # it has no __iter__
    def __init__(self, n):
        self.n = n

    def __next__(self):
        if self.n == 0:
            raise StopIteration
        self.n -= 1
        return self.n


class Money:
    def __radd__(self, other):
        return 1j


def attempt(f):
    try:
        return f()
    except (TypeError, ValueError) as e:
        return str(e)


def row(i):
    mixed = [0.1, i, 1e16, 0.3j, -1e16, True, 0.7 + 1e17j, 2.5, -1e17j][: i % 10]
    numbers, it = (0.1 * i, 1e16, 3, -1e16), iter(range(i % 3))
    return (
        sum(mixed), sum(x for x in mixed), sum([1j, 2, Money(), 0.5][: i % 5]), sum(numbers), sum(deque(numbers), 0.5),
        max(dict(enumerate(numbers)).values()), min(array.array("d", numbers)), sum(range(i % 9)), math.prod(numbers[:2]),
        list(Countdown(i % 4)), sum(Countdown(i % 4)), max(Countdown(3), key=abs), any(Countdown(i % 3)),
        list(starmap(pow, [(i, 2), [2, i % 9]])), list(map(lambda a, b, c: a + b * c, numbers, range(i % 6), mixed)),
        list(zip_longest(range(i % 4), "ab", fillvalue=i)), list(zip(range(i % 7), cycle("xyz"[: i % 4]))),
        list(chain.from_iterable([numbers[:1], "", range(i % 3)])), list(enumerate(reversed(str(i)), start=i)),
        attempt(lambda: list(islice(numbers, i % 5 - 1, i % 4 if i % 7 else None))), next(it, "end"), next(it, "end"),
        min(i % 3, 1.0, numbers[0], True), max(1, i % 2 * 1.0, 0), math.isclose(i, 999, rel_tol=0.01), [i] * 2 + [0.5],
    )


rows = [repr(row(i)) for i in range(1500)]
print(*rows[997::101], sum(map(ord, "".join(rows))), sep="\n")
