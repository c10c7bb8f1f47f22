package vm

// Programs copy code objects by passing their attributes to CodeType, so those must
// hold the whole of the code. co_code has only two bytes of each instruction, and
// co_exceptiontable has the rest: a serialised skeleton, which is the code without
// what the other attributes give.

import (
	"bytes"
	"encoding/binary"
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

//krait:getter code.co_exceptiontable
func codeSkeleton(c *Code) []byte {
	skeleton := *c.Expand()
	skeleton.Name, skeleton.QualName, skeleton.FirstLine = "", "", 0
	skeleton.Positions, skeleton.Names = make([]bc.Position, len(c.Instrs)), nil
	skeleton.Consts = make([]any, len(c.Consts))
	for i, constant := range c.Consts {
		switch constant := constant.(type) {
		case string:
			skeleton.Consts[i] = ""
		case bc.Tuple:
			skeleton.Consts[i] = bc.Tuple{}
		case *bc.Code:
			skeleton.Consts[i] = &bc.Code{Captures: constant.Captures}
		}
	}
	return bc.Marshal(&skeleton)
}

// co_linetable counts lines from the first, so that changing that moves them all.
//
//krait:getter code.co_linetable
func codeLineTable(c *Code) ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, shiftLines(c.Expand().Positions, lineTableOrigin-c.FirstLine))
}

// lineTableOrigin stands for the first line in co_linetable. Line 0 stays no line.
const lineTableOrigin = 1 << 30

func shiftLines(positions []bc.Position, by int32) []bc.Position {
	shifted := slices.Clone(positions)
	for i := range shifted {
		if p := &shifted[i]; p.Line > 0 {
			p.Line, p.EndLine = p.Line+by, p.EndLine+by
		}
	}
	return shifted
}

// structuralFlags decide how a frame is run, so a copy cannot change them.
const structuralFlags = bc.Optimized | bc.Resumable

//krait:new code(argcount, posonlyargcount, kwonlyargcount, nlocals, stacksize, flags, codestring, constants, names, varnames, filename, name, qualname, firstlineno, linetable, exceptiontable, freevars=?, cellvars=?, /)
func codeNew(t *py.Thread, _ *py.Type, argCount, posOnlyCount, kwOnlyCount, numLocals, _, flags int, opcodes []byte,
	consts, names, varNames *py.Tuple, filename, name, qualName string, firstLine int, lineTable, skeleton []byte,
	freeVars, cellVars *py.Tuple,
) (*Code, error) {
	compiled, err := bc.Unmarshal(skeleton, filename)
	if err != nil || !bytes.Equal(opcodes, codeBytes(NewCode(compiled))) {
		return nil, t.Errorf(py.ValueError, "code: co_code and co_exceptiontable must come from one of krait's code objects")
	}
	if numLocals != varNames.N {
		return nil, t.Errorf(py.ValueError, "code: co_nlocals != len(co_varnames)")
	}
	original := *compiled
	compiled.Name, compiled.QualName, compiled.FirstLine, compiled.Flags = name, qualName, int32(firstLine), bc.CodeFlags(flags)
	compiled.ArgCount, compiled.PosOnlyCount, compiled.KwOnlyCount = int32(argCount), int32(posOnlyCount), int32(kwOnlyCount)
	if compiled.NumParams() != original.NumParams() || (compiled.Flags^original.Flags)&structuralFlags != 0 {
		return nil, t.Errorf(py.ValueError, "code: krait cannot change the kind of a code object, or its number of parameters")
	}
	if _, err := binary.Decode(lineTable, binary.LittleEndian, compiled.Positions); err == nil { // or else there are no lines
		compiled.Positions = shiftLines(compiled.Positions, compiled.FirstLine-lineTableOrigin)
	}
	c := NewCode(compiled)
	if c.Names, err = codeStrings(t, names); err != nil {
		return nil, err
	}
	if err := c.renameLocals(t, [...]*py.Tuple{bc.PlainVar: varNames, bc.CellVar: cellVars, bc.FreeVar: freeVars}); err != nil {
		return nil, err
	}
	if err := c.setConsts(ThreadOf(t), consts.Items()); err != nil {
		return nil, err
	}
	if err := bc.Verify(compiled); err != nil {
		return nil, t.Errorf(py.ValueError, "code: %s", err)
	}
	return c, ThreadOf(t).prepareFor(usesOf(compiled))
}

func codeStrings(t *py.Thread, names *py.Tuple) (texts []string, err error) {
	if names == nil {
		return nil, nil
	}
	for _, v := range names.Items() {
		name, ok := py.AsStr(v)
		if !ok {
			return nil, t.Errorf(py.TypeError, "name tuples must contain only strings, not '%s'", v.Type().Name)
		}
		texts = append(texts, name.S)
	}
	return texts, nil
}

// renameLocals gives the variables of each kind new names, in order.
func (c *Code) renameLocals(t *py.Thread, byKind [3]*py.Tuple) error {
	renamed := slices.Clone(c.Locals)
	for kind, tuple := range slices.Backward(byKind[:]) { // a parameter that is a cell goes by co_varnames
		old := c.namesOfKind(bc.LocalKind(kind))
		names, err := codeStrings(t, tuple)
		if err != nil {
			return err
		} else if len(names) != len(old) {
			return t.Errorf(py.ValueError, "code: krait cannot change the number of variables of a code object")
		}
		for reg, local := range c.Locals {
			if c.isOfKind(reg, bc.LocalKind(kind)) {
				renamed[reg].Name = names[slices.Index(old, local.Name)]
			}
		}
	}
	c.Locals = renamed
	return nil
}

// setConsts replaces a skeleton's constants, and loads the code.
func (c *Code) setConsts(t *Thread, values []py.Value) error {
	expected := c.Consts
	c.Consts = make([]any, len(values))
	for i, v := range values {
		c.Consts[i] = c.constantFor(v, 0)
		if i < len(expected) && !canReplace(expected[i], c.Consts[i]) {
			return t.Errorf(py.ValueError, "code: krait's bytecode cannot use %s as constant %d", v.Type().Name, i)
		}
	}
	if len(values) == 0 || values[0].Type() != py.StrType {
		c.Flags &^= bc.HasDocstring
	}
	c.Load(t)
	copy(c.Values, values)
	return nil
}

// canReplace keeps what instructions rely on without checking: names, lists of
// names, and the registers from which a closure is made.
func canReplace(old, replacement any) (ok bool) {
	switch old := old.(type) {
	case string:
		_, ok = replacement.(string)
	case bc.Tuple:
		_, ok = replacement.(bc.Tuple)
	case *bc.Code:
		code, isCode := replacement.(*bc.Code)
		ok = isCode && slices.Equal(code.Captures, old.Captures)
	default:
		ok = true
	}
	return ok
}

// maxConstantDepth is more than source can nest. Whatever lies below that is kept as an object.
const maxConstantDepth = 1000

// constantFor is the inverse of Thread.Constant.
func (c *Code) constantFor(v py.Value, depth int) any {
	each := func(items []py.Value) (consts []any) {
		for _, item := range items {
			consts = append(consts, c.constantFor(item, depth+1))
		}
		return consts
	}
	switch typ := v.Type(); {
	case depth > maxConstantDepth:
	case v.IsNone():
		return nil
	case v.IsBool():
		return v.Bits != 0
	case v.IsInt():
		return v.Int()
	case v.IsFloat():
		return v.Float()
	case v == py.Ellipsis:
		return bc.Ellipsis{}
	case typ == py.IntType:
		return py.BigOf(v)
	case typ == py.ComplexType:
		return complex(py.Cast[py.Complex](v).Real, py.Cast[py.Complex](v).Imag)
	case typ == py.StrType:
		return py.Cast[py.Str](v).S
	case typ == py.BytesType:
		return bc.Bytes(py.Cast[py.Bytes](v).B)
	case typ == py.TupleType:
		return bc.Tuple(each(py.Cast[py.Tuple](v).Items()))
	case typ == py.FrozenSetType:
		return bc.FrozenSet(each(slices.Collect(py.Cast[py.Set](v).All())))
	case typ == CodeType:
		c.HasObjects = c.HasObjects || py.Cast[Code](v).HasObjects
		return py.Cast[Code](v).Code
	}
	c.HasObjects = true
	return v
}

// codeFields names the attributes that CodeType takes, in order.
var codeFields = [...]string{
	"co_argcount", "co_posonlyargcount", "co_kwonlyargcount", "co_nlocals", "co_stacksize", "co_flags", "co_code", "co_consts", "co_names",
	"co_varnames", "co_filename", "co_name", "co_qualname", "co_firstlineno", "co_linetable", "co_exceptiontable", "co_freevars", "co_cellvars",
}

//krait:method code.replace(**changes)
func codeReplace(t *py.Thread, c *Code, changes *py.Dict) (py.Value, error) {
	var args [len(codeFields)]py.Value
	for i, field := range codeFields {
		var err error
		if args[i], err = t.GetAttr(c.Value(), py.Intern(field)); err != nil {
			return py.Value{}, err
		}
	}
	for key, v := range changes.All() {
		field := py.Cast[py.Str](key).S
		i := slices.Index(codeFields[:], field)
		if i < 0 {
			return py.Value{}, t.Errorf(py.TypeError, "replace() got an unexpected keyword argument '%s'", field)
		} else if want := args[i].Type(); !v.Type().IsSubtype(want) {
			return py.Value{}, t.Errorf(py.TypeError, "replace() argument '%s' must be %s, not %s", field, want.Name, v.Type().Name)
		}
		args[i] = v
	}
	return t.Call(CodeType.Value(), args[:]...)
}

//krait:method code.__replace__(**changes)
func codeDunderReplace(t *py.Thread, c *Code, changes *py.Dict) (py.Value, error) {
	return codeReplace(t, c, changes)
}
