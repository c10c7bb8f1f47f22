import sys


class Base:
    shared = "class"

    def method(self):
        return "base"


class Derived(Base):
    def __init__(self):
        self.field = 1


def look(obj):
    return [(obj.method(), obj.shared, getattr(obj, "field", None), Base.shared) for _ in range(3)][-1]


d = Derived()
print(look(d))
Base.shared = "rebound"
print(look(d))
Derived.method = lambda self: "derived"
print(look(d))
d.method = lambda: "instance"
d.shared = "own"
print(look(d), look(Derived()))
Derived.shared = property(lambda self: "property")
print(look(d))
Derived.__init__ = lambda self: None
print(look(Derived()))
vars(d)["method"] = lambda: "through the dict"
print(look(d))
for cls in [type(f"C{i}", (Base,), {"shared": i}) for i in range(12)]:
    print(look(cls())[1], end=" ")
print()


def setting():
    try:
        return sys.setting
    except AttributeError as error:
        return error


for value in 1, 2:
    sys.setting = value
    print(setting())
    del sys.setting
    print(setting())
