package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepFormat(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.FormatValue(f.src(in.B), in.Sub, py.Cast[py.Str](f.src(in.C)))
}

// FormatValue is a replacement field of an f-string. conversion is 's', 'r', 'a' or 0.
func (t *Thread) FormatValue(v py.Value, conversion uint8, spec *py.Str) (py.Value, error) {
	var err error
	switch conversion {
	case 's':
		v, err = strValue(t.Str(v))
	case 'r':
		v, err = strValue(t.Repr(v))
	case 'a':
		v, err = strValue(t.ASCII(v))
	}
	if err != nil || v.Type() == py.StrType && spec.N == 0 {
		return v, err
	}
	return strValue(t.Format(v, spec))
}

func strValue(s *py.Str, err error) (py.Value, error) {
	if err != nil {
		return py.Value{}, err
	}
	return s.Value(), nil
}

func stepBuildString(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.JoinStrs(f.span(in.B, in.C)).Value(), nil
}

// text returns str(v) for a message.
func (t *Thread) text(v py.Value) string {
	s, err := t.Str(v)
	if err != nil {
		return "<unprintable>"
	}
	return s.S
}

// Show returns repr(v) for a message.
func (t *Thread) Show(v py.Value) string {
	s, err := t.Repr(v)
	if err != nil {
		return "<object repr() failed>"
	}
	return s.S
}
