package weakref

import py "github.com/krait-lang/krait/objects"

// The proxy types, which pass every operation on to the target.
//
//krait:type WeakRef
var (
	proxyType         = &py.Type{Name: "weakref.ProxyType", Flags: py.Unhashable}
	callableProxyType = &py.Type{Name: "weakref.CallableProxyType", Flags: py.Unhashable}
)

// unwrap replaces each proxy among the operands by its target.
func unwrap(t *py.Thread, operands ...*py.Value) error {
	for _, v := range operands {
		if typ := v.Type(); typ == proxyType || typ == callableProxyType {
			if *v = py.Cast[py.WeakRef](*v).Target(); v.IsZero() {
				return t.Errorf(py.ReferenceError, "weakly-referenced object no longer exists")
			}
		}
	}
	return nil
}

// forward returns the slot that applies f to the target.
func forward[R any](f func(*py.Thread, py.Value) (R, error)) func(*py.Thread, py.Value) (R, error) {
	return func(t *py.Thread, self py.Value) (zero R, _ error) {
		if err := unwrap(t, &self); err != nil {
			return zero, err
		}
		return f(t, self)
	}
}

// forwardWith is forward for an operation with an argument.
func forwardWith[A, R any](f func(*py.Thread, py.Value, A) (R, error)) func(*py.Thread, py.Value, A) (R, error) {
	return func(t *py.Thread, self py.Value, arg A) (zero R, _ error) {
		if err := unwrap(t, &self); err != nil {
			return zero, err
		}
		return f(t, self, arg)
	}
}

func forwardOperator(op py.BinaryOp, inplace bool) py.BinaryFunc {
	return func(t *py.Thread, a, b py.Value) (py.Value, error) {
		if err := unwrap(t, &a, &b); err != nil {
			return py.Value{}, err
		}
		return t.BinaryAfter(op, a, b, inplace, py.NoStage)
	}
}

func init() {
	s := py.Slots{
		Repr: repr, Compare: compare, SetAttr: setAttr, SetItem: setItem, PowMod: powMod, Next: forward(next),
		Str: forward((*py.Thread).Str), Bool: forward((*py.Thread).Truth), Len: forward((*py.Thread).Len), Iter: forward((*py.Thread).Iter),
		GetAttr: forwardWith((*py.Thread).GetAttr), GetItem: forwardWith((*py.Thread).GetItem), Contains: forwardWith((*py.Thread).Contains),
		Neg: forward((*py.Thread).Neg), Pos: forward((*py.Thread).Pos), Abs: forward((*py.Thread).Abs), Invert: forward((*py.Thread).Invert),
		Int: forward((*py.Thread).ToInt), Float: forward(toFloat), Index: forward((*py.Thread).Index),
	}
	for op := range py.NumBinaryOps {
		s.Binary[op], s.Inplace[op] = forwardOperator(op, false), forwardOperator(op, true)
	}
	s.Reflected = s.Binary
	proxyType.Slots = s
	s.Call = call
	callableProxyType.Slots = s
}

func repr(_ *py.Thread, self py.Value) (*py.Str, error) {
	return py.NewStr(py.Cast[py.WeakRef](self).Describe("weakproxy") + ">"), nil
}

func toFloat(t *py.Thread, v py.Value) (py.Value, error) { return t.Call(py.FloatType.Value(), v) }

func next(t *py.Thread, it py.Value) (py.Value, error) {
	if it.Type().Next == nil {
		return py.Value{}, t.Errorf(py.TypeError, "Weakref proxy referenced a non-iterator '%s' object", it.Type().Name)
	}
	return t.Next(it)
}

func compare(t *py.Thread, a, b py.Value, op py.CompareOp) (py.Value, error) {
	if err := unwrap(t, &a, &b); err != nil {
		return py.Value{}, err
	}
	return t.Compare(op, a, b)
}

func powMod(t *py.Thread, base, exp, mod py.Value) (py.Value, error) {
	if err := unwrap(t, &base, &exp, &mod); err != nil {
		return py.Value{}, err
	}
	return t.PowMod(base, exp, mod)
}

func call(t *py.Thread, f py.Value, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	if err := unwrap(t, &f); err != nil {
		return py.Value{}, err
	}
	return t.CallKw(f, args, kwnames)
}

func setAttr(t *py.Thread, self py.Value, name *py.Str, v py.Value) error {
	if err := unwrap(t, &self); err != nil {
		return err
	}
	return t.SetAttr(self, name, v)
}

func setItem(t *py.Thread, self, key, v py.Value) error {
	if err := unwrap(t, &self); err != nil {
		return err
	}
	if v.IsZero() {
		return t.DelItem(self, key)
	}
	return t.SetItem(self, key, v)
}

//krait:method ProxyType.__bytes__()
func toBytes(t *py.Thread, self py.Value) (py.Value, error) {
	return t.CallMethod(self, py.Intern("__bytes__"))
}

//krait:method ProxyType.__reversed__()
func reversed(t *py.Thread, self py.Value) (py.Value, error) {
	return t.CallMethod(self, py.Intern("__reversed__"))
}
