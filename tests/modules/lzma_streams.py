import _lzma as lzma

data = b"a line of text\n" * 1000
delta = [{"id": lzma.FILTER_DELTA, "dist": 15}, {"id": lzma.FILTER_LZMA2, "preset": 1}]
for form, filters in (lzma.FORMAT_XZ, None), (lzma.FORMAT_ALONE, None), (lzma.FORMAT_RAW, delta):
    packer = lzma.LZMACompressor(form, preset=None if filters else 0, filters=filters)
    packed = packer.compress(data) + packer.flush()
    unpacker = lzma.LZMADecompressor(form, filters=filters)
    start = unpacker.decompress(packed + b"more", 10)
    print(len(packed) < 200, start, unpacker.needs_input, unpacker.eof)
    print(start + unpacker.decompress(b"") == data, unpacker.eof, unpacker.check, unpacker.unused_data)
try:
    lzma.LZMADecompressor().decompress(b"not compressed at all")
except lzma.LZMAError as error:
    print(error)
