package pyio

import (
	"slices"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

func (f *TextIO) unread() string { return f.decoded[f.next:] }

func (f *TextIO) take(size int) string {
	f.next += size
	return f.decoded[f.next-size : f.next]
}

func (f *TextIO) discardDecoded() { f.decoded, f.next, f.snapshot = "", 0, nil }

func (f *TextIO) prepareToRead(t *py.Thread) error {
	if err := f.checkOpen(t); err != nil {
		return err
	} else if f.decoder == nil {
		return unsupported(t, "not readable")
	}
	return f.push(t)
}

// readBuffer calls a method of the buffer that returns data.
func (f *TextIO) readBuffer(t *py.Thread, method string, args ...py.Value) ([]byte, error) {
	v, err := f.forward(t, method, args...)
	switch {
	case err != nil:
		return nil, err
	case v.IsNone():
		return nil, t.Errorf(py.BlockingIOError, "Read returned None.")
	case v.Type().Buffer == nil:
		return nil, t.Errorf(py.TypeError, "underlying %s() should have returned a bytes-like object, not '%s'", method, v.Type().Name)
	}
	return t.AsBytes(v)
}

func (f *TextIO) readInput(t *py.Thread) ([]byte, error) {
	if b := f.direct; b != nil {
		_, _, err := b.ahead(t, "read of")
		return b.take(f.chunkSize), err
	}
	method := "read1"
	if read1, err := t.LookupAttr(f.buffer, py.Intern(method)); err != nil {
		return nil, err
	} else if read1.IsZero() {
		method = "read"
	}
	return f.readBuffer(t, method, py.Int(f.chunkSize))
}

// readChunk replaces the decoded text with the next, which may be empty, and
// reports whether the input has ended.
func (f *TextIO) readChunk(t *py.Thread) (ended bool, err error) {
	f.discardDecoded()
	var before decoderState
	telling := f.seekable && !f.iterating
	if telling {
		if before, err = f.decoder.state(t); err != nil {
			return true, err
		}
	}
	input, err := f.readInput(t)
	if err != nil {
		return true, err
	}
	if telling {
		f.snapshot = &decoderState{slices.Concat(before.pending, input), before.flags}
	}
	f.decoded, err = f.decoder.decode(t, input, len(input) == 0)
	f.next = 0
	return len(input) == 0 && f.decoded == "" || err != nil, err
}

//krait:method TextIOWrapper.read(size=-1, /)
func textRead(t *py.Thread, f *TextIO, size py.Value) (*py.Str, error) {
	limit, err := optionalSize(t, size)
	if err == nil {
		err = f.prepareToRead(t)
	}
	if err != nil {
		return nil, err
	} else if limit >= 0 {
		return f.gather(t, limit, false)
	}
	input, err := f.readBuffer(t, "read")
	if err != nil {
		return nil, err
	}
	rest, err := f.decoder.decode(t, input, true)
	s := py.NewStr(f.unread() + rest)
	f.discardDecoded()
	return s, err
}

// gather consumes limit characters, if that is not negative, or up to the end of a line.
func (f *TextIO) gather(t *py.Thread, limit int, line bool) (*py.Str, error) {
	var text []byte
	for {
		s, complete := f.unread(), false
		if line {
			end := f.newline.lineEnd(s)
			if f.newline.text == "\r\n" && len(text) > 0 && text[len(text)-1] == '\r' && strings.HasPrefix(s, "\n") {
				end = 1
			}
			if complete = end >= 0; complete {
				s = s[:end]
			}
		}
		if limit >= 0 {
			size, count := skipChars(s, limit)
			s, limit = s[:size], limit-count
		}
		f.take(len(s))
		if complete = complete || limit == 0; complete && text == nil {
			return py.CopyText(s), nil
		} else if text = py.AppendText(text, s); complete {
			return py.AdoptStr(text), nil
		}
		if ended, err := f.readChunk(t); ended {
			return py.AdoptStr(text), err
		}
	}
}

// ReadLine returns the next line with its ending, or "" at the end of the file.
func (f *TextIO) ReadLine(t *py.Thread) (*py.Str, error) {
	if end := f.newline.lineEnd(f.unread()); end >= 0 && f.isDirect() {
		return py.CopyText(f.take(end)), nil
	}
	if err := f.prepareToRead(t); err != nil {
		return nil, err
	}
	return f.gather(t, -1, true)
}

// Input returns the next line without its newline, or nil at the end of the file.
func (f *TextIO) Input(t *py.Thread) (*py.Str, error) {
	if end := f.newline.lineEnd(f.unread()); end >= 0 && f.isDirect() {
		return py.CopyText(strings.TrimSuffix(f.take(end), "\n")), nil
	}
	line, err := f.ReadLine(t)
	if err != nil || line.N == 0 {
		return nil, err
	}
	return line.Sub(strings.TrimSuffix(line.S, "\n")), nil
}

//krait:method TextIOWrapper.readline(size=-1, /)
func textReadLine(t *py.Thread, f *TextIO, limit int) (*py.Str, error) {
	if limit < 0 {
		return f.ReadLine(t)
	}
	if err := f.prepareToRead(t); err != nil {
		return nil, err
	}
	return f.gather(t, limit, true)
}

//krait:slot TextIOWrapper.Next
func textNext(t *py.Thread, f *TextIO) (line py.Value, err error) {
	if f.iterating = true; f.Type != textType {
		line, err = baseNext(t, f.Value())
	} else if s, readErr := f.ReadLine(t); readErr != nil || s.N == 0 {
		err = readErr
	} else {
		return s.Value(), nil
	}
	if line.IsZero() && err == nil {
		f.iterating, f.snapshot = false, nil
	}
	return line, err
}
