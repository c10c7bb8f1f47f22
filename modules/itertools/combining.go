package itertools

import py "github.com/krait-lang/krait/objects"

type accumulate struct {
	py.Header
	it, function   py.Value
	total, initial py.Value // zero before the first item, and after it
}

//krait:type accumulate
var accumulateType = &py.Type{Name: "itertools.accumulate", Doc: "Running sums, or running results of another function.", Flags: py.Subclassable}

//krait:new accumulate(iterable, func=None, *, initial=None)
func accumulateNew(t *py.Thread, typ *py.Type, iterable, function, initial py.Value) (a *accumulate, err error) {
	a = py.Alloc[accumulate](typ)
	a.function = function
	if !initial.IsNone() {
		a.initial = initial
	}
	a.it, err = t.Iter(iterable)
	return a, err
}

//krait:slot accumulate.Next
func accumulateNext(t *py.Thread, a *accumulate) (py.Value, error) {
	if !a.initial.IsZero() {
		a.total, a.initial = a.initial, end
		return a.total, nil
	}
	v, err := t.Next(a.it)
	switch {
	case err != nil || v.IsZero():
		return end, err
	case a.total.IsZero():
	case !a.function.IsNone():
		v, err = t.Call(a.function, a.total, v)
	case a.total.IsInt() && v.IsInt():
		v = py.IntAdd(a.total, v)
	default:
		v, err = t.Binary(py.Add, a.total, v)
	}
	if err == nil {
		a.total = v
	}
	return py.Yield(v, err)
}

type chain struct {
	py.Header
	iterables source
	current   py.Value
}

//krait:type chain
var chainType = &py.Type{Name: "itertools.chain", Doc: "The items of one iterable after another.", Flags: py.Subclassable | py.Generic}

//krait:new chain(*iterables)
func chainNew(t *py.Thread, typ *py.Type, iterables []py.Value) (*chain, error) {
	return chainFromIterable(t, typ, py.NewTuple(iterables...).Value())
}

//krait:classmethod chain.from_iterable(iterable, /)
func chainFromIterable(t *py.Thread, typ *py.Type, iterables py.Value) (*chain, error) {
	c := py.Alloc[chain](typ)
	return c, c.iterables.open(t, iterables)
}

//krait:slot chain.Next
func chainNext(t *py.Thread, c *chain) (py.Value, error) {
	for {
		if !c.current.IsZero() {
			if v, err := t.Next(c.current); err != nil || !v.IsZero() {
				return v, err
			}
			c.current = end
		}
		iterable, err := c.iterables.next(t)
		if iterable.IsZero() {
			return end, err
		}
		if c.current, err = t.Iter(iterable); err != nil {
			c.current, c.iterables.it = end, end
			return end, err
		}
	}
}

type zipLongest struct {
	py.Header
	iters  []py.Value // zero where exhausted
	active int
	fill   py.Value
}

//krait:type zipLongest
var zipLongestType = &py.Type{Name: "itertools.zip_longest", Doc: "Like zip, but fills in for the iterables that end early.", Flags: py.Subclassable}

//krait:new zip_longest(*iterables, fillvalue=None)
func zipLongestNew(t *py.Thread, typ *py.Type, iterables []py.Value, fill py.Value) (*zipLongest, error) {
	iters, err := t.Iters(iterables)
	z := py.Alloc[zipLongest](typ)
	z.iters, z.active, z.fill = iters.Items(), len(iterables), fill
	return z, err
}

//krait:slot zip_longest.Next
func zipLongestNext(t *py.Thread, z *zipLongest) (py.Value, error) {
	if z.active <= 0 {
		return end, nil
	}
	result := py.MakeTuple(len(z.iters))
	for i, it := range z.iters {
		result.Items()[i] = z.fill
		if it.IsZero() {
			continue
		}
		v, err := t.Next(it)
		if err != nil {
			z.active = 0
			return end, err
		}
		if !v.IsZero() {
			result.Items()[i] = v
			continue
		}
		z.iters[i] = end
		if z.active--; z.active <= 0 {
			return end, nil
		}
	}
	return result.Value(), nil
}
