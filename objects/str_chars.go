package objects

import (
	"math"
	"math/bits"
	"unsafe"
)

// list returns list(s).
func (s *Str) list() *List {
	l := MakeList(ValueStorage, s.N)
	l.N = s.N
	items, rest := l.Items(), s.S
	for i := range items {
		if c := rest[0]; c < 0x80 {
			items[i], rest = Chars[c].Value(), rest[1:]
		} else {
			r, size := DecodeRune(rest)
			items[i], rest = Char(r).Value(), rest[size:]
		}
	}
	return l
}

// sortChars sorts items if they all come from Chars, by counting them.
func sortChars(items []Value) bool {
	var present [len(Chars) / 64]uint64
	var counts [len(Chars)]int32
	code := func(v Value) uintptr {
		return (uintptr(unsafe.Pointer(v.P)) - uintptr(unsafe.Pointer(&Chars))) / unsafe.Sizeof(Chars[0])
	}
	for _, v := range items {
		c := code(v)
		if c >= uintptr(len(Chars)) || len(items) > math.MaxInt32 {
			return false
		}
		present[c/64] |= 1 << (c % 64)
		counts[c]++
	}
	for i, word := range present {
		for ; word != 0; word &= word - 1 {
			c := 64*i + bits.TrailingZeros64(word)
			for range counts[c] {
				items[0], items = Chars[c].Value(), items[1:]
			}
		}
	}
	return true
}
