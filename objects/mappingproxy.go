package objects

// MappingProxy is a read-only view of a mapping.
type MappingProxy struct {
	Header
	Mapping Value
}

// MappingProxyType is types.MappingProxyType.
//
//krait:type MappingProxy
var MappingProxyType = &Type{Name: "mappingproxy", Flags: MappingPattern | Generic, Doc: "A read-only view of a mapping."}

// NewMappingProxy returns a view of mapping.
func NewMappingProxy(mapping Value) Value {
	return (&MappingProxy{Header{MappingProxyType}, mapping}).Value()
}

//krait:new mappingproxy(mapping)
func mappingProxyNew(t *Thread, _ *Type, mapping Value) (Value, error) {
	if typ := mapping.Type(); typ.GetItem == nil || typ.IsSubtype(ListType) || typ.IsSubtype(TupleType) {
		return Value{}, t.Errorf(TypeError, "mappingproxy() argument must be a mapping, not %s", typ.Name)
	}
	return NewMappingProxy(mapping), nil
}

//krait:slot mappingproxy.Len
func (p *MappingProxy) len(t *Thread) (int, error) {
	return nested(t, func() (int, error) { return t.Len(p.Mapping) })
}

//krait:slot mappingproxy.GetItem
func (p *MappingProxy) getItem(t *Thread, key Value) (Value, error) {
	return nested(t, func() (Value, error) { return t.GetItem(p.Mapping, key) })
}

//krait:slot mappingproxy.Contains
func (p *MappingProxy) contains(t *Thread, key Value) (bool, error) {
	return nested(t, func() (bool, error) { return t.Contains(p.Mapping, key) })
}

//krait:slot mappingproxy.Iter
func (p *MappingProxy) iter(t *Thread) (Value, error) {
	return nested(t, func() (Value, error) { return t.Iter(p.Mapping) })
}

//krait:slot mappingproxy.Hash
func (p *MappingProxy) hash(t *Thread) (int64, error) { return t.Hash(p.Mapping) }

//krait:slot mappingproxy.Str
func (p *MappingProxy) str(t *Thread) (*Str, error) { return t.Str(p.Mapping) }

//krait:slot mappingproxy.Repr
func (p *MappingProxy) repr(t *Thread) (string, error) {
	return t.Sprintf("mappingproxy(%v)", ReprOf(p.Mapping))
}

//krait:slot mappingproxy.Compare
func (p *MappingProxy) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	return t.Compare(op, p.Mapping, other)
}

//krait:slot mappingproxy.Or
func mappingProxyOr(t *Thread, a, b Value) (Value, error) {
	unwrap := func(v Value) Value {
		if v.Type() == MappingProxyType {
			return Cast[MappingProxy](v).Mapping
		}
		return v
	}
	return nested(t, func() (Value, error) { return t.Binary(Or, unwrap(a), unwrap(b)) })
}

//krait:slot mappingproxy.InplaceOr
func mappingProxyInplaceOr(t *Thread, _, _ Value) (Value, error) {
	return Value{}, t.Errorf(TypeError, "'|=' is not supported by mappingproxy; use '|' instead")
}

//krait:method mappingproxy.get(key, default=None, /)
func (p *MappingProxy) get(t *Thread, key, fallback Value) (Value, error) {
	return t.CallMethod(p.Mapping, Intern("get"), key, fallback)
}

//krait:method mappingproxy.keys()
func (p *MappingProxy) keys(t *Thread) (Value, error) { return t.CallMethod(p.Mapping, Intern("keys")) }

//krait:method mappingproxy.values()
func (p *MappingProxy) values(t *Thread) (Value, error) {
	return t.CallMethod(p.Mapping, Intern("values"))
}

//krait:method mappingproxy.items()
func (p *MappingProxy) items(t *Thread) (Value, error) {
	return t.CallMethod(p.Mapping, Intern("items"))
}

//krait:method mappingproxy.copy()
func (p *MappingProxy) copy(t *Thread) (Value, error) { return t.CallMethod(p.Mapping, Intern("copy")) }

//krait:method mappingproxy.__reversed__()
func (p *MappingProxy) reversed(t *Thread) (Value, error) {
	return t.CallMethod(p.Mapping, Intern("__reversed__"))
}
