package itertools

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Arranger is the layout of product, permutations and both kinds of combinations.
// Compiled code calls Step and reads Items, and so needs no tuple.
type Arranger struct {
	py.Header
	// Items is the current arrangement. Its length never changes.
	Items []py.Value

	advance       func(*Arranger) bool
	pool          []py.Value
	pools         [][]py.Value // of a product
	indices       []int
	started, done bool
}

// The combinatoric iterators.
//
//krait:type Arranger
var (
	ProductType                     = &py.Type{Name: "itertools.product", Doc: "The Cartesian product of iterables.", Flags: py.Subclassable}
	PermutationsType                = &py.Type{Name: "itertools.permutations", Doc: "The orderings of r items.", Flags: py.Subclassable}
	CombinationsType                = &py.Type{Name: "itertools.combinations", Doc: "The subsequences of r items.", Flags: py.Subclassable}
	CombinationsWithReplacementType = &py.Type{
		Name: "itertools.combinations_with_replacement", Doc: "The subsequences of r items, which may repeat.", Flags: py.Subclassable,
	}
)

// Step moves to the next arrangement and reports whether there is one.
func (a *Arranger) Step() bool {
	if a.started && !a.done {
		a.done = !a.advance(a)
	}
	a.started = true
	return !a.done
}

//krait:slot product.Next
//krait:slot permutations.Next
//krait:slot combinations.Next
//krait:slot combinations_with_replacement.Next
func arrangerNext(a *Arranger) py.Value {
	if !a.Step() {
		return end
	}
	return py.NewTuple(a.Items...).Value()
}

func newArranger(t *py.Thread, typ *py.Type, pool *py.Tuple, r int, advance func(*Arranger) bool) (*Arranger, error) {
	if r < 0 {
		return nil, t.Errorf(py.ValueError, "r must be non-negative")
	}
	if err := t.CheckSize(r, 3*py.ValueStorage.ItemSize()); err != nil {
		return nil, err
	}
	a := py.Alloc[Arranger](typ)
	a.Items, a.indices, a.pool, a.advance = make([]py.Value, r), make([]int, r), pool.Items(), advance
	return a, nil
}

//krait:new product(*iterables, repeat=1)
func productNew(t *py.Thread, typ *py.Type, iterables []py.Value, repeat int) (*Arranger, error) {
	switch {
	case repeat < 0:
		return nil, t.Errorf(py.ValueError, "repeat argument cannot be negative")
	case repeat == 0:
		iterables = nil
	case len(iterables) > 1<<60/repeat:
		return nil, t.Errorf(py.OverflowError, "repeat argument too large")
	}
	a, err := newArranger(t, typ, nil, len(iterables)*repeat, nextProduct)
	if err != nil {
		return nil, err
	}
	a.pools = make([][]py.Value, len(a.Items))
	for i := range a.pools {
		if i >= len(iterables) {
			a.pools[i] = a.pools[i-len(iterables)]
		} else if pool, err := t.TupleOf(iterables[i]); err != nil {
			return nil, err
		} else {
			a.pools[i] = pool.Items()
		}
		if a.done = a.done || len(a.pools[i]) == 0; !a.done {
			a.Items[i] = a.pools[i][0]
		}
	}
	return a, nil
}

// nextProduct counts like an odometer.
func nextProduct(a *Arranger) bool {
	for i := len(a.indices) - 1; i >= 0; i-- {
		if j := a.indices[i] + 1; j < len(a.pools[i]) {
			a.indices[i], a.Items[i] = j, a.pools[i][j]
			return true
		}
		a.indices[i], a.Items[i] = 0, a.pools[i][0]
	}
	return false
}

//krait:new permutations(iterable, r=None)
func permutationsNew(t *py.Thread, typ *py.Type, iterable, length py.Value) (*Arranger, error) {
	pool, err := t.TupleOf(iterable)
	if err != nil {
		return nil, err
	}
	r := pool.N
	if !length.IsNone() {
		if !py.IsIntLike(length) {
			return nil, t.Errorf(py.TypeError, "Expected int as r")
		}
		if r, err = t.AsInt(length); err != nil {
			return nil, err
		}
	}
	a, err := newArranger(t, typ, pool, r, nextPermutation)
	if err != nil {
		return nil, err
	}
	if a.done = r > pool.N; !a.done {
		a.pool = slices.Clone(a.pool)
		a.Items = a.pool[:r]
	}
	return a, nil
}

// nextPermutation rearranges the pool itself, of which Items is the start. Place i
// trades with each later item in turn, and indices[i] counts the trades. When all
// are done, one rotation restores the order.
func nextPermutation(a *Arranger) bool {
	pool := a.pool
	for i := min(len(a.indices), len(pool)-1) - 1; i >= 0; i-- {
		if j := i + a.indices[i] + 1; j < len(pool) {
			a.indices[i]++
			pool[i], pool[j] = pool[j], pool[i]
			return true
		}
		for j := i + 1; j < len(pool); j++ {
			pool[j-1], pool[j] = pool[j], pool[j-1]
		}
		a.indices[i] = 0
	}
	return false
}

//krait:new combinations(iterable, r)
func combinationsNew(t *py.Thread, typ *py.Type, iterable py.Value, r int) (*Arranger, error) {
	return newCombinations(t, typ, iterable, r, 1, func(a *Arranger) bool { return a.nextCombination(1) })
}

//krait:new combinations_with_replacement(iterable, r)
func combinationsWithReplacementNew(t *py.Thread, typ *py.Type, iterable py.Value, r int) (*Arranger, error) {
	return newCombinations(t, typ, iterable, r, 0, func(a *Arranger) bool { return a.nextCombination(0) })
}

// newCombinations starts on the index sequences that rise by at least gap.
func newCombinations(t *py.Thread, typ *py.Type, iterable py.Value, r, gap int, advance func(*Arranger) bool) (*Arranger, error) {
	pool, err := t.TupleOf(iterable)
	if err != nil {
		return nil, err
	}
	a, err := newArranger(t, typ, pool, r, advance)
	if err != nil {
		return nil, err
	}
	if a.done = r > 0 && (r-1)*gap >= pool.N; !a.done {
		a.restart(0, 0, gap)
	}
	return a, nil
}

func (a *Arranger) nextCombination(gap int) bool {
	for i, limit := len(a.indices)-1, len(a.pool)-1; i >= 0; i, limit = i-1, limit-gap {
		if a.indices[i] < limit {
			a.restart(i, a.indices[i]+1, gap)
			return true
		}
	}
	return false
}

// restart gives the places from i on the lowest indices from j on.
func (a *Arranger) restart(i, j, gap int) {
	for ; i < len(a.indices); i, j = i+1, j+gap {
		a.indices[i], a.Items[i] = j, a.pool[j]
	}
}
