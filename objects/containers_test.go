package objects

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// keyKinds make the nth key of a kind. Different n give unequal keys.
var keyKinds = []struct {
	name string
	key  func(n int) Value
}{
	{"consecutive", func(n int) Value { return Int(n - 5) }},
	{"strided", func(n int) Value { return Int(n << 20) }},
	{"colliding", func(n int) Value { return IntAdd(IntMul(Int(n%4), Int(1<<61-1)), Int(n/4)) }},
	{"float", func(n int) Value { return Float(float64(n) / 4) }},
	{"str", func(n int) Value { return String(fmt.Sprint("key", n)) }},
	{"pair", func(n int) Value { return Pair(Int(n%1000), Int(n/1000)) }},
	{"nested", func(n int) Value { return Pair(Pair(None, Int(n)), String("x")) }},
	{"heavy", func(n int) Value { return Pair(FilledList(Int(n), minCachedWeight).Tuple().Value(), None) }},
	{"opaque", func(n int) Value { return NewRange(Int(0), Int(n), Int(1)).Value() }},
}

func TestDictAndSetFollowAModel(test *testing.T) {
	t := NewInterp().NewThread()
	for _, kind := range keyKinds {
		for _, size := range []int{3, 20, 300} {
			test.Run(fmt.Sprint(kind.name, size), func(test *testing.T) {
				random := rand.New(rand.NewPCG(1, uint64(size)))
				d, s, order := NewDict(), NewSet(SetType), []int{}
				for step := range 4000 {
					n := random.IntN(size)
					key, at := kind.key(n), slices.Index(order, n)
					i, _, err := d.Find(t, key)
					require.NoError(test, err)
					require.Equal(test, at >= 0, i >= 0)
					require.Contains(test, []int{i, Unknown}, d.FindPlain(key))
					has, err := s.Has(t, key)
					require.NoError(test, err)
					require.Equal(test, at >= 0, has)

					action := random.IntN(8)
					if at >= 0 && action > 2 {
						order = slices.Delete(order, at, at+1)
					}
					switch {
					case at < 0:
						require.NoError(test, d.Set(t, key, Int(n)))
						require.NoError(test, s.Add(t, key))
						order = append(order, n)
					case action == 0:
						d = d.Copy()
					case action == 1 && step > 3000:
						d.Cell(Intern("absent"))
					case action == 2:
						key, _ = d.PopLast()
						order = order[:len(order)-1]
						require.NoError(test, setRemove(t, s, key))
					case action == 3:
						d.MoveToEnd(i)
						order = append(order, n)
					case action == 4:
						d.MoveToFront(i)
						order = slices.Insert(order, 0, n)
					case action > 4:
						require.Equal(test, Int(n), d.DeleteAt(i))
						require.NoError(test, setRemove(t, s, key))
					}

					values := []int{}
					for _, v := range d.All() {
						values = append(values, int(v.Int()))
					}
					require.True(test, slices.Equal(order, values), "step %d: %v, want %v", step, values, order)
					require.Equal(test, [2]int{len(order), len(order)}, [2]int{d.N, s.N})
				}
			})
		}
	}
}

func TestEqualNumbersAreOneKey(test *testing.T) {
	d, s := NewDict(), NewSet(SetType)
	require.True(test, d.PutPlain(Float(1), None) && s.PutPlain(True))
	require.True(test, d.PutTuple([]Value{Int(2), False}, None) && s.PutTuple([]Value{Int(2), False}))
	require.Equal(test, 0, d.FindInt(1))
	require.Equal(test, 1, d.FindTuple([]Value{Float(2), Int(0)}))
	require.True(test, s.PutInt(1) && s.PutPlain(Pair(Float(2), Int(0))))
	require.Equal(test, 2, s.N)
}

func TestCellOutlivesItsKey(test *testing.T) {
	d, name := NewDict(), Intern("x")
	cell := d.Cell(name)
	require.Zero(test, d.Len())
	d.SetStr(name, Int(1))
	require.Equal(test, Int(1), cell.V)
	d.Clear()
	require.True(test, cell.V.IsZero())
	d.SetStr(NewStr("x"), Int(2))
	require.Same(test, cell, d.Cell(name))
	require.Equal(test, Int(2), d.Copy().GetStr(name))
}

// sortKinds make random sort keys that have a consistent order.
var sortKinds = []struct {
	name string
	key  func(r *rand.Rand) Value
}{
	{"few ints", func(r *rand.Rand) Value { return Int(r.IntN(5)) }},
	{"wide ints", func(r *rand.Rand) Value { return Int(int64(r.Uint64()) >> r.IntN(64)) }},
	{"floats", func(r *rand.Rand) Value { return Float(math.Ldexp(r.Float64()-0.5, r.IntN(40))) }},
	{"mixed numbers", func(r *rand.Rand) Value {
		return []Value{Int(r.IntN(9) - 4), Float(math.Copysign(0, -1)), Float(float64(r.IntN(9)) / 2), True}[r.IntN(4)]
	}},
	{"strs", randomText},
	{"rows", func(r *rand.Rand) Value {
		return NewTuple(Int(r.IntN(4)), randomText(r), Float(r.Float64())).Value()
	}},
	{"lists", func(r *rand.Rand) Value { return NewList(Int(r.IntN(9)), Int(r.IntN(9))).Slice(0, r.IntN(3)).Value() }},
	{"ragged rows", func(r *rand.Rand) Value {
		return NewTuple([]Value{Int(r.IntN(3)), None, Pair(Int(r.IntN(3)), Uint(r.Uint64()))}[:r.IntN(4)]...).Value()
	}},
}

func randomText(r *rand.Rand) Value {
	return String(strings.Repeat("ab", r.IntN(9)) + []string{"", "\x00", "a", "é", "😀"}[r.IntN(5)])
}

func TestSortIsStable(test *testing.T) {
	t := NewInterp().NewThread()
	for _, kind := range sortKinds {
		for _, n := range []int{2, smallSort, smallSort + 1, 100, 5000} {
			test.Run(fmt.Sprint(kind.name, n), func(test *testing.T) {
				random := rand.New(rand.NewPCG(2, uint64(n)))
				l := NewList()
				for _, reverse := range []bool{false, false, true} { // the later rounds start partly sorted
					for range max(n-l.N, 2) {
						l.Append(kind.key(random))
					}
					want := l.Values()
					slices.SortStableFunc(want, func(a, b Value) int {
						if reverse {
							a, b = b, a
						}
						return int(PlainOrder(a, b))
					})
					require.NoError(test, l.Sort(t, None, reverse))
					require.True(test, slices.Equal(want, l.Values()))
				}
			})
		}
	}
}

func BenchmarkTables(b *testing.B) {
	t := NewInterp().NewThread()
	for _, kind := range keyKinds[:6] {
		for _, size := range []int{4, 1000, 1000000} {
			keys, random := make([]Value, size), rand.New(rand.NewPCG(3, 4))
			for i, n := range random.Perm(size) {
				keys[i] = kind.key(n)
			}
			d, s := NewDict(), NewSet(SetType)
			each := func(name string, reset func(), op func(Value)) {
				b.Run(fmt.Sprint(kind.name, "/", size, "/", name), func(b *testing.B) {
					for done := 0; done < b.N; done += size {
						reset()
						for _, key := range keys {
							op(key)
						}
					}
				})
			}
			each("dict fill", func() { d = NewDict() }, func(key Value) { _ = d.Set(t, key, None) })
			each("set fill", func() { s = NewSet(SetType) }, func(key Value) { _ = s.Add(t, key) })
			random.Shuffle(size, func(i, j int) { keys[i], keys[j] = keys[j], keys[i] })
			each("dict get", func() {}, func(key Value) { _, _ = d.Get(t, key) })
			each("set has", func() {}, func(key Value) { _, _ = s.Has(t, key) })
		}
	}
}

func BenchmarkSort(b *testing.B) {
	t := NewInterp().NewThread()
	for _, kind := range sortKinds {
		for _, n := range []int{10, 1000, 300000} {
			l, random := NewList(), rand.New(rand.NewPCG(5, 6))
			for range n {
				l.Append(kind.key(random))
			}
			b.Run(fmt.Sprint(kind.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					_ = l.Copy().Sort(t, None, false)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/item")
			})
		}
	}
}
