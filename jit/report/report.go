package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/build"
	"github.com/krait-lang/krait/jit/profile"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// A Report collects what the JIT has done, by loop and by function.
type Report struct {
	regions map[place]*region
}

// A region is a loop without its inner loops, or a function without its loops. It
// is named by its first instruction.
type region struct {
	time       time.Duration
	compiled   bool
	vectorised bool
	notes      map[note]bool
	exits      map[place]int
}

type note struct {
	line int
	text string
}

func (r *Report) regionOf(p place) *region {
	start := place{p.code, -1}
	for _, loop := range p.code.Loops {
		if int(loop.Header) <= p.pc && p.pc < int(loop.End) {
			start.pc = max(start.pc, int(loop.Header))
		}
	}
	if r.regions == nil {
		r.regions = map[place]*region{}
	}
	if r.regions[start] == nil {
		r.regions[start] = &region{notes: map[note]bool{}, exits: map[place]int{}}
	}
	return r.regions[start]
}

func placeOf(o build.Origin) place { return place{o.Proc.Code, int(o.PC)} }

// Compiled notes a new graph: the instructions in it, those among them that call a
// slot, and the heads of the loops that became vector code.
func (r *Report) Compiled(all, slow []build.Origin, vectors []*build.Snapshot) {
	for _, o := range all {
		region := r.regionOf(placeOf(o))
		region.compiled = region.compiled || o.Reason == build.Guarded
		if o.Reason == build.Polled && o.Proc.IsHeader(int(o.PC)) {
			region.noteVariables(o)
		}
	}
	for _, o := range slow {
		r.regionOf(placeOf(o)).notes[note{placeOf(o).line(), describe(o) + " is not specialised"}] = true
	}
	for _, head := range vectors {
		// The loop of a builtin such as sum counts as its caller's, as its time does.
		for code, pc := range head.Places {
			if !code.Hidden {
				r.regionOf(place{code, pc}).vectorised = true
				break
			}
		}
	}
}

// Exited notes that compiled code has handed an instruction to the interpreter.
func (r *Report) Exited(o build.Origin) { r.regionOf(placeOf(o)).exits[placeOf(o)]++ }

// noteVariables notes the variables that have several types at the head of a loop.
func (g *region) noteVariables(header build.Origin) {
	for i, local := range header.Proc.Code.Locals {
		seen := header.Site().Register(int32(i))
		switch {
		case seen == nil:
		case len(seen.Classes) > 1:
			g.notes[note{placeOf(header).line(), fmt.Sprintf("`%s` is sometimes %s", local.Name, typeNames(seen, " and sometimes "))}] = true
		case seen.Ints()&profile.Big != 0:
			g.notes[note{placeOf(header).line(), fmt.Sprintf("`%s` grows beyond 64 bits", local.Name)}] = true
		}
	}
}

func typeNames(seen *profile.Operand, separator string) string {
	var names []string
	for _, c := range seen.Classes {
		names = append(names, c.Type.ShortName())
	}
	slices.Sort(names)
	if seen.Many {
		names = append(names, "others")
	}
	return strings.Join(names, separator)
}

// describe names an instruction and the types that it works on, in Python's terms.
func describe(o build.Origin) string {
	code := o.Proc.Code
	in := code.Instrs[o.PC]
	types := func(r int32) string {
		if r < 0 {
			return code.Values[^r].Type().ShortName()
		} else if seen := o.Site().Register(r); seen != nil {
			return typeNames(seen, "|")
		}
		return "?"
	}
	switch in.Op {
	case bc.Compare, bc.JumpCompare:
		return fmt.Sprintf("`%s %v %s`", types(in.B), py.CompareOp(in.Comparison()), types(in.C))
	case bc.In, bc.JumpIn:
		return fmt.Sprintf("`%s in %s`", types(in.B), types(in.C))
	case bc.GetItem:
		return fmt.Sprintf("`%s[%s]`", types(in.B), types(in.C))
	case bc.SetItem, bc.DelItem:
		return fmt.Sprintf("changing `%s[%s]`", types(in.A), types(in.B))
	case bc.GetAttr, bc.LoadMethod:
		return fmt.Sprintf("`%s.%s`", types(in.B), code.Names[in.C])
	case bc.SetAttr:
		return fmt.Sprintf("assigning `%s.%s`", types(in.A), code.Names[in.C])
	case bc.GetIter, bc.ForIter, bc.Unpack:
		return "iterating over " + types(in.B)
	case bc.Call, bc.CallKw, bc.CallMethod, bc.CallMethodKw, bc.CallEx:
		return "the call of " + calleeName(o.Site().Register(in.B))
	}
	if in.Op.IsBinary() {
		return fmt.Sprintf("`%s %v %s`", types(in.B), py.BinaryOp(in.Op-bc.Add), types(in.C))
	}
	return "the operation " + in.Op.String()
}

func calleeName(seen *profile.Operand) string {
	if seen == nil || len(seen.Classes) != 1 || len(seen.Classes[0].Variants) != 1 {
		return "a callable that varies"
	}
	switch c := seen.Classes[0]; {
	case c.Type == vm.FunctionType:
		return "`" + (*vm.Proc)(c.Variants[0].Ref).Code.QualName + "`"
	case c.Type == py.BuiltinType:
		return "`" + strings.TrimPrefix((*py.BuiltinDef)(c.Variants[0].Ref).Name, "builtins.") + "`"
	case c.Type == py.BuiltinMethodType:
		return "`" + (*py.BuiltinMethod)(c.Variants[0].Ref).Def.Name + "`"
	case c.Type.IsSubtype(py.TypeType):
		return "`" + (*py.Type)(c.Variants[0].Ref).ShortName() + "`"
	default:
		return "a " + c.Type.ShortName()
	}
}

// What is too little to mention.
const (
	minShare = 0.01
	minExits = 10000
)

// Write prints the regions in which the sampled time went, the costliest first.
// Functions that were inlined have no time of their own, and follow if they have notes.
func (r *Report) Write(w io.Writer, s *Sampler) error {
	var total time.Duration
	for _, sample := range s.samples {
		g := r.regionOf(sample.stack[0])
		g.time += sample.time
		g.compiled = g.compiled || r.regionOf(sample.top).compiled
		total += sample.time
	}
	starts := slices.SortedFunc(maps.Keys(r.regions), func(p, q place) int {
		return cmp.Or(cmp.Compare(r.regions[q].time, r.regions[p].time),
			cmp.Compare(p.code.Filename, q.code.Filename), cmp.Compare(p.code.FirstLine, q.code.FirstLine), cmp.Compare(p.pc, q.pc))
	})
	var text strings.Builder
	fmt.Fprintf(&text, "JIT report, over %.2f s\n", total.Seconds())
	for _, start := range starts {
		g := r.regions[start]
		share, notes := float64(g.time)/float64(max(total, 1)), g.sortedNotes()
		if share < minShare && (vm.IsEmbedded(start.code.Filename) || len(notes) == 0 && !g.vectorised) {
			continue
		}
		fmt.Fprintf(&text, "%4.0f%%  %s: %s\n", 100*share, title(start), g.status())
		for _, n := range notes {
			fmt.Fprintf(&text, "         line %d: %s\n", n.line, n.text)
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func title(start place) string {
	file := filepath.Base(start.code.Filename)
	if start.pc < 0 {
		return fmt.Sprintf("%s:%d, %s", file, start.code.FirstLine, start.code.QualName)
	}
	return fmt.Sprintf("%s:%d, loop in %s", file, start.line(), start.code.QualName)
}

func (g *region) status() string {
	switch {
	case g.vectorised:
		return "compiled, with vectors"
	case g.compiled:
		return "compiled"
	}
	return "interpreted"
}

func (g *region) sortedNotes() []note {
	notes := slices.Collect(maps.Keys(g.notes))
	for p, n := range g.exits {
		if n >= minExits {
			notes = append(notes, note{p.line(), fmt.Sprintf("left compiled code %d times", n)})
		}
	}
	slices.SortFunc(notes, func(m, n note) int { return cmp.Or(cmp.Compare(m.line, n.line), cmp.Compare(m.text, n.text)) })
	return notes
}
