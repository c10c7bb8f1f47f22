"""The names and numbers of krait's opcodes, which are not CPython's."""

from _opcode import opname

__all__ = ["cmp_op", "opname", "opmap"]

cmp_op = ("<", "<=", "==", "!=", ">", ">=")
opmap = {name: number for number, name in enumerate(opname)}
