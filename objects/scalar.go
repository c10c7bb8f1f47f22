package objects

// C scalars in memory, named by the codes of module struct. memoryview, array
// and struct share them. Every supported CPU is little-endian.

import (
	"encoding/binary"
	"math"
)

// ScalarSize returns the native size of a scalar, or 0 if code names none.
func ScalarSize(code byte) int {
	switch code {
	case 'b', 'B', 'c', '?':
		return 1
	case 'h', 'H', 'e':
		return 2
	case 'i', 'I', 'f':
		return 4
	case 'l', 'L', 'q', 'Q', 'n', 'N', 'P', 'd':
		return 8
	}
	return 0
}

// LoadScalar returns the scalar that fills item.
func LoadScalar(code byte, item []byte) Value {
	var raw uint64
	switch len(item) {
	case 1:
		raw = uint64(item[0])
	case 2:
		raw = uint64(binary.LittleEndian.Uint16(item))
	case 4:
		raw = uint64(binary.LittleEndian.Uint32(item))
	default:
		raw = binary.LittleEndian.Uint64(item)
	}
	switch code {
	case 'd':
		return Float(math.Float64frombits(raw))
	case 'f':
		return Float(float64(math.Float32frombits(uint32(raw))))
	case 'e':
		return Float(fromHalf(raw))
	case '?':
		return Bool(raw != 0)
	case 'c':
		return NewBytes([]byte{byte(raw)})
	case 'b', 'h', 'i', 'l', 'q', 'n':
		unused := 64 - 8*len(item)
		return Int(int64(raw) << unused >> unused)
	}
	return Uint(raw)
}

// StoreScalar fills item with the low bytes of raw.
func StoreScalar(item []byte, raw uint64) {
	switch len(item) {
	case 1:
		item[0] = byte(raw)
	case 2:
		binary.LittleEndian.PutUint16(item, uint16(raw))
	case 4:
		binary.LittleEndian.PutUint32(item, uint32(raw))
	default:
		binary.LittleEndian.PutUint64(item, raw)
	}
}

// ScalarRange returns the limits of an integer scalar of the given size.
func ScalarRange(code byte, size int) (low int64, high uint64) {
	if code >= 'a' { // signed
		return -1 << (8*size - 1), 1<<(8*size-1) - 1
	}
	return 0, math.MaxUint64 >> (64 - 8*size)
}

// ScalarFits reports whether the exact int n is in the range of an integer scalar.
func ScalarFits(code byte, size int, n Value) bool {
	low, high := ScalarRange(code, size)
	if isWord(n) {
		return n.Bits <= high
	}
	return n.IsInt() && n.Int() >= low
}

// FloatScalar returns the bits of x in format e, f or d. ok is false if x became infinite.
func FloatScalar(code byte, x float64) (raw uint64, ok bool) {
	switch code {
	case 'e':
		raw = toHalf(x)
		return raw, !IsFinite(x) || IsFinite(fromHalf(raw))
	case 'f':
		return uint64(math.Float32bits(float32(x))), !IsFinite(x) || IsFinite(float64(float32(x)))
	}
	return math.Float64bits(x), true
}

const halfInf = 0x7c00

func fromHalf(raw uint64) float64 {
	var x float64
	switch fraction, exp := raw&0x3ff, int(raw&halfInf>>10); exp {
	case 0:
		x = math.Ldexp(float64(fraction), -24)
	case 31:
		x = math.Float64frombits(0x7ff<<52 | fraction<<42)
	default:
		x = math.Ldexp(float64(fraction|0x400), exp-25)
	}
	return math.Float64frombits(math.Float64bits(x) | raw>>15<<63)
}

func toHalf(x float64) uint64 {
	raw := math.Float64bits(x)
	sign := raw >> 63 << 15
	switch {
	case math.IsNaN(x) && raw>>42&0x3ff == 0:
		return sign | halfInf | 0x200
	case !IsFinite(x):
		return sign | halfInf | raw>>42&0x3ff
	}
	// A fraction that rounds up to 2048 carries into the exponent by itself.
	exp := max(int(raw>>52&0x7ff)-1023, -14)
	fraction := uint64(math.RoundToEven(math.Ldexp(math.Abs(x), 10-exp)))
	return sign | min(uint64(exp+14)<<10+fraction, halfInf)
}
