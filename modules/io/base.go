package pyio

import (
	"bytes"
	"cmp"

	py "github.com/krait-lang/krait/objects"
)

// IOBase is an instance of one of the abstract streams, and the start of every other.
type IOBase struct {
	py.Header
	dict   *py.Dict
	closed bool
}

const streamFlags = py.Subclassable | py.Weakrefable

//krait:type IOBase
var (
	ioBaseType       = &py.Type{Name: "_io._IOBase", Flags: streamFlags, Doc: "The base of all streams."}
	rawBaseType      = &py.Type{Name: "_io._RawIOBase", Base: ioBaseType, Flags: streamFlags, Doc: "The base of unbuffered binary streams."}
	bufferedBaseType = &py.Type{Name: "_io._BufferedIOBase", Base: ioBaseType, Flags: streamFlags, Doc: "The base of buffered binary streams."}
	textBaseType     = &py.Type{Name: "_io._TextIOBase", Base: ioBaseType, Flags: streamFlags, Doc: "The base of text streams."}
)

//krait:new _IOBase(*args, **kwargs)
//krait:new _RawIOBase(*args, **kwargs)
//krait:new _BufferedIOBase(*args, **kwargs)
//krait:new _TextIOBase(*args, **kwargs)
func baseNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *IOBase { return py.Alloc[IOBase](typ) }

func init() { ioBaseType.Slots.Dict = baseDict }

func baseDict(self py.Value) **py.Dict { return &py.Cast[IOBase](self).dict }

//krait:slot _IOBase.Del
func baseDel(t *py.Thread, self py.Value) error {
	if closed, err := isClosed(t, self); closed || err != nil {
		return nil // a stream that cannot say was never initialised
	}
	return run(t, self, "close")
}

//krait:getter _IOBase.closed
func baseClosed(b *IOBase) bool { return b.closed }

//krait:method _IOBase.close()
func baseClose(t *py.Thread, b *IOBase) error {
	if b.closed {
		return nil
	}
	err := run(t, b.Value(), "flush")
	b.closed = true
	return err
}

//krait:method _IOBase.flush()
func baseFlush(t *py.Thread, b *IOBase) error {
	if b.closed {
		return errClosed(t)
	}
	return nil
}

//krait:method _IOBase._checkClosed()
func checkOpen(t *py.Thread, self py.Value) error {
	closed, err := isClosed(t, self)
	if closed {
		return errClosed(t)
	}
	return err
}

// require raises unless the stream's method, such as readable, says yes.
func require(t *py.Thread, stream py.Value, ability string) error {
	able, err := ask(t, stream, ability)
	if err == nil && !able {
		return unsupported(t, "File or stream is not "+ability+".")
	}
	return err
}

//krait:method _IOBase._checkReadable()
func checkReadable(t *py.Thread, self py.Value) error { return require(t, self, "readable") }

//krait:method _IOBase._checkWritable()
func checkWritable(t *py.Thread, self py.Value) error { return require(t, self, "writable") }

//krait:method _IOBase._checkSeekable()
func checkSeekable(t *py.Thread, self py.Value) error { return require(t, self, "seekable") }

//krait:method _IOBase.readable()
//krait:method _IOBase.writable()
//krait:method _IOBase.seekable()
func baseUnable(py.Value) bool { return false }

//krait:method _IOBase.isatty()
func baseIsatty(t *py.Thread, self py.Value) (bool, error) { return false, checkOpen(t, self) }

//krait:method _IOBase.__enter__()
//krait:slot _IOBase.Iter
func baseSelf(t *py.Thread, self py.Value) (py.Value, error) { return self, checkOpen(t, self) }

//krait:method _IOBase.__exit__(*exc_info)
func baseExit(t *py.Thread, self py.Value, _ []py.Value) (py.Value, error) {
	return call(t, self, "close")
}

//krait:method _IOBase.tell()
func baseTell(t *py.Thread, self py.Value) (py.Value, error) {
	return call(t, self, "seek", py.Int(0), py.Int(1))
}

//krait:method _IOBase.seek(offset, whence=0, /)
func baseSeek(t *py.Thread, _ py.Value, _, _ int) error { return unsupported(t, "seek") }

//krait:method _IOBase.truncate(size=None, /)
func baseTruncate(t *py.Thread, _, _ py.Value) error { return unsupported(t, "truncate") }

//krait:method _IOBase.fileno()
func baseFileno(t *py.Thread, _ py.Value) error { return unsupported(t, "fileno") }

//krait:method _BufferedIOBase.detach()
//krait:method _TextIOBase.detach()
func baseDetach(t *py.Thread, _ py.Value) error { return unsupported(t, "detach") }

//krait:method _BufferedIOBase.read(size=-1, /)
//krait:method _TextIOBase.read(size=-1, /)
func baseRead(t *py.Thread, _, _ py.Value) error { return unsupported(t, "read") }

//krait:method _BufferedIOBase.read1(size=-1, /)
func baseRead1(t *py.Thread, _, _ py.Value) error { return unsupported(t, "read1") }

//krait:method _TextIOBase.readline(size=-1, /)
func textBaseReadLine(t *py.Thread, _, _ py.Value) error { return unsupported(t, "readline") }

//krait:method _BufferedIOBase.write(b, /)
//krait:method _TextIOBase.write(s, /)
func baseWrite(t *py.Thread, _, _ py.Value) error { return unsupported(t, "write") }

//krait:method _RawIOBase.readinto(buffer, /)
//krait:method _RawIOBase.write(b, /)
func rawBaseMissing(t *py.Thread, _, _ py.Value) error { return t.Raise(py.NotImplementedError) }

//krait:getter _TextIOBase.encoding
//krait:getter _TextIOBase.errors
//krait:getter _TextIOBase.newlines
func textBaseUnknown(py.Value) py.Value { return py.None }

// readBytes calls a method that must return bytes or, where nothing is ready, None.
func readBytes(t *py.Thread, stream py.Value, method string, args ...py.Value) (b []byte, ready bool, err error) {
	v, err := call(t, stream, method, args...)
	if err != nil || v.IsNone() {
		return nil, false, err
	}
	data, ok := py.As[py.Bytes](v, py.BytesType)
	if !ok {
		return nil, false, t.Errorf(py.TypeError, "%s() should return bytes", method)
	}
	return data.B, true, nil
}

// bytesOrNone returns what was read, or None if that is nothing because nothing was ready.
func bytesOrNone(b []byte, ready bool, err error) (py.Value, error) {
	if !ready && len(b) == 0 {
		return py.None, err
	}
	return py.NewBytes(b), err
}

//krait:method _IOBase.readline(size=-1, /)
func baseReadLine(t *py.Thread, self, size py.Value) (line []byte, err error) {
	limit, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	peek, err := t.LookupAttr(self, py.Intern("peek"))
	for err == nil && len(line) != limit && !bytes.HasSuffix(line, []byte("\n")) {
		var ahead []byte
		if !peek.IsZero() {
			if ahead, _, err = readBytes(t, self, "peek", py.Int(1)); err != nil {
				return nil, err
			}
		}
		n, _ := lineSize(ahead, limit-len(line))
		piece, _, err := readBytes(t, self, "read", py.Int(max(1, n)))
		if len(piece) == 0 {
			return line, err
		}
		line = py.Append(line, piece...)
	}
	return line, err
}

// lineSize returns how much of b belongs to its first line, which ends at a
// newline or after limit bytes unless that is negative, and whether it ended.
func lineSize(b []byte, limit int) (n int, complete bool) {
	if 0 <= limit && limit <= len(b) {
		b, complete = b[:limit], true
	}
	if i := bytes.IndexByte(b, '\n'); i >= 0 {
		return i + 1, true
	}
	return len(b), complete
}

//krait:slot _IOBase.Next
func baseNext(t *py.Thread, self py.Value) (py.Value, error) {
	line, err := call(t, self, "readline")
	if err != nil {
		return py.Value{}, err
	}
	if n, err := t.Len(line); n == 0 {
		return py.Value{}, err
	}
	return line, nil
}

//krait:method _IOBase.readlines(hint=-1, /)
func baseReadLines(t *py.Thread, self, hintValue py.Value) (*py.List, error) {
	hint, err := optionalSize(t, hintValue)
	if err != nil || hint <= 0 {
		lines := py.NewList()
		if err == nil {
			err = t.ListExtend(lines, self)
		}
		return lines, err
	}
	lines := py.NewList()
	it, err := t.Iter(self)
	for err == nil && (hint > 0 || hint == 0 && !self.Type().IsSubtype(bytesIOType)) {
		var line py.Value
		if line, err = t.Next(it); err != nil || line.IsZero() {
			break
		}
		lines.Append(line)
		var n int
		n, err = t.Len(line)
		hint -= n
	}
	return lines, err
}

//krait:method _IOBase.writelines(lines, /)
func baseWriteLines(t *py.Thread, self, lines py.Value) error {
	if err := checkOpen(t, self); err != nil {
		return err
	}
	write := py.Intern("write")
	return t.Each(lines, func(line py.Value) error {
		_, err := t.CallMethod(self, write, line)
		return err
	})
}

// readIntoPython fills part of b with stream.readinto. It returns -1 if nothing is ready.
func readIntoPython(t *py.Thread, stream py.Value, b []byte) (int, error) {
	view := py.NewMemoryView(py.None, py.Buffer{Bytes: b, Format: "B", ItemSize: 1})
	return transferResult(t, stream, "readinto", view.Value(), len(b))
}

// transferResult calls a raw stream's readinto or write and checks the count.
func transferResult(t *py.Thread, raw py.Value, method string, buffer py.Value, size int) (int, error) {
	v, err := call(t, raw, method, buffer)
	for py.IsError(err, py.InterruptedError) {
		v, err = call(t, raw, method, buffer)
	}
	if err != nil || v.IsNone() {
		return -1, err
	}
	n, err := t.AsInt(v)
	if err != nil {
		failure := t.Errorf(py.OSError, "raw %s() failed", method).(*py.Exception)
		failure.Cause, _ = err.(*py.Exception)
		return 0, failure
	} else if n < 0 || n > size {
		return 0, t.Errorf(py.OSError, "raw %s() returned invalid length %d (should have been between 0 and %d)", method, n, size)
	}
	return n, nil
}

//krait:method _RawIOBase.read(size=-1, /)
func rawBaseRead(t *py.Thread, self py.Value, size int) (py.Value, error) {
	if size < 0 {
		return call(t, self, "readall")
	}
	if err := t.CheckSize(size, 1); err != nil {
		return py.Value{}, err
	}
	b := make([]byte, size)
	count, err := call(t, self, "readinto", py.NewByteArray(b))
	if err != nil || count.IsNone() {
		return count, err
	}
	n, err := t.AsInt(count)
	if err != nil || n < 0 || n > size {
		return py.Value{}, cmp.Or(err, t.Errorf(py.ValueError, "readinto returned %d outside buffer size %d", n, size))
	}
	return py.NewBytes(bytes.Clone(b[:n])), nil
}

//krait:method _RawIOBase.readall()
func rawBaseReadAll(t *py.Thread, self py.Value) (py.Value, error) {
	var all []byte
	for {
		piece, ready, err := readBytes(t, self, "read", py.Int(defaultBufferSize))
		if len(piece) == 0 {
			return bytesOrNone(all, ready, err)
		}
		all = py.Append(all, piece...)
	}
}

//krait:method _BufferedIOBase.readinto(buffer, /)
func bufferedBaseReadInto(t *py.Thread, self, buffer py.Value) (int, error) {
	return copyRead(t, self, "read", buffer)
}

//krait:method _BufferedIOBase.readinto1(buffer, /)
func bufferedBaseReadInto1(t *py.Thread, self, buffer py.Value) (int, error) {
	return copyRead(t, self, "read1", buffer)
}

func copyRead(t *py.Thread, self py.Value, method string, buffer py.Value) (int, error) {
	dst, err := t.AsWritable(buffer, "readinto")
	if err != nil {
		return 0, err
	}
	src, _, err := readBytes(t, self, method, py.Int(len(dst)))
	if len(src) > len(dst) {
		return 0, t.Errorf(py.ValueError, "read() returned too much data: %d bytes requested, %d returned", len(dst), len(src))
	}
	return copy(dst, src), err
}

//krait:method FileIO.__getstate__()
//krait:method BufferedReader.__getstate__()
//krait:method BufferedWriter.__getstate__()
//krait:method BufferedRandom.__getstate__()
//krait:method TextIOWrapper.__getstate__()
func cannotPickle(t *py.Thread, self py.Value) error {
	return t.Errorf(py.TypeError, "cannot pickle '%s' instances", self.Type().ShortName())
}
