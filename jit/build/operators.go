package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

func (b *builder) operator() py.BinaryOp { return py.BinaryOp(b.in.Op - bc.Add) }

// asNumbers returns the plain numbers inside instances of subclasses of int and float,
// such as the members of an IntEnum, if both operands then are numbers and neither class
// has its own version of the methods. Otherwise it returns the operands.
func (b *builder) asNumbers(x, y operand, methods ...*py.Str) (_, _ operand) {
	suits := func(o operand) bool { return o.isNumber() || b.numberBase(o, methods...) != nil }
	if x.isNumber() && y.isNumber() || !suits(x) || !suits(y) {
		return x, y
	}
	return b.asNumber(x), b.asNumber(y)
}

// numberBase returns int or float if o's class inherits the methods from that.
func (b *builder) numberBase(o operand, methods ...*py.Str) *py.Type {
	if o.kind != object || o.typ == nil || o.typ.Flags&py.HeapType == 0 {
		return nil
	}
	for _, base := range []*py.Type{py.IntType, py.FloatType} {
		if o.typ.IsSubtype(base) && !slices.ContainsFunc(methods, func(name *py.Str) bool { return !b.inherits(o.typ, base, name.S) }) {
			b.watchType(o.typ)
			return base
		}
	}
	return nil
}

func (b *builder) asNumber(o operand) operand {
	switch b.numberBase(o) {
	case py.IntType:
		return operand{val: smallVal(b.smallWord(b.get(o.val, boxedNumber)))}
	case py.FloatType:
		return operand{val: floatVal(b.get(o.val, boxedFloat).x)}
	}
	return o
}

func (b *builder) binary(x, y operand) {
	op := b.operator()
	if op != py.Pow && op != py.DivMod && op != py.MatMul {
		x, y = b.asNumbers(x, y, op.Method(py.LeftStage), op.Method(py.RightStage), op.Method(py.InplaceStage))
	}
	if b.site().Raises && (op == py.TrueDiv || op == py.FloorDiv || op == py.Mod) && x.isReal() && y.isReal() && b.catchable(py.ZeroDivisionError) {
		b.fork(b.truth(y), ir.Either, func() { b.applyOperator(op, x, y) }, func() {
			b.throw(b.newException(py.ZeroDivisionError, b.constant(py.String("division by zero"))), true)
		})
	} else {
		b.applyOperator(op, x, y)
	}
}

func (b *builder) applyOperator(op py.BinaryOp, x, y operand) {
	var result val
	switch {
	case x.isInt() && y.isInt():
		result = b.intBinary(op, x, y)
	case x.typ == py.ComplexType || y.typ == py.ComplexType:
		result = b.complexBinary(op, x, y)
	case x.kind == float || y.kind == float:
		result = b.floatBinary(op, x, y)
	case op == py.Or && (x.typ == py.TypeType || x.typ == py.UnionType):
		result = b.constantUnion(x, y)
	case b.listBinary(op, x, y):
		return
	case op == py.Add && x.typ == y.typ:
		result = b.concat(x, y)
	}
	if result.kind == unbound {
		result = b.fractionBinary(op, x, y)
	}
	if result.kind != unbound {
		b.produce(result)
	} else if !b.overloadedBinary(op, x, y) {
		b.genericBinary(x, y)
	}
}

func (b *builder) concat(x, y operand) val {
	switch xs, ys := b.virtualOf(x.val), b.virtualOf(y.val); {
	case x.typ == py.StrType:
		return b.callGo(ir.Allocates, (*py.Str).Concat, x.x, y.x).object(x.typ)
	case x.typ == py.TupleType && xs != nil && ys != nil && len(xs.fields)+len(ys.fields) <= maxVirtualItems:
		return b.makeTuple(append(xs.clone().fields, ys.fields...)...)
	case x.typ == py.TupleType:
		return b.callGo(readsOnly, (*py.Tuple).Concat, b.pointer(x.val), b.pointer(y.val)).object(x.typ)
	}
	return val{}
}

func (b *builder) genericBinary(x, y operand) {
	op, slot, effects := b.operator(), (*py.Thread).Binary, effectsOn(x, y)
	if b.in.Sub == bc.InPlace {
		slot = (*py.Thread).Inplace
	} else if op == py.Mul && (x.typ == py.ListType || x.typ == py.TupleType) && y.isSmall() {
		effects = readsOnly
	}
	b.produce(b.invoke(effects, slot, b.Context(), int(op), x, y).value())
}

// special returns a special method of o's class, if that is a Python function.
func (b *builder) special(o operand, name *py.Str) (operand, bool) {
	if o.typ == nil || o.typ.Flags&py.HeapType == 0 {
		return operand{}, false
	}
	fn := o.typ.Lookup(name)
	if fn.IsZero() || fn.Type() != vm.FunctionType {
		return operand{}, false
	}
	b.watchType(o.typ)
	return operand{val: b.constant(fn)}, true
}

// callSpecial builds the instruction as an inlined call of a special method of
// the first argument, and reports whether it could.
func (b *builder) callSpecial(name *py.Str, role vm.Role, args ...operand) bool {
	fn, ok := b.special(args[0], name)
	if ok {
		b.callFunction(fn, arguments{values: args}, callSite{role: role})
	}
	return ok
}

// overloadedBinary inlines the method that the operator tries first.
func (b *builder) overloadedBinary(op py.BinaryOp, x, y operand) bool {
	switch {
	case x.typ == nil || y.typ == nil:
		return false
	case b.in.Sub == bc.InPlace && x.typ.Inplace[op] != nil:
		return b.callSpecial(op.Method(py.InplaceStage), vm.Inplace, x, y)
	case op.RightFirst(x.typ, y.typ):
		return false
	case x.isNumber():
		// A built-in number declines an instance that is no number.
		return y.typ.Flags&py.PlainInstances != 0 && b.callSpecial(op.Method(py.RightStage), vm.Reflected, y, x)
	}
	return b.callSpecial(op.Method(py.LeftStage), vm.Direct, x, y)
}

var unaryMethods = map[bc.Op]string{bc.Neg: "__neg__", bc.Pos: "__pos__", bc.Invert: "__invert__"}

func (b *builder) unary(x operand) {
	switch op := b.in.Op; {
	case op == bc.Pos && x.isNumber() && x.kind != boolean:
		b.produce(x.val)
	case op == bc.Neg && x.kind == float:
		b.produce(floatVal(b.Op(ir.FNeg, x.x)))
	case op == bc.Neg && x.typ == py.ComplexType:
		re, im := b.complexParts(x.val)
		b.produce(b.makeComplex(b.Op(ir.FNeg, re), b.Op(ir.FNeg, im)))
	case op == bc.Neg && x.isInt():
		b.produce(b.intBinary(py.Sub, operand{val: b.intVal(0)}, x))
	case op == bc.Invert && x.kind == small:
		b.produce(smallVal(b.Op(ir.Not, x.x)))
	case op == bc.Invert && x.typ == py.IntType:
		b.produce(b.lazy(py.Sub, b.intVal(-1), x.val))
	case !b.callSpecial(py.Intern(unaryMethods[op]), vm.Direct, x):
		b.generic()
	}
}

// truth returns the condition that x is true, or nil if that takes a call.
func (b *builder) truth(x operand) *ir.Value {
	switch {
	case x.typ == py.IntType && !x.isSmall() && x.kind != unsigned:
		return b.compareInts(ir.Ne, x.val, b.intVal(0))
	case x.typ == nil:
		return nil
	case x.kind == float:
		return b.Cmp(ir.Ne, x.x, b.Float(0))
	case x.isNumber():
		return b.CmpInt(ir.Ne, x.x, 0)
	case x.typ == py.NoneType:
		return b.Int(0)
	case x.typ.Bool == nil && x.typ.Len == nil:
		b.watchType(x.typ)
		return b.Int(1)
	}
	if n := b.length(x); n != nil && x.typ.Flags&py.HeapType == 0 {
		return b.CmpInt(ir.Ne, n, 0)
	}
	return nil
}

func (b *builder) truthTest(x operand) {
	if cond := b.truth(x); cond != nil {
		b.test(cond)
		return
	}
	if b.callSpecial(py.Intern("__bool__"), vm.Direct, x) ||
		x.typ != nil && x.typ.Bool == nil && b.callSpecial(py.Intern("__len__"), vm.Length, x) {
		return
	}
	b.generic()
}

var relations = [...]ir.Cond{py.Lt: ir.Lt, py.Le: ir.Le, py.Eq: ir.Eq, py.Ne: ir.Ne, py.Gt: ir.Gt, py.Ge: ir.Ge}

func (b *builder) comparison(x, y operand) {
	op := py.CompareOp(b.in.Comparison())
	x, y = b.asNumbers(x, y, op.Method(), op.Swapped().Method())
	switch cond := b.relate(op, x, y); {
	case cond != nil:
		b.test(cond)
	case x.typ == py.TupleType && y.typ == py.TupleType && b.compareTuples(op, x, y):
	case b.comparePlain(op, x, y):
	case y.typ == nil || x.typ != y.typ && x.typ != nil && y.typ.IsSubtype(x.typ),
		!b.callSpecial(op.Method(), vm.Direct, x, y) && !b.callNegated(op, x, y):
		b.generic()
	}
}

// relate returns the condition that x op y, or nil if that takes a call that can fail.
func (b *builder) relate(op py.CompareOp, x, y operand) *ir.Value {
	switch {
	case x.isInt() && y.isInt():
		return b.compareInts(relations[op], x.val, y.val)
	case x.isReal() && y.isReal():
		return b.compareFloats(relations[op], b.exactFloat(x.val), b.exactFloat(y.val))
	case op.IsEquality() && x.typ == py.ComplexType && (y.typ == py.ComplexType || y.isReal()):
		return b.CmpInt(relations[op], b.equalComplexes(x.val, y.val), 1)
	case x.typ == py.StrType && y.typ == py.StrType:
		return b.compareStrs(op, x.val, y.val)
	case !op.IsEquality() || !b.equalByIdentity(x.typ, y.typ):
		return b.compareFractions(op, x, y)
	case op == py.Eq:
		return b.identical(x.val, y.val)
	}
	return b.Not(b.identical(x.val, y.val))
}

// equalByIdentity reports whether values of the two types are equal only if they
// are the same object.
func (b *builder) equalByIdentity(x, y *py.Type) bool {
	inert := func(typ *py.Type) bool {
		switch typ {
		case py.IntType, py.FloatType, py.BoolType, py.StrType, py.TupleType, py.ListType:
			return true
		}
		return false
	}
	plain := func(typ *py.Type) bool { return typ != nil && typ.Uses(py.ObjectCompare) }
	return plain(x) && (plain(y) || inert(y)) || inert(x) && plain(y) ||
		x == py.StrType && (y == py.IntType || y == py.FloatType) || y == py.StrType && (x == py.IntType || x == py.FloatType)
}

// compareTuples compares tuples without allocating them, if one is virtual and they
// start with numbers. It reports whether it could.
func (b *builder) compareTuples(op py.CompareOp, x, y operand) bool {
	o := b.virtualOf(x.val)
	if o == nil {
		o = b.virtualOf(y.val)
	}
	if o == nil {
		return false
	}
	xs, ys := b.expectItems(x, len(o.fields)), b.expectItems(y, len(o.fields))
	if xs == nil || ys == nil || !xs[0].isReal() || !ys[0].isReal() {
		return false
	}
	if isOther := func(item operand) bool { return !item.isSmall() }; slices.ContainsFunc(xs, isOther) || slices.ContainsFunc(ys, isOther) {
		// Items that are the same object count as equal, even if they are NaN.
		differ := b.Op(ir.Or, b.relate(py.Lt, xs[0], ys[0]), b.relate(py.Gt, xs[0], ys[0]))
		holds := b.relate(op, xs[0], ys[0])
		b.fork(differ, ir.Then, func() { b.test(holds) }, func() { b.compareCopies(op, x, y) })
		return true
	}
	last := len(xs) - 1
	cond := b.Cmp(relations[op], xs[last].x, ys[last].x)
	for i := last - 1; i >= 0; i-- {
		cond = b.Select(b.Cmp(ir.Eq, xs[i].x, ys[i].x), cond, b.Cmp(relations[op], xs[i].x, ys[i].x))
	}
	b.test(b.CmpInt(ir.Ne, cond, 0))
	return true
}

// compareCopies is comparePlain on copies of the tuples that are virtual, so that they stay so.
func (b *builder) compareCopies(op py.CompareOp, x, y operand) {
	for _, tuple := range []*operand{&x, &y} {
		if o := b.virtualOf(tuple.val); o != nil {
			tuple.val = b.makeTuple(slices.Clone(o.fields)...)
		}
	}
	b.comparePlain(op, x, y)
}

// callNegated inlines __eq__ for the != that a class inherits from object, and
// reports whether it could.
func (b *builder) callNegated(op py.CompareOp, x, y operand) bool {
	return op == py.Ne && b.inherits(x.typ, py.ObjectType, "__ne__") && b.callSpecial(py.Eq.Method(), vm.Negated, x, y)
}
