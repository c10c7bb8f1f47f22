"""Converting objects to bytes and back, in the format that CPython uses."""

import io
from copyreg import dispatch_table  # noqa: F401

from . import _format
from ._format import PickleBuffer, PickleError, PicklingError, UnpicklingError, decode_long, encode_long  # noqa: F401
from ._reader import Unpickler
from ._writer import Pickler, whichmodule  # noqa: F401

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_constants = {name: value for name, value in vars(_format).items() if name.isupper() and name != "TYPE_CHECKING"}
globals().update(_constants)

__all__ = [
    "PickleError",
    "PicklingError",
    "UnpicklingError",
    "Pickler",
    "Unpickler",
    "dump",
    "dumps",
    "load",
    "loads",
    "PickleBuffer",
]
__all__ += sorted(_constants)

format_version = "5.0"
compatible_formats = ["1.0", "1.1", "1.2", "1.3", "2.0", "3.0", "4.0", "5.0"]
bytes_types = (bytes, bytearray)


def dump(
    obj: Any, file: Any, protocol: int | None = None, *, fix_imports: bool = True, buffer_callback: Any = None
) -> None:
    """Write a pickle of obj to a binary file."""
    Pickler(file, protocol, fix_imports, buffer_callback).dump(obj)


def dumps(obj: Any, protocol: int | None = None, *, fix_imports: bool = True, buffer_callback: Any = None) -> bytes:
    """Return a pickle of obj."""
    file = io.BytesIO()
    Pickler(file, protocol, fix_imports, buffer_callback).dump(obj)
    return file.getvalue()


def load(
    file: Any, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: Any = None
) -> Any:
    """Read one pickle from a binary file."""
    return Unpickler(file, fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers).load()


def loads(
    data: Any, /, *, fix_imports: bool = True, encoding: str = "ASCII", errors: str = "strict", buffers: Any = None
) -> Any:
    """Return the object in a pickle."""
    return load(io.BytesIO(data), fix_imports=fix_imports, encoding=encoding, errors=errors, buffers=buffers)


# The names of CPython's second implementation, which programs sometimes ask for.
_Pickler, _Unpickler, _dump, _dumps, _load, _loads = Pickler, Unpickler, dump, dumps, load, loads
