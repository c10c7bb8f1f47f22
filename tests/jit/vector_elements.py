"""Vector loops over elements of every size, and the points at which they must stop."""

import itertools
from array import array

N = 150
LOOPS = """
for i in range(n): a[i] = k
for i in range(n): a[i] = b[i] + c[i]
for i in range(n - 1, -1, -1): a[i] = b[i] - k
for i in range(1, n - 1): a[i] = (b[i - 1] + 2 * b[i] + b[i + 1]) // 4
for i in range(n): a[i] = b[i] * k >> 2
for i in range(n): a[i] = (b[i] * 31 + i + k ^ c[i]) & 127
for i in range(n): a[i] = max(0, min(b[i] - k, 100))
for i in range(n): a[i] = int(b[i] * 0.7)
for i in range(n): a[i] = b[i] > c[i]
for i in range(n):\\n if b[i] > k: a[i] = b[i] - k
for i in range(n):\\n if b[i] > 20: a[i] = 20\\n elif b[i] < c[i] or b[i] == k: a[i] = k
for i in range(n): t += b[i]
for x in b:\\n if k < x < 20: t += 1
for x in b: t = max(t, x)
for t in range(n):\\n if b[t] == k: break
""".strip().splitlines()
# Each kind of element takes the next few.
next_loops = itertools.cycle(LOOPS)


def limits(code):
    bits = 8 * array(code).itemsize
    if code in "fd":
        return -1e38, float("nan")
    return (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) if code.islower() else (0, 2**bits - 1)


def trials(make, low, high):
    """Yields arguments that run in vectors, then some that stop them part of the way."""

    def numbers(step, odd=None):
        items = [i * step % 23 + 5 for i in range(N)]
        if odd is not None:
            items[101] = odd
        return make(items)

    for n in (N, N, N, 40):
        yield numbers(1), numbers(3), numbers(7), n, 3
    for odd in (low, high):
        yield numbers(1), numbers(3, odd), numbers(7), N, 3
        yield numbers(1), numbers(3, odd), numbers(7, odd), N, odd
    for k in (-4, 300, 2**32 + 5):
        yield numbers(1), numbers(3), numbers(7), N, k
    same = numbers(3)
    yield same, same, same, N, 3
    yield numbers(1)[:120], numbers(3), numbers(7), N, 3


def check(name, make, low, high):
    results = []
    for loop in itertools.islice(next_loops, 4):
        scope, seen = {}, []
        exec("def run(a, b, c, n, k):\n t = 0\n " + loop.replace("\\n", "\n ") + "\n return t", scope)
        for a, *rest in trials(make, low, high):
            try:
                seen.append(scope["run"](a, *rest))
            except (OverflowError, ValueError, IndexError, TypeError) as error:
                seen.append(type(error).__name__)
            seen.append(list(a))
        results.append(int.from_bytes(repr(seen).encode()) % 1000003)
    print(name, *results)


for code in "bBhHiIlLqQfd":
    check(code, lambda items: array(code, items), *limits(code))
check("bytearray", bytearray, 0, 255)
check("bytes", bytes, 0, 255)
check("ints", list, -(2**63), 2**63 - 1)
check("bools", lambda items: [x > 15 for x in items], 0, 99)
