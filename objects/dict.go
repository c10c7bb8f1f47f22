package objects

import (
	"iter"
	"unsafe"
)

// Dict is a Python dict: an array of entries in insertion order, and a hash
// index into it (see dict_table.go). A zeroed Dict is empty.
//
// A dict switches to cell mode at the first call of Cell. From then on the
// Value of each entry is a *Cell that holds the real value, and the cell of a
// name never changes. Only the dict may bind or unbind such a cell.
type Dict struct {
	Header
	Entries []DictEntry // a deleted entry has a zero Key
	N       int
	// Unbound is nil outside cell mode. It holds the cells of absent names.
	Unbound *Dict
	// Changes counts insertions, deletions and moves of entries.
	Changes uint32

	Mask  uint32         // the number of slots, less one
	Index unsafe.Pointer // the slots, each a uint32; nil if there are none
	room  uint32         // insertions left before the table is rebuilt
	first uint32         // no entry before this one is live
	Bits  uint8          // log2 of the number of slots
}

// DictEntry is one item of a dict.
type DictEntry struct {
	Key, Value Value
	Hash       int64
}

var (
	dictLayout      = NewLayout[Dict]()
	smallDictLayout = NewLayout[struct {
		Dict
		table smallTable
	}]()
	smallTableLayout = NewLayout[smallTable]()
	entriesLayout    = NewLayout[DictEntry]()
)

// DictType is dict.
//
//krait:type Dict
var DictType = &Type{
	Name:  "dict",
	Doc:   "A mutable mapping that keeps its keys in insertion order.",
	Flags: Subclassable | Unhashable | MappingPattern | MatchSelf | Generic,
}

// NewDict returns an empty dict.
func NewDict() *Dict { return dictLayout.Alloc(DictType) }

// NewDictFor returns an empty dict with room for n items.
func NewDictFor(n int) *Dict {
	if n == 0 || n > len(smallTable{}.entries) {
		d := NewDict()
		d.Reserve(n)
		return d
	}
	block := smallDictLayout.New()
	block.Type, block.room = DictType, uint32(len(block.table.entries))
	block.useTable(block.table.entries[:0], unsafe.Pointer(&block.table.slots))
	return &block.Dict
}

// Len returns the number of items. A nil dict has none.
func (d *Dict) Len() int {
	if d == nil {
		return 0
	}
	return d.N
}

// ValueAt returns the value of entry i, or zero if i is negative.
func (d *Dict) ValueAt(i int) Value {
	if i < 0 {
		return Value{}
	}
	v := d.Entries[i].Value
	if d.Unbound != nil {
		return Cast[Cell](v).V
	}
	return v
}

// SetAt replaces the value of entry i.
func (d *Dict) SetAt(i int, v Value) {
	if e := &d.Entries[i]; d.Unbound != nil {
		Cast[Cell](e.Value).Set(v)
	} else {
		e.Value = v
	}
}

// Insert adds an entry for a key that is known to be absent.
func (d *Dict) Insert(key Value, hash int64, v Value) {
	if d.Unbound == nil {
		d.appendEntry(key, hash, v)
		return
	}
	cell := d.Unbound.takeCell(key)
	d.appendEntry(key, hash, cell.Value())
	cell.Set(v)
}

// takeCell removes and returns the unbound cell of key, or makes one.
func (d *Dict) takeCell(key Value) *Cell {
	if name, ok := AsStr(key); ok {
		if cell := d.DeleteStr(name.Exact()); !cell.IsZero() {
			return Cast[Cell](cell)
		}
	}
	return NewCell(Value{})
}

// DeleteAt removes entry i and returns its value, or zero if i is negative.
func (d *Dict) DeleteAt(i int) Value {
	if i < 0 {
		return Value{}
	}
	e, v := d.Entries[i], d.ValueAt(i)
	d.removeEntry(i)
	if d.Unbound != nil {
		if name, ok := AsStr(e.Key); ok {
			d.Unbound.SetStr(name.Exact(), e.Value)
		}
		Cast[Cell](e.Value).Set(Value{})
	}
	return v
}

// put stores v under a key for which a search has just returned i.
func (d *Dict) put(i int, key Value, hash int64, v Value) {
	if i >= 0 {
		d.SetAt(i, v)
	} else {
		d.Insert(key, hash, v)
	}
}

// Find returns the position of key's entry, or Missing, and the key's hash.
func (d *Dict) Find(t *Thread, key Value) (i int, hash int64, err error) {
	switch {
	case key.IsInt():
		hash = HashInt(key.Int())
		i = d.findInt(key.Int(), hash)
	case key.Type() == StrType:
		hash = Cast[Str](key).Hash()
		i = d.findStr(Cast[Str](key), hash)
	default:
		if hash, err = t.hashKey(key, "a dict key"); err != nil {
			return Missing, 0, err
		}
		i = d.findHashed(key, hash)
	}
	if i == Unknown {
		i, err = d.findBySlots(t, key, hash)
	}
	return i, hash, err
}

// Lookup is Find for a key whose hash is known.
func (d *Dict) Lookup(t *Thread, key Value, hash int64) (int, error) {
	if i := d.findHashed(key, hash); i != Unknown {
		return i, nil
	}
	return d.findBySlots(t, key, hash)
}

// Get returns the value of key, or zero if there is none.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	i, _, err := d.Find(t, key)
	return d.ValueAt(i), err
}

// Set stores v under key.
func (d *Dict) Set(t *Thread, key, v Value) error {
	i, hash, err := d.Find(t, key)
	if err == nil {
		d.put(i, key, hash, v)
	}
	return err
}

func (d *Dict) setHashed(t *Thread, key Value, hash int64, v Value) error {
	i, err := d.Lookup(t, key, hash)
	if err == nil {
		d.put(i, key, hash, v)
	}
	return err
}

// Delete removes key and returns its value, or zero if there was none.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	i, _, err := d.Find(t, key)
	return d.DeleteAt(i), err
}

// findName finds a name by its text alone, without asking any key's __eq__.
func (d *Dict) findName(name *Str) int {
	i := d.findStr(name, name.Hash())
	if i != Unknown {
		return i
	}
	for i := d.Next(0); i >= 0; i = d.Next(i + 1) {
		if key, ok := AsStr(d.Entries[i].Key); ok && key.S == name.S {
			return i
		}
	}
	return Missing
}

// GetStr returns the value of a name, or zero if there is none or d is nil.
func (d *Dict) GetStr(name *Str) Value {
	if d.Len() == 0 {
		return Value{}
	}
	return d.ValueAt(d.findName(name))
}

// SetStr stores v under a name.
func (d *Dict) SetStr(name *Str, v Value) { d.put(d.findName(name), name.Value(), name.Hash(), v) }

// DeleteStr removes a name and returns its value, or zero if there was none.
func (d *Dict) DeleteStr(name *Str) Value { return d.DeleteAt(d.findName(name)) }

// GetString is GetStr for a Go string.
func (d *Dict) GetString(name string) Value { return d.GetStr(NewStr(name)) }

// SetString is SetStr for a Go string.
func (d *Dict) SetString(name string, v Value) { d.SetStr(Intern(name), v) }

// Cell returns the cell of a name, which is unbound while the name is absent.
func (d *Dict) Cell(name *Str) *Cell {
	if d.Unbound == nil {
		for i := d.Next(0); i >= 0; i = d.Next(i + 1) {
			d.Entries[i].Value = NewCell(d.Entries[i].Value).Value()
		}
		d.Unbound = NewDict()
	}
	if i := d.findName(name); i >= 0 {
		return Cast[Cell](d.Entries[i].Value)
	}
	cell := d.Unbound.GetStr(name)
	if cell.IsZero() {
		cell = NewCell(Value{}).Value()
		d.Unbound.SetStr(name, cell)
	}
	return Cast[Cell](cell)
}

// Next returns the position of the first live entry from i on, or Missing.
func (d *Dict) Next(i int) int {
	for i = max(i, int(d.first)); i < len(d.Entries); i++ {
		if !d.Entries[i].Key.IsZero() {
			return i
		}
	}
	return Missing
}

// Previous returns the position of the last live entry up to i, or Missing.
func (d *Dict) Previous(i int) int {
	for i = min(i, len(d.Entries)-1); i >= int(d.first); i-- {
		if !d.Entries[i].Key.IsZero() {
			return i
		}
	}
	return Missing
}

// All yields the items in order. The dict may be nil, and may change meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if d == nil {
			return
		}
		for i := d.Next(0); i >= 0 && yield(d.Entries[i].Key, d.ValueAt(i)); i = d.Next(i + 1) {
		}
	}
}

// Keys returns a list of the keys.
func (d *Dict) Keys() *List { return d.listOf(dictKeys) }

// Copy returns an exact dict with the same items. d may be nil.
func (d *Dict) Copy() *Dict {
	c := NewDictFor(choose(d.Len() <= len(smallTable{}.entries), d.Len(), 0))
	c.fillFrom(d)
	return c
}

// fillFrom copies the items of src into d, which is empty.
func (d *Dict) fillFrom(src *Dict) {
	switch {
	case src.Len() == 0:
	case d.Unbound == nil && src.Unbound == nil && (2*src.N > cap(src.Entries) || cap(src.Entries) <= 16):
		d.cloneTable(src)
	case d.Unbound == nil && src.Unbound == nil:
		d.allocTable(src.N)
		d.refill(src.Entries[src.first:], src.N, 0)
		d.Changes++
	default:
		d.Reserve(src.N)
		for i := src.Next(0); i >= 0; i = src.Next(i + 1) {
			d.Insert(src.Entries[i].Key, src.Entries[i].Hash, src.ValueAt(i))
		}
	}
}

// Clear removes every item.
func (d *Dict) Clear() {
	if d.Unbound != nil {
		for d.N > 0 {
			d.DeleteAt(d.Next(0))
		}
	}
	releaseEntries(d.Entries)
	d.Entries, d.Index = nil, nil
	d.N, d.Mask, d.room, d.first = 0, 0, 0, 0
	d.Changes++
}

// KeyError returns KeyError(key).
func (t *Thread) KeyError(key Value) error { return t.Throw(NewException(KeyError, key)) }
