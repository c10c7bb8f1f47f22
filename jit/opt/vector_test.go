package opt

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

// Each body runs for i from 0 up to y, and again for i from y-1 down to 0. p and q
// point into one array. It defines t, the next value of s.
func TestVectorsGiveTheSameResults(t *testing.T) {
	const load, same = "a = Load i64 c1 p i *8|b = Load i64 c1 q i *8|", "|t = Copy s"
	for _, c := range []struct {
		name, body string
		vectorised bool
	}{
		{"fill", "Store i64 c1 p x i *8|Store i64 c2 context i" + same, true},
		{"checked sum", load + "r = AddChecked a b [i s]|Store i64 c1 p r i *8" + same, true},
		{"checked difference", load + "r = SubChecked a x [i s]|u = Xor r b|Store i64 c1 q u i *8" + same, true},
		{"load after a store", "Store i64 c1 p i i *8|t = Load i64 c1 q i *8", true},
		{"uniform load among the stores", "a = Load i64 c1 q #80|r = Add a i|Store i64 c1 p r i *8" + same, true},
		{"floats", "a = Load f64 c1 q i *8|f = IntToFloat i|g = FMul a f|h = FAbs g|c = FCmp notlt h 9.0|r = Select c 1.5 h|Store f64 c1 p r i *8" + same, true},
		{"conditional store", load + "c = Cmp ugt a b|Branch c b4 b5|b4:|Store i64 c1 p b i *8|Jump b5|b5:" + same, true},
		{"search", "a = Load i64 c1 p i *8|c = Cmp ne a 3|g = Guard c [i]" + same, true},
		{"trial division", "d = Add i 1|r = FloorMod x d|c = Cmp eq r 0|Branch c b4 b5(s)|b4:|u = Add s d|Store i64 c2 context u|Jump b5(u)|b5(t i64):", true},
		{"sum of quotients", "d = Sub i 200|r = FloorDiv x d|t = AddChecked s r [i s]", true},
		{"total", load + "t = AddChecked a s [i s]", true},
		{"total of differences", load + "r = Sub a b|t = SubChecked s r [i s]", true},
		{"wrapping total", load + "Store i64 c1 p b i *8|t = Add s a", true},
		{"total that is stored", load + "r = Xor a b|t = AddChecked s r [i s]|Store i64 c2 context t", true},
		{"recurrence", "a = Load i64 c1 p i *8 #-8|b = Load i64 c1 p i *8 #8|r = Add a b|Store i64 c1 p r i *8" + same, false},
		{"gather", "a = Load i64 c1 p i *8|k = And a 7|t = Load i64 c1 q k *8", false},
		{"call", "Store i64 c1 p x i *8|c = CallGo anything" + same, false},
	} {
		for _, loop := range []string{
			"Jump b1(0 0)|b1(i i64, s i64):|more = Cmp lt i y|Branch more b2 b3|b3:|Return nil s|b2:|%s|j = Add i 1|Jump b1(j t)",
			"top = Add y -1|Jump b1(top 0)|b1(i i64, s i64):|more = Cmp ge i 0|Branch more b2 b3|b3:|Return nil s|b2:|%s|j = Add i -1|Jump b1(j t)",
		} {
			text := fmt.Sprintf(loop, c.body)
			before, after := parse(t, text), parse(t, text)
			o := testOptions()
			o.Lanes = ir.MaxLanes
			numberValues(after, o)
			after.Clean()
			vectorise(after, o)
			require.NoError(t, after.Verify(), c.name)
			assert.Equal(t, c.vectorised, strings.Contains(after.String(), "EndVectors"), "%s\n%v", c.name, after)
			for seed := range 120 {
				require.Equal(t, runOnArray(before, seed), runOnArray(after, seed), "%s, seed %d\n%v", c.name, seed, after)
			}
		}
	}
}

func runOnArray(g *ir.Graph, seed int) string {
	array, scalar := new([200]int64), new(int64)
	for i := range array {
		array[i] = int64((i*i+seed)%41 - 20)
	}
	array[60+seed%40] = [...]int64{3, math.MaxInt64, math.MinInt64}[seed%3]
	x := [...]int64{720720, -5040, 0, 1<<49 - 1, 1<<53 + 1, math.MaxInt64}[seed%6]
	p, q := &array[50], &array[10+seed*7%81]
	e := irtest.Evaluator{Context: unsafe.Pointer(scalar), Lanes: ir.MaxLanes}
	result := e.Run(g, []irtest.Word{{Ptr: unsafe.Pointer(p)}, {Bits: uint64(x)}, {Ptr: unsafe.Pointer(q)}, {Bits: uint64(seed * 13 % 70)}})
	return fmt.Sprint(result[1].Bits, e.Exit, *scalar, *array)
}
