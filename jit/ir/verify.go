package ir

import (
	"errors"
	"fmt"
	"strings"
)

// Verify checks that g's reachable blocks are well formed and well typed, and
// that each definition dominates its uses. It changes nothing.
func (g *Graph) Verify() error {
	blocks := g.Blocks
	defer func() { g.Blocks = blocks }()
	c := checker{cfg: g.Analyze(), place: make([]int, g.numValues)}
	for _, b := range g.Blocks {
		for _, p := range b.Params {
			c.place[p.ID] = 1
		}
		for i, v := range b.Values {
			c.place[v.ID] = i + 2
		}
	}
	if err := c.entry(g.Entry); err != nil {
		return fmt.Errorf("ir: %s: %w", g.Name, err)
	}
	for _, b := range g.Blocks {
		if err := c.block(b); err != nil {
			return fmt.Errorf("ir: %s: b%d: %w", g.Name, b.ID, err)
		}
	}
	return nil
}

type checker struct {
	cfg   *CFG
	place []int // by value: 0 if in no block, 1 for a parameter, then in order
}

func (c *checker) entry(b *Block) error {
	if len(c.cfg.Preds(b)) > 0 {
		return errors.New("an edge leads to the entry block")
	}
	return checkWords(b.Params)
}

func checkWords(words []*Value) error {
	if len(words) > MaxWords {
		return fmt.Errorf("%d words passed between graphs", len(words))
	}
	for i, w := range words {
		if want := nativeResults[i%2].Type(); w.Type != want {
			return fmt.Errorf("word %d is %v, not %v", i, w.Type, want)
		}
	}
	return nil
}

func (c *checker) block(b *Block) error {
	if b.End == nil || !b.End.Op.Is(Terminator) {
		return errors.New("no terminator")
	}
	for _, p := range b.Params {
		if p.Block != b || p.Op != Param && p.Op != Copy {
			return fmt.Errorf("%v is not a parameter of this block", p)
		}
	}
	if b.Entry != nil {
		if err := c.operands(b.Entry.Args, b, 2); err != nil {
			return fmt.Errorf("entry snapshot: %w", err)
		}
	}
	for i, v := range b.Values {
		if v.Op.Is(Terminator|Constant) || v.Op == Param || v.Op == Context || c.place[v.ID] != i+2 {
			return fmt.Errorf("%v, a %v, is out of place", v, v.Op)
		}
		if err := c.instruction(v, b, i+2); err != nil {
			return fmt.Errorf("%s: %w", v.LongString(), err)
		}
	}
	end := len(b.Values) + 2
	if err := c.instruction(b.End, b, end); err != nil {
		return fmt.Errorf("%s: %w", b.End.LongString(), err)
	}
	if want := map[Op]int{Jump: 1, Branch: 2}[b.End.Op]; len(b.Succs) != want {
		return fmt.Errorf("%v has %d successors", b.End.Op, len(b.Succs))
	}
	for _, e := range b.Succs {
		if err := c.edge(e, b, end); err != nil {
			return fmt.Errorf("edge to b%d: %w", e.To.ID, err)
		}
	}
	return nil
}

func (c *checker) edge(e Edge, b *Block, place int) error {
	if len(e.Args) != len(e.To.Params) {
		return fmt.Errorf("%d arguments for %d parameters", len(e.Args), len(e.To.Params))
	}
	if err := c.available(e.Args, b, place); err != nil {
		return err
	}
	for i, p := range e.To.Params {
		if e.Args[i].Type != p.Type {
			return fmt.Errorf("%v is %v, but %v is %v", e.Args[i], e.Args[i].Type, p, p.Type)
		}
	}
	return nil
}

// available checks that the values are defined before a place in b.
func (c *checker) available(values []*Value, b *Block, place int) error {
	for _, v := range values {
		if v == nil {
			return errors.New("an argument is nil")
		}
		switch v = v.Resolve(); {
		case v.IsConst() || v.Op == Context:
		case c.place[v.ID] == 0:
			return fmt.Errorf("%v is in no reachable block", v)
		case v.Block == b && c.place[v.ID] >= place, !c.cfg.Dominates(v.Block, b):
			return fmt.Errorf("%v does not dominate its use", v)
		}
	}
	return nil
}

// operands checks that the values are available and can be held in registers.
func (c *checker) operands(values []*Value, b *Block, place int) error {
	if err := c.available(values, b, place); err != nil {
		return err
	}
	for _, v := range values {
		if v.Type == Void || v.Type >= Vec {
			return fmt.Errorf("%v has no value", v)
		}
	}
	return nil
}

func (c *checker) instruction(v *Value, b *Block, place int) error {
	if v.Block != b {
		return errors.New("its Block is wrong")
	}
	if err := c.available(v.Args, b, place); err != nil {
		return err
	}
	switch {
	case v.Snap == nil && v.Op.Is(Exits):
		return errors.New("no snapshot")
	case v.Snap != nil && !v.Op.Is(Exits|Call):
		return errors.New("needless snapshot")
	case v.Snap != nil:
		if err := c.operands(v.Snap.Args, b, place); err != nil {
			return fmt.Errorf("snapshot: %w", err)
		}
	}
	if !matches(v.Op.Info().Args, v.Args) || !wellTyped(v) || !wellSized(v) {
		return errors.New("wrong arguments or type")
	}
	if v.Op == CallNative {
		return checkWords(v.Args[1:])
	}
	return nil
}

// matches reports whether args fit a pattern of OpInfo.Args.
func matches(pattern string, args []*Value) bool {
	letters := strings.TrimRight(pattern, "?*")
	least := 2*len(letters) - len(pattern)
	if len(args) < least || len(args) > len(letters) && !strings.HasSuffix(pattern, "*") {
		return false
	}
	accepts := [...]string{Void: "a", I64: "iwa", F64: "fa", Ptr: "pwa", Vec: "va", Token: "ta"}
	for i, arg := range args {
		if strings.IndexByte(accepts[arg.Type], letters[min(i, len(letters)-1)]) < 0 {
			return false
		}
	}
	return true
}

// wellTyped checks what an operation's row cannot say.
func wellTyped(v *Value) bool {
	switch v.Op {
	case Copy, Pin:
		return v.Type == v.Args[0].Type || v.Type == Void || v.Type == Token
	case Select:
		return v.Type == v.Args[1].Type && v.Type == v.Args[2].Type
	case Cmp:
		return v.Args[0].Type == v.Args[1].Type && v.Cond < NotLt
	case FCmp:
		return v.Cond < ULt || v.Cond >= NotLt
	case Load:
		return v.Type == v.accessedType() && wellScaled(v, 1)
	case Store:
		return v.Args[1].Type == v.accessedType() && wellScaled(v, 2)
	case AddPtr:
		return wellScaled(v, 1)
	case CallC, Lane:
		return v.Type == I64 || v.Type == F64
	case CallGo:
		for i, w := range v.Helper.Params {
			if i >= len(v.Args) || v.Args[i].Type != w.Type() {
				return false
			}
		}
		return len(v.Args) == len(v.Helper.Params)
	case Result:
		call := v.Args[0].Resolve()
		return call.Op.Is(Call) && int(v.Aux) < len(call.ResultWidths()) && v.Type == call.ResultWidths()[v.Aux].Type()
	}
	return v.Type == v.Op.Info().Type
}

// wellSized checks the size of v's lanes.
func wellSized(v *Value) bool {
	switch size := int(v.LaneSize); {
	case size > 8 || size&(size-1) != 0:
		return false
	case v.Op == Load || v.Op == Store:
		return size == 0 || v.Width.Type() == I64 && size >= v.Width.Size() || v.Width.Type() == F64 && size == 8
	case v.Op == VMul:
		return size == 2 || size == 4
	case v.Op.Is(WordLanes):
		return size == 8
	default:
		return v.Op.Is(AnyLanes) == (size != 0)
	}
}

func wellScaled(v *Value, withoutIndex int) bool {
	if len(v.Args) == withoutIndex {
		return v.Scale == 0
	}
	return v.Scale != 0 && v.Scale <= 16 && v.Scale&(v.Scale-1) == 0
}
