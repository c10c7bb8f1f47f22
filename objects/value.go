package objects

import (
	"math"
	"unsafe"
)

// Header is the first field of every object.
type Header struct {
	Type *Type
}

// Value returns the object that h heads.
func (h *Header) Value() Value { return Value{P: h} }

// Value is a reference to a Python object, or an unboxed number.
type Value struct {
	P    *Header
	Bits uint64
}

// The static headers of unboxed values. An int has exactly one form: IntTag if
// it fits int64, else UintTag if it fits uint64, else a *BigInt.
var (
	IntTag            = Header{IntType}
	UintTag           = Header{IntType}
	FloatTag          = Header{FloatType}
	BoolTag           = Header{BoolType}
	NoneTag           = Header{NoneType}
	notImplementedTag = Header{NotImplementedType}
	ellipsisTag       = Header{EllipsisType}
)

// The singletons.
var (
	None           = Value{P: &NoneTag}
	True           = Value{P: &BoolTag, Bits: 1}
	False          = Value{P: &BoolTag}
	NotImplemented = Value{P: &notImplementedTag}
	Ellipsis       = Value{P: &ellipsisTag}
)

// Int returns n as a Python int.
func Int[T ~int | ~int64](n T) Value { return Value{&IntTag, uint64(n)} }

// Uint returns n as a Python int.
func Uint(n uint64) Value {
	if n > math.MaxInt64 {
		return Value{&UintTag, n}
	}
	return Value{&IntTag, n}
}

// Float returns x as a Python float.
func Float(x float64) Value { return Value{&FloatTag, math.Float64bits(x)} }

// Bool returns True or False.
func Bool(b bool) Value {
	var bits uint64
	if b {
		bits = 1
	}
	return Value{&BoolTag, bits}
}

// Type returns the type of v.
func (v Value) Type() *Type { return v.P.Type }

// IsZero reports whether v is the absence of a value.
func (v Value) IsZero() bool { return v.P == nil }

// IsNone reports whether v is None.
func (v Value) IsNone() bool { return v.P == &NoneTag }

// IsNotImplemented reports whether v is NotImplemented.
func (v Value) IsNotImplemented() bool { return v.P == &notImplementedTag }

// IsInt reports whether v is an exact int that fits int64.
func (v Value) IsInt() bool { return v.P == &IntTag }

// IsFloat reports whether v is an exact float.
func (v Value) IsFloat() bool { return v.P == &FloatTag }

// IsBool reports whether v is True or False.
func (v Value) IsBool() bool { return v.P == &BoolTag }

// Int returns the payload of a value for which IsInt or IsBool holds.
func (v Value) Int() int64 { return int64(v.Bits) }

// Float returns the payload of a value for which IsFloat holds.
func (v Value) Float() float64 { return math.Float64frombits(v.Bits) }

// Cast returns the struct behind v. The caller has checked v's type. The result
// points at the same allocation as v, so the collector keeps it alive.
func Cast[T any](v Value) *T { return (*T)(unsafe.Pointer(v.P)) }

// As returns the struct behind v if v is an instance of typ or of a subclass.
// typ must be a type whose instances are all a T, which rules out int and float.
func As[T any](v Value, typ *Type) (*T, bool) {
	if v.P.Type != typ && !v.P.Type.IsSubtype(typ) {
		return nil, false
	}
	return Cast[T](v), true
}
