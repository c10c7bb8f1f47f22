package opt

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/ir"
)

// An irCase is the body of a graph whose parameters are p, x, q and y.
type irCase struct{ name, in, want string }

const (
	unchanged   = ""
	lengthClass = 9
)

var testHelpers = []*ir.Helper{
	ir.NewHelper("anything", func() {}, ir.AllEffects),
	ir.NewHelper("writes2", func() {}, ir.Effects{Writes: ir.Classes(2)}),
	ir.NewHelper("new", func() *int { return new(int) }, ir.Allocates),
}

func parse(t *testing.T, body string) *ir.Graph {
	g, err := ir.Parse("b0(p ptr, x i64, q ptr, y i64):\n"+strings.ReplaceAll(body, "|", "\n"), testHelpers...)
	require.NoError(t, err, body)
	g.Clean()
	return g
}

// testOptions lets any check move but one with the origin 99.
func testOptions() *Options {
	return &Options{MayHoist: func(origin int32) bool { return origin != 99 }, Lengths: ir.Classes(lengthClass)}
}

// checkPass runs a pass on each case. "|" separates lines.
func checkPass(t *testing.T, name string, cases []irCase) {
	checkRewrite(t, pipeline[slices.IndexFunc(pipeline, func(p pass) bool { return p.name == name })].run, cases)
}

func checkRewrite(t *testing.T, run func(*ir.Graph, *Options), cases []irCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			if c.want == unchanged {
				c.want = c.in
			}
			g := parse(t, c.in)
			run(g, testOptions())
			g.Clean()
			require.NoError(t, g.Verify())
			assert.Equal(t, parse(t, c.want).Canonical(), g.Canonical())
		})
	}
}
