"""zlib and gzip, in one piece and as streams."""

import gzip
import io
import zlib

message = bytes(range(256)) + b"krait \n" * 40
print(zlib.crc32(message), zlib.adler32(message))

inflater = zlib.decompressobj()
print(inflater.decompress(zlib.compress(message) + b"rest", 4), inflater.flush() == message[4:], inflater.unused_data)
file = io.BytesIO()
for line in "één\n", "twee\n":
    with gzip.open(file, "at", encoding="utf-8") as member:
        member.write(line)
print(list(gzip.open(io.BytesIO(file.getvalue()), "rt", encoding="utf-8")), gzip.decompress(gzip.compress(message)) == message)
try:
    gzip.decompress(file.getvalue()[:-3])
except EOFError as error:
    print(error)
