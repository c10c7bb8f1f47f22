"""An exception from a call that looked at the stack unwinds inlined frames to a compiled handler."""
import sys


def leaf(i, *unused, **options):
    if i % 3 == 0:
        raise ValueError(sys._getframe(2).f_code.co_name if i > 2500 else "")
    return i


def middle(i):
    return sum(map(leaf, [i], [0], [0])) + 1


def outer(i):
    return middle(i) * 2


def run():
    total, names = 0, set()
    for i in range(3000):
        try:
            total += outer(i)
        except ValueError as error:
            names.add(str(error))
    return total, sorted(names)


print(run())
