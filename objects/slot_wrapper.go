package objects

import (
	"fmt"
	"unsafe"
)

// SlotWrapper is the special method of a built-in type: it calls one of Owner's slots.
type SlotWrapper struct {
	descriptor
	row *dunder
}

// MethodWrapper is a SlotWrapper that is bound to an object.
type MethodWrapper struct {
	Header
	Wrapper *SlotWrapper
	Self    Value
}

// The types of slot wrappers.
var (
	//krait:type SlotWrapper
	SlotWrapperType = &Type{Name: "wrapper_descriptor", Flags: MethodDescriptor}
	//krait:type MethodWrapper
	MethodWrapperType = &Type{Name: "method-wrapper"}
)

// A wrapFunc calls w's slot. The number of arguments has been checked.
type wrapFunc func(t *Thread, w *SlotWrapper, self Value, args []Value, kwnames *Tuple) (Value, error)

const variadic = "*args, **kwargs"

// wrapped returns the slot that w calls, whose type is F.
func wrapped[F any](w *SlotWrapper) F { return *(*F)(unsafe.Pointer(&w.Owner.table()[w.row.slot])) }

func (w *SlotWrapper) call(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	if least, most := w.row.least, w.row.most; w.row.params != variadic {
		switch n := len(args); {
		case kwnames.Len() > 0:
			return Value{}, t.Errorf(TypeError, "wrapper %s() takes no keyword arguments", w.name)
		case n >= least && n <= most:
		case least == most && most < 2:
			return Value{}, t.Errorf(TypeError, "expected %s, got %d", plural(most, "argument"), n)
		case w.row.name == &dunderGet || least == most:
			return Value{}, t.checkArity(w.name, n, least, most, least == most)
		default:
			return Value{}, t.Errorf(TypeError, "expected %d or %d arguments, got %d", least, most, n)
		}
	}
	// A class can tie wrappers into a loop, as with __repr__ = object.__str__.
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return w.row.wrap(t, w, self, args, kwnames)
}

//krait:slot wrapper_descriptor.Call
func slotWrapperCall(t *Thread, w *SlotWrapper, args []Value, kwnames *Tuple) (Value, error) {
	if len(args) == kwnames.Len() {
		return Value{}, t.Errorf(TypeError, "descriptor '%s' of '%s' object needs an argument", w.name, w.Owner.Name)
	}
	if !args[0].Type().IsSubtype(w.Owner) {
		return Value{}, t.Errorf(TypeError, "descriptor '%s' requires a '%s' object but received a '%s'", w.name, w.Owner.Name, args[0].Type().Name)
	}
	return w.call(t, args[0], args[1:], kwnames)
}

//krait:slot wrapper_descriptor.Get
func slotWrapperGet(t *Thread, w *SlotWrapper, obj Value, _ *Type) (Value, error) {
	if obj.IsZero() {
		return w.Value(), nil
	}
	return Result((&MethodWrapper{Header{MethodWrapperType}, w, obj}).Value(), w.check(t, obj))
}

//krait:slot wrapper_descriptor.Repr
func slotWrapperRepr(w *SlotWrapper) string { return w.repr("slot wrapper") }

//krait:getter wrapper_descriptor.__text_signature__
func slotWrapperSignature(w *SlotWrapper) string {
	switch params := w.row.params; params {
	case "":
		return "($self, /)"
	case variadic:
		return "($self, /, " + params + ")"
	default:
		return "($self, " + params + ", /)"
	}
}

//krait:slot MethodWrapperType.Call
func methodWrapperCall(t *Thread, m *MethodWrapper, args []Value, kwnames *Tuple) (Value, error) {
	return m.Wrapper.call(t, m.Self, args, kwnames)
}

//krait:slot MethodWrapperType.Repr
func methodWrapperRepr(m *MethodWrapper) string {
	return fmt.Sprintf("<method-wrapper '%s' of %s object at %#x>", m.Wrapper.name, m.Self.Type().Name, Address(m.Self))
}

//krait:slot MethodWrapperType.Compare
func methodWrapperCompare(m *MethodWrapper, other Value, op CompareOp) (Value, error) {
	if other.Type() != MethodWrapperType || !op.IsEquality() {
		return NotImplemented, nil
	}
	return op.equality(*m == *Cast[MethodWrapper](other), nil)
}

//krait:slot MethodWrapperType.Hash
func methodWrapperHash(m *MethodWrapper) int64 {
	return HashIdentity(m.Self) ^ HashIdentity(m.Wrapper.Value())
}

//krait:member MethodWrapperType.__self__
func methodWrapperSelf(m *MethodWrapper) Value { return m.Self }

//krait:getter MethodWrapperType.__objclass__
func methodWrapperClass(m *MethodWrapper) *Type { return m.Wrapper.Owner }

//krait:getter MethodWrapperType.__name__
func methodWrapperName(m *MethodWrapper) string { return m.Wrapper.name }

//krait:getter MethodWrapperType.__qualname__
func methodWrapperQualName(m *MethodWrapper) string { return m.Wrapper.qualName() }

//krait:getter MethodWrapperType.__text_signature__
func methodWrapperSignature(m *MethodWrapper) string { return slotWrapperSignature(m.Wrapper) }

//krait:method MethodWrapperType.__reduce__()
func methodWrapperReduce(t *Thread, m *MethodWrapper) (Value, error) {
	return t.reduceToAttribute(m.Self, m.Wrapper.name)
}

func wrapUnary(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	return wrapped[UnaryFunc](w)(t, self)
}

func wrapBinary(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	return wrapped[BinaryFunc](w)(t, self, args[0])
}

func wrapReflected(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	return wrapped[BinaryFunc](w)(t, args[0], self)
}

func wrapPow(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	base, exp := self, args[0]
	if w.row.name == &binaryOps[Pow].reflected {
		base, exp = exp, base
	}
	if mod := secondArg(args); !mod.IsZero() && !mod.IsNone() {
		return w.Owner.PowMod(t, base, exp, mod)
	}
	return w.Owner.Binary[Pow](t, base, exp)
}

func secondArg(args []Value) Value {
	if len(args) < 2 {
		return Value{}
	}
	return args[1]
}

func wrapRepeat(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	n, err := t.indexSized(args[0])
	if err != nil {
		return Value{}, err
	}
	return wrapped[func(*Thread, Value, int) (Value, error)](w)(t, self, n)
}

func wrapCompare(op CompareOp) wrapFunc {
	return func(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
		return w.Owner.Compare(t, self, args[0], op)
	}
}

func wrapText(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	s, err := wrapped[func(*Thread, Value) (*Str, error)](w)(t, self)
	return Result(OrNone(s), err)
}

func wrapHash(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	h, err := w.Owner.Hash(t, self)
	return Result(Int(h), err)
}

func wrapBool(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	b, err := w.Owner.Bool(t, self)
	return Result(Bool(b), err)
}

func wrapLen(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	n, err := w.Owner.Len(t, self)
	return Result(Int(n), err)
}

func wrapContains(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	found, err := w.Owner.Contains(t, self, args[0])
	return Result(Bool(found), err)
}

func wrapNext(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	return t.stopAtEnd(w.Owner.Next(t, self))
}

func wrapCall(t *Thread, w *SlotWrapper, self Value, args []Value, kwnames *Tuple) (Value, error) {
	return w.Owner.Call(t, self, args, kwnames)
}

func wrapInit(t *Thread, w *SlotWrapper, self Value, args []Value, kwnames *Tuple) (Value, error) {
	return NoneResult(w.Owner.Init(t, self, args, kwnames))
}

func wrapDel(t *Thread, w *SlotWrapper, self Value, _ []Value, _ *Tuple) (Value, error) {
	return NoneResult(w.Owner.Del(t, self))
}

func wrapStore(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	return NoneResult(wrapped[func(*Thread, Value, Value, Value) error](w)(t, self, args[0], secondArg(args)))
}

func wrapGetAttr(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return Value{}, err
	}
	return w.Owner.GetAttr(t, self, name)
}

func wrapSetAttr(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	name, err := t.AttrName(args[0])
	if err != nil {
		return Value{}, err
	}
	// Writing to a class's dict behind its back would leave the caches stale.
	if _, isClass := AsType(self); isClass && w.Owner != TypeType {
		return Value{}, t.Errorf(TypeError, "can't apply this %s to %s object", w.name, self.Type().Name)
	}
	return NoneResult(w.Owner.SetAttr(t, self, name, secondArg(args)))
}

func wrapGet(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	obj, class := args[0], secondArg(args).Or(None)
	owner, isClass := AsType(class)
	switch {
	case obj.IsNone() && class.IsNone():
		return Value{}, t.Errorf(TypeError, "__get__(None, None) is invalid")
	case !isClass && !class.IsNone() && w.Owner == BuiltinClassMethodType:
		d := Cast[descriptor](self)
		return Value{}, t.Errorf(TypeError, "descriptor '%s' for type '%s' needs a type, not a '%s' as arg 2", d.name, d.Owner.Name, class.Type().Name)
	case obj.IsNone():
		obj = Value{}
	}
	if !isClass {
		owner = obj.Or(class).Type()
	}
	return w.Owner.Get(t, self, obj, owner)
}

func wrapBuffer(t *Thread, w *SlotWrapper, self Value, args []Value, _ *Tuple) (Value, error) {
	if _, err := t.indexSized(args[0]); err != nil {
		return Value{}, err
	}
	if !sameFunc(self.Type().Buffer, w.Owner.Buffer) {
		// A view of self would call the overriding method again.
		self = (&bufferExporter{Header{bufferExporterType}, w.Owner, self}).Value()
	}
	return t.Call(MemoryViewType.Value(), self)
}

// bufferExporter exposes the memory of obj as the built-in type base does.
type bufferExporter struct {
	Header
	base *Type
	obj  Value
}

//krait:type bufferExporter
var bufferExporterType = &Type{Name: "_buffer_wrapper"}

//krait:slot _buffer_wrapper.Buffer
func (e *bufferExporter) buffer(t *Thread) (Buffer, error) { return e.base.Buffer(t, e.obj) }

// newDef is the __new__ of every built-in type, which is its Self.
var newDef = BuiltinDef{Name: "__new__", Kind: ClassMethodKind, Signature: Signature{Text: variadic}}

func init() { newDef.Func = wrapNew }

func wrapNew(t *Thread, _ *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error) {
	owner := Cast[Type](self)
	if len(args) == kwnames.Len() {
		return Value{}, t.Errorf(TypeError, "%s.__new__(): not enough arguments", owner.Name)
	}
	typ, ok := AsType(args[0])
	switch {
	case !ok:
		return Value{}, t.Errorf(TypeError, "%s.__new__(X): X is not a type object (%s)", owner.Name, args[0].Type().Name)
	case !typ.IsSubtype(owner):
		return Value{}, t.Errorf(TypeError, "%[1]s.__new__(%[2]s): %[2]s is not a subtype of %[1]s", owner.Name, typ.Name)
	case typ.builtinBase().New == nil:
		return Value{}, t.Errorf(TypeError, "cannot create '%s' instances", typ.Name)
	case !sameFunc(typ.builtinBase().New, owner.New):
		native := typ
		for sameFunc(native.New, dispatchers.New) {
			native = native.Base
		}
		return Value{}, t.Errorf(TypeError, "%s.__new__(%s) is not safe, use %s.__new__()", owner.Name, typ.Name, native.Name)
	}
	return owner.New(t, typ, args[1:], kwnames)
}
