package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// traffic sorts the loads and stores of a path. Those that are not of consecutive
// elements have one address throughout. Such a load is made once, before the vector
// loop, and such a store once, after it.
type traffic struct {
	elements []*ir.Value // the loads and stores of consecutive elements
	// The vector loop must stop before a store of elements reaches an exposed load, and
	// cannot start if a pair of suspects, a load and a store, have the same address.
	exposed  []*ir.Value
	suspects [][2]*ir.Value
}

func (p *plan) isElement(v *ir.Value) bool { return slices.Contains(p.elements, v) }

// storesInPlace reports whether s stores to the same address in every iteration.
func (p *plan) storesInPlace(s step) bool { return s.v.Op == ir.Store && !p.isElement(s.v) }

func (p *plan) classifyAccess(v *ir.Value) (shape, bool) {
	switch a := v.Addr(); {
	case p.shape(a.Base) != uniform:
		return 0, false
	case a.Index != nil && p.shape(a.Index) != uniform:
		p.elements = append(p.elements, v)
		consecutive := p.shape(a.Index) == affine && int(a.Scale) == v.Width.Size() && p.stride*p.stride == 1
		return varying, consecutive && v.Width != ir.Pointer
	case v.Op == ir.Store:
		return max(affine, p.shape(v.Args[1])), true
	case p.has(func(store *ir.Value) bool { return p.advances(store, v) }):
		return affine, true
	}
	return uniform, true
}

// advances reports whether store adds the stride to the word that load reads. That
// makes it a counter in memory, such as the length of a list that grows.
func (p *plan) advances(store, load *ir.Value) bool {
	return store.Op == ir.Store && store.Width == ir.Int64 && locationOf(store).same(locationOf(load)) &&
		p.strideOf(load, store.Args[1]) == p.stride
}

// independent reports whether the accesses can meet only in ways that are checked as
// the loop starts.
func (p *plan) independent() bool {
	for _, s := range p.steps {
		if s.v.Op != ir.Store {
			continue
		}
		for _, other := range p.steps {
			if v := other.v; v != s.v && (v.Op == ir.Load || v.Op == ir.Store) && v.Class == s.v.Class && !p.keepApart(s.v, v) {
				return false
			}
		}
	}
	for i, later := range p.elements {
		for _, earlier := range p.elements[:i] {
			if p.surelyMeet(earlier, later) {
				return false
			}
		}
	}
	return true
}

// keepApart notes what must be checked of a store and another access of its class,
// and reports whether checks can be enough.
func (p *plan) keepApart(store, v *ir.Value) bool {
	switch {
	case !p.isElement(store) && p.isElement(v):
		return false
	case v.Op == ir.Store || p.isElement(v):
	case p.isElement(store):
		if !slices.Contains(p.exposed, v) {
			p.exposed = append(p.exposed, v)
		}
	case locationOf(store).same(locationOf(v)):
		return p.advances(store, v)
	case locationOf(store).mayAlias(locationOf(v)):
		p.suspects = append(p.suspects, [2]*ir.Value{v, store})
	}
	return true
}

// hazardWindow is the distance in bytes within which vectors of two accesses would be
// wrong, or a load would wait for a store.
const hazardWindow = 256

// A hazard is that the elements of one access lie ahead of those of another by at
// least so many bytes, and by less than hazardWindow.
type hazard struct {
	behind, ahead *ir.Value
	least         int64
}

// hazardOf returns the hazard between accesses that come in this order in an iteration.
func hazardOf(earlier, later *ir.Value) (h hazard, exists bool) {
	if later.Op == ir.Load {
		return hazard{later, earlier, 0}, earlier.Class == later.Class && earlier.Op == ir.Store
	}
	return hazard{earlier, later, 1}, earlier.Class == later.Class
}

// A stream is the elements at base + index*scale. Accesses that differ only in a
// constant share one.
type stream struct {
	base, index *ir.Value
	scale       uint8
}

func (p *plan) streamOf(access *ir.Value) (s stream, offset int64) {
	a := access.Addr()
	if s = (stream{base: p.source(a.Base), scale: a.Scale}); a.Index != nil {
		s.index, offset = p.splitOffset(a.Index)
	}
	return s, offset*int64(a.Scale) + int64(a.Offset)
}

// splitOffset returns x and a small c such that v is x + c.
func (p *plan) splitOffset(v *ir.Value) (x *ir.Value, c int64) {
	if x, c = splitAdd(p.source(v)); -small < c && c < small {
		return p.source(x), c
	}
	return p.source(v), 0
}

func (p *plan) surelyMeet(earlier, later *ir.Value) bool {
	h, exists := hazardOf(earlier, later)
	s, from := p.streamOf(h.behind)
	t, to := p.streamOf(h.ahead)
	distance := (to - from) * p.stride
	return exists && s == t && h.least <= distance && distance < hazardWindow
}
