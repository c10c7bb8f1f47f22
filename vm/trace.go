package vm

import py "github.com/krait-lang/krait/objects"

// frameTracing is the state of sys.settrace for one frame.
type frameTracing struct {
	function         py.Value // f_trace, or zero
	noLines, opcodes bool
	lastPC, lastLine int
	// stepping is set if opcode events were asked for during a call that has yet to return.
	stepping     bool
	atDefinition bool // the call event of a frame that has not started is being sent
	atLine       bool // a line event is being sent
}

func (obj *FrameObject) traced() *frameTracing {
	if obj.tracing == nil {
		obj.tracing = &frameTracing{lastPC: obj.Frame.PC, lastLine: obj.Frame.Line()}
	}
	return obj.tracing
}

// SetTrace is sys.settrace.
func (t *Thread) SetTrace(function py.Value) {
	t.Interp.LocalsObservable.Trip()
	t.traceFunc = function
	t.hooksChanged()
}

// SetProfile is sys.setprofile.
func (t *Thread) SetProfile(function py.Value) {
	t.profileFunc = function
	t.hooksChanged()
}

// Trace is sys.gettrace.
func (t *Thread) Trace() py.Value { return t.traceFunc }

// Profile is sys.getprofile.
func (t *Thread) Profile() py.Value { return t.profileFunc }

func (t *Thread) updateTracing() {
	t.Tracing = !t.inTracer && (!t.traceFunc.IsNone() || !t.profileFunc.IsNone() || t.VM.Monitoring.active)
}

// hooksChanged makes any compiled code on the stack, which sends no events, exit when control returns to it.
func (t *Thread) hooksChanged() {
	if t.updateTracing(); t.Tracing {
		t.CurrentFrame()
	}
}

// CallTracing is sys.call_tracing.
func (t *Thread) CallTracing(function py.Value, args []py.Value) (py.Value, error) {
	defer t.setInTracer(t.setInTracer(false))
	return t.Call(function, args...)
}

func (t *Thread) setInTracer(inside bool) (was bool) {
	was, t.inTracer = t.inTracer, inside
	t.updateTracing()
	return was
}

// notify sends an event to function, and uninstalls *hook if it raises.
func (t *Thread) notify(hook *py.Value, function py.Value, f *Frame, event string, arg py.Value) (py.Value, error) {
	if hook.IsNone() || function.IsZero() || f.Proc.Code.Hidden {
		return py.None, nil
	}
	defer t.setInTracer(t.setInTracer(true))
	result, err := t.Call(function, f.Escape().Value(), py.Intern(event).Value(), arg.Or(py.None))
	if err != nil {
		*hook = py.None
	}
	return result, err
}

// traceEvent sends an event to a trace function, whose result is the frame's next one.
func (t *Thread) traceEvent(function py.Value, f *Frame, event string, arg py.Value) error {
	next, err := t.notify(&t.traceFunc, function, f, event, arg)
	if err != nil {
		f.Escape().traced().function = py.Value{}
	} else if !next.IsNone() {
		f.Escape().traced().function = next
	}
	return err
}

// localTracer returns f_trace, or the zero Value.
func (f *Frame) localTracer() py.Value {
	if f.Object == nil || f.Object.tracing == nil {
		return py.Value{}
	}
	return f.Object.tracing.function
}

// traceCall reports that f starts or resumes, by having thrown raised in it unless that is nil.
func (t *Thread) traceCall(f *Frame, thrown *py.Exception) error {
	state := f.Escape().traced()
	if state.atDefinition = f.PC == 0; state.atDefinition {
		state.lastPC, state.lastLine = -1, -1
	}
	defer func() { state.atDefinition = false }()
	if err := t.traceEvent(t.traceFunc, f, "call", py.None); err != nil {
		return err
	}
	if _, err := t.notify(&t.profileFunc, t.profileFunc, f, "call", py.None); err != nil {
		return err
	}
	switch {
	case thrown != nil:
		return t.monitor(f, eventThrow, f.offset(), thrown.Value())
	case f.PC == 0:
		return t.monitor(f, eventStart, f.offset())
	}
	return t.monitor(f, eventResume, f.offset())
}

// traceInstruction sends a line event on reaching another line or jumping back.
func (t *Thread) traceInstruction(f *Frame) error {
	position := f.Proc.Code.Positions[f.PC]
	line := int(position.Line)
	if line <= 0 || f.localTracer().IsZero() && !t.VM.Monitoring.active {
		return nil
	}
	state := f.Escape().traced()
	if position.Implied() && state.lastLine > 0 {
		line = state.lastLine
	}
	if state.stepping && f.PC == state.lastPC+1 && line != state.lastLine {
		// CPython has an instruction left on the line of breakpoint(), and pdb stops there.
		f.PC--
		pc := f.PC
		if err := t.traceInstruction(f); err != nil || f.PC != pc {
			return err
		}
		f.PC++
	}
	state.stepping = false
	newLine, jumpedBack := line != state.lastLine, f.PC < state.lastPC
	state.lastPC, state.lastLine = f.PC, line
	if (newLine || jumpedBack) && !state.noLines {
		state.atLine = true
		err := t.traceEvent(state.function, f, "line", py.None)
		if state.atLine = false; err != nil {
			return err
		}
	}
	if state.opcodes {
		if err := t.traceEvent(state.function, f, "opcode", py.None); err != nil {
			return err
		}
	}
	return t.monitorInstruction(f, newLine)
}

// traceReturn reports that f returns or yields result, or is left by exc if that is not nil.
func (t *Thread) traceReturn(f *Frame, result py.Value, exc *py.Exception) error {
	if err := t.traceEvent(f.localTracer(), f, "return", result); err != nil {
		return err
	}
	if _, err := t.notify(&t.profileFunc, t.profileFunc, f, "return", result); err != nil {
		return err
	}
	switch {
	case exc != nil:
		return t.monitor(f, eventUnwind, f.offset(), exc.Value())
	case f.Gen != nil && f.Gen.State == Suspended:
		return t.monitor(f, eventYield, f.offset(), result)
	}
	return t.monitor(f, eventReturn, f.offset(), result)
}

// traceException reports exc, and returns the exception to go on with.
func (t *Thread) traceException(f *Frame, exc *py.Exception) *py.Exception {
	info := py.NewTuple(exc.Type.Value(), exc.Value(), exc.Traceback.Or(py.None))
	err := t.traceEvent(f.localTracer(), f, "exception", info.Value())
	if err == nil {
		err = t.monitor(f, eventRaise, f.offset(), exc.Value())
	}
	if err != nil {
		return t.ExceptionOf(err)
	}
	return exc
}

// profileNativeCall calls a builtin between the profile events c_call and c_return.
func (t *Thread) profileNativeCall(f *Frame, callee py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	shown := callee
	if callee.Type() == py.BuiltinMethodType && len(args) > 0 {
		var err error
		if shown, err = callee.Type().Get(&t.Thread, callee, args[0], args[0].Type()); err != nil {
			return py.Value{}, err
		}
	}
	if _, err := t.notify(&t.profileFunc, t.profileFunc, f, "c_call", shown); err != nil {
		return py.Value{}, err
	}
	result, err := t.CallKw(callee, args, kwnames)
	event := "c_return"
	if err != nil {
		event = "c_exception"
	}
	if _, err := t.notify(&t.profileFunc, t.profileFunc, f, event, shown); err != nil {
		return py.Value{}, err
	}
	return result, err
}

//krait:getter frame.f_trace
func frameTracer(obj *FrameObject) py.Value { return obj.Frame.localTracer().Or(py.None) }

//krait:setter frame.f_trace
func setFrameTracer(obj *FrameObject, v py.Value) {
	if v.IsNone() {
		v = py.Value{}
	}
	obj.traced().function = v
}

//krait:getter frame.f_trace_lines
func frameTracesLines(obj *FrameObject) bool { return !obj.traced().noLines }

//krait:setter frame.f_trace_lines
func setFrameTracesLines(obj *FrameObject, v py.Value) { obj.traced().noLines = v.Bits == 0 }

//krait:getter frame.f_trace_opcodes
func frameTracesOpcodes(obj *FrameObject) bool { return obj.traced().opcodes }

//krait:setter frame.f_trace_opcodes
func setFrameTracesOpcodes(obj *FrameObject, v py.Value) {
	state := obj.traced()
	state.opcodes, state.stepping = v.Bits != 0, v.Bits != 0 && state.lastPC == obj.Frame.PC
}
