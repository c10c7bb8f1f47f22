package heapq

import py "github.com/krait-lang/krait/objects"

// heap is a list with its smallest item first, or its largest.
//
// Each sift has three forms that move the items alike: for raw numbers, for
// values that can be compared without Python code, and for anything. The second
// hands over to the third at the first comparison that it cannot make.
type heap struct {
	*py.List
	isMax bool
}

// above reports whether a belongs above b.
func (h heap) above(t *py.Thread, a, b py.Value) (bool, error) {
	if h.isMax {
		a, b = b, a
	}
	return t.Less(a, b)
}

// rise moves item i towards position top while it belongs above its parent.
func (h heap) rise(t *py.Thread, top, i int) error {
	switch {
	case h.isMax:
	case h.Storage == py.IntStorage:
		riseRaw(h.Ints(), top, i)
		return nil
	case h.Storage == py.FloatStorage:
		riseRaw(h.Floats(), top, i)
		return nil
	default:
		h.Widen()
		i = risePlain(h.Items(), top, i)
	}
	for ; i > top; i = (i - 1) / 2 {
		if above, err := h.isAbove(t, i, (i-1)/2); err != nil || !above {
			return err
		}
		h.swap(i, (i-1)/2)
	}
	return nil
}

// sink moves item top down to a leaf, along the children that belong higher, and
// lets it rise from there. That takes fewer comparisons than stopping early.
func (h heap) sink(t *py.Thread, top int) error {
	i := top
	switch {
	case h.isMax:
	case h.Storage == py.IntStorage:
		i = descendRaw(h.Ints(), i)
	case h.Storage == py.FloatStorage:
		i = descendRaw(h.Floats(), i)
	default:
		h.Widen()
		i = descendPlain(h.Items(), i)
	}
	for child := 2*i + 1; child < h.N; i, child = child, 2*child+1 {
		if child+1 < h.N {
			left, err := h.isAbove(t, child, child+1)
			if err != nil {
				return err
			}
			child += bit(!left)
		}
		h.swap(i, child)
	}
	return h.rise(t, top, i)
}

func (h heap) isAbove(t *py.Thread, i, j int) (bool, error) {
	n := h.N
	above, err := h.above(t, h.At(i), h.At(j))
	if err == nil && h.N != n {
		err = t.Errorf(py.RuntimeError, "list changed size during iteration")
	}
	return above, err
}

func (h heap) swap(i, j int) {
	a, b := h.At(i), h.At(j)
	h.Set(i, b)
	h.Set(j, a)
}

// bit turns a comparison that no predictor can guess into arithmetic.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func riseRaw[T int64 | float64](a []T, top, i int) {
	x := a[i]
	for ; i > top && x < a[(i-1)>>1]; i = (i - 1) >> 1 {
		a[i] = a[(i-1)>>1]
	}
	a[i] = x
}

// descendRaw moves item i down while it has two children, and returns its position.
func descendRaw[T int64 | float64](a []T, i int) int {
	x := a[i]
	for right := 2*i + 2; right < len(a); right = 2*i + 2 {
		child := right - bit(a[right-1] < a[right])
		a[i], i = a[child], child
	}
	a[i] = x
	return i
}

// risePlain returns top when it is done, or else where the item has got to.
func risePlain(a []py.Value, top, i int) int {
	x, order := a[i], py.Before
	for ; i > top; i = (i - 1) >> 1 {
		if order = py.PlainOrder(x, a[(i-1)>>1]); order != py.Before {
			break
		}
		a[i] = a[(i-1)>>1]
	}
	if a[i] = x; order == py.Unordered {
		return i
	}
	return top
}

// descendPlain is descendRaw, but also stops where it cannot compare.
func descendPlain(a []py.Value, i int) int {
	x := a[i]
	for right := 2*i + 2; right < len(a); right = 2*i + 2 {
		if last := 2*right + 2; last < len(a) && len(a) > cachedItems {
			prefetch(a[last-3 : last+1])
		}
		var left bool
		if p, q := priority(a[right-1]), priority(a[right]); p.IsInt() && q.IsInt() && p.Bits != q.Bits {
			left = p.Int() < q.Int()
		} else if p.IsFloat() && q.IsFloat() && p.Float() != q.Float() && p.Bits != q.Bits {
			left = p.Float() < q.Float()
		} else if order := py.PlainOrder(a[right-1], a[right]); order != py.Unordered {
			left = order == py.Before
		} else {
			break
		}
		child := right - bit(left)
		a[i], i = a[child], child
	}
	a[i] = x
	return i
}

// priority returns the first item of a tuple, or zero for any other value.
func priority(v py.Value) py.Value {
	if tuple := py.Cast[py.Tuple](v); v.Type() == py.TupleType && tuple.N > 0 {
		return tuple.First()
	}
	return py.Value{}
}

// cachedItems is roughly how many tuples stay in the second-level cache.
const cachedItems = 4096

// prefetch starts loading the objects of four grandchildren, one of whose pairs
// is compared next. Go has no such instruction, but it keeps these nil checks.
func prefetch(four []py.Value) {
	_, _, _, _ = four[3].P.Type, four[2].P.Type, four[1].P.Type, four[0].P.Type
}
