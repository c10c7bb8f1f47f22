// Package arm64 encodes the JIT's operations for 64-bit Arm CPUs.
//
// R19 holds the bridge.Stack and R28 the goroutine. R17 is the shared back end's
// scratch register; R16, R27 and F31 are this package's. R18 is the platform's.
package arm64

import (
	"math/bits"
	"sync"

	asm "github.com/twitchyliquid64/golang-asm/obj/arm64"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

type (
	reg = backend.Reg
	loc = backend.Loc
)

const (
	r16 reg = 16
	r17 reg = 17
	r19 reg = 19
	r26 reg = 26
	r27 reg = 27
	r28 reg = 28
	lr  reg = 30
	sp  reg = 31

	f0  = regalloc.FirstFloat
	f31 = f0 + 31
)

var (
	ints   = [...]reg{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	floats = [...]reg{f0, f0 + 1, f0 + 2, f0 + 3, f0 + 4, f0 + 5, f0 + 6, f0 + 7, f0 + 8, f0 + 9, f0 + 10, f0 + 11, f0 + 12, f0 + 13, f0 + 14, f0 + 15}
)

// calleeSaved leaves out R26, which holds the address in a call.
const calleeSaved = 1<<r26 - 1<<20 | 0xff<<(f0+8)

var abi = backend.ABI{
	Registers: 1<<r16 - 1 | 1<<r26 | calleeSaved | (1<<f31 - 1<<f0),
	Scratch:   r17,
	SP:        sp,
	Stack:     r19,
	Goroutine: r28,
	LinkSize:  16,

	VectorWords:  vectorBytes / 8,
	FloatScratch: f31,

	Go:      backend.Convention{Ints: ints[:], Floats: floats[:], IntResults: ints[:]},
	C:       backend.Convention{Ints: ints[:8], Floats: floats[:8], IntResults: ints[:1], Preserved: calleeSaved},
	Closure: r26,
	Native:  ints[:],
}

// New returns the machine. It never fails, since every arm64 CPU will do.
func New() (backend.Machine, error) { return machine{}, nil }

type machine struct{}

func (machine) ABI() *backend.ABI { return &abi }

var initTables = sync.OnceFunc(func() {
	link := backend.NewLink(&asm.Linkarm64)
	asm.Linkarm64.Init(&link)
})

func (machine) NewEmitter() backend.Emitter {
	initTables()
	return &emitter{backend.NewAssembler(&asm.Linkarm64, references{})}
}

func (machine) Indexes(w ir.Width, scale uint8, offset int32) bool {
	if scale == 0 {
		return reaches(int64(offset), int64(w.Size()))
	}
	return offset == 0 && (scale == 1 || int(scale) == w.Size())
}

func (machine) Constrain(f backend.Form) backend.Constraints {
	if f.Op == ir.AddChecked || f.Op == ir.SubChecked {
		return backend.Constraints{Tied: 1}
	}
	return backend.Constraints{}
}

func (machine) Immediate(f backend.Form, i int, n int64) bool {
	op := f.Op
	if f.Test != ir.Invalid {
		op = f.Test
	}
	if i != 1 {
		return false
	}
	switch op {
	case ir.Add, ir.Sub, ir.AddChecked, ir.SubChecked, ir.AddOverflows, ir.SubOverflows, ir.Cmp:
		return isAddend(n) || isAddend(-n)
	case ir.And, ir.Or, ir.Xor:
		return isBitmask(n)
	case ir.Shl, ir.Sar, ir.Shr:
		return true
	case ir.FCmp:
		return n == 0
	case ir.Store:
		// A pointer that needed loading would split a run of stores under one barrier.
		return f.Width == ir.Pointer || n == 0 && f.Width != ir.Float32
	}
	return false
}

// reaches reports whether a load or store of size bytes can take n as an offset.
func reaches(n, size int64) bool {
	return reachesUnscaled(n) || n > 0 && n%size == 0 && n/size < 4096
}

func reachesUnscaled(n int64) bool { return -256 <= n && n < 256 }

// isAddend reports whether ADD can take n as an immediate.
func isAddend(n int64) bool { return n&^0xfff == 0 || n&^0xfff000 == 0 }

// isBitmask reports whether AND can take n as an immediate: n repeats a pattern
// that is a rotated run of ones.
func isBitmask(n int64) bool {
	x, period := uint64(n), 64
	for period > 2 && x == bits.RotateLeft64(x, period/2) {
		period /= 2
	}
	return bits.OnesCount64(x^bits.RotateLeft64(x, 1)) == 2*64/period
}
