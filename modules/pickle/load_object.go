package pickle

import py "github.com/krait-lang/krait/objects"

func (m *machine) extend(target py.Value, items []py.Value) error {
	if target.Type() == py.ListType || len(items) == 0 {
		for _, item := range items {
			py.Cast[py.List](target).Append(item)
		}
		return nil
	}
	extend, err := m.t.LookupAttr(target, py.Intern("extend"))
	if err != nil {
		return err
	} else if extend.IsZero() {
		return m.callForEach(target, "append", items)
	}
	list := py.NewList().Value()
	if err = m.extend(list, items); err == nil {
		_, err = m.t.Call(extend, list)
	}
	return err
}

func (m *machine) callForEach(target py.Value, method string, items []py.Value) error {
	name := py.Intern(method)
	for _, item := range items {
		if _, err := m.t.CallMethod(target, name, item); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) addItems(target py.Value, items []py.Value) error {
	if target.Type() == py.SetType {
		return m.t.SetUpdate(py.Cast[py.Set](target), py.NewTuple(items...).Value())
	}
	return m.callForEach(target, "add", items)
}

func (m *machine) setItems(op byte, target py.Value, items []py.Value) error {
	if len(items)%2 != 0 {
		return unpicklingError(m.t, "odd number of items for %s", opcodeNames[op])
	}
	if target.Type() == py.DictType && py.Cast[py.Dict](target).Len() == 0 && len(items) > 0 {
		py.Cast[py.Dict](target).Reserve(len(items) / 2)
	}
	for i := 0; i < len(items); i += 2 {
		if err := m.t.SetItem(target, items[i], items[i+1]); err != nil {
			return err
		}
	}
	return nil
}

func (m *machine) persistent(id py.Value) (py.Value, error) {
	if m.persistentLoad.IsZero() {
		return py.Value{}, m.noPersistentLoad(m.t, id)
	}
	return m.t.Call(m.persistentLoad, id)
}

func (m *machine) nextBuffer() (py.Value, error) {
	if m.buffers.IsNone() {
		return py.Value{}, unpicklingError(m.t, "pickle stream refers to out-of-band data but no *buffers* argument was given")
	}
	buffer, err := m.t.Next(m.buffers)
	if err == nil && buffer.IsZero() {
		err = unpicklingError(m.t, "not enough out-of-band buffers")
	}
	return buffer, err
}

// readOnly returns a buffer, or a view of it if it can be written to.
func (m *machine) readOnly(buffer py.Value) (py.Value, error) {
	view, err := m.t.Call(py.MemoryViewType.Value(), buffer)
	if err != nil {
		return py.Value{}, err
	}
	if already, err := m.t.GetAttr(view, py.Intern("readonly")); err != nil || already == py.True {
		return buffer, err
	}
	return m.t.CallMethod(view, py.Intern("toreadonly"))
}

func (m *machine) global(module, name py.Value) (py.Value, error) {
	if m.classFinder.IsZero() {
		return m.findClass(m.t, module, name)
	}
	return m.t.Call(m.classFinder, module, name)
}

// namedGlobal returns the global whose module and name are the next two lines.
func (m *machine) namedGlobal(encoding string) (py.Value, error) {
	var names [2]py.Value
	for i := range names {
		line, err := m.line(1)
		if err == nil {
			names[i], err = m.decode(line, encoding, "strict")
		}
		if err != nil {
			return py.Value{}, err
		}
	}
	return m.global(names[0], names[1])
}

// extension returns the global that copyreg has registered under a code.
func (m *machine) extension(code int) (py.Value, error) {
	if code <= 0 {
		return py.Value{}, unpicklingError(m.t, "EXT specifies code <= 0")
	}
	cache, err := m.t.ImportAttr("copyreg", "_extension_cache")
	if err != nil {
		return py.Value{}, err
	}
	if known, err := lookup(m.t, cache, py.Int(code)); err != nil || !known.IsZero() {
		return known, err
	}
	entry, err := tableEntry(m.t, "copyreg", "_inverted_registry", py.Int(code))
	if err != nil {
		return py.Value{}, err
	} else if entry.IsZero() {
		return py.Value{}, m.t.Errorf(py.ValueError, "unregistered extension code %d", code)
	}
	names, ok := py.As[py.Tuple](entry, py.TupleType)
	if !ok || names.N != 2 {
		return py.Value{}, m.t.Errorf(py.ValueError, "_inverted_registry[%d] isn't a 2-tuple of strings", code)
	}
	found, err := m.global(names.First(), names.Items()[1])
	if err != nil {
		return py.Value{}, err
	}
	return found, m.t.SetItem(cache, py.Int(code), found)
}

// newObject calls __new__ with a class, its arguments and perhaps keywords.
func (m *machine) newObject(op byte, operands []py.Value) (py.Value, error) {
	for i, v := range operands {
		if wanted := newOperands()[i]; !v.Type().IsSubtype(wanted) {
			return py.Value{}, unpicklingError(m.t, "%s %s argument must be a %s, not %s",
				opcodeNames[op], [...]string{"class", "args", "kwargs"}[i], wanted.Name, v.Type().Name)
		}
	}
	constructor, err := m.t.GetAttr(operands[0], dunderNew.Str())
	if err != nil {
		return py.Value{}, err
	}
	var keywords *py.Dict
	if op == opNewObjEx {
		keywords = py.Cast[py.Dict](operands[2])
	}
	return m.t.CallDict(constructor, append(operands[:1:1], py.Cast[py.Tuple](operands[1]).Items()...), keywords)
}

// oldInstance makes an instance as protocols 0 and 1 did for Python 2's classic classes.
func (m *machine) oldInstance(op byte, args []py.Value) (class py.Value, err error) {
	switch {
	case op == opInst:
		class, err = m.namedGlobal("ascii")
	case len(args) == 0:
		err = unpicklingError(m.t, "unpickling stack underflow")
	default:
		class, args = args[0], args[1:]
	}
	if err != nil {
		return py.Value{}, err
	}
	if _, isClass := py.AsType(class); isClass && len(args) == 0 {
		if hook, err := m.t.LookupAttr(class, py.Intern("__getinitargs__")); err != nil {
			return py.Value{}, err
		} else if hook.IsZero() {
			return m.t.CallMethod(class, dunderNew.Str(), class)
		}
	}
	return m.t.Call(class, args...)
}

// build gives an object its state.
func (m *machine) build(target, state py.Value) error {
	if method, err := m.t.LookupAttr(target, dunderSetState.Str()); err != nil {
		return err
	} else if !method.IsZero() {
		_, err = m.t.Call(method, state)
		return err
	}
	slots := py.None
	if pair, ok := py.As[py.Tuple](state, py.TupleType); ok && pair.N == 2 {
		state, slots = pair.First(), pair.Items()[1]
	}
	if !state.IsNone() {
		if !state.Type().IsSubtype(py.DictType) {
			return unpicklingError(m.t, "state is not a dictionary")
		}
		if err := m.t.UpdateAttributes(target, state); err != nil {
			return err
		}
	}
	if slots.IsNone() {
		return nil
	}
	values, ok := py.As[py.Dict](slots, py.DictType)
	if !ok {
		return unpicklingError(m.t, "slot state is not a dictionary")
	}
	for key, v := range values.All() {
		name, err := m.t.AttrName(key)
		if err == nil {
			err = m.t.SetAttr(target, name, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
