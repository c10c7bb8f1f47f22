package opt

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

// A body runs for i from 0 up to y, or from y-1 down to 0, and defines t, the next value
// of s. The elements at p and q may overlap.
var vectorLoops = []string{
	"Jump b1(0 0)|b1(i i64, s i64):|more = Cmp lt i y|Branch more b2 b3|b3:|Return nil s|b2:|%s|j = Add i 1|Jump b1(j t)",
	"top = Add y -1|Jump b1(top 0)|b1(i i64, s i64):|more = Cmp ge i 0|Branch more b2 b3|b3:|Return nil s|b2:|%s|j = Add i -1|Jump b1(j t)",
}

func TestVectorLoops(t *testing.T) {
	const (
		load  = "a = Load i64 c1 p i *8|b = Load i64 c1 q i *8|"
		bytes = "a = Load u8 c1 p i *1|b = Load u8 c1 q i *1|"
		ints  = "a = Load i32 c1 p i *4|b = Load i32 c1 q i *4|"
		// These store r, if it fits.
		setByte = "|ok = Cmp ule r 255|g = Guard ok [i s]|Store u8 c1 p r i *1|t = Copy s"
		setInt  = "|u = Add r 2147483648|ok = Cmp ule u 4294967295|g = Guard ok [i s]|Store i32 c1 p r i *4|t = Copy s"
		same    = "|t = Copy s"
		scalar  = 0
	)
	for _, c := range []struct {
		name, body string
		laneSize   int
	}{
		{"fill", "Store i64 c1 p x i *8|Store i64 c2 context i" + same, 8},
		{"checked sum", load + "r = AddChecked a b [i s]|Store i64 c1 p r i *8" + same, 8},
		{"checked difference", load + "r = SubChecked a x [i s]|u = Xor r b|Store i64 c1 q u i *8" + same, 8},
		{"checked product", load + "r = MulChecked a b [i s]|t = AddChecked s r [i s]", 8},
		{"shifts", load + "r = Sar a b|u = Shl r 5|v = Shr u x|Store i64 c1 p v i *8" + same, 8},
		{"load after a store", "Store i64 c1 p i i *8|t = Load i64 c1 q i *8", 8},
		{"uniform load among the stores", "a = Load i64 c1 q #80|r = Add a i|Store i64 c1 p r i *8" + same, 8},
		{"floats", "a = Load f64 c1 q i *8|f = IntToFloat i|g = FMul a f|h = FAbs g|c = FCmp notlt h 9.0|r = Select c 1.5 h|Store f64 c1 p r i *8" + same, 8},
		{"conditional store", load + "c = Cmp ugt a b|Branch c b4 b5|b4:|Store i64 c1 p b i *8|Jump b5|b5:" + same, 8},
		{"store in both arms", load + "c = Cmp gt a b|Branch c b4 b6|b4:|Store i64 c1 p b i *8|Jump b5|b6:|Store i64 c1 p x i *8|Jump b5|b5:" + same, 8},
		{
			"count of two conditions", bytes + "c = Cmp gt a 9|Branch c b4 b5(s)|b4:|d = Cmp lt b 50|Branch d b6 b5(s)|" +
				"b6:|u = AddChecked s 1 [i s]|Jump b5(u)|b5(t i64):", 1,
		},
		{
			"clamp by branches", load + "c = Cmp gt a 9|Branch c b4 b6|b4:|Store i64 c1 p 9 i *8|Jump b5|b6:|d = Cmp lt a b|Branch d b7 b5|" +
				"b7:|Store i64 c1 p b i *8|Jump b5|b5:" + same, 8,
		},
		{"choice by a pointer", load + "c = Cmp gt a 9|Branch c b4 b5|b4:|d = Cmp ne q nil|Branch d b6 b5|b6:|Store i64 c1 q a i *8|Jump b5|b5:" + same, scalar},
		{"conditional store of 32-bit floats", "a = Load f32 c1 q i *4|c = FCmp gt a 0.0|Branch c b4 b5|b4:|Store f32 c1 p a i *4|Jump b5|b5:" + same, scalar},
		{"check in an arm", load + "Branch b b4 b5 likely|b4:|c = Cmp ne a 3|g = Guard c [i]|Store i64 c1 p b i *8|Jump b5|b5:" + same, 8},
		{"search", "a = Load i64 c1 p i *8|c = Cmp ne a 3|g = Guard c [i]" + same, 8},
		{"trial division", "d = Add i 1|r = FloorMod x d|c = Cmp eq r 0|Branch c b4 b5(s)|b4:|u = Add s d|Store i64 c2 context u|Jump b5(u)|b5(t i64):", 8},
		{"counter near a limit", "d = AddChecked x i [i s]|c = Cmp ge d -9|g = Guard c [i s]|a = Load i64 c1 p i *8|t = Add s a", 8},
		{"large counter in lanes", "d = Add x i|f = IntToFloat d|Store f64 c1 p f i *8" + same, 8},
		{"sum of quotients", "d = Sub i 200|r = FloorDiv x d|t = AddChecked s r [i s]", 8},
		{"total", load + "t = AddChecked a s [i s]", 8},
		{"total of differences", load + "r = Sub a b|t = SubChecked s r [i s]", 8},
		{"wrapping total", load + "Store i64 c1 p b i *8|t = Add s a", 8},
		{"total that is stored", load + "r = Xor a b|t = AddChecked s r [i s]|Store i64 c2 context t", 8},
		{"difference from the last", load + "r = SubChecked a s [i s]|u = Mul r 3|v = Xor u b|Store i64 c1 p v i *8|t = Or a b", 8},
		{"quotients of a running total", load + "t = AddChecked s a [i s]|r = FloorDiv t 7|Store i64 c1 q r i *8", 8},
		{
			"running value through an int", load + "u = FloorDiv a 7|v = FloorDiv u 3|w = FloorDiv v 5|Store i64 c1 p w i *8|k = Or s 1|f = IntToFloat k|" +
				"g = FMul f 3.0|h = FAbs g|c = FCmp lt h 9.223372036854775808e18|ok = Guard c [i s]|t = FloatToInt g", 8,
		},
		{"maximum", load + "c = Cmp gt a s|t = Select c a s", 8},
		{"parity", bytes + "t = Xor s a", 8},
		{"bytes", bytes + "r = Xor a b" + setByte, 1},
		{"bytes and a small number", bytes + "r = Xor a x" + setByte, 1},
		{"wrapping bytes", bytes + "u = AddChecked a x [i s]|v = Add u i|r = And v 255" + setByte, 1},
		{"checked bytes", bytes + "r = Sub a b" + setByte, 2},
		{"mean of bytes", bytes + "u = Add a b|r = Sar u 1" + setByte, 2},
		{"scaled bytes", bytes + "u = MulChecked a x [i s]|r = Sar u 8" + setByte, 2},
		{"bytes through floats", bytes + "f = IntToFloat b|h = FMul f 0.7|r = FloatToInt h" + setByte, 8},
		{"search of bytes", bytes + "c = Cmp ne a x|g = Guard c [i]" + same, 1},
		{"total of signed bytes", "a = Load i8 c1 p i *1|t = AddChecked s a [i s]", 1},
		{"count", bytes + "c = Cmp ugt a b|Branch c b4 b5(s) likely|b4:|u = AddChecked s 1 [i s]|Jump b5(u)|b5(t i64):", 1},
		{"last element", "t = Load i16 c1 q i *2|Store i16 c1 p t i *2", 2},
		{"sum of 32 bits", ints + "r = Add a b" + setInt, 4},
		{"product of 32 bits", ints + "r = Mul a b" + setInt, 8},
		{"floats of 32 bits", "a = Load f32 c1 q i *4|r = FMul a 0.1|Store f32 c1 p r i *4" + same, 8},
		{"recurrence", "a = Load i64 c1 p i *8 #-8|b = Load i64 c1 p i *8 #8|r = Add a b|Store i64 c1 p r i *8" + same, scalar},
		{"running total", load + "t = Add s a|k = Add i 1|Store i64 c1 q t k *8", scalar},
		{"hash", load + "r = Mul a b|Store i64 c1 p r i *8" + same, scalar},
		{"gather", "a = Load i64 c1 p i *8|k = And a 7|t = Load i64 c1 q k *8", scalar},
		{"call", "Store i64 c1 p x i *8|c = CallGo anything" + same, scalar},
	} {
		for _, loop := range vectorLoops {
			g := checkVectors(t, fmt.Sprintf(loop, c.body), ir.MaxVectorWords, 40)
			assert.Equal(t, c.laneSize, laneSizeOf(g), "%s\n%v", c.name, g)
		}
	}
}

// The length of the list is in memory, and another word that the loop reads may be that one.
func TestVectorLoopAppends(t *testing.T) {
	g := checkVectors(t, `k = And x 8|other = AddPtr context k *1|Jump b1(0)
		b1(i i64):|j = Add i 1|more = Cmp lt i y|Branch more b2 b3|b3:|Return nil i
		b2:|a = Load i64 c1 q i *8|m = Load i64 c2 other|r = Add a m|n = Load i64 c2 context|room = Cmp lt n 40|Branch room b4 b5
		b5: cold|Jump b6(0)|b4:|Jump b6(n)
		b6(at i64):|Store i64 c1 p r at *8|longer = Add at 1|Store i64 c2 context longer|Jump b1(j)`, ir.MaxVectorWords, 40)
	assert.Equal(t, 8, laneSizeOf(g), "%v", g)
}

func TestRandomVectorLoops(t *testing.T) {
	vectorised := 0
	for seed := range int(*numGraphs) {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		if laneSizeOf(checkVectors(t, fmt.Sprintf(vectorLoops[seed%2], randomBody(r)), 2+seed&2, 4)) != 0 {
			vectorised++
		}
	}
	assert.Greater(t, vectorised, int(*numGraphs)/3)
}

// randomBody returns integer arithmetic on elements of one width, and a use of the result.
func randomBody(r *rand.Rand) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	width := ir.Width(r.IntN(int(ir.Uint32) + 1))
	element := func(base, value string) string {
		return fmt.Sprintf("%v c1 %s %s i *%d", width, base, value, width.Size())
	}
	lines, values := []string{"a = Load " + element("p", ""), "b = Load " + element("q", "")}, []string{"a", "b"}
	operand := func() string {
		return pick(pick(values...), pick(values...), pick("x", "i", "3", "-7", "127", "255", "65535", "2147483647"))
	}
	last := func() string { return values[len(values)-1] }
	comparison := func() string { return fmt.Sprintf("Cmp %v %s %s", ir.Cond(r.IntN(int(ir.NotLt))), last(), operand()) }
	for i := range r.IntN(4) {
		v := fmt.Sprintf("v%d", i)
		lines = append(lines, fmt.Sprintf("c%s = %s|%s = %s", v, comparison(), v, pick(
			fmt.Sprintf("%s %s %s", pick("Add", "Sub", "Mul", "And", "And", "Or", "Xor"), last(), operand()),
			fmt.Sprintf("%s %s %s [i s]", pick("AddChecked", "SubChecked", "MulChecked"), last(), operand()),
			fmt.Sprintf("%s %s %s", pick("Shl", "Sar", "Shr"), last(), pick("1", "7", "8", "17", "63", "b")),
			pick("Neg "+last(), "Not "+last(), comparison(), pick("FloorDiv ", "FloorMod ")+last()+pick(" 7", " -3")),
			fmt.Sprintf("Select %s %s %s", pick("c"+v, last()), operand(), operand()))))
		values = append(values, v)
	}
	store := "Store " + element(pick("p", "q"), last())
	return strings.Join(append(lines, "c = "+comparison(), pick(
		store+"|t = Copy "+pick("s", last()),
		pick("g = Guard c [i s]|", "g = Guard c [i s]|"+store+"|")+"t = Copy "+pick("s", "i"),
		"Branch c b4 b5(s)|b4:|"+store+"|u = SubChecked s a [i s]|Jump b5(u)|b5(t i64):",
		fmt.Sprintf("t = %s|u = FloorDiv %s 3|Store %s", pick("Not b", "Xor s a", "AddChecked s "+last()+" [i s]"), pick("s", "t"), element("p", "u")),
		randomChoice(r, comparison, operand, func(value string) string { return "Store " + element(pick("p", "p", "q"), value) }),
		fmt.Sprintf("t = %s s %s", pick("Add", "Sub", "Xor", "Or"), last()),
		fmt.Sprintf("t = AddChecked s %s [i s]|Store i64 c2 context t", last()),
		fmt.Sprintf("d = Cmp %v s %s|t = Select d %[2]s s", ir.Cond(r.IntN(int(ir.NotLt))), last()))), "|")
}

// randomChoice returns blocks that branch forwards until they meet, where they define t.
func randomChoice(r *rand.Rand, comparison, operand func() string, store func(value string) string) string {
	const first = 10
	last := first + 2 + r.IntN(4)
	lines := []string{fmt.Sprintf("Jump b%d(s)", first)}
	for b := first; b < last; b++ {
		total := fmt.Sprintf("s%d", b)
		lines = append(lines, fmt.Sprintf("b%d(%s i64):", b, total))
		switch r.IntN(6) {
		case 0, 1:
			lines = append(lines, store(operand()))
		case 2:
			lines, total = append(lines, fmt.Sprintf("u%d = AddChecked %s %s [i s]", b, total, operand())), fmt.Sprintf("u%d", b)
		}
		far := fmt.Sprintf("b%d(%s)", b+1+r.IntN(last-b), total)
		lines = append(lines, [...]string{
			fmt.Sprintf("k%d = %s|Branch k%[1]d b%[3]d(%s) %s", b, comparison(), b+1, total, far),
			fmt.Sprintf("k%d = %s|Branch k%[1]d %[3]s b3", b, comparison(), far),
			"Jump " + far,
		}[max(0, r.IntN(6)-3)])
	}
	return strings.Join(append(lines, fmt.Sprintf("b%d(t i64):", last)), "|")
}

// checkVectors returns a graph after the pass, which must not change what it does.
func checkVectors(t *testing.T, text string, words, runs int) *ir.Graph {
	before, after := parse(t, text), parse(t, text)
	o := testOptions()
	o.VectorWords = words
	numberValues(after, o)
	after.Clean()
	vectorise(after, o)
	require.NoError(t, after.Verify(), text)
	r := rand.New(rand.NewPCG(uint64(len(text)), 0))
	for range runs {
		if seed := r.IntN(1 << 20); runOnArray(before, words, seed) != runOnArray(after, words, seed) {
			require.Failf(t, "vectors changed the result", "%s\nseed %d\n%v", text, seed, after)
		}
	}
	return after
}

// laneSizeOf returns the size of the lanes in g's vector loop, or 0 if it has none.
func laneSizeOf(g *ir.Graph) int {
	var sizes []int
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if v.LaneSize != 0 {
				sizes = append(sizes, int(v.LaneSize))
			}
		}
	}
	if len(sizes) == 0 {
		return 0
	}
	return slices.Min(sizes)
}

type vectorOutcome struct {
	result uint64
	exit   string
	words  [2]int64
	array  [240]int64
}

// runOnArray runs g on small numbers, on numbers of any size, or on small ones and one extreme.
func runOnArray(g *ir.Graph, words, seed int) vectorOutcome {
	r, o := rand.New(rand.NewPCG(uint64(seed), 0)), new(vectorOutcome)
	for i := range o.array {
		o.array[i] = [...]int64{r.Int64N(41) - 20, r.Int64N(41) - 20, r.Int64() & 0x3f1f3f1f3f1f3f1f, int64(r.Uint64())}[seed%4]
	}
	o.array[60+r.IntN(40)] = [...]int64{3, math.MaxInt64, math.MinInt64}[r.IntN(3)]
	x := [...]int64{720720, -5040, 0, 3, 200, -2, 1<<49 - 1, 1<<53 + 1, math.MaxInt64 - 20}[r.IntN(9)]
	p, q := &o.array[50], &o.array[10+r.IntN(100)]
	e := irtest.Evaluator{Context: unsafe.Pointer(&o.words), VectorWords: words}
	o.result = e.Run(g, []irtest.Word{{Ptr: unsafe.Pointer(p)}, {Bits: uint64(x)}, {Ptr: unsafe.Pointer(q)}, {Bits: r.Uint64N(110)}})[1].Bits
	if e.Exit != nil {
		o.exit = fmt.Sprint(e.Exit.Values)
	}
	return *o
}
