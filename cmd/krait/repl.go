package main

import (
	"os"

	"golang.org/x/term"

	py "github.com/krait-lang/krait/objects"
)

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

// interact runs the prompt.
func (s *session) interact(banner bool) int {
	_, err := s.t.CallImported("_repl", "interact", s.globals.Value(), py.Bool(banner && !s.Quiet))
	return s.statusOf(err)
}
