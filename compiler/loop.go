package compiler

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

func (u *unit) while(s *syntax.While) {
	loop := block{kind: loopBlock, handler: u.handler, header: u.newLabel(), end: u.newLabel()}
	orelse, test := u.newLabel(), u.newLabel()
	u.mark(loop.header)
	u.emitSub(s.Test.Pos(), bc.Jump, loopPlaceholder, test, 0, 0)
	u.mark(test)
	u.jumpIf(s.Test, false, orelse)
	u.inBlock(s.Span, loop, func() { u.stmts(s.Body) })
	u.emit(u.here(), bc.Loop, loop.header, 0, 0)
	u.mark(orelse)
	u.stmts(s.Orelse)
	u.mark(loop.end)
}

func (u *unit) forStmt(s *syntax.For, async bool) {
	loop := block{kind: loopBlock, handler: u.handler, header: u.newLabel(), end: u.newLabel()}
	iterator := u.pushIterator(s.Iter, async)
	if !async && mayCreateGenerator(s.Iter) {
		u.code.Instrs[u.pc()-1].Sub = 1
		loop.cleanUp = func() { u.emit(u.here(), bc.CloseIter, iterator, 0, 0) }
	}
	u.iterate(s.Iter.Pos(), iterator, async, s.Target, loop.header, func() {
		u.inBlock(s.Span, loop, func() { u.stmts(s.Body) })
	})
	if loop.cleanUp != nil {
		u.code.Owned = append(u.code.Owned, bc.OwnedIter{Start: u.labels[loop.header] + 1, End: u.pc(), Reg: iterator})
	}
	u.release(iterator)
	u.stmts(s.Orelse)
	u.mark(loop.end)
}

// mayCreateGenerator reports whether e is a call that could return a generator
// to which only the loop refers. CPython closes one as soon as the loop is left.
func mayCreateGenerator(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.GeneratorExp:
		return true
	case *syntax.Call:
		name, ok := e.Func.(*syntax.Name)
		return !ok || name.ID != "range"
	}
	return false
}

func (u *unit) pushIterator(e syntax.Expr, async bool) int32 {
	iterator := u.top
	iterable := u.collection(e)
	u.release(iterator)
	u.temp()
	if async {
		u.intrinsic(e.Pos(), iterator, bc.GetAsyncIter, iterable)
	} else {
		u.emit(e.Pos(), bc.GetIter, iterator, iterable, 0)
	}
	return iterator
}

// iterate emits a loop that assigns each item to target and runs body.
func (u *unit) iterate(at syntax.Span, iterator int32, async bool, target syntax.Expr, header label, body func()) {
	defer u.release(u.top)
	exhausted := u.newLabel()
	u.mark(header)
	if async {
		item := u.temp()
		exhausted = u.catch(item, func() {
			u.intrinsic(at, item, bc.GetAsyncNext, iterator)
			u.delegate(at, item, item)
		})
		u.store(target, item)
		body()
		u.emit(u.here(), bc.Loop, header, 0, 0)

		end := u.newLabel()
		u.mark(exhausted)
		u.branch(at, bc.JumpExcMatch, true, end, item, u.pushIntrinsic(at, bc.LoadStopAsyncIteration))
		u.emit(at, bc.Reraise, item, 0, 0)
		u.mark(end)
		return
	}
	u.produce(target, func(dst int32) { u.emit(at, bc.ForIter, dst, iterator, exhausted) })
	body()
	u.emit(u.here(), bc.Loop, header, 0, 0)
	u.mark(exhausted)
}

// clauses emits the loops of a comprehension, given the first one's iterator.
func (u *unit) clauses(list []*syntax.Comprehension, iterator int32, innermost func()) {
	clause := list[0]
	u.iterate(clause.Iter.Pos(), iterator, clause.IsAsync, clause.Target, u.newLabel(), func() {
		defer u.release(u.top)
		skip := u.newLabel()
		for _, test := range clause.Ifs {
			u.jumpIf(test, false, skip)
		}
		if rest := list[1:]; len(rest) > 0 {
			u.clauses(rest, u.pushIterator(rest[0].Iter, rest[0].IsAsync), innermost)
		} else {
			innermost()
		}
		u.mark(skip)
	})
}

// inlineComprehension builds a list, set or dict in the current frame.
func (u *unit) inlineComprehension(e syntax.Expr, list []*syntax.Comprehension, build bc.Op, dst int32, add func(result int32)) {
	at, outer := e.Pos(), u.scope
	result := u.temp()
	iterator := u.pushIterator(list[0].Iter, list[0].IsAsync)
	u.emit(at, build, result, result, 0)

	u.scope = u.scopes[scopeKey{e, bodyRole}]
	for _, v := range u.scope.order {
		if v.variable == v && v.captured {
			u.emit(at, bc.Clear, v.reg, 0, 0)
			u.emit(at, bc.MakeCell, v.reg, 0, 0)
		}
	}
	start := u.pc()
	u.clauses(list, iterator, func() { add(result) })
	for _, v := range u.scope.order {
		if v.variable == v {
			l := &u.code.Locals[v.reg]
			l.Start, l.End = start, u.pc()
		}
	}
	u.scope = outer
	u.move(at, dst, result)
}

func (u *unit) generatorExp(e *syntax.GeneratorExp, dst int32) {
	callee := u.temp()
	u.makeFunction(e.Span, callee, scopeKey{e, bodyRole}, 0, 0, func(g *unit) {
		g.clauses(e.Generators, g.lookup(iteratorParam).reg, func() {
			value := g.operand(e.Elt)
			g.emit(e.Elt.Pos(), bc.Yield, g.temp(), value, 0)
		})
		g.emit(e.Span, bc.Return, g.none(), 0, 0)
	})
	u.pushIterator(e.Generators[0].Iter, e.Generators[0].IsAsync)
	u.emit(e.Span, bc.Call, dst, callee, 1)
}
