# A loop that is entered halfway goes on with a copy of its generator, if nothing else can see that.
import itertools
import sys


def walk(n):
    a, b = 0, 1
    for i in range(n):
        yield a if i != 1500 else 0.5
        a, b = b, (a + b) % 1009


def peeked(n):
    for i in range(n):
        yield sys._getframe() if i % 700 == 0 else None


def loop():
    total = 0
    for i, x in enumerate(walk(3000)):
        total += x
        if i == 2500:
            break
    return total


def shared():
    g, total = walk(3000), 0
    for x in g:
        total += x
        if x % 7 == 0:
            total -= next(g, 0)
    return total, list(g)


def fails():
    try:
        return sum(10 // (2000 - i) for i in range(3000))
    except ZeroDivisionError as e:
        return e.__traceback__.tb_next.tb_frame.f_code.co_name


print(loop(), shared(), fails())
print(sum(x * 2 for x in walk(3000) if x != 3), max(map(abs, (x - 500 for x in walk(3000)))))
print(sum(x - y for x, y in zip(walk(3000), walk(2000))), sum(itertools.islice(walk(3000), 1800)))
print(len({id(frame) for frame in [f for f in peeked(3000) if f]}))
print(sum(2**62 + i for i in range(3000)), sum(i if i < 2000 else i / 3 for i in range(3000)))
