"""Unpacking generators and maps, heaps of instances, and generators that next exhausts."""

import heapq
import math


def split(xs):
    try:
        a, b = (x * 2 for x in xs)
        c, d, e = map(math.sqrt, (a, b, 4))
        f, g, h, i = map(lambda x: x + 1, xs + xs)
    except ValueError as error:
        return str(error)
    return a + b + c + d + e + f + g + h + i


for n in range(2000):
    last = split((n, 2))
print(last, [split(xs) for xs in [(), (1,), (1, 2, 3), (-1, 2), (0.5, 8)]])
rest = (x for x in range(9))
try:
    a, b, c = rest
except ValueError as error:
    print(error, next(rest))


class Job:
    compared = 0

    def __init__(self, due, name):
        self.due, self.name = due, name

    def __lt__(self, other):
        Job.compared += 1
        if self.name == "meddler":
            jobs.append(other)
        return self.due < other.due


jobs, order = [], []
for n in range(3000):
    heapq.heappush(jobs, Job(n * 7919 % 101, n))
    if n % 3 == 0:
        order.append(heapq.heappop(jobs).name)
print(order[-5:], [job.name for job in jobs[:5]], Job.compared)
for job in [Job(n, n) for n in range(900)] + [Job(-1, "meddler")]:
    try:
        heapq.heappush(jobs, job)
    except RuntimeError as error:
        print(error)


def steps(n):
    for i in range(n):
        yield i
    return "done" if n == 5 else None


def drain(n):
    source, total = steps(n), 0
    while True:
        try:
            total += next(source)
        except StopIteration as stop:
            return total, stop.value


print([drain(i % 3) for i in range(3000)][-3:], drain(5))
