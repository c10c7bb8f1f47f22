"""Digests, encodings and compression of one message."""

import base64
import binascii
import gzip
import hashlib
import hmac
import io
import secrets
import zlib

message = bytes(range(256)) + b"krait \n" * 40
for name in sorted(hashlib.algorithms_guaranteed):
    first = hashlib.new(name, message[:128])
    second = first.copy()
    second.update(message[128:])
    print(name, [h.hexdigest(*[9] * name.startswith("shake"))[:18] for h in (first, second)], first.block_size)
for blake in hashlib.blake2b, hashlib.blake2s:
    print(blake(message, digest_size=9, key=b"k", salt=b"s", person=b"p", node_offset=5, last_node=True).hexdigest())
print(hmac.new(message, b"m", "sha1").hexdigest(), hashlib.pbkdf2_hmac("sha256", b"p", b"s", 3, 8), len(secrets.token_hex(5)))
for name in "b16 b32 b32hex b64 a85 b85 z85".split():
    text = getattr(base64, name + "encode")(message[-11:])
    print(text, getattr(base64, name + "decode")(text))
print(binascii.b2a_qp(message[240:270]), binascii.b2a_uu(b"krait"), zlib.crc32(message), zlib.adler32(message))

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
