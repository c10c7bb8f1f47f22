"""The methods that str, bytes and bytearray share, and where they differ."""
for make in str, str.encode, lambda s: bytearray(s.encode()):
    s = make(" Éa\x1cb,,ΑΣ\tß\x85c \n")
    print(ascii([s.split(), s.rsplit(make(","), 1), s.splitlines(), s.strip(), s.partition(make(","))]))
    print(ascii([s.lower(), s.upper(), s.title(), s.swapcase(), s.expandtabs(4), s[::-3], s.replace(make(""), make("-"), 3)]))
    print(s.find(make("ß")), s.rfind(make(","), 0, -3), s.count(make("")), s.endswith((make("x"), make("\n"))), len(s.center(31)))

wide = "aé€😀\ud800" * 100
print(len(wide), ascii(wide[333]), ascii(wide[97:103]), wide.index("😀", 300), ascii("\U00010d50".lower()))

b = bytearray(b"0123456789")
b[::3] = b"abcd"
del b[1::4]
b[1:2] = b
print(b, b.hex(":", 4), bytes.fromhex("41 42"))

view = memoryview(bytearray(range(12)))
view[::5] = b"xyz"
print(view.cast("H", [2, 3]).tolist(), view[::-4].tobytes(), view[2:4] == b"\2\3")
