package build

import (
	"github.com/krait-lang/krait/jit/ir"
	"github.com/krait-lang/krait/jit/profile"
	"github.com/krait-lang/krait/modules/functools"
	py "github.com/krait-lang/krait/objects"
)

// callPartial builds a call of a functools.partial as one of its function.
func (b *builder) callPartial(p operand, args arguments) {
	c := p.class()
	if c == nil || len(c.Variants) != 1 || c.Variants[0].Word > maxVirtualItems || profile.KeywordsOf(c.Variants[0]) == nil || args.kwnames != nil {
		b.generic()
		return
	}
	b.guard(b.CmpInt(ir.Eq, b.word(p.val, partialHoles), 0))
	var all arguments
	b.bySequence(operand{val: b.get(p.val, partialArgs)}, "__iter__", func(s sequenceView) {
		for _, arg := range b.exactItems(s, int(c.Variants[0].Word)) {
			all.values = append(all.values, operand{val: arg})
		}
	})
	all.values = append(all.values, args.values...)

	if names := profile.KeywordsOf(c.Variants[0]); names.N > 0 {
		all.kwnames = names
	}
	for _, v := range b.recordValues(b.get(p.val, partialKeywords), profile.KeywordsOf(c.Variants[0])) {
		all.values = append(all.values, operand{val: v})
	}
	b.byType(p.part(0, b.get(p.val, partialFunc)), func(fn operand) {
		if fn.typ == functools.PartialType || fn.typ == py.TypeType {
			b.generic()
		} else {
			b.call(fn, all)
		}
	})
}
