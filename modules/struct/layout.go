package pystruct

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// layout is a compiled format. It never changes.
type layout struct {
	format            string
	runs              []run
	size, values      int
	native, bigEndian bool
}

// run is count fields of one kind, side by side.
type run struct {
	code                byte
	offset, size, count int
}

var errTooLong = errors.New("total struct size too long")

func compile(format string) (*layout, error) {
	if strings.Contains(format, "\x00") {
		return nil, errors.New("embedded null character")
	}
	l := &layout{format: format, native: true}
	if format != "" && strings.Contains("@=<>!", format[:1]) {
		l.native, l.bigEndian = format[0] == '@', format[0] == '>' || format[0] == '!'
		format = format[1:]
	}
	for {
		if format = strings.TrimLeft(format, " \t\n\v\f\r"); format == "" {
			return l, nil
		}
		rest, count := strings.TrimLeft(format, "0123456789"), 1
		if digits := format[:len(format)-len(rest)]; digits != "" {
			var err error
			if count, err = strconv.Atoi(digits); err != nil {
				return nil, errTooLong
			}
		}
		if rest == "" {
			return nil, errors.New("repeat count given without format specifier")
		}
		if err := l.add(rest[0], count); err != nil {
			return nil, err
		}
		format = rest[1:]
	}
}

func (l *layout) add(code byte, count int) error {
	size := py.ScalarSize(code)
	alignment := size
	switch {
	case code == 'x' || code == 's' || code == 'p':
		size, alignment = 1, 1
	case code == 'F' || code == 'D':
		alignment = py.ScalarSize(code | 0x20)
		size = 2 * alignment
	case size == 0 || !l.native && (code == 'n' || code == 'N' || code == 'P'):
		return errors.New("bad char in struct format")
	case !l.native && (code == 'l' || code == 'L'):
		size = 4
	}
	if l.native {
		l.size += -l.size & (alignment - 1)
	}
	if l.size < 0 || count > (math.MaxInt-l.size)/size {
		return errTooLong
	}
	r := run{code, l.size, size, count}
	l.size += size * count
	switch code {
	case 'x':
		return nil
	case 's', 'p':
		r.size, r.count = count, 1
	}
	l.runs = append(l.runs, r)
	if l.values += r.count; l.values < 0 {
		return errTooLong
	}
	return nil
}

func (l *layout) unpack(b []byte) *py.Tuple {
	tuple := py.MakeTuple(l.values)
	values := tuple.Items()[:0]
	for _, r := range l.runs {
		for k := range r.count {
			values = append(values, l.load(r.code, b[r.offset+k*r.size:][:r.size]))
		}
	}
	return tuple
}

func (l *layout) load(code byte, field []byte) py.Value {
	switch code {
	case 'p':
		if len(field) > 0 {
			field = field[1:min(1+int(field[0]), len(field))]
		}
		fallthrough
	case 's':
		return py.NewBytes(bytes.Clone(field))
	case 'F', 'D':
		half := len(field) / 2
		return py.NewComplex(complex(l.load(code|0x20, field[:half]).Float(), l.load(code|0x20, field[half:]).Float()))
	}
	if l.bigEndian {
		field = append(make([]byte, 0, 8), field...)
		slices.Reverse(field)
	}
	return py.LoadScalar(code, field)
}

// pack writes values into b, which is zeroed.
func (l *layout) pack(t *py.Thread, b []byte, values []py.Value) error {
	for _, r := range l.runs {
		for k, v := range values[:r.count] {
			if err := l.store(t, r.code, b[r.offset+k*r.size:][:r.size], v); err != nil {
				return err
			}
		}
		values = values[r.count:]
	}
	return nil
}

func (l *layout) storeBits(field []byte, raw uint64) {
	if py.StoreScalar(field, raw); l.bigEndian {
		slices.Reverse(field)
	}
}

func (l *layout) store(t *py.Thread, code byte, field []byte, v py.Value) error {
	switch code {
	case 'c', 's', 'p':
		return storeBytes(t, code, field, v)
	case '?':
		truth, err := t.Truth(v)
		l.storeBits(field, py.Bool(truth).Bits)
		return err
	case 'e', 'f', 'd':
		x, err := t.AsFloat(v)
		if err != nil {
			return structError(t, "required argument is not a float")
		}
		return l.storeFloat(t, code, field, x)
	case 'F', 'D':
		z, err := t.AsComplex(v)
		if err != nil {
			return structError(t, "required argument is not a complex")
		}
		half := len(field) / 2
		for i, part := range [...]float64{real(z), imag(z)} {
			if err := l.storeFloat(t, code|0x20, field[i*half:][:half], part); err != nil && !l.native {
				return err
			}
		}
		return nil
	}
	return l.storeInt(t, code, field, v)
}

func (l *layout) storeFloat(t *py.Thread, code byte, field []byte, x float64) error {
	raw, ok := py.FloatScalar(code, x)
	if l.storeBits(field, raw); !ok {
		return t.Errorf(py.OverflowError, "float too large to pack with %c format", code)
	}
	return nil
}

func (l *layout) storeInt(t *py.Thread, code byte, field []byte, v py.Value) error {
	if !py.HasIndex(v) {
		return structError(t, "required argument is not an integer")
	}
	switch n, err := t.Index(v); {
	case err != nil:
		return err
	case py.ScalarFits(code, len(field), n) || code == 'P' && n.IsInt():
		l.storeBits(field, n.Bits)
		return nil
	case code == 'P':
		return structError(t, "int too large to convert")
	}
	low, high := py.ScalarRange(code, len(field))
	return structError(t, "'%c' format requires %d <= number <= %d", code, low, high)
}

func storeBytes(t *py.Thread, code byte, field []byte, v py.Value) error {
	isBytes := v.Type().IsSubtype(py.BytesType)
	switch {
	case code == 'c' && (!isBytes || len(py.Cast[py.Bytes](v).B) != 1):
		return structError(t, "char format requires a bytes object of length 1")
	case !isBytes && !v.Type().IsSubtype(py.ByteArrayType):
		return structError(t, "argument for '%c' must be a bytes object", code)
	case code != 'p':
		copy(field, py.Cast[py.Bytes](v).B)
	case len(field) > 0:
		field[0] = byte(min(copy(field[1:], py.Cast[py.Bytes](v).B), 255))
	}
	return nil
}
