"""Every function of floats gives CPython's last digit. Each line is a checksum over seeded inputs."""

import cmath
import math
import random

random.seed(1)
SPECIAL = [0.0, -0.0, 1.0, -1.0, 2.0, -2.5, 0.5, 1e308, -1e308, 5e-324, 1e-200, 710.0, -710.0, math.inf, -math.inf, math.nan]
REALS = SPECIAL + [random.uniform(-1, 1) * 10 ** random.randint(-2, 3) for _ in range(300)]
PAIRS = [(x, y) for x in SPECIAL for y in SPECIAL] + list(zip(REALS, REALS[::-1]))
POINTS = [complex(*pair) for pair in PAIRS]


def show(name, function, inputs):
    checksum = 0
    for arguments in inputs:
        try:
            text = repr(function(*arguments))
        except (ArithmeticError, ValueError) as error:
            text = repr(error)
        checksum = (checksum * 31 + int.from_bytes(text.encode())) % 1000000007
    print(name, checksum)


def roughly(function):
    """The last digit of the C library's hypot depends on the CPU."""
    return lambda *arguments: f"{function(*arguments):.8g}"


for name in "sqrt exp log log2 sin cos tan asin acosh atanh gamma lgamma floor frexp modf ulp degrees radians".split():
    show(name, getattr(math, name), zip(REALS))
for name in "pow log atan2 hypot fmod remainder nextafter isclose".split():
    show(name, getattr(math, name), PAIRS)
for name in "exp sin cos tan sinh cosh tanh atan atanh".split():
    show("cmath." + name, getattr(cmath, name), zip(POINTS))
for name in "sqrt log log10 asin acos asinh acosh".split():
    show("cmath." + name, roughly(getattr(cmath, name)), zip(POINTS))
show("polar", roughly(lambda z: complex(*cmath.polar(z))), zip(POINTS))
show("rect", cmath.rect, PAIRS)
for name in "floordiv mod divmod pow".split():
    show("float " + name, getattr(float, f"__{name}__"), PAIRS)
for name in "add sub rsub mul truediv rtruediv".split():
    method = getattr(complex, f"__{name}__")
    show("complex " + name, method, [(z, w) for z in POINTS[::7] for w in POINTS[::11] + SPECIAL])
show("complex pow", roughly(pow), [(z, w) for z in POINTS[256::3] if cmath.isfinite(z) for w in (0, 5, -3, 0.5, 1 - 2j)])
show("round", round, [(x, n) for x in REALS for n in (-308, -2, 0, 1, 7, 30)])
show("hex", lambda x: float.fromhex(x.hex()).hex(), zip(REALS))
show("hash", hash, [(x,) for x in REALS + POINTS if x == x])
show("log of int", lambda n: (math.log(n), math.log10(n), math.log2(n)), [(7**k,) for k in range(0, 3000, 13)])
RUNS = [(REALS[i : i + 5], REALS[i + 9 : i + 14]) for i in range(300)]
show("fsum", lambda p, q: math.fsum(p + q), RUNS)
show("sumprod", math.sumprod, RUNS)
show("dist", math.dist, RUNS)
