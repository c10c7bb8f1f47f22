package objects

import "iter"

// Set is a Python set or frozenset.
type Set struct {
	Header
}

// The container and iterator types.
var (
	DictType      = &Type{Name: "dict", Flags: Subclassable | Unhashable | MappingPattern | MatchSelf}
	SetType       = &Type{Name: "set", Flags: Subclassable | Unhashable | MatchSelf}
	FrozenSetType = &Type{Name: "frozenset", Flags: Subclassable | MatchSelf}
	RangeType     = &Type{Name: "range", Flags: SequencePattern}
	SliceType     = &Type{Name: "slice"}
	ListIterType  = &Type{Name: "list_iterator"}
	TupleIterType = &Type{Name: "tuple_iterator"}
	RangeIterType = &Type{Name: "range_iterator"}
	EnumerateType = &Type{Name: "enumerate", Flags: Subclassable}
	ZipType       = &Type{Name: "zip", Flags: Subclassable}
	MapType       = &Type{Name: "map", Flags: Subclassable}
	FilterType    = &Type{Name: "filter", Flags: Subclassable}
	ReversedType  = &Type{Name: "reversed", Flags: Subclassable}
)

// EmptyTuple is ().
var EmptyTuple = &Tuple{Header: Header{TupleType}}

// AllocTuple returns an instance of typ, which is tuple or a subclass, with n zero items.
func AllocTuple(typ *Type, n int) *Tuple { panic("pending") }

func NewList(items ...Value) *List                            { panic("pending") }
func (l *List) Len() int                                      { return l.N }
func (l *List) At(i int) Value                                { panic("pending") }
func (l *List) Set(i int, v Value)                            { panic("pending") }
func (l *List) Append(v Value)                                { panic("pending") }
func (l *List) Insert(i int, v Value)                         { panic("pending") }
func (l *List) RemoveAt(i int) Value                          { panic("pending") }
func (l *List) Values() []Value                               { panic("pending") }
func (l *List) Tuple() *Tuple                                 { panic("pending") }
func (l *List) Reverse()                                      { panic("pending") }
func (l *List) Sort(t *Thread, key Value, reverse bool) error { panic("pending") }
func (t *Thread) ListExtend(l *List, iterable Value) error    { panic("pending") }
func (t *Thread) ListOf(iterable Value) (*List, error)        { panic("pending") }
func (t *Thread) TupleOf(iterable Value) (*Tuple, error)      { panic("pending") }

func NewDict() *Dict                                     { panic("pending") }
func (d *Dict) Len() int                                 { panic("pending") }
func (d *Dict) Get(t *Thread, k Value) (Value, error)    { panic("pending") }
func (d *Dict) Set(t *Thread, k, v Value) error          { panic("pending") }
func (d *Dict) Delete(t *Thread, k Value) (Value, error) { panic("pending") }
func (d *Dict) GetStr(name *Str) Value                   { panic("pending") }
func (d *Dict) SetStr(name *Str, v Value)                { panic("pending") }
func (d *Dict) DeleteStr(name *Str) Value                { panic("pending") }
func (d *Dict) GetString(name string) Value              { panic("pending") }
func (d *Dict) SetString(name string, v Value)           { panic("pending") }
func (d *Dict) All() iter.Seq2[Value, Value]             { panic("pending") }
func (d *Dict) Copy() *Dict                              { panic("pending") }
func (d *Dict) Clear()                                   { panic("pending") }
func (d *Dict) Keys() *List                              { panic("pending") }
func (d *Dict) Cell(name *Str) *Cell                     { panic("pending") }

// DictUpdate is d.update(other): other is a mapping or an iterable of pairs.
func (t *Thread) DictUpdate(d *Dict, other Value) error { panic("pending") }

// DictMerge is {**d, **mapping} in place. A missing keys method gives an AttributeError.
func (t *Thread) DictMerge(d *Dict, mapping Value) error { panic("pending") }

// KeyError returns KeyError(key).
func (t *Thread) KeyError(key Value) error { panic("pending") }

func NewSet(typ *Type) *Set                              { panic("pending") }
func (s *Set) Len() int                                  { panic("pending") }
func (s *Set) Add(t *Thread, v Value) error              { panic("pending") }
func (s *Set) Has(t *Thread, v Value) (bool, error)      { panic("pending") }
func (s *Set) Discard(t *Thread, v Value) (bool, error)  { panic("pending") }
func (s *Set) All() iter.Seq[Value]                      { panic("pending") }
func (t *Thread) SetUpdate(s *Set, iterable Value) error { panic("pending") }

func NewSlice(start, stop, step Value) *Slice { panic("pending") }

// Indices resolves the slice against a sequence of length n.
func (s *Slice) Indices(t *Thread, n int) (start, stop, step, count int, err error) { panic("pending") }

// SeqIndex resolves key against a sequence of length n. Its errors are "WHAT index out of range"
// and "WHAT indices must be integers or slices, not T".
func (t *Thread) SeqIndex(key Value, n int, what string) (int, error) { panic("pending") }

// NewSeqIter returns a forward iterator of type typ over seq.
func NewSeqIter(typ *Type, seq Value) *SeqIter { panic("pending") }

// SeqIterBase lends __iter__, __length_hint__, __reduce__ and __setstate__ to the types laid out as SeqIter.
// These are the functions to put directives on.
func (it *SeqIter) LengthHint(t *Thread) (int, error)   { panic("pending") }
func (it *SeqIter) Reduce(t *Thread) (Value, error)     { panic("pending") }
func (it *SeqIter) SetState(t *Thread, index int) error { panic("pending") }

// NewGetItemIter returns the iterator of an object that has __getitem__ but no __iter__.
func NewGetItemIter(seq Value) Value { panic("pending") }

// NewCallIter is iter(callable, sentinel).
func NewCallIter(callable, sentinel Value) Value { panic("pending") }
