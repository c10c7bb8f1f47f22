package main

import (
	"slices"
	"strings"
)

// A kind is what a piece of a program stands for. An expression's kind is the
// type that it usually has.
type kind byte

const (
	integer   kind = 'i'
	float     kind = 'f'
	number    kind = 'n'
	condition kind = 'c'
	list      kind = 'l'
	iterable  kind = 'e'
	object    kind = 'o'
	key       kind = 'k'
	text      kind = 't'
	intLane   kind = 'u' // these four are of the sort that vectors can compute
	smallLane kind = 'w'
	floatLane kind = 'g'
	laneTest  kind = 'v'
	statement kind = 's'
	block     kind = 'b'
	fixed     kind = 'x' // text that shrinking leaves alone
)

// A node is a piece of source in which each "$" stands for the next child. A block
// has no source of its own, and puts each child on an indented line.
type node struct {
	kind     kind
	source   string
	children []*node
}

func (n *node) String() string {
	if n.kind == block {
		return indented(n.lines())
	}
	var b strings.Builder
	for i, part := range strings.Split(n.source, "$") {
		if i > 0 {
			b.WriteString(n.children[i-1].String())
		}
		b.WriteString(part)
	}
	return b.String()
}

// lines returns the statements of a block, each after a line break.
func (n *node) lines() string {
	if len(n.children) == 0 {
		return "\npass"
	}
	var b strings.Builder
	for _, c := range n.children {
		b.WriteString("\n" + c.String())
	}
	return b.String()
}

func indented(lines string) string { return strings.ReplaceAll(lines, "\n", "\n    ") }

var simplest = map[kind]string{
	integer: "1", float: "1.5", number: "1", condition: "True", iterable: "range(3)", key: "1",
	intLane: "1", floatLane: "1.5", laneTest: "True", text: "'a'",
}

// shrink makes n smaller for as long as fails stays true.
func (n *node) shrink(fails func() bool) {
	for size := len(n.String()) + 1; len(n.String()) < size; {
		size = len(n.String())
		n.dropStatements(fails)
		n.simplifyExpressions(fails)
	}
}

// try replaces n, and keeps the change if fails stays true.
func (n *node) try(replacement node, fails func() bool) bool {
	old := *n
	if *n = replacement; fails() {
		return true
	}
	*n = old
	return false
}

func (n *node) dropStatements(fails func() bool) {
	for i := len(n.children) - 1; i >= 0; i-- {
		c := n.children[i]
		replace := func(with ...*node) bool {
			return n.try(node{kind: block, children: slices.Concat(n.children[:i], with, n.children[i+1:])}, fails)
		}
		if n.kind == block && c.kind == statement && (replace() ||
			slices.ContainsFunc(c.children, func(body *node) bool { return body.kind == block && replace(body.children...) })) {
			continue
		}
		c.dropStatements(fails)
	}
}

func (n *node) simplifyExpressions(fails func() bool) {
	if s := simplest[n.kind]; s != "" && len(n.children) > 0 {
		if n.try(node{kind: n.kind, source: s}, fails) {
			return
		}
		for _, c := range n.children {
			if simplest[c.kind] != "" && n.try(*c, fails) {
				break
			}
		}
	}
	for _, c := range n.children {
		c.simplifyExpressions(fails)
	}
}
