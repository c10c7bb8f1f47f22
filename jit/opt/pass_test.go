package opt

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNumber(t *testing.T) {
	checkPass(t, "number", []irCase{
		{"commuted repeat", "a = Add x y|b = Add y x|Exit [a b]", "a = Add x y|Exit [a a]"},
		{"different order", "a = Sub x y|b = Sub y x|Exit [a b]", unchanged},
		{"immutable load", "a = Load i64 c0 p|c = CallGo anything|b = Load i64 c0 p|Exit [a b]", "a = Load i64 c0 p|c = CallGo anything|Exit [a a]"},
		{
			"counters in step", "Jump b1(0 0)|b1(i i64, j i64):|a = Add i 1|b = Add j 1|Store i64 c1 p j|Jump b1(a b)",
			"Jump b1(0)|b1(i i64):|a = Add i 1|Store i64 c1 p i|Jump b1(a)",
		},
		{"counters apart", "Jump b1(0 1)|b1(i i64, j i64):|a = Add i 1|b = Add j 1|Store i64 c1 p j i *8|Jump b1(a b)", unchanged},
		{"sibling blocks", "Branch x b1 b2|b1:|a = Neg y|Exit [a]|b2:|b = Neg y|Exit [b]", unchanged},
		{"implied guard", "a = Cmp lt x y|g = Guard a []|b = Cmp ne y x|h = Guard b []|Exit []", "a = Cmp lt x y|g = Guard a []|Exit []"},
		{"weaker guard first", "a = Cmp le x y|g = Guard a []|b = Cmp lt x y|h = Guard b []|Exit []", unchanged},
		{"settled branch", "g = Guard x []|Branch x b1 b2|b1:|Exit [1]|b2:|Exit [2]", "g = Guard x []|Jump b1|b1:|Exit [1]"},
		{
			"a guard settled by a branch leaves an anchor",
			"Branch x b1 b2|b1:|g = Guard x []|r = Pin p g|Exit [r]|b2:|Exit []",
			"Branch x b1 b2|b1:|g = Anchor|r = Pin p g|Exit [r]|b2:|Exit []",
		},
	})
}

func TestBlocks(t *testing.T) {
	checkPass(t, "blocks", []irCase{
		{"join", "Jump b1(x)|b1(a i64):|Exit [a]", "Exit [x]"},
		{"cold exit", "Branch x b1 b2|b1:|Return p y|b2: cold|Exit [y] @4", "g = Guard x [y] @4|Return p y"},
		{"hot exit", "Branch x b1 b2|b1:|Return p y|b2:|Exit [y]", unchanged},
	})
}

func TestMemory(t *testing.T) {
	const store, load = "Store i64 c1 p x|", "a = Load i64 c1 p|Exit [a]"
	checkPass(t, "memory", []irCase{
		{"store to load", store + load, store + "Exit [x]"},
		{"past another class", store + "Store i64 c2 q y|" + load, store + "Store i64 c2 q y|Exit [x]"},
		{"past another field", store + "Store i64 c1 q y #8|" + load, store + "Store i64 c1 q y #8|Exit [x]"},
		{"past a possible alias", store + "Store i64 c1 q y|" + load, unchanged},
		{"past a harmless call", store + "c = CallGo writes2|" + load, store + "c = CallGo writes2|Exit [x]"},
		{"past any call", store + "c = CallGo anything|" + load, unchanged},
		{"a narrow store truncates", "Store u8 c1 p x|a = Load u8 c1 p|Exit [a]", unchanged},
		{"storing what was loaded", "a = Load i64 c1 p|Store i64 c1 p a|Exit []", "Exit []"},
		{
			"past the next element",
			"i = Add x 1|Store i64 c1 p 5 x *8|Store i64 c1 q 6 i *8|a = Load i64 c1 p x *8|Exit [a]",
			"i = Add x 1|Store i64 c1 p 5 x *8|Store i64 c1 q 6 i *8|Exit [5]",
		},
		{"past any element", "Store i64 c1 p 5 x *8|Store i64 c1 p 6 y *8|a = Load i64 c1 p x *8|Exit [a]", unchanged},
		{
			"around a loop",
			"Jump b1|b1:|a = Load i64 c1 p|b = Add a x|Store i64 c1 p b|Jump b1",
			"first = Load i64 c1 p|Jump b1(first)|b1(a i64):|b = Add a x|Store i64 c1 p b|Jump b1(b)",
		},
	})
}

// counted returns a loop in which i counts from 0 up to y.
func counted(before, body string) string {
	return before + "|Jump b1(0)|b1(i i64): [i]|more = Cmp lt i y|Branch more b2 b3|b2:|" + body + "|j = Add i 1|Jump b1(j)|b3:|Exit []"
}

func TestHoist(t *testing.T) {
	const use = "Store i64 c1 q a i *8"
	checkPass(t, "hoist", []irCase{
		{"arithmetic", counted("", "a = Mul x x|"+use), counted("a = Mul x x", use)},
		{"load", counted("", "a = Load i64 c2 p|"+use), counted("a = Load i64 c2 p", use)},
		{"load that a store may change", counted("", "a = Load i64 c1 p|"+use), unchanged},
		{"load that a call may change", counted("", "a = Load i64 c2 p|c = CallGo writes2|"+use), unchanged},
		{"anchored load", counted("", "t = Anchor|r = Pin p t|a = Load i64 c2 r|"+use), unchanged},
		{"guard", counted("", "g = Guard x [i y] @3"), counted("g = Guard x [0] @3 hoisted", "")},
		{"guard that must stay", counted("", "g = Guard x [i] @99"), unchanged},
	})
}

func TestBoldHoisting(t *testing.T) {
	const (
		load, use = "a = Load i64 c2 p|", "Store i64 c1 q a i *8"
		rare      = "|Branch x b4 b5|b4: cold|c = CallGo writes2|"
		rejoin    = "Jump b5|b5:"
	)
	checkRewrite(t, hoistBoldly, []irCase{
		{
			"past a store to another object", counted("", load+"b = Add a i|Store i64 c2 q b"),
			counted("d = Cmp ne p q|g = Guard d [0] hoisted|"+load, "b = Add a i|Store i64 c2 q b"),
		},
		{"past a store to the same object", counted("", load+"b = Add a i|Store i64 c2 p b"), unchanged},
		{
			"past a rare call", counted("", load+use+rare+"k = Checkpoint [i]|"+rejoin),
			counted(load, use+rare+"now = Load i64 c2 p|same = Cmp eq now a|g = Guard same [i] hoisted|"+rejoin),
		},
		{"past a rare call with no way out", counted("", load+use+rare+rejoin), unchanged},
	})
}

func TestSink(t *testing.T) {
	checkPass(t, "sink", []irCase{
		{"for a cold block", "a = Mul x y|Branch x b1 b2|b1:|Exit []|b2: cold|Exit [a]", "Branch x b1 b2|b1:|Exit []|b2: cold|a = Mul x y|Exit [a]"},
		{"for both", "a = Mul x y|Branch x b1 b2|b1:|Exit [a]|b2: cold|Exit [a]", unchanged},
		{"a load", "a = Load i64 c1 p|Branch x b1 b2|b1:|Exit []|b2: cold|Exit [a]", unchanged},
	})
}

func TestRanges(t *testing.T) {
	const length = "n = Load i64 c9 p"
	checkPass(t, "ranges", []irCase{
		{"sum of small ints", "a = And x 255|r = AddChecked a a []|Exit [r]", "a = And x 255|r = Add a a|Exit [r]"},
		{"sum of large ints", "a = Shr x 1|r = AddChecked a a []|Exit [r]", unchanged},
		{"after a guard", "c = Cmp lt x y|g = Guard c []|r = AddChecked x 1 []|Exit [r]", "c = Cmp lt x y|g = Guard c []|r = Add x 1|Exit [r]"},
		{"after a weaker guard", "c = Cmp le x y|g = Guard c []|r = AddChecked x 1 []|Exit [r]", unchanged},
		{"needless mask", "a = Shr x 60|r = And a 15|Exit [r]", "a = Shr x 60|Exit [a]"},
		{"needed mask", "a = Shr x 59|r = And a 15|Exit [r]", unchanged},
		{"a counter is not negative", counted("", "c = Cmp ge i 0|g = Guard c []"), counted("", "")},
		{"bounds check that must stay", counted(length, "c = Cmp ult i n|g = Guard c [i] @99"), unchanged},
		{
			"two bounds checks, each against the loop's limit",
			counted(length+"|m = Load i64 c9 q", "c = Cmp ult i n|g = Guard c [i] @1|d = Cmp ult i m|h = Guard d [i] @1"),
			counted(length+"|m = Load i64 c9 q|c = Cmp le y n|g = Guard c [0] @1 hoisted|d = Cmp le y m|h = Guard d [0] @1 hoisted", ""),
		},
		{"poll in a loop over an array", counted("", "Poll [i]|Store i64 c1 p x i *8"), counted("", "Store i64 c1 p x i *8")},
		{"poll in any other loop", counted("", "Poll [i]|Store i64 c1 p i"), unchanged},
		{"second poll", counted("", "Poll [i]|Poll [x]"), counted("", "Poll [i]")},
		{
			"bounds check before the loop",
			counted(length, "c = Cmp ult i n|g = Guard c [i] @3"),
			counted(length+"|c = Cmp le y n|g = Guard c [0] @3 hoisted", ""),
		},
	})
}

func TestSampledLoopsKeepTheirPolls(t *testing.T) {
	g, o := parse(t, counted("", "Poll [i]|Store i64 c1 p x i *8")), testOptions()
	o.KeepPolls = true
	useRanges(g, o)
	assert.Contains(t, g.String(), "Poll")
}

func TestFloats(t *testing.T) {
	const in = "a = Load i64 c1 p|f = BitsToFloat a|g = FNeg f|b = FloatToBits g|Store i64 c1 p b|"
	checkPass(t, "floats", []irCase{
		{"word used as a float", in + "Exit [a]", "a = Load f64 c1 p|g = FNeg a|Store f64 c1 p g|Exit [a]"},
		{"word also used as an int", in + "Return p a", "a = Load i64 c1 p|f = BitsToFloat a|g = FNeg f|Store f64 c1 p g|Return p a"},
	})
}

func TestSelect(t *testing.T) {
	const join = "|Jump b2(a)|b2(r i64):|Exit [r]"
	checkPass(t, "select", []irCase{
		{"cheap arm", "c = Cmp lt x y|Branch c b1 b2(x)|b1:|a = Neg x" + join, "c = Cmp lt x y|a = Neg x|r = Select c a x|Exit [r]"},
		{"predictable branch", "c = Cmp lt x y|Branch c b1 likely b2(x)|b1:|a = Neg x" + join, unchanged},
		{
			"checked sum", "c = Cmp lt x y|Branch c b1 b2(x)|b1:|a = AddChecked x y []" + join,
			"c = Cmp lt x y|m = Select c y 0|a = AddChecked x m []|Exit [a]",
		},
		{"arm that loads", "c = Cmp lt x y|Branch c b1 b2(x)|b1:|a = Load i64 c1 p" + join, unchanged},
	})
}
