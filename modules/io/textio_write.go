package pyio

import (
	"bytes"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

//krait:method TextIOWrapper.write(text, /)
func textWrite(t *py.Thread, f *TextIO, s *py.Str) (int, error) { return s.N, f.WriteStr(t, s) }

// canAppend reports whether UTF-8 can be written by appending it to pending.
func (f *TextIO) canAppend() bool { return f.verbatim && f.isDirect() }

// appendText appends a short str that needs no encoding, or reports that s is not one.
func appendText(b []byte, s *py.Str) ([]byte, bool) {
	if len(s.S) == 1 {
		return append(b, s.S[0]), true
	} else if len(s.S) >= textChunkSize || s.HasSurrogates() {
		return b, false
	}
	return append(b, s.S...), true
}

// AppendLine takes all that a call of print writes, and reports whether it could:
// the values must be numbers and strs. EndWrite must follow.
func (f *TextIO) AppendLine(values []py.Value, sep, end *py.Str) bool {
	b, ok := f.pending, f.canAppend() && sep.Type == py.StrType && end.Type == py.StrType
	for i := 0; ok && i < len(values); i++ {
		if i > 0 {
			if b, ok = appendText(b, sep); !ok {
				break
			}
		}
		switch v := values[i]; {
		case v.IsInt():
			b = strconv.AppendInt(b, v.Int(), 10)
		case v.IsFloat():
			b = py.AppendFloatRepr(b, v.Float())
		case v.Type() == py.StrType:
			b, ok = appendText(b, py.Cast[py.Str](v))
		default:
			ok = false
		}
	}
	if ok {
		if b, ok = appendText(b, end); ok {
			f.pending = b
		}
	}
	return ok
}

// EndWrite passes on what has been appended to pending, if that is due.
func (f *TextIO) EndWrite(t *py.Thread) error {
	endsLine := f.lineBuffering && bytes.ContainsAny(f.pending, "\r\n")
	if f.noteWrite(t); !endsLine && !f.writeThrough && len(f.pending) < f.chunkSize {
		return nil
	}
	if err := f.push(t); err != nil || !endsLine {
		return err
	}
	return f.flushBuffer(t)
}

// WriteValue writes str(v).
func (f *TextIO) WriteValue(t *py.Thread, v py.Value) error {
	s, err := t.Str(v)
	if err != nil {
		return err
	}
	return f.WriteStr(t, s)
}

// WriteStr writes s.
func (f *TextIO) WriteStr(t *py.Thread, s *py.Str) error {
	if f.canAppend() {
		var ok bool
		if f.pending, ok = appendText(f.pending, s); ok {
			return f.EndWrite(t)
		}
	}
	if err := f.checkOpen(t); err != nil {
		return err
	} else if !f.writable {
		return unsupported(t, "not writable")
	}
	b, err := f.encode(t, s)
	switch {
	case err != nil:
	case len(b) < f.chunkSize || f.lineBuffering:
		f.pending = append(f.pending, b...)
		err = f.EndWrite(t)
	default:
		if err = f.push(t); err == nil {
			err = f.writeBuffer(t, b)
		}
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
	if f.pending == nil && f.file != nil {
		f.pending = b[:0]
	}
	return err
}

func (f *TextIO) writeBuffer(t *py.Thread, b []byte) (err error) {
	if f.direct != nil {
		_, err = bufferedWrite(t, f.direct, b)
	} else if f.file != nil {
		for n := 0; len(b) > 0 && n >= 0 && err == nil; b = b[max(0, n):] {
			n, err = f.file.write(t, b)
		}
	} else {
		_, err = f.forward(t, "write", py.NewBytes(b))
	}
	return err
}

func (f *TextIO) flushBuffer(t *py.Thread) error {
	if f.direct != nil {
		return bufferedFlush(t, f.direct)
	} else if f.file != nil {
		return nil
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
	if !f.isDirect() || f.direct == nil || f.lineBuffering || owed != nil && owed != f.direct {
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
