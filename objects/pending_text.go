package objects

// MemoryViewType is memoryview.
var MemoryViewType = &Type{Name: "memoryview"}

// StrIterType is the type of a SeqIter over a str.
var StrIterType = &Type{Name: "str_iterator"}

// BytesIterType is the type of a SeqIter over bytes.
var BytesIterType = &Type{Name: "bytes_iterator"}

// ByteArrayIterType is the type of a SeqIter over a bytearray.
var ByteArrayIterType = &Type{Name: "bytearray_iterator"}

// AsBytes returns the memory of a bytes-like object, without copying.
func (t *Thread) AsBytes(v Value) ([]byte, error) { panic("pending") }

// Format returns format(v, spec). spec may be nil.
func (t *Thread) Format(v Value, spec *Str) (*Str, error) { panic("pending") }

// ASCII returns ascii(v).
func (t *Thread) ASCII(v Value) (*Str, error) { panic("pending") }

// QuoteStr returns repr(s) for the text s.
func QuoteStr(s string) string { panic("pending") }

// JoinStrs concatenates values that are all strs.
func JoinStrs(parts []Value) *Str { panic("pending") }

// IntStr returns str(n).
func IntStr(n int64) *Str { panic("pending") }

// IsSpace reports whether str.isspace holds for r.
func IsSpace(r rune) bool { panic("pending") }

// DecimalValue returns the value of a decimal digit of any script, or -1.
func DecimalValue(r rune) int { panic("pending") }

// IsIdentifier reports whether str.isidentifier holds for s.
func IsIdentifier(s string) bool { panic("pending") }

// Encode returns s.encode(encoding, errors).
func (t *Thread) Encode(s *Str, encoding, errors string) ([]byte, error) { panic("pending") }

// Decode returns b.decode(encoding, errors).
func (t *Thread) Decode(b []byte, encoding, errors string) (*Str, error) { panic("pending") }

// FSPath returns the file name that a str, bytes or os.PathLike stands for.
func (t *Thread) FSPath(v Value) (string, error) { panic("pending") }
