"""The opcodes of the pickle format, and what its writer and reader share."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HIGHEST_PROTOCOL = DEFAULT_PROTOCOL = 5

# The stack and the memo.
PROTO, FRAME, STOP, MARK, POP, POP_MARK, DUP = b"\x80", b"\x95", b".", b"(", b"0", b"1", b"2"
GET, BINGET, LONG_BINGET, PUT, BINPUT, LONG_BINPUT, MEMOIZE = b"g", b"h", b"j", b"p", b"q", b"r", b"\x94"
# Numbers and other simple values.
NONE, NEWTRUE, NEWFALSE, TRUE, FALSE, FLOAT, BINFLOAT = b"N", b"\x88", b"\x89", b"I01\n", b"I00\n", b"F", b"G"
INT, BININT, BININT1, BININT2, LONG, LONG1, LONG4 = b"I", b"J", b"K", b"M", b"L", b"\x8a", b"\x8b"
# Text and bytes. The STRING family is Python 2's str.
UNICODE, SHORT_BINUNICODE, BINUNICODE, BINUNICODE8 = b"V", b"\x8c", b"X", b"\x8d"
STRING, SHORT_BINSTRING, BINSTRING = b"S", b"U", b"T"
SHORT_BINBYTES, BINBYTES, BINBYTES8, BYTEARRAY8, NEXT_BUFFER, READONLY_BUFFER = (
    b"C",
    b"B",
    b"\x8e",
    b"\x96",
    b"\x97",
    b"\x98",
)
# Containers.
EMPTY_TUPLE, TUPLE, TUPLE1, TUPLE2, TUPLE3 = b")", b"t", b"\x85", b"\x86", b"\x87"
EMPTY_LIST, LIST, APPEND, APPENDS = b"]", b"l", b"a", b"e"
EMPTY_DICT, DICT, SETITEM, SETITEMS = b"}", b"d", b"s", b"u"
EMPTY_SET, ADDITEMS, FROZENSET = b"\x8f", b"\x90", b"\x91"
# Other objects.
GLOBAL, STACK_GLOBAL, EXT1, EXT2, EXT4, PERSID, BINPERSID = b"c", b"\x93", b"\x82", b"\x83", b"\x84", b"P", b"Q"
REDUCE, BUILD, INST, OBJ, NEWOBJ, NEWOBJ_EX = b"R", b"b", b"i", b"o", b"\x81", b"\x92"


class PickleError(Exception):
    """The base of this module's exceptions."""

    __module__ = "_pickle"


class PicklingError(PickleError):
    """An object cannot be pickled."""

    __module__ = "_pickle"


class UnpicklingError(PickleError):
    """A pickle cannot be read."""

    __module__ = "_pickle"


class PickleBuffer:
    """Wraps a buffer that protocol 5 may pass outside the pickle."""

    __module__ = "pickle"
    __slots__ = ("_view", "__weakref__")

    def __init__(self, buffer: Any, /) -> None:
        self._view: memoryview | None = memoryview(buffer)

    def __buffer__(self, flags: int, /) -> memoryview:
        if self._view is None:
            raise ValueError("operation forbidden on released PickleBuffer object")
        return memoryview(self._view)

    def raw(self) -> memoryview:
        """Return a flat view of the bytes."""
        view = memoryview(self)
        if not view.contiguous:
            raise BufferError("cannot extract raw buffer from non-contiguous buffer")
        return view.cast("B")

    def release(self) -> None:
        """Let go of the buffer."""
        if self._view is not None:
            self._view.release()
        self._view = None


def type_name(obj: Any) -> str:
    cls = type(obj)
    return cls.__qualname__ if cls.__module__ in ("builtins", "__main__") else f"{cls.__module__}.{cls.__qualname__}"


def follow(obj: Any, dotted_name: str) -> Any:
    for name in dotted_name.split("."):
        obj = getattr(obj, name)
    return obj


def encode_long(x: int) -> bytes:
    """Return x in two's complement, least significant byte first, in as few bytes as possible."""
    return x.to_bytes((x if x >= 0 else ~x).bit_length() // 8 + 1, "little", signed=True) if x else b""


def decode_long(data: bytes) -> int:
    """Invert encode_long."""
    return int.from_bytes(data, "little", signed=True)
