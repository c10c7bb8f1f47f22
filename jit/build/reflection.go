package build

import (
	"strings"

	"github.com/krait-lang/krait/modules/abc"
	py "github.com/krait-lang/krait/objects"
)

// Attributes and operators that are reached by calling a function, and imports inside functions.

// reflective builds getattr, hasattr or setattr with a constant name, and reports
// whether the call is one of them.
func (b *builder) reflective(builtin string, args []operand) bool {
	isGet := builtin == "builtins.getattr" && (len(args) == 2 || len(args) == 3)
	isHas := builtin == "builtins.hasattr" && len(args) == 2
	isSet := builtin == "builtins.setattr" && len(args) == 3
	if !isGet && !isHas && !isSet || !isConstantStr(args[1].val) || args[0].typ == nil {
		return false
	}
	obj, name := args[0], py.InternStr(py.Cast[py.Str](args[1].known()))
	b.watchType(obj.typ)
	b.byShape(obj, func(v instanceView) {
		if isSet {
			if b.storeAttr(v, py.ClassifySet(obj.typ, v.shape, name), args[2].val) {
				b.produce(b.none())
			} else {
				b.generic()
			}
			return
		}
		a := py.ClassifyGet(obj.typ, v.shape, name)
		missing := a.Kind == py.MissingAccess && obj.typ.Uses(py.NoGetAttrHook)
		switch attr := b.storedAttr(v, a); {
		case isHas && (missing || attr.kind != unbound || a.Kind == py.MethodAccess):
			b.produce(boolVal(b.Bool(!missing)))
		case isGet && missing && len(args) == 3:
			b.produce(args[2].val)
		case isHas || !b.produceIfBound(attr):
			b.generic()
		}
	})
	return true
}

// storedAttr returns an attribute that is simply stored in the object or its
// class, and is expected to be bound. It returns an unbound val for any other.
func (b *builder) storedAttr(v instanceView, a py.Access) val {
	switch a.Kind {
	case py.FieldAccess:
		return b.get(v.attrs, v.attr(a.Field))
	case py.SlotAccess:
		return b.expectBound(operand{val: b.get(v.attrs, v.attr(a.Field))})
	case py.ConstantAccess:
		return b.readCell(a.Cell)
	}
	return val{}
}

// The functions of module operator that have a form for numbers.
var (
	arithmeticFunctions = map[string]py.BinaryOp{
		"operator.add": py.Add, "operator.sub": py.Sub, "operator.mul": py.Mul, "operator.truediv": py.TrueDiv,
		"operator.floordiv": py.FloorDiv, "operator.mod": py.Mod, "operator.and_": py.And, "operator.or_": py.Or,
		"operator.xor": py.Xor,
	}
	comparisonFunctions = map[string]py.CompareOp{
		"operator.lt": py.Lt, "operator.le": py.Le, "operator.eq": py.Eq, "operator.ne": py.Ne,
		"operator.gt": py.Gt, "operator.ge": py.Ge,
	}
)

// operatorFunction returns the result of one of those on two numbers, or an unbound val.
func (b *builder) operatorFunction(name string, x, y operand) val {
	op, isArithmetic := arithmeticFunctions[name]
	relation, isComparison := comparisonFunctions[name]
	switch {
	case !x.isReal() || !y.isReal():
	case isComparison:
		return boolVal(b.relate(relation, x, y))
	case isArithmetic && x.isInt() && y.isInt():
		return b.intBinary(op, x, y)
	case isArithmetic:
		return b.floatBinary(op, x, y)
	}
	return val{}
}

// importName builds an absolute import of a module that has been loaded.
func (b *builder) importName(args []val) {
	name, fromlist, level := args[0].known(), args[1].known(), args[2].known()
	if name.IsZero() || fromlist.IsZero() || level != py.Int(0) {
		b.generic()
		return
	}
	importer, entry := b.Thread.ImportCells(b.top.proc.Proc, py.Cast[py.Str](name))
	if entry == nil || importer.Varies || entry.Varies ||
		// The first gives the top-level package, and the second may load submodules.
		fromlist.IsNone() && strings.Contains(py.Cast[py.Str](name).S, ".") ||
		!fromlist.IsNone() && !b.hasGlobals(py.Cast[py.Module](entry.V), py.Cast[py.Tuple](fromlist).Items()) {
		b.generic()
		return
	}
	b.readCell(importer)
	b.produce(b.readCell(entry))
}

// hasGlobals reports whether the module is sure to go on having those names.
func (b *builder) hasGlobals(m *py.Module, names []py.Value) bool {
	for _, name := range names {
		if b.readCell(m.Dict.Cell(py.InternStr(py.Cast[py.Str](name)))).known().IsZero() {
			return false
		}
	}
	return true
}

func (b *builder) importFrom(module, name val) {
	if m := module.known(); !m.IsZero() && m.Type() == py.ModuleType && isConstantStr(name) {
		b.moduleAttr(py.Cast[py.Module](m), py.InternStr(py.Cast[py.Str](name.known())))
	} else {
		b.generic()
	}
}

// derivesVirtually is derives for a class whose metaclass is not type.
func (b *builder) derivesVirtually(typ, class *py.Type) (is, known bool) {
	b.watchType(class)
	b.watchType(class.Type)
	if b.inherits(class.Type, py.TypeType, "__instancecheck__") {
		return typ.IsSubtype(class), true
	}
	b.watch(&abc.Registered)
	return abc.Verdict(&b.Thread.Thread, class, typ)
}

// constantUnion returns x | y for constant classes, as in isinstance(v, int | float),
// or an unbound val.
func (b *builder) constantUnion(x, y operand) val {
	for _, o := range [...]operand{x, y} {
		if o.known().IsZero() || o.typ != py.TypeType && o.typ != py.NoneType && (o.typ != py.UnionType || !b.ofPlainClasses(o.known())) {
			return val{}
		}
	}
	union, _ := b.Thread.NewUnion(x.known(), y.known()) // plain classes run no Python code
	return b.constant(union)
}

func (b *builder) ofPlainClasses(union py.Value) bool {
	for _, class := range py.Cast[py.Union](union).Args.Items() {
		if class.Type() != py.TypeType {
			return false
		}
	}
	return true
}
