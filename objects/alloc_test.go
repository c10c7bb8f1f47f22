package objects

import (
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/stretchr/testify/assert"
)

// runCycles calls step about 8 MB's worth of times between collections, in a zone of its
// own. It returns the zone and how much the live heap has grown at most, in cycles.
func runCycles(t *testing.T, step func(i int)) (zone *Zone, growth float64) {
	const cycles, cycleSize, objectSize = 12, 8 << 20, 48
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	zone = new(Zone)
	CurrentZone, sharing.atoms, sharing.pointers = zone, true, true
	t.Cleanup(func() {
		dropChunks()
		LeaveZone()
		sharing.atoms, sharing.pointers, sharing.pools = false, false, nil
	})
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := live()
	for range cycles {
		for i := range cycleSize / objectSize {
			step(i)
		}
		growth = max(growth, (live()-before)/cycleSize)
		reviewPools()
	}
	return zone, growth
}

func TestPoolsOfTemporariesUseChunks(t *testing.T) {
	zone, growth := runCycles(t, func(i int) { Pair(None, Int(i)) })
	assert.Greater(t, zone.Pools[ValuesLayout.id].quota, int32(samplesPerCycle))
	assert.Less(t, growth, 0.1)
}

func TestPoolsOfAtomsThatAllSurviveUseChunks(t *testing.T) {
	var kept []Value
	zone, _ := runCycles(t, func(i int) { kept = append(kept, Pair(Int(i), Int(i))) })
	assert.Greater(t, zone.Pools[AtomLayout].quota, int32(samplesPerCycle))
	runtime.KeepAlive(kept)
}

func TestPoolsWasteLittleOnSurvivors(t *testing.T) {
	for _, item := range []Value{Int(1), None} {
		for _, rarity := range []int{300, 3000} {
			var kept []Value
			_, growth := runCycles(t, func(i int) {
				if v := Pair(item, Int(i)); i%rarity == 7 {
					kept = append(kept, v)
				}
			})
			assert.Less(t, growth, 1.25)
			runtime.KeepAlive(kept)
		}
	}
}

func TestPoolsDoNotKeepChainsOfDeadObjects(t *testing.T) {
	last := None
	_, growth := runCycles(t, func(i int) {
		if i%101 == 0 {
			last = None
		}
		last = Pair(last, None)
	})
	assert.Less(t, growth, 0.5)
	runtime.KeepAlive(last)
}
