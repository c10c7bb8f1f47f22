package main

import (
	"errors"
	"fmt"
	"go/format"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A generator builds the output for one source file. It writes "py." before
// every name from package objects, and drops the prefix inside that package.
type generator struct {
	loader    *loader
	file      *file
	objects   *pkg
	table     string   // name of the BuiltinDef array
	rows      []string // its elements
	rowOwners []string // the variable that each belongs to
	init      []string // statements
}

var handlers = map[string]func(*generator, directive) error{
	"type":         (*generator).declareType,
	"module":       (*generator).declareModule,
	"slot":         (*generator).slot,
	"func":         (*generator).function,
	"method":       (*generator).function,
	"classmethod":  (*generator).function,
	"staticmethod": (*generator).function,
	"new":          (*generator).constructor,
	"init":         (*generator).constructor,
	"getter":       (*generator).accessor,
	"member":       (*generator).accessor,
	"setter":       (*generator).accessor,
}

var kinds = map[string]string{
	"func": "FuncKind", "method": "MethodKind", "classmethod": "ClassMethodKind", "staticmethod": "StaticMethodKind",
	"new": "ConstructorKind", "init": "ConstructorKind", "getter": "GetterKind", "member": "MemberKind", "setter": "SetterKind",
}

func generate(l *loader, f *file) ([]byte, error) {
	objects, err := l.importPackage(objectsPath)
	if err != nil {
		return nil, err
	}
	g := &generator{loader: l, file: f, objects: objects, table: tableName(f.path)}
	var errs []error
	for _, d := range f.directives {
		err := fmt.Errorf("%s is not a directive for this kind of declaration", d.verb)
		if onVariable := d.verb == "type" || d.verb == "module"; handlers[d.verb] != nil && onVariable == (d.fn == nil) {
			err = handlers[d.verb](g, d)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", l.fset.Position(d.pos), err))
		}
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}
	text, err := format.Source([]byte(g.source()))
	if err != nil {
		return nil, fmt.Errorf("%s: generated code: %w", f.path, err)
	}
	return text, nil
}

// tableName turns list_sort.go into listSortBuiltins.
func tableName(path string) string {
	words := strings.Split(strings.TrimSuffix(filepath.Base(path), ".go"), "_")
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "") + "Builtins"
}

var (
	objectsPrefix = regexp.MustCompile(`\bpy\.`)
	stringLiteral = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	selector      = regexp.MustCompile(`\b([a-z]\w*)\.[A-Z]`)
	platformFile  = regexp.MustCompile(`_(linux|darwin|windows|amd64|arm64)\.go$`)
)

func (g *generator) source() string {
	for start, end := 0, 0; start < len(g.rows); start = end {
		for end < len(g.rows) && g.rowOwners[end] == g.rowOwners[start] {
			end++
		}
		g.statement("%s.AddBuiltins(%s[%d:%d])", g.rowOwners[start], g.table, start, end)
	}
	body := "func init() {\n" + strings.Join(g.init, "\n") + "\n}\n"
	if g.rows != nil {
		body += fmt.Sprintf("\nvar %s = [...]py.BuiltinDef{\n%s,\n}\n", g.table, strings.Join(g.rows, ",\n"))
	}
	if g.inObjects() {
		body = objectsPrefix.ReplaceAllString(body, "")
	}

	imports := map[string]bool{}
	for _, m := range selector.FindAllStringSubmatch(stringLiteral.ReplaceAllString(body, ""), -1) {
		if path := g.file.importPath(m[1]); m[1] == "py" {
			imports["import py "+strconv.Quote(objectsPath)+"\n"] = true
		} else if m[1] == "math" || m[1] == "cmp" {
			imports["import "+strconv.Quote(m[1])+"\n"] = true
		} else if strings.HasPrefix(path, modulePath) {
			imports["import "+m[1]+" "+strconv.Quote(path)+"\n"] = true
		}
	}
	return fmt.Sprintf("%s\n%spackage %s\n\n%s\n%s", header, g.buildConstraint(), g.file.syntax.Name,
		strings.Join(slices.Sorted(maps.Keys(imports)), ""), body)
}

func (g *generator) buildConstraint() string {
	for _, group := range g.file.syntax.Comments {
		if line := group.List[0].Text; strings.HasPrefix(line, "//go:build ") {
			return line + "\n\n"
		}
	}
	if m := platformFile.FindStringSubmatch(g.file.path); m != nil {
		return "//go:build " + m[1] + "\n\n"
	}
	return ""
}

func (g *generator) inObjects() bool { return g.file.pkg == g.objects }

func (g *generator) statement(format string, args ...any) {
	g.init = append(g.init, fmt.Sprintf(format, args...))
}

func (g *generator) declareType(d directive) error {
	g.statement("py.DeclareType[%s](%s)", g.layoutType(d.text), d.variable)
	return nil
}

// layoutType qualifies the argument of a type directive.
func (g *generator) layoutType(name string) string {
	if _, local := g.file.pkg.typeSpecs[name]; !local && g.objects.typeSpecs[name] != nil {
		return "py." + name
	}
	return name
}

func (g *generator) declareModule(d directive) error {
	g.statement("py.DeclareModule(%s)", d.variable)
	return nil
}

// owner resolves a type or a module, in this package or else in package objects.
func (g *generator) owner(name string, isModule bool) (owner, error) {
	if o, ok := g.file.pkg.findOwner(name, isModule); ok {
		return o, nil
	}
	if o, ok := g.objects.findOwner(name, isModule); ok {
		o.variable = "py." + o.variable
		return o, nil
	}
	return owner{}, fmt.Errorf("no variable declares %q", name)
}

// member resolves "owner.name" and returns the name as Python qualifies it.
func (g *generator) member(dotted string, isModule bool) (o owner, qualified string, err error) {
	name := lastPart(dotted)
	if o, err = g.owner(strings.TrimSuffix(dotted, "."+name), isModule); isModule {
		return o, o.name + "." + name, err
	}
	return o, lastPart(o.name) + "." + name, err
}

func (g *generator) describe(d directive) goSignature {
	return describe(d.fn.Name.Name, d.fn.Recv, d.fn.Type, g.inObjects())
}

// addRow appends a BuiltinDef, whose Func has the given body, and returns its index.
func (g *generator) addRow(o owner, name, verb string, sig pySignature, fn goSignature, body string) int {
	row := fmt.Sprintf("{Name: %q, Kind: py.%s, Typed: %s", name, kinds[verb], fn.value())
	if sig.text != "" {
		var fields []string
		add := func(name string, value any, present bool) {
			if present {
				fields = append(fields, fmt.Sprintf("%s: %#v", name, value))
			}
		}
		var names []string
		for _, p := range sig.named {
			names = append(names, p.name)
		}
		add("Text", sig.text, true)
		add("Params", names, names != nil)
		add("PosOnly", sig.posOnly, sig.posOnly > 0)
		add("Positional", sig.positional, sig.positional > 0)
		add("Required", sig.required(), sig.required() > 0)
		add("VarArgs", true, sig.varArgs)
		add("VarKw", true, sig.varKw)
		row += ",\nSignature: py.Signature{" + strings.Join(fields, ", ") + "}"
	}
	if body != "" {
		row += ",\nFunc: func(t *py.Thread, def *py.BuiltinDef, self py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {\n" + body + "}"
	}
	g.rows, g.rowOwners = append(g.rows, row+"}"), append(g.rowOwners, o.variable)
	return len(g.rows) - 1
}

func (g *generator) function(d directive) error {
	dotted, sig, err := parseSignature(d.text)
	if err != nil {
		return err
	}
	o, name, err := g.member(dotted, d.verb == "func")
	if err != nil {
		return err
	}
	fn := g.describe(d)
	var self []string
	if d.verb == "method" || d.verb == "classmethod" {
		self = []string{selfArgument(fn, "self")}
	}
	body, err := g.wrapper(sig, fn, self, "py.Value")
	g.addRow(o, name, d.verb, sig, fn, body)
	return err
}

// constructor fills the New or the Init slot.
func (g *generator) constructor(d directive) error {
	typeName, sig, err := parseSignature(d.text)
	if err != nil {
		return err
	}
	o, err := g.owner(typeName, false)
	if err != nil {
		return err
	}
	fn := g.describe(d)
	slot, first, self, result, results, class := "New", "typ *py.Type", "typ", "py.Value", "(py.Value, error)", "typ"
	if d.verb == "init" {
		slot, first, self, result, results, class = "Init", "self py.Value", selfArgument(fn, "self"), "", "error", "self.Type()"
	}
	body, err := g.wrapper(sig, fn, []string{self}, result)
	row := g.addRow(o, lastPart(o.name), d.verb, sig, fn, "")
	if strings.Contains(body, "def.") {
		body = fmt.Sprintf("def := &%s[%d]\n%s", g.table, row, body)
	}
	if !sig.takesKeywords() {
		body = fmt.Sprintf("if kwnames != nil {\nargs, kwnames = %s.%sArgs(%s, args, kwnames)\n}\n%s", class, slot, o.variable, body)
	}
	g.statement("%s.%s = func(t *py.Thread, %s, args []py.Value, kwnames *py.Tuple) %s {\n%s}", o.variable, slot, first, results, body)
	return err
}

func (g *generator) accessor(d directive) error {
	o, name, err := g.member(d.text, false)
	if err != nil {
		return err
	}
	fn := g.describe(d)
	args, prologue := []string{selfArgument(fn, "self")}, ""
	if d.verb == "setter" && len(fn.params) == 2 {
		args = append(args, "args[0]")
		if fn.params[1] != "py.Value" {
			value, err := g.convert(fn.params[1], "args[0]", 0, "")
			if err != nil {
				return err
			}
			args[1], prologue = "v", "c := def.Assign(t, args[0])\nv := "+value+"\n"+checkConversions("py.Value")
		}
	}
	if len(args) != len(fn.params) {
		return fmt.Errorf("%s has the wrong number of parameters for a %s", fn.name, d.verb)
	}
	epilogue, err := returnStatement(fn, fn.call(args), "py.Value")
	g.addRow(o, name, d.verb, pySignature{}, fn, prologue+epilogue)
	return err
}
