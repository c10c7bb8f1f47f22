package ir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// Parse reads a graph as String prints it, and verifies it:
//
//	b0(v0 ptr, v1 i64):
//	  Jump b1(0 0.0)
//	b1(i i64, sum f64): [i sum]       ; the Entry snapshot; "cold" may precede it
//	  c = Cmp ult i v1
//	  ok = Guard c [i sum] @7         ; snapshot and origin
//	  data = Pin v0 ok
//	  x = Load f64 c3 data i *8 #16   ; width, class, arguments, scale, offset
//	  u = Load /2 u8 c4 data i *1     ; a vector, with lanes of 2 bytes
//	  s = FAdd sum x
//	  j = Add i 1
//	  Branch j b1(j s) likely b2
//	b2:
//	  Return nil j
//
// A value has any name, and is defined on an earlier line than its uses. Names
// such as p1 stand for distinct pointers, each to 256 zero bytes.
func Parse(text string, helpers ...*Helper) (*Graph, error) {
	p := parser{
		Builder: NewBuilder(NewGraph("parsed")),
		helpers: helpers,
		values:  map[string]*Value{},
		blocks:  map[string]*Block{},
	}
	spaced := strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ", ":", " : ", ",", " ")
	for n, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, ";")
		switch p.words = strings.Fields(spaced.Replace(line)); {
		case len(p.words) == 0:
		case slices.Contains(p.words, ":"):
			p.header()
		default:
			p.instruction()
		}
		if len(p.words) > 0 {
			p.fail("unexpected %q", p.words[0])
		}
		if p.err != nil {
			return nil, fmt.Errorf("ir: line %d: %w", n+1, p.err)
		}
	}
	if err := p.Verify(); err != nil {
		return nil, err
	}
	p.Blocks = p.order
	return p.Graph, nil
}

type parser struct {
	*Builder
	helpers []*Helper
	values  map[string]*Value
	blocks  map[string]*Block
	order   []*Block
	words   []string // the rest of the line
	err     error
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.words = nil
}

func (p *parser) next() string {
	if len(p.words) == 0 {
		p.fail("the line ends early")
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

func (p *parser) accept(word string) bool {
	return len(p.words) > 0 && p.words[0] == word && p.next() == word
}

// number reads an integer with the given prefix, if one comes next.
func (p *parser) number(prefix string) int64 {
	if len(p.words) == 0 || !strings.HasPrefix(p.words[0], prefix) {
		return 0
	}
	n, err := strconv.ParseInt(p.next()[len(prefix):], 0, 64)
	if err != nil {
		p.fail("%w", err)
	}
	return n
}

// named reads the name of one of the first n members of an enumeration.
func named[T interface {
	~uint8
	fmt.Stringer
}](p *parser, n T) T {
	word := p.next()
	for x := range n {
		if x.String() == word {
			return x
		}
	}
	p.fail("unknown %T %q", n, word)
	return 0
}

func (p *parser) block() *Block {
	name := p.next()
	if len(p.blocks) == 0 {
		p.blocks[name] = p.Entry
	} else if p.blocks[name] == nil {
		p.blocks[name] = p.NewBlock()
	}
	return p.blocks[name]
}

func (p *parser) operand() *Value {
	word := p.next()
	if v := p.values[word]; v != nil {
		return v
	}
	if n, err := strconv.ParseInt(word, 0, 64); err == nil {
		return p.Int(n)
	}
	if f, err := strconv.ParseFloat(word, 64); err == nil {
		return p.Float(f)
	}
	switch {
	case word == "context":
		return p.Context()
	case len(word) > 1 && strings.TrimRight(word, "0123456789") == "p":
		p.values[word] = p.Pointer(unsafe.Pointer(new([32]int64)))
		return p.values[word]
	case word != "nil":
		p.fail("%q is not defined", word)
	}
	return p.Nil()
}

func (p *parser) operandsUntil(closer string) (values []*Value) {
	for p.err == nil && !p.accept(closer) {
		values = append(values, p.operand())
	}
	return values
}

func (p *parser) snapshot() *Snapshot {
	if !p.accept("[") {
		return nil
	}
	return &Snapshot{Args: p.operandsUntil("]")}
}

func (p *parser) header() {
	b := p.block()
	p.Block, p.order = b, append(p.order, b)
	if p.accept("(") {
		for p.err == nil && !p.accept(")") {
			name := p.next()
			p.values[name] = p.AddParam(b, named(p, Token+1))
		}
	}
	p.accept(":")
	b.Cold = p.accept("cold")
	b.Entry = p.snapshot()
}

func (p *parser) instruction() {
	name := ""
	if len(p.words) > 1 && p.words[1] == "=" {
		name, p.words = p.words[0], p.words[2:]
	}
	op := named(p, NumOps)
	v := p.NewValue(op, op.Info().Type)
	p.attributes(v)
	switch op {
	case Jump:
	case Branch:
		v.Args = append(v.Args, p.operand())
	default:
		for len(p.words) > 0 && !strings.ContainsAny(p.words[0][:1], "[*#") {
			v.Args = append(v.Args, p.operand())
		}
	}
	if op == Load || op == Store || op == AddPtr {
		v.Scale, v.Aux = uint8(p.number("*")), p.number("#")
	}
	v.Snap, v.Origin, v.Hoisted = p.snapshot(), int32(p.number("@")), p.accept("hoisted")
	inferType(v)
	p.values[name] = v
	if !op.Is(Terminator) {
		p.Block.Append(v)
		return
	}
	v.Block, p.Block.End = p.Block, v
	for side := Then; len(p.words) > 0; side++ {
		e := Edge{To: p.block()}
		if p.accept("(") {
			e.Args = p.operandsUntil(")")
		}
		if p.accept("likely") {
			p.Block.Likely = side
		}
		p.Block.Succs = append(p.Block.Succs, e)
	}
}

// attributes reads what stands between an operation's name and its arguments.
func (p *parser) attributes(v *Value) {
	v.LaneSize = uint8(p.number("/"))
	switch v.Op {
	case Cmp, FCmp:
		v.Cond = named(p, NumConds)
	case Load, Store:
		v.Width, v.Class = named(p, NumWidths), Class(p.number("c"))
	case CallC:
		v.Type = named(p, Token)
	case Lane:
		v.Type, v.Aux = named(p, Vec), p.number("")
	case Result:
		v.Aux = p.number("")
	case CallGo:
		name := p.next()
		if i := slices.IndexFunc(p.helpers, func(h *Helper) bool { return h.Name == name }); i >= 0 {
			v.Helper = p.helpers[i]
		} else {
			p.fail("unknown helper %q", name)
		}
	}
}

// inferType sets the type where it follows from the instruction. It leaves a
// malformed instruction for Verify to report.
func inferType(v *Value) {
	switch {
	case v.Op == Load:
		v.Type = v.accessedType()
	case len(v.Args) == 0:
	case v.Op == Copy || v.Op == Pin:
		v.Type = v.Args[0].Type
	case v.Op == Select:
		v.Type = v.Args[len(v.Args)-1].Type
	case v.Op == Result:
		if results := v.Args[0].ResultWidths(); uint64(v.Aux) < uint64(len(results)) {
			v.Type = results[v.Aux].Type()
		}
	}
}
