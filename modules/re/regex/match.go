package regex

import (
	"strings"
	"unicode/utf8"

	"github.com/krait-lang/krait/internal/ucd"
	py "github.com/krait-lang/krait/objects"
)

// Mode says where a match may start and end.
type Mode uint8

// The modes, named after the methods of a pattern.
const (
	Search Mode = iota
	Match
	FullMatch
)

// Subject is the text to match in.
type Subject struct {
	Text string // cut off where matching must stop
	Wide bool   // whether some character has several bytes
}

// Matcher runs a program. It never recurses: the alternatives still to try are
// on a stack of choices, and the changes to registers that resuming one must
// undo are on a trail.
type Matcher struct {
	prog *Program
	Subject
	regs    []int
	choices []choice
	trail   []undo
	dirty   bool // some register has been set
	fuel    int
}

// A choice resumes the instruction at pc.
type choice struct {
	pc, trail int32
	pos       int
	// extra is where an opGreedy stops giving back, or how many more characters
	// an opLazy may take. It is -1 for a choice that simply goes on at pc.
	extra int
}

type undo struct{ reg, value int }

// pollInterval is the number of steps back between two looks for signals.
const pollInterval = 1 << 10

// Matcher returns a matcher for the subject. Releasing it saves the next call an allocation.
func (prog *Program) Matcher(subject Subject) *Matcher {
	m := prog.idle
	if prog.idle = nil; m == nil {
		m = &Matcher{prog: prog, regs: make([]int, prog.registers)}
	}
	m.Subject = subject
	return m
}

// Release hands m back to its program.
func (m *Matcher) Release() {
	if m.Text = ""; cap(m.choices)+cap(m.trail) < 1<<12 {
		m.prog.idle = m
	}
}

// Spans returns the start and end of each group of the last match, -1 for one
// that took no part, followed by the number of the last group to close.
func (m *Matcher) Spans() []int { return m.regs[:m.prog.lastGroupRegister()+1] }

// Find looks for a match from pos on. With mustAdvance, the match may not be
// the empty one at pos. The error comes from a signal handler.
func (m *Matcher) Find(t *py.Thread, pos int, mode Mode, mustAdvance bool) (bool, error) {
	prog, s := m.prog, m.Text
	m.reset()
	minEnd := pos
	if mode == FullMatch {
		minEnd = len(s)
	} else if mustAdvance {
		minEnd++
	}
	for starts := &prog.code[0].starts; pos <= len(s); pos++ {
		if mode == Search && !prog.anchored {
			if prog.prefix != "" {
				i := strings.Index(s[pos:], prog.prefix)
				if pos += i; i < 0 {
					break
				}
			}
			for pos < len(s) && (!starts.admits(s, pos) || m.Wide && !utf8.RuneStart(s[pos])) {
				pos++
			}
		}
		if found, err := m.run(t, pos, minEnd); found || err != nil || mode != Search || prog.anchored {
			return found, err
		}
	}
	return false, nil
}

func (m *Matcher) set(reg, value int) {
	if len(m.choices) > 0 {
		m.trail = append(m.trail, undo{reg, m.regs[reg]})
	}
	m.regs[reg], m.dirty = value, true
}

// reset unsets every register.
func (m *Matcher) reset() {
	for i := range m.regs {
		m.regs[i] = -1
	}
	m.choices, m.trail, m.dirty = m.choices[:0], m.trail[:0], false
}

// poll lets signal handlers run now and then.
func (m *Matcher) poll(t *py.Thread) error {
	if m.fuel--; m.fuel > 0 {
		return nil
	}
	m.fuel = pollInterval
	return t.Interp.Runtime.Poll(t)
}

func (m *Matcher) undoTo(n int) {
	for i := len(m.trail) - 1; i >= n; i-- {
		m.regs[m.trail[i].reg] = m.trail[i].value
	}
	m.trail = m.trail[:n]
}

func (m *Matcher) push(pc, pos, extra int) {
	m.choices = append(m.choices, choice{int32(pc), int32(len(m.trail)), pos, extra})
}

// choose goes on at first, and leaves a choice for second, where each has hope.
func (m *Matcher) choose(first, second, pos int) int {
	code := m.prog.code
	if !code[first].starts.admits(m.Text, pos) {
		return second
	}
	if code[second].starts.admits(m.Text, pos) {
		m.push(second, pos, -1)
	}
	return first
}

// run tries for a match that starts at start and ends at minEnd or later.
func (m *Matcher) run(t *py.Thread, start, minEnd int) (bool, error) {
	code, s := m.prog.code, m.Text
	for pc, pos := 0, start; ; {
		in, ok := &code[pc], true
		pc++
		switch in.op {
		case opMatch:
			if ok = pos >= minEnd; ok {
				m.regs[0], m.regs[1] = start, pos
				return true, nil
			}
		case opText:
			ok = pos < len(s) && s[pos] == in.text[0] && (len(in.text) == 1 || strings.HasPrefix(s[pos:], in.text))
			pos += len(in.text)
		case opChar:
			pos, ok = m.step(in.set, pos)
		case opGreedy, opPossessive, opLazy:
			pos, ok = m.repeat(pc-1, pos)
		case opAnchor:
			ok = m.isAt(in, pos)
		case opSplit:
			pc = m.choose(in.first, in.second, pos)
		case opJump:
			pc = in.first
		case opOpen:
			m.set(in.reg, pos)
		case opClose:
			m.set(in.reg, pos)
			m.set(m.prog.lastGroupRegister(), in.reg/2)
		case opReference:
			pos, ok = m.matchGroup(in, pos)
		case opIfUnset:
			if !m.isSet(in.reg) {
				pc = in.first
			}
		case opEnterLoop:
			m.set(in.reg, 0)
			m.set(in.reg+1, -1)
		case opGreedyLoop, opLazyLoop:
			switch rounds := m.regs[in.reg]; {
			case rounds < in.min:
			case rounds == in.max || pos == m.regs[in.reg+1]: // an empty round is the last
				pc = in.second
			case in.op == opGreedyLoop:
				pc = m.choose(in.first, in.second, pos)
			default:
				pc = m.choose(in.second, in.first, pos)
			}
		case opRound:
			if m.set(in.reg, m.regs[in.reg]+1); m.regs[in.reg] > in.min {
				m.set(in.reg+1, pos)
			} else if err := m.poll(t); err != nil {
				return false, err
			}
		case opMark:
			m.set(in.reg, len(m.choices))
			m.set(in.reg+1, pos)
		case opCut:
			m.choices = m.choices[:m.regs[in.reg]]
		case opRewind:
			pos = m.regs[in.reg+1]
		case opBack:
			pos, ok = m.back(pos, in.min)
		case opFail:
			ok = false
		}
		if ok {
			continue
		}
		if err := m.poll(t); err != nil {
			return false, err
		}
		if pc, pos, ok = m.backtrack(); !ok {
			if m.dirty {
				m.reset()
			}
			return false, nil
		}
	}
}

// backtrack resumes the latest choice.
func (m *Matcher) backtrack() (pc, pos int, ok bool) {
	for !ok && len(m.choices) > 0 {
		c := m.choices[len(m.choices)-1]
		m.choices = m.choices[:len(m.choices)-1]
		m.undoTo(int(c.trail))
		switch pc = int(c.pc); {
		case c.extra < 0:
			return pc, c.pos, true
		case m.prog.code[pc].op == opGreedy:
			pos, _ = m.back(c.pos, 1)
			pos, ok = m.giveBack(pc, pos, c.extra)
		default:
			if pos, ok = m.step(m.prog.code[pc].set, c.pos); ok {
				pos, ok = m.takeMore(pc, pos, c.extra-1)
			}
		}
	}
	return pc + 1, pos, ok
}

func (m *Matcher) char(pos int) (rune, int) {
	if m.Wide {
		return py.DecodeRune(m.Text[pos:])
	}
	return rune(m.Text[pos]), 1
}

// step matches one character of set.
func (m *Matcher) step(set *charSet, pos int) (int, bool) {
	if pos >= len(m.Text) {
		return pos, false
	} else if c := m.Text[pos]; c < utf8.RuneSelf || !m.Wide {
		return pos + 1, set.latin1[c]
	}
	r, size := py.DecodeRune(m.Text[pos:])
	return pos + size, set.has(r)
}

func (m *Matcher) back(pos, n int) (int, bool) {
	if !m.Wide {
		return pos - n, pos >= n
	}
	for ; n > 0 && pos > 0; n-- {
		_, size := py.DecodeLastRune(m.Text[:pos])
		pos -= size
	}
	return pos, n == 0
}

// scan matches as many characters of set as it can, up to limit.
func (m *Matcher) scan(set *charSet, pos, limit int) (end, count int) {
	if !m.Wide {
		s := m.Text[pos:min(len(m.Text), pos+limit)]
		for count < len(s) && set.latin1[s[count]] {
			count++
		}
		return pos + count, count
	}
	for ; count < limit; count++ {
		next, ok := m.step(set, pos)
		if !ok {
			break
		}
		pos = next
	}
	return pos, count
}

// repeat starts the repetition of one character at pc.
func (m *Matcher) repeat(pc, pos int) (int, bool) {
	in := &m.prog.code[pc]
	floor, count := m.scan(in.set, pos, in.min)
	if count < in.min {
		return pos, false
	} else if in.op == opLazy {
		return m.takeMore(pc, floor, in.max-in.min)
	}
	if pos, _ = m.scan(in.set, floor, in.max-in.min); in.op == opPossessive {
		return pos, true
	}
	return m.giveBack(pc, pos, floor)
}

// giveBack returns the last position from floor to pos at which the
// instruction after pc has hope, and leaves a choice for the earlier ones.
func (m *Matcher) giveBack(pc, pos, floor int) (int, bool) {
	next := &m.prog.code[pc+1].starts
	for !next.admits(m.Text, pos) {
		if pos == floor {
			return pos, false
		}
		pos, _ = m.back(pos, 1)
	}
	if pos > floor {
		m.push(pc, pos, floor)
	}
	return pos, true
}

// takeMore returns the first position, at most spare characters on, at which
// the instruction after pc has hope, and leaves a choice for the later ones.
func (m *Matcher) takeMore(pc, pos, spare int) (_ int, ok bool) {
	set, next := m.prog.code[pc].set, &m.prog.code[pc+1].starts
	for ; !next.admits(m.Text, pos); spare-- {
		if pos, ok = m.step(set, pos); !ok || spare == 0 {
			return pos, false
		}
	}
	if spare > 0 {
		m.push(pc, pos, spare)
	}
	return pos, true
}

func (m *Matcher) isAt(in *instr, pos int) bool {
	s := m.Text
	switch in.anchor {
	case 'A':
		return pos == 0
	case 'Z':
		return pos == len(s)
	case '^':
		return pos == 0 || s[pos-1] == '\n'
	case '$':
		return pos == len(s) || s[pos] == '\n' && (in.flags&Multiline != 0 || pos == len(s)-1)
	}
	before, ok := m.back(pos, 1)
	return (ok && m.isWordAt(before, in.flags) != m.isWordAt(pos, in.flags) || !ok && m.isWordAt(pos, in.flags)) == (in.anchor == 'b')
}

func (m *Matcher) isWordAt(pos int, flags Flags) bool {
	if pos == len(m.Text) {
		return false
	}
	r, _ := m.char(pos)
	return isWord(r, flags)
}

func (m *Matcher) isSet(reg int) bool { return m.regs[reg] >= 0 && m.regs[reg+1] >= m.regs[reg] }

// matchGroup matches a backreference.
func (m *Matcher) matchGroup(in *instr, pos int) (int, bool) {
	if !m.isSet(in.reg) {
		return pos, false
	}
	from, to := m.regs[in.reg], m.regs[in.reg+1]
	if in.flags&IgnoreCase == 0 {
		return pos + to - from, strings.HasPrefix(m.Text[pos:], m.Text[from:to])
	}
	for from < to && pos < len(m.Text) {
		want, wantSize := m.char(from)
		got, gotSize := m.char(pos)
		foldable := in.flags&Unicode != 0 || max(want, got) < utf8.RuneSelf
		if want != got && (!foldable || ucd.ToLower.Map(want) != ucd.ToLower.Map(got)) {
			break
		}
		from, pos = from+wantSize, pos+gotSize
	}
	return pos, from == to
}
