package objects

// The annotations of a class or a module are computed on first use by its
// __annotate__ function, and then kept.

// evaluateAnnotations calls owner.__annotate__ for the values of the annotations.
func (t *Thread) evaluateAnnotations(owner Value) (Value, error) {
	annotate, err := t.LookupAttr(owner, dunderAnnotate.Str())
	if err != nil || !Callable(annotate.Or(None)) {
		return Result(NewDict().Value(), err)
	}
	const valueFormat = 1
	r, err := t.Call(annotate, Int(valueFormat))
	if err == nil && !r.Type().IsSubtype(DictType) {
		err = t.Errorf(TypeError, "__annotate__ returned non-dict of type '%s'", r.Type().Name)
	}
	return Result(r, err)
}

func (t *Thread) checkAnnotate(v Value) error {
	switch {
	case v.IsZero():
		return t.Errorf(TypeError, "cannot delete __annotate__ attribute")
	case !v.IsNone() && !Callable(v):
		return t.Errorf(TypeError, "__annotate__ must be callable or None")
	}
	return nil
}

// A class keeps both under other names, so that its instances and subclasses do
// not inherit them. The plain names, if a class body binds them, come first.

//krait:getter type.__annotate__
func typeAnnotate(t *Thread, typ *Type) (Value, error) {
	if typ.class == nil {
		return Value{}, t.noClassAttribute(typ, dunderAnnotate.Str())
	}
	return t.bindAttribute(typ.dict.GetStr(dunderAnnotate.Str()).Or(typ.dict.GetStr(dunderAnnotateFunc.Str())).Or(None), Value{}, typ)
}

//krait:setter type.__annotate__
func typeSetAnnotate(t *Thread, typ *Type, v Value) error {
	err := t.checkAnnotate(v)
	if err == nil {
		err = t.setOwnAttr(typ, &dunderAnnotateFunc, v)
	}
	if err == nil && !v.IsNone() {
		typ.store(dunderAnnotationsCache.Str(), Value{})
	}
	return err
}

// annotationsKey returns the name that the class keeps its annotations under.
func (typ *Type) annotationsKey() *Str {
	return choose(typ.dict.GetStr(dunderAnnotations.Str()).IsZero(), &dunderAnnotationsCache, &dunderAnnotations).Str()
}

//krait:getter type.__annotations__
func typeAnnotations(t *Thread, typ *Type) (Value, error) {
	if typ.class == nil {
		return Value{}, t.noClassAttribute(typ, dunderAnnotations.Str())
	}
	if kept := typ.dict.GetStr(typ.annotationsKey()); !kept.IsZero() {
		return t.bindAttribute(kept, Value{}, typ)
	}
	annotations, err := t.evaluateAnnotations(typ.Value())
	if err == nil {
		typ.store(dunderAnnotationsCache.Str(), annotations)
	}
	return annotations, err
}

//krait:setter type.__annotations__
func typeSetAnnotations(t *Thread, typ *Type, v Value) error {
	if err := t.checkAssignable(typ, dunderAnnotations.S, None); err != nil {
		return err
	}
	key := typ.annotationsKey()
	if v.IsZero() && typ.dict.GetStr(key).IsZero() {
		return t.Errorf(AttributeError, "__annotations__")
	}
	for _, name := range [...]*Name{&dunderAnnotationsCache, &dunderAnnotateFunc, &dunderAnnotate} {
		typ.store(name.Str(), Value{})
	}
	typ.store(key, v)
	return nil
}

//krait:getter module.__annotate__
func moduleAnnotate(m *Module) Value {
	annotate := m.Dict.GetStr(dunderAnnotate.Str()).Or(None)
	m.Dict.SetStr(dunderAnnotate.Str(), annotate)
	return annotate
}

//krait:setter module.__annotate__
func moduleSetAnnotate(t *Thread, m *Module, v Value) error {
	if err := t.checkAnnotate(v); err != nil {
		return err
	}
	m.Dict.SetStr(dunderAnnotate.Str(), v)
	if !v.IsNone() {
		m.Dict.DeleteStr(dunderAnnotations.Str())
	}
	return nil
}

//krait:getter module.__annotations__
func moduleAnnotations(t *Thread, m *Module) (Value, error) {
	if kept := m.Dict.GetStr(dunderAnnotations.Str()); !kept.IsZero() {
		return kept, nil
	}
	annotations, err := t.evaluateAnnotations(m.Value())
	if err != nil {
		return Value{}, err
	}
	// A module that is still running may reach more annotations.
	if !m.isInitializing(t) {
		m.Dict.SetStr(dunderAnnotations.Str(), annotations)
	}
	return Result(annotations, err)
}

//krait:setter module.__annotations__
func moduleSetAnnotations(t *Thread, m *Module, v Value) error {
	if !v.IsZero() {
		m.Dict.SetStr(dunderAnnotations.Str(), v)
	} else if m.Dict.DeleteStr(dunderAnnotations.Str()).IsZero() {
		return t.Errorf(AttributeError, "__annotations__")
	}
	m.Dict.DeleteStr(dunderAnnotate.Str())
	return nil
}
