// Package opt optimises a graph. Like package ir it knows nothing of Python, and
// it reads no memory but the graph's, so it may run on any goroutine.
//
// Two rules keep the passes sound. A value without effects may move to wherever
// its arguments are available, so a check that is found to be redundant leaves
// behind a token that is no earlier than the reason for its redundancy. And a
// check may be made sooner than it was asked for, at the head of a loop, only if
// Options.MayHoist agrees: it can fail there although the loop would not have.
package opt

import "github.com/krait-lang/krait/jit/ir"

// Options holds what the passes need to know beyond the graph.
type Options struct {
	// MayHoist reports whether checks with this origin may move out of loops.
	MayHoist func(origin int32) bool
	// Lengths are the alias classes that hold the number of items in some memory.
	Lengths ir.ClassSet
	// VectorWords is the size of the machine's vectors, or 0 to use none.
	VectorWords int
	// KeepPolls leaves a poll in every loop, so that a sampler can tell them apart.
	KeepPolls bool
	// Skip names passes to leave out.
	Skip map[string]bool
	// After, if set, is called after each pass.
	After func(pass string, g *ir.Graph)
}

type pass struct {
	name  string
	run   func(*ir.Graph, *Options)
	needs needs
}

type needs uint8

const (
	loops needs = 1 << iota // the pass is pointless without them
	// liveCode passes are misled by unused instructions. Removing those means reading
	// every snapshot, so the others do without.
	liveCode
)

// Forwarding a load can make an address invariant, and hoisting a load can make
// others redundant, so those passes run twice.
var pipeline = []pass{
	{"blocks", simplifyBlocks, liveCode},
	{"number", numberValues, 0},
	{"hoist", hoistInvariants, loops},
	{"memory", forwardMemory, 0},
	{"number", numberValues, 0},
	{"hoist", hoistBoldly, loops},
	{"memory", forwardMemory, loops},
	{"number", numberValues, loops},
	{"ranges", useRanges, 0},
	{"floats", retypeFloats, liveCode},
	{"number", numberValues, 0},
	{"blocks", simplifyBlocks, liveCode},
	{"select", convertBranches, 0},
	{"vector", vectorise, loops},
	{"sink", sinkToCold, liveCode},
}

// Optimize runs every pass on g. It may leave unused instructions.
func Optimize(g *ir.Graph, o *Options) {
	if o.After != nil {
		o.After("build", g)
	}
	for _, p := range pipeline {
		if o.Skip[p.name] || p.needs&loops != 0 && len(g.Analyze().Loops) == 0 {
			continue
		}
		if p.needs&liveCode != 0 {
			g.Clean()
		} else {
			g.RemoveCopies()
		}
		p.run(g, o)
		if o.After != nil {
			o.After(p.name, g)
		}
	}
}

// resolveArgs makes v's arguments name values rather than copies of them.
func resolveArgs(v *ir.Value) {
	for i, a := range v.Args {
		v.Args[i] = a.Resolve()
	}
}
