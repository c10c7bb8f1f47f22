package pyio

import (
	"cmp"
	"io"
	"sync"

	"golang.org/x/sys/unix"

	py "github.com/krait-lang/krait/objects"
)

// Buffered is a BufferedReader, BufferedWriter or BufferedRandom. It holds data
// that was read ahead or data that is yet to be written, never both.
type Buffered struct {
	IOBase
	raw                py.Value // zero before __init__ and after detach
	file               *FileIO  // raw, if both streams are of built-in types
	detached           bool
	readable, writable bool
	size               int

	in       []byte // the last data from raw
	next     int    // how much of it has been consumed
	out      []byte
	position int64 // of raw, or -1 if unknown
	listing

	// lock is held during calls to raw, which let other threads run.
	lock  sync.Mutex
	owner *py.Thread
}

//krait:type Buffered
var (
	readerType = &py.Type{Name: "_io.BufferedReader", Base: bufferedBaseType, Flags: streamFlags, Doc: "A buffer over a readable raw stream."}
	writerType = &py.Type{Name: "_io.BufferedWriter", Base: bufferedBaseType, Flags: streamFlags, Doc: "A buffer over a writable raw stream."}
	randomType = &py.Type{Name: "_io.BufferedRandom", Base: bufferedBaseType, Flags: streamFlags, Doc: "A buffer over a seekable raw stream."}
)

//krait:new BufferedReader(*args, **kwargs)
//krait:new BufferedWriter(*args, **kwargs)
//krait:new BufferedRandom(*args, **kwargs)
func bufferedNew(typ *py.Type, _ []py.Value, _ *py.Tuple) *Buffered { return py.Alloc[Buffered](typ) }

//krait:init BufferedReader(raw, buffer_size=131072)
//krait:init BufferedWriter(raw, buffer_size=131072)
//krait:init BufferedRandom(raw, buffer_size=131072)
func bufferedInit(t *py.Thread, b *Buffered, raw py.Value, size int) error {
	b.raw, b.file = py.Value{}, nil
	b.delist()
	readable, writable := !b.Type.IsSubtype(writerType), !b.Type.IsSubtype(readerType)
	for _, need := range [...]struct {
		applies bool
		ability string
	}{{readable && writable, "seekable"}, {readable, "readable"}, {writable, "writable"}} {
		if need.applies {
			if err := require(t, raw, need.ability); err != nil {
				return err
			}
		}
	}
	if size <= 0 {
		return t.Errorf(py.ValueError, "buffer size must be strictly positive")
	} else if err := t.CheckSize(size, 1); err != nil {
		return err
	}
	b.attach(raw, size, readable, writable)
	return nil
}

func (b *Buffered) attach(raw py.Value, size int, readable, writable bool) {
	b.raw, b.size, b.readable, b.writable = raw, size, readable, writable
	b.in, b.next, b.out, b.position, b.detached = nil, 0, nil, -1, false
	if raw.Type() == fileType && b.Type.Flags&py.HeapType == 0 {
		b.file = py.Cast[FileIO](raw)
		b.named, b.standard = b.file.named, b.file.fd <= 2
	}
	if writable {
		b.flush = b.flushUnclosed
	}
}

// flushUnclosed flushes on behalf of a program that may have dropped the stream.
func (b *Buffered) flushUnclosed(t *py.Thread) error {
	if closed, _ := isClosed(t, b.raw); closed || len(b.out) == 0 {
		return nil
	}
	return bufferedFlush(t, b)
}

func (b *Buffered) checkAttached(t *py.Thread) error {
	switch {
	case b.detached:
		return t.Errorf(py.ValueError, "raw stream has been detached")
	case b.raw.IsZero():
		return t.Errorf(py.ValueError, "I/O operation on uninitialized object")
	}
	return nil
}

// isIdle reports whether the buffer may be used without enter.
func (b *Buffered) isIdle() bool { return b.owner == nil && b.file != nil && b.file.fd >= 0 }

// enter locks an open stream. what starts the message for a closed one.
func (b *Buffered) enter(t *py.Thread, what string) error {
	if err := b.checkAttached(t); err != nil {
		return err
	}
	if !b.lock.TryLock() {
		if b.owner == t {
			repr, err := bufferedRepr(t, b)
			return cmp.Or(err, t.Errorf(py.RuntimeError, "reentrant call inside %s", repr))
		}
		t.Interp.Runtime.Blocking(t, b.lock.Lock)
	}
	b.owner = t
	closed, err := bufferedClosed(t, b)
	if closed && len(b.unread()) == 0 {
		err = t.Errorf(py.ValueError, "%s closed file", what)
	}
	if err != nil {
		b.leave()
	}
	return err
}

func (b *Buffered) leave() {
	b.owner = nil
	b.lock.Unlock()
}

func (b *Buffered) moved(n int, err error) (int, error) {
	if n > 0 && b.position >= 0 {
		b.position += int64(n)
	}
	return n, err
}

// rawRead returns -1 if nothing is ready.
func (b *Buffered) rawRead(t *py.Thread, dst []byte) (int, error) {
	if b.file != nil {
		return b.moved(b.file.read(t, dst))
	}
	return b.moved(readIntoPython(t, b.raw, dst))
}

// rawWrite returns -1 if there is no room.
func (b *Buffered) rawWrite(t *py.Thread, src []byte) (int, error) {
	if b.file != nil {
		if b.file.appending {
			b.position = -1
		}
		return b.moved(b.file.write(t, src))
	}
	view := py.NewMemoryView(py.None, py.Buffer{Bytes: src, Format: "B", ItemSize: 1, ReadOnly: true})
	return b.moved(transferResult(t, b.raw, "write", view.Value(), len(src)))
}

// rawPosition calls raw.seek or raw.tell.
func (b *Buffered) rawPosition(t *py.Thread, method string, args ...py.Value) (int64, error) {
	b.position = -1
	v, err := call(t, b.raw, method, args...)
	if err != nil {
		return 0, err
	}
	position, err := t.AsInt64(v)
	if err != nil || position < 0 {
		return 0, cmp.Or(err, t.Errorf(py.OSError, "Raw stream returned invalid position %d", position))
	}
	b.position = position
	return position, nil
}

// writeOut writes the head of data to raw until at most keep bytes are left, and returns those.
func (b *Buffered) writeOut(t *py.Thread, data []byte, keep int) (rest []byte, blocked bool, err error) {
	for len(data) > keep {
		n, err := b.rawWrite(t, data)
		if err != nil || n < 0 {
			return data, err == nil, err
		}
		data = data[n:]
	}
	return data, false, nil
}

func wouldBlock(t *py.Thread, written int) error {
	return t.Raise(py.BlockingIOError, py.Int(int(unix.EAGAIN)), py.String("write could not complete without blocking"), py.Int(written))
}

// drain writes the pending data.
func (b *Buffered) drain(t *py.Thread) error {
	rest, blocked, err := b.writeOut(t, b.out, 0)
	if b.out = append(b.out[:0], rest...); blocked {
		return wouldBlock(t, 0)
	}
	return err
}

// settle empties the buffer, so that raw is at the stream's position.
func (b *Buffered) settle(t *py.Thread) error {
	if ahead := len(b.unread()); ahead > 0 {
		if _, err := b.rawPosition(t, "seek", py.Int(-ahead), py.Int(io.SeekCurrent)); err != nil {
			return err
		}
	}
	b.in, b.next = b.in[:0], 0
	return b.drain(t)
}

//krait:method BufferedWriter.write(buffer, /)
//krait:method BufferedRandom.write(buffer, /)
func bufferedWrite(t *py.Thread, b *Buffered, data []byte) (int, error) {
	if !b.isIdle() || len(b.in) > 0 || len(b.out)+len(data) >= b.size {
		return b.writeSlowly(t, data)
	}
	b.out = append(b.out, data...)
	b.noteWrite(t)
	return len(data), nil
}

func (b *Buffered) writeSlowly(t *py.Thread, data []byte) (int, error) {
	if err := b.enter(t, "write to"); err != nil {
		return 0, err
	}
	defer b.leave()
	rest, blocked := data, false
	if len(b.in) > 0 || len(b.out)+len(data) > b.size || len(data) == b.size {
		err := b.settle(t)
		if blocked = py.IsError(err, py.BlockingIOError); err == nil {
			rest, blocked, err = b.writeOut(t, data, b.size-1)
		}
		if err != nil && !blocked {
			return 0, err
		}
	}
	taken := min(len(rest), b.size-len(b.out))
	b.out = append(b.out, rest[:taken]...)
	if b.noteWrite(t); taken < len(rest) {
		return 0, wouldBlock(t, len(data)-len(rest)+taken)
	}
	return len(data), nil
}

//krait:method BufferedReader.flush()
//krait:method BufferedWriter.flush()
//krait:method BufferedRandom.flush()
func bufferedFlush(t *py.Thread, b *Buffered) error {
	if !b.writable {
		_, err := b.forward(t, "flush")
		return err
	}
	if err := b.enter(t, "flush of"); err != nil {
		return err
	}
	defer b.leave()
	return b.settle(t)
}

//krait:method BufferedReader.close()
//krait:method BufferedWriter.close()
//krait:method BufferedRandom.close()
func bufferedClose(t *py.Thread, b *Buffered) error {
	if closed, err := bufferedClosed(t, b); closed || err != nil {
		return err
	}
	err := run(t, b.Value(), "flush")
	_, closeErr := b.forward(t, "close")
	b.in, b.next, b.out = nil, 0, nil
	b.delist()
	return chain(err, closeErr)
}

//krait:method BufferedReader.detach()
//krait:method BufferedWriter.detach()
//krait:method BufferedRandom.detach()
func bufferedDetach(t *py.Thread, b *Buffered) (py.Value, error) {
	if err := run(t, b.Value(), "flush"); err != nil {
		return py.Value{}, err
	}
	raw, err := b.raw, b.checkAttached(t)
	b.raw, b.file, b.detached = py.Value{}, nil, true
	b.delist()
	return raw, err
}

//krait:method BufferedReader.tell()
//krait:method BufferedWriter.tell()
//krait:method BufferedRandom.tell()
func bufferedTell(t *py.Thread, b *Buffered) (int64, error) {
	if err := b.checkAttached(t); err != nil {
		return 0, err
	}
	position, err := b.rawPosition(t, "tell")
	return max(0, position+int64(len(b.out)-len(b.unread()))), err
}

//krait:method BufferedReader.seek(target, whence=0, /)
//krait:method BufferedWriter.seek(target, whence=0, /)
//krait:method BufferedRandom.seek(target, whence=0, /)
func bufferedSeek(t *py.Thread, b *Buffered, target int64, whence int) (int64, error) {
	if whence < 0 || whence > 4 {
		return 0, t.Errorf(py.ValueError, "whence value %d unsupported", whence)
	}
	if err := b.enter(t, "seek of"); err != nil {
		return 0, err
	}
	defer b.leave()
	if b.position >= 0 && len(b.unread()) > 0 && whence <= io.SeekCurrent {
		start := b.position - int64(len(b.in))
		next := target - start
		if whence == io.SeekCurrent {
			next = int64(b.next) + target
		}
		if 0 <= next && next <= int64(len(b.in)) {
			b.next = int(next)
			return start + next, nil
		}
	}
	if err := checkSeekable(t, b.raw); err != nil {
		return 0, err
	}
	if err := b.drain(t); err != nil {
		return 0, err
	}
	if whence == io.SeekCurrent {
		target -= int64(len(b.unread()))
	}
	position, err := b.rawPosition(t, "seek", py.Int(target), py.Int(whence))
	if err == nil {
		b.in, b.next = b.in[:0], 0
	}
	return position, err
}

//krait:method BufferedReader.truncate(pos=None, /)
//krait:method BufferedWriter.truncate(pos=None, /)
//krait:method BufferedRandom.truncate(pos=None, /)
func bufferedTruncate(t *py.Thread, b *Buffered, size py.Value) (py.Value, error) {
	if err := b.enter(t, "truncate of"); err != nil {
		return py.Value{}, err
	}
	defer b.leave()
	if !b.writable {
		return py.Value{}, unsupported(t, "truncate")
	}
	if err := b.settle(t); err != nil {
		return py.Value{}, err
	}
	return call(t, b.raw, "truncate", size)
}

//krait:slot BufferedReader.Repr
//krait:slot BufferedWriter.Repr
//krait:slot BufferedRandom.Repr
func bufferedRepr(t *py.Thread, b *Buffered) (string, error) { return reprAttrs(t, b.Value(), "name") }

//krait:getter BufferedReader.raw
//krait:getter BufferedWriter.raw
//krait:getter BufferedRandom.raw
func bufferedRaw(b *Buffered) py.Value { return b.raw.Or(py.None) }

//krait:getter BufferedReader.closed
//krait:getter BufferedWriter.closed
//krait:getter BufferedRandom.closed
func bufferedClosed(t *py.Thread, b *Buffered) (bool, error) {
	if err := b.checkAttached(t); err != nil {
		return false, err
	}
	return isClosed(t, b.raw)
}

func (b *Buffered) forward(t *py.Thread, method string) (py.Value, error) {
	if err := b.checkAttached(t); err != nil {
		return py.Value{}, err
	}
	return call(t, b.raw, method)
}

func (b *Buffered) rawAttr(t *py.Thread, name string) (py.Value, error) {
	if err := b.checkAttached(t); err != nil {
		return py.Value{}, err
	}
	return attr(t, b.raw, name)
}

//krait:getter BufferedReader.name
//krait:getter BufferedWriter.name
//krait:getter BufferedRandom.name
func bufferedName(t *py.Thread, b *Buffered) (py.Value, error) { return b.rawAttr(t, "name") }

//krait:getter BufferedReader.mode
//krait:getter BufferedWriter.mode
//krait:getter BufferedRandom.mode
func bufferedMode(t *py.Thread, b *Buffered) (py.Value, error) { return b.rawAttr(t, "mode") }

//krait:method BufferedReader.fileno()
//krait:method BufferedWriter.fileno()
//krait:method BufferedRandom.fileno()
func bufferedFileno(t *py.Thread, b *Buffered) (py.Value, error) { return b.forward(t, "fileno") }

//krait:method BufferedReader.isatty()
//krait:method BufferedWriter.isatty()
//krait:method BufferedRandom.isatty()
func bufferedIsatty(t *py.Thread, b *Buffered) (py.Value, error) { return b.forward(t, "isatty") }

//krait:method BufferedReader.seekable()
//krait:method BufferedWriter.seekable()
//krait:method BufferedRandom.seekable()
func bufferedSeekable(t *py.Thread, b *Buffered) (py.Value, error) { return b.forward(t, "seekable") }

//krait:method BufferedReader.readable()
//krait:method BufferedRandom.readable()
func bufferedReadable(t *py.Thread, b *Buffered) (py.Value, error) { return b.forward(t, "readable") }

//krait:method BufferedWriter.writable()
//krait:method BufferedRandom.writable()
func bufferedWritable(t *py.Thread, b *Buffered) (py.Value, error) { return b.forward(t, "writable") }
