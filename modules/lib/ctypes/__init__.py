"""C's data types, as views of Python's own memory. krait cannot call C functions."""

from ._data import POINTER, Array, Structure, Union, alignment, sizeof  # noqa: F401
from ._data import _CData, _CType, _Pointer, _Reference, _SimpleCData

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING


def _simple(name: str, code: str) -> Any:
    return _CType(name, (_SimpleCData,), {"_type_": code, "__module__": __name__})


c_bool, c_char, c_wchar = _simple("c_bool", "?"), _simple("c_char", "c"), _simple("c_wchar", "u")
c_float, c_double = _simple("c_float", "f"), _simple("c_double", "d")
c_void_p = c_voidp = _simple("c_void_p", "P")
c_byte = c_int8 = _simple("c_byte", "b")
c_ubyte = c_uint8 = _simple("c_ubyte", "B")
c_short = c_int16 = _simple("c_short", "h")
c_ushort = c_uint16 = _simple("c_ushort", "H")
c_int = c_int32 = _simple("c_int", "i")
c_uint = c_uint32 = _simple("c_uint", "I")
c_long = c_longlong = c_int64 = c_ssize_t = c_time_t = _simple("c_long", "l")
c_ulong = c_ulonglong = c_uint64 = c_size_t = _simple("c_ulong", "L")


class py_object(_Reference):
    """A reference to a Python object."""

    __class_getitem__: Any = classmethod(type(list[int]))


class c_char_p(_Reference):
    """A reference to bytes."""

    _accepted = bytes


class c_wchar_p(_Reference):
    """A reference to a string."""

    _accepted = str


class ArgumentError(Exception):
    pass


class _Address(int):
    """An address that knows the memory from there on, so that no access can go astray."""

    memory: memoryview

    def __add__(self, offset: int) -> _Address:
        if offset < 0:
            raise ValueError("krait's addresses cannot move backwards")
        return _address(int(self) + offset, self.memory[offset:])


def _address(number: int, memory: memoryview) -> _Address:
    address = _Address(number)
    address.memory = memory
    return address


def addressof(obj: _CData, /) -> int:
    return _address(id(obj), obj._rest())


def byref(obj: _CData, offset: int = 0, /) -> int:
    return addressof(obj) + offset


def _target(place: Any, size: int = 0) -> memoryview:
    """Return the memory that an address, a pointer or a buffer stands for."""
    if isinstance(place, int) and not isinstance(place, _Address):
        raise ValueError("krait can only use addresses that come from ctypes.addressof")
    memory = place.memory if isinstance(place, (_Address, _Pointer)) else memoryview(place).cast("B")
    if memory is None or not 0 <= size <= len(memory):
        raise ValueError("access beyond the end of a ctypes object")
    return memory


def memset(dst: Any, c: int, count: int) -> None:
    _target(dst, count)[:count] = bytes([c & 255]) * count


def memmove(dst: Any, src: Any, count: int) -> None:
    _target(dst, count)[:count] = _target(src, count)[:count]


def string_at(ptr: Any, size: int = -1) -> bytes:
    return bytes(_target(ptr)).partition(b"\0")[0] if size == -1 else bytes(_target(ptr, size)[:size])


def pointer(obj: _CData, /) -> Any:
    return POINTER(type(obj))(obj)


def cast(obj: Any, typ: Any) -> Any:
    if not issubclass(typ, _Pointer):
        raise TypeError(f"krait can only cast to a POINTER type, not {typ.__name__}")
    result = typ()
    result.memory = _target(obj)
    return result


def _text_buffer(item: Any, kind: type, init: Any, size: int | None) -> Any:
    if isinstance(init, int):
        return (item * init)()
    if not isinstance(init, kind):
        raise TypeError(init)
    buffer = (item * (len(init) + 1 if size is None else size))()  # type: ignore[arg-type]
    buffer.value = init
    return buffer


def create_string_buffer(init: Any, size: int | None = None) -> Any:
    return _text_buffer(c_char, bytes, init, size)


def create_unicode_buffer(init: Any, size: int | None = None) -> Any:
    return _text_buffer(c_wchar, str, init, size)


class CDLL:
    def __init__(self, name: Any, *args: Any, **kwargs: Any) -> None:
        raise OSError(f"{name}: krait cannot load C libraries")


class LibraryLoader:
    def __init__(self, dlltype: Any) -> None:
        self.LoadLibrary = dlltype

    __class_getitem__: Any = classmethod(type(list[int]))


cdll = LibraryLoader(CDLL)
