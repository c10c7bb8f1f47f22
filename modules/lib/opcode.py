"""The names and numbers of krait's opcodes, which are not CPython's."""

from _opcode import opname

__all__ = ["cmp_op", "opname", "opmap", "HAVE_ARGUMENT", "EXTENDED_ARG"]

cmp_op = ("<", "<=", "==", "!=", ">", ">=")
opmap = {name: number for number, name in enumerate(opname)}
# cloudpickle finds the globals that a function uses under CPython's names.
opmap |= {f"{verb.upper()}_GLOBAL": opmap[f"{verb}Global"] for verb in ("Load", "Store")} | {"DELETE_GLOBAL": opmap["DelGlobal"]}
HAVE_ARGUMENT, EXTENDED_ARG = 0, len(opname)  # every instruction has room for all its operands
