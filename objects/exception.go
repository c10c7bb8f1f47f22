package objects

import (
	"slices"
	"strings"
)

// Exception is an instance of BaseException.
type Exception struct {
	Header
	Args            *Tuple
	Traceback       Value // zero if none
	Cause, Context  *Exception
	SuppressContext bool

	dict   *Dict
	fields []Value // named by Type.fields; nil until one is set
}

// NewException returns an exception without running __init__.
func NewException(typ *Type, args ...Value) *Exception {
	e := Alloc[Exception](typ)
	e.setArgs(args)
	if len(args) == 1 && len(typ.fields) > 0 && slices.Contains(soleArgumentFields, typ.fields[0]) {
		e.setField(0, args[0])
	}
	return e
}

// soleArgumentFields are the fields that hold an exception's only argument.
var soleArgumentFields = []string{"value", "code", "msg"}

func (e *Exception) setArgs(args []Value) {
	switch {
	case len(args) == 0:
		e.Args = EmptyTuple
	case !slices.Equal(e.Args.Items(), args):
		e.Args = NewTuple(args...)
	}
}

// AsException returns the Exception behind v if v is one.
func AsException(v Value) (*Exception, bool) { return As[Exception](v, BaseException) }

// Error returns the type and, if it is a str, the first argument.
func (e *Exception) Error() string {
	if e.Args.Len() == 0 {
		return e.Type.Name
	}
	return e.Type.Name + ": " + textOr(e.Args.Items()[0], "...")
}

// IsError reports whether err is an instance of typ.
func IsError(err error, typ *Type) bool {
	e, ok := err.(*Exception)
	return ok && e.Type.IsSubtype(typ)
}

// Field returns a member such as "value", "errno" or "lineno", or None if it is unset.
func (e *Exception) Field(name string) Value {
	return e.field(slices.Index(e.Type.fields, name)).Or(None)
}

// SetField sets a member that the exception's type has.
func (e *Exception) SetField(name string, v Value) { e.setField(slices.Index(e.Type.fields, name), v) }

func (e *Exception) field(i int) Value {
	if uint(i) >= uint(len(e.fields)) {
		return Value{}
	}
	return e.fields[i]
}

func (e *Exception) setField(i int, v Value) {
	if e.fields == nil {
		e.fields = make([]Value, len(e.Type.fields))
	}
	e.fields[i] = v
}

// Throw returns e as an error, with the exception being handled as its context.
func (t *Thread) Throw(e *Exception) error {
	if t.Handled != nil {
		e.ChainTo(t.Handled)
	}
	return e
}

// ChainTo makes context the exception's context, and cuts the chain where that would close a cycle.
func (e *Exception) ChainTo(context *Exception) {
	if context == e {
		return
	}
	// slow ends the walk if a program has made the chain circular already.
	for c, slow, step := context, context, false; c.Context != nil; step = !step {
		if c.Context == e {
			c.Context = nil
			break
		}
		if c = c.Context; c == slow {
			break
		}
		if step {
			slow = slow.Context
		}
	}
	e.Context = context
}

// Errorf returns an exception whose message is formatted by Sprintf.
func (t *Thread) Errorf(typ *Type, format string, args ...any) error {
	msg := format
	if strings.IndexByte(format, '%') >= 0 {
		var err error
		if msg, err = t.Sprintf(format, args...); err != nil {
			return err
		}
	}
	return t.Throw(NewException(typ, String(msg)))
}

// Raise is "raise typ(*args)".
func (t *Thread) Raise(typ *Type, args ...Value) error {
	v, err := t.Call(typ.Value(), args...)
	if err != nil {
		return err
	}
	if e, ok := AsException(v); ok {
		return t.Throw(e)
	}
	return t.Errorf(TypeError, "calling %v should have returned an instance of BaseException, not %s", ReprOf(typ.Value()), v.Type().Name)
}

// AddNote adds a note to the exception err and returns it.
func (t *Thread) AddNote(err error, format string, args ...any) error {
	e, ok := err.(*Exception)
	if !ok {
		return err
	}
	note, failure := t.Sprintf(format, args...)
	if failure == nil {
		failure = e.addNote(t, NewStr(note))
	}
	if failure, ok := failure.(*Exception); ok {
		failure.ChainTo(e)
		return failure
	}
	return err
}

//krait:method BaseException.add_note(note, /)
func (e *Exception) addNote(t *Thread, note *Str) error {
	notes, err := t.LookupAttr(e.Value(), dunderNotes.Str())
	if err != nil {
		return err
	}
	if notes.IsZero() {
		return t.SetAttr(e.Value(), dunderNotes.Str(), NewList(note.Value()).Value())
	}
	list, ok := As[List](notes, ListType)
	if !ok {
		return t.Errorf(TypeError, "Cannot add note: __notes__ is not a list")
	}
	list.Append(note.Value())
	return nil
}

//krait:slot BaseException.New
func exceptionNew(typ *Type, args []Value, kwnames *Tuple) *Exception {
	e := Alloc[Exception](typ)
	e.setArgs(args[:len(args)-kwnames.Len()])
	return e
}

//krait:slot BaseException.Init
func (e *Exception) init(t *Thread, args []Value, kwnames *Tuple) error {
	if kwnames.Len() > 0 {
		return t.Errorf(TypeError, "%s() takes no keyword arguments", e.Type.Name)
	}
	e.setArgs(args)
	return nil
}

//krait:slot BaseException.Dict
func (e *Exception) dictField() **Dict { return &e.dict }

//krait:slot BaseException.Str
func (e *Exception) str(t *Thread) (*Str, error) {
	switch e.Args.N {
	case 0:
		return EmptyStr, nil
	case 1:
		return t.Str(e.Args.Items()[0])
	}
	return t.Str(e.Args.Value())
}

//krait:slot BaseException.Repr
func (e *Exception) repr(t *Thread) (string, error) {
	if e.Args.N == 1 {
		return t.Sprintf("%s(%v)", afterLastDot(e.Type.Name), ReprOf(e.Args.Items()[0]))
	}
	return t.Sprintf("%s%v", afterLastDot(e.Type.Name), ReprOf(e.Args.Value()))
}

//krait:method BaseException.__reduce__()
func (e *Exception) reduce() *Tuple { return e.reduceTo(e.Args, e.dict) }

func (e *Exception) reduceTo(args *Tuple, state *Dict) *Tuple {
	if state == nil {
		return NewTuple(e.Type.Value(), args.Value())
	}
	return NewTuple(e.Type.Value(), args.Value(), state.Value())
}

//krait:method BaseException.__setstate__(state, /)
func (e *Exception) setState(t *Thread, state Value) error {
	if state.IsNone() {
		return nil
	}
	d, ok := As[Dict](state, DictType)
	if !ok {
		return t.Errorf(TypeError, "state is not a dictionary")
	}
	for key, v := range d.Copy().All() {
		name, err := t.AttrName(key)
		if err == nil {
			err = t.SetAttr(e.Value(), name, v)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

//krait:method BaseException.with_traceback(tb, /)
func (e *Exception) withTraceback(t *Thread, tb Value) (*Exception, error) {
	return e, e.setTraceback(t, tb)
}

//krait:getter BaseException.args
func (e *Exception) args() *Tuple { return e.Args }

//krait:setter BaseException.args
func (e *Exception) assignArgs(t *Thread, v Value) error {
	if v.IsZero() {
		return t.Errorf(TypeError, "args may not be deleted")
	}
	args, err := t.TupleOf(v)
	if err == nil {
		e.Args = args
	}
	return err
}

//krait:getter BaseException.__traceback__
func (e *Exception) traceback() Value { return e.Traceback.Or(None) }

//krait:setter BaseException.__traceback__
func (e *Exception) setTraceback(t *Thread, v Value) error {
	switch {
	case v.IsZero():
		return t.Errorf(TypeError, "__traceback__ may not be deleted")
	case !v.IsNone() && !isBuiltin(v, "traceback"):
		return t.Errorf(TypeError, "__traceback__ must be a traceback or None")
	}
	e.Traceback = zeroIfNone(v)
	return nil
}

// setLink assigns __context__ or __cause__.
func (t *Thread) setLink(link **Exception, what string, v Value) error {
	if v.IsZero() {
		return t.Errorf(TypeError, "__%s__ may not be deleted", what)
	}
	other, ok := AsException(v)
	if !ok && !v.IsNone() {
		return t.Errorf(TypeError, "exception %s must be None or derive from BaseException", what)
	}
	*link = other
	return nil
}

//krait:getter BaseException.__context__
func (e *Exception) context() *Exception { return e.Context }

//krait:setter BaseException.__context__
func (e *Exception) setContext(t *Thread, v Value) error { return t.setLink(&e.Context, "context", v) }

//krait:getter BaseException.__cause__
func (e *Exception) cause() *Exception { return e.Cause }

//krait:setter BaseException.__cause__
func (e *Exception) setCause(t *Thread, v Value) error {
	err := t.setLink(&e.Cause, "cause", v)
	e.SuppressContext = e.SuppressContext || err == nil
	return err
}

//krait:member BaseException.__suppress_context__
func (e *Exception) suppressContext() bool { return e.SuppressContext }

//krait:setter BaseException.__suppress_context__
func (e *Exception) setSuppressContext(t *Thread, v Value) error {
	switch {
	case v.IsZero():
		return t.Errorf(TypeError, "can't delete numeric/char attribute")
	case !v.IsBool():
		return t.Errorf(TypeError, "attribute value type must be bool")
	}
	e.SuppressContext = v == True
	return nil
}
