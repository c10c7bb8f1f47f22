package backend

import (
	"encoding/binary"
	"fmt"

	"github.com/twitchyliquid64/golang-asm/obj"
	"github.com/twitchyliquid64/golang-asm/objabi"
)

// A Label is a place in the code. The zero Label is none.
type Label int32

// A Reference is the machine's code for a kind of branch or other use of a label.
type Reference uint32

// References encodes a machine's branches. golang-asm neither aligns loops nor
// calls labels, and encodes everything again whenever a branch grows, so it is
// given straight-line code only.
type References interface {
	// Size returns the length of a reference whose label is distance bytes from its start.
	Size(r Reference, distance int) int
	// Put fills code, which is at least as long as Size asked, with the reference.
	Put(code []byte, r Reference, distance int)
	// Pad fills code with instructions that do nothing.
	Pad(code []byte)
}

const batchSize = 64

// An Assembler collects instructions, labels, branches and constants.
type Assembler struct {
	link obj.Link
	refs References
	err  error

	// Instructions wait in batch, after an empty one that arm64's assembler drops.
	batch   [batchSize]obj.Prog
	extra   [batchSize][2]obj.Addr
	waiting int
	settled int // the marks before this have byte offsets; the rest, indices in batch

	text   []byte // without the marks
	marks  []mark
	labels []int32 // final offsets

	pool      obj.LSym
	constants []int64
	pooled    map[int64]int
	poolUses  []obj.Reloc
}

type markKind uint8

const (
	labelMark markKind = iota
	referenceMark
	alignMark
)

// A mark is something between two instructions whose size depends on the layout.
type mark struct {
	kind  markKind
	size  uint8
	at    int32 // in Assembler.text
	final int32
	label Label
	ref   Reference // for alignMark, the alignment
}

// NewLink returns a context for golang-asm, whose tables the caller initialises once.
func NewLink(arch *obj.LinkArch) obj.Link {
	return obj.Link{Arch: arch, Headtype: objabi.Hlinux, IsAsm: true}
}

// NewAssembler returns an empty assembler.
func NewAssembler(arch *obj.LinkArch, refs References) *Assembler {
	a := &Assembler{link: NewLink(arch), refs: refs, waiting: 1, labels: []int32{0}}
	a.link.DiagFunc = a.Fail
	a.batch[0] = obj.Prog{As: obj.ANOP, Ctxt: &a.link}
	return a
}

// Fail makes Finish return an error.
func (a *Assembler) Fail(format string, args ...any) {
	if a.err == nil {
		a.err = fmt.Errorf("assembling: "+format, args...)
	}
}

// Prog adds an instruction, whose operands the caller fills in at once.
func (a *Assembler) Prog(as obj.As) *obj.Prog {
	if a.waiting == len(a.batch)-1 {
		a.flush()
	}
	p := &a.batch[a.waiting]
	*p = obj.Prog{As: as, Ctxt: &a.link}
	a.batch[a.waiting-1].Link = p
	a.waiting++
	return p
}

// Extra gives the latest instruction n more operands, and returns them.
func (a *Assembler) Extra(n int) []obj.Addr {
	i := a.waiting - 1
	a.extra[i] = [2]obj.Addr{}
	a.batch[i].RestArgs = a.extra[i][:n]
	return a.batch[i].RestArgs
}

func (a *Assembler) flush() {
	a.terminate()
	sym := obj.LSym{Func: &obj.FuncInfo{Text: &a.batch[0]}}
	a.link.Arch.Assemble(&a.link, &sym, func() *obj.Prog { return &obj.Prog{Ctxt: &a.link} })
	if a.batch[a.waiting].Link != nil {
		a.Fail("an operand needs a literal pool")
	}
	base := int32(len(a.text))
	for i := a.settled; i < len(a.marks); i++ {
		m := &a.marks[i]
		m.at = base + int32(a.batch[m.at].Pc)
	}
	for _, r := range sym.R {
		if r.Off += base; r.Sym == &a.pool {
			a.poolUses = append(a.poolUses, r)
		}
	}
	if a.err == nil {
		a.text = append(a.text, sym.P[:a.batch[a.waiting].Pc]...)
	}
	a.settled, a.waiting = len(a.marks), 1
}

// terminate ends the batch with an empty instruction, whose address is the batch's length.
func (a *Assembler) terminate() {
	end := &a.batch[a.waiting]
	*end = obj.Prog{As: obj.ANOP, Ctxt: &a.link}
	a.batch[a.waiting-1].Link = end
}

// NewLabel returns a label that is not placed yet.
func (a *Assembler) NewLabel() Label {
	a.labels = append(a.labels, 0)
	return Label(len(a.labels) - 1)
}

func (a *Assembler) mark(kind markKind, l Label, r Reference) {
	a.marks = append(a.marks, mark{kind: kind, at: int32(a.waiting), label: l, ref: r})
}

// Bind places l at the next instruction.
func (a *Assembler) Bind(l Label) { a.mark(labelMark, l, 0) }

// Here returns a new label at the next instruction.
func (a *Assembler) Here() Label {
	l := a.NewLabel()
	a.Bind(l)
	return l
}

// Refer adds a branch or other reference to l.
func (a *Assembler) Refer(r Reference, l Label) { a.mark(referenceMark, l, r) }

// Align pads the code to a multiple of n bytes, a power of two.
func (a *Assembler) Align(n int) { a.mark(alignMark, 0, Reference(n)) }

// Pooled returns an operand that reads bits from after the code, by a 32-bit
// distance. The 8 bytes that follow it can be read too.
func (a *Assembler) Pooled(bits int64) obj.Addr {
	i, ok := a.pooled[bits]
	if !ok {
		if a.pooled == nil {
			a.pooled = map[int64]int{}
		}
		i = len(a.constants)
		a.pooled[bits], a.constants = i, append(a.constants, bits)
	}
	return obj.Addr{Type: obj.TYPE_MEM, Name: obj.NAME_EXTERN, Sym: &a.pool, Offset: 8 * int64(i)}
}

// Offset returns where l is in the finished code.
func (a *Assembler) Offset(l Label) int { return int(a.labels[l]) }

// Finish returns the code followed by its constants, and where those begin.
func (a *Assembler) Finish() (text []byte, dataStart int, err error) {
	if a.flush(); a.err != nil {
		return nil, 0, a.err
	}
	end := len(a.text) + a.relax()
	dataStart = (end + 7) &^ 7
	text = make([]byte, dataStart, dataStart+8*len(a.constants)+8)
	a.refs.Pad(text[end:])

	from, shift, uses := int32(0), int32(0), a.poolUses
	copyUpTo := func(at int32) {
		copy(text[from+shift:], a.text[from:at])
		for ; len(uses) > 0 && uses[0].Off < at; uses = uses[1:] {
			field := uses[0].Off + shift
			binary.LittleEndian.PutUint32(text[field:], uint32(int64(dataStart)+uses[0].Add-int64(field+4)))
		}
		from = at
	}
	for _, m := range a.marks {
		if m.size == 0 {
			continue
		}
		copyUpTo(m.at)
		if code := text[m.final:][:m.size]; m.kind == alignMark {
			a.refs.Pad(code)
		} else {
			a.refs.Put(code, m.ref, int(a.labels[m.label]-m.final))
		}
		shift += int32(m.size)
	}
	copyUpTo(int32(len(a.text)))

	if len(a.constants) > 0 {
		for _, bits := range append(a.constants, 0) {
			text = binary.LittleEndian.AppendUint64(text, uint64(bits))
		}
	}
	return text, dataStart, nil
}

// relax finds the sizes of all marks, and returns their sum. A reference never
// shrinks, so this ends.
func (a *Assembler) relax() int {
	for {
		shift := int32(0)
		for i := range a.marks {
			m := &a.marks[i]
			m.final = m.at + shift
			switch m.kind {
			case labelMark:
				a.labels[m.label] = m.final
			case alignMark:
				m.size = uint8(-m.final & int32(m.ref-1))
			}
			shift += int32(m.size)
		}
		grew := false
		for i := range a.marks {
			if m := &a.marks[i]; m.kind == referenceMark {
				if size := uint8(a.refs.Size(m.ref, int(a.labels[m.label]-m.final))); size > m.size {
					m.size, grew = size, true
				}
			}
		}
		if !grew {
			return int(shift)
		}
	}
}
