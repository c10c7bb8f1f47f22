# A bytearray cannot be resized by code that one of its own methods calls.
data = bytearray(b"%a and more")


class Resizes:
    def __index__(self):
        data.clear()

    def __repr__(self):
        data.append(1)


class Lends:
    def __buffer__(self, flags):
        del data[0]


class Separator(bytes):
    def __len__(self):
        data.pop()


def pieces():
    data.extend(b"xy")
    yield b""


for attempt in (
    lambda: data.find(Resizes()), lambda: data.count(Lends()), lambda: Lends() in data, lambda: data.split(Lends()),
    lambda: data.startswith(Lends()), lambda: data % Resizes(), lambda: data.hex(Separator(b":")), lambda: data.join(pieces()),
):  # fmt: skip
    try:
        attempt()
    except (BufferError, TypeError) as e:
        print(type(e).__name__, data)
data.clear()
print(data)
