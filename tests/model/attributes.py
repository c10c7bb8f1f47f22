"""Attribute look-up while classes and instances change under it."""

import types


def attempt(f):
    try:
        print(repr(f()))
    except Exception as error:
        print(type(error).__name__, error)


class Point:
    scale = 1

    def __init__(self):
        self.x, self.y = 1, 2


def read(p):
    return [(p.x, p.scale) for _ in range(50)][-1]


p = Point()
print(read(p))
Point.scale = 2
print(read(p))
Point.x = property(lambda self: "property")
print(read(p))
del Point.x
p.scale = 3
print(read(p))
vars(p)["x"] = 4
print(read(p), vars(p))
del p.scale
p.__dict__ = {"x": 5}
print(read(p))


class Plain:
    def __repr__(self):
        return "plain"


Point.scale = Plain()
print(read(Point()))
Plain.__get__ = lambda *_: "descriptor"
print(read(Point()))


class Slotted:
    __slots__ = "b", "a", "__hidden"


class Other:
    __slots__ = "a", "b", "_Slotted__hidden"


class Roomy(Slotted):
    pass


s = Slotted()
attempt(lambda: s.a)
attempt(lambda: setattr(s, "c", 1))
attempt(lambda: delattr(s, "a"))
s.a, s.b = 1, 2
s.__class__ = Other
print(type(s).__name__, s.a, s.b)
attempt(lambda: setattr(s, "__class__", Roomy))
r = Roomy()
r.a = "slot"
for i in range(100):
    setattr(r, f"n{i}", i)
print(r.a, r.n99, len(vars(r)), Slotted._Slotted__hidden)

for base in int, tuple, list, str, float, dict, Exception, types.ModuleType:
    obj = type("Sub", (base,), {})(*["m"] * (base is types.ModuleType))
    obj.a, obj.b, obj.c, obj.d, obj.e = range(5)
    del obj.b
    print(base.__name__, obj.a, obj.e, hasattr(obj, "b"))

attempt(lambda: setattr(1, "real", 2))
attempt(lambda: setattr([], "append", 2))
attempt(lambda: setattr(int, "x", 2))
attempt(lambda: object.__setattr__(Point, "x", 2))
attempt(lambda: Point.missing)
attempt(lambda: types.missing)
attempt(lambda: list.append(1, 2))
attempt(lambda: [].append())
attempt(lambda: [].pop(1, 2))
attempt(lambda: [].sort(revers=True))
attempt(lambda: (list.append, int.__add__, vars(dict)["fromkeys"], complex.real, len, list.pop.__text_signature__))
