package objects

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// This file serves the code that genbuiltins writes: it matches arguments to
// parameters, converts them to Go's types and converts results back.

//go:generate go run ../tools/genbuiltins

// Signature is the Python parameter list of a builtin.
type Signature struct {
	Text       string   // as written between the parentheses
	Params     []string // without *args and **kwargs
	PosOnly    int      // how many of Params cannot be passed by keyword
	Positional int      // how many of Params can be passed by position
	Required   uint64   // a bit for each of Params that has no default
	VarArgs    bool
	VarKw      bool
}

func (s *Signature) minPositional() int {
	return bits.OnesCount64(s.Required & (1<<s.Positional - 1))
}

// Default returns the default of parameter i if that is None, a bool or a number,
// or else zero.
func (s *Signature) Default(i int) Value {
	_, text, _ := strings.Cut(" "+s.Text, " "+s.Params[i]+"=")
	switch text, _, _ = strings.Cut(text, ","); text {
	case "None":
		return None
	case "True", "False":
		return Bool(text == "True")
	}
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return Int(n)
	}
	if x, err := strconv.ParseFloat(text, 64); err == nil {
		return Float(x)
	}
	return Value{}
}

// A Converter converts the arguments of one call. After the first failure it
// does nothing more.
type Converter struct {
	Err    error
	Kwargs *Dict // the value of **kwargs; nil if there are none
	t      *Thread
	def    *BuiltinDef
}

// Converter returns a converter for arguments that are already in place.
func (def *BuiltinDef) Converter(t *Thread) Converter { return Converter{t: t, def: def} }

// Assign returns a converter for the value given to a setter that cannot delete.
func (def *BuiltinDef) Assign(t *Thread, v Value) Converter {
	c := def.Converter(t)
	if v.IsZero() {
		c.Err = t.Errorf(TypeError, "cannot delete attribute '%s'", def.ShortName())
	}
	return c
}

// Bind stores each argument in the element of params that its parameter has.
func (def *BuiltinDef) Bind(t *Thread, params, args []Value, kwnames *Tuple) Converter {
	if n := len(args); kwnames == nil && (n <= def.Positional || def.VarArgs) {
		if n = min(n, def.Positional); def.Required>>n == 0 {
			CopyValues(params, args[:n])
			return def.Converter(t)
		}
	}
	c := def.Converter(t)
	c.Kwargs, c.Err = def.bindKeywords(t, params, args, kwnames)
	return c
}

// Rest returns the value of *args.
func (def *BuiltinDef) Rest(args []Value, kwnames *Tuple) []Value {
	n := len(args) - kwnames.Len()
	return args[min(n, def.Positional):n]
}

func (def *BuiltinDef) bindKeywords(t *Thread, params, args []Value, kwnames *Tuple) (kwargs *Dict, err error) {
	n := len(args) - kwnames.Len()
	if err := def.checkCount(t, n, kwnames.Len()); err != nil {
		return nil, err
	}
	copy(params[:def.Positional], args[:n])
	for k, key := range kwnames.Items() {
		keyword := Cast[Str](key).S
		switch i := slices.Index(def.Params[def.PosOnly:], keyword) + def.PosOnly; {
		case i >= def.PosOnly && params[i].IsZero():
			params[i] = args[n+k]
		case i >= def.PosOnly:
			err = t.Errorf(TypeError, "argument for %s() given by name ('%s') and position (%d)", def.ShortName(), keyword, i+1)
		case def.VarKw:
			if kwargs == nil {
				kwargs = NewDictFor(kwnames.Len() - k)
			}
			if err := kwargs.Set(t, key, args[n+k]); err != nil {
				return nil, err
			}
		case err == nil:
			err = t.UnexpectedKeyword(def.ShortName(), keyword, def.Params[def.PosOnly:])
		}
	}
	for i, param := range def.Params {
		if params[i].IsZero() && def.Required&(1<<i) != 0 {
			return nil, t.Errorf(TypeError, "%s() missing required argument '%s' (pos %d)", def.ShortName(), param, i+1)
		}
	}
	return kwargs, err
}

// UnexpectedKeyword returns the error for passing function a keyword that is not among params.
func (t *Thread) UnexpectedKeyword(function, keyword string, params []string) error {
	if near := Suggest(keyword, params); near != "" {
		return t.Errorf(TypeError, "%s() got an unexpected keyword argument '%s'. Did you mean '%s'?", function, keyword, near)
	}
	return t.Errorf(TypeError, "%s() got an unexpected keyword argument '%s'", function, keyword)
}

// Mismatch returns the error for a call that has keywords or the wrong number of arguments.
func (def *BuiltinDef) Mismatch(t *Thread, args []Value, kwnames *Tuple) error {
	return def.checkCount(t, len(args)-kwnames.Len(), kwnames.Len())
}

func (def *BuiltinDef) checkCount(t *Thread, n, keywords int) error {
	switch {
	case def.PosOnly == len(def.Params) && !def.VarKw:
		return def.checkPositionalOnly(t, n, keywords)
	case n >= def.PosOnly && n <= def.Positional && n+keywords <= len(def.Params):
		return nil
	}
	name, least := def.ShortName(), def.minPositional()
	const format = "%s() takes %s %s (%d given)"
	switch leastPosOnly := min(least, def.PosOnly); {
	case n > len(def.Params) && keywords == 0 && (def.Name == "int" || def.Name == "str"): // CPython counts these two's by hand
		return t.checkArity(name, n, 0, len(def.Params), false)
	case n+keywords > len(def.Params) && !def.VarArgs && !def.VarKw:
		return t.Errorf(TypeError, format, name, "at most", plural(len(def.Params), choose(n == 0, "keyword argument", "argument")), n+keywords)
	case n > def.Positional && !def.VarArgs && def.Positional == 0:
		return t.Errorf(TypeError, "%s() takes no positional arguments", name)
	case n > def.Positional && !def.VarArgs:
		return t.Errorf(TypeError, format, name, choose(least < def.Positional, "at most", "exactly"), plural(def.Positional, "positional argument"), n)
	case n < leastPosOnly:
		exact := leastPosOnly == def.Positional && !def.VarArgs
		return t.Errorf(TypeError, format, name, choose(exact, "exactly", "at least"), plural(leastPosOnly, "positional argument"), n)
	}
	return nil
}

func (def *BuiltinDef) checkPositionalOnly(t *Thread, n, keywords int) error {
	name, least, most := strings.TrimPrefix(def.Name, "builtins."), def.minPositional(), def.Positional
	exact := least == most && !def.VarArgs
	switch {
	case keywords > 0:
		return t.Errorf(TypeError, "%s() takes no keyword arguments", name)
	case n >= least && (n <= most || def.VarArgs):
		return nil
	case exact && most == 0:
		return t.Errorf(TypeError, "%s() takes no arguments (%d given)", name, n)
	case exact && most == 1 && def.Kind != ConstructorKind:
		return t.Errorf(TypeError, "%s() takes exactly one argument (%d given)", name, n)
	case def.VarArgs:
		most = n
	}
	return t.checkArity(def.ShortName(), n, least, most, exact)
}

// checkArity checks that a function given n arguments accepts them.
func (t *Thread) checkArity(function string, n, least, most int, exact bool) error {
	bound, want := "at least ", least
	switch {
	case n > most:
		bound, want = "at most ", most
	case n >= least:
		return nil
	}
	return t.Errorf(TypeError, "%s expected %s%s, got %d", function, choose(exact, "", bound), plural(want, "argument"), n)
}

func plural(n int, noun string) string { return strconv.Itoa(n) + " " + noun + choose(n == 1, "", "s") }

func choose[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

// NewArgs drops the keywords of a call to base's __new__, which accepts none,
// if they are meant for an __init__ that typ adds.
func (typ *Type) NewArgs(base *Type, args []Value, kwnames *Tuple) ([]Value, *Tuple) {
	if sameFunc(typ.Init, base.Init) {
		return args, kwnames
	}
	return args[:len(args)-kwnames.Len()], nil
}

// InitArgs is NewArgs for base's __init__ and an added __new__.
func (typ *Type) InitArgs(base *Type, args []Value, kwnames *Tuple) ([]Value, *Tuple) {
	if sameFunc(typ.New, base.New) {
		return args, kwnames
	}
	return args[:len(args)-kwnames.Len()], nil
}

// sameFunc reports whether two values of a func type F are one function or closure.
func sameFunc[F any](a, b F) bool {
	return *(*unsafe.Pointer)(unsafe.Pointer(&a)) == *(*unsafe.Pointer)(unsafe.Pointer(&b))
}

// convert applies f to v, unless v was omitted or an earlier conversion failed.
func convert[T any](c *Converter, v Value, omitted T, f func(*Thread, Value) (T, error)) (x T) {
	if v.IsZero() || c.Err != nil {
		return omitted
	}
	x, c.Err = f(c.t, v)
	return x
}

// Int converts v through __index__.
func (c *Converter) Int(v Value, omitted int) int {
	if v.IsInt() {
		return int(v.Bits)
	}
	return convert(c, v, omitted, (*Thread).AsInt)
}

// Int64 converts v through __index__.
func (c *Converter) Int64(v Value, omitted int64) int64 { return int64(c.Int(v, int(omitted))) }

// Float converts v through __float__ or __index__.
func (c *Converter) Float(v Value, omitted float64) float64 {
	if v.IsFloat() {
		return v.Float()
	}
	return convert(c, v, omitted, (*Thread).AsFloat)
}

// Complex converts any number.
func (c *Converter) Complex(v Value, omitted complex128) complex128 {
	return convert(c, v, omitted, (*Thread).AsComplex)
}

// Bool returns the truth of v.
func (c *Converter) Bool(v Value, omitted bool) bool { return convert(c, v, omitted, (*Thread).Truth) }

// Bytes returns the memory of a bytes-like object.
func (c *Converter) Bytes(v Value, nullable bool) []byte {
	if nullable && v.IsNone() {
		return nil
	}
	return convert(c, v, nil, (*Thread).AsBytes)
}

// String returns the text of the str that is parameter i.
func (c *Converter) String(v Value, i int, nullable bool) string {
	if v = c.Instance(v, i, nullable, StrType); v.IsZero() {
		return ""
	}
	return Cast[Str](v).S
}

// Instance checks that parameter i has one of the types. If it is nullable, None becomes the zero Value.
func (c *Converter) Instance(v Value, i int, nullable bool, types ...*Type) Value {
	if v.IsZero() || c.Err != nil || nullable && v.IsNone() {
		return Value{}
	}
	for _, typ := range types {
		if v.Type().IsSubtype(typ) {
			return v
		}
	}
	which := ""
	switch def := c.def; {
	case def.Kind == SetterKind:
		c.Err = c.t.Errorf(TypeError, "%s must be %s, not %s", def.ShortName(), types[0].Name, v.Type().Name)
		return Value{}
	case i >= def.PosOnly:
		which = " '" + def.Params[i] + "'"
	case len(def.Params) > 1 || def.Required == 0 || def.VarArgs:
		which = " " + strconv.Itoa(i+1)
	}
	c.Err = c.t.Errorf(TypeError, "%s() argument%s must be %s%s, not %s", c.def.ShortName(), which,
		types[0].Name, choose(nullable, " or None", ""), choose(v.IsNone(), "None", v.Type().Name))
	return Value{}
}

// Or returns v, or fallback if v is the zero Value.
func (v Value) Or(fallback Value) Value {
	if v.IsZero() {
		return fallback
	}
	return v
}

// OrNone returns the object at p, which starts with a Header, or None if p is nil.
func OrNone[T any](p *T) Value { return Value{P: (*Header)(unsafe.Pointer(p))}.Or(None) }

// Result returns v, or the zero Value if there is an error.
func Result(v Value, err error) (Value, error) {
	if err != nil {
		return Value{}, err
	}
	return v, nil
}

// NoneResult is the result of a function that returns nothing.
func NoneResult(err error) (Value, error) { return Result(None, err) }
