"""What kind of thing an object is."""

import enum
import functools
import sys
import types

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

__name__ = "inspect"  # the __module__ of what follows

__all__ = [
    "ismodule", "isclass", "ismethod", "isfunction", "isbuiltin", "ismethodwrapper", "ismemberdescriptor",
    "isgetsetdescriptor", "isgenerator", "iscoroutine", "isasyncgen", "istraceback", "isframe", "iscode",
    "CO_OPTIMIZED", "CO_NEWLOCALS", "CO_VARARGS", "CO_VARKEYWORDS", "CO_NESTED", "CO_GENERATOR", "CO_NOFREE",
    "CO_COROUTINE", "CO_ITERABLE_COROUTINE", "CO_ASYNC_GENERATOR", "CO_HAS_DOCSTRING", "CO_METHOD",
    "TPFLAGS_IS_ABSTRACT", "BufferFlags", "ispackage", "ismethoddescriptor", "isdatadescriptor", "isroutine",
    "isabstract", "isawaitable", "isgeneratorfunction", "iscoroutinefunction", "isasyncgenfunction",
    "markcoroutinefunction", "unwrap",
]  # fmt: skip

CO_OPTIMIZED = 1 << 0
CO_NEWLOCALS = 1 << 1
CO_VARARGS = 1 << 2
CO_VARKEYWORDS = 1 << 3
CO_NESTED = 1 << 4
CO_GENERATOR = 1 << 5
CO_NOFREE = 1 << 6
CO_COROUTINE = 1 << 7
CO_ITERABLE_COROUTINE = 1 << 8
CO_ASYNC_GENERATOR = 1 << 9
CO_HAS_DOCSTRING = 1 << 26
CO_METHOD = 1 << 27
TPFLAGS_IS_ABSTRACT = 1 << 20

BufferFlags = enum.IntFlag(  # type: ignore[misc]
    "BufferFlags",
    dict(
        SIMPLE=0x0, WRITABLE=0x1, FORMAT=0x4, ND=0x8, STRIDES=0x18, C_CONTIGUOUS=0x38, F_CONTIGUOUS=0x58,
        ANY_CONTIGUOUS=0x98, INDIRECT=0x118, CONTIG=0x9, CONTIG_RO=0x8, STRIDED=0x19, STRIDED_RO=0x18, RECORDS=0x1d,
        RECORDS_RO=0x1c, FULL=0x11d, FULL_RO=0x11c, READ=0x100, WRITE=0x200,
    ),
    module="inspect",
)  # fmt: skip

_COROUTINE_MARK = object()


def ismodule(object: Any) -> bool:
    return isinstance(object, types.ModuleType)


def isclass(object: Any) -> bool:
    return isinstance(object, type)


def ismethod(object: Any) -> bool:
    return isinstance(object, types.MethodType)


def isfunction(object: Any) -> bool:
    return isinstance(object, types.FunctionType)


def isbuiltin(object: Any) -> bool:
    return isinstance(object, types.BuiltinFunctionType)


def ismethodwrapper(object: Any) -> bool:
    return isinstance(object, types.MethodWrapperType)


def ismemberdescriptor(object: Any) -> bool:
    return isinstance(object, types.MemberDescriptorType)


def isgetsetdescriptor(object: Any) -> bool:
    return isinstance(object, types.GetSetDescriptorType)


def isgenerator(object: Any) -> bool:
    return isinstance(object, types.GeneratorType)


def iscoroutine(object: Any) -> bool:
    return isinstance(object, types.CoroutineType)


def isasyncgen(object: Any) -> bool:
    return isinstance(object, types.AsyncGeneratorType)


def istraceback(object: Any) -> bool:
    return isinstance(object, types.TracebackType)


def isframe(object: Any) -> bool:
    return isinstance(object, types.FrameType)


def iscode(object: Any) -> bool:
    return isinstance(object, types.CodeType)


def ispackage(object: Any) -> bool:
    return ismodule(object) and hasattr(object, "__path__")


def isdatadescriptor(object: Any) -> bool:
    return not isclass(object) and (hasattr(type(object), "__set__") or hasattr(type(object), "__delete__"))


def ismethoddescriptor(object: Any) -> bool:
    """Tell whether an object binds like a method, without being a Python function or method."""
    if isinstance(object, type | types.MethodType | types.FunctionType):
        return False
    return hasattr(type(object), "__get__") and not isdatadescriptor(object)


def isroutine(object: Any) -> bool:
    return any(test(object) for test in (isfunction, ismethod, isbuiltin, ismethodwrapper, ismethoddescriptor))


def isabstract(object: Any) -> bool:
    if not isclass(object):
        return False
    if hasattr(object, "__abstractmethods__"):
        return bool(object.__abstractmethods__)
    # The class is still being made, as in __init_subclass__.
    values = (getattr(object, name, None) for name in dir(object))
    return hasattr(type(object), "register") and any(getattr(v, "__isabstractmethod__", False) for v in values)


def isawaitable(object: Any) -> bool:
    if isgenerator(object):
        return bool(object.gi_code.co_flags & CO_ITERABLE_COROUTINE)
    return getattr(type(object), "__await__", None) is not None


def _innermost(function: Any) -> Any:
    """Look through bound methods and partial applications."""
    while True:
        if ismethod(function):
            function = function.__func__
        elif isinstance(function, functools.partial | functools.partialmethod):
            function = function.func
        elif isinstance(source := getattr(function, "__partialmethod__", None), functools.partialmethod):
            function = source
        else:
            return function


def _has_flag(obj: Any, flag: int) -> bool:
    code = getattr(_innermost(obj), "__code__", None)
    return not isclass(obj) and isinstance(code, types.CodeType) and bool(code.co_flags & flag)


def isgeneratorfunction(obj: Any) -> bool:
    return _has_flag(obj, CO_GENERATOR)


def isasyncgenfunction(obj: Any) -> bool:
    return _has_flag(obj, CO_ASYNC_GENERATOR)


def iscoroutinefunction(obj: Any) -> bool:
    return _has_flag(obj, CO_COROUTINE) or getattr(_innermost(obj), "_is_coroutine_mark", None) is _COROUTINE_MARK


def markcoroutinefunction(func: Any) -> Any:
    """Make iscoroutinefunction accept a plain function that returns a coroutine."""
    func = getattr(func, "__func__", func)
    func._is_coroutine_mark = _COROUTINE_MARK
    return func


def unwrap(func: Any, *, stop: Callable[[Any], object] | None = None) -> Any:
    """Follow __wrapped__ to its end, or to the first wrapper that stop accepts."""
    inner = func
    for _ in range(sys.getrecursionlimit()):
        if isclass(inner) or not hasattr(inner, "__wrapped__") or (stop and stop(inner)):
            return inner
        inner = inner.__wrapped__
    raise ValueError(f"wrapper loop when unwrapping {func!r}")
