package objects

import (
	"iter"
	"slices"
	"strconv"
)

// RawIndex converts a subscript of the sequence type called what to an int.
func (t *Thread) RawIndex(key Value, what string) (int, error) {
	if key.IsInt() {
		return int(key.Int()), nil
	}
	if !HasIndex(key) {
		return 0, t.Errorf(TypeError, "%s indices must be integers or slices, not %s", what, key.Type().Name)
	}
	i, err := t.Index(key)
	if err == nil && !i.IsInt() {
		err = t.Errorf(IndexError, "cannot fit '%s' into an index-sized integer", key.Type().Name)
	}
	return int(i.Int()), err
}

// WrapIndex counts a negative index from the end of a sequence of length n, and
// reports whether the result is in range.
func WrapIndex(i, n int) (int, bool) {
	if i < 0 {
		i += n
	}
	return i, uint(i) < uint(n)
}

// ClampIndex is WrapIndex for a bound, which is moved into 0..n.
func ClampIndex(i, n int) int {
	if i < 0 {
		return max(i+n, 0)
	}
	return min(i, n)
}

// SeqIndex resolves key against a sequence of length n, of the type called what.
func (t *Thread) SeqIndex(key Value, n int, what string) (int, error) {
	i, err := t.RawIndex(key, what)
	if err != nil {
		return 0, err
	}
	if i, ok := WrapIndex(i, n); ok {
		return i, nil
	}
	return 0, t.Errorf(IndexError, "%s index out of range", what)
}

// SearchBounds resolves the optional bounds of an index method. It reads the
// length last, because __index__ may change it. j may exceed the length.
func (t *Thread) SearchBounds(start, stop Value, length *int) (i, j int, err error) {
	bounds := [2]int{0, endless}
	for k, v := range [2]Value{start, stop} {
		if v.IsZero() {
			continue
		}
		if !HasIndex(v) {
			return 0, 0, t.Errorf(TypeError, "slice indices must be integers or have an __index__ method")
		}
		if bounds[k], err = t.AsClampedInt(v); err != nil {
			return 0, 0, err
		}
	}
	if i, j = ClampIndex(bounds[0], *length), bounds[1]; j < 0 {
		j = ClampIndex(j, *length)
	}
	return i, j, nil
}

// AppendRepr appends repr(v) to text.
func (t *Thread) AppendRepr(text []byte, v Value) ([]byte, error) {
	if v.IsInt() {
		return strconv.AppendInt(text, v.Int(), 10), nil
	}
	if v.IsFloat() {
		return AppendFloatRepr(text, v.Float()), nil
	} else if v.Type() == StrType {
		return textOf(v).appendQuoted(Grow(text, len(Cast[Str](v).S)+2), false), nil
	}
	s, err := t.Repr(v)
	if err != nil {
		return nil, err
	}
	return AppendText(text, s.S), nil
}

// ReprItems joins the reprs of the items with commas, between two brackets.
func (t *Thread) ReprItems(opening string, items iter.Seq[Value], closing string) (*Str, error) {
	text, separator := append(make([]byte, 0, 64), opening...), ""
	for v := range items {
		var err error
		if text, err = t.AppendRepr(append(text, separator...), v); err != nil {
			return nil, err
		}
		separator = ", "
	}
	return CopyStr(append(text, closing...)), nil
}

// Any reports whether test holds for an item of iterable.
func (t *Thread) Any(iterable Value, test func(Value) (bool, error)) (bool, error) {
	it, err := t.Iter(iterable)
	if err != nil {
		return false, err
	}
	for {
		v, err := t.Next(it)
		if err != nil || v.IsZero() {
			return false, err
		}
		if holds, err := test(v); err != nil || holds {
			return err == nil, err
		}
	}
}

// iterOr is Iter with the given message for a TypeError.
func (t *Thread) iterOr(iterable Value, message string) (Value, error) {
	it, err := t.Iter(iterable)
	if IsError(err, TypeError) {
		err = t.Errorf(TypeError, "%s", message)
	}
	return it, err
}

// IndexOf returns the position of the first item of iterable that equals v, or Missing.
func (t *Thread) IndexOf(iterable, v Value) (int, error) {
	i := -1
	found, err := t.Any(iterable, func(item Value) (bool, error) {
		i++
		return t.SameItem(item, v)
	})
	if !found {
		return Missing, err
	}
	return i, nil
}

// CountOf returns how many items of iterable equal v.
func (t *Thread) CountOf(iterable, v Value) (n int, err error) {
	err = t.Each(iterable, func(item Value) error {
		equal, err := t.SameItem(item, v)
		if equal {
			n++
		}
		return err
	})
	return n, err
}

// ReprCall returns the text of a call of name. keywords may be nil.
func (t *Thread) ReprCall(name string, args []Value, keywords *Dict) (string, error) {
	head, err := t.ReprItems(name+"(", slices.Values(args), "")
	if err != nil {
		return "", err
	}
	text, separate := []byte(head.S), len(args) > 0
	for key, v := range keywords.All() {
		keyword, err := t.Str(key)
		if err != nil {
			return "", err
		}
		if separate {
			text = append(text, ", "...)
		}
		if text, err = t.AppendRepr(append(text, keyword.S+"="...), v); err != nil {
			return "", err
		}
		separate = true
	}
	return string(append(text, ')')), nil
}
