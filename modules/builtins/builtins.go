// Package builtins is the module builtins.
package builtins

import (
	"unicode"

	pyio "github.com/krait-lang/krait/modules/io"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is builtins.
//
//krait:module builtins
var Module = &py.ModuleDef{Name: "builtins", Doc: "The functions, types and exceptions that every module can use by name.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	m.Add("None", py.None)
	m.Add("Ellipsis", py.Ellipsis)
	m.Add("NotImplemented", py.NotImplemented)
	m.Add("False", py.False)
	m.Add("True", py.True)
	m.AddTypes(
		py.BoolType, py.MemoryViewType, py.ByteArrayType, py.BytesType, py.ClassMethodType, py.ComplexType,
		py.DictType, py.EnumerateType, py.FilterType, py.FloatType, py.FrozenSetType, py.PropertyType, py.IntType,
		py.ListType, py.MapType, py.ObjectType, py.RangeType, py.ReversedType, py.SetType, py.SliceType,
		py.StaticMethodType, py.StrType, py.SuperType, py.TupleType, py.TypeType, py.ZipType,
	)
	config := &vm.ThreadOf(t).VM.Config
	m.Add("__debug__", py.Bool(config.Optimize == 0))
	m.AddTypes(py.BuiltinExceptions()...)
	m.Add("EnvironmentError", py.OSError.Value())
	m.Add("IOError", py.OSError.Value())
	m.Add("open", pyio.Open)
	if !config.NoSite {
		addSiteHelpers(m)
	}
	return nil
}

//krait:func builtins.__import__(name, globals=None, locals=None, fromlist=(), level=0)
func importModule(t *py.Thread, name, globals, _, fromlist py.Value, level int) (py.Value, error) {
	s, ok := py.AsStr(name)
	if !ok {
		return py.Value{}, t.Errorf(py.TypeError, "module name must be a string")
	}
	return vm.ThreadOf(t).ImportLevel(s.S, globals, fromlist, level)
}

// Return the absolute value of a number.
//
//krait:func builtins.abs(x, /)
func abs(t *py.Thread, x py.Value) (py.Value, error) { return t.Abs(x) }

// Return repr(obj) with every character outside ASCII escaped.
//
//krait:func builtins.ascii(obj, /)
func ascii(t *py.Thread, v py.Value) (*py.Str, error) { return t.ASCII(v) }

// Return the text that shows an object to a programmer.
//
//krait:func builtins.repr(obj, /)
func repr(t *py.Thread, v py.Value) (*py.Str, error) { return t.Repr(v) }

// Format a value by a format specification.
//
//krait:func builtins.format(value, format_spec='', /)
func format(t *py.Thread, v py.Value, spec *py.Str) (*py.Str, error) { return t.Format(v, spec) }

func literal(t *py.Thread, v py.Value, base int) (*py.Str, error) {
	n, err := t.Index(v)
	if err != nil {
		return nil, err
	}
	return py.IntLiteral(n, base), nil
}

// Write an integer in binary.
//
//krait:func builtins.bin(integer, /)
func bin(t *py.Thread, v py.Value) (*py.Str, error) { return literal(t, v, 2) }

// Write an integer in octal.
//
//krait:func builtins.oct(integer, /)
func oct(t *py.Thread, v py.Value) (*py.Str, error) { return literal(t, v, 8) }

// Write an integer in hexadecimal.
//
//krait:func builtins.hex(integer, /)
func hex(t *py.Thread, v py.Value) (*py.Str, error) { return literal(t, v, 16) }

// Return the character with the given code point.
//
//krait:func builtins.chr(i, /)
func chr(t *py.Thread, v py.Value) (*py.Str, error) {
	i, err := t.AsClampedInt(v)
	if err != nil {
		return nil, err
	}
	if i < 0 || i > unicode.MaxRune {
		return nil, t.Errorf(py.ValueError, "chr() arg not in range(0x110000)")
	}
	return py.Char(rune(i)), nil
}

// Return the code point of a character.
//
//krait:func builtins.ord(character, /)
func ord(t *py.Thread, c py.Value) (int, error) {
	var n int
	if s, ok := py.AsStr(c); ok {
		if n = s.N; n == 1 {
			return int(s.Rune(0)), nil
		}
	} else if c.Type().IsSubtype(py.BytesType) || c.Type().IsSubtype(py.ByteArrayType) {
		b := py.Cast[py.Bytes](c).B
		if n = len(b); n == 1 {
			return int(b[0]), nil
		}
	} else {
		return 0, t.Errorf(py.TypeError, "ord() expected string of length 1, but %s found", c.Type().Name)
	}
	return 0, t.Errorf(py.TypeError, "ord() expected a character, but string of length %d found", n)
}

// Return whether an object can be called.
//
//krait:func builtins.callable(obj, /)
func callable(v py.Value) bool { return py.Callable(v) }

// Return the pair (x // y, x % y).
//
//krait:func builtins.divmod(x, y, /)
func divmod(t *py.Thread, x, y py.Value) (py.Value, error) { return t.Binary(py.DivMod, x, y) }

// Return base ** exp, reduced modulo mod if that is given.
//
//krait:func builtins.pow(base, exp, mod=None)
func pow(t *py.Thread, base, exp, mod py.Value) (py.Value, error) {
	if mod.IsNone() {
		return t.Binary(py.Pow, base, exp)
	}
	return t.PowMod(base, exp, mod)
}

// Round a number to ndigits decimal places, or to an integer.
//
//krait:func builtins.round(number, ndigits=None)
func round(t *py.Thread, number, ndigits py.Value) (py.Value, error) { return t.Round(number, ndigits) }

// Return the hash of an object.
//
//krait:func builtins.hash(obj, /)
func hash(t *py.Thread, v py.Value) (int64, error) { return t.Hash(v) }

// Return an integer that no other live object shares.
//
//krait:func builtins.id(obj, /)
func id(v py.Value) py.Value { return py.ID(v) }

// Return the number of items in a container.
//
//krait:func builtins.len(obj, /)
func length(t *py.Thread, v py.Value) (int, error) { return t.Len(v) }

// Return whether an object is an instance of a class, or of any in a tuple or union.
//
//krait:func builtins.isinstance(obj, class_or_tuple, /)
func isinstance(t *py.Thread, v, class py.Value) (bool, error) { return t.IsInstance(v, class) }

// Return whether a class derives from another, or from any in a tuple or union.
//
//krait:func builtins.issubclass(cls, class_or_tuple, /)
func issubclass(t *py.Thread, derived, class py.Value) (bool, error) {
	return t.IsSubclass(derived, class)
}

func attributeName(t *py.Thread, name py.Value) (*py.Str, error) {
	s, err := t.AttrName(name)
	if err != nil {
		return nil, err
	}
	return py.InternStr(s), nil
}

// Return the named attribute of an object, or the default if it has none.
//
//krait:func builtins.getattr(object, name, default=?, /)
func getattr(t *py.Thread, obj, name, fallback py.Value) (py.Value, error) {
	attr, err := attributeName(t, name)
	if err != nil {
		return py.Value{}, err
	}
	if fallback.IsZero() {
		return t.GetAttr(obj, attr)
	}
	if v, err := t.LookupAttr(obj, attr); err != nil || !v.IsZero() {
		return v, err
	}
	return fallback, nil
}

// Return whether an object has the named attribute.
//
//krait:func builtins.hasattr(obj, name, /)
func hasattr(t *py.Thread, obj, name py.Value) (bool, error) {
	attr, err := attributeName(t, name)
	if err != nil {
		return false, err
	}
	v, err := t.LookupAttr(obj, attr)
	return !v.IsZero(), err
}

// Assign the named attribute of an object.
//
//krait:func builtins.setattr(obj, name, value, /)
func setattr(t *py.Thread, obj, name, v py.Value) error {
	attr, err := attributeName(t, name)
	if err != nil {
		return err
	}
	return t.SetAttr(obj, attr, v)
}

// Delete the named attribute of an object.
//
//krait:func builtins.delattr(obj, name, /)
func delattr(t *py.Thread, obj, name py.Value) error {
	attr, err := attributeName(t, name)
	if err != nil {
		return err
	}
	return t.DelAttr(obj, attr)
}

// Enter the debugger, by calling sys.breakpointhook.
//
//krait:func builtins.breakpoint(*args, **kws)
func breakpoint(t *py.Thread, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	hook, err := vm.ThreadOf(t).RequireSys("breakpointhook")
	if err != nil {
		return py.Value{}, err
	}
	return t.CallKw(hook, args, kwnames)
}
