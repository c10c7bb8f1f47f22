package bytecode

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// sample returns the code of:
//
//	def f(xs, x):
//	    try:
//	        for x in xs: pass
//	    except: return xs
//	    return x
func sample() *Code {
	instrs := []Instr{
		{Op: GetIter, A: 3, B: 0},
		{Op: ForIter, A: 1, B: 3, C: 3},
		{Op: Loop, A: 1},
		{Op: Return, A: 1},
		{Op: PushExc, A: 3, B: 2},
		{Op: Return, A: 0},
	}
	return &Code{
		Name: "f", QualName: "f", Filename: "f.py", FirstLine: 7, ArgCount: 2, FirstFree: 2, NumRegs: 4,
		Locals: []Local{{Name: "xs"}, {Name: "x"}},
		Instrs: instrs, Positions: slices.Repeat([]Position{{8, 9, 4, 2}}, len(instrs)),
		Handlers: []Handler{{Start: 0, End: 3, Target: 4, Reg: 2}},
		Loops:    []LoopSpan{{Header: 1, End: 3}},
		Owned:    []OwnedIter{{Start: 2, End: 3, Reg: 3}},
		Names:    []string{"name"},
		Shapes:   []CallShape{{Count: 2, Names: []string{"key"}}},
		Consts: []any{
			nil, true, false, Ellipsis{}, int64(math.MinInt64), new(big.Int).Lsh(big.NewInt(-3), 99), math.Inf(-1), 2i,
			"\xed\xa0\x80", Bytes("\x00"), Tuple{int64(1), FrozenSet{"a"}},
		},
	}
}

func TestLiveness(t *testing.T) {
	// x stays live around the loop, which leaves it alone when it ends. xs is
	// live for the handler, whose own register is not.
	want := [][]int32{{0, 1}, {0, 1, 3}, {0, 1, 3}, {1}, {0, 2}, {0}}
	for pc, live := range Liveness(sample()) {
		assert.Equal(t, want[pc], slices.Collect(live.All()), "pc %d", pc)
	}
}

func TestUsesAndDefs(t *testing.T) {
	c := sample()
	c.Consts = []any{&Code{Captures: []int32{1}}}
	for _, row := range []struct {
		in         Instr
		uses, defs []int32
	}{
		{Instr{Op: Add, A: 1, B: ^0, C: 2}, []int32{2}, []int32{1}},
		{Instr{Op: LoadMethod, A: 4, B: 0}, []int32{0}, []int32{4, 5}},
		{Instr{Op: CallMethodKw, A: 0, B: 4, C: 0}, []int32{4, 5, 6, 7}, []int32{0}},
		{Instr{Op: BuildDict, A: 0, B: 4, C: 1}, []int32{4, 5}, []int32{0}},
		{Instr{Op: Unpack, A: 4, B: 0, C: 2}, []int32{0}, []int32{4, 5}},
		{Instr{Op: YieldFrom, A: 0, B: 4, C: 5}, []int32{4, 5}, []int32{0, 5}},
		{Instr{Op: MakeFunction, Sub: WithDefaults | WithAnnotate, A: 0, B: 0, C: 4}, []int32{4, 5, 1}, []int32{0}},
	} {
		c.Instrs[0] = row.in
		assert.Equal(t, row.uses, slices.Collect(c.Uses(0)), "%v", row.in.Op)
		assert.Equal(t, row.defs, slices.Collect(c.Defs(0)), "%v", row.in.Op)
	}
}

func TestVerify(t *testing.T) {
	require.NoError(t, Verify(sample()))
	for want, damage := range map[string]func(*Code){
		"bad operand A of GetIter": func(c *Code) { c.Instrs[0].A = 4 },
		"bad operand B of GetIter": func(c *Code) { c.Instrs[0].B = -99 },
		"bad operand C of ForIter": func(c *Code) { c.Instrs[1].C = 0 },
		"unknown opcode":           func(c *Code) { c.Instrs[0].Op = 255 },
		"runs off the end":         func(c *Code) { c.Instrs[5].Op = PopExc },
		"r2 may be read":           func(c *Code) { c.Instrs[3].A = 2 },
		"bad handler":              func(c *Code) { c.Handlers[0].Target = 1 },
		"does not end with":        func(c *Code) { c.Loops[0].End = 2 },
		"do not hold":              func(c *Code) { c.ArgCount = 3 },
	} {
		c := sample()
		damage(c)
		assert.ErrorContains(t, Verify(c), want)
	}
}

func TestMarshal(t *testing.T) {
	c := sample()
	c.Consts = append(c.Consts, sample())
	data := Marshal(c)
	loaded, err := Unmarshal(data, "f.py")
	require.NoError(t, err)
	assert.Equal(t, c, loaded)

	for i := range data {
		_, err := Unmarshal(data[:i], "")
		require.ErrorIs(t, err, ErrDamaged, "cut at %d", i)
		data[i] ^= 1
		_, err = Unmarshal(data, "")
		require.ErrorIs(t, err, ErrDamaged, "flipped at %d", i)
		data[i] ^= 1
	}
}

// Damage that the checksum misses makes neither Unmarshal nor Verify panic.
func FuzzUnmarshal(f *testing.F) {
	f.Add(Marshal(sample())[headerSize:])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := binary.LittleEndian.AppendUint32(nil, fingerprint())
		data = binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(body))
		if c, err := Unmarshal(append(data, body...), ""); err == nil && Verify(c) == nil {
			assert.NotEmpty(t, Disassemble(c))
		}
	})
}
