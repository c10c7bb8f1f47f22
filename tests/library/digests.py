"""Digests and encodings of one message."""

import base64
import binascii
import hashlib
import hmac
import secrets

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
print(binascii.b2a_qp(message[240:270]), binascii.b2a_uu(b"krait"), binascii.crc32(message))
