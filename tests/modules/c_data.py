import ctypes as c
import mmap
import pickle
import re
import tempfile

print(c.c_int32(2**31).value, c.c_uint64(-1).value, c.c_float(0.1).value, c.c_char(65), c.c_bool(2), c.c_ubyte(257))
print([c.sizeof(kind) for kind in (c.c_long, c.c_short, c.c_void_p, c.c_double * 3, c.c_wchar)])


class Point(c.Structure):
    _fields_ = [("tag", c.c_char), ("x", c.c_double), ("steps", c.c_short * 3)]


class Bits(c.Union):
    _fields_ = [("real", c.c_float), ("word", c.c_uint32)]


points = (Point * 2)((b"a", 1.5), Point(x=2, steps=(1, 2, 70000)))
points[0].steps[-1] = 9
print(c.sizeof(Point), Point.steps.offset, [(p.tag, p.x, p.steps[:]) for p in points], hex(Bits(1.0).word))
number = c.c_int(0x3F800000)
c.cast(c.pointer(number), c.POINTER(c.c_float))[0] *= 2
text = c.create_string_buffer(b"abc", 6)
c.memset(c.addressof(text) + 1, 120, 1)
print(hex(number.value), text.value, text.raw, pickle.loads(pickle.dumps(number)))

with tempfile.TemporaryFile() as file:
    file.write(b"one\ntwo\nthree")
    file.flush()
    with mmap.mmap(file.fileno(), 0) as m:
        print(m.readline(), m.find(b"t"), m.rfind(b"t"), m[-1], m[::4], re.findall(b"t.", m))
        m[:3] = b"ONE"
        m.resize(16)
        m.seek(-3, 2)
        print(m.write(b"end"), m.size(), m.tell())
    file.seek(0)
    print(file.read())
    frozen = mmap.mmap(file.fileno(), 4, access=mmap.ACCESS_READ)
    for attempt in (
        lambda: frozen.write(b"x"),
        lambda: frozen[4],
        lambda: m.read(),
        lambda: mmap.mmap(file.fileno(), 99),
        lambda: points[2],
        lambda: c.c_int(1.5),
    ):
        try:
            attempt()
        except (TypeError, IndexError, ValueError) as error:
            print(repr(error))
