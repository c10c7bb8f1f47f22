package marshal

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/big"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A reader keeps its first error, after which everything reads as zero or None.
type reader struct {
	t          *py.Thread
	allowCode  bool
	take       func(n int) ([]byte, error)
	singletons map[byte]py.Value
	references []py.Value
	err        error
}

func read(t *py.Thread, allowCode bool, take func(int) ([]byte, error)) (py.Value, error) {
	r := reader{t: t, allowCode: allowCode, take: take, singletons: singletons()}
	v := r.value(0)
	return v, r.err
}

func (r *reader) check(v py.Value, err error) py.Value {
	if r.err == nil {
		r.err = err
	}
	if r.err != nil {
		return py.None
	}
	return v
}

func (r *reader) bad(what string) py.Value {
	return r.check(py.None, r.t.Errorf(py.ValueError, "bad marshal data (%s)", what))
}

func (r *reader) bytes(n int) (data []byte) {
	if r.err == nil {
		if data, r.err = r.take(n); r.err == nil && len(data) != n {
			r.err = r.t.Errorf(py.EOFError, "EOF read where object expected")
		}
	}
	return data
}

// unsigned reads an integer of up to 8 bytes.
func (r *reader) unsigned(size int) uint64 {
	var word [8]byte
	copy(word[:], r.bytes(size))
	return binary.LittleEndian.Uint64(word[:])
}

func (r *reader) int32() int { return int(int32(r.unsigned(4))) }

func (r *reader) count() int {
	n := r.int32()
	if n < 0 {
		r.bad("size out of range")
	}
	return max(n, 0)
}

func (r *reader) float() float64 { return math.Float64frombits(r.unsigned(8)) }

func (r *reader) value(depth int) py.Value { return r.tagged(byte(r.unsigned(1)), depth) }

func (r *reader) tagged(tag byte, depth int) py.Value {
	if depth > maxDepth {
		return r.check(py.None, r.t.Errorf(py.ValueError, "recursion limit exceeded"))
	}
	// A container is registered before its items are read, as they may refer to it.
	register := func(v py.Value) py.Value { return v }
	if tag&referenced != 0 {
		slot := len(r.references)
		r.references = append(r.references, py.Value{})
		register = func(v py.Value) py.Value {
			r.references[slot] = v
			return v
		}
	}
	switch tag &^= referenced; tag {
	case tagList:
		list := py.NewList()
		register(list.Value())
		r.items(r.count(), depth, list.Append)
		return list.Value()
	case tagDict:
		dict := py.NewDict()
		register(dict.Value())
		for next := byte(r.unsigned(1)); next != tagEnd && r.err == nil; next = byte(r.unsigned(1)) {
			key, item := r.tagged(next, depth+1), r.value(depth+1)
			r.check(py.None, dict.Set(r.t, key, item))
		}
		return dict.Value()
	case tagTuple, tagSmallTuple, tagSet, tagFrozenSet, tagSlice:
		return register(r.collection(tag, depth))
	}
	return register(r.leaf(tag, depth))
}

func (r *reader) items(n, depth int, add func(py.Value)) {
	for ; n > 0 && r.err == nil; n-- {
		add(r.value(depth + 1))
	}
}

func (r *reader) collection(tag byte, depth int) py.Value {
	n, class := 3, py.TupleType
	switch tag {
	case tagSmallTuple:
		n = int(r.unsigned(1))
	case tagTuple:
		n = r.count()
	case tagSet:
		n, class = r.count(), py.SetType
	case tagFrozenSet:
		n, class = r.count(), py.FrozenSetType
	}
	list := py.NewList()
	if r.items(n, depth, list.Append); tag == tagSlice && r.err == nil {
		return r.check(r.t.Call(py.SliceType.Value(), list.Values()...))
	}
	return r.check(r.t.Call(class.Value(), list.Value()))
}

func (r *reader) leaf(tag byte, depth int) py.Value {
	switch tag {
	case tagInt:
		return py.Int(r.int32())
	case tagLong:
		return r.long()
	case tagFloat:
		return py.Float(r.float())
	case tagComplex:
		return py.NewComplex(complex(r.float(), r.float()))
	case tagBytes:
		return py.NewBytes(bytes.Clone(r.bytes(r.count())))
	case tagStr, 't', 'a', 'A': // CPython also marks strings as interned or ASCII
		return r.text(r.count())
	case 'z', 'Z': // and as short
		return r.text(int(r.unsigned(1)))
	case tagCode:
		return r.code(depth)
	case 'c':
		return r.bad("code compiled for CPython")
	case tagReference:
		if i := r.count(); i < len(r.references) && !r.references[i].IsZero() {
			return r.references[i]
		}
		return r.bad("invalid reference")
	}
	if v, ok := r.singletons[tag]; ok {
		return v
	}
	return r.bad("unknown type code")
}

func (r *reader) text(size int) py.Value {
	s, err := r.t.Decode(r.bytes(size), "utf-8", "surrogatepass")
	return r.check(py.OrNone(s), err)
}

func (r *reader) long() py.Value {
	count := r.int32()
	data, n := r.bytes(2*max(count, -count)), new(big.Int)
	for i := len(data)/2 - 1; i >= 0; i-- {
		digit := binary.LittleEndian.Uint16(data[2*i:])
		for bit := range digitBits {
			n.SetBit(n, i*digitBits+bit, uint(digit>>bit&1))
		}
	}
	if count < 0 {
		n.Neg(n)
	}
	return py.NewBig(n)
}

func (r *reader) code(depth int) py.Value {
	if !r.allowCode {
		return r.check(py.None, r.t.Errorf(py.ValueError, "unmarshalling code objects is disallowed"))
	}
	data := bytes.Clone(r.bytes(r.count()))
	filename, ok := py.AsStr(r.value(depth + 1))
	if !ok {
		return r.bad("code without a file name")
	}
	compiled, err := bc.Unmarshal(data, filename.S)
	if err == nil {
		err = bc.Verify(compiled)
	}
	if err != nil {
		return r.bad(err.Error())
	}
	code, err := vm.ThreadOf(r.t).Admit(compiled)
	return r.check(py.OrNone(code), err)
}
