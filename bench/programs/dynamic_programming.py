"""Edit distance, a knapsack and counting change. Tags: plain"""

import random


def edit_distance(a, b):
    previous = list(range(len(b) + 1))
    for i in range(1, len(a) + 1):
        current = [i]
        for j in range(1, len(b) + 1):
            cost = 0 if a[i - 1] == b[j - 1] else 1
            current.append(min(previous[j] + 1, current[j - 1] + 1, previous[j - 1] + cost))
        previous = current
    return previous[-1]


def knapsack(items, capacity):
    best = [0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            if best[room - weight] + value > best[room]:
                best[room] = best[room - weight] + value
    return best[capacity]


def partitions(n, modulus):
    ways = [1] + [0] * n
    for part in range(1, n + 1):
        for total in range(part, n + 1):
            ways[total] = (ways[total] + ways[total - part]) % modulus
    return ways[n]


def main():
    rng = random.Random(3)
    a, b = ("".join(rng.choice("ACGT") for _ in range(4000)) for _ in range(2))
    print(edit_distance(a, b))
    print(knapsack([(rng.randint(50, 900), rng.randint(1, 1000)) for _ in range(1500)], 100_000))
    print(partitions(27_000, 10**9 + 7))


main()
