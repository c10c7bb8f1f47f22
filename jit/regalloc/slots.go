package regalloc

import (
	"cmp"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// A span is a half-open range of positions, here counted in reverse postorder so
// that cold blocks lie beside the hot ones that they serve.
type span struct{ from, to int32 }

// A web is a set of values that share a slot, so that edges need not copy it.
type web struct {
	spans  []span // in order
	parent *web
	slot   int32
	vector bool
}

func (w *web) root() *web {
	for w.parent != nil {
		if w.parent.parent != nil {
			w.parent = w.parent.parent
		}
		w = w.parent
	}
	return w
}

// assignSlots gives a slot to each spilled value.
func (a *allocator) assignSlots() {
	// Until the end, a value's slot is the index of its web.
	n := int32(0)
	for i := range a.values {
		if info := &a.values[i]; info.spilled {
			info.slot = n
			n++
		}
	}
	if n == 0 {
		return
	}
	webs := make([]web, n)
	a.findSpans(webs)
	for _, b := range a.Order {
		for _, e := range b.Succs {
			for j, arg := range e.Args {
				if x, y := a.Slot(arg), a.Slot(e.To.Params[j]); x >= 0 && y >= 0 {
					join(webs[x].root(), webs[y].root())
				}
			}
		}
	}
	a.packWebs(webs, false, 1)
	a.packWebs(webs, true, ir.MaxVectorWords)
	for i := range a.values {
		if info := &a.values[i]; info.spilled {
			info.slot = webs[info.slot].root().slot
		}
	}
}

func (a *allocator) findSpans(webs []web) {
	shift := make([]int32, len(a.Blocks))
	pos := int32(0)
	for _, block := range a.CFG.Order {
		b := &a.Blocks[block.ID]
		shift[b.ID] = pos - b.start
		pos += b.end - b.start
	}
	a.forgetLastUses()
	for _, b := range a.Order {
		a.findLastUses(b, a.live)
		add := func(v *ir.Value, from int32) {
			if !a.values[v.ID].spilled {
				return
			}
			w := &webs[a.Slot(v)]
			w.vector = v.Type == ir.Vec
			s := span{from + shift[b.ID], max(a.until(v), from+1) + shift[b.ID]}
			if last := len(w.spans) - 1; last >= 0 && w.spans[last].to == s.from {
				w.spans[last].to = s.to
			} else {
				w.spans = append(w.spans, s)
			}
		}
		for global := range a.live.in(b.Block).all {
			add(a.globals[global], b.start)
		}
		for _, p := range b.Params {
			add(p, b.start)
		}
		for i := range b.Instrs {
			for _, o := range b.Instrs[i].Results {
				add(o.Value, b.position(i)+1)
			}
		}
	}
	for i := range webs {
		slices.SortFunc(webs[i].spans, func(x, y span) int { return int(x.from - y.from) })
	}
}

// join merges two webs unless they are live at the same time.
func join(x, y *web) {
	if x == y {
		return
	}
	if len(x.spans) < len(y.spans) {
		x, y = y, x
	}
	search := func(s span) int {
		i, _ := slices.BinarySearchFunc(x.spans, s.from+1, func(t span, pos int32) int { return int(t.to - pos) })
		return i
	}
	for _, s := range y.spans {
		if i := search(s); i < len(x.spans) && x.spans[i].from < s.to {
			return
		}
	}
	for _, s := range y.spans {
		x.spans = slices.Insert(x.spans, search(s), s)
	}
	y.parent, y.spans = x, nil
}

// packWebs gives slots to the webs of vectors or to the others, and reuses a slot
// once the last span of its web has ended.
func (a *allocator) packWebs(webs []web, vectors bool, size int) {
	var roots []*web
	for i := range webs {
		if webs[i].parent == nil && webs[i].vector == vectors {
			roots = append(roots, &webs[i])
		}
	}
	slices.SortStableFunc(roots, func(x, y *web) int { return cmp.Compare(x.spans[0].from, y.spans[0].from) })
	var busyUntil []int32
	for _, w := range roots {
		slot := slices.IndexFunc(busyUntil, func(end int32) bool { return end <= w.spans[0].from })
		if slot < 0 {
			slot, busyUntil = len(busyUntil), append(busyUntil, 0)
		}
		w.slot, busyUntil[slot] = int32(a.NumSlots+slot*size), w.spans[len(w.spans)-1].to
	}
	a.NumSlots += len(busyUntil) * size
}
