package zlib

// The binding to the system's zlib.

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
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

var library struct {
	once    sync.Once
	handle  uintptr
	version uintptr // a C string
	err     error
}

func load() error {
	library.once.Do(func() {
		path := "libz.so.1"
		if runtime.GOOS == "darwin" {
			path = "/usr/lib/libz.1.dylib"
		}
		if library.handle, library.err = purego.Dlopen(path, purego.RTLD_NOW); library.err == nil {
			library.version = call("zlibVersion")
		}
	})
	return library.err
}

// call calls a function that every zlib has. Pointers among args are to the heap, and pinned.
func call(name string, args ...uintptr) uintptr {
	address, err := purego.Dlsym(library.handle, name)
	if err != nil {
		panic("zlib lacks " + name)
	}
	r, _, _ := purego.SyscallN(address, args...)
	return r
}

// cString copies text that C owns.
func cString(address uintptr) string {
	return unix.BytePtrToString(*(**byte)(unsafe.Pointer(&address)))
}

// zStream is C's z_stream. zlib remembers its address, which Go's heap never changes.
// Its pointers are integers here, because they may point just past a buffer.
type zStream struct {
	in       uintptr
	inLeft   uint32
	_        uint64
	out      uintptr
	outLeft  uint32
	_        uint64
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
	return int(int32(call(family+suffix, append([]uintptr{uintptr(unsafe.Pointer(s.z))}, args...)...)))
}

func (s *stream) start(settings ...int) int {
	var args []uintptr
	for _, setting := range settings {
		args = append(args, uintptr(setting))
	}
	return s.do("Init2_", append(args, library.version, unsafe.Offsetof(s.z.inflates))...)
}

// end frees zlib's memory. Calling it again does nothing.
func (s *stream) end() { s.do("End") }

func (s *stream) clone() (*stream, int) {
	defer runtime.KeepAlive(s)
	c := newStream(s.z.inflates)
	return c, c.do("Copy", uintptr(unsafe.Pointer(s.z)))
}

func pin(p *runtime.Pinner, b []byte) uintptr {
	if len(b) == 0 {
		b = make([]byte, 1)
	}
	p.Pin(&b[0])
	return uintptr(unsafe.Pointer(&b[0]))
}

func (s *stream) setDictionary(dict []byte) int {
	var pinner runtime.Pinner
	defer pinner.Unpin()
	return s.do("SetDictionary", pin(&pinner, dict), uintptr(len(dict)))
}

// pump feeds in to the stream until that is used up or the stream ends, or until
// there are limit bytes of output, if limit is not negative.
func (s *stream) pump(in []byte, flush, limit int) (out, rest []byte, status int) {
	const most = 1 << 30 // zlib counts in 32 bits
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for {
		out = slices.Grow(out, max(len(out), 1<<12))
		room, fed, mode := min(cap(out)-len(out), most), min(len(in), most), flush
		if limit >= 0 {
			room = min(room, limit-len(out))
		}
		if fed < len(in) {
			mode = noFlush
		}
		z := s.z
		z.in, z.inLeft, z.out, z.outLeft = pin(&pinner, in), uint32(fed), pin(&pinner, out[len(out):cap(out)]), uint32(room)
		status = s.do("", uintptr(mode))
		in, out = in[fed-int(z.inLeft):], out[:len(out)+room-int(z.outLeft)]
		if status != statusOK && status != bufferError || len(out) == limit || z.outLeft > 0 && len(in) == 0 {
			return out, in, status
		}
	}
}
