// Package opcode is _opcode: krait's instruction set as the dis module sees it.
package opcode

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _opcode.
//
//krait:module _opcode
var Module = &py.ModuleDef{Name: "_opcode", Doc: "The instruction set.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	names := py.NewList()
	for i := range bc.Ops {
		names.Append(py.String(bc.Ops[i].Name))
	}
	m.Add("opname", names.Value())
	// Instructions are never rewritten where a program can see it.
	m.Add("ENABLE_SPECIALIZATION", py.Int(0))
	m.Add("ENABLE_SPECIALIZATION_FT", py.Int(0))
	return nil
}

// Return (opcode, operands, text, jump target or None, name or None) for each instruction.
//
//krait:func _opcode.instructions(code, /)
func instructions(code *vm.Code) *py.List {
	list := py.NewList()
	for pc, in := range code.Expand().Instrs {
		target := py.None
		if to, ok := in.JumpTarget(); ok {
			target = py.Int(to)
		}
		name := py.None
		if bc.Ops[in.Op].C == bc.Name {
			name = py.String(code.Names[in.C])
		}
		operands := py.NewTuple(py.Int(int(in.A)), py.Int(int(in.B)), py.Int(int(in.C)))
		list.Append(py.NewTuple(py.Int(int(in.Op)), operands.Value(), py.String(code.InstrString(pc)), target, name).Value())
	}
	return list
}

// Return the listing of a code object and of those nested in it.
//
//krait:func _opcode.listing(code, /)
func listing(code *vm.Code) string { return bc.Disassemble(code.Code) }
