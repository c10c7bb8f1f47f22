"""A 2D smoothed-particle fluid in a box, with complex numbers as vectors."""
import cmath
import math
from dataclasses import dataclass, field

H = 16.0
H2 = H * H
MASS = 2.5
REST_DENSITY = 300.0
GAS = 2000.0
VISCOSITY = 200.0
DT = 0.0007
GRAVITY = -10j
POLY6 = 4.0 / (math.pi * H ** 8)
SPIKY = -10.0 / (math.pi * H ** 5)
LAPLACIAN = 40.0 / (math.pi * H ** 5)
WIDTH, HEIGHT = 800.0, 600.0


@dataclass(eq=False)
class Particle:
    x: complex
    v: complex = 0j
    f: complex = 0j
    rho: float = 0.0
    p: float = 0.0
    near: list = field(default_factory=list)


class Grid:
    def __init__(self, size):
        self.size = size
        self.cells = {}

    def key(self, z):
        return int(z.real // self.size), int(z.imag // self.size)

    def insert(self, particle):
        self.cells.setdefault(self.key(particle.x), []).append(particle)

    def around(self, z):
        cx, cy = self.key(z)
        for i in range(cx - 1, cx + 2):
            for j in range(cy - 1, cy + 2):
                yield from self.cells.get((i, j), [])


def find_neighbours(particles):
    grid = Grid(H)
    for p in particles:
        grid.insert(p)
    for p in particles:
        p.near = [q for q in grid.around(p.x) if abs(q.x - p.x) < H]


def densities(particles):
    for p in particles:
        p.rho = sum(MASS * POLY6 * (H2 - abs(q.x - p.x) ** 2) ** 3 for q in p.near)
        p.p = GAS * (p.rho - REST_DENSITY)


def forces(particles):
    for p in particles:
        pressure = viscous = 0
        for q in p.near:
            if q is p:
                continue
            d = q.x - p.x
            r = abs(d) or 1e-9
            pressure += -d / r * MASS * (p.p + q.p) / (2 * q.rho) * SPIKY * pow(H - r, 3)
            viscous += VISCOSITY * MASS * (q.v - p.v) / q.rho * LAPLACIAN * (H - r)
        p.f = pressure + viscous + GRAVITY * MASS / p.rho


def clamp(position, velocity, limit):
    if position < H:
        return H, velocity * -0.5
    if position > limit - H:
        return limit - H, velocity * -0.5
    return position, velocity


def integrate(particles):
    for p in particles:
        p.v += DT * p.f / p.rho
        p.x += DT * p.v
        x, vx = clamp(p.x.real, p.v.real, WIDTH)
        y, vy = clamp(p.x.imag, p.v.imag, HEIGHT)
        p.x, p.v = complex(x, y), complex(vx, vy)


def picture(particles, columns=40, rows=6):
    counts = [[0] * columns for _ in range(rows)]
    for p in particles:
        counts[int(p.x.imag / HEIGHT * rows)][int(p.x.real / WIDTH * columns)] += 1
    return sum(map(sum, counts)), sum(1 for row in counts if any(row)) > 0


particles = [Particle(complex(200 + i * H * 0.95, H + j * H * 0.95) + cmath.rect(0.5, i * j)) for i in range(25) for j in range(30)]
for frame in range(1, 901):
    find_neighbours(particles)
    densities(particles)
    forces(particles)
    integrate(particles)
    if frame in (5, 20):
        print(frame, "centre {:.2f}".format(sum(p.x for p in particles) / len(particles)))
print(picture(particles))
