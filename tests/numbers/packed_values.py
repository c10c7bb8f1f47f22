"""array and struct store C scalars and check their ranges."""

import struct
from array import array

for code in "bBhHiIlLqQfd":
    a = array(code, range(7))
    a[1::2] = a[::-3]
    del a[::4]
    a.insert(-1, 100)
    print(a * 2, a.pop(0), a.index(100), struct.pack(f">{len(a)}{code}", *a).hex(), a.tobytes().hex())
    for value in (-1, 2**15, 2**63, 2**64):
        try:
            a.append(value)
            print(struct.unpack(code, struct.pack(code, value)))
        except OverflowError as error:
            print(error)
print(struct.unpack("<e?3s3pxD", struct.pack("<e?3s3pxD", 0.1, 7, b"abcd", b"xyz", 1 - 2j)), struct.calcsize("bdb0i"))
print(list(struct.iter_unpack("!h", b"\1\2\xff\xfe")), array("w", "añ")[::-1])
