import itertools
import math
import sys

scale = 1
stacks = set()


def permutations(items):
    if len(items) <= 1:
        yield items
        return
    for i, item in enumerate(items):
        for rest in permutations(items[:i] + items[i + 1 :]):
            yield (item * scale,) + rest


def partitions(n, largest, count):
    global scale
    if n == 0:
        if count == 17:
            frame, names = sys._getframe(), []
            while frame:
                names.append((frame.f_code.co_name, frame.f_lineno))
                frame = frame.f_back
            stacks.add((len(names), *names[:2], names[-1]))
        if count == 19:
            scale += 1
        yield count * scale
        return 1
    found = 0
    for k in range(min(n, largest), 0, -1):
        found += yield from partitions(n - k, k, count + 1)
    return found


def counted(n):
    found = yield from partitions(n, n, 0)
    yield -found


print(sum(p[0] * i for i, p in enumerate(permutations(tuple(range(6))))))
values = list(counted(22))
print(sum(values), values[-1], sorted(stacks))


class Tree:
    def __init__(self, values):
        middle = len(values) // 2
        self.left = Tree(values[:middle]) if middle else ()
        self.value = values[middle]
        self.right = Tree(values[middle + 1 :]) if values[middle + 1 :] else []

    def __iter__(self):
        yield from self.left
        yield 1000 // self.value
        yield from self.right


print(sum(Tree(range(1, 900))), list(itertools.islice(Tree(range(1, 900)), 3)))
try:
    print(sum(Tree(range(-700, 10))))
except ZeroDivisionError as error:
    tb, depth = error.__traceback__, 0
    while tb:
        tb, depth = tb.tb_next, depth + 1
    print("failed at depth", depth)


class Pause:
    def __await__(self):
        return (yield 1)


async def fibonacci(n):
    if n == 7:
        return await Pause()
    return n if n < 2 else await fibonacci(n - 1) + await fibonacci(n - 2)


task, pauses = fibonacci(20), 0
try:
    pauses += task.send(None)
    while True:
        pauses += task.send(13)
except StopIteration as stop:
    print(stop.value, pauses)


def running_total():
    total = 0
    while total < 10**6:
        total += yield total
    return "full"


totals = running_total()
next(totals)
try:
    for i in itertools.count():
        last = totals.send(i if i < 1000 else i + 0.5)
except StopIteration as stop:
    print(last, stop.value, next(totals, None))


def endless():
    yield from endless()


for _ in range(3):
    try:
        next(endless())
    except RecursionError as error:
        print(error)


def pairs(items):
    items = iter(items)
    while True:
        try:
            pair = next(items), next(items)
        except StopIteration:
            return
        yield pair


def consumers(n):
    total, kept, members = 0, [], set()
    for i in range(n):
        for k, (a, b) in enumerate(pairs(range(i % 9)), 5):
            total += k * a + b
        source = permutations((1, 2, 3))
        total += next(source)[0] + len([next(source, None) for _ in range(i % 8)])
        kept.extend(len(kept) for _ in range(i % 3))
        members.update(x * i for x in range(3))
        total += math.prod(x + i for x in range(i % 12)) % 97
    return total, sum(kept), list(members)[:9]


print(consumers(700))
