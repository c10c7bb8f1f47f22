// Package pystring is module _string, which lends the parser of str.format to string.Formatter.
package pystring

import py "github.com/krait-lang/krait/objects"

// Module is _string.
//
//krait:module _string
var Module = &py.ModuleDef{Name: "_string", Doc: "The parser of str.format."}

// pieces iterates over a text, cutting an item off it at each step.
type pieces struct {
	py.Header
	rest string
	cut  func(t *py.Thread, s string) (item *py.Tuple, rest string, err error)
}

//krait:type pieces
var piecesType = &py.Type{Name: "formatteriterator"}

//krait:slot formatteriterator.Next
func (p *pieces) next(t *py.Thread) (py.Value, error) {
	if p.rest == "" {
		return py.Value{}, nil
	}
	item, rest, err := p.cut(t, p.rest)
	p.rest = rest
	return item.Value(), err
}

//krait:func _string.formatter_parser(template, /)
func parser(template string) *pieces {
	return &pieces{py.Header{Type: piecesType}, template, func(t *py.Thread, s string) (*py.Tuple, string, error) {
		var f py.FormatField
		rest, err := f.Parse(t, s)
		name, spec, conversion := py.None, py.None, py.None
		if f.Present {
			name, spec = py.String(f.Name), py.String(f.Spec)
		}
		if f.Conversion != 0 {
			conversion = py.Char(f.Conversion).Value()
		}
		return py.NewTuple(py.String(f.Literal), name, spec, conversion), rest, err
	}}
}

//krait:func _string.formatter_field_name_split(name, /)
func splitFieldName(t *py.Thread, name string) (*py.Tuple, error) {
	head, rest, err := t.FieldHead(name)
	steps := &pieces{py.Header{Type: piecesType}, rest, func(t *py.Thread, s string) (*py.Tuple, string, error) {
		isAttr, key, rest, err := t.NextFieldStep(s)
		return py.NewTuple(py.Bool(isAttr), key), rest, err
	}}
	return py.NewTuple(head, steps.Value()), err
}
