package objects

import (
	"math/bits"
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
	size := DecimalSize(n)
	s, b := allocStr(size, size)
	rest := uint64(n)
	if n < 0 {
		b[0], b, rest = '-', b[1:], -rest
	}
	for ; len(b) > 1; b, rest = b[:len(b)-2], rest/100 {
		pair := uint32(rest % 100)
		b[len(b)-2], b[len(b)-1] = '0'+byte(pair/10), '0'+byte(pair%10)
	}
	if len(b) == 1 {
		b[0] = '0' + byte(rest)
	}
	return s
}

var powersOfTen = [...]uint64{0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// DecimalSize returns len(str(n)).
func DecimalSize(n int64) int {
	magnitude, sign := uint64(n), 0
	if n < 0 {
		magnitude, sign = -magnitude, 1
	}
	digits := bits.Len64(magnitude) * 1233 >> 12 // log10(2), so this is right or one short
	if magnitude >= powersOfTen[digits] {
		digits++
	}
	return sign + digits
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
		it.Seq, it.Index = EmptyStr.Value(), -1 // the str may now die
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
