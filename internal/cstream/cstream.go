// Package cstream drives the system's compression libraries, whose streams all
// begin with the same description of their input and output.
package cstream

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"
)

// A Library is a shared library that is loaded when first needed.
type Library struct {
	Linux, Darwin string // its file

	once   sync.Once
	handle uintptr
	err    error

	functions sync.Map // addresses by name
}

// Load must succeed before Call is used.
func (l *Library) Load() error {
	l.once.Do(func() {
		path := l.Linux
		if runtime.GOOS == "darwin" {
			path = l.Darwin
		}
		l.handle, l.err = purego.Dlopen(path, purego.RTLD_NOW)
	})
	return l.err
}

// Call calls a function that every version of the library has. Pointers among
// args are to the heap, and pinned.
func (l *Library) Call(name string, args ...uintptr) uintptr {
	address, known := l.functions.Load(name)
	if !known {
		var err error
		if address, err = purego.Dlsym(l.handle, name); err != nil {
			panic(l.Linux + " lacks " + name)
		}
		l.functions.Store(name, address)
	}
	r, _, _ := purego.SyscallN(address.(uintptr), args...)
	return r
}

// Pin returns the address of b, for C to use until p is unpinned.
func Pin(p *runtime.Pinner, b []byte) uintptr {
	if len(b) == 0 {
		b = make([]byte, 1)
	}
	p.Pin(&b[0])
	return uintptr(unsafe.Pointer(&b[0]))
}

// A Window is the start of a z_stream, a bz_stream or an lzma_stream. Its pointers are integers,
// because they may point just past a buffer.
type Window struct {
	in      uintptr
	inLeft  uint32
	_       uint64
	out     uintptr
	outLeft uint32
	_       uint64
}

// Pump calls step until in is used up or step returns false, or until there are
// limit bytes of output, if limit is not negative. step is told whether the
// window shows all the input that is left.
func (w *Window) Pump(in []byte, limit int, step func(last bool) (goOn bool)) (out, rest []byte) {
	const most = 1 << 30 // the libraries count in 32 bits
	var pinner runtime.Pinner
	defer pinner.Unpin()
	for {
		out = slices.Grow(out, max(len(out), 1<<12))
		room, fed := min(cap(out)-len(out), most), min(len(in), most)
		if limit >= 0 {
			room = min(room, limit-len(out))
		}
		w.in, w.inLeft, w.out, w.outLeft = Pin(&pinner, in), uint32(fed), Pin(&pinner, out[len(out):cap(out)]), uint32(room)
		goOn := step(fed == len(in))
		in, out = in[fed-int(w.inLeft):], out[:len(out)+room-int(w.outLeft)]
		if !goOn || len(out) == limit || w.outLeft > 0 && len(in) == 0 {
			return out, in
		}
	}
}

// A Backlog is the state of a decompressor that keeps the input that it has not used.
type Backlog struct {
	Ended  bool
	Sated  bool   // it can give more output without more input
	Unused []byte // what came after the end
	tail   []byte
}

// Feed gives pump the kept input and then data. pump stops at limit bytes of output, and sets Ended.
func (b *Backlog) Feed(data []byte, limit int, pump func(in []byte) (out, rest []byte, err error)) ([]byte, error) {
	out, rest, err := pump(append(b.tail, data...))
	b.tail, b.Sated = rest, b.Ended || len(rest) > 0 || len(out) == limit
	if b.Ended {
		b.tail, b.Unused = nil, slices.Clone(rest)
	}
	return out, err
}
