package objects

import "slices"

// Method is a function bound to its first argument.
type Method struct {
	Header
	Func, Self Value
}

// MethodType is the type of bound methods.
//
//krait:type Method
var MethodType = &Type{Name: "method", Flags: Weakrefable}

// NewMethod binds f to self.
func NewMethod(f, self Value) Value {
	m := MethodLayout.New()
	m.Type, m.Func, m.Self = MethodType, f, self
	return m.Value()
}

//krait:new method(function, instance, /)
func methodNew(t *Thread, _ *Type, f, self Value) (Value, error) {
	switch {
	case !Callable(f):
		return Value{}, t.Errorf(TypeError, "first argument must be callable")
	case self.IsNone():
		return Value{}, t.Errorf(TypeError, "instance must not be None")
	}
	return NewMethod(f, self), nil
}

//krait:slot method.Call
func methodCall(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	m := Cast[Method](self)
	if m.Func.Type() != MethodType {
		return t.CallWithSelf(m.Func, m.Self, args, kwnames)
	}
	// Each of a chain of methods would copy the arguments of all before it.
	var selves []Value
	for ; self.Type() == MethodType; self = Cast[Method](self).Func {
		selves = append(selves, Cast[Method](self).Self)
	}
	slices.Reverse(selves)
	return t.CallKw(self, append(selves, args...), kwnames)
}

//krait:slot method.GetAttr
func (m *Method) getAttr(t *Thread, name *Str) (Value, error) {
	if attr := MethodType.Lookup(name); !attr.IsZero() {
		return t.bindAttribute(attr, m.Value(), MethodType)
	}
	return t.GetAttr(m.Func, name)
}

//krait:method method.__get__(instance, owner=None, /)
func (m *Method) get(_, _ Value) *Method { return m }

//krait:slot method.Compare
func (m *Method) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[Method](other, MethodType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	same, err := t.Equal(m.Func, o.Func)
	return op.equality(same && m.Self == o.Self, err)
}

//krait:slot method.Hash
func (m *Method) hash(t *Thread) (int64, error) {
	h, err := t.Hash(m.Func)
	return (h ^ HashIdentity(m.Self)) &^ 1, err
}

//krait:slot method.Repr
func (m *Method) repr(t *Thread) (string, error) {
	name, err := t.LookupAttr(m.Func, dunderQualName.Str())
	if name.IsZero() && err == nil {
		name, err = t.LookupAttr(m.Func, dunderName.Str())
	}
	if err != nil {
		return "", err
	}
	return t.Sprintf("<bound method %s of %v>", textOr(name, "?"), ReprOf(m.Self))
}

// textOr returns the text of v if it is a str, and otherwise fallback.
func textOr(v Value, fallback string) string {
	if s, ok := AsStr(v.Or(None)); ok {
		return s.S
	}
	return fallback
}

//krait:member method.__func__
func (m *Method) function() Value { return m.Func }

//krait:member method.__self__
func (m *Method) self() Value { return m.Self }

//krait:getter method.__doc__
func (m *Method) doc(t *Thread) (Value, error) { return t.GetAttr(m.Func, dunderDoc.Str()) }

//krait:method method.__reduce__()
func (m *Method) reduce(t *Thread) (Value, error) {
	name, err := t.GetAttr(m.Func, dunderName.Str())
	if err != nil {
		return Value{}, err
	}
	return t.reduceToAttribute(m.Self, textOr(name, ""))
}

// Decorated is a staticmethod or a classmethod.
type Decorated struct {
	Header
	Func Value // zero before __init__
	dict *Dict
}

// The types of the method decorators.
//
//krait:type Decorated
var (
	StaticMethodType = &Type{Name: "staticmethod", Flags: Subclassable | Generic, Doc: "Make a function a method that receives no implicit first argument."}
	ClassMethodType  = &Type{Name: "classmethod", Flags: Subclassable | Generic, Doc: "Make a function a method that receives the class as its first argument."}
)

// NewStaticMethod returns staticmethod(f).
func NewStaticMethod(f Value) Value {
	return (&Decorated{Header: Header{StaticMethodType}, Func: f}).Value()
}

// NewClassMethod returns classmethod(f).
func NewClassMethod(f Value) Value {
	return (&Decorated{Header: Header{ClassMethodType}, Func: f}).Value()
}

//krait:slot staticmethod.New
//krait:slot classmethod.New
func decoratedNew(typ *Type, _ []Value, _ *Tuple) *Decorated { return Alloc[Decorated](typ) }

//krait:init staticmethod(function, /)
//krait:init classmethod(function, /)
func (d *Decorated) init(t *Thread, f Value) error {
	if !d.Func.IsZero() {
		descriptorsChanged()
	}
	d.Func = f
	for _, name := range [...]*Name{&dunderModule, &dunderName, &dunderQualName, &dunderDoc} {
		v, err := t.LookupAttr(f, name.Str())
		if !v.IsZero() {
			err = t.SetAttr(d.Value(), name.Str(), v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

//krait:slot staticmethod.Dict
//krait:slot classmethod.Dict
func (d *Decorated) dictField() **Dict { return &d.dict }

//krait:member staticmethod.__func__
//krait:member staticmethod.__wrapped__
//krait:member classmethod.__func__
//krait:member classmethod.__wrapped__
func (d *Decorated) function() Value { return d.Func.Or(None) }

//krait:slot staticmethod.Get
func staticMethodGet(d *Decorated, _ Value, _ *Type) Value { return d.function() }

//krait:slot staticmethod.Call
func staticMethodCall(t *Thread, d *Decorated, args []Value, kwnames *Tuple) (Value, error) {
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return t.CallKw(d.function(), args, kwnames)
}

//krait:slot classmethod.Get
func classMethodGet(d *Decorated, _ Value, owner *Type) Value {
	return NewMethod(d.function(), owner.Value())
}

//krait:slot staticmethod.Repr
//krait:slot classmethod.Repr
func (d *Decorated) repr(t *Thread) (string, error) {
	return t.Sprintf("<%s(%v)>", d.Type.builtinBase().Name, ReprOf(d.function()))
}

//krait:getter staticmethod.__isabstractmethod__
//krait:getter classmethod.__isabstractmethod__
func (d *Decorated) isAbstract(t *Thread) (bool, error) { return t.IsAbstract(d.function()) }

// IsAbstract returns the truth of v.__isabstractmethod__, if there is one.
func (t *Thread) IsAbstract(v Value) (bool, error) {
	flag, err := t.LookupAttr(v, dunderIsAbstractMethod.Str())
	if flag.IsZero() {
		return false, err
	}
	return t.Truth(flag)
}

// copyOnDemand returns an attribute that is taken from the function when it is first needed.
func (d *Decorated) copyOnDemand(t *Thread, name *Name) (Value, error) {
	if v := OwnAttr(d.Value(), name.Str()); !v.IsZero() {
		return v, nil
	}
	v, err := t.GetAttr(d.function(), name.Str())
	if err == nil {
		InstanceDict(d.Value()).SetStr(name.Str(), v)
	}
	return v, err
}

func (d *Decorated) store(t *Thread, name *Name, v Value) error {
	if dict := InstanceDict(d.Value()); !v.IsZero() {
		dict.SetStr(name.Str(), v)
	} else if dict.DeleteStr(name.Str()).IsZero() {
		return t.NoAttribute(d.Value(), name.Str())
	}
	return nil
}

//krait:getter staticmethod.__annotations__
//krait:getter classmethod.__annotations__
func (d *Decorated) annotations(t *Thread) (Value, error) {
	return d.copyOnDemand(t, &dunderAnnotations)
}

//krait:setter staticmethod.__annotations__
//krait:setter classmethod.__annotations__
func (d *Decorated) setAnnotations(t *Thread, v Value) error {
	return d.store(t, &dunderAnnotations, v)
}

//krait:getter staticmethod.__annotate__
//krait:getter classmethod.__annotate__
func (d *Decorated) annotate(t *Thread) (Value, error) { return d.copyOnDemand(t, &dunderAnnotate) }

//krait:setter staticmethod.__annotate__
//krait:setter classmethod.__annotate__
func (d *Decorated) setAnnotate(t *Thread, v Value) error { return d.store(t, &dunderAnnotate, v) }
