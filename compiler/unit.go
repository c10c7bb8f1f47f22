package compiler

import (
	"cmp"
	"maps"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// A unit generates one code object.
//
// Temporaries form a stack whose height is top. A method that takes a
// destination leaves the height as it found it. One that returns an operand may
// leave a temporary allocated, and its caller releases it.
type unit struct {
	*compilation
	scope *scope // the frame's scope, or an inlined comprehension in it
	code  *bc.Code
	top   int32

	labels   []int32 // the pc of each label
	handlers []handler
	handler  handlerID   // covers the instructions being emitted
	covered  []handlerID // the handler of each instruction
	blocks   []block

	freeRegs map[*symbol]int32
	consts   map[any]int32
	names    map[string]int32
}

// A label stands for a pc in the jumps of unassembled code.
type label = int32

// A handlerID is an index into unit.handlers.
type handlerID int32

const noHandler handlerID = -1

type handler struct {
	target label
	reg    int32
}

// newUnit lays out the named registers of a frame, and makes its cells.
func newUnit(c *compilation, s *scope) *unit {
	u := &unit{
		compilation: c, scope: s, handler: noHandler,
		consts: map[any]int32{}, names: map[string]int32{},
		code: &bc.Code{Name: s.name, QualName: s.qualName(), Filename: c.Filename, FirstLine: s.line, Flags: s.flags() | c.Flags},
	}
	cells := slices.Collect(maps.Values(s.implicit))
	for _, v := range s.order {
		switch {
		case v.variable != v || v.flags == annotated && !v.captured:
		case v.flags&parameter != 0:
			u.code.ArgCount++
			u.addLocal(v)
		case v.captured:
			cells = append(cells, v)
		default:
			u.addLocal(v)
		}
	}
	if args := s.args; args != nil {
		u.code.PosOnlyCount = int32(len(args.Posonlyargs))
		u.code.ArgCount = int32(len(args.Posonlyargs) + len(args.Args))
		u.code.KwOnlyCount = int32(len(args.Kwonlyargs))
	}
	for _, v := range sortByName(cells) {
		u.addLocal(v)
	}
	for r, l := range u.code.Locals {
		if l.Kind == bc.CellVar {
			u.emit(u.lineOnly(s.line), bc.MakeCell, int32(r), 0, 0)
		}
	}
	u.addFreeVariables()
	u.addInlinedVariables(s)
	u.top = int32(len(u.code.Locals))
	u.code.NumRegs = u.top
	return u
}

func sortByName(list []*symbol) []*symbol {
	slices.SortStableFunc(list, func(a, b *symbol) int { return cmp.Compare(a.name, b.name) })
	return list
}

func (u *unit) addLocal(v *symbol) {
	l := bc.Local{Name: v.name}
	if v.captured {
		l.Kind = bc.CellVar
	}
	v.reg = int32(len(u.code.Locals))
	u.code.Locals = append(u.code.Locals, l)
}

func (u *unit) addFreeVariables() {
	u.code.FirstFree = int32(len(u.code.Locals))
	s := u.scope
	if len(s.free) == 0 {
		return
	}
	s.free = slices.Compact(sortByName(s.free))
	u.freeRegs = make(map[*symbol]int32, len(s.free))
	for _, v := range s.free {
		u.freeRegs[v] = int32(len(u.code.Locals))
		u.code.Locals = append(u.code.Locals, bc.Local{Name: v.name, Kind: bc.FreeVar})
	}
}

func (u *unit) addInlinedVariables(s *scope) {
	for _, child := range s.children {
		if child.frame == child {
			continue
		}
		for _, v := range child.order {
			if v.variable == v {
				u.addLocal(v)
				u.code.Locals[v.reg].Start, u.code.Locals[v.reg].End = -1, -1
			}
		}
		u.addInlinedVariables(child)
	}
}

// register returns the register of a variable in this frame.
func (u *unit) register(v *symbol) int32 {
	if v.scope.frame == u.scope.frame {
		return v.reg
	}
	return u.freeRegs[v]
}

// temps allocates n consecutive temporaries and returns the first.
func (u *unit) temps(n int) int32 {
	first := u.top
	u.top += int32(n)
	u.code.NumRegs = max(u.code.NumRegs, u.top)
	return first
}

func (u *unit) temp() int32 { return u.temps(1) }

// release frees the temporaries from r upward.
func (u *unit) release(r int32) { u.top = r }

func (u *unit) isTemp(r int32) bool { return int(r) >= len(u.code.Locals) }

// encodedConst is the key of a constant that Go cannot compare as Python needs.
type encodedConst string

// constant returns the operand for a constant.
func (u *unit) constant(v any) int32 {
	key := v
	switch v.(type) {
	case nil, bool, int64, string, *bc.Code:
	default:
		key = encodedConst(bc.AppendConst(nil, v))
	}
	i, ok := u.consts[key]
	if !ok {
		i = int32(len(u.code.Consts))
		u.consts[key] = i
		u.code.Consts = append(u.code.Consts, v)
	}
	return ^i
}

func (u *unit) none() int32 { return u.constant(nil) }

// name returns the index of a name, after mangling it.
func (u *unit) name(name string) int32 {
	name = u.scope.mangle(name)
	i, ok := u.names[name]
	if !ok {
		i = int32(len(u.code.Names))
		u.names[name] = i
		u.code.Names = append(u.code.Names, name)
	}
	return i
}

func (u *unit) pc() int32 { return int32(len(u.code.Instrs)) }

func (u *unit) emit(at syntax.Span, op bc.Op, a, b, c int32) { u.emitSub(at, op, 0, a, b, c) }

func (u *unit) emitSub(at syntax.Span, op bc.Op, sub uint8, a, b, c int32) {
	u.code.Instrs = append(u.code.Instrs, bc.Instr{Op: op, Sub: sub, A: a, B: b, C: c})
	u.code.Positions = append(u.code.Positions, bc.Position{Line: at.Line, EndLine: at.EndLine, Col: at.Col, EndCol: at.EndCol})
	u.covered = append(u.covered, u.handler)
}

// lineOnly returns the position of code that has no text of its own.
func (u *unit) lineOnly(line int32) syntax.Span { return syntax.Span{Line: line, EndLine: line} }

// here returns the position of an implied instruction.
func (u *unit) here() syntax.Span {
	if len(u.code.Positions) == 0 {
		return u.lineOnly(u.code.FirstLine)
	}
	return u.impliedAfter(u.pc() - 1)
}

func (u *unit) impliedAfter(pc int32) syntax.Span {
	line := u.code.Positions[pc].Line
	return syntax.Span{Line: line, EndLine: line, Col: -1, EndCol: -1}
}

func (u *unit) move(at syntax.Span, dst, src int32) {
	if dst != src {
		u.emit(at, bc.Move, dst, src, 0)
	}
}

// push copies operands to new consecutive temporaries and returns the first.
func (u *unit) push(at syntax.Span, operands ...int32) int32 {
	first := u.top
	for _, x := range operands {
		u.move(at, u.temp(), x)
	}
	return first
}

// intrinsic emits dst = id(args...).
func (u *unit) intrinsic(at syntax.Span, dst int32, id bc.IntrinsicID, args ...int32) {
	defer u.release(u.top)
	var first int32
	if len(args) == 1 && args[0] >= 0 {
		first = args[0]
	} else {
		first = u.push(at, args...)
	}
	u.emitSub(at, bc.Intrinsic, uint8(id), dst, first, int32(len(args)))
}

// pushIntrinsic returns a new temporary that holds id(args...).
func (u *unit) pushIntrinsic(at syntax.Span, id bc.IntrinsicID, args ...int32) int32 {
	r := u.temp()
	u.intrinsic(at, r, id, args...)
	return r
}

// pushHelper returns a new temporary that holds a callable of the library.
func (u *unit) pushHelper(at syntax.Span, module, name string) int32 {
	return u.pushIntrinsic(at, bc.LoadHelper, u.constant(module), u.constant(name))
}

// callPushed calls the temporary callee with all the temporaries above it, and
// releases them. The result replaces the callee.
func (u *unit) callPushed(at syntax.Span, callee int32) {
	u.emit(at, bc.Call, callee, callee, u.top-callee-1)
	u.release(callee + 1)
}

func (u *unit) newLabel() label {
	u.labels = append(u.labels, -1)
	return label(len(u.labels) - 1)
}

// mark places a label at the next instruction.
func (u *unit) mark(l label) { u.labels[l] = u.pc() }

func (u *unit) jump(to label) { u.emit(u.here(), bc.Jump, to, 0, 0) }

// markLine makes sure that the line of a statement has an instruction.
func (u *unit) markLine(at syntax.Span) {
	next := u.newLabel()
	u.emitSub(at, bc.Jump, lineMarker, next, 0, 0)
	u.mark(next)
}

// branch emits a conditional jump.
func (u *unit) branch(at syntax.Span, op bc.Op, sense bool, to label, b, c int32) {
	u.emitSub(at, op, senseBit(sense), to, b, c)
}

func senseBit(sense bool) uint8 {
	if sense {
		return bc.IfTrue
	}
	return 0
}

// catch runs emit with exceptions delivered to reg, and returns the label that
// the caller must mark at their handler.
func (u *unit) catch(reg int32, emit func()) label {
	outer, target := u.handler, u.newLabel()
	u.handler = handlerID(len(u.handlers))
	u.handlers = append(u.handlers, handler{target, reg})
	emit()
	u.handler = outer
	return target
}
