package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// Most of what could change an invariant load never does: the loop stores to another
// list, or has a rare call that grows another dict. So the load is hoisted all the
// same, under checks. One before the loop compares its base with that of each such
// store. One after each such call loads it again, and exits by the Checkpoint that follows.

// The most checks of each kind that one load is worth.
const maxRivals, maxDetours = 3, 4

// A detour is a rare call that writes memory, and the Checkpoint after it.
type detour struct{ call, point *ir.Value }

// findDetours returns those of the loop, and the classes that its other calls write.
func (h *hoister) findDetours() (detours []detour, others ir.ClassSet) {
	for _, b := range h.Blocks {
		var point *ir.Value
		for _, v := range slices.Backward(b.Values) {
			switch {
			case v.Op == ir.Checkpoint && h.isRare(b):
				point = v
			case v.Op == ir.Store || v.Writes() == 0:
			case point != nil:
				detours = append(detours, detour{v, point})
			default:
				others |= v.Writes()
			}
		}
	}
	return detours, others
}

// isRare reports whether b can only be reached through a cold block of the loop.
func (h *hoister) isRare(b *ir.Block) bool {
	for ; b != h.Header; b = h.cfg.Idom(b) {
		if b.Cold {
			return true
		}
	}
	return false
}

// threats returns the bases of the stores and the Checkpoints of the calls that might change
// what load reads. ok is false unless checks can rule them all out, and are likely to.
func (h *hoister) threats(load *ir.Value) (rivals, points []*ir.Value, ok bool) {
	at := locationOf(load)
	if load.Reads()&h.alwaysWritten != 0 || !h.mayCheckEarly(load, h.options) {
		return nil, nil, false
	}
	for _, s := range h.writes.stores {
		if s.base = s.base.Unpinned(); !s.same(at) && !s.mayAlias(at) || slices.Contains(rivals, s.base) {
			continue
		}
		if s.base == at.base || !h.invariant(s.base) {
			return nil, nil, false
		}
		rivals = append(rivals, s.base)
	}
	for _, d := range h.detours {
		if d.call.Writes()&load.Reads() == 0 || slices.Contains(points, d.point) {
			continue
		}
		if len(d.call.Args) > 0 && d.call.Args[0].Unpinned() == at.base {
			return nil, nil, false // changing that object is what the call is for
		}
		points = append(points, d.point)
	}
	return rivals, points, len(rivals) <= maxRivals && len(points) <= maxDetours
}

// assumeUnchanged adds the checks under which load is invariant, and reports whether it could.
func (h *hoister) assumeUnchanged(load *ir.Value) bool {
	rivals, points, ok := h.threats(load)
	if !ok {
		return false
	}
	f := h.atPreheader(load.Origin)
	for _, rival := range rivals {
		h.checkEarly(f, f.Cmp(ir.Ne, locationOf(load).base, rival))
	}
	for _, point := range points {
		h.checkAfter(point, load)
	}
	return true
}

// checkAfter exits at point unless load would still give the same.
func (h *hoister) checkAfter(point, load *ir.Value) {
	b := point.Block
	at := slices.Index(b.Values, point)
	rest := slices.Clone(b.Values[at:])
	b.Values = b.Values[:at]
	f := ir.Builder{Graph: h.g, Block: b, Origin: load.Origin}
	before, now := load, b.Append(h.g.Clone(load))
	if load.Type == ir.F64 {
		before, now = f.Op(ir.FloatToBits, before), f.Op(ir.FloatToBits, now)
	}
	f.Guard(f.Cmp(ir.Eq, now, before), point.Snap).Hoisted = true
	b.Values = append(b.Values, rest...)
}
