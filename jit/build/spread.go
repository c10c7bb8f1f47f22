package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Starred items in a display or a call: [*a, x], (*a, x) and f(*a, *b). They are
// gathered in a list that nothing else can see yet, which stays virtual for as
// long as each sequence is a tuple of foreseeable length.

// firstUse returns the next instruction, on the path that does not jump, that
// reads register r, or a Return.
func (b *builder) firstUse(r int32) bc.Instr {
	code := b.top.code
	for pc := b.top.pc + 1; code.Instrs[pc].FallsThrough(); pc++ {
		if code.Reads(pc, r) {
			return code.Instrs[pc]
		}
	}
	return bc.Instr{Op: bc.Return}
}

// gather builds a step of such a display, and reports whether the instruction is one.
func (b *builder) gather() bool {
	in := b.in
	if in.Op == bc.BuildList {
		use := b.firstUse(in.A)
		if in.C > 0 || int(in.A) < len(b.top.code.Locals) || use.Op != bc.ListExtend || use.A != in.A {
			return false
		}
		b.produce(b.newVirtual(listForm, py.ListType))
		return true
	}
	isEnd := in.Op == bc.Intrinsic && bc.IntrinsicID(in.Sub) == bc.ListToTuple
	if isEnd {
		in.A = in.B
	} else if in.Op != bc.ListAppend && in.Op != bc.ListExtend {
		return false
	}
	list := b.virtualOf(b.reg(in.A))
	if list == nil {
		return false
	}
	items := slices.Clone(list.fields)
	switch {
	case isEnd:
		b.produce(b.makeTuple(items...))
		return true
	case in.Op == bc.ListAppend && len(items) < maxVirtualItems:
		items = append(items, b.expect(b.src(in.B)).val)
	case in.Op == bc.ListExtend:
		more, ok := b.foreseenItems(b.expect(b.src(in.B)), maxVirtualItems-len(items))
		if !ok {
			return false
		}
		items = append(items, more...)
	default:
		return false
	}
	b.top.regs[in.A] = b.newVirtual(listForm, py.ListType, items...)
	b.next()
	return true
}

// foreseenItems returns the items of a sequence that is virtual, or that has always
// been a tuple of one length, unless there are more than most.
func (b *builder) foreseenItems(x operand, most int) ([]val, bool) {
	if o := b.virtualOf(x.val); o != nil {
		return o.fields, (o.form == tupleForm || o.form == listForm) && len(o.fields) <= most
	}
	var n int
	switch c := x.class(); {
	case x.typ != py.TupleType:
		return nil, false
	case !x.known().IsZero():
		n = py.Cast[py.Tuple](x.known()).N
	case c != nil && len(c.Variants) == 1:
		n = int(c.Variants[0].Word)
	default:
		return nil, false
	}
	if n > most {
		return nil, false
	}
	var items []val
	b.bySequence(x, "__iter__", func(s sequenceView) { items = b.exactItems(s, n) })
	for i, item := range items {
		items[i] = b.expect(x.part(i, item)).val
	}
	return items, true
}

// completeSpread returns from the twin of an Unpack or a ListExtend with the items that it has gathered.
func (b *builder) completeSpread(op bc.Op, items val) {
	caller, o := b.top.caller, b.virtualOf(items)
	in := caller.code.Instrs[caller.pc]
	switch list := b.virtualOf(caller.regs[in.A]); {
	case op == bc.Unpack && (o == nil || o.form != tupleForm || len(o.fields) != int(in.C)):
		b.leave(Planned)
	case op == bc.Unpack:
		b.pop()
		b.produce(o.fields...)
	case list != nil && o != nil && len(list.fields)+len(o.fields) <= maxVirtualItems:
		b.pop()
		b.produce(b.newVirtual(listForm, py.ListType, slices.Concat(list.fields, o.fields)...))
	case list != nil && len(list.fields) == 0:
		b.pop()
		b.produce(items)
	default:
		b.pop()
		b.callGo(writes(listClasses), (*py.List).Extend, b.pointer(b.reg(in.A)), b.pointer(items))
		b.next()
	}
}
