// Package backendtest helps to test generated code.
package backendtest

import (
	"math"
	"runtime"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"

	"github.com/krait-lang/krait/amd64"
	"github.com/krait-lang/krait/arm64"
	"github.com/krait-lang/krait/jit/backend"
	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

// Machines holds every back end, by GOARCH.
var Machines = map[string]func() (backend.Machine, error){"amd64": amd64.New, "arm64": arm64.New}

// Machine returns a back end, or skips the test if there is none that works.
func Machine(t testing.TB, arch string) backend.Machine {
	if Machines[arch] == nil {
		t.Skip("no back end for", arch)
	}
	m, err := Machines[arch]()
	if err != nil {
		t.Skip(err)
	}
	return m
}

// A Host runs graphs on this computer.
type Host struct {
	*bridge.Stack
	T         testing.TB
	Machine   backend.Machine
	Arena     bridge.Arena
	Interrupt atomic.Uint32
}

// NewHost returns a host that lasts as long as the test.
func NewHost(t testing.TB, context unsafe.Pointer) *Host {
	h := &Host{T: t, Machine: Machine(t, runtime.GOARCH)}
	var err error
	h.Stack, err = h.Arena.NewStack(math.MaxInt, context, &h.Interrupt)
	require.NoError(t, err)
	t.Cleanup(h.Free)
	t.Cleanup(h.Arena.Close)
	return h
}

// Install compiles and installs g.
func (h *Host) Install(g *ir.Graph) *bridge.Code {
	obj, err := backend.CompileWithNotes(g, h.Machine)
	require.NoError(h.T, err)
	code, err := h.Arena.Install(obj)
	require.NoError(h.T, err)
	return code
}

// Parse installs a graph given as text.
func (h *Host) Parse(text string, helpers ...*ir.Helper) *bridge.Code {
	g, err := ir.Parse(text, helpers...)
	require.NoError(h.T, err)
	return h.Install(g)
}

// Call passes n in the first word, and returns the bits of the result.
func (h *Host) Call(code *bridge.Code, n int64) int64 {
	return int64(h.Enter(code, []bridge.Word{{Bits: uint64(n)}}).Bits)
}
