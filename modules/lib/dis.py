"""A disassembler for krait's register bytecode."""

import _opcode
import sys
from collections import namedtuple
from opcode import EXTENDED_ARG, HAVE_ARGUMENT, cmp_op, opmap, opname
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any
del TYPE_CHECKING

__all__ = [
    "code_info", "dis", "disassemble", "distb", "disco", "findlinestarts", "show_code", "get_instructions",
    "Instruction", "Bytecode", "cmp_op", "opname", "opmap", "HAVE_ARGUMENT", "EXTENDED_ARG",
]  # fmt: skip

COMPILER_FLAG_NAMES = {
    0x1: "OPTIMIZED", 0x2: "NEWLOCALS", 0x4: "VARARGS", 0x8: "VARKEYWORDS", 0x10: "NESTED", 0x20: "GENERATOR",
    0x40: "NOFREE", 0x80: "COROUTINE", 0x100: "ITERABLE_COROUTINE", 0x200: "ASYNC_GENERATOR",
    0x4000000: "HAS_DOCSTRING", 0x8000000: "METHOD",
}  # fmt: skip

Positions = namedtuple("Positions", "lineno end_lineno col_offset end_col_offset", defaults=(None, None, None, None))

# arg holds the operands A, B and C, and argval the name among them, if any.
# As in f_lasti, an offset counts two for each instruction.
Instruction = namedtuple(
    "Instruction", "opname opcode arg argval argrepr offset starts_line line_number positions jump_target is_jump_target"
)


def _code_of(x: Any) -> CodeType:
    x = getattr(x, "__func__", x)
    for attribute in ("__code__", "gi_code", "ag_code", "cr_code"):
        x = getattr(x, attribute, x)
    if isinstance(x, str):
        try:
            x = compile(x, "<disassembly>", "eval")
        except SyntaxError:
            x = compile(x, "<disassembly>", "exec")
    if not isinstance(x, CodeType):
        raise TypeError(f"don't know how to disassemble {type(x).__name__} objects")
    return x


def dis(x: Any = None, *, file: Any = None, **options: Any) -> None:
    """Print the instructions of some code, or of the functions in a class or a module."""
    if x is None:
        distb(file=file)
    elif isinstance(x, type | type(sys)):
        for name, member in sorted(vars(x).items()):
            if hasattr(getattr(member, "__func__", member), "__code__") or isinstance(member, type):
                print(f"Disassembly of {name}:", file=file)
                dis(member, file=file)
                print(file=file)
    else:
        disassemble(_code_of(x), file=file)


def disassemble(co: CodeType, lasti: int = -1, *, file: Any = None, **options: Any) -> None:
    """Print the instructions of a code object."""
    print(_opcode.listing(co), end="", file=file)  # type: ignore[attr-defined]


disco = disassemble


def distb(tb: Any = None, *, file: Any = None, **options: Any) -> None:
    """Print the instructions of the innermost frame of a traceback, by default the last one."""
    tb = tb or getattr(getattr(sys, "last_exc", None), "__traceback__", None)
    if tb is None:
        raise RuntimeError("no last traceback to disassemble")
    while tb.tb_next:
        tb = tb.tb_next
    disassemble(tb.tb_frame.f_code, file=file)


def get_instructions(x: Any, *, first_line: int | None = None, **options: Any) -> Iterator[Instruction]:
    """Yield an Instruction for each instruction of some code."""
    code = _code_of(x)
    rows = _opcode.instructions(code)  # type: ignore[attr-defined]
    targets, starts = {row[3] for row in rows}, dict(findlinestarts(code))
    shift = 0 if first_line is None else first_line - code.co_firstlineno
    for pc, ((op, operands, text, target, name), at) in enumerate(zip(rows, code.co_positions())):
        jump = None if target is None else 2 * target
        line = (at[0] or 0) + shift
        yield Instruction(
            opname[op],
            op,
            operands,
            name,
            text.partition(" ")[2],
            2 * pc,
            2 * pc in starts,
            line,
            Positions(*at),
            jump,
            pc in targets,
        )


def findlinestarts(code: CodeType) -> Iterator[tuple[int, int | None]]:
    """Yield (offset, line) wherever the line changes."""
    previous: Any = False
    for start, _, line in code.co_lines():
        if line != previous:
            yield start, line
        previous = line


def pretty_flags(flags: int) -> str:
    """Return the names of the bits of co_flags."""
    bits = [1 << i for i in range(flags.bit_length()) if flags >> i & 1]
    return ", ".join(COMPILER_FLAG_NAMES.get(bit, hex(bit)) for bit in bits) or "0x0"


def code_info(x: Any) -> str:
    """Return a description of a code object."""
    code = _code_of(x)
    facts = {
        "Name": code.co_name, "Filename": code.co_filename, "Argument count": code.co_argcount,
        "Positional-only arguments": code.co_posonlyargcount, "Kw-only arguments": code.co_kwonlyargcount,
        "Number of locals": code.co_nlocals, "Stack size": code.co_stacksize, "Flags": pretty_flags(code.co_flags),
    }  # fmt: skip
    tables: dict[str, Any] = {
        "Constants": [*map(repr, code.co_consts)], "Names": code.co_names, "Variable names": code.co_varnames,
        "Free variables": code.co_freevars, "Cell variables": code.co_cellvars,
    }  # fmt: skip
    lines = [f"{label + ':':18} {value}" for label, value in facts.items()]
    for label, items in tables.items():
        if items:
            lines += [f"{label}:", *(f"{i:4}: {item}" for i, item in enumerate(items))]
    return "\n".join(lines)


def show_code(co: Any, *, file: Any = None) -> None:
    """Print code_info(co)."""
    print(code_info(co), file=file)


class Bytecode:
    """The instructions of some code, as an iterable."""

    def __init__(self, x: Any, *, first_line: int | None = None, **options: Any) -> None:
        self.codeobj = _code_of(x)
        self.first_line = self.codeobj.co_firstlineno if first_line is None else first_line

    def __iter__(self) -> Iterator[Instruction]:
        return get_instructions(self.codeobj, first_line=self.first_line)

    def info(self) -> str:
        return code_info(self.codeobj)

    def dis(self) -> str:
        return str(_opcode.listing(self.codeobj))  # type: ignore[attr-defined]


if __name__ == "__main__":
    for path in sys.argv[1:]:
        with open(path, "rb") as source:
            dis(compile(source.read(), path, "exec"))
