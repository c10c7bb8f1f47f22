"""The dispatch loop's shortcuts for special methods, defaults, pairs and generators."""

import math


class Left:
    def __add__(self, other):
        return NotImplemented if isinstance(other, Right) else "left add"

    def __iadd__(self, other):
        return NotImplemented if other == 0 else "left iadd"

    def __lt__(self, other):
        return NotImplemented if isinstance(other, Right) else []

    def __getitem__(self, key, default="default"):
        return NotImplemented if key is None else (key, default)

    def __setitem__(self, key, value):
        return print("set", key, value) or "ignored"

    def __contains__(self, item):
        return item

    @classmethod
    def name(cls):
        return cls.__name__


class Right:
    def __radd__(self, other):
        return "right radd"

    def __gt__(self, other):
        return "right gt"


class Child(Left):
    def __radd__(self, other):
        return "child radd"

    def __gt__(self, other):
        return "child gt"


class Ticks:
    left = 3

    def __iter__(self):
        return self

    def __next__(self):
        self.left -= 1
        if self.left < 0:
            raise StopIteration
        return NotImplemented if self.left == 1 else self.left


def operators():
    a = b = c = Left()
    b += 0
    c += 1
    print(a + 1, a + Right(), a + Child(), b, c, a < 1, a < Right(), a < Child(), "yes" if a < 1 else "no")
    a[1] = 2
    print(a[1], a[None], 0 in a, "x" in a, "" not in a, [x for x in Ticks()], a.name(), Child().name())


def attributes(module=math):
    plain, other = object(), Right()
    print(plain == plain, plain != other, plain is not other, [x for x in (plain, None) if x == None])  # noqa: E711
    for value in 1, 2, classmethod(repr):
        Right.value = module.value = value
        print(callable(Right.value) or Right.value, module.value is value)
    del module.value
    print(hasattr(module, "value"))


def pairs():
    table = {1: 2, 3: 4}
    try:
        for key, value in table.items():
            table[key + 10] = value
    except RuntimeError as error:
        print(error, key, value)
    first, second = iter("abc"), iter("x")
    print([x + y for x, y in zip(first, second)], list(first), [(i, c) for i, c in enumerate("é!", 2**63 - 1)])
    for pair in enumerate("a"):
        i, c = pair
    print(pair, i, c)


def handling():
    try:
        raise KeyError
    except KeyError:
        yield 1
        yield 2
    yield (yield 3)


for _ in range(2):
    operators()
    attributes()
    pairs()
    print([x for x in handling()], [(lambda a, b=2, c=3: (a, b, c))(*range(n)) for n in (1, 2, 3)])
print(int("1" * 65, 2), int("7" * 22, 8), int("f0" * 16, 16), int("v" * 13, 32), int("0" * 70, 2))
print(bin(0), oct(-8), hex(-(2**63)), bin(2**63 - 1), math.prod([2**40, -(2**40), 3, 0.5, 3]), math.prod(range(1, 30)))
text = "añ€😀bñc" * 5
print(text[::-1], text[1::3], text[-2::-4], text[::9], (" " + text + " ").strip()[-3:], text.rfind("€😀"))
print("hELLO wORLD-it's".title(), "hELLO".capitalize(), b"aB1".swapcase(), "1a".islower(), "ñÿ\x80".encode("latin-1"))
for a, b in (7**90, 5**200), (2**640 - 1, 2**640 - 1), (2**70, 3), (-(3**99), 2**200):
    print(hex(a & b), oct(a | b), bin(a ^ b)[::7], bin(a)[-70:])
sparse = dict.fromkeys(range(40))
for key in range(3, 38):
    del sparse[key]
print(sparse.copy(), 38 in sparse.copy(), sorted([1, 1.0, True] * 10, reverse=True)[:3])
for first, *middle, penult, last in [1, 2, 3], [1, 2.5, "x", 4, 5]:
    print(first, middle, penult, last, list(bytearray(b"a\xff")), sum(b"\xff\x01", 5), sorted(set("hello")))
print(("\t12 345\x1f6\n" * 30 + "end").split()[-5:], (" " * 200).split(), {1: math.nan} == {1: math.nan})
