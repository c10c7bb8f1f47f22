"""Inline probes of dicts and sets agree with the tables, for every kind of key."""
from collections import Counter, OrderedDict, defaultdict, namedtuple

Point = namedtuple("Point", "x y")


class Node:
    pass


class Sly:
    """Equal to an int, and to nothing that a probe could recognise."""

    def __init__(self, n):
        self.n = n

    def __hash__(self):
        return hash(self.n)

    def __eq__(self, other):
        return self.n == other


NODES = [Node() for _ in range(97)]
SOURCE = """
def churn(d, s):
    x, total = 1, 0
    for step in range(3000):
        x = x * 48271 % 2147483647
        n = x % 97 - 9
        action = x // 97 % 11
        if action < 3:
            d[KEY] = d.get(KEY, 0) + step
            s.add(KEY)
        elif action == 3:
            total += d.pop(KEY, -1)
            s.discard(KEY)
        elif action == 4:
            if KEY in d:
                total += d[KEY]
                del d[KEY]
        elif action == 5:
            key = KEY
            if key in s:
                s.remove(key)
                total += key in d
        elif action == 6:
            total += d.setdefault(KEY, n)
        elif action == 7:
            try:
                d[KEY] += 1
            except KeyError:
                total += 7
        elif action == 8:
            total += len({KEY: 1, 5: 2, KEY: 3}) + len({KEY, 5, KEY})
        if step == 2000:
            d.clear()
            s.clear()
        if step == 2500:
            for odd in 3.0, Sly(4), (1.0, 1), True:
                d[odd] = 0
                s.add(odd)
        total += len(s)
    return total, len(d), len(s), sum(d.values())
"""
KEYS = [
    "n", "n << 20", "n + 2**61 - 5", "n * (2**61 - 1)", "2**63 - 10 - n", "n / 2", "str(n)", "'abcdef'[n % 6]", "'k'",
    "(n % 7 - 1, n // 7)", "(n, -1, 2**60 + n)", "(n, 'a')", "NODES[n]", "Point(n % 7, n // 7)", "frozenset((n, 0))",
]  # fmt: skip
for key in KEYS:
    results = []
    for make in dict, OrderedDict, Counter, lambda: defaultdict(int), lambda: defaultdict(lambda: 5):
        exec(SOURCE.replace("KEY", key))
        results.append(globals()["churn"](make(), set()))
    print(key, *results)


def order(keys):
    s = set()
    for i, key in enumerate(keys):
        s.add(key)
        if i % 3 == 0:
            s.discard(keys[i // 2])
    total = 0
    for key in s:
        total = (total * 31 + key) % 1000003
    return total


print(order([n * n % 1009 for n in range(3000)]), order([n * 7 % 500 - 3 for n in range(3000)]))


def group(n):
    groups = defaultdict(list)
    for i in range(n):
        groups[i % 500].append(i)
        if i == 700:
            groups.default_factory = lambda: [-1]
            groups.clear()
    return groups[0], len(groups)


def grow_while_walking(s):
    try:
        for n in s:
            if n == 1500:
                s.add(-5)
    except RuntimeError as error:
        return error


print(group(2000), grow_while_walking(set(range(2000))))


def boards():
    x, total, free = 1, 0, set()
    for step in range(4000):
        x = x * 48271 % 2147483647
        n = x % 140 - 38
        piece = frozenset([n, n + 1, n + x % 3][: x % 4])
        free.add(n) if x % 5 else free.discard(n + 1)
        free.discard(n / 2)
        if step % 1000 == 600:
            free.add(7.0)
        elif step % 1000 == 0:
            free &= piece
        elif step % 300 == 0:
            free = free - piece
        relations = piece <= free, free > piece, piece == free, piece != {n}, piece < {n, n + 1}, n - 3 in free, 7 in free
        total = int(total * 31 + hash(relations) % 1009 + hash((*(free & piece), *(free - piece))) % 1009 + min(piece | {9}) * max(free | {0}) // 1 + piece.issubset(free.copy())) % 1000003
    return total


print(boards())
