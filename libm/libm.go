// Package libm calls the platform's C math library.
//
// Go's math package and the C library disagree in the last digit on a large
// share of inputs, and CPython prints the C library's results. Addresses are
// found with purego on first use. Calls go through a short assembly trampoline
// that runs the C function inside its own frame on the goroutine's stack, which
// is sound because these functions are small, never block and never call back.
// Compiled code calls the addresses directly.
package libm

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"
)

// Func names a C function that takes one or two doubles and returns a double.
type Func uint8

// The functions. Those from Atan2 on take two arguments.
const (
	Acos Func = iota
	Acosh
	Asin
	Asinh
	Atan
	Atanh
	Cbrt
	Cos
	Cosh
	Erf
	Erfc
	Exp
	Exp2
	Expm1
	Log
	Log10
	Log1p
	Log2
	Sin
	Sinh
	Tan
	Tanh
	Atan2
	Fmod
	Hypot
	Pow
	numFuncs
)

var names = [numFuncs]string{
	Acos: "acos", Acosh: "acosh", Asin: "asin", Asinh: "asinh", Atan: "atan", Atanh: "atanh",
	Cbrt: "cbrt", Cos: "cos", Cosh: "cosh", Erf: "erf", Erfc: "erfc",
	Exp: "exp", Exp2: "exp2", Expm1: "expm1", Log: "log", Log10: "log10", Log1p: "log1p", Log2: "log2",
	Sin: "sin", Sinh: "sinh", Tan: "tan", Tanh: "tanh",
	Atan2: "atan2", Fmod: "fmod", Hypot: "hypot", Pow: "pow",
}

var (
	addresses [numFuncs]atomic.Uintptr
	library   struct {
		once   sync.Once
		handle uintptr
	}
)

// Lookup returns the function with the given C name.
func Lookup(name string) (Func, bool) {
	i := slices.Index(names[:], name)
	return Func(i), i >= 0
}

// String returns the function's C name.
func (f Func) String() string { return names[f] }

// Arity returns the number of arguments that f takes.
func (f Func) Arity() int {
	if f >= Atan2 {
		return 2
	}
	return 1
}

// Address returns the entry point of f, which follows the C calling convention.
func (f Func) Address() uintptr {
	if a := addresses[f].Load(); a != 0 {
		return a
	}
	return f.resolve()
}

// Call returns f(x).
func (f Func) Call(x float64) float64 { return call(f.Address(), x, 0) }

// Call2 returns f(x, y).
func (f Func) Call2(x, y float64) float64 { return call(f.Address(), x, y) }

// Library returns the handle of the math library, through which the symbols of
// the rest of the C library are found too.
func Library() uintptr {
	library.once.Do(func() {
		path := "libm.so.6"
		if runtime.GOOS == "darwin" {
			path = "/usr/lib/libSystem.B.dylib"
		}
		// Binding now keeps the dynamic linker off the goroutine's stack.
		library.handle = must(purego.Dlopen(path, purego.RTLD_NOW))
	})
	return library.handle
}

func (f Func) resolve() uintptr {
	a := f.unwrapped()
	if a == 0 {
		a = must(purego.Dlsym(Library(), names[f]))
	}
	addresses[f].Store(a)
	return a
}

// must stops a process whose C library, which it needed in order to start, has no math.
// unwrapped returns 0, or the function that the GNU C library wraps on amd64 only to set
// errno. It gives the same results, a fifth sooner.
func (f Func) unwrapped() uintptr {
	dlvsym, err := purego.Dlsym(purego.RTLD_DEFAULT, "dlvsym")
	if err != nil || f != Exp && f != Log && f != Pow {
		return 0
	}
	name, version := []byte("__"+names[f]+"_finite\x00"), []byte("GLIBC_2.15\x00")
	a, _, _ := purego.SyscallN(dlvsym, Library(), uintptr(unsafe.Pointer(&name[0])), uintptr(unsafe.Pointer(&version[0])))
	return a
}

func must(address uintptr, err error) uintptr {
	if err != nil {
		panic("cannot load the C math library: " + err.Error())
	}
	return address
}

func call(address uintptr, x, y float64) float64
