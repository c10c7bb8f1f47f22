package opt

import "github.com/krait-lang/krait/jit/ir"

// simplifyBlocks turns a branch to a bare exit into a guard, and joins each block
// to its only predecessor where that is a jump.
func simplifyBlocks(g *ir.Graph, _ *Options) {
	joinBlocks(g)
	g.RemoveCopies()
	f := Folder{ir.NewBuilder(g)}
	for _, b := range g.Blocks {
		if b.End.Op == ir.Branch {
			f.Block = b
			f.guardExit()
		}
	}
	joinBlocks(g)
}

func (f Folder) guardExit() {
	b := f.Block
	for side, e := range b.Succs {
		exit := e.To
		if exit.End.Op != ir.Exit || len(exit.Values)+len(exit.Params) != 0 || !exit.Cold {
			continue
		}
		f.Origin = exit.End.Origin
		cond, stay := b.End.Args[0], b.Succs[1-side]
		if side == 0 {
			cond = f.Not(cond)
		}
		f.Guard(cond, exit.End.Snap)
		f.Jump(stay.To, stay.Args...)
		return
	}
}

func joinBlocks(g *ir.Graph) {
	cfg := g.Analyze()
	joined := make([]bool, g.NumBlocks())
	for _, b := range cfg.Order {
		for !joined[b.ID] && b.End.Op == ir.Jump && len(cfg.Preds(b.Succs[0].To)) == 1 {
			e := b.Succs[0]
			next := e.To
			for i, p := range next.Params {
				p.ReplaceWith(e.Args[i])
			}
			for _, v := range next.Values {
				b.Append(v)
			}
			b.End, b.Succs, b.Likely = next.End, next.Succs, next.Likely
			b.End.Block = b
			b.Cold = b.Cold || next.Cold && b != g.Entry && b.End.Op == ir.Exit && len(b.Values) == 0
			joined[next.ID] = true
		}
	}
}
