package array

// Single items, slices and the methods of a mutable sequence.

import (
	"bytes"
	"slices"
	"unicode"
	"unsafe"

	py "github.com/krait-lang/krait/objects"
)

func (a *Array) load(t *py.Thread, i int) (py.Value, error) {
	v := py.LoadScalar(a.Code, a.item(i))
	switch {
	case !isText(a.Code):
		return v, nil
	case v.Bits > unicode.MaxRune:
		return py.Value{}, t.Errorf(py.ValueError, "character U+%x is not in range [U+0000; U+10ffff]", v.Bits)
	}
	return py.Char(rune(v.Bits)).Value(), nil
}

// encode returns the bits of v as an item. It may run Python code that resizes a.
func (a *Array) encode(t *py.Thread, v py.Value) (uint64, error) {
	switch a.Code {
	case 'f', 'd':
		x, err := t.AsFloat(v)
		raw, _ := py.FloatScalar(a.Code, x)
		return raw, err
	case 'u', 'w':
		r, err := parseTypecode(t, v, "array item")
		return uint64(r), err
	}
	n, err := t.Index(v)
	if err == nil && !py.ScalarFits(a.Code, a.size, n) {
		err = t.Errorf(py.OverflowError, "%s", overflowMessage(a.Code, n))
	}
	return n.Bits, err
}

func overflowMessage(code byte, n py.Value) string {
	negative := py.IntSign(n) < 0
	switch {
	case negative && code == 'Q':
		return "can't convert negative int to unsigned"
	case negative && (code == 'I' || code == 'L'):
		return "can't convert negative value to unsigned int"
	case code == 'q' || code == 'Q':
		return "int too big to convert"
	case code == 'L' || code == 'I' && py.IntBitLen(n) > 64:
		return "Python int too large to convert to C unsigned long"
	case !n.IsInt() && code != 'I':
		return "Python int too large to convert to C long"
	case code == 'b' && !py.ScalarFits('h', 2, n):
		code = 'h'
	}
	name := map[byte]string{
		'b': "signed char", 'B': "unsigned byte integer", 'h': "signed short integer",
		'H': "unsigned short", 'i': "signed integer", 'I': "unsigned int",
	}[code]
	if negative {
		return name + " is less than minimum"
	}
	return name + " is greater than maximum"
}

// position converts an index. It reads the length afterwards, because __index__ may change it.
func (a *Array) position(t *py.Thread, key py.Value, what string) (int, error) {
	if !py.HasIndex(key) {
		return 0, t.Errorf(py.TypeError, "array indices must be integers")
	}
	i, err := t.AsClampedInt(key)
	if i < 0 {
		i += a.N
	}
	if err == nil && uint(i) >= uint(a.N) {
		err = t.Errorf(py.IndexError, "%s index out of range", what)
	}
	return i, err
}

// span resolves a slice against the length that remains after its bounds are converted.
func (a *Array) span(t *py.Thread, key py.Value) (start, step, count int, err error) {
	bounds, err := py.Cast[py.Slice](key).Unpack(t)
	if err != nil {
		return 0, 0, 0, err
	}
	start, _, count = bounds.Adjust(a.N)
	return start, bounds.Step, count, nil
}

//krait:slot array.GetItem
func (a *Array) getItem(t *py.Thread, key py.Value) (py.Value, error) {
	if key.IsInt() && key.Bits < uint64(a.N) && !isText(a.Code) {
		return py.LoadScalar(a.Code, a.item(int(key.Int()))), nil
	}
	if key.Type() != py.SliceType {
		i, err := a.position(t, key, "array")
		if err != nil {
			return py.Value{}, err
		}
		return a.load(t, i)
	}
	start, step, count, err := a.span(t, key)
	if err != nil {
		return py.Value{}, err
	}
	if step == 1 {
		return a.with(bytes.Clone(a.bytes()[start*a.size:][:count*a.size])).Value(), nil
	}
	b := make([]byte, 0, count*a.size)
	for k := range count {
		b = append(b, a.item(start+k*step)...)
	}
	return a.with(b).Value(), nil
}

//krait:slot array.SetItem
func (a *Array) setItem(t *py.Thread, key, v py.Value) error {
	if key.IsInt() && key.Bits < uint64(a.N) && a.Code == 'd' && v.IsFloat() {
		py.StoreScalar(a.item(int(key.Int())), v.Bits)
		return nil
	}
	if key.Type() == py.SliceType {
		return a.setSlice(t, key, v)
	}
	i, err := a.position(t, key, "array assignment")
	if err != nil {
		return err
	}
	if v.IsZero() {
		return a.replace(t, i, i+1, nil)
	}
	raw, err := a.encode(t, v)
	switch {
	case err != nil:
		return err
	case i >= a.N:
		return t.Errorf(py.IndexError, "array assignment index out of range")
	}
	py.StoreScalar(a.item(i), raw)
	return nil
}

// peer returns v if it is an array of the same typecode. complaint takes the name of v's type.
func (a *Array) peer(t *py.Thread, v py.Value, complaint string) (*Array, error) {
	switch b, ok := py.As[Array](v, ArrayType); {
	case !ok:
		return nil, t.Errorf(py.TypeError, complaint, v.Type().Name)
	case b.Code != a.Code:
		return nil, t.Errorf(py.TypeError, "bad argument type for built-in operation")
	default:
		return b, nil
	}
}

func (a *Array) setSlice(t *py.Thread, key, v py.Value) error {
	start, step, count, err := a.span(t, key)
	if err != nil {
		return err
	}
	source := a.with(nil)
	if !v.IsZero() {
		if source, err = a.peer(t, v, `can only assign array (not "%s") to array slice`); err != nil {
			return err
		}
	}
	if source == a {
		source = a.copy()
	}
	switch {
	case step == 1:
		return a.replace(t, start, start+count, source.bytes())
	case source.N == 0 && count > 0:
		return a.deleteEvery(t, min(start, start+(count-1)*step), max(step, -step), count)
	case source.N != count:
		return t.Errorf(py.ValueError, "attempt to assign array of size %d to extended slice of size %d", source.N, count)
	default:
		for k := range count {
			copy(a.item(start+k*step), source.item(k))
		}
	}
	return nil
}

func (a *Array) deleteEvery(t *py.Thread, first, step, count int) error {
	if err := t.CheckResize(a.Value()); err != nil {
		return err
	}
	kept := a.bytes()[:0]
	for i := range a.N {
		if i < first || (i-first)%step != 0 || (i-first)/step >= count {
			kept = append(kept, a.item(i)...)
		}
	}
	a.setBytes(kept)
	return nil
}

//krait:slot array.Concat
func (a *Array) concat(t *py.Thread, other py.Value) (*Array, error) {
	b, err := a.peer(t, other, `can only append array (not "%s") to array`)
	if err != nil {
		return nil, err
	}
	return a.with(slices.Concat(a.bytes(), b.bytes())), nil
}

//krait:slot array.InplaceConcat
func (a *Array) inplaceConcat(t *py.Thread, other py.Value) (*Array, error) {
	if !other.Type().IsSubtype(ArrayType) {
		return nil, t.Errorf(py.TypeError, `can only extend array with array (not "%s")`, other.Type().Name)
	}
	return a, a.extend(t, other)
}

//krait:slot array.Repeat
func (a *Array) repeat(t *py.Thread, count int) (*Array, error) {
	if err := t.CheckSize(max(count, 0), len(a.bytes())); err != nil {
		return nil, err
	}
	repeated := py.MakeAtoms[byte](max(count, 0) * len(a.bytes()))
	py.FillRepeated(repeated, unsafe.String((*byte)(a.Data), len(a.bytes())))
	return a.with(repeated), nil
}

//krait:slot array.InplaceRepeat
func (a *Array) inplaceRepeat(t *py.Thread, count int) (*Array, error) {
	repeated, err := a.repeat(t, count)
	if err == nil {
		err = a.replace(t, 0, a.N, repeated.bytes())
	}
	return a, err
}

//krait:method array.__copy__()
func (a *Array) copy() *Array { return a.with(bytes.Clone(a.bytes())) }

//krait:method array.__deepcopy__(unused, /)
func (a *Array) deepCopy(py.Value) *Array { return a.copy() }

//krait:method array.append(v, /)
func (a *Array) append(t *py.Thread, v py.Value) error {
	raw, err := a.encode(t, v)
	if err == nil {
		err = t.CheckResize(a.Value())
	}
	if err != nil {
		return err
	}
	if (a.N+1)*a.size > a.Room {
		a.Grow()
	}
	py.StoreScalar(a.item(a.N), raw)
	a.N++
	return nil
}

// Grow makes room for more items.
func (a *Array) Grow() { a.setBytes(py.Grow(a.bytes(), max(a.Room/2, 32))) }

func (a *Array) appendAll(t *py.Thread, iterable py.Value) error {
	if l, ok := py.As[py.List](iterable, py.ListType); ok && !t.MayBeViewed(a.Value()) {
		a.setBytes(py.Grow(a.bytes(), l.Len()*a.size))
	}
	return t.Each(iterable, func(v py.Value) error { return a.append(t, v) })
}

//krait:method array.extend(bb, /)
func (a *Array) extend(t *py.Thread, iterable py.Value) error {
	b, ok := py.As[Array](iterable, ArrayType)
	switch {
	case !ok:
		return a.appendAll(t, iterable)
	case b.Code != a.Code:
		return t.Errorf(py.TypeError, "can only extend with array of same kind")
	}
	return a.replace(t, a.N, a.N, b.bytes())
}

// clamp turns a bound of a search or an insertion into a position.
func (a *Array) clamp(i int) int {
	if i < 0 {
		return max(i+a.N, 0)
	}
	return min(i, a.N)
}

//krait:method array.insert(i, v, /)
func (a *Array) insert(t *py.Thread, i int, v py.Value) error {
	raw, err := a.encode(t, v)
	if err == nil {
		item := make([]byte, 8)[:a.size]
		py.StoreScalar(item, raw)
		err = a.replace(t, a.clamp(i), a.clamp(i), item)
	}
	return err
}

//krait:method array.pop(i=-1, /)
func (a *Array) pop(t *py.Thread, index int) (py.Value, error) {
	if a.N == 0 {
		return py.Value{}, t.Errorf(py.IndexError, "pop from empty array")
	}
	i, err := a.position(t, py.Int(index), "pop")
	if err != nil {
		return py.Value{}, err
	}
	v, err := a.load(t, i)
	if err != nil {
		return v, err
	}
	return v, a.replace(t, i, i+1, nil)
}

//krait:method array.clear()
func (a *Array) clear(t *py.Thread) error {
	err := a.replace(t, 0, a.N, nil)
	if err == nil {
		a.setBytes(nil)
	}
	return err
}

//krait:method array.reverse()
func (a *Array) reverse() {
	slices.Reverse(a.bytes())
	a.byteswap()
}

//krait:method array.byteswap()
func (a *Array) byteswap() {
	for i := range a.N {
		slices.Reverse(a.item(i))
	}
}

// find returns the first position of v from start up to stop, or -1.
func (a *Array) find(t *py.Thread, v py.Value, start, stop int) (int, error) {
	for i := start; i < min(stop, a.N); i++ {
		item, err := a.load(t, i)
		if err != nil {
			return -1, err
		}
		if equal, err := t.CompareBool(py.Eq, item, v); err != nil || equal {
			return i, err
		}
	}
	return -1, nil
}

//krait:slot array.Contains
func (a *Array) contains(t *py.Thread, v py.Value) (bool, error) {
	i, err := a.find(t, v, 0, a.N)
	return i >= 0, err
}

//krait:method array.count(v, /)
func (a *Array) count(t *py.Thread, v py.Value) (n int, err error) {
	for i := -1; ; n++ {
		if i, err = a.find(t, v, i+1, a.N); err != nil || i < 0 {
			return n, err
		}
	}
}

//krait:method array.index(v, start=0, stop=9223372036854775807, /)
func (a *Array) index(t *py.Thread, v, startArg, stopArg py.Value) (int, error) {
	start, err := t.AsClampedInt(startArg)
	if err != nil {
		return 0, err
	}
	stop, err := t.AsClampedInt(stopArg)
	if err != nil {
		return 0, err
	}
	i, err := a.find(t, v, a.clamp(start), a.clamp(stop))
	if err == nil && i < 0 {
		err = t.Errorf(py.ValueError, "array.index(x): x not in array")
	}
	return i, err
}

//krait:method array.remove(v, /)
func (a *Array) remove(t *py.Thread, v py.Value) error {
	i, err := a.find(t, v, 0, a.N)
	switch {
	case err == nil && i < 0:
		return t.Errorf(py.ValueError, "array.remove(x): x not in array")
	case err == nil && i < a.N:
		return a.replace(t, i, i+1, nil)
	}
	return err
}
