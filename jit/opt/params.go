package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// mergeParams replaces the parameters that only ever hold one value, and those that
// always equal another parameter of their block.
func mergeParams(g *ir.Graph, cfg *ir.CFG) {
	replaceUniform(g, cfg)
	for _, b := range cfg.Order[1:] {
		for j, q := range b.Params {
			for i, p := range b.Params[:j] {
				if p.Op == ir.Param && q.Op == ir.Param && inStep(cfg.Preds(b), p, q, i, j) {
					q.ReplaceWith(p)
				}
			}
		}
	}
}

// replaceUniform hopes that each parameter has one source until it sees two, and so
// finds cycles of parameters that only one value enters.
func replaceUniform(g *ir.Graph, cfg *ir.CFG) {
	source := make([]*ir.Value, g.NumValues()) // the parameter itself once it has two
	for _, p := range g.Entry.Params {
		source[p.ID] = p
	}
	for changed := true; changed; {
		changed = false
		for _, b := range cfg.Order {
			for i, p := range b.Params {
				if source[p.ID] == p {
					continue
				}
				var only *ir.Value
				for _, pred := range cfg.Preds(b) {
					arg := pred.Edge().Args[i]
					if arg.Op == ir.Param {
						arg = source[arg.ID]
					}
					if only == nil {
						only = arg
					} else if arg != nil && arg != only {
						only = p
					}
				}
				if source[p.ID] != only {
					source[p.ID], changed = only, true
				}
			}
		}
	}
	for _, b := range cfg.Order {
		for _, p := range b.Params {
			if only := source[p.ID]; only != p {
				p.ReplaceWith(only)
			}
		}
	}
}

// inStep reports whether every edge gives parameters i and j, which are p and q,
// the same value or advances both by the same constant.
func inStep(preds []ir.Pred, p, q *ir.Value, i, j int) bool {
	return !slices.ContainsFunc(preds, func(pred ir.Pred) bool {
		x, y := pred.Edge().Args[i].Resolve(), pred.Edge().Args[j].Resolve()
		if x == y {
			return false
		}
		x, c := splitAdd(x)
		y, d := splitAdd(y)
		return x != p || y != q || c != d
	})
}
