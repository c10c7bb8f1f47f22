package hashlib

// BLAKE2b and BLAKE2s (RFC 7693). Go's libraries offer neither salts,
// personalisation nor tree parameters, all of which Python does.

import (
	"hash"
	"unsafe"
)

var blakeIV = [8]uint64{
	0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
	0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
}

// blakeSchedule gives the order of the message words in each round, one in each hex digit.
var blakeSchedule = [10]uint64{
	0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
	0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0,
}

type word interface{ uint32 | uint64 }

// blake2 is BLAKE2b on 64-bit words and BLAKE2s on 32-bit ones.
type blake2[W word] struct {
	chain    [8]W
	block    [16]W
	filled   int // bytes of block
	total    uint64
	size     int
	lastNode bool
}

// bytesOf views words as little-endian bytes.
func bytesOf[W word](words []W) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), len(words)*int(unsafe.Sizeof(words[0])))
}

func wordBits[W word]() int { return 8 * int(unsafe.Sizeof(W(0))) }

func initialWord[W word](i int) W { return W(blakeIV[i] >> (64 - wordBits[W]())) }

func startBlake2[W word](parameters []byte, lastNode bool) hash.Hash {
	b := &blake2[W]{size: int(parameters[0]), lastNode: lastNode}
	copy(bytesOf(b.chain[:]), parameters)
	for i := range b.chain {
		b.chain[i] ^= initialWord[W](i)
	}
	return b
}

func (b *blake2[W]) Size() int      { return b.size }
func (b *blake2[W]) BlockSize() int { return 2 * wordBits[W]() }
func (b *blake2[W]) Reset()         { panic("a BLAKE2 digest is never reset") }

func (b *blake2[W]) clone() hash.Hash {
	c := *b
	return &c
}

// Write keeps a full block back, because the last one is compressed differently.
func (b *blake2[W]) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0; {
		if b.filled == b.BlockSize() {
			b.compress(false)
		}
		n := copy(bytesOf(b.block[:])[b.filled:], rest)
		b.filled, rest = b.filled+n, rest[n:]
	}
	return len(data), nil
}

func (b *blake2[W]) Sum(out []byte) []byte {
	end := *b
	end.compress(true)
	return append(out, bytesOf(end.chain[:])[:b.size]...)
}

func (b *blake2[W]) compress(final bool) {
	width, rounds, turns := wordBits[W](), 12, [4]int{32, 24, 16, 63}
	if width == 32 {
		rounds, turns = 10, [4]int{16, 12, 8, 7}
	}
	var v [16]W
	for i, w := range b.chain {
		v[i], v[i+8] = w, initialWord[W](i)
	}
	b.total += uint64(b.filled)
	v[12] ^= W(b.total)
	v[13] ^= W(b.total >> width)
	if final {
		if v[14] = ^v[14]; b.lastNode {
			v[15] = ^v[15]
		}
	}
	rotate := func(w W, n int) W { return w>>n | w<<(width-n) }
	for round := range rounds {
		order := blakeSchedule[round%10]
		for lane := range 8 { // four columns, then four diagonals
			slant := lane / 4
			p, q, r, s := &v[lane%4], &v[4+(lane+slant)%4], &v[8+(lane+2*slant)%4], &v[12+(lane+3*slant)%4]
			for half := 0; half < 4; half, order = half+2, order<<4 {
				*p += *q + b.block[order>>60]
				*s = rotate(*s^*p, turns[half])
				*r += *s
				*q = rotate(*q^*r, turns[half+1])
			}
		}
	}
	for i := range b.chain {
		b.chain[i] ^= v[i] ^ v[i+8]
	}
	b.block, b.filled = [16]W{}, 0
}
