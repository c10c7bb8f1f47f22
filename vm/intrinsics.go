package vm

import (
	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// An intrinsic implements a row of bytecode.Intrinsics.
type intrinsic func(t *Thread, f *Frame, args []py.Value) (py.Value, error)

var intrinsics [len(bc.Intrinsics)]intrinsic

func init() {
	intrinsics = [...]intrinsic{
		bc.PrintExpr:               intrinsicPrintExpr,
		bc.LoadLocals:              intrinsicLoadLocals,
		bc.LoadBuildClass:          intrinsicLoadBuildClass,
		bc.LoadAssertionError:      func(*Thread, *Frame, []py.Value) (py.Value, error) { return py.AssertionError.Value(), nil },
		bc.LoadNotImplementedError: func(*Thread, *Frame, []py.Value) (py.Value, error) { return py.NotImplementedError.Value(), nil },
		bc.LoadStopAsyncIteration:  func(*Thread, *Frame, []py.Value) (py.Value, error) { return py.StopAsyncIteration.Value(), nil },
		bc.LoadHelper:              intrinsicLoadHelper,
		bc.SetupAnnotations:        intrinsicSetupAnnotations,
		bc.ListToTuple:             intrinsicListToTuple,
		bc.ImportName:              intrinsicImportName,
		bc.ImportFrom:              intrinsicImportFrom,
		bc.ImportStar:              intrinsicImportStar,
		bc.LoadEnter:               intrinsicWith,
		bc.LoadExit:                intrinsicWith,
		bc.LoadAsyncEnter:          intrinsicWith,
		bc.LoadAsyncExit:           intrinsicWith,
		bc.ExcType:                 intrinsicExcType,
		bc.ExcTraceback:            intrinsicExcTraceback,
		bc.ExcGroupMatch:           intrinsicExcGroupMatch,
		bc.ExcGroupMerge:           intrinsicExcGroupMerge,
		bc.GetYieldFromIter:        intrinsicGetYieldFromIter,
		bc.GetAwaitable:            intrinsicGetAwaitable,
		bc.GetAsyncIter:            intrinsicGetAsyncIter,
		bc.GetAsyncNext:            intrinsicGetAsyncNext,
		bc.MatchSequence:           intrinsicMatchSequence,
		bc.MatchMapping:            intrinsicMatchMapping,
		bc.MatchLen:                intrinsicMatchLen,
		bc.MatchKeys:               intrinsicMatchKeys,
		bc.MatchClass:              intrinsicMatchClass,
	}
}

func stepIntrinsic(t *Thread, f *Frame, in *bc.Instr) (py.Value, error) {
	return intrinsics[in.Sub](t, f, f.span(in.B, in.C))
}

func intrinsicPrintExpr(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	hook, err := t.RequireSys("displayhook")
	if err != nil {
		return py.Value{}, err
	}
	return t.Call(hook, args[0])
}

func intrinsicLoadLocals(t *Thread, f *Frame, _ []py.Value) (py.Value, error) {
	if f.Locals.IsZero() {
		return py.Value{}, t.Errorf(py.SystemError, "no locals found")
	}
	return f.Locals, nil
}

var (
	nameBuildClass  = py.Name{S: "__build_class__"}
	nameAnnotations = py.Name{S: "__annotations__"}
)

func intrinsicLoadBuildClass(t *Thread, f *Frame, _ []py.Value) (py.Value, error) {
	v, err := t.lookupName(f.Proc.Builtins, nameBuildClass.Str())
	if err == nil && v.IsZero() {
		err = t.Errorf(py.NameError, "__build_class__ not found")
	}
	return v, err
}

func intrinsicLoadHelper(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return t.ImportAttr(t.text(args[0]), t.text(args[1]))
}

func intrinsicSetupAnnotations(t *Thread, f *Frame, _ []py.Value) (py.Value, error) {
	v, err := t.lookupName(f.Locals, nameAnnotations.Str())
	if err == nil && v.IsZero() {
		err = t.storeName(f.Locals, nameAnnotations.Str(), py.NewDict().Value())
	}
	return py.None, err
}

func intrinsicListToTuple(_ *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return py.Cast[py.List](args[0]).Tuple().Value(), nil
}

// managerMethods holds the methods of with, then those of async with.
var managerMethods = [4]py.Name{{S: "__enter__"}, {S: "__exit__"}, {S: "__aenter__"}, {S: "__aexit__"}}

// intrinsicWith is LoadEnter and the three that follow it.
func intrinsicWith(t *Thread, f *Frame, args []py.Value) (py.Value, error) {
	i := f.instr().Sub - uint8(bc.LoadEnter)
	name, typ := managerMethods[i].Str(), args[0].Type()
	method, err := t.LookupSpecial(args[0], name)
	if err != nil || !method.IsZero() {
		return method, err
	}
	protocol, hint := "context manager", " but it supports the asynchronous context manager protocol. Did you mean to use 'async with'?"
	if i >= 2 {
		protocol, hint = "asynchronous context manager", " but it supports the context manager protocol. Did you mean to use 'with'?"
	}
	if typ.Lookup(managerMethods[i^2].Str()).IsZero() || typ.Lookup(managerMethods[i^3].Str()).IsZero() {
		hint = ""
	}
	return py.Value{}, t.Errorf(py.TypeError, "'%s' object does not support the %s protocol (missed %s method)%s", typ.FullName(), protocol, name, hint)
}

func intrinsicExcType(_ *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return args[0].Type().Value(), nil
}

func intrinsicExcTraceback(_ *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return excOrNil(args[0]).Traceback.Or(py.None), nil
}

func intrinsicExcGroupMatch(t *Thread, f *Frame, args []py.Value) (py.Value, error) {
	return t.matchGroup(f, args[0], args[1])
}

func intrinsicExcGroupMerge(t *Thread, _ *Frame, args []py.Value) (py.Value, error) {
	return t.MergeRaised(excOrNil(args[0]), py.Cast[py.List](args[1]).Values())
}
