package objects

import (
	"strings"

	"github.com/krait-lang/krait/internal/ucd"
)

func (x text) trimLeft(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := x.first(s)
		if !drop(r) {
			break
		}
		s = s[size:]
	}
	return s
}

func (x text) trimRight(s string, drop func(rune) bool) string {
	for s != "" {
		r, size := x.last(s)
		if !drop(r) {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

func (x text) trimLeftSpace(s string) string { return s[x.span(s, ucd.Space, true):] }

func (x text) trimRightSpace(s string) string {
	for s != "" {
		r, size := x.last(s)
		if x.flags(r)&ucd.Space == 0 {
			break
		}
		s = s[:len(s)-size]
	}
	return s
}

//krait:method str.strip(chars=None, /)
//krait:method bytes.strip(chars=None, /)
//krait:method bytearray.strip(chars=None, /)
func textStrip(t *Thread, self, chars Value) (Value, error) {
	return textOf(self).strip(t, chars, "strip", true, true)
}

//krait:method str.lstrip(chars=None, /)
//krait:method bytes.lstrip(chars=None, /)
//krait:method bytearray.lstrip(chars=None, /)
func textLStrip(t *Thread, self, chars Value) (Value, error) {
	return textOf(self).strip(t, chars, "lstrip", true, false)
}

//krait:method str.rstrip(chars=None, /)
//krait:method bytes.rstrip(chars=None, /)
//krait:method bytearray.rstrip(chars=None, /)
func textRStrip(t *Thread, self, chars Value) (Value, error) {
	return textOf(self).strip(t, chars, "rstrip", false, true)
}

func (x text) strip(t *Thread, chars Value, name string, left, right bool) (Value, error) {
	s := x.S
	if chars.IsNone() {
		if left {
			s = x.trimLeftSpace(s)
		}
		if right {
			s = x.trimRightSpace(s)
		}
		return x.sub(s), nil
	}
	set, err := x.operand(t, chars, "")
	if err != nil && x.str != nil {
		return Value{}, t.Errorf(TypeError, "%s arg must be None or str", name)
	} else if err != nil {
		return Value{}, err
	}
	drop := func(r rune) bool {
		if r < 0x80 || x.str == nil {
			return strings.IndexByte(set, byte(r)) >= 0
		}
		return strings.Contains(set, Char(r).S)
	}
	if left {
		s = x.trimLeft(s, drop)
	}
	if right {
		s = x.trimRight(s, drop)
	}
	return x.sub(s), nil
}

//krait:method str.removeprefix(prefix, /)
//krait:method bytes.removeprefix(prefix, /)
//krait:method bytearray.removeprefix(prefix, /)
func textRemovePrefix(t *Thread, self, prefix Value) (Value, error) {
	x := textOf(self)
	s, err := x.operand(t, prefix, "removeprefix() argument ")
	return x.sub(strings.TrimPrefix(x.S, s)), err
}

//krait:method str.removesuffix(suffix, /)
//krait:method bytes.removesuffix(suffix, /)
//krait:method bytearray.removesuffix(suffix, /)
func textRemoveSuffix(t *Thread, self, suffix Value) (Value, error) {
	x := textOf(self)
	s, err := x.operand(t, suffix, "removesuffix() argument ")
	return x.sub(strings.TrimSuffix(x.S, s)), err
}

//krait:method str.replace(old, new, /, count=-1)
//krait:method bytes.replace(old, new, count=-1, /)
//krait:method bytearray.replace(old, new, count=-1, /)
func textReplace(t *Thread, self, oldValue, newValue Value, limit int) (Value, error) {
	x := textOf(self)
	old, err := x.operand(t, oldValue, "replace() argument 1 ")
	if err != nil {
		return Value{}, err
	}
	replacement, err := x.operand(t, newValue, "replace() argument 2 ")
	if err != nil {
		return Value{}, err
	}
	count := x.count(x.S, old)
	if limit >= 0 {
		count = min(count, limit)
	}
	if count == 0 || old == replacement {
		return x.sub(x.S), nil
	}
	if err := t.CheckSize(count, len(replacement)); err != nil {
		return Value{}, err
	}
	size, n := len(x.S)+count*(len(replacement)-len(old)), 0
	if x.str != nil {
		n = x.str.N + count*(Cast[Str](newValue).N-Cast[Str](oldValue).N)
	}
	result, b := x.alloc(size, n)
	b, s := b[:0], x.S
	for k := range count {
		i := strings.Index(s, old)
		if old == "" && k > 0 {
			_, i = x.first(s)
		}
		b, s = appendShort(appendShort(b, s[:i]), replacement), s[i+len(old):]
	}
	copy(b[len(b):size], s)
	return result, nil
}

//krait:method str.ljust(width, fillchar=?, /)
//krait:method bytes.ljust(width, fillchar=?, /)
//krait:method bytearray.ljust(width, fillchar=?, /)
func textLJust(t *Thread, self Value, width int, fill Value) (Value, error) {
	return textOf(self).justify(t, width, 0, fill, "ljust")
}

//krait:method str.rjust(width, fillchar=?, /)
//krait:method bytes.rjust(width, fillchar=?, /)
//krait:method bytearray.rjust(width, fillchar=?, /)
func textRJust(t *Thread, self Value, width int, fill Value) (Value, error) {
	x := textOf(self)
	return x.justify(t, width, width-x.len(), fill, "rjust")
}

//krait:method str.center(width, fillchar=?, /)
//krait:method bytes.center(width, fillchar=?, /)
//krait:method bytearray.center(width, fillchar=?, /)
func textCenter(t *Thread, self Value, width int, fill Value) (Value, error) {
	x := textOf(self)
	margin := width - x.len()
	return x.justify(t, width, margin/2+margin&width&1, fill, "center")
}

// justify pads x to width, with left fill characters before it.
func (x text) justify(t *Thread, width, left int, fillValue Value, name string) (Value, error) {
	fill, err := x.fillChar(t, fillValue, name)
	if err != nil || width <= x.len() {
		return x.sub(x.S), err
	}
	if err := t.CheckSize(width, len(fill)); err != nil {
		return Value{}, err
	}
	margin := width - x.len()
	result, b := x.alloc(len(x.S)+margin*len(fill), width)
	appendRepeated(append(appendRepeated(b[:0], fill, left), x.S...), fill, margin-left)
	return result, nil
}

func (x text) fillChar(t *Thread, v Value, name string) (string, error) {
	if v.IsZero() {
		return " ", nil
	}
	if x.str != nil {
		s, ok := AsStr(v)
		if !ok {
			return "", t.Errorf(TypeError, "The fill character must be a unicode character, not %s", v.Type().Name)
		} else if s.N != 1 {
			return "", t.Errorf(TypeError, "The fill character must be exactly one character long")
		}
		return s.S, nil
	}
	b, ok := asByteString(v)
	if !ok {
		return "", t.Errorf(TypeError, "%s() argument 2 must be a byte string of length 1, not %s", name, argumentType(v))
	} else if len(b.B) != 1 {
		return "", t.Errorf(TypeError, "%s(): argument 2 must be a byte string of length 1, not a %s object of length %d", name, b.kind(), len(b.B))
	}
	return string(b.B), nil
}

//krait:method str.zfill(width, /)
//krait:method bytes.zfill(width, /)
//krait:method bytearray.zfill(width, /)
func textZFill(t *Thread, self Value, width int) (Value, error) {
	x := textOf(self)
	if width <= x.len() {
		return x.sub(x.S), nil
	}
	if err := t.CheckSize(width, 1); err != nil {
		return Value{}, err
	}
	sign, zeros := 0, width-x.len()
	if x.S != "" && (x.S[0] == '+' || x.S[0] == '-') {
		sign = 1
	}
	result, b := x.alloc(len(x.S)+zeros, width)
	appendRepeated(b[:copy(b, x.S[:sign])], "0", zeros)
	copy(b[sign+zeros:], x.S[sign:])
	return result, nil
}

//krait:method str.expandtabs(tabsize=8)
//krait:method bytes.expandtabs(tabsize=8)
//krait:method bytearray.expandtabs(tabsize=8)
func textExpandTabs(t *Thread, self Value, tabSize int) (Value, error) {
	x := textOf(self)
	tabs := strings.Count(x.S, "\t")
	if tabSize != int(int32(tabSize)) {
		return Value{}, t.Errorf(OverflowError, "Python int too large to convert to C int")
	}
	if err := t.CheckSize(tabs, max(0, tabSize)); err != nil || tabs == 0 {
		return x.sub(x.S), err
	}
	b := make([]byte, 0, len(x.S)+tabs*min(max(0, tabSize), 8))
	for s, column := x.S, 0; s != ""; {
		r, size := x.first(s)
		switch {
		case r == '\n' || r == '\r':
			b, column = append(b, s[0]), 0
		case r != '\t':
			b, column = appendShort(b, s[:size]), column+1
		case tabSize > 0:
			b, column = appendRepeated(b, " ", tabSize-column%tabSize), 0
		}
		s = s[size:]
	}
	return x.adopt(b), nil
}
