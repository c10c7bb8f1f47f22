package vm

// A debugger jumps by assigning f_lineno. At the start of a line, the only live
// temporaries are those that the enclosing blocks hold, such as a loop's iterator.
// So a jump is sound if each that the target needs is live now, from the same instruction.

import (
	"fmt"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

//krait:setter frame.f_lineno
func setFrameLine(pt *py.Thread, obj *FrameObject, v py.Value) error {
	t, f, state := ThreadOf(pt), obj.Frame, obj.traced()
	switch {
	case v.IsZero():
		return t.Errorf(py.AttributeError, "cannot delete attribute")
	case v.Type() != py.IntType:
		return t.Errorf(py.ValueError, "lineno must be an integer")
	case !t.inTracer:
		return t.Errorf(py.ValueError, "f_lineno can only be set in a trace function")
	case state.atDefinition:
		return t.Errorf(py.ValueError, "can't jump from the 'call' trace event of a new frame")
	case !state.atLine:
		return t.Errorf(py.ValueError, "can only jump from a 'line' trace event")
	case !v.IsInt() || v.Int() != int64(int32(v.Int())):
		return t.Errorf(py.ValueError, "lineno out of range")
	}
	code, live := f.Proc.Code, bc.Liveness(f.Proc.Code.Code)
	target, problem := code.jumpTarget(live, f.PC, int32(v.Int()))
	if problem != "" {
		return t.Errorf(py.ValueError, "%s", problem)
	}
	if err := t.bindVariables(f); err != nil {
		return err
	}
	for pc := f.PC - 1; pc >= 0; pc-- { // leave the except clauses, innermost first
		if in := code.Instrs[pc]; in.Op == bc.PushExc && code.holder(live, f.PC, in.A) == pc && code.holder(live, target, in.A) != pc {
			_ = t.setHandled(f, excOrNil(f.Regs[in.A]))
		}
	}
	f.PC, state.lastPC, state.lastLine = target, target, code.lineAt(target)
	return nil
}

// jumpTarget returns where to go from pc for the first line with code from line on, or why it cannot be done.
func (c *Code) jumpTarget(live []bc.RegSet, from int, line int32) (target int, problem string) {
	if line < c.FirstLine {
		return 0, fmt.Sprintf("line %d comes before the current code block", line)
	}
	var best int32
	for _, p := range c.Positions {
		if p.Line >= line && !p.Implied() && (best == 0 || p.Line < best) {
			best = p.Line
		}
	}
	// A line may have several stretches of code, as in a finally clause.
	for pc, p := range c.Positions {
		if best != 0 && p.Line == best && !p.Implied() && (pc == 0 || c.Positions[pc-1].Line != best || c.Positions[pc-1].Implied()) {
			obstacle := c.jumpObstacle(live, from, pc)
			if obstacle == "" {
				return pc, ""
			} else if problem == "" {
				problem = obstacle
			}
		}
	}
	if problem == "" {
		problem = fmt.Sprintf("line %d comes after the current code block", line)
	}
	return 0, problem
}

func (c *Code) jumpObstacle(live []bc.RegSet, from, to int) string {
	for r := range live[to].All() {
		holder := c.holder(live, to, r)
		if int(r) < len(c.Locals) || holder >= 0 && holder == c.holder(live, from, r) {
			continue
		}
		switch {
		case holder < 0 || c.Instrs[holder].Op == bc.PushExc:
			return "can't jump into an 'except' block as there's no exception"
		case c.Instrs[holder].Op == bc.GetIter || c.Instrs[holder].Op == bc.Intrinsic && c.Instrs[holder].Sub == uint8(bc.GetAsyncIter):
			return "can't jump into the body of a for loop"
		}
		return "incompatible stacks"
	}
	return ""
}

// holder returns the instruction whose result is in register r at pc. It is
// negative if r is dead there, or holds a caught exception.
func (c *Code) holder(live []bc.RegSet, pc int, r int32) int {
	if !live[pc].Has(r) {
		return -1
	}
	for ; pc > 0; pc-- {
		for _, h := range c.Handlers {
			if int(h.Target) == pc && h.Reg == r {
				return -1
			}
		}
		for written := range c.Defs(pc - 1) {
			if written == r {
				return pc - 1
			}
		}
	}
	return -1
}

// bindVariables sets f's unbound variables to None, since the code at the target may not check them.
func (t *Thread) bindVariables(f *Frame) error {
	var unbound []int
	for r, local := range f.Proc.Code.Locals {
		if f.Regs[r].IsZero() && !local.Inlined() {
			unbound = append(unbound, r)
		}
	}
	if len(unbound) == 0 {
		return nil
	}
	message := fmt.Sprintf("assigning None to %d unbound local", len(unbound))
	if len(unbound) > 1 {
		message += "s"
	}
	if err := t.Warn(py.RuntimeWarning, message); err != nil {
		return err
	}
	for _, r := range unbound {
		f.Regs[r] = py.None
	}
	return nil
}
