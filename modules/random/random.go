// Package random is _random: the Mersenne Twister MT19937 of Matsumoto and
// Nishimura, seeded and sampled as CPython does, so that a seed gives the same draws.
package random

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// Module is _random.
//
//krait:module _random
var Module = &py.ModuleDef{Name: "_random", Doc: "The Mersenne Twister.", Init: initModule}

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(RandomType)
	return nil
}

const (
	stateWords = 624
	lag        = 397
)

// Random is a generator. Machine code draws from it through Index and Words.
type Random struct {
	py.Header
	Index int                // of the next of Words
	Words [stateWords]uint32 // the state, tempered
	state [stateWords]uint32
}

// RandomType is _random.Random.
//
//krait:type Random
var RandomType = &py.Type{Name: "_random.Random", Doc: "A random number generator with its own state.", Flags: py.Subclassable}

//krait:new Random(*args, **kwargs)
func newRandom(typ *py.Type, _ []py.Value, _ *py.Tuple) *Random { return py.Alloc[Random](typ) }

//krait:init Random(n=None, /)
//krait:method Random.seed(n=None, /)
func (r *Random) seed(t *py.Thread, n py.Value) error {
	switch {
	case n.IsNone():
		for i := range r.state {
			r.state[i] = rand.Uint32() // Go seeds its generator from the system
		}
		r.Index = stateWords
		return nil
	case !py.IsIntLike(n):
		h, err := t.Hash(n)
		if err != nil {
			return err
		}
		n = py.Uint(uint64(h))
	}
	z := py.BigOf(n)
	key := make([]uint32, max((z.BitLen()+31)/32, 1))
	for i, words := 0, z.Bits(); i < len(key) && i/2 < len(words); i++ {
		key[i] = uint32(words[i/2] >> (i % 2 * 32))
	}
	r.seedWith(key)
	return nil
}

func (r *Random) seedWith(key []uint32) {
	s := &r.state
	spread := func(i int) uint32 { return s[i-1] ^ s[i-1]>>30 }
	s[0] = 19650218
	for i := 1; i < stateWords; i++ {
		s[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	store := func(x uint32) {
		if s[i], i = x, i+1; i == stateWords {
			s[0], i = x, 1
		}
	}
	for k := range max(stateWords, len(key)) {
		j := k % len(key)
		store(s[i] ^ spread(i)*1664525 + key[j] + uint32(j))
	}
	for range stateWords - 1 {
		store(s[i] ^ spread(i)*1566083941 - uint32(i))
	}
	s[0], r.Index = 1<<31, stateWords
}

// lanes repeats a 32-bit constant in both halves of a word.
const lanes = 1<<32 + 1

// pairAt returns words i and i+1 as one. Every supported CPU is little-endian and loads unaligned words.
func pairAt(words *[stateWords]uint32, i int) *uint64 {
	return (*uint64)(unsafe.Add(unsafe.Pointer(words), 4*i))
}

// mix and temper work on two words at once.
func mix(this, next, far uint64) uint64 {
	const top, rest = 0x80000000 * lanes, 0x7fffffff * lanes
	return far ^ (this&top|next&rest)>>1&rest ^ next&lanes*0x9908b0df
}

func temper(y uint64) uint64 {
	y ^= y >> 11 & (0x1fffff * lanes)
	y ^= y << 7 & (0x9d2c5680 * lanes)
	y ^= y << 15 & (0xefc60000 * lanes)
	return y ^ y>>18&(0x3fff*lanes)
}

func (r *Random) twist() {
	s := &r.state
	pairs := func(from, to, offset int) {
		for i := from; i < to; i += 2 {
			*pairAt(s, i) = mix(*pairAt(s, i), *pairAt(s, i+1), *pairAt(s, i+offset))
		}
	}
	single := func(i int) {
		s[i] = uint32(mix(uint64(s[i]), uint64(s[(i+1)%stateWords]), uint64(s[(i+lag)%stateWords])))
	}
	pairs(0, stateWords-lag-1, lag)
	single(stateWords - lag - 1)
	pairs(stateWords-lag, stateWords-1, lag-stateWords)
	single(stateWords - 1)
	r.temperFrom(0)
}

func (r *Random) temperFrom(index int) {
	for i := 0; i < stateWords; i += 2 {
		*pairAt(&r.Words, i) = temper(*pairAt(&r.state, i))
	}
	r.Index = index
}

func (r *Random) next() uint32 {
	if r.Index >= stateWords {
		r.twist()
	}
	r.Index++
	return r.Words[r.Index-1]
}

// Float draws from 0 up to 1.
//
//krait:method Random.random()
func (r *Random) Float() float64 {
	a, b := r.next(), r.next()
	return float64(int64(a>>5)<<26|int64(b>>6)) * 0x1p-53
}

// Bits returns k random bits, for 1 <= k <= 64.
func (r *Random) Bits(k int) uint64 {
	if k <= 32 {
		return uint64(r.next() >> ((32 - k) & 31))
	}
	return uint64(r.next()) | uint64(r.next()>>((64-k)&31))<<32
}

func (r *Random) bigBits(k int) py.Value {
	words := make([]big.Word, (k+63)/64)
	for i := range words {
		words[i] = big.Word(r.Bits(min(k-64*i, 64)))
	}
	return py.NewBig(new(big.Int).SetBits(words))
}

//krait:method Random.getrandbits(k, /)
func (r *Random) getrandbits(t *py.Thread, count py.Value) (py.Value, error) {
	if count.IsInt() && count.Bits-1 < 64 {
		return py.Uint(r.Bits(int(count.Bits))), nil
	}
	k, err := t.Index(count)
	switch {
	case err != nil:
		return py.Value{}, err
	case py.IntSign(k) < 0:
		return py.Value{}, t.Errorf(py.ValueError, "Cannot convert negative int")
	case py.IntBitLen(k) > 64:
		return py.Value{}, t.Errorf(py.OverflowError, "Python int too large for C uint64_t")
	case k.Bits > 1<<35:
		return py.Value{}, t.Raise(py.MemoryError)
	}
	return r.bigBits(int(k.Bits)), nil
}

// Below draws from range(n), for n > 0, by rejecting values of Bits.
func (r *Random) Below(n int64) int64 {
	for k := bits.Len64(uint64(n)); ; {
		if x := int64(r.Bits(k)); x < n {
			return x
		}
	}
}

//krait:method Random._randbelow(n, /)
func (r *Random) below(t *py.Thread, limit py.Value) (py.Value, error) {
	if limit.IsInt() && limit.Int() > 0 {
		return py.Int(r.Below(limit.Int())), nil
	}
	n, err := t.Index(limit)
	if err != nil {
		return py.Value{}, err
	}
	if py.IntSign(n) <= 0 {
		return py.Value{}, t.Errorf(py.ValueError, "empty range")
	}
	for {
		if x := r.bigBits(py.IntBitLen(n)); py.IntCompare(x, n) < 0 {
			return x, nil
		}
	}
}

//krait:method Random.getstate()
func (r *Random) getstate() *py.Tuple {
	state := py.MakeTuple(stateWords + 1)
	for i, word := range r.state {
		state.Items()[i] = py.Int(int64(word))
	}
	state.Items()[stateWords] = py.Int(r.Index)
	return state
}

//krait:method Random.setstate(state, /)
func (r *Random) setstate(t *py.Thread, v py.Value) error {
	saved, ok := py.As[py.Tuple](v, py.TupleType)
	switch {
	case !ok:
		return t.Errorf(py.TypeError, "state vector must be a tuple")
	case saved.Len() != stateWords+1:
		return t.Errorf(py.ValueError, "state vector is the wrong size")
	}
	var state [stateWords]uint32
	for i, word := range saved.Items()[:stateWords] {
		switch word = py.Unbox(word); {
		case word.Type() != py.IntType:
			return t.Errorf(py.TypeError, "an integer is required")
		case py.IntSign(word) < 0:
			return t.Errorf(py.OverflowError, "can't convert negative value to unsigned int")
		case py.IntBitLen(word) > 64:
			return t.Errorf(py.OverflowError, "Python int too large to convert to C unsigned long")
		}
		state[i] = uint32(word.Bits)
	}
	index, err := t.AsInt(saved.Items()[stateWords])
	if err != nil {
		return err
	}
	if index < 0 || index > stateWords {
		return t.Errorf(py.ValueError, "invalid state")
	}
	r.state = state
	r.temperFrom(index)
	return nil
}
