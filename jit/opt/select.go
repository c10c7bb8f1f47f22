package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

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
		f.Block = b
		f.speculate(thenValues, b.End.Args[0], then.Args, otherwise.Args)
		f.speculate(elseValues, f.Not(b.End.Args[0]), otherwise.Args, then.Args)
		args := make([]*ir.Value, len(then.Args))
		for i := range args {
			args[i] = f.Select(b.End.Args[0], then.Args[i], otherwise.Args[i])
		}
		f.Jump(then.To, args...)
	}
	joinBlocks(g)
}

// speculate appends an arm that is wanted only if cond holds. When it does not, an
// operand of each checked operation is made 0 so that it cannot overflow. A sum then
// equals its first operand, and so replaces that among the other arm's results. Any
// other result is computed apart from its check, so that it need not wait for cond.
func (f Folder) speculate(values []*ir.Value, cond *ir.Value, results, others []*ir.Value) {
	tame := map[*ir.Value]*ir.Value{} // the same value if cond holds, else one near 0
	masked := func(v *ir.Value) *ir.Value { return f.Select(cond, v, f.Int(0)) }
	for _, v := range values {
		if !v.Op.Is(ir.Exits) {
			f.Block.Append(v)
			continue
		}
		x, y := v.Args[0], v.Args[1]
		if i := slices.Index(results, v); v.Op != ir.MulChecked && i >= 0 && others[i] == x {
			v.Args[1], others[i] = masked(y), v
			f.Block.Append(v)
			continue
		}
		check := f.Clone(v)
		switch c, constant := IntOf(y); {
		case !constant || c <= -small || c >= small:
			check.Args[1] = masked(y)
		case tame[x] != nil:
			check.Args[0], tame[v] = tame[x], check
		default:
			check.Args[0], tame[v] = masked(x), check
		}
		f.Block.Append(check)
		v.Become(unchecked(v.Op), x, y)
		f.Block.Append(v)
	}
}

// arm follows e through a block that is cheap and safe to run needlessly.
func arm(cfg *ir.CFG, e ir.Edge) ([]*ir.Value, ir.Edge) {
	b := e.To
	if len(cfg.Preds(b)) != 1 || b.End.Op != ir.Jump || len(b.Values) > maxArm || b.Cold {
		return nil, e
	}
	for _, v := range b.Values {
		switch v.Op {
		case ir.Add, ir.Sub, ir.Neg, ir.And, ir.Or, ir.Xor, ir.Not, ir.Shl, ir.Sar, ir.Shr, ir.Cmp, ir.FNeg,
			ir.Mul, ir.AddChecked, ir.SubChecked, ir.MulChecked:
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
