package pyio

import (
	"io"
	"slices"
	"strings"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// StringIO is a text stream in memory.
type StringIO struct {
	IOBase
	data        []byte // encoded like a str
	length      int    // in characters, as is position
	position    int
	offset      int // of position in data, or of the end if that comes first
	newline     newlineMode
	decoder     newlineDecoder
	initialised bool
}

//krait:type StringIO
var stringIOType = &py.Type{Name: "_io.StringIO", Base: textBaseType, Flags: streamFlags, Doc: "A text stream in memory."}

//krait:new StringIO(*args, **kwargs)
func stringIONew(typ *py.Type, _ []py.Value, _ *py.Tuple) *StringIO { return py.Alloc[StringIO](typ) }

//krait:init StringIO(initial_value=None, newline=?)
func stringIOInit(t *py.Thread, f *StringIO, initial, newline py.Value) error {
	mode, err := parseNewline(t, newline.Or(py.Char('\n').Value()))
	if err != nil {
		return err
	} else if !initial.IsNone() && !initial.Type().IsSubtype(py.StrType) {
		return t.Errorf(py.TypeError, "initial_value must be str or None, not %s", initial.Type().Name)
	}
	*f = StringIO{IOBase: f.IOBase, newline: mode, decoder: newlineDecoder{translates: !mode.given}, initialised: true}
	if f.closed = false; !initial.IsNone() {
		_, err = stringIOWrite(t, f, initial)
	}
	f.moveTo(0)
	return err
}

func (f *StringIO) check(t *py.Thread) error {
	switch {
	case !f.initialised:
		return t.Errorf(py.ValueError, "I/O operation on uninitialized object")
	case f.closed:
		return t.Errorf(py.ValueError, "I/O operation on closed file")
	}
	return nil
}

// text returns the data as a string, which is valid until the next write.
func (f *StringIO) text() string { return unsafe.String(unsafe.SliceData(f.data), len(f.data)) }

func (f *StringIO) moveTo(position int) {
	if f.position = position; position >= f.length {
		f.offset = len(f.data)
	} else {
		f.offset, _ = skipChars(f.text(), position)
	}
}

// take consumes s, which starts at the position, but at most limit characters.
func (f *StringIO) take(s string, limit int) *py.Str {
	if limit >= 0 {
		size, _ := skipChars(s, limit)
		s = s[:size]
	}
	str := py.CopyText(s)
	f.position, f.offset = f.position+str.N, f.offset+len(s)
	return str
}

//krait:method StringIO.close()
func stringIOClose(f *StringIO) { f.data, f.offset, f.length, f.closed = nil, 0, 0, true }

//krait:method StringIO.readable()
//krait:method StringIO.writable()
//krait:method StringIO.seekable()
func stringIOAble(t *py.Thread, f *StringIO) (bool, error) { return true, f.check(t) }

//krait:method StringIO.flush()
func stringIOFlush(*StringIO) {}

//krait:getter StringIO.line_buffering
func stringIOLineBuffering(t *py.Thread, f *StringIO) (bool, error) { return false, f.check(t) }

//krait:getter StringIO.newlines
func stringIONewlines(t *py.Thread, f *StringIO) (py.Value, error) {
	return f.decoder.newlines(), f.check(t)
}

//krait:method StringIO.getvalue()
func stringIOGetValue(t *py.Thread, f *StringIO) (*py.Str, error) {
	return py.CopyStr(f.data), f.check(t)
}

//krait:method StringIO.read(size=-1, /)
func stringIORead(t *py.Thread, f *StringIO, size py.Value) (*py.Str, error) {
	limit, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	return f.take(f.text()[f.offset:], limit), f.check(t)
}

//krait:method StringIO.readline(size=-1, /)
func stringIOReadLine(t *py.Thread, f *StringIO, size py.Value) (*py.Str, error) {
	limit, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	s := f.text()[f.offset:]
	if end := f.newline.lineEnd(s); end >= 0 {
		s = s[:end]
	}
	return f.take(s, limit), f.check(t)
}

//krait:slot StringIO.Next
func stringIONext(t *py.Thread, f *StringIO) (py.Value, error) {
	if f.Type != stringIOType {
		return baseNext(t, f.Value())
	}
	line, err := stringIOReadLine(t, f, py.None)
	if err != nil || line.N == 0 {
		return py.Value{}, err
	}
	return line.Value(), nil
}

//krait:method StringIO.write(s, /)
func stringIOWrite(t *py.Thread, f *StringIO, v py.Value) (int, error) {
	given, ok := py.AsStr(v)
	if !ok {
		return 0, t.Errorf(py.TypeError, "string argument expected, got '%s'", v.Type().Name)
	} else if err := f.check(t); err != nil || given.N == 0 {
		return 0, err
	}
	s := given
	if f.newline.isUniversal() {
		s = py.NewStr(f.decoder.filter(s.S, true))
	} else if f.newline.rewrites() {
		s = py.NewStr(strings.ReplaceAll(s.S, "\n", f.newline.text))
	}
	if gap := f.position - f.length; gap > 0 {
		if err := t.CheckSize(gap, 1); err != nil {
			return 0, err
		}
		f.data = append(f.data, make([]byte, gap)...)
		f.offset = len(f.data)
	}
	if f.offset == len(f.data) {
		f.data = py.AppendText(f.data, s.S)
	} else {
		overwritten, _ := skipChars(f.text()[f.offset:], s.N)
		f.data = slices.Replace(f.data, f.offset, f.offset+overwritten, []byte(s.S)...)
	}
	f.position, f.offset = f.position+s.N, f.offset+len(s.S)
	f.length = max(f.length, f.position)
	return given.N, nil
}

//krait:method StringIO.tell()
func stringIOTell(t *py.Thread, f *StringIO) (int, error) { return f.position, f.check(t) }

//krait:method StringIO.seek(pos, whence=0, /)
func stringIOSeek(t *py.Thread, f *StringIO, position, whence int) (int, error) {
	switch err := f.check(t); {
	case err != nil:
		return 0, err
	case whence < io.SeekStart || whence > io.SeekEnd:
		return 0, t.Errorf(py.ValueError, "Invalid whence (%d, should be 0, 1 or 2)", whence)
	case whence == io.SeekStart && position < 0:
		return 0, t.Errorf(py.ValueError, "Negative seek position %d", position)
	case whence == io.SeekStart:
		f.moveTo(position)
	case position != 0:
		return 0, t.Errorf(py.OSError, "Can't do nonzero cur-relative seeks")
	case whence == io.SeekEnd:
		f.moveTo(f.length)
	}
	return f.position, nil
}

//krait:method StringIO.truncate(pos=None, /)
func stringIOTruncate(t *py.Thread, f *StringIO, sizeValue py.Value) (int, error) {
	size, err := optionalSize(t, sizeValue)
	if sizeValue.IsNone() {
		size = f.position
	}
	if err != nil {
		return 0, err
	} else if size < 0 {
		return 0, t.Errorf(py.ValueError, "Negative size value %d", size)
	}
	end, length := skipChars(f.text(), size)
	f.data, f.length, f.offset = f.data[:end], length, min(f.offset, end)
	return size, f.check(t)
}

//krait:method StringIO.__getstate__()
func stringIOGetState(t *py.Thread, f *StringIO) (*py.Tuple, error) {
	newline := py.None
	if f.newline.given {
		newline = py.String(f.newline.text)
	}
	return py.NewTuple(py.CopyStr(f.data).Value(), newline, py.Int(f.position), f.savedDict()), f.check(t)
}

//krait:method StringIO.__setstate__(state, /)
func stringIOSetState(t *py.Thread, f *StringIO, state py.Value) error {
	items, position, err := f.restoreState(t, state, 4)
	if err == nil {
		err = stringIOInit(t, f, items[0], items[1])
	}
	if err != nil {
		return err
	}
	if s, ok := py.AsStr(items[0]); ok {
		f.data, f.length = []byte(s.S), s.N // its newlines were translated when it was written
	}
	f.moveTo(position)
	return nil
}
