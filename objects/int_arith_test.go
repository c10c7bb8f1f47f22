package objects

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/libm"
)

// randomInt favours the words at which carries, borrows and representations change.
func randomInt(r *rand.Rand) *big.Int {
	edges := []big.Word{0, 1, 2, 1 << 32, 1<<63 - 1, 1 << 63, 1<<63 + 1, math.MaxUint64 - 1, math.MaxUint64}
	words := make([]big.Word, []int{1, 1, 1, 2, 2, 3, 4, 6, 9, 16, 30, 70}[r.IntN(12)])
	for i := range words {
		if words[i] = big.Word(r.Uint64() >> r.IntN(64)); r.IntN(2) == 0 {
			words[i] = edges[r.IntN(len(edges))]
		}
	}
	z := new(big.Int).SetBits(words)
	if r.IntN(2) == 0 {
		z.Neg(z)
	}
	return z
}

func floorDivMod(x, y *big.Int) (q, r *big.Int) {
	q, r = new(big.Int).QuoRem(x, y, new(big.Int))
	if r.Sign() == -y.Sign() {
		return q.Sub(q, big.NewInt(1)), r.Add(r, y)
	}
	return q, r
}

func TestIntArithmeticAgreesWithMathBig(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 30000 {
		x, y, n := randomInt(r), randomInt(r), r.IntN(200)
		if r.IntN(8) == 0 { // a quotient that is almost whole
			x.Add(x.Mul(y, big.NewInt(r.Int64()>>r.IntN(63))), big.NewInt(r.Int64N(3)-1))
		}
		a, b := NewBig(new(big.Int).Set(x)), NewBig(new(big.Int).Set(y))
		check := func(op string, got Value, want *big.Int) {
			if BigOf(got).Cmp(want) != 0 || got.IsInt() != want.IsInt64() || isBig(got) == (want.IsInt64() || want.IsUint64()) {
				t.Fatalf("%v %s %v (n = %d) = %v, want %v in its one form", x, op, y, n, BigOf(got), want)
			}
		}
		check("+", IntAdd(a, b), new(big.Int).Add(x, y))
		check("-", IntSub(a, b), new(big.Int).Sub(x, y))
		check("*", IntMul(a, b), new(big.Int).Mul(x, y))
		check("&", IntAnd(a, b), new(big.Int).And(x, y))
		check("|", IntOr(a, b), new(big.Int).Or(x, y))
		check("^", IntXor(a, b), new(big.Int).Xor(x, y))
		check("neg", IntNeg(a), new(big.Int).Neg(x))
		check("<<", IntLShift(a, n), new(big.Int).Lsh(x, uint(n)))
		check(">>", IntRShift(a, n), new(big.Int).Rsh(x, uint(n)))
		check("**", IntPow(a, n%6), new(big.Int).Exp(x, big.NewInt(int64(n%6)), nil))
		check("cmp", Int(IntCompare(a, b)), big.NewInt(int64(x.Cmp(y))))
		check("gcd", IntGCD(a, b), new(big.Int).GCD(nil, nil, x, y))
		check("bits", Uint(IntBitsAt(a, n)), new(big.Int).And(new(big.Int).Rsh(x, uint(n)), new(big.Int).SetUint64(math.MaxUint64)))
		check("hash", Int(IntHash(IntAbs(a))), new(big.Int).Mod(new(big.Int).Abs(x), big.NewInt(HashModulus)))
		if y.Sign() != 0 {
			wantQ, wantR := floorDivMod(x, y)
			q, rem := IntDivMod(a, b)
			check("divmod[0]", q, wantQ)
			check("divmod[1]", rem, wantR)
			check("//", IntFloorDiv(a, b), wantQ)
			check("%", IntMod(a, b), wantR)
			want, _ := new(big.Rat).SetFrac(x, y).Float64()
			require.Equal(t, want, IntTrueDiv(a, b), "%v / %v", x, y)
		}
		text, _ := IntText(&Thread{Interp: new(Interp)}, a, 10)
		require.Equal(t, x.String(), text)
		check("parse", IntFromDigits(new(big.Int).Abs(x).Text(2+n%35), 2+n%35), new(big.Int).Abs(x))
		nearest, _ := new(big.Float).SetInt(x).Float64()
		require.Equal(t, nearest, NearestFloat(a))
		if x.BitLen() < 128 {
			require.Equal(t, nearest, Int128ToFloat(IntRShift(a, 64).Int(), IntLow64(a)))
		}
		check("operand", a, x)
		check("operand", b, y)
	}
}

func TestModularPowerAgreesWithMathBig(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 20000 {
		x, n, m := randomInt(r), randomInt(r), new(big.Int).SetUint64(r.Uint64()>>r.IntN(62)+2)
		if want := new(big.Int).Exp(new(big.Int).Mod(x, m), n, m); want != nil && n.BitLen() < 300 {
			got, err := IntPowMod(nil, NewBig(x), NewBig(n), NewBig(m))
			require.NoError(t, err)
			require.Zero(t, want.Cmp(BigOf(got)), "pow(%v, %v, %v)", x, n, m)
		}
	}
}

func TestBigBlockMirrorsBigInt(t *testing.T) {
	require.Equal(t, unsafe.Sizeof(BigInt{}), unsafe.Sizeof(bigBlock{}))
	b := &BigInt{Header{IntType}, *new(big.Int).Neg(new(big.Int).SetBits(append(make([]big.Word, 0, 3), 1, 2)))}
	want := bigBlock{uintptr(unsafe.Pointer(IntType)), true, uintptr(unsafe.Pointer(&b.Int.Bits()[0])), 2, cap(b.Int.Bits())}
	require.Equal(t, want, *(*bigBlock)(unsafe.Pointer(b)))
}

func TestIntAllocations(t *testing.T) {
	medium, small := IntPow(Int(3), 300), Int(-12345)
	for name, c := range map[string]struct {
		op   func(a, b Value) Value
		want float64
	}{"+": {IntAdd, 1}, "*": {IntMul, 1}, "//": {IntFloorDiv, 1}, "%": {IntMod, 0}} {
		require.LessOrEqual(t, testing.AllocsPerRun(10, func() { c.op(medium, small) }), c.want, name)
	}
}

func TestFloatShortcutsAreExact(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	random := func() float64 { return math.Ldexp(r.NormFloat64(), r.IntN(80)-40) }
	for range 100000 {
		x, y, n := random(), random(), r.IntN(24)
		if n%3 == 0 {
			x = float64(r.IntN(20000)-10000) / 1000 // near a decimal tie
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'f', n%5*(n/5), 64), 64)
		for name, pair := range map[string][2]float64{
			"fmod":   {Fmod(x, y), libm.Fmod.Call2(x, y)},
			"square": {FloatPow(x, 2), libm.Pow.Call2(x, 2)},
			"round":  {RoundFloat(x, n%5*(n/5)), rounded},
		} {
			if Float(pair[0]) != Float(pair[1]) {
				t.Fatalf("%s of %v, %v, %d = %v, want %v", name, x, y, n, pair[0], pair[1])
			}
		}
	}
}
