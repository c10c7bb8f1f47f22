package objects

var binaryOps = [NumBinaryOps]struct {
	symbol                     string
	method, reflected, inplace Name
}{
	Add:      {"+", Name{S: "__add__"}, Name{S: "__radd__"}, Name{S: "__iadd__"}},
	Sub:      {"-", Name{S: "__sub__"}, Name{S: "__rsub__"}, Name{S: "__isub__"}},
	Mul:      {"*", Name{S: "__mul__"}, Name{S: "__rmul__"}, Name{S: "__imul__"}},
	MatMul:   {"@", Name{S: "__matmul__"}, Name{S: "__rmatmul__"}, Name{S: "__imatmul__"}},
	TrueDiv:  {"/", Name{S: "__truediv__"}, Name{S: "__rtruediv__"}, Name{S: "__itruediv__"}},
	FloorDiv: {"//", Name{S: "__floordiv__"}, Name{S: "__rfloordiv__"}, Name{S: "__ifloordiv__"}},
	Mod:      {"%", Name{S: "__mod__"}, Name{S: "__rmod__"}, Name{S: "__imod__"}},
	Pow:      {"**", Name{S: "__pow__"}, Name{S: "__rpow__"}, Name{S: "__ipow__"}},
	LShift:   {"<<", Name{S: "__lshift__"}, Name{S: "__rlshift__"}, Name{S: "__ilshift__"}},
	RShift:   {">>", Name{S: "__rshift__"}, Name{S: "__rrshift__"}, Name{S: "__irshift__"}},
	And:      {"&", Name{S: "__and__"}, Name{S: "__rand__"}, Name{S: "__iand__"}},
	Xor:      {"^", Name{S: "__xor__"}, Name{S: "__rxor__"}, Name{S: "__ixor__"}},
	Or:       {"|", Name{S: "__or__"}, Name{S: "__ror__"}, Name{S: "__ior__"}},
	DivMod:   {"divmod()", Name{S: "__divmod__"}, Name{S: "__rdivmod__"}, Name{}},
}

// String returns the operator's symbol.
func (op BinaryOp) String() string { return binaryOps[op].symbol }

// Stage is one of the methods that an operator may try.
type Stage uint8

// The stages of an operator. For a comparison, the right one is the swapped method.
const (
	NoStage Stage = iota
	InplaceStage
	LeftStage
	RightStage
)

// Method returns the name of the special method that serves op at a stage.
func (op BinaryOp) Method(stage Stage) *Str {
	switch names := &binaryOps[op]; stage {
	case InplaceStage:
		return names.inplace.Str()
	case RightStage:
		return names.reflected.Str()
	default:
		return names.method.Str()
	}
}

// RightFirst reports whether the right operand's method is tried before the
// left one's, as it is for a subclass that overrides it.
func (op BinaryOp) RightFirst(left, right *Type) bool {
	f := right.Reflected[op]
	switch {
	case left == right || f == nil || !right.IsSubtype(left):
		return false
	case !sameFunc(f, left.Reflected[op]):
		return true
	}
	return right.Flags&HeapType != 0 && right.Lookup(op.Method(RightStage)) != left.Lookup(op.Method(RightStage))
}

// Binary applies a binary operator.
func (t *Thread) Binary(op BinaryOp, a, b Value) (Value, error) {
	if f := a.Type().Binary[op]; f != nil && (a.Type() == b.Type() || b.Type().Base == ObjectType && a.Type() != ObjectType && b.Type().Flags&HeapType == 0) {
		// b's type cannot derive from a's.
		if r, err := f(t, a, b); err != nil || !r.IsNotImplemented() {
			return r, err
		}
		return t.BinaryAfter(op, a, b, false, LeftStage)
	}
	return t.BinaryAfter(op, a, b, false, NoStage)
}

// Inplace applies an augmented assignment's operator.
func (t *Thread) Inplace(op BinaryOp, a, b Value) (Value, error) {
	return t.BinaryAfter(op, a, b, true, NoStage)
}

// BinaryAfter goes on with an operator whose methods, up to the given stage,
// have returned NotImplemented.
func (t *Thread) BinaryAfter(op BinaryOp, a, b Value, inplace bool, declined Stage) (Value, error) {
	ta, tb := a.Type(), b.Type()
	if f := ta.Inplace[op]; f != nil && inplace && declined == NoStage {
		if r, err := f(t, a, b); err != nil || !r.IsNotImplemented() {
			return r, err
		}
	}
	first, second, firstStage := ta.Binary[op], BinaryFunc(nil), LeftStage
	if ta != tb {
		if second = tb.Reflected[op]; second != nil && op.RightFirst(ta, tb) {
			first, second, firstStage = second, first, RightStage
		}
	}
	if first != nil && declined < LeftStage {
		if r, err := first(t, a, b); err != nil || !r.IsNotImplemented() {
			return r, err
		}
	}
	if second != nil && (declined < LeftStage || declined == firstStage) {
		if r, err := second(t, a, b); err != nil || !r.IsNotImplemented() {
			return r, err
		}
	}
	return t.sequenceOp(op, a, b, inplace)
}

// sequenceOp is the last resort of a binary operator.
func (t *Thread) sequenceOp(op BinaryOp, a, b Value, inplace bool) (Value, error) {
	switch ta, tb := a.Type(), b.Type(); {
	case op == Add && inplace && ta.InplaceConcat != nil:
		return ta.InplaceConcat(t, a, b)
	case op == Add && ta.Concat != nil:
		return ta.Concat(t, a, b)
	case op == Mul && inplace && ta.InplaceRepeat != nil:
		return t.repeatSequence(ta.InplaceRepeat, a, b)
	case op == Mul && ta.Repeat != nil:
		return t.repeatSequence(ta.Repeat, a, b)
	case op == Mul && tb.Repeat != nil:
		return t.repeatSequence(tb.Repeat, b, a)
	}
	symbol := op.String()
	if inplace {
		symbol += "="
	} else if op == Pow {
		symbol = "** or pow()"
	}
	return Value{}, t.Errorf(TypeError, "unsupported operand type(s) for %s: '%s' and '%s'", symbol, a.Type().Name, b.Type().Name)
}

func (t *Thread) repeatSequence(repeat func(*Thread, Value, int) (Value, error), seq, count Value) (Value, error) {
	if !HasIndex(count) {
		return Value{}, t.Errorf(TypeError, "can't multiply sequence by non-int of type '%s'", count.Type().Name)
	}
	n, err := t.indexSized(count)
	if err != nil {
		return Value{}, err
	}
	return repeat(t, seq, n)
}

// indexSized converts a count or a length.
func (t *Thread) indexSized(v Value) (int, error) {
	n, err := t.Index(v)
	if err == nil && !n.IsInt() {
		err = t.Errorf(OverflowError, "cannot fit '%s' into an index-sized integer", v.Type().Name)
	}
	return int(n.Bits), err
}

// PowMod is pow(base, exp, mod).
func (t *Thread) PowMod(base, exp, mod Value) (Value, error) {
	if mod.IsNone() {
		return t.Binary(Pow, base, exp)
	}
	first, second, third := base.Type().PowMod, exp.Type().PowMod, mod.Type().PowMod
	if sameFunc(third, first) || sameFunc(third, second) {
		third = nil
	}
	if sameFunc(second, first) {
		second = nil
	} else if Pow.RightFirst(base.Type(), exp.Type()) {
		first, second = second, first
	}
	for _, f := range [...]func(*Thread, Value, Value, Value) (Value, error){first, second, third} {
		if f != nil {
			if r, err := f(t, base, exp, mod); err != nil || !r.IsNotImplemented() {
				return r, err
			}
		}
	}
	return Value{}, t.Errorf(TypeError, "unsupported operand type(s) for ** or pow(): '%s', '%s', '%s'", base.Type().Name, exp.Type().Name, mod.Type().Name)
}

func (t *Thread) unary(f UnaryFunc, what string, v Value) (Value, error) {
	if f == nil {
		return Value{}, t.Errorf(TypeError, "bad operand type for %s: '%s'", what, v.Type().Name)
	}
	return f(t, v)
}

// Neg returns -v.
func (t *Thread) Neg(v Value) (Value, error) { return t.unary(v.Type().Neg, "unary -", v) }

// Pos returns +v.
func (t *Thread) Pos(v Value) (Value, error) { return t.unary(v.Type().Pos, "unary +", v) }

// Invert returns ~v.
func (t *Thread) Invert(v Value) (Value, error) { return t.unary(v.Type().Invert, "unary ~", v) }

// Abs returns abs(v).
func (t *Thread) Abs(v Value) (Value, error) { return t.unary(v.Type().Abs, "abs()", v) }
