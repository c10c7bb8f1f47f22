package objects

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// This file makes classes and their instances.

//krait:slot type.Init
func typeInit(t *Thread, _ Value, args []Value, kwnames *Tuple) error {
	switch n := len(args) - kwnames.Len(); {
	case n == 1 && kwnames.Len() > 0:
		return t.Errorf(TypeError, "type.__init__() takes no keyword arguments")
	case n != 1 && n != 3:
		return t.Errorf(TypeError, "type.__init__() takes 1 or 3 arguments")
	}
	return nil
}

//krait:slot type.New
func typeNew(t *Thread, meta *Type, args []Value, kwnames *Tuple) (Value, error) {
	if n := len(args) - kwnames.Len(); n != 3 {
		return Value{}, t.Errorf(TypeError, "type.__new__() takes exactly 3 arguments (%d given)", n)
	}
	for i, want := range [...]*Type{StrType, TupleType, DictType} {
		if got := args[i].Type(); !got.IsSubtype(want) {
			return Value{}, t.Errorf(TypeError, "type.__new__() argument %d must be %s, not %s", i+1, want.Name, choose(got == NoneType, "None", got.Name))
		}
	}
	bases := Cast[Tuple](args[1])
	for _, base := range bases.Items() {
		if _, ok := AsType(base); ok {
			continue
		}
		if has, err := t.hasAttr(base, dunderMROEntries.Str()); err != nil {
			return Value{}, err
		} else if has {
			return Value{}, t.Errorf(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()")
		}
	}
	winner, err := t.Metaclass(meta, bases.Items())
	if err != nil {
		return Value{}, err
	}
	if winner != meta && !sameFunc(winner.New, TypeType.New) {
		return winner.New(t, winner, args, kwnames)
	}
	typ, err := t.makeClass(winner, Cast[Str](args[0]), bases, Cast[Dict](args[2]))
	if err == nil {
		err = t.announceClass(typ, args[3:], kwnames)
	}
	return Result(OrNone(typ), err)
}

// NewClass makes a class for a native module, such as one of its exceptions.
// name is "module.Class".
func (t *Thread) NewClass(name string, bases ...*Type) (*Type, error) {
	namespace, short := NewDict(), afterLastDot(name)
	namespace.SetStr(dunderModule.Str(), String(choose(short == name, "builtins", strings.TrimSuffix(name, "."+short))))
	class, err := t.Call(TypeType.Value(), String(short), tupleOfTypes(bases).Value(), namespace.Value())
	return Cast[Type](class), err
}

// Metaclass returns the most derived of meta and the types of the bases.
func (t *Thread) Metaclass(meta *Type, bases []Value) (*Type, error) {
	for _, base := range bases {
		if other := base.Type(); other.IsSubtype(meta) {
			meta = other
		} else if !meta.IsSubtype(other) {
			return nil, t.Errorf(TypeError, "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases")
		}
	}
	return meta, nil
}

// ResolveBases replaces each base that has __mro_entries__ by what that returns.
// If there is none, the result is bases itself.
func (t *Thread) ResolveBases(bases *Tuple) (*Tuple, error) {
	var resolved []Value
	changed := false
	for _, base := range bases.Items() {
		var method Value
		var err error
		if _, isClass := AsType(base); !isClass {
			if method, err = t.LookupAttr(base, dunderMROEntries.Str()); err != nil {
				return nil, err
			}
		}
		if method.IsZero() {
			resolved = append(resolved, base)
			continue
		}
		r, err := t.Call(method, bases.Value())
		if err != nil {
			return nil, err
		}
		entries, ok := As[Tuple](r, TupleType)
		if !ok {
			return nil, t.Errorf(TypeError, "__mro_entries__ must return a tuple")
		}
		resolved, changed = append(resolved, entries.Items()...), true
	}
	if !changed {
		return bases, nil
	}
	return NewTuple(resolved...), nil
}

func (t *Thread) makeClass(meta *Type, name *Str, bases *Tuple, namespace *Dict) (*Type, error) {
	if bases.N == 0 {
		bases = NewTuple(ObjectType.Value())
	}
	base, err := t.bestBase(bases)
	if err != nil {
		return nil, err
	}
	if err := t.checkClassName(name); err != nil {
		return nil, err
	}
	typ := Alloc[Type](meta)
	typ.Name, typ.Base, typ.Flags, typ.dict = name.S, base, HeapType|Subclassable, NewDict()
	typ.class = &classInfo{name: name, qualName: name, bases: bases}
	typ.Slots = base.Slots // until its own are known; a metaclass's mro() can already see the class
	typ.class.getAttribute = base.builtinBase().GetAttr
	typ.inheritLayout(base)
	typ.newVersion()
	if err := t.DictUpdate(typ.dict, namespace.Value()); err != nil {
		return nil, err
	}
	if err := t.layOut(typ); err != nil {
		return nil, err
	}
	if err := t.completeNamespace(typ); err != nil {
		return nil, err
	}
	if err := t.updateMRO(typ); err != nil {
		return nil, err
	}
	typ.Flags &^= patternFlags
	if i := slices.IndexFunc(typ.MRO, func(c *Type) bool { return c.Flags&patternFlags != 0 }); i >= 0 {
		typ.Flags |= typ.MRO[i].Flags & patternFlags
	}
	typ.updateSlots()
	if typ.Flags&PlainInstances != 0 {
		typ.makeRoom(max(typ.expectedFields(), 1))
	}
	typ.link()
	return typ, nil
}

func (t *Thread) checkClassName(name *Str) error {
	if !utf8.ValidString(name.S) {
		_, err := t.Encode(name, "utf-8", "strict")
		return err
	}
	if strings.ContainsRune(name.S, 0) {
		return t.Errorf(ValueError, "type name must not contain null characters")
	}
	return nil
}

// layOut decides where instances keep their attributes, and adds the descriptors for that.
func (t *Thread) layOut(typ *Type) error {
	base := typ.Base
	hadDict := base.Flags&ShapedDict != 0 || base.Slots.Dict != nil
	mayAddWeakref := base.Flags&Weakrefable == 0 && base.itemSize() == 0
	addDict, addWeakref := !hadDict, mayAddWeakref
	if slots := typ.dict.GetStr(dunderSlots.Str()); !slots.IsZero() {
		names, err := t.declaredSlots(typ, slots)
		if err != nil {
			return err
		}
		addDict, addWeakref = false, false
		for _, name := range names {
			switch {
			case name == "__dict__" && (hadDict || addDict):
				return t.Errorf(TypeError, "__dict__ slot disallowed: we already got one")
			case name == "__dict__":
				addDict = true
			case name == "__weakref__" && (!mayAddWeakref || addWeakref):
				return t.Errorf(TypeError, "__weakref__ slot disallowed: we already got one")
			case name == "__weakref__":
				addWeakref = true
			case !typ.dict.GetString(name).IsZero() && !slices.Contains([]string{"__qualname__", "__classcell__", "__classdictcell__"}, name):
				return t.Errorf(ValueError, "%s in __slots__ conflicts with class variable", QuoteStr(name))
			default:
				typ.class.slotNames = append(typ.class.slotNames, name)
			}
		}
		slices.Sort(typ.class.slotNames)
		for _, other := range typ.Bases() {
			addDict = addDict || !hadDict && (other.Flags&ShapedDict != 0 || other.Slots.Dict != nil)
			addWeakref = addWeakref || mayAddWeakref && other.Flags&Weakrefable != 0
		}
	}
	typ.Flags |= choose(addDict, ShapedDict, 0) | choose(addWeakref, Weakrefable, 0)
	typ.numSlots = base.numSlots + len(typ.class.slotNames)
	if base.builtinBase() == ObjectType {
		typ.Flags |= PlainInstances
		typ.RootShape = typ.rootShape(max(typ.numSlots, 1))
	} else if typ.Flags&ShapedDict != 0 || typ.numSlots > 0 {
		typ.RootShape = typ.rootShape(prefixFields)
	}
	return nil
}

// declaredSlots returns the names in __slots__, with the private ones mangled.
func (t *Thread) declaredSlots(typ *Type, slots Value) (names []string, err error) {
	if _, ok := AsStr(slots); ok {
		slots = NewTuple(slots).Value()
	}
	class := strings.TrimLeft(typ.Name, "_")
	err = t.Each(slots, func(v Value) error {
		name, ok := AsStr(v)
		switch {
		case typ.Base.itemSize() != 0:
			return t.Errorf(TypeError, "nonempty __slots__ not supported for subtype of '%s'", typ.Base.Name)
		case !ok:
			return t.Errorf(TypeError, "__slots__ items must be strings, not '%s'", v.Type().Name)
		case !IsIdentifier(name.S):
			return t.Errorf(TypeError, "__slots__ must be identifiers")
		}
		private := class != "" && strings.HasPrefix(name.S, "__") && !strings.HasSuffix(name.S, "__")
		names = append(names, choose(private, "_"+class+name.S, name.S))
		return nil
	})
	return names, err
}

// itemSize returns __itemsize__. The types for which CPython's is not zero cannot get slots.
func (typ *Type) itemSize() int {
	switch {
	case typ.IsSubtype(IntType):
		return 4
	case typ.IsSubtype(TupleType):
		return 8
	case typ.IsSubtype(BytesType):
		return 1
	case typ.IsSubtype(TypeType):
		return 40
	}
	return 0
}

// completeNamespace turns the namespace of a class statement into the class's dict.
func (t *Thread) completeNamespace(typ *Type) error {
	d := typ.dict
	setDefault := func(name *Name, v Value) {
		if d.GetStr(name.Str()).IsZero() {
			d.SetStr(name.Str(), v)
		}
	}
	if module := t.callerModule(); !module.IsZero() {
		setDefault(&dunderModule, module)
	}
	if v := d.DeleteStr(dunderQualName.Str()); !v.IsZero() {
		var ok bool
		if typ.class.qualName, ok = AsStr(v); !ok {
			return t.Errorf(TypeError, "type __qualname__ must be a str, not %s", v.Type().Name)
		}
	}
	if doc := textOr(d.GetStr(dunderDoc.Str()), ""); !utf8.ValidString(doc) {
		return t.checkClassName(NewStr(doc))
	}
	for _, name := range [...]*Name{&dunderNew, &dunderInitSubclass, &dunderClassGetItem} {
		if f := d.GetStr(name.Str()); !f.IsZero() && isBuiltin(f, "function") {
			d.SetStr(name.Str(), choose(name == &dunderNew, NewStaticMethod, NewClassMethod)(f))
		}
	}
	for name, v := range map[*Name]Value{&dunderClassCell: typ.Value(), &dunderClassDictCell: d.Value()} {
		if cell := d.DeleteStr(name.Str()); !cell.IsZero() {
			if cell.Type() != CellType {
				return t.Errorf(TypeError, "%s must be a nonlocal cell, not %v", name.S, ReprOf(cell.Type().Value()))
			}
			Cast[Cell](cell).V = v
		}
	}
	for i, name := range typ.class.slotNames {
		if d.GetString(name).IsZero() {
			d.SetStr(Intern(name), newMember(typ, name, slotMember, typ.Base.numSlots+i))
		}
	}
	added := typ.Flags &^ typ.Base.Flags
	if added&ShapedDict != 0 {
		setDefault(&dunderDict, newDictDescriptor(typ))
	}
	if added&Weakrefable != 0 {
		setDefault(&dunderWeakref, newGetSet(typ, "__weakref__", &weakrefGetter, nil))
	}
	setDefault(&dunderDoc, None)
	if !d.GetStr(Eq.Method()).IsZero() {
		setDefault(&dunderHash, None)
	}
	for key := range d.All() {
		if _, ok := AsStr(key); !ok {
			return t.Warn(RuntimeWarning, "non-string key in the __dict__ of class "+typ.Name)
		}
	}
	return nil
}

// isBuiltin reports whether v has the named built-in type, which a package above this one defines.
func isBuiltin(v Value, name string) bool {
	return v.Type().Flags&HeapType == 0 && v.Type().Name == name
}

// callerModule returns the __name__ of the running Python code's module, or the zero Value.
func (t *Thread) callerModule() Value {
	if t.Interp.Runtime != nil {
		if globals := t.Interp.Runtime.Globals(t); globals != nil {
			return globals.GetStr(dunderName.Str())
		}
	}
	return Value{}
}

// announceClass calls the __set_name__ of each attribute, then the parent's __init_subclass__.
func (t *Thread) announceClass(typ *Type, keywords []Value, kwnames *Tuple) error {
	for key, v := range typ.dict.Copy().All() {
		method := v.Type().Lookup(dunderSetName.Str())
		if method.IsZero() {
			continue
		}
		if _, err := t.callAttribute(method, v, []Value{typ.Value(), key}, nil); err != nil {
			return t.AddNote(err, "Error calling __set_name__ on '%s' instance %v in '%s'", v.Type().Name, ReprOf(key), typ.Name)
		}
	}
	hook, _, err := t.SuperAttr(typ, typ.Value(), dunderInitSubclass.Str())
	if err == nil {
		_, err = t.CallKw(hook, keywords, kwnames)
	}
	return err
}

//krait:classmethod type.__prepare__(*args, **kwargs)
func typePrepare(*Type, []Value, *Tuple) *Dict { return NewDict() }
