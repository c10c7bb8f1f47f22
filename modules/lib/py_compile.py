"""Check that a source file compiles, and save its code as a .pyc file.

Import reads such a file only where it has no source: krait keeps a cache of its own.
"""

import builtins
import enum
import marshal
import os
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
del TYPE_CHECKING

__all__ = ["compile", "main", "PyCompileError", "PycInvalidationMode"]


class PyCompileError(Exception):
    """A file does not compile. exc_value is the reason."""

    def __init__(self, exc_type: type[BaseException], exc_value: BaseException, file: str, msg: str = "") -> None:
        import traceback

        self.exc_type_name, self.exc_value, self.file = exc_type.__name__, exc_value, file
        report = "".join(traceback.format_exception_only(exc_value))
        self.msg = msg or (report if exc_type is SyntaxError else f"Sorry: {self.exc_type_name}: {exc_value}")
        super().__init__(self.msg, self.exc_type_name, exc_value, file)

    def __str__(self) -> str:
        return self.msg


class PycInvalidationMode(enum.Enum):
    TIMESTAMP = 1
    CHECKED_HASH = 2
    UNCHECKED_HASH = 3


def _header(file: Any, source: bytes, mode: PycInvalidationMode | None) -> bytes:
    """Return the 16 bytes of PEP 552 that tie a .pyc file to its source."""
    if mode in (None, PycInvalidationMode.TIMESTAMP):
        words = [0, int(os.stat(file).st_mtime), len(source)]
        return MAGIC_NUMBER + b"".join([(word % 2**32).to_bytes(4, "little") for word in words])
    return MAGIC_NUMBER + (3 if mode is PycInvalidationMode.CHECKED_HASH else 1).to_bytes(4, "little") + source_hash(source)


def compile(
    file: Any,
    cfile: Any = None,
    dfile: Any = None,
    doraise: bool = False,
    optimize: int = -1,
    invalidation_mode: PycInvalidationMode | None = None,
    quiet: int = 0,
) -> Any:
    """Return the path of the written file, or None after printing why the source is wrong."""
    with open(file, "rb") as stream:
        source = stream.read()
    try:
        code = builtins.compile(source, dfile or file, "exec", dont_inherit=True, optimize=optimize)
    except Exception as cause:
        error = PyCompileError(type(cause), cause, dfile or file)
        if quiet < 2 and doraise:
            raise error from cause
        if quiet < 2:
            print(error, file=sys.stderr)
        return None
    if cfile is None:
        cfile = cache_from_source(file, optimization=None if optimize < 0 else optimize or "")
    if os.path.islink(cfile) or (os.path.exists(cfile) and not os.path.isfile(cfile)):
        raise FileExistsError(f"{cfile} is not a regular file, and writing bytecode to it would make it one")
    os.makedirs(os.path.dirname(cfile) or ".", exist_ok=True)
    with open(cfile, "wb") as output:
        output.write(_header(file, source, invalidation_mode) + marshal.dumps(code))
    return cfile


def main() -> None:
    """Compile the files that the command line names."""
    import argparse

    parser = argparse.ArgumentParser(description="Compile Python source files.")
    parser.add_argument("-q", "--quiet", action="store_true", help="print no errors")
    parser.add_argument("filenames", nargs="+", help="or - to read the names from standard input")
    options = parser.parse_args()
    for name in sys.stdin.read().splitlines() if options.filenames == ["-"] else options.filenames:
        try:
            compile(name, doraise=True)
        except (PyCompileError, OSError) as error:
            parser.exit(1, None if options.quiet else str(error))


if __name__ == "__main__":
    main()
