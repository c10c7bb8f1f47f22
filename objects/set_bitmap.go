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

// Extremes returns the least and the greatest element, if the bitmap has them all.
func (s *Set) Extremes() (least, greatest int, ok bool) {
	low, high := s.Bitmap[0], s.Bitmap[1]
	least, greatest = bits.TrailingZeros64(low), bits.Len64(low)-1
	if low == 0 {
		least += bits.TrailingZeros64(high)
	}
	if high != 0 {
		greatest = 63 + bits.Len64(high)
	}
	return least - SetBitmapBias, greatest - SetBitmapBias, s.N > 0 && s.fitsBitmap()
}

// fillWithSmall is fillAtHome for ints that may have no bit or be no hash.
func (s *Set) fillWithSmall(ints []int64) bool {
	var bitmap [2]uint64
	for _, n := range ints {
		i := uint64(n + SetBitmapBias)
		if i >= SetBitmapSize || n == -1 {
			return false
		}
		bitmap[i/64] |= 1 << (i % 64)
	}
	return s.Keys == nil && s.fillAtHome(bitmap)
}

// fillAtHome gives a new set the ints of a bitmap, which are their own hashes, and
// reports whether it could. If each has its first slot to itself in a table of the
// size that adding them would reach, the order of adding does not matter.
func (s *Set) fillAtHome(bitmap [2]uint64) bool {
	n, size := bits.OnesCount64(bitmap[0])+bits.OnesCount64(bitmap[1]), minSetSlots
	for n*5 >= (size-1)*3 {
		size *= 4
	}
	if size < SetBitmapSize {
		homes := bitmap[0] | bitmap[1]
		for width := 32; width >= size; width /= 2 {
			homes = (homes | homes>>width) & (1<<width - 1)
		}
		if bits.OnesCount64(homes) < n {
			return false
		}
	}
	if size > minSetSlots {
		s.Codes = make([]setCode, size)
	}
	for i, word := range bitmap {
		for ; word != 0; word &= word - 1 {
			key := 64*i + bits.TrailingZeros64(word) - SetBitmapBias
			s.Codes[key&(size-1)] = setCode(^key)
		}
	}
	s.N, s.Fill, s.Bitmap = n, n, bitmap
	return true
}
