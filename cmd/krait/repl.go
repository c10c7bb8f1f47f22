package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/krait-lang/krait/modules/sys"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
	"github.com/krait-lang/krait/vm"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

type lineSource interface {
	read(prompt string) (string, error)
	isPasting() bool
}

// interact runs the prompt until end of input or SystemExit, and returns the exit status.
func (s *session) interact(fresh bool) int {
	t := s.t
	if fresh && !s.Quiet {
		fmt.Fprintf(os.Stderr, "Python %s (krait)\nType \"help\" for more information.\n", sys.Version)
	}
	for name, prompt := range map[string]string{"ps1": ">>> ", "ps2": "... "} {
		if t.VM.Sys.GetString(name).IsZero() {
			t.VM.Sys.SetString(name, py.String(prompt))
		}
	}
	var input lineSource = plainInput{s}
	if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
		editor := s.newEditor()
		defer editor.close()
		input = editor
	}
	err := s.runStartupFile(fresh)
	opts := vm.CompileOptions{Mode: syntax.Exec, Optimize: s.Optimize}
	for n := 0; ; n++ {
		if err != nil && !py.IsError(err, py.SystemExit) {
			err = t.ReportUncaught(err)
		}
		if err != nil {
			return s.statusOf(err)
		}
		opts.Filename = fmt.Sprintf("<stdin-%d>", n)
		var code *vm.Code
		if code, err = s.readStatement(input, opts); errors.Is(err, io.EOF) {
			fmt.Fprintln(os.Stderr)
			return 0
		} else if err == nil {
			opts.Flags = code.Flags
			err = s.exec(code)
		}
	}
}

func (s *session) runStartupFile(fresh bool) error {
	path := s.getenv("PYTHONSTARTUP")
	if !fresh || path == "" {
		return nil
	}
	code, err := s.t.LoadSource(path)
	if err != nil {
		return err
	}
	return s.exec(code)
}

// readStatement reads lines until they make a statement. A compound one ends at an empty line.
func (s *session) readStatement(input lineSource, opts vm.CompileOptions) (*vm.Code, error) {
	src, promptName := "", "ps1"
	for {
		_, _ = s.t.Flush("stdout"), s.t.Flush("stderr")
		prompt, err := s.t.Str(s.t.VM.Sys.GetString(promptName).Or(py.EmptyStr.Value()))
		if err != nil {
			prompt = py.EmptyStr
		}
		line, err := input.read(prompt.S)
		ended := errors.Is(err, io.EOF) && src != ""
		if err != nil && !ended {
			return nil, err
		}
		if text := strings.TrimSpace(line); src == "" && (text == "" || text[0] == '#') {
			continue
		} else if src == "" && (text == "exit" || text == "quit") && s.globals.GetString(text).IsZero() {
			line = text + "()"
		}
		src, promptName = src+line+"\n", "ps2"
		if !ended && needsMore(src, strings.TrimSpace(line) == "" && !input.isPasting()) {
			continue
		}
		return s.compileStatements(src, opts)
	}
}

// compileStatements is like compiling in mode "single", but pasted text may hold several statements.
func (s *session) compileStatements(src string, opts vm.CompileOptions) (*vm.Code, error) {
	root, err := s.t.Parse(src, opts)
	if err != nil {
		return nil, err
	}
	code, err := s.t.CompileTree(&syntax.Interactive{Body: root.(*syntax.Module).Body}, opts)
	if err == nil {
		s.rememberSource(code, src)
	}
	return code, err
}

// needsMore reports whether the prompt should read another line of src.
func needsMore(src string, lastLineBlank bool) bool {
	root, _, err := syntax.Parse("<stdin>", src, syntax.Exec)
	if e := (*syntax.Error)(nil); errors.As(err, &e) {
		return e.Incomplete && (!lastLineBlank || e.Kind != syntax.IndentationError)
	}
	for _, stmt := range root.(*syntax.Module).Body {
		switch stmt.(type) {
		case *syntax.If, *syntax.While, *syntax.For, *syntax.AsyncFor, *syntax.With, *syntax.AsyncWith, *syntax.Try, *syntax.TryStar,
			*syntax.Match, *syntax.FunctionDef, *syntax.AsyncFunctionDef, *syntax.ClassDef:
			return !lastLineBlank
		}
	}
	return false
}

// plainInput reads from sys.stdin, where there is no terminal to edit lines on.
type plainInput struct{ *session }

func (plainInput) isPasting() bool { return false }

func (s plainInput) read(prompt string) (string, error) {
	s.t.WriteStderr(prompt)
	line, err := s.t.CallMethod(s.t.VM.Sys.GetString("__stdin__").Or(py.None), py.Intern("readline"))
	if err != nil && py.IsError(err, py.KeyboardInterrupt) {
		return "", err
	}
	if err != nil || line.Type() != py.StrType || py.Cast[py.Str](line).N == 0 {
		return "", io.EOF
	}
	return strings.TrimSuffix(py.Cast[py.Str](line).S, "\n"), nil
}
