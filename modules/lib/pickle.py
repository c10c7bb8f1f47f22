"""Converting objects to bytes and back, in the format that CPython uses."""

# mypy knows CPython's modules, whose private names differ from krait's.
# mypy: disable-error-code="attr-defined"

import _pickle
from _pickle import (
    PickleBuffer,
    PickleError,
    Pickler,
    PicklingError,
    Unpickler,
    UnpicklingError,
    dump,
    dumps,
    load,
    loads,
)
from copyreg import dispatch_table  # noqa: F401

HIGHEST_PROTOCOL = DEFAULT_PROTOCOL = _pickle._HIGHEST_PROTOCOL
TRUE, FALSE = b"I01\n", b"I00\n"
globals().update(_pickle._opcodes)

__all__ = [
    "PickleError", "PicklingError", "UnpicklingError", "Pickler", "Unpickler", "dump", "dumps", "load", "loads",
    "PickleBuffer", "HIGHEST_PROTOCOL", "DEFAULT_PROTOCOL", "TRUE", "FALSE", *_pickle._opcodes,
]  # fmt: skip

format_version = "5.0"
compatible_formats = ["1.0", "1.1", "1.2", "1.3", "2.0", "3.0", "4.0", "5.0"]
bytes_types = (bytes, bytearray)
encode_long, decode_long, whichmodule = _pickle._encode_long, _pickle._decode_long, _pickle._whichmodule

# The names of CPython's second implementation, which programs sometimes ask for.
_Pickler, _Unpickler, _dump, _dumps, _load, _loads = Pickler, Unpickler, dump, dumps, load, loads


def _getattribute(obj: object, dotted_path: list[str]) -> object:
    """Follow a qualified name from a module, for cloudpickle."""
    for name in dotted_path:
        obj = getattr(obj, name)
    return obj


def _main(args: list[str] | None = None) -> None:
    import argparse
    import pprint
    import sys

    parser = argparse.ArgumentParser(description="display contents of the pickle files", color=True)
    parser.add_argument("pickle_file", nargs="+", help="the pickle file")
    for name in parser.parse_args(args).pickle_file:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            pprint.pprint(load(file))


if __name__ == "__main__":
    _main()
