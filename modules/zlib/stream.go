package zlib

// The binding to the system's zlib.

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/krait-lang/krait/internal/cstream"
)

// The results and flush modes of zlib.h.
const (
	statusOK     = 0
	streamEnd    = 1
	needDict     = 2
	streamError  = -2
	dataError    = -3
	bufferError  = -5
	noFlush      = 0
	syncFlush    = 2
	finishStream = 4
)

var library = cstream.Library{Linux: "libz.so.1", Darwin: "/usr/lib/libz.1.dylib"}

// version returns a C string.
func version() uintptr { return library.Call("zlibVersion") }

// cString copies text that C owns.
func cString(address uintptr) string {
	return unix.BytePtrToString(*(**byte)(unsafe.Pointer(&address)))
}

// zStream is C's z_stream. zlib remembers its address, which Go's heap never changes.
type zStream struct {
	cstream.Window
	message  uintptr
	_        [7]uintptr
	inflates bool // not part of the C struct
}

// stream owns a zStream, and frees it once it is unreachable.
type stream struct{ z *zStream }

func newStream(inflates bool) *stream {
	s := &stream{&zStream{inflates: inflates}}
	runtime.AddCleanup(s, func(z *zStream) { (&stream{z}).end() }, s.z)
	return s
}

// do calls deflate or inflate, or the function of that family with the given suffix.
func (s *stream) do(suffix string, args ...uintptr) int {
	defer runtime.KeepAlive(s)
	family := "deflate"
	if s.z.inflates {
		family = "inflate"
	}
	return int(int32(library.Call(family+suffix, append([]uintptr{uintptr(unsafe.Pointer(s.z))}, args...)...)))
}

func (s *stream) start(settings ...int) int {
	var args []uintptr
	for _, setting := range settings {
		args = append(args, uintptr(setting))
	}
	return s.do("Init2_", append(args, version(), unsafe.Offsetof(s.z.inflates))...)
}

// end frees zlib's memory. Calling it again does nothing.
func (s *stream) end() { s.do("End") }

func (s *stream) clone() (*stream, int) {
	defer runtime.KeepAlive(s)
	c := newStream(s.z.inflates)
	return c, c.do("Copy", uintptr(unsafe.Pointer(s.z)))
}

func (s *stream) setDictionary(dict []byte) int {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return s.do("SetDictionary", cstream.Pin(&pinner, dict), uintptr(len(dict)))
}

// pump is Window.Pump, ending with the given flush mode.
func (s *stream) pump(in []byte, flush, limit int) (out, rest []byte, status int) {
	out, rest = s.z.Pump(in, limit, func(last bool) bool {
		mode := noFlush
		if last {
			mode = flush
		}
		status = s.do("", uintptr(mode))
		return status == statusOK || status == bufferError
	})
	return out, rest, status
}
