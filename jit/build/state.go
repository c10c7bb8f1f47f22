package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// state is the abstract state of a thread at one point of one path.
type state struct {
	top *frame
	// heap holds the virtual objects. An entry is replaced, never changed.
	heap []*virtualObject
	// pending lists the stores that take effect when the instruction ends.
	pending []write
	// stale is set after a call that may have invalidated the graph.
	stale bool
	// affected is set once the instruction has done something that cannot be done again.
	affected bool
	// rare is set if the path has come through a cold block since it last met a usual one.
	rare    bool
	version *version // the last one that the path has been through
}

// frame is the abstract state of a call. Only the innermost frame of a state may
// be changed; the others are shared.
type frame struct {
	*context
	caller *frame
	pc     int
	regs   []val

	fn   val // unbound if the interpreter owns the frame
	gen  val // the generator that the frame belongs to
	self val // the new instance, if this is the __init__ of a constructor call
	role vm.Role
	// handling, unless it is unbound, is to be the thread's handled exception; see publishHandled.
	handling val

	// flavor is the version of the innermost loop's header that the path took, and
	// holds until flavorEnd. Keeping flavors apart keeps each version a natural loop.
	flavor, flavorEnd int
}

// A context is one place at which some code is inlined.
type context struct {
	proc   *profile.Proc
	code   *vm.Code
	layout *codeLayout
	parent *context
	// path holds the pc of each caller, outermost first.
	path []int
	// fromFrame marks the root of a graph that was entered with the interpreter's frame.
	fromFrame bool
}

type contextKey struct {
	parent     *context
	pc, flavor int
	proc       *profile.Proc
	role       vm.Role
}

func (b *builder) newContext(caller *frame, proc *profile.Proc) *context {
	c := &context{proc: proc, code: proc.Code, layout: b.layoutOf(proc)}
	if caller != nil {
		c.parent, c.path = caller.context, append(slices.Clone(caller.path), caller.pc)
	}
	return c
}

func (b *builder) newFrame(c *context, pc int) *frame {
	return &frame{context: c, pc: pc, regs: make([]val, c.code.NumRegs)}
}

func (f *frame) clone() *frame {
	c := *f
	c.regs = slices.Clone(f.regs)
	return &c
}

func (s *state) clone() *state {
	c := *s
	c.top, c.heap, c.pending = s.top.clone(), slices.Clone(s.heap), slices.Clone(s.pending)
	return &c
}

// compare orders the instructions of f and g as they come in the inlined program.
func (f *frame) compare(g *frame) int {
	var p, q [MaxInlineDepth + 1]int
	return slices.Compare(append(append(p[:0], f.path...), f.pc), append(append(q[:0], g.path...), g.pc))
}

// fromClosure reports whether register r is read from the function's closure each
// time. That keeps the cells out of snapshots and out of block parameters.
func (c *context) fromClosure(r int32) bool {
	return !c.fromFrame && c.code.Flags&bc.Resumable == 0 &&
		r >= c.code.FirstFree && int(r-c.code.FirstFree) < len(c.code.Captures)
}

// reg returns the value of a register or, if r is negative, of a constant.
func (b *builder) reg(r int32) val {
	switch f := b.top; {
	case r < 0:
		return b.constant(f.code.Values[^r])
	case f.fromClosure(r):
		return b.closureCell(f.fn, int(r-f.code.FirstFree))
	default:
		return b.resolve(f.regs[r])
	}
}

// peek returns the value of a register if that is a constant, and otherwise the zero Value.
func (b *builder) peek(r int32) py.Value { return b.reg(r).known() }

// regs returns the values of n consecutive registers.
func (b *builder) regs(first, n int32) []val {
	vals := make([]val, n)
	for i := range vals {
		vals[i] = b.reg(first + int32(i))
	}
	return vals
}

// replace puts better, which equals old, in the registers that hold old.
func (b *builder) replace(old, better val) {
	for i, v := range b.top.regs {
		if v == old {
			b.top.regs[i] = better
		}
	}
}

// prune unbinds the registers of f that are not in keep.
func (f *frame) prune(keep func(int32) bool) {
	for r := range f.regs {
		if !keep(int32(r)) {
			f.regs[r] = val{}
		}
	}
}

// The leaves of a state are the vals in its frames and in their virtual objects
// that are not virtual themselves. States with like objects list them in one order.

// appendLeaves appends the leaves of s to leaves. For a cursor, it appends what
// onCursor makes of it, if that is not nil.
func (s *state) appendLeaves(leaves []val, onCursor func(val) val) []val {
	var few [64]bool
	visited := append(few[:0], make([]bool, len(s.heap))...)
	var visit func(v val, cursor bool)
	visit = func(v val, cursor bool) {
		switch v = s.resolve(v); {
		case v.kind != virtual && cursor && onCursor != nil:
			leaves = append(leaves, onCursor(v))
		case v.kind != virtual:
			leaves = append(leaves, v)
		case !visited[v.id]:
			visited[v.id] = true
			o := s.heap[v.id]
			for i, field := range o.fields {
				visit(field, o.rounds == 0 && i < len(o.form.fixed) && o.form.fixed[i].cursor)
			}
		}
	}
	for f := s.top; f != nil; f = f.caller {
		for v := range f.vals {
			if v.kind != virtual {
				leaves = append(leaves, *v)
			} else {
				visit(*v, false)
			}
		}
	}
	return leaves
}

// withLeaves returns a state like s that has the given leaves, and none of the
// objects that s cannot reach. The two share what is the same, so it must be cloned
// before it is changed.
func (s *state) withLeaves(leaves []val) *state {
	r := leafReplacer{from: s, heap: make([]*virtualObject, len(s.heap)), leaves: leaves}
	top := r.frame(s.top)
	for len(r.heap) > 0 && r.heap[len(r.heap)-1] == nil {
		r.heap = r.heap[:len(r.heap)-1]
	}
	return &state{top: top, heap: r.heap}
}

type leafReplacer struct {
	from   *state
	heap   []*virtualObject
	leaves []val
}

func (r *leafReplacer) frame(old *frame) *frame {
	if old == nil {
		return nil
	}
	f := *old
	f.regs = r.vals(old.regs)
	f.fn, f.gen, f.self, f.handling = r.val(f.fn), r.val(f.gen), r.val(f.self), r.val(f.handling)
	f.caller = r.frame(f.caller)
	return &f
}

func (r *leafReplacer) vals(old []val) []val {
	vals, shared := old, true
	for i := range old {
		if v := r.val(old[i]); v != old[i] {
			if shared {
				vals, shared = slices.Clone(old), false
			}
			vals[i] = v
		}
	}
	return vals
}

func (r *leafReplacer) val(v val) val {
	if v = r.from.resolve(v); v.kind != virtual {
		v, r.leaves = r.leaves[0], r.leaves[1:]
	} else if r.heap[v.id] == nil {
		o := *r.from.heap[v.id]
		r.heap[v.id] = &o
		o.fields = r.vals(o.fields)
	}
	return v
}

// vals yields every place in f that holds a val.
func (f *frame) vals(yield func(*val) bool) {
	for i := range f.regs {
		if !yield(&f.regs[i]) {
			return
		}
	}
	_ = yield(&f.fn) && yield(&f.gen) && yield(&f.self) && yield(&f.handling)
}
