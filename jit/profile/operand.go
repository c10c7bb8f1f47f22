package profile

import (
	"slices"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

// The most types that an operand, and the most variants that a type, is worth
// compiling separate code for; and how far the parts of iterators are followed.
const (
	maxClasses  = 8
	maxVariants = 8
	maxNesting  = 3
)

// Operand summarises the values that one place has held. It refers to none of
// them, apart from types, modules and builtins.
type Operand struct {
	Classes []*Class // the most frequent first
	// Many says that there were more types than Classes lists.
	Many bool
	// Unbound says that there was at times no value.
	Unbound bool
}

// Class summarises the values of one type.
type Class struct {
	Type  *py.Type
	Count uint32
	Ints  IntForms
	// lengths is for lists, tuples and ranges.
	lengths Lengths
	// Variants tells apart values that need different code; see variantOf.
	Variants []Variant
	Many     bool
	forgot   bool // a variant; see forgetNarrower
	// Parts summarises what the values wrap; see partsOf.
	Parts []Operand
}

// Lengths bounds those of some sequences. All that are not short count as long.
type Lengths struct{ Shortest, Longest int }

const long = 33

// Short reports whether a call would cost more than a loop over the items.
func (l Lengths) Short() bool { return l.Longest < long }

// Fixed returns the one short length, or -1.
func (l Lengths) Fixed() int {
	if l.Shortest != l.Longest || !l.Short() {
		return -1
	}
	return l.Longest
}

func (l Lengths) union(m Lengths) Lengths {
	return Lengths{min(l.Shortest, m.Shortest), max(l.Longest, m.Longest)}
}

// Lengths returns those of the lists, tuples or ranges. c may be nil.
func (c *Class) Lengths() Lengths {
	if c == nil {
		return Lengths{0, long}
	}
	return c.lengths
}

// IntForms is a set of the forms that ints took.
type IntForms uint8

// The forms of an int.
const (
	Small    IntForms = 1 << iota // fits int64
	Negative                      // is small and below zero
	Unsigned                      // fits only uint64
	Big                           // fits neither
	Huge                          // is big, and has more than HugeBits bits
)

// HugeBits is the size of an int that two words hold with room to spare.
const HugeBits = 125

// A Variant is a property of a value that machine code can check with one load.
type Variant struct {
	Ref  unsafe.Pointer
	Word int64
}

// Class returns the summary of the values of typ, or nil. o may be nil.
func (o *Operand) Class(typ *py.Type) *Class {
	if o != nil {
		for _, c := range o.Classes {
			if c.Type == typ {
				return c
			}
		}
	}
	return nil
}

// As returns o as if its values, which are lists or tuples if they are of subclasses, had
// all been of type base. o may be nil.
func (o *Operand) As(base *py.Type) *Operand {
	if o == nil || !slices.ContainsFunc(o.Classes, func(c *Class) bool { return c.Type != base && c.Type.IsSubtype(base) }) {
		return o
	}
	merged := &Class{Type: base}
	for _, c := range o.Classes {
		if !c.Type.IsSubtype(base) {
			continue
		}
		if merged.Count == 0 {
			merged.lengths = c.lengths
		}
		merged.lengths = merged.lengths.union(c.lengths)
		merged.Count, merged.Many = merged.Count+c.Count, merged.Many || c.Many
		for _, v := range c.Variants {
			if v.Ref = nil; !slices.Contains(merged.Variants, v) {
				merged.Variants = append(merged.Variants, v)
			}
		}
	}
	return &Operand{Classes: []*Class{merged}}
}

// Skewed reports whether nearly all the values were of the first class. Few are recorded,
// and mostly the odd ones after an exit, so the true share is larger still.
func (o *Operand) Skewed() bool {
	const bias = 8
	var others uint32
	for _, c := range o.Classes[1:] {
		others += c.Count
	}
	return !o.Many && o.Classes[0].Count >= bias*others
}

// Ints returns the forms of int that were seen. o may be nil.
func (o *Operand) Ints() IntForms {
	if c := o.Class(py.IntType); c != nil {
		return c.Ints
	}
	return 0
}

// Part returns the summary of part i, or nil. c may be nil.
func (c *Class) Part(i int) *Operand {
	if c == nil || i >= len(c.Parts) {
		return nil
	}
	return &c.Parts[i]
}

// ByRef returns c without the differences between variants that have the same Ref.
func (c *Class) ByRef() *Class {
	merged := *c
	merged.Variants = nil
	for _, v := range c.Variants {
		if v.Word = 0; !slices.Contains(merged.Variants, v) {
			merged.Variants = append(merged.Variants, v)
		}
	}
	return &merged
}

// add records v, and reports whether it was of a new kind.
func (o *Operand) add(v py.Value, depth int) (learned bool) {
	if v.IsZero() {
		learned, o.Unbound = !o.Unbound, true
		return learned
	}
	i := slices.IndexFunc(o.Classes, func(c *Class) bool { return c.Type == v.Type() })
	switch {
	case i >= 0:
	case len(o.Classes) == maxClasses:
		learned, o.Many = !o.Many, true
		return learned
	default:
		i, learned = len(o.Classes), true
		o.Classes = append(o.Classes, &Class{Type: v.Type()})
	}
	c := o.Classes[i]
	if c.Count++; i > 0 && c.Count > o.Classes[i-1].Count {
		o.Classes[i-1], o.Classes[i] = c, o.Classes[i-1]
	}
	return c.add(v, depth) || learned
}

func (c *Class) add(v py.Value, depth int) (learned bool) {
	switch c.Type {
	case py.FloatType, py.BoolType, py.NoneType:
		return false
	case py.IntType:
		form := intForm(v)
		learned = c.Ints&form != form
		c.Ints |= form
		return learned
	}
	if n := shortLength(v); c.Count == 1 {
		c.lengths = Lengths{n, n}
	} else {
		old := c.lengths
		c.lengths = old.union(Lengths{n, n})
		learned = c.lengths.Fixed() != old.Fixed() || c.lengths.Short() != old.Short() || n == 0 && old.Shortest > 0
	}
	if variant, ok := variantOf(v); ok && !c.Many && !slices.Contains(c.Variants, variant) {
		if c.Many, learned = len(c.Variants) == maxVariants, true; !c.Many {
			c.forgetNarrower(variant)
			c.Variants = append(c.Variants, variant)
		}
	}
	if depth < maxNesting {
		var buffer [2]py.Value
		for i, part := range partsOf(v, buffer[:0]) {
			if i == len(c.Parts) {
				c.Parts = append(c.Parts, Operand{})
			}
			learned = c.Parts[i].add(part, depth+1) || learned
		}
	}
	return learned
}

// forgetNarrower makes way for a storage that a list gets when floats take the place of the
// zeros that it started with. Those are mostly gone for good by the time that is seen.
func (c *Class) forgetNarrower(v Variant) {
	if storage := py.Storage(v.Word); c.Type == py.ListType && !c.forgot && (storage == py.FloatStorage || storage == py.MixedStorage) {
		n := len(c.Variants)
		c.Variants = slices.DeleteFunc(c.Variants, func(old Variant) bool { return py.Storage(old.Word) == py.IntStorage })
		c.forgot = len(c.Variants) < n
	}
}

func intForm(v py.Value) IntForms {
	switch {
	case v.IsInt() && v.Int() < 0:
		return Small | Negative
	case v.IsInt():
		return Small
	case v.P == &py.UintTag:
		return Unsigned
	case py.IntBitLen(v) > HugeBits:
		return Big | Huge
	}
	return Big
}
