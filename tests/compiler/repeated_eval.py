"""Text that is evaluated again sees its new namespace, and warns again."""

import warnings

print([eval("x * x + y", {"x": x, "y": -x}) for x in range(4)], [eval("x") for x in "ab"])

spaces = [{"n": n} for n in range(3)]
for space in spaces:
    exec("def f(seen=[]):\n    seen.append(n)\n    return seen", space)
print([space["f"]() for space in spaces])

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    for _ in range(3):
        eval("len is 1")
print(len(caught))
