"""Dicts with constant keys, and the rows that do not look like the others."""

import functools


def area(width, height, scale=1):
    return width * height * scale


def made(i):
    row = {"width": i, "height": 0.5}
    row["width"] += 1
    if i % 1000 == 999:
        row["scale"] = 2
        return area(**row), list(row)
    return row["width"] * row.get("height") + ("depth" in row)


def read(row):
    try:
        row["height"] = row["height"] + 1
        return row["width"], area(**row)
    except (KeyError, TypeError) as error:
        return type(error).__name__


def kept(n):
    rows = [{"n": i, "square": i * i} for i in range(n)]
    rows[0]["n"] = "first"
    return rows[:2], rows[-1]


print([made(i) for i in range(3000)][997:1001], kept(3000))
for _ in range(2000):
    last = read({"width": 2, "height": 3})
gap = {"x": 0, "width": 5, "height": 1}
del gap["x"]
others = [{"height": 3, "width": 4}, {"width": 2}, {"".join(["wid", "th"]): 7, "height": 1}, gap, {"width": 1, "height": 1, 3: 4}]
print(last, [read(row) for row in others])

costs, wide = [5, 3, 9, 1, 7], functools.partial(area, height=2)
for i in range(2000):
    least = min(range(i % 3 + 2), key=costs.__getitem__), max(costs, key=wide), range(3, 40, 4)[i % 10], range(9, 0, -2)[i % 5]
print(least, min("ab", key={"a": 2, "b": 1}.__getitem__))
