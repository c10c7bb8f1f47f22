"""The kinds of C data. An instance is a type's reading of the start of some memory."""

from _struct import calcsize
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _CType(type):
    _size: int

    def __mul__(cls, length: int) -> Any:
        if length < 0:
            raise ValueError(f"Array length must be >= 0, not {length}")
        return _derived(Array, f"{cls.__name__}_Array_{length}", _type_=cls, _length_=length)

    __rmul__ = __mul__

    def __setattr__(cls: Any, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "_fields_":
            cls._lay_out()

    def _over(cls: Any, memory: memoryview) -> Any:
        if len(memory) < cls._size:
            raise ValueError(f"Buffer size too small ({len(memory)} instead of at least {cls._size} bytes)")
        self = object.__new__(cls)
        self._attach(memory)
        return self

    def from_buffer(cls, source: Any, offset: int = 0) -> Any:
        if (view := memoryview(source)).readonly:
            raise TypeError("underlying buffer is not writable")
        if offset < 0:
            raise ValueError("offset cannot be negative")
        return cls._over(view.cast("B")[offset:])

    def from_buffer_copy(cls, source: Any, offset: int = 0) -> Any:
        return cls.from_buffer(bytearray(source), offset)

    def from_address(cls, address: int) -> Any:
        from . import _target

        return cls._over(_target(address))


_derived_types: dict[tuple[Any, ...], Any] = {}


def _derived(base: type, name: str, **attributes: Any) -> Any:
    key = base, *attributes.values()
    if key not in _derived_types:
        _derived_types[key] = _CType(name, (base,), attributes | {"__module__": "ctypes"})
    return _derived_types[key]


class _CData(metaclass=_CType):
    _size, _alignment = 0, 1
    _memory: Any = None  # from the object's start to the end of what holds it; made when first needed

    def _attach(self, memory: memoryview) -> None:
        self._memory = memory

    def _rest(self) -> memoryview:
        if self._memory is None:
            self._attach(memoryview(bytearray(self._size)))
        return self._memory

    def __buffer__(self, flags: int, /) -> memoryview:
        return self._rest()[: self._size]

    def __reduce__(self) -> Any:
        return type(self).from_buffer_copy, (bytes(self._rest()[: self._size]),)

    def _load(self) -> Any:
        """Return what the object is as an item or a field."""
        return self

    def _store(self, value: Any) -> None:
        kind = type(self)
        if isinstance(value, tuple):
            value = kind(*value)
        if not isinstance(value, kind):
            raise TypeError(f"expected {kind.__name__} instance, got {type(value).__name__}")
        self._rest()[: self._size] = value._rest()[: self._size]


def _coder(code: str) -> Any:
    """Return the function that gives the stored form of a value."""
    if code in "fd":
        return _real
    if code in "?vcu":
        return {"?": bool, "v": bool, "c": _char, "u": ord}[code]
    mask = (1 << 8 * calcsize(code)) - 1
    sign = (mask + 1) // 2 * code.islower()
    return lambda value: (index(value) + sign & mask) - sign


def _real(value: Any) -> float:
    if isinstance(value, (str, bytes)):
        raise TypeError(f"must be real number, not {type(value).__name__}")
    return float(value)


def _char(value: Any) -> bytes:
    if isinstance(value, int) and 0 <= value < 256:
        return bytes([value])
    if isinstance(value, (bytes, bytearray)) and len(value) == 1:
        return bytes(value)
    raise TypeError(f"one character bytes, bytearray, or an integer in range(256) expected, not {type(value).__name__}")


class _SimpleCData(_CData):
    _type_: str
    _format: str
    _encode: Any
    _items: Any = None
    _integer = 0  # the value of an integer that has no memory yet

    def __init_subclass__(cls) -> None:
        cls._format = {"u": "I", "v": "h"}.get(cls._type_, cls._type_)
        cls._size = cls._alignment = calcsize(cls._format)
        cls._encode = staticmethod(_coder(cls._type_))
        cls._is_integer = cls._type_ in "bBhHiIlLqQ"  # type: ignore[attr-defined]

    def __init__(self, value: Any = None, /) -> None:
        if value is not None:
            self.value = value

    def _attach(self, memory: memoryview) -> None:
        self._memory, self._items = memory, memory[: self._size].cast(self._format)  # type: ignore[call-overload]
        if self._integer:
            self._items[0] = self._integer

    @property
    def value(self) -> Any:
        if self._items is None:
            if self._is_integer:  # type: ignore[attr-defined]
                return self._integer
            self._rest()
        stored = self._items[0]
        return chr(stored) if self._type_ == "u" else stored or None if self._type_ == "P" else stored

    @value.setter
    def value(self, value: Any) -> None:
        if self._items is None and self._is_integer:  # type: ignore[attr-defined]
            self._integer = self._encode(value)
        else:
            self._rest()
            self._items[0] = self._encode(value)

    def _load(self) -> Any:
        return self.value

    def _store(self, value: Any) -> None:
        self.value = value.value if isinstance(value, type(self)) else value

    def __bool__(self) -> bool:
        return any(self._rest()[: self._size])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"


_NULL = object()


class _Reference(_CData):
    """Holds a Python object directly. Only an array can store one."""

    _size = _alignment = 8
    _accepted: type = object

    def __init__(self, value: Any = _NULL, /) -> None:
        self.value = value

    def _attach(self, memory: memoryview) -> None:
        raise NotImplementedError(f"krait's ctypes cannot keep a {type(self).__name__} in memory")

    @classmethod
    def _checked(cls, value: Any) -> Any:
        if isinstance(value, cls._accepted):
            return value
        if value is None or value is _NULL:
            return _NULL
        kind = "bytes" if cls._accepted is bytes else "unicode string"
        raise TypeError(f"{kind} or integer address expected instead of {type(value).__name__} instance")

    @classmethod
    def _read(cls, held: Any) -> Any:
        if held is _NULL and cls._accepted is object:
            raise ValueError("PyObject is NULL")
        return None if held is _NULL else held

    @property
    def value(self) -> Any:
        return self._read(self._held)

    @value.setter
    def value(self, value: Any) -> None:
        self._held = self._checked(value)

    def __bool__(self) -> bool:
        return self._held is not _NULL

    def __repr__(self) -> str:
        return f"{type(self).__name__}({repr(self._held) if self else '<NULL>'})"


class Array(_CData):
    _type_: Any
    _length_: int
    _numbers: Any = None  # a typed view, if the items are numbers
    _objects: Any = None  # a list, if they are references
    __class_getitem__: Any = classmethod(type(list[int]))

    def __init_subclass__(cls) -> None:
        cls._size, cls._alignment = cls._type_._size * cls._length_, cls._type_._alignment
        if cls._code() in "cu":
            cls.value = property(cls._text, cls._set_text)  # type: ignore[attr-defined]
        if cls._code() == "c":
            cls.raw = property(bytes, cls._set_raw)  # type: ignore[attr-defined]

    @classmethod
    def _code(cls) -> str:
        return cls._type_._type_ if issubclass(cls._type_, _SimpleCData) else "-"

    def __init__(self, *items: Any) -> None:
        self._rest()
        if issubclass(self._type_, _Reference):
            self._objects = [_NULL] * self._length_
        for i, item in enumerate(items):
            self[i] = item

    def _attach(self, memory: memoryview) -> None:
        self._memory = memory
        if self._code() not in "-uP" and self._length_:
            self._numbers = memory[: self._size].cast(self._code())  # type: ignore[call-overload]

    def __buffer__(self, flags: int, /) -> memoryview:
        return super().__buffer__(flags) if self._numbers is None else self._numbers[:]

    def __len__(self) -> int:
        return self._length_

    def _item(self, i: int) -> Any:
        return self._type_._over(self._rest()[index(i) % self._length_ * self._type_._size :])

    def __getitem__(self, key: Any) -> Any:
        if type(key) is slice:
            items = [self[i] for i in range(self._length_)[key]]
            return b"".join(items) if self._code() == "c" else "".join(items) if self._code() == "u" else items
        if not -self._length_ <= key < self._length_:
            raise IndexError("invalid index")
        if self._objects is not None:
            return self._type_._read(self._objects[key])
        return self._item(key)._load() if self._numbers is None else self._numbers[key]

    def __setitem__(self, key: Any, value: Any) -> None:
        if type(key) is slice:
            if len(places := range(self._length_)[key]) != len(value):
                raise ValueError("Can only assign sequence of same size")
            for i, item in zip(places, value):
                self[i] = item
        elif not -self._length_ <= key < self._length_:
            raise IndexError("invalid index")
        elif self._objects is not None:
            self._objects[key] = self._type_._checked(value.value if isinstance(value, self._type_) else value)
        elif self._numbers is None or isinstance(value, _CData):
            self._item(key)._store(value)
        else:
            self._numbers[key] = self._type_._encode(value)

    def _text(self) -> Any:
        return self[:].partition(b"\0" if self._code() == "c" else "\0")[0]

    def _set_raw(self, text: Any) -> None:
        if len(text) > self._length_:
            raise ValueError("string too long" if isinstance(text, str) else "byte string too long")
        self[: len(text)] = text

    def _set_text(self, text: Any) -> None:
        self._set_raw(text)
        if len(text) < self._length_:
            self[len(text)] = 0 if self._code() == "c" else "\0"


class CField:
    """A field of a structure or union."""

    def __init__(self, name: str, kind: Any, offset: int) -> None:
        self.name, self.type, self.offset, self.size = name, kind, offset, kind._size
        self._is_text = issubclass(kind, Array) and kind._code() in "cu"

    def __get__(self, owner: Any, cls: Any = None) -> Any:
        if owner is None:
            return self
        field = self.type._over(owner._rest()[self.offset :])
        return field.value if self._is_text else field._load()

    def __set__(self, owner: Any, value: Any) -> None:
        field = self.type._over(owner._rest()[self.offset :])
        (field._set_text if self._is_text else field._store)(value)


class _Record(_CData):
    _fields_: Any
    _names: tuple[str, ...] = ()
    _pack_ = 0

    def __init_subclass__(cls) -> None:
        if "_fields_" in vars(cls):
            cls._lay_out()

    @classmethod
    def _lay_out(cls) -> None:
        for name, kind, *bits in cls._fields_:
            if bits:
                raise NotImplementedError("krait's ctypes has no bit fields")
            step = min(kind._alignment, cls._pack_ or kind._alignment)
            offset = 0 if issubclass(cls, Union) else cls._size + -cls._size % step
            setattr(cls, name, CField(name, kind, offset))
            cls._size, cls._alignment = max(cls._size, offset + kind._size), max(cls._alignment, step)
            cls._names += (name,)
        cls._size += -cls._size % cls._alignment

    def __init__(self, *values: Any, **named: Any) -> None:
        if len(values) > len(self._names):
            raise TypeError("too many initializers")
        for name, value in (*zip(self._names, values), *named.items()):
            setattr(self, name, value)


class Structure(_Record):
    pass


class Union(_Record):
    pass


class _Pointer(_CData):
    """Refers to its target's memory directly, so it cannot itself be stored in C data."""

    _type_: Any
    _size = _alignment = 8
    memory: Any = None

    def __init__(self, target: Any = None, /) -> None:
        if target is not None:
            self.contents = target

    def _attach(self, memory: memoryview) -> None:
        raise NotImplementedError("krait's ctypes cannot keep a pointer in memory")

    def _at(self, i: int) -> Any:
        if self.memory is None:
            raise ValueError("NULL pointer access")
        if not 0 <= i < len(self.memory) // self._type_._size:
            raise IndexError("access beyond the end of a ctypes object")
        return self._type_._over(self.memory[i * self._type_._size :])

    @property
    def contents(self) -> Any:
        return self._at(0)

    @contents.setter
    def contents(self, target: Any) -> None:
        if not isinstance(target, self._type_):
            raise TypeError(f"expected {self._type_.__name__} instead of {type(target).__name__}")
        self.memory = target._rest()

    def __getitem__(self, i: int) -> Any:
        return self._at(i)._load()

    def __setitem__(self, i: int, value: Any) -> None:
        self._at(i)._store(value)

    def __bool__(self) -> bool:
        return self.memory is not None


def POINTER(cls: type, /) -> Any:
    return _derived(_Pointer, f"LP_{cls.__name__}", _type_=cls)


def sizeof(obj: Any, /) -> int:
    if not isinstance(obj, (_CType, _CData)):
        raise TypeError("this type has no size")
    return obj._size


def alignment(obj: Any, /) -> int:
    if not isinstance(obj, (_CType, _CData)):
        raise TypeError("no alignment info")
    return obj._alignment  # type: ignore[union-attr]
