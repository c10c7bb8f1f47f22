package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/peterh/liner"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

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

// isPasting reports whether more input came together with the last line. liner
// knows no bracketed paste, and offers no other way to look into its buffer.
func (e *editor) isPasting() bool {
	return (*bufio.Reader)(reflect.ValueOf(e.State).Elem().FieldByName("r").UnsafePointer()).Buffered() > 0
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
