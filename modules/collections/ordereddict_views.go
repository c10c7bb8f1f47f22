package collections

import py "github.com/krait-lang/krait/objects"

const orderedMutated = "OrderedDict mutated during iteration"

//krait:type py.DictView
var (
	orderedKeysType   = &py.Type{Name: "odict_keys", Base: py.DictKeysType, Flags: py.Unhashable}
	orderedValuesType = &py.Type{Name: "odict_values", Base: py.DictValuesType}
	orderedItemsType  = &py.Type{Name: "odict_items", Base: py.DictItemsType, Flags: py.Unhashable}
)

func (d *orderedDict) view(typ *py.Type) *py.DictView {
	return &py.DictView{Header: py.Header{Type: typ}, Dict: &d.Dict}
}

//krait:method OrderedDict.keys()
func orderedKeys(d *orderedDict) py.Value { return d.view(orderedKeysType).Value() }

//krait:method OrderedDict.values()
func orderedValues(d *orderedDict) py.Value { return d.view(orderedValuesType).Value() }

//krait:method OrderedDict.items()
func orderedItems(d *orderedDict) py.Value { return d.view(orderedItemsType).Value() }

// orderedIterator differs from a dict's in that any change of order is an error.
type orderedIterator struct {
	py.Header
	dict     *py.Dict
	viewType *py.Type
	index    int // of the next entry, or negative
	backward bool
	changes  uint32
}

//krait:type orderedIterator
var orderedIteratorType = &py.Type{Name: "odict_iterator"}

func newOrderedIterator(v *py.DictView, index int, backward bool) py.Value {
	return (&orderedIterator{py.Header{Type: orderedIteratorType}, v.Dict, v.Type, index, backward, v.Dict.Changes}).Value()
}

//krait:slot odict_keys.Iter
//krait:slot odict_values.Iter
//krait:slot odict_items.Iter
func orderedViewIter(v *py.DictView) py.Value { return newOrderedIterator(v, v.Dict.Next(0), false) }

//krait:method odict_keys.__reversed__()
//krait:method odict_values.__reversed__()
//krait:method odict_items.__reversed__()
func orderedViewReversed(v *py.DictView) py.Value {
	return newOrderedIterator(v, v.Dict.Previous(len(v.Dict.Entries)), true)
}

//krait:slot OrderedDict.Iter
func orderedIter(d *orderedDict) py.Value { return orderedViewIter(d.view(orderedKeysType)) }

//krait:method OrderedDict.__reversed__()
func orderedReversed(d *orderedDict) py.Value { return orderedViewReversed(d.view(orderedKeysType)) }

//krait:slot odict_iterator.Next
func orderedIteratorNext(t *py.Thread, it *orderedIterator) (py.Value, error) {
	d, i := it.dict, it.index
	switch {
	case i < 0:
		it.dict = nil
		return py.Value{}, nil
	case d.Changes != it.changes:
		it.index = py.Missing
		return py.Value{}, t.Errorf(py.RuntimeError, orderedMutated)
	case it.backward:
		it.index = d.Previous(i - 1)
	default:
		it.index = d.Next(i + 1)
	}
	switch it.viewType {
	case orderedKeysType:
		return d.Entries[i].Key, nil
	case orderedValuesType:
		return d.ValueAt(i), nil
	}
	return py.Pair(d.Entries[i].Key, d.ValueAt(i)), nil
}

//krait:method odict_iterator.__reduce__()
func orderedIteratorReduce(t *py.Thread, it *orderedIterator) (py.Value, error) {
	rest := *it
	return t.ReduceDrained(rest.Value())
}
