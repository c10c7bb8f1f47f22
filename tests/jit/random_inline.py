"""Compiled code draws from a generator's words directly, and stays in step with its methods."""

import random


def mix(rng, limit):
    total = 0
    for i in range(4000):
        total += rng.randrange(limit + i % 3) + rng.getrandbits(7) + int(rng.random() * 1000) + random.randint(1, 6)
        if i % 97 == 0:
            total += rng.getrandbits(40 + i % 50)
        if i % 1000 == 500:
            state = rng.getstate()
            total += rng.randrange(10)
            rng.setstate(state)
        if i == 3000:
            rng.seed(total)
    return total


random.seed(3)
for limit in 1, 5, 2**31 - 1, 2**32 - 1, 2**62:
    print(mix(random.Random(limit), limit))
