package opt

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

const (
	// Affine values start within affineBits, so that they cannot overflow.
	affineBits = 63
	// Those that fill lanes start within exactBits, which also bounds the integers that are
	// computed as floats, so that they do not round.
	exactBits = 50
	// maxRun is the most iterations between two polls. If each has an element to itself
	// they need none, and maxElements only keeps sums of small terms from overflowing.
	maxRun      = 1 << 16
	maxElements = 1 << 29
	// minVectors is the fewest vectors of words that are worth setting up for.
	minVectors = 3
)

// A starter builds the checks that come before a vector loop. They are a chain of
// blocks, each of which leads to the original loop if it fails. The test that ends a
// loop usually comes first, so a short loop pays for little more than that.
type starter struct {
	*plan
	Folder             // at the end of the chain
	args   []*ir.Value // the header's, as the chain begins

	initial   map[*ir.Value]*ir.Value // values in the first iteration
	addresses map[stream]*ir.Value    // likewise
	room      *ir.Value               // the counter may advance by less than this
	assuming  []assumption
}

// An assumption is that a value starts within an interval, whose size is a power of two.
type assumption struct {
	v *ir.Value
	interval
}

func (p *plan) newStarter() *starter {
	s := &starter{
		plan: p, Folder: Folder{&ir.Builder{Graph: p.g, Block: p.likeHeader()}},
		initial: map[*ir.Value]*ir.Value{}, addresses: map[stream]*ir.Value{},
	}
	s.redirect()
	s.checkFirstIteration()
	s.checkMemory()
	for _, v := range p.assumptions {
		s.assume(v, p.assumed)
	}
	return s
}

func (l *loop) likeHeader() *ir.Block {
	b := l.g.NewBlock()
	for _, p := range l.Header.Params {
		l.g.AddParam(b, p.Type)
	}
	return b
}

// redirect leads to the checks from wherever vectors are worth trying. That is after
// every iteration if they are bound to stop early, and otherwise only after a detour,
// such as making room in a list: whatever else stopped them will do so again.
func (s *starter) redirect() {
	s.args = s.preheader.Succs[0].Args // unless there are other ways in
	for _, b := range s.Loop.Blocks {
		if b.Cold && s.finishIteration(b) {
			b.Succs[0].To, s.args = s.Block, s.Block.Params
		}
	}
	s.preheader.Succs[0].To = s.Block
	if len(s.elements) == 0 || len(s.exposed) > 0 || s.detours && s.searches() {
		for _, pred := range s.cfg.Preds(s.Header) {
			pred.Edge().To, s.args = s.Block, s.Block.Params
		}
	}
}

// finishIteration makes b lead straight to the header, by copying what it would have
// run on the way, and reports whether that was little enough.
func (l *loop) finishIteration(b *ir.Block) bool {
	const maxCopies = 16
	var rest []*ir.Block
	for at, n := b, 0; ; {
		if at.End.Op != ir.Jump {
			return false
		}
		if at = at.Succs[0].To; at == l.Header {
			break
		}
		rest, n = append(rest, at), n+1+len(at.Values)
		if n > maxCopies || !slices.Contains(l.Blocks, at) || slices.ContainsFunc(at.Values, func(v *ir.Value) bool { return v.Snap != nil }) {
			return false
		}
	}
	copies := map[*ir.Value]*ir.Value{}
	translate := func(values []*ir.Value) []*ir.Value {
		for i, v := range values {
			values[i] = cmp.Or(copies[v], v)
		}
		return values
	}
	for _, at := range rest {
		for i, param := range at.Params {
			copies[param] = b.Succs[0].Args[i]
		}
		for _, v := range at.Values {
			copies[v] = b.Append(l.g.Clone(v))
			translate(copies[v].Args)
		}
		b.Succs[0] = ir.To(at.Succs[0].To, translate(slices.Clone(at.Succs[0].Args))...)
	}
	return true
}

// require goes on in a new block if cond holds, and otherwise along an edge.
func (f Folder) require(cond *ir.Value, otherwise ir.Edge) {
	if isInt(cond, 1) {
		return
	}
	next := f.NewBlock()
	switch {
	case isInt(cond, 0):
		f.Jump(otherwise.To, otherwise.Args...)
	case cond.Op == ir.Cmp && cond.Cond == ir.Eq && isInt(cond.Args[1], 0):
		f.Branch(cond.Args[0], otherwise, ir.To(next), ir.Else)
	default:
		f.Branch(cond, ir.To(next), otherwise, ir.Then)
	}
	f.Block = next
}

// repeat appends a copy of v that has other arguments and never exits. It calls
// require with the condition under which v would not have.
func (f Folder) repeat(v *ir.Value, arg func(*ir.Value) *ir.Value, require func(*ir.Value)) *ir.Value {
	c := f.Clone(v)
	for i, a := range c.Args {
		c.Args[i] = arg(a)
	}
	if op := unchecked(v.Op); op != v.Op {
		require(f.Not(f.Op(op-ir.Add+ir.AddOverflows, c.Args...)))
		c.Become(op, c.Args...)
	}
	return f.fold(f.Block.Append(c))
}

// outcome returns whether the truth of cond is as wanted.
func (f Folder) outcome(cond *ir.Value, want bool) *ir.Value { return f.choose(cond, want, !want) }

func (s *starter) check(cond *ir.Value) {
	s.require(cond, ir.To(s.Header, slices.Clone(s.args)...))
}

// atFirst returns a parameter, or a uniform or affine value, in the first iteration.
func (s *starter) atFirst(v *ir.Value) *ir.Value {
	if v = s.source(v); s.initial[v] != nil {
		return s.initial[v]
	}
	return v
}

// checkFirstIteration computes the uniform and affine values, makes their checks, and
// finds how far the counter can go before one of those fails.
func (s *starter) checkFirstIteration() {
	if s.room = s.Int(maxElements); len(s.elements) == 0 {
		s.room = s.Int(maxRun * s.pace())
	}
	define := func(v, first *ir.Value) {
		s.initial[v] = first
		if x, _ := s.splitOffset(v); x == v && s.shapes[v] == affine && v.Op != ir.Cmp {
			s.assume(v, signedBits(affineBits))
		}
	}
	for i, param := range s.Header.Params {
		define(param, s.args[i])
	}
	for _, step := range s.steps {
		switch v := step.v; {
		case s.shapes[v] > affine || v.Op == ir.Store:
		case !step.isTest():
			define(v, s.repeat(v, s.atFirst, s.check))
		default:
			if slack := s.slack(step); slack != nil {
				s.stopWithin(slack)
			}
			s.check(s.outcome(s.atFirst(v.Args[0]), step.want))
		}
	}
}

// pace returns how far the counter moves in an iteration.
func (p *plan) pace() int64 { return max(p.stride, -p.stride) }

func (s *starter) stopWithin(slack *ir.Value) {
	least := max(s.iterations(), minVectors*s.lanes*int64(s.size)/8)
	s.check(s.CmpInt(ir.UGe, slack, least*s.pace()))
	s.room = s.Select(s.Cmp(ir.ULt, slack, s.room), slack, s.room)
}

// slack returns by how much the counter must advance before a test that passes at
// first can fail, or nil if it never can.
func (s *starter) slack(test step) *ir.Value {
	cond := s.source(test.v.Args[0])
	if s.shapes[cond] == uniform {
		return nil
	}
	c, x, y := ir.Ne, cond, s.Int(0)
	if cond.Op == ir.Cmp {
		c, x, y = cond.Cond, cond.Args[0], cond.Args[1]
	}
	if !test.want {
		c = c.Negate(ir.Cmp)
	}
	if s.shape(x) == uniform {
		c, x, y = c.Swap(), y, x
	}
	x, y = s.atFirst(x), s.atFirst(y)
	switch below, rising := c == ir.Lt || c == ir.Le || c == ir.ULt || c == ir.ULe, s.stride > 0; {
	case c == ir.Eq:
		return s.Int(0)
	case rising && (below || c == ir.Ne):
		return s.Op(ir.Sub, y, x)
	case !rising && !below:
		return s.Op(ir.Sub, x, y)
	case !isUnsigned(c):
		return nil
	case rising:
		return s.Op(ir.Not, x)
	}
	return x
}

// checkMemory rules out the meetings of accesses that the plan could not.
func (s *starter) checkMemory() {
	for _, pair := range s.suspects {
		s.check(s.CmpInt(ir.Ne, s.distance(pair[0], pair[1]), 0))
	}
	for _, load := range s.exposed {
		for _, store := range s.elements {
			if store.Op == ir.Store && store.Class == load.Class {
				s.stopWithin(s.OpInt(ir.Shr, s.distance(store, load), int64(bits.TrailingZeros8(store.Scale))))
			}
		}
	}
	// Short arrays often lie side by side, and are then closer than the window.
	windows := map[uint8]*ir.Value{}
	for i, later := range s.elements {
		for _, earlier := range s.elements[:i] {
			h, exists := hazardOf(earlier, later)
			if !exists || s.sameStream(earlier, later) {
				continue
			}
			if scale := later.Scale; windows[scale] == nil {
				span := s.OpInt(ir.Mul, s.room, int64(scale))
				windows[scale] = s.Select(s.CmpInt(ir.Lt, span, hazardWindow), span, s.Int(hazardWindow))
			}
			s.check(s.Cmp(ir.UGe, s.OpInt(ir.Sub, s.distance(h.behind, h.ahead), h.least), s.OpInt(ir.Sub, windows[later.Scale], h.least)))
		}
	}
}

func (p *plan) sameStream(x, y *ir.Value) bool {
	s, _ := p.streamOf(x)
	t, _ := p.streamOf(y)
	return s == t
}

// distance returns by how many bytes one access starts ahead of another.
func (s *starter) distance(behind, ahead *ir.Value) *ir.Value {
	if s.stride < 0 {
		behind, ahead = ahead, behind
	}
	from, c := s.firstAddress(behind)
	to, d := s.firstAddress(ahead)
	return s.OpInt(ir.Add, s.Op(ir.Sub, to, from), d-c)
}

// firstAddress returns where an access is in the first iteration. The address may be
// an integer because the vector loop has no point at which the collector can run.
func (s *starter) firstAddress(access *ir.Value) (address *ir.Value, offset int64) {
	at, offset := s.streamOf(access)
	if s.addresses[at] == nil {
		if address = s.atFirst(at.base); address.Type == ir.Ptr {
			address = s.Op(ir.PtrToInt, address)
		}
		if at.index != nil {
			address = s.Op(ir.Add, address, s.OpInt(ir.Mul, s.atFirst(at.index), int64(at.scale)))
		}
		s.addresses[at] = address
	}
	return s.addresses[at], offset
}

// assume notes that v must start within r.
func (s *starter) assume(v *ir.Value, r interval) {
	v = s.atFirst(v)
	if r != anyInt && !slices.ContainsFunc(s.assuming, func(a assumption) bool { return a.v == v && a.within(r) }) {
		s.assuming = slices.DeleteFunc(s.assuming, func(a assumption) bool { return a.v == v && r.within(a.interval) })
		s.assuming = append(s.assuming, assumption{v, r})
	}
}

// finish checks the assumptions, and leads on to the vector loop.
func (s *starter) finish(setup *ir.Block) {
	outside := s.Int(0)
	for _, a := range s.assuming {
		excess := s.OpInt(ir.Shr, s.OpInt(ir.Sub, a.v, a.lo), int64(bits.Len64(uint64(a.hi-a.lo+1))-1))
		outside = s.Op(ir.Or, outside, excess)
	}
	s.check(s.Not(outside))
	s.Jump(setup)
}
