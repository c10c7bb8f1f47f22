package bytecode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/big"
)

// The serialised form is a fingerprint of the format, a checksum of the rest,
// and one code object. Integers are varints, and a list is its length followed
// by its items. File names are left out, so that a cache entry can move.

// formatVersion must change when this file or the meaning of an opcode does.
// Adding, removing or renaming an opcode changes the fingerprint by itself.
const formatVersion = 3

const headerSize = 8

// The tags of constants.
const (
	tagNone = iota
	tagFalse
	tagTrue
	tagEllipsis
	tagInt
	tagBigInt
	tagNegativeBigInt
	tagFloat
	tagComplex
	tagString
	tagBytes
	tagTuple
	tagFrozenSet
	tagCode
)

// ErrDamaged is the error for input that this version's Marshal did not write.
var ErrDamaged = errors.New("damaged or outdated bytecode")

func fingerprint() uint32 {
	b := make([]byte, 0, 2048)
	b = append(b, formatVersion)
	for i := range Ops {
		op := &Ops[i]
		b = append(append(b, op.Name...), byte(op.A), byte(op.B), byte(op.C))
	}
	for i := range Intrinsics {
		b = append(b, Intrinsics[i].Name...)
	}
	return crc32.ChecksumIEEE(b)
}

// Marshal serialises c and the code nested in it.
func Marshal(c *Code) []byte {
	b := appendCode(make([]byte, headerSize, 4096), c)
	binary.LittleEndian.PutUint32(b, fingerprint())
	binary.LittleEndian.PutUint32(b[4:], crc32.ChecksumIEEE(b[headerSize:]))
	return b
}

func appendInts(b []byte, values ...int32) []byte {
	for _, v := range values {
		b = binary.AppendVarint(b, int64(v))
	}
	return b
}

func appendString(b []byte, s string) []byte {
	return append(appendInts(b, int32(len(s))), s...)
}

func appendFloat(b []byte, f float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(f))
}

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	b = appendInts(b, int32(len(items)))
	for _, item := range items {
		b = appendItem(b, item)
	}
	return b
}

// AppendConst appends the serialised form of a constant to b. Two constants
// have the same form exactly when either can stand for the other.
func AppendConst(b []byte, v any) []byte {
	switch v := v.(type) {
	case nil:
		return append(b, tagNone)
	case bool:
		if v {
			return append(b, tagTrue)
		}
		return append(b, tagFalse)
	case Ellipsis:
		return append(b, tagEllipsis)
	case int64:
		return binary.AppendVarint(append(b, tagInt), v)
	case *big.Int:
		tag := byte(tagBigInt)
		if v.Sign() < 0 {
			tag = tagNegativeBigInt
		}
		return appendString(append(b, tag), string(v.Bytes()))
	case float64:
		return appendFloat(append(b, tagFloat), v)
	case complex128:
		return appendFloat(appendFloat(append(b, tagComplex), real(v)), imag(v))
	case string:
		return appendString(append(b, tagString), v)
	case Bytes:
		return appendString(append(b, tagBytes), string(v))
	case Tuple:
		return appendList(append(b, tagTuple), v, AppendConst)
	case FrozenSet:
		return appendList(append(b, tagFrozenSet), v, AppendConst)
	case *Code:
		return appendCode(append(b, tagCode), v)
	}
	panic(fmt.Sprintf("bytecode: a %T is not a constant", v))
}

func appendCode(b []byte, c *Code) []byte {
	b = appendString(appendString(b, c.Name), c.QualName)
	b = appendInts(b, c.FirstLine, int32(c.Flags), c.ArgCount, c.PosOnlyCount, c.KwOnlyCount, c.NumRegs, c.FirstFree)
	b = appendList(b, c.Locals, func(b []byte, l Local) []byte {
		return appendInts(appendString(b, l.Name), int32(l.Kind), l.Start, l.End)
	})
	b = appendList(b, c.Captures, func(b []byte, r int32) []byte { return appendInts(b, r) })
	// The body's length comes first, so that a decoder can skip it.
	start := len(b) + 4
	b = appendBody(append(b, 0, 0, 0, 0), c.Expand())
	binary.LittleEndian.PutUint32(b[start-4:], uint32(len(b)-start))
	return b
}

func appendBody(b []byte, c *Code) []byte {
	b = appendList(b, c.Instrs, func(b []byte, in Instr) []byte {
		return appendInts(b, int32(in.Op)|int32(in.Sub)<<8, in.A, in.B, in.C)
	})
	line := c.FirstLine
	for _, p := range c.Positions {
		b = appendInts(b, p.Line-line, p.EndLine-p.Line, p.Col, p.EndCol-p.Col)
		line = p.Line
	}
	b = appendList(b, c.Consts, AppendConst)
	b = appendList(b, c.Names, appendString)
	b = appendList(b, c.Shapes, func(b []byte, s CallShape) []byte {
		return appendList(appendInts(b, s.Count), s.Names, appendString)
	})
	b = appendList(b, c.Handlers, func(b []byte, h Handler) []byte {
		return appendInts(b, h.Start, h.End, h.Target, h.Reg)
	})
	b = appendList(b, c.Owned, func(b []byte, o OwnedIter) []byte { return appendInts(b, o.Start, o.End, o.Reg) })
	return appendList(b, c.Loops, func(b []byte, l LoopSpan) []byte { return appendInts(b, l.Header, l.End) })
}
