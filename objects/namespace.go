package objects

import "strings"

// Namespace is a types.SimpleNamespace.
type Namespace struct {
	Header
	Dict *Dict
}

// NamespaceType is types.SimpleNamespace.
//
//krait:type Namespace
var NamespaceType = &Type{Name: "types.SimpleNamespace", Flags: Subclassable | Unhashable, Doc: "An object that is nothing but its attributes."}

// NewNamespace returns a namespace whose __dict__ is attrs.
func NewNamespace(attrs *Dict) Value { return (&Namespace{Header{NamespaceType}, attrs}).Value() }

//krait:slot SimpleNamespace.New
func namespaceNew(typ *Type, _ []Value, _ *Tuple) *Namespace {
	ns := Alloc[Namespace](typ)
	ns.Dict = NewDict()
	return ns
}

//krait:init SimpleNamespace(mapping_or_iterable=(), /, **kwargs)
func (ns *Namespace) init(t *Thread, source Value, kwargs *Dict) error {
	attrs := NewDict()
	if err := t.DictUpdate(attrs, source); err != nil {
		return err
	}
	for key := range attrs.All() {
		if _, ok := AsStr(key); !ok {
			return t.Errorf(TypeError, "keywords must be strings")
		}
	}
	return ns.update(t, attrs, kwargs)
}

func (ns *Namespace) update(t *Thread, dicts ...*Dict) (err error) {
	for _, d := range dicts {
		if d != nil && err == nil {
			err = t.DictUpdate(ns.Dict, d.Value())
		}
	}
	return err
}

//krait:slot SimpleNamespace.Dict
func (ns *Namespace) dictField() **Dict { return &ns.Dict }

//krait:member SimpleNamespace.__dict__
func (ns *Namespace) dict() *Dict { return ns.Dict }

//krait:slot SimpleNamespace.Repr
func (ns *Namespace) repr(t *Thread) (string, error) {
	name := choose(ns.Type == NamespaceType, "namespace", ns.Type.Name)
	if !t.EnterRepr(ns.Value()) {
		return name + "(...)", nil
	}
	defer t.LeaveRepr(ns.Value())
	var parts []string
	for key, v := range ns.Dict.Copy().All() {
		if attr := textOr(key, ""); attr != "" {
			s, err := t.Repr(v)
			if err != nil {
				return "", err
			}
			parts = append(parts, attr+"="+s.S)
		}
	}
	return name + "(" + strings.Join(parts, ", ") + ")", nil
}

//krait:slot SimpleNamespace.Compare
func (ns *Namespace) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[Namespace](other, NamespaceType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	return t.Compare(op, ns.Dict.Value(), o.Dict.Value())
}

//krait:method SimpleNamespace.__reduce__()
func (ns *Namespace) reduce() *Tuple {
	return NewTuple(ns.Type.Value(), EmptyTuple.Value(), ns.Dict.Value())
}

//krait:method SimpleNamespace.__replace__(**changes)
func (ns *Namespace) replace(t *Thread, changes *Dict) (*Namespace, error) {
	r, err := t.Call(ns.Type.Value())
	if err != nil {
		return nil, err
	}
	result, ok := As[Namespace](r, NamespaceType)
	if !ok {
		return nil, t.Errorf(TypeError, "expect types.SimpleNamespace type, but %s() returned '%s' object", ns.Type.FullName(), r.Type().FullName())
	}
	return result, result.update(t, ns.Dict, changes)
}
