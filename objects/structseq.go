package objects

import (
	"slices"
	"strings"
	"unsafe"
)

// A struct sequence is a tuple whose items have names. It may have further
// fields, which lie after the items and can be reached only by name.

// structSeqMethods lends its slots and methods to every struct sequence type.
var structSeqMethods = &Type{Name: "structseq", Base: TupleType}

// NewStructSeqType returns a struct sequence type whose first visible fields are
// its items. An item may be named "".
func NewStructSeqType(name string, visible int, fields ...string) *Type {
	typ := &Type{Name: name, Base: TupleType, fields: fields, builtins: structSeqMethods.builtins}
	typ.New, typ.Repr = structSeqMethods.New, structSeqMethods.Repr
	typ.ready()
	var matchArgs []Value
	for _, field := range fields[:visible] {
		if field != "" {
			matchArgs = append(matchArgs, String(field))
		}
	}
	d := typ.Dict()
	d.SetString("n_sequence_fields", Int(visible))
	d.SetString("n_fields", Int(len(fields)))
	d.SetString("n_unnamed_fields", Int(visible-len(matchArgs)))
	d.SetString("__match_args__", NewTuple(matchArgs...).Value())
	return typ
}

func visibleFields(typ *Type) int { return int(typ.Dict().GetString("n_sequence_fields").Int()) }

// NewStructSeq returns an instance of a struct sequence type. Fields beyond the given ones are None.
func NewStructSeq(typ *Type, items ...Value) Value {
	tup := (*Tuple)(allocArray(typ, 1+len(typ.fields)))
	tup.N = visibleFields(typ)
	all := structSeqItems(tup)
	for i := copy(all, items); i < len(all); i++ {
		all[i] = None
	}
	return tup.Value()
}

func structSeqItems(tup *Tuple) []Value {
	return unsafe.Slice((*Value)(unsafe.Add(unsafe.Pointer(tup), valueSize)), len(tup.Type.fields))
}

//krait:new structseq(sequence, dict=?)
func structSeqNew(t *Thread, typ *Type, sequence, dict Value) (Value, error) {
	items, err := t.Collect(sequence)
	if IsError(err, TypeError) {
		err = t.Errorf(TypeError, "constructor requires a sequence")
	}
	named, isDict := As[Dict](dict.Or(None), DictType)
	least, most := visibleFields(typ), len(typ.fields)
	switch n := len(items); {
	case err != nil:
		return Value{}, err
	case !isDict && !dict.IsZero():
		return Value{}, t.Errorf(TypeError, "%s() takes a dict as second arg, if any", typ.Name)
	case n < least || n > most:
		bound := choose(least == most, "a", choose(n < least, "an at least", "an at most"))
		return Value{}, t.Errorf(TypeError, "%s() takes %s %d-sequence (%d-sequence given)", typ.Name, bound, choose(n < least, least, most), n)
	}
	result := NewStructSeq(typ, items...)
	if isDict {
		if unknown := setNamedFields(Cast[Tuple](result), named, len(items)); unknown.N > 0 {
			return Value{}, t.Errorf(TypeError, "%s() got duplicate or unexpected field name(s)", typ.Name)
		}
	}
	return result, nil
}

// setNamedFields sets fields from the first'th on, and returns the keys that name none of them.
func setNamedFields(tup *Tuple, values *Dict, first int) *List {
	unknown := NewList()
	for key, v := range values.All() {
		if i := slices.Index(tup.Type.fields[first:], textOr(key, "?")); i >= 0 {
			structSeqItems(tup)[first+i] = v
		} else {
			unknown.Append(key)
		}
	}
	return unknown
}

//krait:slot structseq.Repr
func structSeqRepr(t *Thread, tup *Tuple) (string, error) {
	// As in os.stat_result, an unnamed item is shown under the next unused name.
	names := slices.DeleteFunc(slices.Clone(tup.Type.fields), func(name string) bool { return name == "" })
	parts := make([]string, min(tup.N, len(names)))
	for i := range parts {
		s, err := t.Repr(tup.Items()[i])
		if err != nil {
			return "", err
		}
		parts[i] = names[i] + "=" + s.S
	}
	return tup.Type.Name + "(" + strings.Join(parts, ", ") + ")", nil
}

//krait:method structseq.__reduce__()
func structSeqReduce(tup *Tuple) *Tuple {
	hidden := NewDict()
	for i, v := range structSeqItems(tup)[tup.N:] {
		hidden.SetString(tup.Type.fields[tup.N+i], v)
	}
	return NewTuple(tup.Type.Value(), NewTuple(NewTuple(tup.Items()...).Value(), hidden.Value()).Value())
}

//krait:method structseq.__replace__(**changes)
func structSeqReplace(t *Thread, tup *Tuple, changes *Dict) (Value, error) {
	if slices.Contains(tup.Type.fields, "") {
		return Value{}, t.Errorf(TypeError, "__replace__() is not supported for %s because it has unnamed field(s)", tup.Type.Name)
	}
	result := NewStructSeq(tup.Type, structSeqItems(tup)...)
	if changes != nil {
		if unknown := setNamedFields(Cast[Tuple](result), changes, 0); unknown.N > 0 {
			return Value{}, t.Errorf(TypeError, "got unexpected field name(s): %v", ReprOf(unknown.Value()))
		}
	}
	return result, nil
}
