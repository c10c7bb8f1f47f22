package backend

import (
	"cmp"
	"slices"

	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// A program is a graph after instruction selection.
type program struct {
	*regalloc.Func
	shapes     [][]shape // by block, beside its Instrs
	hasVectors bool
}

// A shape says what to make of an Instr's operands.
type shape struct {
	Form
	value *ir.Value // nil for the entry's parameters
	// access, if set, gives the address of argument memoryArg, which takes an
	// operand for its base and another for its index.
	access    *ir.Value
	memoryArg int
}

// A selector makes one Instr of each instruction, after folding conditions and
// loads into their users.
type selector struct {
	program
	machine Machine
	abi     *ABI
	facts   []facts
	results map[*ir.Value][]*ir.Value // by call

	block    *ir.Block
	operands []regalloc.Operand // spare room
}

type facts struct {
	uses, testUses int32
	epoch          int32 // equal for instructions of one block with no store or call between them
	folded         bool
}

func selectInstructions(g *ir.Graph, m Machine) *program {
	s := selector{machine: m, abi: m.ABI(), results: map[*ir.Value][]*ir.Value{}}
	g.Int(0) // tests add this constant, and its ID must be in range
	s.facts = make([]facts, g.NumValues())
	s.Func = regalloc.NewFunc(g)
	s.Registers, s.LastPick = s.abi.Registers, s.abi.LastPick
	s.shapes = make([][]shape, g.NumBlocks())
	total := s.gatherFacts() + 1
	instrs, shapes := make([]regalloc.Instr, total), make([]shape, total)
	for _, b := range s.Order {
		// Users come first, so that they can fold what they use.
		s.block = b.Block
		end := total
		add := func(v *ir.Value) {
			total--
			shapes[total].value = v
			s.instruction(&instrs[total], &shapes[total])
		}
		add(b.End)
		for _, v := range slices.Backward(b.Values) {
			f := &s.facts[v.ID]
			if !f.folded && v.Op != ir.Result && v.Op != ir.Anchor && !s.onlyTested(v) {
				add(v)
			}
		}
		if b.Block == g.Entry {
			add(nil)
		}
		b.Instrs, s.shapes[b.ID] = instrs[total:end], shapes[total:end]
	}
	return &s.program
}

// gatherFacts returns the number of instructions.
func (s *selector) gatherFacts() (n int) {
	epoch := int32(0)
	var last *ir.Snapshot
	count := func(values []*ir.Value) {
		for _, v := range values {
			s.facts[v.ID].uses++
		}
	}
	visit := func(v *ir.Value) {
		n++
		s.facts[v.ID].epoch = epoch
		s.hasVectors = s.hasVectors || v.Type == ir.Vec
		count(v.Args)
		if v.Snap != nil && v.Snap != last {
			last = v.Snap
			count(last.Args)
		}
		switch v.Op {
		case ir.Guard, ir.Branch, ir.Select:
			s.facts[v.Args[0].ID].testUses++
		case ir.Cmp:
			if testsBits(v.Op, v.Cond, v.Args[0], v.Args[1]) {
				s.facts[v.Args[0].ID].testUses++
			}
		case ir.Result:
			call := v.Args[0]
			v.Block, s.results[call] = call.Block, append(s.results[call], v)
		case ir.Store, ir.CallGo, ir.CallNative, ir.Poll, ir.CheckStack:
			epoch++
		}
	}
	for _, b := range s.Order {
		for _, v := range b.Values {
			visit(v)
		}
		visit(b.End)
		for _, e := range b.Succs {
			count(e.Args)
		}
		epoch++
	}
	return n
}

func (s *selector) newOperands(n int) []regalloc.Operand {
	if n > len(s.operands) {
		s.operands = make([]regalloc.Operand, max(n, 256))
	}
	list := s.operands[:0:n]
	s.operands = s.operands[n:]
	return list
}

func (s *selector) instruction(in *regalloc.Instr, sh *shape) {
	v := sh.value
	if v == nil {
		s.parameters(in, sh)
		return
	}
	sh.Op, sh.Type, sh.LaneSize, in.Snap = v.Op, v.Type, int(v.LaneSize), v.Snap
	var room [4]*ir.Value
	args, mayFold := room[:0], true
	switch v.Op {
	case ir.CallGo, ir.CallC, ir.CallNative, ir.Return:
		s.call(in, v)
		return
	case ir.Poll, ir.CheckStack:
		in.Call = regalloc.ColdCall
		return
	case ir.Jump, ir.Exit:
		return
	case ir.Load, ir.AddPtr, ir.Store:
		sh.access, sh.Width, mayFold = v, v.Width, false
		if args = append(args, v); v.Op == ir.Store {
			args = append(args, v.Args[1])
		}
	case ir.Guard, ir.Branch:
		sh.Op = ir.Branch
		fallthrough
	case ir.Select:
		mayFold = !v.Args[0].Op.Is(ir.Condition) || s.facts[v.Args[0].ID].uses == 1
		args, mayFold = s.test(sh, args, v.Args[0], mayFold)
		args = append(args, v.Args[1:]...)
	default:
		if v.Op.Is(ir.Condition) {
			sh.Op, mayFold = ir.Cmp, s.facts[v.ID].testUses == 0
			args, mayFold = s.test(sh, args, v, mayFold)
		} else {
			args = append(args, v.Args...)
		}
	}
	s.arrange(sh, args, mayFold)
	s.constrain(in, sh, args)
}

// test makes sh test whether cond is not 0, and appends the two operands to args.
// If sole is set, no other instruction tests the same operands through cond.
func (s *selector) test(sh *shape, args []*ir.Value, cond *ir.Value, sole bool) (_ []*ir.Value, mayFold bool) {
	x, y := cond, s.Graph.Int(0)
	sh.Test, sh.Cond = ir.Cmp, ir.Ne
	if cond.Op.Is(ir.Condition) {
		sh.Test, x, y = cond.Op, cond.Args[0], cond.Args[1]
		if cond.Op == ir.Cmp || cond.Op == ir.FCmp {
			sh.Cond = cond.Cond
		}
	}
	if f := &s.facts[x.ID]; testsBits(sh.Test, sh.Cond, x, y) && (sole && s.adjacent(x, sh) || s.onlyTested(x)) {
		// Other tests may want the And's operands too, and then cannot share a load.
		f.folded, sole = true, sole && f.uses == 1
		sh.Test, x, y = ir.And, x.Args[0], x.Args[1]
	}
	return append(args, x, y), sole
}

// onlyTested reports whether each user of v computes it itself, as its test.
func (s *selector) onlyTested(v *ir.Value) bool {
	return (v.Op.Is(ir.Condition) || v.Op == ir.And && v.Args[1].IsConst()) && s.facts[v.ID].uses == s.facts[v.ID].testUses
}

func testsBits(op ir.Op, c ir.Cond, x, y *ir.Value) bool {
	return op == ir.Cmp && c <= ir.Ne && x.Op == ir.And && y.Op == ir.ConstInt && y.Aux == 0
}

// adjacent reports whether only sh uses v, which sh can compute just as well.
func (s *selector) adjacent(v *ir.Value, sh *shape) bool {
	return s.facts[v.ID].uses == 1 && s.facts[v.ID].epoch == s.facts[sh.value.ID].epoch
}

// arrange puts constants and loads second where the order is free, and folds a load.
func (s *selector) arrange(sh *shape, args []*ir.Value, mayFold bool) {
	if len(args) < 2 || sh.access != nil {
		return
	}
	foldable := func(v *ir.Value) bool { return mayFold && v.Op == ir.Load && s.adjacent(v, sh) }
	x, y := args[0], args[1]
	swap := x.Block == nil && y.Block != nil || foldable(x) && y.Block != nil && !foldable(y)
	if sh.Test == ir.FCmp && sh.Cond > ir.Ne {
		// Only "greater" tests tell a NaN apart with one branch on every machine.
		swap = sh.Cond == ir.Lt || sh.Cond == ir.Le || sh.Cond == ir.NotLt || sh.Cond == ir.NotLe
	}
	if swap && (sh.Op.Is(ir.Commutative) || sh.Test != ir.Invalid && sh.Test != ir.SubOverflows) {
		x, y, sh.Cond = y, x, sh.Cond.Swap()
		args[0], args[1] = x, y
	}

	memory := s.machine.Constrain(sh.Form).Memory
	switch immediate := y.IsConst() && s.machine.Immediate(sh.Form, 1, y.Bits()); {
	case memory&2 != 0 && foldable(y) && !extends(y):
		sh.access, sh.memoryArg = y, 1
	case memory&1 != 0 && immediate && foldable(x) && comparesInPlace(sh.Form, x.Width, y.Bits()):
		sh.access, sh.memoryArg = x, 0
	default:
		return
	}
	sh.Width = sh.access.Width
	s.facts[sh.access.ID].folded = true
}

// extends reports whether a load widens what it reads.
func extends(load *ir.Value) bool { return load.Width.Size() < cmp.Or(int(load.LaneSize), 8) }

// comparesInPlace reports whether a test of a loaded value against n gives the
// same answer at the load's own width.
func comparesInPlace(f Form, w ir.Width, n int64) bool {
	return w.Size() == 8 || w.Type() == ir.I64 && f.Cond <= ir.Ne && n >= 0 && n < 1<<(8*w.Size()-1)
}

func (s *selector) constrain(in *regalloc.Instr, sh *shape, args []*ir.Value) {
	c := s.machine.Constrain(sh.Form)
	in.Clobbers = c.Clobbers
	in.Operands = s.newOperands(len(args) + 1)
	add := func(v *ir.Value, need regalloc.Need) {
		in.Operands = append(in.Operands, regalloc.Operand{Value: v, Reg: NoReg, Need: need})
	}
	immediate := func(i int) bool { return args[i].IsConst() && s.machine.Immediate(sh.Form, i, args[i].Bits()) }
	for i, v := range args {
		if sh.access != nil && i == sh.memoryArg {
			a := s.address(sh.access)
			if add(a.Base, regalloc.Register); a.Index != nil {
				add(a.Index, regalloc.Register)
			}
			continue
		}
		in.Tied |= c.Tied >> i & 1 << len(in.Operands)
		switch {
		case immediate(i):
			add(v, regalloc.Anywhere)
		case c.Memory>>i&1 != 0 && (i > 0 || !v.IsConst() && immediate(1)):
			add(v, regalloc.RegisterOrMemory)
		default:
			add(v, regalloc.Register)
		}
	}
	if sh.Type != ir.Void && sh.Type != ir.Token {
		result := regalloc.Operand{Value: sh.value, Reg: NoReg}
		for result.Reg = range c.Result.All {
		}
		in.Results = append(s.newOperands(1), result)
	}
}

// address returns the address of a Load, Store or AddPtr, after moving into its
// offset a constant that is added to the index for this access alone.
func (s *selector) address(v *ir.Value) ir.Addr {
	a := v.Addr()
	sum := a.Index
	if sum == nil || sum.Op != ir.Add || sum.Block != s.block || s.facts[sum.ID].uses != 1 || sum.Args[1].Op != ir.ConstInt {
		return a
	}
	n := sum.Args[1].Aux
	if offset := int64(a.Offset) + n*int64(a.Scale); fitsOffset(n) && fitsOffset(offset) && s.machine.Indexes(v.Width, a.Scale, int32(offset)) {
		s.facts[sum.ID].folded = true
		a.Index, a.Offset = sum.Args[0], int32(offset)
		v.SetAddr(a)
	}
	return a
}
