"""What no memory or stack could hold is an exception."""

import itertools


def attempt(source):
    try:
        exec(source, {"itertools": itertools})
    except (MemoryError, OverflowError, RecursionError) as e:
        print(source[:40], type(e).__name__)


for source in "[0] * 10**15", "'a' * 10**15", "1 << 10**16", "list(itertools.repeat(0, 10**15))", "[][:] = range(10**15)":
    attempt(source)
attempt("1" + "+1" * 250_000)
attempt("a" + ".b" * 250_000)
print(eval("1" + "+1" * 2000))
for call in lambda: str(1, 2, 3, 4), lambda: int(1, 2, 3), lambda: str(1, 2, 3, errors=4):
    try:
        call()
    except TypeError as e:
        print(e)
