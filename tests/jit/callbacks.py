import functools
import sys

data = [(i * 7919) % 101 for i in range(60)]


def callers(depth=1):
    frame, names = sys._getframe(depth), []
    while frame:
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    return names


def rounds(n):
    total = 0
    for i in range(n):
        items = data[: i % 60]
        total += max(items, key=lambda x: (x * i) % 17, default=0) + min(data, key=lambda x: abs(x - i))
        total += sum(map(lambda x: x * 0.5 if i > 200 else x, items)) + len(set(map(lambda x: x % 7, items)))
        total += functools.reduce(lambda a, b: (a * 3 + b) % 1009, items, 1) + functools.reduce(lambda a, b: a ^ b, data)
        total += sorted(data, key=lambda x: (x + i) % 13, reverse=i % 2)[3]
        items.sort(key=lambda x: -x + len(items))
        total += items[0] if items else 0
        for x in map(lambda v: v + i, range(5)):
            total += x
    return total


print(rounds(300))


def stops_at(limit):
    def step(x):
        if x == limit:
            raise StopIteration
        return x

    return step


print(sum(len(list(map(stops_at(i % 70), range(60)))) for i in range(300)))


def failures():
    seen = set()
    for i in range(300):
        items = data[:]
        try:
            items.sort(key=lambda x: items.append(x) or x if i % 3 else 1 // (x - data[i % 60]))
        except (ValueError, ZeroDivisionError) as error:
            seen.add((repr(error), sorted(items) == sorted(data)))
        try:
            functools.reduce(lambda a, b: a, [] if i % 2 else 5)
        except TypeError as error:
            seen.add(str(error))
    return sorted(map(str, seen))


print(*failures(), sep="\n")


class Key:
    """Native code calls these methods."""

    def __init__(self, value):
        self.value = value

    def __hash__(self):
        return self.value % 8

    def __eq__(self, other):
        if self.value == 1000 or other.value == 1000:
            stacks.add(tuple(callers()))
        return 1 // (self.value - 2000) < 5 and self.value == other.value


def find(table, value):
    return Key(value) in table


def search():
    table, hits = {Key(v) for v in range(20)}, 0
    for i in range(3000):
        hits += find(table, 1000 if i % 500 == 499 else i % 40)
    return hits


stacks = set()
print(search(), stacks)
try:
    Key(2000) in [Key(1)] or Key(1) in [Key(2000)]
except ZeroDivisionError as error:
    print(error.__traceback__.tb_next.tb_frame.f_code.co_name)
