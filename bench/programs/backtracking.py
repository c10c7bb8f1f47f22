"""Queens on a chessboard, and a memoised count of lattice walks. Recursion and sets."""

from functools import lru_cache


def queens(n, row, columns, rising, falling):
    if row == n:
        return 1
    found = 0
    for col in range(n):
        if col in columns or row + col in rising or row - col in falling:
            continue
        columns.add(col)
        rising.add(row + col)
        falling.add(row - col)
        found += queens(n, row + 1, columns, rising, falling)
        columns.remove(col)
        rising.remove(row + col)
        falling.remove(row - col)
    return found


@lru_cache(maxsize=None)
def walks(x, y, steps):
    if x < 0 or y < 0 or x + y > steps:
        return 0
    if steps == 0:
        return 1
    return sum(walks(x + dx, y + dy, steps - 1) for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))) % 1_000_003


print(queens(12, 0, set(), set(), set()))
print(walks(0, 0, 200))
