package objects

import "math/big"

// BigInt is an exact int that fits neither int64 nor uint64. It is immutable.
type BigInt struct {
	Header
	Int big.Int
}

// Boxed is an instance of a subclass of int or float.
type Boxed struct {
	Header
	V Value // the exact int or float
}

// Complex is a Python complex.
type Complex struct {
	Header
	Real, Imag float64
}

// The numeric types.
var (
	IntType     = &Type{Name: "int", Flags: Subclassable | MatchSelf}
	BoolType    = &Type{Name: "bool", Base: IntType, Flags: MatchSelf}
	FloatType   = &Type{Name: "float", Flags: Subclassable | MatchSelf}
	ComplexType = &Type{Name: "complex", Flags: Subclassable}
)
