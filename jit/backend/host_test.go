package backend_test

import (
	"runtime"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/amd64"
	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

var machines = map[string]func() (backend.Machine, error){"amd64": amd64.New}

// A host runs graphs on this computer.
type host struct {
	*bridge.Stack
	t         testing.TB
	machine   backend.Machine
	arena     bridge.Arena
	interrupt atomic.Uint32
}

func newHost(t testing.TB, context unsafe.Pointer) *host {
	newMachine := machines[runtime.GOARCH]
	if newMachine == nil {
		t.Skip("no back end for", runtime.GOARCH)
	}
	m, err := newMachine()
	if err != nil {
		t.Skip(err)
	}
	h := &host{t: t, machine: m}
	h.Stack, err = h.arena.NewStack(context, &h.interrupt)
	require.NoError(t, err)
	t.Cleanup(h.Free)
	return h
}

func (h *host) install(g *ir.Graph) *bridge.Code {
	obj, err := backend.CompileWithNotes(g, h.machine)
	require.NoError(h.t, err)
	code, err := h.arena.Install(obj)
	require.NoError(h.t, err)
	return code
}

func (h *host) parse(text string, helpers ...*ir.Helper) *bridge.Code {
	g, err := ir.Parse(text, helpers...)
	require.NoError(h.t, err)
	return h.install(g)
}

// call passes n in the first word, and returns the bits of the result.
func (h *host) call(code *bridge.Code, n int64) int64 {
	return int64(h.Enter(code, []bridge.Word{{Bits: uint64(n)}}).Bits)
}
