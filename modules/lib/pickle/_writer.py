"""Writing pickles.

A method that saves an object with parts is a generator, which yields the generator
of each part that has parts in turn. Pickler.dump runs them on a stack of its own,
so that depth is not bound by the recursion limit.
"""

import copyreg
import sys
from _struct import pack
from itertools import batched
from types import FunctionType

from . import _format as op
from ._format import PickleBuffer, PicklingError, follow, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable
    from typing import Any

    Parts = Generator[Any]

_FRAME_SIZE = 64 * 1024
_BATCH_SIZE = 1000
# By default this allows 50,000 levels. CPython runs out of stack between 20,000 and 40,000.
_LEVELS_PER_RECURSION = 50
_DONE: Any = object()


def whichmodule(obj: Any, name: str) -> Any:
    """Return the name of the module in which obj is found under name."""
    if "<locals>" in name.split("."):
        raise PicklingError(f"Can't pickle local object {obj!r}")
    module = getattr(obj, "__module__", None)
    if module is None:
        for module, candidate in list(sys.modules.items()):
            try:
                if module not in ("__main__", "__mp_main__") and follow(candidate, name) is obj:
                    return module
            except AttributeError:
                pass
        module = "__main__"
    try:
        __import__(module)
        found = follow(sys.modules[module], name)
    except AttributeError:
        raise PicklingError(f"Can't pickle {obj!r}: it's not found as {module}.{name}")  # noqa: B904
    except (ImportError, ValueError, KeyError) as error:
        raise PicklingError(f"Can't pickle {obj!r}: {error}")  # noqa: B904
    if found is not obj:
        raise PicklingError(f"Can't pickle {obj!r}: it's not the same object as {module}.{name}")
    return module


def _note(error: BaseException, whole: Any, role: str) -> None:
    if not isinstance(error, GeneratorExit | RecursionError):
        error.add_note(f"when serializing {type_name(whole)} {role}")


class Pickler:
    """Writes pickles to a binary file."""

    __module__ = "_pickle"
    _write: Any = None
    _busy = False

    def __init__(
        self, file: Any, protocol: int | None = None, fix_imports: bool = True, buffer_callback: Any = None
    ) -> None:
        self._check_idle()
        protocol = op.DEFAULT_PROTOCOL if protocol is None else op.HIGHEST_PROTOCOL if protocol < 0 else protocol
        if protocol > op.HIGHEST_PROTOCOL:
            raise ValueError(f"pickle protocol must be <= {op.HIGHEST_PROTOCOL}")
        if not hasattr(file, "write"):
            raise TypeError("file must have a 'write' attribute")
        if buffer_callback is not None and protocol < 5:
            raise ValueError("buffer_callback needs protocol >= 5")
        self._write, self._protocol, self._buffer_callback = file.write, protocol, buffer_callback
        self._fix_imports = fix_imports and protocol < 3
        self._out = bytearray()
        self.memo: dict[int, tuple[int, Any]] = {}
        self.bin, self.fast = int(protocol > 0), 0

    def clear_memo(self) -> None:
        """Forget the objects that have been written, so that they are written in full again."""
        self.memo.clear()

    def persistent_id(self, obj: Any, /) -> Any:
        """Return what stands for obj in the pickle, or None to pickle it."""
        return None

    def dump(self, obj: Any, /) -> None:
        """Write a pickle of obj."""
        if self._write is None:
            raise PicklingError(f"Pickler.__init__() was not called by {type(self).__name__}.__init__()")
        self._check_idle()
        self._busy = True
        try:
            self._out.clear()
            if self._protocol >= 2:
                self._write(op.PROTO + bytes([self._protocol]))
            self._run(obj)
            self._out += op.STOP
            self._flush()
        finally:
            self._busy = False

    def _check_idle(self) -> None:
        if self._busy:
            raise RuntimeError("Pickler object is already used")

    def _run(self, obj: Any) -> None:
        self._has_ids = getattr(self.persistent_id, "__func__", None) is not Pickler.persistent_id
        stack = [parts] if (parts := self._begin(obj)) else []
        error: BaseException | None = None
        max_depth = _LEVELS_PER_RECURSION * sys.getrecursionlimit()
        while stack:
            try:
                parts = next(stack[-1], _DONE) if error is None else stack[-1].throw(error)
            except BaseException as raised:
                parts, error = _DONE, raised
            if parts is _DONE:
                stack.pop()
            elif len(stack) > max_depth:
                error = RecursionError("maximum recursion depth exceeded while pickling an object")
            elif parts is not None:
                stack.append(parts)
        if error is not None:
            raise error

    def _begin(self, obj: Any) -> Parts | None:
        """Save obj, or return the generator that will."""
        if len(self._out) >= _FRAME_SIZE:
            self._flush()
        pid = self.persistent_id(obj) if self._has_ids else None
        return self._save(obj) if pid is None else self._save_persistent(pid)

    def _part(self, part: Any, whole: Any, role: str) -> Parts:
        """Save a part, and say where it was if that fails."""
        try:
            yield self._begin(part)
        except BaseException as error:
            _note(error, whole, role)
            raise

    def _elements(self, items: Iterable[Any], whole: Any, first: int = 0) -> Parts:
        for index, item in enumerate(items, first):
            try:
                if parts := self._begin(item):
                    yield parts
            except BaseException as error:
                _note(error, whole, "element" if isinstance(whole, set | frozenset) else f"item {index}")
                raise

    def _flush(self) -> None:
        data = bytes(self._out)
        self._out.clear()
        self._write(op.FRAME + pack("<Q", len(data)) + data if self._protocol >= 4 and len(data) >= 4 else data)

    def _numbered(self, text: bytes, short: bytes, long: bytes, n: int) -> None:
        self._out += b"%b%d\n" % (text, n) if not self.bin else short + bytes([n]) if n < 256 else long + pack("<I", n)

    def _remember(self, obj: Any) -> None:
        if self.fast:
            return
        if self._protocol >= 4:
            self._out += op.MEMOIZE
        else:
            self._numbered(op.PUT, op.BINPUT, op.LONG_BINPUT, len(self.memo))
        self.memo[id(obj)] = len(self.memo), obj

    def _recall(self, obj: Any) -> None:
        self._numbered(op.GET, op.BINGET, op.LONG_BINGET, self.memo[id(obj)][0])

    def _save_persistent(self, pid: Any) -> Parts:
        if self.bin:
            yield from self._save(pid) or ()
            self._out += op.BINPERSID
        elif str(pid).isascii():
            self._out += op.PERSID + str(pid).encode() + b"\n"
        else:
            raise PicklingError("persistent IDs in protocol 0 must be ASCII strings")

    def _save(self, obj: Any) -> Parts | None:
        kind, out = type(obj), self._out
        if kind is int:
            self._save_int(obj)
        elif kind is float:
            out += pack(">cd", op.BINFLOAT, obj) if self.bin else b"%b%a\n" % (op.FLOAT, obj)
        elif obj is None:
            out += op.NONE
        elif kind is bool:
            out += ((op.FALSE, op.TRUE), (op.NEWFALSE, op.NEWTRUE))[self._protocol >= 2][obj]
        elif id(obj) in self.memo:
            self._recall(obj)
        else:
            parts: Parts | None = _SAVERS.get(kind, Pickler._save_object)(self, obj)
            return parts
        return None

    def _save_int(self, n: int) -> None:
        out = self._out
        if not -(1 << 31) <= n < 1 << 31:
            if self._protocol < 2:
                out += b"%b%dL\n" % (op.LONG, n)
            else:
                data = op.encode_long(n)
                out += (op.LONG1 + bytes([len(data)]) if len(data) < 256 else op.LONG4 + pack("<i", len(data))) + data
        elif not self.bin:
            out += b"%b%d\n" % (op.INT, n)
        elif 0 <= n < 1 << 8:
            out += op.BININT1
            out.append(n)
        else:
            out += pack("<cH", op.BININT2, n) if 0 <= n < 1 << 16 else pack("<ci", op.BININT, n)

    def _save_counted(self, obj: Any, data: Any, short: bytes | None, medium: bytes | None, long: bytes) -> None:
        """Write data after the first opcode that can hold its length."""
        size = len(data)
        if short and size < 1 << 8:
            header = short + bytes([size])
        elif medium and size < 1 << 32:
            header = medium + pack("<I", size)
        elif self._protocol >= 4:
            header = long + pack("<Q", size)
        else:
            raise OverflowError("serializing an object larger than 4 GiB requires pickle protocol 4 or higher")
        if size < _FRAME_SIZE:
            self._out += header + data
        else:
            self._flush()
            self._write(header)
            self._write(data)
        self._remember(obj)

    def _save_str(self, text: str) -> None:
        if self.bin:
            short = op.SHORT_BINUNICODE if self._protocol >= 4 else None
            self._save_counted(text, text.encode("utf-8", "surrogatepass"), short, op.BINUNICODE, op.BINUNICODE8)
        else:
            escaped = text.translate({ord(char): f"\\u{ord(char):04x}" for char in "\\\0\n\r\x1a"})
            self._out += op.UNICODE + escaped.encode("raw-unicode-escape") + b"\n"
            self._remember(text)

    def _save_bytes(self, data: bytes) -> Parts | None:
        if self._protocol >= 3:
            self._save_counted(data, data, op.SHORT_BINBYTES, op.BINBYTES, op.BINBYTES8)
            return None
        from _codecs import encode

        return self._save_reduction(data, *((encode, (data.decode("latin1"), "latin1")) if data else (bytes, ())))

    def _save_bytearray(self, data: bytearray) -> Parts | None:
        if self._protocol >= 5:
            self._save_counted(data, data, None, None, op.BYTEARRAY8)
            return None
        return self._save_reduction(data, bytearray, (bytes(data),) if data else ())

    def _save_buffer(self, buffer: PickleBuffer) -> None:
        if self._protocol < 5:
            raise PicklingError("PickleBuffer can only be pickled with protocol >= 5")
        with memoryview(buffer) as view:
            if not view.contiguous:
                raise PicklingError("PickleBuffer can not be pickled when pointing to a non-contiguous buffer")
            if self._buffer_callback is not None and not self._buffer_callback(buffer):
                self._out += op.NEXT_BUFFER + op.READONLY_BUFFER * view.readonly
            elif view.readonly:
                self._save_counted(buffer, view.tobytes("A"), op.SHORT_BINBYTES, op.BINBYTES, op.BINBYTES8)
            else:
                self._save_counted(buffer, view.tobytes("A"), None, None, op.BYTEARRAY8)

    def _finish(self, obj: Any, build: bytes, discard: bytes) -> None:
        """End an object that is built after its parts, unless it is among them and so is built already."""
        if id(obj) in self.memo:
            self._out += discard
            self._recall(obj)
        else:
            self._out += build
            self._remember(obj)

    def _save_tuple(self, items: tuple[Any, ...]) -> Parts:
        size = len(items)
        if not size:
            self._out += op.EMPTY_TUPLE if self.bin else op.MARK + op.TUPLE
        elif size <= 3 and self._protocol >= 2:
            yield from self._elements(items, items)
            self._finish(items, (op.TUPLE1, op.TUPLE2, op.TUPLE3)[size - 1], op.POP * size)
        else:
            self._out += op.MARK
            yield from self._elements(items, items)
            self._finish(items, op.TUPLE, op.POP_MARK if self.bin else op.POP * (size + 1))

    def _save_frozenset(self, items: frozenset[Any]) -> Parts:
        if self._protocol < 4:
            yield from self._save_reduction(items, frozenset, (list(items),))
        else:
            self._out += op.MARK
            yield from self._elements(items, items)
            self._finish(items, op.FROZENSET, op.POP_MARK)

    def _save_set(self, items: set[Any]) -> Parts:
        if self._protocol < 4:
            yield from self._save_reduction(items, set, (list(items),))
            return
        self._out += op.EMPTY_SET
        self._remember(items)
        for batch in batched(items, _BATCH_SIZE):
            self._out += op.MARK
            yield from self._elements(batch, items)
            self._out += op.ADDITEMS

    def _save_list(self, items: list[Any]) -> Parts:
        self._out += op.EMPTY_LIST if self.bin else op.MARK + op.LIST
        self._remember(items)
        return self._append(items, items)

    def _save_dict(self, items: dict[Any, Any]) -> Parts:
        self._out += op.EMPTY_DICT if self.bin else op.MARK + op.DICT
        self._remember(items)
        return self._set_items(items, items.items())

    def _batches(self, whole: Any, items: Iterable[Any], one: bytes, many: bytes) -> Generator[tuple[Any, ...]]:
        """Yield the items in batches, writing around each the opcodes that add it."""
        always_marked = self.bin and type(whole) in (list, dict) and len(whole) > 1
        for batch in batched(items, _BATCH_SIZE if self.bin else 1):
            marked = always_marked or len(batch) > 1
            self._out += op.MARK * marked
            yield batch
            self._out += many if marked else one

    def _append(self, whole: Any, items: Iterable[Any]) -> Parts:
        count = 0
        for batch in self._batches(whole, items, op.APPEND, op.APPENDS):
            yield from self._elements(batch, whole, count)
            count += len(batch)

    def _set_items(self, whole: Any, pairs: Iterable[Any]) -> Parts:
        for batch in self._batches(whole, pairs, op.SETITEM, op.SETITEMS):
            for pair in batch:
                if not isinstance(pair, tuple) or len(pair) != 2:
                    raise TypeError("dict items iterator must return 2-tuples")
                if parts := self._begin(pair[0]):
                    yield parts
                try:
                    if parts := self._begin(pair[1]):
                        yield parts
                except BaseException as error:
                    _note(error, whole, f"item {pair[0]!r}")
                    raise

    def _reduce(self, obj: Any) -> Any:
        """Return a reduction of obj, or the name under which it is a global."""
        if hasattr(self, "reducer_override") and (reduction := self.reducer_override(obj)) is not NotImplemented:
            return reduction
        kind = type(obj)
        if kind is type:
            singletons = [value for value in (None, NotImplemented, ...) if type(value) is obj]
            return (type, (singletons[0],)) if singletons else obj.__qualname__
        if kind is FunctionType:
            return obj.__qualname__
        try:
            reducer = getattr(self, "dispatch_table", copyreg.dispatch_table)[kind]
        except KeyError:
            pass
        else:
            return reducer(obj)
        if issubclass(kind, type):
            return obj.__qualname__
        if hasattr(obj, "__reduce_ex__"):
            return obj.__reduce_ex__(self._protocol)
        if hasattr(obj, "__reduce__"):
            return obj.__reduce__()
        raise PicklingError(f"Can't pickle {type_name(obj)} object")

    def _save_object(self, obj: Any) -> Parts:
        reduction = self._reduce(obj)
        if isinstance(reduction, str):
            yield from self._save_global(obj, reduction)
            return
        try:
            if not isinstance(reduction, tuple):
                raise PicklingError(f"__reduce__ must return a string or tuple, not {type_name(reduction)}")
            if not 2 <= len(reduction) <= 6:
                raise PicklingError("tuple returned by __reduce__ must contain 2 through 6 elements")
            yield from self._save_reduction(obj, *reduction)
        except BaseException as error:
            _note(error, obj, "object")
            raise

    def _save_global(self, obj: Any, name: str) -> Parts:
        module = whichmodule(obj, name)
        code = copyreg._extension_registry.get((module, name)) if self._protocol >= 2 else None  # type: ignore[attr-defined]
        if code is not None:
            if not 0 < code < 1 << 31:
                raise RuntimeError(f"extension code {code} is out of range")
            self._out += (
                op.EXT1 + pack("<B", code)
                if code < 1 << 8
                else op.EXT2 + pack("<H", code)
                if code < 1 << 16
                else op.EXT4 + pack("<i", code)
            )
            return
        if self._protocol >= 4:
            yield self._begin(module)
            yield self._begin(name)
            self._out += op.STACK_GLOBAL
        else:
            # Old protocols reach a nested name through calls of getattr.
            name, *attributes = name.split(".")
            for _ in attributes:
                yield self._begin(getattr)
                self._out += op.MARK * (self._protocol < 2)
            self._out += op.GLOBAL + self._global_lines(module, name)
            for attribute in attributes:
                yield self._begin(attribute)
                self._out += (op.TUPLE if self._protocol < 2 else op.TUPLE2) + op.REDUCE
        self._remember(obj)

    def _global_lines(self, module: str, name: str) -> bytes:
        if self._fix_imports:
            from _compat_pickle import REVERSE_IMPORT_MAPPING, REVERSE_NAME_MAPPING

            module, name = REVERSE_NAME_MAPPING.get((module, name), (REVERSE_IMPORT_MAPPING.get(module, module), name))
        lines = b""
        for role, text in (("module", module), ("global", name)):
            try:
                lines += text.encode("utf-8" if self._protocol == 3 else "ascii") + b"\n"
            except UnicodeEncodeError:
                raise PicklingError(f"can't pickle {role} identifier {text!r} using pickle protocol {self._protocol}")  # noqa: B904
        return lines

    def _save_construction(self, obj: Any, func: Any, args: tuple[Any, ...]) -> Parts:
        name = getattr(func, "__name__", "") if self._protocol >= 2 else ""
        if name not in ("__newobj__", "__newobj_ex__"):
            yield from self._part(func, obj, "reconstructor")
            yield from self._part(args, obj, "reconstructor arguments")
            self._out += op.REDUCE
            return
        cls, args, kwargs = _new_arguments(obj, name, args)
        if kwargs is not None and self._protocol < 4:
            from functools import partial

            yield from self._part(partial(cls.__new__, cls, *args, **kwargs), obj, "reconstructor")
            yield self._begin(())
            self._out += op.REDUCE
            return
        yield from self._part(cls, obj, "class")
        yield from self._part(args, obj, "__new__ arguments")
        if kwargs is not None:
            yield from self._part(kwargs, obj, "__new__ arguments")
        self._out += op.NEWOBJ if kwargs is None else op.NEWOBJ_EX

    def _save_reduction(
        self,
        obj: Any,
        func: Any,
        args: Any,
        state: Any = None,
        items: Any = None,
        pairs: Any = None,
        state_setter: Any = None,
    ) -> Parts:
        for ordinal, value, valid, wanted in (
            ("first", func, callable(func), "callable"),
            ("second", args, isinstance(args, tuple), "a tuple"),
            ("fourth", items, items is None or hasattr(items, "__next__"), "an iterator"),
            ("fifth", pairs, pairs is None or hasattr(pairs, "__next__"), "an iterator"),
            ("sixth", state_setter, state_setter is None or callable(state_setter), "callable"),
        ):
            if not valid:
                raise PicklingError(
                    f"{ordinal} item of the tuple returned by __reduce__ must be {wanted}, not {type_name(value)}"
                )
        yield from self._save_construction(obj, func, args)
        self._finish(obj, b"", op.POP)
        if items is not None:
            yield from self._append(obj, items)
        if pairs is not None:
            yield from self._set_items(obj, pairs)
        if state is not None and state_setter is not None:
            yield from self._part(state_setter, obj, "state setter")
            yield self._begin(obj)
        if state is not None:
            yield from self._part(state, obj, "state")
            self._out += op.BUILD if state_setter is None else op.TUPLE2 + op.REDUCE + op.POP


def _new_arguments(obj: Any, name: str, args: tuple[Any, ...]) -> tuple[Any, Any, Any]:
    """Check the arguments of __newobj__ or __newobj_ex__, and return the class, the positional ones and any keywords."""
    extended = name == "__newobj_ex__"
    if len(args) != 3 if extended else not args:
        raise PicklingError(f"{name} expected {'3 arguments' if extended else 'at least 1 argument'}, got {len(args)}")
    checks = zip(
        ("first", "second", "third"), args, (type, tuple, dict) if extended else (type,), ("class", "tuple", "dict")
    )
    for ordinal, arg, kind, wanted in checks:
        if not isinstance(arg, kind):
            raise PicklingError(f"{ordinal} argument to {name}() must be a {wanted}, not {type_name(arg)}")
    if args[0] is not obj.__class__:
        raise PicklingError(f"first argument to {name}() must be {obj.__class__!r}, not {args[0]!r}")
    return (args[0], args[1], args[2]) if extended else (args[0], args[1:], None)


_SAVERS: dict[type, Any] = {
    str: Pickler._save_str, bytes: Pickler._save_bytes, bytearray: Pickler._save_bytearray, PickleBuffer: Pickler._save_buffer,
    tuple: Pickler._save_tuple, list: Pickler._save_list, dict: Pickler._save_dict, set: Pickler._save_set,
    frozenset: Pickler._save_frozenset,
}  # fmt: skip
