// Package regex compiles and matches regular expressions with Python's syntax
// and rules, which Go's regexp cannot express.
//
// A pattern is parsed into a tree (parse*.go), compiled to a program for a
// backtracking machine (compile.go), and run on UTF-8 text or on bytes
// (match.go). All positions in a subject are byte offsets.
package regex

import "fmt"

// Flags are the options of a pattern, with the values that module re gives them.
type Flags int

// The flags.
const (
	IgnoreCase Flags = 2 << iota
	Locale
	Multiline
	DotAll
	Unicode
	Verbose
	Debug
	ASCII

	alphabets = ASCII | Locale | Unicode
)

// Program is a compiled pattern.
type Program struct {
	Flags Flags // including those given inline
	// Names holds the name of each group, or "". Group 0 is the whole match.
	Names []string
	// Warnings are about syntax whose meaning may change.
	Warnings []string

	code      []instr
	registers int
	prefix    string // what every match starts with
	anchored  bool   // a match can only start at the start of the subject
	idle      *Matcher
}

// ErrorKind says which exception an Error stands for.
type ErrorKind uint8

// The kinds of error.
const (
	BadPattern ErrorKind = iota
	BadFlags
	TooLarge
	TooDeep
	UnknownGroup
)

// Error is a fault in a pattern or a template.
type Error struct {
	Kind    ErrorKind
	Message string
	Pos     int // in characters, or -1
}

func (e *Error) Error() string { return e.Message }

// fail abandons a compilation. The entry points recover the Error.
func fail(kind ErrorKind, pos int, format string, args ...any) {
	panic(&Error{kind, fmt.Sprintf(format, args...), pos})
}

func recoverError(err **Error) {
	if r := recover(); r != nil {
		var ok bool
		if *err, ok = r.(*Error); !ok {
			panic(r)
		}
	}
}

// Compile compiles the text of a str, or the contents of a bytes object.
func Compile(pattern string, isBytes bool, flags Flags) (prog *Program, err *Error) {
	defer recoverError(&err)
	p := newParser(pattern, isBytes, flags)
	root := p.parse()
	prog = &Program{Flags: p.flags, Names: p.names, Warnings: p.warnings}
	prog.compile(root, isBytes)
	return prog, nil
}
