package objects

// Programs print sys.getsizeof to compare data structures, so the sizes are
// those of CPython's objects wherever a formula gives them.

// sizeOf is object.__sizeof__.
func sizeOf(v Value) int {
	const header, word = 16, 8
	typ := v.Type()
	size := header
	switch base := typ.builtinBase(); {
	case base == IntType || base == BoolType:
		size += word + 4*max(1, (IntBitLen(Unbox(v))+29)/30)
	case base == FloatType:
		size += word
	case base == StrType:
		size = strSize(Cast[Str](v))
	case base == BytesType:
		size += 2*word + len(Cast[Bytes](v).B) + 1
	case base.layout == TupleType.layout:
		size += (2 + Cast[Tuple](v).N) * word
	case isObjectStruct(base.layout):
		size += int(base.layout.Size()) - word
	}
	return size + typ.numSlots*word
}

func strSize(s *Str) int {
	if s.IsASCII() {
		return 40 + s.N + 1
	}
	width := 1
	for _, r := range s.S {
		width = max(width, choose(r > 0xffff, 4, choose(r > 0xff, 2, 1)))
	}
	return 56 + (s.N+1)*width
}

// SizeOf returns sys.getsizeof(v).
func (t *Thread) SizeOf(v Value) (int, error) {
	r, err := t.callSpecial(v, &dunderSizeOf)
	if err != nil {
		return 0, err
	}
	if !IsIntLike(r) {
		return 0, t.Errorf(TypeError, "an integer is required")
	}
	size, err := t.AsInt(r)
	if err == nil && size < 0 {
		return 0, t.Errorf(ValueError, "__sizeof__() should return >= 0")
	}
	// CPython puts the collector's links, and the pointers to a class's dict and weak references, before the object.
	const preHeader = 16
	if IsContainer(v) && v.Type() != RangeType {
		size += preHeader
	}
	if typ := v.Type(); typ.class != nil && (typ.Flags&^typ.builtinBase().Flags)&(ShapedDict|Weakrefable) != 0 {
		size += preHeader
	}
	return size, err
}
