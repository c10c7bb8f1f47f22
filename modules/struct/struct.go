// Package pystruct is _struct: conversion between values and C structures.
package pystruct

import (
	"sync"

	py "github.com/krait-lang/krait/objects"
)

// Module is _struct.
//
//krait:module _struct
var Module = &py.ModuleDef{Name: "_struct", Doc: "Conversion between values and C structures.", Init: initModule}

func initModule(t *py.Thread, m *py.Module) error {
	m.AddTypes(StructType)
	return t.AddException(m, "struct.error", py.ExceptionType)
}

func structError(t *py.Thread, format string, args ...any) error {
	return t.ModuleErrorf("_struct", "error", format, args...)
}

// Struct is a compiled format.
type Struct struct {
	py.Header
	layout *layout // nil until initialised
}

// StructType is _struct.Struct.
//
//krait:type Struct
var StructType = &py.Type{Name: "_struct.Struct", Doc: "A compiled format.", Flags: py.Subclassable | py.Weakrefable}

// layouts caches compiled formats, which belong to no interpreter.
var layouts struct {
	sync.Mutex
	byFormat map[string]*layout
}

func layoutOf(t *py.Thread, format py.Value) (*layout, error) {
	var text string
	switch s, ok := py.AsStr(format); {
	case ok && s.N != len(s.S):
		_, err := t.Encode(s, "ascii", "strict")
		return nil, err
	case ok:
		text = s.S
	case format.Type().IsSubtype(py.BytesType):
		text = string(py.Cast[py.Bytes](format).B)
	default:
		return nil, t.Errorf(py.TypeError, "Struct() argument 1 must be a str or bytes object, not %s", format.Type().Name)
	}
	l, err := cachedLayout(text)
	if err != nil {
		return nil, structError(t, "%s", err)
	}
	return l, nil
}

func cachedLayout(format string) (*layout, error) {
	layouts.Lock()
	defer layouts.Unlock()
	if l := layouts.byFormat[format]; l != nil {
		return l, nil
	}
	if n := len(layouts.byFormat); n == 0 || n >= 100 {
		layouts.byFormat = map[string]*layout{}
	}
	l, err := compile(format)
	layouts.byFormat[format] = l
	return l, err
}

//krait:func _struct._clearcache()
func clearCache() {
	layouts.Lock()
	defer layouts.Unlock()
	layouts.byFormat = nil
}

//krait:new Struct(*args, **kwargs)
func newStruct(typ *py.Type, _ []py.Value, _ *py.Tuple) *Struct { return py.Alloc[Struct](typ) }

//krait:init Struct(format)
func (s *Struct) initialize(t *py.Thread, format py.Value) error {
	l, err := layoutOf(t, format)
	if err == nil {
		s.layout = l
	}
	return err
}

func (s *Struct) check(t *py.Thread) error {
	if s.layout == nil {
		return t.Errorf(py.RuntimeError, "Struct object is not initialized")
	}
	return nil
}

//krait:getter Struct.format
func (s *Struct) format(t *py.Thread) (string, error) {
	if err := s.check(t); err != nil {
		return "", err
	}
	return s.layout.format, nil
}

//krait:getter Struct.size
func (s *Struct) size() int {
	if s.layout == nil {
		return -1
	}
	return s.layout.size
}

//krait:slot Struct.Repr
func (s *Struct) repr(t *py.Thread) (string, error) {
	format, err := s.format(t)
	return s.Type.ShortName() + "(" + py.QuoteStr(format) + ")", err
}

//krait:method Struct.__reduce__()
func (s *Struct) reduce(t *py.Thread) error {
	return t.Errorf(py.TypeError, "cannot pickle '%s' object", s.Type.Name)
}

//krait:method Struct.pack(*values)
func (s *Struct) pack(t *py.Thread, values []py.Value) ([]byte, error) {
	switch err := s.check(t); {
	case err != nil:
		return nil, err
	case len(values) != s.layout.values:
		return nil, structError(t, "pack expected %d items for packing (got %d)", s.layout.values, len(values))
	}
	if err := t.CheckSize(s.layout.size, 1); err != nil {
		return nil, err
	}
	b := make([]byte, s.layout.size)
	return b, s.layout.pack(t, b, values)
}

//krait:method Struct.pack_into(*args)
func (s *Struct) packInto(t *py.Thread, args []py.Value) error {
	l := s.layout
	switch err := s.check(t); {
	case err != nil:
		return err
	case len(args) == 0:
		return structError(t, "pack_into expected buffer argument")
	case len(args) == 1:
		return structError(t, "pack_into expected offset argument")
	case len(args)-2 != l.values:
		return structError(t, "pack_into expected %d items for packing (got %d)", l.values, len(args)-2)
	}
	buffer, err := t.AsBuffer(args[0])
	if err != nil || buffer.ReadOnly {
		return t.Errorf(py.TypeError, "argument must be read-write bytes-like object, not %s", args[0].Type().Name)
	}
	offset, err := t.AsInt(args[1])
	if py.IsError(err, py.OverflowError) {
		err = t.Errorf(py.IndexError, "cannot fit 'int' into an index-sized integer")
	}
	if err != nil {
		return err
	}
	b, err := l.window(t, buffer.Bytes, offset, "no space to pack", "pack_into", "packing")
	if err != nil {
		return err
	}
	clear(b)
	return l.pack(t, b, args[2:])
}

// window returns the part of b that holds a structure at offset. The words go into error messages.
func (l *layout) window(t *py.Thread, b []byte, offset int, shortage, function, purpose string) ([]byte, error) {
	switch {
	case offset < 0 && offset+l.size > 0:
		return nil, structError(t, "%s %d bytes at offset %d", shortage, l.size, offset)
	case offset < -len(b):
		return nil, structError(t, "offset %d out of range for %d-byte buffer", offset, len(b))
	case offset < 0:
		offset += len(b)
	case len(b)-offset < l.size:
		return nil, structError(t, "%s requires a buffer of at least %d bytes for %s %d bytes at offset %d (actual buffer size is %d)",
			function, uint(offset)+uint(l.size), purpose, l.size, offset, len(b))
	}
	return b[offset:][:l.size], nil
}

//krait:method Struct.unpack(buffer, /)
func (s *Struct) unpack(t *py.Thread, b []byte) (*py.Tuple, error) {
	switch err := s.check(t); {
	case err != nil:
		return nil, err
	case len(b) != s.layout.size:
		return nil, structError(t, "unpack requires a buffer of %d bytes", s.layout.size)
	}
	return s.layout.unpack(b), nil
}

//krait:method Struct.unpack_from(buffer, offset=0)
func (s *Struct) unpackFrom(t *py.Thread, b []byte, offset int) (*py.Tuple, error) {
	err := s.check(t)
	if err == nil {
		b, err = s.layout.window(t, b, offset, "not enough data to unpack", "unpack_from", "unpacking")
	}
	if err != nil {
		return nil, err
	}
	return s.layout.unpack(b), nil
}

type unpackIter struct {
	py.Header
	layout *layout
	rest   []byte
}

//krait:type unpackIter
var unpackIterType = &py.Type{Name: "_struct.unpack_iterator"}

//krait:method Struct.iter_unpack(buffer, /)
func (s *Struct) iterUnpack(t *py.Thread, b []byte) (*unpackIter, error) {
	switch err := s.check(t); {
	case err != nil:
		return nil, err
	case s.layout.size == 0:
		return nil, structError(t, "cannot iteratively unpack with a struct of length 0")
	case len(b)%s.layout.size != 0:
		return nil, structError(t, "iterative unpacking requires a buffer of a multiple of %d bytes", s.layout.size)
	}
	return &unpackIter{py.Header{Type: unpackIterType}, s.layout, b}, nil
}

//krait:slot unpack_iterator.Next
func (it *unpackIter) next() py.Value {
	if len(it.rest) == 0 {
		return py.Value{}
	}
	values := it.layout.unpack(it.rest)
	it.rest = it.rest[it.layout.size:]
	return values.Value()
}

//krait:method unpack_iterator.__length_hint__()
func (it *unpackIter) lengthHint() int { return len(it.rest) / it.layout.size }

//krait:func _struct.calcsize(format, /)
func calcsize(t *py.Thread, format py.Value) (int, error) {
	var s Struct
	err := s.initialize(t, format)
	return s.size(), err
}

//krait:func _struct.pack(format, /, *values)
func pack(t *py.Thread, format py.Value, values []py.Value) ([]byte, error) {
	var s Struct
	if err := s.initialize(t, format); err != nil {
		return nil, err
	}
	return s.pack(t, values)
}

//krait:func _struct.pack_into(format, /, *args)
func packInto(t *py.Thread, format py.Value, args []py.Value) error {
	var s Struct
	if err := s.initialize(t, format); err != nil {
		return err
	}
	return s.packInto(t, args)
}

//krait:func _struct.unpack(format, buffer, /)
func unpack(t *py.Thread, format py.Value, b []byte) (*py.Tuple, error) {
	var s Struct
	if err := s.initialize(t, format); err != nil {
		return nil, err
	}
	return s.unpack(t, b)
}

//krait:func _struct.unpack_from(format, /, buffer, offset=0)
func unpackFrom(t *py.Thread, format py.Value, b []byte, offset int) (*py.Tuple, error) {
	var s Struct
	if err := s.initialize(t, format); err != nil {
		return nil, err
	}
	return s.unpackFrom(t, b, offset)
}

//krait:func _struct.iter_unpack(format, buffer, /)
func iterUnpack(t *py.Thread, format py.Value, b []byte) (*unpackIter, error) {
	var s Struct
	if err := s.initialize(t, format); err != nil {
		return nil, err
	}
	return s.iterUnpack(t, b)
}
