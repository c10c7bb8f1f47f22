// Package bridge runs generated code inside the Go runtime. It is the only
// package that relies on the runtime's internals.
//
// Generated code runs on a mapped stack of its own. Go sees one frame, that of
// the assembly function enter, and every call from generated code into Go is
// made from there. Go cannot preempt generated code, so a collection starts or
// ends only during such a call.
//
// The collector cannot see the mapped stack, so the stack has a mirror on Go's
// heap: the roots. A pointer that is live across a call is in a slot of its
// frame and in the root at the same distance from the top. Generated code only
// writes roots, and finds them anew each time, so they can move when they grow.
package bridge

import (
	"fmt"
	"sync/atomic"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

const (
	// MaxFrame is the most bytes that a graph's frame may take.
	MaxFrame = 16 << 10
	// MaxSnapshot is the most arguments that a snapshot may have.
	MaxSnapshot = 2048

	minStack, maxStack = 16 << 20, 1 << 30
	// rootSlack covers a frame that has not reached its CheckStack yet and the
	// frame of a callee that needs none.
	rootSlack    = 2*MaxFrame + 256
	initialRoots = 64 << 10
)

// A Word is an argument or result of a graph.
type Word struct {
	Ptr  unsafe.Pointer
	Bits uint64
}

// A Stack is one thread's native stack. Only one goroutine may use it at a time.
//
//nolint:unused // the stubs use the fields that Go does not
type Stack struct {
	// Generated code uses these fields; the first 128 bytes have short encodings.
	context    unsafe.Pointer
	limit      uintptr // CheckStack calls Go below this
	rootDelta  uintptr // from a slot to its root
	marking    uintptr // the runtime's write barrier flag, as of the last return from Go
	callGoStub uintptr
	shadeStub  uintptr
	exitStub   uintptr
	newPointer uintptr // argument of the shade stub
	leave      uintptr // whether the last Poll or CheckStack must exit
	spare      uintptr
	args       [ir.MaxWords]uintptr

	wideShadeStub uintptr

	// The stubs use these.
	sp         uintptr // the innermost return address of the suspended native code
	goSP, goFP uintptr // adjacent, like exit and exitFrame, for arm64's paired stores
	callSite   uintptr // where enter calls Go
	resumeStub uintptr
	barrier    uintptr // runtime.gcWriteBarrier2
	flag       *uint32 // runtime.writeBarrier
	interrupt  *atomic.Uint32
	exit       *Exit // pending; its Code keeps it alive, so it is set without a barrier
	exitFrame  uintptr

	arena  *Arena
	memory []byte
	top    uintptr
	roots  []unsafe.Pointer
	level  int
	taken  Frame

	exitPointers [MaxSnapshot]unsafe.Pointer
	exitBits     [MaxSnapshot]uint64
}

// Offsets of the fields of a Stack that generated code uses.
const (
	OffsetContext    = int32(unsafe.Offsetof(Stack{}.context))
	OffsetLimit      = int32(unsafe.Offsetof(Stack{}.limit))
	OffsetRootDelta  = int32(unsafe.Offsetof(Stack{}.rootDelta))
	OffsetMarking    = int32(unsafe.Offsetof(Stack{}.marking))
	OffsetCallGo     = int32(unsafe.Offsetof(Stack{}.callGoStub))
	OffsetShade      = int32(unsafe.Offsetof(Stack{}.shadeStub))
	OffsetWideShade  = int32(unsafe.Offsetof(Stack{}.wideShadeStub))
	OffsetExit       = int32(unsafe.Offsetof(Stack{}.exitStub))
	OffsetNewPointer = int32(unsafe.Offsetof(Stack{}.newPointer))
	OffsetLeave      = int32(unsafe.Offsetof(Stack{}.leave))
	OffsetSpare      = int32(unsafe.Offsetof(Stack{}.spare))
	OffsetArgs       = int32(unsafe.Offsetof(Stack{}.args))
)

// NewStack maps a stack for running a's code, as near size bytes as it allows. ir.Context
// gives context, and ir.Poll exits while *interrupt is not 0.
func (a *Arena) NewStack(size int, context unsafe.Pointer, interrupt *atomic.Uint32) (*Stack, error) {
	memory, err := mapStack(max(min(size, maxStack)&^(minStack-1), minStack))
	if err != nil {
		return nil, fmt.Errorf("mapping a native stack: %w", err)
	}
	s := &Stack{context: context, interrupt: interrupt, arena: a, memory: memory}
	s.top = address(memory) + s.size()
	s.sp = s.top - linkSize
	s.flag, s.barrier = barrierFlag(), barrierAddress()
	linkStubs(s)
	s.resizeRoots(initialRoots)
	return s, nil
}

func (s *Stack) size() uintptr { return uintptr(len(s.memory)) }

// reserve is left for C functions and for nested calls of Enter once CheckStack has
// begun to refuse.
func (s *Stack) reserve() uintptr { return s.size() / 16 }

// Free unmaps the stack. No code may be running on it.
func (s *Stack) Free() {
	unmap(s.memory)
	s.memory, s.roots = nil, nil
}

// Enter runs code and returns its results, which are zero if it exited. A helper
// may call Enter again. Pointers in args must not point into a Go stack.
func (s *Stack) Enter(code *Code, args []Word) Word {
	if s.sp < s.limit && !s.growRoots(s.reserve()/2) {
		panic("bridge: Enter on a full native stack")
	}
	for i := range args {
		s.args[2*i], s.args[2*i+1] = uintptr(args[i].Ptr), uintptr(args[i].Bits)
	}
	s.level++
	// enter does not read args, but keeps their pointers alive until it has loaded s.args.
	ptr, bits := enter(s, code.address, unsafe.SliceData(args))
	s.level--
	if s.level == 0 && code.HasRoots {
		clear(s.roots[len(s.roots)-(code.FrameSize+linkSize+entrySize)/8:])
	}
	return Word{ptr, bits}
}

// Level returns the number of calls of Enter in progress.
func (s *Stack) Level() int { return s.level }

// A Mark is a depth of a Stack.
type Mark struct {
	sp    uintptr
	level int
}

// Mark returns the current depth, for Unwind.
func (s *Stack) Mark() Mark { return Mark{s.sp, s.level} }

// Unwind drops the native frames that a recovered panic left above m.
func (s *Stack) Unwind(m Mark) { s.sp, s.level, s.exit = m.sp, m.level, nil }

// Sweep lets go of the objects that only finished native frames refer to, and of
// the memory that a deep recursion took.
func (s *Stack) Sweep() {
	s.clearDeadRoots()
	s.taken = Frame{}
	if size := max(initialRoots, 2*(s.top-s.sp+rootSlack)); uintptr(len(s.roots))*8 > 2*size {
		s.resizeRoots(size)
		release(s.memory[:(s.size()-size)&^(chunkSize-1)])
	}
}

func (s *Stack) clearDeadRoots() { clear(s.roots[:len(s.roots)-int(s.top-s.sp)/8]) }

// growRoots makes room for more frames, unless fewer than reserve bytes of stack remain.
func (s *Stack) growRoots(reserve uintptr) bool {
	used := s.top - s.sp
	if used >= s.size()-reserve {
		return false
	}
	s.resizeRoots(min(2*used, s.size()-reserve) + rootSlack)
	return true
}

func (s *Stack) resizeRoots(size uintptr) {
	roots := make([]unsafe.Pointer, size/8)
	n := min(len(roots), len(s.roots))
	copy(roots[len(roots)-n:], s.roots[len(s.roots)-n:])
	s.roots = roots
	bottom := s.top - uintptr(len(roots))*8
	s.rootDelta, s.limit = address(roots)-bottom, bottom+rootSlack
}

func address[T any](s []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(s))) }

// word returns the location of an address in the native stack.
func (s *Stack) word(at uintptr) unsafe.Pointer {
	return unsafe.Pointer(&s.memory[at-address(s.memory)])
}
