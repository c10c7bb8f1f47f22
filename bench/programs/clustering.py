"""k-means on random points, and their nearest neighbours through a k-d tree. Tuples, sorting and key functions."""

import random
from collections import defaultdict, namedtuple

Node = namedtuple("Node", "point axis left right")


def distance2(p, q):
    return sum((a - b) ** 2 for a, b in zip(p, q))


def k_means(points, k, rounds):
    centres = points[:k]
    for _ in range(rounds):
        groups = defaultdict(list)
        for p in points:
            groups[min(range(k), key=lambda i, p=p: distance2(p, centres[i]))].append(p)
        centres = [tuple(sum(axis) / len(axis) for axis in zip(*groups[i])) for i in range(k)]
    return centres


def build(points, axis=0):
    if not points:
        return None
    points = sorted(points, key=lambda p: p[axis])
    middle, following = len(points) // 2, (axis + 1) % 3
    return Node(points[middle], axis, build(points[:middle], following), build(points[middle + 1 :], following))


def nearest(node, target, best):
    if node is None:
        return best
    if node.point is not target:
        best = min(best, distance2(node.point, target))
    gap = target[node.axis] - node.point[node.axis]
    near, far = (node.left, node.right) if gap < 0 else (node.right, node.left)
    best = nearest(near, target, best)
    return nearest(far, target, best) if gap * gap < best else best


def main(count):
    random.seed(7)
    points = [(random.random(), random.random(), random.random()) for _ in range(count)]
    print(" ".join(f"{x:.5f}" for x in min(k_means(points, 8, 12))))
    tree = build(points)
    print(f"{sum(nearest(tree, p, 9.0) ** 0.5 for p in points) / count:.7f}")


main(40_000)
