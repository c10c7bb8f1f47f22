package backend

import (
	"errors"
	"fmt"
	"strings"

	"github.com/krait-lang/krait/jit/bridge"
	"github.com/krait-lang/krait/jit/ir"
)

// ErrTooLarge says that a graph's frame or one of its snapshots is over bridge's limit.
var ErrTooLarge = errors.New("the frame or a snapshot is too large")

// Compile translates g for m. It uses up g, of which only the snapshots stay
// meaningful, and shares no state with other calls.
func Compile(g *ir.Graph, m Machine) (*bridge.Object, error) { return compile(g, m, false) }

// CompileWithNotes is like Compile, but lets Disassemble show the instruction
// that each piece of code came from.
func CompileWithNotes(g *ir.Graph, m Machine) (*bridge.Object, error) { return compile(g, m, true) }

func compile(g *ir.Graph, m Machine, notes bool) (*bridge.Object, error) {
	obj := &bridge.Object{Name: g.Name}
	g.RemoveCheckpoints()
	obj.Keep = lower(g, m)
	p := selectInstructions(g, m)
	p.Allocate()
	if err := emit(p, m, obj, notes); err != nil {
		return nil, fmt.Errorf("compiling %s: %w", g.Name, err)
	}
	return obj, nil
}

// Disassemble lists the code of obj, which was compiled for m.
func Disassemble(obj *bridge.Object, m Machine) string {
	var b strings.Builder
	notes := obj.Notes
	for pc := 0; pc < obj.DataStart; {
		for ; len(notes) > 0 && notes[0].Offset <= pc; notes = notes[1:] {
			fmt.Fprintf(&b, "%s\n", notes[0].Text)
		}
		text, size := m.Decode(obj.Text[pc:obj.DataStart], pc)
		fmt.Fprintf(&b, "  %5x  %s\n", pc, text)
		pc += size
	}
	return b.String()
}
