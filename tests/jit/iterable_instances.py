"""Instances that are zipped, unpacked or starred, and heapq's selections by key."""

import heapq

log = []


class Pair:
    def __init__(self, *items):
        self.items = items

    def __iter__(self):
        log.append("iter")
        return iter(self.items)


class Lazy(Pair):
    def __iter__(self):
        yield from self.items


class Rewinding(Pair):
    def __iter__(self):
        log.append("rewind")
        self.at = 0
        return self

    def __next__(self):
        if self.at == len(self.items):
            raise StopIteration
        self.at += 1
        return self.items[self.at - 1]


def combine(p, q):
    log.clear()
    try:
        sums = [a + b for a, b in zip(p, q)]
        x, y = q
        return sums, x - y, [*p], len(log)
    except (TypeError, ValueError) as error:
        return str(error), log[:]


for kind in Pair, Lazy, Rewinding:
    for n in range(1500):
        last = combine(kind(n, 0.5), kind(1, 2))
    print(last, combine(kind(), kind(1)), combine(kind(1), kind(1, 2, 3)), combine(kind(1), 5), combine([1], kind(3, 4)))


def best(n, xs):
    return heapq.nsmallest(n, xs, key=lambda x: x[0]), heapq.nlargest(n, iter(xs), key=lambda x: x[0])


rows = [(i * 7919 % 23 + i % 2 / 2, i) for i in range(200)]
for _ in range(30):
    last = best(3, rows)
print(last, best(0, rows), best(2, []), best(4, rows[:3]), best(2, [(str(k), i) for k, i in rows]))
print(best(2, rows + [(2**70, "big"), (False, "bool")]), best(3, sorted(rows)), best(3, rows[:50] + [(float("nan"), 0)] + rows[50:]))
