package build

import (
	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// instruction builds the instruction in hand.
func (b *builder) instruction() {
	// These make no assumption that could keep failing.
	switch in := b.in; in.Op {
	case bc.Move:
		b.produce(b.reg(in.B))
	case bc.Clear:
		b.produce(val{})
	case bc.Jump:
		b.goTo(int(in.A))
	case bc.Loop:
		if b.outsideRegion(int(in.A)) {
			b.leave(Planned) // the interpreter counts the rounds of the outer loop
		} else {
			b.goTo(int(in.A))
		}
	case bc.Is, bc.JumpIs:
		b.test(b.identical(b.reg(in.B), b.reg(in.C)))
	case bc.CheckBound:
		b.top.regs[in.A] = b.expectBound(b.src(in.A))
		b.next()
	case bc.MakeCell:
		b.produce(b.newVirtual(cellForm, py.CellType, b.reg(in.A)))
	case bc.LoadCell:
		b.produce(b.expectBound(operand{b.get(b.cell(in.B), cellValue), &b.site().Result}))
	case bc.StoreCell:
		b.set(b.cell(in.A), cellValue, b.reg(in.B))
		b.next()
	case bc.BuildTuple:
		b.produce(b.makeTuple(b.regs(in.B, in.C)...))
	case bc.BuildSlice:
		b.produce(b.newVirtual(rangeForm, py.SliceType, b.regs(in.B, 3)...))
	case bc.Return:
		b.returnValue(b.src(in.A))
	case bc.Yield:
		b.yield(b.reg(in.B))
	case bc.YieldFrom:
		b.byType(b.src(in.B), b.yieldFrom)
	case bc.Raise:
		b.raise(b.reg(in.A))
	case bc.Reraise:
		b.reraise(b.reg(in.A))
	case bc.PushExc, bc.PopExc:
		b.swapHandled()
	case bc.JumpExcMatch:
		b.matchException(b.src(in.B))
	case bc.RaiseHandled:
		b.leave(Planned)
	default:
		if b.site().Generic {
			b.generic()
		} else if !b.useKeywords() && !b.gather() {
			b.speculate()
		}
	}
}

// speculate builds an instruction for the operands that it has been seen with.
func (b *builder) speculate() {
	switch in := b.in; in.Op {
	case bc.LoadGlobal, bc.LoadName:
		b.loadGlobal()
	case bc.StoreGlobal, bc.StoreName:
		b.storeGlobal()
	case bc.Neg, bc.Pos, bc.Invert:
		b.byType(b.src(in.B), b.unary)
	case bc.Not, bc.JumpIf:
		b.byType(b.src(in.B), b.truthTest)
	case bc.Compare, bc.JumpCompare:
		b.byTypes2(in.B, in.C, b.comparison)
	case bc.In, bc.JumpIn:
		b.byTypes2(in.B, in.C, b.contains)
	case bc.GetItem:
		if b.site().Raises {
			b.byTypes2(in.B, in.C, b.getItemOrRaise)
		} else {
			b.byTypes2(in.B, in.C, b.getItem)
		}
	case bc.SetItem, bc.DictSet:
		b.byTypes2(in.A, in.B, func(c, key operand) { b.setItem(c, key, b.src(in.C)) })
	case bc.GetSlice:
		b.byType(b.src(in.B), b.getSlice)
	case bc.SetSlice:
		b.byTypes2(in.A, in.B, b.setSlice)
	case bc.DelItem:
		b.byTypes2(in.A, in.B, b.delItem)
	case bc.ListExtend:
		b.byTypes2(in.A, in.B, func(l, items operand) {
			if !b.extend(l, items, b.next) && !b.callTwin(py.None, arguments{values: []operand{items}}) {
				b.generic()
			}
		})
	case bc.BuildSet:
		b.buildTable()
	case bc.GetAttr, bc.LoadMethod:
		b.byType(b.src(in.B), b.getAttr)
	case bc.SetAttr:
		b.byType(b.src(in.A), b.setAttr)
	case bc.LoadSuperAttr, bc.LoadSuperMethod:
		b.byType(b.src(in.B+2), b.superAttr)
	case bc.Format:
		b.byType(b.src(in.B), b.format)
	case bc.Call, bc.CallKw, bc.CallMethod, bc.CallMethodKw:
		b.callInstruction()
	case bc.CallEx:
		b.callSpread()
	case bc.MakeFunction:
		b.makeFunction()
	case bc.GetIter:
		b.byType(b.src(in.B), b.getIter)
	case bc.ForIter:
		b.byType(b.src(in.B), b.forIter)
	case bc.Intrinsic:
		b.intrinsicInstruction()
	case bc.CloseIter:
		b.byType(b.src(in.A), b.closeIter)
	case bc.Unpack:
		b.byType(b.src(in.B), b.unpack)
	case bc.BuildList:
		if !b.presizedList() {
			b.buildList()
		}
	case bc.ListAppend:
		if !b.extendVirtual() {
			b.byType(b.src(in.A), func(l operand) { b.appendItem(l, b.src(in.B), b.next) })
		}
	case bc.BuildDict:
		if !b.buildKeywords() {
			b.buildTable()
		}
	case bc.DictMerge:
		b.mergeKeywords(b.src(in.B))
	case bc.UnpackEx:
		b.byType(b.src(in.B), b.unpackStarred)
	case bc.SetAdd:
		b.byTypes2(in.A, in.B, func(s, item operand) { b.setAdd(s, item, b.next) })
	default:
		if in.Op.IsBinary() {
			b.byTypes2(in.B, in.C, b.binary)
		} else {
			b.generic()
		}
	}
}

func (b *builder) intrinsicInstruction() {
	switch bc.IntrinsicID(b.in.Sub) {
	case bc.LoadEnter, bc.LoadExit:
		b.byType(b.src(b.in.B), b.loadManagerMethod)
	case bc.GetYieldFromIter, bc.GetAwaitable:
		b.byType(b.src(b.in.B), b.delegate)
	case bc.MatchSequence, bc.MatchMapping, bc.MatchLen, bc.MatchClass:
		b.byType(b.src(b.in.B), b.match)
	case bc.ListToTuple:
		b.produce(b.tupleOfList(operand{asObject(b.reg(b.in.B), py.ListType), b.src(b.in.B).seen}))
	case bc.ImportName:
		b.importName(b.regs(b.in.B, 3))
	case bc.ImportFrom:
		b.importFrom(b.reg(b.in.B), b.reg(b.in.B+1))
	default:
		b.generic()
	}
}

// generic builds the instruction as a call of its slots.
func (b *builder) generic() {
	b.pending = nil
	t, in := b.Context(), b.in
	switch in.Op {
	case bc.JumpIf, bc.Not:
		b.test(b.invoke(effectsOn(b.src(in.B)), (*py.Thread).Truth, t, b.reg(in.B)).word())
	case bc.Compare:
		b.produce(b.invoke(effectsOn(b.src(in.B), b.src(in.C)), (*py.Thread).Compare, t, int(in.Comparison()), b.reg(in.B), b.reg(in.C)).value())
	case bc.JumpCompare:
		b.test(b.invoke(effectsOn(b.src(in.B), b.src(in.C)), (*py.Thread).CompareBool, t, int(in.Comparison()), b.reg(in.B), b.reg(in.C)).word())
	case bc.In, bc.JumpIn:
		b.test(b.invoke(effectsOn(b.src(in.B), b.src(in.C)), (*py.Thread).Contains, t, b.reg(in.C), b.reg(in.B)).word())
	case bc.GetItem:
		b.produce(b.invoke(effectsOn(b.src(in.B), b.src(in.C)), (*py.Thread).GetItem, t, b.reg(in.B), b.reg(in.C)).value())
	case bc.SetItem:
		b.invoke(ir.AllEffects, (*py.Thread).SetItem, t, b.reg(in.A), b.reg(in.B), b.reg(in.C))
		b.next()
	case bc.SetSlice:
		b.invoke(ir.AllEffects, (*py.Thread).SetItem, t, b.reg(in.A), b.newVirtual(rangeForm, py.SliceType, b.regs(in.C, 3)...), b.reg(in.B))
		b.next()
	case bc.DelItem:
		b.invoke(ir.AllEffects, (*py.Thread).DelItem, t, b.reg(in.A), b.reg(in.B))
		b.next()
	case bc.GetAttr:
		b.produce(b.invoke(ir.AllEffects, (*py.Thread).GetAttr, t, b.reg(in.B), address(b, b.name())).value())
	case bc.SetAttr:
		b.invoke(ir.AllEffects, (*py.Thread).SetAttr, t, b.reg(in.A), address(b, b.name()), b.reg(in.B))
		b.next()
	case bc.LoadMethod:
		r := b.invoke(ir.AllEffects, (*vm.Thread).LoadMethod, t, b.reg(in.B), address(b, b.name()))
		b.produce(r.value(), r.value())
	case bc.GetIter:
		b.produce(b.invoke(ir.AllEffects, (*py.Thread).Iter, t, b.reg(in.B)).value())
	case bc.ForIter:
		b.nextOrEnd(b.invoke(ir.AllEffects, (*py.Thread).Next, t, b.reg(in.B)).value())
	case bc.YieldFrom: // from a plain iterator
		item := b.invoke(ir.AllEffects, (*py.Thread).Next, t, b.reg(in.B)).value()
		b.fork(b.Cmp(ir.Ne, item.x, b.Nil()), ir.Then, func() {
			item.x = b.Pin(item.x, b.Anchor())
			b.relay(item)
		}, func() { b.produce(b.none()) })
	case bc.Format:
		b.produce(b.invoke(effectsOn(b.src(in.B)), (*vm.Thread).FormatValue, t, b.reg(in.B), int(in.Sub), b.pointer(b.reg(in.C))).value())
	case bc.Unpack:
		b.unpackByIterator(b.src(in.B))
	case bc.BuildString:
		b.buildString()
	case bc.Call, bc.CallKw, bc.CallMethod, bc.CallMethodKw:
		b.genericCall()
	case bc.CallEx:
		if next := b.top.code.Instrs[b.top.pc+1]; next.Op == bc.GetIter && next.Sub == 1 && b.reg(in.B).typ != py.TypeType {
			b.step()
		} else {
			b.genericSpread()
		}
	default:
		if in.Op.IsBinary() {
			b.genericBinary(b.src(in.B), b.src(in.C))
		} else {
			b.step()
		}
	}
}

// fail ends a path on which the instruction is sure to raise. Unless it has been seen to,
// that is an exit, and so costs the rest of the graph nothing.
func (b *builder) fail() {
	if b.site().Raises {
		b.generic()
	} else {
		b.pending = nil
		b.leave(Guarded)
	}
}

// name returns the name that the instruction has as operand C.
func (b *builder) name() *py.Str { return b.top.code.Strs[b.in.C] }

// step has the interpreter run the instruction, on a frame that holds only its operands.
func (b *builder) step() {
	f, t := b.top, b.Context()
	uses := map[int32]val{}
	for r := range f.code.Uses(f.pc) {
		uses[r] = b.concrete(b.reg(r))
	}
	scratch := b.callGo(ir.Effects{}, scratchFrame, t, address(b, f.proc.Proc), f.pc).word()
	regs := b.Load(ir.Pointer, classScratch, ir.At(scratch, offFrameRegs))
	for r := range f.code.Uses(f.pc) {
		b.storeValue(classRegister, valueAt(regs, int(r)), uses[r])
	}
	b.invoke(ir.AllEffects, (*vm.Thread).Step, t, scratch)
	if b.in.Op == bc.Intrinsic && b.in.Sub == uint8(bc.ExcGroupMatch) {
		f.handling = val{} // the thread now shows the part that matched
	}
	pc := b.Load(ir.Int64, classScratch, ir.At(scratch, offFramePC))
	recycle := func() {
		b.callGo(writes(ir.Classes(classRegister, classRegister+1, classScratch)), (*vm.Thread).Recycle, t, scratch)
	}
	fallThrough := func() {
		for r := range f.code.Defs(f.pc) {
			b.top.regs[r] = b.loadValue(classRegister, valueAt(regs, int(r)))
		}
		recycle()
		b.next()
	}
	if target, jumps := b.in.JumpTarget(); jumps {
		b.fork(b.CmpInt(ir.Eq, pc, int64(target)), b.likelyJump(), func() {
			recycle()
			b.goTo(target)
		}, fallThrough)
	} else {
		fallThrough()
	}
}

func scratchFrame(t *vm.Thread, p *vm.Proc, pc int) *vm.Frame {
	f := t.NewFrame(p, nil)
	if f.PC = pc; p.Code.Flags&bc.Optimized == 0 {
		f.Locals = p.Globals.Value()
	}
	return f
}
