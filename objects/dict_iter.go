package objects

// DictIter walks the entries of a dict. Its type says in which direction, and
// whether it yields keys, values or items.
type DictIter struct {
	Header
	Dict *Dict // nil once the iterator is exhausted
	// Index is the position of the next entry to look at.
	Index int
	// N is the length that the dict must keep, and Left the number of items to come.
	N, Left int
}

// DictKeyIterType is the type of iter(d).
//
//krait:type DictIter
var DictKeyIterType = &Type{Name: "dict_keyiterator"}

// DictValueIterType is the type of iter(d.values()).
//
//krait:type DictIter
var DictValueIterType = &Type{Name: "dict_valueiterator"}

// DictItemIterType is the type of iter(d.items()).
//
//krait:type DictIter
var DictItemIterType = &Type{Name: "dict_itemiterator"}

//krait:type DictIter
var dictReverseKeyIterType = &Type{Name: "dict_reversekeyiterator"}

//krait:type DictIter
var dictReverseValueIterType = &Type{Name: "dict_reversevalueiterator"}

//krait:type DictIter
var dictReverseItemIterType = &Type{Name: "dict_reverseitemiterator"}

// dictPart says what a view or an iterator shows of each entry.
type dictPart uint8

const (
	dictKeys dictPart = iota
	dictValues
	dictItems
)

// partAt returns a part of entry i, or zero if i is negative.
func (d *Dict) partAt(i int, part dictPart) Value {
	switch {
	case i < 0:
		return Value{}
	case part == dictKeys:
		return d.Entries[i].Key
	case part == dictValues:
		return d.ValueAt(i)
	}
	return Pair(d.Entries[i].Key, d.ValueAt(i))
}

func (d *Dict) listOf(part dictPart) *List {
	l := MakeList(ValueStorage, 0)
	for i := d.Next(0); i >= 0; i = d.Next(i + 1) {
		l.appendExpecting(d.partAt(i, part), d.N)
	}
	return l
}

func newDictIter(typ *Type, d *Dict, index int) Value {
	return (&DictIter{Header: Header{typ}, Dict: d, Index: index, N: d.N, Left: d.N}).Value()
}

//krait:slot dict.Iter
func dictIter(d *Dict) Value { return newDictIter(DictKeyIterType, d, int(d.first)) }

//krait:method dict.__reversed__()
func dictReversed(d *Dict) Value { return newDictIter(dictReverseKeyIterType, d, len(d.Entries)-1) }

// next steps to the next entry in the given direction and returns a part of it.
func (it *DictIter) next(t *Thread, step int, part dictPart) (Value, error) {
	d := it.Dict
	if d == nil {
		return Value{}, nil
	}
	if d.N != it.N {
		it.N = -1
		return Value{}, t.Errorf(RuntimeError, "dictionary changed size during iteration")
	}
	i := Missing
	if step > 0 {
		i = d.Next(it.Index)
	} else if it.Index < len(d.Entries) {
		i = d.Previous(it.Index)
	}
	if i < 0 || it.Left == 0 {
		it.Dict = nil
		if i < 0 {
			return Value{}, nil
		}
		return Value{}, t.Errorf(RuntimeError, "dictionary keys changed during iteration")
	}
	it.Index = i + step
	it.Left--
	return d.partAt(i, part), nil
}

// each visits a part of every entry as an iterator would.
func (d *Dict) each(t *Thread, part dictPart, f func(Value) error) error {
	it := DictIter{Dict: d, Index: int(d.first), N: d.N, Left: d.N}
	for changes := d.Changes; d.Changes == changes && it.Left > 0; it.Left-- {
		i := d.Next(it.Index)
		it.Index = i + 1
		if err := f(d.partAt(i, part)); err != nil {
			return err
		}
	}
	for { // the dict has changed, or this is the end
		v, err := it.next(t, 1, part)
		if err != nil || v.IsZero() {
			return err
		}
		if err := f(v); err != nil {
			return err
		}
	}
}

//krait:slot dict_keyiterator.Next
func dictNextKey(t *Thread, it *DictIter) (Value, error) { return it.next(t, 1, dictKeys) }

//krait:slot dict_valueiterator.Next
func dictNextValue(t *Thread, it *DictIter) (Value, error) { return it.next(t, 1, dictValues) }

//krait:slot dict_itemiterator.Next
func dictNextItem(t *Thread, it *DictIter) (Value, error) { return it.next(t, 1, dictItems) }

//krait:slot dict_reversekeyiterator.Next
func dictPreviousKey(t *Thread, it *DictIter) (Value, error) { return it.next(t, -1, dictKeys) }

//krait:slot dict_reversevalueiterator.Next
func dictPreviousValue(t *Thread, it *DictIter) (Value, error) { return it.next(t, -1, dictValues) }

//krait:slot dict_reverseitemiterator.Next
func dictPreviousItem(t *Thread, it *DictIter) (Value, error) { return it.next(t, -1, dictItems) }

//krait:method dict_keyiterator.__length_hint__()
//krait:method dict_valueiterator.__length_hint__()
//krait:method dict_itemiterator.__length_hint__()
//krait:method dict_reversekeyiterator.__length_hint__()
//krait:method dict_reversevalueiterator.__length_hint__()
//krait:method dict_reverseitemiterator.__length_hint__()
func dictIterLengthHint(it *DictIter) int {
	if it.Dict == nil || it.Dict.N != it.N {
		return 0
	}
	return it.Left
}

//krait:method dict_keyiterator.__reduce__()
//krait:method dict_valueiterator.__reduce__()
//krait:method dict_itemiterator.__reduce__()
//krait:method dict_reversekeyiterator.__reduce__()
//krait:method dict_reversevalueiterator.__reduce__()
//krait:method dict_reverseitemiterator.__reduce__()
func dictIterReduce(t *Thread, it *DictIter) (Value, error) {
	rest := *it
	return t.ReduceDrained(rest.Value())
}
