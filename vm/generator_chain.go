package vm

import (
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// Generators that delegate to one another with yield from or await form a chain.
// When its innermost one, the leaf, yields, only the outermost one, the root, is
// suspended. The others stay linked and marked Running, so that resuming the root
// goes straight to the leaf, however deep that is.
//
// Code that is handed a generator calls settle before it trusts the state.

// GeneratorLinkOffset locates a pointer that is nil unless the generator is in a chain.
const GeneratorLinkOffset = unsafe.Offsetof(Generator{}.link)

// canChain reports whether g may be in a chain. A chain is a cycle of pointers,
// which Go does not finalise, and keeps no handled exceptions.
func (g *Generator) canChain() bool { return !g.finalizable && !g.Proc.Code.needsClosing() }

// pushDelegate resumes g for the YieldFrom of parent.
func (t *Thread) pushDelegate(parent, g *Generator, v py.Value) error {
	if !parent.canChain() || !g.canChain() {
		return t.pushResumed(g, v)
	}
	g.settle()
	err := t.pushResumed(g, v)
	if err == nil {
		if g.link, g.level = parent, parent.level+1; parent.level > 0 {
			g.link = parent.link
		}
	}
	return err
}

// suspendChain suspends the root of leaf, whose frame is innermost, and returns it.
func (t *Thread) suspendChain(leaf *Generator) *Generator {
	root := leaf.link
	leaf.State, root.link = Running, leaf
	t.Frame = &root.Frame
	t.Depth -= int(leaf.level)
	t.Suspend(root)
	return root
}

// pushChain undoes suspendChain, and returns the leaf.
func (t *Thread) pushChain(root *Generator) *Generator {
	leaf := root.link
	root.link = nil
	t.PushGenerator(root)
	t.Frame = &leaf.Frame
	t.Depth += int(leaf.level)
	return leaf
}

// settle suspends, one by one, the generators of any suspended chain that g is in.
func (g *Generator) settle() {
	if g.link == nil {
		return
	}
	root := g
	if g.level > 0 {
		root = g.link
	}
	if root.State != Suspended {
		return
	}
	for g = root.link; g != root; {
		parent := g.Back.Gen
		g.State, g.Back, g.link, g.level = Suspended, nil, nil, 0
		g = parent
	}
	root.link = nil
}
