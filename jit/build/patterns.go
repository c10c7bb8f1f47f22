package build

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
)

// Taking values apart: the intrinsics of match statements, and starred targets.

func (b *builder) match(subject operand) {
	if subject.typ == nil {
		b.generic()
		return
	}
	b.watchType(subject.typ)
	switch bc.IntrinsicID(b.in.Sub) {
	case bc.MatchSequence:
		b.produce(boolVal(b.Bool(subject.typ.Flags&py.SequencePattern != 0)))
	case bc.MatchMapping:
		b.produce(boolVal(b.Bool(subject.typ.Flags&py.MappingPattern != 0)))
	case bc.MatchLen:
		if n := b.length(subject); n != nil {
			b.produce(smallVal(n))
		} else {
			b.generic()
		}
	default:
		b.matchClass(subject, b.regs(b.in.B+1, 3))
	}
}

// matchClass is MatchClass, whose other operands are a class, a count and keywords.
func (b *builder) matchClass(subject operand, operands []val) {
	class, count, keywords := operands[0].known(), operands[1].known(), operands[2].known()
	if class.IsZero() || count.IsZero() || keywords.IsZero() || !class.Type().IsSubtype(py.TypeType) || !subject.typ.HasOwnClass() {
		b.generic()
		return
	}
	switch is, known := b.derives(subject.typ, operands[0]); {
	case !known:
		b.generic()
		return
	case !is:
		b.produce(b.none())
		return
	}
	items, names, ok := b.positionalPatterns(py.Cast[py.Type](class), subject.val, int(count.Int()))
	if !ok {
		b.generic()
		return
	}
	names = slices.Concat(names, py.Cast[py.Tuple](keywords).Items())
	b.byShape(subject, func(v instanceView) {
		items := slices.Clone(items)
		for i, name := range names {
			if name.Type() != py.StrType || indexOfName(names[:i], name) >= 0 {
				b.generic()
				return
			}
			attr := b.storedAttr(v, py.ClassifyGet(subject.typ, v.shape, py.InternStr(py.Cast[py.Str](name))))
			if attr.kind == unbound {
				b.generic()
				return
			}
			items = append(items, attr)
		}
		b.produce(b.makeTuple(items...))
	})
}

// positionalPatterns returns what count positional sub-patterns match: the subject
// itself, or some of its attributes.
func (b *builder) positionalPatterns(class *py.Type, subject val, count int) (items []val, names []py.Value, ok bool) {
	if count == 0 {
		return nil, nil, true
	}
	if class.Flags&(py.MatchSelf|py.HeapType) == py.MatchSelf {
		return []val{subject}, nil, count == 1
	}
	b.watchType(class)
	b.watchType(class.Type)
	if a := py.ClassifyClassGet(class, py.Intern("__match_args__")); a.Kind == py.ConstantAccess {
		if v := b.readCell(a.Cell).known(); !v.IsZero() && v.Type() == py.TupleType && count <= py.Cast[py.Tuple](v).N {
			return nil, py.Cast[py.Tuple](v).Items()[:count], true
		}
	}
	return nil, nil, false
}

// unpackStarred is UnpackEx of a list or a tuple.
func (b *builder) unpackStarred(x operand) {
	if x.typ != py.ListType && x.typ != py.TupleType {
		b.generic()
		return
	}
	star, n := int(b.in.Sub), int(b.in.C)
	x.val = b.concrete(x.val)
	b.bySequence(x, "__iter__", func(s sequenceView) {
		token := b.guard(b.CmpInt(ir.Ge, s.length, int64(n-1)))
		fromEnd := func(i int) *ir.Value { return b.OpInt(ir.Add, s.length, int64(i-n)) }
		items := make([]val, n)
		for i := range items {
			if i < star {
				items[i] = s.item(b.Pin(b.intVal(i).x, token))
			} else if i > star {
				items[i] = s.item(b.Pin(fromEnd(i), token))
			}
		}
		items[star] = b.callGo(writes(ir.Classes(classScratch)), listOfRange, x, star, fromEnd(star+1)).object(py.ListType)
		b.produce(items...)
	})
}

// listOfRange returns list(sequence[i:j]) for a list or a tuple.
func listOfRange(sequence py.Value, i, j int) *py.List {
	if sequence.Type() == py.ListType {
		return py.Cast[py.List](sequence).Slice(i, j)
	}
	return py.NewList(py.Cast[py.Tuple](sequence).Items()[i:j]...)
}
