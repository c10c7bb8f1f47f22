package bytecode

import (
	"fmt"
	"strconv"
	"strings"
)

// Disassemble returns a listing of c and of the code nested in it.
func Disassemble(c *Code) string {
	var b strings.Builder
	c.disassemble(&b)
	return b.String()
}

func (c *Code) disassemble(b *strings.Builder) {
	fmt.Fprintf(b, "%s:\n", c.QualName)
	line := int32(-1)
	for pc, p := range c.Expand().Positions {
		margin := ""
		if p.Line != line {
			line, margin = p.Line, fmt.Sprint(p.Line)
		}
		fmt.Fprintf(b, "%4s %4d  %s\n", margin, pc, c.InstrString(pc))
	}
	for _, h := range c.Handlers {
		fmt.Fprintf(b, "     catch %d..%d in %s -> %d\n", h.Start, h.End-1, c.RegName(h.Reg), h.Target)
	}
	for _, v := range c.Consts {
		if child, ok := v.(*Code); ok {
			b.WriteByte('\n')
			child.disassemble(b)
		}
	}
}

// InstrString returns the instruction at pc as text, such as "Add x, y, 1".
func (c *Code) InstrString(pc int) string {
	in := c.Instrs[pc]
	var parts []string
	for _, o := range in.operands() {
		if s := c.operandString(in, o); s != "" {
			parts = append(parts, s)
		}
	}
	return strings.TrimSpace(in.Op.String() + in.suffix() + " " + strings.Join(parts, ", "))
}

// suffix spells out Sub.
func (in Instr) suffix() string {
	s := ""
	switch {
	case in.Op == Compare || in.Op == JumpCompare:
		s = [...]string{".lt", ".le", ".eq", ".ne", ".gt", ".ge"}[in.Comparison()]
	case in.Op == Intrinsic:
		return "." + IntrinsicID(in.Sub).String()
	case in.Comparison() == 0:
	case in.Op.IsBinary():
		return ".inplace"
	case in.Op == Is || in.Op == In:
		return ".not"
	case in.Op == Format:
		return "." + string(rune(in.Sub))
	default:
		return fmt.Sprint(".", in.Sub)
	}
	if Ops[in.Op].A == Target && in.FallsThrough() {
		s += fmt.Sprint(".", in.Sense())
	}
	return s
}

// RegName returns the name of a register's variable, or "r7" for a temporary.
func (c *Code) RegName(r int32) string {
	if int(r) < len(c.Locals) {
		return c.Locals[r].Name
	}
	return fmt.Sprint("r", r)
}

func (c *Code) operandString(in Instr, o operand) string {
	switch o.kind {
	case Unused, Count, LoopIndex:
		return ""
	case Target:
		return fmt.Sprint("@", o.value)
	case Name:
		return c.Names[o.value]
	case Shape:
		return "(" + strings.Join(c.Shapes[o.value].Names, "=, ") + "=)"
	case CodeIndex:
		return ConstString(c.Consts[o.value])
	}
	if o.value < 0 {
		return ConstString(c.Consts[^o.value])
	}
	switch n := c.width(in, o); n {
	case 0:
		return ""
	case 1:
		return c.RegName(o.value)
	default:
		return c.RegName(o.value) + ".." + c.RegName(o.value+n-1)
	}
}

// ConstString returns a constant as a listing shows it, which is close to its repr.
func ConstString(v any) string {
	join := func(items []any) string {
		parts := make([]string, len(items))
		for i, item := range items {
			parts[i] = ConstString(item)
		}
		return strings.Join(parts, ", ")
	}
	switch v := v.(type) {
	case nil:
		return "None"
	case bool:
		if v {
			return "True"
		}
		return "False"
	case Ellipsis:
		return "..."
	case float64:
		s := strconv.FormatFloat(v, 'g', -1, 64)
		if !strings.ContainsAny(s, ".eIN") {
			s += ".0"
		}
		return s
	case string:
		return strconv.Quote(v)
	case Bytes:
		return "b" + strconv.Quote(string(v))
	case Tuple:
		return "(" + join(v) + ")"
	case FrozenSet:
		return "{" + join(v) + "}"
	case *Code:
		return "<code " + v.Name + ">"
	}
	return fmt.Sprint(v)
}
