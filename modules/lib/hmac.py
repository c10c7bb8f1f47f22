"""Keyed message authentication, as in RFC 2104."""

import hashlib
import warnings
from functools import partial

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

compare_digest = hashlib._compare_digest  # type: ignore[attr-defined]
digest_size = None
trans_36, trans_5C = (bytes(byte ^ pad for byte in range(256)) for pad in (0x36, 0x5C))


class HMAC:
    """An authentication code in progress. digestmod is a name, a constructor or a module with new()."""

    __slots__ = ("_inner", "_outer", "block_size", "digest_size")

    blocksize = 64  # for a digest that gives none

    def __init__(self, key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> None:
        if not isinstance(key, (bytes, bytearray)):
            raise TypeError(f"key: expected bytes or bytearray, but got {type(key).__name__!r}")
        if not digestmod:
            raise TypeError("Missing required argument 'digestmod'.")
        if isinstance(digestmod, str):
            digestmod = partial(hashlib.new, digestmod)
        start = digestmod if callable(digestmod) else digestmod.new
        self._inner, self._outer = start(), start()
        self.digest_size = self._inner.digest_size
        self.block_size = self._usable_block_size()
        if len(key) > self.block_size:
            key = start(key).digest()
        padded = key.ljust(self.block_size, b"\0")
        self._inner.update(padded.translate(trans_36))
        self._outer.update(padded.translate(trans_5C))
        if msg is not None:
            self.update(msg)

    def _usable_block_size(self) -> int:
        size: int | None = getattr(self._inner, "block_size", None)
        if size is None:
            complaint = f"No block_size attribute on given digest object; Assuming {self.blocksize}."
        elif size < 16:
            complaint = f"block_size of {size} seems too small; using our default of {self.blocksize}."
        else:
            return size
        warnings.warn(complaint, RuntimeWarning, stacklevel=3)
        return self.blocksize

    @property
    def name(self) -> str:
        """The name of the algorithm, such as "hmac-md5"."""
        return "hmac-" + str(self._inner.name)

    def update(self, msg: Any) -> None:
        """Add bytes to the message."""
        self._inner.update(msg)

    def copy(self) -> HMAC:
        """Return an independent object in the same state."""
        twin = object.__new__(type(self))
        twin._inner, twin._outer = self._inner.copy(), self._outer.copy()
        twin.block_size, twin.digest_size = self.block_size, self.digest_size
        return twin

    def digest(self) -> bytes:
        """Return the code of the message so far."""
        finish = self._outer.copy()
        finish.update(self._inner.digest())
        return bytes(finish.digest())

    def hexdigest(self) -> str:
        """Return digest() in hexadecimal."""
        return self.digest().hex()


def new(key: bytes | bytearray, msg: Any = None, digestmod: Any = "") -> HMAC:
    """Start an authentication code."""
    return HMAC(key, msg, digestmod)


def digest(key: Any, msg: Any, digest: Any) -> bytes:
    """Return the code of a whole message."""
    start = partial(hashlib.new, digest) if isinstance(digest, str) else digest
    return HMAC(bytes(memoryview(key)), msg, start).digest()
