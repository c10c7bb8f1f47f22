"""Seeded random format specs give CPython's text, or its errors."""

import random

rng = random.Random(1)
values = [0, -1, 255, 10**20, True, 1.5, -0.0, 1e16, 1e-7, 123456.789, float("inf"), float("nan"), "é", 2j, 1.5 - 2e20j]


def outcome(function, alphabet):
    spec, value = "".join(rng.choices(alphabet, k=rng.randint(1, 4))), rng.choice(values)
    try:
        return function(value, spec)
    except (TypeError, ValueError, OverflowError) as e:
        return repr(e)


for name, function, alphabet in (
    ("format", format, "<>^=+- z#018,_..bcdeEfFgGnosxX%é"),
    ("percent", lambda value, spec: f"%{spec}" % value, "-+ #015..dsrifeEgGxXoca"),
):
    for _ in range(4):
        text = "|".join(outcome(function, alphabet) for _ in range(400))
        print(name, len(text), int.from_bytes(text.encode()) % (2**61 - 1))
