package objects

import "slices"

// Super is the proxy that super returns.
type Super struct {
	Header
	Class *Type // the search starts after it
	Self  Value // zero if unbound
	start *Type // whose MRO is searched
}

// SuperType is super.
//
//krait:type Super
var SuperType = &Type{Name: "super", Flags: Subclassable, Doc: "A proxy that finds attributes in the classes after a given one in the MRO."}

//krait:slot super.New
func superNew(typ *Type, _ []Value, _ *Tuple) *Super { return Alloc[Super](typ) }

//krait:slot super.Init
func (s *Super) init(t *Thread, args []Value, kwnames *Tuple) error {
	if err := t.checkPositional("super", args, kwnames, 0, len(args)); err != nil {
		return err
	}
	if len(args) > 2 {
		return t.Errorf(TypeError, "super() expected at most 2 arguments, got %d", len(args))
	}
	if len(args) == 0 {
		typ, obj, err := t.Interp.Runtime.SuperArgs(t)
		if err != nil {
			return err
		}
		return s.bind(t, typ, obj)
	}
	typ, ok := AsType(args[0])
	if !ok {
		return t.Errorf(TypeError, "super() argument 1 must be a type, not %s", args[0].Type().Name)
	}
	return s.bind(t, typ, secondArg(args))
}

func (s *Super) bind(t *Thread, typ *Type, obj Value) (err error) {
	var start *Type
	if obj = zeroIfNone(obj); !obj.IsZero() {
		if start, err = t.superStart(typ, obj); err != nil {
			return err
		}
	}
	s.Class, s.Self, s.start = typ, obj, start
	return nil
}

// superStart returns the class whose MRO super(typ, obj) searches.
func (t *Thread) superStart(typ *Type, obj Value) (*Type, error) {
	class, isClass := AsType(obj)
	if isClass && (class.IsSubtype(typ) || class == typ && class.MRO == nil) { // a class has no MRO until mro() returns
		return class, nil
	}
	if obj.Type().IsSubtype(typ) {
		return obj.Type(), nil
	}
	claimed, err := t.LookupAttr(obj, dunderClass.Str()) // of a proxy
	if err != nil {
		return nil, err
	}
	if class, ok := AsType(claimed.Or(None)); ok && class.IsSubtype(typ) {
		return class, nil
	}
	what := "instance of " + obj.Type().Name
	if isClass {
		what = "type " + class.Name
	}
	return nil, t.Errorf(TypeError, "super(type, obj): obj (%s) is not an instance or subtype of type (%s).", what, typ.Name)
}

// LookupAfter returns the cell of the first class after another in typ's MRO
// that binds name, or nil. The answer holds until Version changes.
func (typ *Type) LookupAfter(after *Type, name *Str) *Cell {
	i := slices.Index(typ.MRO, after)
	if i < 0 {
		return nil
	}
	return lookupIn(typ.MRO[i+1:], name)
}

// find returns the class attribute that the proxy gives, before binding.
func (s *Super) find(name *Str) Value {
	if s.start != nil && name.S != "__class__" {
		if cell := s.start.LookupAfter(s.Class, name); cell != nil {
			return cell.V
		}
	}
	return Value{}
}

// instance returns the object to bind attributes to, which is zero for a class.
func (s *Super) instance() Value { return choose(s.Self == s.start.Value(), Value{}, s.Self) }

//krait:slot super.GetAttr
func (s *Super) getAttr(t *Thread, name *Str) (Value, error) {
	if attr := s.find(name); !attr.IsZero() {
		return t.bindAttribute(attr, s.instance(), s.start)
	}
	return GenericGetAttr(t, s.Value(), name)
}

// SuperAttr is LookupMethod on super(typ, obj), without making the proxy.
func (t *Thread) SuperAttr(typ *Type, obj Value, name *Str) (f Value, unbound bool, err error) {
	var s Super
	if err := s.bind(t, typ, obj); err != nil {
		return Value{}, false, err
	}
	switch attr := s.find(name); {
	case attr.IsZero():
		f, err = GenericGetAttr(t, (&Super{Header{SuperType}, s.Class, s.Self, s.start}).Value(), name)
	case attr.Type().Flags&MethodDescriptor != 0 && !s.instance().IsZero():
		return attr, true, nil
	default:
		f, err = t.bindAttribute(attr, s.instance(), s.start)
	}
	return f, false, err
}

//krait:slot super.Get
func (s *Super) get(t *Thread, obj Value, _ *Type) (Value, error) {
	if obj.IsZero() || obj.IsNone() || !s.Self.IsZero() {
		return s.Value(), nil
	}
	return t.Call(s.Type.Value(), OrNone(s.Class), obj)
}

//krait:slot super.Repr
func (s *Super) repr() string {
	class, self := "NULL", "NULL"
	if s.Class != nil {
		class = s.Class.Name
	}
	if s.start != nil {
		self = "<" + s.start.Name + " object>"
	}
	return "<super: <class '" + class + "'>, " + self + ">"
}

//krait:member super.__thisclass__
func (s *Super) thisClass() *Type { return s.Class }

//krait:member super.__self__
func (s *Super) self() Value { return s.Self.Or(None) }

//krait:member super.__self_class__
func (s *Super) selfClass() *Type { return s.start }
