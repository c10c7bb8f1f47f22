package objects

// Callable reports whether v can be called.
func Callable(v Value) bool { return v.Type().Call != nil }

// pushArgs returns room for the n arguments of a call. Arguments passed to a
// slot would escape to the heap, so they are copied to this per-thread stack.
func (t *Thread) pushArgs(n int) []Value {
	top := len(t.args)
	if top+n > cap(t.args) {
		// The calls in progress keep using the old array.
		t.args = make([]Value, top, 2*(top+n)+64)
	}
	t.args = t.args[:top+n]
	return t.args[top : top+n : top+n]
}

func (t *Thread) popArgs(n int) {
	top := len(t.args) - n
	for i := top; i < len(t.args); i++ {
		t.args[i].P = nil
	}
	t.args = t.args[:top]
}

// CallKw calls f. The last kwnames.Len arguments are passed by keyword.
func (t *Thread) CallKw(f Value, args []Value, kwnames *Tuple) (Value, error) {
	call := f.Type().Call
	if call == nil {
		return Value{}, t.Errorf(TypeError, "'%s' object is not callable", f.Type().Name)
	}
	if !t.descend() {
		return Value{}, t.tooDeep()
	}
	result, err := call(t, f, args, kwnames)
	t.ascend()
	return result, err
}

// Call calls f with positional arguments.
func (t *Thread) Call(f Value, args ...Value) (Value, error) {
	return t.CallWithSelf(f, Value{}, args, nil)
}

// CallWithSelf calls f with self, unless that is zero, before the other arguments.
func (t *Thread) CallWithSelf(f, self Value, args []Value, kwnames *Tuple) (Value, error) {
	first := 0
	if !self.IsZero() {
		first = 1
	}
	all := t.pushArgs(first + len(args))
	if first == 1 {
		all[0] = self
	}
	for i, v := range args {
		all[first+i] = v
	}
	result, err := t.CallKw(f, all, kwnames)
	t.popArgs(len(all))
	return result, err
}

// CallDict is f(*args, **kwargs). kwargs may be nil.
func (t *Thread) CallDict(f Value, args []Value, kwargs *Dict) (Value, error) {
	window, kwnames, err := t.Spread(args, kwargs)
	if err != nil {
		return Value{}, err
	}
	result, err := t.CallKw(f, window[1:], kwnames)
	t.Release(window)
	return result, err
}

// Spread lays out *args and **kwargs for a call, after room for one more argument.
// kwargs may be nil. If it succeeds, Release must follow.
func (t *Thread) Spread(args []Value, kwargs *Dict) (window []Value, kwnames *Tuple, err error) {
	window = t.pushArgs(1 + len(args) + kwargs.Len())
	CopyValues(window[1:], args)
	if kwargs.Len() == 0 {
		return window, nil, nil
	}
	kwnames = MakeTuple(kwargs.Len())
	names, values := kwnames.Items(), window[1+len(args):]
	for k, i := 0, kwargs.Next(0); i >= 0; k, i = k+1, kwargs.Next(i+1) {
		names[k], values[k] = kwargs.Entries[i].Key, kwargs.ValueAt(i)
		if _, ok := AsStr(names[k]); !ok {
			t.Release(window)
			return nil, nil, t.Errorf(TypeError, "keywords must be strings")
		}
	}
	return window, kwnames, nil
}

// Release ends the use of the last window that Spread returned.
func (t *Thread) Release(window []Value) { t.popArgs(len(window)) }

// CallMethod is v.name(*args).
func (t *Thread) CallMethod(v Value, name *Str, args ...Value) (Value, error) {
	f, unbound, err := t.LookupMethod(v, name)
	if err != nil {
		return Value{}, err
	}
	return t.CallWithSelf(f, choose(unbound, v, Value{}), args, nil)
}

// callAttribute calls attr, which was found on self's type, as a method of self.
func (t *Thread) callAttribute(attr, self Value, args []Value, kwnames *Tuple) (Value, error) {
	if attr.Type().Flags&MethodDescriptor != 0 {
		return t.CallWithSelf(attr, self, args, kwnames)
	}
	f, err := t.bindAttribute(attr, self, self.Type())
	if err != nil {
		return Value{}, err
	}
	// No Python frame need lie between such calls.
	if err := t.Enter(" while calling a Python object"); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	return t.CallWithSelf(f, Value{}, args, kwnames)
}

// callSpecial calls a special method of self, which must exist.
func (t *Thread) callSpecial(self Value, name *Name, args ...Value) (Value, error) {
	return t.callSpecialKw(self, name, args, nil)
}

func (t *Thread) callSpecialKw(self Value, name *Name, args []Value, kwnames *Tuple) (Value, error) {
	attr := self.Type().Lookup(name.Str())
	if attr.IsZero() {
		return Value{}, t.Errorf(AttributeError, "%s", name.S)
	}
	return t.callAttribute(attr, self, args, kwnames)
}

// checkPositional checks the arguments of a call to a function that takes no keywords.
func (t *Thread) checkPositional(function string, args []Value, kwnames *Tuple, least, most int) error {
	if kwnames.Len() > 0 {
		return t.Errorf(TypeError, "%s() takes no keyword arguments", function)
	}
	return t.checkArity(function, len(args), least, most, least == most)
}

// StageArgs returns room for the n arguments of a call from compiled code, which
// fills it and then calls CallStaged.
func (t *Thread) StageArgs(n int) *Value { return &t.pushArgs(n)[0] }

// CallStaged calls f with the n arguments that have been staged.
func (t *Thread) CallStaged(f Value, n int, kwnames *Tuple) (Value, error) {
	result, err := t.CallKw(f, t.args[len(t.args)-n:len(t.args):len(t.args)], kwnames)
	t.popArgs(n)
	return result, err
}
