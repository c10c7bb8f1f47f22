package build

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/random"
)

// A generator keeps a block of words that are ready to use, so that only one draw
// in some hundreds needs a call.

const (
	offRandomIndex = unsafe.Offsetof(random.Random{}.Index)
	offRandomWords = unsafe.Offsetof(random.Random{}.Words)
	randomWords    = len(random.Random{}.Words)
)

var drawsRandom = ir.Effects{Reads: ir.Classes(classRandom), Writes: ir.Classes(classRandom)}

// randomMethod builds a call of a method of _random.Random, or returns an unbound val.
func (b *builder) randomMethod(name string, args []operand) val {
	switch n := args[len(args)-1]; {
	case name == "random" && len(args) == 1:
		return floatVal(b.randomFloat(b.pointer(args[0].val)))
	case len(args) != 2 || n.kind != small:
	case name == "_randbelow":
		b.guard(b.CmpInt(ir.Gt, n.x, 0))
		return smallVal(b.randomBelow(b.pointer(args[0].val), n.x))
	case name == "getrandbits":
		if k, _ := n.intConst(); 1 <= k && k <= 32 {
			r := b.pointer(args[0].val)
			return smallVal(b.draw(r, 1, func(w words) (x, used, ok *ir.Value) {
				return b.OpInt(ir.Shr, w[0], 32-k), b.Int(1), nil
			}, (*random.Random).Bits, r, n.x))
		}
	}
	return val{}
}

// draw makes a value of the generator's next count words, of which it uses up
// some. If there are too few, or ok is given and false, it calls slow instead.
func (b *builder) draw(r *ir.Value, count int, from func(words) (x, used, ok *ir.Value), slow any, args ...any) *ir.Value {
	fallBack := func() words { return words{b.callGo(drawsRandom, slow, args...).word()} }
	index := b.Load(ir.Int64, classRandom, ir.At(r, offRandomIndex))
	return b.choose(b.CmpInt(ir.ULe, index, int64(randomWords-count)), ir.Then, func() words {
		next, first := make(words, count), b.Pin(index, b.Anchor())
		for i := range next {
			next[i] = b.Load(ir.Uint32, classRandom, ir.Addr{Base: r, Index: first, Scale: 4, Offset: int32(offRandomWords) + int32(4*i)})
		}
		x, used, ok := from(next)
		accept := func() words {
			b.Store(ir.Int64, classRandom, ir.At(r, offRandomIndex), b.Op(ir.Add, index, used))
			return words{x}
		}
		if ok == nil {
			return accept()
		}
		return b.choose(ok, ir.Then, accept, fallBack)
	}, fallBack)[0]
}

func (b *builder) randomFloat(r *ir.Value) *ir.Value {
	return b.draw(r, 2, func(w words) (x, used, ok *ir.Value) {
		bits := b.Op(ir.Or, b.OpInt(ir.Shl, b.OpInt(ir.Shr, w[0], 5), 26), b.OpInt(ir.Shr, w[1], 6))
		return b.Op(ir.FMul, b.Op(ir.IntToFloat, bits), b.Float(0x1p-53)), b.Int(2), nil
	}, (*random.Random).Float, r)
}

// randomBelow tries several words without a branch, because up to half are rejected at random.
func (b *builder) randomBelow(r, n *ir.Value) *ir.Value {
	return b.draw(r, 4, func(w words) (x, used, ok *ir.Value) {
		spare := b.OpInt(ir.Sub, b.Op(ir.Clz, n), 32) // negative if n needs more than one word
		limit := b.Select(b.CmpInt(ir.Ge, spare, 0), b.Op(ir.Shl, n, spare), b.Int(0))
		x, used = w[len(w)-1], b.Int(int64(len(w)))
		for i := len(w) - 2; i >= 0; i-- {
			fits := b.Cmp(ir.Lt, w[i], limit)
			x, used = b.Select(fits, w[i], x), b.Select(fits, b.Int(int64(i+1)), used)
		}
		return b.Op(ir.Shr, x, spare), used, b.Cmp(ir.Lt, x, limit)
	}, (*random.Random).Below, r, n)
}
