// Package bz2 is Python's _bz2 module, on the system's libbz2: Go's library only
// decompresses, and cannot stop in the middle of its input.
package bz2

import (
	"runtime"
	"unsafe"

	"github.com/krait-lang/krait/internal/cstream"
	py "github.com/krait-lang/krait/objects"
)

// Module is _bz2.
//
//krait:module _bz2
var Module = &py.ModuleDef{Name: "_bz2", Doc: "The native part of bz2.", Init: initModule}

var library = cstream.Library{Linux: "libbz2.so.1", Darwin: "/usr/lib/libbz2.1.0.dylib"}

func initModule(t *py.Thread, m *py.Module) error {
	if err := library.Load(); err != nil {
		return t.Errorf(py.ImportError, "bz2 needs the system's bzip2 library: %s", err)
	}
	m.AddTypes(compressorType, decompressorType)
	return nil
}

// The actions and results of bzlib.h.
const (
	run, finish = 0, 2

	streamEnd   = 4
	memoryError = -3
)

// bzStream is C's bz_stream. libbz2 remembers its address, which Go's heap never changes.
type bzStream struct {
	cstream.Window
	_      [4]uintptr
	family string // of the functions that take it; not part of the C struct
}

func (s *bzStream) do(suffix string, args ...uintptr) int {
	defer runtime.KeepAlive(s)
	return int(int32(library.Call(s.family+suffix, append([]uintptr{uintptr(unsafe.Pointer(s))}, args...)...)))
}

// end frees libbz2's memory. Calling it again does nothing.
func (s *bzStream) end() { s.do("End") }

// codec is a compressor or a decompressor.
type codec struct {
	py.Header
	stream *bzStream
	cstream.Backlog
}

var (
	//krait:type codec
	compressorType = &py.Type{Name: "_bz2.BZ2Compressor"}
	//krait:type codec
	decompressorType = &py.Type{Name: "_bz2.BZ2Decompressor"}
)

func newCodec(t *py.Thread, typ *py.Type, family string, settings ...uintptr) (*codec, error) {
	c := &codec{Header: py.Header{Type: typ}, stream: &bzStream{family: family}}
	runtime.AddCleanup(c, (*bzStream).end, c.stream)
	return c, failure(t, c.stream.do("Init", settings...))
}

func failure(t *py.Thread, status int) error {
	switch {
	case status == memoryError:
		return t.Raise(py.MemoryError)
	case status < 0:
		return t.Errorf(py.OSError, "Invalid data stream")
	}
	return nil
}

// pump runs the stream over in. action is given to a compressor.
func (c *codec) pump(t *py.Thread, in []byte, limit int, action uintptr) (out, rest []byte, err error) {
	status := 0
	out, rest = c.stream.Pump(in, limit, func(bool) bool {
		status = c.stream.do("", action)
		return status >= 0 && status != streamEnd
	})
	if c.Ended = status == streamEnd; c.Ended {
		c.stream.end()
	}
	return out, rest, failure(t, status)
}

//krait:new BZ2Compressor(compresslevel=9, /)
func newCompressor(t *py.Thread, typ *py.Type, level int) (*codec, error) {
	if level < 1 || level > 9 {
		return nil, t.Errorf(py.ValueError, "compresslevel must be between 1 and 9")
	}
	return newCodec(t, typ, "BZ2_bzCompress", uintptr(level), 0, 0)
}

//krait:method BZ2Compressor.compress(data, /)
func (c *codec) compress(t *py.Thread, data []byte) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.ValueError, "Compressor has been flushed")
	}
	// Running fails only by making no progress, when there is nothing to do.
	out, _, _ := c.pump(t, data, -1, run)
	return out, nil
}

//krait:method BZ2Compressor.flush()
func (c *codec) flush(t *py.Thread) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.ValueError, "Repeated call to flush()")
	}
	out, _, err := c.pump(t, nil, -1, finish)
	return out, err
}

//krait:new BZ2Decompressor()
func newDecompressor(t *py.Thread, typ *py.Type) (*codec, error) {
	return newCodec(t, typ, "BZ2_bzDecompress", 0, 0)
}

//krait:method BZ2Decompressor.decompress(data, max_length=-1)
func (c *codec) decompress(t *py.Thread, data []byte, limit int) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.EOFError, "End of stream already reached")
	}
	out, err := c.Feed(data, limit, func(in []byte) (out, rest []byte, err error) { return c.pump(t, in, limit, run) })
	if err != nil {
		c.stream.end() // libbz2 must not go on after an error; an ended stream reports one
	}
	return out, err
}

//krait:getter BZ2Decompressor.eof
func (c *codec) atEnd() bool { return c.Ended }

//krait:getter BZ2Decompressor.needs_input
func (c *codec) needsInput() bool { return !c.Sated }

//krait:getter BZ2Decompressor.unused_data
func (c *codec) unusedData() []byte { return c.Unused }
