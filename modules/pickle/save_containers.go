package pickle

import (
	"bytes"

	py "github.com/krait-lang/krait/objects"
)

// batchSize is the most items that one opcode adds to a container.
const batchSize = 1000

func (w *writer) saveTuple(tuple *py.Tuple) error {
	if tuple.N == 0 {
		w.emitEmpty(opEmptyTuple, opTuple)
		return nil
	}
	short := tuple.N <= 3 && w.protocol >= 2
	if !short {
		w.emit(opMark)
	}
	for i, item := range tuple.Items() {
		if err := w.saveItem(tuple.Value(), i, item); err != nil {
			return err
		}
	}
	switch {
	case short:
		w.finish(tuple.Value(), []byte{opTuple1 + byte(tuple.N-1)}, []byte{opPop, opPop, opPop}[:tuple.N])
	case w.bin != 0:
		w.finish(tuple.Value(), []byte{opTuple}, []byte{opPopMark})
	default:
		w.finish(tuple.Value(), []byte{opTuple}, bytes.Repeat([]byte{opPop}, tuple.N+1))
	}
	return nil
}

// emitEmpty writes an empty container, which protocol 0 builds from no items.
func (w *writer) emitEmpty(empty, build byte) {
	if w.bin != 0 {
		w.emit(empty)
	} else {
		w.emit(opMark, build)
	}
}

func (w *writer) saveItem(whole py.Value, i int, item py.Value) error {
	if err := w.save(item); err != nil {
		return w.note(err, whole, "item %d", i)
	}
	return nil
}

func (w *writer) saveEntry(whole, key, value py.Value) error {
	if err := w.save(key); err != nil {
		return err
	}
	if err := w.save(value); err != nil {
		return w.note(err, whole, "item %v", py.ReprOf(key))
	}
	return nil
}

// batches writes the items of a container in batches, with the opcodes that add
// one item or many. more reports whether there is an item i, and save writes it.
// If marked, the last batch is a marked one even if it holds one item.
func (w *writer) batches(one, many byte, marked bool, more func(i int) bool, save func(i int) error) error {
	for i := 0; more(i); {
		end, op := i+1, one
		if w.bin != 0 && (marked || more(i+1)) {
			end, op = i+batchSize, many
			w.emit(opMark)
		}
		for ; i < end && more(i); i++ {
			if err := save(i); err != nil {
				return err
			}
		}
		w.emit(op)
	}
	return nil
}

func (w *writer) saveList(list *py.List) error {
	w.emitEmpty(opEmptyList, opList)
	w.remember(list.Value())
	return w.batches(opAppend, opAppends, list.Len() > 1,
		func(i int) bool { return i < list.Len() },
		func(i int) error { return w.saveItem(list.Value(), i, list.At(i)) })
}

func (w *writer) saveDict(d *py.Dict) error {
	w.emitEmpty(opEmptyDict, opDict)
	w.remember(d.Value())
	size, at := d.Len(), 0
	err := w.batches(opSetItem, opSetItems, size > 1,
		func(i int) bool { return i < size },
		func(int) error {
			if at = d.Next(at); d.Len() != size || at < 0 {
				return w.t.Errorf(py.RuntimeError, "dictionary changed size during iteration")
			}
			at++
			return w.saveEntry(d.Value(), d.Entries[at-1].Key, d.ValueAt(at-1))
		})
	if err == nil && d.Len() != size {
		err = w.t.Errorf(py.RuntimeError, "dictionary changed size during iteration")
	}
	w.padBatches(size, opSetItems)
	return err
}

// padBatches writes the empty batch with which CPython ends a dict or a set whose last batch is full.
func (w *writer) padBatches(size int, many byte) {
	if w.bin != 0 && size > 0 && size%batchSize == 0 {
		w.emit(opMark, many)
	}
}

func (w *writer) saveSet(set py.Value) error {
	items, err := w.t.ListOf(set)
	if err != nil {
		return err
	} else if w.protocol < 4 {
		return w.saveCall(set, set.Type().Value(), items.Value())
	}
	save := func(i int) error { return w.note(w.save(items.At(i)), set, "element") }
	if set.Type() == py.SetType {
		w.emit(opEmptySet)
		w.remember(set)
		err := w.batches(opAddItems, opAddItems, true, func(i int) bool { return i < items.Len() }, save)
		w.padBatches(items.Len(), opAddItems)
		return err
	}
	w.emit(opMark)
	for i := range items.Len() {
		if err := save(i); err != nil {
			return err
		}
	}
	w.finish(set, []byte{opFrozenSet}, []byte{opPopMark})
	return nil
}

// saveIterated writes what an iterator from __reduce__ yields, with save.
func (w *writer) saveIterated(iterator py.Value, one, many byte, save func(i int, item py.Value) error) error {
	var (
		ahead   [2]py.Value // the last two items that were fetched
		fetched int
		ended   bool
		failure error
	)
	more := func(i int) bool {
		if i == fetched && !ended {
			ahead[i%2], failure = w.t.Next(iterator)
			if ended = failure != nil || ahead[i%2].IsZero(); !ended {
				fetched++
			}
		}
		return i < fetched
	}
	if err := w.batches(one, many, false, more, func(i int) error { return save(i, ahead[i%2]) }); err != nil {
		return err
	}
	return failure
}
