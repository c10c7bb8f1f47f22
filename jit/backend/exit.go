package backend

import (
	"slices"
	"unsafe"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/regalloc"
)

// An exitStub is the code of one exit: it names its row of the table of exits and
// jumps to code that all share.
type exitStub struct {
	label Label
	undo  *Inst // restores a register of the snapshot
}

// exitLabel adds an exit for v, and returns the label that takes it.
func (e *emitter) exitLabel(in *regalloc.Instr, v *ir.Value) Label {
	exit := bridge.Exit{Snapshot: in.Snap, Origin: v.Origin, Hoisted: v.Hoisted}
	if last := e.lastExit; last != nil && last.Snap == in.Snap && slices.Equal(last.SnapRegs, in.SnapRegs) {
		same := &e.obj.Exits[len(e.obj.Exits)-1]
		exit.Transfers, exit.NumBits = same.Transfers, same.NumBits
	} else {
		exit.Transfers, exit.NumBits = e.transfers(in)
	}
	e.lastExit = in
	e.obj.Exits = append(e.obj.Exits, exit)
	e.stubs = append(e.stubs, exitStub{label: e.asm.NewLabel()})
	return e.stubs[len(e.stubs)-1].label
}

func (e *emitter) transfers(in *regalloc.Instr) (list []bridge.Transfer, numBits int) {
	args := in.Snap.Args
	if len(args) > bridge.MaxSnapshot {
		e.err = ErrTooLarge
	}
	if len(args) > len(e.spareTransfers) {
		e.spareTransfers = make([]bridge.Transfer, max(len(args), 256))
	}
	list = e.spareTransfers[:0]
	for _, pointers := range [...]bool{false, true} {
		numBits = len(list)
		for i, v := range args {
			if v.Block == nil || (v.Type == ir.Ptr) != pointers {
				continue
			}
			from := 8 * int(in.SnapRegs[i])
			if in.SnapRegs[i] == NoReg {
				from = bridge.ExitSlots + 8*e.Slot(v)
			}
			list = append(list, bridge.Transfer{From: uint16(from), Arg: uint16(i)})
		}
	}
	e.spareTransfers = e.spareTransfers[len(list):]
	return list, numBits
}

// checked emits an operation that exits on overflow. Its result may have taken the
// register of a value that only the exit still needs.
func (e *emitter) checked(op Inst, in *regalloc.Instr, v *ir.Value) {
	op.Target = e.exitLabel(in, v)
	dst := op.Dst
	if !slices.Contains(in.SnapRegs, dst) {
		e.op(op)
		return
	}
	x, y := op.Args[0], op.Args[1]
	if op.Op == ir.AddChecked && y.Is(dst) {
		x, y = y, x
	}
	if op.Op != ir.MulChecked && x.Is(dst) && !y.Reads(dst) {
		undo := Inst{Form: Form{Op: ir.Sub, Type: ir.I64}, Dst: dst, Args: [4]Loc{x, y}}
		if op.Op == ir.SubChecked {
			undo.Op = ir.Add
		}
		e.stubs[len(e.stubs)-1].undo = &undo
		e.op(op)
		return
	}
	op.Dst = e.abi.Scratch
	e.op(op)
	e.Move(Register(dst), Register(e.abi.Scratch))
}

func (e *emitter) exitStubs() {
	if len(e.stubs) == 0 {
		return
	}
	e.note("exits:")
	scratch, shared := Register(e.abi.Scratch), e.asm.NewLabel()
	for i, stub := range e.stubs {
		e.asm.Bind(stub.label)
		if stub.undo != nil {
			e.Op(stub.undo)
		}
		e.Move(scratch, Const(int64(i)*int64(unsafe.Sizeof(bridge.Exit{}))))
		if i < len(e.stubs)-1 {
			e.Jump(shared)
		}
	}
	e.asm.Bind(shared)
	table := Const(int64(uintptr(unsafe.Pointer(&e.obj.Exits[0]))))
	e.op(Inst{Form: Form{Op: ir.Add, Type: ir.I64}, Dst: scratch.Reg, Args: [4]Loc{scratch, table}})
	e.Call(e.abi.field(bridge.OffsetExit))
	e.Return(e.obj.FrameSize)
}
