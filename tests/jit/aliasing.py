"""Loads that leave a loop on a guess still see the changes that the guess rules out."""

from collections import Counter, defaultdict, deque


class Box:
    def __init__(self, n):
        self.n = n


def scale(dst, src):
    for i in range(len(dst)):
        dst[i] += src[1]
    return dst[-1]


def count(a, b):
    for _ in range(300):
        a.n = b.n + 1
    return a.n


def copy_rows(grid, row):
    for j in range(len(row)):
        row[j] = grid[0][0]
    return row


def grow(out, source):
    total = 0
    for i in range(300):
        out.append(i)
        total += source[0] + len(source)
        out[0] = i
    return total


def fill(table, other):
    total = 0
    for i in range(300):
        table[i] = i
        total += other[0] + len(other)
    return total


def slide(window, xs):
    total = 0
    for i in range(300):
        window.append(i)
        total += xs[0] + len(xs)
    return total


def defaults(xs):
    def bump():
        xs[0] += 1
        return xs[0]

    made, total = defaultdict(bump), 0
    for i in range(600):
        total += made[i // 100] + xs[0]
    return total


def tally(counts, xs):
    for i in range(600):
        counts[i // 250] += xs[0]
    return counts


for _ in range(20):
    apart = scale([1.0] * 300, [2.0] * 3), count(Box(1), Box(2)), copy_rows([[None]], [0] * 300)[-1]
    apart += grow([1], [2]), fill({0: 1}, {0: 2}), slide(deque([1]), deque([2])), slide(deque([1], 3), [2])
    apart += defaults([0]), tally(Counter(), [2])
print(apart)
same, box, grid = [1.0] * 300, Box(1), [[[[5]]], 0, 0]
print(scale(same, same), count(box, box), copy_rows(grid, grid))
same, table, window, bounded = [1], {0: 1}, deque([1]), deque([1], 3)
print(grow(same, same), fill(table, table), slide(window, window), slide(bounded, bounded), slide(deque([], 0), [1]))
