package vm

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
)

var (
	nameGet       = py.Name{S: "get"}
	nameMatchArgs = py.Name{S: "__match_args__"}
)

func intrinsicMatchSequence(_ *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return py.Bool(args[0].Type().Flags&py.SequencePattern != 0), nil
}

func intrinsicMatchMapping(_ *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return py.Bool(args[0].Type().Flags&py.MappingPattern != 0), nil
}

func intrinsicMatchLen(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	n, err := t.Len(args[0])
	return py.Int(n), err
}

func intrinsicMatchKeys(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	keys := py.Cast[py.Tuple](args[1]).Items()
	values, seen := py.MakeTuple(len(keys)), py.NewSet(py.SetType)
	missing := seen.Value() // no mapping can hold it
	for i, key := range keys {
		if err := seen.Add(&t.Thread, key); err != nil {
			return py.Value{}, err
		}
		if seen.Len() == i {
			return py.Value{}, t.Errorf(py.ValueError, "mapping pattern checks duplicate key (%s)", t.Show(key))
		}
		v, err := t.CallMethod(args[0], nameGet.Str(), key, missing)
		if err != nil || v == missing {
			return py.None, err
		}
		values.Items()[i] = v
	}
	return values.Value(), nil
}

func intrinsicMatchClass(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	subject, count, keywords := args[0], int(args[2].Int()), py.Cast[py.Tuple](args[3]).Items()
	class, ok := py.AsType(args[1])
	if !ok {
		return py.Value{}, t.Errorf(py.TypeError, "called match pattern must be a class")
	}
	if ok, err := t.IsInstance(subject, args[1]); err != nil || !ok {
		return py.None, err
	}
	names, err := t.positionalPatterns(class, count)
	if err != nil {
		return py.Value{}, err
	}
	values := py.MakeTuple(count + len(keywords))
	next := values.Items()[:0]
	if len(names) < count {
		next = append(next, subject)
	}
	names = append(slices.Clip(names), keywords...)
	for i, name := range names {
		if name.Type() != py.StrType {
			return py.Value{}, t.Errorf(py.TypeError, "__match_args__ elements must be strings (got %s)", name.Type().Name)
		}
		attr := py.InternStr(py.Cast[py.Str](name))
		if slices.ContainsFunc(names[:i], func(v py.Value) bool { return py.Cast[py.Str](v).S == attr.S }) {
			return py.Value{}, t.Errorf(py.TypeError, "%s() got multiple sub-patterns for attribute %s", class.Name, t.Show(name))
		}
		v, err := t.LookupAttr(subject, attr)
		if err != nil || v.IsZero() {
			return py.None, err
		}
		next = append(next, v)
	}
	return values.Value(), nil
}

// positionalPatterns returns the attributes that count positional sub-patterns
// match, or none if the one sub-pattern matches the subject itself.
func (t *Thread) positionalPatterns(class *py.Type, count int) ([]py.Value, error) {
	if count == 0 {
		return nil, nil
	}
	matchArgs, err := t.LookupAttr(class.Value(), nameMatchArgs.Str())
	var names []py.Value
	allowed := 0
	switch {
	case err != nil:
		return nil, err
	case matchArgs.IsZero():
		if class.Flags&py.MatchSelf != 0 {
			allowed = 1
		}
	case matchArgs.Type() != py.TupleType:
		return nil, t.Errorf(py.TypeError, "%s.__match_args__ must be a tuple (got %s)", class.Name, matchArgs.Type().Name)
	default:
		names = py.Cast[py.Tuple](matchArgs).Items()
		allowed = len(names)
	}
	if count > allowed {
		return nil, t.Errorf(py.TypeError, "%s() accepts %d positional sub-pattern%s (%d given)", class.Name, allowed, plural(allowed), count)
	}
	return names[:min(count, len(names))], nil
}
