package vm

import (
	"fmt"
	"reflect"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// CodeType is the type of code objects.
//
//krait:type Code
var CodeType = &py.Type{Name: "code", Flags: py.Weakrefable}

// offsetUnit is the size that programs see for an instruction. It is CPython's,
// because they index co_positions() with tb_lasti // 2.
const offsetUnit = 2

//krait:slot code.Repr
func codeRepr(c *Code) *py.Str {
	return py.NewStr(fmt.Sprintf("<code object %s at %#x, file \"%s\", line %d>", c.Name, py.Address(c.Value()), c.Filename, c.FirstLine))
}

//krait:slot code.Hash
func codeHash(c *Code) int64 { return py.NewStr(c.Name).Hash()&^1 ^ int64(c.FirstLine)<<1 }

//krait:slot code.Compare
func codeCompare(c *Code, other py.Value, op py.CompareOp) py.Value {
	if other.Type() != CodeType || op != py.Eq && op != py.Ne {
		return py.NotImplemented
	}
	return py.Bool((c.Value() == other || sameCode(c.Code, py.Cast[Code](other).Code)) == (op == py.Eq))
}

// sameCode ignores where the code objects came from.
func sameCode(x, y *bc.Code) bool {
	a, b := *x.Expand(), *y.Expand()
	a.Filename, a.QualName, a.Consts, b.Consts = b.Filename, b.QualName, nil, nil
	return reflect.DeepEqual(a, b) && slices.EqualFunc(x.Consts, y.Consts, func(c, d any) bool {
		inner, isCode := c.(*bc.Code)
		if other, ok := d.(*bc.Code); ok && isCode {
			return sameCode(inner, other)
		}
		return reflect.DeepEqual(c, d)
	})
}

//krait:getter code.co_name
func codeName(c *Code) string { return c.Name }

//krait:getter code.co_qualname
func codeQualName(c *Code) string { return c.QualName }

//krait:getter code.co_filename
func codeFilename(c *Code) string { return c.Filename }

//krait:getter code.co_firstlineno
func codeFirstLine(c *Code) int { return int(c.FirstLine) }

//krait:getter code.co_flags
func codeFlags(c *Code) int { return int(c.Flags) }

//krait:getter code.co_argcount
func codeArgCount(c *Code) int { return int(c.ArgCount) }

//krait:getter code.co_posonlyargcount
func codePosOnlyCount(c *Code) int { return int(c.PosOnlyCount) }

//krait:getter code.co_kwonlyargcount
func codeKwOnlyCount(c *Code) int { return int(c.KwOnlyCount) }

//krait:getter code.co_stacksize
func codeStackSize(c *Code) int { return int(c.NumRegs) - len(c.Locals) }

//krait:getter code.co_nlocals
func codeNumLocals(c *Code) int { return codeVarNames(c).N }

func (c *Code) isOfKind(reg int, kind bc.LocalKind) bool {
	return c.Locals[reg].Kind == kind || kind == bc.PlainVar && reg < c.NumParams()
}

func (c *Code) namesOfKind(kind bc.LocalKind) []string {
	var names []string
	for reg, local := range c.Locals {
		if c.isOfKind(reg, kind) && !slices.Contains(names, local.Name) {
			names = append(names, local.Name)
		}
	}
	return names
}

//krait:getter code.co_varnames
func codeVarNames(c *Code) *py.Tuple { return nameTuple(c.namesOfKind(bc.PlainVar)) }

//krait:getter code.co_cellvars
func codeCellVars(c *Code) *py.Tuple { return nameTuple(c.namesOfKind(bc.CellVar)) }

//krait:getter code.co_freevars
func codeFreeVars(c *Code) *py.Tuple { return nameTuple(c.namesOfKind(bc.FreeVar)) }

//krait:getter code.co_names
func codeNames(c *Code) *py.Tuple { return nameTuple(c.Expand().Names) }

//krait:getter code.co_consts
func codeConsts(t *py.Thread, c *Code) *py.Tuple {
	c.Load(ThreadOf(t))
	return py.NewTuple(c.Values...)
}

// codeBytes gives each instruction's opcode and Sub. Package dis reads the rest
// from the Code itself.
//
//krait:getter code.co_code
//krait:getter code._co_code_adaptive
func codeBytes(c *Code) []byte {
	b := make([]byte, 0, offsetUnit*len(c.Expand().Instrs))
	for _, in := range c.Instrs {
		b = append(b, byte(in.Op), in.Sub)
	}
	return b
}

//krait:method code.co_positions()
func codePositions(t *py.Thread, c *Code) (py.Value, error) {
	rows := py.NewList()
	for pc, p := range c.Expand().Positions {
		row := py.NewTuple(py.Int(int(p.Line)), py.Int(int(p.EndLine)), py.Int(int(p.Col)), py.Int(int(p.EndCol)))
		if p.Line <= 0 || p.Implied() {
			row = py.NewTuple(py.Int(c.lineAt(pc)), py.Int(c.lineAt(pc)), py.None, py.None)
		}
		rows.Append(row.Value())
	}
	return t.Iter(rows.Value())
}

//krait:method code.co_lines()
func codeLines(t *py.Thread, c *Code) (py.Value, error) {
	rows := py.NewList()
	for start, end := 0, 0; start < len(c.Expand().Instrs); start = end {
		for end < len(c.Instrs) && c.lineAt(end) == c.lineAt(start) {
			end++
		}
		rows.Append(py.NewTuple(py.Int(start*offsetUnit), py.Int(end*offsetUnit), py.Int(c.lineAt(start))).Value())
	}
	return t.Iter(rows.Value())
}

// co_branches gives the offset of each conditional jump and of the two instructions that may follow it.
//
//krait:method code.co_branches()
func codeBranches(t *py.Thread, c *Code) (py.Value, error) {
	rows := py.NewList()
	for pc, in := range c.Expand().Instrs {
		if target, jumps := in.JumpTarget(); jumps && in.Op != bc.Jump && in.Op != bc.Loop {
			rows.Append(py.NewTuple(py.Int(pc*offsetUnit), py.Int((pc+1)*offsetUnit), py.Int(target*offsetUnit)).Value())
		}
	}
	return t.Iter(rows.Value())
}

// co_lnotab has a byte of offset and a signed byte of line for each step to another line.
//
//krait:getter code.co_lnotab
func codeLineSteps(t *py.Thread, c *Code) (table []byte, err error) {
	offset, line := 0, int(c.FirstLine)
	for pc := range c.Expand().Instrs {
		for line != c.lineAt(pc) {
			bytes, lines := min(pc*offsetUnit-offset, 255), 0
			if offset += bytes; offset == pc*offsetUnit {
				lines = max(-128, min(c.lineAt(pc)-line, 127))
			}
			table, line = append(table, byte(bytes), byte(lines)), line+lines
		}
	}
	return table, t.Warn(py.DeprecationWarning, "co_lnotab is deprecated, use co_lines instead.")
}

//krait:method code._varname_from_oparg(oparg)
func codeVariableName(t *py.Thread, c *Code, register int) (string, error) {
	if register < 0 || register >= len(c.Locals) {
		return "", t.Errorf(py.IndexError, "tuple index out of range")
	}
	return c.Locals[register].Name, nil
}
