package pyio

import (
	"bytes"
	"cmp"
	"io"
	"math"

	py "github.com/krait-lang/krait/objects"
)

// BytesIO is a binary stream in memory.
type BytesIO struct {
	IOBase
	data     []byte
	position int
}

//krait:type BytesIO
var bytesIOType = &py.Type{Name: "_io.BytesIO", Base: bufferedBaseType, Flags: streamFlags, Doc: "A binary stream in memory."}

//krait:new BytesIO(*args, **kwargs)
func bytesIONew(typ *py.Type, _ []py.Value, _ *py.Tuple) *BytesIO { return py.Alloc[BytesIO](typ) }

//krait:init BytesIO(initial_bytes=None)
func bytesIOInit(t *py.Thread, f *BytesIO, initial []byte) error {
	err := t.CheckResize(f.Value())
	if err == nil {
		f.data, f.position, f.closed = bytes.Clone(initial), 0, false
	}
	return err
}

func (f *BytesIO) check(t *py.Thread) error { return baseFlush(t, &f.IOBase) }

func (f *BytesIO) unread() []byte { return f.data[min(f.position, len(f.data)):] }

func (f *BytesIO) take(n int) []byte {
	b := f.unread()
	if 0 <= n && n < len(b) {
		b = b[:n]
	}
	f.position += len(b)
	return b
}

//krait:method BytesIO.close()
func bytesIOClose(t *py.Thread, f *BytesIO) error {
	err := t.CheckResize(f.Value())
	if err == nil {
		f.data, f.closed = nil, true
	}
	return err
}

//krait:method BytesIO.readable()
//krait:method BytesIO.writable()
//krait:method BytesIO.seekable()
func bytesIOAble(t *py.Thread, f *BytesIO) (bool, error) { return true, f.check(t) }

//krait:method BytesIO.getvalue()
func bytesIOGetValue(t *py.Thread, f *BytesIO) ([]byte, error) {
	return bytes.Clone(f.data), f.check(t)
}

//krait:method BytesIO.getbuffer()
func bytesIOGetBuffer(t *py.Thread, f *BytesIO) (py.Value, error) {
	t.NoteExport(f.Value())
	return py.NewMemoryView(f.Value(), py.Buffer{Bytes: f.data, Format: "B", ItemSize: 1}).Value(), f.check(t)
}

//krait:method BytesIO.read(size=-1, /)
//krait:method BytesIO.read1(size=-1, /)
func bytesIORead(t *py.Thread, f *BytesIO, size py.Value) ([]byte, error) {
	n, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	return bytes.Clone(f.take(n)), f.check(t)
}

//krait:method BytesIO.readline(size=-1, /)
func bytesIOReadLine(t *py.Thread, f *BytesIO, size py.Value) ([]byte, error) {
	limit, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	n, _ := lineSize(f.unread(), limit)
	return bytes.Clone(f.take(n)), f.check(t)
}

//krait:slot BytesIO.Next
func bytesIONext(t *py.Thread, f *BytesIO) (py.Value, error) {
	line, err := bytesIOReadLine(t, f, py.None)
	if err != nil || len(line) == 0 {
		return py.Value{}, err
	}
	return py.NewBytes(line), nil
}

//krait:method BytesIO.readinto(buffer, /)
func bytesIOReadInto(t *py.Thread, f *BytesIO, buffer py.Value) (int, error) {
	dst, err := t.AsWritable(buffer, "readinto")
	if err != nil {
		return 0, err
	}
	return copy(dst, f.take(len(dst))), f.check(t)
}

//krait:method BytesIO.write(b, /)
func bytesIOWrite(t *py.Thread, f *BytesIO, b []byte) (int, error) {
	if err := cmp.Or(f.check(t), t.CheckResize(f.Value())); err != nil || len(b) == 0 {
		return 0, err
	}
	if gap := f.position - len(f.data); gap > 0 {
		if err := t.CheckSize(gap, 1); err != nil {
			return 0, err
		}
		f.data = append(f.data, make([]byte, gap)...)
	}
	f.data = py.Append(f.data, b[copy(f.data[f.position:], b):]...)
	f.position += len(b)
	return len(b), nil
}

//krait:method BytesIO.tell()
func bytesIOTell(t *py.Thread, f *BytesIO) (int, error) { return f.position, f.check(t) }

//krait:method BytesIO.seek(pos, whence=0, /)
func bytesIOSeek(t *py.Thread, f *BytesIO, offset, whence int) (int, error) {
	base := 0
	switch err := f.check(t); {
	case err != nil:
		return 0, err
	case whence == io.SeekCurrent:
		base = f.position
	case whence == io.SeekEnd:
		base = len(f.data)
	case whence != io.SeekStart:
		return 0, t.Errorf(py.ValueError, "invalid whence (%d, should be 0, 1 or 2)", whence)
	case offset < 0:
		return 0, t.Errorf(py.ValueError, "negative seek value %d", offset)
	}
	if offset > math.MaxInt-base {
		return 0, t.Errorf(py.OverflowError, "new position too large")
	}
	f.position = max(0, base+offset)
	return f.position, nil
}

//krait:method BytesIO.truncate(size=None, /)
func bytesIOTruncate(t *py.Thread, f *BytesIO, sizeValue py.Value) (int, error) {
	size, err := optionalSize(t, sizeValue)
	if sizeValue.IsNone() {
		size = f.position
	}
	if err != nil {
		return 0, err
	} else if size < 0 {
		return 0, t.Errorf(py.ValueError, "negative size value %d", size)
	} else if err := t.CheckResize(f.Value()); err != nil {
		return 0, err
	}
	f.data = f.data[:min(size, len(f.data))]
	return size, f.check(t)
}

//krait:method BytesIO.__getstate__()
func bytesIOGetState(t *py.Thread, f *BytesIO) (*py.Tuple, error) {
	return py.NewTuple(py.NewBytes(bytes.Clone(f.data)), py.Int(f.position), f.savedDict()), f.check(t)
}

//krait:method BytesIO.__setstate__(state, /)
func bytesIOSetState(t *py.Thread, f *BytesIO, state py.Value) error {
	items, position, err := f.restoreState(t, state, 3)
	if err != nil {
		return err
	}
	data, err := t.AsBytes(items[0])
	if err == nil {
		f.data, f.position = bytes.Clone(data), position
	}
	return err
}

func (b *IOBase) savedDict() py.Value {
	if b.dict == nil {
		return py.None
	}
	return b.dict.Copy().Value()
}

// restoreState checks the pickled state of a stream in memory: n items, of which
// the last two are the position and the attributes. It restores the attributes.
func (b *IOBase) restoreState(t *py.Thread, state py.Value, n int) (items []py.Value, position int, err error) {
	tuple, ok := py.As[py.Tuple](state, py.TupleType)
	if b.closed {
		return nil, 0, errClosed(t)
	} else if !ok || tuple.N < n {
		return nil, 0, t.Errorf(py.TypeError, "%s.__setstate__ argument should be %d-tuple, got %s", b.Type.Name, n, state.Type().Name)
	}
	items = tuple.Items()
	if position, err = t.AsInt(items[n-2]); err != nil {
		return nil, 0, err
	}
	switch attrs := items[n-1]; {
	case position < 0:
		err = t.Errorf(py.ValueError, "position value cannot be negative")
	case attrs.IsNone():
	case !attrs.Type().IsSubtype(py.DictType):
		err = t.Errorf(py.TypeError, "last item of state should be a dict, got a %s", attrs.Type().Name)
	default:
		if b.dict == nil {
			b.dict = py.NewDict()
		}
		err = t.DictUpdate(b.dict, attrs)
	}
	return items, position, err
}
