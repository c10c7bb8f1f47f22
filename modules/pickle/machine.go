package pickle

import (
	"bytes"
	"math"

	py "github.com/krait-lang/krait/objects"
)

// A machine is the state of one load: the input, and the stack that the opcodes work on.
// It reads no further than it must, so that a file can hold one pickle after another.
type machine struct {
	*Unpickler
	t *py.Thread

	// What the program has supplied. Each may be zero.
	persistentLoad, classFinder py.Value

	frame []byte // what is left of the current frame
	data  []byte // what follows it, if the pickle is in memory

	stack []py.Value
	marks []int // the height of the stack at each mark
}

// readChunk bounds one read from a file, so that a damaged length cannot ask for all of memory.
const readChunk = 1 << 24

func (m *machine) truncated() error { return unpicklingError(m.t, "pickle data was truncated") }

func (m *machine) overrun() error {
	return unpicklingError(m.t, "pickle exhausted before end of frame")
}

// take returns the next n bytes, which the caller must copy if it keeps them.
func (m *machine) take(n int) (b []byte, err error) {
	if n <= len(m.frame) {
		b, m.frame = m.frame[:n], m.frame[n:]
		return b, nil
	} else if len(m.frame) > 0 {
		return nil, m.overrun()
	}
	if b, err = m.takeAtMost(n); err == nil && len(b) < n {
		err = m.truncated()
	}
	return b, err
}

// takeAtMost reads outside any frame, and stops short at the end of the input.
func (m *machine) takeAtMost(n int) (b []byte, err error) {
	if m.read.IsZero() {
		n = min(n, len(m.data))
		b, m.data = m.data[:n], m.data[n:]
		return b, nil
	}
	for len(b) < n {
		chunk, err := m.callFile(m.read, py.Int(min(n-len(b), readChunk)))
		switch {
		case err != nil || len(chunk) == 0:
			return b, err
		case len(chunk) > n-len(b):
			return nil, m.t.Errorf(py.ValueError, "read() returned too much data: %d bytes requested, %d returned", n-len(b), len(chunk))
		case len(chunk) == n:
			return chunk, nil
		}
		b = append(b, chunk...)
	}
	return b, nil
}

func (m *machine) callFile(method py.Value, args ...py.Value) ([]byte, error) {
	result, err := m.t.Call(method, args...)
	if err != nil {
		return nil, err
	}
	return m.t.AsBytes(result)
}

func (m *machine) opcode() (byte, error) {
	if len(m.frame) > 0 {
		op := m.frame[0]
		m.frame = m.frame[1:]
		return op, nil
	}
	b, err := m.takeAtMost(1)
	if err != nil {
		return 0, err
	} else if len(b) == 0 {
		return 0, m.t.Errorf(py.EOFError, "Ran out of input")
	}
	return b[0], nil
}

// line returns the next line without its newline, if that leaves at least least bytes.
func (m *machine) line(least int) (b []byte, err error) {
	switch {
	case len(m.frame) > 0:
		if b, err = m.take(bytes.IndexByte(m.frame, '\n') + 1); len(b) == 0 {
			err = m.overrun()
		}
	case m.read.IsZero():
		b, err = m.takeAtMost(bytes.IndexByte(m.data, '\n') + 1)
	default:
		b, err = m.callFile(m.readLine)
	}
	b, whole := bytes.CutSuffix(b, []byte{'\n'})
	if err == nil && (!whole || len(b) < least) {
		err = m.truncated()
	}
	return b, err
}

// number reads an unsigned operand of size bytes. One of eight may come out negative.
func (m *machine) number(size int) (int, error) {
	b, err := m.take(size)
	return int(littleEndian(b)), err
}

// counted reads a length of size bytes, and then that much data, for the opcode op.
func (m *machine) counted(op byte, size int) ([]byte, error) {
	n, err := m.number(size)
	switch {
	case err != nil:
		return nil, err
	case n < 0:
		return nil, m.t.Errorf(py.OverflowError, "%s exceeds system's maximum size of %d bytes", lengthName(op), math.MaxInt)
	case n > math.MaxInt32 && (op == opLong4 || op == opString4): // their lengths are signed
		return nil, unpicklingError(m.t, "%s pickle has negative byte count", lengthName(op))
	}
	return m.take(n)
}

// lengthName is what an error calls the length that op has.
func lengthName(op byte) string {
	switch op {
	case opLong4:
		return "LONG"
	case opBytes8:
		return opcodeNames[opBytes4]
	case opUnicode8:
		return opcodeNames[opUnicode4]
	}
	return opcodeNames[op]
}

func (m *machine) startFrame() error {
	size, err := m.number(8)
	switch {
	case err != nil:
	case size < 0:
		err = m.t.Errorf(py.OverflowError, "FRAME length exceeds system's maximum size of %d bytes", math.MaxInt)
	case len(m.frame) > 0:
		err = unpicklingError(m.t, "beginning of a new frame before end of current frame")
	default:
		m.frame, err = m.take(size)
	}
	if err != nil {
		return err
	}
	return m.t.Interp.Runtime.Poll(m.t)
}

// floor returns the height below which an opcode may not reach.
func (m *machine) floor() int {
	if len(m.marks) == 0 {
		return 0
	}
	return m.marks[len(m.marks)-1]
}

// peek returns the top n values. They are valid until the next push.
func (m *machine) peek(n int) ([]py.Value, error) {
	switch {
	case len(m.stack)-n >= m.floor():
		return m.stack[len(m.stack)-n:], nil
	case len(m.marks) > 0:
		return nil, unpicklingError(m.t, "unexpected MARK found")
	}
	return nil, unpicklingError(m.t, "unpickling stack underflow")
}

func (m *machine) top() (py.Value, error) {
	values, err := m.peek(1)
	if err != nil {
		return py.Value{}, err
	}
	return values[0], nil
}

// toMark, as the count of pop, stands for everything above the last mark, and the mark.
const toMark = -1

// pop removes the top n values and returns them. They are valid until the next push.
func (m *machine) pop(n int) ([]py.Value, error) {
	if n == toMark {
		if len(m.marks) == 0 {
			return nil, unpicklingError(m.t, "could not find MARK")
		}
		n, m.marks = len(m.stack)-m.floor(), m.marks[:len(m.marks)-1]
	}
	values, err := m.peek(n)
	m.stack = m.stack[:len(m.stack)-len(values)]
	return values, err
}
