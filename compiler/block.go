package compiler

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// maxBlocks bounds the nesting of blocks, and so the copies of a finally clause.
const maxBlocks = 21

// A block is a statement that break, continue or return may leave early. Each
// of those emits its own copy of the clean-up code.
type block struct {
	kind    blockKind
	handler handlerID // the handler outside the block, which covers its clean-up
	cleanUp func()    // may be nil

	header, end label // of a loop
}

type blockKind uint8

const (
	plainBlock blockKind = iota
	loopBlock
	finallyBlock    // its clean-up may assign to variables
	exceptStarBlock // cannot be left early
)

// inBlock runs emit inside b.
func (u *unit) inBlock(at syntax.Span, b block, emit func()) {
	if len(u.blocks) >= maxBlocks {
		u.errorf(at, "too many statically nested blocks")
	}
	if u.err != nil {
		return
	}
	u.blocks = append(u.blocks, b)
	emit()
	u.blocks = u.blocks[:len(u.blocks)-1]
}

// guard runs emit inside a block whose exceptions go to reg, and returns the
// label that the caller must mark at their handler.
func (u *unit) guard(at syntax.Span, kind blockKind, reg int32, cleanUp, emit func()) label {
	b := block{kind: kind, handler: u.handler, cleanUp: cleanUp}
	return u.catch(reg, func() { u.inBlock(at, b, emit) })
}

// unwind cleans up the blocks from the innermost out to blocks[depth], and then
// runs leave, which must emit a jump or a return.
func (u *unit) unwind(at syntax.Span, depth int, leave func()) {
	blocks, handler := u.blocks, u.handler
	for i := len(blocks) - 1; i >= depth; i-- {
		b := blocks[i]
		u.blocks, u.handler = slices.Clip(blocks[:i]), b.handler
		if b.kind == exceptStarBlock {
			u.errorf(at, "'break', 'continue' and 'return' cannot appear in an except* block")
		} else if b.cleanUp != nil {
			b.cleanUp()
		}
	}
	leave()
	u.blocks, u.handler = blocks, handler
}

// leaveLoop compiles break or continue.
func (u *unit) leaveLoop(at syntax.Span, isBreak bool) {
	for i, b := range slices.Backward(u.blocks) {
		if b.kind != loopBlock {
			continue
		}
		if isBreak {
			u.unwind(at, i, func() { u.emit(at, bc.Jump, b.end, 0, 0) })
		} else {
			u.unwind(at, i+1, func() { u.emit(at, bc.Loop, b.header, 0, 0) })
		}
		return
	}
	u.unwind(at, 0, func() {
		if isBreak {
			u.errorf(at, "'break' outside loop")
		} else {
			u.errorf(at, "'continue' not properly in loop")
		}
	})
}

func (u *unit) returnStmt(s *syntax.Return) {
	if !u.scope.hasVariables() {
		u.errorf(s.Span, "'return' outside function")
	} else if s.Value != nil && u.code.Flags&bc.AsyncGenerator != 0 {
		u.errorf(s.Span, "'return' with value in async generator")
	}
	value := u.optional(s.Value)
	if value >= 0 && !u.isTemp(value) && slices.ContainsFunc(u.blocks, func(b block) bool { return b.kind == finallyBlock }) {
		value = u.push(s.Span, value)
	}
	u.unwind(s.Span, 0, func() { u.emit(s.Span, bc.Return, value, 0, 0) })
}
