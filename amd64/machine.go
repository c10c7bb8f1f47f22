// Package amd64 encodes the JIT's operations for x86-64 CPUs with AVX2, BMI2 and FMA.
//
// R15 holds the bridge.Stack and R14 the goroutine. R11 and X15 are scratch.
package amd64

import (
	"errors"
	"runtime"
	"sync"

	"github.com/twitchyliquid64/golang-asm/obj/x86"
	"golang.org/x/sys/cpu"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

type (
	reg = backend.Reg
	loc = backend.Loc
)

const (
	ax reg = iota
	cx
	dx
	bx
	sp
	bp
	si
	di
	r8
	r9
	r10
	r11
	r12
	r13
	r14
	r15

	x0  = regalloc.FirstFloat
	x15 = x0 + 15
)

var (
	goInts = []reg{ax, bx, cx, di, si, r8, r9, r10, r11}
	floats = []reg{x0, x0 + 1, x0 + 2, x0 + 3, x0 + 4, x0 + 5, x0 + 6, x0 + 7, x0 + 8, x0 + 9, x0 + 10, x0 + 11, x0 + 12, x0 + 13, x0 + 14}
)

var abi = backend.ABI{
	Registers: (1<<r14-1)&^(1<<sp|1<<r11) | (1<<x15 - 1<<x0),
	LastPick:  1<<ax | 1<<dx,
	Scratch:   r11,
	SP:        sp,
	Stack:     r15,
	Goroutine: r14,
	LinkSize:  8,

	Divides128:   true,
	VectorWords:  vectorBytes / 8,
	FloatScratch: x15,

	Go: backend.Convention{Ints: goInts, Floats: floats, IntResults: goInts},
	C: backend.Convention{
		Ints: []reg{di, si, dx, cx, r8, r9}, Floats: floats, IntResults: []reg{ax},
		Preserved: 1<<bx | 1<<bp | 1<<r12 | 1<<r13,
	},
	Closure: dx,
	Native:  []reg{ax, bx, cx, di, si, r8, r9, r10, r12, r13},
}

// ErrOldCPU says that this CPU cannot run the code.
var ErrOldCPU = errors.New("the JIT needs a CPU with AVX2, BMI2 and FMA")

// New returns the machine. On an amd64 host it fails if the CPU is too old; on any
// other host the machine can still compile.
func New() (backend.Machine, error) {
	// Every CPU with these also has LZCNT, which package cpu does not report.
	capable := cpu.X86.HasAVX2 && cpu.X86.HasBMI2 && cpu.X86.HasFMA && cpu.X86.HasPOPCNT
	if runtime.GOARCH == "amd64" && !capable {
		return nil, ErrOldCPU
	}
	return machine{}, nil
}

type machine struct{}

func (machine) ABI() *backend.ABI { return &abi }

var initTables = sync.OnceFunc(func() {
	link := backend.NewLink(&x86.Linkamd64)
	x86.Linkamd64.Init(&link)
})

func (machine) NewEmitter() backend.Emitter {
	initTables()
	return &emitter{backend.NewAssembler(&x86.Linkamd64, references{})}
}

func (machine) Indexes(_ ir.Width, scale uint8, _ int32) bool { return scale <= 8 }

func (machine) Constrain(f backend.Form) backend.Constraints {
	const first, second, third, fourth = 1, 2, 4, 8
	const axdx = 1<<ax | 1<<dx
	switch f.Op {
	case ir.Branch, ir.Cmp, ir.Select:
		c := backend.Constraints{Memory: second, Tied: third | fourth}
		if f.Test == ir.Cmp || f.Test == ir.And {
			c.Memory |= first
		}
		return c
	case ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor, ir.AddChecked, ir.MulChecked:
		return backend.Constraints{Memory: second, Tied: first | second}
	case ir.Sub, ir.SubChecked:
		return backend.Constraints{Memory: second, Tied: first}
	case ir.Neg, ir.Not, ir.Shl, ir.Sar, ir.Shr, ir.Clz, ir.Popcount:
		return backend.Constraints{Tied: first}
	case ir.FAdd, ir.FSub, ir.FMul, ir.FDiv:
		return backend.Constraints{Memory: second}
	case ir.FMulSub:
		return backend.Constraints{Tied: first | second | third}
	case ir.Div, ir.UDiv:
		return backend.Constraints{Memory: second, Clobbers: axdx, Result: 1 << ax}
	case ir.Rem, ir.URem, ir.MulHiU, ir.MulHiS:
		return backend.Constraints{Memory: second, Clobbers: axdx, Result: 1 << dx}
	case ir.UDiv128:
		return backend.Constraints{Memory: third, Clobbers: axdx, Result: 1 << ax}
	case ir.URem128:
		return backend.Constraints{Memory: third, Clobbers: axdx, Result: 1 << dx}
	}
	if lanewise[f.Op] != (byLaneSize{}) {
		return backend.Constraints{Memory: second}
	}
	return backend.Constraints{}
}

func (machine) Immediate(f backend.Form, i int, bits int64) bool {
	if i != 1 {
		return f.Op == ir.Splat
	}
	switch f.Op {
	case ir.Branch, ir.Cmp, ir.Select:
		return f.Test != ir.FCmp && fitsInt32(bits)
	case ir.Add, ir.Sub, ir.Mul, ir.Or, ir.Xor, ir.AddChecked, ir.SubChecked, ir.MulChecked:
		return fitsInt32(bits)
	case ir.And:
		return fitsInt32(bits) || bits>>32 == 0
	case ir.Shl, ir.Sar, ir.Shr:
		return true
	case ir.Store:
		// A pointer that needed loading would split a run of stores under one barrier.
		return f.Width == ir.Pointer || f.Width != ir.Float32 && fitsInt32(bits)
	}
	return false
}

func fitsInt32(n int64) bool { return n == int64(int32(n)) }
