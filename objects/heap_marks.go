package objects

import "unsafe"

// An addressSet has a bit for each word of the heap. Objects that refer to each
// other tend to lie close together, so it is far quicker than a map of pointers.
// It keeps nothing alive. The zero value is empty.
type addressSet struct {
	regions map[uintptr]*regionBits
	// The region that was used last.
	number uintptr
	bits   *regionBits
}

const regionWords = 1 << 12

type regionBits [regionWords / 64]uint64

func (s *addressSet) find(p unsafe.Pointer) (word *uint64, bit uint64) {
	number, i := uintptr(p)/8/regionWords, uintptr(p)/8%regionWords
	if s.bits == nil || number != s.number {
		if s.number, s.bits = number, s.regions[number]; s.bits == nil {
			if s.regions == nil {
				s.regions = map[uintptr]*regionBits{}
			}
			s.bits = new(regionBits)
			s.regions[number] = s.bits
		}
	}
	return &s.bits[i/64], 1 << (i % 64)
}

func (s *addressSet) has(p unsafe.Pointer) bool {
	word, bit := s.find(p)
	return *word&bit != 0
}

// add reports whether p is new.
func (s *addressSet) add(p unsafe.Pointer) bool {
	word, bit := s.find(p)
	old := *word
	*word |= bit
	return old&bit == 0
}
