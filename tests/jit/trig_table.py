"""Compiled sin and cos agree with the C library, which map calls, to the last bit."""

import math
import random

random.seed(4)
for scale in 1e-9, 0.13, 0.9, 7, 1e4, 3e7, 1e300:
    angles = [random.uniform(-scale, scale) for _ in range(6000)]
    angles += [0.0, -0.0, 5e-324] + [k * math.pi / 512 for k in range(-600, 600)]
    inline = [(math.sin(x).hex(), math.cos(x).hex()) for x in angles]
    called = zip(map(math.sin, angles), map(math.cos, angles))
    print(scale, inline == [(s.hex(), c.hex()) for s, c in called])
