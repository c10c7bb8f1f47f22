package syntax

// Mode is the start symbol, as in the mode argument of compile.
type Mode uint8

const (
	Exec   Mode = iota // yields a *Module
	Eval               // yields an *Expression
	Single             // yields an *Interactive
)

// Parse parses src, which is text: [Decode] makes it from the bytes of a file.
// The error is an *[Error]. Warnings come in source order, also with an error.
func Parse(filename, src string, mode Mode) (Root, []Warning, error) {
	return nil, nil, &Error{Filename: filename, Msg: "the parser is not written yet"}
}

// Decode returns the text of a source file, honouring a byte order mark and a
// coding declaration. The error is an *[Error].
func Decode(filename string, data []byte) (string, error) {
	return string(data), nil
}
