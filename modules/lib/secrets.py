"""Random values that are fit to be passwords and tokens."""

import base64
from _hashlib import compare_digest
from random import SystemRandom

__all__ = [
    "SystemRandom", "choice", "compare_digest", "randbelow", "randbits", "token_bytes", "token_hex", "token_urlsafe",
]  # fmt: skip

DEFAULT_ENTROPY = 32

_source = SystemRandom()
choice = _source.choice
randbits = _source.getrandbits


def randbelow(exclusive_upper_bound: int) -> int:
    """Return an int from 0 up to, but not including, the bound."""
    if exclusive_upper_bound <= 0:
        raise ValueError("Upper bound must be positive.")
    return _source.randrange(exclusive_upper_bound)


def token_bytes(nbytes: int | None = None) -> bytes:
    """Return random bytes."""
    return _source.randbytes(DEFAULT_ENTROPY if nbytes is None else nbytes)


def token_hex(nbytes: int | None = None) -> str:
    """Return random bytes in hexadecimal."""
    return token_bytes(nbytes).hex()


def token_urlsafe(nbytes: int | None = None) -> str:
    """Return random bytes in unpadded, URL-safe base 64."""
    return base64.urlsafe_b64encode(token_bytes(nbytes)).decode().rstrip("=")
