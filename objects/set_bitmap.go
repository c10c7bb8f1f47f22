package objects

import "math/bits"

// Many sets hold digits, columns, diagonals or the cells of a small board. Besides
// its table, a set therefore keeps one bit for each int near zero. Unless the set
// is Mixed, the bits answer "in" and most subset tests without a search.

// The ints that have a bit.
const (
	SetBitmapBias = 32 // the bit of zero
	SetBitmapSize = 128
)

// bitOf returns the word and the mask of an int's bit. The mask is 0 if it has none.
func (s *Set) bitOf(n int64) (*uint64, uint64) {
	i := uint64(n + SetBitmapBias)
	return &s.Bitmap[i>>6&1], Bool(i < SetBitmapSize).Bits << (i & 63)
}

func (s *Set) mark(key Value) {
	if !key.IsInt() {
		s.Mixed = true
		return
	}
	word, mask := s.bitOf(key.Int())
	*word |= mask
}

func (s *Set) unmark(key Value) {
	if word, mask := s.bitOf(key.Int()); key.IsInt() {
		*word &^= mask
	}
}

// hasCode reports whether a set without keys holds an int that is its own hash.
func (s *Set) hasCode(n int64) bool {
	if word, mask := s.bitOf(n); mask != 0 {
		return *word&mask != 0
	}
	return s.findCode(n) >= 0
}

// withinByBitmap reports whether s is a subset of other, if the bitmaps tell.
func (s *Set) withinByBitmap(other *Set) (within, known bool) {
	if s.Bitmap[0]&^other.Bitmap[0]|s.Bitmap[1]&^other.Bitmap[1] != 0 {
		return false, !other.Mixed
	}
	return true, s.fitsBitmap()
}

// fitsBitmap reports whether every element has a bit.
func (s *Set) fitsBitmap() bool {
	return bits.OnesCount64(s.Bitmap[0])+bits.OnesCount64(s.Bitmap[1]) == s.N
}
