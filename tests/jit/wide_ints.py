"""Ints of up to 128 bits live in pairs of registers. Each loop warms up on modest values and then meets the edges."""

import math
import random

random.seed(1)
EDGES = [sign * 2**k + d for k in (0, 62, 63, 64, 124, 125, 126, 127, 128) for d in (-1, 0, 1) for sign in (1, -1)]
STATEMENTS = """
r = x + y; r = r - (y if i & 1 else x)
r = -x if i & 1 else ~y; r = r * 3
r = x * y; r = r + 1 if i & 1 else r - 1
r = x * y; r = r if i & 1 else r + x; r = r % 1234567891011, r // 10, r % 2**64, r % 1024, bool(r)
r = x + y if i & 1 else x - y; r = r & y, r | x, r ^ x, r >> 70, r >> 5, r << 3
r = (x + 1) << i % 64; r = r, r >> (i % 64), r & 0xFFFFFFFFFFFFFFFF
r = 1 << i % 130, 10 ** (i % 19), 2 ** (i % 70), x**2, x + (i > 5), x > (i > 5)
r = x + y if i & 1 else x * 2; r = r < y, r == x + y, r >= 10**30, r * 0.5, r / 2**64, r / (y | 1)
r = abs(x) + abs(y); r = math.isqrt(r + i), math.sqrt(r + 1), pow(r + 1, i, 10**18 + 9), r // (y | 1), r % (x | 1)
r = x * 5 if i & 1 else y; r = abs(r), divmod(abs(r), 1000), math.gcd(r * 6, y * 10), math.lcm(x % 2**40, i), pow(x, 2)
r = x**5; r = (r >> i % 200) & 0xFF, (r >> i % 7) % 10, (r >> 3) + 1, r >> 64 > y
r = i % 19 - 9; r = r ** (i % 17 if i < 1500 else i % 70), r**13, (r | 1) ** -2, 2 ** (-1 - i), x // (r | 1), x % (r | 1), r.real, r.imag
""".strip().splitlines()
TEMPLATE = """
def run(pairs):
    results, total = [], 0
    for i, (x, y) in enumerate(pairs):
        {}
        results.append(r)
        total += x
    return results, total
"""

for statements in STATEMENTS:
    for bits in 40, 62, 100:
        scope = {"math": math}
        exec(TEMPLATE.format(statements), scope)
        pairs = [(random.getrandbits(bits) - 2 ** (bits - 3), random.getrandbits(min(bits, 162 - bits))) for _ in range(1500)]
        pairs += [(random.choice(EDGES), random.choice(EDGES)) for _ in range(500)]
        print(int.from_bytes(repr(scope["run"](pairs)).encode()) % 1000000007, end=" ")
    print()


def grow(factor):
    n, history = 1, 0
    for i in range(3000):
        n = n * factor // 1000 + i if i < 2800 else n * 2
        history ^= n
    return n, history


print(grow(1020), grow(-1022))
print(sum(math.gcd(a * k, b) for k in (1, -1, 2**40) for a in range(-3, 90) for b in range(-3, 90)))
