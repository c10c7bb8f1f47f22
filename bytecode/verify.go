package bytecode

import (
	"errors"
	"fmt"
)

// Verify checks the structure of c and of the code nested in it: every index is
// in range, control flow keeps the package's rules, and no temporary is read
// before it is written. It does not check the types of values.
func Verify(c *Code) error {
	if err := c.Expand().verifyTables(); err != nil {
		return fmt.Errorf("%s: %w", c.QualName, err)
	}
	for _, v := range c.Consts {
		if child, ok := v.(*Code); ok {
			if err := Verify(child); err != nil {
				return err
			}
		}
	}
	for pc := range c.Instrs {
		if err := c.verifyInstr(pc); err != nil {
			return fmt.Errorf("%s: pc %d: %w", c.QualName, pc, err)
		}
	}
	if c.Instrs[len(c.Instrs)-1].FallsThrough() {
		return fmt.Errorf("%s: execution runs off the end", c.QualName)
	}
	for r := range Liveness(c)[0].All() {
		if int(r) >= len(c.Locals) {
			return fmt.Errorf("%s: r%d may be read before it is written", c.QualName, r)
		}
	}
	return nil
}

// maxRegs bounds a frame, far above what source code can need.
const maxRegs = 1 << 24

func within(i int32, n int) bool { return 0 <= i && int(i) < n }

func (c *Code) verifyTables() error {
	switch {
	case len(c.Instrs) == 0 || len(c.Positions) != len(c.Instrs):
		return errors.New("instructions and positions do not pair up")
	case c.PosOnlyCount < 0 || c.ArgCount < c.PosOnlyCount || c.KwOnlyCount < 0 ||
		c.NumParams() < 0 || int(c.FirstFree) < c.NumParams() ||
		int(c.FirstFree)+len(c.Captures) > len(c.Locals) || len(c.Locals) > int(c.NumRegs) || c.NumRegs > maxRegs:
		return errors.New("the registers do not hold the variables")
	}
	var end int32
	for _, h := range c.Handlers {
		if h.Start < end || h.End <= h.Start || h.Target < h.End ||
			!within(h.Target, len(c.Instrs)) || !within(h.Reg, int(c.NumRegs)) {
			return fmt.Errorf("bad handler %v", h)
		}
		end = h.End
	}
	for _, o := range c.Owned {
		if !within(o.Reg, int(c.NumRegs)) || !within(o.End, len(c.Instrs)+1) || !within(o.Start, int(o.End)+1) {
			return fmt.Errorf("bad owned iterator %v", o)
		}
	}
	for _, s := range c.Shapes {
		if int(s.Count) < len(s.Names) {
			return fmt.Errorf("bad call shape %v", s)
		}
	}
	for i, l := range c.Loops {
		if !within(l.End-1, len(c.Instrs)) || c.Instrs[l.End-1].Op != Loop {
			return fmt.Errorf("loop %d does not end with a back edge", i)
		}
	}
	return nil
}

func (c *Code) verifyInstr(pc int) error {
	in := c.Instrs[pc]
	if int(in.Op) >= len(Ops) {
		return fmt.Errorf("unknown opcode %d", in.Op)
	}
	// Operand C comes first because the widths of the others depend on it.
	operands := in.operands()
	for i := 2; i >= 0; i-- {
		if !c.validOperand(pc, operands[i]) {
			return fmt.Errorf("bad operand %c of %v", 'A'+i, in.Op)
		}
	}
	valid := true
	switch in.Op {
	case Loop:
		valid = c.Loops[in.B].Header == in.A && pc < int(c.Loops[in.B].End)
	case Compare, JumpCompare:
		valid = in.Comparison() <= Ge
	case UnpackEx:
		valid = int32(in.Sub) < in.C
	case CallEx:
		valid = in.C == 1 || in.C == 2
	case ForIter, YieldFrom:
		valid = in.B >= 0
	case Intrinsic:
		valid = int(in.Sub) < len(Intrinsics) && Intrinsics[in.Sub].Args == in.C
	case MakeFunction:
		for _, r := range c.Consts[in.B].(*Code).Captures {
			valid = valid && within(r, len(c.Locals)) && c.Locals[r].Kind != PlainVar
		}
	}
	if !valid {
		return fmt.Errorf("malformed %v", in.Op)
	}
	return nil
}

func (c *Code) validOperand(pc int, o operand) bool {
	in, v := c.Instrs[pc], o.value
	switch o.kind {
	case Unused:
		return v == 0
	case Var:
		return within(v, len(c.Locals))
	case Target:
		return within(v, len(c.Instrs)) && (in.Op == Loop) == (int(v) <= pc)
	case Count:
		return within(v, int(c.NumRegs)+1)
	case Name:
		return within(v, len(c.Names))
	case Shape:
		return within(v, len(c.Shapes)) && c.Shapes[v].Count <= c.NumRegs
	case LoopIndex:
		return within(v, len(c.Loops))
	case CodeIndex:
		if !within(v, len(c.Consts)) {
			return false
		}
		_, ok := c.Consts[v].(*Code)
		return ok
	case Src:
		if v < 0 {
			return within(^v, len(c.Consts))
		}
	}
	return v >= 0 && int(v)+int(c.width(in, o)) <= int(c.NumRegs)
}
