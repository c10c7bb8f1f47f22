package build

import (
	"math"
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/bridge"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A Restorer makes the interpreter's frames for one native frame.
//
// It can do so twice: once while the native frame is suspended in a call, because
// the program is looking at its stack, and again when the frame exits after that
// call. The second time it keeps the frames and objects that the program has seen,
// and the registers that the call has not changed.
type Restorer struct {
	// Frames are the restored frames, outermost first. They are not linked.
	Frames []*vm.Frame

	t       *vm.Thread
	snap    *Snapshot
	words   *bridge.Frame
	objects []py.Value // parallel to snap.objects

	// What the first restoration made, if there is to be a second.
	earlierObjects map[int32]py.Value
	earlierRegs    [][]py.Value
}

// Reset makes r ready for another native frame.
func (r *Restorer) Reset() {
	clear(r.Frames)
	clear(r.objects)
	*r = Restorer{Frames: r.Frames[:0], objects: r.objects[:0]}
}

// Restore fills r.Frames from a native frame, and returns the error to raise in
// the last one, if any. root is the interpreter's own frame for the first, or nil.
func (r *Restorer) Restore(t *vm.Thread, words *bridge.Frame, root *vm.Frame) error {
	r.t, r.words, r.snap = t, words, words.Snapshot.Data.(*Snapshot)
	r.objects = append(r.objects[:0], make([]py.Value, len(r.snap.objects))...)
	// An exception that the graph catches may have ended the innermost frames.
	r.Frames = r.Frames[:min(len(r.Frames), len(r.snap.frames))]
	for i := range r.snap.frames {
		image := &r.snap.frames[i]
		if i == len(r.Frames) {
			r.Frames = append(r.Frames, r.newFrame(image, root))
		}
		f := r.Frames[i]
		f.PC, root = image.pc, nil
		for _, reg := range image.regs {
			if v := r.value(reg.slot); i >= len(r.earlierRegs) || v != r.earlierRegs[i][reg.number] {
				f.Regs[reg.number] = v
			}
		}
	}
	if exc := r.value(r.snap.handling); !exc.IsZero() {
		t.Handled = py.Cast[py.Exception](exc)
	}
	if !r.snap.raises {
		return nil
	}
	n := len(words.Snapshot.Args)
	return *(*error)(unsafe.Pointer(&[2]unsafe.Pointer{words.Ptr(n - 2), words.Ptr(n - 1)}))
}

// Keep prepares r for a second restoration.
func (r *Restorer) Keep() {
	r.earlierObjects = map[int32]py.Value{}
	for i, v := range r.objects {
		r.earlierObjects[r.snap.objects[i].id] = v
	}
	for _, f := range r.Frames {
		r.earlierRegs = append(r.earlierRegs, append([]py.Value(nil), f.Regs...))
	}
}

func (r *Restorer) newFrame(image *frameImage, root *vm.Frame) *vm.Frame {
	if root != nil {
		return root
	}
	if image.gen.kind != unbound {
		g := py.Cast[vm.Generator](r.value(image.gen))
		g.Gen = g
		return &g.Frame
	}
	fn := py.Cast[vm.Function](r.value(image.fn))
	f := r.t.NewFrame(image.proc, fn)
	f.Self, f.Role = r.value(image.self), image.role
	if image.closure {
		copy(f.Regs[image.proc.Code.FirstFree:], fn.Closure.Items())
	}
	return f
}

func (r *Restorer) value(s slot) py.Value {
	switch i := int(s.index); s.kind {
	case unbound:
		return py.Value{}
	case small:
		return py.Int(int64(r.words.Bits(i)))
	case unsigned:
		return py.Uint(r.words.Bits(i))
	case float:
		return py.Float(math.Float64frombits(r.words.Bits(i)))
	case boolean:
		return py.Bool(r.words.Bits(i) != 0)
	case object:
		return py.Value{P: (*py.Header)(r.words.Ptr(i))}
	case dynamic:
		return py.Value{P: (*py.Header)(r.words.Ptr(i)), Bits: r.words.Bits(i + 1)}
	case wide:
		e := r.snap.exprs[i]
		return exactOps[e.op](r.value(e.x), r.value(e.y))
	default:
		return r.object(i)
	}
}

func (r *Restorer) object(i int) py.Value {
	image := &r.snap.objects[i]
	if v, seen := r.earlierObjects[image.id]; seen {
		return v
	}
	variant := image.variant
	if image.form == generatorForm && r.objects[i].IsZero() {
		variant = unsafe.Pointer(r.value(image.fields[genFunc]).P)
	}
	if !r.objects[i].IsZero() {
		return r.objects[i]
	}
	if image.form == listForm {
		l := py.NewList()
		r.objects[i] = l.Value()
		for _, item := range image.fields {
			l.Append(r.value(item))
		}
		return l.Value()
	}
	p := image.form.alloc(r.t, image.typ, variant, len(image.fields), py.ValueStorage)
	r.objects[i] = py.Value{P: (*py.Header)(p)}
	for k, s := range image.fields {
		image.form.field(k).write(p, r.value(s))
	}
	return r.objects[i]
}

// write stores v in the field of the object at p, which keeps the memory alive.
func (f field) write(p unsafe.Pointer, v py.Value) {
	if f.via != 0 {
		p = *(*unsafe.Pointer)(unsafe.Add(p, f.via))
	}
	switch p = unsafe.Add(p, f.offset); {
	case f.kind == dynamic:
		*(*py.Value)(p) = v
	case f.kind == object:
		*(**py.Header)(p) = v.P
	case f.narrow:
		*(*uint8)(p) = uint8(v.Bits)
	default:
		*(*uint64)(p) = v.Bits
	}
}

// Places yields the code and the instruction of each frame, innermost first.
func (s *Snapshot) Places(yield func(*vm.Code, int) bool) {
	for _, image := range slices.Backward(s.frames) {
		if !yield(image.proc.Code, image.pc) {
			return
		}
	}
}
