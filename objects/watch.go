package objects

import "slices"

// A Watcher depends on a fact that may stop holding. Compiled code is one.
type Watcher interface {
	Invalidate()
	// Stale reports whether it need no longer be told.
	Stale() bool
}

// Watchers lists the dependants of one fact.
type Watchers struct {
	list *[]Watcher // a pointer keeps the many unwatched cells small
}

// Add registers w for the next change.
func (ws *Watchers) Add(w Watcher) {
	if ws.list == nil {
		ws.list = new([]Watcher)
	}
	list := *ws.list
	if len(list) == cap(list) { // a fact that never changes would otherwise gather watchers without end
		list = slices.DeleteFunc(list, Watcher.Stale)
		list = slices.Grow(list, len(list))
	}
	*ws.list = append(list, w)
}

// Notify invalidates and forgets every watcher.
func (ws *Watchers) Notify() {
	if list := ws.list; list != nil {
		ws.list = nil
		for _, w := range *list {
			w.Invalidate()
		}
	}
}

// A Latch is a fact about the whole process that starts false and, once
// tripped, stays true.
type Latch struct {
	Tripped  bool
	Watchers Watchers
}

// Trip makes the fact true.
func (l *Latch) Trip() {
	l.Tripped = true
	l.Watchers.Notify()
}
