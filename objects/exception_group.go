package objects

import "slices"

// The members of BaseExceptionGroup, which are read-only and so have their own accessors.
const (
	groupMessage = iota
	groupExceptions
	groupSource // the repr of the sequence that was passed, unless that is a list or a tuple
)

//krait:member BaseExceptionGroup.message
func exceptionGroupMessage(e *Exception) Value { return e.field(groupMessage) }

//krait:member BaseExceptionGroup.exceptions
func (e *Exception) members() *Tuple { return Cast[Tuple](e.field(groupExceptions)) }

// In CPython, ExceptionGroup is made like a class, and so has these.

//krait:getter ExceptionGroup.__module__
func exceptionGroupModule(Value) string { return "builtins" }

//krait:getter ExceptionGroup.__weakref__
func exceptionGroupWeakRef(self Value) Value { return firstWeakRef(self) }

func (e *Exception) isGroup() bool { return e.Type.IsSubtype(BaseExceptionGroup) }

//krait:slot BaseExceptionGroup.New
func exceptionGroupNew(t *Thread, typ *Type, args []Value, kwnames *Tuple) (*Exception, error) {
	if args = args[:len(args)-kwnames.Len()]; len(args) != 2 {
		return nil, t.Errorf(TypeError, "BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	}
	if _, ok := AsStr(args[0]); !ok {
		return nil, t.Errorf(TypeError, "BaseExceptionGroup.__new__() argument 1 must be str, not %s", choose(args[0].IsNone(), "None", args[0].Type().Name))
	}
	if !IsSequence(args[1]) {
		return nil, t.Errorf(TypeError, "second argument (exceptions) must be a sequence")
	}
	var source Value
	if kind := args[1].Type(); !kind.IsSubtype(ListType) && !kind.IsSubtype(TupleType) {
		s, err := t.Repr(args[1])
		if err != nil {
			return nil, err
		}
		source = s.Value()
	}
	members, err := t.TupleOf(args[1])
	if err != nil {
		return nil, err
	}
	if members.N == 0 {
		return nil, t.Errorf(ValueError, "second argument (exceptions) must be a non-empty sequence")
	}
	ordinary := true
	for i, v := range members.Items() {
		if _, ok := AsException(v); !ok {
			return nil, t.Errorf(ValueError, "Item %d of second argument (exceptions) is not an exception", i)
		}
		ordinary = ordinary && v.Type().IsSubtype(ExceptionType)
	}
	switch {
	case ordinary && typ == BaseExceptionGroup:
		typ = ExceptionGroup
	case !ordinary && typ.IsSubtype(ExceptionType):
		return nil, t.Errorf(TypeError, "Cannot nest BaseExceptions in %s", choose(typ == ExceptionGroup, "an ExceptionGroup", "'"+typ.Name+"'"))
	}
	e := NewException(typ, args...)
	e.fields = []Value{args[0], members.Value(), source}
	return e, nil
}

//krait:slot BaseExceptionGroup.Str
func exceptionGroupStr(t *Thread, e *Exception) (string, error) {
	return t.Sprintf("%v (%s)", StrOf(e.field(groupMessage)), plural(e.members().N, "sub-exception"))
}

//krait:slot BaseExceptionGroup.Repr
func exceptionGroupRepr(t *Thread, e *Exception) (string, error) {
	var members any = ReprOf(e.members().Value())
	if source := e.field(groupSource); !source.IsZero() {
		members = StrOf(source)
	} else if e.Args.N == 2 && e.Args.Items()[1].Type().IsSubtype(ListType) {
		members = ReprOf(NewList(e.members().Items()...).Value())
	}
	return t.Sprintf("%s(%v, %v)", e.Type.Name, ReprOf(e.field(groupMessage)), members)
}

//krait:method BaseExceptionGroup.derive(excs, /)
func (e *Exception) derive(t *Thread, members Value) (Value, error) {
	return t.Call(BaseExceptionGroup.Value(), e.field(groupMessage), members)
}

// A matcher picks exceptions out of a group.
type matcher func(*Exception) (bool, error)

func (t *Thread) matcherFor(condition Value) (matcher, error) {
	if _, isClass := AsType(condition); Callable(condition) && !isClass {
		return func(e *Exception) (bool, error) {
			r, err := t.Call(condition, e.Value())
			if err != nil {
				return false, err
			}
			return t.Truth(r)
		}, nil
	}
	classes := []Value{condition}
	if condition.Type() == TupleType {
		classes = Cast[Tuple](condition).Items()
	}
	for _, class := range classes {
		if typ, ok := AsType(class); !ok || !typ.IsSubtype(BaseException) {
			return nil, t.Errorf(TypeError, "expected an exception type, a tuple of exception types, or a callable (other than a class)")
		}
	}
	return func(e *Exception) (bool, error) {
		return slices.ContainsFunc(castAll[Type](classes), e.Type.IsSubtype), nil
	}, nil
}

// partition splits e into what matches and, if that is wanted, the rest. An empty part is nil.
func (e *Exception) partition(t *Thread, matches matcher, wantRest bool) (match, rest *Exception, err error) {
	if ok, err := matches(e); ok || err != nil {
		return e, nil, err
	}
	if !e.isGroup() {
		return nil, choose(wantRest, e, nil), nil
	}
	if err := t.Enter(" in exceptiongroup_split_recursive"); err != nil {
		return nil, nil, err
	}
	defer t.Leave()
	matched, others := NewList(), NewList()
	for _, v := range e.members().Items() {
		if match, rest, err = Cast[Exception](v).partition(t, matches, wantRest); err != nil {
			return nil, nil, err
		}
		if match != nil {
			matched.Append(match.Value())
		}
		if rest != nil {
			others.Append(rest.Value())
		}
	}
	if match, err = e.subset(t, matched); err == nil {
		rest, err = e.subset(t, others)
	}
	return match, rest, err
}

// subset returns a group like e with other members, or nil if there are none.
func (e *Exception) subset(t *Thread, members *List) (*Exception, error) {
	if members.N == 0 {
		return nil, nil
	}
	r, err := t.CallMethod(e.Value(), Intern("derive"), members.Value())
	if err != nil {
		return nil, err
	}
	group, ok := As[Exception](r, BaseExceptionGroup)
	if !ok {
		return nil, t.Errorf(TypeError, "derive must return an instance of BaseExceptionGroup")
	}
	group.Traceback, group.Context, group.Cause, group.SuppressContext = e.Traceback, e.Context, e.Cause, true
	notes, err := t.LookupAttr(e.Value(), dunderNotes.Str())
	if err != nil || !IsSequence(notes.Or(None)) {
		return group, err
	}
	copied, err := t.ListOf(notes)
	if err != nil {
		return nil, err
	}
	return group, t.SetAttr(r, dunderNotes.Str(), copied.Value())
}

//krait:method BaseExceptionGroup.split(matcher_value, /)
func (e *Exception) split(t *Thread, condition Value) (*Tuple, error) {
	matches, err := t.matcherFor(condition)
	if err != nil {
		return nil, err
	}
	match, rest, err := e.partition(t, matches, true)
	return NewTuple(OrNone(match), OrNone(rest)), err
}

//krait:method BaseExceptionGroup.subgroup(matcher_value, /)
func (e *Exception) subgroup(t *Thread, condition Value) (*Exception, error) {
	matches, err := t.matcherFor(condition)
	if err != nil {
		return nil, err
	}
	match, _, err := e.partition(t, matches, false)
	return match, err
}

// SplitGroup returns the part of e that an except* clause catches, as a group,
// and the rest. An empty part is None.
func (t *Thread) SplitGroup(e *Exception, classes Value) (match, rest Value, err error) {
	matches, err := t.matcherFor(classes)
	if err != nil {
		return None, None, err
	}
	switch whole, _ := matches(e); {
	case whole && e.isGroup():
		return e.Value(), None, nil
	case whole:
		match, err = t.Call(BaseExceptionGroup.Value(), EmptyStr.Value(), NewTuple(e.Value()).Value())
		return match, None, err
	case !e.isGroup():
		return None, e.Value(), nil
	}
	r, err := t.CallMethod(e.Value(), Intern("split"), classes)
	switch {
	case err != nil:
		return None, None, err
	case r.Type() != TupleType:
		return None, None, t.Errorf(TypeError, "%s.split must return a tuple, not %s", e.Type.Name, r.Type().Name)
	case Cast[Tuple](r).N < 2:
		return None, None, t.Errorf(TypeError, "%s.split must return a 2-tuple, got tuple of size %d", e.Type.Name, Cast[Tuple](r).N)
	}
	parts := Cast[Tuple](r).Items()[:2]
	for _, part := range parts {
		if _, ok := AsException(part); !ok && !part.IsNone() {
			return None, None, t.Errorf(TypeError, "%s.split must return exceptions or None, not %s", e.Type.Name, part.Type().Name)
		}
	}
	return parts[0], parts[1], nil
}

// MergeRaised returns what a try statement with except* clauses raises at its
// end, or None. raised holds what its clauses raised and what they left uncaught.
// Parts of the original that are raised again regain their places in it.
func (t *Thread) MergeRaised(original *Exception, raised []Value) (Value, error) {
	raised = slices.DeleteFunc(slices.Clone(raised), Value.IsNone)
	if len(raised) > 0 && !original.isGroup() {
		return raised[0], nil
	}
	var fresh, pending []Value
	for _, v := range raised {
		if e := Cast[Exception](v); e.Traceback == original.Traceback && e.Cause == original.Cause && e.Context == original.Context {
			pending = append(pending, v)
		} else {
			fresh = append(fresh, v)
		}
	}
	leaves := map[*Exception]bool{}
	for i := 0; i < len(pending); i++ {
		if e := Cast[Exception](pending[i]); e.isGroup() {
			pending = append(pending, e.members().Items()...)
		} else {
			leaves[e] = true
		}
	}
	again, _, err := original.partition(t, func(e *Exception) (bool, error) { return leaves[e], nil }, false)
	if err != nil || len(fresh) == 0 {
		return Result(OrNone(again), err)
	}
	if again != nil {
		fresh = append(fresh, again.Value())
	}
	if len(fresh) == 1 {
		return fresh[0], nil
	}
	return t.Call(BaseExceptionGroup.Value(), EmptyStr.Value(), NewList(fresh...).Value())
}
