// Package operator is Python's operator module.
package operator

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Module is operator.
//
//krait:module operator
var Module = &py.ModuleDef{Name: "operator", Doc: "Python's operators as functions.", Init: initModule}

// dunders lists the functions that also go by the name of their special method.
const dunders = `lt le eq ne ge gt not_ abs add and_ call floordiv index inv invert lshift mod mul matmul neg
	or_ pos pow rshift sub truediv xor concat contains delitem getitem setitem iadd iand iconcat ifloordiv
	ilshift imod imul imatmul ior ipow irshift isub itruediv ixor`

func initModule(_ *py.Thread, m *py.Module) error {
	m.AddTypes(attrGetterType, ItemGetterType, methodCallerType)
	m.AddAll()
	for name := range strings.FieldsSeq(dunders) {
		m.Add("__"+strings.TrimSuffix(name, "_")+"__", m.Dict.GetString(name))
	}
	return nil
}

//krait:func operator.add(a, b, /)
func add(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Add, a, b) }

//krait:func operator.iadd(a, b, /)
func iAdd(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Add, a, b) }

//krait:func operator.sub(a, b, /)
func sub(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Sub, a, b) }

//krait:func operator.isub(a, b, /)
func iSub(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Sub, a, b) }

//krait:func operator.mul(a, b, /)
func mul(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Mul, a, b) }

//krait:func operator.imul(a, b, /)
func iMul(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Mul, a, b) }

//krait:func operator.matmul(a, b, /)
func matMul(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.MatMul, a, b) }

//krait:func operator.imatmul(a, b, /)
func iMatMul(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.MatMul, a, b) }

//krait:func operator.truediv(a, b, /)
func trueDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.TrueDiv, a, b) }

//krait:func operator.itruediv(a, b, /)
func iTrueDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.TrueDiv, a, b) }

//krait:func operator.floordiv(a, b, /)
func floorDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.FloorDiv, a, b) }

//krait:func operator.ifloordiv(a, b, /)
func iFloorDiv(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.FloorDiv, a, b) }

//krait:func operator.mod(a, b, /)
func mod(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Mod, a, b) }

//krait:func operator.imod(a, b, /)
func iMod(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Mod, a, b) }

//krait:func operator.pow(a, b, /)
func pow(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Pow, a, b) }

//krait:func operator.ipow(a, b, /)
func iPow(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Pow, a, b) }

//krait:func operator.lshift(a, b, /)
func lShift(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.LShift, a, b) }

//krait:func operator.ilshift(a, b, /)
func iLShift(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.LShift, a, b) }

//krait:func operator.rshift(a, b, /)
func rShift(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.RShift, a, b) }

//krait:func operator.irshift(a, b, /)
func iRShift(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.RShift, a, b) }

//krait:func operator.and_(a, b, /)
func and(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.And, a, b) }

//krait:func operator.iand(a, b, /)
func iAnd(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.And, a, b) }

//krait:func operator.xor(a, b, /)
func xor(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Xor, a, b) }

//krait:func operator.ixor(a, b, /)
func iXor(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Xor, a, b) }

//krait:func operator.or_(a, b, /)
func or(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Binary(py.Or, a, b) }

//krait:func operator.ior(a, b, /)
func iOr(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Inplace(py.Or, a, b) }

//krait:func operator.lt(a, b, /)
func lt(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Lt, a, b) }

//krait:func operator.le(a, b, /)
func le(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Le, a, b) }

//krait:func operator.eq(a, b, /)
func eq(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Eq, a, b) }

//krait:func operator.ne(a, b, /)
func ne(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Ne, a, b) }

//krait:func operator.gt(a, b, /)
func gt(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Gt, a, b) }

//krait:func operator.ge(a, b, /)
func ge(t *py.Thread, a, b py.Value) (py.Value, error) { return t.Compare(py.Ge, a, b) }

//krait:func operator.neg(a, /)
func neg(t *py.Thread, a py.Value) (py.Value, error) { return t.Neg(a) }

//krait:func operator.pos(a, /)
func pos(t *py.Thread, a py.Value) (py.Value, error) { return t.Pos(a) }

//krait:func operator.abs(a, /)
func abs(t *py.Thread, a py.Value) (py.Value, error) { return t.Abs(a) }

//krait:func operator.inv(a, /)
//krait:func operator.invert(a, /)
func invert(t *py.Thread, a py.Value) (py.Value, error) { return t.Invert(a) }

//krait:func operator.index(a, /)
func index(t *py.Thread, a py.Value) (py.Value, error) { return t.Index(a) }

//krait:func operator.truth(a, /)
func truth(a bool) bool { return a }

//krait:func operator.not_(a, /)
func not(a bool) bool { return !a }

//krait:func operator.is_(a, b, /)
func is(a, b py.Value) bool { return a == b }

//krait:func operator.is_not(a, b, /)
func isNot(a, b py.Value) bool { return a != b }

//krait:func operator.is_none(a, /)
func isNone(a py.Value) bool { return a.IsNone() }

//krait:func operator.is_not_none(a, /)
func isNotNone(a py.Value) bool { return !a.IsNone() }

//krait:func operator.contains(a, b, /)
func contains(t *py.Thread, a, b py.Value) (bool, error) { return t.Contains(a, b) }

//krait:func operator.getitem(a, b, /)
func getItem(t *py.Thread, a, b py.Value) (py.Value, error) { return t.GetItem(a, b) }

//krait:func operator.setitem(a, b, c, /)
func setItem(t *py.Thread, a, b, c py.Value) error { return t.SetItem(a, b, c) }

//krait:func operator.delitem(a, b, /)
func delItem(t *py.Thread, a, b py.Value) error { return t.DelItem(a, b) }

//krait:func operator.countOf(a, b, /)
func countOf(t *py.Thread, a, b py.Value) (int, error) { return t.CountOf(a, b) }

//krait:func operator.indexOf(a, b, /)
func indexOf(t *py.Thread, a, b py.Value) (int, error) {
	i, err := t.IndexOf(a, b)
	if i < 0 && err == nil {
		err = t.Errorf(py.ValueError, "sequence.index(x): x not in sequence")
	}
	return i, err
}

func checkConcat(t *py.Thread, a, b py.Value) error {
	if a.Type().Concat == nil && (!py.IsSequence(a) || !py.IsSequence(b)) {
		return t.Errorf(py.TypeError, "'%s' object can't be concatenated", a.Type().Name)
	}
	return nil
}

//krait:func operator.concat(a, b, /)
func concat(t *py.Thread, a, b py.Value) (py.Value, error) {
	if err := checkConcat(t, a, b); err != nil {
		return py.Value{}, err
	}
	return t.Binary(py.Add, a, b)
}

//krait:func operator.iconcat(a, b, /)
func iConcat(t *py.Thread, a, b py.Value) (py.Value, error) {
	if err := checkConcat(t, a, b); err != nil {
		return py.Value{}, err
	}
	return t.Inplace(py.Add, a, b)
}

//krait:func operator.length_hint(obj, default=0, /)
func lengthHint(t *py.Thread, obj py.Value, fallback int) (int, error) {
	return t.LengthHint(obj, fallback)
}

//krait:func operator.call(obj, /, *args, **kwargs)
func call(t *py.Thread, f py.Value, args []py.Value, kwargs *py.Dict) (py.Value, error) {
	return t.CallDict(f, args, kwargs)
}
