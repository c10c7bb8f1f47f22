package compiler

import (
	"strings"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/syntax"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope      // a def or a lambda
	comprehensionScope // a comprehension or a generator expression
	annotationScope    // annotations, type parameters, or a value that is evaluated lazily
)

// A scope is a namespace of the source. Each has a code object, except that a
// list, set or dict comprehension runs in the frame of the scope around it.
type scope struct {
	kind     scopeKind
	name     string
	what     string // for messages: "list comprehension", "an annotation", ...
	line     int32
	parent   *scope
	frame    *scope // the scope whose frame this one runs in: itself, unless it is inlined
	children []*scope

	symbols map[string]*symbol
	order   []*symbol // by first appearance, so parameters lead
	free    []*symbol // variables of outer frames that this frame needs

	class       *scope          // the class whose namespace an annotation scope can see
	private     string          // the class name that private names are mangled with
	onlyMangles map[string]bool // if set, the only names to mangle: a class's type parameters

	args                 *syntax.Arguments
	isAsyncDef           bool
	generator, coroutine bool

	annotations []annotation // what an __annotate__ function returns

	// Module and class bodies.
	hasAnnotations bool            // even ones that are never stored
	attributes     map[string]bool // __static_attributes__
	implicit       map[string]*symbol

	code *bc.Code // once compiled; a finally clause may ask for it again
}

// A scopeKey identifies a scope by the node that introduces it.
type scopeKey struct {
	node any
	role scopeRole
}

type scopeRole uint8

const (
	bodyRole scopeRole = iota
	annotateRole
	typeParamsRole
	boundRole
	defaultRole
)

// The names that the compiler itself binds.
const (
	classCell       = "__class__"
	classDictCell   = "__classdict__"
	conditionalCell = "__conditional_annotations__"
	typeParamsVar   = ".type_params"
	iteratorParam   = ".0"
)

type symbolFlags uint16

const (
	used symbolFlags = 1 << iota
	assigned
	imported
	parameter
	typeParameter
	annotated
	declaredGlobal
	declaredNonlocal
	deleted
	iterationVariable
	walrusTarget // may change while an expression is being evaluated

	bound = assigned | imported | parameter | annotated
)

// A symbol is a name as one scope uses it.
type symbol struct {
	name     string
	flags    symbolFlags
	scope    *scope
	declared syntax.Span // its global or nonlocal statement

	// variable is the symbol that owns the register: this one, or one of an
	// enclosing scope. It is nil for a name that lives in a mapping.
	variable *symbol

	captured bool  // another frame uses this variable, so it is a cell
	reg      int32 // this variable's register in its own frame
}

func newScope(kind scopeKind, name string, parent *scope) *scope {
	s := &scope{kind: kind, name: name, parent: parent, symbols: map[string]*symbol{}}
	s.frame = s
	if parent != nil {
		s.private, s.onlyMangles = parent.private, parent.onlyMangles
	}
	return s
}

// hasVariables reports whether the names that s binds are registers, rather
// than keys of a mapping.
func (s *scope) hasVariables() bool { return s.kind >= functionScope }

// mangle applies the renaming of private names inside classes.
func (s *scope) mangle(name string) string {
	if s.private == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") ||
		strings.Contains(name, ".") || s.onlyMangles != nil && !s.onlyMangles[name] {
		return name
	}
	class := strings.TrimLeft(s.private, "_")
	if class == "" {
		return name
	}
	return "_" + class + name
}

// symbol returns the entry for a mangled name, adding it if need be.
func (s *scope) symbol(name string) *symbol {
	sym := s.symbols[name]
	if sym == nil {
		sym = &symbol{name: name, scope: s}
		s.symbols[name] = sym
		s.order = append(s.order, sym)
	}
	return sym
}

// flagsOf returns what s has done so far with a mangled name.
func (s *scope) flagsOf(name string) symbolFlags {
	if sym := s.symbols[name]; sym != nil {
		return sym.flags
	}
	return 0
}

// binds reports whether a mangled name is local to s.
func (s *scope) binds(name string) bool {
	flags := s.flagsOf(name)
	return flags&bound != 0 && flags&(declaredGlobal|declaredNonlocal) == 0
}

// resolve finds the variable behind each symbol of s and its descendants.
func (s *scope) resolve(c *compilation) {
	for _, sym := range s.order {
		switch {
		case sym.flags&declaredGlobal != 0:
			if sym.flags&declaredNonlocal != 0 {
				c.errorf(sym.declared, "name '%s' is nonlocal and global", sym.name)
			}
		case sym.flags&declaredNonlocal != 0:
			s.resolveNonlocal(c, sym)
		case sym.flags&bound != 0:
			if s.hasVariables() {
				sym.variable = sym
			}
		case s.class != nil && sym.name != classDictCell && sym.name != conditionalCell &&
			(s.class.binds(sym.name) || s.class.flagsOf(sym.name)&declaredGlobal != 0):
			// The class hides any variable of an enclosing function.
		default:
			s.capture(sym)
		}
	}
	for _, child := range s.children {
		child.resolve(c)
	}
}

func (s *scope) resolveNonlocal(c *compilation, sym *symbol) {
	s.capture(sym)
	switch {
	case s.kind == moduleScope:
		c.errorf(sym.declared, "nonlocal declaration not allowed at module level")
	case sym.variable == nil:
		c.errorf(sym.declared, "no binding for nonlocal '%s' found", sym.name)
	case sym.variable.flags&typeParameter != 0:
		c.errorf(sym.declared, "nonlocal binding not allowed for type parameter '%s'", sym.name)
	default:
		sym.variable.flags |= sym.flags & walrusTarget
	}
}

// capture links sym to the variable of an enclosing scope, if there is one, and
// threads that variable through the closures of the frames in between.
func (s *scope) capture(sym *symbol) {
	v := s.enclosingVariable(sym.name)
	if v == nil {
		return
	}
	sym.variable = v
	for f := s.frame; f != v.scope.frame; f = f.parent.frame {
		v.captured = true
		f.free = append(f.free, v)
	}
}

func (s *scope) enclosingVariable(name string) *symbol {
	for outer := s.parent; outer != nil; outer = outer.parent {
		switch {
		case outer.kind == classScope:
			// A comprehension in the class body itself runs before these cells are filled.
			if s.frame != outer && (name == classCell || name == classDictCell || name == conditionalCell) {
				return outer.implicitCell(name)
			}
		case outer.kind == moduleScope, outer.flagsOf(name)&declaredGlobal != 0:
			return nil
		case outer.binds(name):
			return outer.symbols[name]
		}
	}
	return nil
}

// implicitCell returns one of the cells that a class offers to the scopes in it.
func (s *scope) implicitCell(name string) *symbol {
	if s.implicit[name] == nil {
		if s.implicit == nil {
			s.implicit = map[string]*symbol{}
		}
		s.implicit[name] = &symbol{name: name, scope: s, flags: assigned, captured: true}
	}
	return s.implicit[name]
}

// qualName returns __qualname__.
func (s *scope) qualName() string {
	if s.parent == nil {
		return s.name
	}
	outer := s.parent.frame
	if outer.kind == annotationScope {
		outer = outer.parent.frame
	}
	isDefinition := s.kind == functionScope || s.kind == classScope
	switch {
	case outer.kind == moduleScope, isDefinition && outer.flagsOf(outer.mangle(s.name))&declaredGlobal != 0:
		return s.name
	case outer.kind == functionScope, outer.kind == annotationScope:
		return outer.qualName() + ".<locals>." + s.name
	}
	return outer.qualName() + "." + s.name
}

// flags returns the code flags that follow from the scope.
func (s *scope) flags() bc.CodeFlags {
	var flags bc.CodeFlags
	switch {
	case s.generator && s.coroutine:
		flags = bc.AsyncGenerator
	case s.generator:
		flags = bc.Generator
	case s.coroutine:
		flags = bc.Coroutine
	}
	if !s.hasVariables() {
		return flags
	}
	flags |= bc.Optimized | bc.NewLocals
	for outer := s.parent; outer != nil; outer = outer.parent {
		if outer.hasVariables() {
			flags |= bc.Nested
		}
	}
	if s.parent.kind == classScope && s.kind != annotationScope {
		flags |= bc.Method
	}
	if s.args != nil && s.args.Vararg != nil {
		flags |= bc.VarArgs
	}
	if s.args != nil && s.args.Kwarg != nil {
		flags |= bc.VarKeywords
	}
	return flags
}
