"""Turning values into JSON text."""

from _json_codec import encode, encode_basestring, encode_basestring_ascii  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
del TYPE_CHECKING

INFINITY = float("inf")


class JSONEncoder:
    """Encodes dicts, lists, tuples, strs, numbers, bools and None. Override default for more."""

    item_separator = ", "
    key_separator = ": "

    def __init__(
        self, *, skipkeys: bool = False, ensure_ascii: bool = True, check_circular: bool = True, allow_nan: bool = True,
        sort_keys: bool = False, indent: Any = None, separators: Any = None, default: Any = None,
    ) -> None:  # fmt: skip
        self.skipkeys, self.ensure_ascii, self.check_circular = skipkeys, ensure_ascii, check_circular
        self.allow_nan, self.sort_keys, self.indent = allow_nan, sort_keys, indent
        if separators is not None or indent is not None:
            self.item_separator, self.key_separator = (",", self.key_separator) if separators is None else separators
        if default is not None:
            self.default = default  # type: ignore[method-assign]

    def default(self, o: Any) -> Any:
        """Return something encodable that stands for o, or raise TypeError."""
        raise TypeError(f"Object of type {o.__class__.__name__} is not JSON serializable")

    def encode(self, o: Any) -> str:
        """Return the JSON text of o."""
        if type(self).iterencode is JSONEncoder.iterencode:
            return _encode(self, o, None)
        return "".join(self.iterencode(o, _one_shot=True))

    def iterencode(self, o: Any, _one_shot: bool = False) -> Iterator[str]:
        """Yield the JSON text of o, piece by piece. The pieces before an error come before it is raised."""
        if _one_shot:
            yield _encode(self, o, None)
            return
        chunks: list[str] = []
        try:
            _encode(self, o, chunks)
        except Exception:
            yield from chunks
            raise
        yield from chunks


def _encode(options: JSONEncoder, o: Any, chunks: list[str] | None) -> str:
    indent = options.indent if isinstance(options.indent, str | None) else " " * options.indent
    return encode(
        o, options.default, indent, options.item_separator, options.key_separator,
        options.skipkeys, options.ensure_ascii, options.check_circular, options.allow_nan, options.sort_keys, chunks,
    )  # fmt: skip
