package opt

import "github.com/krait-lang/krait/jit/ir"

// location is the memory that a Load or Store touches. Its base is the start of
// an object or of an array, and a class holds elements of one size only, so that
// different offsets or indexes mean different memory whatever the bases are.
type location struct {
	class       ir.Class
	width       ir.Width
	base, index *ir.Value
	offset      int64
}

func locationOf(v *ir.Value) location {
	a := v.Addr()
	l := location{class: v.Class, width: v.Width, base: a.Base.Unpinned(), offset: int64(a.Offset)}
	if a.Index != nil {
		l.index = a.Index.Unpinned()
		if l.index.IsConst() {
			l.index, l.offset = nil, l.offset+l.index.Aux*int64(a.Scale)
		}
	}
	return l
}

// same reports whether l and m are surely the same word. The stores that fill a
// new object are of class Immutable, whatever class its fields have afterwards.
func (l location) same(m location) bool {
	return l.base == m.base && l.index == m.index && l.offset == m.offset && l.width == m.width
}

// mayAlias reports whether l and m can overlap.
func (l location) mayAlias(m location) bool {
	switch {
	case l.class != m.class:
		return false
	case l.base != m.base && distinctObjects(l.base, m.base):
		return false
	case l.index == m.index:
		return l.offset == m.offset
	case l.index != nil && m.index != nil:
		x, i := splitAdd(l.index)
		y, j := splitAdd(m.index)
		return x != y || i == j
	}
	return true
}

func distinctObjects(p, q *ir.Value) bool {
	return (p.IsConst() || isAllocation(p)) && (q.IsConst() || isAllocation(q))
}

func isAllocation(p *ir.Value) bool {
	return p.Op == ir.Result && p.Args[0].Op == ir.CallGo && p.Args[0].Helper.Effects == ir.Allocates
}

// splitAdd returns x and c such that v is x + c.
func splitAdd(v *ir.Value) (x *ir.Value, c int64) {
	if v.Op == ir.Add || v.Op == ir.AddChecked {
		if c, ok := IntOf(v.Args[1]); ok {
			return v.Args[0].Unpinned(), c
		}
	}
	return v, 0
}

// loopWrites summarises what a loop writes.
type loopWrites struct {
	called, stored ir.ClassSet // by calls, and by stores
	stores         []location
}

func writesOf(l *ir.Loop) *loopWrites {
	w := &loopWrites{}
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.Store {
				w.called |= v.Writes()
			} else if v.Writes() != 0 {
				w.stores, w.stored = append(w.stores, locationOf(v)), w.stored|v.Writes()
			}
		}
	}
	return w
}

// affect reports whether the loop stores to the very word that a load reads, and
// whether anything else in it may change that word.
func (w *loopWrites) affect(load *ir.Value) (same, other bool) {
	if load.Reads()&w.called != 0 {
		return false, true
	}
	if load.Reads()&w.stored == 0 {
		return false, false
	}
	at := locationOf(load)
	for _, s := range w.stores {
		if s.same(at) {
			same = true
		} else if s.mayAlias(at) {
			return same, true
		}
	}
	return same, false
}
