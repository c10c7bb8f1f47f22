package objects

import "math/bits"

// The constants of CPython's tuple hash, a variant of xxHash.
const (
	XXPrime1 = 11400714785074694791
	XXPrime2 = 14029467366897019727
	XXPrime5 = 2870177450012600261
)

// tupleHasher accumulates the hashes of a tuple's items.
type tupleHasher uint64

const newTupleHasher tupleHasher = XXPrime5

func (h tupleHasher) add(hash int64) tupleHasher {
	return tupleHasher(bits.RotateLeft64(uint64(h)+uint64(hash)*XXPrime2, 31) * XXPrime1)
}

// TupleHashEnd is what the hash of a tuple of n items adds last.
func TupleHashEnd(n int) int64 { return int64(n) ^ XXPrime5 ^ 3527539 }

// sum returns the hash of a tuple of n items.
func (h tupleHasher) sum(n int) int64 { return (h + tupleHasher(TupleHashEnd(n))).finish() }

func (h tupleHasher) finish() int64 {
	if int64(h) != -1 {
		return int64(h)
	}
	return 1546275796
}

// hashesToItself reports whether hash(n) == n.
func hashesToItself(n int64) bool {
	const largest = 1<<61 - 2
	return uint64(n+largest) <= 2*largest && n != -1
}

func plainHash(v Value, depth int) (hash int64, ok bool) {
	switch typ := v.Type(); {
	case v.IsInt() || v.IsBool():
		return HashInt(v.Int()), true
	case typ == StrType:
		return Cast[Str](v).Hash(), true
	case typ.Uses(TupleOps) && depth < plainDepth:
		hash, weight := hashItems(Cast[Tuple](v).Items(), Cast[Tuple](v), depth+1)
		return hash, weight >= 0
	case v.IsFloat():
		return HashFloat(v.Float()), true
	case typ.Uses(ObjectHash):
		return HashIdentity(v), true
	case typ.Uses(NameHash):
		hash := HashOfName(v)
		return hash, hash != -1
	case typ == IntType || typ == NoneType || typ == FrozenSetType || typ == ComplexType || typ == BytesType:
		hash, _ := typ.Hash(nil, v) // these slots neither fail nor use the thread
		return hash, true
	}
	return 0, false
}

// plainHashItems returns the hash that a tuple of the items would have.
func plainHashItems(items []Value, depth int) (int64, bool) {
	hash, weight := hashItems(items, nil, depth)
	return hash, weight >= 0
}

// A tuple has no room for its hash, so a cache remembers those of nested tuples,
// which are slow to hash. It keeps them alive, so it takes only ones of moderate
// weight: the number of items and words of text in them.
const (
	hashCacheBits                    = 17
	minCachedWeight, maxCachedWeight = 12, 128
)

type cachedHash struct {
	tuple *Tuple
	hash  int64
	twin  *Header // the last tuple that was found equal to it
}

// hashCache is nil until it is needed. The interpreter's lock guards it.
var hashCache *[1 << hashCacheBits]cachedHash

func cachedHashOf(tup *Tuple) *cachedHash {
	return &hashCache[uint64(Address(tup.Value()))*GoldenRatio>>(64-hashCacheBits)]
}

// plainEqualKeys is plainEqual for a key and a stored key with the same hash.
// It compares a cached tuple with its twin only once.
func plainEqualKeys(stored, key Value) (equal, known bool) {
	if stored == key {
		return true, true
	}
	if hashCache == nil || !key.Type().Uses(TupleOps) {
		return plainEqual(stored, key, 0)
	}
	c := cachedHashOf(Cast[Tuple](key))
	if c.tuple != Cast[Tuple](key) {
		return plainEqual(stored, key, 0)
	}
	if c.twin == stored.P {
		return true, true
	}
	if equal, known = plainEqual(stored, key, 0); equal {
		c.twin = stored.P
	}
	return equal, known
}

// hashItems returns the hash and the weight of the items of owner, which may be nil.
// The weight is negative if they are not plain.
func hashItems(items []Value, owner *Tuple, depth int) (hash int64, weight int) {
	if hashCache != nil && owner != nil && cachedHashOf(owner).tuple == owner {
		return cachedHashOf(owner).hash, maxCachedWeight / 4
	}
	h, nested := newTupleHasher, false
	for _, v := range items {
		switch hash = v.Int(); {
		case v.IsInt() && uint64(hash) < 1<<60:
		case v.Type().Uses(TupleOps) && depth < plainDepth:
			var inner int
			if hash, inner = hashItems(Cast[Tuple](v).Items(), Cast[Tuple](v), depth+1); inner < 0 {
				return 0, inner
			}
			nested, weight = true, weight+inner
		default:
			var ok bool
			if hash, ok = plainHash(v, depth); !ok {
				return 0, -1
			}
			weight += weightOf(v)
		}
		h = h.add(hash)
	}
	hash, weight = h.sum(len(items)), weight+len(items)
	if nested && owner != nil && minCachedWeight <= weight && weight <= maxCachedWeight {
		if hashCache == nil {
			hashCache = new([1 << hashCacheBits]cachedHash)
		}
		*cachedHashOf(owner) = cachedHash{tuple: owner, hash: hash}
	}
	return hash, weight
}

// weightOf returns what an item that is no tuple adds to its own place.
func weightOf(v Value) int {
	switch {
	case StorageOf(v) != ValueStorage || v.IsNone():
		return 0
	case v.Type() == StrType:
		return len(Cast[Str](v).S) / 8
	}
	return maxCachedWeight // it may be large, or have a finalizer
}

// hashKey hashes a value that is to serve as "a dict key" or "a set element".
func (t *Thread) hashKey(key Value, role string) (int64, error) {
	if hash, ok := plainHash(key, 0); ok {
		return hash, nil
	}
	hash, err := t.Hash(key)
	if e, ok := err.(*Exception); ok && e.Type == TypeError {
		reason, err := t.Str(e.Value())
		if err != nil {
			return 0, err
		}
		return 0, t.Errorf(TypeError, "cannot use '%s' as %s (%s)", key.Type().FullName(), role, reason)
	}
	return hash, err
}
