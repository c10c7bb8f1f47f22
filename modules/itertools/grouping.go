package itertools

import py "github.com/krait-lang/krait/objects"

type batched struct {
	py.Header
	source
	size   int
	strict bool
}

//krait:type batched
var batchedType = &py.Type{Name: "itertools.batched", Doc: "Tuples of n items; the last may be shorter.", Flags: py.Subclassable}

//krait:new batched(iterable, n, *, strict=False)
func batchedNew(t *py.Thread, typ *py.Type, iterable py.Value, size int, strict bool) (*batched, error) {
	if size < 1 {
		return nil, t.Errorf(py.ValueError, "n must be at least one")
	}
	b := py.Alloc[batched](typ)
	b.size, b.strict = size, strict
	return b, b.open(t, iterable)
}

//krait:slot batched.Next
func batchedNext(t *py.Thread, b *batched) (py.Value, error) {
	batch := make([]py.Value, 0, 16)
	for len(batch) < b.size {
		v, err := b.next(t)
		switch {
		case !v.IsZero():
			batch = append(batch, v)
		case err != nil || len(batch) == 0:
			return end, err
		case b.strict:
			return end, t.Errorf(py.ValueError, "batched(): incomplete batch")
		default:
			return py.NewTuple(batch...).Value(), nil
		}
	}
	return py.NewTuple(batch...).Value(), nil
}

type pairwise struct {
	py.Header
	source
	previous py.Value
}

//krait:type pairwise
var pairwiseType = &py.Type{Name: "itertools.pairwise", Doc: "Each item paired with the next.", Flags: py.Subclassable}

//krait:new pairwise(iterable, /)
func pairwiseNew(t *py.Thread, typ *py.Type, iterable py.Value) (*pairwise, error) {
	p := py.Alloc[pairwise](typ)
	return p, p.open(t, iterable)
}

//krait:slot pairwise.Next
func pairwiseNext(t *py.Thread, p *pairwise) (v py.Value, err error) {
	if p.previous.IsZero() {
		if p.previous, err = p.next(t); p.previous.IsZero() {
			return end, err
		}
	}
	first := p.previous
	if p.previous, err = p.next(t); p.previous.IsZero() {
		return end, err
	}
	return py.Pair(first, p.previous), nil
}

type groupBy struct {
	py.Header
	it, keyFunc py.Value
	item, key   py.Value // read ahead, or zero
	groupKey    py.Value
	current     *grouper // the only group that may still yield
}

type grouper struct {
	py.Header
	parent *groupBy
	key    py.Value
}

//krait:type groupBy
var groupByType = &py.Type{Name: "itertools.groupby", Doc: "Pairs of a key and the run of consecutive items that have it.", Flags: py.Subclassable}

//krait:type grouper
var grouperType = &py.Type{Name: "itertools._grouper"}

//krait:new groupby(iterable, key=None)
func groupByNew(t *py.Thread, typ *py.Type, iterable, key py.Value) (g *groupBy, err error) {
	g = py.Alloc[groupBy](typ)
	g.keyFunc = key
	g.it, err = t.Iter(iterable)
	return g, err
}

// readAhead fetches an item and its key, and reports whether there was one.
func (g *groupBy) readAhead(t *py.Thread) (bool, error) {
	item, err := t.Next(g.it)
	key := item
	if err == nil && !item.IsZero() && !g.keyFunc.IsNone() {
		key, err = py.Yield(t.Call(g.keyFunc, item))
	}
	if err != nil || key.IsZero() {
		return false, err
	}
	g.item, g.key = item, key
	return true, nil
}

//krait:slot groupby.Next
func groupByNext(t *py.Thread, g *groupBy) (py.Value, error) {
	g.current = nil
	for {
		if key := g.key; !key.IsZero() {
			same := !g.groupKey.IsZero()
			if same {
				var err error
				if same, err = t.SameItem(g.groupKey, key); err != nil {
					return end, err
				}
			}
			if !same {
				g.groupKey, g.current = key, &grouper{py.Header{Type: grouperType}, g, key}
				return py.Pair(key, g.current.Value()), nil
			}
		}
		if ok, err := g.readAhead(t); !ok {
			return end, err
		}
	}
}

//krait:slot _grouper.Next
func grouperNext(t *py.Thread, group *grouper) (py.Value, error) {
	g := group.parent
	if g.current != group {
		return end, nil
	}
	if g.item.IsZero() {
		if ok, err := g.readAhead(t); !ok {
			return end, err
		}
	}
	if same, err := t.SameItem(group.key, g.key); err != nil || !same {
		return end, err
	}
	item := g.item
	g.item, g.key = end, end
	return item, nil
}
