package regalloc

import "github.com/krait-lang/krait/jit/ir"

// Guesses at how often things happen.
const (
	iterations   = 8
	likelyShare  = 0.85
	coldShare    = 0.001
	maxFrequency = 1e30
)

// NewFunc orders g's blocks, extends Cold to those that only cold blocks lead to,
// and estimates frequencies. The caller supplies the instructions.
func NewFunc(g *ir.Graph) *Func {
	cfg := g.Analyze()
	f := &Func{Graph: g, CFG: cfg, Blocks: make([]Block, g.NumBlocks()), Order: make([]*Block, 0, len(cfg.Order))}
	for _, b := range cfg.Order {
		f.Blocks[b.ID].Block = b
		hot := false
		for _, p := range cfg.Preds(b) {
			hot = hot || !p.Block.Cold && f.forward(p.Block, b)
		}
		b.Cold = b != g.Entry && (b.Cold || !hot)
	}
	for _, b := range cfg.Order {
		f.estimate(&f.Blocks[b.ID])
	}
	f.orderLoop(nil, cfg.Order)
	for _, b := range cfg.Order {
		if b.Cold {
			f.Order = append(f.Order, &f.Blocks[b.ID])
		}
	}
	return f
}

func (f *Func) forward(from, to *ir.Block) bool { return f.CFG.Position(from) < f.CFG.Position(to) }

// Heads returns the loop whose header is b, or nil.
func (f *Func) Heads(b *ir.Block) *ir.Loop {
	if l := f.CFG.LoopOf(b); l != nil && l.Header == b {
		return l
	}
	return nil
}

func (f *Func) orderLoop(l *ir.Loop, blocks []*ir.Block) {
	for _, b := range blocks {
		switch inner := f.CFG.LoopOf(b); {
		case b.Cold:
		case inner == l:
			f.Order = append(f.Order, &f.Blocks[b.ID])
		case inner.Header == b && inner.Parent == l:
			f.orderLoop(inner, inner.Blocks)
		}
	}
}

func (f *Func) estimate(b *Block) {
	if b.Block == f.Graph.Entry {
		b.Frequency = 1
	}
	for _, p := range f.CFG.Preds(b.Block) {
		if f.forward(p.Block, b.Block) {
			b.Frequency += f.Blocks[p.Block.ID].Taken[p.Index]
		}
	}
	if f.Heads(b.Block) != nil {
		b.Frequency = min(b.Frequency*iterations, maxFrequency)
	}

	loop := f.CFG.LoopOf(b.Block)
	leaves := func(to *ir.Block) bool { return loop != nil && !f.CFG.Contains(loop, to) }
	for i, e := range b.Succs {
		other := b.Succs[len(b.Succs)-1-i].To
		switch {
		case e.To.Cold && !b.Cold:
			b.Taken[i] = b.Frequency * coldShare
		case leaves(e.To):
			b.Taken[i] = min(b.Frequency, f.Blocks[loop.Header.ID].Frequency/iterations)
		case len(b.Succs) == 1, leaves(other), other.Cold && !b.Cold:
			b.Taken[i] = b.Frequency
		case b.Likely == ir.Either:
			b.Taken[i] = b.Frequency / 2
		case b.Likely == ir.Then+ir.Side(i):
			b.Taken[i] = b.Frequency * likelyShare
		default:
			b.Taken[i] = b.Frequency * (1 - likelyShare)
		}
	}
}
