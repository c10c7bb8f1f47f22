package objects

import "math/big"

// NewBig returns z as a Python int. It keeps z's words, so z must not change afterwards.
func NewBig(z *big.Int) Value { panic("pending") }

// BigOf returns an int-like value as a big.Int that must not be modified.
func BigOf(v Value) *big.Int { panic("pending") }

// IsIntLike reports whether v is an int, a bool or an instance of a subclass of int.
func IsIntLike(v Value) bool { panic("pending") }

// IsFloatLike reports whether v is a float or an instance of a subclass.
func IsFloatLike(v Value) bool { panic("pending") }

// Unbox returns the exact int or float inside a bool or a Boxed, and any other value unchanged.
func Unbox(v Value) Value { panic("pending") }

// IntSign returns -1, 0 or 1 for an exact int.
func IntSign(v Value) int { panic("pending") }

// IntCompare returns -1, 0 or 1 for two exact ints.
func IntCompare(a, b Value) int { panic("pending") }

// IntAdd returns a + b for exact ints.
func IntAdd(a, b Value) Value { panic("pending") }

// IntSub returns a - b for exact ints.
func IntSub(a, b Value) Value { panic("pending") }

// IntMul returns a * b for exact ints.
func IntMul(a, b Value) Value { panic("pending") }

// IntNeg returns -a for an exact int.
func IntNeg(a Value) Value { panic("pending") }

// IntFloorDiv returns a // b for exact ints. b is not zero.
func IntFloorDiv(a, b Value) Value { panic("pending") }

// IntMod returns a % b for exact ints. b is not zero.
func IntMod(a, b Value) Value { panic("pending") }

// HasIndex reports whether v's type has __index__.
func HasIndex(v Value) bool { panic("pending") }

// Index returns v as an exact int, through __index__.
func (t *Thread) Index(v Value) (Value, error) { panic("pending") }

// AsInt converts v through __index__ and raises OverflowError if it does not fit.
func (t *Thread) AsInt(v Value) (int, error) { panic("pending") }

// AsInt64 is AsInt for int64.
func (t *Thread) AsInt64(v Value) (int64, error) { panic("pending") }

// AsClampedInt converts v through __index__ to the nearest int.
func (t *Thread) AsClampedInt(v Value) (int, error) { panic("pending") }

// AsFloat converts v through __float__ or __index__.
func (t *Thread) AsFloat(v Value) (float64, error) { panic("pending") }

// AsComplex converts v through __complex__, __float__ or __index__.
func (t *Thread) AsComplex(v Value) (complex128, error) { panic("pending") }

// ToInt is int(v).
func (t *Thread) ToInt(v Value) (Value, error) { panic("pending") }

// Round is round(v, ndigits). ndigits may be zero or None.
func (t *Thread) Round(v, ndigits Value) (Value, error) { panic("pending") }

// NewComplex returns z as a Python complex.
func NewComplex(z complex128) Value { panic("pending") }

// HashInt returns hash(n).
func HashInt(n int64) int64 { panic("pending") }

// HashFloat returns hash(x).
func HashFloat(x float64) int64 { panic("pending") }

// FormatFloat formats x like C's printf; verb is one of e, E, f, F, g and G.
func FormatFloat(x float64, verb byte, precision int, alt bool) string { panic("pending") }

// FloatRepr returns repr(x).
func FloatRepr(x float64) string { panic("pending") }

// IntText returns the digits of an int-like v, after a minus sign if it is negative.
func IntText(t *Thread, v Value, base int) (string, error) { panic("pending") }

// FloatSum accumulates a compensated sum of floats, as the builtin sum does.
type FloatSum struct{ Hi, Lo float64 }

// Add returns the sum with x added.
func (s FloatSum) Add(x float64) FloatSum { panic("pending") }

// Total returns the rounded sum.
func (s FloatSum) Total() float64 { panic("pending") }
