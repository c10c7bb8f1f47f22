"""A matrix product and Gaussian elimination on lists of lists. Tags: plain"""

import random


def multiply(a, b):
    n = len(a)
    c = [[0.0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            for k in range(n):
                c[i][j] += a[i][k] * b[k][j]
    return c


def solve(matrix, rhs):
    n = len(matrix)
    rows = [row + [value] for row, value in zip(matrix, rhs)]
    for col in range(n):
        best = max(range(col, n), key=lambda r: abs(rows[r][col]))
        rows[col], rows[best] = rows[best], rows[col]
        pivot = rows[col]
        for row in rows[col + 1 :]:
            factor = row[col] / pivot[col]
            for k in range(col, n + 1):
                row[k] -= factor * pivot[k]
    x = [0.0] * n
    for i in reversed(range(n)):
        rest = rows[i][n]
        for k in range(i + 1, n):
            rest -= rows[i][k] * x[k]
        x[i] = rest / rows[i][i]
    return x


def main(n):
    random.seed(1)
    a = [[random.uniform(-1, 1) for _ in range(n)] for _ in range(n)]
    x = solve(multiply(a, a), [1.0] * n)
    print(f"{x[0]:.6f} {max(x):.6f}")


main(650)
