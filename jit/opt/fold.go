package opt

import "github.com/krait-lang/krait/jit/ir"

// A Folder is a builder that simplifies each instruction as it is added.
type Folder struct {
	*ir.Builder
}

// A rule returns a simpler value that equals v, or nil. It may add instructions
// to the current block, or rewrite v in place towards a simpler form. If v is
// commutative, a constant operand comes second.
type rule func(f Folder, v *ir.Value) *ir.Value

func ruleFor(op ir.Op) rule {
	switch op {
	case ir.Add, ir.AddChecked, ir.Or, ir.Xor, ir.Shl, ir.Sar, ir.Shr:
		return foldZeroIdentity
	case ir.Sub, ir.SubChecked:
		return foldSub
	case ir.Mul, ir.MulChecked:
		return foldMul
	case ir.And:
		return foldAnd
	case ir.FloorDiv, ir.FloorMod, ir.UDiv, ir.URem:
		return foldDivPow2
	case ir.FMul, ir.FDiv:
		return foldFloatScale
	case ir.FloatToBits, ir.BitsToFloat:
		return foldBitCast
	case ir.IntToFloat:
		return foldWholeFloat
	case ir.Cmp:
		return foldCmp
	case ir.FCmp:
		return foldFloatCmp
	case ir.Select:
		return foldSelect
	case ir.Guard:
		return foldGuard
	case ir.Pin:
		return foldPin
	}
	return nil
}

// needsPins reports whether op is safe only for operands that passed a check.
func needsPins(op ir.Op) bool {
	switch op {
	case ir.Load, ir.Store, ir.AddPtr, ir.Pin, ir.Copy, ir.Select, ir.CallGo,
		ir.Div, ir.Rem, ir.UDiv, ir.URem, ir.UDiv128, ir.URem128, ir.FloorDiv, ir.FloorMod:
		return true
	}
	return false
}

// simplify returns the value to use for v, which is v itself if it must stay.
func (f Folder) simplify(v *ir.Value) *ir.Value {
	if !needsPins(v.Op) {
		for i, a := range v.Args {
			v.Args[i] = a.Unpinned()
		}
	}
	if v.Op.Is(ir.Commutative) && v.Args[0].IsConst() {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	if c := f.evaluate(v); c != nil {
		return c
	}
	if fold := ruleFor(v.Op); fold != nil {
		if w := fold(f, v); w != nil {
			return w
		}
	}
	return v
}

// fold simplifies v, the last instruction of the current block.
func (f Folder) fold(v *ir.Value) *ir.Value {
	f.Block.Values = f.Block.Values[:len(f.Block.Values)-1]
	w := f.simplify(v)
	if w == v {
		f.Block.Append(v)
	}
	return w
}

// Op is Builder.Op with folding.
func (f Folder) Op(op ir.Op, args ...*ir.Value) *ir.Value { return f.fold(f.Builder.Op(op, args...)) }

// OpInt applies a binary operation to x and the constant n.
func (f Folder) OpInt(op ir.Op, x *ir.Value, n int64) *ir.Value { return f.Op(op, x, f.Int(n)) }

// Exiting is Builder.Exiting with folding.
func (f Folder) Exiting(op ir.Op, snap *ir.Snapshot, args ...*ir.Value) *ir.Value {
	return f.fold(f.Builder.Exiting(op, snap, args...))
}

// Cmp is Builder.Cmp with folding.
func (f Folder) Cmp(c ir.Cond, x, y *ir.Value) *ir.Value { return f.fold(f.Builder.Cmp(c, x, y)) }

// CmpInt compares x with the constant n.
func (f Folder) CmpInt(c ir.Cond, x *ir.Value, n int64) *ir.Value { return f.Cmp(c, x, f.Int(n)) }

// Select is Builder.Select with folding.
func (f Folder) Select(cond, x, y *ir.Value) *ir.Value { return f.fold(f.Builder.Select(cond, x, y)) }

// Pin is Builder.Pin with folding.
func (f Folder) Pin(x, token *ir.Value) *ir.Value { return f.fold(f.Builder.Pin(x, token)) }

// Not returns 1 if cond is 0, and otherwise 0.
func (f Folder) Not(cond *ir.Value) *ir.Value { return f.CmpInt(ir.Eq, cond, 0) }

// Bool returns the constant 0 or 1.
func (f Folder) Bool(b bool) *ir.Value {
	if b {
		return f.Int(1)
	}
	return f.Int(0)
}

// IntOf returns the value of v if it is an integer constant.
func IntOf(v *ir.Value) (int64, bool) {
	v = v.Unpinned()
	return v.Aux, v.Op == ir.ConstInt
}

func isInt(v *ir.Value, n int64) bool {
	c, ok := IntOf(v)
	return ok && c == n
}

// A check that always passes proves nothing, so its token is a constant.
func foldGuard(f Folder, v *ir.Value) *ir.Value {
	if c, ok := IntOf(v.Args[0]); ok && c != 0 {
		return f.Int(1)
	}
	return nil
}

func foldPin(_ Folder, v *ir.Value) *ir.Value {
	if v.Args[1].IsConst() {
		return v.Args[0]
	}
	return nil
}

func foldSelect(_ Folder, v *ir.Value) *ir.Value {
	cond, x, y := v.Args[0], v.Args[1], v.Args[2]
	switch c, known := IntOf(cond); {
	case known && c == 0:
		return y
	case known, x == y:
		return x
	case cond.Op.Is(ir.Condition) && isInt(x, 1) && isInt(y, 0):
		return cond
	}
	return nil
}
