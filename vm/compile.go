package vm

import (
	"errors"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/compiler"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
)

// CompileOptions are the arguments of compile, apart from the source.
type CompileOptions struct {
	Filename string
	Mode     syntax.Mode
	// Flags holds the future flags and the PyCF_ flags of module ast.
	Flags    bc.CodeFlags
	Optimize int
}

// AllowIncompleteInput is the flag that makes source that more lines could
// complete raise _IncompleteInputError.
const AllowIncompleteInput bc.CodeFlags = 0x4000

const (
	dontImplyDedent    = 0x200
	allowTopLevelAwait = 0x2000
)

// DecodeSource returns the text of a source file.
func (t *Thread) DecodeSource(filename string, data []byte) (string, error) {
	src, err := syntax.DecodeWith(filename, data, func(encoding string, b []byte) (string, error) {
		s, err := t.Decode(b, encoding, "strict")
		if err != nil {
			return "", errors.New(t.text(t.ExceptionOf(err).Value()))
		}
		return s.S, nil
	})
	return src, t.syntaxError(err, 0)
}

// Compile compiles source text.
func (t *Thread) Compile(src string, opts CompileOptions) (*Code, error) {
	root, err := t.Parse(src, opts)
	if err != nil {
		return nil, err
	}
	return t.CompileTree(root, opts)
}

// Limits on what CompileAgain remembers.
const (
	maxSnippets    = 256
	maxSnippetSize = 4096
)

// A snippet is all that decides the result of compiling a short text.
type snippet struct {
	src          string
	opts         CompileOptions
	maxIntDigits int
}

// CompileAgain is Compile for eval and exec, which loops often give the same text.
// The code object may be shared. Text that draws a warning is compiled each time.
func (t *Thread) CompileAgain(src string, opts CompileOptions) (*Code, error) {
	vm, key := t.VM, snippet{src, opts, t.Interp.MaxStrDigits}
	if code := vm.snippets[key]; code != nil {
		return code, nil
	}
	warnings := vm.syntaxWarnings
	code, err := t.Compile(src, opts)
	if err == nil && vm.syntaxWarnings == warnings && len(src) <= maxSnippetSize {
		if vm.snippets == nil || len(vm.snippets) == maxSnippets {
			vm.snippets = make(map[snippet]*Code, len(vm.snippets))
		}
		vm.snippets[key] = code
	}
	return code, err
}

// Parse parses source text and issues its warnings.
func (t *Thread) Parse(src string, opts CompileOptions) (syntax.Root, error) {
	root, warnings, err := syntax.Options{
		MaxIntDigits:    t.Interp.MaxStrDigits,
		DontImplyDedent: opts.Flags&dontImplyDedent != 0,
		BarryAsFLUFL:    opts.Flags&bc.FutureBarry != 0,
	}.Parse(opts.Filename, src, opts.Mode)
	for _, w := range warnings {
		if err := t.syntaxWarning(opts.Filename, w); err != nil {
			return nil, err
		}
	}
	if err = t.syntaxError(err, opts.Flags); py.IsError(err, py.SyntaxError) {
		// traceback needs all the source to tell whether a keyword is misspelt.
		_ = t.SetAttr(t.ExceptionOf(err).Value(), py.Intern("_metadata"), py.NewTuple(py.Int(0), py.Int(0), py.String(src)).Value())
	}
	return root, err
}

// CompileTree compiles a syntax tree. As in CPython, an error at this stage has
// offsets in bytes, and quotes its line only if the source is in a file.
func (t *Thread) CompileTree(root syntax.Root, opts CompileOptions) (*Code, error) {
	compiled, err := compiler.Compile(root, compiler.Options{
		Filename: opts.Filename, Optimize: opts.Optimize, Flags: opts.Flags,
		TopLevelAwait:   opts.Flags&allowTopLevelAwait != 0,
		OmitAnnotations: IsEmbedded(opts.Filename),
		Repr:            func(c any) string { return t.Show(t.Constant(c)) },
		Warn:            func(w syntax.Warning) error { return t.syntaxWarning(opts.Filename, w) },
	})
	if e, ok := err.(*syntax.Error); ok {
		data, _ := t.VM.ReadFile(e.Filename) // without a file there is no line
		text, _ := t.DecodeSource(e.Filename, data)
		e.Text = syntax.SourceLine(text, e.Line)
	}
	if err != nil {
		return nil, t.syntaxError(err, 0)
	}
	return t.Admit(compiled)
}

// Admit returns the code object of newly compiled or unmarshalled code, after
// turning on whatever lazy machinery the code shows that it may use.
func (t *Thread) Admit(compiled *bc.Code) (*Code, error) {
	return NewCode(compiled), t.prepareFor(usesOf(compiled))
}

func usesOf(compiled *bc.Code) int {
	if IsEmbedded(compiled.Filename) {
		return 0
	}
	return mentions(compiled)
}

func (t *Thread) prepareFor(uses int) error {
	if uses&usesLocals != 0 {
		t.Interp.LocalsObservable.Trip()
	}
	if uses&usesWeakRefs != 0 {
		t.Interp.UsesWeakRefs = true
		py.ExpectMortals()
	}
	if uses&usesImportlib != 0 {
		return t.InstallImportlib()
	}
	return nil
}

const (
	usesLocals = 1 << iota
	usesImportlib
	usesWeakRefs
)

func useOf(name string) int {
	switch name {
	case "f_locals", "tb_frame", "capture_locals", "getargvalues":
		return usesLocals
	case "__spec__", "__loader__", "meta_path", "path_hooks", "path_importer_cache":
		return usesImportlib
	case "weakref", "_weakref", "_weakrefset":
		return usesWeakRefs
	}
	return 0
}

// mentions returns the uses that the names and strings in a constant stand for.
func mentions(constant any) (uses int) {
	switch c := constant.(type) {
	case string:
		return useOf(c)
	case bc.Tuple:
		for _, item := range c {
			uses |= mentions(item)
		}
	case *bc.Code:
		for _, name := range c.Expand().Names {
			uses |= useOf(name)
		}
		for _, shape := range c.Shapes {
			for _, name := range shape.Names {
				uses |= useOf(name)
			}
		}
		uses |= mentions(bc.Tuple(c.Consts))
	}
	return uses
}

func (t *Thread) syntaxWarning(filename string, w syntax.Warning) error {
	t.VM.syntaxWarnings++
	if t.VM.isBorrowed(filename) {
		return nil // it was written for an older Python, and is not the user's to mend
	}
	warn, err := t.ImportAttr("warnings", "warn_explicit")
	if err == nil {
		_, err = t.Call(warn, py.String(w.Msg), py.SyntaxWarning.Value(), py.String(filename), py.Int(w.Line))
	}
	if err != nil && py.IsError(err, py.SyntaxWarning) {
		return t.syntaxError(w.AsError, 0)
	}
	return err
}

// syntaxError converts an error of the parser or the compiler.
func (t *Thread) syntaxError(err error, flags bc.CodeFlags) error {
	e, ok := err.(*syntax.Error)
	if !ok {
		return err
	}
	typ, msg := py.SyntaxError, e.Msg
	switch {
	case e.Kind == syntax.MemoryError:
		return t.Raise(py.MemoryError, py.String(msg))
	case e.Kind == syntax.RecursionError:
		return t.Raise(py.RecursionError, py.String(msg))
	case e.Incomplete && flags&AllowIncompleteInput != 0:
		typ, msg = py.IncompleteInputError, "incomplete input"
	case e.Kind == syntax.IndentationError:
		typ = py.IndentationError
	case e.Kind == syntax.TabError:
		typ = py.TabError
	}
	if e.Line == 0 && e.Filename == "" {
		return t.Raise(typ, py.String(msg))
	}
	details := py.NewTuple(py.String(e.Filename), py.Int(e.Line), py.Int(e.Offset), py.None, py.None, py.None)
	if e.Text != "" {
		details.Items()[3] = py.String(e.Text)
	}
	if e.EndLine != 0 {
		details.Items()[4], details.Items()[5] = py.Int(e.EndLine), py.Int(e.EndOffset)
	}
	return t.Raise(typ, py.String(msg), details.Value())
}
