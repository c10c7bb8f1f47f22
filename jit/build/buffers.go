package build

import (
	"math"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/modules/array"
	py "github.com/krait-lang/krait/objects"
)

// A bufferView is the memory of a bytes, a bytearray or an array.
type bufferView struct {
	data, length *ir.Value
	scalar
}

// scalar describes the items of a buffer. lo and hi bound those that are ints.
type scalar struct {
	width  ir.Width
	lo, hi int64
}

// scalarOf returns the scalar for the typecode of an array.
func scalarOf(code byte) (scalar, bool) {
	switch code {
	case 'b':
		return scalar{ir.Int8, math.MinInt8, math.MaxInt8}, true
	case 'B':
		return scalar{ir.Uint8, 0, math.MaxUint8}, true
	case 'h':
		return scalar{ir.Int16, math.MinInt16, math.MaxInt16}, true
	case 'H':
		return scalar{ir.Uint16, 0, math.MaxUint16}, true
	case 'i':
		return scalar{ir.Int32, math.MinInt32, math.MaxInt32}, true
	case 'I':
		return scalar{ir.Uint32, 0, math.MaxUint32}, true
	case 'l', 'q':
		return scalar{ir.Int64, math.MinInt64, math.MaxInt64}, true
	case 'L', 'Q':
		return scalar{ir.Int64, 0, math.MaxInt64}, true
	case 'f':
		return scalar{width: ir.Float32}, true
	case 'd':
		return scalar{width: ir.Float64}, true
	}
	return scalar{}, false
}

// byBuffer builds k for each kind of item that x has been seen with, and reports
// whether x is a buffer.
func (b *builder) byBuffer(x operand, k func(bufferView)) bool {
	switch x.typ {
	case py.BytesType, py.ByteArrayType:
		s, _ := scalarOf('B')
		k(bufferView{b.word(x.val, bytesData), b.word(x.val, bytesLen), s})
	case array.ArrayType:
		b.byWord(x, b.word(x.val, arrayCode), func(code int64, token *ir.Value) {
			if s, ok := scalarOf(byte(code)); ok {
				k(bufferView{b.Pin(b.word(x.val, arrayData), token), b.word(x.val, arrayLen), s})
			} else {
				b.generic()
			}
		}, b.generic)
	default:
		return false
	}
	return true
}

func (v bufferView) addr(index *ir.Value) ir.Addr {
	return ir.Addr{Base: v.data, Index: index, Scale: uint8(v.width.Size())}
}

// class keeps apart buffers of different item sizes, which never share memory
// because no view of one as another is compiled.
func (v bufferView) class() ir.Class { return classBuffer + ir.Class(v.width) }

func (b *builder) loadScalar(v bufferView, index *ir.Value) val {
	switch x := b.Load(v.width, v.class(), v.addr(index)); {
	case x.Type == ir.F64:
		return floatVal(x)
	case v.width == ir.Int64 && v.lo == 0:
		return unsignedVal(x)
	default:
		return smallVal(x)
	}
}

// byScalar builds k for each type of v that a buffer can hold as it is.
func (b *builder) byScalar(view bufferView, v operand, k func(x *ir.Value)) {
	b.byType(v, func(v operand) {
		x := v.x
		switch isFloat := view.width.Type() == ir.F64; {
		case isFloat && v.isReal():
			x = b.toFloat(v.val)
		case !isFloat && v.isSmall():
			if view.lo != math.MinInt64 {
				b.guard(b.CmpInt(ir.ULe, b.OpInt(ir.Sub, x, view.lo), view.hi-view.lo))
			}
		case v.kind != unsigned || view.width != ir.Int64 || view.lo != 0:
			b.generic()
			return
		}
		k(x)
	})
}

func (b *builder) setScalar(view bufferView, key, v operand) {
	b.byScalar(view, v, func(x *ir.Value) {
		b.Store(view.width, view.class(), view.addr(b.index(key, view.length)), x)
		b.next()
	})
}

// appendScalar builds the append method of a bytearray or an array.
func (b *builder) appendScalar(buffer val, view bufferView, v operand) {
	data, length, room, grow := bytesData, bytesLen, bytesCap, any((*py.Bytes).Grow)
	if buffer.typ == array.ArrayType {
		data, length, room, grow = arrayData, arrayLen, arrayRoom, (*array.Array).Grow
	}
	if exported := &b.Thread.Interp.Exported; exported.Tripped {
		b.guard(b.Not(b.callGo(readsOnly, (*py.Thread).MayBeViewed, b.Context(), buffer).word()))
	} else {
		b.watch(&exported.Watchers)
	}
	b.byScalar(view, v, func(x *ir.Value) {
		longer := b.OpInt(ir.Add, view.length, 1)
		b.makeRoom(b.Cmp(ir.Le, b.OpInt(ir.Mul, longer, int64(view.width.Size())), b.word(buffer, room)), func() {
			b.callGo(writes(ir.Classes(classBufferArray, view.class())), grow, buffer.x)
		})
		view.data = b.Pin(b.word(buffer, data), b.Anchor())
		b.Store(view.width, view.class(), view.addr(view.length), x)
		b.set(buffer, length, smallVal(longer))
		b.produce(b.none())
	})
}
