import functools
import math
import operator
from collections import Counter
from itertools import accumulate, chain, count, cycle, dropwhile, filterfalse, islice, pairwise, takewhile

pulled = 0


def source(n):
    global pulled
    for i in range(n):
        pulled += 1
        yield i * i % 11


def stop_at_five(x):
    if x == 5:
        raise StopIteration
    return x


def adapt(i):
    a, b = [1.5, 2, 3, -4][: i % 5], range(i % 7)
    yield sum(map(operator.mul, a, b)), list(map(lambda x, y: x - y, b, a)), max(map(abs, a), default=0)
    yield list(map(stop_at_five, source(i % 9))), list(filter(stop_at_five, b)), list(filter(None, source(i % 6)))
    yield list(filterfalse(lambda x: x % 2, b)), list(takewhile(lambda x: x < i % 4, count()))
    yield list(dropwhile(lambda x: x < 4, source(i % 9))), list(accumulate(source(i % 4))), list(accumulate(a, max))
    yield list(zip(source(i % 5), b)), list(zip(b, source(i % 5))), list(zip(source(4), cycle("ab")))
    yield [pair for pair in enumerate(source(i % 3), i)], list(islice(source(5), i % 7)), list(pairwise(a))
    yield list(chain(source(i % 3), "xy")), sum(map(math.sqrt, filter(lambda x: x > 1, islice(source(9), 6))))
    yield functools.reduce(operator.add, map(abs, a), 0), sorted(a, key=abs), Counter(x % 3 for x in b)


def show(*iterators):
    return [type(it).__name__ for it in iterators]


def seen(consume):
    """The iterator is the real thing wherever a program can see it."""
    kept = filter(None, source(3))
    return consume(map(abs, source(2))), show(kept, zip(map(abs, [1]), source(1))), max(map(abs, ()), 0, key=show) != 0


total = Counter()
for i in range(420):
    total.update(map(str, adapt(i)))
    total[str(seen(list if i < 400 else show))] += 1
print(len(total), pulled, sum(len(text) * n for text, n in total.items()))
print(*adapt(418), seen(show), sep="\n")

for attempt in (
    lambda: list(islice(source(1), -1)),
    lambda: list(zip(source(0), 5)),
    lambda: sum(map(operator.truediv, [1], [0])),
    lambda: list(filter(3, [1])),
):
    try:
        attempt()
    except Exception as error:
        print(repr(error), error.__traceback__.tb_next.tb_next)
