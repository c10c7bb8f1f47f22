package bridge

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"unsafe"
	"weak"
)

const (
	chunkSize = 1 << 20
	// CodeAlign divides the address of all installed code.
	CodeAlign = 64
)

// An Object is a compiled graph that is not installed yet. Its code works at any address.
type Object struct {
	Name      string
	Text      []byte // instructions, then constants
	DataStart int    // where the constants begin
	FrameSize int    // without the return address
	HasRoots  bool
	Exits     []Exit           // Text embeds their address
	CallSites []CallSite       // by Return
	Keep      []unsafe.Pointer // the objects whose addresses Text embeds
	Notes     []Note           // by Offset
}

// A Note annotates a disassembly.
type Note struct {
	Offset int
	Text   string
}

// Code is an installed graph.
type Code struct {
	*Object
	Data any // the installer's own

	arena   *Arena
	memory  []byte
	address uintptr
}

// An Arena holds executable memory, whose pages are never writable and executable
// at once. Its zero value is empty.
//
// Graphs share pages, so Install and Free need the lock under which the arena's
// code runs: other threads may be suspended in helpers, but not executing it.
type Arena struct {
	// PerfMap, if set, gets a line for each graph in the format of /tmp/perf-PID.map.
	PerfMap io.Writer

	chunks [][]byte
	free   [][]byte // by address
	codes  []*Code  // by address
	used   int
}

// Install makes obj executable. It fails if the system refuses executable memory.
func (a *Arena) Install(obj *Object) (*Code, error) {
	memory, err := a.allocate(roundUp(len(obj.Text)+1, CodeAlign))
	if err != nil {
		return nil, fmt.Errorf("mapping memory for code: %w", err)
	}
	if err := writeCode(a.pagesOf(memory), memory, obj.Text); err != nil {
		a.deallocate(memory)
		return nil, fmt.Errorf("making code executable: %w", err)
	}
	c := &Code{Object: obj, arena: a, memory: memory, address: address(memory)}
	for i := range obj.Exits {
		obj.Exits[i].code = c
	}
	a.codes = slices.Insert(a.codes, a.search(c.address), c)
	a.used += len(memory)
	if a.PerfMap != nil {
		// A profile that lacks a name is no reason to stop the program.
		_, _ = fmt.Fprintf(a.PerfMap, "%x %x %s\n", c.address, len(obj.Text), obj.Name)
	}
	return c, nil
}

// Used returns the size of the installed code.
func (a *Arena) Used() int { return a.used }

// Prune runs a collection, and frees the code that nothing but a refers to. running
// must hold all that is on any stack.
func (a *Arena) Prune(running map[*Code]bool) {
	codes, spans := make([]weak.Pointer[Code], len(a.codes)), make([][]byte, len(a.codes))
	for i, c := range a.codes {
		codes[i], spans[i] = weak.Make(c), c.memory
	}
	clear(a.codes)
	a.codes = a.codes[:0]
	runtime.GC()
	for i, w := range codes {
		if c := w.Value(); c != nil {
			a.codes = append(a.codes, c)
		} else {
			a.deallocate(spans[i])
			a.used -= len(spans[i])
		}
	}
	runtime.KeepAlive(running)
}

// Close unmaps all of a's code, none of which may run again.
func (a *Arena) Close() {
	for _, chunk := range a.chunks {
		unmap(chunk)
	}
	*a = Arena{}
}

// Address returns the address that CallNative takes.
func (c *Code) Address() uintptr { return c.address }

// Size returns the bytes of executable memory that c takes.
func (c *Code) Size() int { return len(c.memory) }

// Free releases c's memory. c must be on no stack, and nothing may call it again.
func (c *Code) Free() {
	a := c.arena
	i := a.search(c.address)
	a.codes = slices.Delete(a.codes, i, i+1)
	a.deallocate(c.memory)
	a.used -= len(c.memory)
	c.memory, c.address = nil, 0
}

func (c *Code) contains(pc uintptr) bool { return pc-c.address < uintptr(len(c.memory)) }

func (c *Code) callSite(pc uintptr) *CallSite {
	i, found := slices.BinarySearchFunc(c.CallSites, int(pc-c.address), func(s CallSite, offset int) int {
		return s.Return - offset
	})
	if !found {
		return nil
	}
	return &c.CallSites[i]
}

// search returns the index of the first code at or after pc.
func (a *Arena) search(pc uintptr) int {
	i, _ := slices.BinarySearchFunc(a.codes, pc, func(c *Code, pc uintptr) int { return cmp.Compare(c.address, pc) })
	return i
}

func (a *Arena) find(pc uintptr) *Code {
	if i := a.search(pc+1) - 1; i >= 0 && a.codes[i].contains(pc) {
		return a.codes[i]
	}
	return nil
}

// allocate takes the first free span that fits.
func (a *Arena) allocate(size int) ([]byte, error) {
	for i, span := range a.free {
		if len(span) >= size {
			if a.free[i] = span[size:]; len(span) == size {
				a.free = slices.Delete(a.free, i, i+1)
			}
			return span[:size], nil
		}
	}
	chunk, err := mapCode(roundUp(size, chunkSize))
	if err != nil {
		return nil, err
	}
	a.chunks = append(a.chunks, chunk)
	a.deallocate(chunk)
	return a.allocate(size)
}

// deallocate frees a span, whose capacity runs to the end of its chunk.
func (a *Arena) deallocate(span []byte) {
	i, _ := slices.BinarySearchFunc(a.free, span, func(x, y []byte) int { return cmp.Compare(address(x), address(y)) })
	a.free = slices.Insert(a.free, i, span)
	for j := min(i+1, len(a.free)-1); j >= max(i, 1); j-- {
		low, high := a.free[j-1], a.free[j]
		if cap(low) > len(low) && address(low)+uintptr(len(low)) == address(high) {
			a.free[j-1] = low[:len(low)+len(high)]
			a.free = slices.Delete(a.free, j, j+1)
		}
	}
}

// pagesOf returns the whole pages that hold span.
func (a *Arena) pagesOf(span []byte) []byte {
	page := os.Getpagesize()
	for _, chunk := range a.chunks {
		if start := address(span) - address(chunk); start < uintptr(len(chunk)) {
			return chunk[int(start)&^(page-1) : roundUp(int(start)+len(span), page)]
		}
	}
	panic("bridge: a span is in no chunk")
}

func roundUp(n, unit int) int { return (n + unit - 1) &^ (unit - 1) }
