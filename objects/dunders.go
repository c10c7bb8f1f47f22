package objects

import (
	"slices"
	"strings"
	"unsafe"
)

// This file holds the one table that ties special methods to slots. A built-in
// type gets a method for each slot that it fills (slot_wrapper.go). A class gets
// a slot for each method that it has (slot_dispatch.go), and where that method
// is a built-in base's, the slot is the base's own function.

// slotIndex numbers the function pointers in Slots.
type slotIndex uintptr

const (
	pointerSize = unsafe.Sizeof(uintptr(0))
	numSlots    = unsafe.Sizeof(Slots{}) / pointerSize

	newSlot  = slotIndex(unsafe.Offsetof(Slots{}.New) / pointerSize)
	dictSlot = slotIndex(unsafe.Offsetof(Slots{}.Dict) / pointerSize)
)

// table views the slots, which are all funcs, as an array.
func (s *Slots) table() *[numSlots]unsafe.Pointer {
	return (*[numSlots]unsafe.Pointer)(unsafe.Pointer(s))
}

type slotSet [(numSlots + 63) / 64]uint64

func (s *slotSet) add(i slotIndex)      { s[i/64] |= 1 << (i % 64) }
func (s *slotSet) has(i slotIndex) bool { return s[i/64]&(1<<(i%64)) != 0 }

// A dunder ties one special method to one slot.
type dunder struct {
	name *Name
	slot slotIndex
	// params is the method's signature after self.
	params string
	// least and most bound the number of arguments, unless params is variadic.
	least, most int
	// wrap calls the slot of a built-in type. It is nil if another row does that.
	wrap wrapFunc
}

var (
	// dunderTable has the rows of one slot next to each other.
	dunderTable []dunder
	// dispatchers has, in each slot, the function that calls the special method.
	dispatchers Slots
)

func dunders() []dunder {
	if dunderTable == nil {
		buildDunders()
	}
	return dunderTable
}

// tie adds a row for the given field of dispatchers.
func tie[F any](name *Name, field *F, dispatch F, params string, wrap wrapFunc) {
	*field = dispatch
	slot := (uintptr(unsafe.Pointer(field)) - uintptr(unsafe.Pointer(&dispatchers))) / pointerSize
	most := choose(params == "", 0, 1+strings.Count(params, ","))
	dunderTable = append(dunderTable, dunder{name, slotIndex(slot), params, most - strings.Count(params, "="), most, wrap})
}

func buildDunders() {
	dunderTable = make([]dunder, 0, 96)
	s := &dispatchers
	tie(&dunderRepr, &s.Repr, dispatchRepr, "", wrapText)
	tie(&dunderHash, &s.Hash, dispatchHash, "", wrapHash)
	tie(&dunderCall, &s.Call, dispatchCall, variadic, wrapCall)
	tie(&dunderStr, &s.Str, dispatchStr, "", wrapText)
	tie(&dunderGetAttribute, &s.GetAttr, dispatchGetAttribute, "name", wrapGetAttr)
	tie(&dunderSetAttr, &s.SetAttr, dispatchSetAttr, "name, value", wrapSetAttr)
	tie(&dunderDelAttr, &s.SetAttr, dispatchSetAttr, "name", wrapSetAttr)
	for op := range compareOps {
		tie(&compareOps[op].method, &s.Compare, dispatchCompare, "value", wrapCompare(CompareOp(op)))
	}
	tie(&dunderIter, &s.Iter, dispatchIter, "", wrapUnary)
	tie(&dunderNext, &s.Next, dispatchNext, "", wrapNext)
	tie(&dunderGet, &s.Get, dispatchGet, "instance, owner=None", wrapGet)
	tie(&dunderSet, &s.Set, dispatchSet, "instance, value", wrapStore)
	tie(&dunderDelete, &s.Set, dispatchSet, "instance", wrapStore)
	tie(&dunderInit, &s.Init, dispatchInit, variadic, wrapInit)
	tie(&dunderNew, &s.New, dispatchNew, variadic, nil)
	tie(&dunderDel, &s.Del, dispatchDel, "", wrapDel)
	for _, u := range []struct {
		name  *Name
		field *UnaryFunc
	}{
		{&dunderAwait, &s.Await}, {&dunderAIter, &s.AIter}, {&dunderANext, &s.ANext},
		{&dunderNeg, &s.Neg}, {&dunderPos, &s.Pos}, {&dunderAbs, &s.Abs}, {&dunderInvert, &s.Invert},
		{&dunderInt, &s.Int}, {&dunderFloat, &s.Float}, {&dunderIndex, &s.Index},
	} {
		tie(u.name, u.field, dispatchUnary(u.name), "", wrapUnary)
	}
	pow := &binaryOps[Pow]
	tie(&pow.method, &s.PowMod, dispatchPowMod, "value, mod=None", wrapPow)
	tie(&pow.reflected, &s.PowMod, dispatchPowMod, "value, mod=None", wrapPow)
	for op := range NumBinaryOps {
		names := &binaryOps[op]
		tie(&names.method, &s.Binary[op], dispatchBinary(&names.method), "value", wrapBinary)
		tie(&names.reflected, &s.Reflected[op], dispatchReflected(&names.reflected), "value", wrapReflected)
		if op != DivMod {
			tie(&names.inplace, &s.Inplace[op], dispatchBinary(&names.inplace), "value", wrapBinary)
		}
	}
	tie(&dunderBool, &s.Bool, dispatchBool, "", wrapBool)
	tie(&dunderLen, &s.Len, dispatchLen, "", wrapLen)
	tie(&dunderGetItem, &s.GetItem, dispatchGetItem, "key", wrapBinary)
	tie(&dunderSetItem, &s.SetItem, dispatchSetItem, "key, value", wrapStore)
	tie(&dunderDelItem, &s.SetItem, dispatchSetItem, "key", wrapStore)
	tie(&dunderContains, &s.Contains, dispatchContains, "key", wrapContains)
	tie(&dunderBuffer, &s.Buffer, dispatchBuffer, "flags", wrapBuffer)
	// A method that overrides a sequence's + or * is an arithmetic one.
	tie(&binaryOps[Add].method, &s.Concat, nil, "value", wrapBinary)
	tie(&binaryOps[Add].inplace, &s.InplaceConcat, nil, "value", wrapBinary)
	tie(&binaryOps[Mul].method, &s.Repeat, nil, "value", wrapRepeat)
	tie(&binaryOps[Mul].reflected, &s.Repeat, nil, "value", wrapRepeat)
	tie(&binaryOps[Mul].inplace, &s.InplaceRepeat, nil, "value", wrapRepeat)
}

func isDunder(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

func isSlotName(name *Str) bool {
	return isDunder(name.S) && (name.S == dunderGetAttr.S || slices.ContainsFunc(dunders(), func(row dunder) bool { return row.name.S == name.S }))
}

// updateSlots derives the slots of a heap type from its special methods.
func (typ *Type) updateSlots() {
	builtin, slots := typ.builtinBase(), typ.table()
	typ.Slots = Slots{Dict: builtin.Slots.Dict, Traverse: builtin.Traverse}
	for rows := dunders(); len(rows) > 0; {
		n := 1
		for n < len(rows) && rows[n].slot == rows[0].slot {
			n++
		}
		slots[rows[0].slot] = typ.resolveSlot(rows[:n])
		rows = rows[n:]
	}

	if f := typ.Lookup(dunderNew.Str()); f.IsZero() || f.Type() == BuiltinType && Cast[Builtin](f).Def == &newDef {
		typ.New = builtin.New
	}
	typ.Flags &^= Unhashable
	if f := typ.Lookup(dunderHash.Str()); f.IsZero() || f.IsNone() {
		typ.Hash = hashUnhashable
		typ.Flags |= Unhashable
	} else if isNameHashMethod(f) {
		typ.Hash = hashByName
	}
	if typ.class.getAttribute = typ.GetAttr; !typ.Lookup(dunderGetAttr.Str()).IsZero() {
		typ.GetAttr = dispatchGetAttr
	}
	// The sequence slots are a last resort, which an inherited method is not.
	for _, op := range [...]BinaryOp{Add, Mul} {
		if typ.Binary[op] == nil && typ.Reflected[op] == nil {
			continue
		}
		if typ.Inplace[op] == nil && !typ.Lookup(op.Method(InplaceStage)).IsZero() {
			typ.Inplace[op] = dispatchers.Inplace[op]
		}
	}
	if builtin.Repeat != nil && typ.Repeat == nil {
		typ.Binary[Mul], typ.Reflected[Mul] = dispatchers.Binary[Mul], dispatchers.Reflected[Mul]
	}
	typ.findDefaults()
}

// resolveSlot returns the function for the slot that all the rows share.
func (typ *Type) resolveSlot(rows []dunder) (f unsafe.Pointer) {
	slot, found := rows[0].slot, false
	for _, row := range rows {
		method := lookupValue(typ.MRO, row.name.Str())
		if method.IsZero() {
			continue
		}
		w := Cast[SlotWrapper](method)
		if method.Type() != SlotWrapperType || w.row.name != row.name || !typ.IsSubtype(w.Owner) || found && f != w.Owner.table()[slot] {
			return dispatchers.table()[slot]
		}
		f, found = w.Owner.table()[slot], true
	}
	return f
}

// lookupValue is an uncached lookup that makes no cell.
func lookupValue(classes []*Type, name *Str) Value {
	for _, c := range classes {
		if v := c.Dict().GetStr(name); !v.IsZero() {
			return v
		}
	}
	return Value{}
}

func (typ *Type) findDefaults() {
	getAttribute := typ.GetAttr
	if typ.class != nil {
		getAttribute = typ.class.getAttribute
	}
	if sameFunc(typ.Del, dispatchDel) {
		ExpectMortals()
	}
	plainNew := typ.Flags&(PlainInstances|Abstract) == PlainInstances && typ.Del == nil
	when := func(holds bool, d Defaults) Defaults { return choose(holds, d, 0) }
	typ.defaults = when(sameFunc(getAttribute, ObjectType.GetAttr), ObjectGetAttr) |
		when(sameFunc(getAttribute, typ.GetAttr), NoGetAttrHook) |
		when(sameFunc(typ.SetAttr, ObjectType.SetAttr), ObjectSetAttr) |
		when(sameFunc(typ.New, ObjectType.New) && plainNew, ObjectNew) |
		when(sameFunc(typ.Init, ObjectType.Init), ObjectInit) |
		when(sameFunc(typ.Compare, ObjectType.Compare), ObjectCompare) |
		when(sameFunc(typ.Hash, ObjectType.Hash), ObjectHash) |
		when(sameFunc(typ.Hash, hashByName) && typ.RootShape != nil, NameHash) |
		when(sameFunc(typ.Compare, TupleType.Compare) && sameFunc(typ.Hash, TupleType.Hash) && typ.IsSubtype(TupleType), TupleOps) |
		when(sameFunc(typ.Call, TypeType.Call), TypeCall) |
		when(sameFunc(getAttribute, TypeType.GetAttr), TypeGetAttr) |
		when(sameFunc(typ.SetAttr, TypeType.SetAttr), TypeSetAttr)
}
