package build

import (
	"slices"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Keyword arguments that travel in a dict, as they do through most decorators, and
// displays that make a record.
//
// Such a dict is a virtual object of keywordsForm, whose variant is a dict with its
// keys. Its val has no type, so a handler that does not ask for it by keywordsOf
// either has byType allocate it or takes the generic path, which does.

func allocKeywords(_ *vm.Thread, _ *py.Type, template unsafe.Pointer, _ int, _ py.Storage) unsafe.Pointer {
	return unsafe.Pointer((*py.Dict)(template).Copy())
}

func (b *builder) makeKeywords(names []py.Value, values []val) val {
	i := slices.IndexFunc(b.templates, func(d *py.Dict) bool { return slices.Equal(keysOf(d), names) })
	if i < 0 {
		template := py.NewDictFor(len(names))
		for _, name := range names {
			template.SetStr(py.Cast[py.Str](name), py.None)
		}
		i, b.templates = len(b.templates), append(b.templates, template)
	}
	dict := makeVariant(b, keywordsForm, py.DictType, b.templates[i], values...)
	dict.typ = nil
	return dict
}

func keysOf(d *py.Dict) (keys []py.Value) {
	for key := range d.All() {
		keys = append(keys, key)
	}
	return keys
}

// keywordsOf returns the contents of v if it is a virtual dict of keywords.
func (b *builder) keywordsOf(v val) (names []py.Value, values []val, ok bool) {
	if o := b.virtualOf(v); o != nil && o.form == keywordsForm {
		return keysOf((*py.Dict)(o.variant)), o.fields, true
	}
	return nil, nil, false
}

// indexOfName returns the position of the str key among names, or -1.
func indexOfName(names []py.Value, key py.Value) int {
	return slices.IndexFunc(names, func(name py.Value) bool { return py.Cast[py.Str](name).S == py.Cast[py.Str](key).S })
}

func isConstantStr(v val) bool { return v.typ == py.StrType && !v.known().IsZero() }

// restKeywords returns the **kwargs of a call.
func (b *builder) restKeywords(plan *vm.Plan, args arguments) val {
	var names []py.Value
	var values []val
	for _, i := range plan.RestKeywords {
		names = append(names, args.kwnames.Items()[i-len(args.values)+args.kwnames.Len()])
		values = append(values, args.values[i].val)
	}
	return b.makeKeywords(names, values)
}

// feedsCall reports whether the BuildDict in hand gathers keywords for a CallEx.
func (b *builder) feedsCall() bool {
	use := b.firstUse(b.in.A)
	return use.Op == bc.DictMerge || use.Op == bc.CallEx && b.in.A == use.B+2
}

// buildKeywords is BuildDict for constant names, and reports whether it has those.
func (b *builder) buildKeywords() bool {
	var names []py.Value
	var values []val
	for pair := range slices.Chunk(b.regs(b.in.B, 2*b.in.C), 2) {
		if !isConstantStr(pair[0]) || indexOfName(names, pair[0].known()) >= 0 {
			return false
		}
		names, values = append(names, pair[0].known()), append(values, pair[1])
	}
	if len(names) > maxDisplayed || len(names) == 0 && !b.feedsCall() {
		return false
	}
	b.produce(b.makeKeywords(names, values))
	return true
}

// mergeKeywords is DictMerge, for a mapping that is virtual or has always had the same keys.
func (b *builder) mergeKeywords(mapping operand) {
	names, values, ok := b.keywordsOf(b.reg(b.in.A))
	moreNames, moreValues, known := b.keywordsOf(mapping.val)
	if keys := b.site().DictKeys(); !known && ok && keys != nil {
		if mapping = b.expect(mapping); mapping.typ == py.DictType {
			moreNames, moreValues, known = keys.Items(), b.recordValues(mapping.val, keys), true
		}
	}
	if !ok || !known || slices.ContainsFunc(moreNames, func(name py.Value) bool { return indexOfName(names, name) >= 0 }) {
		b.generic()
		return
	}
	b.top.regs[b.in.A] = b.makeKeywords(slices.Concat(names, moreNames), slices.Concat(values, moreValues))
	b.next()
}

// withKeywords returns the arguments of a CallEx, given the positional ones.
func (b *builder) withKeywords(args arguments) arguments {
	if b.in.C == 1 {
		return args
	}
	names, values, _ := b.keywordsOf(b.reg(b.in.B + 2))
	for _, v := range values {
		args.values = append(args.values, operand{val: v})
	}
	if len(names) > 0 {
		args.kwnames = py.NewTuple(names...)
	}
	return args
}

// knowsKeywords reports whether withKeywords can spread those of the CallEx in hand.
func (b *builder) knowsKeywords() bool {
	if b.in.C == 1 {
		return true
	}
	_, _, ok := b.keywordsOf(b.reg(b.in.B + 2))
	return ok
}

// keyword returns the item of a virtual dict of keywords, which is unbound if it
// has none, and reports whether that is known.
func (b *builder) keyword(dict, key val) (item val, known bool) {
	names, values, ok := b.keywordsOf(dict)
	if !ok || !isConstantStr(key) {
		return val{}, false
	}
	if i := indexOfName(names, key.known()); i >= 0 {
		item = b.resolve(values[i])
	}
	return item, true
}

// useKeywords builds the instructions that leave such a dict virtual: a truth test,
// an item, "in", get, and changing an item. It reports whether this is one.
func (b *builder) useKeywords() bool {
	switch in := b.in; in.Op {
	case bc.JumpIf, bc.Not:
		names, _, ok := b.keywordsOf(b.reg(in.B))
		if ok {
			b.test(b.Bool(len(names) > 0))
		}
		return ok
	case bc.In, bc.JumpIn:
		item, known := b.keyword(b.reg(in.C), b.reg(in.B))
		if known {
			b.test(b.Bool(item.kind != unbound))
		}
		return known
	case bc.GetItem:
		item, _ := b.keyword(b.reg(in.B), b.reg(in.C))
		return b.produceIfBound(item)
	case bc.SetItem:
		names, _, ok := b.keywordsOf(b.reg(in.A))
		if item, _ := b.keyword(b.reg(in.A), b.reg(in.B)); !ok || item.kind == unbound {
			return false
		}
		b.set(b.reg(in.A), keywordValue(indexOfName(names, b.reg(in.B).known())), b.reg(in.C))
		b.next()
		return true
	case bc.LoadMethod:
		_, _, ok := b.keywordsOf(b.reg(in.B))
		if ok = ok && b.name().S == "get"; ok {
			b.produce(b.constant(py.DictType.Lookup(b.name())), b.reg(in.B))
		}
		return ok
	case bc.CallMethod:
		if _, _, ok := b.keywordsOf(b.reg(in.B + 1)); !ok || in.C < 1 || in.C > 2 || b.reg(in.B).known() != py.DictType.Lookup(py.Intern("get")) {
			return false
		}
		item, known := b.keyword(b.reg(in.B+1), b.reg(in.B+2))
		if known && item.kind == unbound {
			item = append(b.regs(in.B+3, in.C-1), b.none())[0]
		}
		return b.produceIfBound(item)
	}
	return false
}

// keywordDefault returns an entry of __kwdefaults__, after guarding that there is one.
func (b *builder) keywordDefault(fn val, name *py.Str) val {
	return b.expectBound(operand{val: b.callGo(readsOnly, keywordDefault, b.word(fn, functionKwDefaults), address(b, name)).value()})
}

func keywordDefault(defaults *py.Dict, name *py.Str) py.Value {
	if defaults == nil || defaults.Type != py.DictType {
		return py.Value{}
	}
	return defaults.GetStr(name)
}
