"""Slices, copies, joins and reductions of short lists, and the ways out of their inline code."""

INPUTS = [[3, 1, 4, 1, 5, 9], [2.5, -0.0, 1e300, -1e300, 0.5, 7.0], [True, False, True, True], ["a", (1,), None, 2], [1, 2.5, 3]]
ODD = [[], [7], list(range(40)), [0.5] * 40, [2**62, 2**62, 2**62], [float("inf"), 1.0, float("nan"), 2.0], [1, 0.5, 2**70]]


def attempt(f, xs, i):
    try:
        return f(xs, i)
    except (TypeError, ValueError, IndexError) as error:
        return type(error).__name__


def check(f):
    seen = []
    for usual in INPUTS:
        g = type(f)(f.__code__.replace(), globals())
        for i in range(700):
            last = attempt(g, usual[:], i % 5)
        seen.append(last)
        seen += [attempt(g, xs[:], i) for xs in ODD + INPUTS for i in (0, 2, -2)]
    print(f.__name__, len(repr(seen)), sum(map(ord, repr(seen))), seen[0], seen[4])


@check
def window(xs, i):
    return xs[i : i + 3], xs[1:3], xs[i::-1], xs[::-1]


@check
def copies(xs, i):
    a, b, c = xs[:], list(xs), xs.copy()
    a.append(i)
    b[:1] = [i]
    return xs, a, b, c, tuple(xs), c is xs


@check
def joins(xs, i):
    return xs[i:] + xs[:i], xs + [i], [0.5, i] + xs, [i] * i


@check
def totals(xs, i):
    return sum(xs), sum(xs[i:]), sum(xs[:2]), sum([x * 2 for x in xs])


@check
def extremes(xs, i):
    return min(xs), max(xs), min(xs[max(i - 1, 0) : i + 2]), max(xs[:2])


@check
def moves(xs, i):
    xs.insert(i, xs.pop(0))
    xs.insert(-i, i)
    del xs[1]
    xs[:i] = xs[:i][::-1]
    xs[:2] = [xs[1], xs[0]]
    return xs


@check
def grows(xs, i):
    out = []
    for x in xs:
        out.append(x)
    return out, [x for x in xs if x], [i for _ in xs]


def shared_argument(flag, kept):
    return sum(kept if flag else [x + 1 for x in range(50)])


kept = list(range(50))
print(sum(shared_argument(i % 2, kept) for i in range(2000)), kept == list(range(50)))
