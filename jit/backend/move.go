package backend

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

type move struct {
	to, from Loc
	vector   bool
}

func (e *emitter) moveOf(m regalloc.Move) move {
	return move{e.place(m.To), e.place(m.From), m.To.Value.Type == ir.Vec}
}

func (e *emitter) move(m move) {
	switch scratch := Register(e.abi.FloatScratch); {
	case !m.vector:
		e.Move(m.to, m.from)
	case m.to.Kind != InMemory || m.from.Kind != InMemory:
		e.MoveVector(m.to, m.from)
	case !e.holdsVector:
		e.MoveVector(scratch, m.from)
		e.MoveVector(m.to, scratch)
	default:
		for range e.abi.VectorWords {
			e.Move(Register(e.abi.Scratch), m.from)
			e.Move(m.to, Register(e.abi.Scratch))
			m.to.Value, m.from.Value = m.to.Value+8, m.from.Value+8
		}
	}
}

// addMove adds to the moves that flushMoves makes.
func (e *emitter) addMove(to, from Loc) { e.add(move{to: to, from: from}) }

func (e *emitter) add(m move) {
	if m.to != m.from {
		e.moves = append(e.moves, m)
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
				if blocked < 0 || !m.vector {
					blocked = i
				}
			default:
				e.move(m)
				pending = slices.Delete(pending, i, i+1)
				i, progress = i-1, true
			}
		}
		if blocked < 0 {
			break
		}
		if !progress {
			// Only cycles are left. Opening one lets all of it go before the next is opened.
			// It is opened at a vector only if all that are left are vectors.
			m, scratch := &pending[blocked], Register(e.abi.Scratch)
			if m.vector {
				scratch = Register(e.abi.FloatScratch)
			}
			e.move(move{scratch, m.from, m.vector})
			m.from, e.holdsVector = scratch, m.vector
		}
	}
	for _, m := range pending {
		e.Move(m.to, m.from)
	}
	e.moves, e.holdsVector = e.moves[:0], false
}
