package pyio

import (
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//krait:method TextIOWrapper.write(text, /)
func textWrite(t *py.Thread, f *TextIO, s *py.Str) (int, error) { return s.N, f.WriteStr(t, s) }

// canAppend reports whether size bytes of UTF-8 can be written by appending them to pending.
func (f *TextIO) canAppend(size int) bool {
	return f.verbatim && len(f.pending)+size < f.chunkSize && !f.lineBuffering && !f.writeThrough && f.isDirect()
}

// WriteValue writes str(v).
func (f *TextIO) WriteValue(t *py.Thread, v py.Value) error {
	switch {
	case v.Type() == py.StrType:
		return f.WriteStr(t, py.Cast[py.Str](v))
	case v.IsInt() && f.canAppend(20):
		f.pending = strconv.AppendInt(f.pending, v.Int(), 10)
		f.enlist()
		return nil
	case v.IsFloat() && f.canAppend(32):
		f.pending = py.AppendFloatRepr(f.pending, v.Float())
		f.enlist()
		return nil
	}
	s, err := t.Str(v)
	if err != nil {
		return err
	}
	return f.WriteStr(t, s)
}

// WriteStr writes s.
func (f *TextIO) WriteStr(t *py.Thread, s *py.Str) error {
	if f.canAppend(len(s.S)) && !s.HasSurrogates() {
		if len(s.S) == 1 {
			f.pending = append(f.pending, s.S[0])
		} else {
			f.pending = append(f.pending, s.S...)
		}
		f.enlist()
		return nil
	}
	if err := f.checkOpen(t); err != nil {
		return err
	} else if !f.writable {
		return unsupported(t, "not writable")
	}
	endsLine := f.lineBuffering && strings.ContainsAny(s.S, "\r\n")
	b, err := f.encode(t, s)
	if err != nil {
		return err
	}
	if len(b) >= f.chunkSize {
		if err = f.push(t); err == nil {
			err = f.writeBuffer(t, b)
		}
	} else if f.pending = append(f.pending, b...); endsLine || f.writeThrough || len(f.pending) >= f.chunkSize {
		err = f.push(t)
	}
	if f.enlist(); err == nil && endsLine {
		err = f.flushBuffer(t)
	}
	if err != nil || f.decoder == nil {
		return err
	}
	f.discardDecoded()
	return f.decoder.reset(t)
}

func (f *TextIO) encode(t *py.Thread, s *py.Str) ([]byte, error) {
	if f.newline.rewrites() {
		s = py.NewStr(strings.ReplaceAll(s.S, "\n", f.newline.text))
	}
	if f.encoder.IsZero() {
		return t.Encode(s, f.encoding, f.errors)
	}
	v, err := call(t, f.encoder, "encode", s.Value())
	if err != nil {
		return nil, err
	} else if !v.Type().IsSubtype(py.BytesType) {
		return nil, t.Errorf(py.TypeError, "encoder should return a bytes object, not '%s'", v.Type().Name)
	}
	return py.Cast[py.Bytes](v).B, nil
}

// resetEncoder prepares to write at the start of the file, where a codec may
// put a byte order mark, or elsewhere.
func (f *TextIO) resetEncoder(t *py.Thread, atStart bool) error {
	switch {
	case f.encoder.IsZero():
		return nil
	case atStart:
		return run(t, f.encoder, "reset")
	}
	return run(t, f.encoder, "setstate", py.Int(0))
}

// push gives the pending bytes to the buffer. Other threads may write meanwhile.
func (f *TextIO) push(t *py.Thread) error {
	b := f.pending
	if len(b) == 0 {
		return nil
	}
	f.pending = nil
	err := f.writeBuffer(t, b)
	if f.pending == nil && f.direct != nil {
		f.pending = b[:0]
	}
	return err
}

func (f *TextIO) writeBuffer(t *py.Thread, b []byte) (err error) {
	if f.direct != nil {
		_, err = bufferedWrite(t, f.direct, b)
	} else {
		_, err = f.forward(t, "write", py.NewBytes(b))
	}
	return err
}

func (f *TextIO) flushBuffer(t *py.Thread) error {
	if f.direct != nil {
		return bufferedFlush(t, f.direct)
	}
	_, err := f.forward(t, "flush")
	return err
}

// Flush writes out everything that has been written.
//
//krait:method TextIOWrapper.flush()
func (f *TextIO) Flush(t *py.Thread) error {
	if err := f.checkOpen(t); err != nil {
		return err
	}
	f.iterating = false
	if err := f.push(t); err != nil {
		return err
	}
	return f.flushBuffer(t)
}

// flushUnclosed flushes on behalf of a program that may have dropped the stream.
func (f *TextIO) flushUnclosed(t *py.Thread) error {
	if closed, err := isClosed(t, f.buffer); closed || err != nil || len(f.pending) == 0 {
		return nil
	}
	if err := f.push(t); err != nil {
		return err
	}
	return f.flushBuffer(t)
}

// owed is the buffer whose flush FlushLater has put off, or nil.
var owed *Buffered

// FlushLater is the flush of standard output that input() does. A program that
// prints a line for each line it reads would make a system call for every one,
// so the flush waits until the process next reads, writes or starts anything.
func (f *TextIO) FlushLater(t *py.Thread) error {
	if !f.isDirect() || f.lineBuffering || owed != nil && owed != f.direct {
		return f.Flush(t)
	}
	err := f.push(t)
	owed = f.direct
	return err
}

// FlushOwed completes FlushLater. Like input(), it ignores a failure, which
// leaves the data in the buffer.
func FlushOwed(t *py.Thread) {
	if b := owed; b != nil {
		if owed = nil; b.isIdle() {
			_ = bufferedFlush(t, b)
		}
	}
}

// WritesThrough reports whether each write goes straight to the buffer or the file.
func (f *TextIO) WritesThrough() bool { return f.writeThrough }
