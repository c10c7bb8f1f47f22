package builtins

import (
	"slices"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// Return the smallest item of an iterable, or the smallest argument.
//
//krait:func builtins.min(*args, key=None, default=?)
func minimum(t *py.Thread, args []py.Value, key, fallback py.Value) (py.Value, error) {
	return extreme(t, "min", py.Lt, args, key, fallback)
}

// Return the largest item of an iterable, or the largest argument.
//
//krait:func builtins.max(*args, key=None, default=?)
func maximum(t *py.Thread, args []py.Value, key, fallback py.Value) (py.Value, error) {
	return extreme(t, "max", py.Gt, args, key, fallback)
}

// contest keeps the first item that no later one beats.
type contest struct {
	beats           py.CompareOp
	key, best, rank py.Value
}

func (c *contest) enter(t *py.Thread, item py.Value) (err error) {
	rank, wins := item, true
	if !c.key.IsNone() {
		if rank, err = t.Call(c.key, item); err != nil {
			return err
		}
	}
	switch {
	case c.best.IsZero():
	case rank.IsInt() && c.rank.IsInt():
		wins = beats(c.beats, rank.Int(), c.rank.Int())
	case rank.IsFloat() && c.rank.IsFloat():
		wins = beats(c.beats, rank.Float(), c.rank.Float())
	case c.beats == py.Lt:
		wins, err = t.Less(rank, c.rank)
	default:
		if order := py.PlainOrder(rank, c.rank); order != py.Unordered {
			wins = order == py.After
		} else {
			wins, err = t.CompareBool(c.beats, rank, c.rank)
		}
	}
	if wins {
		c.best, c.rank = item, rank
	}
	return err
}

func beats[T int64 | float64](op py.CompareOp, x, y T) bool {
	if op == py.Lt {
		return x < y
	}
	return x > y
}

func extreme(t *py.Thread, name string, op py.CompareOp, args []py.Value, key, fallback py.Value) (py.Value, error) {
	c := contest{beats: op, key: key}
	switch {
	case len(args) == 0:
		return py.Value{}, t.Errorf(py.TypeError, "%s expected at least 1 argument, got 0", name)
	case len(args) > 1 && !fallback.IsZero():
		return py.Value{}, t.Errorf(py.TypeError, "Cannot specify a default for %s() with multiple positional arguments", name)
	case len(args) > 1:
		for _, item := range args {
			if err := c.enter(t, item); err != nil {
				return py.Value{}, err
			}
		}
		return c.best, nil
	}
	if typ := args[0].Type(); (typ == py.SetType || typ == py.FrozenSetType) && key.IsNone() {
		if least, greatest, ok := py.Cast[py.Set](args[0]).Extremes(); ok && op == py.Lt {
			return py.Int(least), nil
		} else if ok {
			return py.Int(greatest), nil
		}
	}
	if ints := storage[int64](args[0], py.IntStorage); len(ints) > 0 && key.IsNone() {
		if op == py.Lt {
			return py.Int(slices.Min(ints)), nil
		}
		return py.Int(slices.Max(ints)), nil
	}
	if floats := storage[float64](args[0], py.FloatStorage); len(floats) > 0 && key.IsNone() {
		best := floats[0]
		for _, x := range floats {
			if beats(op, x, best) {
				best = x
			}
		}
		return py.Float(best), nil
	}
	if err := t.Each(args[0], func(item py.Value) error { return c.enter(t, item) }); err != nil || !c.best.IsZero() {
		return c.best, err
	}
	if fallback.IsZero() {
		return py.Value{}, t.Errorf(py.ValueError, "%s() iterable argument is empty", name)
	}
	return fallback, nil
}

// storage returns the items of v if it is an exact list with the given storage.
func storage[T any](v py.Value, kind py.Storage) []T {
	if l := py.Cast[py.List](v); v.Type() == py.ListType && l.Storage == kind && l.N > 0 {
		return unsafe.Slice((*T)(l.Data), l.N)
	}
	return nil
}
