package regex

import (
	"math"

	"github.com/krait-lang/krait/internal/ucd"
)

type opcode uint8

const (
	opMatch      opcode = iota
	opText              // match text
	opChar              // match one character of set
	opGreedy            // match min to max characters of set, giving them back one by one
	opPossessive        // the same, giving none back
	opLazy              // the same, taking them one by one
	opAnchor            // assert what anchor names
	opSplit             // go on at first, and failing that at second
	opJump              // go on at first
	opOpen              // a group starts: store the position in reg
	opClose             // the same at its end
	opReference         // match the text of the group at reg
	opIfUnset           // go on at first if the group at reg has not matched
	opEnterLoop         // clear the count in reg and the last position in reg+1
	opGreedyLoop        // start another round at first, or leave for second
	opLazyLoop          // the same, preferring to leave
	opRound             // count a round, and store where it starts
	opMark              // store the number of choices in reg and the position in reg+1
	opCut               // forget the choices made since the opMark
	opRewind            // return to the position of the opMark
	opBack              // step back min characters
	opFail
)

type instr struct {
	op            opcode
	anchor        byte
	flags         Flags
	first, second int
	reg           int
	min, max      int
	text          string
	set           *charSet
	// starts holds what may come next for a match from here to succeed. It
	// saves the matcher from making, and from resuming, hopeless choices.
	starts byteSet
}

// The registers hold the start and end of each group, then the last group to
// close, then the state of loops and marks.
func (prog *Program) lastGroupRegister() int { return 2 * len(prog.Names) }

type compiler struct {
	*Program
	isBytes bool
}

func (prog *Program) compile(root *node, isBytes bool) {
	prog.registers = prog.lastGroupRegister() + 1
	c := compiler{prog, isBytes}
	c.node(root)
	c.emit(instr{op: opMatch})
	c.findStarts()
	for _, in := range prog.code {
		if in.op != opOpen {
			prog.anchored = in.op == opAnchor && in.anchor == 'A'
			prog.prefix = in.text
			break
		}
	}
}

func (c compiler) emit(in instr) int {
	c.code = append(c.code, in)
	return len(c.code) - 1
}

func (c compiler) newRegisterPair() int {
	c.registers += 2
	return c.registers - 2
}

// isText reports whether n is a character that matches only itself.
func (n *node) isText() bool {
	return n.kind == literalNode && (n.flags&IgnoreCase == 0 || !ucd.Is(n.char, ucd.Cased))
}

// asSet returns the set that n amounts to, or nil.
func (n *node) asSet() *charSet {
	switch {
	case n.kind == setNode:
		return n.set.tabulate()
	case n.kind == literalNode:
		return (&charSet{ranges: [][2]rune{{n.char, n.char}}, flags: n.flags}).tabulate()
	case n.kind == sequenceNode && len(n.subs) == 1:
		return n.subs[0].asSet()
	}
	return nil
}

func (c compiler) node(n *node) {
	switch n.kind {
	case literalNode, setNode:
		c.emit(instr{op: opChar, set: n.asSet()})
	case anchorNode:
		anchor := byte(n.char)
		if anchor == '^' && n.flags&Multiline == 0 {
			anchor = 'A'
		}
		c.emit(instr{op: opAnchor, anchor: anchor, flags: n.flags})
	case sequenceNode:
		c.sequence(n.subs)
	case branchNode:
		c.branch(n.subs)
	case groupNode:
		c.emit(instr{op: opOpen, reg: 2 * n.group})
		c.node(n.subs[0])
		c.emit(instr{op: opClose, reg: 2*n.group + 1})
	case repeatNode:
		c.repeat(n)
	case atomicNode:
		c.atomic(func() { c.node(n.subs[0]) })
	case lookNode:
		c.look(n)
	case referenceNode:
		c.emit(instr{op: opReference, reg: 2 * n.group, flags: n.flags})
	case conditionNode:
		test := c.emit(instr{op: opIfUnset, reg: 2 * n.group})
		c.node(n.subs[0])
		skip := c.emit(instr{op: opJump})
		c.code[test].first = len(c.code)
		c.node(n.subs[1])
		c.code[skip].first = len(c.code)
	}
}

func (c compiler) sequence(items []*node) {
	for len(items) > 0 {
		var text []byte
		for ; len(items) > 0 && items[0].isText(); items = items[1:] {
			text = appendChar(text, items[0].char, c.isBytes)
		}
		if text != nil {
			c.emit(instr{op: opText, text: string(text)})
		} else {
			c.node(items[0])
			items = items[1:]
		}
	}
}

// optional emits body, preceded by a choice between it and what follows.
func (c compiler) optional(lazy bool, body func()) {
	split := c.emit(instr{op: opSplit})
	body()
	c.code[split].first, c.code[split].second = order(lazy, split+1, len(c.code))
}

func order(lazy bool, more, done int) (first, second int) {
	if lazy {
		return done, more
	}
	return more, done
}

func (c compiler) branch(alternatives []*node) {
	var exits []int
	last := len(alternatives) - 1
	for _, alternative := range alternatives[:last] {
		c.optional(false, func() {
			c.node(alternative)
			exits = append(exits, c.emit(instr{op: opJump}))
		})
	}
	c.node(alternatives[last])
	for _, exit := range exits {
		c.code[exit].first = len(c.code)
	}
}

func (c compiler) atomic(body func()) (reg int) {
	reg = c.newRegisterPair()
	c.emit(instr{op: opMark, reg: reg})
	body()
	c.emit(instr{op: opCut, reg: reg})
	return reg
}

func (c compiler) repeat(n *node) {
	if set := n.subs[0].asSet(); set != nil {
		op := opGreedy
		switch n.char {
		case '?':
			op = opLazy
		case '+':
			op = opPossessive
		}
		c.emit(instr{op: op, set: set, min: n.min, max: n.max})
	} else if n.char == '+' {
		c.atomic(func() { c.loop(&node{kind: atomicNode, subs: n.subs}, n.min, n.max, false) })
	} else {
		c.loop(n.subs[0], n.min, n.max, n.char == '?')
	}
}

func (c compiler) loop(body *node, least, most int, lazy bool) {
	oneOrMore := func() {
		top := len(c.code)
		c.node(body)
		first, second := order(lazy, top, len(c.code)+1)
		c.emit(instr{op: opSplit, first: first, second: second})
	}
	// Only a loop with bounds, or whose rounds may be empty, needs registers.
	switch shortest, _ := body.width(); {
	case least == 0 && most == 1:
		c.optional(lazy, func() { c.node(body) })
	case least == 0 && most == unbounded && shortest > 0:
		c.optional(lazy, oneOrMore)
	case least == 1 && most == unbounded && shortest > 0:
		oneOrMore()
	default:
		test := instr{op: opGreedyLoop, reg: c.newRegisterPair(), min: least, max: most}
		if lazy {
			test.op = opLazyLoop
		}
		c.emit(instr{op: opEnterLoop, reg: test.reg})
		top := c.emit(test)
		c.emit(instr{op: opRound, reg: test.reg, min: least})
		c.node(body)
		c.emit(instr{op: opJump, first: top})
		c.code[top].first, c.code[top].second = top+1, len(c.code)
	}
}

func (c compiler) look(n *node) {
	body := func() {
		if n.behind {
			least, most := n.subs[0].width()
			if least > math.MaxUint32 {
				fail(BadPattern, -1, "looks too much behind")
			} else if least != most {
				fail(BadPattern, -1, "look-behind requires fixed-width pattern")
			}
			c.emit(instr{op: opBack, min: least})
		}
		c.node(n.subs[0])
	}
	if n.char == '=' {
		c.emit(instr{op: opRewind, reg: c.atomic(body)})
		return
	}
	// If the body matches, the cut removes the choice to go on without it.
	reg := c.newRegisterPair()
	c.emit(instr{op: opMark, reg: reg})
	c.optional(false, func() {
		body()
		c.emit(instr{op: opCut, reg: reg})
		c.emit(instr{op: opFail})
	})
}

// findStarts fills in each instruction's starts. It begins with sets that are
// too large, so any number of passes is sound; the second sees around loops.
func (c compiler) findStarts() {
	for i := range c.code {
		c.code[i].starts = anyByte
	}
	for range 2 {
		for i := len(c.code) - 2; i >= 0; i-- {
			c.code[i].starts = c.startsOf(&c.code[i], c.code[i+1].starts)
		}
	}
}

func (c compiler) startsOf(in *instr, next byteSet) (starts byteSet) {
	switch in.op {
	case opText:
		starts.add(int(in.text[0]))
		return starts
	case opChar:
		return in.set.firstBytes(c.isBytes)
	case opGreedy, opPossessive, opLazy:
		if in.min > 0 {
			next = byteSet{}
		}
		return next.union(in.set.firstBytes(c.isBytes))
	case opSplit, opGreedyLoop, opLazyLoop:
		return c.code[in.first].starts.union(c.code[in.second].starts)
	case opJump:
		return c.code[in.first].starts
	case opIfUnset:
		return next.union(c.code[in.first].starts)
	case opAnchor, opOpen, opClose, opEnterLoop, opRound, opMark:
		return next
	}
	// A cut has an effect even if the match then fails, and the rest move the position.
	return anyByte
}
