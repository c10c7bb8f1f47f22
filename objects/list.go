package objects

import "unsafe"

// Storage says how a list holds its items.
type Storage uint8

// The kinds of storage. A list without capacity takes the storage of its first
// item; any other list widens to ValueStorage when an item does not fit.
const (
	ValueStorage Storage = iota // []Value
	IntStorage                  // []int64
	FloatStorage                // []float64
	BoolStorage                 // []uint8
)

// List is a Python list.
type List struct {
	Header
	// Data points at the first item. Removing items from the front advances it.
	Data    unsafe.Pointer
	N, Cap  int
	Storage Storage
}

// ListType is list.
var ListType = &Type{Name: "list", Flags: Subclassable | Unhashable | SequencePattern | MatchSelf}
