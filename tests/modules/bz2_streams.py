from _bz2 import BZ2Compressor, BZ2Decompressor


def attempt(function, *args):
    try:
        return function(*args)
    except (ValueError, EOFError, OSError) as error:
        return repr(error)


text = b"".join(b"%d " % (i * i) for i in range(30000))
compressor = BZ2Compressor(1)
packed = compressor.compress(b"") + compressor.compress(text) + compressor.flush()
print(len(packed), packed[:14], attempt(compressor.flush), attempt(compressor.compress, b"x"), attempt(BZ2Compressor, 0))

reader = BZ2Decompressor()
print(reader.decompress(packed[:100]), reader.needs_input)
print(reader.decompress(packed[100:] + b"more", 12), reader.needs_input, reader.eof)
print(reader.decompress(b"") == text[12:], reader.eof, reader.unused_data, attempt(reader.decompress, b""))
print(attempt(BZ2Decompressor().decompress, b"not bzip2"))
