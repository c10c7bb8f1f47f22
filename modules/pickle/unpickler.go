package pickle

import (
	"maps"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// An Unpickler holds the settings and the memo that last from one load to the next.
type Unpickler struct {
	py.Header
	attrs            *py.Dict
	read, readLine   py.Value // zero if the pickle is in memory
	buffers          py.Value // an iterator, or None
	memo             memo
	encoding, errors string // of Python 2's str
	protocol         int
	fixImports       bool
	busy             bool
}

// UnpicklerType is pickle.Unpickler.
//
//krait:type Unpickler
var UnpicklerType = &py.Type{Name: "_pickle.Unpickler", Doc: "Reads pickles from a binary file.", Flags: py.Subclassable | py.Weakrefable}

//krait:new Unpickler(*args, **kwargs)
func newUnpickler(typ *py.Type, _ []py.Value, _ *py.Dict) *Unpickler {
	return py.Alloc[Unpickler](typ)
}

//krait:init Unpickler(file, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func (u *Unpickler) init(t *py.Thread, file py.Value, fixImports bool, encoding, errors string, buffers py.Value) error {
	if err := u.configure(t, fixImports, encoding, errors, buffers); err != nil {
		return err
	}
	read, err := t.LookupAttr(file, py.Intern("read"))
	if err != nil {
		return err
	}
	readLine, err := t.LookupAttr(file, py.Intern("readline"))
	if err != nil {
		return err
	} else if read.IsZero() || readLine.IsZero() {
		return t.Errorf(py.TypeError, "file must have 'read' and 'readline' attributes")
	}
	u.read, u.readLine = read, readLine
	return nil
}

func (u *Unpickler) configure(t *py.Thread, fixImports bool, encoding, errors string, buffers py.Value) (err error) {
	if u.busy {
		return inUse(t, "Unpickler")
	}
	if !buffers.IsNone() {
		if buffers, err = t.Iter(buffers); err != nil {
			return err
		}
	}
	u.fixImports, u.encoding, u.errors, u.buffers = fixImports, encoding, errors, buffers
	u.memo, u.protocol = memo{}, 0
	return nil
}

//krait:slot Unpickler.Dict
func (u *Unpickler) dict() **py.Dict { return &u.attrs }

// Read one pickle and return its object.
//
//krait:method Unpickler.load()
func (u *Unpickler) load(t *py.Thread) (_ py.Value, err error) {
	switch {
	case u.read.IsZero():
		return py.Value{}, unpicklingError(t, "Unpickler.__init__() was not called by %s.__init__()", u.Type.Name)
	case u.busy:
		return py.Value{}, inUse(t, "Unpickler")
	}
	u.busy, u.protocol = true, 0
	defer func() { u.busy = false }()
	m := machine{Unpickler: u, t: t}
	if m.persistentLoad, err = override(t, u.Value(), "persistent_load"); err != nil {
		return py.Value{}, err
	}
	if m.classFinder, err = override(t, u.Value(), "find_class"); err != nil {
		return py.Value{}, err
	}
	return m.run()
}

// Return the object that Pickler.persistent_id replaced with pid.
//
//krait:method Unpickler.persistent_load(pid, /)
func (u *Unpickler) noPersistentLoad(t *py.Thread, _ py.Value) error {
	return unpicklingError(t, "A load persistent id instruction was encountered, but no persistent_load function was specified.")
}

//krait:getter Unpickler.memo
func (u *Unpickler) getMemo() *unpicklerMemo {
	return &unpicklerMemo{py.Header{Type: unpicklerMemoType}, u}
}

//krait:setter Unpickler.memo
func (u *Unpickler) setMemo(t *py.Thread, v py.Value) error {
	if !v.IsZero() && v.Type() == unpicklerMemoType {
		from := py.Cast[unpicklerMemo](v).owner.memo
		u.memo = memo{slices.Clone(from.dense), maps.Clone(from.sparse)}
		return nil
	}
	entries, err := memoDict(t, v, "an UnpicklerMemoProxy")
	if err != nil {
		return err
	}
	var m memo
	for key, obj := range entries.All() {
		if !key.Type().IsSubtype(py.IntType) {
			return t.Errorf(py.TypeError, "memo key must be integers")
		}
		index, err := t.AsInt(key)
		if err != nil {
			return err
		} else if index < 0 {
			return t.Errorf(py.ValueError, "memo key must be positive integers.")
		}
		m.put(index, obj)
	}
	u.memo = m
	return nil
}

// A memo maps indices to objects. Writers count from zero, but any index is valid.
type memo struct {
	dense  []py.Value
	sparse map[int]py.Value // the indices that were put out of turn
}

func (m *memo) len() int { return len(m.dense) + len(m.sparse) }

// get returns the zero Value for an index that has not been put.
func (m *memo) get(index int) py.Value {
	if uint(index) < uint(len(m.dense)) {
		return m.dense[index]
	}
	return m.sparse[index]
}

func (m *memo) put(index int, v py.Value) {
	switch {
	case index < len(m.dense):
		m.dense[index] = v
	case index == len(m.dense):
		m.dense = append(m.dense, v)
		delete(m.sparse, index)
	case m.sparse == nil:
		m.sparse = map[int]py.Value{index: v}
	default:
		m.sparse[index] = v
	}
}

type unpicklerMemo struct {
	py.Header
	owner *Unpickler
}

//krait:type unpicklerMemo
var unpicklerMemoType = &py.Type{Name: "_pickle.UnpicklerMemoProxy", Doc: "The memo of an Unpickler.", Flags: py.Unhashable}

//krait:method UnpicklerMemoProxy.clear()
func (m *unpicklerMemo) clear() { m.owner.memo = memo{} }

// Return a dict from each index to its object.
//
//krait:method UnpicklerMemoProxy.copy()
func (m *unpicklerMemo) copy() *py.Dict {
	d := py.NewDict()
	for index, obj := range m.owner.memo.dense {
		d.PutInt(int64(index), obj)
	}
	for _, index := range slices.Sorted(maps.Keys(m.owner.memo.sparse)) {
		d.PutInt(int64(index), m.owner.memo.sparse[index])
	}
	return d
}
