"""Message digests."""

import _hashlib
from _hashlib import pbkdf2_hmac

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "algorithms_available", "algorithms_guaranteed", "blake2b", "blake2s", "file_digest", "md5", "new", "pbkdf2_hmac",
    "sha1", "sha3_224", "sha3_256", "sha3_384", "sha3_512", "sha224", "sha256", "sha384", "sha512", "shake_128",
    "shake_256",
]  # fmt: skip

algorithms_guaranteed = {name for name in __all__ if name.startswith(("blake", "md", "sha"))}
algorithms_available = set(algorithms_guaranteed)


def new(name: str, data: Any = b"", *, usedforsecurity: bool = True, string: Any = None, **parameters: Any) -> Any:
    """Start a digest with the named algorithm."""
    if not isinstance(name, str):
        raise TypeError("name must be a string")
    if name in ("blake2b", "blake2s"):
        digest = (blake2b if name == "blake2b" else blake2s).start(**parameters)
    else:
        digest = _hashlib.new(name, **parameters)
    digest.update(data if string is None else string)
    return digest


def _constructor(name: str) -> Any:
    def construct(data: Any = b"", *, usedforsecurity: bool = True, string: Any = None) -> Any:
        digest = _hashlib.new(name)
        digest.update(data if string is None else string)
        return digest

    construct.__name__ = construct.__qualname__ = name
    construct.__doc__ = f"Start a {name} digest."
    return staticmethod(construct)  # like a builtin, it does not bind as a method


md5, sha1, sha224, sha256, sha384, sha512 = map(_constructor, ("md5", "sha1", "sha224", "sha256", "sha384", "sha512"))
sha3_224, sha3_256, sha3_384, sha3_512 = (_constructor(f"sha3_{bits}") for bits in (224, 256, 384, 512))
shake_128, shake_256 = map(_constructor, ("shake_128", "shake_256"))


class _Blake2:
    """The constructor of a BLAKE2 digest whose state has size bytes."""

    def __init__(self, name: str, size: int) -> None:
        self.__name__ = name
        self.MAX_DIGEST_SIZE = self.MAX_KEY_SIZE = size
        self.SALT_SIZE = self.PERSON_SIZE = size // 4

    def __call__(self, data: Any = b"", **parameters: Any) -> Any:
        return new(self.__name__, data, **parameters)

    def start(
        self, *, digest_size: int | None = None, key: Any = b"", salt: Any = b"", person: Any = b"", fanout: int = 1,
        depth: int = 1, leaf_size: int = 0, node_offset: int = 0, node_depth: int = 0, inner_size: int = 0,
        last_node: bool = False,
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
        digest = _hashlib.blake2(block, last_node)  # type: ignore[attr-defined]
        if key:
            digest.update(key.ljust(2 * size, b"\0"))
        return digest


blake2b, blake2s = _Blake2("blake2b", 64), _Blake2("blake2s", 32)


def file_digest(fileobj: Any, digest: Any, /) -> Any:
    """Digest a binary file. digest is the name of an algorithm, or its constructor."""
    result = new(digest) if isinstance(digest, str) else digest()
    if hasattr(fileobj, "getbuffer"):
        result.update(fileobj.getbuffer())
        return result
    if not hasattr(fileobj, "readinto") or not fileobj.readable():
        raise ValueError(f"'{fileobj!r}' is not a file-like object in binary reading mode.")
    while (chunk := fileobj.read(1 << 18)) != b"":
        if chunk is None:
            raise BlockingIOError("I/O operation would block.")
        result.update(chunk)
    return result
