"""Encoding and decoding JSON."""

from .decoder import JSONDecodeError, JSONDecoder
from .encoder import JSONEncoder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__version__ = "2.0.9"
__all__ = ["dump", "dumps", "load", "loads", "JSONDecoder", "JSONDecodeError", "JSONEncoder"]

_default_encoder, _default_decoder = JSONEncoder(), JSONDecoder()


def dump(
    obj: Any, fp: Any, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True,
    allow_nan: bool = True, cls: Any = None, indent: Any = None, separators: Any = None, default: Any = None,
    sort_keys: bool = False, **kw: Any,
) -> None:  # fmt: skip
    """Write obj to a text file as JSON."""
    encoder = (cls or JSONEncoder)(
        skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
        indent=indent, separators=separators, default=default, sort_keys=sort_keys, **kw,
    )  # fmt: skip
    for chunk in encoder.iterencode(obj) if cls else encoder.iterencode(obj, _one_shot=True):
        fp.write(chunk)


def dumps(
    obj: Any, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True, allow_nan: bool = True,
    cls: Any = None, indent: Any = None, separators: Any = None, default: Any = None, sort_keys: bool = False, **kw: Any,
) -> Any:  # fmt: skip
    """Return obj as JSON text."""
    plain = not (skipkeys or sort_keys or kw) and cls is indent is separators is default is None
    if plain and ensure_ascii and check_circular and allow_nan:
        return _default_encoder.encode(obj)
    return (cls or JSONEncoder)(
        skipkeys=skipkeys, ensure_ascii=ensure_ascii, check_circular=check_circular, allow_nan=allow_nan,
        indent=indent, separators=separators, default=default, sort_keys=sort_keys, **kw,
    ).encode(obj)  # fmt: skip


def detect_encoding(b: bytes | bytearray) -> str:
    """Tell the UTFs apart by a byte order mark, or by the zeros in the first character, which is ASCII."""
    head = bytes(b[:4])
    if head in (b"\0\0\xfe\xff", b"\xff\xfe\0\0"):
        return "utf-32"
    if head[:2] in (b"\xfe\xff", b"\xff\xfe"):
        return "utf-16"
    if head[:3] == b"\xef\xbb\xbf":
        return "utf-8-sig"
    if len(head) not in (2, 4) or head[0] and head[1]:
        return "utf-8"
    wide = len(head) == 4 and (head[2:] if head[0] else head[:2]) == b"\0\0"
    return f"utf-{32 if wide else 16}-{'le' if head[0] else 'be'}"


def load(
    fp: Any, *, cls: Any = None, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None,
    parse_constant: Any = None, object_pairs_hook: Any = None, **kw: Any,
) -> Any:  # fmt: skip
    """Return the value of the JSON document in a file."""
    return loads(
        fp.read(), cls=cls, object_hook=object_hook, parse_float=parse_float, parse_int=parse_int,
        parse_constant=parse_constant, object_pairs_hook=object_pairs_hook, **kw,
    )  # fmt: skip


def loads(
    s: Any, *, cls: Any = None, object_hook: Any = None, parse_float: Any = None, parse_int: Any = None,
    parse_constant: Any = None, object_pairs_hook: Any = None, **kw: Any,
) -> Any:  # fmt: skip
    """Return the value of a JSON document."""
    if isinstance(s, bytes | bytearray):
        s = s.decode(detect_encoding(s), "surrogatepass")
    elif not isinstance(s, str):
        raise TypeError(f"the JSON object must be str, bytes or bytearray, not {type(s).__name__}")
    elif s.startswith("\ufeff"):
        raise JSONDecodeError("Unexpected UTF-8 BOM (decode using utf-8-sig)", s, 0)
    if not kw and cls is object_hook is parse_float is parse_int is parse_constant is object_pairs_hook is None:
        return _default_decoder.decode(s)
    hooks = {
        "object_hook": object_hook, "object_pairs_hook": object_pairs_hook, "parse_float": parse_float,
        "parse_int": parse_int, "parse_constant": parse_constant,
    }  # fmt: skip
    return (cls or JSONDecoder)(**{name: hook for name, hook in hooks.items() if hook is not None}, **kw).decode(s)
