package pickle

import (
	"maps"

	py "github.com/krait-lang/krait/objects"
)

// A Pickler holds the settings and the memo that last from one dump to the next.
type Pickler struct {
	py.Header
	attrs          *py.Dict
	write          py.Value // zero to keep the output in memory
	bufferCallback py.Value
	memo           map[*py.Header]int
	protocol       int
	bin, fast      int
	fixImports     bool
	busy           bool
}

// PicklerType is pickle.Pickler.
//
//krait:type Pickler
var PicklerType = &py.Type{Name: "_pickle.Pickler", Doc: "Writes pickles to a binary file.", Flags: py.Subclassable | py.Weakrefable}

//krait:new Pickler(*args, **kwargs)
func newPickler(typ *py.Type, _ []py.Value, _ *py.Dict) *Pickler {
	p := py.Alloc[Pickler](typ)
	p.memo = map[*py.Header]int{}
	return p
}

//krait:init Pickler(file, protocol=None, fix_imports=True, buffer_callback=None)
func (p *Pickler) init(t *py.Thread, file, protocol py.Value, fixImports bool, callback py.Value) (err error) {
	if err := p.configure(t, protocol, fixImports, callback); err != nil {
		return err
	}
	if p.write, err = t.LookupAttr(file, py.Intern("write")); err == nil && p.write.IsZero() {
		err = t.Errorf(py.TypeError, "file must have a 'write' attribute")
	}
	return err
}

func (p *Pickler) configure(t *py.Thread, protocol py.Value, fixImports bool, callback py.Value) (err error) {
	if p.busy {
		return inUse(t, "Pickler")
	}
	version := highestProtocol
	if !protocol.IsNone() {
		if version, err = t.AsInt(protocol); err != nil {
			return err
		}
	}
	switch {
	case version < 0:
		version = highestProtocol
	case version > highestProtocol:
		return t.Errorf(py.ValueError, "pickle protocol must be <= %d", highestProtocol)
	case version < 5 && !callback.IsNone():
		return t.Errorf(py.ValueError, "buffer_callback needs protocol >= 5")
	}
	p.protocol, p.bin, p.fast = version, min(version, 1), 0
	p.fixImports, p.bufferCallback = fixImports && version < 3, callback
	p.memo = map[*py.Header]int{}
	return nil
}

func inUse(t *py.Thread, class string) error {
	return t.Errorf(py.RuntimeError, "%s object is already used", class)
}

//krait:slot Pickler.Dict
func (p *Pickler) dict() **py.Dict { return &p.attrs }

// Write a pickle of obj.
//
//krait:method Pickler.dump(obj, /)
func (p *Pickler) dump(t *py.Thread, obj py.Value) (err error) {
	switch {
	case p.write.IsZero():
		return picklingError(t, "Pickler.__init__() was not called by %s.__init__()", p.Type.Name)
	case p.busy:
		return inUse(t, "Pickler")
	}
	p.busy = true
	defer func() { p.busy = false }()
	w := writer{Pickler: p, t: t}
	if w.persistentID, err = override(t, p.Value(), "persistent_id"); err != nil {
		return err
	}
	if w.reducerOverride, err = override(t, p.Value(), "reducer_override"); err != nil {
		return err
	}
	if w.dispatchTable, err = override(t, p.Value(), "dispatch_table"); err != nil {
		return err
	}
	return w.dump(obj)
}

// override returns the attribute of a pickler or an unpickler that a program has
// supplied, or the zero Value if it is absent or is the built-in method.
func override(t *py.Thread, self py.Value, name string) (py.Value, error) {
	v, err := t.LookupAttr(self, py.Intern(name))
	if err == nil && !v.IsZero() && v.Type() == py.BuiltinType && py.Cast[py.Builtin](v).Self == self {
		return py.Value{}, nil
	}
	return v, err
}

// Return what stands for obj in the pickle, or None to pickle it.
//
//krait:method Pickler.persistent_id(obj, /)
func (p *Pickler) noPersistentID(py.Value) {}

// Forget the objects that have been written, so that they are written in full again.
//
//krait:method Pickler.clear_memo()
func (p *Pickler) clearMemo() { clear(p.memo) }

//krait:member Pickler.bin
func (p *Pickler) getBin() int { return p.bin }

//krait:setter Pickler.bin
func (p *Pickler) setBin(t *py.Thread, v py.Value) error { return setNumber(t, &p.bin, v) }

//krait:member Pickler.fast
func (p *Pickler) getFast() int { return p.fast }

//krait:setter Pickler.fast
func (p *Pickler) setFast(t *py.Thread, v py.Value) error { return setNumber(t, &p.fast, v) }

func setNumber(t *py.Thread, field *int, v py.Value) error {
	if v.IsZero() {
		return t.Errorf(py.TypeError, "can't delete numeric/char attribute")
	}
	n, err := t.AsInt(v)
	if err == nil {
		*field = n
	}
	return err
}

//krait:getter Pickler.memo
func (p *Pickler) getMemo() *picklerMemo {
	return &picklerMemo{py.Header{Type: picklerMemoType}, p}
}

//krait:setter Pickler.memo
func (p *Pickler) setMemo(t *py.Thread, v py.Value) error {
	if !v.IsZero() && v.Type() == picklerMemoType {
		p.memo = maps.Clone(py.Cast[picklerMemo](v).owner.memo)
		return nil
	}
	entries, err := memoDict(t, v, "a PicklerMemoProxy")
	if err != nil {
		return err
	}
	memo := map[*py.Header]int{}
	for _, entry := range entries.All() {
		pair, ok := py.As[py.Tuple](entry, py.TupleType)
		if !ok || pair.N != 2 {
			return t.Errorf(py.TypeError, "'memo' values must be 2-item tuples")
		}
		if memo[pair.Items()[1].P], err = t.AsInt(pair.First()); err != nil {
			return err
		}
	}
	p.memo = memo
	return nil
}

// memoDict checks a value that is assigned to a memo and is not a proxy.
func memoDict(t *py.Thread, v py.Value, proxy string) (*py.Dict, error) {
	if v.IsZero() {
		return nil, t.Errorf(py.TypeError, "attribute deletion is not supported")
	}
	d, ok := py.As[py.Dict](v, py.DictType)
	if !ok {
		return nil, t.Errorf(py.TypeError, "'memo' attribute must be %s object or dict, not %s", proxy, v.Type().Name)
	}
	return d, nil
}

type picklerMemo struct {
	py.Header
	owner *Pickler
}

//krait:type picklerMemo
var picklerMemoType = &py.Type{Name: "_pickle.PicklerMemoProxy", Doc: "The memo of a Pickler.", Flags: py.Unhashable}

//krait:method PicklerMemoProxy.clear()
func (m *picklerMemo) clear() { m.owner.clearMemo() }

// Return a dict from the id of each object to its index and itself.
//
//krait:method PicklerMemoProxy.copy()
func (m *picklerMemo) copy() *py.Dict {
	d := py.NewDict()
	for obj, index := range m.owner.memo {
		d.PutPlain(py.ID(obj.Value()), py.Pair(py.Int(index), obj.Value()))
	}
	return d
}
