package itertools

import py "github.com/krait-lang/krait/objects"

// teeBlock is a link in the chain of items that some copy has yet to see. Blocks
// that every copy has passed become garbage.
type teeBlock struct {
	items   [30]py.Value
	it      py.Value
	next    *teeBlock
	running bool
}

type tee struct {
	py.Header
	block *teeBlock
	index int
}

//krait:type tee
var teeType = &py.Type{Name: "itertools._tee", Doc: "An iterator that can be copied.", Flags: py.Weakrefable}

//krait:new _tee(iterable, /)
func teeNew(t *py.Thread, _ *py.Type, iterable py.Value) (*tee, error) {
	it, err := t.Iter(iterable)
	if err != nil {
		return nil, err
	}
	if it.Type() == teeType {
		return teeCopy(py.Cast[tee](it)), nil
	}
	return &tee{Header: py.Header{Type: teeType}, block: &teeBlock{it: it}}, nil
}

//krait:method _tee.__copy__()
func teeCopy(original *tee) *tee {
	c := *original
	return &c
}

//krait:slot _tee.Next
func teeNext(t *py.Thread, reader *tee) (py.Value, error) {
	if b := reader.block; reader.index == len(b.items) {
		if b.next == nil {
			b.next = &teeBlock{it: b.it}
		}
		reader.block, reader.index = b.next, 0
	}
	b, i := reader.block, reader.index
	if b.items[i].IsZero() {
		if b.running {
			return end, t.Errorf(py.RuntimeError, "cannot re-enter the tee iterator")
		}
		b.running = true
		v, err := t.Next(b.it)
		if b.running = false; err != nil || v.IsZero() {
			return end, err
		}
		b.items[i] = v
	}
	reader.index++
	return b.items[i], nil
}

//krait:func itertools.tee(iterable, n=2, /)
func split(t *py.Thread, iterable py.Value, n int) (*py.Tuple, error) {
	if n < 0 {
		return nil, t.Errorf(py.ValueError, "n must be >= 0")
	}
	if err := t.CheckSize(n, py.ValueStorage.ItemSize()); err != nil || n == 0 {
		return py.EmptyTuple, err
	}
	first, err := teeNew(t, teeType, iterable)
	if err != nil {
		return nil, err
	}
	copies := py.MakeTuple(n)
	for i := range n {
		copies.Items()[i] = teeCopy(first).Value()
	}
	return copies, nil
}
