"""Delaunay triangulation, convex hull, a k-d tree and a minimum spanning tree of random points."""
import math
import random
from collections import Counter, namedtuple
from functools import cmp_to_key

Point = namedtuple("Point", "x y")


def cross(o, a, b):
    return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x)


def dist2(a, b):
    return (a.x - b.x) ** 2 + (a.y - b.y) ** 2


class Triangle:
    __slots__ = ("vertices", "centre", "radius2")

    def __init__(self, a, b, c):
        self.vertices = (a, b, c)
        d = 2 * (a.x * (b.y - c.y) + b.x * (c.y - a.y) + c.x * (a.y - b.y))
        sa, sb, sc = (p.x * p.x + p.y * p.y for p in self.vertices)
        self.centre = Point((sa * (b.y - c.y) + sb * (c.y - a.y) + sc * (a.y - b.y)) / d,
                            (sa * (c.x - b.x) + sb * (a.x - c.x) + sc * (b.x - a.x)) / d)
        self.radius2 = dist2(a, self.centre)

    def edges(self):
        a, b, c = self.vertices
        return [tuple(sorted(e)) for e in ((a, b), (b, c), (c, a))]

    def encloses(self, p):
        return dist2(p, self.centre) < self.radius2


def triangulate(points):
    outer = (Point(-1e4, -1e4), Point(1e4, -1e4), Point(0.0, 1e4))
    triangles = [Triangle(*outer)]
    for p in points:
        bad = [t for t in triangles if t.encloses(p)]
        counts = Counter(e for t in bad for e in t.edges())
        for t in bad:
            triangles.remove(t)
        triangles.extend(Triangle(a, b, p) for (a, b), n in counts.items() if n == 1)
    return [t for t in triangles if not any(v in outer for v in t.vertices)]


def graham(points):
    pivot = min(points, key=lambda p: (p.y, p.x))
    rest = sorted((p for p in points if p != pivot), key=cmp_to_key(lambda a, b: -1 if cross(pivot, a, b) > 0 else 1))
    hull = [pivot]
    for p in rest:
        while len(hull) > 1 and cross(hull[-2], hull[-1], p) <= 0:
            hull.pop()
        hull.append(p)
    return hull


def build_tree(points, depth=0):
    if not points:
        return None
    axis = depth % 2
    points = sorted(points, key=lambda p: p[axis])
    mid = len(points) // 2
    return {"point": points[mid], "axis": axis, "left": build_tree(points[:mid], depth + 1), "right": build_tree(points[mid + 1:], depth + 1)}


def nearest(node, target, best=None):
    if node is None:
        return best
    if best is None or dist2(target, node["point"]) < dist2(target, best):
        best = node["point"]
    gap = target[node["axis"]] - node["point"][node["axis"]]
    near, far = ("left", "right") if gap < 0 else ("right", "left")
    best = nearest(node[near], target, best)
    if gap ** 2 < dist2(target, best):
        best = nearest(node[far], target, best)
    return best


def spanning_length(triangles):
    parent = {}

    def find(p):
        while parent.setdefault(p, p) != p:
            parent[p] = parent[parent[p]]
            p = parent[p]
        return p

    total = 0.0
    for a, b in sorted({e for t in triangles for e in t.edges()}, key=lambda e: dist2(*e)):
        ra, rb = find(a), find(b)
        if ra != rb:
            parent[ra] = rb
            total += math.sqrt(dist2(a, b))
    return total


def cloud(n):
    return [Point(random.random() * 100, random.random() * 100) for _ in range(n)]


random.seed(3)
triangles = triangulate(cloud(3500))
print(len(triangles), "triangles; spanning tree %.4f" % spanning_length(triangles))
many = cloud(40000)
print(len(graham(many)), "points on the hull")
tree = build_tree(many)
print("mean gap %.5f" % (sum(math.sqrt(dist2(q, nearest(tree, q))) for q in cloud(60000)) / 60000))
