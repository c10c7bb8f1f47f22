"""Dijkstra's algorithm and a flood fill on a grid. Heaps, deques and dicts keyed by tuples."""

import heapq
import random
from collections import deque


def neighbours(cell, size):
    x, y = cell
    for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
        if 0 <= nx < size and 0 <= ny < size:
            yield nx, ny


def cheapest(cost, size):
    best = {(0, 0): 0}
    frontier = [(0, (0, 0))]
    while frontier:
        spent, cell = heapq.heappop(frontier)
        if spent > best[cell]:
            continue
        for other in neighbours(cell, size):
            total = spent + cost[other[0]][other[1]]
            if total < best.get(other, float("inf")):
                best[other] = total
                heapq.heappush(frontier, (total, other))
    return best[size - 1, size - 1]


def largest_lake(cost, size):
    seen, largest = set(), 0
    for start in ((x, y) for x in range(size) for y in range(size) if cost[x][y] <= 5):
        before, queue = len(seen), deque([start])
        while queue:
            cell = queue.popleft()
            if cell not in seen:
                seen.add(cell)
                queue.extend(c for c in neighbours(cell, size) if cost[c[0]][c[1]] <= 5)
        largest = max(largest, len(seen) - before)
    return largest


def main(size):
    random.seed(5)
    cost = [[random.randint(1, 9) for _ in range(size)] for _ in range(size)]
    print(cheapest(cost, size), largest_lake(cost, size))


main(700)
