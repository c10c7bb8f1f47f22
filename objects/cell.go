package objects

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
var CellType = &Type{Name: "cell"}

// NewCell returns a cell that holds v, which may be zero.
func NewCell(v Value) *Cell { return &Cell{Header: Header{CellType}, V: v} }

// Set stores v in the cell of a global or a class attribute.
func (c *Cell) Set(v Value) {
	if !c.Varies && c.V != v {
		c.Varies = !c.V.IsZero()
		c.Watchers.Notify()
	}
	c.V = v
}
