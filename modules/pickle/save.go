package pickle

import (
	"encoding/binary"
	"fmt"
	"math"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// save writes an object, or its persistent ID.
func (w *writer) save(obj py.Value) error {
	if len(w.out)-w.flushed >= frameTarget {
		w.endFrame()
		if err := w.flush(); err != nil {
			return err
		}
		if err := w.t.Interp.Runtime.Poll(w.t); err != nil {
			return err
		}
	}
	if !w.persistentID.IsZero() {
		if id, err := w.t.Call(w.persistentID, obj); err != nil {
			return err
		} else if !id.IsNone() {
			return w.savePersistent(id)
		}
	}
	return w.saveItself(obj)
}

func (w *writer) savePersistent(id py.Value) error {
	if w.bin != 0 {
		err := w.saveItself(id)
		w.emit(opBinPersID)
		return err
	}
	text, err := w.t.Str(id)
	if err != nil {
		return err
	} else if !text.IsASCII() {
		return picklingError(w.t, asciiIDs)
	}
	w.emitLine(opPersID, text.S)
	return nil
}

const asciiIDs = "persistent IDs in protocol 0 must be ASCII strings"

func (w *writer) saveItself(obj py.Value) error {
	switch typ := obj.Type(); {
	case typ == py.IntType:
		return w.saveInt(obj)
	case typ == py.FloatType && w.bin == 0:
		w.emitLine(opFloat, py.FloatRepr(obj.Float()))
	case typ == py.FloatType:
		w.out = binary.BigEndian.AppendUint64(append(w.out, opBinFloat), math.Float64bits(obj.Float()))
	case typ == py.BoolType && w.protocol < 2:
		w.emit(opInt, '0', '0'+byte(obj.Int()), '\n')
	case obj == py.True:
		w.emit(opTrue)
	case obj == py.False:
		w.emit(opFalse)
	case obj.IsNone():
		w.emit(opNone)
	default:
		if index, ok := w.memo[obj.P]; ok {
			w.recall(index)
		} else if typ == py.StrType {
			return w.saveStr(py.Cast[py.Str](obj))
		} else {
			return w.saveCompound(obj)
		}
	}
	return nil
}

func (w *writer) saveInt(v py.Value) error {
	switch n := int(v.Int()); {
	case !v.IsInt() || n != int(int32(n)):
		return w.saveLong(v)
	case w.bin == 0:
		w.emitLine(opInt, strconv.Itoa(n))
	case n == int(uint8(n)):
		w.emit(opBinInt1, byte(n))
	case n == int(uint16(n)):
		w.emitNumber(opBinInt2, n, 2)
	default:
		w.emitNumber(opBinInt, n, 4)
	}
	return nil
}

func (w *writer) saveLong(v py.Value) error {
	if w.protocol < 2 {
		digits, err := py.IntText(w.t, v, 10)
		w.emitLine(opLong, digits+"L")
		return err
	}
	data, err := encodeLong(w.t, v)
	if len(data) <= math.MaxUint8 {
		w.emit(opLong1, byte(len(data)))
	} else {
		w.emitNumber(opLong4, len(data), 4)
	}
	w.emit(data...)
	return err
}

// saveStr relies on a str's own text being UTF-8 with "surrogatepass".
func (w *writer) saveStr(s *py.Str) (err error) {
	switch {
	case w.bin == 0:
		w.emitLine(opUnicode, escapeLine(s.S))
	case w.protocol < 4:
		err = emitCounted(w, s.S, 0, opUnicode4, opUnicode8)
	default:
		err = emitCounted(w, s.S, opUnicode1, opUnicode4, opUnicode8)
	}
	w.remember(s.Value())
	return err
}

// escapeLine is the encoding raw-unicode-escape, with more escapes for what
// would end a line of protocol 0 or be misread in it.
func escapeLine(s string) string {
	var b []byte
	for _, r := range py.Runes(s) {
		switch {
		case r > 0xff:
			b = py.AppendEscape(b, r)
		case strings.ContainsRune("\\\x00\n\r\x1a", r):
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = append(b, byte(r))
		}
	}
	return string(b)
}

func (w *writer) saveBytes(obj py.Value) error {
	data := py.Cast[py.Bytes](obj).B
	if w.protocol >= 3 {
		err := emitCounted(w, data, opBytes1, opBytes4, opBytes8)
		w.remember(obj)
		return err
	} else if len(data) == 0 {
		return w.saveCall(obj, py.BytesType.Value())
	}
	encode, err := w.t.ImportAttr("_codecs", "encode")
	if err != nil {
		return err
	}
	return w.saveCall(obj, encode, py.Latin1Str(data).Value(), py.Intern("latin1").Value())
}

func (w *writer) saveByteArray(obj py.Value) error {
	data := py.Cast[py.Bytes](obj).B
	if w.protocol >= 5 {
		err := emitCounted(w, data, 0, 0, opByteArray8)
		w.remember(obj)
		return err
	} else if len(data) == 0 {
		return w.saveCall(obj, py.ByteArrayType.Value())
	}
	return w.saveCall(obj, py.ByteArrayType.Value(), py.NewBytes(data))
}

// saveBuffer writes a PickleBuffer, or leaves it to the buffer callback.
func (w *writer) saveBuffer(obj py.Value) error {
	if w.protocol < 5 {
		return picklingError(w.t, "PickleBuffer can only be pickled with protocol >= 5")
	}
	raw, err := w.t.CallMethod(obj, py.Intern("raw"))
	if py.IsError(err, py.BufferError) {
		return picklingError(w.t, "PickleBuffer can not be pickled when pointing to a non-contiguous buffer")
	} else if err != nil {
		return err
	}
	buffer, err := w.t.AsBuffer(raw)
	inBand := true
	if err == nil && !w.bufferCallback.IsNone() {
		inBand, err = w.t.Satisfies(w.bufferCallback, obj)
	}
	switch {
	case err != nil:
	case !inBand && buffer.ReadOnly:
		w.emit(opNextBuffer, opReadOnlyBuffer)
	case !inBand:
		w.emit(opNextBuffer)
	case buffer.ReadOnly:
		err = emitCounted(w, buffer.Bytes, opBytes1, opBytes4, opBytes8)
		w.remember(obj)
	default:
		err = emitCounted(w, buffer.Bytes, 0, 0, opByteArray8)
		w.remember(obj)
	}
	return err
}

// saveCompound writes an object that may have parts.
func (w *writer) saveCompound(obj py.Value) error {
	if err := w.t.Enter(" while pickling an object"); err != nil {
		return err
	}
	defer w.t.Leave()
	typ := obj.Type()
	if w.fast != 0 && (typ == py.ListType || typ == py.DictType || typ == py.SetType) {
		if w.open[obj.P] {
			return w.t.Errorf(py.ValueError, "fast mode: can't pickle cyclic objects including object type %s at %#x", typ.Name, py.Address(obj))
		} else if w.open == nil {
			w.open = map[*py.Header]bool{}
		}
		w.open[obj.P] = true
		defer delete(w.open, obj.P)
	}
	switch typ {
	case py.BytesType:
		return w.saveBytes(obj)
	case py.ByteArrayType:
		return w.saveByteArray(obj)
	case py.TupleType:
		return w.saveTuple(py.Cast[py.Tuple](obj))
	case py.ListType:
		return w.saveList(py.Cast[py.List](obj))
	case py.DictType:
		return w.saveDict(py.Cast[py.Dict](obj))
	case py.SetType, py.FrozenSetType:
		return w.saveSet(obj)
	}
	return w.saveObject(obj)
}
