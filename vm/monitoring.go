package vm

import (
	"math/bits"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Events is a set of the events of sys.monitoring.
type Events uint32

// The events that the interpreter reports, with CPython's values.
const (
	eventStart         Events = 1 << 0
	eventResume        Events = 1 << 1
	eventReturn        Events = 1 << 2
	eventYield         Events = 1 << 3
	eventLine          Events = 1 << 5
	eventInstruction   Events = 1 << 6
	eventJump          Events = 1 << 7
	eventStopIteration Events = 1 << 10
	eventRaise         Events = 1 << 11
	eventUnwind        Events = 1 << 13
	eventThrow         Events = 1 << 14

	ReportedEvents = eventStart | eventResume | eventReturn | eventYield | eventLine | eventInstruction |
		eventJump | eventStopIteration | eventRaise | eventUnwind | eventThrow
)

// Tool is a user of sys.monitoring. After changing its events, call UpdateMonitoring.
type Tool struct {
	Name      py.Value // zero while the tool is not in use
	Events    Events
	Local     map[*Code]Events
	Callbacks [32]py.Value // by the event's bit
	// Disabled holds the places at which a callback has returned DISABLE.
	Disabled map[place]bool
}

type place struct {
	code  *Code
	pc    int
	event Events
}

// Monitoring is the state of sys.monitoring.
type Monitoring struct {
	Tools   [6]Tool
	Disable py.Value // sys.monitoring.DISABLE
	active  bool
}

// UpdateMonitoring makes the threads report events if any tool wants some.
func (vm *VM) UpdateMonitoring() {
	m := &vm.Monitoring
	m.active = false
	for i := range m.Tools {
		m.active = m.active || m.Tools[i].Events != 0 || len(m.Tools[i].Local) > 0
	}
	if m.active {
		vm.Interp.LocalsObservable.Trip()
	}
	for _, t := range vm.Threads {
		t.hooksChanged()
	}
}

// monitor calls the tools that want an event, with the code and args.
func (t *Thread) monitor(f *Frame, event Events, args ...py.Value) error {
	m, code := &t.VM.Monitoring, f.Proc.Code
	if !m.active || code.Hidden {
		return nil
	}
	defer t.setInTracer(t.setInTracer(true))
	for i := range m.Tools {
		tool, here := &m.Tools[i], place{code, f.PC, event}
		callback := tool.Callbacks[bits.TrailingZeros32(uint32(event))]
		if callback.IsZero() || (tool.Events|tool.Local[code])&event == 0 || tool.Disabled[here] {
			continue
		}
		result, err := t.CallWithSelf(callback, code.Value(), args, nil)
		if err != nil {
			return err
		}
		if result == m.Disable {
			if tool.Disabled == nil {
				tool.Disabled = map[place]bool{}
			}
			tool.Disabled[here] = true
		}
	}
	return nil
}

func (f *Frame) offset() py.Value { return py.Int(f.PC * offsetUnit) }

func (t *Thread) monitorInstruction(f *Frame, newLine bool) error {
	if newLine {
		if err := t.monitor(f, eventLine, py.Int(f.Line())); err != nil {
			return err
		}
	}
	err := t.monitor(f, eventInstruction, f.offset())
	if in := f.instr(); err == nil && (in.Op == bc.Jump || in.Op == bc.Loop) {
		err = t.monitor(f, eventJump, f.offset(), py.Int(int(in.A)*offsetUnit))
	}
	return err
}
