"""Loops that run in vectors, and the points at which they must stop doing so."""

import math
from array import array


def axpy(a, xs, ys, n):
    for i in range(n):
        ys[i] += a * xs[i]


def shifted(xs, ys, k):
    for i in range(40, 200):
        ys[i] = xs[i + k] + ys[i]


def knapsack(items, capacity):
    best = [0] * (capacity + 1)
    for weight, value in items:
        for room in range(capacity, weight - 1, -1):
            if best[room - weight] + value > best[room]:
                best[room] = best[room - weight] + value
    return best[-1], sum(best)


def shortest(n):
    d = [[(i * 31 + j * 17) % 97 + 1 for j in range(n)] for i in range(n)]
    for k in range(n):
        for i in range(n):
            for j in range(n):
                d[i][j] = min(d[i][j], d[i][k] + d[k][j])
    return sum(map(sum, d))


def smallest_factor(n):
    d = 3
    while d * d <= n:
        if n % d == 0:
            return d
        d += 2
    return n


def divisors(n, low, high, step):
    found = []
    for d in range(low, high, step):
        if n % d == 0:
            found.append(d)
    return found


def series(n):
    total = 0.0
    for k in range(1, n):
        total += math.sqrt(k) / (k * k + 0.5)
    return total


def quotients(n):
    return sum(n // k + n % k for k in range(1, 3000))


def divide(xs, ys):
    for i in range(len(xs)):
        xs[i] = xs[i] / ys[i]


def find(xs, wanted):
    for i in range(len(xs)):
        if xs[i] == wanted:
            return i
    return -1


ys = [0.1] * 99
for n in range(400):
    axpy(1 / (n + 3), [i / 7 for i in range(99)], ys, n % 100)
print(ys[0], ys[50], ys[-1])
try:
    axpy(2.0, array("d", range(70)), ys, 99)
except IndexError:
    print(ys[68:72])

for k in list(range(-40, 40)) * 2:
    xs = list(range(240))
    shifted(xs, xs, k)
    ys = [2**63 - 150] * 240
    shifted(list(range(240)), ys, k)
    if k % 13 == 0:
        print(k, sum(xs), sum(ys))

print(knapsack([(w * 7 % 90 + 1, w * 13 % 50) for w in range(150)], 700))
print(shortest(45))
print(sum(smallest_factor(n) for start in (10**6 + 1, 10**9 + 1) for n in range(start, start + 600, 2)))
print(smallest_factor(1009 * (2**52 + 21)), smallest_factor(1013 * (2**61 - 1)))
for n in (720720, -720720, 2**49 - 1, 2**53 + 1, 0):
    print([len(divisors(n, *r)) for r in ((1, 5000, 1), (5000, 0, -1), (-5000, 0, 3))], quotients(n))
try:
    divisors(10**6 + 3, -2000, 2000, 1)
except ZeroDivisionError:
    print("zero divisor")
print(series(5000))

xs = [1.0] * 2000
try:
    divide(xs, [1501.0 - i for i in range(2000)])
except ZeroDivisionError:
    print(xs[1498:1504])
xs = list(range(500))
print(sum(find(xs, n) for n in range(-5, 520)))

row, largest = [i / 3 for i in range(300)], 0.0
for sweep in range(20):
    for j in range(299):
        change = row[j + 1] * 0.25 - row[j]
        row[j] += change
        largest = max(largest, abs(change))
print(j, change, largest, row[7])


def totals(xs, up, down):
    for i in range(len(xs)):
        up += xs[i]
        down -= xs[i] + i
    return up, down


for scale in (1, 1, 1, -(2**40), 2**50, 2**54):
    xs = [(i % 97 - 30) * scale for i in range(1001)]
    print([totals(xs, start, -start) for start in (0, 2**62 - 5, -(2**62), 2**63 - 1000)])
