package objects

import (
	"math"
	"runtime"
	"slices"
	"sync/atomic"
	"unsafe"
	"weak"
)

// One survivor keeps its whole chunk alive, and with it all that its dead neighbours
// point at. That is harmless if the objects of a pool die together or live together.
// It is ruinous if a few of them live on, or if they point at one another, as the
// nodes of a tree do, because then each chunk holds on to the one before.
//
// So the waste is measured: a pool samples its chunks, and one that survives is an
// orphan, presumably kept by a few of its objects. Atoms get the benefit of the doubt.
// With each chunk goes a witness, an atom that has an allocation of its own, and while
// that lives too they are taken to live together. Other witnesses would prove nothing,
// since dead objects may point at them. After each collection:
//
//   - A pool with too many orphans allocates its objects singly until they are gone,
//     and for longer each time.
//   - So does one that has allocated little, for in the long time that it takes to
//     fill a chunk, its dead objects could come to hold any amount of memory.
//   - Any other pool gets a trial of a few chunks. If it has passed that, it gets as
//     many as it needs.

const (
	// samplesPerCycle chunks stand for all that a pool takes between two collections.
	// A trial has that many, and samples each.
	samplesPerCycle = 32
	// maxOrphans thus lets a pool waste a quarter of what it allocates in one cycle.
	maxOrphans = samplesPerCycle / 4
	// What a pool must allocate in a cycle to be worth small chunks, and large ones.
	minVolume, largeVolume = 12 * smallChunk, 100 * largeChunk
	maxRest                = 1 << 20
)

// poolRecord is what decides whether a pool may take another chunk.
type poolRecord struct {
	// untilCheck counts down the bytes that Refill allocates before it asks mayShare.
	untilCheck int
	// volume is what the pool has allocated in this cycle, shared or not. It gets no
	// chunk before that reaches from.
	volume, from int
	chunkSize    uintptr // 0 until the pool is listed
	// It has taken so many chunks of its quota, and samples one in stride.
	taken, quota, stride int32
	// rest is how many cycles the pool must do without chunks, and penalty the last such term.
	rest, penalty int32
	samples       []chunkSample
}

type chunkSample struct{ chunk, witness weak.Pointer[byte] }

var sharing struct {
	atoms, pointers bool    // whether those layouts may share
	always          bool    // see AlwaysShareChunks
	pools           []*Pool // those that are in use, or have samples
	reviewDue       atomic.Bool
}

// ShareChunks lets pools use chunks. The process must have one interpreter.
func ShareChunks() {
	sharing.atoms, sharing.pointers = true, true
	var next func()
	next = func() {
		AfterCollection(func() {
			sharing.reviewDue.Store(true)
			next()
		})
	}
	next()
}

// AlwaysShareChunks is ShareChunks without the trials, so that short tests use chunks too.
func AlwaysShareChunks() {
	ShareChunks()
	sharing.always = true
}

// AfterCollection calls f, on another goroutine, when a collection has ended.
func AfterCollection(f func()) { runtime.AddCleanup(new(*byte), func(f func()) { f() }, f) }

// ExpectMortals says that the program can tell when an object dies, through a weak
// reference or a finalizer. From then on no dead object may keep another alive.
func ExpectMortals() {
	if sharing.pointers {
		sharing.pointers = false
		dropChunks()
	}
}

func dropChunks() {
	for _, p := range sharing.pools {
		p.Chunk, p.Used, p.Limit = nil, 0, 0
	}
}

// mayShare is called whenever a pool has used up a chunk, or allocated a small one's
// worth of objects singly, the last of them of the given size.
func (p *Pool) mayShare(l LayoutID, size uintptr) bool {
	p.volume += max(int(p.Limit), smallChunk-p.untilCheck)
	p.untilCheck, p.Used, p.Limit = smallChunk, 0, 0
	if !sharing.pointers && (l > rawLayout || !sharing.atoms) {
		return false
	}
	reviewPoolsIfDue()
	if p.chunkSize == 0 {
		p.planTrial(minVolume)
		sharing.pools = append(sharing.pools, p)
	}
	if size > smallChunk/6 && p.taken < p.quota {
		p.chunkSize = largeChunk
	}
	return p.volume > p.from && p.taken < p.quota
}

func (p *Pool) noteChunk(l LayoutID, witness unsafe.Pointer) {
	if p.taken%p.stride == 0 {
		sample := chunkSample{chunk: weak.Make((*byte)(p.Chunk))}
		if l <= rawLayout {
			sample.witness = weak.Make((*byte)(witness))
		}
		p.samples = append(p.samples, sample)
	}
	p.taken++
	p.untilCheck = 0
}

func (p *Pool) planTrial(from int) {
	p.from, p.quota, p.stride, p.chunkSize = from, samplesPerCycle, 1, smallChunk
}

func (p *Pool) trust() {
	if p.chunkSize = smallChunk; p.volume >= largeVolume {
		p.chunkSize = largeChunk
	}
	p.from, p.quota, p.stride = 0, math.MaxInt32, int32(max(p.volume/int(p.chunkSize)/samplesPerCycle, 1))
}

func reviewPoolsIfDue() {
	if sharing.reviewDue.Load() {
		reviewPools()
	}
}

// reviewPools plans the next cycle. The last chunk of a trial has been kept until now,
// so that if chunks hold on to one another, they have all survived.
func reviewPools() {
	sharing.reviewDue.Store(false)
	dropChunks()
	sharing.pools = slices.DeleteFunc(sharing.pools, func(p *Pool) bool {
		wasteful, passed := p.isWasteful(), p.taken > 0
		switch {
		case p.volume == 0 && len(p.samples) == 0:
			p.poolRecord = poolRecord{}
			return true
		case wasteful && p.quota > 0:
			p.penalty = min(4*p.penalty+4, maxRest)
			p.quota, p.rest = 0, p.penalty
		case wasteful || p.rest > 0:
			p.rest = max(p.rest-1, 0)
		case p.volume < minVolume:
			p.planTrial(minVolume)
		case !passed:
			p.planTrial(0)
		default:
			p.trust()
		}
		p.volume, p.taken = 0, 0
		return false
	})
}

// isWasteful forgets the samples that have died, and judges the rest. It excuses a third
// of this cycle's, which may date from after the collection began. Objects that live
// together may lose a quarter of their number.
func (p *Pool) isWasteful() bool {
	orphans := 0
	p.samples = slices.DeleteFunc(p.samples, func(s chunkSample) bool {
		if s.chunk.Value() == nil {
			return true
		}
		if s.witness.Value() == nil {
			orphans++
		}
		return false
	})
	excused := int(p.taken/p.stride+2) / 3
	return orphans > maxOrphans+excused+(len(p.samples)-orphans)/3
}
