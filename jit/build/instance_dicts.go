package build

import (
	"github.com/krait-lang/krait/jit/ir"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Attributes that live in a __dict__: those of functions, of namespaces, and of
// instances whose __dict__ has been asked for. An entry keeps its position, so the
// profile says where to look.

// ownDict returns the object's __dict__, after guarding that it exists, or an
// unbound val if finding it takes a call.
func (b *builder) ownDict(obj operand, v instanceView) val {
	var d val
	switch {
	case b.virtualOf(obj.val) != nil:
		return val{}
	case obj.typ == py.NamespaceType:
		d = b.get(obj.val, namespaceDict)
	case obj.typ == vm.FunctionType:
		attrs := b.word(obj.val, functionAttrs)
		d = b.get(objectVal(b.Pin(attrs, b.guard(b.Cmp(ir.Ne, attrs, b.Nil()))), nil), functionDict)
	case obj.typ.Slots.Dict == nil:
		return asObject(b.get(v.attrs, v.attr(v.shape.DictField())), py.DictType)
	default:
		return val{}
	}
	return objectVal(b.Pin(d.x, b.guard(b.Cmp(ir.Ne, d.x, b.Nil()))), py.DictType)
}

// dictAttrAddr returns the address of the attribute's value, if it has always been
// in the same entry.
func (b *builder) dictAttrAddr(obj operand, v instanceView) (_ ir.Addr, ok bool) {
	if _, key := b.site().DictEntry(); key == nil {
		return ir.Addr{}, false
	}
	d := b.ownDict(obj, v)
	if d.kind == unbound {
		return ir.Addr{}, false
	}
	return b.recordAddr(d)
}

func (b *builder) getDictAttr(obj operand, v instanceView, a py.Access) {
	if addr, ok := b.dictAttrAddr(obj, v); ok {
		b.loaded(b.loadValue(classEntry, addr))
		return
	}
	own := b.callGo(readsOnly, py.OwnAttr, obj, address(b, b.name())).value()
	b.fork(b.Cmp(ir.Ne, own.x, b.Nil()), ir.Either, func() { b.loaded(own) }, func() {
		if a.Kind = a.Fallback; a.Kind == py.ConstantAccess {
			b.instanceAttr(obj, v, a)
		} else {
			b.Block.Cold = true
			b.generic()
		}
	})
}

func (b *builder) setDictAttr(obj operand, v instanceView, value val) {
	if addr, ok := b.dictAttrAddr(obj, v); ok {
		b.storeValue(classEntry, addr, value)
		b.next()
	} else {
		b.generic()
	}
}
