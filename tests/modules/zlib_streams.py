import zlib

data = b"".join(b"line %d\n" % (i * i) for i in range(20000))
print(zlib.crc32(data), zlib.crc32(data[9:], zlib.crc32(data[:9])), zlib.adler32(data[9:], zlib.adler32(data[:9])))
print(zlib.decompress(bytes.fromhex("789ccb48cdc9c90700062c0215")))

for wbits in 15, -15, 31:
    packer = zlib.compressobj(6, zlib.DEFLATED, wbits)
    packed = packer.compress(data[:100]) + packer.compress(data[100:]) + packer.flush()
    print(zlib.decompress(packed, wbits) == data, len(packed) < len(data) // 2)

    unpacker, pieces, rest = zlib.decompressobj(wbits), [], packed + b"extra"
    while not unpacker.eof:
        pieces.append(unpacker.decompress(unpacker.unconsumed_tail + rest[:3000], 1000))
        rest = rest[3000:]
    print(b"".join(pieces) == data, max(map(len, pieces)), unpacker.unused_data + rest)

for bad in b"nonsense", zlib.compress(data)[:-1], zlib.compress(data)[:-1] + b"?":
    try:
        zlib.decompress(bad)
    except zlib.error as error:
        print(error)

# compress keeps its stream between calls, which must not show in the bytes.
samples = [b"", b"abc" * 50_000, b"abcabd", bytes(range(256)) * 9, b"abc"]
for level, wbits in (6, 15), (6, 31), (1, 31), (0, -9), (6, 15):
    for sample in samples * 2:
        fresh = zlib.compressobj(level, wbits=wbits)
        packed = zlib.compress(sample, level, wbits)
        assert zlib.decompress(packed, wbits) == sample
        assert level == 0 or packed == fresh.compress(sample) + fresh.flush()
