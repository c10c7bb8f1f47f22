package objects

import "unsafe"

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

// sortChars sorts a few items if they all come from Chars. It counts the items
// before each, which unlike comparing and moving them takes no unpredictable branch.
func sortChars(items []Value) bool {
	const most = 32
	var buf [most]int32
	if len(items) > most {
		return false
	}
	keys := buf[:len(items)]
	for i, v := range items {
		c := (uintptr(unsafe.Pointer(v.P)) - uintptr(unsafe.Pointer(&Chars))) / unsafe.Sizeof(Chars[0])
		if c >= uintptr(len(Chars)) {
			return false
		}
		keys[i] = int32(c)*most + int32(i)
	}
	for _, key := range keys {
		var rank int32
		for _, other := range keys {
			rank -= (other - key) >> 31
		}
		items[rank].P = &Chars[uint8(uint32(key)/most)].Header
	}
	return true
}
