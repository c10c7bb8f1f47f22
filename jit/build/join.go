package build

import (
	"container/heap"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Where paths meet, each is led into a version: a block, and a state whose leaves
// are that block's parameters or values that every path so far agrees on.
//
// A path takes the first version that it has no conflict with. A conflict is a
// difference that merging would make expensive, such as an int against a float, or
// a virtual object against a real one. While there is room, such a path gets a
// version of its own. If the version is not general enough for the path, a wider
// one replaces it, and what was built from it is built again. A version can widen
// only a few times, so this ends, at loop headers too.

// The most versions of one instruction.
const (
	maxVersions     = 2
	maxLoopVersions = 3 // of the header of an innermost loop; most other headers have one
	maxResumePoints = 8 // with generators suspended in different places
)

// maxPeeled is the size of the largest outer loop that may have two versions.
const maxPeeled = 200

type joinKey struct {
	context    *context
	pc, flavor int
	round      uint64 // of the loops that are being unrolled
}

type join struct {
	versions []*version
}

type version struct {
	block    *ir.Block
	state    *state
	leaves   []val
	looped   bool // a back edge leads here
	replaced bool
}

// conflict ranks the differences between two states.
type conflict uint8

const (
	noConflict conflict = iota
	costly
	resumePoints // a generator is suspended in different places
)

// arrive leads the current path into a version of the instruction that it is at.
func (b *builder) arrive() {
	f := b.top
	loop := f.layout.loops[f.pc]
	f.prune(f.layout.live[f.pc].Has)
	key := joinKey{context: f.context, pc: f.pc, flavor: f.flavor}
	if key.round, _ = b.unrolledRounds(); key.round != 0 && b.unrolledBy(f.pc) > 0 {
		loop = nil
	}
	b.because(Guarded)
	b.computeWideLeaves()
	if loop != nil {
		key.flavor = 0
		b.expectLive()
	}
	j := b.joins[key]
	if j == nil {
		j = &join{}
		b.joins[key] = j
	}

	room, backward := maxVersions, false
	if loop != nil {
		if room, backward = 1, len(j.versions) > 0; loop.innermost {
			room = maxLoopVersions
		} else if backward && len(compareStates(j.versions[0].state, b.state).realInPath) > 0 && f.proc.Weight(f.pc, int(loop.End)) <= maxPeeled {
			room = maxVersions // so that an object carried round the loop stays virtual
		}
	}
	best, flavor := len(j.versions)-1, 0
	for i, v := range j.versions {
		switch b.compare(v, backward).conflict {
		case noConflict:
			b.merge(j, i, loop)
			return
		case costly:
			best, flavor = i, flavor+1
		}
	}
	if flavor >= room || len(j.versions) >= maxResumePoints {
		b.merge(j, best, loop)
		return
	}
	if loop != nil {
		b.top.flavor, b.top.flavorEnd = flavor, int(loop.End)
	}
	v := b.newVersion(b.state, b.varyInLoop(loop), loop)
	j.versions = append(j.versions, v)
	b.jumpTo(v)
}

// computeWideLeaves turns each expression into a pair of words, or failing that into a Value.
func (b *builder) computeWideLeaves() {
	b.leaves = b.appendLeaves(b.leaves[:0], nil)
	if !slices.ContainsFunc(b.leaves, func(v val) bool { return v.expr != nil }) {
		return
	}
	computed := map[*wideExpr]val{}
	for i, v := range b.leaves {
		switch {
		case v.expr == nil:
			continue
		case computed[v.expr].kind != unbound:
		case v.fitsDouble():
			computed[v.expr] = pairVal(b.double(v))
		default:
			computed[v.expr] = b.compute(v)
		}
		b.leaves[i] = computed[v.expr]
	}
	b.state = b.withLeaves(b.leaves).clone()
}

// computeLeaf is concrete for a val that is not virtual, and leaves the state alone.
func (b *builder) computeLeaf(v val) val {
	if v.kind == wide {
		return b.compute(v)
	}
	return v
}

// varyInLoop returns the leaves of the current state, in which those that the
// loop is about to change have lost their words. That saves widening them at once.
func (b *builder) varyInLoop(loop *loopLayout) []val {
	if loop == nil {
		return b.appendLeaves(nil, nil)
	}
	s := b.clone()
	for r, v := range s.top.regs {
		if v = s.resolve(v); loop.assigned[r] && v.kind != virtual {
			s.top.regs[r] = varying(v)
		}
	}
	return s.appendLeaves(nil, varying)
}

// varying returns a leaf like v that is to be a parameter.
func varying(v val) val { return val{kind: v.kind, typ: v.typ} }

// newVersion makes a version that has the objects of s and the given leaves, and
// queues what follows it.
func (b *builder) newVersion(s *state, leaves []val, loop *loopLayout) *version {
	v := &version{block: b.NewBlock(), leaves: leaves}
	for i := range leaves {
		if leaf := &leaves[i]; leaf.x == nil && leaf.kind != unbound {
			leaf.x = b.AddParam(v.block, wordTypes[leaf.kind])
			if leaf.kind == dynamic || leaf.kind == wide {
				leaf.y = b.AddParam(v.block, ir.I64)
			}
		}
	}
	v.state = s.withLeaves(leaves)
	v.state.version, v.state.rare = v, s.rare && loop == nil

	current, block := b.state, b.Block
	b.state, b.Block, b.snap = v.state.clone(), v.block, nil
	if loop != nil {
		b.because(Polled)
		v.block.Entry = b.snapshot()
		b.Poll(v.block.Entry)
	}
	// The version's own block stays empty, so that a wider one can take over.
	body := b.NewBlock()
	b.Jump(body)
	heap.Push(&b.queue, task{state: b.state, block: body})
	b.state, b.Block, b.snap = current, block, nil
	return v
}

var wordTypes = [...]ir.Type{small: ir.I64, unsigned: ir.I64, wide: ir.I64, boolean: ir.I64, float: ir.F64, object: ir.Ptr, dynamic: ir.Ptr}

// merge leads the current path into version i, which it widens if need be.
func (b *builder) merge(j *join, i int, loop *loopLayout) {
	v := j.versions[i]
	v.looped = loop != nil
	old, widen := v.state, false
	path, pathBlock := b.state, b.Block
	oldBlock := v.block
	reopen := func() {
		if !widen {
			widen, old, v.replaced, v.block.Entry = true, old.clone(), true, nil
			v.block.Reset()
		}
	}
	for {
		c := compareStates(old, path)
		if len(c.realInVersion)+len(c.realInPath) == 0 {
			break
		}
		pathBlock = b.allocateAll(path, pathBlock, c.realInPath)
		if len(c.realInVersion) > 0 {
			reopen()
			oldBlock = b.allocateAll(old, oldBlock, c.realInVersion)
		}
	}

	leaves := v.leaves
	if widen {
		leaves = old.appendLeaves(nil, nil)
	}
	b.leaves = path.appendLeaves(b.leaves[:0], nil)
	for k, leaf := range b.leaves {
		if merged := mergeLeaves(leaves[k], leaf, v.isParam(leaves[k])); merged != leaves[k] {
			reopen()
			leaves[k] = merged
		}
	}
	if widen {
		for k, leaf := range leaves {
			if v.isParam(leaf) || leaf.x != nil && loop != nil && leaf.known().IsZero() {
				leaves[k] = varying(leaf)
			}
		}
		j.versions[i] = b.newVersion(old, leaves, loop)
		b.state, b.Block = old, oldBlock
		b.jumpTo(j.versions[i])
	}
	b.state, b.Block = path, pathBlock
	b.jumpTo(j.versions[i])
}

func (b *builder) allocateAll(s *state, block *ir.Block, objects []val) *ir.Block {
	b.state, b.Block = s, block
	for _, o := range objects {
		b.concrete(o)
	}
	return b.Block
}

func (v *version) isParam(leaf val) bool {
	return leaf.x != nil && leaf.x.Op == ir.Param && leaf.x.Block == v.block
}

// mergeLeaves returns a version's leaf if it can stand for v, and otherwise a
// varying leaf that can stand for both.
func mergeLeaves(leaf, v val, isParam bool) val {
	if leaf == v {
		return leaf
	}
	merged := val{kind: dynamic}
	if leaf.typ == v.typ {
		merged.typ = v.typ
	}
	switch {
	case leaf.kind == v.kind:
		merged.kind = v.kind
	case fitsUnsigned(leaf) && fitsUnsigned(v):
		merged.kind = unsigned
	case merged.typ == py.IntType && leaf.inWords() && v.inWords() && (leaf.kind == wide || v.kind == wide):
		merged.kind = wide
	case leaf.kind == unbound || v.kind == unbound || merged.typ != py.IntType:
		merged.typ = nil
	}
	if isParam && merged == varying(leaf) {
		return leaf
	}
	return merged
}

func fitsUnsigned(v val) bool {
	n, constant := v.intConst()
	return v.kind == unsigned || v.kind == small && constant && n >= 0
}

// jumpTo ends the path with a jump to a version that is general enough for it.
func (b *builder) jumpTo(v *version) {
	var args []*ir.Value
	leaves := b.appendLeaves(b.leaves[:0], nil)
	for k, want := range v.leaves {
		switch {
		case !v.isParam(want):
		case want.kind == wide:
			d := b.double(leaves[k])
			args = append(args, d.lo, d.hi)
		case want.kind == dynamic:
			ptr, bits := b.box(leaves[k])
			if ptr.Unpinned() == want.x {
				ptr = want.x // a check inside a loop does not make the value vary
			}
			args = append(args, ptr, bits)
		default:
			args = append(args, leaves[k].x)
		}
	}
	b.Jump(v.block, args...)
}

// comparison is the outcome of walking two states side by side.
type comparison struct {
	version, path *state
	partner       []int32 // of each object of the version: one more than an id in the path
	claimed       []bool  // the objects of the path that are partners
	// The virtual objects that have no like object in the other state.
	realInVersion, realInPath []val
	conflict                  conflict
	// unboxes is set if the path has a number where the version has any value.
	unboxes bool
}

func compareStates(version, path *state) *comparison {
	c := &comparison{version: version, path: path}
	c.partner, c.claimed = make([]int32, len(version.heap)), make([]bool, len(path.heap))
	for f, g := version.top, path.top; f != nil; f, g = f.caller, g.caller {
		for r, v := range f.regs {
			if v.kind == virtual || v != g.regs[r] {
				c.vals(v, g.regs[r])
			}
		}
		c.vals(f.fn, g.fn)
		c.vals(f.gen, g.gen)
		c.vals(f.self, g.self)
		c.vals(f.handling, g.handling)
	}
	return c
}

// compare finds the conflict between the current path and a version.
func (b *builder) compare(v *version, backward bool) *comparison {
	c := compareStates(v.state, b.state)
	// An object that escapes in the first iteration is likely to in each.
	escapes := len(c.realInVersion) > 0 && (!backward || v.looped)
	if escapes || len(c.realInPath) > 0 || c.unboxes && backward {
		c.conflict = max(c.conflict, costly)
	}
	return c
}

func (c *comparison) vals(x, y val) {
	x, y = c.version.resolve(x), c.path.resolve(y)
	switch {
	case x.kind == virtual && y.kind == virtual && c.objects(x.id, y.id):
	case x.kind == virtual || y.kind == virtual:
		if x.kind == virtual {
			c.realInVersion = append(c.realInVersion, x)
		}
		if y.kind == virtual {
			c.realInPath = append(c.realInPath, y)
		}
	case x == y:
	case x.kind == dynamic && (x.typ == nil && y.isNumber() || y.kind == wide):
		c.unboxes = true
	case x.isNumber() && y.isNumber() && mergeLeaves(x, y, false).kind == dynamic,
		steersControl(x) && steersControl(y) && x.known() != y.known():
		c.conflict = max(c.conflict, costly)
	}
}

// steersControl reports whether v is a constant that is likely to decide a call.
func steersControl(v val) bool {
	return !v.known().IsZero() && (v.typ == vm.FunctionType || v.typ == py.BuiltinMethodType)
}

// objects pairs two virtual objects if they are alike and neither has another partner.
func (c *comparison) objects(i, j int32) bool {
	if c.partner[i] != 0 {
		return c.partner[i] == j+1
	}
	x, y := c.version.heap[i], c.path.heap[j]
	if c.claimed[j] || x.form != y.form || x.typ != y.typ || x.variant != y.variant || x.rounds != y.rounds || len(x.fields) != len(y.fields) {
		return false
	}
	c.partner[i], c.claimed[j] = j+1, true
	if x.typ == vm.GeneratorType && !slices.Equal(x.fields[genState:genRegs], y.fields[genState:genRegs]) {
		c.conflict = resumePoints
	}
	for k := range x.fields {
		c.vals(x.fields[k], y.fields[k])
	}
	return true
}
