package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/vm"
)

// A graph that is entered at a loop finds the loop's generator already allocated, and
// would move its variables in and out of memory in every round. But nothing else can
// refer to a private generator, so the graph adopts it: it goes on with a virtual copy,
// and the original is never used again.

// maxAdopted bounds the generators that one loop adopts, those inside others included.
const maxAdopted = 4

// An adoption turns the generators in the registers of the entry into virtual ones.
type adoption struct {
	*builder
	originals map[*vm.Proc]*ir.Value
	copies    map[*vm.Proc]val
}

// adoptGenerators is called at the entry of a loop, before anything else is built.
func (b *builder) adoptGenerators() {
	f := b.top
	leaves := func(in bc.Instr) bool { return in.Op == bc.Yield || in.Op == bc.YieldFrom }
	if b.NoInlining || b.site().Generic || f.layout.keepsVariables || slices.ContainsFunc(f.code.Instrs[b.Loop.Header:b.Loop.End], leaves) {
		return
	}
	a := adoption{b, map[*vm.Proc]*ir.Value{}, map[*vm.Proc]val{}}
	regs := slices.Clone(f.regs)
	for r := range f.layout.live[b.PC].All() {
		if regs[r] = a.adopt(b.src(r)); regs[r].kind == virtual {
			f.layout.loops[b.PC].assigned[r] = true // so that an exit stores the copy
		}
	}
	f.regs, b.snap = regs, nil
}

// adopt returns a virtual copy of v if that has always been a private generator of one
// code, and otherwise v.
func (a adoption) adopt(v operand) val {
	proc, yield := a.adoptable(v.seen)
	if proc == nil {
		return v.val
	}
	if original := a.originals[proc.Proc]; original != nil {
		a.guard(a.Cmp(ir.Eq, v.x, original))
		return a.copies[proc.Proc]
	}
	gen := objectVal(a.Pin(v.x, a.guard(a.Cmp(ir.Ne, v.x, a.Nil()))), nil)
	gen.x = a.Pin(gen.x, a.guard(a.hasType(gen, vm.GeneratorType)))
	a.guard(a.word(gen, generatorPrivate))
	a.guard(a.Cmp(ir.Eq, a.word(gen, genFrameObject), a.Nil()))
	a.guard(a.Cmp(ir.Eq, a.word(gen, genProc), address(a.builder, proc.Proc)))
	a.guard(a.CmpInt(ir.Eq, a.word(gen, generatorState), int64(vm.Suspended)))
	token := a.guard(a.CmpInt(ir.Eq, a.word(gen, generatorPC), int64(yield)))

	fields := make([]val, genRegs+int(proc.Code.NumRegs))
	fields[genFunc], fields[genPC] = a.get(gen, generatorFunc), a.intVal(yield)
	fields[genState], fields[genPrivate] = a.intVal(int(vm.Suspended)), boolVal(a.Int(1))
	adopted := makeVariant(a.builder, generatorForm, vm.GeneratorType, proc.Proc, fields...)
	a.originals[proc.Proc], a.copies[proc.Proc] = v.x, adopted

	regs := a.Pin(a.fieldAddr(gen.x, generatorReg(0)).Base, token)
	for r := range a.layoutOf(proc).keptAtYield(proc.Code, yield).All() {
		reg := operand{a.loadValue(classRegister, valueAt(regs, int(r))), proc.Sites[yield+1].Register(r)}
		if reg.val = a.adopt(reg); reg.kind == dynamic && !a.layoutOf(proc).mayBeUnbound[r] {
			reg = a.expect(reg)
		}
		fields[genRegs+r] = reg.val
	}
	return adopted
}

// adoptable returns the code of the generators that have been seen, and its one recorded
// Yield, or nil if they are not all alike or would not be inlined.
func (a adoption) adoptable(seen *profile.Operand) (_ *profile.Proc, yield int) {
	c := seen.Class(vm.GeneratorType)
	if c == nil || len(seen.Classes) > 1 || seen.Unbound || len(c.Variants) != 1 || c.Variants[0].Word != profile.Private {
		return nil, 0
	}
	proc := profile.Of((*vm.Proc)(c.Variants[0].Ref))
	yields := proc.Yields()
	if len(yields) != 1 || proc.Code.Instrs[yields[0]].Op != bc.Yield || proc.Sites[yields[0]+1].Count == 0 || !simpleGenerator(proc.Code) || proc.Delegates(false) ||
		proc.Recursive || proc.Size > maxCallee || len(a.originals) == maxAdopted && a.originals[proc.Proc] == nil {
		return nil, 0
	}
	return proc, yields[0]
}
