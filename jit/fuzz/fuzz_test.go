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
		source := generate(seed).String()
		_, err := compiler.CompileSource(syntax.Exec, compiler.Options{Filename: "script.py", Source: source})
		assert.NoError(t, err, source)
		assert.Equal(t, source, generate(seed).String())
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	leaf := func(source string) *node { return &node{kind: integer, source: source} }
	sum := &node{integer, "($ + $)", []*node{leaf("a"), {integer, "($ // $)", []*node{leaf("b"), leaf("c")}}}}
	body := &node{kind: block, children: []*node{{statement, "x = $", []*node{sum}}, {kind: statement, source: "y = 2"}}}
	script := &node{fixed, "def f():$", []*node{{kind: block, children: []*node{{statement, "if a:$", []*node{body}}}}}}
	script.shrink(func() bool { return strings.Contains(script.String(), "//") })
	assert.Equal(t, "def f():\n    x = (b // c)", script.String())
}
