package main

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"
)

// A pySignature is a parsed Python parameter list.
type pySignature struct {
	text                string
	params              []pyParam // in order, with *args and **kwargs
	named               []pyParam
	posOnly, positional int
	varArgs, varKw      bool
}

type pyParam struct {
	name  string // with its stars
	value string // the default; "?" for none that Python can spell
}

// paramPattern matches one parameter, whose default may hold quoted or bracketed commas.
var paramPattern = regexp.MustCompile(`(?:[^,'"(]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\([^)]*\))+`)

// parseSignature splits "list.pop(index=-1, /)" into the name and the parameters.
func parseSignature(text string) (string, pySignature, error) {
	name, list, ok := strings.Cut(text, "(")
	if !ok || !strings.HasSuffix(list, ")") {
		return "", pySignature{}, fmt.Errorf("%q has no parameter list", text)
	}
	s := pySignature{text: strings.TrimSuffix(list, ")")}
	keywordOnly := false
	for _, part := range paramPattern.FindAllString(s.text, -1) {
		var p pyParam
		p.name, p.value, _ = strings.Cut(strings.TrimSpace(part), "=")
		switch {
		case p.name == "/":
			s.posOnly = s.positional
			continue
		case p.name == "*":
			keywordOnly = true
			continue
		case strings.HasPrefix(p.name, "**"):
			s.varKw = true
		case strings.HasPrefix(p.name, "*"):
			s.varArgs, keywordOnly = true, true
		default:
			s.named = append(s.named, p)
			if !keywordOnly {
				s.positional++
			}
		}
		s.params = append(s.params, p)
	}
	return name, s, nil
}

// required returns a bit for each named parameter without a default.
func (s pySignature) required() (mask uint64) {
	for i, p := range s.named {
		if p.value == "" {
			mask |= 1 << i
		}
	}
	return mask
}

// fixed reports whether the only valid call passes every parameter by position.
func (s pySignature) fixed() bool {
	return s.posOnly == len(s.params) && s.required() == 1<<s.posOnly-1
}

func (s pySignature) takesKeywords() bool { return s.varKw || len(s.named) > s.posOnly }

// A goSignature describes a Go function. Types from package objects are spelled
// "py.T", also inside that package.
type goSignature struct {
	name        string
	hasReceiver bool
	hasThread   bool
	params      []string // with the receiver, without the thread
	names       []string // of params
	variadic    bool
	result      string // "" if there is only an error, or nothing
	fails       bool
}

var exportedName = regexp.MustCompile(`^((?:\*|\[\]|\.\.\.)*)([A-Za-z]\w*)$`)

// qualify spells a type that is written inside package objects as it is outside.
func qualify(typ string) string {
	if m := exportedName.FindStringSubmatch(typ); m != nil && types.Universe.Lookup(m[2]) == nil {
		return m[1] + "py." + m[2]
	}
	return typ
}

func describe(name string, receiver *ast.FieldList, fn *ast.FuncType, inObjects bool) goSignature {
	s := goSignature{name: name, hasReceiver: receiver != nil}
	each := func(list *ast.FieldList, f func(name, typ string)) {
		if list == nil {
			return
		}
		for _, field := range list.List {
			typ := types.ExprString(field.Type)
			if inObjects {
				typ = qualify(typ)
			}
			if field.Names == nil {
				f("_", typ)
			}
			for _, n := range field.Names {
				f(n.Name, typ)
			}
		}
	}
	param := func(name, typ string) {
		if rest, ok := strings.CutPrefix(typ, "..."); ok {
			typ, s.variadic = "[]"+rest, true
		}
		if typ == "*py.Thread" {
			s.hasThread = true
		} else {
			s.params, s.names = append(s.params, typ), append(s.names, name)
		}
	}
	each(receiver, param)
	if s.hasThread { // a method of Thread is a function whose first parameter is the thread
		s.name, s.hasReceiver = "(*py.Thread)."+name, false
	}
	each(fn.Params, param)
	each(fn.Results, func(_, typ string) {
		if typ == "error" {
			s.fails = true
		} else {
			s.result = typ
		}
	})
	return s
}

// value returns the function as a Go expression.
func (s goSignature) value() string {
	if s.hasReceiver {
		return fmt.Sprintf("(%s).%s", s.params[0], s.name)
	}
	return s.name
}

// call returns the expression that calls the function.
func (s goSignature) call(args []string) string {
	name := s.name
	if s.hasReceiver {
		name, args = args[0]+"."+name, args[1:]
	}
	if s.hasThread {
		args = append([]string{"t"}, args...)
	}
	list := strings.Join(args, ", ")
	if s.variadic {
		list += "..."
	}
	return name + "(" + list + ")"
}

func (s goSignature) sameType(o goSignature) bool {
	return !s.hasReceiver && s.hasThread == o.hasThread && slices.Equal(s.params, o.params) && s.result == o.result && s.fails == o.fails
}
