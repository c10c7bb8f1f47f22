"""Registers never show: operands keep their values, and failures leave targets alone."""


def show(*values):
    print(*values)
    return values[-1]


def walrus(x):
    print(x + (x := 10) + x, [x, (x := 5), x])
    x += (x := 100)
    print(x, [(x := x + 1) + x for _ in range(2)], x)


def targets(a, b):
    a, b = b, a
    a, b = b, a + b
    a, (b, c) = b, (a, a)
    a, a = b, c + 1
    pair = a, b
    pair, b = c = pair
    print(a, b, c, pair)
    items, i = [0, 0, 0], 0
    i, items[i] = 2, i
    items[show("index", 0)], items[show("index", 1)] = show("value", 7), show("value", 8)
    print(items)


def failures(x, y):
    for attempt in (lambda: [1, 2, 3], lambda: [1], lambda: 1 / 0):
        try:
            x, y = attempt()
        except (ValueError, ZeroDivisionError):
            print(x, y)
    try:
        x = [*range(3), 1 / 0]
    except ZeroDivisionError:
        print(x)
    try:
        x = 5 and 1 / 0
    except ZeroDivisionError:
        print(x)
    x = y and x
    y = 0 < y < x + 5 < y + 9
    print(x, y)


def returns(x):
    try:
        return x
    finally:
        x = "changed"


def unbound(flag):
    if flag:
        x = 1
    for _ in range(2):
        try:
            print(x)
            del x
        except UnboundLocalError as error:
            print(error)


class Noisy:
    def __init__(self, name, truth):
        self.name, self.truth = name, truth

    def __bool__(self):
        return show("bool", self.name, self.truth)


walrus(1)
targets(1, 2)
failures(1, 2)
print(returns("kept"))
unbound(True)
unbound(False)
print(((Noisy("a", False) and Noisy("b", True)) or Noisy("c", True)).name)
print(2**-1, -7 // 2, -7 % 2, 7 // -2, 1 << 70, ~5, -0.0, 1 - 0j, -(0j), 10**17 / 3, 2**63, -(2**63))
print({8, 16, 0, 24, 32, 1, 9}, [x for x in {64, 32, 16, 8, 0, 128}])

shared = iter([1, 2, 3, 4, 5])
print(list(zip(*[[1, 2], [0.5, 1.5, 2.5], ["a", None]])), list(zip(shared, shared)), list(shared), list(zip([], [1])))
