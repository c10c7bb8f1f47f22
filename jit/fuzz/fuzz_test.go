package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/krait-lang/krait/compiler"
	"github.com/krait-lang/krait/syntax"
)

func TestScriptsCompile(t *testing.T) {
	for seed := range uint64(100) {
		source := generate(seed).source(10)
		_, err := compiler.CompileSource(syntax.Exec, compiler.Options{Filename: "script.py", Source: source})
		assert.NoError(t, err, source)
		assert.Equal(t, source, generate(seed).source(10))
	}
}

func TestScriptsDefineOnlyWhatTheyUse(t *testing.T) {
	s := generate(0)
	s.body = &node{kind: block, children: []*node{{kind: statement, source: "a = points[0].n"}}}
	source := s.source(10)
	assert.Contains(t, source, "class Derived(Point):")
	assert.Contains(t, source, "class Point:")
	assert.NotContains(t, source, "class Guard")
	assert.NotContains(t, source, "def helper")
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	leaf := func(source string) *node { return &node{kind: integer, source: source} }
	sum := &node{integer, "($ + $)", []*node{leaf("a"), {integer, "($ // $)", []*node{leaf("b"), leaf("c")}}}}
	body := &node{kind: block, children: []*node{{statement, "x = $", []*node{sum}}, {kind: statement, source: "y = 2"}}}
	script := &node{fixed, "def f():$", []*node{{kind: block, children: []*node{{statement, "if a:$", []*node{body}}}}}}
	script.shrink(func() bool { return strings.Contains(script.String(), "//") })
	assert.Equal(t, "def f():\n    x = (b // c)", script.String())
}
