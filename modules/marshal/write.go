package marshal

import (
	"encoding/binary"
	"math"
	"math/big"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

type writer struct {
	t         *py.Thread
	allowCode bool
	seen      map[py.Value]int // the containers written so far, or nil in versions without references
	out       []byte
}

func (w *writer) int32(n int) { w.out = binary.LittleEndian.AppendUint32(w.out, uint32(n)) }

func (w *writer) floats(tag byte, xs ...float64) {
	w.out = append(w.out, tag)
	for _, x := range xs {
		w.out = binary.LittleEndian.AppendUint64(w.out, math.Float64bits(x))
	}
}

func (w *writer) counted(tag byte, n int) {
	w.out = append(w.out, tag)
	w.int32(n)
}

func (w *writer) blob(tag byte, data []byte) {
	w.counted(tag, len(data))
	w.out = append(w.out, data...)
}

func (w *writer) integer(n *big.Int) {
	if n.BitLen() < 32 {
		w.counted(tagInt, int(n.Int64()))
		return
	}
	magnitude, digits := new(big.Int).Abs(n), (n.BitLen()+digitBits-1)/digitBits
	w.counted(tagLong, digits*n.Sign())
	for i := range digits {
		var digit uint16
		for bit := range digitBits {
			digit |= uint16(magnitude.Bit(i*digitBits+bit)) << bit
		}
		w.out = binary.LittleEndian.AppendUint16(w.out, digit)
	}
}

func singletons() map[byte]py.Value {
	return map[byte]py.Value{
		tagNone: py.None, tagFalse: py.False, tagTrue: py.True,
		tagStopIteration: py.StopIteration.Value(), tagEllipsis: py.Ellipsis,
	}
}

func (w *writer) value(v py.Value, depth int) error {
	switch v.Type() {
	case py.IntType:
		w.integer(py.BigOf(v))
	case py.FloatType:
		w.floats(tagFloat, v.Float())
	case py.ComplexType:
		z, _ := w.t.AsComplex(v) // cannot fail for a complex
		w.floats(tagComplex, real(z), imag(z))
	case py.StrType:
		w.blob(tagStr, []byte(py.Cast[py.Str](v).S))
	case py.TupleType:
		return w.container(tagTuple, v, depth)
	case py.ListType:
		return w.container(tagList, v, depth)
	case py.SetType:
		return w.container(tagSet, v, depth)
	case py.FrozenSetType:
		return w.container(tagFrozenSet, v, depth)
	case py.DictType:
		return w.container(tagDict, v, depth)
	case py.SliceType:
		return w.container(tagSlice, v, depth)
	case vm.CodeType:
		if !w.allowCode {
			return w.t.Errorf(py.ValueError, "unmarshalling code objects is disallowed")
		}
		code := py.Cast[vm.Code](v)
		if code.HasObjects {
			return w.t.Errorf(py.ValueError, "unmarshallable object")
		}
		w.blob(tagCode, bc.Marshal(code.Code))
		w.blob(tagStr, []byte(code.Filename))
	default:
		return w.other(v)
	}
	return nil
}

func (w *writer) other(v py.Value) error {
	for tag, singleton := range singletons() {
		if v == singleton {
			w.out = append(w.out, tag)
			return nil
		}
	}
	data, err := w.t.AsBytes(v)
	if err != nil {
		return w.t.Errorf(py.ValueError, "unmarshallable object")
	}
	w.blob(tagBytes, data)
	return nil
}

func (w *writer) container(tag byte, v py.Value, depth int) (err error) {
	if depth >= maxDepth {
		return w.t.Errorf(py.ValueError, "object too deeply nested to marshal")
	}
	if index, ok := w.seen[v]; ok {
		w.counted(tagReference, index)
		return nil
	}
	if w.out = append(w.out, tag); w.seen != nil {
		w.out[len(w.out)-1] |= referenced
		w.seen[v] = len(w.seen)
	}
	var items []py.Value
	switch tag {
	case tagDict:
		for key, item := range py.Cast[py.Dict](v).All() {
			items = append(items, key, item)
		}
	case tagSlice:
		s := py.Cast[py.Slice](v)
		items = []py.Value{s.Start, s.Stop, s.Step}
	default:
		items, err = w.t.Collect(v)
		w.int32(len(items))
	}
	for i := 0; i < len(items) && err == nil; i++ {
		err = w.value(items[i], depth+1)
	}
	if tag == tagDict {
		w.out = append(w.out, tagEnd)
	}
	return err
}
