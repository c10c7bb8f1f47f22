package pickle

import (
	"encoding/binary"
	"math"
	"slices"
	"strconv"

	py "github.com/krait-lang/krait/objects"
)

// A writer is the state of one dump.
type writer struct {
	*Pickler
	t *py.Thread

	// What the program has supplied. Each may be zero.
	persistentID, reducerOverride, dispatchTable py.Value

	out     []byte
	flushed int                 // how much of out is finished: the current frame starts there
	open    map[*py.Header]bool // in fast mode, the objects that are being written
}

const (
	frameTarget = 64 << 10
	frameLeast  = 4 // a shorter frame is not worth its header
)

func (w *writer) dump(obj py.Value) error {
	if w.protocol >= 2 {
		w.emit(opProto, byte(w.protocol))
		w.flushed = len(w.out)
	}
	if err := w.save(obj); err != nil {
		return err
	}
	w.emit(opStop)
	w.endFrame()
	return w.flush()
}

func (w *writer) emit(b ...byte) { w.out = append(w.out, b...) }

// emitNumber writes an opcode and its operand of size bytes.
func (w *writer) emitNumber(op byte, n, size int) {
	end := len(w.out) + 1 + size
	w.out = binary.LittleEndian.AppendUint64(append(w.out, op), uint64(n))[:end]
}

// emitLine writes an opcode and its operand in text.
func (w *writer) emitLine(op byte, text string) {
	w.out = append(append(append(w.out, op), text...), '\n')
}

// endFrame puts a header before what has been written since the last frame.
func (w *writer) endFrame() {
	if size := len(w.out) - w.flushed; w.protocol >= 4 && size >= frameLeast {
		header := [9]byte{opFrame}
		binary.LittleEndian.PutUint64(header[1:], uint64(size))
		w.out = slices.Insert(w.out, w.flushed, header[:]...)
	}
	w.flushed = len(w.out)
}

// flush passes the output, in which no frame is open, to the file if there is one.
func (w *writer) flush() (err error) {
	if w.flushed = len(w.out); !w.write.IsZero() {
		_, err = w.t.Call(w.write, py.NewBytes(w.out))
		w.out, w.flushed = nil, 0
	}
	return err
}

// emitCounted writes data after the first opcode that can hold its length, in
// one, four or eight bytes. An opcode of zero is not available.
func emitCounted[T string | []byte](w *writer, data T, op1, op4, op8 byte) error {
	large := len(data) >= frameTarget
	if large { // it goes between frames, so that a reader need not copy it twice
		w.endFrame()
	}
	switch n := len(data); {
	case op1 != 0 && n <= math.MaxUint8:
		w.emit(op1, byte(n))
	case op4 != 0 && n <= math.MaxUint32:
		w.emitNumber(op4, n, 4)
	case w.protocol >= 4:
		w.emitNumber(op8, n, 8)
	default:
		return w.t.Errorf(py.OverflowError, "serializing an object larger than 4 GiB requires pickle protocol 4 or higher")
	}
	if !large {
		w.out = append(py.Grow(w.out, len(data)), data...)
		return nil
	}
	if err := w.flush(); err != nil {
		return err
	}
	w.out = append(py.Grow(w.out, len(data)), data...)
	return w.flush()
}

// remember enters the object that has just been written in the memo.
func (w *writer) remember(obj py.Value) {
	if w.fast != 0 {
		return
	}
	index := len(w.memo)
	w.memo[obj.P] = index
	if w.protocol >= 4 {
		w.emit(opMemoize)
	} else {
		w.emitIndex(index, opPut, opBinPut, opLongBinPut)
	}
}

func (w *writer) recall(index int) { w.emitIndex(index, opGet, opBinGet, opLongBinGet) }

func (w *writer) emitIndex(index int, text, op1, op4 byte) {
	switch {
	case w.bin == 0:
		w.emitLine(text, strconv.Itoa(index))
	case index <= math.MaxUint8:
		w.emit(op1, byte(index))
	default:
		w.emitNumber(op4, index, 4)
	}
}

// finish ends an object that is built from parts that are written first. If it
// was among its own parts it exists by now, and they are discarded.
func (w *writer) finish(obj py.Value, build, discard []byte) {
	if index, ok := w.memo[obj.P]; ok {
		w.emit(discard...)
		w.recall(index)
	} else {
		w.emit(build...)
		w.remember(obj)
	}
}

// note says in an error which part of whole it came from.
func (w *writer) note(err error, whole py.Value, format string, args ...any) error {
	if err == nil || py.IsError(err, py.RecursionError) {
		return err
	}
	return w.t.AddNote(err, "when serializing %s "+format, append([]any{whole.Type().FullName()}, args...)...)
}
