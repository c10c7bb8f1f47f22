package objects

import (
	"math"
	"strings"
	"unsafe"

	"github.com/krait-lang/krait/internal/ucd"
)

//krait:method str.split(sep=None, maxsplit=-1)
//krait:method bytes.split(sep=None, maxsplit=-1)
//krait:method bytearray.split(sep=None, maxsplit=-1)
func textSplit(t *Thread, self, sep Value, maxsplit int) (*List, error) {
	x := textOf(self)
	if maxsplit < 0 {
		maxsplit = math.MaxInt
	}
	var few [8]string
	parts, s := few[:0], x.S
	if sep.IsNone() && x.str != nil && !x.isWide() && len(s) > 2*shortText && maxsplit == math.MaxInt {
		return asciiWords(s), nil
	} else if sep.IsNone() {
		for s = x.trimLeftSpace(s); s != ""; s = x.trimLeftSpace(s) {
			n := len(s)
			if len(parts) < maxsplit {
				n = x.span(s, ucd.Space, false)
			}
			parts, s = append(parts, s[:n]), s[n:]
		}
		return x.listOf(parts), nil
	}
	separator, err := x.separator(t, sep, true)
	if err != nil {
		return nil, err
	}
	for len(parts) < maxsplit {
		i := strings.Index(s, separator)
		if i < 0 {
			break
		}
		parts, s = append(parts, s[:i]), s[i+len(separator):]
	}
	return x.listOf(append(parts, s)), nil
}

// asciiWords is split() for a long text, such as all of a program's input. It
// counts the words first, so that the list never grows.
func asciiWords(s string) *List {
	flags, count, before := ASCIIFlags(), 0, ucd.Space
	for _, c := range viewBytes(s) {
		space := flags[c] & ucd.Space
		count, before = count+int(before&^space), space
	}
	l := MakeList(ValueStorage, count/int(ucd.Space))
	l.N = count / int(ucd.Space)
	for i, end := 0, 0; i < l.N; i++ {
		start := end
		for flags[s[start]]&ucd.Space != 0 {
			start++
		}
		for end = start; end < len(s) && flags[s[end]]&ucd.Space == 0; end++ {
		}
		l.Items()[i] = copiedStr(s[start:end], end-start).Value()
	}
	return l
}

// listOf returns a list of parts of x. The few fields of a short line share one
// allocation, since they usually live and die together.
func (x text) listOf(parts []string) *List {
	l := MakeList(ValueStorage, len(parts))
	l.N = len(parts)
	items := l.Items()
	if x.str == nil || x.isWide() || len(parts) < 2 || len(parts) > 8 || len(x.S) > 2*shortText {
		for i, part := range parts {
			items[i] = x.sub(part)
		}
		return l
	}
	count, size := 0, 0
	for _, part := range parts {
		if len(part) > 1 {
			count, size = count+1, size+len(part)
		}
	}
	var strs []Str
	var b []byte
	if count > 0 {
		block, text := allocASCII(count, size)
		strs, b = unsafe.Slice((*Str)(block), count), text
	}
	for i, part := range parts {
		if len(part) <= 1 {
			items[i] = copiedStr(part, len(part)).Value()
			continue
		}
		s := &strs[0]
		copyShort(b, part)
		s.Type, s.S, s.N = StrType, viewString(b[:len(part)]), len(part)
		items[i], strs, b = s.Value(), strs[1:], b[len(part):]
	}
	return l
}

//krait:method str.rsplit(sep=None, maxsplit=-1)
//krait:method bytes.rsplit(sep=None, maxsplit=-1)
//krait:method bytearray.rsplit(sep=None, maxsplit=-1)
func textRSplit(t *Thread, self, sep Value, maxsplit int) (*List, error) {
	x := textOf(self)
	if maxsplit < 0 {
		maxsplit = math.MaxInt
	}
	parts, s := NewList(), x.S
	defer parts.Reverse()
	if sep.IsNone() {
		for s = x.trimRightSpace(s); s != ""; s = x.trimRightSpace(s) {
			start := 0
			if parts.Len() < maxsplit {
				start = len(x.trimRight(s, func(r rune) bool { return x.flags(r)&ucd.Space == 0 }))
			}
			parts.Append(x.sub(s[start:]))
			s = s[:start]
		}
		return parts, nil
	}
	separator, err := x.separator(t, sep, true)
	if err != nil {
		return nil, err
	}
	for parts.Len() < maxsplit {
		i := lastIndex(s, separator)
		if i < 0 {
			break
		}
		parts.Append(x.sub(s[i+len(separator):]))
		s = s[:i]
	}
	parts.Append(x.sub(s))
	return parts, nil
}

func (x text) separator(t *Thread, sep Value, optional bool) (string, error) {
	s, err := x.operand(t, sep, "")
	switch {
	case err != nil && x.str != nil && optional:
		return "", t.Errorf(TypeError, "must be str or None, not %s", sep.Type().Name)
	case err == nil && s == "":
		return "", t.Errorf(ValueError, "empty separator")
	}
	return s, err
}

//krait:method str.splitlines(keepends=False)
//krait:method bytes.splitlines(keepends=False)
//krait:method bytearray.splitlines(keepends=False)
func textSplitLines(self Value, keepends bool) *List {
	x := textOf(self)
	lines, start := NewList(), 0
	for i := 0; i < len(x.S); {
		if c := x.S[i]; c > 0x1E && c != 0xC2 && c != 0xE2 { // no line break starts so
			i++
			continue
		}
		r, size := x.first(x.S[i:])
		end := i
		if i += size; !x.isLineBreak(r) {
			continue
		}
		if r == '\r' && strings.HasPrefix(x.S[i:], "\n") {
			i++
		}
		if keepends {
			end = i
		}
		lines.Append(x.sub(x.S[start:end]))
		start = i
	}
	if start < len(x.S) {
		lines.Append(x.sub(x.S[start:]))
	}
	return lines
}

func (x text) isLineBreak(r rune) bool {
	switch r {
	case '\n', '\r':
		return true
	case '\v', '\f', 0x1C, 0x1D, 0x1E, 0x85, 0x2028, 0x2029:
		return x.str != nil
	}
	return false
}

//krait:method str.partition(sep, /)
//krait:method bytes.partition(sep, /)
//krait:method bytearray.partition(sep, /)
func textPartition(t *Thread, self, sep Value) (Value, error) {
	x := textOf(self)
	separator, err := x.separator(t, sep, false)
	if err != nil {
		return Value{}, err
	}
	if i := strings.Index(x.S, separator); i >= 0 {
		return x.cut(i, i+len(separator)), nil
	}
	return x.cut(len(x.S), len(x.S)), nil
}

//krait:method str.rpartition(sep, /)
//krait:method bytes.rpartition(sep, /)
//krait:method bytearray.rpartition(sep, /)
func textRPartition(t *Thread, self, sep Value) (Value, error) {
	x := textOf(self)
	separator, err := x.separator(t, sep, false)
	if err != nil {
		return Value{}, err
	}
	if i := lastIndex(x.S, separator); i >= 0 {
		return x.cut(i, i+len(separator)), nil
	}
	return x.cut(0, 0), nil
}

// cut returns the three pieces that two byte offsets divide x into.
func (x text) cut(i, j int) Value {
	return NewTuple(x.sub(x.S[:i]), x.sub(x.S[i:j]), x.sub(x.S[j:])).Value()
}
