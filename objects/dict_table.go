package objects

import (
	"math/bits"
	"unsafe"
)

// A dict's index is an open-addressed table of uint32 slots, at most half full.
// The low bits of a slot number an entry and the others are a tag mixed from the
// hash, so a search seldom reads any entry but the one it is after.
//
// The first slot tried is the hash's low bits plus a scramble of its high bits:
// consecutive ints get consecutive slots, and ints that differ only in their
// high bits spread out. The second is its neighbour, which is usually in the
// same cache line, and the rest follow by double hashing. Compiled code makes the
// first two probes itself (jit/build/probes.go).

// The results of a search that finds no entry.
const (
	Missing = -1
	// Unknown means that the answer depends on Python code.
	Unknown = -2
)

// The contents of slots, and the multiplier that scrambles a hash.
const (
	emptySlot   = 0
	deletedSlot = 1
	LiveSlot    = 1 << 31 // set in every tag

	GoldenRatio = 0x9E3779B97F4A7C15
)

// dictProbe is the state of a search.
type dictProbe struct {
	pos, step, jump, tag uint32
}

func (d *Dict) probe(hash int64) dictProbe {
	h := uint64(hash)
	mixed := uint32(h * GoldenRatio >> 32)
	return dictProbe{uint32(h + (h>>(d.Bits&63))*GoldenRatio>>(-d.Bits&63)), 1, mixed | 1, (mixed | LiveSlot) &^ d.Mask}
}

func (p dictProbe) next() dictProbe { return dictProbe{p.pos + p.step, p.jump, p.jump, p.tag} }

func (d *Dict) slot(p dictProbe) *uint32 {
	return (*uint32)(unsafe.Add(d.Index, 4*uintptr(p.pos&d.Mask)))
}

func (d *Dict) slots() []uint32 { return unsafe.Slice((*uint32)(d.Index), d.Mask+1) }

func (d *Dict) findInt(key, hash int64) int {
	if d.N == 0 {
		return Missing
	}
	for p := d.probe(hash); *d.slot(p) != emptySlot; p = p.next() {
		if i := *d.slot(p) ^ p.tag; i <= d.Mask {
			if e := &d.Entries[i]; e.Key == Int(key) {
				return int(i)
			} else if e.Hash == hash && !e.Key.IsInt() {
				return d.findHashed(Int(key), hash)
			}
		}
	}
	return Missing
}

func (d *Dict) findStr(key *Str, hash int64) int {
	if d.N == 0 {
		return Missing
	}
	for p := d.probe(hash); *d.slot(p) != emptySlot; p = p.next() {
		if i := *d.slot(p) ^ p.tag; i <= d.Mask {
			switch e := &d.Entries[i]; {
			case e.Key.P == &key.Header:
				return int(i)
			case e.Hash != hash:
			case e.Key.Type() != StrType:
				return Unknown
			case Cast[Str](e.Key).S == key.S:
				return int(i)
			}
		}
	}
	return Missing
}

func (d *Dict) findItems(items []Value, hash int64) int {
	if d.N == 0 {
		return Missing
	}
	for p := d.probe(hash); *d.slot(p) != emptySlot; p = p.next() {
		if i := *d.slot(p) ^ p.tag; i <= d.Mask && d.Entries[i].Hash == hash {
			switch equal, known := isTupleOf(d.Entries[i].Key, items); {
			case equal:
				return int(i)
			case !known:
				return Unknown
			}
		}
	}
	return Missing
}

// isTupleOf is plainEqual for v and a tuple of the items.
func isTupleOf(v Value, items []Value) (equal, known bool) {
	if !v.Type().Uses(TupleOps) {
		return false, isPlainType(v.Type())
	}
	return plainEqualItems(Cast[Tuple](v).Items(), items, 1)
}

func (d *Dict) findHashed(key Value, hash int64) int {
	if d.N == 0 {
		return Missing
	}
	for p := d.probe(hash); *d.slot(p) != emptySlot; p = p.next() {
		if i := *d.slot(p) ^ p.tag; i <= d.Mask && d.Entries[i].Hash == hash {
			switch equal, known := plainEqualKeys(d.Entries[i].Key, key); {
			case equal:
				return int(i)
			case !known:
				return Unknown
			}
		}
	}
	return Missing
}

// findBySlots searches with __eq__, and starts again if that changes the dict.
func (d *Dict) findBySlots(t *Thread, key Value, hash int64) (int, error) {
restart:
	if d.N == 0 {
		return Missing, nil
	}
	for p := d.probe(hash); *d.slot(p) != emptySlot; p = p.next() {
		if i := *d.slot(p) ^ p.tag; i <= d.Mask && d.Entries[i].Hash == hash {
			index, candidate := d.Index, d.Entries[i].Key
			equal, err := t.Equal(candidate, key)
			switch {
			case err != nil:
				return Missing, err
			case d.Index != index || int(i) >= len(d.Entries) || d.Entries[i].Key != candidate:
				goto restart
			case equal:
				return int(i), nil
			}
		}
	}
	return Missing, nil
}

// link points a free slot at entry i.
func (d *Dict) link(i int, hash int64) {
	p := d.probe(hash)
	for *d.slot(p) >= LiveSlot {
		p = p.next()
	}
	*d.slot(p) = p.tag | uint32(i)
}

func (d *Dict) appendEntry(key Value, hash int64, v Value) {
	if d.room == 0 {
		d.rebuild(grownDict(d.N), 0)
	}
	i := len(d.Entries)
	d.Entries = d.Entries[:i+1]
	e := &d.Entries[i]
	e.Key, e.Value, e.Hash = key, v, hash
	d.link(i, hash)
	d.N++
	d.room--
	d.Changes++
}

// grownDict returns the capacity for a full table of n items. Tables of middling
// size grow faster, because most are on their way to being large.
func grownDict(n int) int {
	if 32 <= n && n < 8192 {
		return 4 * n
	}
	return 2 * n
}

func (d *Dict) removeEntry(i int) {
	p := d.probe(d.Entries[i].Hash)
	for *d.slot(p) != p.tag|uint32(i) {
		p = p.next()
	}
	*d.slot(p) = deletedSlot
	d.Entries[i] = DictEntry{}
	d.N--
	d.Changes++
	for int(d.first) < len(d.Entries) && d.Entries[d.first].Key.IsZero() {
		d.first++
	}
}

// PopLast removes and returns the last item of a dict that is not empty.
func (d *Dict) PopLast() (key, v Value) {
	i := d.Previous(len(d.Entries))
	key = d.Entries[i].Key
	v = d.DeleteAt(i)
	d.Entries, d.first = d.Entries[:i], min(d.first, uint32(i))
	return key, v
}

// Reserve makes room for n more items.
func (d *Dict) Reserve(n int) {
	if n > int(d.room) {
		d.rebuild(d.N+n, 0)
	}
}

type smallTable struct {
	entries [4]DictEntry
	slots   [8]uint32
}

// releaseEntries drops the references in a table that is no longer used, if it may
// share an allocation with its dict.
func releaseEntries(entries []DictEntry) {
	if cap(entries) <= len(smallTable{}.entries) {
		clear(entries)
	}
}

func (d *Dict) useTable(entries []DictEntry, slots unsafe.Pointer) {
	d.Entries, d.Index, d.Mask = entries, slots, uint32(2*cap(entries)-1)
	d.Bits = uint8(bits.Len32(d.Mask))
}

// allocTable gives d an empty table for at least n entries.
func (d *Dict) allocTable(n int) {
	if n <= len(smallTable{}.entries) {
		block := smallTableLayout.New()
		d.useTable(block.entries[:0], unsafe.Pointer(&block.slots))
		return
	}
	n = 1 << bits.Len(uint(n-1))
	d.useTable(entriesLayout.MakeRoom(n), unsafe.Pointer(unsafe.SliceData(MakeAtoms[uint32](2*n))))
}

// rebuild moves the live entries to a table of the given capacity, after a gap
// of dead ones.
func (d *Dict) rebuild(capacity, gap int) {
	old, stale := d.Entries[d.first:], 0
	if capacity = max(capacity, 4); gap == 0 && capacity > cap(d.Entries)/4 && capacity <= cap(d.Entries) {
		clear(d.slots()) // the table has only churned, so it is compacted in place
		stale = len(d.Entries)
	} else {
		defer releaseEntries(d.Entries)
		d.allocTable(capacity)
	}
	d.refill(old, d.N, gap)
	clear(d.Entries[len(d.Entries):max(stale, len(d.Entries))])
}

// refill puts the n live ones of the entries in a table with no used slots, after a gap.
func (d *Dict) refill(from []DictEntry, n, gap int) {
	entries := d.Entries[:gap]
	if len(from) == n {
		entries = append(entries, from...)
	} else {
		for i := range from {
			if !from[i].Key.IsZero() {
				entries = append(entries, from[i])
			}
		}
	}
	for i := gap; i < len(entries); i++ {
		d.link(i, entries[i].Hash)
	}
	d.Entries, d.N, d.first, d.room = entries, n, uint32(gap), uint32(cap(entries)-len(entries))
}

func (d *Dict) cloneTable(src *Dict) {
	if cap(d.Entries) != cap(src.Entries) {
		d.allocTable(cap(src.Entries))
	}
	d.Entries = append(d.Entries[:0], src.Entries...)
	copy(d.slots(), src.slots())
	d.N, d.room, d.first = src.N, src.room, src.first
	d.Changes++
}

// MoveToEnd makes entry i the last one.
func (d *Dict) MoveToEnd(i int) {
	if e := d.Entries[i]; i != len(d.Entries)-1 {
		d.removeEntry(i)
		d.appendEntry(e.Key, e.Hash, e.Value)
	}
}

// MoveToFront makes entry i the first one.
func (d *Dict) MoveToFront(i int) {
	if i == int(d.first) {
		return
	}
	e := d.Entries[i]
	d.removeEntry(i)
	if d.first == 0 || d.room == 0 {
		d.rebuild(3*d.N+2, d.N+1)
	}
	d.first--
	d.Entries[d.first] = e
	d.link(int(d.first), e.Hash)
	d.N++
	d.room--
}
