package main

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A script is one random function with a hot loop, and calls of it. It holds only
// the definitions and the state that the loop can reach, so that little is compiled
// that is not random, and a shrunk script is short.
type script struct {
	seed                   uint64
	functions, body, calls *node
	// header is the start of the loop, which counts i up to n.
	header string
	// atTopLevel puts the loop in the module's own code, where its variables are globals.
	atTopLevel bool
	// recovers lets the loop survive a few exceptions.
	recovers bool
}

// A variable is a part of the state that a loop works on.
type variable struct {
	name, start string
	shown       string // what to print at the end, if not the variable itself
}

var state = []variable{
	{"xs", "[3, -1, 4, 1, 5, 9]", ""},
	{"ys", "[2, 7, 1, 8, 2]", ""},
	// A loop meets the limits of a word only after it has been compiled for small numbers.
	{"edges", "[3, -2, 7, 1, -2**63, 2**63 - 1, -2**63 + 3, 2**63 - 4, 2**32, -2**62]", "len(edges)"},
	{"fs", "[0.5, -2.0, 3.25, 1e10, 0.0]", ""},
	{"zs", "[1, 2.5, -3, 0.0, 8]", ""},
	{"grid", "[[0, 2, 0], [1, 2, 1], [2, 2, 4], [3, 2, 9]]", ""},
	{"buffer", "bytearray(range(8))", ""},
	{"ints", "array.array('q', [1, 2, 3, 4])", ""},
	{"floats", "array.array('d', [1, 2, 3, 4])", ""},
	{"shorts", "array.array('h', [1, 2, 3, 4])", ""},
	{"singles", "array.array('f', [1, 2, 3, 4])", ""},
	{"words", "array.array('bHiIQ'[abs(int(a)) % 5], [1, 2, 3, 4])", ""},
	{"cell", "Cell(3)", "cell.n"},
	{"table", "collections.Counter()", "dict(table)"},
	{"record", "Record()", "record.__dict__"},
	{"stack", "[None]", "stack[0] and stack[0][0]"},
	{"boxes", "[[[1, 'box']], None]", "boxes[0]"},
	{"chain", "Link([2, 'link'])", "chain.item"},
	{"ratio", "fractions.Fraction(1, 3)", ""},
	{"d", "{1: 2}", ""},
	{"spare", "{1: 3}", ""},
	{"mixed", "[0, 1.5, math.inf, 2, 0]", ""},
	{"seen", "set()", "sorted(map(repr, seen))"},
	{"counts", "collections.defaultdict(int)", "dict(counts)"},
	{"queue", "collections.deque([1])", ""},
	{"heap", "[1, 5, 9]", ""},
	{"points", "[Point(1, 1.0), Derived(2, 2.0), Point(3, 0.5)]", ""},
	{"p", "Point(5, 0.5)", "p.n, p.w"},
	{"q", "Point(-2, 4.0)", "q.n, q.w"},
	{"pair", "(1, 2)", ""},
	{"s", "'ab'", ""},
	{"log", "[]", ""},
	{"stream", "count()", "next(stream)"},
	{"closure", "make_closure()", "closure(0)"},
	{"guard", "Guard()", "guard.count"},
	{"us", "[-9, -8, -5, 0, 7, 16, -4, 9, -7, 10, -2, 19, 11] * 4 + [5, 1, -1, -1, 1, 5, 11, 21]", ""},
	{"vs", "list(range(60))", ""},
	{"gs", "[-3.0, 0.1, 2.75, -0.3, 1e3, 0.0, 5.5, -1.7, 1 / 7, 4.0, -2.2] * 5 + [0.9, -8.0, 3.3, 0.6, 1.0]", ""},
	{"odd", "[0.5, 2.0, math.nan, -0.0, math.inf, math.nan, -math.inf] * 9", "len(odd)"},
	{"results", "[0] * 60", ""},
	{"hs", "[1.5] * 60", ""},
	{"es", "array.array('f', [0.1, -2.5, 1e20, 7.0] * 15)", ""},
	{"bs", "bytearray(range(0, 240, 4))", ""},
	{"cs", "array.array('b', [3, -128, 17, 0, 127, -1] * 10)", ""},
	{"ws", "array.array('H', range(0, 60000, 1000))", ""},
	{"ns", "array.array('i', [5, -9, 70000, 0, 12] * 11 + [2**31 - 1, 0, -2**31, 1, 2])", ""},
	{"ms", "array.array('I', [8, 1, 2**31, 300] * 15)", ""},
	{"flags", "[True, False, False] * 20", ""},
}

//go:embed prelude.py.tmpl
var prelude string

// A definition is a statement at the top level that binds one name.
type definition struct{ name, source string }

var (
	topLevelStatement  = regexp.MustCompile(`(?m)^(?:@.*\n)?(?:def |async def |class |import )?(\w+).*\n(?:\n* .*\n)*`)
	preludeDefinitions = definitionsIn(prelude)
)

func definitionsIn(source string) (all []definition) {
	for _, match := range topLevelStatement.FindAllStringSubmatch(source, -1) {
		all = append(all, definition{match[1], match[0]})
	}
	return all
}

// names is a set of identifiers.
type names map[string]bool

func (n names) addFrom(source string) {
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) }) {
		n[word] = true
	}
}

// needed returns the definitions of n, and those that they need in turn.
func (n names) needed(all []definition) (source string) {
	taken := make([]bool, len(all))
	for more := true; more; {
		more = false
		for i, d := range all {
			if n[d.name] && !taken[i] {
				n.addFrom(d.source)
				taken[i], more = true, true
			}
		}
	}
	for i, d := range all {
		if taken[i] {
			source += d.source + "\n"
		}
	}
	return source
}

// loop returns the hot loop. It keeps the integers that it uses from growing without end.
func (s *script) loop(used names) string {
	const (
		handler  = "\nexcept Exception as e:\n    errors.append((i, e, e.__traceback__.tb_lineno))"
		recovery = "\n    a, b, c, x, y = i, -3, 2**40, 0.5, -8.0\n    if len(errors) > 20:\n        break"
	)
	body := s.body.lines()
	if s.recovers {
		body = "\ntry:" + indented(body) + handler + recovery
	}
	for _, name := range words['I'] {
		if used[name] {
			body += strings.ReplaceAll("\nif not -2**140 < $ < 2**140:\n    $ %= 1009", "$", name)
		}
	}
	for _, name := range words['F'] {
		if used[name] {
			body += strings.ReplaceAll("\nif isinstance($, int) and not -2**140 < $ < 2**140:\n    $ %= 1009", "$", name)
		}
	}
	loop := "\n" + s.header + indented(body)
	if s.recovers {
		return loop
	}
	return "\ntry:" + indented(loop) + handler
}

// source returns the script, whose first call makes the loop go round so many times.
func (s *script) source(rounds int) string {
	used := names{}
	used.addFrom(s.body.lines())
	start, shown := "\nj = k = 0\nerrors = []", "a, b, c, x, y, v, i, j, k, errors"
	for _, v := range state {
		if used[v.name] {
			if start += "\n" + v.name + " = " + v.start; v.shown == "" {
				v.shown = v.name
			}
			shown += ", " + v.shown
		}
	}
	if used["G"] || used["observe"] {
		shown += ", G"
	}
	code, calls := start+s.loop(used)+"\nprint("+shown+")", s.calls.lines()
	used.addFrom(code + calls)
	if s.atTopLevel {
		code = calls + code
	} else {
		code = "\ndef run(n, a, b, c, x, y, v):\n    global G, helper" + indented(code) + "\n" + calls
	}
	definitions := used.needed(slices.Concat(preludeDefinitions, definitionsIn(s.functions.String())))
	return fmt.Sprintf("ROUNDS = %d\n%s%s\n", rounds, definitions, code)
}

// shrink makes s smaller for as long as fails stays true.
func (s *script) shrink(fails func() bool) {
	parts := node{fixed, "$$$", []*node{s.body, s.calls, s.functions}}
	parts.shrink(fails)
}
