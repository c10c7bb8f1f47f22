package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// sum, min and max of ints or floats that lie in a list, or in a slice of one that is
// then never made.

func isReduction(name string) bool {
	return name == "builtins.sum" || name == "builtins.min" || name == "builtins.max"
}

// reduceList builds a call of the named builtin on l, and reports whether it could.
func (b *builder) reduceList(name string, l operand) bool {
	storage, ok := wordStorage(l)
	if ok = ok && isReduction(name); ok {
		list := b.concrete(l.val)
		b.reduce(name, storage, b.wholeRun(list), l.class().Lengths(), func(result val) {
			b.recycle(list)
			b.produce(result)
		})
	}
	return ok
}

// reduceSlice builds a GetSlice together with the call that follows, if that reduces
// the slice, and reports whether it does.
func (b *builder) reduceSlice(l operand, r run) bool {
	f := b.top
	storage, ok := wordStorage(l)
	call := f.code.Instrs[f.pc+1]
	if !ok || b.soleReader(f.pc) != f.pc+1 || call.Op != bc.Call || call.C != 1 || call.B == b.in.A || f.proc.Sites[f.pc+1].Count == 0 {
		return false
	}
	name := builtinName(b.reg(call.B))
	if !isReduction(name) {
		return false
	}
	b.reduce(name, storage, r, b.resultLengths(), func(result val) {
		b.top.pc++
		b.in, b.snap, b.affected = call, nil, true
		b.produce(result)
	})
	return true
}

// reduce goes on with the result for a run that has had such lengths.
func (b *builder) reduce(name string, storage py.Storage, r run, lengths profile.Lengths, k func(val)) {
	some := func(token *ir.Value) {
		src := listView{r.list, storage, b.guard(b.CmpInt(ir.Eq, b.word(r.list, listStorage), int64(storage)))}
		item := func(i *ir.Value) val { return b.loadItem(src, b.runIndex(r, i)) }
		first := item(b.Pin(b.Int(0), token))
		total := b.startReduction(name, first)
		if n := lengths.Fixed(); 0 < n && n <= maxVirtualItems {
			for _, next := range b.exactItems(sequenceView{r.count, item}, n)[1:] {
				total = b.reductionStep(name, total, next)
			}
		} else {
			_, total = b.countUp(b.Int(1), r.count, total, func(i *ir.Value, total words) (*ir.Value, words) {
				return b.Int(1), b.reductionStep(name, total, item(i))
			})
		}
		k(b.finishReduction(first, total))
	}
	if any := b.CmpInt(ir.Gt, r.count, 0); name == "builtins.sum" && lengths.Shortest == 0 {
		b.fork(any, ir.Either, func() { some(b.Anchor()) }, func() { k(b.intVal(0)) })
	} else {
		some(b.guard(any))
	}
}

// reduceItems returns the result for the items that numbersIn has found.
func (b *builder) reduceItems(name string, items []operand) val {
	total := b.startReduction(name, items[0].val)
	for _, item := range items[1:] {
		total = b.reductionStep(name, total, item.val)
	}
	return b.finishReduction(items[0].val, total)
}

// The state of a reduction is the result so far. A sum of floats also has what its
// roundings have lost, as py.FloatSum does.

func (b *builder) startReduction(name string, first val) words {
	if name == "builtins.sum" && first.kind == float {
		return words{first.x, b.Float(0)}
	}
	return words{first.x}
}

func (b *builder) reductionStep(name string, total words, item val) words {
	switch best := item; {
	case name != "builtins.sum":
		best.x = total[0]
		return words{b.extreme(name == "builtins.max", []operand{{val: best}, {val: item}}).x}
	case item.kind == small:
		return words{b.checked(ir.AddChecked, total[0], item.x)}
	}
	sum := b.preciseSum(precise{hi: total[0]}, precise{hi: item.x})
	return words{sum.hi, b.Op(ir.FAdd, total[1], sum.lo)}
}

func (b *builder) finishReduction(like val, total words) val {
	if like.x = total[0]; len(total) == 2 {
		like.x = b.Op(ir.FAdd, total[0], b.finite(total[1]))
	}
	return like
}
