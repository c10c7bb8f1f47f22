package main

import (
	"math/rand/v2"
	"regexp"
	"strings"
)

// A generator writes one script.
type generator struct {
	*rand.Rand
	// pure restricts expressions to the names that the small functions have.
	pure bool
	// A script keeps to some of the templates, so that those meet more often.
	favourites map[kind][]string
}

var impure = regexp.MustCompile(`\$[FVLXOJfnlekto]|\b(c|d|v|zs|pair|stream|seen|grid|buffer|ints|helper|recurse|closure|heap|queue|counts|table|functions|record|cell|odd|bs|guard|edges)\b`)

// smallFunctions are what the loop can call besides the prelude.
const smallFunctions = `def helper(a, b=3):
    i = 5
    if $c:
        return $i
    return $i

def recurse(i, a):
    b = 2
    if i <= 0:
        return $i
    b = recurse(i - 1, $i)
    return $i

def generate(n, a):
    b = 1
    for i in range(n):
        b = $i
        if $c:
            yield b
        yield $i
`

func generate(seed uint64) *script {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 1)), favourites: map[kind][]string{}}
	for _, k := range []kind{integer, float, number, condition, list, iterable, object, key, text, intLane, smallLane, floatLane, laneTest, statement} {
		all := templates[k]
		// The plainest templates come first.
		g.favourites[k] = append([]string(nil), all[:min(len(all), 6)]...)
		for range 1 + g.IntN(len(all)/2) {
			g.favourites[k] = append(g.favourites[k], g.pick(all))
		}
	}
	// Once a process has mentioned f_locals, all its snapshots keep every variable. Once it
	// has mentioned weakref, objects share no chunks, and a collection clears profiles.
	if seed%batchSize >= batchSize*4/5 {
		g.favourites[statement] = append(g.favourites[statement], "if i % 50 == 49:\n    log.append(pry())", "if i == $T:\n    collect()")
	}

	s := &script{seed: seed, atTopLevel: g.IntN(4) == 0, recovers: g.IntN(2) == 0, calls: &node{kind: block}}
	s.header = g.pick(headers)
	g.pure = true
	s.functions = g.expand(fixed, smallFunctions, 2)
	g.pure = false
	s.body = g.body()
	if s.atTopLevel {
		s.calls.children = []*node{g.expand(fixed, "n, a, b, c, x, y, v = ROUNDS, "+g.pick(arguments), 0)}
		return s
	}
	s.calls.children = []*node{g.expand(statement, "run(ROUNDS, "+g.pick(arguments)+")", 0)}
	for g.IntN(3) == 0 {
		s.calls.children = append(s.calls.children, g.expand(statement, "run($T, "+g.pick(arguments)+")", 0))
	}
	return s
}

// body returns the statements of a hot loop. Most loops are small, because the
// cost of compiling grows faster than the chance of a fault. The large ones are
// there to run out of registers.
func (g *generator) body() *node {
	switch n := g.IntN(100); {
	case n < 2:
		return g.block(2, 5+g.IntN(8))
	case n < 10:
		return g.block(2, 2+g.IntN(3))
	}
	return g.block(1, 1+g.IntN(2))
}

func (g *generator) pick(choices []string) string {
	for {
		if s := choices[g.IntN(len(choices))]; !g.pure || s != "c" && !impure.MatchString(s) {
			return s
		}
	}
}

func (g *generator) block(depth, size int) *node {
	b := &node{kind: block}
	for range size {
		var s *node
		switch n := g.IntN(12); {
		case depth > 0 && n < 3:
			s = g.expand(statement, g.pick(compound), depth-1)
		case depth > 0 && n < 5:
			s = g.expand(statement, g.pick(innerLoops), g.IntN(3))
		default:
			s = g.expand(statement, g.pick(g.favourites[statement]), 1+g.IntN(3))
		}
		b.children = append(b.children, s)
	}
	return b
}

func (g *generator) expression(k kind, depth int) *node {
	if depth <= 0 || g.IntN(4) == 0 {
		return g.expand(k, g.pick(leaves[k]), 0)
	}
	return g.expand(k, g.pick(g.favourites[k]), depth-1)
}

// expand fills in a template, with blocks and expressions of at most the given depth.
func (g *generator) expand(k kind, template string, depth int) *node {
	parts := strings.Split(template, "$")
	n := &node{kind: k, source: parts[0]}
	for _, part := range parts[1:] {
		switch letter := part[0]; {
		case words[letter] != nil:
			word := g.pick(words[letter])
			if word[0] == '-' && letter != 'A' && letter != 'P' {
				word = "(" + word + ")"
			}
			n.source += word
		case kind(letter) == block:
			n.source, n.children = n.source+"$", append(n.children, g.block(depth, 1+g.IntN(3)))
		default:
			n.source, n.children = n.source+"$", append(n.children, g.expression(kind(letter), depth))
		}
		n.source += part[1:]
	}
	return n
}
