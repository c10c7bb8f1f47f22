package objects

import (
	"slices"
)

func isLittleEndian(t *Thread, byteorder string) (bool, error) {
	if byteorder != "little" && byteorder != "big" {
		return false, t.Errorf(ValueError, "byteorder must be either 'little' or 'big'")
	}
	return byteorder == "little", nil
}

//krait:method int.to_bytes(length=1, byteorder='big', *, signed=False)
func intToBytes(t *Thread, self Value, length int, byteorder string, signed bool) ([]byte, error) {
	little, err := isLittleEndian(t, byteorder)
	self = Unbox(self)
	neg := IntSign(self) < 0
	switch {
	case err != nil:
		return nil, err
	case length < 0:
		return nil, t.Errorf(ValueError, "length argument must be non-negative")
	case length > maxIntBits/8:
		return nil, t.Raise(MemoryError)
	case neg && !signed:
		return nil, t.Errorf(OverflowError, "can't convert negative int to unsigned")
	case neg:
		self = intInvert(self)
	}
	needed := IntBitLen(self)
	if neg || signed && needed > 0 {
		needed++
	}
	if needed > 8*length {
		return nil, t.Errorf(OverflowError, "int too big to convert")
	}
	var o operand
	b := o.of(self).FillBytes(make([]byte, length))
	if neg {
		for i := range b {
			b[i] = ^b[i]
		}
	}
	if little {
		slices.Reverse(b)
	}
	return b, nil
}

//krait:classmethod int.from_bytes(bytes, byteorder='big', *, signed=False)
func intFromBytes(t *Thread, typ *Type, source Value, byteorder string, signed bool) (Value, error) {
	little, err := isLittleEndian(t, byteorder)
	if err != nil {
		return Value{}, err
	}
	if from := source.Type(); from != BytesType {
		if from.IsSubtype(StrType) || from.Index != nil && from.Buffer == nil {
			return Value{}, t.Errorf(TypeError, "cannot convert '%s' object to bytes", from.Name)
		}
		if source, err = t.Call(BytesType.Value(), source); err != nil {
			return Value{}, err
		}
	}
	b := Cast[Bytes](source).B
	if little {
		b = append(make([]byte, 0, 32), b...)
		slices.Reverse(b)
	}
	var s scratch
	n := NewBig(s.int().SetBytes(b))
	if signed && len(b) > 0 && b[0] >= 0x80 {
		n = IntSub(n, IntLShift(Int(1), 8*len(b)))
	}
	return t.convertTo(typ, n)
}
