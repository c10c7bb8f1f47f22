package objects

// The methods here serve compiled code. They run no Python code and raise
// nothing. Each Find returns the position of an entry, Missing or Unknown, and
// each Put reports whether it could store. The Tuple variants take the items of
// a key, and make the tuple only to insert it.

// FindInt searches for an int.
func (d *Dict) FindInt(key int64) int { return d.findInt(key, HashInt(key)) }

// FindStr searches for an exact str.
func (d *Dict) FindStr(key *Str) int { return d.findStr(key, key.Hash()) }

// FindTuple searches for a tuple of the items.
func (d *Dict) FindTuple(items []Value) int {
	if hash, ok := plainHashItems(items, 1); ok {
		return d.findItems(items, hash)
	}
	return Unknown
}

// FindPlain searches for any key.
func (d *Dict) FindPlain(key Value) int {
	if hash, ok := plainHash(key, 0); ok {
		return d.findHashed(key, hash)
	}
	return Unknown
}

// FindHashed searches for a key whose hash the caller has worked out.
func (d *Dict) FindHashed(key Value, hash int64) int { return d.findHashed(key, hash) }

// PutInt stores v under an int.
func (d *Dict) PutInt(key int64, v Value) bool {
	hash := HashInt(key)
	return d.putIfKnown(d.findInt(key, hash), Int(key), hash, v)
}

// PutStr stores v under an exact str.
func (d *Dict) PutStr(key *Str, v Value) bool {
	hash := key.Hash()
	return d.putIfKnown(d.findStr(key, hash), key.Value(), hash, v)
}

// PutTuple stores v under a tuple of the items.
func (d *Dict) PutTuple(items []Value, v Value) bool {
	hash, ok := plainHashItems(items, 1)
	if !ok {
		return false
	}
	var key Value
	i := d.findItems(items, hash)
	if i == Missing {
		key = NewTuple(items...).Value()
	}
	return d.putIfKnown(i, key, hash, v)
}

// PutPlain stores v under any key.
func (d *Dict) PutPlain(key, v Value) bool {
	hash, ok := plainHash(key, 0)
	return ok && d.PutHashed(key, hash, v)
}

// PutHashed stores v under a key whose hash the caller has worked out.
func (d *Dict) PutHashed(key Value, hash int64, v Value) bool {
	return d.putIfKnown(d.findHashed(key, hash), key, hash, v)
}

func (d *Dict) putIfKnown(i int, key Value, hash int64, v Value) bool {
	switch {
	case i == Unknown || d.Unbound != nil: // writing to a cell may invalidate the caller
		return false
	case i == Missing:
		d.appendEntry(key, hash, v)
	default:
		d.Entries[i].Value = v
	}
	return true
}
