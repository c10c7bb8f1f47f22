package copy

import py "github.com/krait-lang/krait/objects"

// rebuild copies an object by the recipe that pickle would use.
func (c copier) rebuild(v py.Value) (py.Value, error) {
	t := c.t
	reducer, err := reducers.Get(t, v.Type().Value())
	if err != nil {
		return py.Value{}, err
	}
	var recipe py.Value
	switch {
	case !reducer.IsZero():
		recipe, err = t.Call(reducer, v)
	case py.CopiesByFields(v):
		return t.CopyFields(v, func(copied py.Value) error { return c.remember(v, copied) }, c.part)
	default:
		recipe, err = c.reduce(v)
	}
	if _, isGlobal := py.AsStr(recipe.Or(py.None)); isGlobal || err != nil {
		return py.Result(v, err)
	}
	given, err := t.Collect(recipe)
	if err != nil {
		return py.Value{}, err
	}
	steps := [...]py.Value{py.None, py.None, py.None, py.None, py.None}
	if len(given) < 2 || len(given) > len(steps) {
		return py.Value{}, t.Errorf(py.TypeError, "cannot copy by a recipe of %d items", len(given))
	}
	copy(steps[:], given)
	copied, err := c.construct(steps[0], steps[1])
	if err == nil {
		err = c.remember(v, copied)
	}
	for i, fill := range [...]func(obj, contents py.Value) error{c.setState, c.appendItems, c.setItems} {
		if contents := steps[2+i]; err == nil && !contents.IsNone() {
			err = fill(copied, contents)
		}
	}
	return py.Result(copied, err)
}

func (c copier) reduce(v py.Value) (py.Value, error) {
	const protocol = 4
	args := []py.Value{py.Int(protocol)}
	for _, name := range [...]*py.Str{nameReduceEx.Str(), py.Intern("__reduce__")} {
		method, err := c.t.LookupAttr(v, name)
		if err != nil {
			return py.Value{}, err
		}
		if !method.IsZero() && !method.IsNone() {
			return c.t.Call(method, args...)
		}
		args = nil
	}
	return py.Value{}, c.t.ModuleErrorf("copy", "Error", "un(%s)copyable object of type %v", c.depth(), py.ReprOf(v.Type().Value()))
}

func (c copier) depth() string {
	if c.memo == nil {
		return "shallow"
	}
	return "deep"
}

func (c copier) construct(f, arguments py.Value) (py.Value, error) {
	args, err := c.t.TupleOf(arguments)
	if err == nil {
		args, _, err = c.parts(args.Items())
	}
	if err != nil {
		return py.Value{}, err
	}
	return c.t.Call(f, args.Items()...)
}

func (c copier) setState(obj, state py.Value) error {
	t := c.t
	state, err := c.part(state)
	if err != nil {
		return err
	}
	method, err := t.LookupAttr(obj, nameSetState.Str())
	if !method.IsZero() {
		_, err = t.Call(method, state)
	}
	if !method.IsZero() || err != nil {
		return err
	}
	slots := py.NewDict()
	if pair, ok := py.As[py.Tuple](state, py.TupleType); ok && pair.N == 2 {
		if state = pair.Items()[0]; !pair.Items()[1].IsNone() {
			err = t.DictUpdate(slots, pair.Items()[1])
		}
	}
	if err == nil && !state.IsNone() {
		err = t.UpdateAttributes(obj, state)
	}
	for key, v := range slots.All() {
		var name *py.Str
		if err == nil {
			name, err = t.AttrName(key)
		}
		if err == nil {
			err = t.SetAttr(obj, name, v)
		}
	}
	return err
}

func (c copier) appendItems(obj, items py.Value) error {
	return c.t.Each(items, func(v py.Value) error {
		v, err := c.part(v)
		if err == nil {
			_, err = c.t.CallMethod(obj, py.Intern("append"), v)
		}
		return err
	})
}
