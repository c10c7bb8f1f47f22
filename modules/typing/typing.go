// Package typing is _typing: the objects that type parameter lists and type
// statements create. What they do inside a subscription is up to the typing
// module, which they import only then.
package typing

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Module is _typing.
//
//krait:module _typing
var Module = &py.ModuleDef{Name: "_typing", Doc: "Type parameters and type aliases.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(TypeVarType, ParamSpecType, TypeVarTupleType, ArgsType, KwargsType, AliasType, py.UnionType)
	m.Add("NoDefault", noDefault.Value())
	return nil
}

// NoDefaultType is the type of typing.NoDefault.
//
//krait:type py.Header
var NoDefaultType = &py.Type{Name: "NoDefaultType", Doc: "The type of the default of a type parameter that has none."}

var noDefault = &py.Header{Type: NoDefaultType}

//krait:new NoDefaultType(*args, **kwargs)
func newNoDefault(t *py.Thread, _ *py.Type, args []py.Value, _ *py.Tuple) (py.Value, error) {
	if len(args) > 0 {
		return py.Value{}, t.Errorf(py.TypeError, "NoDefaultType takes no arguments")
	}
	return noDefault.Value(), nil
}

//krait:slot NoDefaultType.Repr
func noDefaultRepr(py.Value) string { return "typing.NoDefault" }

//krait:method NoDefaultType.__reduce__()
func noDefaultReduce(py.Value) string { return "NoDefault" }

// A lazy is a value that a function of an annotation format computes on first
// use, or that was given outright. It is absent if it has neither.
type lazy struct {
	value, evaluate py.Value
}

// deferred returns the lazy for a function, or an absent one for None.
func deferred(evaluate py.Value) lazy {
	if evaluate.IsNone() {
		return lazy{}
	}
	return lazy{evaluate: evaluate}
}

func (l *lazy) absent() bool { return l.value.IsZero() && l.evaluate.IsZero() }

func (l *lazy) get(t *py.Thread, ifAbsent py.Value) (py.Value, error) {
	if l.absent() {
		return ifAbsent, nil
	}
	if l.value.IsZero() {
		v, err := t.Call(l.evaluate)
		if err != nil {
			return v, err
		}
		l.value = v
	}
	return l.value, nil
}

// evaluator returns the function that an evaluate_* attribute holds.
func (l *lazy) evaluator() py.Value {
	switch {
	case !l.evaluate.IsZero():
		return l.evaluate
	case l.absent():
		return py.None
	}
	return (&constEvaluator{py.Header{Type: ConstEvaluatorType}, l.value}).Value()
}

type constEvaluator struct {
	py.Header
	value py.Value
}

// ConstEvaluatorType is the type of an evaluate_* function whose value is known.
//
//krait:type constEvaluator
var ConstEvaluatorType = &py.Type{Name: "_typing._ConstEvaluator"}

//krait:slot ConstEvaluatorType.Repr
func (e *constEvaluator) repr(t *py.Thread) (string, error) {
	return t.Sprintf("<constevaluator %v>", py.ReprOf(e.value))
}

//krait:slot ConstEvaluatorType.Call
func (e *constEvaluator) call(t *py.Thread, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	const stringFormat = 4
	if len(args) != 1 || kwnames != nil {
		return py.Value{}, t.Errorf(py.TypeError, "constevaluator.__call__() takes exactly 1 argument (%d given)", len(args))
	}
	if isText, err := t.Equal(args[0], py.Int(stringFormat)); err != nil || !isText {
		return e.value, err
	}
	tuple, ok := py.As[py.Tuple](e.value, py.TupleType)
	if !ok {
		return t.CallImported("annotationlib", "type_repr", e.value)
	}
	parts := make([]string, len(tuple.Items()))
	for i, item := range tuple.Items() {
		text, err := t.CallImported("annotationlib", "type_repr", item)
		if err != nil {
			return text, err
		}
		if s, ok := py.AsStr(text); ok {
			parts[i] = s.S
		}
	}
	return py.String("(" + strings.Join(parts, ", ") + ")"), nil
}
