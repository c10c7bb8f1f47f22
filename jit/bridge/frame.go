package bridge

import (
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
)

// SavedRegisters is the size of the area in which the exit stub saves register
// r at offset 8*r. The exiting frame's slots begin ExitSlots bytes above its start.
const (
	SavedRegisters = 512
	ExitSlots      = SavedRegisters + 16
)

// An Exit describes one way out of a graph.
type Exit struct {
	// Transfers tells the exit stub what to save: first the words that are not
	// pointers, then from index NumBits on the pointers.
	Transfers []Transfer
	NumBits   int
	Snapshot  *ir.Snapshot
	Origin    int32
	Hoisted   bool
	code      *Code
}

// A Transfer says that argument Arg of a snapshot is From bytes above the start
// of the saved registers.
type Transfer struct{ From, Arg uint16 }

// A CallSite is a call that has a snapshot.
type CallSite struct {
	Return   int      // the offset of the return address in the code
	Offsets  []uint16 // of each argument in the frame
	Snapshot *ir.Snapshot
	Origin   int32
}

// A Frame is the state of a graph that has exited or is suspended in a call.
type Frame struct {
	Code     *Code
	Snapshot *ir.Snapshot
	Origin   int32
	Hoisted  bool
	// ID is the same for as long as the native frame lasts, and smaller for inner frames.
	ID uintptr
	// Level counts the calls of Enter up to the one that the frame belongs to.
	Level int

	stack *Stack
	site  *CallSite // nil after an exit
}

// Bits returns argument i of the snapshot, which is an I64 or an F64.
func (f *Frame) Bits(i int) uint64 {
	if addends := f.Snapshot.Addends; addends != nil {
		return f.word(i) + uint64(addends[i])
	}
	return f.word(i)
}

func (f *Frame) word(i int) uint64 {
	switch v := f.Snapshot.Args[i]; {
	case v.Block == nil:
		return uint64(v.Aux)
	case f.site == nil:
		return f.stack.exitBits[i]
	}
	return *(*uint64)(f.slot(i))
}

// Ptr returns argument i of the snapshot, which is a Ptr.
func (f *Frame) Ptr(i int) unsafe.Pointer {
	switch v := f.Snapshot.Args[i]; {
	case v.Op == ir.Context:
		return f.stack.context
	case v.Block == nil:
		return v.Pointer
	case f.site == nil:
		return f.stack.exitPointers[i]
	}
	// The slot's root keeps the object alive.
	return *(*unsafe.Pointer)(f.slot(i))
}

func (f *Frame) slot(i int) unsafe.Pointer { return f.stack.word(f.ID + uintptr(f.site.Offsets[i])) }

// Release lets go of the pointers of a frame that TakeExit returned.
func (f *Frame) Release() { clear(f.stack.exitPointers[:len(f.Snapshot.Args)]) }

// TakeExit returns the frame that has just exited, or nil if there is none. The
// result is valid until generated code runs on s again. Its Level is right in
// both places where an exit is taken: in a helper that the native caller calls,
// and after Enter has returned.
func (s *Stack) TakeExit() *Frame {
	e := s.exit
	if e == nil {
		return nil
	}
	s.exit = nil
	f := &s.taken
	f.Code, f.Snapshot, f.Origin, f.Hoisted = e.code, e.Snapshot, e.Origin, e.Hoisted
	f.ID, f.Level, f.stack = s.exitFrame, s.level, s
	if f.ID+uintptr(e.code.FrameSize)+entrySize == s.sp {
		f.Level++
	}
	return f
}

// Walk yields the suspended frames whose calls have snapshots, innermost first.
// A frame is valid until the next one is yielded.
func (s *Stack) Walk(yield func(*Frame) bool) {
	s.suspended(func(f *Frame, pc uintptr) bool {
		if f.site = f.Code.callSite(pc); f.site == nil {
			return true
		}
		f.Snapshot, f.Origin = f.site.Snapshot, f.site.Origin
		return yield(f)
	})
}

// Codes yields the code of every suspended frame.
func (s *Stack) Codes(yield func(*Code) bool) {
	s.suspended(func(f *Frame, _ uintptr) bool { return yield(f.Code) })
}

// suspended yields each frame with its return address.
func (s *Stack) suspended(yield func(f *Frame, pc uintptr) bool) {
	f := Frame{Level: s.level, stack: s}
	for at := s.sp; f.Level > 0; {
		pc := *(*uintptr)(s.word(at))
		if f.Code == nil || !f.Code.contains(pc) {
			f.Code = s.arena.find(pc)
		}
		if f.Code == nil {
			at += entrySize
			f.Level--
			continue
		}
		f.ID = at + linkSize
		at = f.ID + uintptr(f.Code.FrameSize)
		if !yield(&f, pc) {
			return
		}
	}
}

// entrySize is the distance from the return address into the entry stub to the
// return address of the native code that was suspended before.
const entrySize = 16

// Detach cuts the snapshots of obj loose from their graph, which is a hundred times
// the size of the code. A Frame needs no more of them than their constants.
func (obj *Object) Detach() {
	computed, constants := &ir.Value{Block: &ir.Block{}}, map[*ir.Value]*ir.Value{}
	detach := func(snap *ir.Snapshot) {
		for i, v := range snap.Args {
			if snap.Args[i] = computed; v.Block == nil {
				if constants[v] == nil {
					c := &ir.Value{Op: v.Op, Aux: v.Aux, Pointer: v.Pointer}
					constants[v], constants[c] = c, c // snapshots are shared, so c may be met again
				}
				snap.Args[i] = constants[v]
			}
		}
	}
	for _, exit := range obj.Exits {
		detach(exit.Snapshot)
	}
	for _, site := range obj.CallSites {
		detach(site.Snapshot)
	}
}
