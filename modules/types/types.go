// Package types is the module _builtin_types: the native part of types.
package types

import (
	py "github.com/krait-lang/krait/objects"
	"github.com/krait-lang/krait/vm"
)

// Module is _builtin_types.
//
//krait:module _builtin_types
var Module = &py.ModuleDef{Name: "_builtin_types", Doc: "The built-in types that builtins has no name for.", Init: func(_ *py.Thread, m *py.Module) error {
	for _, entry := range []struct {
		name string
		typ  *py.Type
	}{
		{"AsyncGeneratorType", vm.AsyncGeneratorType},
		{"BuiltinFunctionType", py.BuiltinType},
		{"BuiltinMethodType", py.BuiltinType},
		{"CapsuleType", capsuleType},
		{"CellType", py.CellType},
		{"ClassMethodDescriptorType", py.BuiltinClassMethodType},
		{"CodeType", vm.CodeType},
		{"CoroutineType", vm.CoroutineType},
		{"EllipsisType", py.EllipsisType},
		{"FrameType", vm.FrameType},
		{"_FrameLocalsProxyType", vm.LocalsProxyType}, // reading f_locals to get it would slow compiled code
		{"FunctionType", vm.FunctionType},
		{"GeneratorType", vm.GeneratorType},
		{"GenericAlias", py.GenericAliasType},
		{"GetSetDescriptorType", py.GetSetType},
		{"LambdaType", vm.FunctionType},
		{"MappingProxyType", py.MappingProxyType},
		{"MemberDescriptorType", py.MemberType},
		{"MethodDescriptorType", py.BuiltinMethodType},
		{"MethodType", py.MethodType},
		{"MethodWrapperType", py.MethodWrapperType},
		{"ModuleType", py.ModuleType},
		{"NoneType", py.NoneType},
		{"NotImplementedType", py.NotImplementedType},
		{"SimpleNamespace", py.NamespaceType},
		{"TracebackType", vm.TracebackType},
		{"UnionType", py.UnionType},
		{"WrapperDescriptorType", py.SlotWrapperType},
	} {
		m.Add(entry.name, entry.typ.Value())
	}
	m.Add("_hash_by_name", py.NameHashMethod())
	return nil
}}

// A capsule carries a pointer between C extensions, so this type has no instances.
//
//krait:type Header
var capsuleType = &py.Type{Name: "PyCapsule"}

//krait:func _builtin_types._calculate_meta(meta, bases, /)
func calculateMeta(t *py.Thread, meta *py.Type, bases py.Value) (*py.Type, error) {
	items, err := t.Collect(bases)
	if err != nil {
		return nil, err
	}
	return t.Metaclass(meta, items)
}

//krait:func _builtin_types._resolve_bases(bases, /)
func resolveBases(t *py.Thread, bases *py.Tuple) (*py.Tuple, error) { return t.ResolveBases(bases) }

// Have error messages name a class with its module, as they do a built-in type.
//
//krait:func _builtin_types._qualify(cls, /)
func qualify(class *py.Type) *py.Type {
	class.Name = class.FullName()
	return class
}
