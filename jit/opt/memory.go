package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// forwardMemory replaces a load by the value that was last loaded from or stored
// to its location, and drops a store of what the location already holds.
//
// It searches backwards from the access along every path. A first search only
// finds out whether every path has an answer; a second adds the block parameters
// that carry differing answers. Around a loop, this keeps a variable that lives
// in memory in a register too. Stores stay where they are, so exits need no help.
func forwardMemory(g *ir.Graph, _ *Options) {
	cfg := withPreheaders(g)
	for _, l := range slices.Backward(cfg.Loops) {
		newLoop(g, cfg, l).preload()
	}
	m := &memory{
		g:      g,
		cfg:    cfg,
		blocks: make([]blockMemory, g.NumBlocks()),
		facts:  newFacts(g),
	}
	for _, b := range m.cfg.Order {
		m.index(b)
	}
	for _, b := range m.cfg.Order {
		accesses := m.blocks[b.ID].accesses
		for i := range accesses {
			switch accesses[i].v.Op {
			case ir.Load:
				m.forwardLoad(b, i)
			case ir.Store:
				m.dropStore(b, i)
			}
		}
	}
}

// preload loads before the loop each word that only its own stores change, so that
// a search from inside the loop finds a value on the way in too.
func (l *loop) preload() {
	writes := writesOf(l.Loop)
	var loaded []location
	for _, b := range l.Blocks {
		for _, v := range b.Values {
			if v.Op != ir.Load || b.Cold || l.cfg.LoopOf(b) != l.Loop || !l.allInvariant(v.Args) {
				continue
			}
			if same, other := writes.affect(v); same && !other && !slices.Contains(loaded, locationOf(v)) {
				loaded = append(loaded, locationOf(v))
				l.preheader.Append(l.g.Clone(v))
			}
		}
	}
}

// maxSearch bounds the blocks and accesses that one search looks at.
const maxSearch = 400

type memory struct {
	g      *ir.Graph
	cfg    *ir.CFG
	blocks []blockMemory
	facts  *facts

	// The search in progress.
	at     location
	origin *ir.Block // where the value that a store writes is computed
	// reuse lets the search stop at the answers of earlier ones.
	reuse  bool
	search int32
	budget int
}

type blockMemory struct {
	accesses []access
	classes  ir.ClassSet // those that the accesses touch
	search   int32       // the last search that reached the block's start
	atStart  *ir.Value   // what that search found there
	params   []held      // those that earlier searches added
}

// held says what a location holds.
type held struct {
	at      location
	content *ir.Value
}

// An access is a load, a store, or a call that writes.
type access struct {
	v     *ir.Value
	class ir.ClassSet
	// replaced is where a load that has been forwarded read.
	replaced location
}

func (m *memory) index(b *ir.Block) {
	bm := &m.blocks[b.ID]
	m.facts.enter(m.cfg, b)
	for _, v := range b.Values {
		classes := v.Writes()
		switch {
		case v.Op == ir.Guard:
			m.facts.learn(v.Args[0], true, b, v)
		case v.Op == ir.Load:
			classes = v.Reads()
		case v.Op == ir.Store && v.Class == ir.Immutable:
			classes = ir.AllClasses
		}
		if classes != 0 {
			bm.accesses = append(bm.accesses, access{v: v, class: classes})
			bm.classes |= classes
		}
	}
}

// scan looks among the first n accesses of b for the content of the location.
// It returns that, or whether the search may go on before the block.
func (m *memory) scan(b *ir.Block, n int) (content *ir.Value, transparent bool) {
	bm := &m.blocks[b.ID]
	if m.budget--; m.budget < 0 {
		return nil, false
	}
	if bm.classes.Has(m.at.class) {
		for i := n - 1; i >= 0; i-- {
			a := &bm.accesses[i]
			if !a.class.Has(m.at.class) {
				continue
			}
			if a.v.Op == ir.Copy {
				if m.reuse && a.replaced.same(m.at) {
					return a.v.Resolve(), false
				}
				continue
			}
			if m.budget--; m.budget < 0 || a.v.Op.Is(ir.Call) {
				return nil, false
			}
			switch l := locationOf(a.v); {
			case a.v.Op == ir.Load && l.same(m.at):
				return a.v, false
			case a.v.Op == ir.Load:
			case l.same(m.at) && l.width.Size() == 8:
				return a.v.Args[1].Resolve(), false
			case l.mayAlias(m.at):
				return nil, false
			}
		}
	}
	for _, p := range bm.params {
		if m.reuse && p.at.same(m.at) {
			return p.content.Resolve(), false
		}
	}
	// Before the block that computes a value, its name means an earlier one.
	defined := m.origin == b || m.at.base.Block == b || m.at.index != nil && m.at.index.Block == b
	return nil, !defined && b != m.g.Entry
}

// known reports whether every path to access n of b finds a content that accept
// takes. accept is also given the block in which the content was found.
func (m *memory) known(b *ir.Block, n int, accept func(*ir.Value, *ir.Block) bool) bool {
	content, transparent := m.scan(b, n)
	if !transparent {
		return content != nil && accept(content, b)
	}
	bm := &m.blocks[b.ID]
	if bm.search == m.search {
		return true
	}
	bm.search, bm.atStart = m.search, nil
	for _, p := range m.cfg.Preds(b) {
		if !m.known(p.Block, len(m.blocks[p.Block.ID].accesses), accept) {
			return false
		}
	}
	return true
}

// content returns the content before access n of b, once known has succeeded.
func (m *memory) content(b *ir.Block, n int) *ir.Value {
	if content, transparent := m.scan(b, n); !transparent {
		return content
	}
	bm, preds := &m.blocks[b.ID], m.cfg.Preds(b)
	atEnd := func(p ir.Pred) *ir.Value { return m.content(p.Block, len(m.blocks[p.Block.ID].accesses)) }
	switch {
	case bm.atStart != nil:
	case len(preds) == 1:
		bm.atStart = atEnd(preds[0])
	default:
		param := m.g.AddParam(b, m.at.width.Type())
		bm.atStart = param
		for _, p := range preds {
			arg := atEnd(p)
			p.Edge().Args = append(p.Edge().Args, arg)
		}
		// If it goes at once, the loads that it is the base of can be forwarded too.
		if only := ir.OnlyArgument(param, len(b.Params)-1, preds); only != nil {
			param.ReplaceWith(only)
		}
		bm.params = append(bm.params, held{m.at, param})
	}
	return bm.atStart.Resolve()
}

func (m *memory) start(v *ir.Value) {
	m.at, m.origin, m.budget, m.reuse = locationOf(v), nil, maxSearch, v.Op == ir.Load
	m.search++
}

func (m *memory) forwardLoad(b *ir.Block, n int) {
	v := m.blocks[b.ID].accesses[n].v
	m.start(v)
	if m.known(b, n, func(*ir.Value, *ir.Block) bool { return true }) {
		m.budget, m.blocks[b.ID].accesses[n].replaced = 1<<30, m.at
		v.ReplaceWith(m.content(b, n))
	}
}

func (m *memory) dropStore(b *ir.Block, n int) {
	v := m.blocks[b.ID].accesses[n].v
	if v.Class == ir.Immutable {
		return
	}
	stored := v.Args[1].Unpinned()
	m.start(v)
	m.origin = stored.Block
	if m.known(b, n, func(content *ir.Value, in *ir.Block) bool {
		content = content.Unpinned()
		return content == stored || content.Op == ir.Load && (m.proved(content, stored, b, v) || in != b && m.proved(content, stored, in, nil))
	}) {
		v.ReplaceWith(m.g.Int(0))
	}
}

// proved reports whether x is known to be the constant c in b before the
// instruction at, or at the end of b if at is nil.
func (m *memory) proved(x, c *ir.Value, b *ir.Block, at *ir.Value) bool {
	for f := range m.facts.holding(m.cfg, x, b) {
		if f.cond == ir.Eq && f.other == c && c.IsConst() &&
			(at == nil || slices.Index(b.Values, f.guard) < slices.Index(b.Values, at)) {
			return true
		}
	}
	return false
}
