package objects

import (
	"strconv"
	"strings"
)

// StrType is str.
//
//krait:type Str
var StrType = &Type{Name: "str", Flags: Subclassable | MatchSelf, Doc: "str(object='') -> str\nstr(bytes_or_buffer[, encoding[, errors]]) -> str\n\nAn immutable sequence of Unicode code points."}

// StrIterType is the type of a SeqIter over a str.
//
//krait:type SeqIter
var StrIterType = &Type{Name: "str_iterator"}

// numeralStrs holds the strs of the small ints that have been asked for.
var numeralStrs [1000]*Str

// IntStr returns str(n).
func IntStr(n int64) *Str {
	if uint64(n) < uint64(len(numeralStrs)) {
		if numeralStrs[n] == nil {
			numeralStrs[n] = CopyText(strconv.Itoa(int(n)))
		}
		return numeralStrs[n]
	}
	size := 20
	if -1e15 < n && n < 1e16 {
		size = 16
	}
	s, b := allocStr(size, 0)
	s.S = viewString(strconv.AppendInt(b[:0], n, 10))
	s.N = len(s.S)
	return s
}

//krait:new str(object=?, encoding=?, errors=?)
func strNew(t *Thread, typ *Type, object Value, encoding, errors *Str) (Value, error) {
	s, err := EmptyStr, error(nil)
	switch {
	case object.IsZero():
	case encoding == nil && errors == nil:
		s, err = t.Str(object)
	case object.Type().IsSubtype(StrType):
		err = t.Errorf(TypeError, "decoding str is not supported")
	case object.Type().Buffer == nil:
		err = t.Errorf(TypeError, "decoding to str: need a bytes-like object, %s found", object.Type().Name)
	default:
		s, err = bytesDecode(t, object, encoding, errors)
	}
	if err != nil {
		return Value{}, err
	}
	if typ == StrType {
		return s.Value(), nil
	}
	obj := Alloc[Str](typ)
	obj.S, obj.N = s.S, s.N
	return obj.Value(), nil
}

//krait:slot str.Str
func strStr(s *Str) *Str { return s.Exact() }

//krait:slot str.Hash
func strHash(s *Str) int64 { return s.Hash() }

//krait:slot str.Len
func strLen(s *Str) int { return s.N }

// UTF-8 sorts in the order of its code points.
//
//krait:slot str.Compare
func strCompare(s *Str, other Value, op CompareOp) Value {
	o, ok := AsStr(other)
	if !ok {
		return NotImplemented
	}
	return compareText(s.S, o.S, op)
}

func compareText(a, b string, op CompareOp) Value {
	if op == Eq || op == Ne {
		return Bool((a == b) == (op == Eq))
	}
	return Bool(op.Holds(strings.Compare(a, b)))
}

//krait:slot str.Concat
func strConcat(t *Thread, s *Str, other Value) (Value, error) {
	o, ok := AsStr(other)
	if !ok {
		return Value{}, t.Errorf(TypeError, `can only concatenate str (not "%s") to str`, other.Type().Name)
	}
	return s.Concat(o).Value(), nil
}

//krait:slot str.Contains
func strContains(t *Thread, s *Str, item Value) (bool, error) {
	sub, ok := AsStr(item)
	if !ok {
		return false, t.Errorf(TypeError, "'in <string>' requires string as left operand, not %s", item.Type().Name)
	}
	return s.Has(sub), nil
}

// Has reports whether sub is in s.
func (s *Str) Has(sub *Str) bool {
	if len(sub.S) == 1 {
		return strings.IndexByte(s.S, sub.S[0]) >= 0
	}
	return strings.Contains(s.S, sub.S)
}

//krait:slot str.GetItem
func strGetItem(t *Thread, s *Str, key Value) (Value, error) {
	switch {
	case key.Type() == SliceType:
		return textOf(s.Value()).slice(t, Cast[Slice](key))
	case !HasIndex(key):
		return Value{}, t.Errorf(TypeError, "string indices must be integers, not '%s'", key.Type().Name)
	}
	i, err := t.SeqIndex(key, s.N, "string")
	if err != nil {
		return Value{}, err
	}
	return s.At(i).Value(), nil
}

//krait:slot str.Iter
func strIter(self Value) Value { return NewSeqIter(StrIterType, self).Value() }

//krait:slot str_iterator.Next
func strIterNext(it *SeqIter) Value {
	if it.Index < 0 || it.Index >= Cast[Str](it.Seq).N {
		it.Index = -1
		return Value{}
	}
	it.Index++
	return Cast[Str](it.Seq).At(it.Index - 1).Value()
}

//krait:method str_iterator.__length_hint__()
//krait:method bytes_iterator.__length_hint__()
//krait:method bytearray_iterator.__length_hint__()
func textIterLengthHint(t *Thread, it *SeqIter) (int, error) { return it.LengthHint(t) }

//krait:method str_iterator.__reduce__()
//krait:method bytes_iterator.__reduce__()
//krait:method bytearray_iterator.__reduce__()
func textIterReduce(t *Thread, it *SeqIter) (Value, error) { return it.Reduce(t) }

//krait:method str_iterator.__setstate__(index, /)
//krait:method bytes_iterator.__setstate__(index, /)
//krait:method bytearray_iterator.__setstate__(index, /)
func textIterSetState(t *Thread, it *SeqIter, index int) error { return it.SetState(t, index) }
