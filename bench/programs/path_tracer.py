"""A small path tracer: spheres, planes, three materials and a bounding volume hierarchy."""
import math
from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

rng = Random(8)


class V(NamedTuple):
    x: float
    y: float
    z: float

    def __add__(self, o): return V(self.x + o.x, self.y + o.y, self.z + o.z)
    def __sub__(self, o): return V(self.x - o.x, self.y - o.y, self.z - o.z)
    def __neg__(self): return V(-self.x, -self.y, -self.z)

    def __mul__(self, o):
        if isinstance(o, V):
            return V(self.x * o.x, self.y * o.y, self.z * o.z)
        return V(self.x * o, self.y * o, self.z * o)

    def dot(self, o): return self.x * o.x + self.y * o.y + self.z * o.z
    def unit(self): return self * (1 / math.sqrt(self.dot(self)))


def in_sphere():
    while True:
        p = V(rng.uniform(-1, 1), rng.uniform(-1, 1), rng.uniform(-1, 1))
        if p.dot(p) < 1:
            return p


class Material(ABC):
    @abstractmethod
    def scatter(self, direction, normal): ...


class Diffuse(Material):
    def __init__(self, albedo): self.albedo = albedo
    def scatter(self, direction, normal): return normal + in_sphere().unit(), self.albedo


class Metal(Material):
    def __init__(self, albedo, fuzz): self.albedo, self.fuzz = albedo, fuzz

    def scatter(self, direction, normal):
        out = direction - normal * (2 * direction.dot(normal)) + in_sphere() * self.fuzz
        return (out, self.albedo) if out.dot(normal) > 0 else None


class Glass(Material):
    def scatter(self, direction, normal):
        ratio = 1 / 1.5
        if direction.dot(normal) > 0:
            normal, ratio = -normal, 1.5
        cos = min(-direction.dot(normal), 1.0)
        if ratio * math.sqrt(1 - cos * cos) > 1 or rng.random() < 0.04 + 0.96 * (1 - cos) ** 5:
            return direction + normal * (2 * cos), V(1, 1, 1)
        across = (direction + normal * cos) * ratio
        return across - normal * math.sqrt(abs(1 - across.dot(across))), V(1, 1, 1)


class Sphere:
    def __init__(self, centre, radius, material):
        self.centre, self.radius, self.material = centre, radius, material
        self.lo, self.hi = centre - V(radius, radius, radius), centre + V(radius, radius, radius)

    def hit(self, origin, direction, limit):
        oc = origin - self.centre
        b = oc.dot(direction)
        disc = b * b - oc.dot(oc) + self.radius ** 2
        if disc > 0:
            for t in (-b - math.sqrt(disc), -b + math.sqrt(disc)):
                if 1e-4 < t < limit:
                    return t, self
        return None


class BVH:
    def __init__(self, items, axis=0):
        items = sorted(items, key=lambda s: s.centre[axis])
        halves = items[:len(items) // 2], items[len(items) // 2:]
        self.children = [h[0] if len(h) == 1 else BVH(h, 2 - axis) for h in halves]
        self.lo = V(*map(min, *(c.lo for c in self.children)))
        self.hi = V(*map(max, *(c.hi for c in self.children)))

    def hit(self, origin, direction, limit):
        near, far = 0.0, limit
        for lo, hi, o, d in zip(self.lo, self.hi, origin, direction):
            t0, t1 = sorted(((lo - o) / d, (hi - o) / d))
            near, far = max(near, t0), min(far, t1)
            if far <= near:
                return None
        best = None
        for child in self.children:
            best = child.hit(origin, direction, best[0] if best else limit) or best
        return best


def radiance(world, origin, direction, depth):
    found = world.hit(origin, direction, math.inf)
    if found is None:
        t = 0.5 * (direction.y + 1)
        return V(1.0, 1.0, 1.0) * (1 - t) + V(0.5, 0.7, 1.0) * t
    t, sphere = found
    point = origin + direction * t
    bounce = depth and sphere.material.scatter(direction, (point - sphere.centre).unit())
    return radiance(world, point, bounce[0].unit(), depth - 1) * bounce[1] if bounce else V(0, 0, 0)


spheres = [Sphere(V(0, -1000, 0), 1000, Diffuse(V(0.5, 0.5, 0.5)))]
for a in range(-4, 4):
    for c in range(-4, 4):
        colour = V(rng.random(), rng.random(), rng.random())
        spheres.append(Sphere(V(a + rng.random() * 0.4, 0.3, c + rng.random() * 0.4), 0.3, rng.choice([Diffuse(colour), Diffuse(colour), Metal(colour, 0.2), Glass()])))
world, W, H, samples = BVH(spheres), 80, 50, 6
total = V(0, 0, 0)
for j in range(H):
    for i in range(W):
        for _ in range(samples):
            total = total + radiance(world, V(0.1, 2.0, 7.0), V((i + rng.random()) / W - 0.5, 0.05 - (j + rng.random()) / W, -1).unit(), 8)
print("mean colour %.5f %.5f %.5f" % tuple(total * (1 / (W * H * samples))))
