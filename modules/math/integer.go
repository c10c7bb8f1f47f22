package math

// Number theory and combinatorics.

import (
	"math"
	"math/bits"
	"sync"

	py "github.com/krait-lang/krait/objects"
)

// foldInts combines integers from the left.
func foldInts(t *py.Thread, args []py.Value, identity int, op func(a, b py.Value) py.Value) (py.Value, error) {
	r := py.Int(identity)
	for i, arg := range args {
		n, err := t.Index(arg)
		switch {
		case err != nil:
			return py.Value{}, err
		case i == 0:
			r = py.IntAbs(n)
		default:
			if r, err = t.ApplyToInts(op, r, n); err != nil {
				return py.Value{}, err
			}
		}
	}
	return r, nil
}

//krait:func math.gcd(*integers)
func gcd(t *py.Thread, args []py.Value) (py.Value, error) { return foldInts(t, args, 0, py.IntGCD) }

//krait:func math.lcm(*integers)
func lcm(t *py.Thread, args []py.Value) (py.Value, error) {
	return foldInts(t, args, 1, func(a, b py.Value) py.Value {
		if b == py.Int(0) {
			return b
		}
		return py.IntMul(a, py.IntAbs(py.IntFloorDiv(b, py.IntGCD(a, b))))
	})
}

//krait:func math.isqrt(n, /)
func isqrt(t *py.Thread, v py.Value) (py.Value, error) {
	n, err := t.Index(v)
	switch {
	case err != nil:
		return py.Value{}, err
	case py.IntSign(n) < 0:
		return py.Value{}, t.Errorf(py.ValueError, "isqrt() argument must be nonnegative")
	}
	return t.InterruptibleInt(func() py.Value { return IntSqrt(n) })
}

// SqrtUint64 returns the floor of the square root of n.
func SqrtUint64(n uint64) uint64 {
	r := min(uint64(math.Sqrt(float64(n))), math.MaxUint32)
	if r*r > n {
		r--
	}
	return r
}

// SqrtUint128 is SqrtUint64 for hi<<64 | lo, with hi below 2**62.
func SqrtUint128(hi, lo uint64) uint64 {
	if hi == 0 {
		return SqrtUint64(lo)
	}
	// One step of Newton's method from 52 bits errs only upward, and by at most one.
	r := uint64(math.Sqrt(py.Int128ToFloat(int64(hi), lo)))
	q, _ := bits.Div64(hi, lo, r)
	r = r&q + (r^q)>>1
	if squareHi, squareLo := bits.Mul64(r, r); squareHi > hi || squareHi == hi && squareLo > lo {
		r--
	}
	return r
}

// IntSqrt returns the floor of the square root of an exact int that is not negative.
func IntSqrt(n py.Value) py.Value {
	size := py.IntBitLen(n)
	if size <= 126 {
		return py.Uint(SqrtUint128(py.IntRShift(n, 64).Bits, py.IntLow64(n)))
	}
	// The root of the upper half gives half of the bits, and one step of
	// Newton's method doubles them, erring only upward and by at most one.
	k := size/4 - 1
	half := py.IntAdd(IntSqrt(py.IntRShift(n, 2*k)), py.Int(1))
	r := py.IntAdd(py.IntLShift(half, k-1), py.IntFloorDiv(py.IntRShift(n, k+1), half))
	if py.IntCompare(py.IntMul(r, r), n) > 0 {
		return py.IntSub(r, py.Int(1))
	}
	return r
}

// maxFactors bounds the length of a product, beyond which the result cannot fit in memory.
const maxFactors = 1 << 30

//krait:func math.factorial(n, /)
func factorial(t *py.Thread, v py.Value) (py.Value, error) {
	n, err := t.Index(v)
	switch {
	case err != nil:
		return py.Value{}, err
	case py.IntSign(n) < 0:
		return py.Value{}, t.Errorf(py.ValueError, "factorial() not defined for negative values")
	case !n.IsInt():
		return py.Value{}, t.Errorf(py.OverflowError, "factorial() argument should not exceed %d", math.MaxInt64)
	case n.Int() > maxFactors:
		return py.Value{}, t.Raise(py.MemoryError)
	case n.Int() < numSmallFactorials:
		return smallFactorials()[n.Int()], nil
	}
	return t.InterruptibleInt(func() py.Value { return factorialOf(int(n.Int())) })
}

const numSmallFactorials = 171

// smallFactorials holds the factorials that fit a float, which series ask for again and again.
var smallFactorials = sync.OnceValue(func() []py.Value {
	table := make([]py.Value, numSmallFactorials)
	table[0] = py.Int(1)
	for n := 1; n < len(table); n++ {
		table[n] = py.IntMul(table[n-1], py.Int(n))
	}
	return table
})

func factorialOf(n int) py.Value {
	switch table := smallFactorials(); {
	case n < len(table):
		return table[n]
	case n < 500:
		return falling(py.Int(n), n)
	}
	return fromPrimePowers(n, func(p int) int { return legendre(n, p) })
}

// falling returns n * (n-1) * ... with k factors, none of them negative.
func falling(n py.Value, k int) py.Value {
	if k <= 32 && n.IsInt() {
		r, word := py.Int(1), uint64(1)
		for i := range uint64(k) {
			hi, lo := bits.Mul64(word, n.Bits-i)
			if hi != 0 {
				r, lo = py.IntMul(r, py.Uint(word)), n.Bits-i
			}
			word = lo
		}
		return py.IntMul(r, py.Uint(word))
	}
	if k <= 1 {
		return py.IntPow(n, k)
	}
	return py.IntMul(falling(n, k/2), falling(py.IntSub(n, py.Int(k/2)), k-k/2))
}

// legendre returns the exponent of the prime p in n!.
func legendre(n, p int) int {
	e := 0
	for n /= p; n > 0; n /= p {
		e += n
	}
	return e
}

// fromPrimePowers returns the product of p**exponent(p) over the primes up to n.
// Grouping the primes by the bits of their exponents makes most of the work squaring.
func fromPrimePowers(n int, exponent func(p int) int) py.Value {
	var groups [][]uint64 // each prime is multiplied into the last word while that has room
	composite := make([]bool, n/2+1)
	for p := 3; p <= n; p += 2 {
		if composite[p/2] {
			continue
		}
		for m := p * p; m <= n; m += 2 * p {
			composite[m/2] = true
		}
		for bit, e := 0, exponent(p); e > 0; bit, e = bit+1, e>>1 {
			if bit == len(groups) {
				groups = append(groups, []uint64{1})
			}
			if words := groups[bit]; e&1 != 0 {
				if hi, lo := bits.Mul64(words[len(words)-1], uint64(p)); hi == 0 {
					words[len(words)-1] = lo
				} else {
					groups[bit] = append(words, uint64(p))
				}
			}
		}
	}
	r := py.Int(1)
	for bit := len(groups) - 1; bit >= 0; bit-- {
		r = py.IntMul(py.IntMul(r, r), balancedProduct(groups[bit]))
	}
	return py.IntLShift(r, exponent(2))
}

func balancedProduct(words []uint64) py.Value {
	if len(words) == 1 {
		return py.Uint(words[0])
	}
	return py.IntMul(balancedProduct(words[:len(words)/2]), balancedProduct(words[len(words)/2:]))
}

func choiceArguments(t *py.Thread, nArg, kArg py.Value) (n, k py.Value, err error) {
	if n, err = t.Index(nArg); err == nil {
		k, err = t.Index(kArg)
	}
	switch {
	case err != nil:
	case py.IntSign(n) < 0:
		err = t.Errorf(py.ValueError, "n must be a non-negative integer")
	case py.IntSign(k) < 0:
		err = t.Errorf(py.ValueError, "k must be a non-negative integer")
	}
	return n, k, err
}

func factorCount(t *py.Thread, k py.Value, name string) (int, error) {
	switch {
	case !k.IsInt():
		return 0, t.Errorf(py.OverflowError, "%s must not exceed %d", name, math.MaxInt64)
	case k.Int() > maxFactors:
		return 0, t.Raise(py.MemoryError)
	}
	return int(k.Int()), nil
}

//krait:func math.perm(n, k=None, /)
func perm(t *py.Thread, n, k py.Value) (py.Value, error) {
	if k.IsNone() {
		return factorial(t, n)
	}
	n, k, err := choiceArguments(t, n, k)
	if err != nil || py.IntCompare(k, n) > 0 {
		return py.Int(0), err
	}
	count, err := factorCount(t, k, "k")
	if err != nil {
		return py.Value{}, err
	}
	return t.InterruptibleInt(func() py.Value { return falling(n, count) })
}

//krait:func math.comb(n, k, /)
func comb(t *py.Thread, n, k py.Value) (py.Value, error) {
	n, k, err := choiceArguments(t, n, k)
	if err != nil || py.IntCompare(k, n) > 0 {
		return py.Int(0), err
	}
	if rest := py.IntSub(n, k); py.IntCompare(rest, k) < 0 {
		k = rest
	}
	count, err := factorCount(t, k, "min(n - k, k)")
	if err != nil {
		return py.Value{}, err
	}
	return t.InterruptibleInt(func() py.Value {
		if !n.IsInt() {
			return py.IntFloorDiv(falling(n, count), factorialOf(count))
		}
		return binomial(int(n.Int()), count)
	})
}

func binomial(n, k int) py.Value {
	if k > 200 && n/k < 32 {
		return fromPrimePowers(n, func(p int) int { return legendre(n, p) - legendre(k, p) - legendre(n-k, p) })
	}
	r := uint64(1)
	for i := range uint64(k) {
		hi, lo := bits.Mul64(r, uint64(n)-i)
		if hi > i {
			return py.IntFloorDiv(falling(py.Int(n), k), factorialOf(k))
		}
		r, _ = bits.Div64(hi, lo, i+1)
	}
	return py.Uint(r)
}
