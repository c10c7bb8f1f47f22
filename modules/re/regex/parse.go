package regex

import (
	"slices"
	"strconv"
	"strings"

	py "github.com/krait-lang/krait/objects"
)

type nodeKind uint8

const (
	literalNode   nodeKind = iota // char
	setNode                       // set
	anchorNode                    // char is one of ^ $ A Z b B
	sequenceNode                  // subs
	branchNode                    // subs
	groupNode                     // subs[0], captured as group
	repeatNode                    // subs[0], min to max times; char is 0, ? (lazy) or + (possessive)
	atomicNode                    // subs[0]
	lookNode                      // subs[0]; char is = or !, and behind gives the direction
	referenceNode                 // group
	conditionNode                 // subs[0] if group has matched, else subs[1]
)

const (
	unbounded = 1<<32 - 1
	maxDepth  = 1000
)

type node struct {
	kind     nodeKind
	behind   bool
	char     rune
	flags    Flags
	set      *charSet
	subs     []*node
	group    int
	min, max int
}

type parser struct {
	text    []rune
	pos     int
	isBytes bool
	flags   Flags // those in force
	depth   int

	names  []string
	groups []*node // nil while a group is open
	// outsideLookbehind counts the groups before the current look-behind, or is 0.
	outsideLookbehind int
	conditions        [][2]int // the groups that conditions name, and where
	warnings          []string
}

func newParser(pattern string, isBytes bool, flags Flags) *parser {
	p := &parser{isBytes: isBytes, flags: flags, names: []string{""}, groups: []*node{nil}}
	if isBytes {
		pattern = py.Latin1Str([]byte(pattern)).S
	}
	for _, r := range py.Runes(pattern) {
		p.text = append(p.text, r)
	}
	return p
}

func (p *parser) failAt(pos int, format string, args ...any) { fail(BadPattern, pos, format, args...) }

const end = -1

func (p *parser) peek() rune {
	if p.pos == len(p.text) {
		return end
	}
	return p.text[p.pos]
}

func (p *parser) accept(r rune) bool {
	if p.peek() != r {
		return false
	}
	p.pos++
	return true
}

// next consumes a character, which the message is about if there is none.
func (p *parser) next(message string) rune {
	if p.peek() == end {
		p.failAt(p.pos, "%s", message)
	}
	p.pos++
	return p.text[p.pos-1]
}

// since returns the text that has been consumed from start on.
func (p *parser) since(start int) string {
	var b []byte
	for _, r := range p.text[start:p.pos] {
		b = py.AppendRune(b, r)
	}
	return string(b)
}

// run consumes at most limit of the given characters.
func (p *parser) run(chars string, limit int) string {
	start := p.pos
	for p.pos-start < limit && strings.ContainsRune(chars, p.peek()) {
		p.pos++
	}
	return p.since(start)
}

func (p *parser) parse() *node {
	root := p.alternation()
	switch alphabet := p.flags & alphabets; {
	case !p.isBytes && alphabet&Locale != 0:
		fail(BadFlags, -1, "cannot use LOCALE flag with a str pattern")
	case p.isBytes && alphabet&Unicode != 0:
		fail(BadFlags, -1, "cannot use UNICODE flag with a bytes pattern")
	case alphabet == ASCII|Unicode:
		fail(BadFlags, -1, "ASCII and UNICODE flags are incompatible")
	case alphabet == ASCII|Locale:
		fail(BadFlags, -1, "ASCII and LOCALE flags are incompatible")
	case p.peek() != end:
		p.failAt(p.pos, "unbalanced parenthesis")
	}
	for _, c := range p.conditions {
		if c[0] >= len(p.groups) {
			p.failAt(c[1], "invalid group reference %d", c[0])
		}
	}
	p.flags = p.effectiveFlags()
	return root
}

// effectiveFlags adds the default alphabet.
func (p *parser) effectiveFlags() Flags {
	if !p.isBytes && p.flags&ASCII == 0 {
		return p.flags | Unicode
	}
	return p.flags
}

func (p *parser) alternation() *node {
	n := p.sequence(p.depth == 0)
	if p.peek() != '|' {
		return n
	}
	n = &node{kind: branchNode, subs: []*node{n}}
	for p.accept('|') {
		n.subs = append(n.subs, p.sequence(false))
	}
	return n
}

// sequence parses one alternative. Global flags may start the first.
func (p *parser) sequence(first bool) *node {
	if p.depth++; p.depth > maxDepth {
		fail(TooDeep, -1, "maximum recursion depth exceeded")
	}
	var items []*node
	for c := p.peek(); c != end && c != '|' && c != ')'; c = p.peek() {
		start := p.pos
		p.pos++
		switch verbose := p.flags&Verbose != 0; {
		case verbose && strings.ContainsRune(" \t\n\r\v\f", c):
		case verbose && c == '#':
			p.skipComment('\n')
		case c == '(':
			if n := p.group(start, first && len(items) == 0); n != nil {
				items = append(items, n)
			}
		default:
			if least, most, ok := p.quantifier(c); ok {
				p.repeatLast(items, start, least, most)
			} else {
				items = append(items, p.atom(c, start))
			}
		}
	}
	p.depth--
	return &node{kind: sequenceNode, subs: items}
}

// skipComment consumes text up to and including terminator, and reports whether that came.
func (p *parser) skipComment(terminator rune) bool {
	for p.peek() != end {
		if p.accept(terminator) {
			return true
		} else if p.pos++; p.text[p.pos-1] == '\\' {
			p.escaped()
		}
	}
	return false
}

func (p *parser) atom(c rune, start int) *node {
	flags := p.effectiveFlags()
	switch c {
	case '^', '$':
		return &node{kind: anchorNode, char: c, flags: flags}
	case '.':
		set := &charSet{negated: true}
		if flags&DotAll == 0 {
			set.ranges = [][2]rune{{'\n', '\n'}}
		}
		return &node{kind: setNode, set: set}
	case '[':
		return &node{kind: setNode, set: p.set(start)}
	case '\\':
		return p.escape(start)
	}
	return &node{kind: literalNode, char: c, flags: flags}
}

// quantifier parses the repetition that c starts, if it does.
func (p *parser) quantifier(c rune) (least, most int, ok bool) {
	switch c {
	case '*':
		return 0, unbounded, true
	case '+':
		return 1, unbounded, true
	case '?':
		return 0, 1, true
	}
	if c != '{' || p.peek() == '}' {
		return 0, 0, false
	}
	start := p.pos
	low := p.run(digits, len(p.text))
	high := low
	if p.accept(',') {
		high = p.run(digits, len(p.text))
	}
	if !p.accept('}') {
		p.pos = start
		return 0, 0, false
	}
	if least, most = count(low, 0), count(high, unbounded); most < least {
		p.failAt(start, "min repeat greater than max repeat")
	}
	return least, most, true
}

func count(text string, omitted int) int {
	if text == "" {
		return omitted
	}
	n, err := strconv.Atoi(text)
	if err != nil || n >= unbounded {
		fail(TooLarge, -1, "the repetition number is too large")
	}
	return n
}

func (p *parser) repeatLast(items []*node, start, least, most int) {
	last := len(items) - 1
	if last < 0 || items[last].kind == anchorNode {
		p.failAt(start, "nothing to repeat")
	} else if items[last].kind == repeatNode {
		p.failAt(start, "multiple repeat")
	}
	n := &node{kind: repeatNode, subs: []*node{items[last]}, min: least, max: most}
	if p.accept('?') || p.accept('+') {
		n.char = p.text[p.pos-1]
	}
	items[last] = n
}

// body parses the rest of the group that opened at start.
func (p *parser) body(start int) []*node {
	n := p.alternation()
	p.close(start)
	return []*node{n}
}

func (p *parser) close(start int) {
	if !p.accept(')') {
		p.failAt(start, "missing ), unterminated subpattern")
	}
}

const unexpectedEnd = "unexpected end of pattern"

// group parses what follows "(". It returns nil for a comment or global flags.
func (p *parser) group(start int, first bool) *node {
	if !p.accept('?') {
		return p.capture(start, "")
	}
	switch c := p.next(unexpectedEnd); {
	case c == ':':
		return p.body(start)[0]
	case c == '>':
		return &node{kind: atomicNode, subs: p.body(start)}
	case c == '=' || c == '!':
		return &node{kind: lookNode, char: c, subs: p.body(start)}
	case c == '<' && (p.accept('=') || p.accept('!')):
		n, outside := &node{kind: lookNode, behind: true, char: p.text[p.pos-1]}, p.outsideLookbehind
		if outside == 0 {
			p.outsideLookbehind = len(p.groups)
		}
		n.subs, p.outsideLookbehind = p.body(start), outside
		return n
	case c == 'P' && p.accept('<'):
		return p.capture(start, p.identifier(p.name('>', "group name")))
	case c == 'P' && p.accept('='):
		name, at := p.name(')', "group name")
		return p.reference(p.namedGroup(name, at), at)
	case c == 'P' || c == '<':
		p.next(unexpectedEnd)
	case c == '#':
		if !p.skipComment(')') {
			p.failAt(start, "missing ), unterminated comment")
		}
		return nil
	case c == '(':
		return p.condition(start)
	case c == '-' || flagOf(c) != 0:
		p.pos--
		return p.flagGroup(start, first)
	case c == '\\':
		p.escaped()
	}
	p.failAt(start+1, "unknown extension %s", p.since(start+1))
	return nil
}

// name consumes the text up to terminator, and returns it with its position.
func (p *parser) name(terminator rune, what string) (string, int) {
	start := p.pos
	for p.peek() != end && p.peek() != terminator {
		p.pos++
	}
	name := p.since(start)
	if name == "" {
		p.failAt(start, "missing %s", what)
	} else if !p.accept(terminator) {
		p.failAt(start, "missing %c, unterminated name", terminator)
	}
	return name, start
}

func (p *parser) identifier(name string, at int) string {
	if !py.IsIdentifier(name) || p.isBytes && !py.IsASCII(name) {
		quoted := py.QuoteStr(name)
		if p.isBytes {
			quoted = py.EscapeNonASCII(quoted)
		}
		p.failAt(at, "bad character in group name %s", quoted)
	}
	return name
}

func (p *parser) namedGroup(name string, at int) int {
	group := slices.Index(p.names, p.identifier(name, at))
	if group < 0 {
		p.failAt(at, "unknown group name %s", py.QuoteStr(name))
	}
	return group
}

func (p *parser) capture(start int, name string) *node {
	n := &node{kind: groupNode, group: len(p.groups)}
	if name != "" && slices.Contains(p.names, name) {
		p.failAt(start+len("(?P<"), "redefinition of group name %s as group %d; was group %d", py.QuoteStr(name), n.group, slices.Index(p.names, name))
	}
	p.names, p.groups = append(p.names, name), append(p.groups, nil)
	n.subs = p.body(start)
	p.groups[n.group] = n
	return n
}

func (p *parser) reference(group, at int) *node {
	if p.groups[group] == nil {
		p.failAt(at, "cannot refer to an open group")
	}
	p.checkLookbehind(group)
	n := &node{kind: referenceNode, group: group, flags: p.effectiveFlags()}
	n.min, n.max = p.groups[group].width()
	return n
}

func (p *parser) checkLookbehind(group int) {
	switch {
	case p.outsideLookbehind == 0:
	case group >= len(p.groups) || p.groups[group] == nil:
		p.failAt(p.pos, "cannot refer to an open group")
	case group >= p.outsideLookbehind:
		p.failAt(p.pos, "cannot refer to group defined in the same lookbehind subpattern")
	}
}

// groupNumber returns the number that name spells, if it is made of digits.
func (p *parser) groupNumber(name string, at int) (int, bool) {
	if strings.Trim(name, digits) != "" {
		return 0, false
	}
	group, err := strconv.Atoi(name)
	if err != nil {
		p.failAt(at, "invalid group reference %s", name)
	}
	return group, true
}

func (p *parser) condition(start int) *node {
	name, at := p.name(')', "group name")
	group, isNumber := p.groupNumber(name, at)
	if !isNumber {
		group = p.namedGroup(name, at)
	} else if group == 0 {
		p.failAt(at, "bad group number")
	}
	p.conditions = append(p.conditions, [2]int{group, at})
	p.checkLookbehind(group)
	n := &node{kind: conditionNode, group: group, subs: []*node{p.sequence(false), {kind: sequenceNode}}}
	if p.accept('|') {
		if n.subs[1] = p.sequence(false); p.peek() == '|' {
			p.failAt(p.pos, "conditional backref with more than two branches")
		}
	}
	p.close(start)
	return n
}

// width returns the least and the most characters that n matches.
func (n *node) width() (least, most int) {
	const limit = 1 << 62
	switch n.kind {
	case literalNode, setNode:
		return 1, 1
	case anchorNode, lookNode:
		return 0, 0
	case referenceNode:
		return n.min, n.max
	case repeatNode:
		least, most = n.subs[0].width()
		times := func(a, b int) int { return min(a, limit/max(1, b)) * b }
		return times(least, n.min), times(most, n.max)
	case branchNode, conditionNode:
		least = limit
		for _, sub := range n.subs {
			low, high := sub.width()
			least, most = min(least, low), max(most, high)
		}
		return least, most
	}
	for _, sub := range n.subs {
		low, high := sub.width()
		least, most = least+min(low, limit-least), most+min(high, limit-most)
	}
	return least, most
}
