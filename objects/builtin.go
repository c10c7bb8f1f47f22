package objects

import (
	"fmt"
	"strings"
)

// BuiltinKind says what a BuiltinDef becomes in its owner's dict.
type BuiltinKind uint8

// The kinds of builtin, after the directives of genbuiltins.
const (
	FuncKind BuiltinKind = iota
	MethodKind
	ClassMethodKind
	StaticMethodKind
	ConstructorKind // fills a slot; the definition lends its signature to the type
	GetterKind
	MemberKind
	SetterKind
)

// BuiltinDef describes a function written in Go.
type BuiltinDef struct {
	Name string // qualified: "list.pop", "math.sqrt"
	Kind BuiltinKind
	Signature
	// Func converts the arguments and calls Typed.
	Func func(t *Thread, def *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error)
	// Typed is the Go function as it was declared. Compiled code calls it directly.
	Typed any
}

// Call calls the builtin. For a method, the caller has checked self's type.
func (def *BuiltinDef) Call(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	return def.Func(t, def, self, args, kwnames)
}

// ShortName returns __name__.
func (def *BuiltinDef) ShortName() string { return afterLastDot(def.Name) }

// textSignature returns __text_signature__, which is None if it is unknown.
func (def *BuiltinDef) textSignature() Value {
	if def.Typed == nil && def.Text == "" {
		return None
	}
	var params []string
	switch def.Kind {
	case FuncKind:
		params = []string{"$module"}
	case MethodKind:
		params = []string{"$self"}
	case ClassMethodKind:
		params = []string{"$type"}
	}
	if params != nil && def.PosOnly == 0 && def != &newDef {
		params = append(params, "/")
	}
	if def.Text != "" {
		params = append(params, strings.ReplaceAll(def.Text, "=?", "=<unrepresentable>"))
	}
	return String("(" + strings.Join(params, ", ") + ")")
}

// Builtin is a function written in Go, or a method bound to Self. Call it as
// Def.Call(t, Self, args, kwnames).
type Builtin struct {
	Header
	Def    *BuiltinDef
	Self   Value
	module Value // an assigned __module__
}

// BuiltinMethod is an unbound method or class method of a built-in type.
// Def.Call takes an instance or a subclass of Owner as self.
type BuiltinMethod struct {
	descriptor
	Def *BuiltinDef
}

// The types of functions written in Go.
var (
	//krait:type Builtin
	BuiltinType = &Type{Name: "builtin_function_or_method", Flags: Weakrefable}
	//krait:type BuiltinMethod
	BuiltinMethodType = &Type{Name: "method_descriptor", Flags: MethodDescriptor}
	//krait:type BuiltinMethod
	BuiltinClassMethodType = &Type{Name: "classmethod_descriptor"}
)

func newBuiltin(def *BuiltinDef, self Value) *Builtin {
	return &Builtin{Header: Header{BuiltinType}, Def: def, Self: self}
}

// NewBuiltin returns a function that is made at run time. call gets None as self.
func NewBuiltin(name string, call CallFunc) Value {
	return newBuiltin(&BuiltinDef{Name: name, Func: func(t *Thread, _ *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error) {
		return call(t, self, args, kwnames)
	}}, None).Value()
}

// AsMethod returns a method of owner that passes self to b as its first argument.
func (b *Builtin) AsMethod(owner *Type, name string) Value {
	def := &BuiltinDef{Name: name, Kind: MethodKind, Func: func(t *Thread, _ *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error) {
		return t.CallWithSelf(b.Value(), self, args, kwnames)
	}}
	return (&BuiltinMethod{descriptor{Header{BuiltinMethodType}, owner, name}, def}).Value()
}

//krait:slot builtin_function_or_method.Call
func builtinCall(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	b := Cast[Builtin](self)
	return b.Def.Call(t, b.Self, args, kwnames)
}

func (b *Builtin) isMethod() bool { return b.Def.Kind == MethodKind || b.Def.Kind == ClassMethodKind }

//krait:slot builtin_function_or_method.Repr
func (b *Builtin) repr() string {
	if !b.isMethod() {
		return "<built-in function " + b.name() + ">"
	}
	return fmt.Sprintf("<built-in method %s of %s object at %#x>", b.name(), b.Self.Type().Name, Address(b.Self))
}

//krait:slot builtin_function_or_method.Compare
func (b *Builtin) compare(other Value, op CompareOp) (Value, error) {
	o, ok := As[Builtin](other, BuiltinType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	return op.equality(b.Def == o.Def && b.Self == o.Self, nil)
}

//krait:slot builtin_function_or_method.Hash
func (b *Builtin) hash() int64 { return HashIdentity(b.Self) ^ HashIdentity(Intern(b.name()).Value()) }

//krait:getter builtin_function_or_method.__name__
func (b *Builtin) name() string { return b.Def.ShortName() }

//krait:getter builtin_function_or_method.__qualname__
func (b *Builtin) qualName() string {
	if !b.isMethod() {
		return choose(b.Def.Kind == StaticMethodKind, b.Def.Name, b.name())
	}
	owner, ok := AsType(b.Self)
	if !ok {
		owner = b.Self.Type()
	}
	return owner.QualName() + "." + b.name()
}

//krait:getter builtin_function_or_method.__self__
func (b *Builtin) self() Value { return b.Self }

//krait:member builtin_function_or_method.__module__
func (b *Builtin) moduleName() Value {
	if i := strings.LastIndexByte(b.Def.Name, '.'); b.module.IsZero() && b.Def.Kind == FuncKind && i >= 0 {
		return String(b.Def.Name[:i])
	}
	return b.module.Or(None)
}

//krait:setter builtin_function_or_method.__module__
func (b *Builtin) setModuleName(v Value) { b.module = v.Or(None) }

//krait:getter builtin_function_or_method.__text_signature__
func (b *Builtin) textSignature() Value { return b.Def.textSignature() }

// Builtins have no documentation in the binary, but the attribute must be read-only.
//
//krait:getter builtin_function_or_method.__doc__
//krait:getter method_descriptor.__doc__
//krait:getter classmethod_descriptor.__doc__
//krait:getter wrapper_descriptor.__doc__
//krait:getter MethodWrapperType.__doc__
//krait:getter getset_descriptor.__doc__
//krait:getter member_descriptor.__doc__
func builtinDoc(Value) Value { return None }

//krait:method builtin_function_or_method.__reduce__()
func (b *Builtin) reduce(t *Thread) (Value, error) {
	if !b.isMethod() {
		return String(b.qualName()), nil
	}
	return t.reduceToAttribute(b.Self, b.name())
}

//krait:slot method_descriptor.Call
func builtinMethodCall(t *Thread, m *BuiltinMethod, args []Value, kwnames *Tuple) (Value, error) {
	if len(args) == kwnames.Len() {
		return Value{}, t.Errorf(TypeError, "unbound method %s() needs an argument", m.qualName())
	}
	if err := m.check(t, args[0]); err != nil {
		return Value{}, err
	}
	return m.Def.Call(t, args[0], args[1:], kwnames)
}

//krait:slot method_descriptor.Get
func builtinMethodGet(t *Thread, m *BuiltinMethod, obj Value, _ *Type) (Value, error) {
	if obj.IsZero() {
		return m.Value(), nil
	}
	return Result(newBuiltin(m.Def, obj).Value(), m.check(t, obj))
}

//krait:slot classmethod_descriptor.Get
func builtinClassMethodGet(t *Thread, m *BuiltinMethod, _ Value, owner *Type) (Value, error) {
	if !owner.IsSubtype(m.Owner) {
		return Value{}, t.Errorf(TypeError, "descriptor '%s' requires a subtype of '%s' but received '%s'", m.name, m.Owner.Name, owner.Name)
	}
	return newBuiltin(m.Def, owner.Value()).Value(), nil
}

//krait:slot classmethod_descriptor.Call
func builtinClassMethodCall(t *Thread, m *BuiltinMethod, args []Value, kwnames *Tuple) (Value, error) {
	if len(args) == kwnames.Len() {
		return Value{}, t.Errorf(TypeError, "descriptor '%s' of '%s' object needs an argument", m.name, m.Owner.Name)
	}
	bound, err := t.CallMethod(m.Value(), dunderGet.Str(), None, args[0])
	if err != nil {
		return Value{}, err
	}
	return t.CallKw(bound, args[1:], kwnames)
}

//krait:slot method_descriptor.Repr
//krait:slot classmethod_descriptor.Repr
func builtinMethodRepr(m *BuiltinMethod) string { return m.repr("method") }

//krait:getter method_descriptor.__text_signature__
//krait:getter classmethod_descriptor.__text_signature__
func builtinMethodSignature(m *BuiltinMethod) Value { return m.Def.textSignature() }
