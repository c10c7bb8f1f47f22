package opt

import "github.com/krait-lang/krait/jit/ir"

// retypeFloats keeps in float registers the words that are loaded, carried by
// block parameters and stored as integers but only ever computed with as floats.
// They are the payloads of values whose type was checked after they were loaded.
func retypeFloats(g *ir.Graph, _ *Options) {
	cfg := g.Analyze()
	w := webs{parent: make([]int32, g.NumValues()), use: make([]use, g.NumValues())}
	for i := range w.parent {
		w.parent[i] = int32(i)
	}
	for _, b := range cfg.Order {
		w.classify(b, b == g.Entry)
	}
	f := Folder{ir.NewBuilder(g)}
	for _, b := range cfg.Order {
		for _, p := range b.Params {
			if w.isFloat(p) {
				p.Type = ir.F64
			}
		}
		for _, v := range b.Values {
			if v.Op == ir.Load && w.isFloat(v) {
				v.Type, v.Width = ir.F64, ir.Float64
			}
		}
	}
	for _, b := range cfg.Order {
		f.castFloats(b)
	}
}

// castFloats mends the uses in b of the values that have become floats.
func (f Folder) castFloats(b *ir.Block) {
	for _, v := range b.Values {
		switch {
		case v.Op == ir.BitsToFloat && v.Args[0].Type == ir.F64:
			v.ReplaceWith(v.Args[0])
		case v.Op == ir.Store && v.Width == ir.Int64:
			if x := v.Args[1]; x.Op == ir.FloatToBits {
				v.Args[1] = x.Args[0]
			}
			if x := v.Args[1]; x.Type == ir.F64 {
				v.Width = ir.Float64
			}
		}
	}
	f.Block = b
	for _, e := range b.Succs {
		for i, arg := range e.Args {
			if e.To.Params[i].Type == ir.F64 && arg.Type == ir.I64 {
				e.Args[i] = f.Op(ir.BitsToFloat, arg)
			}
		}
	}
}

// webs groups the loads and parameters that edges connect.
type webs struct {
	parent []int32
	use    []use // of each web's root
}

type use uint8

const (
	asFloat use = 1 << iota
	asInt
)

func isWord(v *ir.Value) bool {
	return v.Type == ir.I64 && (v.Op == ir.Param || v.Op == ir.Load && v.Width == ir.Int64)
}

func (w *webs) root(v *ir.Value) int32 {
	i := v.ID
	for w.parent[i] != i {
		w.parent[i] = w.parent[w.parent[i]]
		i = w.parent[i]
	}
	return i
}

func (w *webs) mark(v *ir.Value, u use) { w.use[w.root(v)] |= u }

func (w *webs) isFloat(v *ir.Value) bool { return isWord(v) && w.use[w.root(v)] == asFloat }

// classify notes how b uses words. A snapshot takes either type.
func (w *webs) classify(b *ir.Block, entry bool) {
	for _, p := range b.Params {
		if entry {
			w.mark(p, asInt)
		}
	}
	for _, v := range b.Values {
		for i, a := range v.Args {
			if v.Op == ir.BitsToFloat {
				w.mark(a, asFloat)
			} else if v.Op != ir.Store || v.Width != ir.Int64 || i != 1 {
				w.mark(a, asInt)
			}
		}
	}
	for _, a := range b.End.Args {
		w.mark(a, asInt)
	}
	for _, e := range b.Succs {
		for i, arg := range e.Args {
			switch p := e.To.Params[i]; {
			case isWord(arg):
				from, to := w.root(arg), w.root(p)
				w.parent[from] = to
				w.use[to] |= w.use[from]
			case arg.Op == ir.FloatToBits:
				w.mark(p, asFloat)
			}
		}
	}
}
