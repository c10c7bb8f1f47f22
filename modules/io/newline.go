package pyio

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// newlineMode is the meaning of the newline argument of a text stream.
type newlineMode struct {
	given bool   // false for None
	text  string // the argument
}

func parseNewline(t *py.Thread, v py.Value) (newlineMode, error) {
	if v.IsNone() {
		return newlineMode{}, nil
	}
	s, ok := py.AsStr(v)
	if !ok {
		return newlineMode{}, t.Errorf(py.TypeError, "newline must be str or None, not %s", v.Type().Name)
	}
	switch s.S {
	case "", "\n", "\r", "\r\n":
		return newlineMode{true, s.S}, nil
	}
	return newlineMode{}, t.Errorf(py.ValueError, "illegal newline value: %s", py.QuoteStr(s.S))
}

// isUniversal reports whether all three line endings are recognised.
func (m newlineMode) isUniversal() bool { return m.text == "" }

// rewrites reports whether a written "\n" becomes something else.
func (m newlineMode) rewrites() bool { return m.text != "" && m.text[0] == '\r' }

// lineEnd returns the offset after the first line ending in s, or -1.
func (m newlineMode) lineEnd(s string) int {
	i, size := 0, 1
	switch {
	case !m.given:
		i = strings.IndexByte(s, '\n')
	case m.text != "":
		i, size = strings.Index(s, m.text), len(m.text)
	default:
		if i = strings.IndexAny(s, "\r\n"); i >= 0 && strings.HasPrefix(s[i:], "\r\n") {
			size = 2
		}
	}
	if i < 0 {
		return -1
	}
	return i + size
}

// skipChars returns the size of the first n characters of s, or of all of s if
// it has fewer or n is negative, and how many characters that is.
func skipChars(s string, n int) (size, count int) {
	if n >= 0 && n <= len(s) && py.IsASCII(s[:n]) {
		return n, n
	}
	for i := range py.Runes(s) {
		if count == n {
			return i, count
		}
		count++
	}
	return len(s), count
}

// newlineDecoder finds, and may translate, universal newlines.
type newlineDecoder struct {
	py.Header
	inner                   decoder // nil if the input is text
	initialised, translates bool
	pendingCR               bool // a final "\r" is held back until the next character is known
	seen                    [3]bool
}

var lineEndings = [3]string{"\r", "\n", "\r\n"}

//krait:type newlineDecoder
var newlineDecoderType = &py.Type{Name: "_io.IncrementalNewlineDecoder", Flags: py.Subclassable, Doc: "A decoder that recognises universal newlines."}

func (d *newlineDecoder) filter(s string, final bool) string {
	if d.pendingCR && (final || s != "") {
		s, d.pendingCR = "\r"+s, false
	}
	if !final && strings.HasSuffix(s, "\r") {
		s, d.pendingCR = s[:len(s)-1], true
	}
	if strings.IndexByte(s, '\r') < 0 {
		d.seen[1] = d.seen[1] || strings.IndexByte(s, '\n') >= 0
		return s
	}
	pairs := strings.Count(s, "\r\n")
	d.seen = [3]bool{d.seen[0] || strings.Count(s, "\r") > pairs, d.seen[1] || strings.Count(s, "\n") > pairs, d.seen[2] || pairs > 0}
	if d.translates {
		return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	}
	return s
}

func (d *newlineDecoder) decode(t *py.Thread, input []byte, final bool) (string, error) {
	s, err := d.inner.decode(t, input, final)
	if err != nil {
		return "", err
	}
	return d.filter(s, final), nil
}

func (d *newlineDecoder) state(t *py.Thread) (state decoderState, err error) {
	if d.inner != nil {
		state, err = d.inner.state(t)
	}
	state.flags = state.flags<<1 | py.Bool(d.pendingCR).Int()
	return state, err
}

func (d *newlineDecoder) setState(t *py.Thread, state decoderState) error {
	if d.pendingCR = state.flags&1 != 0; d.inner == nil {
		return nil
	}
	return d.inner.setState(t, decoderState{state.pending, state.flags >> 1})
}

//krait:method IncrementalNewlineDecoder.reset()
func (d *newlineDecoder) reset(t *py.Thread) error {
	if d.pendingCR, d.seen = false, [3]bool{}; d.inner == nil {
		return nil
	}
	return d.inner.reset(t)
}

//krait:new IncrementalNewlineDecoder(*args, **kwargs)
func newlineDecoderNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *newlineDecoder {
	return py.Alloc[newlineDecoder](typ)
}

//krait:init IncrementalNewlineDecoder(decoder, translate, errors='strict')
func newlineDecoderInit(d *newlineDecoder, inner py.Value, translate bool, _ py.Value) {
	*d = newlineDecoder{Header: d.Header, initialised: true, translates: translate}
	if !inner.IsNone() {
		d.inner = objectDecoder{inner}
	}
}

//krait:method IncrementalNewlineDecoder.decode(input, final=False)
func newlineDecoderDecode(t *py.Thread, d *newlineDecoder, input py.Value, final bool) (s string, err error) {
	if !d.initialised {
		return "", t.Errorf(py.ValueError, "IncrementalNewlineDecoder.__init__() not called")
	}
	if inner, ok := d.inner.(objectDecoder); ok {
		input, err = call(t, inner.object, "decode", input, py.Bool(final))
	}
	if s, err = decodedText(t, input, err); err != nil {
		return "", err
	}
	return d.filter(s, final), nil
}

//krait:method IncrementalNewlineDecoder.getstate()
func newlineDecoderGetState(t *py.Thread, d *newlineDecoder) (py.Value, error) {
	state, err := d.state(t)
	return state.value(), err
}

//krait:method IncrementalNewlineDecoder.setstate(state, /)
func newlineDecoderSetState(t *py.Thread, d *newlineDecoder, v py.Value) error {
	state, err := parseDecoderState(t, v)
	if err != nil {
		return err
	}
	return d.setState(t, state)
}

//krait:getter IncrementalNewlineDecoder.newlines
func (d *newlineDecoder) newlines() py.Value {
	var seen []py.Value
	for i, ending := range lineEndings {
		if d.seen[i] {
			seen = append(seen, py.String(ending))
		}
	}
	switch len(seen) {
	case 0:
		return py.None
	case 1:
		return seen[0]
	}
	return py.NewTuple(seen...).Value()
}
