package itertools

import py "github.com/krait-lang/krait/objects"

type compress struct {
	py.Header
	data, selectors py.Value
}

//krait:type compress
var compressType = &py.Type{Name: "itertools.compress", Doc: "The items of data whose selectors are true.", Flags: py.Subclassable}

//krait:new compress(data, selectors)
func compressNew(t *py.Thread, typ *py.Type, data, selectors py.Value) (c *compress, err error) {
	c = py.Alloc[compress](typ)
	if c.data, err = t.Iter(data); err == nil {
		c.selectors, err = t.Iter(selectors)
	}
	return c, err
}

//krait:slot compress.Next
func compressNext(t *py.Thread, c *compress) (py.Value, error) {
	for {
		v, err := t.Next(c.data)
		if err != nil || v.IsZero() {
			return end, err
		}
		selector, err := t.Next(c.selectors)
		if err != nil || selector.IsZero() {
			return end, err
		}
		if selected, err := t.Truth(selector); err != nil || selected {
			return py.Yield(v, err)
		}
	}
}

// predicated is the layout of the iterators that apply a function to each item.
type predicated struct {
	py.Filter
	failed bool // the predicate has been false
}

//krait:type predicated
var (
	filterFalseType = &py.Type{Name: "itertools.filterfalse", Doc: "The items for which a function is false.", Flags: py.Subclassable}
	dropWhileType   = &py.Type{Name: "itertools.dropwhile", Doc: "The items from the first that fails a predicate.", Flags: py.Subclassable}
	takeWhileType   = &py.Type{Name: "itertools.takewhile", Doc: "The items before the first that fails a predicate.", Flags: py.Subclassable}
	starMapType     = &py.Type{Name: "itertools.starmap", Doc: "The results of function(*item) for each item.", Flags: py.Subclassable}
)

//krait:new filterfalse(function, iterable, /)
//krait:new dropwhile(predicate, iterable, /)
//krait:new takewhile(predicate, iterable, /)
//krait:new starmap(function, iterable, /)
func predicatedNew(t *py.Thread, typ *py.Type, function, iterable py.Value) (p *predicated, err error) {
	p = py.Alloc[predicated](typ)
	p.Func = function
	p.Iter, err = t.Iter(iterable)
	return p, err
}

//krait:slot filterfalse.Next
func filterFalseNext(t *py.Thread, p *predicated) (py.Value, error) { return p.NextWhere(t, false) }

// test returns the next item and notes whether it fails the predicate.
func (p *predicated) test(t *py.Thread) (py.Value, error) {
	v, err := t.Next(p.Iter)
	if err != nil || v.IsZero() {
		return end, err
	}
	result, err := t.Call(p.Func, v)
	if err != nil {
		return py.Yield(end, err)
	}
	holds, err := t.Truth(result)
	p.failed = !holds && err == nil
	return py.Yield(v, err)
}

//krait:slot dropwhile.Next
func dropWhileNext(t *py.Thread, p *predicated) (py.Value, error) {
	for !p.failed {
		if v, err := p.test(t); v.IsZero() || p.failed {
			return v, err
		}
	}
	return t.Next(p.Iter)
}

//krait:slot takewhile.Next
func takeWhileNext(t *py.Thread, p *predicated) (py.Value, error) {
	if !p.failed {
		if v, err := p.test(t); !p.failed {
			return v, err
		}
	}
	return end, nil
}

//krait:slot starmap.Next
func starMapNext(t *py.Thread, p *predicated) (py.Value, error) {
	v, err := t.Next(p.Iter)
	if err != nil || v.IsZero() {
		return end, err
	}
	args, err := t.TupleOf(v)
	if err != nil {
		return end, err
	}
	return py.Yield(t.CallKw(p.Func, args.Items(), nil))
}

type islice struct {
	py.Header
	source
	taken, wanted int // the count of items consumed, and the position of the next to yield
	stop, step    int
}

//krait:type islice
var isliceType = &py.Type{Name: "itertools.islice", Doc: "A slice of the items of an iterable.", Flags: py.Subclassable}

const noStop = 1<<63 - 1

//krait:new islice(iterable, a, b=?, c=None, /)
func isliceNew(t *py.Thread, typ *py.Type, iterable, start, stop, step py.Value) (*islice, error) {
	if stop.IsZero() {
		start, stop = py.None, start
	}
	// Anything that is no machine int counts as negative.
	field := func(v py.Value, omitted int) int {
		if v.IsNone() {
			return omitted
		}
		if n, err := t.AsInt(v); err == nil {
			return n
		}
		return -1
	}
	s := py.Alloc[islice](typ)
	switch s.stop, s.wanted, s.step = field(stop, noStop), field(start, 0), field(step, 1); {
	case s.stop == -1:
		return nil, t.Errorf(py.ValueError, "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	case s.wanted < 0 || s.stop < 0:
		return nil, t.Errorf(py.ValueError, "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
	case s.step < 1:
		return nil, t.Errorf(py.ValueError, "Step for islice() must be a positive integer or None.")
	}
	return s, s.open(t, iterable)
}

//krait:slot islice.Next
func isliceNext(t *py.Thread, s *islice) (py.Value, error) {
	for ; s.taken < s.wanted; s.taken++ {
		if v, err := s.next(t); v.IsZero() {
			return end, err
		}
	}
	if s.taken >= s.stop {
		s.it = end
		return end, nil
	}
	s.taken++
	s.wanted += min(s.step, s.stop-s.wanted)
	return s.next(t)
}
