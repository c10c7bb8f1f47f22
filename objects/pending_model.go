package objects

// Exception is an instance of BaseException.
type Exception struct {
	Header
	Args            *Tuple
	Traceback       Value // zero if none
	Cause, Context  *Exception
	SuppressContext bool
}

// Module is a Python module.
type Module struct {
	Header
	Dict *Dict
}

// ModuleDef describes a native module.
type ModuleDef struct {
	Name, Doc string
	Init      func(t *Thread, m *Module) error
}

// BuiltinKind says what a BuiltinDef becomes in its owner's dict.
type BuiltinKind uint8

// The kinds of builtin, one for each directive of genbuiltins.
const (
	FuncKind BuiltinKind = iota
	MethodKind
	ClassMethodKind
	StaticMethodKind
	ConstructorKind
	GetterKind
	MemberKind
	SetterKind
)

// BuiltinDef describes a function written in Go.
type BuiltinDef struct {
	Name string // qualified: "list.pop", "math.sqrt"
	Kind BuiltinKind
	Signature
	Func  func(t *Thread, def *BuiltinDef, self Value, args []Value, kwnames *Tuple) (Value, error)
	Typed any
}

func (def *BuiltinDef) Call(t *Thread, self Value, args []Value, kwnames *Tuple) (Value, error) {
	return def.Func(t, def, self, args, kwnames)
}
func (def *BuiltinDef) ShortName() string            { panic("pending") }
func DeclareType[T any](typ *Type)                   {}
func DeclareModule(def *ModuleDef)                   {}
func (typ *Type) AddBuiltins(defs []BuiltinDef)      {}
func (def *ModuleDef) AddBuiltins(defs []BuiltinDef) {}

// Builtin is a builtin_function_or_method. Call it as Def.Call(t, Self, args, kwnames).
type Builtin struct {
	Header
	Def  *BuiltinDef
	Self Value
}

// BuiltinMethod is a method_descriptor. Def.Call takes an instance of Owner as self.
type BuiltinMethod struct {
	Header
	Def   *BuiltinDef
	Owner *Type
}

// Method is a function bound to its first argument.
type Method struct {
	Header
	Func, Self Value
}

// The core types.
var (
	ObjectType        = &Type{Name: "object"}
	TypeType          = &Type{Name: "type"}
	ModuleType        = &Type{Name: "module"}
	BuiltinType       = &Type{Name: "builtin_function_or_method"}
	BuiltinMethodType = &Type{Name: "method_descriptor"}
	MethodType        = &Type{Name: "method"}
	PropertyType      = &Type{Name: "property"}
	StaticMethodType  = &Type{Name: "staticmethod"}
	ClassMethodType   = &Type{Name: "classmethod"}
	SuperType         = &Type{Name: "super"}
	MappingProxyType  = &Type{Name: "mappingproxy"}
	GenericAliasType  = &Type{Name: "types.GenericAlias"}
	UnionType         = &Type{Name: "typing.Union"}
	NamespaceType     = &Type{Name: "types.SimpleNamespace"}
)

func NewInterp() *Interp                                             { panic("pending") }
func (in *Interp) NewThread() *Thread                                { panic("pending") }
func (e *Exception) Error() string                                   { panic("pending") }
func (e *Exception) Field(name string) Value                         { panic("pending") } // "value", "errno", "lineno"; None if unset
func (e *Exception) SetField(name string, v Value)                   { panic("pending") }
func NewException(typ *Type, args ...Value) *Exception               { panic("pending") } // does not run __init__
func AsException(v Value) (*Exception, bool)                         { panic("pending") }
func (t *Thread) Throw(e *Exception) error                           { panic("pending") } // sets the context from Handled
func (t *Thread) Errorf(typ *Type, format string, args ...any) error { panic("pending") }
func (t *Thread) Raise(typ *Type, args ...Value) error               { panic("pending") } // calls typ
func (t *Thread) OSError(err error, filenames ...Value) error        { panic("pending") }
func IsError(err error, typ *Type) bool                              { panic("pending") }
func (t *Thread) Unraisable(err error, context string, obj Value)    { panic("pending") }
func (t *Thread) SplitGroup(e *Exception, classes Value) (match, rest Value, err error) {
	panic("pending")
}                                                                                // except*; None for an empty part
func (t *Thread) MergeRaised(original *Exception, raised []Value) (Value, error) { panic("pending") } // what a try with except* raises at its end, or None
func (t *Thread) Binary(op BinaryOp, a, b Value) (Value, error)                  { panic("pending") }
func (t *Thread) Inplace(op BinaryOp, a, b Value) (Value, error)                 { panic("pending") }
func (t *Thread) PowMod(base, exp, mod Value) (Value, error)                     { panic("pending") }
func (t *Thread) Compare(op CompareOp, a, b Value) (Value, error)                { panic("pending") }
func (t *Thread) CompareBool(op CompareOp, a, b Value) (bool, error)             { panic("pending") }
func (t *Thread) Equal(a, b Value) (bool, error)                                 { panic("pending") }
func (op CompareOp) Holds(order int) bool                                        { panic("pending") } // order is negative, zero or positive
func (op CompareOp) Swapped() CompareOp                                          { panic("pending") }
func (op CompareOp) String() string                                              { panic("pending") }
func (op BinaryOp) String() string                                               { panic("pending") }
func (t *Thread) Truth(v Value) (bool, error)                                    { panic("pending") }
func (t *Thread) Neg(v Value) (Value, error)                                     { panic("pending") }
func (t *Thread) Pos(v Value) (Value, error)                                     { panic("pending") }
func (t *Thread) Invert(v Value) (Value, error)                                  { panic("pending") }
func (t *Thread) Abs(v Value) (Value, error)                                     { panic("pending") }
func (t *Thread) Hash(v Value) (int64, error)                                    { panic("pending") }
func ID(v Value) Value                                                           { panic("pending") } // id(v)
func Address(v Value) uintptr                                                    { panic("pending") } // for reprs
func HashIdentity(v Value) int64                                                 { panic("pending") }
func (t *Thread) Repr(v Value) (*Str, error)                                     { panic("pending") }
func (t *Thread) Str(v Value) (*Str, error)                                      { panic("pending") }
func (t *Thread) Len(v Value) (int, error)                                       { panic("pending") }
func (t *Thread) LengthHint(v Value, def int) (int, error)                       { panic("pending") }
func (t *Thread) Contains(c, item Value) (bool, error)                           { panic("pending") }
func (t *Thread) GetItem(c, key Value) (Value, error)                            { panic("pending") }
func (t *Thread) SetItem(c, key, v Value) error                                  { panic("pending") }
func (t *Thread) DelItem(c, key Value) error                                     { panic("pending") }
func (t *Thread) Iter(v Value) (Value, error)                                    { panic("pending") }
func (t *Thread) Next(it Value) (Value, error)                                   { panic("pending") }
func (t *Thread) Each(iterable Value, f func(Value) error) error                 { panic("pending") }
func (t *Thread) Collect(iterable Value) ([]Value, error)                        { panic("pending") }
func SelfIter(t *Thread, self Value) (Value, error)                              { panic("pending") } // a type with Next and no Iter gets this by default
func IsSequence(v Value) bool                                                    { panic("pending") }
func (t *Thread) GetAttr(v Value, name *Str) (Value, error)                      { panic("pending") }
func (t *Thread) LookupAttr(v Value, name *Str) (Value, error)                   { panic("pending") }
func (t *Thread) SetAttr(v Value, name *Str, x Value) error                      { panic("pending") }
func (t *Thread) DelAttr(v Value, name *Str) error                               { panic("pending") }
func (t *Thread) LookupSpecial(v Value, name *Str) (Value, error)                { panic("pending") }
func (t *Thread) LookupMethod(v Value, name *Str) (f Value, unbound bool, err error) {
	panic("pending")
}                                                                             // if unbound, pass v first
func GenericGetAttr(t *Thread, v Value, name *Str) (Value, error)             { panic("pending") }
func GenericSetAttr(t *Thread, v Value, name *Str, x Value) error             { panic("pending") }
func (t *Thread) Dir(v Value) (Value, error)                                  { panic("pending") }
func (t *Thread) GetState(v Value) (Value, error)                             { panic("pending") } // v.__getstate__(), for __reduce__
func Callable(v Value) bool                                                   { panic("pending") }
func (t *Thread) Call(f Value, args ...Value) (Value, error)                  { panic("pending") }
func (t *Thread) CallKw(f Value, args []Value, kwnames *Tuple) (Value, error) { panic("pending") }
func (t *Thread) CallDict(f Value, args []Value, kwargs *Dict) (Value, error) { panic("pending") }
func (t *Thread) CallWithSelf(f, self Value, args []Value, kwnames *Tuple) (Value, error) {
	panic("pending")
}
func (t *Thread) CallMethod(v Value, name *Str, args ...Value) (Value, error) { panic("pending") }
func (t *Thread) ImportAttr(module, name string) (Value, error)               { panic("pending") }
func (t *Thread) IsInstance(v, cls Value) (bool, error)                       { panic("pending") }
func (t *Thread) IsSubclass(derived, cls Value) (bool, error)                 { panic("pending") }
func (t *Thread) Enter(where string) error                                    { panic("pending") } // where is like " in comparison"
func (t *Thread) Leave()                                                      { panic("pending") }
func (t *Thread) EnterRepr(v Value) bool                                      { panic("pending") } // false if v is already being shown
func (t *Thread) LeaveRepr(v Value)                                           { panic("pending") }
func (t *Thread) Warn(category *Type, msg string) error                       { panic("pending") }
func (typ *Type) Lookup(name *Str) Value                                      { panic("pending") }
func (typ *Type) LookupCell(name *Str) *Cell                                  { panic("pending") }
func (typ *Type) ShortName() string                                           { panic("pending") } // __name__
func (typ *Type) QualName() string                                            { panic("pending") }
func (typ *Type) FullName() string                                            { panic("pending") } // module.qualname, without builtins and __main__
func (typ *Type) Dict() *Dict                                                 { panic("pending") }
func (typ *Type) SetConstant(name string, v Value)                            { panic("pending") } // adds a class attribute to a built-in type
func AsType(v Value) (*Type, bool)                                            { panic("pending") }
func (t *Thread) Metaclass(meta *Type, bases []Value) (*Type, error)          { panic("pending") } // the most derived one
func (t *Thread) NewClass(name string, bases ...*Type) (*Type, error)         { panic("pending") } // name is "module.Class"; for a module's exceptions
func (t *Thread) ResolveBases(bases *Tuple) (*Tuple, error)                   { panic("pending") } // __mro_entries__; returns bases itself if unchanged
func (t *Thread) NewSuper(typ *Type, obj Value) (Value, error)                { panic("pending") }
func (t *Thread) SuperAttr(typ *Type, obj Value, name *Str) (f Value, unbound bool, err error) {
	panic("pending")
}                                                                       // as LookupMethod on super(typ, obj)
func NewModule(name string) *Module                                     { panic("pending") }
func FindModuleDef(name string) *ModuleDef                              { panic("pending") }
func ModuleDefNames() []string                                          { panic("pending") }
func (def *ModuleDef) Exec(t *Thread, m *Module) error                  { panic("pending") } // adds the functions and runs Init
func (m *Module) Add(name string, v Value)                              { panic("pending") }
func (m *Module) AddTypes(types ...*Type)                               { panic("pending") }
func NewBuiltin(name string, call CallFunc) Value                       { panic("pending") }
func NewMethod(f, self Value) Value                                     { panic("pending") }
func NewMappingProxy(mapping Value) Value                               { panic("pending") }
func NewGenericAlias(origin, args Value) Value                          { panic("pending") }
func NewNamespace(attrs *Dict) Value                                    { panic("pending") }
func NewStructSeqType(name string, visible int, fields ...string) *Type { panic("pending") } // call it from a module's Init
func NewStructSeq(typ *Type, items ...Value) Value                      { panic("pending") }
func (s *Shape) Find(name *Str) (Field, bool)                           { panic("pending") }
func (s *Shape) With(name *Str) *Shape                                  { panic("pending") }
func (s *Shape) IsDict() bool                                           { panic("pending") }
func AttrsOf(v Value) *Instance                                         { panic("pending") }
func (o *Instance) At(f Field) *Value                                   { panic("pending") }
func NewInstance(s *Shape) *Instance                                    { panic("pending") }
