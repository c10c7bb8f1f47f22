package ir

// Width is the format of a word in memory.
type Width uint8

const (
	Int64 Width = iota
	Int8
	Uint8
	Int16
	Uint16
	Int32
	Uint32
	Float32 // converted to and from F64
	Float64
	Pointer // a store goes through the write barrier
	NumWidths
)

// MaxVectorWords is the most words that a vector has on any machine.
const MaxVectorWords = 4

var widths = [NumWidths]struct {
	name string
	size int
	typ  Type
}{
	Int64:   {"i64", 8, I64},
	Int8:    {"i8", 1, I64},
	Uint8:   {"u8", 1, I64},
	Int16:   {"i16", 2, I64},
	Uint16:  {"u16", 2, I64},
	Int32:   {"i32", 4, I64},
	Uint32:  {"u32", 4, I64},
	Float32: {"f32", 4, F64},
	Float64: {"f64", 8, F64},
	Pointer: {"ptr", 8, Ptr},
}

func (w Width) String() string { return widths[w].name }

// Size returns w's size in bytes.
func (w Width) Size() int { return widths[w].size }

// Type returns the type that w is loaded as.
func (w Width) Type() Type { return widths[w].typ }

// Class is an alias class, below 64. Accesses of different classes never overlap.
type Class uint8

// Immutable is the class of memory that never changes once it can be loaded.
const Immutable Class = 0

// ClassSet is a set of alias classes.
type ClassSet uint64

// AllClasses holds every class that can change.
const AllClasses = ^ClassSet(1 << Immutable)

// Classes makes a set.
func Classes(classes ...Class) ClassSet {
	var s ClassSet
	for _, c := range classes {
		s |= 1 << c
	}
	return s
}

// Has reports whether c is in s.
func (s ClassSet) Has(c Class) bool { return s>>c&1 != 0 }

// Addr is the address Base + Index*Scale + Offset. Index may be nil.
type Addr struct {
	Base, Index *Value
	Scale       uint8
	Offset      int32
}

// At returns the address of a field.
func At(base *Value, offset uintptr) Addr { return Addr{Base: base, Offset: int32(offset)} }

// Addr returns the address of a Load, Store or AddPtr.
func (v *Value) Addr() Addr {
	a := Addr{Base: v.Args[0], Scale: v.Scale, Offset: int32(v.Aux)}
	if v.Scale != 0 {
		a.Index = v.Args[len(v.Args)-1]
	}
	return a
}

// SetAddr changes the address of a Load, Store or AddPtr.
func (v *Value) SetAddr(a Addr) {
	if v.Scale != 0 {
		v.Args = v.Args[:len(v.Args)-1]
	}
	v.Args[0], v.Scale, v.Aux = a.Base, 0, int64(a.Offset)
	if a.Index != nil {
		v.Args, v.Scale = append(v.Args, a.Index), a.Scale
	}
}

// accessedType returns the type that a Load gives or a Store takes.
func (v *Value) accessedType() Type {
	if v.LaneSize != 0 {
		return Vec
	}
	return v.Width.Type()
}

// Reads returns the mutable classes that v may read, not counting its exit.
func (v *Value) Reads() ClassSet {
	switch v.Op {
	case Load:
		return Classes(v.Class) & AllClasses
	case CallGo:
		return v.Helper.Reads
	case CallNative:
		return AllClasses
	}
	return 0
}

// Writes returns the mutable classes that v may write.
func (v *Value) Writes() ClassSet {
	switch v.Op {
	case Store:
		return Classes(v.Class) & AllClasses
	case CallGo:
		return v.Helper.Writes
	case CallNative:
		return AllClasses
	}
	return 0
}

// HasEffect reports whether v must run even if nothing uses its result.
func (v *Value) HasEffect() bool {
	return v.Op.Is(Effect|Terminator) && (v.Op != CallGo || !v.Helper.Removable)
}
