"""The order in which operators try special methods, and their errors."""


def attempt(f):
    try:
        print(repr(f()))
    except Exception as error:
        print(type(error).__name__, error)


def announcing(*names, bases=()):
    def method(name):
        def declined(self, *others):
            print(f"{type(self).__name__}.{name}", len(others), end=" ")
            return NotImplemented

        return declined

    return lambda title: type(title, bases, {f"__{name}__": method(name) for name in names})


Base = announcing("add", "radd", "iadd", "lt", "gt", "pow", "rpow")("Base")
Same = announcing(bases=(Base,))("Same")
Overrides = announcing("radd", "rpow", bases=(Base,))("Overrides")
Stranger = announcing("add", "radd", "gt", "rpow")("Stranger")


def add_in_place(a, b):
    a += b
    return a


for right in Base, Same, Overrides, Stranger, int:
    attempt(lambda: Base() + right())
    attempt(lambda: add_in_place(Base(), right()))
    attempt(lambda: Base() < right())
    attempt(lambda: pow(Base(), right(), 5))

# A sequence's + and * come after the arithmetic methods of both operands.
attempt(lambda: [1] + Stranger())
attempt(lambda: add_in_place([1], Stranger()))
Repeated = announcing("mul", bases=(list,))("Repeated")
attempt(lambda: 2 * Repeated([1]))
attempt(lambda: add_in_place(announcing("add", bases=(list,))("Joined")([1]), [2]))
attempt(lambda: [1] * 1.5)
attempt(lambda: [1] * 2**70)

attempt(lambda: 3 + "a")
attempt(lambda: (3).__add__("a"))
attempt(lambda: int.__add__(3, 4))
attempt(lambda: int.__add__("a", 4))
attempt(lambda: (3).__add__())
attempt(lambda: (2).__rpow__(3, 5))
attempt(lambda: divmod(None, 1))
attempt(lambda: None**2)
attempt(lambda: -"a")
attempt(lambda: 1 in 2)
attempt(lambda: int[0])


class Late:
    pass


class Child(Late):
    pass


attempt(lambda: len(Child()))
for result in 3, True, -1, 2**70, "3":
    Late.__len__ = lambda self: result
    attempt(lambda: (len(Child()), bool(Child())))
del Late.__len__
attempt(lambda: bool(Child()))
for name, use in ("hash", hash), ("iter", iter), ("bool", bool), ("contains", lambda c: 1 in c):
    setattr(Late, f"__{name}__", None)
    attempt(lambda: use(Child()))
    setattr(Late, f"__{name}__", lambda *_: 1.5)
    attempt(lambda: use(Child()))


class Circular:
    __repr__ = object.__str__


try:
    repr(Circular())
except RecursionError:
    print("RecursionError")
