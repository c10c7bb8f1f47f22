package backend_test

import (
	"flag"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/ebitengine/purego"
	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/backend/backendtest"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/ir/irtest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the first random graph")
	numGraphs = flag.Uint64("graphs", 600, "how many random graphs to try")
)

// A world runs random graphs, compiled and evaluated, and logs all that they do.
type world struct {
	*backendtest.Host
	memory    *irtest.Memory
	evaluator irtest.Evaluator
	options   irtest.Options
	native    bool
	log       []string
	onCall    func()
}

type mixed struct {
	cell  *irtest.Cell
	f     float64
	small int8
}

func newWorld(t testing.TB) *world {
	w := &world{memory: new(irtest.Memory), onCall: func() {}}
	w.Host = backendtest.NewHost(t, unsafe.Pointer(w.memory))
	w.evaluator = irtest.Evaluator{Context: unsafe.Pointer(w.memory), Graphs: map[uintptr]*ir.Graph{}}
	w.evaluator.VectorWords, w.options.VectorWords = w.Machine.ABI().VectorWords, w.Machine.ABI().VectorWords
	w.options.Helpers = []*ir.Helper{
		ir.NewHelper("new", func(n int64) *irtest.Cell {
			w.called(n)
			return &irtest.Cell{N: n}
		}, ir.AllEffects),
		ir.NewHelper("mixed", func(m mixed, n uint32) (bool, mixed, int32, uint16) {
			w.called(m.cell.N, m.f, m.small, n)
			return n&1 != 0, mixed{&irtest.Cell{N: m.cell.N + 1}, m.f / 3, m.small - 77}, int32(n), uint16(n >> 3)
		}, ir.AllEffects),
		ir.NewHelper("wide", func(a, b, c, d, e, f, g, h int64, p *irtest.Cell, x, y float64) (_, _, _, _, _, _, _, _ int64, _ *irtest.Cell, _, _ float64) {
			w.called(a, b, c, d, e, f, g, h, p.N, x, y)
			return h, g, f, e, d, c, b, a, p, y, x
		}, ir.AllEffects),
	}

	libm, err := purego.Dlopen(map[string]string{"linux": "libm.so.6", "darwin": "libm.dylib"}[runtime.GOOS], purego.RTLD_NOW)
	require.NoError(t, err)
	w.options.Ldexp, err = purego.Dlsym(libm, "ldexp")
	require.NoError(t, err)
	w.evaluator.C = map[uintptr]func([]irtest.Word) irtest.Word{w.options.Ldexp: func(args []irtest.Word) irtest.Word {
		return irtest.Word{Bits: math.Float64bits(math.Ldexp(math.Float64frombits(args[0].Bits), int(args[1].Bits)))}
	}}

	for seed := range uint64(4) {
		o := w.options
		o.Blocks, o.Variables = 3, 10
		address := w.Install(irtest.Random(seed, o)).Address()
		w.evaluator.Graphs[address] = irtest.Random(seed, o)
		w.options.Callees = append(w.options.Callees, address)
	}
	return w
}

func (w *world) record(items ...any) { w.log = append(w.log, fmt.Sprintln(items...)) }

// recordState drops the payloads of NaNs: which of two survives an operation is not defined.
func (w *world) recordState(s irtest.State) {
	s.Values = slices.Clone(s.Values)
	for i, v := range s.Args {
		if v.Type == ir.F64 && math.IsNaN(math.Float64frombits(s.Values[i].Bits)) {
			s.Values[i].Bits = math.Float64bits(math.NaN())
		}
	}
	w.record(&s)
}

func stateOf(f *bridge.Frame) irtest.State {
	s := irtest.State{Origin: f.Origin, Args: f.Snapshot.Args, Values: make([]irtest.Word, len(f.Snapshot.Args))}
	for i, v := range s.Args {
		if v.Type == ir.Ptr {
			s.Values[i].Ptr = f.Ptr(i)
		} else {
			s.Values[i].Bits = f.Bits(i)
		}
	}
	return s
}

// recordExit logs the last exit, unless that has been done.
func (w *world) recordExit() {
	if f := w.TakeExit(); f != nil {
		w.recordState(stateOf(f))
	} else if w.evaluator.Exit != nil {
		w.recordState(*w.evaluator.Exit)
		w.evaluator.Exit = nil
	}
}

func (w *world) called(args ...any) {
	if w.native {
		w.onCall()
	}
	w.record(args...)
	w.recordExit()
	for f := range w.Walk {
		w.recordState(stateOf(f))
	}
	for _, s := range slices.Backward(w.evaluator.Calls) {
		w.recordState(s)
	}
}

// run returns the log of code, or of g if code is nil.
func (w *world) run(g *ir.Graph, code *bridge.Code, salt uint64) []string {
	w.memory.Fill(salt)
	words := irtest.Arguments(salt)
	w.log, w.native = nil, code != nil
	var result bridge.Word
	if w.native {
		var args []bridge.Word
		for pair := range slices.Chunk(words, 2) {
			args = append(args, bridge.Word{Ptr: pair[0].Ptr, Bits: pair[1].Bits})
		}
		result = w.Enter(code, args)
	} else {
		words = w.evaluator.Run(g, words)
		result = bridge.Word{Ptr: words[0].Ptr, Bits: words[1].Bits}
	}
	w.recordExit()
	w.record((*irtest.Cell)(result.Ptr), result.Bits, w.memory)
	return w.log
}

// check compares a random graph's code with the evaluator.
func (w *world) check(seed uint64) { w.checkWith(seed, 1+int(seed%23), 1+int(seed/23%40)) }

func (w *world) checkWith(seed uint64, blocks, variables int) {
	o := w.options
	o.Blocks, o.Variables = blocks, variables
	g := irtest.Random(seed, o)
	require.NoError(w.T, g.Verify(), "seed %d", seed)
	code := w.Install(irtest.Random(seed, o))
	defer code.Free()
	for salt := range uint64(3) {
		want, got := w.run(g, nil, seed+salt), w.run(g, code, seed+salt)
		if !slices.Equal(want, got) {
			w.T.Log(backend.Disassemble(code.Object, w.Machine))
			require.Equal(w.T, want, got, "seed %d", seed)
		}
	}
}

func TestRandomGraphs(t *testing.T) {
	w := newWorld(t)
	for i := range *numGraphs {
		w.check(*firstSeed + i)
	}
}

// Helpers collect, so a pointer that lacks its root is freed and then overwritten.
func TestRandomGraphsKeepTheirPointers(t *testing.T) {
	if !backendtest.InStrictChild() {
		out, err := backendtest.RunStrictChild(t)
		require.NoError(t, err, out)
		return
	}
	w := newWorld(t)
	w.onCall = runtime.GC
	for seed := range uint64(40) {
		w.check(*firstSeed + 7*seed)
	}
}

// The random graphs hold every operation, so each back end handles every one.
func TestEveryMachineCoversEveryOp(t *testing.T) {
	o := irtest.Options{Blocks: 20, Variables: 30, Callees: []uintptr{0}, Ldexp: 1 << 40}
	o.Helpers = []*ir.Helper{ir.NewHelper("abs", math.Abs, ir.NoEffects)}
	for arch := range backendtest.Machines {
		t.Run(arch, func(t *testing.T) {
			m := backendtest.Machine(t, arch)
			o.VectorWords = m.ABI().VectorWords
			seen := map[ir.Op]bool{ir.Param: true, ir.Copy: true}
			for seed := range uint64(100) {
				g := irtest.Random(seed, o)
				g.Clean()
				for _, b := range g.Blocks {
					for _, v := range append(b.Values, b.End) {
						seen[v.Op] = true
						for _, arg := range v.Args {
							seen[arg.Op] = true
						}
					}
				}
				_, err := backend.Compile(g, m)
				require.NoError(t, err)
			}
			for op := ir.Invalid + 1; op < ir.NumOps; op++ {
				require.True(t, seen[op], "no graph has a %v", op)
			}
		})
	}
}

// A graph this long needs far branches.
func TestLargeGraph(t *testing.T) {
	w := newWorld(t)
	w.checkWith(3, 600, 40)
}

func BenchmarkCompile(b *testing.B) {
	w := newWorld(b)
	w.options.Variables = 8
	for _, blocks := range []int{5, 50, 500} {
		b.Run(fmt.Sprint(blocks, "blocks"), func(b *testing.B) {
			w.options.Blocks = blocks
			values := 0
			for seed := uint64(0); b.Loop(); seed++ {
				b.StopTimer()
				g := irtest.Random(seed%16, w.options)
				g.Clean()
				for _, block := range g.Blocks {
					values += len(block.Params) + len(block.Values) + 1
				}
				b.StartTimer()
				_, err := backend.Compile(g, w.Machine)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(values), "ns/value")
		})
	}
}
