// Package weakref is the module _weakref: weak references and proxies.
package weakref

import py "github.com/krait-lang/krait/objects"

// Module is _weakref.
//
//krait:module _weakref
var Module = &py.ModuleDef{Name: "_weakref", Doc: "Weak references and proxies.", Init: func(_ *py.Thread, m *py.Module) error {
	m.AddTypes(py.WeakRefType, proxyType, callableProxyType)
	m.Add("ref", py.WeakRefType.Value())
	return nil
}}

//krait:func _weakref.getweakrefcount(object, /)
func count(v py.Value) int { return len(py.WeakRefsTo(v)) }

//krait:func _weakref.getweakrefs(object, /)
func refs(v py.Value) *py.List {
	list := py.NewList()
	for _, ref := range py.WeakRefsTo(v) {
		list.Append(ref.Value())
	}
	return list
}

//krait:func _weakref.proxy(object, callback=None, /)
func proxy(t *py.Thread, v, callback py.Value) (*py.WeakRef, error) {
	if py.Callable(v) {
		return t.NewWeakRef(callableProxyType, v, callback)
	}
	return t.NewWeakRef(proxyType, v, callback)
}

// removeDead deletes d[key] if that is a dead reference, with no chance for another thread to replace it first.
//
//krait:func _weakref._remove_dead_weakref(dct, key, /)
func removeDead(t *py.Thread, d *py.Dict, key py.Value) error {
	v, err := d.Get(t, key)
	if ref, ok := py.As[py.WeakRef](v.Or(py.None), py.WeakRefType); ok && ref.Target().IsZero() {
		_, err = d.Delete(t, key)
	}
	return err
}
