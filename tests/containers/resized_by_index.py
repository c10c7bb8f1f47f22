"""A sequence that is resized while its subscript or operand is converted."""

from array import array


class Resize:
    def __init__(self, action, result):
        self.action, self.result = action, result

    def __index__(self):
        self.action()
        return self.result


class Buffer(Resize):
    __index__ = None

    def __buffer__(self, flags):
        self.action()
        return memoryview(self.result)


for make in bytearray, list, lambda items: array("B", items):
    for name in "grow", "shrink":
        s = make(b"abcdef")
        action = (lambda: s.append(33)) if name == "grow" else s.pop
        s[Resize(action, 1) : Resize(action, 2)] = make(b"XY")
        print(name, bytes(s), bytes(s[1 : Resize(action, 99)]))
        del s[Resize(action, 0) :: 2]
        print(name, bytes(s))

b = bytearray(b"abc")
b.extend(Buffer(lambda: b.extend(b"123"), b"XY"))
print(b)
b.extend(Buffer(b.clear, b"XY"))
print(b)
