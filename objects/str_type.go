package objects

import (
	"strconv"
	"strings"
	"unicode"
)

// StrType is str.
//
//krait:type Str
var StrType = &Type{Name: "str", Flags: Subclassable | MatchSelf, Doc: "str(object='') -> str\nstr(bytes_or_buffer[, encoding[, errors]]) -> str\n\nAn immutable sequence of Unicode code points."}

// StrIterType is the type of a SeqIter over a str.
//
//krait:type SeqIter
var StrIterType = &Type{Name: "str_iterator"}

// IntStr returns str(n).
func IntStr(n int64) *Str {
	var buf [20]byte
	digits := strconv.AppendInt(buf[:0], n, 10)
	return copiedStr(viewString(digits), len(digits))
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
	return strings.Contains(s.S, sub.S), nil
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

//krait:method str.translate(table, /)
func strTranslate(t *Thread, s *Str, table Value) (*Str, error) {
	b := make([]byte, 0, len(s.S))
	var known [128]*Str
	for _, r := range Runes(s.S) {
		if r < 128 && known[r] != nil {
			b = appendShort(b, known[r].S)
			continue
		}
		image, err := translateRune(t, r, table)
		if err != nil {
			return nil, err
		}
		if b = append(b, image.S...); r < 128 {
			known[r] = image
		}
	}
	return AdoptStr(b), nil
}

func translateRune(t *Thread, r rune, table Value) (*Str, error) {
	var v Value
	var err error
	if table.Type() == DictType {
		v, err = Cast[Dict](table).Get(t, Int(int(r))) // a miss makes no exception
	} else {
		v, err = t.GetItem(table, Int(int(r)))
	}
	switch {
	case err != nil && !IsError(err, LookupError):
		return nil, err
	case err != nil || v.IsZero():
		return Char(r), nil
	case v.IsNone():
		return EmptyStr, nil
	case IsIntLike(v):
		if n := Unbox(v); n.IsInt() && n.Bits <= unicode.MaxRune {
			return Char(rune(n.Bits)), nil
		}
		return nil, t.Errorf(ValueError, "character mapping must be in range(0x110000)")
	}
	if s, ok := AsStr(v); ok {
		return s, nil
	}
	return nil, t.Errorf(TypeError, "character mapping must return integer, None or str")
}

//krait:staticmethod str.maketrans(x, y=?, z=?, /)
func strMakeTrans(t *Thread, x Value, y, z *Str) (*Dict, error) {
	if y == nil {
		return translationFromDict(t, x)
	}
	from, ok := AsStr(x)
	if !ok {
		return nil, t.Errorf(TypeError, "first maketrans argument must be a string if there is a second argument")
	} else if from.N != y.N {
		return nil, t.Errorf(ValueError, "the first two maketrans arguments must have equal length")
	}
	if z != nil {
		from = from.Concat(z)
	}
	table := NewDict()
	for i := range from.N {
		image := None
		if i < y.N {
			image = Int(int(y.Rune(i)))
		}
		if err := table.Set(t, Int(int(from.Rune(i))), image); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func translationFromDict(t *Thread, x Value) (*Dict, error) {
	if x.Type() != DictType {
		return nil, t.Errorf(TypeError, "if you give only one argument to maketrans it must be a dict")
	}
	table := NewDict()
	for key, image := range Cast[Dict](x).All() {
		if s, ok := AsStr(key); ok && s.N == 1 {
			key = Int(int(s.Rune(0)))
		} else if ok {
			return nil, t.Errorf(ValueError, "string keys in translate table must be of length 1")
		} else if !IsIntLike(key) {
			return nil, t.Errorf(TypeError, "keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, image); err != nil {
			return nil, err
		}
	}
	return table, nil
}
