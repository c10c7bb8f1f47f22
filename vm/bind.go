package vm

import (
	"slices"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Plan says how the arguments of a call reach the parameters. It depends only
// on the code, the number of defaults and the shape of the call.
type Plan struct {
	// Params has an entry for each parameter but *args and **kwargs.
	Params []Source
	// The arguments from RestStart up to RestEnd make *args.
	RestStart, RestEnd int
	// RestKeywords lists the arguments that go to **kwargs.
	RestKeywords []int

	npos, ndefaults int
	kwnames         *py.Tuple
}

// Source says where the value of a parameter comes from.
type Source struct {
	Kind  SourceKind
	Index int32
}

// SourceKind is the kind of a Source.
type SourceKind uint8

// The kinds of Source.
const (
	FromArgument  SourceKind = iota // args[Index]
	FromDefault                     // Function.Defaults[Index]
	FromKwDefault                   // Function.KwDefaults, under the parameter's name
	unfilled
)

// Bind fills the parameters and free variables of f, a new frame of f.Func.
func (t *Thread) Bind(f *Frame, args []py.Value, kwnames *py.Tuple) error {
	fn := f.Func
	f.copyClosure(fn.Closure)
	if len(args) != f.Proc.Arity || kwnames != nil {
		return t.bindByPlan(f, args, kwnames)
	}
	py.CopyValues(f.Regs, args)
	return nil
}

func (t *Thread) bindByPlan(f *Frame, args []py.Value, kwnames *py.Tuple) error {
	fn, code, npos := f.Func, f.Proc.Code, len(args)-kwnames.Len()
	plan, err := t.PlanCall(fn, npos, kwnames)
	if err != nil {
		return err
	}
	if code.Flags&bc.Optimized == 0 {
		f.Locals = f.Proc.Globals.Value()
	}
	for i, src := range plan.Params {
		switch src.Kind {
		case FromArgument:
			f.Regs[i] = args[src.Index]
		case FromDefault:
			f.Regs[i] = fn.Defaults.Items()[src.Index]
		case FromKwDefault:
			if f.Regs[i] = fn.KwDefault(i); f.Regs[i].IsZero() {
				return t.missingArguments(fn, plan.Params)
			}
		}
	}
	reg := len(plan.Params)
	if code.Flags&bc.VarArgs != 0 {
		f.Regs[reg] = py.NewTuple(args[plan.RestStart:plan.RestEnd]...).Value()
		reg++
	}
	if code.Flags&bc.VarKeywords != 0 {
		kwargs := py.NewDictFor(len(plan.RestKeywords))
		for _, i := range plan.RestKeywords {
			if err := kwargs.Set(&t.Thread, kwnames.Items()[i-npos], args[i]); err != nil {
				return err
			}
		}
		f.Regs[reg] = kwargs.Value()
	}
	return nil
}

// KwDefault returns the default of the keyword-only parameter in register reg, or the zero Value.
func (fn *Function) KwDefault(reg int) py.Value {
	if fn.KwDefaults == nil {
		return py.Value{}
	}
	return fn.KwDefaults.GetStr(fn.Proc.Code.localName(reg))
}

// maxPlans bounds the plans that one Code remembers.
const maxPlans = 12

// PlanCall returns the plan for npos positional arguments followed by kwnames,
// or the call's TypeError. A FromKwDefault source may turn out to be missing.
func (t *Thread) PlanCall(fn *Function, npos int, kwnames *py.Tuple) (*Plan, error) {
	code, ndefaults := fn.Proc.Code, fn.Defaults.Len()
	for _, p := range code.plans {
		if p.npos == npos && p.ndefaults == ndefaults && (p.kwnames == kwnames || slices.Equal(p.kwnames.Items(), kwnames.Items())) {
			return p, nil
		}
	}
	plan, err := t.makePlan(fn, npos, kwnames)
	if err != nil {
		return nil, err
	}
	if len(code.plans) == maxPlans {
		code.plans = slices.Delete(code.plans, 0, 1)
	}
	code.plans = append(code.plans, plan)
	return plan, nil
}

func (t *Thread) makePlan(fn *Function, npos int, kwnames *py.Tuple) (*Plan, error) {
	code := fn.Proc.Code
	argc := int(code.ArgCount)
	plan := &Plan{
		Params:    slices.Repeat([]Source{{Kind: unfilled}}, argc+int(code.KwOnlyCount)),
		RestStart: min(npos, argc), RestEnd: npos,
		npos: npos, ndefaults: fn.Defaults.Len(), kwnames: kwnames,
	}
	for i := range plan.RestStart {
		plan.Params[i] = Source{FromArgument, int32(i)}
	}
	for k, name := range kwnames.Items() {
		i, err := t.findParam(code, name)
		switch {
		case err != nil:
			return nil, err
		case i < 0 && code.Flags&bc.VarKeywords == 0:
			return nil, t.unexpectedKeyword(fn, name, kwnames)
		case i < 0:
			plan.RestKeywords = append(plan.RestKeywords, npos+k)
		case plan.Params[i].Kind != unfilled:
			return nil, t.Errorf(py.TypeError, "%s() got multiple values for argument '%s'", fn.QualName(), t.text(name))
		default:
			plan.Params[i] = Source{FromArgument, int32(npos + k)}
		}
	}
	if npos > argc && code.Flags&bc.VarArgs == 0 {
		return nil, t.tooManyArguments(fn, npos, plan.Params[argc:])
	}
	firstDefault := argc - plan.ndefaults
	for i, src := range plan.Params {
		switch {
		case src.Kind != unfilled:
		case i >= argc:
			plan.Params[i].Kind = FromKwDefault
		case i >= firstDefault:
			plan.Params[i] = Source{FromDefault, int32(i - firstDefault)}
		}
	}
	if slices.Contains(plan.Params, Source{Kind: unfilled}) {
		return nil, t.missingArguments(fn, plan.Params)
	}
	return plan, nil
}

// findParam returns the register of the parameter that a keyword names, or -1.
func (t *Thread) findParam(code *Code, keyword py.Value) (int, error) {
	for i := int(code.PosOnlyCount); i < int(code.ArgCount+code.KwOnlyCount); i++ {
		if same, err := t.Equal(keyword, code.localName(i).Value()); same || err != nil {
			return i, err
		}
	}
	return -1, nil
}
