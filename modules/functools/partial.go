package functools

import (
	"fmt"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Partial is a functools.partial.
type Partial struct {
	py.Header
	Func     py.Value
	Args     *py.Tuple
	Keywords *py.Dict
	// Holes is the number of placeholders in Args.
	Holes int
	attrs *py.Dict
}

// PartialType is functools.partial.
//
//krait:type Partial
var PartialType = &py.Type{
	Name:      "functools.partial",
	Signature: "(func, /, *args, **keywords)",
	Doc:       "A callable that calls func with some of its arguments given in advance.",
	Flags:     py.Subclassable | py.Generic | py.Weakrefable,
}

//krait:type py.Header
var placeholderType = &py.Type{Name: "functools._PlaceholderType", Doc: "The type of functools.Placeholder."}

// Placeholder is functools.Placeholder.
var Placeholder = py.Value{P: &py.Header{Type: placeholderType}}

//krait:new _PlaceholderType()
func placeholderNew(*py.Type) py.Value { return Placeholder }

//krait:slot _PlaceholderType.Repr
//krait:method _PlaceholderType.__reduce__()
func placeholderName(py.Value) string { return "Placeholder" }

func countHoles(t *py.Thread, args []py.Value) (holes int, err error) {
	for i, v := range args {
		if v == Placeholder {
			if holes++; i == len(args)-1 {
				return 0, t.Errorf(py.TypeError, "trailing Placeholders are not allowed")
			}
		}
	}
	return holes, nil
}

// merge appends to dst the stored arguments, with their holes filled from args,
// and then the rest of args.
func (p *Partial) merge(dst, args []py.Value) []py.Value {
	for _, v := range p.Args.Items() {
		if v == Placeholder && len(args) > 0 {
			v, args = args[0], args[1:]
		}
		dst = append(dst, v)
	}
	return append(dst, args...)
}

//krait:new partial(*args, **keywords)
func partialNew(t *py.Thread, typ *py.Type, args []py.Value, keywords *py.Dict) (p *Partial, err error) {
	if len(args) == 0 {
		return nil, t.Errorf(py.TypeError, "type 'partial' takes at least one argument")
	}
	p = py.Alloc[Partial](typ)
	p.Func, p.Keywords, args = args[0], py.NewDict(), args[1:]
	if !py.Callable(p.Func) {
		return nil, t.Errorf(py.TypeError, "the first argument must be callable")
	}
	if _, err := countHoles(t, args); err != nil {
		return nil, err
	}
	if inner, ok := py.As[Partial](p.Func, PartialType); ok && inner.isTransparent() {
		p.Func, p.Keywords, args = inner.Func, inner.Keywords.Copy(), inner.merge(nil, args)
	}
	for name, v := range keywords.All() {
		if v == Placeholder {
			return nil, t.Errorf(py.TypeError, "Placeholder cannot be passed as a keyword argument")
		}
		if err := p.Keywords.Set(t, name, v); err != nil {
			return nil, err
		}
	}
	p.Args = py.NewTuple(args...)
	p.Holes, err = countHoles(t, args)
	return p, err
}

// isTransparent reports whether a partial of p may call p's function directly.
func (p *Partial) isTransparent() bool {
	call := py.Intern("__call__")
	return p.attrs.Len() == 0 && p.Type.Lookup(call) == PartialType.Lookup(call)
}

//krait:slot partial.Call
func partialCall(t *py.Thread, p *Partial, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	positional := len(args) - kwnames.Len()
	if positional < p.Holes {
		return py.Value{}, t.Errorf(py.TypeError,
			"missing positional arguments in 'partial' call; expected at least %d, got %d", p.Holes, positional)
	}
	if err := t.Enter(" while calling a Python object"); err != nil {
		return py.Value{}, err
	}
	defer t.Leave()
	var few [8]py.Value
	switch {
	case p.Keywords.N == 0 && kwnames == nil:
		return t.Call(p.Func, p.merge(few[:0], args)...)
	case p.Keywords.N == 0:
		return t.CallKw(p.Func, p.merge(nil, args), kwnames)
	}
	keywords := p.Keywords
	if kwnames != nil {
		keywords = keywords.Copy()
		for i, name := range kwnames.Items() {
			keywords.SetStr(py.Cast[py.Str](name), args[positional+i])
		}
	}
	return t.CallDict(p.Func, p.merge(nil, args[:positional]), keywords)
}

//krait:slot partial.Get
func partialGet(p *Partial, obj py.Value, _ *py.Type) py.Value { return bind(p.Value(), obj) }

//krait:slot partial.Dict
func partialDict(p *Partial) **py.Dict { return &p.attrs }

//krait:member partial.func
func partialFunc(p *Partial) py.Value { return p.Func }

//krait:member partial.args
func partialArgs(p *Partial) *py.Tuple { return p.Args }

//krait:member partial.keywords
func partialKeywords(p *Partial) *py.Dict { return p.Keywords }

//krait:slot partial.Repr
func partialRepr(t *py.Thread, p *Partial) (string, error) {
	if !t.EnterRepr(p.Value()) {
		return "...", nil
	}
	defer t.LeaveRepr(p.Value())
	module, err := t.GetAttr(p.Type.Value(), py.Intern("__module__"))
	if err != nil {
		return "", err
	}
	prefix, err := t.Str(module)
	if err != nil {
		return "", err
	}
	args := slices.Insert(p.merge(nil, nil), 0, p.Func)
	return t.ReprCall(fmt.Sprintf("%s.%s", prefix, p.Type.QualName()), args, p.Keywords)
}

//krait:method partial.__reduce__()
func partialReduce(t *py.Thread, p *Partial) (*py.Tuple, error) {
	attrs, err := t.GetAttr(p.Value(), py.Intern("__dict__"))
	if err != nil {
		return nil, err
	}
	if n, err := t.Len(attrs); err == nil && n == 0 {
		attrs = py.None
	}
	state := py.NewTuple(p.Func, p.Args.Value(), p.Keywords.Value(), attrs)
	return py.NewTuple(p.Type.Value(), py.NewTuple(p.Func).Value(), state.Value()), nil
}

//krait:method partial.__setstate__(state, /)
func partialSetState(t *py.Thread, p *Partial, state py.Value) error {
	isOptionalDict := func(v py.Value) bool { return v.IsNone() || v.Type().IsSubtype(py.DictType) }
	tuple, _ := py.As[py.Tuple](state, py.TupleType)
	fields := tuple.Items()
	if len(fields) != 4 || !py.Callable(fields[0]) || !fields[1].Type().IsSubtype(py.TupleType) ||
		!isOptionalDict(fields[2]) || !isOptionalDict(fields[3]) {
		return t.Errorf(py.TypeError, "invalid partial state")
	}
	args, err := t.TupleOf(fields[1])
	if err != nil {
		return err
	}
	holes, err := countHoles(t, args.Items())
	if err != nil {
		return err
	}
	keywords, _ := py.As[py.Dict](fields[2], py.DictType)
	if keywords == nil || keywords.Type != py.DictType {
		keywords = keywords.Copy()
	}
	p.Func, p.Args, p.Keywords, p.Holes = fields[0], args, keywords, holes
	attrs := fields[3]
	if attrs.IsNone() {
		attrs = py.NewDict().Value()
	}
	return t.SetAttr(p.Value(), py.Intern("__dict__"), attrs)
}
