package objects

import "sync"

// interned holds the canonical strings of the process. The compiler interns
// names without holding any interpreter's lock.
var interned struct {
	sync.Mutex
	table map[string]*Str
}

// Intern returns the canonical str with the text s. Attribute names are
// interned, so that shapes and caches can compare pointers.
func Intern(s string) *Str {
	if len(s) <= 2 {
		if str := CopyStr(viewBytes(s)); str.IsInterned() {
			return str
		}
	}
	interned.Lock()
	defer interned.Unlock()
	if str := interned.table[s]; str != nil {
		return str
	}
	return addInterned(CopyStr(viewBytes(s)))
}

// InternStr returns the canonical str that equals s.
func InternStr(s *Str) *Str {
	if s.IsInterned() {
		return s
	}
	if s.Type != StrType || s.N <= 1 || s.side != nil && s.side.buf != nil {
		return Intern(s.S)
	}
	interned.Lock()
	defer interned.Unlock()
	if str := interned.table[s.S]; str != nil {
		return str
	}
	return addInterned(s)
}

func addInterned(s *Str) *Str {
	if interned.table == nil {
		interned.table = make(map[string]*Str, 800)
	}
	s.side = &internedSide
	interned.table[s.S] = s
	return s
}

// IsInterned reports whether s is the canonical str with its text.
func (s *Str) IsInterned() bool { return s.side != nil && s.side.interned }

// Name is a name that Go code uses often. It is interned on first use, so a
// package variable such as
//
//	var nameIter = Name{S: "__iter__"}
//
// costs nothing at start-up.
type Name struct {
	S   string
	str *Str
}

// Str returns the interned name.
func (n *Name) Str() *Str {
	if n.str == nil {
		n.str = Intern(n.S)
	}
	return n.str
}
