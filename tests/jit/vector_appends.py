"""Comprehensions, appends, extremes and residues that run in vectors."""

import math


def combine(xs, ys, k):
    return [x - k * y for x, y in zip(xs, ys)]


def positive(xs):
    return [x if x > 0 else 0.0 for x in xs], [x > 0 for x in xs]


def extend(out, xs, limit):
    for x in xs:
        out.append(x + 1)
        if len(out) == limit:
            break
    return len(out), sum(out)


def ratios(xs, ys):
    for i in range(len(xs)):
        if ys[i] != 0:
            xs[i] /= ys[i]
    return xs


def extremes(xs, low, high):
    for x in xs:
        low = min(low, x)
        if x > high:
            high = x
    return low, high


total = 0.0
for n in range(90):
    xs, ys = [i / 3 - 9 for i in range(n)], [float(i % 5) for i in range(70)]
    clipped, signs = positive(combine(xs, ys, 0.5))
    total += sum(clipped) + signs.count(True) + sum(ratios(xs[:70], ys))
print(total, clipped[28:36], signs[28:36])

ints = list(range(200))
for k in (1, 2, 3, 2**31, 2**56, 2.5):
    print(k, sum(combine(ints, ints[::-1], k)), combine(ints, ints, k)[-1])
print(combine(ints[:50] + [2**63 - 1] + ints, ints, -1)[48:53])

print([extend([0] * start, ints, 150) for start in (0, 1, 40, 149, 150)])
grows = list(range(40))
print(extend(grows, grows, 500), grows[-3:])
print(extend([0.5], ints, 0), extend([], ints + [2**63 - 1], 0))

for odd in (1.0, 1.0, 1.0, 0.0, -0.0, math.nan, -math.inf):
    for sign in (1, -1):
        xs = [sign * float(i * 7 % 50) for i in range(1, 200)]
        xs[21] = xs[130] = odd
        print(extremes(xs, 0.0, -0.0), extremes(xs, 9.0, -9.0), extremes(xs, odd, odd))


def partitions(n, modulus, first):
    ways, steps = [first] + [0] * n, [0] * (n + 1)
    for part in range(1, n + 1):
        for i in range(part, n + 1):
            ways[i] = (ways[i] + ways[i - part]) % modulus
            steps[i] = (steps[i] - ways[i]) % modulus
    return ways[-1], steps[-1]


# The last two begin with a number that is no residue.
print([partitions(120, *case) for case in ((10**9 + 7, 1), (97, 1), (2**63 - 1, 2**62), (-97, 1), (97, 10**6), (97, -500))])

# At the top level the total, the index and the item are stored in every iteration.
data, checksum, parity = bytes(i * i % 251 for i in range(3000)), 0, 0
for index, item in enumerate(data):
    checksum += item
print(index, item, checksum)
for item in data:
    parity ^= item
print(item, parity)

# Sums of floats keep their order, and sum() its compensation.
waves = [(-1) ** i * 10.0 ** (i % 23) / 7 for i in range(150)]
for odd in (0.1, 0.2, 1e300, math.inf, -0.0):
    waves[77] = odd
    print(sum(x * y for x, y in zip(waves, waves[3:])), sum(odd / k for k in range(1, 99)))
