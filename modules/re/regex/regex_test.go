package regex

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	py "github.com/krait-lang/krait/objects"
)

// impatient stops a match that keeps stepping back, as a signal handler would.
type impatient struct {
	py.Runtime
	polls int
}

var errInterrupted = errors.New("interrupted")

func (r *impatient) Poll(*py.Thread) error {
	if r.polls++; r.polls > 100 {
		return errInterrupted
	}
	return nil
}

func search(prog *Program, text string) (*Matcher, bool, error) {
	m := prog.Matcher(Subject{Text: text, Wide: !py.IsASCII(text)})
	found, err := m.Find(&py.Thread{Interp: &py.Interp{Runtime: &impatient{}}}, 0, Search, false)
	return m, found, err
}

func TestExponentialMatchCanBeInterrupted(t *testing.T) {
	prog, fault := Compile("(a*)*b", false, 0)
	require.Nil(t, fault)
	_, _, err := search(prog, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")
	require.ErrorIs(t, err, errInterrupted)
}

// FuzzSearch checks that the sets of next bytes, which only save work, change no result.
func FuzzSearch(f *testing.F) {
	f.Add(`(a|ab)(c|bcd)*?$`, "abcd")
	f.Add(`(?i)(?<!é)\b(\w)+(?(1)\1|x)`, "éa Éé")
	f.Add(`(?>a+|b){1,3}(?=[^\d])`, "aab€")
	f.Fuzz(func(t *testing.T, pattern, text string) {
		if !utf8.ValidString(pattern) || !utf8.ValidString(text) {
			return
		}
		prog, fault := Compile(pattern, false, 0)
		if fault != nil {
			return
		}
		plain, _ := Compile(pattern, false, 0)
		plain.prefix = ""
		for i := range plain.code {
			plain.code[i].starts = anyByte
		}
		got, found, err := search(prog, text)
		want, wantFound, wantErr := search(plain, text)
		if err == nil && wantErr == nil {
			require.Equal(t, wantFound, found)
			require.Equal(t, want.Spans(), got.Spans())
		}
	})
}
