package backend_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/ir"
)

// hotLoop returns the mnemonics from the start of block b2 to the end of b1, the
// loop's header, which rotation puts last.
func hotLoop(t *testing.T, arch, text string) string {
	g, err := ir.Parse(text, ir.NewHelper("yield", runtime.Gosched, ir.AllEffects))
	require.NoError(t, err)
	m := backendtest.Machine(t, arch)
	obj, err := backend.CompileWithNotes(g, m)
	require.NoError(t, err)
	_, loop, _ := strings.Cut(backend.Disassemble(obj, m), "b2:\n")
	loop, _, _ = strings.Cut(loop, "b3:\n")
	var mnemonics []string
	for line := range strings.Lines(loop) {
		if words := strings.Fields(line); len(words) > 1 && words[0] != ";" {
			mnemonics = append(mnemonics, words[1])
		}
	}
	return strings.Join(mnemonics, " ")
}

func TestLoopsHaveNoWaste(t *testing.T) {
	for _, c := range []struct{ name, body, amd64, arm64 string }{{
		name: "a checked sum stays in its register",
		body: `x = Load i64 c1 p i *8
			s2 = AddChecked s x [s i]
			i2 = Add i 1
			Jump b1(i2 s2)`,
		amd64: "add jo add cmp jl",
		arm64: "ldr adds b.vs add cmp b.lt",
	}, {
		name: "a cold call spills nothing",
		body: `s2 = Xor s i
			i2 = Add i 1
			odd = And s2 64
			rare = Cmp ne odd 0
			Branch rare b4 b1(i2 s2)
			b4: cold
			call = CallGo yield
			Jump b1(i2 s2)`,
		amd64: "xor add test jnz cmp jl",
		arm64: "eor add tbnz cmp b.lt",
	}, {
		name: "adjacent pointer stores share a barrier",
		body: `Store ptr c1 p p
			Store ptr c1 p nil #8
			i2 = Add i 1
			Jump b1(i2 i)`,
		amd64: "cmp jnz mov mov lea mov mov cmp jl",
		arm64: "ldr cbnz str str add mov mov cmp b.lt",
	}} {
		text := `b0(p ptr, n i64):
			Jump b1(0 0)
			b1(i i64, s i64):
			more = Cmp lt i n
			Branch more b2 b3
			b3:
			Return nil s
			b2:
			` + c.body
		assert.Equal(t, c.amd64, hotLoop(t, "amd64", text), c.name)
		assert.Equal(t, c.arm64, hotLoop(t, "arm64", text), c.name)
	}
}

func TestSelfCheck(t *testing.T) {
	require.NoError(t, backend.SelfCheck(backendtest.Machine(t, runtime.GOARCH)))
}
