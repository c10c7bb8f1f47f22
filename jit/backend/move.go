package backend

import "slices"

type move struct{ to, from Loc }

// addMove adds to the moves that flushMoves makes.
func (e *emitter) addMove(to, from Loc) {
	if to != from {
		e.moves = append(e.moves, move{to, from})
	}
}

// flushMoves makes the added moves as if at once. No two may have the same
// destination, and none may be to Scratch.
func (e *emitter) flushMoves() {
	pending := e.moves
	isRead := func(l Loc) bool {
		return slices.ContainsFunc(pending, func(m move) bool { return m.from == l })
	}
	// Constants come last, because storing one may need Scratch.
	for {
		blocked, progress := -1, false
		for i := 0; i < len(pending); i++ {
			switch m := pending[i]; {
			case m.from.Kind == Constant:
			case isRead(m.to):
				blocked = i
			default:
				e.Move(m.to, m.from)
				pending = slices.Delete(pending, i, i+1)
				i, progress = i-1, true
			}
		}
		if blocked < 0 {
			break
		}
		if !progress {
			// Only cycles are left. Opening one lets all of it go before the next is opened.
			scratch, held := Register(e.abi.Scratch), pending[blocked].from
			e.Move(scratch, held)
			pending[blocked].from = scratch
		}
	}
	for _, m := range pending {
		e.Move(m.to, m.from)
	}
	e.moves = e.moves[:0]
}
