package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

func stepMove(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) { return f.src(in.B), nil }
func stepClear(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	f.Regs[in.A] = py.Value{}
	return f.next(nil)
}

func stepCheckBound(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	if f.Regs[in.A].IsZero() {
		return py.Value{}, t.unbound(f, in.A)
	}
	return f.next(nil)
}

func (t *Thread) unbound(f *Frame, reg int32) error {
	local := f.Proc.Code.Locals[reg]
	if local.Kind == bc.FreeVar {
		return t.nameError("cannot access free variable '%s' where it is not associated with a value in enclosing scope", py.Intern(local.Name))
	}
	return t.Errorf(py.UnboundLocalError, "cannot access local variable '%s' where it is not associated with a value", local.Name)
}

const notDefined = "name '%s' is not defined"

func (t *Thread) nameError(format string, name *py.Str) error {
	exc := t.ExceptionOf(t.Errorf(py.NameError, format, name))
	exc.SetField("name", name.Value())
	return exc
}

func (f *Frame) cell(reg int32) *py.Cell { return py.Cast[py.Cell](f.Regs[reg]) }

func stepMakeCell(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return py.NewCell(f.Regs[in.A]).Value(), nil
}

func (t *Thread) loadCell(f *Frame, reg int32) (py.Value, error) {
	if v := f.cell(reg).V; !v.IsZero() {
		return v, nil
	}
	return py.Value{}, t.unbound(f, reg)
}

func stepLoadCell(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) { return t.loadCell(f, in.B) }

func stepStoreCell(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	f.cell(in.A).V = f.src(in.B)
	return f.next(nil)
}

func stepDelCell(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	_, err := t.loadCell(f, in.A)
	f.cell(in.A).V = py.Value{}
	return f.next(err)
}

// lookupName returns mapping[name], or the zero Value if that raises KeyError.
func (t *Thread) lookupName(mapping py.Value, name *py.Str) (py.Value, error) {
	if mapping.Type() == py.DictType {
		return py.Cast[py.Dict](mapping).GetStr(name), nil
	}
	v, err := t.GetItem(mapping, name.Value())
	if err != nil && py.IsError(err, py.KeyError) {
		return py.Value{}, nil
	}
	return v, err
}

func (t *Thread) storeName(mapping py.Value, name *py.Str, v py.Value) error {
	if mapping.Type() == py.DictType {
		py.Cast[py.Dict](mapping).SetStr(name, v)
		return nil
	}
	return t.SetItem(mapping, name.Value(), v)
}

// loadFirst returns the value of name in the first of the mappings that has it.
func (t *Thread) loadFirst(name *py.Str, mappings ...py.Value) (py.Value, error) {
	for _, m := range mappings {
		if v, err := t.lookupName(m, name); err != nil || !v.IsZero() {
			return v, err
		}
	}
	return py.Value{}, t.nameError(notDefined, name)
}

// LoadGlobal returns the global or builtin p.Code.Names[i].
func (t *Thread) LoadGlobal(p *Proc, i int32) (py.Value, error) {
	p.Global(i)
	return t.loadFirst(p.Code.Strs[i], p.Globals.Value(), p.Builtins)
}

func stepLoadGlobal(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.LoadGlobal(f.Proc, in.C)
}

func stepStoreGlobal(_ *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	f.Proc.storeGlobal(in.C, f.src(in.B))
	return f.next(nil)
}

// storeGlobal links the name's cells only when it rebinds it, since most globals
// are bound once.
func (p *Proc) storeGlobal(i int32, v py.Value) {
	name := p.Code.Strs[i]
	if !p.Globals.GetStr(name).IsZero() {
		p.Global(i)
	}
	p.Globals.SetStr(name, v)
}

func stepDelGlobal(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	if f.Proc.Globals.DeleteStr(f.name(in.C)).IsZero() {
		return py.Value{}, t.nameError(notDefined, f.name(in.C))
	}
	return f.next(nil)
}

// LocalsAreGlobals reports whether LoadName and StoreName mean LoadGlobal and StoreGlobal in f.
func (f *Frame) LocalsAreGlobals() bool {
	return f.Locals == f.Proc.Globals.Value() && f.Locals.Type() == py.DictType
}

func stepLoadName(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	// Linking turns the globals into cells, which pays only if the code repeats.
	if f.LocalsAreGlobals() && len(f.Proc.Code.Loops) > 0 {
		return stepLoadGlobal(t, f, in)
	}
	name := f.name(in.C)
	v, err := t.lookupName(f.Locals, name)
	if err == nil && v.IsZero() {
		if v = f.Proc.Globals.GetStr(name); v.IsZero() {
			v, err = t.loadFirst(name, f.Proc.Builtins)
		}
	}
	return v, err
}

func stepStoreName(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	if f.LocalsAreGlobals() {
		return stepStoreGlobal(t, f, in)
	}
	return f.next(t.storeName(f.Locals, f.name(in.C), f.src(in.B)))
}

func stepDelName(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	if err := t.DelItem(f.Locals, f.name(in.C).Value()); err != nil {
		return py.Value{}, t.nameError(notDefined, f.name(in.C))
	}
	return f.next(nil)
}

func stepLoadDictOrGlobal(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return t.loadFirst(f.name(in.C), f.src(in.B), f.Proc.Globals.Value(), f.Proc.Builtins)
}

func stepLoadDictOrCell(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	v, err := t.lookupName(f.src(in.B), py.Intern(f.Proc.Code.Locals[in.C].Name))
	if err == nil && v.IsZero() {
		v, err = t.loadCell(f, in.C)
	}
	return v, err
}
