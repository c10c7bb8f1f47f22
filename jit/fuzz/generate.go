package main

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"strings"
)

//go:embed case.py.tmpl
var prelude string

const (
	imports    = "import array, bisect, cmath, operator, collections, functools, heapq, itertools, math, random, sys, types\n"
	stateNames = "xs, ys, fs, zs, grid, buffer, ints, floats, d, seen, counts, queue, heap, points, p, q, pair, s, log, stream, closure, guard, us, vs, gs, hs"

	// The loop survives a few exceptions, and keeps its integers from growing without end.
	loop = stateNames + ` = state()
j = k = errors = 0
for i in range(n):$
print(a, b, c, x, y, v, i, j, k, G, errors, xs, ys, fs, zs, grid, buffer, ints, floats)
print(d, sorted(map(repr, seen)), dict(counts), queue, heap, points, p, q, pair, s, next(stream), closure(0), guard.count)
print(len(log), log[:3], int.from_bytes(repr((log, us, vs, gs, hs)).encode()) % 2305843009213693921)`
	guarded = `try:$
except Exception as e:
    log.append((i, repr(e), e.__traceback__.tb_lineno))
    errors += 1
    a, b, c, x, y = i, -3, 2**40, 0.5, -8.0
    if errors > 20:
        break`
	clamp = "if not -2**140 < a < 2**140 or not -2**140 < b < 2**140 or not -2**140 < c < 2**140:\n    a, b, c = a % 1009, b % 1013, c % 1019"
)

// A generator writes one case: a script with some small functions and a hot loop.
type generator struct {
	*rand.Rand
	// pure restricts expressions to the names that the small functions have.
	pure bool
	// A case keeps to some of the templates, so that those meet more often.
	favourites map[kind][]string
}

var impure = regexp.MustCompile(`\$[FVLXOJfnlekto]|\b(c|d|v|zs|pair|stream|seen|grid|buffer|ints|helper|recurse|closure|heap|queue|counts)\b`)

func generate(seed uint64) *node {
	g := generator{Rand: rand.New(rand.NewPCG(seed, 1)), favourites: map[kind][]string{}}
	for _, k := range []kind{integer, float, number, condition, list, iterable, object, key, text, intLane, floatLane, laneTest, statement} {
		all := templates[k]
		// The plainest templates come first.
		g.favourites[k] = append([]string(nil), all[:min(len(all), 6)]...)
		for range 1 + g.IntN(len(all)/2) {
			g.favourites[k] = append(g.favourites[k], g.pick(all))
		}
	}

	g.pure = true
	helpers := g.expand(fixed, `def helper(a, b=3):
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
        yield $i`, 2)
	g.pure = false

	attempt := &node{fixed, guarded, []*node{g.block(2, 1+g.IntN(12))}}
	body := &node{fixed, loop, []*node{{kind: block, children: []*node{attempt, {kind: statement, source: clamp}}}}}
	arguments := "$S, $S, $S, $R, $R, $S"
	if g.IntN(4) == 0 {
		start := g.expand(fixed, "n, a, b, c, x, y, v = 420, "+arguments, 0)
		return &node{fixed, imports + prelude + "\n$\n\n$\n$\n", []*node{helpers, start, body}}
	}
	calls := &node{kind: block}
	for _, call := range []string{"420, " + arguments, "90, $B, $S, $B, $R, $R, $R", "$T, $S, $B, $S, $S, $R, $W"} {
		calls.children = append(calls.children, g.expand(statement, "run("+call+")", 0))
	}
	return &node{fixed, imports + prelude + "\n$\n\ndef run(n, a, b, c, x, y, v):\n    global G, helper$\n\nif True:$\n", []*node{
		helpers, {kind: block, children: []*node{body}}, calls,
	}}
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
		if depth > 0 && g.IntN(3) == 0 {
			b.children = append(b.children, g.expand(statement, g.pick(compound), depth-1))
		} else {
			b.children = append(b.children, g.expand(statement, g.pick(g.favourites[statement]), 1+g.IntN(3)))
		}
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
