package objects

import (
	"slices"
	"strings"
	"weak"
)

// This file relates a class to its bases.

// solidBase returns the nearest class, from typ upwards, that adds fields to its instances.
func (typ *Type) solidBase() *Type {
	for base := typ.Base; base != nil; typ, base = base, base.Base {
		if typ.layout != base.layout || typ.numSlots != base.numSlots || typ.hasOwnFields() ||
			typ.class == nil && !typ.IsSubtype(BaseException) && typ.ownSlots.has(newSlot) {
			break
		}
	}
	return typ
}

// extends reports whether typ's instances start with the layout of base's.
func (typ *Type) extends(base *Type) bool {
	for solid := base.solidBase(); typ != nil; typ = typ.Base {
		if typ == solid {
			return true
		}
	}
	return false
}

// bestBase returns the first base whose layout extends that of all the others.
func (t *Thread) bestBase(bases *Tuple) (best *Type, err error) {
	for _, v := range bases.Items() {
		switch base, ok := AsType(v); {
		case !ok:
			return nil, t.Errorf(TypeError, "bases must be types")
		case base.Flags&Subclassable == 0:
			return nil, t.Errorf(TypeError, "type '%s' is not an acceptable base type", base.Name)
		case best != nil && best.extends(base):
		case best == nil || base.extends(best):
			best = base
		default:
			return nil, t.Errorf(TypeError, "multiple bases have instance lay-out conflict")
		}
	}
	return best, nil
}

// linearize returns the C3 order of typ's ancestors.
func (t *Thread) linearize(typ *Type) ([]*Type, error) {
	bases := typ.Bases()
	var lists [][]*Type
	for i, base := range bases {
		if base.MRO == nil {
			return nil, t.Errorf(TypeError, "Cannot extend an incomplete type '%s'", base.Name)
		}
		if slices.Contains(bases[:i], base) {
			return nil, t.Errorf(TypeError, "duplicate base class %s", base.ShortName())
		}
		lists = append(lists, base.MRO)
	}
	if len(bases) == 1 {
		return slices.Concat([]*Type{typ}, lists[0]), nil
	}
	lists = append(lists, bases)
	for order := []*Type{typ}; ; {
		if lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 }); len(lists) == 0 {
			return order, nil
		}
		// The next class is the first head that is in no list's tail.
		i := slices.IndexFunc(lists, func(list []*Type) bool {
			return !slices.ContainsFunc(lists, func(other []*Type) bool { return slices.Contains(other[1:], list[0]) })
		})
		if i < 0 {
			return nil, t.inconsistentMRO(lists)
		}
		next := lists[i][0]
		order = append(order, next)
		for i, list := range lists {
			if list[0] == next {
				lists[i] = list[1:]
			}
		}
	}
}

func (t *Thread) inconsistentMRO(lists [][]*Type) error {
	var names []string
	for i, list := range lists {
		if !slices.ContainsFunc(lists[:i], func(earlier []*Type) bool { return earlier[0] == list[0] }) {
			names = append(names, list[0].ShortName())
		}
	}
	return t.Errorf(TypeError, "Cannot create a consistent method resolution order (MRO) for bases %s", strings.Join(names, ", "))
}

//krait:method type.mro()
func typeMRO(t *Thread, typ *Type) (*List, error) {
	order, err := t.linearize(typ)
	return NewList(tupleOfTypes(order).Items()...), err
}

var mroMethod = Name{S: "mro"}

// updateMRO sets typ's MRO from its bases, or from its metaclass's mro method.
func (t *Thread) updateMRO(typ *Type) (err error) {
	var order []*Type
	if before := typ.class.mro; typ.Type.Lookup(mroMethod.Str()) == TypeType.Lookup(mroMethod.Str()) {
		order, err = t.linearize(typ)
	} else if order, err = t.customMRO(typ); typ.class.mro != before {
		return err // mro() has assigned __bases__, and that result stands
	}
	if err == nil {
		typ.setMRO(tupleOfTypes(order))
	}
	return err
}

func (typ *Type) setMRO(mro *Tuple) {
	typ.MRO, typ.class.mro = nil, mro
	if mro != nil {
		typ.MRO = castAll[Type](mro.Items())
	}
	typ.newVersion()
}

func (t *Thread) customMRO(typ *Type) ([]*Type, error) {
	r, err := t.callSpecial(typ.Value(), &mroMethod)
	if err != nil {
		return nil, err
	}
	items, err := t.Collect(r)
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, t.Errorf(TypeError, "type MRO must not be empty")
	}
	for _, v := range items {
		if class, ok := AsType(v); !ok {
			return nil, t.Errorf(TypeError, "mro() returned a non-class ('%s')", v.Type().Name)
		} else if !typ.extends(class) {
			return nil, t.Errorf(TypeError, "mro() returned base with unsuitable layout ('%s')", class.Name)
		}
	}
	return castAll[Type](items), nil
}

// link makes changes to the classes that typ looks into reach it.
func (typ *Type) link() {
	parents := typ.Bases()
	for _, c := range typ.MRO { // a custom MRO may name strangers
		if c != typ && !c.IsSubtype(typ) && !slices.ContainsFunc(parents, func(p *Type) bool { return p.IsSubtype(c) }) {
			parents = append(parents, c)
		}
	}
	for _, parent := range parents {
		parent.addDependant(typ)
	}
}

func (typ *Type) unlink(parents []*Type) {
	for _, parent := range parents {
		parent.subclasses = slices.DeleteFunc(parent.subclasses, func(p weak.Pointer[Type]) bool { return p.Value() == typ })
	}
}

//krait:getter type.__bases__
func typeBases(typ *Type) *Tuple {
	if typ.class != nil {
		return typ.class.bases
	}
	return tupleOfTypes(typ.Bases())
}

//krait:member type.__base__
func typeBase(typ *Type) *Type { return typ.Base }

//krait:getter type.__mro__
func typeMROTuple(typ *Type) *Tuple {
	if typ.class != nil {
		return typ.class.mro
	}
	return tupleOfTypes(typ.MRO)
}

//krait:method type.__subclasses__()
func typeSubclasses(typ *Type) *List { return NewList(tupleOfTypes(typ.Subclasses()).Items()...) }

//krait:setter type.__bases__
func typeSetBases(t *Thread, typ *Type, v Value) error {
	bases, base, err := t.checkNewBases(typ, v)
	if err != nil {
		return err
	}
	oldBases, oldBase, oldParents := typ.class.bases, typ.Base, slices.Concat(typ.Bases(), typ.MRO)
	typ.class.bases, typ.Base = bases, base

	var undo []func()
	typ.eachDescendant(func(c *Type) {
		if err != nil {
			return
		}
		old := c.class.mro
		if err = t.updateMRO(c); err == nil {
			updated := c.class.mro
			undo = append(undo, func() {
				if c.class.mro == updated {
					c.setMRO(old)
				}
			})
		}
	})
	if err != nil {
		for _, f := range slices.Backward(undo) {
			f()
		}
		if typ.class.bases == bases {
			typ.class.bases, typ.Base = oldBases, oldBase
		}
		return err
	}
	if typ.class.bases == bases {
		typ.unlink(oldParents)
		typ.link()
		typ.specialMethodsChanged()
	}
	return nil
}

func (t *Thread) checkNewBases(typ *Type, v Value) (*Tuple, *Type, error) {
	if err := t.checkAssignable(typ, "__bases__", v); err != nil {
		return nil, nil, err
	}
	bases, ok := As[Tuple](v, TupleType)
	if !ok {
		return nil, nil, t.Errorf(TypeError, "can only assign tuple to %s.__bases__, not %s", typ.Name, v.Type().Name)
	}
	if bases.N == 0 {
		return nil, nil, t.Errorf(TypeError, "can only assign non-empty tuple to %s.__bases__, not ()", typ.Name)
	}
	for _, item := range bases.Items() {
		base, ok := AsType(item)
		if !ok {
			return nil, nil, t.Errorf(TypeError, "%s.__bases__ must be tuple of classes, not '%s'", typ.Name, item.Type().Name)
		}
		for c := base; c != nil; c = c.Base {
			if c == typ || c.IsSubtype(typ) {
				return nil, nil, t.Errorf(TypeError, "a __bases__ item causes an inheritance cycle")
			}
		}
	}
	base, err := t.bestBase(bases)
	if err == nil && !sameLayout(typ.Base, base) {
		part := choose((typ.Base == ObjectType) != (base == ObjectType), "deallocator", "object layout")
		err = t.Errorf(TypeError, "__bases__ assignment: '%s' %s differs from '%s'", base.Name, part, typ.Base.Name)
	}
	return bases, base, err
}
