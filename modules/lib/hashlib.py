"""Message digests."""

import _hashlib
from _hashlib import compare_digest as _compare_digest  # noqa: F401
from _hashlib import pbkdf2_hmac, scrypt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "algorithms_available", "algorithms_guaranteed", "blake2b", "blake2s", "file_digest", "md5", "new", "pbkdf2_hmac",
    "scrypt", "sha1", "sha3_224", "sha3_256", "sha3_384", "sha3_512", "sha224", "sha256", "sha384", "sha512", "shake_128",
    "shake_256",
]  # fmt: skip

algorithms_guaranteed = {name for name in __all__ if name.startswith(("blake", "md", "sha"))}
algorithms_available = algorithms_guaranteed | {"sha512_224", "sha512_256"}

md5, sha1 = _hashlib.openssl_md5, _hashlib.openssl_sha1
sha224, sha256, sha384, sha512 = (getattr(_hashlib, f"openssl_sha{bits}") for bits in (224, 256, 384, 512))
sha3_224, sha3_256, sha3_384, sha3_512 = (getattr(_hashlib, f"openssl_sha3_{bits}") for bits in (224, 256, 384, 512))
shake_128, shake_256 = _hashlib.openssl_shake_128, _hashlib.openssl_shake_256


def new(name: str, *args: Any, **kwargs: Any) -> Any:
    """Start a digest with the named algorithm."""
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    if name in ("blake2b", "blake2s"):
        return (blake2b if name == "blake2b" else blake2s)(*args, **kwargs)
    return _hashlib.new(name, *args, **kwargs)


class _Blake2:
    """The constructor of a BLAKE2 digest whose state has size bytes."""

    def __init__(self, name: str, size: int) -> None:
        self.__name__ = name
        self.MAX_DIGEST_SIZE = self.MAX_KEY_SIZE = size
        self.SALT_SIZE = self.PERSON_SIZE = size // 4

    def __reduce__(self) -> str:
        return self.__name__

    def __call__(
        self, *data: Any, digest_size: int | None = None, key: Any = b"", salt: Any = b"", person: Any = b"",
        fanout: int = 1, depth: int = 1, leaf_size: int = 0, node_offset: int = 0, node_depth: int = 0,
        inner_size: int = 0, last_node: bool = False, **options: Any,
    ) -> Any:  # fmt: skip
        """Lay out the parameter block of RFC 7693, and hash the key."""
        size, quarter = self.MAX_DIGEST_SIZE, self.SALT_SIZE
        length = size if digest_size is None else digest_size
        if not 1 <= length <= size:
            title = self.__name__.capitalize()
            raise ValueError(f"digest_size for {title} must be between 1 and {size} bytes, here it is {length}")
        key, salt, person = (bytes(memoryview(value)) for value in (key, salt, person))
        for name, value, limit in (("key", key, size), ("salt", salt, quarter), ("person", person, quarter)):
            if len(value) > limit:
                raise ValueError(f"maximum {name} length is {limit} bytes")
        if depth < 1 or inner_size > size:
            raise ValueError("depth or inner_size is out of range")
        block = bytes([length, len(key), fanout, depth]) + leaf_size.to_bytes(4, "little")
        block += node_offset.to_bytes(8 if size == 64 else 6, "little") + bytes([node_depth, inner_size])
        block = block.ljust(2 * quarter, b"\0") + salt.ljust(quarter, b"\0") + person.ljust(quarter, b"\0")
        return _hashlib.blake2(block, last_node, key and key.ljust(2 * size, b"\0"), *data, **options)  # type: ignore[attr-defined]


blake2b, blake2s = _Blake2("blake2b", 64), _Blake2("blake2s", 32)


def file_digest(fileobj: Any, digest: Any, /) -> Any:
    """Digest a binary file. digest is the name of an algorithm, or its constructor."""
    result = new(digest) if isinstance(digest, str) else digest()
    if hasattr(fileobj, "getbuffer"):
        result.update(fileobj.getbuffer())
        return result
    if not hasattr(fileobj, "readinto") or not fileobj.readable():
        raise ValueError(f"'{fileobj!r}' is not a file-like object in binary reading mode.")
    room = memoryview(bytearray(1 << 18))
    while (size := fileobj.readinto(room)) != 0:
        if size is None:
            raise BlockingIOError("I/O operation would block.")
        result.update(room[:size])
    return result
