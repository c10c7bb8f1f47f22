package amd64

import (
	"encoding/binary"

	"github.com/krait-lang/krait/jit/backend"
)

// A reference below jump is a conditional branch, and holds its flag.
const (
	jump backend.Reference = 16 + iota
	call
)

type references struct{}

func (references) Size(r backend.Reference, distance int) int {
	switch short := distance - 2; {
	case r != call && short == int(int8(short)):
		return 2
	case r < jump:
		return 6
	}
	return 5
}

func (references) Put(code []byte, r backend.Reference, distance int) {
	distance -= len(code)
	switch {
	case len(code) == 2 && r == jump:
		code[0], code[1] = 0xeb, byte(distance)
		return
	case len(code) == 2:
		code[0], code[1] = 0x70+byte(r), byte(distance)
		return
	case r == jump:
		code[0] = 0xe9
	case r == call:
		code[0] = 0xe8
	default:
		code[0], code[1] = 0x0f, 0x80+byte(r)
	}
	binary.LittleEndian.PutUint32(code[len(code)-4:], uint32(distance))
}

// The no-op of each length that the CPU makers recommend.
var nops = [...]string{
	1: "\x90",
	2: "\x66\x90",
	3: "\x0f\x1f\x00",
	4: "\x0f\x1f\x40\x00",
	5: "\x0f\x1f\x44\x00\x00",
	6: "\x66\x0f\x1f\x44\x00\x00",
	7: "\x0f\x1f\x80\x00\x00\x00\x00",
	8: "\x0f\x1f\x84\x00\x00\x00\x00\x00",
	9: "\x66\x0f\x1f\x84\x00\x00\x00\x00\x00",
}

func (references) Pad(code []byte) {
	for len(code) > 0 {
		code = code[copy(code, nops[min(len(code), len(nops)-1)]):]
	}
}
