package objects

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// sortInts sorts a. If most of it is sorted already, as after an append to a
// sorted list, only the rest is sorted and then merged in.
func sortInts(a []int64) {
	if len(a) <= smallSort {
		insertionSort(a)
		return
	}
	sorted := 1
	for sorted < len(a) && a[sorted-1] <= a[sorted] {
		sorted++
	}
	if sorted < len(a)/2 {
		sorted = 0
	}
	tail := a[sorted:]
	var few [256]int64
	scratch := few[:]
	if len(tail) > len(few) {
		scratch = make([]int64, len(tail))
	}
	var counts radixCounts
	counts.sort(tail, scratch)
	if sorted == 0 {
		return
	}
	for j := copy(scratch, tail); j > 0; {
		if sorted > 0 && a[sorted-1] > scratch[j-1] {
			sorted--
			a[sorted+j] = a[sorted]
		} else {
			j--
			a[sorted+j] = scratch[j]
		}
	}
}

func insertionSort(a []int64) {
	for i := 1; i < len(a); i++ {
		x, j := a[i], i
		for ; j > 0 && a[j-1] > x; j-- {
			a[j] = a[j-1]
		}
		a[j] = x
	}
}

const radixBits = 11

// radixCounts holds the bucket sizes of one pass of a radix sort.
type radixCounts [1 << radixBits]int

// sort deals a into buckets that divide its range evenly, sorts the large
// buckets in the same way and leaves the small ones to an insertion sort.
func (c *radixCounts) sort(a, scratch []int64) {
	if len(a) <= smallSort {
		insertionSort(a)
		return
	}
	if len(a) >= longSort {
		checkpoint()
	}
	low, span := intRange(a)
	if span == 0 {
		return
	}
	shift := uint(max(0, bits.Len64(span)-min(bits.Len(uint(len(a)))+1, radixBits))) & 63
	bucket := func(x int64) uint64 { return uint64(x-low) >> shift & (1<<radixBits - 1) }
	counts := c[:span>>shift+1]
	clear(counts)
	for _, x := range a {
		c[bucket(x)]++
	}
	start, largest := 0, 0
	for i, n := range counts {
		counts[i], start, largest = start, start+n, max(largest, n)
	}
	for _, x := range a {
		next := &c[bucket(x)]
		scratch[*next] = x
		*next++
	}
	copy(a, scratch)
	if shift == 0 {
		return
	}
	for i := 0; largest > smallSort && i+smallSort < len(a); {
		j := i + 1
		if b := bucket(a[i]); b == bucket(a[i+smallSort]) {
			for j = i + smallSort; j < len(a) && bucket(a[j]) == b; j++ {
			}
			c.sort(a[i:j], scratch)
		}
		i = j
	}
	insertionSort(a)
}

func intRange(a []int64) (low int64, span uint64) {
	low, high := a[0], a[0]
	for _, x := range a {
		low, high = min(low, x), max(high, x)
	}
	return low, uint64(high - low)
}

// sortPlain puts order, the positions of the keys, into sorted order without
// running Python code. It gives up if the keys turn out not to be plain, or if
// they are so nearly sorted, but not quite, that merging their runs is faster.
func sortPlain(keys *List, order []int64) bool {
	if len(order) <= smallSort {
		return insertPlain(keys, order)
	}
	var rises, falls int
	for i := 1; min(rises, falls) < 4; i++ {
		if i == keys.N {
			return falls == 0
		}
		switch PlainOrder(keys.At(i-1), keys.At(i)) {
		case Before:
			rises++
		case After:
			falls++
		case Unordered:
			return false
		}
	}
	n := len(order)
	words := make([]int64, 2*n)
	s := digitSorter{keys: *keys, digits: words[:n], scratch: words[n:], positionBits: bits.Len(uint(n))}
	if typ := keys.At(0).Type(); typ.Uses(TupleOps) || typ == ListType {
		s.rowsAreLists = typ == ListType
		return s.sort(order, digitPlace{})
	}
	return s.sort(order, digitPlace{column: wholeKey})
}

// insertPlain is a binary insertion sort of positions.
func insertPlain(keys *List, order []int64) bool {
	for i := 1; i < len(order); i++ {
		position := order[i]
		key, low := keys.At(int(position)), 0
		for high := i; low < high; {
			switch mid := (low + high) / 2; PlainOrder(key, keys.At(int(order[mid]))) {
			case Before:
				high = mid
			case Unordered:
				return false
			default:
				low = mid + 1
			}
		}
		for j := i; j > low; j-- {
			order[j] = order[j-1]
		}
		order[low] = position
	}
	return true
}

// digitSorter sorts positions by one digit of their keys at a time, and then
// each group of ties by the next digit. A digit is an int64 with the order of a
// number, or of seven bytes of a str, that is the key or a column of a tuple or list.
type digitSorter struct {
	keys         List
	digits       []int64 // by position
	scratch      []int64
	positionBits int
	rowsAreLists bool
	counts       radixCounts
}

// digitPlace says which digit of a key is meant.
type digitPlace struct {
	column int // or wholeKey
	offset int // in a str
}

const (
	wholeKey = -1

	strDigitBytes = 7
	// Keys that tie for longer than this are left to comparisons.
	maxColumn, maxOffset = 16, 12 * strDigitBytes
)

// sort orders a group of rising positions whose keys tie before the given digit.
func (s *digitSorter) sort(group []int64, place digitPlace) bool {
	if len(group) <= 4 {
		return insertPlain(&s.keys, group)
	}
	isText, ok := s.readDigits(group, place)
	if !ok {
		merger := mergeSorter{keys: s.keys}
		merger.sort(group)
		return merger.err == nil
	}
	return s.sortByDigits(group, place, isText)
}

// field returns the part of a key that holds a digit, or None.
func (s *digitSorter) field(position int64, column int) Value {
	key := s.keys.At(int(position))
	switch {
	case column == wholeKey:
		return key
	case s.rowsAreLists:
		if key.Type() == ListType && column < Cast[List](key).N {
			return Cast[List](key).At(column)
		}
	case key.Type().Uses(TupleOps) && column < Cast[Tuple](key).N:
		return Cast[Tuple](key).Items()[column]
	}
	return None
}

// readDigits fills in the digits of a group, if they are all of one kind.
func (s *digitSorter) readDigits(group []int64, place digitPlace) (isText, ok bool) {
	if place.column > maxColumn || place.offset > maxOffset {
		return false, false
	}
	if s.field(group[0], place.column).Type() == StrType {
		return true, s.readEach(group, place, strDigit)
	}
	return false, s.readEach(group, place, intDigit) || s.readEach(group, place, floatDigit)
}

func (s *digitSorter) readEach(group []int64, place digitPlace, digit func(Value, int) (int64, bool)) (ok bool) {
	for _, position := range group {
		if s.digits[position], ok = digit(s.field(position, place.column), place.offset); !ok {
			break
		}
	}
	return ok
}

func intDigit(v Value, _ int) (int64, bool) { return v.Int(), v.IsInt() || v.IsBool() }

func floatDigit(v Value, _ int) (int64, bool) {
	x, ok := losslessFloat(v)
	if x == 0 {
		return 0, ok
	}
	return orderedBits(int64(math.Float64bits(x))), ok && x == x
}

// strDigit packs the next bytes above their count, which is one more than
// strDigitBytes if the text goes on. UTF-8 sorts like its code points.
func strDigit(v Value, offset int) (int64, bool) {
	if v.Type() != StrType {
		return 0, false
	}
	var word [8]byte
	word[strDigitBytes] = byte(copy(word[:], Cast[Str](v).S[offset:]))
	return int64(binary.BigEndian.Uint64(word[:])) ^ math.MinInt64, true
}

// sortByDigits packs each position under as many leading bits of its digit as
// fit in a word, and sorts the words. That is stable.
func (s *digitSorter) sortByDigits(group []int64, place digitPlace, isText bool) bool {
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, position := range group {
		low, high = min(low, s.digits[position]), max(high, s.digits[position])
	}
	dropped := max(0, bits.Len64(uint64(high-low))+s.positionBits-63)
	for i, position := range group {
		group[i] |= int64(uint64(s.digits[position]-low)>>dropped) << s.positionBits
	}
	s.counts.sort(group, s.scratch)
	mask := int64(1)<<s.positionBits - 1
	for len(group) > 0 {
		n, digit := 0, group[0]&^mask
		for ; n < len(group) && group[n]&^mask == digit; n++ {
			group[n] &= mask
		}
		if n > 1 && !s.breakTies(group[:n], place, isText, dropped > 0) {
			return false
		}
		group = group[n:]
	}
	return true
}

func (s *digitSorter) breakTies(ties []int64, place digitPlace, isText, truncated bool) bool {
	digit := s.digits[ties[0]]
	switch {
	case truncated && slices.ContainsFunc(ties, func(position int64) bool { return s.digits[position] != digit }):
		return s.sortByDigits(ties, place, isText)
	case isText && byte(digit) > strDigitBytes:
		return s.sort(ties, digitPlace{place.column, place.offset + strDigitBytes})
	case place.column == wholeKey:
		return true
	}
	return s.sort(ties, digitPlace{column: place.column + 1})
}
