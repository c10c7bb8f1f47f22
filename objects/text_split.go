package objects

import (
	"bytes"
	"math"
	"strconv"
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

// itemsToJoin returns the items of the argument of join, in storage that stays
// valid as long as no Python code runs.
func itemsToJoin(t *Thread, iterable Value) ([]Value, error) {
	switch iterable.Type() {
	case TupleType:
		return Cast[Tuple](iterable).Items(), nil
	case ListType:
		if l := Cast[List](iterable); l.Storage == ValueStorage {
			return unsafe.Slice((*Value)(l.Data), l.N), nil
		}
	}
	if iterable.Type() == StrType {
		return Cast[Str](iterable).list().Items(), nil
	}
	it, err := t.iterOr(iterable, "can only join an iterable")
	if err != nil {
		return nil, err
	}
	return t.Collect(it)
}

//krait:method str.join(iterable, /)
func strJoin(t *Thread, sep *Str, iterable Value) (*Str, error) {
	if m := Cast[Map](iterable); iterable.Type() == MapType && m.Func == StrType.Value() && m.Iters.N == 1 {
		return joinAsStrs(t, sep, m.Iters.Items()[0])
	}
	items, err := itemsToJoin(t, iterable)
	if err != nil {
		return nil, err
	}
	size := 0
	for i, item := range items {
		s, ok := AsStr(item)
		if !ok {
			return nil, t.Errorf(TypeError, "sequence item %d: expected str instance, %s found", i, item.Type().Name)
		}
		size += len(s.S) + len(sep.S)
	}
	if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	return joinStrs(sep, items), nil
}

// joinAsStrs is sep.join(map(str, it)), with no str for each item that is a number.
func joinAsStrs(t *Thread, sep *Str, it Value) (*Str, error) {
	var buf [shortText]byte
	b := buf[:0]
	for before := ""; ; before = sep.S {
		v, err := t.Next(it)
		if err != nil || v.IsZero() {
			return CopyStr(b), err
		}
		switch b = appendShort(b, before); {
		case v.IsInt() && v.Bits < 10:
			b = append(b, '0'+byte(v.Bits))
		case v.IsInt():
			b = strconv.AppendInt(b, v.Int(), 10)
		case v.IsFloat():
			b = AppendFloatRepr(b, v.Float())
		default:
			s, err := t.Str(v)
			if IsError(err, StopIteration) { // it ends a map
				return CopyStr(b[:len(b)-len(before)]), nil
			} else if err != nil {
				return nil, err
			}
			b = append(b, s.S...)
		}
	}
}

// JoinStrs concatenates values that are all strs.
func JoinStrs(parts []Value) *Str { return joinStrs(EmptyStr, parts) }

func joinStrs(sep *Str, parts []Value) *Str {
	if len(parts) == 0 {
		return EmptyStr
	}
	first := Cast[Str](parts[0])
	size, n := len(first.S), first.N
	for _, part := range parts[1:] {
		s := Cast[Str](part)
		size, n = size+len(sep.S)+len(s.S), n+sep.N+s.N
	}
	if n == first.N {
		return first.Exact()
	}
	result, b := allocStr(size, n)
	for i, part := range parts {
		if i > 0 && sep.N > 0 {
			copyShort(b, sep.S)
			b = b[len(sep.S):]
		}
		switch s := Cast[Str](part).S; len(s) {
		case 0:
		case 1:
			b[0], b = s[0], b[1:]
		default:
			copyShort(b, s)
			b = b[len(s):]
		}
	}
	return result
}

// appendShort is append without a call for the many pieces of a byte or none.
func appendShort(b []byte, s string) []byte {
	switch len(s) {
	case 0:
		return b
	case 1:
		return append(b, s[0])
	}
	return append(b, s...)
}

//krait:method bytes.join(iterable_of_bytes, /)
//krait:method bytearray.join(iterable_of_bytes, /)
func bytesJoin(t *Thread, self, iterable Value) (Value, error) {
	items, err := itemsToJoin(t, iterable)
	if err != nil {
		return Value{}, err
	}
	if len(items) == 1 && items[0].Type() == BytesType && self.Type() == BytesType {
		return items[0], nil
	}
	pieces := make([][]byte, len(items))
	for i, item := range items {
		if iterable.Type() == ListType && Cast[List](iterable).N != len(items) || item.IsZero() {
			return Value{}, t.Errorf(RuntimeError, "sequence changed size during iteration")
		}
		if pieces[i], err = t.AsBytes(item); err != nil {
			return Value{}, t.Errorf(TypeError, "sequence item %d: expected a bytes-like object, %s found", i, item.Type().Name)
		}
	}
	return textOf(self).adopt(bytes.Join(pieces, Cast[Bytes](self).B)), nil
}
