package ir

import (
	"fmt"
	"strconv"
	"strings"
)

var typeNames = [...]string{Void: "void", I64: "i64", F64: "f64", Ptr: "ptr", Vec: "vec", Token: "token"}

func (t Type) String() string { return typeNames[t] }

// String returns v as an operand: its name, or a constant's literal.
func (v *Value) String() string {
	switch {
	case v == nil:
		return "?"
	case v.Op == ConstInt:
		return strconv.FormatInt(v.Aux, 10)
	case v.Op == ConstFloat:
		s := strconv.FormatFloat(v.Float(), 'g', -1, 64)
		if !strings.ContainsAny(s, ".eIN") {
			s += ".0"
		}
		return s
	case v.Op == ConstPtr && v.Pointer == nil:
		return "nil"
	case v.Op == ConstPtr:
		return fmt.Sprintf("p%d", v.ID)
	case v.Op == Context:
		return "context"
	}
	return fmt.Sprintf("v%d", v.ID)
}

// LongString returns v as an instruction.
func (v *Value) LongString() string {
	p := printer{name: (*Value).String}
	p.instruction(v)
	return p.String()
}

// String returns g in the form that Parse reads, with the IDs as names.
func (g *Graph) String() string {
	p := printer{name: (*Value).String, label: func(b *Block) int { return int(b.ID) }}
	p.graph(g)
	return p.String()
}

// Canonical is like String, but numbers values, pointers and blocks in order of
// appearance, so that equal graphs print alike.
func (g *Graph) Canonical() string {
	labels := map[*Block]int{}
	for i, b := range g.Blocks {
		labels[b] = i
	}
	names, counts := map[*Value]string{}, map[byte]int{}
	p := printer{label: func(b *Block) int { return labels[b] }}
	p.name = func(v *Value) string {
		s := v.String()
		if kind := s[0]; kind == 'v' || kind == 'p' {
			if names[v] == "" {
				names[v] = fmt.Sprintf("%c%d", kind, counts[kind])
				counts[kind]++
			}
			return names[v]
		}
		return s
	}
	p.graph(g)
	return p.String()
}

type printer struct {
	strings.Builder
	name  func(*Value) string
	label func(*Block) int
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.Builder, format, args...) }

func (p *printer) list(values []*Value) string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = p.name(v)
	}
	return strings.Join(names, " ")
}

func (p *printer) graph(g *Graph) {
	for _, b := range g.Blocks {
		p.header(b)
		for _, v := range b.Values {
			p.printf("  ")
			p.instruction(v)
			p.printf("\n")
		}
		if b.End != nil {
			p.terminator(b)
		}
	}
}

func (p *printer) header(b *Block) {
	p.printf("b%d", p.label(b))
	if len(b.Params) > 0 {
		params := make([]string, len(b.Params))
		for i, v := range b.Params {
			params[i] = p.name(v) + " " + v.Type.String()
		}
		p.printf("(%s)", strings.Join(params, ", "))
	}
	p.printf(":")
	if b.Cold {
		p.printf(" cold")
	}
	if b.Entry != nil {
		p.printf(" [%s]", p.list(b.Entry.Args))
	}
	p.printf("\n")
}

func (p *printer) terminator(b *Block) {
	p.printf("  ")
	p.instruction(b.End)
	for i, e := range b.Succs {
		p.printf(" b%d", p.label(e.To))
		if len(e.Args) > 0 {
			p.printf("(%s)", p.list(e.Args))
		}
		if b.Likely == Then+Side(i) {
			p.printf(" likely")
		}
	}
	p.printf("\n")
}

func (p *printer) instruction(v *Value) {
	if v.Type != Void || v.Op.Is(Call) {
		p.printf("%s = ", p.name(v))
	}
	p.printf("%v", v.Op)
	if v.LaneSize != 0 {
		p.printf(" /%d", v.LaneSize)
	}
	switch v.Op {
	case Cmp, FCmp:
		p.printf(" %v", v.Cond)
	case Load, Store:
		p.printf(" %v c%d", v.Width, v.Class)
	case CallGo:
		p.printf(" %s", strings.ReplaceAll(v.Helper.Name, " ", "_"))
	case CallC:
		p.printf(" %v", v.Type)
	case Lane:
		p.printf(" %v %d", v.Type, v.Aux)
	case Result:
		p.printf(" %d", v.Aux)
	}
	if len(v.Args) > 0 {
		p.printf(" %s", p.list(v.Args))
	}
	if v.Op == Load || v.Op == Store || v.Op == AddPtr {
		if v.Scale != 0 {
			p.printf(" *%d", v.Scale)
		}
		if v.Aux != 0 {
			p.printf(" #%d", v.Aux)
		}
	}
	if v.Snap != nil {
		p.printf(" [%s]", p.list(v.Snap.Args))
		if v.Origin != 0 {
			p.printf(" @%d", v.Origin)
		}
		if v.Hoisted {
			p.printf(" hoisted")
		}
	}
}
