// Package re is module _re: the patterns, matches and functions of module re.
package re

import (
	"github.com/krait-lang/krait/modules/re/regex"
	py "github.com/krait-lang/krait/objects"
)

// Module is _re.
//
//krait:module _re
var Module = &py.ModuleDef{Name: "_re", Doc: "The native part of module re.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(patternType, matchType)
	return nil
}

type cacheKey struct {
	text  string
	typ   *py.Type
	flags int
}

const cacheSize = 512

// cache holds recent patterns, and recent the very last, which a loop asks for again.
var (
	cache  map[cacheKey]*Pattern
	recent struct {
		source  py.Value
		flags   int
		pattern *Pattern
	}
)

// Return the Pattern for a regular expression.
//
//krait:func _re.compile(pattern, flags=0)
func compile(t *py.Thread, source py.Value, flags int) (*Pattern, error) {
	if source == recent.source && flags == recent.flags {
		return recent.pattern, nil
	}
	key := cacheKey{typ: source.Type(), flags: flags}
	if s, ok := py.AsStr(source); ok {
		key.text = s.S
	} else if b, ok := py.As[py.Bytes](source, py.BytesType); ok {
		key.text = string(b.B)
	} else if source.Type() != patternType {
		return nil, t.Errorf(py.TypeError, "first argument must be string or compiled pattern")
	} else if flags != 0 {
		return nil, t.Errorf(py.ValueError, "cannot process flags argument with a compiled pattern")
	} else {
		return py.Cast[Pattern](source), nil
	}
	p := cache[key]
	if p == nil {
		var err error
		if p, err = newPattern(t, source, key.text, regex.Flags(flags)); err != nil {
			return nil, err
		}
		if len(cache) == 0 || len(cache) == cacheSize {
			cache = map[cacheKey]*Pattern{}
		}
		cache[key] = p
	}
	recent.source, recent.flags, recent.pattern = source, flags, p
	return p, nil
}

// Forget the cached patterns.
//
//krait:func _re.purge()
func purge() { cache, recent.source = nil, py.Value{} }

// raise returns the exception for a fault in source, a pattern or a template.
func raise(t *py.Thread, e *regex.Error, source py.Value) error {
	if e.Kind != regex.BadPattern {
		classes := [...]*py.Type{regex.BadFlags: py.ValueError, regex.TooLarge: py.OverflowError, regex.TooDeep: py.RecursionError, regex.UnknownGroup: py.IndexError}
		return t.Errorf(classes[e.Kind], "%s", e.Message)
	}
	class, err := t.ImportAttr("re", "PatternError")
	if err != nil {
		return err
	} else if e.Pos < 0 {
		return t.Raise(py.Cast[py.Type](class), py.String(e.Message))
	} else if !source.Type().IsSubtype(py.StrType) {
		e.Message = py.EscapeNonASCII(e.Message)
	}
	return t.Raise(py.Cast[py.Type](class), py.String(e.Message), source, py.Int(e.Pos))
}
