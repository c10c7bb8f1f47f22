package operator

import (
	"strings"

	py "github.com/krait-lang/krait/objects"
)

// Getter is the layout of itemgetter, attrgetter and methodcaller.
type Getter struct {
	py.Header
	Args *py.Tuple // those of the constructor

	paths    [][]*py.Str // the dotted names of an attrgetter
	keywords *py.Dict    // of a methodcaller
}

// ItemGetterType is operator.itemgetter.
//
//krait:type Getter
var ItemGetterType = &py.Type{Name: "operator.itemgetter", Doc: "A callable that fetches the given items of its operand."}

//krait:type Getter
var (
	attrGetterType   = &py.Type{Name: "operator.attrgetter", Doc: "A callable that fetches the given attributes of its operand."}
	methodCallerType = &py.Type{Name: "operator.methodcaller", Doc: "A callable that calls the given method of its operand."}
)

//krait:new itemgetter(item, /, *items)
func itemGetterNew(typ *py.Type, first py.Value, rest []py.Value) *Getter {
	return &Getter{Header: py.Header{Type: typ}, Args: py.NewTuple(append([]py.Value{first}, rest...)...)}
}

//krait:new attrgetter(attr, /, *attrs)
func attrGetterNew(t *py.Thread, typ *py.Type, first py.Value, rest []py.Value) (*Getter, error) {
	g := itemGetterNew(typ, first, rest)
	for _, arg := range g.Args.Items() {
		dotted, ok := py.AsStr(arg)
		if !ok {
			return nil, t.Errorf(py.TypeError, "attribute name must be a string")
		}
		var path []*py.Str
		for name := range strings.SplitSeq(dotted.S, ".") {
			path = append(path, py.Intern(name))
		}
		g.paths = append(g.paths, path)
	}
	return g, nil
}

//krait:new methodcaller(name, /, *args, **kwargs)
func methodCallerNew(t *py.Thread, typ *py.Type, name py.Value, args []py.Value, keywords *py.Dict) (*Getter, error) {
	text, ok := py.AsStr(name)
	if !ok {
		return nil, t.Errorf(py.TypeError, "method name must be a string")
	}
	g := itemGetterNew(typ, py.Intern(text.S).Value(), args)
	g.keywords = keywords
	return g, nil
}

func (g *Getter) checkCall(t *py.Thread, args []py.Value, kwnames *py.Tuple) error {
	switch {
	case kwnames.Len() > 0:
		return t.Errorf(py.TypeError, "%s() takes no keyword arguments", g.Type.ShortName())
	case len(args) != 1:
		return t.Errorf(py.TypeError, "%s expected 1 argument, got %d", g.Type.ShortName(), len(args))
	}
	return nil
}

// fetch returns what constructor argument i selects from obj.
func (g *Getter) fetch(t *py.Thread, obj py.Value, i int) (v py.Value, err error) {
	if g.paths == nil {
		return t.GetItem(obj, g.Args.Items()[i])
	}
	for _, name := range g.paths[i] {
		if obj, err = t.GetAttr(obj, name); err != nil {
			break
		}
	}
	return obj, err
}

//krait:slot itemgetter.Call
//krait:slot attrgetter.Call
func getterCall(t *py.Thread, g *Getter, args []py.Value, kwnames *py.Tuple) (v py.Value, err error) {
	if err := g.checkCall(t, args, kwnames); err != nil {
		return py.Value{}, err
	}
	if g.Args.N == 1 {
		return g.fetch(t, args[0], 0)
	}
	result := py.MakeTuple(g.Args.N)
	for i := range g.Args.N {
		if result.Items()[i], err = g.fetch(t, args[0], i); err != nil {
			return py.Value{}, err
		}
	}
	return result.Value(), nil
}

//krait:slot methodcaller.Call
func methodCallerCall(t *py.Thread, g *Getter, args []py.Value, kwnames *py.Tuple) (py.Value, error) {
	if err := g.checkCall(t, args, kwnames); err != nil {
		return py.Value{}, err
	}
	method, err := t.GetAttr(args[0], py.Cast[py.Str](g.Args.First()))
	if err != nil {
		return py.Value{}, err
	}
	return t.CallDict(method, g.Args.Items()[1:], g.keywords)
}

//krait:slot itemgetter.Repr
//krait:slot attrgetter.Repr
//krait:slot methodcaller.Repr
func getterRepr(t *py.Thread, g *Getter) (string, error) {
	if !t.EnterRepr(g.Value()) {
		return g.Type.Name + "(...)", nil
	}
	defer t.LeaveRepr(g.Value())
	return t.ReprCall(g.Type.Name, g.Args.Items(), g.keywords)
}

//krait:method itemgetter.__reduce__()
//krait:method attrgetter.__reduce__()
//krait:method methodcaller.__reduce__()
func getterReduce(t *py.Thread, g *Getter) (py.Value, error) {
	if g.keywords.Len() == 0 {
		return py.Pair(g.Type.Value(), g.Args.Value()), nil
	}
	partial, err := t.ImportAttr("functools", "partial")
	if err != nil {
		return py.Value{}, err
	}
	maker, err := t.CallDict(partial, []py.Value{g.Type.Value()}, g.keywords)
	return py.Pair(maker, g.Args.Value()), err
}

//krait:getter itemgetter.__text_signature__
//krait:getter attrgetter.__text_signature__
//krait:getter methodcaller.__text_signature__
func getterSignature(*Getter) string { return "(obj, /)" }
