package opt

import (
	"math"
	"math/bits"

	"github.com/krait-lang/krait/jit/ir"
)

// interval is the signed integers from lo to hi. It is empty if lo > hi.
type interval struct{ lo, hi int64 }

var (
	anyInt = interval{math.MinInt64, math.MaxInt64}
	noInt  = interval{math.MaxInt64, math.MinInt64}
	// lengths bounds the number of items in any memory.
	lengths = interval{0, 1 << 48}
)

func (r interval) empty() bool               { return r.lo > r.hi }
func (r interval) within(s interval) bool    { return s.lo <= r.lo && r.hi <= s.hi }
func (r interval) union(s interval) interval { return interval{min(r.lo, s.lo), max(r.hi, s.hi)} }

func (r interval) intersect(s interval) interval {
	if r = (interval{max(r.lo, s.lo), min(r.hi, s.hi)}); r.empty() {
		return noInt
	}
	return r
}

// widen returns an interval that holds r and s, and whose bounds can grow only a
// few more times.
func (r interval) widen(s interval) interval {
	for _, lo := range [...]int64{1, 0, -1, -1 << 31, math.MinInt64} {
		if s.lo < r.lo && lo <= s.lo {
			r.lo = lo
		}
	}
	for _, hi := range [...]int64{1<<31 - 1, 1<<32 - 1, lengths.hi, math.MaxInt64} {
		if s.hi > r.hi && hi >= s.hi {
			r.hi = hi
		}
	}
	return r
}

// satisfying returns the members of r that have relation c to some member of s.
func (r interval) satisfying(c ir.Cond, s interval) interval {
	switch {
	case s.empty():
		return noInt
	case (c == ir.ULt || c == ir.ULe) && s.lo >= 0:
		return r.intersect(interval{0, s.hi}).satisfying(signed(c), s)
	case (c == ir.UGt || c == ir.UGe) && s.lo >= 0 && r.lo >= 0:
		return r.satisfying(signed(c), s)
	case c == ir.Eq:
		return r.intersect(s)
	case c == ir.Le:
		return r.intersect(interval{math.MinInt64, s.hi})
	case c == ir.Ge:
		return r.intersect(interval{s.lo, math.MaxInt64})
	case c == ir.Lt, c == ir.Ne && s.lo == s.hi && s.hi == r.hi:
		if s.hi == math.MinInt64 {
			return noInt
		}
		return r.intersect(interval{math.MinInt64, s.hi - 1})
	case c == ir.Gt, c == ir.Ne && s.lo == s.hi && s.lo == r.lo:
		if s.lo == math.MaxInt64 {
			return noInt
		}
		return r.intersect(interval{s.lo + 1, math.MaxInt64})
	}
	return r
}

// arithmetic returns the results of an addition, subtraction or multiplication
// that do not overflow, and whether that is all of them.
func arithmetic(op ir.Op, x, y interval) (r interval, fits bool) {
	r, fits = noInt, true
	for _, a := range [...]int64{x.lo, x.hi} {
		for _, b := range [...]int64{y.lo, y.hi} {
			n, ok := exact(op, a, b)
			if !ok {
				negative := a < 0
				if op == ir.Mul || op == ir.MulChecked || op == ir.MulOverflows {
					negative = a < 0 != (b < 0)
				}
				if n, fits = math.MaxInt64, false; negative {
					n = math.MinInt64
				}
			}
			r = r.union(interval{n, n})
		}
	}
	return r, fits
}

// transfer returns the results of op for operands in x and y, which are not empty.
func transfer(op ir.Op, x, y interval) interval {
	shift := y.lo >= 0 && y.hi < 64
	switch op {
	case ir.Add, ir.Sub, ir.Mul:
		if r, fits := arithmetic(op, x, y); fits {
			return r
		}
	case ir.AddChecked, ir.SubChecked, ir.MulChecked:
		r, _ := arithmetic(op, x, y)
		return r
	case ir.Neg:
		return transfer(ir.Sub, interval{}, x)
	case ir.Not:
		return interval{^x.hi, ^x.lo}
	case ir.And:
		switch {
		case x.lo >= 0 && y.lo >= 0:
			return interval{0, min(x.hi, y.hi)}
		case x.lo >= 0:
			return interval{0, x.hi}
		case y.lo >= 0:
			return interval{0, y.hi}
		}
		return bitsOfBoth(x, y)
	case ir.Or, ir.Xor:
		return bitsOfBoth(x, y)
	case ir.Shl:
		if shift && y.hi < 63 {
			return transfer(ir.Mul, x, interval{1 << y.lo, 1 << y.hi})
		}
	case ir.Sar:
		if !shift {
			y = interval{0, 63}
		}
		return interval{min(x.lo>>y.lo, x.lo>>y.hi), max(x.hi>>y.lo, x.hi>>y.hi)}
	case ir.Shr:
		if x.lo >= 0 {
			return transfer(ir.Sar, x, y)
		} else if shift && y.lo > 0 {
			return interval{0, math.MaxInt64 >> (y.lo - 1)}
		}
	case ir.FloorDiv, ir.UDiv:
		if x.lo >= 0 && y.lo > 0 {
			return interval{x.lo / y.hi, x.hi / y.lo}
		} else if op == ir.FloorDiv && y.lo > 0 {
			return x.union(interval{-1, 0})
		}
	case ir.FloorMod, ir.URem, ir.URem128:
		if y.lo > 0 {
			return interval{0, y.hi - 1}
		}
	case ir.Clz, ir.Popcount:
		return interval{0, 64}
	}
	return anyInt
}

// bitsOfBoth returns the integers that need no more bits than those of x and y do.
func bitsOfBoth(x, y interval) interval {
	both := x.union(y)
	most := int64(1)<<bits.Len64(uint64(max(both.hi, ^both.lo))) - 1
	if both.lo >= 0 {
		return interval{0, most}
	}
	return interval{^most, most}
}

var widthRanges = [ir.NumWidths]interval{
	ir.Int64:  anyInt,
	ir.Int8:   {math.MinInt8, math.MaxInt8},
	ir.Uint8:  {0, math.MaxUint8},
	ir.Int16:  {math.MinInt16, math.MaxInt16},
	ir.Uint16: {0, math.MaxUint16},
	ir.Int32:  {math.MinInt32, math.MaxInt32},
	ir.Uint32: {0, math.MaxUint32},
}
