// Package bisect is Python's bisect module.
package bisect

import py "github.com/krait-lang/krait/objects"

// Module is bisect.
//
//krait:module bisect
var Module = &py.ModuleDef{Name: "bisect", Doc: "Binary search in sorted sequences.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.Add("bisect", m.Dict.GetString("bisect_right"))
	m.Add("insort", m.Dict.GetString("insort_right"))
	return nil
}

// A side says where a search ends among items that equal the one it looks for.
type side bool

const (
	left  side = false
	right side = true
)

var nameInsert = py.Name{S: "insert"}

//krait:func bisect.bisect_left(a, x, lo=0, hi=None, *, key=None)
func bisectLeft(t *py.Thread, a, x py.Value, lo int, hi, key py.Value) (int, error) {
	return left.search(t, a, x, lo, hi, key)
}

//krait:func bisect.bisect_right(a, x, lo=0, hi=None, *, key=None)
func bisectRight(t *py.Thread, a, x py.Value, lo int, hi, key py.Value) (int, error) {
	return right.search(t, a, x, lo, hi, key)
}

//krait:func bisect.insort_left(a, x, lo=0, hi=None, *, key=None)
func insortLeft(t *py.Thread, a, x py.Value, lo int, hi, key py.Value) error {
	return left.insert(t, a, x, lo, hi, key)
}

//krait:func bisect.insort_right(a, x, lo=0, hi=None, *, key=None)
func insortRight(t *py.Thread, a, x py.Value, lo int, hi, key py.Value) error {
	return right.insert(t, a, x, lo, hi, key)
}

func (s side) insert(t *py.Thread, a, x py.Value, lo int, hi, key py.Value) (err error) {
	rank := x
	if !key.IsNone() {
		if rank, err = t.Call(key, x); err != nil {
			return err
		}
	}
	i, err := s.search(t, a, rank, lo, hi, key)
	switch l := py.Cast[py.List](a); {
	case err != nil:
	case a.Type() == py.ListType:
		l.Insert(min(i, l.N), x)
	default:
		_, err = t.CallMethod(a, nameInsert.Str(), py.Int(i), x)
	}
	return err
}

func upperBound(t *py.Thread, a, bound py.Value) (int, error) {
	if !bound.IsNone() {
		if !py.HasIndex(bound) {
			return 0, t.Errorf(py.TypeError, "argument should be integer or None, not '%s'", bound.Type().Name)
		}
		if hi, err := t.AsInt(bound); err != nil || hi != -1 {
			return hi, err
		}
	}
	if a.Type() == py.ListType {
		return py.Cast[py.List](a).N, nil
	}
	return t.Len(a)
}

func (s side) search(t *py.Thread, a, x py.Value, lo int, bound, key py.Value) (int, error) {
	if lo < 0 {
		return 0, t.Errorf(py.ValueError, "lo must be non-negative")
	}
	hi, err := upperBound(t, a, bound)
	if err != nil {
		return 0, err
	}
	if l := py.Cast[py.List](a); a.Type() == py.ListType && key.IsNone() && lo < hi && hi <= l.N {
		switch {
		case l.Storage == py.IntStorage && x.IsInt():
			return lo + searchRaw(l.Ints()[lo:hi], x.Int(), s), nil
		case l.Storage == py.FloatStorage && x.IsFloat():
			return lo + searchRaw(l.Floats()[lo:hi], x.Float(), s), nil
		}
	} else if a.Type().IsSubtype(py.DictType) {
		return 0, t.Errorf(py.TypeError, "%s is not a sequence", a.Type().Name)
	} else if !py.IsSequence(a) {
		return 0, t.Errorf(py.TypeError, "'%s' object does not support indexing", a.Type().Name)
	}
	for lo < hi {
		mid := int(uint(lo+hi) >> 1)
		item, err := t.GetItem(a, py.Int(mid))
		if err == nil && !key.IsNone() {
			item, err = t.Call(key, item)
		}
		if err != nil {
			return 0, err
		}
		first, second := item, x
		if s == right {
			first, second = x, item
		}
		switch less, err := t.Less(first, second); {
		case err != nil:
			return 0, err
		case less == bool(s):
			hi = mid
		default:
			lo = mid + 1
		}
	}
	return lo, nil
}

// SearchInts is bisect_left or bisect_right for a whole list in IntStorage.
func SearchInts(l *py.List, x int64, toRight bool) int { return searchRaw(l.Ints(), x, side(toRight)) }

// SearchFloats is SearchInts for a list in FloatStorage.
func SearchFloats(l *py.List, x float64, toRight bool) int {
	return searchRaw(l.Floats(), x, side(toRight))
}

// searchRaw looks at the same items as search, but takes no branch on them.
func searchRaw[T int64 | float64](a []T, x T, s side) int {
	lo := 0
	for n := len(a); n > 0; {
		half, beyond := n>>1, 0
		if item := a[lo+half]; s == left {
			beyond = bit(item < x)
		} else {
			beyond = 1 - bit(x < item)
		}
		lo += -beyond & (half + 1)
		n = (n - beyond) >> 1
	}
	return lo
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
