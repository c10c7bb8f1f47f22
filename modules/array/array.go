// Package array is Python's array module.
package array

import (
	"slices"
	"strings"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// Module is array.
//
//krait:module array
var Module = &py.ModuleDef{Name: "array", Doc: "Compact sequences of C numbers.", Init: initModule}

const typecodes = "bBuwhHiIlLqQfd"

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(ArrayType)
	m.Add("ArrayType", ArrayType.Value())
	m.Add("typecodes", py.String(typecodes))
	return nil
}

// Array is an array.array. Machine code reads Data, N and Code.
type Array struct {
	py.Header
	Data unsafe.Pointer
	N    int
	Code byte // the typecode
	size int  // of an item, in bytes
	Room int  // the capacity, in bytes
}

// ArrayType is array.array.
//
//krait:type Array
var ArrayType = &py.Type{
	Name:  "array.array",
	Doc:   "array(typecode[, initializer])\n\nA mutable sequence of items of one C type.",
	Flags: py.Subclassable | py.Unhashable | py.SequencePattern | py.Generic | py.Weakrefable,
}

// IterType is the type of a SeqIter over an array.
//
//krait:type py.SeqIter
var IterType = &py.Type{Name: "array.arrayiterator"}

func isText(code byte) bool { return code == 'u' || code == 'w' }

func alloc(typ *py.Type, code byte) *Array {
	a := py.Alloc[Array](typ)
	a.Code, a.size = code, py.ScalarSize(code)
	if isText(code) {
		a.size = 4
	}
	return a
}

func (a *Array) bytes() []byte { return unsafe.Slice((*byte)(a.Data), a.Room)[:a.N*a.size] }

func (a *Array) setBytes(b []byte) {
	a.Data, a.N, a.Room = unsafe.Pointer(unsafe.SliceData(b)), len(b)/a.size, cap(b)
}

func (a *Array) item(i int) []byte {
	return unsafe.Slice((*byte)(unsafe.Add(a.Data, i*a.size)), a.size)
}

// with returns an exact array of a's typecode that owns b.
func (a *Array) with(b []byte) *Array {
	c := alloc(ArrayType, a.Code)
	c.setBytes(b)
	return c
}

// replace puts b in the place of the items from start to stop.
func (a *Array) replace(t *py.Thread, start, stop int, b []byte) error {
	if (stop-start)*a.size != len(b) {
		if err := t.CheckResize(a.Value()); err != nil {
			return err
		}
	}
	a.setBytes(slices.Replace(py.Grow(a.bytes(), len(b)-(stop-start)*a.size), start*a.size, stop*a.size, b...))
	return nil
}

func parseTypecode(t *py.Thread, v py.Value, what string) (rune, error) {
	s, ok := py.AsStr(v)
	switch {
	case !ok:
		return 0, t.Errorf(py.TypeError, "%s must be a unicode character, not %s", what, v.Type().Name)
	case s.N != 1:
		return 0, t.Errorf(py.TypeError, "%s must be a unicode character, not a string of length %d", what, s.N)
	}
	return runesOf(s.S)[0], nil
}

//krait:new array(*args, **kwargs)
func newArray(t *py.Thread, typ *py.Type, args []py.Value, kwnames *py.Tuple) (*Array, error) {
	switch args = args[:len(args)-kwnames.Len()]; {
	case kwnames.Len() > 0 && typ.Lookup(py.Intern("__init__")) == ArrayType.Lookup(py.Intern("__init__")):
		return nil, t.Errorf(py.TypeError, "array.array() takes no keyword arguments")
	case len(args) == 0:
		return nil, t.Errorf(py.TypeError, "array() takes at least 1 argument (0 given)")
	case len(args) > 2:
		return nil, t.Errorf(py.TypeError, "array() takes at most 2 arguments (%d given)", len(args))
	}
	code, err := parseTypecode(t, args[0], "array() argument 1")
	switch {
	case err != nil:
	case code == 'u':
		err = t.Warn(py.DeprecationWarning, "The 'u' type code is deprecated and will be removed in Python 3.16")
	case !strings.ContainsRune(typecodes, code):
		err = t.Errorf(py.ValueError, "bad typecode (must be b, B, u, w, h, H, i, I, l, L, q, Q, f or d)")
	}
	if err != nil {
		return nil, err
	}
	a := alloc(typ, byte(code))
	if len(args) == 2 {
		err = a.initialize(t, args[1])
	}
	return a, err
}

func (a *Array) initialize(t *py.Thread, source py.Value) error {
	other, isArray := py.As[Array](source, ArrayType)
	switch typ := source.Type(); {
	case typ.IsSubtype(py.BytesType) || typ.IsSubtype(py.ByteArrayType):
		return a.fromBytes(t, source)
	case typ.IsSubtype(py.StrType) && isText(a.Code):
		return a.fromUnicode(t, py.Cast[py.Str](source).S)
	case typ.IsSubtype(py.StrType):
		return t.Errorf(py.TypeError, "cannot use a str to initialize an array with typecode '%c'", a.Code)
	case isArray && isText(other.Code) && !isText(a.Code):
		return t.Errorf(py.TypeError, "cannot use a unicode array to initialize an array with typecode '%c'", a.Code)
	case isArray && other.Code == a.Code:
		return a.extend(t, source)
	}
	return a.appendAll(t, source)
}

//krait:slot array.Len
func (a *Array) length() int { return a.N }

//krait:getter array.typecode
func (a *Array) typecode() string { return string(rune(a.Code)) }

//krait:getter array.itemsize
func (a *Array) itemsize() int { return a.size }

//krait:slot array.Buffer
func (a *Array) buffer() py.Buffer {
	format := a.typecode()
	if isText(a.Code) {
		format = "w"
	}
	return py.Buffer{Bytes: a.bytes(), Format: format, ItemSize: a.size}
}

//krait:method array.buffer_info()
func (a *Array) bufferInfo() *py.Tuple {
	return py.NewTuple(py.Uint(uint64(uintptr(a.Data))), py.Int(a.N))
}

//krait:method array.__sizeof__()
func (a *Array) sizeOf() int { return int(unsafe.Sizeof(*a)) + a.Room }

//krait:slot array.Repr
func (a *Array) repr(t *py.Thread) (string, error) {
	head := a.Type.ShortName() + "('" + a.typecode() + "'"
	if a.N == 0 {
		return head + ")", nil
	}
	if isText(a.Code) {
		text, err := a.toUnicode(t)
		return head + ", " + py.QuoteStr(text) + ")", err
	}
	items, _ := a.toList(t) // numbers always load
	text, err := t.Repr(items.Value())
	if err != nil {
		return "", err
	}
	return head + ", " + text.S + ")", nil
}

//krait:slot array.Compare
func (a *Array) compare(t *py.Thread, other py.Value, op py.CompareOp) (py.Value, error) {
	b, ok := py.As[Array](other, ArrayType)
	switch {
	case !ok:
		return py.NotImplemented, nil
	case a.N != b.N && (op == py.Eq || op == py.Ne):
		return py.Bool(op == py.Ne), nil
	}
	for i := range min(a.N, b.N) {
		x, err := a.load(t, i)
		if err != nil {
			return x, err
		}
		y, err := b.load(t, i)
		if err != nil {
			return y, err
		}
		if equal, err := t.CompareBool(py.Eq, x, y); err != nil || !equal {
			return t.Compare(op, x, y)
		}
	}
	return py.Bool(op.Holds(a.N - b.N)), nil
}

//krait:slot array.Iter
func (a *Array) iter() py.Value { return py.NewSeqIter(IterType, a.Value()).Value() }

//krait:slot arrayiterator.Next
func iterNext(t *py.Thread, it *py.SeqIter) (py.Value, error) {
	switch a := py.Cast[Array](it.Seq); {
	case it.Index < 0:
		return py.Value{}, nil
	case it.Index >= a.N:
		it.Seq, it.Index = a.with(nil).Value(), -1 // lets the array go
		return py.Value{}, nil
	}
	it.Index++
	return py.Cast[Array](it.Seq).load(t, it.Index-1)
}

//krait:method arrayiterator.__reduce__()
func iterReduce(t *py.Thread, it *py.SeqIter) (py.Value, error) { return it.Reduce(t) }

//krait:method arrayiterator.__setstate__(state, /)
func iterSetState(t *py.Thread, it *py.SeqIter, index int) error { return it.SetState(t, index) }
