package objects

// Dict is a Python dict.
type Dict struct {
	Header
}
