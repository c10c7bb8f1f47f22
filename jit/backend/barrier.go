package backend

import (
	"slices"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// whileMarking makes the code of slow run here, out of line, while the collector is marking.
func (e *emitter) whileMarking(slow func()) {
	label := e.asm.NewLabel()
	e.branchIf(ir.Ne, e.abi.field(bridge.OffsetMarking), Const(0), label)
	back := e.asm.Here()
	e.outOfLine(label, func() {
		slow()
		e.Jump(back)
	})
}

// shade tells the collector that the pointer at a place is about to be replaced.
// The place is given late because it may use Scratch.
func (e *emitter) shade(place func() Loc, pointer Loc) {
	e.Move(e.abi.field(bridge.OffsetNewPointer), pointer)
	e.Address(place())
	if e.hasVectors {
		e.Call(e.abi.field(bridge.OffsetWideShade))
	} else {
		e.Call(e.abi.field(bridge.OffsetShade))
	}
}

// needsBarrier reports whether sh stores a pointer that the collector must hear of.
// Filling a new object overwrites nothing, and the code keeps its constants alive.
func needsBarrier(sh *shape) bool {
	return sh.Op == ir.Store && sh.Width == ir.Pointer && (sh.value.Class != ir.Immutable || !sh.value.Args[1].Unpinned().IsConst())
}

// storeBarrier emits one barrier for the run of stores that instrs begins with,
// and returns the length of the run.
func (e *emitter) storeBarrier(instrs []regalloc.Instr, shapes []shape) int {
	n := 1
	for shapes[n].Op == ir.Store && len(instrs[n].Before) == 0 {
		n++
	}
	e.whileMarking(func() {
		for i := range n {
			if store := e.inst(&instrs[i], &shapes[i]); needsBarrier(&shapes[i]) {
				e.shade(func() Loc { return store.Args[0] }, store.Args[1])
			}
		}
	})
	return n
}

// addRoot arranges for flushRoots to write v's root, if it has one.
func (e *emitter) addRoot(v *ir.Value, from regalloc.Operand) {
	// The code keeps its constants alive.
	if e.Rooted(v) && from.Value.Block != nil {
		e.roots = append(e.roots, move{to: e.home(v), from: e.place(from)})
	}
}

// flushRoots writes the added roots, each of which is named by its slot.
func (e *emitter) flushRoots() {
	if len(e.roots) == 0 {
		return
	}
	roots := slices.Clone(e.roots)
	e.roots, e.obj.HasRoots = e.roots[:0], true
	at := func(base Loc, m move) Loc {
		base.Value += m.to.Value
		return base
	}
	e.whileMarking(func() {
		for _, m := range roots {
			e.shade(func() Loc { return at(e.Roots(), m) }, m.from)
		}
	})
	base := e.Roots()
	for _, m := range roots {
		e.Move(at(base, m), m.from)
	}
}
