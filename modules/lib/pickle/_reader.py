"""Reading pickles: a stack machine with one function for each opcode."""

import copyreg
import sys
from _struct import unpack

from . import _format as op
from ._format import UnpicklingError, follow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_TRUNCATED = "pickle data was truncated"
_CHUNK_SIZE = 1 << 24


class Unpickler:
    """Reads pickles from a binary file."""

    __module__ = "_pickle"
    _file: Any = None
    _busy = False

    def __init__(
        self,
        file: Any,
        *,
        fix_imports: bool = True,
        encoding: str = "ASCII",
        errors: str = "strict",
        buffers: Any = None,
    ) -> None:
        self._check_idle()
        if not all([hasattr(file, "read"), hasattr(file, "readline")]):
            raise TypeError("file must have 'read' and 'readline' attributes")
        self._file, self._fix_imports, self._encoding, self._errors = file, fix_imports, encoding, errors
        self._buffers = None if buffers is None else iter(buffers)
        self._protocol = 0
        self.memo: dict[int, Any] = {}

    def load(self) -> Any:
        """Read one pickle and return its object."""
        if self._file is None:
            raise UnpicklingError(f"Unpickler.__init__() was not called by {type(self).__name__}.__init__()")
        self._check_idle()
        self._protocol, self._busy = 0, True
        try:
            return _Machine(self).run()
        finally:
            self._busy = False

    def _check_idle(self) -> None:
        if self._busy:
            raise RuntimeError("Unpickler object is already used")

    def persistent_load(self, pid: Any, /) -> Any:
        """Return the object that Pickler.persistent_id replaced with pid."""
        raise UnpicklingError(
            "A load persistent id instruction was encountered, but no persistent_load function was specified."
        )

    def find_class(self, module_name: str, global_name: str, /) -> Any:
        """Return a global of a module. Override this to restrict what a pickle can do."""
        sys.audit("pickle.find_class", module_name, global_name)
        if self._protocol < 3 and self._fix_imports:
            from _compat_pickle import IMPORT_MAPPING, NAME_MAPPING

            renamed = IMPORT_MAPPING.get(module_name, module_name), global_name
            module_name, global_name = NAME_MAPPING.get((module_name, global_name), renamed)
        __import__(module_name)
        module = sys.modules[module_name]
        if self._protocol < 4 or "." not in global_name:
            return getattr(module, global_name)
        try:
            return follow(module, global_name)
        except AttributeError:
            raise AttributeError(f"Can't resolve path {global_name!r} on module {module_name!r}")  # noqa: B904


class _Machine:
    """The state of one load. stack holds what lies above the last mark, and marked what lies below each."""

    def __init__(self, unpickler: Unpickler) -> None:
        self.owner, self.file, self.memo = unpickler, unpickler._file, unpickler.memo
        self.stack: list[Any] = []
        self.marked: list[list[Any]] = []
        self.frame, self.at = b"", 0

    def run(self) -> Any:
        while True:
            if self.at < len(self.frame):
                code = self.frame[self.at]
                self.at += 1
            elif byte := self.file.read(1):
                code = byte[0]
            else:
                raise EOFError("Ran out of input")
            if code == op.STOP[0]:
                return self.pop()
            if push := _PUSHERS.get(code):
                value = push(self)
                self.stack.append(value)
            elif act := _ACTIONS.get(code):
                act(self)
            else:
                shown = chr(code) if 0x20 <= code < 0x7F and chr(code) not in "'\\" else f"\\x{code:02x}"
                raise UnpicklingError(f"invalid load key, '{shown}'.")

    def read(self, size: int) -> bytes:
        data = self.frame[self.at : self.at + size]
        self.at += len(data)
        if len(data) == size:
            return data
        if data:
            raise UnpicklingError("pickle exhausted before end of frame")
        # A chunk at a time, so that a damaged length cannot ask for all of memory.
        chunks = []
        while size:
            chunks.append(self.file.read(min(size, _CHUNK_SIZE)))
            if not chunks[-1]:
                raise UnpicklingError(_TRUNCATED)
            size -= len(chunks[-1])
        return b"".join(chunks)

    def line(self) -> bytes:
        if self.at < len(self.frame):
            data = self.read((self.frame.find(b"\n", self.at) + 1 or len(self.frame)) - self.at)
        else:
            data = self.file.readline()
        if not data.endswith(b"\n"):
            raise UnpicklingError(_TRUNCATED)
        return data[:-1]

    def nonempty_line(self) -> bytes:
        if data := self.line():
            return data
        raise UnpicklingError(_TRUNCATED)

    def number(self, size: int, signed: bool = False) -> int:
        frame, start = self.frame, self.at
        if size > 4 or start + size > len(frame):
            return int.from_bytes(self.read(size), "little", signed=signed)
        self.at, value = start + size, 0
        for i in range(size):
            value |= frame[start + i] << 8 * i
        return value - (1 << 8 * size) if signed and value >> 8 * size - 1 else value

    def counted(self, size: int, name: str = "", signed: bool = False) -> bytes:
        """Read a length, and then that many bytes."""
        count = self.number(size, signed)
        if count < 0:
            raise UnpicklingError(f"{name} pickle has negative byte count")
        if count > sys.maxsize:
            raise OverflowError(f"{name} exceeds system's maximum size of {sys.maxsize} bytes")
        return self.read(count)

    def top(self) -> Any:
        if not self.stack:
            raise UnpicklingError("unexpected MARK found" if self.marked else "unpickling stack underflow")
        return self.stack[-1]

    def pop(self) -> Any:
        self.top()
        return self.stack.pop()

    def pop_several(self, count: int) -> list[Any]:
        return [self.pop() for _ in range(count)][::-1]

    def mark(self) -> None:
        self.marked.append(self.stack)
        self.stack = []

    def pop_to_mark(self) -> list[Any]:
        if not self.marked:
            raise UnpicklingError("could not find MARK")
        items, self.stack = self.stack, self.marked.pop()
        return items

    def protocol(self) -> None:
        self.owner._protocol = version = self.number(1)
        if version > op.HIGHEST_PROTOCOL:
            raise ValueError(f"unsupported pickle protocol: {version}")

    def next_frame(self) -> None:
        data = self.counted(8, "FRAME length")
        if self.at < len(self.frame):
            raise UnpicklingError("beginning of a new frame before end of current frame")
        self.frame, self.at = data, 0

    def get(self, index: int) -> Any:
        if index not in self.memo:
            raise UnpicklingError(f"Memo value not found at index {index}")
        return self.memo[index]

    def put(self, index: int) -> None:
        value = self.top()
        if index < 0:
            raise ValueError("negative PUT argument")
        self.memo[index] = value

    def text_int(self) -> int:
        digits = self.nonempty_line()
        return digits == b"01" if digits in (b"00", b"01") else int(digits)

    def old_string(self, data: bytes) -> str | bytes:
        owner = self.owner
        return data if owner._encoding == "bytes" else data.decode(owner._encoding, owner._errors)

    def quoted_string(self) -> str | bytes:
        from _codecs import escape_decode

        data = self.line()
        if len(data) < 2 or data[0] != data[-1] or data[0] not in b"'\"":
            raise UnpicklingError("the STRING opcode argument must be quoted")
        decoded: Any = escape_decode(data[1:-1])
        return self.old_string(decoded[0])

    def next_buffer(self) -> Any:
        if self.owner._buffers is None:
            raise UnpicklingError("pickle stream refers to out-of-band data but no *buffers* argument was given")
        for buffer in self.owner._buffers:
            return buffer
        raise UnpicklingError("not enough out-of-band buffers")

    def readonly_buffer(self) -> Any:
        buffer = self.pop()
        view = memoryview(buffer)
        return buffer if view.readonly else view.toreadonly()

    def extend(self, items: list[Any]) -> None:
        target = self.top()
        if items and hasattr(target, "extend"):
            target.extend(items)
        else:
            for item in items:
                target.append(item)

    def add_items(self) -> None:
        items = self.pop_to_mark()
        target = self.top()
        for item in items:
            target.add(item)

    def set_items(self, items: list[Any]) -> None:
        target = self.top()
        for key, value in _pairs(items, "SETITEMS"):
            target[key] = value

    def named_global(self, encoding: str = "utf-8") -> Any:
        return self.owner.find_class(self.nonempty_line().decode(encoding), self.nonempty_line().decode(encoding))

    def stack_global(self) -> Any:
        module, name = self.pop_several(2)
        if type(module) is not str or type(name) is not str:
            raise UnpicklingError("STACK_GLOBAL requires str")
        return self.owner.find_class(module, name)

    def extension(self, code: int) -> Any:
        registry: Any = copyreg
        if code <= 0:
            raise UnpicklingError("EXT specifies code <= 0")
        if code not in registry._extension_cache:
            if code not in registry._inverted_registry:
                raise ValueError(f"unregistered extension code {code}")
            registry._extension_cache[code] = self.owner.find_class(*registry._inverted_registry[code])
        return registry._extension_cache[code]

    def text_persistent(self) -> Any:
        pid = self.line()
        if not pid.isascii():
            raise UnpicklingError("persistent IDs in protocol 0 must be ASCII strings")
        return self.owner.persistent_load(pid.decode())

    def reduce(self) -> Any:
        func, args = self.pop_several(2)
        if not isinstance(args, tuple):
            raise TypeError("argument list must be a tuple")
        return func(*args)

    def old_instance(self, named: bool) -> Any:
        args = self.pop_to_mark()
        if not (named or args):
            raise UnpicklingError("unpickling stack underflow")
        cls = self.named_global("ascii") if named else args.pop(0)
        initialised = args or not isinstance(cls, type) or hasattr(cls, "__getinitargs__")
        return cls(*args) if initialised else cls.__new__(cls)

    def build(self) -> None:
        state, slots = self.pop(), None
        target = self.top()
        if hasattr(target, "__setstate__"):
            target.__setstate__(state)
            return
        if isinstance(state, tuple) and len(state) == 2:
            state, slots = state
        if state is not None:
            if not isinstance(state, dict):
                raise UnpicklingError("state is not a dictionary")
            attributes = target.__dict__
            for name, value in state.items():
                attributes[sys.intern(name) if type(name) is str else name] = value
        if slots is not None:
            if not isinstance(slots, dict):
                raise UnpicklingError("slot state is not a dictionary")
            for name, value in slots.items():
                setattr(target, name, value)


def _pairs(items: list[Any], opcode: str) -> Any:
    if len(items) % 2:
        raise UnpicklingError(f"odd number of items for {opcode}")
    return zip(items[::2], items[1::2])


def _new(opcode: str, *operands: Any) -> Any:
    cls, args, kwargs = operands
    for role, value, kind in (("class", cls, type), ("args", args, tuple), ("kwargs", kwargs, dict)):
        if not isinstance(value, kind):
            raise UnpicklingError(f"{opcode} {role} argument must be a {kind.__name__}, not {type(value).__name__}")
    return cls.__new__(cls, *args, **kwargs)


def _text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


def _by_code(table: dict[bytes, Callable[[Any], Any]]) -> dict[int, Callable[[Any], Any]]:
    return {opcode[0]: function for opcode, function in table.items()}


# The opcodes whose result is pushed.
_PUSHERS = _by_code({
    op.NONE: lambda m: None,
    op.NEWTRUE: lambda m: True,
    op.NEWFALSE: lambda m: False,
    op.INT: _Machine.text_int,
    op.BININT: lambda m: m.number(4, True),
    op.BININT1: lambda m: m.number(1),
    op.BININT2: lambda m: m.number(2),
    op.LONG: lambda m: int(m.nonempty_line().removesuffix(b"L")),
    op.LONG1: lambda m: op.decode_long(m.counted(1)),
    op.LONG4: lambda m: op.decode_long(m.counted(4, "LONG", True)),
    op.FLOAT: lambda m: float(m.nonempty_line()),
    op.BINFLOAT: lambda m: unpack(">d", m.read(8))[0],
    op.UNICODE: lambda m: m.line().decode("raw-unicode-escape"),
    op.SHORT_BINUNICODE: lambda m: _text(m.counted(1)),
    op.BINUNICODE: lambda m: _text(m.counted(4)),
    op.BINUNICODE8: lambda m: _text(m.counted(8, "BINUNICODE")),
    op.STRING: _Machine.quoted_string,
    op.SHORT_BINSTRING: lambda m: m.old_string(m.counted(1)),
    op.BINSTRING: lambda m: m.old_string(m.counted(4, "BINSTRING", True)),
    op.SHORT_BINBYTES: lambda m: m.counted(1),
    op.BINBYTES: lambda m: m.counted(4),
    op.BINBYTES8: lambda m: m.counted(8, "BINBYTES"),
    op.BYTEARRAY8: lambda m: bytearray(m.counted(8, "BYTEARRAY8")),
    op.NEXT_BUFFER: _Machine.next_buffer,
    op.READONLY_BUFFER: _Machine.readonly_buffer,
    op.EMPTY_TUPLE: lambda m: (),
    op.TUPLE: lambda m: tuple(m.pop_to_mark()),
    op.TUPLE1: lambda m: (m.pop(),),
    op.TUPLE2: lambda m: tuple(m.pop_several(2)),
    op.TUPLE3: lambda m: tuple(m.pop_several(3)),
    op.EMPTY_LIST: lambda m: [],
    op.LIST: _Machine.pop_to_mark,
    op.EMPTY_DICT: lambda m: {},
    op.DICT: lambda m: dict(_pairs(m.pop_to_mark(), "DICT")),
    op.EMPTY_SET: lambda m: set(),
    op.FROZENSET: lambda m: frozenset(m.pop_to_mark()),
    op.DUP: _Machine.top,
    op.GET: lambda m: m.get(int(m.nonempty_line())),
    op.BINGET: lambda m: m.get(m.number(1)),
    op.LONG_BINGET: lambda m: m.get(m.number(4)),
    op.GLOBAL: _Machine.named_global,
    op.STACK_GLOBAL: _Machine.stack_global,
    op.EXT1: lambda m: m.extension(m.number(1)),
    op.EXT2: lambda m: m.extension(m.number(2)),
    op.EXT4: lambda m: m.extension(m.number(4, True)),
    op.PERSID: _Machine.text_persistent,
    op.BINPERSID: lambda m: m.owner.persistent_load(m.pop()),
    op.REDUCE: _Machine.reduce,
    op.INST: lambda m: m.old_instance(named=True),
    op.OBJ: lambda m: m.old_instance(named=False),
    op.NEWOBJ: lambda m: _new("NEWOBJ", *m.pop_several(2), {}),
    op.NEWOBJ_EX: lambda m: _new("NEWOBJ_EX", *m.pop_several(3)),
})  # fmt: skip

# The other opcodes.
_ACTIONS = _by_code({
    op.PROTO: _Machine.protocol,
    op.FRAME: _Machine.next_frame,
    op.MARK: _Machine.mark,
    op.POP: lambda m: m.pop_to_mark() if m.marked and not m.stack else m.pop(),
    op.POP_MARK: _Machine.pop_to_mark,
    op.PUT: lambda m: m.put(int(m.nonempty_line())),
    op.BINPUT: lambda m: m.put(m.number(1)),
    op.LONG_BINPUT: lambda m: m.put(m.number(4)),
    op.MEMOIZE: lambda m: m.put(len(m.memo)),
    op.APPEND: lambda m: m.extend([m.pop()]),
    op.APPENDS: lambda m: m.extend(m.pop_to_mark()),
    op.SETITEM: lambda m: m.set_items(m.pop_several(2)),
    op.SETITEMS: lambda m: m.set_items(m.pop_to_mark()),
    op.ADDITEMS: _Machine.add_items,
    op.BUILD: _Machine.build,
})  # fmt: skip
