package objects

import "slices"

// An object must not be resized while a memoryview of it exists, but nothing says
// when a dropped view has gone, and asking the collector would take too long for
// code that makes a view and resizes in a loop. So a resize looks for an unreleased
// view near the running thread's variables. One that it finds would exist in CPython
// too. One that it misses keeps the old memory, which is safe.

const (
	// maxViewSearch bounds the references that a search follows.
	maxViewSearch = 1000
	// maxExporters bounds the table, whose objects may have died.
	maxExporters = 256
)

// exporters counts the unreleased views of objects that can be resized, by address.
type exporters map[uintptr]int

// NoteExport says that a view has been made of owner, which can be resized.
func (t *Thread) NoteExport(owner Value) {
	in := t.Interp
	if in.exporters == nil || len(in.exporters) >= maxExporters {
		in.exporters = exporters{}
		in.Exported.Trip()
		in.LocalsObservable.Trip()
	}
	in.exporters[Address(owner)]++
}

// add adjusts the count of an object that is in the table.
func (e exporters) add(owner Value, views int) {
	if n, known := e[Address(owner)]; known && n+views > 0 {
		e[Address(owner)] = n + views
	} else {
		delete(e, Address(owner))
	}
}

// hold keeps v from being resized by the Python code that one of its methods calls.
// letGo must follow.
func (t *Thread) hold(v Value) { t.held = append(t.held, v.P) }

func (t *Thread) letGo() { t.held = slices.Delete(t.held, len(t.held)-1, len(t.held)) }

// MayBeViewed reports whether owner is held, or has had a view that has not been released.
func (t *Thread) MayBeViewed(owner Value) bool {
	return slices.Contains(t.held, owner.P) || len(t.Interp.exporters) > 0 && t.Interp.exporters[Address(owner)] > 0
}

// CheckResize raises BufferError if the program still has a view of owner.
func (t *Thread) CheckResize(owner Value) error {
	if !t.MayBeViewed(owner) {
		return nil
	}
	switch {
	case !slices.Contains(t.held, owner.P) && !t.findsView(owner):
		delete(t.Interp.exporters, Address(owner))
		return nil
	case owner.Type().IsSubtype(ByteArrayType) || owner.Type().Buffer == nil:
		return t.Errorf(BufferError, "Existing exports of data: object cannot be re-sized")
	}
	return t.Errorf(BufferError, "cannot resize an array that is exporting buffers")
}

// findsView searches breadth first. It enters only plain containers, because others,
// such as generators, may hold values that the program has finished with.
func (t *Thread) findsView(owner Value) (found bool) {
	var queue []Value
	budget := maxViewSearch
	reach := func(v Value) bool {
		switch {
		case v.IsZero() || isAtom(v):
		case v.Type() == MemoryViewType:
			found = found || Cast[MemoryView](v).object == owner
		default:
			queue = append(queue, v)
		}
		budget--
		return budget > 0 && !found
	}
	t.Interp.Runtime.Variables(t, reach)
	for ; len(queue) > 0 && budget > 0 && !found; queue = queue[1:] {
		for v := range plainContents(queue[0]) {
			if !reach(v) {
				break
			}
		}
	}
	return found
}

func plainContents(v Value) func(yield func(Value) bool) {
	return func(yield func(Value) bool) {
		switch o := AttrsOf(v); {
		case o != nil:
			for i := 0; i < o.Shape().Len && yield(*o.At(o.Shape().field(i))); i++ {
			}
		case v.Type() == ListType:
			for l, i := Cast[List](v), 0; l.Storage == ValueStorage && i < l.N && yield(l.At(i)); i++ {
			}
		case v.Type() == TupleType:
			slices.Values(Cast[Tuple](v).Items())(yield)
		case v.Type() == DictType:
			Cast[Dict](v).All()(func(_, item Value) bool { return yield(item) })
		}
	}
}
