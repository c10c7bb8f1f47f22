package main

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	modulePath  = "github.com/krait-lang/krait"
	objectsPath = modulePath + "/objects"
)

// A loader parses packages of the module on demand.
type loader struct {
	root     string
	fset     *token.FileSet
	packages map[string]*pkg
}

// A pkg is what the generator knows of one package.
type pkg struct {
	files     []*file
	generated []string // paths of existing output
	owners    []owner
	typeSpecs map[string]ast.Expr
}

type file struct {
	pkg        *pkg
	path       string
	syntax     *ast.File
	directives []directive
}

// An owner is a variable that holds a Type or a ModuleDef.
type owner struct {
	variable string
	name     string // the Name in its literal
	base     string // the Base in its literal
	layout   string // the argument of its type directive
	isModule bool
}

// A directive is one //krait:verb line and the declaration below it.
type directive struct {
	pos        token.Pos
	verb, text string
	fn         *ast.FuncDecl
	variable   string
}

func newLoader() (*loader, error) {
	dir, err := os.Getwd()
	for ; err == nil; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return &loader{root: dir, fset: token.NewFileSet(), packages: map[string]*pkg{}}, nil
		}
		if dir == filepath.Dir(dir) {
			err = errors.New("not inside a Go module")
		}
	}
	return nil, err
}

func (l *loader) importPackage(importPath string) (*pkg, error) {
	return l.load(filepath.Join(l.root, strings.TrimPrefix(importPath, modulePath)))
}

func (l *loader) load(dir string) (*pkg, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if p := l.packages[dir]; p != nil {
		return p, nil
	}
	paths, err := filepath.Glob(filepath.Join(dir, "*.go"))
	if err != nil {
		return nil, err
	}
	p := &pkg{typeSpecs: map[string]ast.Expr{}}
	for _, path := range paths {
		src, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if strings.HasSuffix(path, "_gen.go") || strings.HasSuffix(path, "_test.go") {
			if bytes.Contains(src, []byte(header)) {
				p.generated = append(p.generated, path)
			}
			continue
		}
		syntax, err := parser.ParseFile(l.fset, path, src, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		f := &file{pkg: p, path: path, syntax: syntax}
		f.scan()
		p.files = append(p.files, f)
	}
	l.packages[dir] = p
	return p, nil
}

func (f *file) scan() {
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			for _, d := range directivesIn(decl.Doc) {
				d.fn = decl
				f.directives = append(f.directives, d)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					f.pkg.typeSpecs[spec.Name.Name] = spec.Type
				case *ast.ValueSpec:
					f.scanVariable(spec, append(directivesIn(decl.Doc), directivesIn(spec.Doc)...))
				}
			}
		}
	}
}

// scanVariable records a type or a module. A directive on a group of variables
// applies to each of them.
func (f *file) scanVariable(spec *ast.ValueSpec, directives []directive) {
	if len(spec.Values) != 1 {
		return
	}
	address, ok := spec.Values[0].(*ast.UnaryExpr)
	if !ok {
		return
	}
	lit, ok := address.X.(*ast.CompositeLit)
	if !ok {
		return
	}
	kind := strings.TrimPrefix(types.ExprString(lit.Type), "py.")
	if kind != "Type" && kind != "ModuleDef" {
		return
	}
	o := owner{variable: spec.Names[0].Name, base: fieldOf(lit, "Base"), isModule: kind == "ModuleDef"}
	o.name, _ = strconv.Unquote(fieldOf(lit, "Name"))
	for _, d := range directives {
		d.variable, o.layout = o.variable, d.text
		f.directives = append(f.directives, d)
	}
	f.pkg.owners = append(f.pkg.owners, o)
}

func fieldOf(lit *ast.CompositeLit, name string) string {
	for _, e := range lit.Elts {
		if kv, ok := e.(*ast.KeyValueExpr); ok && types.ExprString(kv.Key) == name {
			return types.ExprString(kv.Value)
		}
	}
	return ""
}

func directivesIn(doc *ast.CommentGroup) []directive {
	if doc == nil {
		return nil
	}
	var list []directive
	for _, c := range doc.List {
		if rest, ok := strings.CutPrefix(c.Text, "//krait:"); ok {
			verb, text, _ := strings.Cut(rest, " ")
			list = append(list, directive{pos: c.Pos(), verb: verb, text: strings.TrimSpace(text)})
		}
	}
	return list
}

// importPath returns the path of the package that f imports under name.
func (f *file) importPath(name string) string {
	for _, spec := range f.syntax.Imports {
		p, _ := strconv.Unquote(spec.Path.Value)
		if spec.Name != nil && spec.Name.Name == name || spec.Name == nil && path.Base(p) == name {
			return p
		}
	}
	return ""
}

// findOwner resolves the name that a directive uses for a type or a module: its
// Name, the last part of that, or its variable.
func (p *pkg) findOwner(name string, isModule bool) (owner, bool) {
	for _, o := range p.owners {
		if o.isModule == isModule && (o.variable == name || o.name == name || lastPart(o.name) == name) {
			return o, true
		}
	}
	return owner{}, false
}

// typesLaidOutAs returns the variables of the most general types whose instances are the named struct.
func (p *pkg) typesLaidOutAs(layout string) []string {
	has := map[string]bool{}
	for _, o := range p.owners {
		has[o.variable] = o.layout == layout && !o.isModule
	}
	var roots []string
	for _, o := range p.owners {
		if has[o.variable] && !has[o.base] {
			roots = append(roots, o.variable)
		}
	}
	if roots == nil {
		return []string{layout + "Type"}
	}
	return roots
}

func lastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }
