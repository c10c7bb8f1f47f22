package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
)

// An operand is a val together with what the recorder saw in its place.
type operand struct {
	val
	seen *profile.Operand // may be nil
}

// src returns a source operand of the instruction.
func (b *builder) src(r int32) operand { return operand{b.reg(r), b.site().Register(r)} }

// class returns what was seen of the values of the operand's type. It may be nil.
func (o operand) class() *profile.Class { return o.seen.Class(o.typ) }

// part returns v, which is part i of o, as an operand.
func (o operand) part(i int, v val) operand { return operand{v, o.class().Part(i)} }

// nonNegative reports whether the operand, an int, has never been below zero.
func (o operand) nonNegative() bool {
	if n, ok := o.intConst(); ok {
		return n >= 0
	}
	return o.seen != nil && o.seen.Ints()&profile.Negative == 0
}

// A typeCase is one way to narrow a val: a test, and the val if it passes.
type typeCase struct {
	test   func() *ir.Value
	narrow func(token *ir.Value) val
}

// typeCases lists the ways to narrow o that its profile suggests.
func (b *builder) typeCases(o operand) (cases []typeCase) {
	if o.seen == nil || b.site().Generic {
		return nil
	}
	switch {
	case o.kind == unsigned && o.seen.Ints()&(profile.Small|profile.Unsigned) == profile.Small:
		return []typeCase{{
			func() *ir.Value { return b.CmpInt(ir.Ge, o.x, 0) },
			func(*ir.Value) val { return smallVal(o.x) },
		}}
	case o.isPair():
		return b.pairCases(o)
	case o.kind == dynamic, o.kind == object && o.typ == nil:
	default:
		return nil
	}
	for _, c := range o.seen.Classes {
		unboxed := c.Type == py.IntType || c.Type == py.FloatType || c.Type == py.BoolType
		switch {
		case o.typ != nil && o.typ != c.Type, o.kind == object && unboxed:
		case c.Type == py.IntType:
			cases = append(cases, b.intCases(o.val, c.Ints)...)
		default:
			cases = append(cases, b.classCase(o.val, c.Type))
		}
	}
	return cases
}

// isChosen reports whether selectItem has made v of two numbers with different tags.
func (v val) isChosen() bool {
	x, y := v.x, v.y
	return v.kind == dynamic && x.Op == ir.Select && y.Op == ir.Select && x.Args[0] == y.Args[0] && x.Args[1].IsConst() && x.Args[2].IsConst()
}

// tagCase is the case in which v has the tag. narrow gets its bits.
func (b *builder) tagCase(v val, tag *py.Header, narrow func(bits *ir.Value) val) typeCase {
	want, bits := address(b, tag), v.y
	test := func() *ir.Value { return b.Cmp(ir.Eq, v.x, want) }
	if x, y := v.x, v.y; v.isChosen() {
		if x.Args[1] == want {
			test, bits = func() *ir.Value { return x.Args[0] }, y.Args[1]
		} else if x.Args[2] == want {
			test, bits = func() *ir.Value { return b.Not(x.Args[0]) }, y.Args[2]
		}
	}
	return typeCase{test, func(*ir.Value) val { return narrow(bits) }}
}

func (b *builder) classCase(v val, typ *py.Type) typeCase {
	switch typ {
	case py.FloatType:
		return b.tagCase(v, &py.FloatTag, func(bits *ir.Value) val { return floatVal(b.Op(ir.BitsToFloat, bits)) })
	case py.BoolType:
		return b.tagCase(v, &py.BoolTag, boolVal)
	case py.NoneType:
		return b.tagCase(v, &py.NoneTag, func(*ir.Value) val { return b.none() })
	}
	return typeCase{
		func() *ir.Value { return b.hasType(v, typ) },
		func(token *ir.Value) val {
			b.watchType(typ)
			return objectVal(b.Pin(v.x, token), typ)
		},
	}
}

func (b *builder) intCases(v val, forms profile.IntForms) (cases []typeCase) {
	if forms&^profile.Small == profile.Unsigned {
		// Hashes take both tags at random, so one test covers them.
		return []typeCase{{
			func() *ir.Value { return b.Cmp(ir.Eq, v.x, b.unsignedTag(v.y)) },
			func(*ir.Value) val { return unsignedVal(v.y) },
		}}
	}
	if forms&profile.Small != 0 {
		cases = append(cases, b.tagCase(v, &py.IntTag, smallVal))
	}
	if forms&(profile.Unsigned|profile.Big) != 0 {
		cases = append(cases, typeCase{
			func() *ir.Value { return b.hasType(v, py.IntType) },
			func(*ir.Value) val { return val{kind: dynamic, typ: py.IntType, x: v.x, y: v.y} },
		})
	}
	return cases
}

// typeOf returns the address of the type of v, which is bound.
func (b *builder) typeOf(v val) *ir.Value {
	if v.typ != nil {
		return address(b, v.typ)
	}
	// Assigning __class__ invalidates the code that has seen the old class.
	return b.Load(ir.Pointer, ir.Immutable, ir.At(v.x, offHeaderType))
}

func (b *builder) hasType(v val, typ *py.Type) *ir.Value {
	return b.Cmp(ir.Eq, b.typeOf(v), address(b, typ))
}

// byType builds k for each type that o has been seen with. The type of the operand
// that k gets is unknown if the profile is of no help.
func (b *builder) byType(o operand, k func(operand)) {
	if o.val = b.resolve(o.val); o.kind == virtual && o.typ == nil {
		o.val = b.concrete(o.val) // see keywords.go
	}
	cases := b.typeCases(o)
	var from func(i int)
	from = func(i int) {
		narrowed := func(token *ir.Value) {
			v := cases[i].narrow(token)
			b.replace(o.val, v)
			k(operand{v, o.seen})
		}
		switch {
		case i == len(cases):
			k(o)
		case i == len(cases)-1 && !o.seen.Many:
			narrowed(b.guard(cases[i].test()))
		case i == 0 && len(cases) == len(o.seen.Classes) && o.seen.Skewed():
			b.unless(cases[i].test(), func() { from(i + 1) }, func() { narrowed(b.Anchor()) })
		default:
			b.fork(cases[i].test(), ir.Either, func() { narrowed(b.Anchor()) }, func() { from(i + 1) })
		}
	}
	from(0)
}

// byTypes is byType for several operands.
func (b *builder) byTypes(operands []operand, k func([]operand)) {
	// The cases multiply, so later operands are narrowed only if they have one type.
	const maxSplit = 4
	var from func(done []operand)
	from = func(done []operand) {
		if len(done) == len(operands) {
			k(done)
			return
		}
		o := operands[len(done)]
		for i, earlier := range done {
			if operands[i].val == o.val {
				o.val = earlier.val
			}
		}
		next := func(o operand) { from(append(slices.Clip(done), o)) }
		if len(done) < maxSplit {
			b.byType(o, next)
		} else {
			next(b.expect(o))
		}
	}
	from(nil)
}

// byTypes2 is byType for sources x and y of the instruction.
func (b *builder) byTypes2(x, y int32, k func(x, y operand)) {
	b.byTypes([]operand{b.src(x), b.src(y)}, func(o []operand) { k(o[0], o[1]) })
}

// expect narrows o if it has only ever had one type.
func (b *builder) expect(o operand) operand {
	o.val = b.resolve(o.val)
	if cases := b.typeCases(o); len(cases) == 1 && !o.seen.Many && !o.seen.Unbound {
		v := cases[0].narrow(b.guard(cases[0].test()))
		b.replace(o.val, v)
		o.val = v
	}
	return o
}

// expectBound is expect for a variable that may be unbound. It guards that it is not.
func (b *builder) expectBound(o operand) val {
	if o.kind == unbound {
		b.guard(b.Int(0))
		return b.none()
	}
	if o.kind != dynamic || o.typ != nil {
		return o.val
	}
	if cases := b.typeCases(o); len(cases) != 1 || o.seen.Many || readsHeader(o.seen.Classes[0]) {
		bound := o.val
		bound.x = b.Pin(o.x, b.guard(b.Cmp(ir.Ne, o.x, b.Nil())))
		b.replace(o.val, bound)
		o.val = bound
	}
	if o.seen != nil && o.seen.Unbound {
		seen := *o.seen
		seen.Unbound, o.seen = false, &seen
	}
	return b.expect(o).val
}

// readsHeader reports whether the test for a class loads from the value.
func readsHeader(c *profile.Class) bool {
	switch c.Type {
	case py.FloatType, py.BoolType, py.NoneType:
		return false
	case py.IntType:
		return c.Ints&profile.Big != 0 || c.Ints&(profile.Unsigned|profile.Negative) == profile.Unsigned|profile.Negative
	}
	return true
}

// expectLive narrows the live registers at the head of a loop or a function.
func (b *builder) expectLive() {
	f := b.top
	for r := range f.proc.Live[f.pc].All() {
		if f.fromClosure(r) {
			continue
		}
		switch o := b.src(r); {
		case o.seen == nil || o.seen.Unbound || b.site().Generic:
		case o.kind == small && o.seen.Ints()&^profile.Small == profile.Unsigned:
			b.guard(b.CmpInt(ir.Ge, o.x, 0))
			f.regs[r] = unsignedVal(o.x)
		case o.kind == dynamic && len(o.seen.Classes) == 1 && f.layout.mayBeUnbound[r]:
			b.expectBound(o)
		default:
			b.expect(o)
		}
	}
}

// byVariant builds k for each variant that o has been seen in, telling them apart
// with test, and other if there may be more. k gets a token for Pin.
func (b *builder) byVariant(o operand, test func(profile.Variant) *ir.Value, k func(v profile.Variant, token *ir.Value), other func()) {
	c := o.class()
	if c == nil || len(c.Variants) == 0 || b.site().Generic {
		other()
		return
	}
	var from func(i int)
	from = func(i int) {
		switch {
		case i == len(c.Variants):
			other()
		case i == len(c.Variants)-1 && !c.Many:
			k(c.Variants[i], b.guard(test(c.Variants[i])))
		default:
			b.fork(test(c.Variants[i]), ir.Either, func() { k(c.Variants[i], b.Anchor()) }, func() { from(i + 1) })
		}
	}
	from(0)
}

// byWord is byVariant for variants that are the value of word.
func (b *builder) byWord(o operand, word *ir.Value, k func(n int64, token *ir.Value), other func()) {
	b.byVariant(o,
		func(v profile.Variant) *ir.Value { return b.CmpInt(ir.Eq, word, v.Word) },
		func(v profile.Variant, token *ir.Value) { k(v.Word, token) }, other)
}

// byRef is byVariant for variants that are the value of the pointer ref.
func byRef[T any](b *builder, o operand, ref *ir.Value, k func(*T), other func()) {
	if ref = ref.Unpinned(); ref.IsConst() {
		k((*T)(ref.Pointer))
		return
	}
	if c := o.class(); c != nil {
		o.seen = &profile.Operand{Classes: []*profile.Class{c.ByRef()}}
	}
	b.byVariant(o,
		func(v profile.Variant) *ir.Value { return b.Cmp(ir.Eq, ref, b.Pointer(v.Ref)) },
		func(v profile.Variant, _ *ir.Value) { k((*T)(v.Ref)) }, other)
}

// anticipate narrows the results for the registers from first at once, if an
// instruction that is sure to follow next will. Until then each would take two registers.
func (b *builder) anticipate(first int32, next int, results []val) []val {
	f, origin := b.top, b.Origin
	results = slices.Clone(results)
	for i, v := range results {
		if v.kind != dynamic {
			continue
		}
		r := first + int32(i)
		pc := f.firstUse(r, next)
		if pc < 0 || f.proc.Sites[pc].Generic {
			continue
		}
		seen := f.proc.Sites[pc].Register(r)
		if seen != nil && len(seen.Classes) == 1 && (!readsHeader(seen.Classes[0]) || looksInto(f.code.Instrs[pc], r)) {
			b.becauseOf(pc, Guarded)
			results[i] = b.expect(operand{v, seen}).val
		}
	}
	b.Origin = origin
	return results
}

// firstUse returns the first pc from start at which register r is read,
// if no other path comes in or goes out first, or -1.
func (f *frame) firstUse(r int32, start int) int {
	const horizon = 60
	for pc := start; pc < start+horizon && f.layout.live[pc].Has(r) && !f.layout.meets[pc]; pc++ {
		if f.code.Reads(pc, r) {
			return pc
		}
		if _, jumps := f.code.Instrs[pc].JumpTarget(); jumps || !f.code.Instrs[pc].FallsThrough() {
			break
		}
	}
	return -1
}

// looksInto reports whether an instruction needs the type of the object in register r.
func looksInto(in bc.Instr, r int32) bool {
	switch in.Op {
	case bc.GetItem, bc.GetAttr, bc.LoadMethod, bc.Unpack, bc.GetIter:
		return in.B == r
	case bc.SetItem, bc.SetAttr:
		return in.A == r
	}
	return in.Op.IsBinary()
}
