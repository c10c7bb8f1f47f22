// Package pickle is _pickle: the writer and the reader of the pickle format.
// The writer picks the opcodes that CPython picks, so that the two give the same
// bytes for objects that share their parts in the same way.
package pickle

import (
	"math/big"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Module is _pickle.
//
//krait:module _pickle
var Module = &py.ModuleDef{Name: "_pickle", Doc: "Writing and reading pickles.", Init: initModule}

const highestProtocol = 5

func initModule(t *py.Thread, m *py.Module) error {
	m.AddTypes(PicklerType, UnpicklerType)
	m.Add("_HIGHEST_PROTOCOL", py.Int(highestProtocol))
	m.Add("_opcodes", opcodeDict().Value())
	buffer, err := bufferClass(t)
	if err != nil {
		return err
	}
	m.Add("PickleBuffer", buffer)
	if err := t.AddException(m, "_pickle.PickleError", py.ExceptionType); err != nil {
		return err
	}
	base, _ := py.AsType(m.Dict.GetString("PickleError"))
	if err := t.AddException(m, "_pickle.PicklingError", base); err != nil {
		return err
	}
	return t.AddException(m, "_pickle.UnpicklingError", base)
}

func bufferClass(t *py.Thread) (py.Value, error) {
	return t.ImportAttr("_pickle_buffer", "PickleBuffer")
}

func picklingError(t *py.Thread, format string, args ...any) error {
	message, err := t.Sprintf(format, args...)
	if err != nil {
		return err
	}
	return t.ModuleErrorf("_pickle", "PicklingError", "%s", message)
}

func unpicklingError(t *py.Thread, format string, args ...any) error {
	return t.ModuleErrorf("_pickle", "UnpicklingError", format, args...)
}

// during returns err as raised while context was being handled.
func during(context, err error) error {
	if e, ok := err.(*py.Exception); ok {
		e.Context, _ = context.(*py.Exception)
	}
	return err
}

// Write a pickle of obj to a binary file.
//
//krait:func _pickle.dump(obj, file, protocol=None, *, fix_imports=True, buffer_callback=None)
func dump(t *py.Thread, obj, file, protocol py.Value, fixImports bool, callback py.Value) error {
	var p Pickler
	if err := p.init(t, file, protocol, fixImports, callback); err != nil {
		return err
	}
	return (&writer{Pickler: &p, t: t}).dump(obj)
}

// Return a pickle of obj.
//
//krait:func _pickle.dumps(obj, protocol=None, *, fix_imports=True, buffer_callback=None)
func dumps(t *py.Thread, obj, protocol py.Value, fixImports bool, callback py.Value) ([]byte, error) {
	var p Pickler
	if err := p.configure(t, protocol, fixImports, callback); err != nil {
		return nil, err
	}
	w := writer{Pickler: &p, t: t}
	err := w.dump(obj)
	return w.out, err
}

// Read one pickle from a binary file.
//
//krait:func _pickle.load(file, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func load(t *py.Thread, file py.Value, fixImports bool, encoding, errors string, buffers py.Value) (py.Value, error) {
	var u Unpickler
	if err := u.init(t, file, fixImports, encoding, errors, buffers); err != nil {
		return py.Value{}, err
	}
	return (&machine{Unpickler: &u, t: t}).run()
}

// Return the object in a pickle.
//
//krait:func _pickle.loads(data, /, *, fix_imports=True, encoding='ASCII', errors='strict', buffers=None)
func loads(t *py.Thread, data []byte, fixImports bool, encoding, errors string, buffers py.Value) (py.Value, error) {
	var u Unpickler
	if err := u.configure(t, fixImports, encoding, errors, buffers); err != nil {
		return py.Value{}, err
	}
	return (&machine{Unpickler: &u, t: t, data: data}).run()
}

// Return x in two's complement, least significant byte first, in as few bytes as possible.
//
//krait:func _pickle._encode_long(x)
func encodeLong(t *py.Thread, x py.Value) ([]byte, error) {
	n, err := t.Index(x)
	if err != nil || py.IntSign(n) == 0 {
		return nil, err
	}
	magnitude, fill := py.BigOf(n), byte(0)
	if magnitude.Sign() < 0 {
		magnitude, fill = new(big.Int).Not(magnitude), 0xff
	}
	b := magnitude.FillBytes(make([]byte, magnitude.BitLen()/8+1))
	slices.Reverse(b)
	for i := range b {
		b[i] ^= fill
	}
	return b, nil
}

// Invert encode_long.
//
//krait:func _pickle._decode_long(data)
func decodeLong(data []byte) py.Value {
	if len(data) <= 8 {
		unused := 64 - 8*len(data)
		return py.Int(int64(littleEndian(data)) << unused >> unused)
	}
	b := slices.Clone(data)
	slices.Reverse(b)
	n := py.NewBig(new(big.Int).SetBytes(b))
	if b[0] >= 0x80 {
		n = py.IntSub(n, py.IntLShift(py.Int(1), 8*len(b)))
	}
	return n
}

func littleEndian(b []byte) (n uint64) {
	for i, c := range b {
		n |= uint64(c) << (8 * i)
	}
	return n
}
