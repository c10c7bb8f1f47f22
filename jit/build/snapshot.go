package build

import (
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A Snapshot describes the interpreter's frames at one point of a graph, in terms
// of the words of an ir.Snapshot. It is the Data of that.
type Snapshot struct {
	frames  []frameImage // outermost first
	objects []objectImage
	exprs   []exprImage
	// handling is the handled exception, if the thread may not have it yet.
	handling slot
	// raises is set if the last two words are an error to raise.
	raises bool
}

// A slot says where a val is. The index is that of its first word, of its object
// or of its expression.
type slot struct {
	kind  kind
	index int32
}

type frameImage struct {
	proc          *vm.Proc
	pc            int
	role          vm.Role
	fn, gen, self slot
	regs          []registerImage
	// closure is set if the free variables are to be copied from the function.
	closure bool
}

type registerImage struct {
	number int32
	slot
}

type objectImage struct {
	form    *form
	typ     *py.Type
	variant unsafe.Pointer
	fields  []slot
	// id tells the object from others in the snapshots of one instruction.
	id int32
}

type exprImage struct {
	op   py.BinaryOp
	x, y slot
}

// snapshot returns the state before the instruction in hand.
func (b *builder) snapshot() *ir.Snapshot {
	if b.snap == nil {
		b.snap = b.captureHandling(b.top.layout.live[b.top.pc].Has, b.top.handling)
	}
	return b.snap
}

// capture takes a snapshot in which the innermost frame has the registers in keep.
// It is for a call, before which the handled exception has been published.
func (b *builder) capture(keep func(int32) bool) *ir.Snapshot { return b.captureHandling(keep, val{}) }

func (b *builder) captureHandling(keep func(int32) bool, handling val) *ir.Snapshot {
	c := capturer{state: b.state, Snapshot: &Snapshot{frames: make([]frameImage, len(b.top.path)+1)}}
	for f := b.top; f != nil; f, keep = f.caller, nil {
		image := frameImage{proc: f.proc.Proc, pc: f.pc, role: f.role, fn: c.slot(f.fn), self: c.slot(f.self)}
		var unchanged func(int32) bool
		if f.fromFrame {
			if unchanged = b.unchangedInRoot; b.ByResume {
				image.gen = c.slot(f.gen)
			}
		} else {
			image.gen, image.closure = c.slot(f.gen), f.fromClosure(f.code.FirstFree)
		}
		for r, v := range f.regs {
			r := int32(r)
			switch {
			case keep != nil && !keep(r), unchanged != nil && unchanged(r), f.fromClosure(r):
			case v.kind != unbound || f.layout.mayBeUnbound[r] || f.layout.keepsVariables:
				image.regs = append(image.regs, registerImage{r, c.slot(v)})
			}
		}
		c.frames[len(f.path)] = image
	}
	c.handling = c.slot(handling)
	if len(c.words)+2 > bridge.MaxSnapshot {
		b.err = ErrTooLarge
	}
	return &ir.Snapshot{Args: c.words, Data: c.Snapshot}
}

// unchangedInRoot reports whether the interpreter's frame still has the right
// value in register r, wherever in the graph control is.
func (b *builder) unchangedInRoot(r int32) bool {
	return b.Loop != nil && !b.layouts[b.Proc].loops[b.PC].assigned[r]
}

// raising returns a copy of snap that raises the error whose words are given.
func raising(snap *ir.Snapshot, itab, data *ir.Value) *ir.Snapshot {
	image := *snap.Data.(*Snapshot)
	image.raises = true
	return &ir.Snapshot{Args: append(slices.Clip(snap.Args), itab, data), Data: &image}
}

type capturer struct {
	*Snapshot
	state *state
	words []*ir.Value
}

func (c *capturer) slot(v val) slot {
	switch v = c.state.resolve(v); v.kind {
	case unbound:
		return slot{}
	case virtual:
		return slot{virtual, c.object(v.id)}
	case wide:
		if v.isPair() {
			high := c.slot(smallVal(v.y))
			c.exprs = append(c.exprs, exprImage{joinWords, high, c.slot(smallVal(v.x))})
			return slot{wide, int32(len(c.exprs) - 1)}
		}
		image := exprImage{v.expr.op, c.slot(v.expr.x), c.slot(v.expr.y)}
		c.exprs = append(c.exprs, image)
		return slot{wide, int32(len(c.exprs) - 1)}
	}
	s := slot{v.kind, int32(len(c.words))}
	if c.words = append(c.words, v.x.Unpinned()); v.kind == dynamic {
		c.words = append(c.words, v.y)
	}
	return s
}

func (c *capturer) object(id int32) int32 {
	i := slices.IndexFunc(c.objects, func(o objectImage) bool { return o.id == id })
	if i >= 0 {
		return int32(i)
	}
	o := c.state.heap[id]
	i, fields := len(c.objects), make([]slot, len(o.fields))
	c.objects = append(c.objects, objectImage{o.form, o.typ, o.variant, fields, id})
	for k, f := range o.fields {
		fields[k] = c.slot(f)
	}
	return int32(i)
}
