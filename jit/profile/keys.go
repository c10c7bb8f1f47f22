package profile

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Dicts that serve as records have the same keys in the same order, so an instruction
// finds its key in the same entry each time.

// A keyRecord is what an instruction has seen of the keys of dicts.
type keyRecord struct {
	entry  int
	key    *py.Str   // the very object in that entry
	all    *py.Tuple // of an instruction that takes every item
	varies bool
}

// DictEntry returns the position at which the instruction has always found its key in a
// dict or a __dict__, and the str there. That is nil if there is no such position.
func (s *Site) DictEntry() (int, *py.Str) { return s.keys.entry, s.keys.key }

// DictKeys returns the keys that every dict has had which the instruction took apart, or nil.
func (s *Site) DictKeys() *py.Tuple { return s.keys.all }

func (k *keyRecord) note(seen keyRecord) (learned bool) {
	switch {
	case k.varies || *k == seen:
		return false
	case *k == keyRecord{}:
		*k = seen
	default:
		*k = keyRecord{varies: true}
	}
	return true
}

func (k *keyRecord) noteAttr(obj py.Value, name *py.Str) (learned bool) {
	entry := py.OwnAttrEntry(obj, name)
	return entry >= 0 && k.note(keyRecord{entry: entry, key: name})
}

func (k *keyRecord) noteItem(container, key py.Value) (learned bool) {
	d, ok := py.As[py.Dict](container, py.DictType)
	if !ok || key.Type() != py.StrType {
		return false
	}
	if i := d.FindStr(py.Cast[py.Str](key)); i >= 0 {
		return k.note(keyRecord{entry: i, key: py.Cast[py.Str](d.Entries[i].Key)})
	}
	return k.note(keyRecord{varies: true})
}

func (k *keyRecord) noteAll(mapping py.Value) (learned bool) {
	if mapping.Type() != py.DictType {
		return false
	}
	names := keysOf(py.Cast[py.Dict](mapping))
	return k.note(keyRecord{all: names, varies: names == nil})
}

// maxNames is the size of the largest dict whose keys are recorded.
const maxNames = 12

// keyTuples holds one tuple for each sequence of names that keysOf has met.
var keyTuples = map[string]*py.Tuple{}

// keysOf returns the tuple of d's keys, or nil unless they are a few names.
func keysOf(d *py.Dict) *py.Tuple {
	if d.N > maxNames || d.N != len(d.Entries) {
		return nil
	}
	var keys []py.Value
	var joined strings.Builder
	for key := range d.All() {
		if key.Type() != py.StrType || !py.IsIdentifier(py.Cast[py.Str](key).S) {
			return nil
		}
		keys = append(keys, py.InternStr(py.Cast[py.Str](key)).Value())
		joined.WriteString(py.Cast[py.Str](key).S + " ")
	}
	if keyTuples[joined.String()] == nil {
		keyTuples[joined.String()] = py.NewTuple(keys...)
	}
	return keyTuples[joined.String()]
}
