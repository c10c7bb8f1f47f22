// Package marshal is module marshal.
//
// Data passes to and from CPython. Code objects do not: theirs hold CPython's
// bytecode, and krait's have a tag of their own.
package marshal

import py "github.com/krait-lang/krait/objects"

// Module is marshal.
//
//krait:module marshal
var Module = &py.ModuleDef{Name: "marshal", Doc: "Built-in values and code objects as bytes.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.Add("version", py.Int(5))
	return nil
}

// The byte that starts each value.
const (
	tagEnd           = '0' // of a dict
	tagNone          = 'N'
	tagFalse         = 'F'
	tagTrue          = 'T'
	tagStopIteration = 'S'
	tagEllipsis      = '.'
	tagInt           = 'i'
	tagLong          = 'l'
	tagFloat         = 'g'
	tagComplex       = 'y'
	tagBytes         = 's'
	tagStr           = 'u'
	tagTuple         = '('
	tagSmallTuple    = ')'
	tagList          = '['
	tagDict          = '{'
	tagSet           = '<'
	tagFrozenSet     = '>'
	tagSlice         = ':'
	tagCode          = 'k'
	tagReference     = 'r'

	referenced = 0x80 // added to the tag of a value that tagReference may name later
)

const (
	maxDepth  = 2000
	digitBits = 15 // of a tagLong
)

// Return a value as bytes.
//
//krait:func marshal.dumps(value, version=5, /, *, allow_code=True)
func dumps(t *py.Thread, value py.Value, version int, allowCode bool) (py.Value, error) {
	w := writer{t: t, allowCode: allowCode}
	if version >= 3 {
		w.seen = map[py.Value]int{}
	}
	if err := w.value(value, 0); err != nil {
		return py.Value{}, err
	}
	return py.NewBytes(w.out), nil
}

// Write a value to a binary file.
//
//krait:func marshal.dump(value, file, version=5, /, *, allow_code=True)
func dump(t *py.Thread, value, file py.Value, version int, allowCode bool) (py.Value, error) {
	data, err := dumps(t, value, version, allowCode)
	if err != nil {
		return py.Value{}, err
	}
	return t.CallMethod(file, py.Intern("write"), data)
}

// Return the value that some bytes start with.
//
//krait:func marshal.loads(bytes, /, *, allow_code=True)
func loads(t *py.Thread, data []byte, allowCode bool) (py.Value, error) {
	return read(t, allowCode, func(n int) (taken []byte, _ error) {
		n = min(n, len(data))
		taken, data = data[:n], data[n:]
		return taken, nil
	})
}

// Read one value from a binary file.
//
//krait:func marshal.load(file, /, *, allow_code=True)
func load(t *py.Thread, file py.Value, allowCode bool) (py.Value, error) {
	return read(t, allowCode, func(n int) ([]byte, error) {
		data, err := t.CallMethod(file, py.Intern("read"), py.Int(n))
		if err != nil {
			return nil, err
		}
		return t.AsBytes(data)
	})
}
