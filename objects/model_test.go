package objects

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// defineClass is a class statement whose body binds attrs.
func defineClass(t *testing.T, th *Thread, attrs map[string]Value, bases ...*Type) *Type {
	namespace := NewDict()
	for name, v := range attrs {
		namespace.SetString(name, v)
	}
	class, err := th.Call(TypeType.Value(), String("C"), tupleOfTypes(bases).Value(), namespace.Value())
	require.NoError(t, err)
	return Cast[Type](class)
}

func instantiate(t *testing.T, th *Thread, class *Type) Value {
	obj, err := th.Call(class.Value())
	require.NoError(t, err)
	return obj
}

type watcher struct{ notified int }

func (w *watcher) Invalidate() { w.notified++ }
func (w *watcher) Stale() bool { return false }

func TestInstancesKeepAttributesThroughEveryLayout(t *testing.T) {
	th := NewInterp().NewThread()
	slots := NewTuple(String("a0"), String("a1"), String("a2"), String("a3"), String("__dict__")).Value()
	for _, class := range []*Type{
		defineClass(t, th, nil),
		defineClass(t, th, nil, ListType),
		defineClass(t, th, map[string]Value{"__slots__": slots}),
		defineClass(t, th, map[string]Value{"__slots__": slots}, DictType),
	} {
		obj := instantiate(t, th, class)
		for n := range maxAttributes + 8 {
			require.NoError(t, th.SetAttr(obj, Intern(fmt.Sprint("a", n)), Int(n)))
			for i := range n + 1 {
				v, err := th.GetAttr(obj, NewStr(fmt.Sprint("a", i)))
				require.NoError(t, err)
				require.Equal(t, Int(i), v)
			}
		}
		assert.True(t, ShapeOf(obj).IsDict())
	}
}

func TestRootShapeFitsInstances(t *testing.T) {
	th := NewInterp().NewThread()
	base := defineClass(t, th, map[string]Value{"__static_attributes__": NewTuple(String("x"), String("y")).Value()})
	class := defineClass(t, th, map[string]Value{"__static_attributes__": NewTuple(String("y"), String("z")).Value()}, base)
	assert.Equal(t, 3, class.RootShape.Inline)
	assert.True(t, class.Uses(ObjectNew|ObjectInit|ObjectGetAttr|NoGetAttrHook|ObjectSetAttr|ObjectCompare|ObjectHash))

	obj, version := instantiate(t, th, class), class.Version
	for _, name := range []string{"x", "y", "z"} {
		assert.Equal(t, NewFieldAccess, ClassifySet(class, ShapeOf(obj), Intern(name)).Kind)
		require.NoError(t, th.SetAttr(obj, Intern(name), None))
	}
	assert.Equal(t, version, class.Version)
	assert.Equal(t, Access{Kind: FieldAccess, Field: Field{Index: 2}}, ClassifyGet(class, ShapeOf(obj), Intern("z")))

	require.NoError(t, th.SetAttr(obj, Intern("extra"), None))
	assert.Equal(t, 4, class.RootShape.Inline)
	assert.NotEqual(t, version, class.Version)
}

func TestOnlyRebindingPlainDataKeepsTheVersion(t *testing.T) {
	th := NewInterp().NewThread()
	base := defineClass(t, th, map[string]Value{"count": Int(0)})
	class, name := defineClass(t, th, nil, base), Intern("count")
	var w watcher
	class.Watchers.Add(&w)
	access := ClassifyGet(class, class.RootShape, name)
	require.Equal(t, ConstantAccess, access.Kind)

	require.NoError(t, th.SetAttr(base.Value(), name, Int(1)))
	assert.Equal(t, Int(1), access.Cell.V)
	assert.Zero(t, w.notified)

	require.NoError(t, th.SetAttr(base.Value(), name, NewStaticMethod(None)))
	assert.Equal(t, 1, w.notified)
	assert.Equal(t, StaticMethodAccess, ClassifyGet(class, class.RootShape, name).Kind)
}

func TestSubclassesKeepNativeSlots(t *testing.T) {
	th := NewInterp().NewThread()
	for _, base := range builtinTypes {
		if base.Flags&Subclassable == 0 {
			continue
		}
		class := defineClass(t, th, nil, base)
		for _, row := range dunders() {
			assert.Equal(t, base.table()[row.slot], class.table()[row.slot], "%s.%s", base.Name, row.name.S)
		}
	}
}
