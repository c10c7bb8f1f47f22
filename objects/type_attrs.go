package objects

// This file gives access to the attributes of a class.

// findClassAttr is type.__getattribute__, with the zero Value for an attribute that is nowhere.
func (t *Thread) findClassAttr(typ *Type, name *Str) (Value, error) {
	meta := typ.Type
	metaAttr := meta.Lookup(name)
	if !isDataDescriptor(metaAttr) || metaAttr.Type().Get == nil {
		if attr := typ.Lookup(name); !attr.IsZero() {
			return t.bindAttribute(attr, Value{}, typ)
		}
	}
	if metaAttr.IsZero() {
		return Value{}, nil
	}
	return t.bindAttribute(metaAttr, typ.Value(), meta)
}

//krait:slot type.GetAttr
func typeGetAttr(t *Thread, typ *Type, name *Str) (Value, error) {
	attr, err := t.findClassAttr(typ, name)
	if attr.IsZero() && err == nil {
		err = t.noClassAttribute(typ, name)
	}
	return attr, err
}

func (t *Thread) noClassAttribute(typ *Type, name *Str) error {
	return t.attributeError(typ.Value(), name, "type object '"+typ.Name+"' has no attribute '"+name.S+"'")
}

//krait:slot type.SetAttr
func typeSetAttr(t *Thread, typ *Type, name *Str, v Value) error {
	if err := t.checkAssignable(typ, name.S, None); err != nil {
		return err
	}
	if attr := typ.Type.Lookup(name); isDataDescriptor(attr) {
		return attr.Type().Set(t, attr, typ.Value(), v)
	}
	if v.IsZero() && typ.dict.GetStr(name).IsZero() {
		return t.noClassAttribute(typ, name)
	}
	typ.store(InternStr(name), v)
	return nil
}

// checkAssignable checks that a class's attribute can be set to v, which must not be a deletion.
func (t *Thread) checkAssignable(typ *Type, name string, v Value) error {
	switch {
	case typ.Flags&HeapType == 0:
		return t.Errorf(TypeError, "cannot set %s attribute of immutable type '%s'", QuoteStr(name), typ.Name)
	case v.IsZero():
		return t.Errorf(TypeError, "cannot delete '%s' attribute of immutable type '%s'", name, typ.Name)
	}
	return nil
}

// dataCell returns the cell of the class's own attribute if that is plain data with no special meaning.
func (typ *Type) dataCell(name *Str) *Cell {
	if old := typ.dict.GetStr(name); old.IsZero() || !IsPlainData(old) || isDunder(name.S) {
		return nil
	}
	return typ.dict.Cell(name)
}

// store binds an attribute of a heap type, or deletes it if v is zero.
func (typ *Type) store(name *Str, v Value) {
	if cell := typ.dataCell(name); cell != nil && !v.IsZero() && IsPlainData(v) {
		cell.Set(v)
		return
	}
	if v.IsZero() {
		typ.dict.DeleteStr(name)
	} else {
		typ.dict.SetStr(name, v)
	}
	if isSlotName(name) {
		typ.specialMethodsChanged()
	} else {
		typ.modified()
	}
}

func (typ *Type) specialMethodsChanged() {
	typ.modified()
	kindChanged := false
	typ.eachDescendant(func(c *Type) {
		before := descriptorSlots(c)
		c.updateSlots()
		kindChanged = kindChanged || before != descriptorSlots(c)
	})
	if kindChanged {
		descriptorsChanged()
	}
}

// SetPatternFlag makes a class and its subclasses match sequence patterns or mapping patterns.
func (typ *Type) SetPatternFlag(flag TypeFlags) {
	typ.eachDescendant(func(c *Type) {
		if typ.Flags&HeapType != 0 && c.Flags&patternFlags != flag {
			c.Flags = c.Flags&^patternFlags | flag
			c.newVersion()
		}
	})
}

//krait:slot type.Dict
func typeDictField(typ *Type) **Dict {
	typ.Dict()
	return &typ.dict
}

//krait:slot type.Repr
func typeRepr(typ *Type) string { return "<class '" + typ.reprName() + "'>" }

//krait:method type.__dir__()
func typeDir(t *Thread, typ *Type) (*List, error) {
	names := NewDict()
	err := t.addClassNames(names, typ.Value())
	return names.Keys(), err
}

//krait:getter type.__name__
func typeName(typ *Type) *Str {
	if typ.class != nil {
		return typ.class.name
	}
	return Intern(typ.ShortName())
}

//krait:getter type.__qualname__
func typeQualName(typ *Type) *Str {
	if typ.class != nil {
		return typ.class.qualName
	}
	return typeName(typ)
}

func (t *Thread) newClassName(typ *Type, attr string, v Value) (*Str, error) {
	if err := t.checkAssignable(typ, attr, v); err != nil {
		return nil, err
	}
	if name, ok := AsStr(v); ok {
		return name, nil
	}
	return nil, t.Errorf(TypeError, "can only assign string to %s.%s, not '%s'", typ.Name, attr, v.Type().Name)
}

//krait:setter type.__name__
func typeSetName(t *Thread, typ *Type, v Value) error {
	name, err := t.newClassName(typ, "__name__", v)
	if err == nil {
		err = t.checkClassName(name)
	}
	if err == nil {
		typ.Name, typ.class.name = name.S, name
	}
	return err
}

//krait:setter type.__qualname__
func typeSetQualName(t *Thread, typ *Type, v Value) error {
	name, err := t.newClassName(typ, "__qualname__", v)
	if err == nil {
		typ.class.qualName = name
	}
	return err
}

// ownAttr returns an attribute that is not inherited.
func (t *Thread) ownAttr(typ *Type, name *Name) (Value, error) {
	if v := typ.Dict().GetStr(name.Str()); !v.IsZero() && typ != TypeType {
		return v, nil
	}
	return Value{}, t.Errorf(AttributeError, "%s", name.S)
}

func (t *Thread) setOwnAttr(typ *Type, name *Name, v Value) error {
	err := t.checkAssignable(typ, name.S, v)
	if err == nil {
		typ.store(name.Str(), v)
	}
	return err
}

//krait:getter type.__module__
func typeModule(t *Thread, typ *Type) (Value, error) {
	if typ.class == nil {
		return Intern(typ.moduleName()).Value(), nil
	}
	return t.ownAttr(typ, &dunderModule)
}

//krait:setter type.__module__
func typeSetModule(t *Thread, typ *Type, v Value) error {
	err := t.setOwnAttr(typ, &dunderModule, v)
	if err == nil {
		typ.store(Intern("__firstlineno__"), Value{}) // it was a line of another module
	}
	return err
}

//krait:getter type.__doc__
func typeDoc(t *Thread, typ *Type) (Value, error) {
	if typ.class == nil {
		return strOrNone(typ.Doc), nil
	}
	return t.bindAttribute(typ.dict.GetStr(dunderDoc.Str()).Or(None), Value{}, typ)
}

//krait:setter type.__doc__
func typeSetDoc(t *Thread, typ *Type, v Value) error { return t.setOwnAttr(typ, &dunderDoc, v) }

//krait:getter type.__type_params__
func typeParams(typ *Type) Value {
	if typ.class == nil {
		return EmptyTuple.Value()
	}
	return typ.dict.GetStr(dunderTypeParams.Str()).Or(EmptyTuple.Value())
}

//krait:setter type.__type_params__
func typeSetParams(t *Thread, typ *Type, v Value) error {
	return t.setOwnAttr(typ, &dunderTypeParams, v)
}

//krait:getter type.__abstractmethods__
func typeAbstractMethods(t *Thread, typ *Type) (Value, error) {
	return t.ownAttr(typ, &dunderAbstractMethods)
}

//krait:setter type.__abstractmethods__
func typeSetAbstractMethods(t *Thread, typ *Type, v Value) error {
	abstract, err := t.Truth(v.Or(None))
	if err == nil {
		err = t.checkAssignable(typ, dunderAbstractMethods.S, None)
	}
	if err == nil && v.IsZero() {
		_, err = t.ownAttr(typ, &dunderAbstractMethods)
	}
	if err == nil {
		typ.Flags = typ.Flags&^Abstract | choose(abstract, Abstract, 0)
		typ.findDefaults()
		typ.store(dunderAbstractMethods.Str(), v)
	}
	return err
}

//krait:getter type.__text_signature__
func typeTextSignature(typ *Type) Value {
	if typ.Signature != "" {
		return String(typ.Signature)
	}
	signature := None
	for _, defs := range typ.builtins {
		for i := range defs {
			if def := &defs[i]; def.Kind == ConstructorKind && def.Text != variadic {
				signature = def.textSignature()
			}
		}
	}
	return signature
}

// __flags__ has CPython's bits, which inspect and copyreg read.
//
//krait:member type.__flags__
func typeFlags(typ *Type) int {
	const ready, immutable, noInstances = 1 << 12, 1 << 8, 1 << 7
	bits := ready | choose(typ.class == nil, immutable, 0) | choose(typ.New == nil, noInstances, 0)
	for flag, bit := range map[TypeFlags]int{
		ShapedDict: 4, SequencePattern: 5, MappingPattern: 6, HeapType: 9, Subclassable: 10, MethodDescriptor: 17, Abstract: 20, MatchSelf: 22,
	} {
		bits |= choose(typ.Flags&flag != 0, 1<<bit, 0)
	}
	for i, base := range [...]*Type{IntType, ListType, TupleType, BytesType, StrType, DictType, BaseException, TypeType} {
		bits |= choose(typ.IsSubtype(base), 1<<(24+i), 0)
	}
	return bits
}

//krait:member type.__basicsize__
func typeBasicSize(typ *Type) int {
	return max(int(typ.layout.Size()), valueSize) + typ.numSlots*valueSize
}

//krait:member type.__itemsize__
func typeItemSize(typ *Type) int { return typ.itemSize() }

// Only whether the offsets are zero has a meaning.
//
//krait:member type.__dictoffset__
func typeDictOffset(typ *Type) int {
	return choose(typ.Flags&ShapedDict != 0 || typ.Slots.Dict != nil, -1, 0)
}

//krait:member type.__weakrefoffset__
func typeWeakrefOffset(typ *Type) int { return choose(typ.Flags&Weakrefable != 0, -32, 0) }
