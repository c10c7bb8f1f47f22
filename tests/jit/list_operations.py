"""Slices, list methods and container iterators in hot loops, and slices that are reused."""
import itertools
from collections import deque

SOURCE = """
from bisect import bisect, bisect_left
from heapq import heappop, heappush

def run(a):
    total, kept = 0, []
    for i in range(600):
        j, k = i % 13 - 4, i % 7
        if i == 450:
            a[0] = 0.5
        STATEMENT
        total = (total * 31 + hash(tuple(a))) % 1000003
        del a[40:]
    return total, kept[::97]
"""
for statement in [
    "a[: k + 1] = a[k::-1]",
    "a[j:k] = a[k:j:-2]; a += [i]; a.extend((j, k))",
    "a[:] = a[k : k + 1] + a[:k] + a[k + 1 :]; kept.append(b := a[:j] + a[:k]); a[:0] = b + a[:1]",
    "a[j:k] = a[k:j:-1]; a[:k] = a[1 : k + 1]; a[-3:] = a[:-4:-1]; a.append(a[0])",
    "kept.append((list(set(a[j:k])), list(frozenset([j, k, i % 90])), max([j, k, 2]), min((i, 7.5)), max((k, True))))",
    "first, second = iter(a[:k]), iter(a[j:]); kept.append((list(zip(first, second, a)), [*first], [*second], [*zip(a)][:1]))",
    "d = {j: k, 'n': i}; e = dict(d); d.update(enumerate(a)); kept.append((e, sum(d.values()), max(e.values()), k in e.keys()))",
    "a[::2] = a[::-2]; a[j:k] = a; a[:1] = (j,)",
    "b = a[j:]; a[:k] = b; kept.append(b)",
    "a[:k] = (b := a[j:]); kept.append(b)",
    "kept.append(a[:k] + a[j:]); kept[-1] += a[:2]",
    "kept.append(a[:k] + [i]); total += sum(a[j:k]) > min(a[: k + 1]) + max(a[k:])",
    "kept.append(sorted(a[j:k])); a.sort(); a.reverse(); total += any(a[:k]) + all(a[j:])",
    "kept.append(tuple(a[j:k])[:: k - 3 or 1]); kept.append([*a[:k], *(j, k), *a[:1]])",
    "a.insert(j, a.pop(k)); a.append(i % 5); del a[-k]",
    "total += a.count(k) + (a.index(k) if k in a else -1) + (k in tuple(a)); a.append(k); a.remove(k)",
    "kept.append([i] * j + k * [None]); total += a[:k] == a[j:k] or a[:k] < a[j:]",
    "total += (i in range(j, 500, k + 1)) + (j in range(k)) + ((j, k) in [(1, 2), (k, j)])",
    "heappush(a, i * 7 % 31); kept.append(heappop(a))",
    "a.sort(); total += bisect(a, j) + bisect_left(a, k) + bisect(a, k / 2)",
    "kept.append((list(range(j, k)), tuple({k: j}), list({k: j}.items()), a.copy()[:1], list((j, k))))",
    "kept.append((a[k], j, i / 4)); kept.append((kept[-1], a[1]))",
]:
    for items in list(range(12)), [n / 2 for n in range(12)], [n % 3 == 0 for n in range(12)], [1, 2.5] * 6:
        exec(SOURCE.replace("STATEMENT", statement))
        print(globals()["run"](items))


class Hoarder:
    """Keeps the slice that its operator returns."""

    kept = []

    def __add__(self, items):
        self.kept.append(part := items[1:])
        return part


print(sum(len(Hoarder() + [n, n, n] + [1, 2]) for n in range(2000)), Hoarder.kept[::400])


def walk(iterable):
    total = 0
    for i, item in enumerate(iterable):
        total = (total * 31 + i + hash(item)) % 1000003
    return total


def arrangements():
    total, kept = 0, []
    for a, b, c in itertools.permutations(range(12), 3):
        total = (total * 31 + a - b * c) % 1000003
    for r in range(5):
        for arrange in itertools.combinations, itertools.combinations_with_replacement:
            for items in arrange("abcdefghij", r):
                kept.append(items)
    for items in itertools.product([1, 2.5, None], repeat=6):
        kept.append(items)
    return total, kept[::211]


def shrink_while_walking(ring):
    try:
        for n in ring:
            if n == 1500:
                ring.pop()
    except RuntimeError as error:
        return error


ring = deque(range(2000))
ring.rotate(700)
print(walk(ring), walk(itertools.repeat(3, 2000)), walk(frozenset((n, 1) for n in range(999))), shrink_while_walking(ring))
print(arrangements())
