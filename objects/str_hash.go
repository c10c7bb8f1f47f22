package objects

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
)

// Hashes are random by default and then come from Go's runtime, which uses the
// CPU's AES instructions. With a fixed seed they are CPython's, so that sets of
// strings iterate in the same order.
var (
	randomSeed = maphash.MakeSeed()
	fixedKey   *[2]uint64
)

// SetHashSeed gives the hashes of str and bytes the values that they have in
// CPython under PYTHONHASHSEED=seed. It must be called before anything is hashed.
func SetHashSeed(seed uint32) {
	var key [16]byte
	if seed != 0 {
		for i := range key {
			seed = seed*214013 + 2531011
			key[i] = byte(seed >> 16)
		}
	}
	fixedKey = &[2]uint64{binary.LittleEndian.Uint64(key[:]), binary.LittleEndian.Uint64(key[8:])}
}

// Hash returns hash(s).
func (s *Str) Hash() int64 {
	if s.hash == 0 {
		s.computeHash()
	}
	return s.hash
}

func (s *Str) computeHash() {
	if fixedKey == nil || s.IsASCII() {
		s.hash = HashBytes(viewBytes(s.S))
		return
	}
	// CPython hashes the code points at the narrowest width that holds them all.
	var all rune
	for _, r := range Runes(s.S) {
		all |= r
	}
	width := (bits.Len32(uint32(all)) + 7) / 8
	if width == 3 {
		width = 4
	}
	var b []byte
	for _, r := range Runes(s.S) {
		b = binary.LittleEndian.AppendUint32(b, uint32(r))[:len(b)+width]
	}
	s.hash = HashBytes(b)
}

// HashBytes returns hash(bytes(b)).
func HashBytes(b []byte) int64 {
	var h int64
	switch {
	case len(b) == 0:
		return 0
	case fixedKey == nil:
		h = int64(maphash.Bytes(randomSeed, b))
	default:
		h = int64(sipHash13(fixedKey[0], fixedKey[1], b))
	}
	if h == -1 {
		return -2
	}
	return h
}

// sipHash13 is SipHash with one compression round and three final rounds.
func sipHash13(k0, k1 uint64, b []byte) uint64 {
	v0, v1, v2, v3 := k0^0x736f6d6570736575, k1^0x646f72616e646f6d, k0^0x6c7967656e657261, k1^0x7465646279746573
	round := func(word uint64) {
		v3 ^= word
		v0, v2 = v0+v1, v2+v3
		v1, v3 = bits.RotateLeft64(v1, 13)^v0, bits.RotateLeft64(v3, 16)^v2
		v0, v2 = bits.RotateLeft64(v0, 32)+v3, v2+v1
		v1, v3 = bits.RotateLeft64(v1, 17)^v2, bits.RotateLeft64(v3, 21)^v0
		v2 = bits.RotateLeft64(v2, 32)
		v0 ^= word
	}
	last := [8]byte{7: byte(len(b))}
	for ; len(b) >= 8; b = b[8:] {
		round(binary.LittleEndian.Uint64(b))
	}
	copy(last[:], b)
	round(binary.LittleEndian.Uint64(last[:]))
	v2 ^= 0xFF
	round(0)
	round(0)
	round(0)
	return v0 ^ v1 ^ v2 ^ v3
}
