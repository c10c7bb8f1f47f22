import collections
import copyreg
import functools
import io
import pickle
import re
import statistics


class Point:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __repr__(self):
        return f"Point({self.x}, {self.y})"

    class Inner:
        pass


class Slotted:
    __slots__ = ("a", "b")


class Keywords:
    def __new__(cls, *, size):
        self = super().__new__(cls)
        self.size = size
        return self

    def __getnewargs_ex__(self):
        return (), {"size": self.size}


class Items(list):
    pass


# The bytes are CPython's.
plain = [None, True, 255, 65536, -1, 2**31, -(2**63), 2**2050, 0.1, "é\n\\\udc80", b"\xff", bytearray(b"x"), (), (1, 2)]
for protocol in range(6):
    print(pickle.dumps([*plain[:7], *plain[8:], {1: {2}}, frozenset([3]), Point.Inner], protocol))
    assert pickle.loads(pickle.dumps(plain, protocol)) == plain
for value in list(range(1001)), dict.fromkeys(range(1000)), set(range(1001)), Items(range(1001)), [b"x" * 70000, 1]:
    data = pickle.dumps(value)
    print(len(data), data[-12:], pickle.loads(data) == value)
for function in functools.reduce, re.match, statistics.mean:
    print(pickle.dumps(function, 0, fix_imports=False))

# Sharing, cycles and each way of rebuilding an object.
slotted, loop = Slotted(), ([],)
slotted.a = Point(1, 2)
loop[0].append(loop)
for protocol in range(2, 6):
    things = slotted, slotted.a, loop, Keywords(size=3), collections.OrderedDict(a=1)
    a, point, cycle, sized, ordered = pickle.loads(pickle.dumps(things, protocol))
    print(a.a is point, hasattr(a, "b"), point, cycle[0][0] is cycle, sized.size, ordered)

# One file holds several pickles, and a pickler remembers what it has written.
file = io.BytesIO()
pickler = pickle.Pickler(file, 2)
pickler.dump(plain)
pickler.dump(plain)
pickle.dump("end", file)
file.seek(0)
unpickler = pickle.Unpickler(file)
print(unpickler.load() is unpickler.load(), pickle.load(file), file.read())


class ByName(pickle.Pickler):
    dispatch_table = {complex: lambda z: (abs, (z.real,))}

    def persistent_id(self, obj):
        return "point" if isinstance(obj, Point) else None


class Restricted(pickle.Unpickler):
    def persistent_load(self, pid):
        return pid.upper()

    def find_class(self, module, name):
        print("asked for", module, name)
        return super().find_class(module, name)


file = io.BytesIO()
ByName(file).dump([Point(0, 0), -2 + 1j])
print(Restricted(io.BytesIO(file.getvalue())).load())

copyreg.add_extension(__name__, "Point", 300)
print(pickle.dumps(Point, 2), pickle.loads(pickle.dumps(Point, 2)) is Point)

buffers = []
data = pickle.dumps(pickle.PickleBuffer(b"outside"), buffer_callback=buffers.append)
print(data, bytes(pickle.loads(data, buffers=buffers)))

try:
    pickle.dumps({"k": [Point(0, (x for x in ""))]})
except TypeError as error:
    print(error, error.__notes__)
for data in b"", b"K", b"0", b"(.", b"t", b"\xff", b"h\x01", b"\x80\x09", b"(K\x01d", b"N)R":
    try:
        pickle.load(io.BytesIO(data))
    except Exception as error:
        print(data, type(error).__name__, error)


class Holder:
    dumps = pickle.dumps


print(Holder().dumps(1))
