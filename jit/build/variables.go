package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Code that has a locals mapping is compiled only while that is its globals, so
// LoadName and StoreName are LoadGlobal and StoreGlobal here.

func (b *builder) loadGlobal() {
	ref, ok := b.top.proc.Global(b.in.C)
	if !ok {
		b.generic()
		return
	}
	cell := ref.Global
	if cell.V.IsZero() && !ref.Builtin.V.IsZero() {
		b.guard(b.identical(b.readCell(cell), val{}))
		cell = ref.Builtin
	}
	b.produce(b.expectBound(operand{b.readCell(cell), &b.site().Result}))
}

// readCell returns a global or a class attribute, which is a constant until it
// has been rebound.
func (b *builder) readCell(cell *py.Cell) val {
	if cell.Varies {
		return b.get(objectVal(address(b, cell), py.CellType), globalValue)
	}
	b.watch(&cell.Watchers)
	return b.constant(cell.V)
}

func (b *builder) storeGlobal() {
	if ref, ok := b.top.proc.Global(b.in.C); ok && ref.Global.Varies {
		b.writeCell(ref.Global, b.reg(b.in.B))
	} else {
		b.generic()
	}
}

// writeCell ends an instruction that rebinds a cell which is known to vary.
func (b *builder) writeCell(cell *py.Cell, v val) {
	// Binding an unbound one is the business of its dict. And if the old value has the
	// tag of the new one, the optimiser can leave that word alone.
	old := operand{val: b.readCell(cell)}
	if seen := &b.site().Result; v.isNumber() && len(seen.Classes) == 1 && seen.Classes[0].Type == v.typ {
		old.seen = seen
	}
	b.expectBound(old)
	b.set(objectVal(address(b, cell), py.CellType), globalValue, v)
	b.next()
}

// cell returns the closure cell in register r.
func (b *builder) cell(r int32) val { return asObject(b.reg(r), py.CellType) }

// asObject returns v, which is certain to be an object of type typ.
func asObject(v val, typ *py.Type) val {
	if v.kind == dynamic {
		return objectVal(v.x, typ)
	}
	v.typ = typ
	return v
}

func (b *builder) closureCell(fn val, i int) val {
	return asObject(b.get(b.get(fn, functionClosure), tupleItem(i)), py.CellType)
}

func (b *builder) makeFunction() {
	in := b.in
	if in.Sub&bc.WithKwDefaults != 0 {
		b.step()
		return
	}
	proc := b.top.proc.Child(b.Thread, in.B)
	var closure, defaults val
	if captures := proc.Code.Captures; len(captures) > 0 {
		cells := make([]val, len(captures))
		for i, r := range captures {
			cells[i] = b.cell(r)
		}
		closure = b.makeTuple(cells...)
	}
	if in.Sub&bc.WithDefaults != 0 {
		defaults = asObject(b.reg(in.C), py.TupleType)
	}
	if in.Sub&bc.WithAnnotate != 0 {
		b.produce(makeVariant(b, annotatedForm, vm.FunctionType, proc, closure, defaults, b.reg(in.C+int32(in.Sub&bc.WithDefaults))))
		return
	}
	b.produce(makeVariant(b, functionForm, vm.FunctionType, proc, closure, defaults))
}
