package bytecode

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/big"
)

// maxConstDepth bounds the decoder's recursion. The parser allows less.
const maxConstDepth = 10000

// Unmarshal decodes the result of Marshal, giving each code object the file
// name. The checksum rejects accidental damage; code from a source that may be
// hostile also needs Verify.
func Unmarshal(data []byte, filename string) (*Code, error) { return unmarshal(data, filename, false) }

// UnmarshalLazily is Unmarshal for trusted data, and leaves the body of each code
// object to Expand. Most of the functions of a large package never run.
func UnmarshalLazily(data []byte, filename string) (*Code, error) {
	return unmarshal(data, filename, true)
}

// Expand returns c, whose body may then be used.
func (c *Code) Expand() *Code {
	if c.encodedBody != "" {
		d := decoder{rest: c.encodedBody, filename: c.Filename, lazy: true}
		c.encodedBody = ""
		d.body(c)
	}
	return c
}

func unmarshal(data []byte, filename string, lazy bool) (*Code, error) {
	if len(data) < headerSize ||
		binary.LittleEndian.Uint32(data) != fingerprint() ||
		binary.LittleEndian.Uint32(data[4:]) != crc32.ChecksumIEEE(data[headerSize:]) {
		return nil, ErrDamaged
	}
	d := decoder{rest: string(data[headerSize:]), filename: filename, lazy: lazy}
	c := d.code()
	if d.failed || d.rest != "" {
		return nil, ErrDamaged
	}
	return c, nil
}

// A decoder reads zeros once it has failed. The strings it returns are slices
// of its input.
type decoder struct {
	rest     string
	filename string
	depth    int
	lazy     bool
	failed   bool
}

func (d *decoder) fail() { d.rest, d.failed = "", true }

func (d *decoder) int64() int64 {
	var u uint64
	for i := 0; i < len(d.rest) && i < binary.MaxVarintLen64; i++ {
		b := d.rest[i]
		u |= uint64(b&0x7f) << (7 * i)
		if b < 0x80 {
			d.rest = d.rest[i+1:]
			return int64(u>>1) ^ -int64(u&1)
		}
	}
	d.fail()
	return 0
}

func (d *decoder) int() int32 { return int32(d.int64()) }

// length reads a count of items, each of which takes at least a byte.
func (d *decoder) length() int {
	n := d.int64()
	if n < 0 || n > int64(len(d.rest)) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) take(n int) string {
	if n > len(d.rest) {
		d.fail()
		return string(make([]byte, n))
	}
	s := d.rest[:n]
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) string() string { return d.take(d.length()) }

func (d *decoder) float() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64([]byte(d.take(8))))
}

func decodeList[T any](d *decoder, item func() T) []T {
	n := d.length()
	if n == 0 {
		return nil
	}
	items := make([]T, n)
	for i := 0; i < n && !d.failed; i++ {
		items[i] = item()
	}
	return items
}

func (d *decoder) constant() any {
	if d.depth++; d.depth > maxConstDepth {
		d.fail()
	}
	defer func() { d.depth-- }()
	switch tag := d.take(1)[0]; tag {
	case tagNone:
		return nil
	case tagFalse, tagTrue:
		return tag == tagTrue
	case tagEllipsis:
		return Ellipsis{}
	case tagInt:
		return d.int64()
	case tagBigInt, tagNegativeBigInt:
		n := new(big.Int).SetBytes([]byte(d.string()))
		if tag == tagNegativeBigInt {
			n.Neg(n)
		}
		return n
	case tagFloat:
		return d.float()
	case tagComplex:
		return complex(d.float(), d.float())
	case tagString:
		return d.string()
	case tagBytes:
		return Bytes(d.string())
	case tagTuple:
		return Tuple(decodeList(d, d.constant))
	case tagFrozenSet:
		return FrozenSet(decodeList(d, d.constant))
	case tagCode:
		return d.code()
	}
	d.fail()
	return nil
}

func (d *decoder) code() *Code {
	c := &Code{
		Name: d.string(), QualName: d.string(), Filename: d.filename,
		FirstLine: d.int(), Flags: CodeFlags(d.int()),
		ArgCount: d.int(), PosOnlyCount: d.int(), KwOnlyCount: d.int(),
		NumRegs: d.int(), FirstFree: d.int(),
	}
	c.Locals = decodeList(d, func() Local { return Local{d.string(), LocalKind(d.int()), d.int(), d.int()} })
	c.Captures = decodeList(d, d.int)
	if size := binary.LittleEndian.Uint32([]byte(d.take(4))); d.lazy {
		c.encodedBody = d.take(min(int(size), len(d.rest)))
	} else {
		d.body(c)
	}
	return c
}

func (d *decoder) body(c *Code) {
	c.Instrs = decodeList(d, func() Instr {
		head := d.int()
		return Instr{Op(head), uint8(head >> 8), d.int(), d.int(), d.int()}
	})
	c.Positions = make([]Position, len(c.Instrs))
	line := c.FirstLine
	for i := range c.Positions {
		line += d.int()
		lines, col := d.int(), d.int()
		c.Positions[i] = Position{line, line + lines, col, col + d.int()}
	}
	c.Consts = decodeList(d, d.constant)
	c.Names = decodeList(d, d.string)
	c.Shapes = decodeList(d, func() CallShape { return CallShape{d.int(), decodeList(d, d.string)} })
	c.Handlers = decodeList(d, func() Handler { return Handler{d.int(), d.int(), d.int(), d.int()} })
	c.Owned = decodeList(d, func() OwnedIter { return OwnedIter{d.int(), d.int(), d.int()} })
	c.Loops = decodeList(d, func() LoopSpan { return LoopSpan{d.int(), d.int()} })
}
