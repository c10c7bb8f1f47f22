"""Finite elements for Poisson's equation on the unit square, with a sparse matrix class."""
from math import pi, sin, sqrt


class SparseMatrix:
    def __init__(self, n):
        self.n = n
        self.data = {}

    def __getitem__(self, key):
        return self.data.get(key, 0.0)

    def __setitem__(self, key, value):
        self.data[key] = value

    def to_rows(self):
        rows = [[] for _ in range(self.n)]
        for (i, j), v in sorted(self.data.items()):
            if abs(v) > 1e-14:
                rows[i].append((j, v))
        return rows


def mesh(n):
    points = [(i / n, j / n) for j in range(n + 1) for i in range(n + 1)]
    triangles = []
    for j in range(n):
        for i in range(n):
            a = j * (n + 1) + i
            triangles.append((a, a + 1, a + n + 2))
            triangles.append((a, a + n + 2, a + n + 1))
    boundary = {k for k, (x, y) in enumerate(points) if x in (0, 1) or y in (0, 1)}
    return points, triangles, boundary


def element(corners):
    (x1, y1), (x2, y2), (x3, y3) = corners
    area = 0.5 * abs((x2 - x1) * (y3 - y1) - (x3 - x1) * (y2 - y1))
    b = [y2 - y3, y3 - y1, y1 - y2]
    c = [x3 - x2, x1 - x3, x2 - x1]
    return area, [[(b[i] * b[j] + c[i] * c[j]) / (4 * area) for j in range(3)] for i in range(3)]


def assemble(points, triangles, boundary, f):
    K = SparseMatrix(len(points))
    load = [0.0] * len(points)
    for tri in triangles:
        corners = [points[k] for k in tri]
        area, local = element(corners)
        cx, cy = (sum(c) / 3 for c in zip(*corners))
        for i, p in enumerate(tri):
            if p in boundary:
                continue
            load[p] += f(cx, cy) * area / 3
            for j, q in enumerate(tri):
                if q not in boundary:
                    K[p, q] += local[i][j]
    for p in boundary:
        K[p, p] = 1.0
    return K.to_rows(), load


def matvec(rows, x):
    return [sum(v * x[j] for j, v in row) for row in rows]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


def axpy(alpha, x, y):
    return [alpha * xi + yi for xi, yi in zip(x, y)]


def ssor(rows, diagonal, r, omega=1.5):
    z = [0.0] * len(r)
    for order in (range(len(r)), reversed(range(len(r)))):
        for i in order:
            s = r[i]
            for j, v in rows[i]:
                s -= v * z[j]
            z[i] += omega * s / diagonal[i]
    return z


def conjugate_gradient(rows, b, precondition, tol=1e-8):
    x = [0.0] * len(b)
    r = b[:]
    z = precondition(r)
    p = z[:]
    rz = dot(r, z)
    for iteration in range(1, 5000):
        Ap = matvec(rows, p)
        alpha = rz / dot(p, Ap)
        x = axpy(alpha, p, x)
        r = axpy(-alpha, Ap, r)
        if sqrt(dot(r, r)) < tol:
            break
        z = precondition(r)
        rz, old = dot(r, z), rz
        p = axpy(rz / old, p, z)
    return x, iteration


def exact(x, y):
    return sin(pi * x) * sin(2 * pi * y) + x * (1 - x) * y * (1 - y)


def source(x, y):
    return 5 * pi ** 2 * sin(pi * x) * sin(2 * pi * y) + 2 * (x * (1 - x) + y * (1 - y))


for n in (16, 32, 64, 128):
    points, triangles, boundary = mesh(n)
    rows, load = assemble(points, triangles, boundary, source)
    diagonal = [dict(row)[i] for i, row in enumerate(rows)]
    for name, M in (("jacobi", lambda r: [a / d for a, d in zip(r, diagonal)]), ("ssor", lambda r: ssor(rows, diagonal, r))):
        u, steps = conjugate_gradient(rows, load, M)
        error = max(abs(v - exact(*p)) for v, p in zip(u, points))
        print(f"n={n:<4} {name:7} error={error:.2e}")
