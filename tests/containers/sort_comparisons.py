"""Sorting makes CPython's comparisons, so keys without a consistent order end up as they do there."""
seed = 7


def rand(n):
    global seed
    seed = seed * 48271 % 2147483647
    return seed % n


class Key:
    trail = 0

    def __init__(self, value, position):
        self.value, self.position = value, position

    def __lt__(self, other):
        Key.trail = (Key.trail * 31 + self.position * 5003 + other.position) % 1000000007
        return self.value < other.value


def runs(n):
    values = []
    while len(values) < n:
        start, step = rand(500), rand(3) - 1
        values += [start + step * (i // (1 + step % 2)) for i in range(rand(200) + 1)]
    return values[:n]


for n in 2, 7, 63, 64, 65, 300, 1000, 5000:
    for values in [rand(n) for _ in range(n)], [rand(3) for _ in range(n)], runs(n):
        for reverse in False, True:
            sorted(map(Key, values, range(n)), reverse=reverse)
    floats = [float("nan") if rand(9) == 0 else float(rand(n)) for _ in range(n)]
    order = sorted(range(n), key=floats.__getitem__)
    sets = sorted(frozenset([rand(4), rand(4)]) for _ in range(n))
    print(n, Key.trail, hash(tuple(order)), hash(tuple(sets)))

print(sorted([0.0, -0.0, 0, False, -1.5, -0.0] * 5))
