"""Times loops that should run in vectors. `go run ./bench -vectors` starts it.

    vectors.py PATTERN LENGTH SECONDS START STOP

prints, for a slice of the loops whose names match, a line of JSON with the best time of one
pass over LENGTH items and a checksum of what such a pass computes.
"""

import json
import re
import sys
import time
import zlib
from array import array

INTS = ["ints", "bytearray", *"bBhHiIlLqQ"]
FLOATS = ["floats", *"fd"]

# a, b and c hold numbers from 0 to 40, and k is 3. Each line gives the containers to try.
EACH = "for i in range(n): "
LOOPS = {
    "fill": (INTS + FLOATS, EACH + "a[i] = x"),
    "copy": (["bools"], EACH + "a[i] = b[i]"),
    "map": (FLOATS, EACH + "a[i] = b[i] * 1.1 + k"),
    "sum of two": (INTS, EACH + "a[i] = b[i] + c[i]"),
    "row update": (FLOATS, EACH + "a[i] -= 0.01 * b[i]"),
    "accumulate": (["ints"], EACH + "a[i] += b[i]"),
    "xor": (INTS + ["bools"], EACH + "a[i] ^= b[i]"),
    "residues": (["ints"], EACH + "a[i] = (a[i] + b[i]) % 1000000007"),
    "scale": (["ints", "bytearray", "h", "i"], EACH + "a[i] = b[i] * k >> 1"),
    "stencil": (FLOATS, "for i in range(1, n - 1): a[i] = (b[i - 1] + b[i] + b[i + 1]) * 0.3333"),
    "blur": (["ints", "bytearray", "h", "i"], "for i in range(1, n - 1): a[i] = (b[i - 1] + 2 * b[i] + b[i + 1]) // 4"),
    "clamp": (["ints", "bytearray", "h"], EACH + "a[i] = min(max(b[i] + k, 5), 30)"),
    "to float": (["floats"], EACH + "a[i] = i * 0.5 + b[i]"),
    "to int": (["ints", "bytearray"], EACH + "a[i] = int(b[i] * 0.7)"),
    "choice": (["ints", "floats"], EACH + "a[i] = b[i] if b[i] > c[i] else -c[i]"),
    "total": (INTS + ["bytes", "bools"], EACH + "t += b[i]"),
    "count": (["ints", "floats", "bytes", "i"], "for v in b:\n  if v > 36: t += 1"),
    "dot product": (["ints", "h", "floats"], "t = sum(u * v for u, v in zip(b, c))"),
    "maximum": (["ints", "bytes", "i"], "for v in b: t = max(t, v)"),
    "largest change": (["floats"], "t = 0.0\n" + EACH + "t = max(t, abs(b[i] - c[i]))"),
    "search": (INTS + FLOATS + ["bytes"], EACH + "\n  if b[i] > 99: break"),
    "first true": (["bools"], EACH + "\n  if a[i]: break"),
    "comprehension": (["ints", "floats"], "t = [u + k * v for u, v in zip(b, c)]"),
}

MAKERS = {
    "ints": list,
    "floats": lambda numbers: [float(v) for v in numbers],
    "bools": lambda numbers: [v > 20 for v in numbers],
    "bytes": bytes,
    "bytearray": bytearray,
}
WARM_UPS = 4
ROUNDS = 15


def container(kind, numbers):
    return MAKERS[kind](numbers) if kind in MAKERS else array(kind, numbers)


def measure(kind, loop, n, seconds):
    body = loop.replace("\n", "\n    ")
    scope = {}
    exec(f"def run(a, b, c, n, k, x, passes):\n  for _ in range(passes):\n    t = 0\n    {body}\n  return a, t", scope)

    def run(passes):
        a, b, c = (container(kind, [(i * i * p + i // 7) % 41 if p else 0 for i in range(n)]) for p in (0, 5, 11))
        start = time.perf_counter()
        result = scope["run"](a, b, c, n, 3, c[1], passes)
        return (time.perf_counter() - start) / passes, result

    for _ in range(WARM_UPS):
        best = run(300)[0]
        time.sleep(0.001)  # for the compiler
    for _ in range(ROUNDS):
        best = min(best, run(int(seconds / ROUNDS / best) + 1)[0])
    return best, zlib.crc32(repr(run(3)[1]).encode())


def main(pattern, n, seconds, start, stop):
    rows = [(f"{name}: {kind}", kind, loop) for name, (kinds, loop) in LOOPS.items() for kind in kinds]
    for name, kind, loop in [row for row in rows if re.search(pattern, row[0])][int(start) : int(stop)]:
        best, checksum = measure(kind, loop, int(n), float(seconds))
        print(json.dumps({"name": name, "seconds": best, "checksum": checksum}), flush=True)


main(*sys.argv[1:])
