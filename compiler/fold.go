package compiler

import (
	"math/big"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// Constant folding. An operation is folded only if it cannot raise, gives the
// same result on every platform, and has a small result.

const maxFoldedBits = 256

// constantValue converts a constant of the tree to one of the bytecode.
func constantValue(v any) any {
	each := func(items []any) []any {
		values := make([]any, len(items))
		for i, item := range items {
			values[i] = constantValue(item)
		}
		return values
	}
	switch v := v.(type) {
	case syntax.Bytes:
		return bc.Bytes(v)
	case syntax.Ellipsis:
		return bc.Ellipsis{}
	case syntax.ConstTuple:
		return bc.Tuple(each(v))
	case syntax.ConstFrozenSet:
		return bc.FrozenSet(each(v))
	}
	return v
}

// fold returns the value of e if it is a constant.
func (c *compilation) fold(e syntax.Expr) (any, bool) {
	switch e := e.(type) {
	case *syntax.Constant:
		return constantValue(e.Value), true
	case *syntax.Name:
		if e.ID == "__debug__" {
			return c.Optimize == 0, true
		}
	case *syntax.Tuple:
		if items, ok := c.foldAll(e.Elts); ok {
			return bc.Tuple(items), true
		}
	case *syntax.UnaryOp:
		if v, ok := c.fold(e.Operand); ok {
			return foldUnary(e.Op, v)
		}
	case *syntax.BinOp:
		return c.foldBinOp(e)
	}
	return nil, false
}

func (c *compilation) foldAll(list []syntax.Expr) ([]any, bool) {
	var values []any
	for _, e := range list {
		v, ok := c.fold(e)
		if !ok {
			return nil, false
		}
		values = append(values, v)
	}
	return values, true
}

func (c *compilation) foldBinOp(e *syntax.BinOp) (any, bool) {
	if c.variable[e] {
		return nil, false
	}
	y, ok := c.fold(e.Right)
	if !ok {
		return nil, false
	}
	if x, ok := c.fold(e.Left); ok {
		if v, ok := foldBinary(e.Op, x, y); ok {
			return v, true
		}
	}
	// Each level of x+1+1+... is asked in turn, which must not take quadratic time.
	if _, isChain := e.Left.(*syntax.BinOp); isChain {
		if c.variable == nil {
			c.variable = map[*syntax.BinOp]bool{}
		}
		c.variable[e] = true
	}
	return nil, false
}

// truth returns bool(v).
func truth(v any) bool {
	switch v := v.(type) {
	case nil:
		return false
	case bool:
		return v
	case int64:
		return v != 0
	case float64:
		return v != 0
	case complex128:
		return v != 0
	case string:
		return v != ""
	case bc.Bytes:
		return v != ""
	case bc.Tuple:
		return len(v) > 0
	case bc.FrozenSet:
		return len(v) > 0
	}
	return true
}

func asInt(v any) *big.Int {
	switch v := v.(type) {
	case int64:
		return big.NewInt(v)
	case *big.Int:
		return v
	}
	return nil
}

func intConstant(n *big.Int) any {
	if n.IsInt64() {
		return n.Int64()
	}
	return n
}

// asFloat converts a float, or an int that a float holds exactly.
func asFloat(v any) (float64, bool) {
	if n, ok := v.(int64); ok {
		return float64(n), -1<<53 <= n && n <= 1<<53
	}
	f, ok := v.(float64)
	return f, ok
}

func foldUnary(op syntax.UnaryOperator, v any) (any, bool) {
	if op == syntax.Not {
		return !truth(v), true
	}
	switch v := v.(type) {
	case int64, *big.Int:
		switch op {
		case syntax.USub:
			return intConstant(new(big.Int).Neg(asInt(v))), true
		case syntax.Invert:
			return intConstant(new(big.Int).Not(asInt(v))), true
		}
		return v, true
	case float64:
		if op == syntax.USub {
			return -v, true
		}
	case complex128:
		if op == syntax.USub {
			return -v, true
		}
	}
	return nil, false
}

func foldBinary(op syntax.Operator, x, y any) (any, bool) {
	if m, n := asInt(x), asInt(y); m != nil && n != nil && op != syntax.Div {
		if z := foldInts(op, m, n); z != nil {
			return intConstant(z), true
		}
		return nil, false
	}
	if s, ok := x.(string); ok && op == syntax.Add {
		if t, ok := y.(string); ok && len(s)+len(t) <= 4096 {
			return s + t, true
		}
	}
	f, ok := asFloat(x)
	if !ok {
		return nil, false
	}
	// A real operand leaves the sign of a zero imaginary part alone.
	if z, ok := y.(complex128); ok && op == syntax.Add {
		return complex(f+real(z), imag(z)), true
	} else if ok && op == syntax.Sub {
		return complex(f-real(z), -imag(z)), true
	}
	switch g, ok := asFloat(y); {
	case !ok:
	case op == syntax.Add:
		return f + g, true
	case op == syntax.Sub:
		return f - g, true
	case op == syntax.Mult:
		return f * g, true
	case op == syntax.Div && g != 0:
		return f / g, true
	}
	return nil, false
}

// foldInts returns x op y, or nil.
func foldInts(op syntax.Operator, x, y *big.Int) *big.Int {
	if x.BitLen() > maxFoldedBits || y.BitLen() > maxFoldedBits {
		return nil
	}
	z := new(big.Int)
	small := y.IsUint64() && y.Uint64() <= maxFoldedBits
	switch {
	case op == syntax.Add:
		return z.Add(x, y)
	case op == syntax.Sub:
		return z.Sub(x, y)
	case op == syntax.Mult:
		return z.Mul(x, y)
	case op == syntax.BitAnd:
		return z.And(x, y)
	case op == syntax.BitOr:
		return z.Or(x, y)
	case op == syntax.BitXor:
		return z.Xor(x, y)
	// Go's Euclidean division rounds down when the divisor is positive.
	case op == syntax.FloorDiv && y.Sign() > 0:
		return z.Div(x, y)
	case op == syntax.Mod && y.Sign() > 0:
		return z.Mod(x, y)
	case op == syntax.LShift && small:
		return z.Lsh(x, uint(y.Uint64()))
	case op == syntax.RShift && small:
		return z.Rsh(x, uint(y.Uint64()))
	case op == syntax.Pow && small && x.BitLen()*int(y.Int64()) <= 2*maxFoldedBits:
		return z.Exp(x, y, nil)
	}
	return nil
}
