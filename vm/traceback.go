package vm

import py "github.com/krait-lang/krait/objects"

// Traceback is a Python traceback object: one frame that an exception passed through.
type Traceback struct {
	py.Header
	Next  *Traceback
	Frame *FrameObject
	PC    int
	Line  int // or -1 for the line of PC
	skew  int // what a given tb_lasti has beyond the offset of PC
}

// TracebackType is the type of traceback objects.
//
//krait:type Traceback
var TracebackType = &py.Type{Name: "traceback"}

// TracebackOf returns the traceback of exc, or nil.
func TracebackOf(exc *py.Exception) *Traceback {
	tb, _ := optional[Traceback](exc.Traceback, TracebackType)
	return tb
}

func addTraceback(exc *py.Exception, f *Frame) { AddTraceback(exc, f.Escape(), f.PC) }

// Traced gives err the traceback that it would have if nothing caught it.
func (t *Thread) Traced(err error) *py.Exception {
	exc := t.ExceptionOf(err)
	for f := t.CurrentFrame(); f != nil; f = f.Caller() {
		addTraceback(exc, f)
	}
	return exc
}

// AddTraceback records that exc has reached a frame.
func AddTraceback(exc *py.Exception, frame *FrameObject, pc int) {
	exc.Traceback = (&Traceback{Header: py.Header{Type: TracebackType}, Next: TracebackOf(exc), Frame: frame, PC: pc, Line: -1}).Value()
}

// StandInFrame returns a finished frame with no variables, for the tracebacks of compiled code.
func StandInFrame(p *Proc, pc int) *FrameObject {
	obj := (&Frame{Proc: p, PC: pc, Regs: make([]py.Value, p.numRegs)}).Escape()
	obj.finish()
	return obj
}

//krait:new traceback(tb_next, tb_frame, tb_lasti, tb_lineno)
func tracebackNew(t *py.Thread, typ *py.Type, next py.Value, frame *FrameObject, lasti, line int) (*Traceback, error) {
	tb, ok := optional[Traceback](next, TracebackType)
	if !ok {
		return nil, t.Errorf(py.TypeError, "expected traceback object or None, got '%s'", next.Type().Name)
	}
	return &Traceback{Header: py.Header{Type: typ}, Next: tb, Frame: frame, PC: lasti >> 1, skew: lasti & 1, Line: line}, nil
}

//krait:getter traceback.tb_frame
func tracebackFrame(tb *Traceback) *FrameObject { return tb.Frame }

//krait:getter traceback.tb_lasti
func tracebackOffset(tb *Traceback) int { return tb.PC*offsetUnit + tb.skew }

//krait:getter traceback.tb_lineno
func tracebackLine(tb *Traceback) int {
	if tb.Line == -1 {
		return tb.Frame.Frame.Proc.Code.lineAt(tb.PC)
	}
	return tb.Line
}

//krait:getter traceback.tb_next
func tracebackNext(tb *Traceback) py.Value { return valueOrNone(tb.Next) }

//krait:setter traceback.tb_next
func setTracebackNext(t *py.Thread, tb *Traceback, v py.Value) error {
	if v.IsZero() {
		return t.Errorf(py.TypeError, "can't delete tb_next attribute")
	}
	next, ok := optional[Traceback](v, TracebackType)
	if !ok {
		return t.Errorf(py.TypeError, "expected traceback object or None, got '%s'", v.Type().Name)
	}
	for link := next; link != nil; link = link.Next {
		if link == tb {
			return t.Errorf(py.ValueError, "traceback loop detected")
		}
	}
	tb.Next = next
	return nil
}

//krait:method traceback.__dir__()
func tracebackDir(_ *Traceback) *py.List {
	return py.NewList(nameTuple([]string{"tb_frame", "tb_next", "tb_lasti", "tb_lineno"}).Items()...)
}
