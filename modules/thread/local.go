package thread

import (
	"slices"

	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// local is an object whose attributes are separate in each thread.
type local struct {
	py.Header
	current *py.Dict // that of the thread that last used the object
	dicts   map[*vm.Thread]*py.Dict
	args    []py.Value // for __init__ in each thread
	kwnames *py.Tuple
}

//krait:type local
var localType = &py.Type{Name: "_thread._local", Flags: py.Subclassable | py.Weakrefable}

//krait:new _local(*args, **kwargs)
func newLocal(t *py.Thread, typ *py.Type, args []py.Value, kwnames *py.Tuple) (*local, error) {
	if len(args) > 0 && typ.Uses(py.ObjectInit) {
		return nil, t.Errorf(py.TypeError, "Initialization arguments are not supported")
	}
	l := py.Alloc[local](typ)
	l.args, l.kwnames, l.current = slices.Clone(args), kwnames, py.NewDict()
	l.dicts = map[*vm.Thread]*py.Dict{vm.ThreadOf(t): l.current}
	return l, nil
}

//krait:slot _local.Dict
func (l *local) dict() **py.Dict { return &l.current }

// switchTo makes t's attributes the current ones.
func (l *local) switchTo(t *vm.Thread) error {
	if l.dicts[t] == nil {
		for other := range l.dicts {
			if !slices.Contains(t.VM.Threads, other) {
				delete(l.dicts, other)
			}
		}
		l.dicts[t] = py.NewDict()
		if err := l.Type.Init(&t.Thread, l.Value(), l.args, l.kwnames); err != nil {
			delete(l.dicts, t)
			return err
		}
	}
	l.current = l.dicts[t]
	return nil
}

//krait:slot _local.GetAttr
func (l *local) getAttr(t *py.Thread, name *py.Str) (py.Value, error) {
	if err := l.switchTo(vm.ThreadOf(t)); err != nil {
		return py.Value{}, err
	}
	return py.GenericGetAttr(t, l.Value(), name)
}

//krait:slot _local.SetAttr
func (l *local) setAttr(t *py.Thread, name *py.Str, v py.Value) error {
	if name.S == "__dict__" {
		return t.Errorf(py.AttributeError, "'%s' object attribute '__dict__' is read-only", l.Type.Name)
	}
	if err := l.switchTo(vm.ThreadOf(t)); err != nil {
		return err
	}
	return py.GenericSetAttr(t, l.Value(), name, v)
}
