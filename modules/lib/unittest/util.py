"""Short descriptions of values, for failure messages."""

_MAX_LENGTH = 80


def strclass(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def safe_repr(obj: object, short: bool = False) -> str:
    try:
        text = repr(obj)
    except Exception:
        text = object.__repr__(obj)
    return text[:_MAX_LENGTH] + " [truncated]..." if short and len(text) >= _MAX_LENGTH else text


def _elide(text: str, head: int, tail: int) -> str:
    hidden = len(text) - head - tail
    return f"{text[:head]}[{hidden} chars]{text[len(text) - tail :]}" if hidden > 12 else text


def contrast(first: object, second: object) -> str:
    """Return 'first != second', abridged so as to keep the place where they start to differ."""
    a, b = safe_repr(first), safe_repr(second)
    longest = max(len(a), len(b))
    if longest <= _MAX_LENGTH:
        return f"{a} != {b}"
    shared = next((i for i, (x, y) in enumerate(zip(a, b)) if x != y), min(len(a), len(b)))
    spare = _MAX_LENGTH - 17 - (longest - shared)
    start = _elide(a[:shared], 5, max(spare, 5))
    ends = [text[shared:] if spare > 5 else _elide(text[shared:], _MAX_LENGTH - 39, 5) for text in (a, b)]
    return f"{start}{ends[0]} != {start}{ends[1]}"
