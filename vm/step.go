package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// A step executes in, the instruction at f.PC. It does one of four things:
//   - fails, and changes nothing;
//   - returns a value, which its caller stores in A before it goes on;
//   - sets f.PC to the next instruction;
//   - pushes a frame whose result will complete the instruction.
//
// The caller stores the value because the dispatch loop has its address at hand.
type step func(t *Thread, f *Frame, in *bc.Instr) (py.Value, error)

// steps has an entry for every opcode but those that the dispatch loop alone
// can run: Loop, Return, Yield and YieldFrom.
var steps [256]step

func init() {
	steps = [256]step{
		bc.Move: stepMove, bc.CheckBound: stepCheckBound, bc.Clear: stepClear,
		bc.MakeCell: stepMakeCell, bc.LoadCell: stepLoadCell, bc.StoreCell: stepStoreCell, bc.DelCell: stepDelCell,
		bc.LoadGlobal: stepLoadGlobal, bc.StoreGlobal: stepStoreGlobal, bc.DelGlobal: stepDelGlobal,
		bc.LoadName: stepLoadName, bc.StoreName: stepStoreName, bc.DelName: stepDelName,
		bc.LoadDictOrGlobal: stepLoadDictOrGlobal, bc.LoadDictOrCell: stepLoadDictOrCell,

		bc.Add: stepBinary, bc.Sub: stepBinary, bc.Mul: stepBinary, bc.MatMul: stepBinary,
		bc.TrueDiv: stepBinary, bc.FloorDiv: stepBinary, bc.Mod: stepBinary, bc.Pow: stepBinary,
		bc.LShift: stepBinary, bc.RShift: stepBinary, bc.And: stepBinary, bc.Xor: stepBinary, bc.Or: stepBinary,
		bc.Neg: stepNeg, bc.Pos: stepPos, bc.Invert: stepInvert, bc.Not: stepTruth,
		bc.Compare: stepCompare, bc.Is: stepIs, bc.In: stepIn,

		bc.Jump: stepJump, bc.JumpIf: stepTruth, bc.JumpCompare: stepCompare, bc.JumpIs: stepIs, bc.JumpIn: stepIn,
		bc.GetIter: stepGetIter, bc.ForIter: stepForIter, bc.CloseIter: stepCloseIter,

		bc.GetItem: stepGetItem, bc.SetItem: stepSetItem, bc.DelItem: stepDelItem,
		bc.GetSlice: stepGetSlice, bc.SetSlice: stepSetSlice,
		bc.GetAttr: stepGetAttr, bc.SetAttr: stepSetAttr, bc.DelAttr: stepDelAttr,
		bc.LoadMethod: stepLoadMethod, bc.LoadSuperAttr: stepLoadSuper, bc.LoadSuperMethod: stepLoadSuper,

		bc.Call: stepCall, bc.CallMethod: stepCallMethod, bc.CallKw: stepCallKw, bc.CallMethodKw: stepCallMethodKw,
		bc.CallEx: stepCallEx, bc.MakeFunction: stepMakeFunction,

		bc.BuildTuple: stepBuildTuple, bc.BuildList: stepBuildList, bc.BuildSet: stepBuildSet,
		bc.BuildDict: stepBuildDict, bc.BuildSlice: stepBuildSlice,
		bc.ListAppend: stepListAppend, bc.ListExtend: stepListExtend, bc.SetAdd: stepSetAdd, bc.SetUpdate: stepSetUpdate,
		bc.DictSet: stepDictSet, bc.DictUpdate: stepDictUpdate, bc.DictMerge: stepDictMerge,
		bc.Unpack: stepUnpack, bc.UnpackEx: stepUnpackEx, bc.Format: stepFormat, bc.BuildString: stepBuildString,

		bc.Raise: stepRaise, bc.RaiseHandled: stepRaiseHandled, bc.Reraise: stepReraise,
		bc.PushExc: stepPushExc, bc.PopExc: stepPopExc, bc.JumpExcMatch: stepJumpExcMatch,

		bc.Intrinsic: stepIntrinsic,
	}
}

// Step executes the instruction at f.PC, which is not Loop, Return, Yield or
// YieldFrom, and on success sets f.PC to the next one to run. f need not be on
// the chain.
func (t *Thread) Step(f *Frame) error {
	// Frames that JIT.Materialize links in meanwhile do not add to the depth.
	top, depth, in := t.Frame, t.Depth, f.instr()
	if v, err := steps[in.Op](t, f, in); t.Depth == depth {
		return f.produce(v, err)
	}
	callee := t.Frame
	for callee.Back != top {
		callee = callee.Back
	}
	role, g := callee.Role, callee.Gen
	result, err := t.start(callee)
	if err != nil {
		if f.endsIteration(t.ExceptionOf(err)) {
			return nil
		}
		return err
	}
	if g != nil && g.State == Suspended {
		role = yielded
	}
	return t.Complete(f, result, role)
}

func (f *Frame) instr() *bc.Instr { return at(f.Proc.instrs, f.PC) }

// src returns the value of a Src operand.
func (f *Frame) src(x int32) py.Value {
	if x < 0 {
		return *at(f.Proc.consts, ^x)
	}
	return f.Regs[x]
}

// span returns n registers from first. first is meaningless if n is zero.
func (f *Frame) span(first, n int32) []py.Value {
	if n == 0 {
		return nil
	}
	return f.Regs[first : first+n]
}

func (f *Frame) name(i int32) *py.Str { return f.Proc.Code.Strs[i] }

// next ends an instruction that has no result.
func (f *Frame) next(err error) (py.Value, error) {
	if err == nil {
		f.PC++
	}
	return py.Value{}, err
}

// produce does what is left of an instruction, given the results of its step.
func (f *Frame) produce(v py.Value, err error) error {
	if err == nil && !v.IsZero() {
		f.Regs[f.instr().A] = v
		f.PC++
	}
	return err
}

// pair ends an instruction whose results go to A and the register after it.
func (f *Frame) pair(in *bc.Instr, first, second py.Value) (py.Value, error) {
	f.Regs[in.A+1] = second
	return first, nil
}

// test ends a conditional jump, or Not, Is or In, given the outcome of its test.
func (f *Frame) test(holds bool, err error) (py.Value, error) {
	switch in := f.instr(); {
	case err != nil:
	case bc.Ops[in.Op].A == bc.Dst:
		return py.Bool(holds != (in.Op == bc.Not || in.Sub == bc.Negated)), nil
	case holds == in.Sense():
		f.PC = int(in.A)
	default:
		f.PC++
	}
	return py.Value{}, err
}
