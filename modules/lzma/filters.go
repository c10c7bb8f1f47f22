package lzma

import (
	"encoding/binary"
	"math"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// The filters from filterX86 to filterSPARC convert the branches of machine code.
const (
	filterDelta, filterX86, filterSPARC = 3, 4, 9
	filterLZMA1, filterLZMA2            = 1<<62 + 1, 0x21
	endOfChain                          = -1
	maxFilters                          = 4
)

// options has room for the options of any filter, whose fields that matter here all have 32 bits.
type options [32]uint32

// Where lzma_options_lzma has the fields that Python's properties hold.
const dictSize, literalContext, literalPosition, position = 0, 5, 6, 7

// optionIndex returns where a filter's options have the named field, or -1.
func optionIndex(id int, name string) int {
	switch {
	case id == filterDelta && name == "dist":
		return 1
	case id >= filterX86 && id <= filterSPARC && name == "start_offset":
		return 0
	case id == filterLZMA1 || id == filterLZMA2:
		for i, field := range [...]string{dictSize: "dict_size", literalContext: "lc", "lp", "pb", "mode", "nice_len", "mf", "depth"} {
			if field == name && field != "" {
				return i
			}
		}
	}
	return -1
}

// A chain starts with C's array of lzma_filter, which points into the rest of it.
type chain struct {
	filters [maxFilters + 1]struct {
		id      int
		options uintptr
	}
	options [maxFilters]options
}

// address is valid while the caller keeps c alive. A chain is always on the heap.
func (c *chain) address() uintptr { return uintptr(unsafe.Pointer(c)) }

// presetChain returns the filters that a preset stands for.
func presetChain(format int, preset py.Value) py.Value {
	spec := py.NewDict()
	if spec.SetString("id", py.Int(filterLZMA2)); format == formatAlone {
		spec.SetString("id", py.Int(filterLZMA1))
	}
	if !preset.IsNone() {
		spec.SetString("preset", preset)
	}
	return py.NewTuple(spec.Value()).Value()
}

// parseChain is not inlined, so that the chain is never on a stack, which may move.
//
//go:noinline
func parseChain(t *py.Thread, filters py.Value) (*chain, error) {
	specs, err := t.Collect(filters)
	if err != nil {
		return nil, err
	} else if len(specs) > maxFilters {
		return nil, lzmaError(t, "Too many filters - liblzma supports a maximum of %d", maxFilters)
	}
	c := &chain{}
	for i, spec := range specs {
		if c.filters[i].id, err = c.options[i].parse(t, spec); err != nil {
			return nil, err
		}
		c.filters[i].options = uintptr(unsafe.Pointer(&c.options[i]))
	}
	c.filters[len(specs)].id = endOfChain
	return c, nil
}

func asUint32(t *py.Thread, v py.Value) (uint32, error) {
	n, err := t.AsInt(v)
	if err == nil && (n < 0 || n > math.MaxUint32) {
		err = t.Errorf(py.OverflowError, "Value too large for uint32_t type")
	}
	return uint32(n), err
}

// parse reads the specifier of a filter, and returns its ID.
func (o *options) parse(t *py.Thread, spec py.Value) (id int, err error) {
	fields := py.NewDict()
	if spec.Type().Lookup(py.Intern("keys")).IsZero() {
		return 0, t.Errorf(py.TypeError, "Filter specifier must be a dict or dict-like object")
	} else if err := t.DictMerge(fields, spec); err != nil {
		return 0, err
	}
	given := fields.DeleteStr(py.Intern("id"))
	if given.IsZero() {
		return 0, t.Errorf(py.ValueError, `Filter specifier must have an "id" entry`)
	} else if id, err = t.AsInt(given); err != nil {
		return 0, err
	}
	kind := "BCJ"
	switch {
	case id == filterLZMA1 || id == filterLZMA2:
		kind = "LZMA"
		preset, err := asUint32(t, fields.DeleteStr(py.Intern("preset")).Or(py.Int(defaultPreset)))
		if err != nil {
			return 0, err
		} else if call("lzma_preset", uintptr(unsafe.Pointer(o)), uintptr(preset)) != 0 {
			return 0, lzmaError(t, "Invalid compression preset: %d", preset)
		}
	case id == filterDelta:
		kind, o[optionIndex(id, "dist")] = "delta", 1
	case id < filterX86 || id > filterSPARC:
		return 0, t.Errorf(py.ValueError, "Invalid filter ID: %d", id)
	}
	for key, v := range fields.All() {
		name, ok := py.AsStr(key)
		if ok = ok && optionIndex(id, name.S) >= 0; ok {
			o[optionIndex(id, name.S)], err = asUint32(t, v)
		}
		if !ok || err != nil {
			return 0, t.Errorf(py.ValueError, "Invalid filter specifier for %s filter", kind)
		}
	}
	return id, nil
}

// The next two serve zipfile, whose entries start with the properties of an LZMA1 filter.

//krait:func _lzma._encode_filter_properties(filter, /)
func encodeProperties(t *py.Thread, spec py.Value) ([]byte, error) {
	c, err := parseChain(t, py.NewTuple(spec).Value())
	if err != nil {
		return nil, err
	} else if c.filters[0].id != filterLZMA1 {
		return nil, lzmaError(t, "Invalid or unsupported options")
	}
	o := &c.options[0]
	return binary.LittleEndian.AppendUint32([]byte{byte((o[position]*5+o[literalPosition])*9 + o[literalContext])}, o[dictSize]), nil
}

//krait:func _lzma._decode_filter_properties(filter_id, encoded_props, /)
func decodeProperties(t *py.Thread, id int, b []byte) (*py.Dict, error) {
	if id != filterLZMA1 || len(b) != 5 {
		return nil, lzmaError(t, "Invalid or unsupported options")
	}
	spec := py.NewDict()
	spec.SetString("id", py.Int(id))
	spec.SetString("lc", py.Int(int(b[0]%9)))
	spec.SetString("lp", py.Int(int(b[0]/9%5)))
	spec.SetString("pb", py.Int(int(b[0]/45)))
	spec.SetString("dict_size", py.Int(int(binary.LittleEndian.Uint32(b[1:]))))
	return spec, nil
}
