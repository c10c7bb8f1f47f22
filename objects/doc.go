// Package objects defines Python's values and built-in types.
//
// A [Value] is two words: a pointer to a [Header], which names the type, and
// 64 bits. Small ints, floats, bools and None keep their payload in the bits
// and point at a static header, so they never allocate. Every other value
// points at a struct on Go's heap that starts with a Header, and its bits are
// zero. Comparing two Values with == is therefore Python's "is".
//
// A [Type] is a table of [Slots]. The slots are the one definition of what an
// operation means; the interpreter's fast paths and compiled traces are guarded
// shortcuts to them. Methods of [Thread] such as Binary, GetAttr and Iter apply
// Python's dispatch rules on top of the slots.
//
// A Python exception is a returned error whose dynamic type is *Exception. The
// zero Value means "no value": an unbound variable, an omitted argument, a
// missing key or the end of an iteration.
//
// Machine code reads and writes the exported fields of the structs in this
// package. Package jit lists the ones that it relies on in layout.go.
package objects
