package objects

// Arithmetic on magnitudes of a few words, where setting up math/big's algorithms and
// calling its assembly for each row would take longer than the work.

import (
	"math"
	"math/big"
	"math/bits"
)

const (
	// loopWords is the length up to which a plain loop is the faster.
	loopWords = 16
	// factorWords is that of the factors of a product.
	factorWords = 6
)

// addWords returns the int whose magnitude is x + y.
func addWords(x, y []big.Word, neg bool) Value {
	if len(x) < len(y) {
		x, y = y, x
	}
	b, sum := allocBig(len(x) + 1)
	var carry uint
	for i, w := range x {
		var digit uint
		digit, carry = bits.Add(uint(w), wordAt(y, i), carry)
		sum[i] = big.Word(digit)
	}
	sum[len(x)] = big.Word(carry)
	return b.seal(sum, neg)
}

// subtractWords returns the int x - y, negated if neg is set.
func subtractWords(x, y *big.Int, neg bool) Value {
	if x.CmpAbs(y) < 0 {
		x, y, neg = y, x, !neg
	}
	b, difference := allocBig(len(x.Bits()))
	var borrow uint
	for i, w := range x.Bits() {
		var digit uint
		digit, borrow = bits.Sub(uint(w), wordAt(y.Bits(), i), borrow)
		difference[i] = big.Word(digit)
	}
	return b.seal(difference, neg)
}

func wordAt(x []big.Word, i int) uint {
	if i < len(x) {
		return uint(x[i])
	}
	return 0
}

// scaleWords returns the int whose magnitude is x * m.
func scaleWords(x []big.Word, m uint64, neg bool) Value {
	b, product := allocBig(len(x) + 1)
	scaleInto(product, x, m)
	return b.seal(product, neg)
}

func scaleInto(product, x []big.Word, m uint64) {
	var carry, low uint64
	for i, w := range x {
		carry, low = mulAdd(uint64(w), m, carry, 0)
		product[i] = big.Word(low)
	}
	product[len(x)] = big.Word(carry)
}

// multiplyWords returns the int whose magnitude is x * y.
func multiplyWords(x, y []big.Word, neg bool) Value {
	b, product := allocBig(len(x) + len(y))
	scaleInto(product, x, uint64(y[0]))
	for j := 1; j < len(y); j++ {
		var carry, low uint64
		row := product[j:][:len(x)]
		for i, w := range x {
			carry, low = mulAdd(uint64(w), uint64(y[j]), uint64(row[i]), carry)
			row[i] = big.Word(low)
		}
		product[j+len(x)] = big.Word(carry)
	}
	return b.seal(product, neg)
}

// mulAdd returns x*y + a + b, which cannot overflow two words.
func mulAdd(x, y, a, b uint64) (hi, lo uint64) {
	hi, lo = bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, a, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	lo, carry = bits.Add64(lo, b, 0)
	hi, _ = bits.Add64(hi, 0, carry)
	return hi, lo
}

// shortDivision reports whether divideWords suits x and y, and they are positive.
func shortDivision(a, b Value) (x, y []big.Word, ok bool) {
	if !isBig(a) || IntSign(a) < 0 || IntSign(b) < 0 {
		return nil, nil, false
	}
	x, y = Cast[BigInt](a).Int.Bits(), Cast[BigInt](b).Int.Bits()
	return x, y, 2 <= len(y) && len(y) <= min(len(x), loopWords) && len(x) <= 2*loopWords
}

// divideWords is Knuth's algorithm D for a y of at least two words. It returns the
// remainder, and stores the quotient in q unless that is nil.
func divideWords(q, x, y []big.Word) Value {
	var uWords [2*loopWords + 1]big.Word
	var vWords [loopWords + 1]big.Word
	n, shift := len(y), uint(bits.LeadingZeros64(uint64(y[len(y)-1])))&63
	u, v := uWords[:len(x)+1], vWords[:n]
	scaleInto(u, x, 1<<shift)
	scaleInto(vWords[:], y, 1<<shift)
	for j := len(x) - n; j >= 0; j-- {
		digit := uint64(math.MaxUint64) // too large by at most two
		if top := uint64(u[j+n]); top < uint64(v[n-1]) {
			var rest uint64
			digit, rest = bits.Div64(top, uint64(u[j+n-1]), uint64(v[n-1]))
			next, _ := bits.Mul64(digit, uint64(v[n-2]))
			_, tooLarge := bits.Sub64(rest, next, 0)
			digit -= tooLarge
		}
		row := u[j:][:n]
		var carry, low, borrow uint64
		for i, w := range v {
			carry, low = mulAdd(uint64(w), digit, carry, 0)
			low, borrow = bits.Sub64(uint64(row[i]), low, 0)
			row[i], carry = big.Word(low), carry+borrow
		}
		for excess := uint64(u[j+n]) - carry; excess != 0; digit, excess = digit-1, excess+carry {
			carry = 0
			for i, w := range v {
				low, carry = bits.Add64(uint64(row[i]), uint64(w), carry)
				row[i] = big.Word(low)
			}
		}
		if u[j+n] = 0; q != nil {
			q[j] = big.Word(digit)
		}
	}
	b, rest := allocBig(n)
	for i := range rest {
		rest[i] = u[i]>>shift | u[i+1]<<1<<(63-shift)
	}
	return b.seal(rest, false)
}
