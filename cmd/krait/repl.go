package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/krait-lang/krait/modules/sys"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/syntax"
	"github.com/krait-lang/krait/vm"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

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
	read := s.readPlain
	if isTerminal(os.Stdin) && isTerminal(os.Stdout) {
		editor := s.newEditor()
		defer editor.close()
		read = editor.read
	}
	err := s.runStartupFile(fresh)
	opts := vm.CompileOptions{Mode: syntax.Single, Optimize: s.Optimize}
	for n := 0; ; n++ {
		if err != nil && !py.IsError(err, py.SystemExit) {
			err = t.ReportUncaught(err)
		}
		if err != nil {
			return s.statusOf(err)
		}
		opts.Filename = fmt.Sprintf("<stdin-%d>", n)
		var code *vm.Code
		if code, err = s.readStatement(read, opts); errors.Is(err, io.EOF) {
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
func (s *session) readStatement(read func(prompt string) (string, error), opts vm.CompileOptions) (*vm.Code, error) {
	src, promptName := "", "ps1"
	for {
		_, _ = s.t.Flush("stdout"), s.t.Flush("stderr")
		prompt, err := s.t.Str(s.t.VM.Sys.GetString(promptName).Or(py.EmptyStr.Value()))
		if err != nil {
			prompt = py.EmptyStr
		}
		line, err := read(prompt.S)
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
		if !ended && needsMore(src, strings.TrimSpace(line) == "") {
			continue
		}
		code, err := s.t.Compile(src, opts)
		if err == nil {
			s.rememberSource(code, src)
		}
		return code, err
	}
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

// readPlain reads a line from sys.stdin, where there is no terminal to edit it on.
func (s *session) readPlain(prompt string) (string, error) {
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

// editor reads lines on a terminal, with history and completion.
type editor struct {
	*liner.State
	t           *vm.Thread
	historyFile string
	// Programs run in the terminal's normal mode, and lines are edited in raw mode.
	normal, raw liner.ModeApplier
}

func (s *session) newEditor() *editor {
	e := &editor{t: s.t, historyFile: s.getenv("PYTHON_HISTORY")}
	e.normal, _ = liner.TerminalMode() // standard input is a terminal
	e.State = liner.NewLiner()
	e.raw, _ = liner.TerminalMode()
	_ = e.normal.ApplyMode()
	e.SetCtrlCAborts(true)
	e.SetMultiLineMode(true)
	e.SetTabCompletionStyle(liner.TabPrints)
	e.SetWordCompleter(func(line string, cursor int) (head string, completions []string, tail string) {
		s.t.Unblocked(func() { head, completions, tail = s.complete(line, cursor) })
		return head, completions, tail
	})
	if e.historyFile == "" {
		e.historyFile = filepath.Join(os.Getenv("HOME"), ".krait_history")
	}
	if data, err := os.ReadFile(e.historyFile); err == nil {
		_, _ = e.ReadHistory(strings.NewReader(string(data)))
	}
	return e
}

func (e *editor) read(prompt string) (line string, err error) {
	_ = e.raw.ApplyMode()
	e.t.Blocking(func() { line, err = e.Prompt(prompt) })
	_ = e.normal.ApplyMode()
	switch {
	case errors.Is(err, liner.ErrPromptAborted):
		return "", e.t.Raise(py.KeyboardInterrupt)
	case err != nil:
		return "", io.EOF
	case strings.TrimSpace(line) != "":
		e.AppendHistory(line)
	}
	return line, nil
}

// close saves the history if it can.
func (e *editor) close() {
	var history strings.Builder
	if _, err := e.WriteHistory(&history); err == nil {
		_ = os.WriteFile(e.historyFile, []byte(history.String()), 0o600)
	}
	_ = e.Close()
}

// complete offers the names that could end the dotted name before the cursor, or indents.
func (s *session) complete(line string, cursor int) (head string, completions []string, tail string) {
	before, tail := string([]rune(line)[:cursor]), string([]rune(line)[cursor:])
	head = strings.TrimRightFunc(before, func(r rune) bool { return r == '.' || py.IsIdentifier("_"+string(r)) })
	if head == before {
		return head, []string{"    "}, tail
	}
	names, err := s.t.CallImported("rlcompleter", "_complete", py.String(before[len(head):]), s.globals.Value())
	if err == nil {
		for _, name := range py.Cast[py.List](names).Values() {
			completions = append(completions, py.Cast[py.Str](name).S)
		}
	}
	return head, completions, tail
}
