package pyio

import (
	"bytes"
	"slices"

	py "github.com/krait-lang/krait/objects"
)

func (b *Buffered) unread() []byte { return b.in[b.next:] }

// take consumes at most n bytes of the buffer. The result is valid until the next fill.
func (b *Buffered) take(n int) []byte {
	n = min(n, len(b.in)-b.next)
	b.next += n
	return b.in[b.next-n : b.next]
}

// fill reads into the empty buffer, and returns -1 if nothing is ready. The
// buffer of a file starts small, since many files are.
func (b *Buffered) fill(t *py.Thread) (int, error) {
	size := b.size
	if b.file != nil {
		size = min(size, max(textChunkSize, 4*cap(b.in)))
	}
	b.in, b.next = slices.Grow(b.in[:0], size), 0
	n, err := b.rawRead(t, b.in[:size])
	b.in = b.in[:max(0, n)]
	return n, err
}

// enterReading is enter for a stream that may have pending writes.
func (b *Buffered) enterReading(t *py.Thread, what string) error {
	err := b.enter(t, what)
	if err == nil {
		if err = b.drain(t); err != nil {
			b.leave()
		}
	}
	return err
}

// readInto fills dst, or with once as much of it as one raw read allows. It
// returns -1 if nothing is ready.
func (b *Buffered) readInto(t *py.Thread, dst []byte, once bool) (int, error) {
	if err := b.enterReading(t, "read of"); err != nil {
		return 0, err
	}
	defer b.leave()
	total := copy(dst, b.take(len(dst)))
	for total < len(dst) && (!once || total == 0) {
		var n int
		var err error
		if rest := dst[total:]; len(rest) >= b.size {
			b.in, b.next = b.in[:0], 0
			n, err = b.rawRead(t, rest)
		} else if n, err = b.fill(t); n > 0 {
			n = copy(rest, b.take(len(rest)))
		}
		if n < 0 && total == 0 {
			return -1, err
		} else if err != nil || n <= 0 {
			return total, err
		}
		total += n
	}
	return total, nil
}

//krait:method BufferedReader.readinto(buffer, /)
//krait:method BufferedRandom.readinto(buffer, /)
func bufferedReadInto(t *py.Thread, b *Buffered, buffer py.Value) (py.Value, error) {
	dst, err := t.AsWritable(buffer, "readinto")
	if err != nil {
		return py.Value{}, err
	}
	return countOrNone(b.readInto(t, dst, false))
}

//krait:method BufferedReader.readinto1(buffer, /)
//krait:method BufferedRandom.readinto1(buffer, /)
func bufferedReadInto1(t *py.Thread, b *Buffered, buffer py.Value) (py.Value, error) {
	dst, err := t.AsWritable(buffer, "readinto1")
	if err != nil {
		return py.Value{}, err
	}
	return countOrNone(b.readInto(t, dst, true))
}

//krait:method BufferedReader.read(size=-1, /)
//krait:method BufferedRandom.read(size=-1, /)
func bufferedRead(t *py.Thread, b *Buffered, sizeValue py.Value) (py.Value, error) {
	size, err := optionalSize(t, sizeValue)
	switch {
	case err != nil:
		return py.Value{}, err
	case size < -1:
		return py.Value{}, t.Errorf(py.ValueError, "read length must be non-negative or -1")
	case size == -1:
		return bytesOrNone(b.readAll(t))
	case b.isIdle() && size <= len(b.unread()):
		return py.NewBytes(bytes.Clone(b.take(size))), nil
	}
	if err := t.CheckSize(size, 1); err != nil {
		return py.Value{}, err
	}
	dst := make([]byte, size)
	n, err := b.readInto(t, dst, false)
	return bytesOrNone(Fit(dst[:max(0, n)]), n >= 0, err)
}

func (b *Buffered) readAll(t *py.Thread) (all []byte, ready bool, err error) {
	if err := b.enterReading(t, "read of"); err != nil {
		return nil, false, err
	}
	defer b.leave()
	head := b.unread()
	b.in, b.next, b.position = b.in[:0], 0, -1
	if all, ready, err = readBytes(t, b.raw, "readall"); len(head) > 0 {
		all = slices.Concat(head, all)
	}
	return all, ready, err
}

// ahead returns the buffer's data after at most one raw read.
func (b *Buffered) ahead(t *py.Thread, what string) (data []byte, ready bool, err error) {
	if err := b.enterReading(t, what); err != nil {
		return nil, false, err
	}
	defer b.leave()
	n := len(b.unread())
	if n == 0 {
		n, err = b.fill(t)
	}
	return b.unread(), n >= 0, err
}

//krait:method BufferedReader.peek(size=0, /)
//krait:method BufferedRandom.peek(size=0, /)
func bufferedPeek(t *py.Thread, b *Buffered, _ int) ([]byte, error) {
	data, _, err := b.ahead(t, "peek of")
	return bytes.Clone(data), err
}

//krait:method BufferedReader.read1(size=-1, /)
//krait:method BufferedRandom.read1(size=-1, /)
func bufferedRead1(t *py.Thread, b *Buffered, size int) ([]byte, error) {
	if size < 0 {
		size = b.size
	} else if err := t.CheckSize(size, 1); err != nil {
		return nil, err
	}
	dst := make([]byte, size)
	n, err := b.readInto(t, dst, true)
	return Fit(dst[:max(0, n)]), err
}

//krait:method BufferedReader.readline(size=-1, /)
//krait:method BufferedRandom.readline(size=-1, /)
func bufferedReadLine(t *py.Thread, b *Buffered, size py.Value) (line []byte, err error) {
	limit, err := optionalSize(t, size)
	if err != nil {
		return nil, err
	}
	if n, complete := lineSize(b.unread(), limit); complete && b.isIdle() {
		return bytes.Clone(b.take(n)), nil
	}
	if err := b.enterReading(t, "readline of"); err != nil {
		return nil, err
	}
	defer b.leave()
	for {
		n, complete := lineSize(b.unread(), limit-len(line))
		if line = py.Append(line, b.take(n)...); complete {
			return line, nil
		}
		if n, err := b.fill(t); err != nil || n <= 0 {
			return line, err
		}
	}
}

//krait:slot BufferedReader.Next
//krait:slot BufferedRandom.Next
func bufferedNext(t *py.Thread, b *Buffered) (py.Value, error) {
	if b.Type.Flags&py.HeapType != 0 {
		return baseNext(t, b.Value())
	}
	line, err := bufferedReadLine(t, b, py.None)
	if err != nil || len(line) == 0 {
		return py.Value{}, err
	}
	return py.NewBytes(line), nil
}

//krait:slot BufferedReader.Iter
//krait:slot BufferedRandom.Iter
//krait:slot TextIOWrapper.Iter
//krait:slot StringIO.Iter
func streamIter(t *py.Thread, self py.Value) (py.Value, error) { return baseSelf(t, self) }
