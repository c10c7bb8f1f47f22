"""An object cannot be resized while the program has a view of it."""

import array
import io


def attempt(name, change, target):
    try:
        change(target)
    except BufferError as e:
        print(name, e)
    else:
        print(name, "is allowed")


def cut(b):
    del b[::2]


def shorten(b):
    b[:2] = b[:1]


def overwrite(b):
    b[:2] = b[2:]


def double(b):
    b *= 2


changes = {
    "append": lambda b: b.append(1), "extend": lambda b: b.extend([1]), "extend by nothing": lambda b: b.extend([]),
    "insert": lambda b: b.insert(0, 1), "pop": lambda b: b.pop(), "remove": lambda b: b.remove(3), "clear": lambda b: b.clear(),
    "cut": cut, "shorten": shorten, "overwrite": overwrite, "double": double,
}
for data in bytearray([1, 2, 3, 4]), array.array("i", [1, 2, 3, 4]):
    with memoryview(data) as view:
        for name, change in changes.items():
            attempt(name, change, data)
        view[0] = 9
    data.append(5)
    print(data)

stream = io.BytesIO(b"abc")
view = stream.getbuffer()
for name, change in ("write", lambda f: f.write(b"d")), ("truncate", lambda f: f.truncate(1)), ("close", io.BytesIO.close):
    attempt(name, change, stream)
view.release()
attempt("close", io.BytesIO.close, stream)


class Holder:
    def __init__(self, data):
        self.parts = {"tail": [memoryview(data)[1:]]}


def held_indirectly():
    data = bytearray(3)
    holder = Holder(data)
    attempt("a slice in an attribute", bytearray.clear, data)
    holder.parts.clear()
    attempt("once it is dropped", bytearray.clear, data)


def dropped_views(data):
    for i in range(1500):
        view = memoryview(data)
        view[0] = i & 255
        view = None
        data.append(sum(memoryview(data)[:1]))
        yield bytes(memoryview(data)[:1])


def viewed_late():
    data, refused = bytearray(), 0
    for i in range(3000):
        if i == 2000:
            view = memoryview(data)
        try:
            data.append(1)
        except BufferError:
            refused += 1
    print(len(data), len(view), refused)


held_indirectly()
viewed_late()
data = bytearray(1)
with memoryview(data):
    attempt("a view with no name", bytearray.clear, data)
attempt("after its block", bytearray.clear, data)
data = bytearray(1)
for _ in dropped_views(data):
    data.pop()
print(data)
