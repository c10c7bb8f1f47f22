// Package build turns recorded traces into a graph.
//
// It interprets bytecode abstractly, along the paths that the profile says have
// run. Its state is a stack of frames whose registers hold vals: an unboxed
// number, a pointer of known type, both words of a Value, or a virtual object
// that has not been allocated. A call is inlined by pushing a frame, and a
// generator is resumed by pushing its frame again. Where paths meet, their states
// merge into a bounded number of versions (join.go). A path that has not run ends
// in an exit, whose snapshot rebuilds the interpreter's frames (snapshot.go).
//
// The code for an instruction is a guarded shortcut to its slots. A handler that
// meets anything it does not know calls generic, which emits a call of the slot.
// Handlers follow three rules:
//
//   - A guard exits to the start of the instruction, so it comes before any effect.
//   - Control flow is in continuation-passing style. fork, byType and byVariant
//     run the rest of the handler once for each case, on a copy of the state.
//   - Every case ends by naming its successor: produce, test, next or goTo.
package build

import (
	"container/heap"
	"errors"
	"fmt"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/opt"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Request says what to compile.
type Request struct {
	Thread *vm.Thread
	Proc   *profile.Proc
	PC     int
	// ByCall asks for a graph whose parameters are a function and its arguments.
	// With ByResume they are a generator and the value sent. Otherwise the one
	// parameter is the interpreter's frame.
	ByCall, ByResume bool
	// Loop, if set, confines the graph to a loop of Proc.
	Loop *bc.LoopSpan

	// Watcher is told when a fact that the graph relies on stops holding. It must
	// then set *Invalid, which the graph tests after each call that can run Python.
	Watcher py.Watcher
	Invalid *bool
	// FinishCall completes, in the interpreter, a native call whose callee has exited.
	FinishCall *ir.Helper
	// NoInlining keeps every call a call.
	NoInlining bool
	// Frugal inlines only twins and a few tiny functions.
	Frugal bool
	// Leisurely says that each round of the loop, or each call, takes so long that the
	// cost of a few calls does not matter, except in inner loops.
	Leisurely bool
	// Stress, if set, is the address of a countdown at whose end a guard fails.
	Stress *int64
}

// Result is a graph and the meaning of its exits.
type Result struct {
	Graph *ir.Graph
	// Origins is indexed by the origin of an exit.
	Origins []Origin
	// Slow lists the instructions whose usual path calls a slot that may run any code.
	Slow []Origin
}

// Origin says which instruction an exit belongs to, and why it leaves.
type Origin struct {
	Proc   *profile.Proc
	PC     int32
	Reason Reason
	// Version is that of the site when it was compiled.
	Version uint32
}

// Site returns the profile of the instruction.
func (o Origin) Site() *profile.Site { return &o.Proc.Sites[o.PC] }

// Reason is the kind of an exit.
type Reason uint8

// The reasons for an exit.
const (
	Guarded     Reason = iota // an assumption failed
	Unexplored                // the path has not been recorded
	Planned                   // the loop is over, or the instruction is the interpreter's
	Raised                    // a call raised an exception
	Invalidated               // a call changed something that the graph relies on
	Polled                    // a signal or another thread is waiting
)

func (r Reason) String() string {
	return [...]string{"guard", "unexplored", "planned", "raised", "invalidated", "polled"}[r]
}

// Limits on the size of a graph.
const (
	maxSteps = 20000 // instructions interpreted, with repeats
	// MaxInlineDepth is the most frames that a graph adds to the one it starts with.
	MaxInlineDepth = 10
	// MaxParams is the most parameters that code entered by call may have.
	MaxParams = ir.MaxWords/2 - 1
)

// ErrTooLarge is the error for a region that has too many paths or variables.
var ErrTooLarge = errors.New("the region is too large")

type builder struct {
	opt.Folder
	Request
	Origins, Slow []Origin // of the Result

	*state              // at the instruction in hand
	in     bc.Instr     // that instruction
	snap   *ir.Snapshot // the state before it, once a guard has needed that
	// returning is set while a caller's instruction is ended by one of several returns.
	returning bool
	outs      []task // where it goes on

	leaves   []val // a buffer for joins
	queue    taskQueue
	joins    map[joinKey]*join
	contexts map[contextKey]*context
	layouts  map[*profile.Proc]*codeLayout
	// temporaries says where the lists came from that recycle may hand back.
	temporaries    map[*ir.Value]temporary
	comprehensions map[reader]temporary
	templates      []*py.Dict // of keywordsForm
	watched        map[*py.Watchers]bool
	asciiCodes     map[*ir.Value]bool // the loads from strs that are ASCII

	depth    *ir.Value   // of the thread's stack on entry
	prologue []*ir.Value // checks that only a graph with native calls needs
	native   bool        // whether it has any
	inlined  int         // the size of all that has been inlined
	steps    int
	err      error
}

// Build makes the graph for a request. It reads live objects, so the thread must
// be the running one.
func Build(r Request) (*Result, error) {
	g := ir.NewGraph(fmt.Sprintf("%s:%d", r.Proc.Code.QualName, r.Proc.Code.Positions[r.PC].Line))
	b := &builder{
		Folder:         opt.Folder{Builder: ir.NewBuilder(g)},
		Request:        r,
		joins:          map[joinKey]*join{},
		contexts:       map[contextKey]*context{},
		layouts:        map[*profile.Proc]*codeLayout{},
		temporaries:    map[*ir.Value]temporary{},
		comprehensions: map[reader]temporary{},
		watched:        map[*py.Watchers]bool{},
		asciiCodes:     map[*ir.Value]bool{},
	}
	b.enter()
	for b.schedule(); len(b.queue) > 0 && b.err == nil; {
		b.walk(heap.Pop(&b.queue).(task))
	}
	if b.err != nil {
		return nil, b.err
	}
	if !b.native {
		for _, check := range b.prologue {
			check.ReplaceWith(b.Int(0))
		}
	}
	return &Result{Graph: g, Origins: b.Origins, Slow: b.Slow}, nil
}

// enter builds the state at the start of the graph.
func (b *builder) enter() {
	root := b.newContext(nil, b.Proc)
	root.fromFrame = !b.ByCall
	b.state = &state{top: b.newFrame(root, b.PC)}
	b.because(Guarded)
	b.depth = b.Load(ir.Int64, classThread, ir.At(b.Context(), offThreadDepth))
	param := func() val {
		return val{kind: dynamic, x: b.AddParam(b.Entry, ir.Ptr), y: b.AddParam(b.Entry, ir.I64)}
	}
	f, first := b.top, param().x
	if b.ByCall {
		f.fn = objectVal(first, vm.FunctionType)
		for r := range f.code.NumParams() {
			f.regs[r] = param()
		}
		b.enterByCall()
	} else if b.ByResume {
		b.enterByResume(first, param())
	} else {
		regs := b.Load(ir.Pointer, ir.Immutable, ir.At(first, offFrameRegs))
		for r := range f.layout.live[b.PC].All() {
			f.regs[r] = b.loadValue(classRegister, valueAt(regs, int(r)))
		}
		if f.code.Flags&bc.Resumable != 0 {
			f.gen = objectVal(b.Load(ir.Pointer, ir.Immutable, ir.At(first, offFrameGen)), vm.GeneratorType)
		}
		if b.Loop != nil {
			b.adoptGenerators()
		}
	}
	b.goTo(b.PC)
}

func (b *builder) enterByCall() {
	f := b.top
	if fn := f.proc.Func; fn != nil && !b.site().Generic {
		want := b.constant(fn.Value())
		b.guard(b.Cmp(ir.Eq, f.fn.x, want.x))
		f.fn, b.snap = want, nil
	}
	b.checkRoom()
	b.expectLive()
}

// checkRoom builds the checks of a graph that other graphs call.
func (b *builder) checkRoom() {
	b.because(Planned)
	limit := b.Load(ir.Int64, classThread, ir.At(b.Pointer(unsafe.Pointer(&b.Thread.Interp.RecursionLimit)), 0))
	b.guard(b.Cmp(ir.Lt, b.OpInt(ir.Add, b.depth, MaxInlineDepth), limit))
	b.prologue = append(b.prologue, b.CheckStack(b.snapshot()))
	b.because(Polled)
	b.prologue = append(b.prologue, b.Poll(b.snapshot()))
	b.because(Guarded)
}

// walk builds instructions until the path ends, splits or meets another.
func (b *builder) walk(t task) {
	if t.state.version != nil && t.state.version.replaced {
		return
	}
	for b.state, b.Block = t.state, t.block; b.err == nil; {
		if b.steps++; b.steps > maxSteps {
			b.err = ErrTooLarge
		}
		b.in, b.snap, b.returning = b.top.code.Instrs[b.top.pc], nil, false
		b.affected = false
		b.because(Guarded)
		b.instruction()
		if len(b.outs) != 1 || b.outs[0].meets {
			break
		}
		b.state, b.Block, b.outs = b.outs[0].state, b.outs[0].block, b.outs[:0]
	}
	b.schedule()
}

// schedule queues the successors of the instruction just built.
func (b *builder) schedule() {
	outs := b.outs
	b.outs = nil
	for i, t := range outs {
		for j, other := range outs {
			t.meets = t.meets || i != j && other.state.top.context == t.state.top.context && other.state.top.pc == t.state.top.pc
		}
		if t.meets {
			b.state, b.Block, b.snap = t.state, t.block, nil
			b.arrive()
		} else {
			heap.Push(&b.queue, t)
		}
	}
}

func (b *builder) site() *profile.Site { return &b.top.proc.Sites[b.top.pc] }

// because gives the exits that follow the current instruction and a reason.
func (b *builder) because(reason Reason) { b.becauseOf(b.top.pc, reason) }

func (b *builder) becauseOf(pc int, reason Reason) {
	b.Origin = int32(len(b.Origins))
	b.Origins = append(b.Origins, Origin{b.top.proc, int32(pc), reason, b.top.proc.Sites[pc].Version})
}

// watch makes the graph depend on a fact.
func (b *builder) watch(fact *py.Watchers) {
	if !b.watched[fact] {
		b.watched[fact] = true
		fact.Add(b.Watcher)
	}
}

// watchType makes the graph depend on typ's attributes and slots.
func (b *builder) watchType(typ *py.Type) {
	if typ.Flags&py.HeapType != 0 {
		b.watch(&typ.Watchers)
	}
}

// A task is a path waiting to be built.
type task struct {
	state *state
	block *ir.Block
	meets bool // other paths may reach the same instruction
}

// taskQueue orders tasks by their place in the program, so that a join has seen
// all its forward edges, and a loop has settled, before what follows is built.
type taskQueue []task

func (q taskQueue) Len() int      { return len(q) }
func (q taskQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *taskQueue) Push(t any)   { *q = append(*q, t.(task)) }

// At one place, the usual paths go first, and so get the versions that are never widened.
func (q taskQueue) Less(i, j int) bool {
	s, t := q[i].state, q[j].state
	order := s.top.compare(t.top)
	return order < 0 || order == 0 && !s.rare && t.rare
}

func (q *taskQueue) Pop() any {
	t := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return t
}
