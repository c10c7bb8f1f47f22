package objects

import (
	"fmt"
	"slices"
	"strings"
)

// This file has the exceptions that keep some of their arguments in members.

//krait:slot StopIteration.Init
func stopIterationInit(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	err := e.init(t, args, kwnames)
	if e.fields = nil; err == nil && len(args) > 0 {
		e.setField(0, args[0])
	}
	return err
}

//krait:slot SystemExit.Init
func systemExitInit(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	err := e.init(t, args, kwnames)
	if err == nil && len(args) > 0 {
		e.setField(0, choose(len(args) == 1, args[0], e.Args.Value()))
	}
	return err
}

//krait:slot KeyError.Str
func keyErrorStr(t *Thread, e *Exception) (*Str, error) {
	if e.Args.N == 1 {
		return t.Repr(e.Args.Items()[0])
	}
	return e.str(t)
}

//krait:init NameError(*args, name=?)
func nameErrorInit(e *Exception, args []Value, name Value) {
	e.setArgs(args)
	e.setField(0, name)
}

//krait:init AttributeError(*args, name=?, obj=?)
func attributeErrorInit(e *Exception, args []Value, name, obj Value) {
	e.setArgs(args)
	if e.fields = nil; !name.IsZero() || !obj.IsZero() {
		e.fields = []Value{name, obj}
	}
}

// stateWith returns a copy of the __dict__ with those of the given members that are set.
func (e *Exception) stateWith(members ...string) *Dict {
	state := attributesOf(e.Value()).Copy()
	for _, name := range members {
		if v := e.field(slices.Index(e.Type.fields, name)); !v.IsZero() {
			state.SetString(name, v)
		}
	}
	return state
}

// obj is left out, because often it cannot be pickled.
//
//krait:method AttributeError.__getstate__()
func attributeErrorState(e *Exception) *Dict {
	state := e.stateWith("name")
	state.SetString("args", e.Args.Value())
	return state
}

//krait:method AttributeError.__reduce__()
func attributeErrorReduce(e *Exception) *Tuple { return e.reduceTo(e.Args, attributeErrorState(e)) }

//krait:init ImportError(*args, name=?, path=?, name_from=?)
func importErrorInit(e *Exception, args []Value, name, path, nameFrom Value) {
	e.setArgs(args)
	if e.fields = []Value{{}, name, path, nameFrom}; len(args) == 1 {
		e.fields[0] = args[0]
	}
}

//krait:slot ImportError.Str
func importErrorStr(t *Thread, e *Exception) (*Str, error) {
	if msg := e.Field("msg"); msg.Type() == StrType {
		return Cast[Str](msg), nil
	}
	return e.str(t)
}

//krait:method ImportError.__reduce__()
func importErrorReduce(e *Exception) *Tuple {
	state := e.stateWith("name", "path", "name_from")
	return e.reduceTo(e.Args, choose(state.Len() > 0, state, nil))
}

//krait:slot SyntaxError.Init
func syntaxErrorInit(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	if err := e.init(t, args, kwnames); err != nil || len(args) == 0 {
		return err
	}
	if e.setField(0, args[0]); len(args) != 2 {
		return nil
	}
	details, err := t.Collect(args[1])
	switch n := len(details); {
	case err != nil:
		return err
	case n < 4 || n > 7:
		return t.Errorf(TypeError, "function takes %s arguments (%d given)", choose(n < 4, "at least 4", "at most 7"), n)
	case n == 5:
		return t.Errorf(TypeError, "end_offset must be provided when end_lineno is provided")
	}
	clear(e.fields[1:8])
	copy(e.fields[1:], details)
	return nil
}

//krait:slot SyntaxError.Str
func syntaxErrorStr(t *Thread, e *Exception) (string, error) {
	var place []string
	if file, ok := AsStr(e.Field("filename")); ok {
		place = append(place, file.S[strings.LastIndexByte(file.S, '/')+1:])
	}
	if line := e.Field("lineno"); line.IsInt() {
		place = append(place, fmt.Sprint("line ", line.Int()))
	}
	if place == nil {
		return t.Sprintf("%v", StrOf(e.Field("msg")))
	}
	return t.Sprintf("%v (%s)", StrOf(e.Field("msg")), strings.Join(place, ", "))
}

var unicodeErrorFields = []string{"encoding", "object", "start", "end", "reason"}

//krait:slot UnicodeEncodeError.Init
//krait:slot UnicodeDecodeError.Init
//krait:slot UnicodeTranslateError.Init
func unicodeErrorInit(t *Thread, e *Exception, args []Value, kwnames *Tuple) error {
	if err := e.init(t, args, kwnames); err != nil {
		return err
	}
	first := choose(e.Type.IsSubtype(UnicodeTranslateError), 1, 0) // it has no encoding
	if want := len(unicodeErrorFields) - first; len(args) != want {
		return t.Errorf(TypeError, "function takes exactly %d arguments (%d given)", want, len(args))
	}
	fields := make([]Value, len(unicodeErrorFields))
	for i, v := range args {
		var err error
		switch name := unicodeErrorFields[first+i]; {
		case name == "start" || name == "end":
			var n int
			n, err = t.AsInt(v)
			v = Int(n)
		case name == "object" && e.Type.IsSubtype(UnicodeDecodeError):
			if !v.Type().IsSubtype(BytesType) {
				var b []byte
				b, err = t.AsBytes(v)
				v = NewBytes(slices.Clone(b))
			}
		case !v.Type().IsSubtype(StrType):
			err = t.Errorf(TypeError, "argument %d must be str, not %s", i+1, choose(v.IsNone(), "None", v.Type().Name))
		}
		if err != nil {
			return err
		}
		fields[first+i] = v
	}
	e.fields = fields
	return nil
}

//krait:slot UnicodeEncodeError.Str
//krait:slot UnicodeDecodeError.Str
//krait:slot UnicodeTranslateError.Str
func unicodeErrorStr(t *Thread, e *Exception) (string, error) {
	if e.field(1).IsZero() {
		return "", nil
	}
	// These come first, because they can run code that changes the exception.
	codec, err := t.Str(e.Field("encoding"))
	if err != nil {
		return "", err
	}
	reason, err := t.Str(e.Field("reason"))
	if err != nil {
		return "", err
	}
	start, end := int(unicodeErrorStart(e).Int()), int(unicodeErrorEnd(e).Int())
	action, unit, culprit := "'"+codec.S+"' codec can't encode", "character", ""
	switch object := e.Field("object"); {
	case e.Type.IsSubtype(UnicodeDecodeError):
		b, ok := As[Bytes](object, BytesType)
		if !ok {
			return "", t.Errorf(TypeError, "UnicodeError 'object' attribute must be a bytes")
		}
		if action, unit = "'"+codec.S+"' codec can't decode", "byte"; uint(start) < uint(len(b.B)) {
			culprit = fmt.Sprintf("0x%02x", b.B[start])
		}
	case e.Type.IsSubtype(UnicodeTranslateError):
		action = "can't translate"
		fallthrough
	default:
		s, ok := AsStr(object)
		if !ok {
			return "", t.Errorf(TypeError, "UnicodeError 'object' attribute must be a string")
		}
		if uint(start) < uint(s.N) {
			r := s.Rune(start)
			culprit = fmt.Sprintf(choose(r <= 0xff, `'\x%02x'`, choose(r <= 0xffff, `'\u%04x'`, `'\U%08x'`)), r)
		}
	}
	where := fmt.Sprintf("%ss in position %d-%d", unit, start, end-1)
	if culprit != "" && end == start+1 {
		where = fmt.Sprintf("%s %s in position %d", unit, culprit, start)
	}
	return action + " " + where + ": " + reason.S, nil
}

//krait:member UnicodeEncodeError.start
//krait:member UnicodeDecodeError.start
//krait:member UnicodeTranslateError.start
func unicodeErrorStart(e *Exception) Value { return e.field(2).Or(Int(0)) }

//krait:member UnicodeEncodeError.end
//krait:member UnicodeDecodeError.end
//krait:member UnicodeTranslateError.end
func unicodeErrorEnd(e *Exception) Value { return e.field(3).Or(Int(0)) }

//krait:setter UnicodeEncodeError.start
//krait:setter UnicodeDecodeError.start
//krait:setter UnicodeTranslateError.start
func unicodeErrorSetStart(e *Exception, n int) { e.setField(2, Int(n)) }

//krait:setter UnicodeEncodeError.end
//krait:setter UnicodeDecodeError.end
//krait:setter UnicodeTranslateError.end
func unicodeErrorSetEnd(e *Exception, n int) { e.setField(3, Int(n)) }
