package array

// Conversions to and from lists, bytes, text, files and pickles.

import (
	"bytes"
	"encoding/binary"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//krait:method array.tolist()
func (a *Array) toList(t *py.Thread) (*py.List, error) {
	l := py.NewList()
	for i := range a.N {
		v, err := a.load(t, i)
		if err != nil {
			return nil, err
		}
		l.Append(v)
	}
	return l, nil
}

//krait:method array.fromlist(list, /)
func (a *Array) fromList(t *py.Thread, v py.Value) error {
	l, ok := py.As[py.List](v, py.ListType)
	if !ok {
		return t.Errorf(py.TypeError, "arg must be list")
	}
	added := a.with(nil)
	for i, n := 0, l.Len(); i < n; i++ {
		if err := added.append(t, l.At(i)); err != nil {
			return err
		}
		if l.Len() != n {
			return t.Errorf(py.RuntimeError, "list changed size during iteration")
		}
	}
	return a.extend(t, added.Value())
}

//krait:method array.tobytes()
func (a *Array) toBytes() []byte { return bytes.Clone(a.bytes()) }

//krait:method array.frombytes(buffer, /)
func (a *Array) fromBytes(t *py.Thread, v py.Value) error {
	switch buffer, err := t.AsBuffer(v); {
	case err != nil:
		return err
	case buffer.ItemSize != 1:
		return t.Errorf(py.TypeError, "a bytes-like object is required")
	case len(buffer.Bytes)%a.size != 0:
		return t.Errorf(py.ValueError, "bytes length not a multiple of item size")
	default:
		return a.replace(t, a.N, a.N, buffer.Bytes)
	}
}

func (a *Array) needText(t *py.Thread, method string) error {
	if !isText(a.Code) {
		return t.Errorf(py.ValueError, "%s() may only be called on unicode type arrays ('u' or 'w')", method)
	}
	return nil
}

func runesOf(s string) (runes []rune) {
	for _, r := range py.Runes(s) {
		runes = append(runes, r)
	}
	return runes
}

//krait:method array.tounicode()
func (a *Array) toUnicode(t *py.Thread) (string, error) {
	if err := a.needText(t, "tounicode"); err != nil {
		return "", err
	}
	var text strings.Builder
	for i := range a.N {
		char, err := a.load(t, i)
		if err != nil {
			return "", err
		}
		text.WriteString(py.Cast[py.Str](char).S)
	}
	return text.String(), nil
}

//krait:method array.fromunicode(ustr, /)
func (a *Array) fromUnicode(t *py.Thread, text string) error {
	if err := a.needText(t, "fromunicode"); err != nil {
		return err
	}
	var items []byte
	for _, r := range runesOf(text) {
		items = binary.LittleEndian.AppendUint32(items, uint32(r))
	}
	return a.replace(t, a.N, a.N, items)
}

//krait:method array.tofile(f, /)
func (a *Array) toFile(t *py.Thread, f py.Value) error {
	const block = 1 << 16
	for i := 0; i < len(a.bytes()); i += block {
		part := a.bytes()[i:min(i+block, len(a.bytes()))]
		if _, err := t.CallMethod(f, py.Intern("write"), py.NewBytes(bytes.Clone(part))); err != nil {
			return err
		}
	}
	return nil
}

//krait:method array.fromfile(f, n, /)
func (a *Array) fromFile(t *py.Thread, f py.Value, n int) error {
	if n < 0 {
		return t.Errorf(py.ValueError, "negative count")
	}
	if err := t.CheckSize(n, a.size); err != nil {
		return err
	}
	data, err := t.CallMethod(f, py.Intern("read"), py.Int(n*a.size))
	if err != nil {
		return err
	}
	b, ok := py.As[py.Bytes](data, py.BytesType)
	if !ok {
		return t.Errorf(py.TypeError, "read() didn't return bytes")
	}
	if err = a.fromBytes(t, data); err == nil && len(b.B) != n*a.size {
		return t.Errorf(py.EOFError, "read() didn't return enough bytes")
	}
	return err
}

// machineFormats lists the typecode of each format number in a pickle. From 2
// on they come in pairs, little-endian first. U is UTF-16.
const machineFormats = "BbHHhhIIiiLLllffddUUww"

func machineFormat(code byte) int {
	return strings.Index(machineFormats, strings.NewReplacer("q", "l", "Q", "L", "u", "w").Replace(string(rune(code))))
}

//krait:method array.__reduce_ex__(value, /)
func (a *Array) reduce(t *py.Thread, protocol int) (*py.Tuple, error) {
	state, err := t.LookupAttr(a.Value(), py.Intern("__dict__"))
	if err != nil {
		return nil, err
	}
	if state.IsZero() {
		state = py.None
	}
	if protocol < 3 {
		items, err := a.toList(t)
		if err != nil {
			return nil, err
		}
		return py.NewTuple(a.Type.Value(), py.NewTuple(py.String(a.typecode()), items.Value()).Value(), state), nil
	}
	rebuild, err := t.ImportAttr("array", "_array_reconstructor")
	args := py.NewTuple(a.Type.Value(), py.String(a.typecode()), py.Int(machineFormat(a.Code)), py.NewBytes(a.toBytes()))
	return py.NewTuple(rebuild, args.Value(), state), err
}

//krait:func array._array_reconstructor(arraytype, typecode, mformat_code, items, /)
func reconstruct(t *py.Thread, class, typecode py.Value, format int, items py.Value) (*Array, error) {
	typ, isType := py.AsType(class)
	code, err := parseTypecode(t, typecode, "_array_reconstructor() argument 2")
	switch {
	case err != nil:
		return nil, err
	case !isType:
		return nil, t.Errorf(py.TypeError, "first argument must be a type object, not %s", class.Type().Name)
	case !typ.IsSubtype(ArrayType):
		return nil, t.Errorf(py.TypeError, "%s is not a subtype of array.array", typ.Name)
	case !strings.ContainsRune(typecodes, code):
		return nil, t.Errorf(py.ValueError, "second argument must be a valid type code")
	case format < 0 || format >= len(machineFormats):
		return nil, t.Errorf(py.ValueError, "third argument must be a valid machine format code.")
	case !items.Type().IsSubtype(py.BytesType):
		return nil, t.Errorf(py.TypeError, "fourth argument should be bytes, not %s", items.Type().Name)
	}
	stored, bigEndian := machineFormats[format], format > 1 && format%2 == 1
	switch {
	case stored == 'U':
		text, err := t.Decode(py.Cast[py.Bytes](items).B, [...]string{"utf-16-le", "utf-16-be"}[format%2], "surrogatepass")
		if err != nil {
			return nil, err
		}
		a := alloc(typ, byte(code))
		return a, a.initialize(t, text.Value())
	case machineFormats[machineFormat(byte(code))] == stored:
		stored = byte(code)
	}
	a := alloc(typ, stored)
	if err = a.fromBytes(t, items); bigEndian {
		a.byteswap()
	}
	if err != nil || stored == byte(code) || code != 'f' && code != 'd' {
		return a, err // integers keep the size that they were stored with
	}
	converted := alloc(typ, byte(code))
	return converted, converted.appendAll(t, a.Value())
}
