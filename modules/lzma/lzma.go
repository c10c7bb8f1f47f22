// Package lzma is Python's _lzma module, on the system's liblzma: no Go library
// has its raw formats and filter chains, or stops in the middle of its input.
package lzma

import (
	"math"
	"runtime"
	"unsafe"

	"github.com/krait-lang/krait/internal/cstream"
	py "github.com/krait-lang/krait/objects"
)

// Module is _lzma.
//
//krait:module _lzma
var Module = &py.ModuleDef{Name: "_lzma", Doc: "The native part of lzma.", Init: initModule}

var library = cstream.Library{Linux: "liblzma.so.5", Darwin: "/usr/lib/liblzma.5.dylib"}

const (
	formatAuto = iota
	formatXZ
	formatAlone
	formatRaw
)

// From lzma.h, but for checkUnknown.
const (
	checkNone, checkCRC64, checkUnknown = 0, 4, 16
	defaultPreset                       = 6
	run, finish                         = 0, 3
	tellCheck                           = 1 | 4 // the flags that make a decoder stop when it knows the check

	statusOK, streamEnd, noCheck, gotCheck, memoryError, noProgress = 0, 1, 2, 4, 5, 10
)

func initModule(t *py.Thread, m *py.Module) error {
	if err := library.Load(); err != nil {
		return t.Errorf(py.ImportError, "lzma needs the system's liblzma: %s", err)
	}
	for name, n := range map[string]int{
		"FORMAT_AUTO": formatAuto, "FORMAT_XZ": formatXZ, "FORMAT_ALONE": formatAlone, "FORMAT_RAW": formatRaw,
		"CHECK_NONE": checkNone, "CHECK_CRC32": 1, "CHECK_CRC64": checkCRC64, "CHECK_SHA256": 10, "CHECK_ID_MAX": 15, "CHECK_UNKNOWN": checkUnknown,
		"FILTER_LZMA1": filterLZMA1, "FILTER_LZMA2": filterLZMA2, "FILTER_DELTA": filterDelta, "FILTER_X86": filterX86,
		"FILTER_POWERPC": 5, "FILTER_IA64": 6, "FILTER_ARM": 7, "FILTER_ARMTHUMB": 8, "FILTER_SPARC": filterSPARC,
		"MF_HC3": 3, "MF_HC4": 4, "MF_BT2": 18, "MF_BT3": 19, "MF_BT4": 20, "MODE_FAST": 1, "MODE_NORMAL": 2,
		"PRESET_DEFAULT": defaultPreset, "PRESET_EXTREME": 1 << 31,
	} {
		m.Add(name, py.Int(n))
	}
	m.AddTypes(compressorType, decompressorType)
	return t.AddException(m, "_lzma.LZMAError", py.ExceptionType)
}

var reasons = [...]string{
	3: "Unsupported integrity check", 6: "Memory usage limit exceeded", 7: "Input format not supported by decoder",
	8: "Invalid or unsupported options", 9: "Corrupt input data", noProgress: "Insufficient buffer space", 11: "Internal error",
}

func lzmaError(t *py.Thread, format string, args ...any) error {
	return t.ModuleErrorf("_lzma", "LZMAError", format, args...)
}

func failure(t *py.Thread, status int) error {
	switch {
	case status == memoryError:
		return t.Raise(py.MemoryError)
	case status >= len(reasons):
		return lzmaError(t, "Unrecognized error from liblzma: %d", status)
	case reasons[status] != "":
		return lzmaError(t, "%s", reasons[status])
	}
	return nil
}

// call calls a function that returns a status or another small number.
func call(name string, args ...uintptr) int { return int(uint8(library.Call("lzma_"+name, args...))) }

//krait:func _lzma.is_check_supported(check_id, /)
func checkIsSupported(check int) bool { return call("check_is_supported", uintptr(check)) != 0 }

// stream is C's lzma_stream. Its counts have 64 bits, of which Window leaves the upper half zero.
type stream struct {
	cstream.Window
	_ [11]uintptr
}

func (s *stream) do(name string, args ...uintptr) int {
	defer runtime.KeepAlive(s)
	return call(name, append([]uintptr{uintptr(unsafe.Pointer(s))}, args...)...)
}

// end frees liblzma's memory. Calling it again does nothing.
func (s *stream) end() { s.do("end") }

// codec is a compressor or a decompressor.
type codec struct {
	py.Header
	stream *stream
	check  int
	cstream.Backlog
}

var (
	//krait:type codec
	compressorType = &py.Type{Name: "_lzma.LZMACompressor"}
	//krait:type codec
	decompressorType = &py.Type{Name: "_lzma.LZMADecompressor"}
)

// newCodec starts a stream with the named function of liblzma.
func newCodec(t *py.Thread, typ *py.Type, check int, start string, settings ...uintptr) (*codec, error) {
	c := &codec{Header: py.Header{Type: typ}, stream: &stream{}, check: check}
	runtime.AddCleanup(c, (*stream).end, c.stream)
	return c, failure(t, c.stream.do(start, settings...))
}

func (c *codec) pump(t *py.Thread, in []byte, limit int, action uintptr) (out, rest []byte, err error) {
	status := statusOK
	out, rest = c.stream.Pump(in, limit, func(bool) bool {
		if status = c.stream.do("code", action); status == noCheck || status == gotCheck {
			c.check = c.stream.do("get_check")
			status = c.stream.do("code", action)
		}
		return status == statusOK
	})
	if c.Ended = status == streamEnd; c.Ended {
		c.stream.end()
	} else if status == noProgress { // it only lacks input or room
		status = statusOK
	}
	return out, rest, failure(t, status)
}

//krait:new LZMACompressor(format=1, check=-1, preset=None, filters=None)
func newCompressor(t *py.Thread, typ *py.Type, format, check int, preset, filters py.Value) (*codec, error) {
	switch {
	case format != formatXZ && check != -1 && check != checkNone:
		return nil, lzmaError(t, "Integrity checks are only supported by FORMAT_XZ")
	case !preset.IsNone() && !filters.IsNone():
		return nil, t.Errorf(py.ValueError, "Cannot specify both preset and filter chain")
	case format == formatRaw && filters.IsNone():
		return nil, t.Errorf(py.ValueError, "Must specify filters for FORMAT_RAW")
	case format < formatXZ || format > formatRaw:
		return nil, t.Errorf(py.ValueError, "Invalid container format: %d", format)
	case check == -1:
		check = checkCRC64
	}
	if filters.IsNone() {
		filters = presetChain(format, preset)
	}
	chain, err := parseChain(t, filters)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(chain)
	switch {
	case format == formatXZ:
		return newCodec(t, typ, check, "stream_encoder", chain.address(), uintptr(check))
	case format == formatRaw:
		return newCodec(t, typ, checkNone, "raw_encoder", chain.address())
	case chain.filters[0].id != filterLZMA1 || chain.filters[1].id != endOfChain:
		return nil, t.Errorf(py.ValueError, "Invalid filter chain for FORMAT_ALONE - must be a single LZMA1 filter")
	}
	return newCodec(t, typ, checkNone, "alone_encoder", chain.filters[0].options)
}

//krait:method LZMACompressor.compress(data, /)
func (c *codec) compress(t *py.Thread, data []byte) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.ValueError, "Compressor has been flushed")
	}
	out, _, err := c.pump(t, data, -1, run)
	return out, err
}

//krait:method LZMACompressor.flush()
func (c *codec) flush(t *py.Thread) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.ValueError, "Repeated call to flush()")
	}
	out, _, err := c.pump(t, nil, -1, finish)
	return out, err
}

//krait:new LZMADecompressor(format=0, memlimit=None, filters=None)
func newDecompressor(t *py.Thread, typ *py.Type, format int, memLimit, filters py.Value) (*codec, error) {
	limit := uintptr(math.MaxUint64)
	if !memLimit.IsNone() {
		n, err := t.AsClampedInt(memLimit)
		if limit = uintptr(n); err != nil {
			return nil, err
		}
	}
	switch raw := format == formatRaw; {
	case raw && !memLimit.IsNone():
		return nil, t.Errorf(py.ValueError, "Cannot specify memory limit with FORMAT_RAW")
	case raw && filters.IsNone():
		return nil, t.Errorf(py.ValueError, "Must specify filters for FORMAT_RAW")
	case !raw && !filters.IsNone():
		return nil, t.Errorf(py.ValueError, "Cannot specify filters except with FORMAT_RAW")
	case format == formatAuto:
		return newCodec(t, typ, checkUnknown, "auto_decoder", limit, tellCheck)
	case format == formatXZ:
		return newCodec(t, typ, checkUnknown, "stream_decoder", limit, tellCheck)
	case format == formatAlone:
		return newCodec(t, typ, checkNone, "alone_decoder", limit)
	case !raw:
		return nil, t.Errorf(py.ValueError, "Invalid container format: %d", format)
	}
	chain, err := parseChain(t, filters)
	if err != nil {
		return nil, err
	}
	defer runtime.KeepAlive(chain)
	return newCodec(t, typ, checkNone, "raw_decoder", chain.address())
}

//krait:method LZMADecompressor.decompress(data, max_length=-1)
func (c *codec) decompress(t *py.Thread, data []byte, limit int) ([]byte, error) {
	if c.Ended {
		return nil, t.Errorf(py.EOFError, "Already at end of stream")
	}
	return c.Feed(data, limit, func(in []byte) (out, rest []byte, err error) { return c.pump(t, in, limit, run) })
}

//krait:getter LZMADecompressor.check
func (c *codec) checkID() int { return c.check }

//krait:getter LZMADecompressor.eof
func (c *codec) atEnd() bool { return c.Ended }

//krait:getter LZMADecompressor.needs_input
func (c *codec) needsInput() bool { return !c.Sated }

//krait:getter LZMADecompressor.unused_data
func (c *codec) unusedData() []byte { return c.Unused }
