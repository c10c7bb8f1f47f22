package objects

// Property is a property. A function that it lacks is zero.
type Property struct {
	Header
	Getter, Setter, Deleter Value
	doc, name               Value
	docFromGetter           bool
}

// PropertyType is property.
//
//krait:type Property
var PropertyType = &Type{Name: "property", Flags: Subclassable, Doc: "An attribute that is read, assigned and deleted through functions."}

//krait:slot property.New
func propertyNew(typ *Type, _ []Value, _ *Tuple) *Property { return Alloc[Property](typ) }

func zeroIfNone(v Value) Value { return choose(v.IsNone(), Value{}, v) }

//krait:init property(fget=None, fset=None, fdel=None, doc=None)
func (p *Property) init(t *Thread, get, set, del, doc Value) (err error) {
	if !p.Getter.IsZero() || !p.Setter.IsZero() {
		descriptorsChanged()
	}
	*p = Property{Header: p.Header, Getter: zeroIfNone(get), Setter: zeroIfNone(set), Deleter: zeroIfNone(del)}
	if doc.IsNone() && !get.IsNone() {
		if doc, err = t.LookupAttr(get, dunderDoc.Str()); err != nil {
			return err
		}
		doc = doc.Or(None)
		p.docFromGetter = !doc.IsNone()
	}
	if p.Type == PropertyType {
		p.doc = doc
		return nil
	}
	// A subclass's own __doc__ hides the member. One with __slots__ may have nowhere to keep it.
	if err = t.SetAttr(p.Value(), dunderDoc.Str(), doc); !p.docFromGetter && IsError(err, AttributeError) {
		return nil
	}
	return err
}

//krait:slot property.Get
func (p *Property) get(t *Thread, obj Value, _ *Type) (Value, error) {
	switch {
	case obj.IsZero():
		return p.Value(), nil
	case p.Getter.IsZero():
		return Value{}, p.lacks(t, obj, "getter")
	}
	return t.Call(p.Getter, obj)
}

//krait:slot property.Set
func (p *Property) set(t *Thread, obj, v Value) (err error) {
	switch {
	case v.IsZero() && p.Deleter.IsZero():
		err = p.lacks(t, obj, "deleter")
	case v.IsZero():
		_, err = t.Call(p.Deleter, obj)
	case p.Setter.IsZero():
		err = p.lacks(t, obj, "setter")
	default:
		_, err = t.Call(p.Setter, obj, v)
	}
	return err
}

func (p *Property) lacks(t *Thread, obj Value, what string) error {
	class := QuoteStr(obj.Type().QualName())
	name, err := p.findName(t)
	switch {
	case err != nil:
		return err
	case name.IsZero():
		return t.Errorf(AttributeError, "property of %s object has no %s", class, what)
	}
	return t.Errorf(AttributeError, "property %v of %s object has no %s", ReprOf(name), class, what)
}

func (p *Property) findName(t *Thread) (Value, error) {
	if !p.name.IsZero() || p.Getter.IsZero() {
		return p.name, nil
	}
	return t.LookupAttr(p.Getter, dunderName.Str())
}

// with returns a copy in which the functions that are not None are replaced.
func (p *Property) with(t *Thread, get, set, del Value) (Value, error) {
	keep := func(replacement, old Value) Value { return zeroIfNone(replacement).Or(old).Or(None) }
	get, doc := keep(get, p.Getter), p.doc.Or(None)
	if p.docFromGetter && !get.IsNone() {
		doc = None
	}
	result, err := t.Call(p.Type.Value(), get, keep(set, p.Setter), keep(del, p.Deleter), doc)
	if copied, ok := As[Property](result.Or(None), PropertyType); ok {
		copied.name = p.name
	}
	return result, err
}

//krait:method property.getter(object, /)
func (p *Property) withGetter(t *Thread, f Value) (Value, error) { return p.with(t, f, None, None) }

//krait:method property.setter(object, /)
func (p *Property) withSetter(t *Thread, f Value) (Value, error) { return p.with(t, None, f, None) }

//krait:method property.deleter(object, /)
func (p *Property) withDeleter(t *Thread, f Value) (Value, error) { return p.with(t, None, None, f) }

//krait:method property.__set_name__(*args)
func (p *Property) learnName(t *Thread, args []Value) error {
	if len(args) != 2 {
		return t.Errorf(TypeError, "__set_name__() takes 2 positional arguments but %d were given", len(args))
	}
	p.name = args[1]
	return nil
}

//krait:member property.fget
func (p *Property) fget() Value { return p.Getter.Or(None) }

//krait:member property.fset
func (p *Property) fset() Value { return p.Setter.Or(None) }

//krait:member property.fdel
func (p *Property) fdel() Value { return p.Deleter.Or(None) }

//krait:member property.__doc__
func (p *Property) getDoc() Value { return p.doc.Or(None) }

//krait:setter property.__doc__
func (p *Property) setDoc(v Value) { p.doc = v }

//krait:getter property.__name__
func (p *Property) getName(t *Thread) (Value, error) {
	name, err := p.findName(t)
	if name.IsZero() && err == nil {
		err = t.Errorf(AttributeError, "'property' object has no attribute '__name__'")
	}
	return name, err
}

//krait:setter property.__name__
func (p *Property) setName(v Value) { p.name = v }

//krait:getter property.__isabstractmethod__
func (p *Property) isAbstract(t *Thread) (bool, error) {
	for _, f := range [...]Value{p.Getter, p.Setter, p.Deleter} {
		if abstract, err := t.IsAbstract(f.Or(None)); abstract || err != nil {
			return abstract, err
		}
	}
	return false, nil
}
