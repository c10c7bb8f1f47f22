package build

import (
	"reflect"
	"runtime"
	"strings"
	"sync"
	"unsafe"

	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

type helperKey struct {
	closure unsafe.Pointer
	effects ir.Effects
}

var helpers sync.Map // helperKey to *ir.Helper

// helperFor describes a Go function once.
func helperFor(fn any, effects ir.Effects) *ir.Helper {
	key := helperKey{(&ir.Helper{Func: fn}).Closure(), effects}
	if h, ok := helpers.Load(key); ok {
		return h.(*ir.Helper)
	}
	name := runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name()
	h := ir.NewHelper(name[strings.LastIndexByte(name, '/')+1:], fn, effects)
	helpers.Store(key, h)
	return h
}

// The effects of a helper that may allocate or fail, but changes nothing.
var readsOnly = ir.Effects{Reads: ir.AllClasses}

// writes returns the effects of a helper that changes the given classes alone.
func writes(classes ir.ClassSet) ir.Effects { return ir.Effects{Reads: ir.AllClasses, Writes: classes} }

// A reply holds the results of a call, to be taken in order.
type reply struct {
	b    *builder
	call *ir.Value
	next int
}

func (r *reply) word() *ir.Value {
	r.next++
	return r.b.Result(r.call, r.next-1)
}

func (r *reply) value() val { return val{kind: dynamic, x: r.word(), y: r.word()} }

func (r *reply) object(typ *py.Type) val { return objectVal(r.word(), typ) }

// exactInt takes a Value that is known to be an int.
func (r *reply) exactInt() val {
	v := r.value()
	v.typ = py.IntType
	return v
}

// flatten returns the words of a helper's arguments. A val is passed as a Value.
func (b *builder) flatten(args []any) (words []*ir.Value) {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *ir.Value:
			words = append(words, arg)
		case int:
			words = append(words, b.Int(int64(arg)))
		case operand:
			ptr, bits := b.box(arg.val)
			words = append(words, ptr, bits)
		default:
			ptr, bits := b.box(arg.(val))
			words = append(words, ptr, bits)
		}
	}
	return words
}

// callGo calls a Go function that neither raises nor runs Python code.
func (b *builder) callGo(effects ir.Effects, fn any, args ...any) *reply {
	return &reply{b: b, call: b.CallGo(helperFor(fn, effects), nil, b.flatten(args)...)}
}

// invoke calls a Go function, and raises its last result if that is an error.
// The function may run Python code if, and only if, it has AllEffects. No guard may
// follow in the same instruction.
func (b *builder) invoke(effects ir.Effects, fn any, args ...any) *reply {
	h, words := helperFor(fn, effects), b.flatten(args)
	b.publishHandled()
	during := b.capture(b.top.liveDuring())
	var call *ir.Value
	if effects == ir.AllEffects {
		if !b.Block.Cold {
			b.Slow = append(b.Slow, b.Origins[b.Origin])
		}
		b.publishDepth(0)
		call, b.stale = b.CallGo(h, during, words...), true
	} else {
		call = b.CallGo(h, nil, words...)
	}
	if t := reflect.TypeOf(fn); t.NumOut() > 0 && t.Out(t.NumOut()-1) == reflect.TypeFor[error]() {
		b.raiseIfFailed(call, during)
	}
	return &reply{b: b, call: call}
}

// raiseIfFailed exits if the last two results of call are an error.
func (b *builder) raiseIfFailed(call *ir.Value, during *ir.Snapshot) {
	n := len(call.ResultWidths())
	itab, data := b.Result(call, n-2), b.Result(call, n-1)
	if b.catchFailure(itab, data) {
		return
	}
	defer func(origin int32) { b.Origin = origin }(b.Origin)
	b.because(Raised)
	b.Guard(b.Cmp(ir.Eq, itab, b.Nil()), raising(during, itab, data))
}

// publishDepth makes the thread's depth count the inlined frames, and extra more.
func (b *builder) publishDepth(extra int) *ir.Value {
	depth := b.OpInt(ir.Add, b.depth, int64(len(b.top.path)+extra))
	b.Store(ir.Int64, classThread, ir.At(b.Context(), offThreadDepth), depth)
	return depth
}

// effectsOn returns the effects of an operator or a builtin that changes none of
// its operands, given that it runs the slots of no other objects.
func effectsOn(operands ...operand) ir.Effects {
	for _, o := range operands {
		switch o.typ {
		case py.IntType, py.FloatType, py.BoolType, py.ComplexType, py.StrType, py.NoneType:
		default:
			return ir.AllEffects
		}
	}
	return readsOnly
}
