package build

import (
	"math"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/opt"
	py "github.com/krait-lang/krait/objects"
)

// kind says how a val is represented.
type kind uint8

const (
	unbound  kind = iota // no value
	small                // an int that fits int64: x
	unsigned             // an int that fits uint64: x
	wide                 // an int that has yet to be computed: expr, or else a pair of words x and y
	float                // x
	boolean              // x, which is 0 or 1
	object               // a Value whose bits are zero: the pointer x
	dynamic              // any Value, perhaps the zero one: x and y
	virtual              // an object that has yet to be allocated: state.heap[id]
)

// A val is what the builder knows of a Python value. It is a constant if its
// words are.
type val struct {
	kind kind
	id   int32
	typ  *py.Type // the exact type, if that is known
	x, y *ir.Value
	expr *wideExpr
}

func smallVal(x *ir.Value) val    { return val{kind: small, typ: py.IntType, x: x} }
func unsignedVal(x *ir.Value) val { return val{kind: unsigned, typ: py.IntType, x: x} }
func floatVal(x *ir.Value) val    { return val{kind: float, typ: py.FloatType, x: x} }
func boolVal(x *ir.Value) val     { return val{kind: boolean, typ: py.BoolType, x: x} }

func objectVal(x *ir.Value, typ *py.Type) val { return val{kind: object, typ: typ, x: x} }

// isSmall reports whether v.x is v as an int64.
func (v val) isSmall() bool { return v.kind == small || v.kind == boolean }

// isInt reports whether v is an exact int or a bool.
func (v val) isInt() bool { return v.typ == py.IntType || v.kind == boolean }

// isReal reports whether v is a number that one instruction makes a float of.
func (v val) isReal() bool { return v.kind == float || v.isSmall() }

func isDynamic(v val) bool { return v.kind == dynamic }

func (v val) isNumber() bool { return small <= v.kind && v.kind <= boolean }

// intConst returns v if it is a small constant.
func (v val) intConst() (int64, bool) {
	if v.isSmall() && v.x != nil {
		if n, ok := opt.IntOf(v.x); ok {
			return n, true
		}
	}
	return 0, false
}

// known returns v if it is a constant, and otherwise the zero Value.
func (v val) known() py.Value {
	if v.x == nil || v.kind == dynamic || v.kind == wide || !v.x.Unpinned().IsConst() {
		return py.Value{}
	}
	switch x := v.x.Unpinned(); v.kind {
	case small:
		return py.Int(x.Aux)
	case unsigned:
		return py.Uint(uint64(x.Aux))
	case float:
		return py.Float(x.Float())
	case boolean:
		return py.Bool(x.Aux != 0)
	default:
		return py.Value{P: (*py.Header)(x.Pointer)}
	}
}

// constant returns the val of a Value that the graph embeds.
func (b *builder) constant(v py.Value) val {
	switch {
	case v.IsZero():
		return val{}
	case v.IsInt():
		return smallVal(b.Int(v.Int()))
	case v.P == &py.UintTag:
		return unsignedVal(b.Int(v.Int()))
	case v.IsFloat():
		return floatVal(b.Float(math.Float64frombits(v.Bits)))
	case v.IsBool():
		return boolVal(b.Int(v.Int()))
	}
	b.watchType(v.Type())
	return objectVal(address(b, v.P), v.Type())
}

func (b *builder) none() val                    { return b.constant(py.None) }
func (b *builder) intVal(n int) val             { return smallVal(b.Int(int64(n))) }
func address[T any](b *builder, p *T) *ir.Value { return b.Pointer(unsafe.Pointer(p)) }

// box returns the two words of v as a Value. It allocates v if it is virtual.
func (b *builder) box(v val) (ptr, bits *ir.Value) {
	switch v = b.concrete(v); v.kind {
	case unbound:
		return b.Nil(), b.Int(0)
	case small:
		return address(b, &py.IntTag), v.x
	case unsigned:
		return b.unsignedTag(v.x), v.x
	case float:
		return address(b, &py.FloatTag), b.Op(ir.FloatToBits, v.x)
	case boolean:
		return address(b, &py.BoolTag), v.x
	case object:
		return v.x, b.Int(0)
	}
	return v.x, v.y
}

// unsignedTag returns the tag of the int whose bits, unsigned, are x.
func (b *builder) unsignedTag(x *ir.Value) *ir.Value {
	return b.Select(b.CmpInt(ir.Lt, x, 0), address(b, &py.UintTag), address(b, &py.IntTag))
}

// concrete returns v as it exists at run time: allocated, or computed.
func (b *builder) concrete(v val) val {
	switch v = b.resolve(v); v.kind {
	case virtual:
		return b.allocate(v)
	case wide:
		computed := b.compute(v)
		b.replace(v, computed)
		return computed
	}
	return v
}

// pointer returns the address of the object v.
func (b *builder) pointer(v val) *ir.Value {
	ptr, _ := b.box(v)
	return ptr
}

// toFloat converts a val for which isReal holds.
func (b *builder) toFloat(v val) *ir.Value {
	if v.kind == float {
		return v.x
	}
	return b.Op(ir.IntToFloat, v.x)
}

// valueAt returns the address of element i of an array of Values.
func valueAt(base *ir.Value, i int) ir.Addr { return ir.At(base, uintptr(i)*valueSize) }

// loadValue reads a Value whose pointer word is of the given class.
func (b *builder) loadValue(class ir.Class, a ir.Addr) val {
	ptr := b.Load(ir.Pointer, class, a)
	a.Offset += int32(offValueBits)
	return val{kind: dynamic, x: ptr, y: b.Load(ir.Int64, bitsClass(class), a)}
}

func (b *builder) storeValue(class ir.Class, a ir.Addr, v val) {
	ptr, bits := b.box(v)
	b.Store(ir.Pointer, class, a, ptr)
	a.Offset += int32(offValueBits)
	b.Store(ir.Int64, bitsClass(class), a, bits)
}

// identical returns the condition that x is y.
func (b *builder) identical(x, y val) *ir.Value {
	x, y = b.resolve(x), b.resolve(y)
	switch {
	case x.typ != nil && y.typ != nil && x.typ != y.typ:
		return b.Int(0)
	case x.kind == virtual || y.kind == virtual:
		return b.Bool(x == y)
	}
	xPtr, xBits := b.box(x)
	yPtr, yBits := b.box(y)
	same := b.Cmp(ir.Eq, xPtr, yPtr)
	if x.kind == object || y.kind == object {
		return same
	}
	return b.Op(ir.And, same, b.Cmp(ir.Eq, xBits, yBits))
}
