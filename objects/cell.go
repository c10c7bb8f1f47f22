package objects

import "fmt"

// Cell holds one variable: a closure variable, a global or a class attribute.
//
// Compiled code treats a global or class attribute as a constant until it has
// been rebound, and watches its cell meanwhile. Closure variables are never
// watched, so they are stored directly in V.
type Cell struct {
	Header
	V Value // zero while unbound
	// Varies is set once a bound value has been replaced or deleted. Such a
	// cell has no watchers.
	Varies   bool
	Watchers Watchers
}

// CellType is the type of closure cells.
//
//krait:type Cell
var CellType = &Type{Name: "cell", Flags: Unhashable, Doc: "A variable that a function shares with the functions inside it."}

// NewCell returns a cell that holds v, which may be zero.
func NewCell(v Value) *Cell {
	c := CellLayout.New()
	c.Type, c.V = CellType, v
	return c
}

// Set stores v in the cell of a global or a class attribute.
func (c *Cell) Set(v Value) {
	if !c.Varies && c.V != v {
		c.Varies = !c.V.IsZero()
		c.Watchers.Notify()
	}
	c.V = v
}

//krait:new cell(contents=?, /)
func cellNew(_ *Type, v Value) *Cell { return NewCell(v) }

//krait:getter cell.cell_contents
func (c *Cell) contents(t *Thread) (Value, error) {
	if c.V.IsZero() {
		return Value{}, t.Errorf(ValueError, "Cell is empty")
	}
	return c.V, nil
}

//krait:setter cell.cell_contents
func (c *Cell) setContents(v Value) { c.Set(v) }

//krait:slot cell.Repr
func (c *Cell) repr() string {
	if c.V.IsZero() {
		return fmt.Sprintf("<cell at %#x: empty>", Address(c.Value()))
	}
	return fmt.Sprintf("<cell at %#x: %s object at %#x>", Address(c.Value()), c.V.Type().Name, Address(c.V))
}

// An empty cell comes before any other.
//
//krait:slot cell.Compare
func (c *Cell) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[Cell](other, CellType)
	switch {
	case !ok:
		return NotImplemented, nil
	case c.V.IsZero() || o.V.IsZero():
		return Bool(holds(op, choose(c.V.IsZero(), 0, 1), choose(o.V.IsZero(), 0, 1))), nil
	}
	return t.Compare(op, c.V, o.V)
}
