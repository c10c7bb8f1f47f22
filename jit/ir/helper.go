package ir

import (
	"fmt"
	"reflect"
	"unsafe"
)

// Effects says what a helper does besides computing its results.
type Effects struct {
	Reads, Writes ClassSet
	// Removable lets a call be dropped if its results are unused.
	Removable bool
	// Repeatable says that equal arguments, and equal memory in Reads, give equal
	// results, so that one call can stand for another.
	Repeatable bool
}

// The usual effects.
var (
	NoEffects  = Effects{Removable: true, Repeatable: true}
	Allocates  = Effects{Removable: true}
	AllEffects = Effects{Reads: AllClasses, Writes: AllClasses}
)

// Go passes at least this many words in registers on every supported CPU.
const (
	MaxHelperInts   = 9
	maxHelperFloats = 15
)

// A Helper is a Go function that generated code can call.
type Helper struct {
	Name string
	Effects
	// Params and Results are the function's words, in order. A struct gives its
	// fields, a string (Ptr, I64), a slice (Ptr, I64, I64) and an interface (Ptr, Ptr).
	Params, Results []Width
	Func            any
	// Bump, if set, says how to do without the call most of the time.
	Bump *Bump
}

// Bump describes an allocator that takes the address of its state and a size. If Used
// plus the size is at most Limit, it adds the size to Used and returns Base plus the old
// Used. The fields are the offsets of those words in the state.
type Bump struct{ Base, Used, Limit uintptr }

// NewHelper describes fn, which may be a closure. It panics unless fn takes and
// returns everything in registers.
func NewHelper(name string, fn any, effects Effects) *Helper {
	t := reflect.TypeOf(fn)
	h := &Helper{Name: name, Effects: effects, Func: fn}
	for in := range t.Ins() {
		h.Params = flatten(h.Params, in)
	}
	for out := range t.Outs() {
		h.Results = flatten(h.Results, out)
	}
	if !fitsRegisters(h.Params) || !fitsRegisters(h.Results) {
		panic(fmt.Sprintf("ir: helper %s, a %v, does not fit in registers", name, t))
	}
	return h
}

// Closure returns the function value, whose first word is the code's address.
func (h *Helper) Closure() unsafe.Pointer {
	// A func is pointer-shaped, so it is the data word of the interface.
	return (*[2]unsafe.Pointer)(unsafe.Pointer(&h.Func))[1]
}

func fitsRegisters(words []Width) bool {
	floats := 0
	for _, w := range words {
		if w.Type() == F64 {
			floats++
		}
	}
	return floats <= maxHelperFloats && len(words)-floats <= MaxHelperInts
}

// flatten appends the registers that Go's internal ABI assigns to a t.
func flatten(words []Width, t reflect.Type) []Width {
	switch t.Kind() {
	case reflect.Bool, reflect.Uint8:
		return append(words, Uint8)
	case reflect.Int8:
		return append(words, Int8)
	case reflect.Int16:
		return append(words, Int16)
	case reflect.Uint16:
		return append(words, Uint16)
	case reflect.Int32:
		return append(words, Int32)
	case reflect.Uint32:
		return append(words, Uint32)
	case reflect.Int, reflect.Int64, reflect.Uint, reflect.Uint64, reflect.Uintptr:
		return append(words, Int64)
	case reflect.Float64:
		return append(words, Float64)
	case reflect.Complex128:
		return append(words, Float64, Float64)
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func:
		return append(words, Pointer)
	case reflect.String:
		return append(words, Pointer, Int64)
	case reflect.Slice:
		return append(words, Pointer, Int64, Int64)
	case reflect.Interface:
		return append(words, Pointer, Pointer)
	case reflect.Struct:
		for i := range t.NumField() {
			words = flatten(words, t.Field(i).Type)
		}
		return words
	case reflect.Array:
		switch t.Len() {
		case 0:
			return words
		case 1:
			return flatten(words, t.Elem())
		}
	}
	panic(fmt.Sprintf("ir: a helper cannot pass a %v in registers", t))
}
