// Package compiler translates syntax trees to register bytecode.
//
// It makes three passes, each linear in the size of the tree, which it never
// changes:
//
//   - The binder (bind*.go) visits each node once, builds the tree of scopes,
//     and reports misplaced constructs and suspicious code. Then scope.resolve
//     decides how each name is reached.
//   - A unit generates the code of each scope that has a frame of its own.
//     Temporaries are allocated like a stack, and every read of a variable that
//     might be unbound gets a CheckBound.
//   - The assembler (assemble.go) drops the checks that flow analysis proves
//     needless, removes dead code, shortens jumps and builds the tables.
//
// The first error is kept and the pass goes on, so no pass returns errors.
package compiler

import (
	"fmt"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

// Options are the arguments of Python's compile, less the source.
type Options struct {
	Filename string
	Source   string // quoted in errors; may be empty

	// Optimize is 1 to drop assertions, and 2 to drop docstrings too.
	Optimize int

	// OmitAnnotations compiles as if nothing were annotated. It suits code whose
	// annotations serve a type checker alone and name things it never imports.
	OmitAnnotations bool

	// Flags holds the future features inherited from the calling code.
	Flags bc.CodeFlags

	// TopLevelAwait lets a module await, which makes its code a coroutine.
	TopLevelAwait bool

	// Repr returns the repr of a constant, for annotations that are kept as text.
	// The default, bytecode.ConstString, quotes strings as Go does.
	Repr func(constant any) string

	// Warn, if set, receives each SyntaxWarning. An error ends the compilation.
	Warn func(syntax.Warning) error
}

// A compilation is the state that the passes share.
type compilation struct {
	Options
	interactive bool  // expression statements at the top level are printed
	futureEnd   int   // how many statements, up to the last future import, lead the module
	err         error // the first error

	scopes   map[scopeKey]*scope
	variable map[*syntax.BinOp]bool // long chains known not to be constant

	conditionals map[*syntax.AnnAssign]int // the index of each conditional annotation
}

// CompileSource parses and compiles opts.Source.
func CompileSource(mode syntax.Mode, opts Options) (*bc.Code, error) {
	root, warnings, err := syntax.Parse(opts.Filename, opts.Source, mode)
	if opts.Warn != nil {
		for _, w := range warnings {
			if err := opts.Warn(w); err != nil {
				return nil, err
			}
		}
	}
	if err != nil {
		return nil, err
	}
	return Compile(root, opts)
}

// Compile compiles a tree. The error is a *syntax.Error, or came from opts.Warn.
func Compile(root syntax.Root, opts Options) (*bc.Code, error) {
	c := &compilation{Options: opts, scopes: map[scopeKey]*scope{}}
	c.Flags &= bc.FutureAnnotations | bc.FutureBarry
	if c.Repr == nil {
		c.Repr = bc.ConstString
	}
	var body []syntax.Stmt
	switch root := root.(type) {
	case *syntax.Module:
		body = root.Body
	case *syntax.Interactive:
		body, c.interactive = root.Body, true
	}
	c.readFutures(body)

	top := newScope(moduleScope, "<module>", nil)
	top.line = 1
	b := binder{compilation: c, scope: top}
	expression, isEval := root.(*syntax.Expression)
	if isEval {
		b.expr(expression.Body)
	} else {
		b.module(body)
	}
	if c.err == nil {
		top.resolve(c)
	}
	if c.err != nil {
		return nil, c.err
	}

	u := newUnit(c, top)
	if isEval {
		u.emit(expression.Body.Pos(), bc.Return, u.operand(expression.Body), 0, 0)
	} else {
		u.moduleBody(body)
	}
	if c.err != nil {
		return nil, c.err
	}
	return u.assemble(), nil
}

func (c *compilation) errorf(at syntax.Span, format string, args ...any) {
	if c.err == nil {
		c.err = syntax.ErrorAt(c.Filename, c.Source, at, fmt.Sprintf(format, args...))
	}
}

func (c *compilation) warnf(at syntax.Span, format string, args ...any) {
	if c.err == nil && c.Warn != nil {
		msg := fmt.Sprintf(format, args...)
		c.err = c.Warn(syntax.Warning{Msg: msg, Line: int(at.Line), AsError: syntax.ErrorAt(c.Filename, c.Source, at, msg)})
	}
}

// readFutures applies the future imports that lead a module.
func (c *compilation) readFutures(body []syntax.Stmt) {
	if _, ok := docstring(body); ok {
		c.futureEnd++
	}
	for ; c.futureEnd < len(body); c.futureEnd++ {
		s, ok := body[c.futureEnd].(*syntax.ImportFrom)
		if !ok || !isFutureImport(s) {
			return
		}
		for _, feature := range s.Names {
			switch feature.Name {
			case "annotations":
				c.Flags |= bc.FutureAnnotations
			case "barry_as_FLUFL":
				c.Flags |= bc.FutureBarry
			case "nested_scopes", "generators", "division", "absolute_import", "with_statement",
				"print_function", "unicode_literals", "generator_stop":
			case "braces":
				c.errorf(feature.Span, "not a chance")
			default:
				c.errorf(feature.Span, "future feature %s is not defined", feature.Name)
			}
		}
	}
}

func isFutureImport(s *syntax.ImportFrom) bool { return s.Level == 0 && s.Module == "__future__" }

// stringAnnotations reports whether annotations are kept as their source text.
func (c *compilation) stringAnnotations() bool { return c.Flags&bc.FutureAnnotations != 0 }
