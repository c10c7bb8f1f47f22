package arm64

import (
	"encoding/binary"

	"github.com/krait-lang/krait/jit/backend"
)

// A reference is the branch instruction itself, with a distance of 0.
const (
	jump   backend.Reference = 0x14000000
	call   backend.Reference = 0x94000000
	ifFlag backend.Reference = 0x54000000 // B.cond
	ifZero backend.Reference = 0xb4000000 // CBZ
	ifBit  backend.Reference = 0x36000000 // TBZ

	nop = 0xd503201f
)

func ifBitClear(bit int) backend.Reference { return ifBit | backend.Reference(bit>>5<<31|bit&31<<19) }

func negate(r backend.Reference) backend.Reference {
	if r&^0xf == ifFlag {
		return r ^ 1
	}
	return r ^ 1<<24
}

// field returns the width and position of r's distance, which counts instructions.
func field(r backend.Reference) (width, shift int) {
	switch {
	case r == jump || r == call:
		return 26, 0
	case r&0x7e000000 == ifBit:
		return 14, 5
	}
	return 19, 5
}

type references struct{}

// Size allows a conditional branch that cannot reach its label to skip a jump
// instead. A jump reaches 128 MiB, far beyond the end of any graph.
func (references) Size(r backend.Reference, distance int) int {
	if width, _ := field(r); distance < -2<<width || distance >= 2<<width {
		return 8
	}
	return 4
}

func (refs references) Put(code []byte, r backend.Reference, distance int) {
	if len(code) == 8 {
		refs.Put(code[:4], negate(r), 8)
		refs.Put(code[4:], jump, distance-4)
		return
	}
	width, shift := field(r)
	binary.LittleEndian.PutUint32(code, uint32(r)|uint32(distance/4&(1<<width-1)<<shift))
}

func (references) Pad(code []byte) {
	for ; len(code) > 0; code = code[4:] {
		binary.LittleEndian.PutUint32(code, nop)
	}
}
