package objects

// Str is a Python str.
type Str struct {
	Header
	// S is the text in UTF-8, with a lone surrogate encoded like any other
	// three-byte code point.
	S string
	// N is the number of code points. The text is ASCII if N == len(S).
	N int
}

// StrType is str.
var StrType = &Type{Name: "str", Flags: Subclassable | MatchSelf}

// Bytes is the layout of bytes and of bytearray.
type Bytes struct {
	Header
	B []byte
}
