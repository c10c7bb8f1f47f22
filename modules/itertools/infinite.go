package itertools

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

// Count is an itertools.count.
type Count struct {
	py.Header
	Next, Step py.Value
}

// CountType is itertools.count.
//
//krait:type Count
var CountType = &py.Type{Name: "itertools.count", Doc: "The numbers start, start + step, and so on without end.", Flags: py.Subclassable}

func isNumber(v py.Value) bool {
	typ := v.Type()
	return typ.Index != nil || typ.Int != nil || typ.Float != nil || typ.IsSubtype(py.ComplexType)
}

//krait:new count(start=0, step=1)
func countNew(t *py.Thread, typ *py.Type, start, step py.Value) (*Count, error) {
	if !isNumber(start) || !isNumber(step) {
		return nil, t.Errorf(py.TypeError, "a number is required")
	}
	if isOne(step) && py.IsIntLike(start) {
		start = py.Unbox(start)
	}
	c := py.Alloc[Count](typ)
	c.Next, c.Step = start, step
	return c, nil
}

func isOne(v py.Value) bool { return py.IsIntLike(v) && py.Unbox(v) == py.Int(1) }

//krait:slot count.Next
func countNext(t *py.Thread, c *Count) (py.Value, error) {
	n := c.Next
	if n.IsInt() && c.Step.IsInt() {
		c.Next = py.IntAdd(n, c.Step)
		return n, nil
	}
	next, err := t.Binary(py.Add, n, c.Step)
	if err != nil {
		return py.Yield(end, err)
	}
	c.Next = next
	return n, nil
}

//krait:slot count.Repr
func countRepr(t *py.Thread, c *Count) (*py.Str, error) {
	if isOne(c.Step) {
		return reprCall(t, c.Type, c.Next)
	}
	return reprCall(t, c.Type, c.Next, c.Step)
}

func reprCall(t *py.Thread, typ *py.Type, args ...py.Value) (*py.Str, error) {
	return t.ReprItems(typ.ShortName()+"(", slices.Values(args), ")")
}

// Repeat is an itertools.repeat.
type Repeat struct {
	py.Header
	Item py.Value
	Left int // negative for no end
}

// RepeatType is itertools.repeat.
//
//krait:type Repeat
var RepeatType = &py.Type{Name: "itertools.repeat", Doc: "One object, a number of times or without end.", Flags: py.Subclassable}

//krait:new repeat(object, times=?)
func repeatNew(t *py.Thread, typ *py.Type, item, times py.Value) (*Repeat, error) {
	r := py.Alloc[Repeat](typ)
	r.Item, r.Left = item, -1
	if times.IsZero() {
		return r, nil
	}
	n, err := t.AsInt(times)
	r.Left = max(n, 0)
	return r, err
}

//krait:slot repeat.Next
func repeatNext(r *Repeat) py.Value {
	if r.Left == 0 {
		return end
	}
	if r.Left > 0 {
		r.Left--
	}
	return r.Item
}

//krait:method repeat.__length_hint__()
func repeatLengthHint(t *py.Thread, r *Repeat) (int, error) {
	if r.Left < 0 {
		return 0, t.Errorf(py.TypeError, "len() of unsized object")
	}
	return r.Left, nil
}

//krait:slot repeat.Repr
func repeatRepr(t *py.Thread, r *Repeat) (*py.Str, error) {
	if r.Left < 0 {
		return reprCall(t, r.Type, r.Item)
	}
	return reprCall(t, r.Type, r.Item, py.Int(r.Left))
}

type cycle struct {
	py.Header
	it    py.Value // zero after the first pass
	seen  []py.Value
	index int
}

//krait:type cycle
var cycleType = &py.Type{Name: "itertools.cycle", Doc: "The items of an iterable, over and over.", Flags: py.Subclassable}

//krait:new cycle(iterable, /)
func cycleNew(t *py.Thread, typ *py.Type, iterable py.Value) (c *cycle, err error) {
	c = py.Alloc[cycle](typ)
	c.it, err = t.Iter(iterable)
	return c, err
}

//krait:slot cycle.Next
func cycleNext(t *py.Thread, c *cycle) (py.Value, error) {
	if !c.it.IsZero() {
		v, err := t.Next(c.it)
		if err != nil {
			return end, err
		}
		if !v.IsZero() {
			c.seen = append(c.seen, v)
			return v, nil
		}
		c.it = end
	}
	if len(c.seen) == 0 {
		return end, nil
	}
	if c.index == len(c.seen) {
		c.index = 0
	}
	c.index++
	return c.seen[c.index-1], nil
}
