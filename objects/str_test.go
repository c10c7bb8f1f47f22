package objects

import (
	"math"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
)

func TestStrIsSmall(t *testing.T) { require.EqualValues(t, 48, unsafe.Sizeof(Str{})) }

func TestAppendingCopiesRarely(t *testing.T) {
	s, moves := EmptyStr, 0
	for range 100000 {
		longer := s.Concat(Char('é'))
		if unsafe.StringData(longer.S) != unsafe.StringData(s.S) {
			moves++
		}
		s = longer
	}
	require.Equal(t, strings.Repeat("é", 100000), s.S)
	require.Less(t, moves, 100)
}

func TestOffsetsAndPositionsAgree(t *testing.T) {
	s := NewStr(strings.Repeat("aé€😀\xed\xa0\x80", 100))
	position := 0
	for offset, r := range Runes(s.S) {
		require.Equal(t, offset, s.Offset(position))
		require.Equal(t, position, s.Position(offset))
		require.Equal(t, r, s.Rune(position))
		position++
	}
	require.Equal(t, position, s.N)
}

func TestIntStr(t *testing.T) {
	edges := []int64{math.MinInt64, math.MaxInt64}
	for _, power := range powersOfTen[:19] {
		n := int64(power)
		edges = append(edges, n-1, n, -n, 1-n)
	}
	for _, n := range edges {
		require.Equal(t, strconv.FormatInt(n, 10), IntStr(n).S)
	}
}

// FuzzFormat checks that any specification gives an exception or well-formed text.
func FuzzFormat(f *testing.F) {
	for _, spec := range []string{"€^+z#012,.3_f", "08_x", ".3", "c", "%-#*.2r"} {
		f.Add(spec, 1234.5)
	}
	thread := NewInterp().NewThread()
	f.Fuzz(func(t *testing.T, text string, x float64) {
		spec := NewStr(text)
		if digits := strings.FieldsFunc(text, func(r rune) bool { return DecimalValue(r) < 0 }); len(strings.Join(digits, "")) > 6 {
			return // a width may rightly ask for gigabytes
		}
		for _, v := range []Value{Float(x), Int(int(int16(x))), spec.Value(), NewComplex(complex(x, -x))} {
			if s, err := thread.Format(v, spec); err == nil {
				require.Equal(t, escapeStrayBytes(s.S), s.S)
				require.Equal(t, countRunes(s.S), s.N)
			}
			_, _ = strMod(thread, spec.Value(), v)
			_, _ = strFormat(thread, spec, []Value{v}, nil)
		}
	})
}
