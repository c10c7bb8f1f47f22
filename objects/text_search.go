package objects

import (
	"math"
	"strings"
)

// window returns x[start:end] and its byte offset in x. ok is false if start
// lies after end, where not even the empty string is found.
func (x text) window(t *Thread, start, end Value) (s string, offset int, ok bool, err error) {
	if start.IsNone() && end.IsNone() {
		return x.S, 0, true, nil
	}
	bounds := [2]int{0, math.MaxInt}
	for i, v := range [2]Value{start, end} {
		if v.IsInt() {
			bounds[i] = int(v.Int())
		}
		if v.IsInt() || v.IsNone() {
			continue
		}
		if !HasIndex(v) {
			return "", 0, false, t.Errorf(TypeError, badSliceField)
		}
		if bounds[i], err = t.AsClampedInt(v); err != nil {
			return "", 0, false, err
		}
	}
	x = textOf(x.self.Value()) // an __index__ method may have resized a bytearray
	for i, bound := range bounds {
		if bound < 0 {
			bounds[i] = max(0, bound+x.len())
		}
	}
	lo, hi := bounds[0], min(bounds[1], x.len())
	if lo > hi {
		return "", 0, false, nil
	}
	offset = x.offset(lo)
	return x.S[offset:x.offset(hi)], offset, true, nil
}

// needle is operand, except that bytes may also be searched for an int.
func (x text) needle(t *Thread, v Value, what string) (string, error) {
	if x.str != nil && v.Type() == StrType {
		return Cast[Str](v).S, nil
	} else if x.str != nil || v.Type().Buffer != nil {
		return x.operand(t, v, what)
	}
	if !HasIndex(v) {
		return "", t.Errorf(TypeError, "argument should be integer or bytes-like object, not '%s'", v.Type().Name)
	}
	c, err := x.byteOperand(t, v)
	return string([]byte{c}), err
}

// lastIndex is strings.LastIndex, which hashes every byte where a short needle
// needs only a glance at both its ends.
func lastIndex(s, sub string) int {
	n := len(sub)
	if n < 2 || n > 16 {
		return strings.LastIndex(s, sub)
	}
	for i := len(s) - n; i >= 0; i-- {
		if s[i] == sub[0] && s[i+n-1] == sub[n-1] && s[i:i+n] == sub {
			return i
		}
	}
	return -1
}

// textSearch finds sub in self[start:end] with a function such as strings.Index.
func textSearch(t *Thread, self, sub, start, end Value, what string, index func(s, sub string) int) (int, error) {
	x := textOf(self)
	needle, err := x.needle(t, sub, what)
	if err != nil {
		return 0, err
	}
	s, offset, ok, err := x.window(t, start, end)
	if !ok {
		return -1, err
	}
	i := index(s, needle)
	if i < 0 {
		return -1, nil
	}
	return x.position(offset + i), nil
}

//krait:method str.find(sub, start=None, end=None, /)
//krait:method bytes.find(sub, start=None, end=None, /)
//krait:method bytearray.find(sub, start=None, end=None, /)
func textFind(t *Thread, self, sub, start, end Value) (int, error) {
	return textSearch(t, self, sub, start, end, "find() argument 1 ", strings.Index)
}

//krait:method str.rfind(sub, start=None, end=None, /)
//krait:method bytes.rfind(sub, start=None, end=None, /)
//krait:method bytearray.rfind(sub, start=None, end=None, /)
func textRFind(t *Thread, self, sub, start, end Value) (int, error) {
	return textSearch(t, self, sub, start, end, "rfind() argument 1 ", lastIndex)
}

//krait:method str.index(sub, start=None, end=None, /)
//krait:method bytes.index(sub, start=None, end=None, /)
//krait:method bytearray.index(sub, start=None, end=None, /)
func textIndex(t *Thread, self, sub, start, end Value) (int, error) {
	i, err := textSearch(t, self, sub, start, end, "index() argument 1 ", strings.Index)
	if err == nil && i < 0 {
		err = notFoundIn(t, self)
	}
	return i, err
}

//krait:method str.rindex(sub, start=None, end=None, /)
//krait:method bytes.rindex(sub, start=None, end=None, /)
//krait:method bytearray.rindex(sub, start=None, end=None, /)
func textRIndex(t *Thread, self, sub, start, end Value) (int, error) {
	i, err := textSearch(t, self, sub, start, end, "rindex() argument 1 ", lastIndex)
	if err == nil && i < 0 {
		err = notFoundIn(t, self)
	}
	return i, err
}

func notFoundIn(t *Thread, self Value) error {
	if textOf(self).str != nil {
		return t.Errorf(ValueError, "substring not found")
	}
	return t.Errorf(ValueError, "subsection not found")
}

//krait:method str.count(sub, start=None, end=None, /)
//krait:method bytes.count(sub, start=None, end=None, /)
//krait:method bytearray.count(sub, start=None, end=None, /)
func textCount(t *Thread, self, sub, start, end Value) (int, error) {
	x := textOf(self)
	needle, err := x.needle(t, sub, "count() argument 1 ")
	if err != nil {
		return 0, err
	}
	s, _, ok, err := x.window(t, start, end)
	if !ok {
		return 0, err
	}
	return x.count(s, needle), nil
}

// count returns how often needle occurs in s, a part of x.
func (x text) count(s, needle string) int {
	switch {
	case len(needle) == 1 && len(s) <= 16:
		n := 0
		for i := range len(s) {
			n += int(Bool(s[i] == needle[0]).Bits)
		}
		return n
	case needle != "":
		return strings.Count(s, needle)
	case x.isWide():
		return countRunes(s) + 1
	}
	return len(s) + 1
}

//krait:method str.startswith(prefix, start=None, end=None, /)
//krait:method bytes.startswith(prefix, start=None, end=None, /)
//krait:method bytearray.startswith(prefix, start=None, end=None, /)
func textStartsWith(t *Thread, self, prefix, start, end Value) (bool, error) {
	if self.Type() == StrType && prefix.Type() == StrType && start.IsNone() && end.IsNone() {
		return strings.HasPrefix(Cast[Str](self).S, Cast[Str](prefix).S), nil
	}
	return textHasAffix(t, self, prefix, start, end, "startswith", strings.HasPrefix)
}

//krait:method str.endswith(suffix, start=None, end=None, /)
//krait:method bytes.endswith(suffix, start=None, end=None, /)
//krait:method bytearray.endswith(suffix, start=None, end=None, /)
func textEndsWith(t *Thread, self, suffix, start, end Value) (bool, error) {
	if self.Type() == StrType && suffix.Type() == StrType && start.IsNone() && end.IsNone() {
		return strings.HasSuffix(Cast[Str](self).S, Cast[Str](suffix).S), nil
	}
	return textHasAffix(t, self, suffix, start, end, "endswith", strings.HasSuffix)
}

func textHasAffix(t *Thread, self, affix, start, end Value, name string, has func(s, affix string) bool) (bool, error) {
	x := textOf(self)
	s, _, ok, err := x.window(t, start, end)
	if err != nil {
		return false, err
	}
	choices := []Value{affix}
	tuple, isTuple := (*Tuple)(nil), false
	if affix.Type() != StrType {
		if tuple, isTuple = As[Tuple](affix, TupleType); isTuple {
			choices = tuple.Items()
		}
	}
	for _, choice := range choices {
		a, err := x.operand(t, choice, "")
		switch {
		case err == nil:
			if ok && has(s, a) {
				return true, nil
			}
		case !IsError(err, TypeError) || isTuple && x.str == nil:
			return false, err
		case isTuple:
			return false, t.Errorf(TypeError, "tuple for %s must only contain str, not %s", name, choice.Type().Name)
		case x.str != nil:
			return false, t.Errorf(TypeError, "%s first arg must be str or a tuple of str, not %s", name, choice.Type().Name)
		default:
			return false, t.Errorf(TypeError, "%s first arg must be bytes or a tuple of bytes, not %s", name, choice.Type().Name)
		}
	}
	return false, nil
}
