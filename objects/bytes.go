package objects

// Bytes is the layout of bytes and of bytearray.
type Bytes struct {
	Header
	B []byte
}

// BytesType is bytes.
var BytesType = &Type{Name: "bytes", Flags: Subclassable | MatchSelf}

// ByteArrayType is bytearray.
var ByteArrayType = &Type{Name: "bytearray", Flags: Subclassable | Unhashable | MatchSelf}

// NewBytes returns a bytes object that takes over b.
func NewBytes(b []byte) Value { return (&Bytes{Header: Header{BytesType}, B: b}).Value() }

// NewByteArray returns a bytearray that takes over b.
func NewByteArray(b []byte) Value { return (&Bytes{Header: Header{ByteArrayType}, B: b}).Value() }
