"""A seed gives CPython's draws in every method."""

import random

CALLS = {
    "random": [()],
    "getrandbits": [(0,), (1,), (32,), (33,), (64,), (65,), (200,)],
    "randbytes": [(5,)],
    "randrange": [(1,), (2**32,), (2**63,), (10**30,), (-5, 50, 7), (50, -5, -7)],
    "randint": [(1, 6)],
    "choice": [("abcde",)],
    "sample": [(range(10), 4), (range(1000), 4), (range(85), 6), (range(86), 6)],
    "choices": [("abc",), ("abc", [1, 2, 7])],
    "uniform": [(-1, 3)],
    "triangular": [(), (1, 5, 2), (2, 2, 2)],
    "gauss": [(1, 2)],
    "normalvariate": [(1, 2)],
    "lognormvariate": [(0, 1)],
    "expovariate": [(3,)],
    "vonmisesvariate": [(1, 0), (1, 4)],
    "gammavariate": [(0.3, 2), (1, 2), (7.5, 2)],
    "betavariate": [(0.5, 3)],
    "paretovariate": [(3,)],
    "weibullvariate": [(2, 1.5)],
    "binomialvariate": [(1, 0.3), (20, 0.2), (20, 0.9), (500, 0.4)],
}

for name, cases in CALLS.items():
    for arguments in cases:
        rng = random.Random(7)
        draws = [getattr(rng, name)(*arguments) for _ in range(500)]
        print(name, arguments, draws[-1], int.from_bytes(repr(draws).encode()) % 1000003)


class FloatsOnly(random.Random):
    def random(self):
        return super().random() / 2


deck = list(range(10))
FloatsOnly(3).shuffle(deck)
print(deck, random.Random(-2.5).sample("ab", 5, counts=[3, 4]))
