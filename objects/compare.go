package objects

var compareOps = [...]struct {
	symbol  string
	method  Name
	swapped CompareOp
}{
	Lt: {"<", Name{S: "__lt__"}, Gt},
	Le: {"<=", Name{S: "__le__"}, Ge},
	Eq: {"==", Name{S: "__eq__"}, Eq},
	Ne: {"!=", Name{S: "__ne__"}, Ne},
	Gt: {">", Name{S: "__gt__"}, Lt},
	Ge: {">=", Name{S: "__ge__"}, Le},
}

// String returns the operator's symbol.
func (op CompareOp) String() string { return compareOps[op].symbol }

// Method returns the name of the operator's special method.
func (op CompareOp) Method() *Str { return compareOps[op].method.Str() }

// Swapped returns the operator that gives the same result for swapped operands.
func (op CompareOp) Swapped() CompareOp { return compareOps[op].swapped }

// Holds reports whether the comparison is true of operands whose order is
// negative, zero or positive.
func (op CompareOp) Holds(order int) bool { return holds(op, order, 0) }

func holds[T int | int64 | float64](op CompareOp, a, b T) bool {
	switch op {
	case Lt:
		return a < b
	case Le:
		return a <= b
	case Eq:
		return a == b
	case Ne:
		return a != b
	case Gt:
		return a > b
	}
	return a >= b
}

// IsEquality reports whether op is == or !=.
func (op CompareOp) IsEquality() bool { return op == Eq || op == Ne }

// equality returns the result of == or != for operands that are equal or not.
func (op CompareOp) equality(equal bool, err error) (Value, error) {
	return Result(Bool(equal == (op == Eq)), err)
}

// Compare applies a rich comparison.
func (t *Thread) Compare(op CompareOp, a, b Value) (Value, error) {
	if a.Type() == StrType && b.Type() == StrType {
		return StrType.Compare(t, a, b, op)
	}
	return t.CompareAfter(op, a, b, NoStage)
}

// CompareAfter goes on with a comparison whose methods, up to the given stage,
// have returned NotImplemented.
func (t *Thread) CompareAfter(op CompareOp, a, b Value, declined Stage) (Value, error) {
	if err := t.Enter(" in comparison"); err != nil {
		return Value{}, err
	}
	stages := [2]Stage{LeftStage, RightStage}
	if ta, tb := a.Type(), b.Type(); ta != tb && tb.IsSubtype(ta) {
		stages = [2]Stage{RightStage, LeftStage}
	}
	r, err := NotImplemented, error(nil)
	for _, stage := range stages {
		switch {
		case declined == NoStage && stage == LeftStage:
			r, err = a.Type().Compare(t, a, b, op)
		case declined == NoStage:
			r, err = b.Type().Compare(t, b, a, op.Swapped())
		case declined == stage:
			declined = NoStage
		}
		if !r.IsNotImplemented() || err != nil {
			t.Leave()
			return r, err
		}
	}
	t.Leave()
	if op.IsEquality() {
		return op.equality(a == b, nil)
	}
	return Value{}, t.Errorf(TypeError, "'%s' not supported between instances of '%s' and '%s'", op, a.Type().Name, b.Type().Name)
}

// CompareBool returns the truth of a rich comparison.
func (t *Thread) CompareBool(op CompareOp, a, b Value) (bool, error) {
	if a.P == b.P {
		if a.IsInt() {
			return holds(op, a.Int(), b.Int()), nil
		} else if a.IsFloat() {
			return holds(op, a.Float(), b.Float()), nil
		}
	}
	r, err := t.CompareAfter(op, a, b, NoStage)
	if err != nil {
		return false, err
	}
	return t.Truth(r)
}

// Equal is the equality that containers use: a is b or a == b.
func (t *Thread) Equal(a, b Value) (bool, error) {
	switch {
	case a == b:
		return true, nil
	case a.Type() == StrType && b.Type() == StrType:
		return Cast[Str](a).S == Cast[Str](b).S, nil
	}
	return t.CompareBool(Eq, a, b)
}
