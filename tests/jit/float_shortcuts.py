"""Powers, norms and complex arithmetic are computed inline, to the last bit."""

import cmath
import math
import random

random.seed(2)
SPECIAL = [0.0, -0.0, 1.0, -1.0, 2.0, 3.0, 4.0, 1e-170, 5e-324, 1e-20, 1e155, 1.7e308, math.inf, -math.inf, math.nan]
PAIRS = [(random.lognormvariate(0, 3), random.uniform(-9, 9)) for _ in range(3000)]
PAIRS += [(x, y) for x in SPECIAL for y in SPECIAL]
EXPRESSIONS = """
x**2, y**3, y**4, y**7, y**16, x**0.5, x**1.5, x**2.5, y**1
y**-1, y**-2, y**-6, x**-0.5, x**-1.5
x // y, y // x, y // 0.1, divmod(y, x), round(y, 2), y.is_integer(), math.isinf(y)
math.hypot(x, y), math.hypot(x, y, 1), math.dist((x, 1), (y, y)), math.dist((x, y, 2), (0, 1, x))
math.log(x, 3), math.radians(y), math.degrees(y), math.copysign(x, y)
math.sin(x), math.cos(x), math.sin(y), math.cos(y), math.exp(y), math.log(x)
z / w, x / w, z / y
z**2, z**3, z**6, -z, z.conjugate(), cmath.phase(w)
f"{cmath.sqrt(z):.8g}", f"{cmath.log(w):.8g}", z == w, z != x, pow(x, 3), pow(2, y)
z**-1 + 0j, w**-3 + 0j
cmath.exp(w), cmath.exp(1j * y), cmath.rect(x, y)
abs(z) > 2, abs(z) <= y, abs(z) >= z.__abs__(), abs(z) < z.__abs__(), f"{abs(w):.8g}"
""".strip().splitlines()
TEMPLATE = """
def run(pairs):
    results = []
    for x, y in pairs:
        z, w = complex(x, y), complex(y, 1 - x)
        try:
            results.append(({}))
        except (ArithmeticError, ValueError) as error:
            results.append(error)
    return results
"""

for expression in EXPRESSIONS:
    scope = {"math": math, "cmath": cmath}
    exec(TEMPLATE.format(expression), scope)
    print(int.from_bytes(repr(scope["run"](PAIRS)).encode()) % 1000000007, expression)
