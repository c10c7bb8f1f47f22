package backend

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// A lowerer rewrites what a machine need not implement.
type lowerer struct {
	*ir.Builder
	machine Machine
	anchors []*ir.Value
	results map[resultKey]*ir.Value
	// partial holds the parts of addresses computed since the last call. One may
	// point outside its object or be all that is left of it, so none outlives a call.
	partial map[ir.Addr]*ir.Value
}

type resultKey struct {
	call  *ir.Value
	index int64
}

// lower prepares g for instruction selection, and returns its constant pointers.
func lower(g *ir.Graph, m Machine) []unsafe.Pointer {
	l := lowerer{Builder: ir.NewBuilder(g), machine: m, results: map[resultKey]*ir.Value{}, partial: map[ir.Addr]*ir.Value{}}
	g.RemoveCopies()
	l.delayCounters()
	l.expandBumps()
	var values []*ir.Value
	for _, b := range g.Blocks {
		values = append(values[:0], b.Values...)
		l.Block, b.Values, b.Entry = b, b.Values[:0], nil
		l.forgetAddresses()
		for _, v := range values {
			l.value(v)
			b.Values = append(b.Values, v)
		}
	}
	g.RemoveDeadCode()
	return g.Pointers()
}

func (l *lowerer) forgetAddresses() {
	if len(l.partial) > 0 {
		clear(l.partial)
	}
}

func (l *lowerer) value(v *ir.Value) {
	switch v.Op {
	case ir.Pin:
		v.ReplaceWith(v.Args[0])
	case ir.FloorDiv, ir.FloorMod:
		v.ReplaceWith(l.floorDivision(v.Op, v.Args[0], v.Args[1].Resolve()))
	case ir.UDiv128, ir.URem128:
		if !l.machine.ABI().Divides128 {
			v.ReplaceWith(l.longDivision(v.Op, v.Args[0], v.Args[1], v.Args[2]))
		}
	case ir.Load, ir.Store, ir.AddPtr:
		l.address(v)
	case ir.Result:
		// A call defines its results, each once.
		key := resultKey{v.Args[0].Resolve(), v.Aux}
		if first := l.results[key]; first != nil {
			v.ReplaceWith(first)
		} else {
			l.results[key] = v
		}
	case ir.CallGo:
		if tag, ok := l.CallTags[v.Origin]; ok && v.Helper.Bump == nil {
			l.address(l.Store(ir.Int64, ir.Immutable, ir.At(l.Pointer(l.TagWord), 0), l.Int(int64(tag))))
		}
		l.forgetAddresses()
	case ir.CallNative, ir.Poll, ir.CheckStack:
		l.forgetAddresses()
	}
}

// address makes v's address one that the machine has.
func (l *lowerer) address(v *ir.Value) {
	a := v.Addr()
	if a.Base = a.Base.Resolve(); a.Index != nil {
		a = l.indexed(v, a)
	}
	if a.Index == nil && a.Base.Op == ir.ConstPtr {
		a = l.anchored(v.Width, a)
	}
	v.SetAddr(a)
}

// anchored expresses a constant address in terms of an earlier one if that is near,
// so that one register serves for many.
func (l *lowerer) anchored(w ir.Width, a ir.Addr) ir.Addr {
	const tries = 4
	for _, anchor := range l.anchors[max(0, len(l.anchors)-tries):] {
		if offset := a.Base.Bits() - anchor.Bits() + int64(a.Offset); fitsOffset(offset) && l.machine.Indexes(w, 0, int32(offset)) {
			return ir.Addr{Base: anchor, Offset: int32(offset)}
		}
	}
	l.anchors = append(l.anchors, a.Base)
	return a
}

func (l *lowerer) indexed(v *ir.Value, a ir.Addr) ir.Addr {
	a.Index = a.Index.Resolve()
	switch n := a.Index.Aux; {
	case a.Index.Op == ir.ConstInt && n == int64(int32(n)) && fitsOffset(int64(a.Offset)+n*int64(a.Scale)):
		a = ir.Addr{Base: a.Base, Offset: a.Offset + int32(n)*int32(a.Scale)}
	case l.machine.Indexes(v.Width, a.Scale, a.Offset):
	case a.Scale == 16 && l.machine.Indexes(v.Width, 8, 8):
		a.Index, a.Scale = l.partialAddress(ir.Addr{Base: a.Index, Index: a.Index, Scale: 1}), 8
	case v.Op != ir.AddPtr:
		a = ir.Addr{Base: l.partialAddress(ir.Addr{Base: a.Base, Index: a.Index, Scale: a.Scale}), Offset: a.Offset}
	}
	return a
}

func fitsOffset(n int64) bool { return n == int64(int32(n)) }

func (l *lowerer) partialAddress(a ir.Addr) *ir.Value {
	v := l.partial[a]
	if v == nil {
		v = l.AddPtr(a)
		v.Type = ir.I64
		l.partial[a] = v
	}
	return v
}
