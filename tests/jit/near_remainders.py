"""Remainders that are first within one modulus of their range, and then are not."""


def wrap(i, step, n):
    return (i + step) % n, (i - step) % n


def total(step, n):
    return sum(sum(wrap(i, step, n)) for i in range(1000))


print(total(1, 1000), total(999, 1000), total(2500, 1000), total(1, 7), total(1, -1000), total(1, 2**62 + 1))
for i, step, n in [(5, 5, 10), (0, 10, 10), (0, 11, 10), (2**62, 2**62 - 1, 2**62), (-(2**62), 2**62, 3), (1, 1, 0)]:
    try:
        print(wrap(i, step, n))
    except ZeroDivisionError as error:
        print(error)
