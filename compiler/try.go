package compiler

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// try compiles a try statement, whose except clauses are compiled by handle.
func (u *unit) try(s *syntax.Try, handle func(*syntax.Try)) {
	u.markLine(s.Span)
	if len(s.Finalbody) == 0 {
		handle(s)
		return
	}
	exception, end := u.temp(), u.newLabel()
	finally := func() { u.stmts(s.Finalbody) }
	caught := u.guard(s.Span, finallyBlock, exception, finally, func() {
		if len(s.Handlers) > 0 {
			handle(s)
		} else {
			u.stmts(s.Body)
		}
	})
	finally()
	u.jump(end)

	u.handling(s.Span, caught, exception, func(func()) {
		finally()
		u.emit(u.here(), bc.Reraise, exception, 0, 0)
	})
	u.mark(end)
}

// handling emits the handler at a label, during which an exception is the one
// being handled. Its code, emitted by clauses, must not fall through, and calls
// finish before it jumps out.
func (u *unit) handling(at syntax.Span, caught label, exception int32, clauses func(finish func())) {
	previous := u.temp()
	finish := func() { u.emit(u.here(), bc.PopExc, previous, 0, 0) }
	u.mark(caught)
	u.emit(u.here(), bc.PushExc, previous, exception, 0)
	u.mark(u.guard(at, plainBlock, exception, finish, func() { clauses(finish) }))
	finish()
	u.emitSub(u.here(), bc.Reraise, bc.Cleanup, exception, 0, 0)
	u.release(previous)
}

// tryBody emits the body and else clause, and returns the label of the handler.
func (u *unit) tryBody(s *syntax.Try, exception int32, end label) label {
	caught := u.guard(s.Span, plainBlock, exception, nil, func() { u.stmts(s.Body) })
	u.stmts(s.Orelse)
	u.jump(end)
	return caught
}

// forget unbinds the name of an except clause, which may be unbound already.
func (u *unit) forget(h *syntax.ExceptHandler) {
	if h.Name != "" {
		u.storeName(u.here(), h.Name, u.none())
		u.deleteName(u.here(), h.Name)
	}
}

func (u *unit) tryExcept(s *syntax.Try) {
	exception, end := u.temp(), u.newLabel()
	u.handling(s.Handlers[0].Span, u.tryBody(s, exception, end), exception, func(finish func()) {
		for _, h := range s.Handlers {
			next, top := u.newLabel(), u.top
			if u.markLine(h.Span); h.Type != nil {
				u.branch(h.Span, bc.JumpExcMatch, false, next, exception, u.operand(h.Type))
				u.release(top)
			}
			if h.Name == "" {
				u.stmts(h.Body)
				finish()
				u.jump(end)
			} else {
				u.storeName(h.Span, h.Name, exception)
				failed := u.guard(h.Span, finallyBlock, exception, func() { u.forget(h) }, func() { u.stmts(h.Body) })
				u.forget(h)
				finish()
				u.jump(end)
				u.mark(failed)
				u.forget(h)
				u.emitSub(u.here(), bc.Reraise, bc.Cleanup, exception, 0, 0)
			}
			u.mark(next)
		}
		u.emit(s.Handlers[len(s.Handlers)-1].Span, bc.Reraise, exception, 0, 0)
	})
	u.mark(end)
	u.release(exception)
}

func (u *unit) tryExceptStar(s *syntax.Try) {
	exception, end := u.temp(), u.newLabel()
	at := s.Handlers[0].Span
	u.handling(at, u.tryBody(s, exception, end), exception, func(finish func()) {
		raised, match, rest := u.temp(), u.temp(), u.temp()
		u.emit(at, bc.BuildList, raised, raised, 0)
		u.move(at, rest, exception)
		for _, h := range s.Handlers {
			next := u.newLabel()
			u.intrinsic(h.Span, match, bc.ExcGroupMatch, rest, u.operand(h.Type))
			u.release(rest + 1)
			u.emit(h.Span, bc.Unpack, match, match, 2)
			u.branch(h.Span, bc.JumpIs, true, next, match, u.none())
			if h.Name != "" {
				u.storeName(h.Span, h.Name, match)
			}
			failed := u.guard(h.Span, exceptStarBlock, match, nil, func() { u.stmts(h.Body) })
			u.forget(h)
			u.jump(next)
			u.mark(failed)
			u.forget(h)
			u.emit(u.here(), bc.ListAppend, raised, match, 0)
			u.mark(next)
		}
		handled := u.newLabel()
		u.emit(u.here(), bc.ListAppend, raised, rest, 0)
		u.intrinsic(u.here(), match, bc.ExcGroupMerge, exception, raised)
		u.branch(u.here(), bc.JumpIs, true, handled, match, u.none())
		u.emit(u.here(), bc.Reraise, match, 0, 0)
		u.mark(handled)
		finish()
		u.jump(end)
	})
	u.mark(end)
	u.release(exception)
}

func (u *unit) with(items []*syntax.WithItem, body []syntax.Stmt, async bool) {
	if len(items) == 0 {
		u.stmts(body)
		return
	}
	defer u.release(u.top)
	item, at := items[0], items[0].ContextExpr.Pos()
	loadEnter, loadExit := bc.LoadEnter, bc.LoadExit
	if async {
		loadEnter, loadExit = bc.LoadAsyncEnter, bc.LoadAsyncExit
	}
	call := func(callee int32, origin int64) {
		u.callPushed(at, callee)
		if async {
			u.await(at, callee, callee, origin)
		}
	}

	exit := u.temp()
	value := u.pushExpr(item.ContextExpr)
	u.intrinsic(at, exit, loadExit, value)
	u.intrinsic(at, value, loadEnter, value)
	call(value, enterAwait)

	exception, end := value, u.newLabel()
	leave := func() {
		defer u.release(u.top)
		call(u.push(at, exit, u.none(), u.none(), u.none()), exitAwait)
	}
	caught := u.guard(at, plainBlock, exception, leave, func() {
		if item.OptionalVars != nil {
			u.store(item.OptionalVars, value)
		}
		u.with(items[1:], body, async)
	})
	leave()
	u.jump(end)

	u.handling(at, caught, exception, func(finish func()) {
		suppressed, result := u.newLabel(), u.push(at, exit)
		u.pushIntrinsic(at, bc.ExcType, exception)
		u.push(at, exception)
		u.pushIntrinsic(at, bc.ExcTraceback, exception)
		call(result, exitAwait)
		u.branch(at, bc.JumpIf, true, suppressed, result, 0)
		u.emitSub(at, bc.Reraise, bc.Cleanup, exception, 0, 0)
		u.mark(suppressed)
		finish()
		u.jump(end)
	})
	u.mark(end)
}
