package re

import (
	"strings"

	"github.com/krait-lang/krait/modules/re/regex"
	py "github.com/krait-lang/krait/objects"
)

func findIn(t *py.Thread, source, text py.Value, flags int, mode regex.Mode) (*Match, error) {
	p, err := compile(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.find(t, text, 0, noEnd, mode)
}

// Return the first Match in the string, or None.
//
//krait:func _re.search(pattern, string, flags=0)
func search(t *py.Thread, source, text py.Value, flags int) (*Match, error) {
	return findIn(t, source, text, flags, regex.Search)
}

// Return the Match at the start of the string, or None.
//
//krait:func _re.match(pattern, string, flags=0)
func match(t *py.Thread, source, text py.Value, flags int) (*Match, error) {
	return findIn(t, source, text, flags, regex.Match)
}

// Return the Match of the whole string, or None.
//
//krait:func _re.fullmatch(pattern, string, flags=0)
func fullMatch(t *py.Thread, source, text py.Value, flags int) (*Match, error) {
	return findIn(t, source, text, flags, regex.FullMatch)
}

// Return the pattern with a backslash before each special character.
//
//krait:func _re.escape(pattern)
func escape(t *py.Thread, pattern py.Value) (py.Value, error) {
	s, err := newSubject(t, pattern)
	if err != nil {
		return py.Value{}, err
	}
	var b []byte
	for _, c := range []byte(s.text) {
		if strings.IndexByte("\t\n\v\f\r #$&()*+-.?[\\]^{|}~", c) >= 0 {
			b = append(b, '\\')
		}
		b = append(b, c)
	}
	return s.adopt(b), nil
}

// Return the text of every match, or of its groups.
//
//krait:func _re.findall(pattern, string, flags=0)
func findAll(t *py.Thread, source, text py.Value, flags int) (*py.List, error) {
	p, err := compile(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.findAll(t, text, 0, noEnd)
}

// Return an iterator over the matches.
//
//krait:func _re.finditer(pattern, string, flags=0)
func findIter(t *py.Thread, source, text py.Value, flags int) (*scanner, error) {
	p, err := compile(t, source, flags)
	if err != nil {
		return nil, err
	}
	return p.scan(t, text, 0, noEnd)
}

// limited describes a function that takes a limit and flags after its other
// parameters. Giving those two by position is deprecated.
type limited struct {
	name, limit string
	before      int
}

// compile returns the pattern and the limit of a call.
func (f limited) compile(t *py.Thread, source py.Value, args []py.Value, options [2]py.Value) (*Pattern, int, error) {
	if len(args) > len(options) {
		return nil, 0, t.Errorf(py.TypeError, "%s() takes from %d to %d positional arguments but %d were given", f.name, f.before, f.before+2, f.before+len(args))
	}
	var numbers [2]int
	for i, name := range [2]string{f.limit, "flags"} {
		if i < len(args) && !options[i].IsZero() {
			return nil, 0, t.Errorf(py.TypeError, "%s() got multiple values for argument '%s'", f.name, name)
		} else if i < len(args) {
			options[i] = args[i]
		}
		var err error
		if numbers[i], err = t.AsInt(options[i].Or(py.Int(0))); err != nil {
			return nil, 0, err
		}
	}
	if len(args) > 0 {
		if err := t.Warn(py.DeprecationWarning, "'"+f.limit+"' is passed as positional argument"); err != nil {
			return nil, 0, err
		}
	}
	p, err := compile(t, source, numbers[1])
	return p, numbers[0], err
}

// Return the text between the matches, and that of their groups.
//
//krait:func _re.split(pattern, string, *args, maxsplit=?, flags=?)
func split(t *py.Thread, source, text py.Value, args []py.Value, limit, flags py.Value) (*py.List, error) {
	p, n, err := limited{"split", "maxsplit", 2}.compile(t, source, args, [2]py.Value{limit, flags})
	if err != nil {
		return nil, err
	}
	return p.split(t, text, n)
}

// Replace the matches with a template, or with what a function returns for each.
//
//krait:func _re.sub(pattern, repl, string, *args, count=?, flags=?)
func sub(t *py.Thread, source, replacement, text py.Value, args []py.Value, limit, flags py.Value) (py.Value, error) {
	p, n, err := limited{"sub", "count", 3}.compile(t, source, args, [2]py.Value{limit, flags})
	if err != nil {
		return py.Value{}, err
	}
	return p.sub(t, replacement, text, n)
}

// Return the result of sub and the number of replacements.
//
//krait:func _re.subn(pattern, repl, string, *args, count=?, flags=?)
func subN(t *py.Thread, source, replacement, text py.Value, args []py.Value, limit, flags py.Value) (*py.Tuple, error) {
	p, n, err := limited{"subn", "count", 3}.compile(t, source, args, [2]py.Value{limit, flags})
	if err != nil {
		return nil, err
	}
	return p.subN(t, replacement, text, n)
}
