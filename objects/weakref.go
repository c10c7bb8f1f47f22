package objects

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"weak"
)

// WeakRef is a weak reference or a weak proxy.
type WeakRef struct {
	Header
	referent *referent // nil once it is cleared
	callback Value     // zero if there is none
	hash     Value     // zero until it is known
}

// A referent is an object that has been the target of a weak reference.
type referent struct {
	object weak.Pointer[Header]
	refs   []weak.Pointer[WeakRef] // oldest first
	birth  int
	// shared holds the plain reference and the proxy that have no callback.
	shared [2]weak.Pointer[WeakRef]
}

// WeakRefType is weakref.ref.
//
//krait:type WeakRef
var WeakRefType = &Type{Name: "weakref.ReferenceType", Flags: Subclassable | Generic, Doc: "A reference that does not keep its target alive."}

// NewWeakRef returns a reference of type typ, which may be a proxy type, to
// target. callback may be zero or None.
func (t *Thread) NewWeakRef(typ *Type, target, callback Value) (*WeakRef, error) {
	if target.Type().Flags&Weakrefable == 0 {
		return nil, t.Errorf(TypeError, "cannot create weak reference to '%s' object", target.Type().Name)
	}
	if _, isClass := AsType(target); !isClass && t.Interp.UsesWeakRefs {
		t.Interp.LocalsObservable.Trip()
	}
	armCollector()
	r := referentOf(target)
	if r == nil {
		collector.lastBirth++
		r = &referent{object: weak.Make(target.P), birth: collector.lastBirth}
		collector.referents[Address(target)] = r
	}
	callback = zeroIfNone(callback)
	shared := &r.shared[choose(typ == WeakRefType, 0, 1)]
	shareable := callback.IsZero() && typ.class == nil
	if shareable {
		if ref := shared.Value(); ref != nil {
			return ref, nil
		}
	}
	ref := Alloc[WeakRef](typ)
	ref.referent, ref.callback = r, callback
	if n := len(r.refs); n == cap(r.refs) && n >= 8 {
		r.liveRefs() // drops the dead ones
	}
	r.refs = append(r.refs, weak.Make(ref))
	if shareable {
		*shared = r.refs[len(r.refs)-1]
	}
	return ref, nil
}

// referentOf returns the record of v, or nil.
func referentOf(v Value) *referent {
	r := collector.referents[Address(v)]
	if r != nil && r.object.Value() != v.P { // of a dead object that had the address
		delete(collector.referents, Address(v))
		r.clear()
		return nil
	}
	return r
}

// liveRefs returns the references to the object: the shared ones, then the newest first.
func (r *referent) liveRefs() (live []*WeakRef) {
	r.refs = slices.DeleteFunc(r.refs, func(p weak.Pointer[WeakRef]) bool {
		ref := p.Value()
		if ref != nil {
			live = append(live, ref)
		}
		return ref == nil
	})
	slices.Reverse(live)
	for _, p := range slices.Backward(r.shared[:]) {
		if i := slices.Index(live, p.Value()); i > 0 {
			live = slices.Insert(slices.Delete(live, i, i+1), 0, p.Value())
		}
	}
	return live
}

func (r *referent) clear() {
	for _, ref := range r.liveRefs() {
		if ref.referent = nil; !ref.callback.IsZero() {
			collector.owed = append(collector.owed, ref)
		}
	}
}

func clearDeadReferents() int {
	var dead []*referent
	maps.DeleteFunc(collector.referents, func(_ uintptr, r *referent) bool {
		died := r.object.Value() == nil
		if died {
			dead = append(dead, r)
		}
		return died
	})
	slices.SortFunc(dead, func(a, b *referent) int { return cmp.Compare(a.birth, b.birth) })
	for _, r := range dead {
		r.clear()
	}
	return len(dead)
}

// renewWeakPointers repairs the weak pointers to an object that Go took for dead.
func renewWeakPointers(v Value) {
	if r := collector.referents[Address(v)]; r != nil {
		r.object = weak.Make(v.P)
	}
	if typ, ok := AsType(v); ok {
		typ.link()
	}
	if ref, ok := As[WeakRef](v, WeakRefType); ok && ref.referent != nil {
		ref.referent.refs = append(ref.referent.refs, weak.Make(ref))
	}
}

func (ref *WeakRef) notify(t *Thread) {
	callback := ref.callback
	ref.callback = Value{}
	if _, err := t.Call(callback, ref.Value()); err != nil {
		t.unraisableCall(err, "weakref callback", callback)
	}
}

// WeakRefsTo returns the weak references and proxies to v.
func WeakRefsTo(v Value) []*WeakRef {
	if r := referentOf(v); r != nil {
		return r.liveRefs()
	}
	return nil
}

func firstWeakRef(v Value) Value {
	if refs := WeakRefsTo(v); refs != nil {
		return refs[0].Value()
	}
	return None
}

// Target returns the object, or the zero Value if it has died.
func (ref *WeakRef) Target() Value {
	if ref.referent == nil {
		return Value{}
	}
	return Value{P: ref.referent.object.Value()}
}

//krait:slot ReferenceType.New
func weakRefNew(t *Thread, typ *Type, args []Value, kwnames *Tuple) (*WeakRef, error) {
	args = args[:len(args)-kwnames.Len()]
	if err := t.checkPositional("__new__", args, nil, 1, 2); err != nil {
		return nil, err
	}
	return t.NewWeakRef(typ, args[0], secondArg(args))
}

//krait:slot ReferenceType.Init
func weakRefInit(t *Thread, _ Value, args []Value, kwnames *Tuple) error {
	return t.checkPositional(choose(kwnames.Len() > 0, "ref", "__init__"), args, kwnames, 1, 2)
}

//krait:slot ReferenceType.Call
func (ref *WeakRef) call(t *Thread, args []Value, kwnames *Tuple) (Value, error) {
	return Result(ref.Target().Or(None), t.checkPositional("weakref", args, kwnames, 0, 0))
}

//krait:slot ReferenceType.Hash
func weakRefHash(t *Thread, ref *WeakRef) (int64, error) {
	if ref.hash.IsZero() {
		target := ref.Target()
		if target.IsZero() {
			return 0, t.Errorf(TypeError, "weak object has gone away")
		}
		h, err := t.Hash(target)
		if err != nil {
			return 0, err
		}
		ref.hash = Int(h)
	}
	return ref.hash.Int(), nil
}

//krait:slot ReferenceType.Compare
func (ref *WeakRef) compare(t *Thread, other Value, op CompareOp) (Value, error) {
	o, ok := As[WeakRef](other, WeakRefType)
	if !ok || !op.IsEquality() {
		return NotImplemented, nil
	}
	if a, b := ref.Target(), o.Target(); !a.IsZero() && !b.IsZero() {
		return t.Compare(op, a, b)
	}
	return op.equality(ref == o, nil)
}

// Describe returns the repr of the reference, which is called what, without the final bracket.
func (ref *WeakRef) Describe(what string) string {
	state := "dead"
	if target := ref.Target(); !target.IsZero() {
		state = fmt.Sprintf("to '%s' at %#x", target.Type().FullName(), Address(target))
	}
	return fmt.Sprintf("<%s at %#x; %s", what, Address(ref.Value()), state)
}

//krait:slot ReferenceType.Repr
func (ref *WeakRef) repr(t *Thread) (string, error) {
	name, err := t.LookupSpecial(ref.Target().Or(None), dunderName.Str())
	if text := textOr(name, ""); text != "" {
		return ref.Describe("weakref") + " (" + text + ")>", nil
	}
	return ref.Describe("weakref") + ">", choose(IsError(err, AttributeError), nil, err)
}

//krait:member ReferenceType.__callback__
func weakRefCallback(ref *WeakRef) Value { return ref.callback.Or(None) }
