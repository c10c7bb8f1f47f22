package objects

import "unicode"

//krait:method str.translate(table, /)
func strTranslate(t *Thread, s *Str, table Value) (*Str, error) {
	b := make([]byte, 0, len(s.S))
	var known [128]*Str
	for rest := s.S; rest != ""; {
		if c := rest[0]; c < 128 && known[c] != nil {
			b, rest = appendShort(b, known[c].S), rest[1:]
			continue
		}
		r, size := DecodeRune(rest)
		rest = rest[size:]
		image, err := translateRune(t, r, table)
		if err != nil {
			return nil, err
		}
		if b = AppendText(b, image.S); r < 128 {
			known[r] = image
		}
	}
	return AdoptStr(b), nil
}

func translateRune(t *Thread, r rune, table Value) (*Str, error) {
	var v Value
	var err error
	if table.Type() == DictType {
		v, err = Cast[Dict](table).Get(t, Int(int(r))) // a miss makes no exception
	} else {
		v, err = t.GetItem(table, Int(int(r)))
	}
	switch {
	case err != nil && !IsError(err, LookupError):
		return nil, err
	case err != nil || v.IsZero():
		return Char(r), nil
	case v.IsNone():
		return EmptyStr, nil
	case IsIntLike(v):
		if n := Unbox(v); n.IsInt() && n.Bits <= unicode.MaxRune {
			return Char(rune(n.Bits)), nil
		}
		return nil, t.Errorf(ValueError, "character mapping must be in range(0x110000)")
	}
	if s, ok := AsStr(v); ok {
		return s, nil
	}
	return nil, t.Errorf(TypeError, "character mapping must return integer, None or str")
}

//krait:staticmethod str.maketrans(x, y=?, z=?, /)
func strMakeTrans(t *Thread, x Value, y, z *Str) (*Dict, error) {
	if y == nil {
		return translationFromDict(t, x)
	}
	from, ok := AsStr(x)
	if !ok {
		return nil, t.Errorf(TypeError, "first maketrans argument must be a string if there is a second argument")
	} else if from.N != y.N {
		return nil, t.Errorf(ValueError, "the first two maketrans arguments must have equal length")
	}
	if z != nil {
		from = from.Concat(z)
	}
	table := NewDict()
	for i := range from.N {
		image := None
		if i < y.N {
			image = Int(int(y.Rune(i)))
		}
		if err := table.Set(t, Int(int(from.Rune(i))), image); err != nil {
			return nil, err
		}
	}
	return table, nil
}

func translationFromDict(t *Thread, x Value) (*Dict, error) {
	if x.Type() != DictType {
		return nil, t.Errorf(TypeError, "if you give only one argument to maketrans it must be a dict")
	}
	table := NewDict()
	for key, image := range Cast[Dict](x).All() {
		if s, ok := AsStr(key); ok && s.N == 1 {
			key = Int(int(s.Rune(0)))
		} else if ok {
			return nil, t.Errorf(ValueError, "string keys in translate table must be of length 1")
		} else if !IsIntLike(key) {
			return nil, t.Errorf(TypeError, "keys in translate table must be strings or integers")
		}
		if err := table.Set(t, key, image); err != nil {
			return nil, err
		}
	}
	return table, nil
}

//krait:method bytes.translate(table, /, delete=?)
//krait:method bytearray.translate(table, /, delete=?)
func bytesTranslate(t *Thread, b *Bytes, tableValue Value, deleted []byte) (Value, error) {
	table := identityTable()
	if !tableValue.IsNone() {
		var err error
		if table, err = t.AsBytes(tableValue); err != nil {
			return Value{}, err
		} else if len(table) != 256 {
			return Value{}, t.Errorf(ValueError, "translation table must be 256 characters long")
		}
	}
	var drop [256]bool
	for _, c := range deleted {
		drop[c] = true
	}
	out := make([]byte, 0, len(b.B))
	for _, c := range b.B {
		if !drop[c] {
			out = append(out, table[c])
		}
	}
	return textOf(b.Value()).adopt(out), nil
}

func identityTable() []byte {
	table := make([]byte, 256)
	for i := range table {
		table[i] = byte(i)
	}
	return table
}

//krait:staticmethod bytes.maketrans(frm, to, /)
//krait:staticmethod bytearray.maketrans(frm, to, /)
func bytesMakeTrans(t *Thread, from, to []byte) ([]byte, error) {
	if len(from) != len(to) {
		return nil, t.Errorf(ValueError, "maketrans arguments must have same length")
	}
	table := identityTable()
	for i, c := range from {
		table[c] = to[i]
	}
	return table, nil
}
