package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// withPreheaders makes the only way into each loop a jump from a block outside it.
func withPreheaders(g *ir.Graph) *ir.CFG {
	cfg := g.Analyze()
	changed := false
	for _, l := range cfg.Loops {
		entries := slices.DeleteFunc(slices.Clone(cfg.Preds(l.Header)), func(p ir.Pred) bool { return cfg.Contains(l, p.Block) })
		if len(entries) == 1 && entries[0].Block.End.Op == ir.Jump {
			continue
		}
		b := ir.Builder{Graph: g, Block: g.NewBlock()}
		for _, p := range l.Header.Params {
			g.AddParam(b.Block, p.Type)
		}
		b.Jump(l.Header, b.Block.Params...)
		for _, p := range entries {
			p.Edge().To = b.Block
		}
		changed = true
	}
	if changed {
		g.RemoveCopies()
		return g.Analyze()
	}
	return cfg
}

// loop is a natural loop with a preheader.
type loop struct {
	*ir.Loop
	g         *ir.Graph
	cfg       *ir.CFG
	preheader *ir.Block
	latch     *ir.Block // the last block that every iteration passes
	entry     *ir.Snapshot
}

func newLoop(g *ir.Graph, cfg *ir.CFG, natural *ir.Loop) *loop {
	l := &loop{Loop: natural, g: g, cfg: cfg, preheader: cfg.Idom(natural.Header)}
	for _, p := range cfg.Preds(l.Header) {
		switch {
		case p.Block == l.preheader:
		case l.latch == nil:
			l.latch = p.Block
		default:
			l.latch = cfg.CommonDominator(l.latch, p.Block)
		}
	}
	return l
}

// invariant reports whether v is computed outside the loop.
func (l *loop) invariant(v *ir.Value) bool {
	v = v.Resolve()
	return v.Block == nil || !l.cfg.Contains(l.Loop, v.Block)
}

func (l *loop) allInvariant(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !l.invariant(v) })
}

// everyRound reports whether b runs in each complete iteration.
func (l *loop) everyRound(b *ir.Block) bool { return l.cfg.Dominates(b, l.latch) }

func (l *loop) atPreheader(origin int32) Folder {
	return Folder{&ir.Builder{Graph: l.g, Block: l.preheader, Origin: origin}}
}

func (l *loop) mayCheckEarly(check *ir.Value, o *Options) bool {
	return l.Header.Entry != nil && o.MayHoist(check.Origin)
}

// checkEarly adds a hoisted guard to the preheader, where f is, and returns its token.
func (l *loop) checkEarly(f Folder, cond *ir.Value) *ir.Value {
	token := f.Exiting(ir.Guard, l.entrySnapshot(), cond)
	token.Hoisted = token.Op == ir.Guard
	return token
}

// entrySnapshot returns the state just before the first iteration.
func (l *loop) entrySnapshot() *ir.Snapshot {
	if l.entry == nil {
		l.entry = &ir.Snapshot{Args: slices.Clone(l.Header.Entry.Args), Data: l.Header.Entry.Data}
		for i, a := range l.entry.Args {
			if a = a.Resolve(); a.Block == l.Header {
				l.entry.Args[i] = l.preheader.Succs[0].Args[slices.Index(l.Header.Params, a)]
			}
		}
	}
	return l.entry
}
