package objects

import (
	"math"
	"slices"
)

// Scripts fill a list with 0 and then store floats, or with infinity and then store ints.
// Such a list turns to MixedStorage where it lies: a float is its own bits, and an int is
// the payload of a NaN. A real NaN, or a longer int, needs ValueStorage.

const (
	// MixedBits is the size of an int in MixedStorage, and MixedMark the bits above it.
	MixedBits = 51
	MixedMark = -1 << MixedBits
)

// MixedItem returns the number that a word of MixedStorage stands for.
func MixedItem(word uint64) Value {
	if x := math.Float64frombits(word); x == x {
		return Value{&FloatTag, word}
	}
	return Value{&IntTag, uint64(int64(word<<(64-MixedBits)) >> (64 - MixedBits))}
}

func mixesInt(n int64) bool     { return uint64(n+1<<(MixedBits-1)) < 1<<MixedBits }
func mixesFloat(x float64) bool { return x == x }

func mixes(v Value) bool {
	return v.IsFloat() && mixesFloat(v.Float()) || v.IsInt() && mixesInt(v.Int())
}

func mixedWord(v Value) uint64 {
	if v.IsInt() {
		return uint64(v.Int() | MixedMark)
	}
	return v.Bits
}

// admit widens l, whose storage does not hold v, to the narrowest that does.
func (l *List) admit(v Value) {
	switch {
	case !mixes(v):
	case l.Storage == FloatStorage && !slices.ContainsFunc(l.Floats(), math.IsNaN):
		l.Storage = MixedStorage
		return
	case l.Storage == IntStorage && allMix(l.Ints()):
		for i, items := 0, l.Ints(); i < len(items); i++ {
			items[i] |= MixedMark
		}
		l.Storage = MixedStorage
		return
	}
	l.Widen()
}

func allMix(items []int64) bool {
	var all int64
	for _, n := range items {
		all |= n + 1<<(MixedBits-1)
	}
	return uint64(all) < 1<<MixedBits
}
