package opt

import "github.com/krait-lang/krait/jit/ir"

// The most instructions that one arm of a converted branch may have, and the most
// selects that may replace it.
const (
	maxArm     = 3
	maxSelects = 3
)

// convertBranches replaces a branch that goes both ways often, and whose arms
// only do a little integer arithmetic, by selects. They cannot be mispredicted.
func convertBranches(g *ir.Graph, _ *Options) {
	cfg := g.Analyze()
	f := Folder{ir.NewBuilder(g)}
	for _, b := range cfg.Order {
		if b.End.Op != ir.Branch || b.Likely != ir.Either || b.End.Args[0].Op != ir.Cmp && b.End.Args[0].Op != ir.FCmp {
			continue
		}
		thenValues, then := arm(cfg, b.Succs[0])
		elseValues, otherwise := arm(cfg, b.Succs[1])
		if then.To != otherwise.To || !fewSelects(then, otherwise) {
			continue
		}
		for _, v := range append(thenValues[:len(thenValues):len(thenValues)], elseValues...) {
			b.Append(v)
		}
		f.Block = b
		args := make([]*ir.Value, len(then.Args))
		for i := range args {
			args[i] = f.Select(b.End.Args[0], then.Args[i], otherwise.Args[i])
		}
		f.Jump(then.To, args...)
	}
	joinBlocks(g)
}

// arm follows e through a block that is cheap and safe to run needlessly.
func arm(cfg *ir.CFG, e ir.Edge) ([]*ir.Value, ir.Edge) {
	b := e.To
	if len(cfg.Preds(b)) != 1 || b.End.Op != ir.Jump || len(b.Values) > maxArm || b.Cold {
		return nil, e
	}
	for _, v := range b.Values {
		switch v.Op {
		case ir.Add, ir.Sub, ir.Neg, ir.And, ir.Or, ir.Xor, ir.Not, ir.Shl, ir.Sar, ir.Shr, ir.Cmp, ir.FNeg:
		default:
			return nil, e
		}
	}
	return b.Values, b.Succs[0]
}

func fewSelects(then, otherwise ir.Edge) bool {
	n := 0
	for i, a := range then.Args {
		if a != otherwise.Args[i] {
			n++
		}
	}
	return n <= maxSelects
}
