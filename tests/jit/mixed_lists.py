"""Lists that hold both ints and floats keep each item's type and value."""

import heapq

EDGES = [2**50 - 1, -(2**50), 2**50, -(2**50) - 1, 2**63, float("nan"), float("inf"), -0.0, True, None, -1]


def diffuse(n, steps):
    u = [0] * n
    u[n // 2] = 100
    for _ in range(steps):
        v = [0] * n
        for i in range(1, n - 1):
            v[i] = u[i] + 0.25 * (u[i - 1] - 2 * u[i] + u[i + 1])
        u = v
    return u


def fewest(coins, total):
    best = [float("inf")] * (total + 1)
    best[0] = 0
    for coin in coins:
        for i in range(coin, total + 1):
            best[i] = min(best[i], best[i - coin] + 1)
    return best


def store(xs, values):
    for i, v in enumerate(values):
        xs[i % len(xs)] = v
    return xs


def gather(values):
    out = []
    for v in values:
        out.append(v)
    return out[-4:], [max(0, v) for v in values[:900]][:4]


print(diffuse(9, 300))
print(fewest([7, 11], 3000)[::250])
usual = [1, 2.5, -3, 0.0] * 300
for edge in EDGES:
    print(store([0, 0, 0], usual + [edge]), store([0.5] * 3, usual + [edge, 4]), store([edge, 1], [1.5]), gather(usual + [edge]))

xs = store([0] * 6, [3, 0.5, 2, -1.5, 2.0, 0])
print(sorted(xs), sum(xs), min(xs), max(xs), xs.count(2), xs.index(2.0), 0.0 in xs, xs == [3.0, 0.5, 2, -1.5, 2, 0])
print(xs[::2], xs[::-1], xs + [1], [1.5] + xs, xs * 2, tuple(xs), set(xs), list(zip(xs, xs[1:]))[:2])
xs[1:3] = [7, 8.5, 9]
xs.insert(1, 4)
xs.extend([0.25])
xs.reverse()
print(xs.pop(), xs.pop(0), xs)
heapq.heapify(xs)
print([heapq.heappop(xs) for _ in range(len(xs))])
