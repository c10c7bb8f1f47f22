"""Short loops that were unrolled go on rightly when a length, a type or the list itself changes."""


def axpy(a, xs, ys):
    return [a * x + y for x, y in zip(xs, ys)]


def dot(xs, ys):
    return sum(x * y for x, y in zip(xs, ys))


def by_index(xs):
    return tuple([xs[i] - i for i in range(len(xs))])


def run(last):
    v = [1.0, 2.0, 3.0]
    for i in range(3000):
        w = last if i == 2998 else [0.5, i * 0.25, -0.0]
        v = axpy(0.5, w, (1.0, 1e16, -1e16))
        seen = dot(v, w), sum(v), by_index(w), [(k, x) for k, x in enumerate(w, 1)], max(v, default=None)
        if i >= 2998:
            print(v, seen)


for last in [1.0, 2.0], [1.0, 2.0, 3.0, 4.0], [1, 2, 3], [], (1.5, 2.5, 3.5), [float("inf"), 1.0, 2.0], [2**70, 1, 2]:
    run(last)


def growing(when):
    total = 0
    for i in range(3000):
        cells = [i, 1, 2]
        for x in cells:
            total += x
            if i == when and len(cells) < 5:
                cells.append(7)
            if i == when + 1:
                cells.clear()
            if i % 5 == x:
                break
        total += sum([x * y for x in (1, 2) for y in cells]) + sum([x for x in cells if x & 1])
    return total


print(growing(2503), growing(-5))


def overflowing(n):
    for i in range(3000):
        total = sum([x * (n if i == 2999 else 1) for x in (i, 2, 3)])
    return total, sum([-0.0, -0.0])


print(overflowing(2**51 + 2**50), overflowing(2**62))
