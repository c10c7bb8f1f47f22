// Package itertools is Python's itertools module.
package itertools

import py "github.com/krait-lang/krait/objects"

// Module is itertools.
//
//krait:module itertools
var Module = &py.ModuleDef{Name: "itertools", Doc: "Building blocks for loops over iterators.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(
		CountType, cycleType, RepeatType,
		accumulateType, batchedType, chainType, compressType, dropWhileType, filterFalseType,
		groupByType, grouperType, isliceType, pairwiseType, starMapType, takeWhileType, teeType, zipLongestType,
		ProductType, PermutationsType, CombinationsType, CombinationsWithReplacementType,
	)
	return nil
}

// end is the result of a Next slot that has no more items.
var end py.Value

// source is an iterator that is dropped when it ends, and then stays ended.
type source struct{ it py.Value }

func (s *source) open(t *py.Thread, iterable py.Value) (err error) {
	s.it, err = t.Iter(iterable)
	return err
}

func (s *source) next(t *py.Thread) (py.Value, error) {
	if s.it.IsZero() {
		return end, nil
	}
	v, err := t.Next(s.it)
	if err != nil || v.IsZero() {
		s.it = end
		return end, err
	}
	return v, nil
}
