// Package heapq is Python's heapq module.
//
// Scripts print heaps and pop items that tie, so every function leaves the list
// exactly as CPython's does.
package heapq

import py "github.com/krait-lang/krait/objects"

// Module is heapq.
//
//krait:module heapq
var Module = &py.ModuleDef{Name: "heapq", Doc: "Binary heaps kept in lists.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddAll()
	return nil
}

func errEmpty(t *py.Thread) error { return t.Errorf(py.IndexError, "index out of range") }

func (h heap) push(t *py.Thread, item py.Value) error {
	h.Append(item)
	return h.rise(t, 0, h.N-1)
}

func (h heap) pop(t *py.Thread) (py.Value, error) {
	switch h.N {
	case 0:
		return py.Value{}, errEmpty(t)
	case 1:
		return h.Pop(), nil
	}
	return h.replace(t, h.Pop())
}

func (h heap) replace(t *py.Thread, item py.Value) (py.Value, error) {
	if h.N == 0 {
		return py.Value{}, errEmpty(t)
	}
	top := h.At(0)
	h.Set(0, item)
	return top, h.sink(t, 0)
}

func (h heap) pushPop(t *py.Thread, item py.Value) (py.Value, error) {
	if h.N == 0 {
		return item, nil
	}
	if above, err := h.above(t, h.At(0), item); err != nil || !above {
		return item, err
	}
	return h.replace(t, item)
}

func (h heap) heapify(t *py.Thread) error {
	for i := h.N/2 - 1; i >= 0; i-- {
		if err := h.sink(t, i); err != nil {
			return err
		}
	}
	return nil
}

//krait:func heapq.heappush(heap, item, /)
func push(t *py.Thread, l *py.List, item py.Value) error { return heap{l, false}.push(t, item) }

//krait:func heapq.heappop(heap, /)
func pop(t *py.Thread, l *py.List) (py.Value, error) { return heap{l, false}.pop(t) }

//krait:func heapq.heapreplace(heap, item, /)
func replace(t *py.Thread, l *py.List, item py.Value) (py.Value, error) {
	return heap{l, false}.replace(t, item)
}

//krait:func heapq.heappushpop(heap, item, /)
func pushPop(t *py.Thread, l *py.List, item py.Value) (py.Value, error) {
	return heap{l, false}.pushPop(t, item)
}

//krait:func heapq.heapify(heap, /)
func heapify(t *py.Thread, l *py.List) error { return heap{l, false}.heapify(t) }

//krait:func heapq.heappush_max(heap, item, /)
func pushMax(t *py.Thread, l *py.List, item py.Value) error { return heap{l, true}.push(t, item) }

//krait:func heapq.heappop_max(heap, /)
//krait:func heapq._heappop_max(heap, /)
func popMax(t *py.Thread, l *py.List) (py.Value, error) { return heap{l, true}.pop(t) }

//krait:func heapq.heapreplace_max(heap, item, /)
//krait:func heapq._heapreplace_max(heap, item, /)
func replaceMax(t *py.Thread, l *py.List, item py.Value) (py.Value, error) {
	return heap{l, true}.replace(t, item)
}

//krait:func heapq.heappushpop_max(heap, item, /)
func pushPopMax(t *py.Thread, l *py.List, item py.Value) (py.Value, error) {
	return heap{l, true}.pushPop(t, item)
}

//krait:func heapq.heapify_max(heap, /)
//krait:func heapq._heapify_max(heap, /)
func heapifyMax(t *py.Thread, l *py.List) error { return heap{l, true}.heapify(t) }

// The two private functions that scripts use to change a priority.

//krait:func heapq._siftdown(heap, startpos, pos)
func siftDown(t *py.Thread, l *py.List, top, i int) error {
	if uint(i) >= uint(l.N) {
		return errEmpty(t)
	}
	return heap{l, false}.rise(t, max(top, 0), i)
}

//krait:func heapq._siftup(heap, pos)
func siftUp(t *py.Thread, l *py.List, i int) error {
	if uint(i) >= uint(l.N) {
		return errEmpty(t)
	}
	return heap{l, false}.sink(t, i)
}
