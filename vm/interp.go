package vm

// The dispatch loop holds shortcuts for the commonest operands, and leaves every
// other case to the instruction's entry in the steps table.
//
// Go saves no register across a call, so the shortcuts for numbers, items and
// attributes call nothing that is not inlined. f.PC is stored only before a call.
//
// The loop carries its state from one instruction to the next, and into and out
// of calls, where it could load it from t.Frame again. Such a chain of loads costs
// more than it seems: where speculative store bypass is off, as in many virtual
// machines, every load waits until the addresses of earlier stores are known.

import (
	"math"
	"math/bits"
	"unsafe"

	bc "github.com/krait-lang/krait/bytecode"
	py "github.com/krait-lang/krait/objects"
)

// Run goes on from t.Frame and its PC, first raising err there if it is not nil,
// until base returns, yields or raises. base has then left the chain.
func (t *Thread) Run(base *Frame, err error) (py.Value, error) { return t.dispatch(base, false, err) }

// start is Run for frames that were just pushed.
func (t *Thread) start(base *Frame) (py.Value, error) {
	if err := t.Enter(""); err != nil {
		return t.Run(base, err)
	}
	result, err := t.dispatch(base, true, nil)
	t.Leave()
	return result, err
}

func (t *Thread) dispatch(base *Frame, entering bool, err error) (py.Value, error) {
	var (
		f            *Frame
		p            *Proc
		regs, consts *py.Value
		code, in     *bc.Instr
		pc           int
		result       py.Value
		left         bool
	)
	if !entering {
		goto check
	}

enter:
	f = t.Frame
	p, pc = f.Proc, f.PC

pushed:
	if p.EntryCountdown--; p.EntryCountdown >= 0 && !t.Tracing && t.VM.Interrupt.Load() == 0 {
		goto resume
	}
	result, err = t.entered(f)

afterHot:
	if !result.IsZero() {
		goto leave
	}

check:
	if err != nil {
		if err = t.unwind(base, err); err != nil {
			return py.Value{}, err
		}
	}

	f = t.Frame
	p, pc = f.Proc, f.PC

resume:
	regs, consts, code = unsafe.SliceData(f.Regs), p.consts, p.instrs
	if t.Recording || t.Tracing {
		code = p.shadow
	}

	for ; ; pc++ {
	jump:
		in = at(code, pc)
	execute:
		switch in.Op {
		case opObserve:
			f.PC = pc
			if err = t.observe(f); err != nil || f.PC != pc || !t.Recording && !t.Tracing {
				goto check
			}
			in = at(p.instrs, pc)
			goto execute

		case bc.Move:
			*at(regs, in.A) = *operand(regs, consts, in.B)
			continue
		case bc.CheckBound:
			if !at(regs, in.A).IsZero() {
				continue
			}
		case bc.Clear:
			*at(regs, in.A) = py.Value{}
			continue
		case bc.LoadCell:
			if v := py.Cast[py.Cell](*at(regs, in.B)).V; !v.IsZero() {
				*at(regs, in.A) = v
				continue
			}
		case bc.StoreCell:
			py.Cast[py.Cell](*at(regs, in.A)).V = *operand(regs, consts, in.B)
			continue
		case bc.LoadName:
			if f.Locals.P != &p.Globals.Header {
				break
			}
			fallthrough
		case bc.LoadGlobal:
			ref := at(p.refs, in.C)
			v := ref.Global.V
			if v.IsZero() {
				if v = ref.Builtin.V; v.IsZero() {
					break
				}
			}
			*at(regs, in.A) = v
			continue
		case bc.StoreName:
			if f.Locals.P != &p.Globals.Header {
				break
			}
			fallthrough
		case bc.StoreGlobal:
			if cell := at(p.refs, in.C).Global; cell.Varies && !cell.V.IsZero() {
				cell.V = *operand(regs, consts, in.B)
				continue
			}

		case bc.Add:
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				x, y := a.Int(), b.Int()
				if z := x + y; (z^x)&(z^y) >= 0 {
					*at(regs, in.A) = py.Int(z)
					continue
				}
			} else if bothFloatLike(a, b) {
				*at(regs, in.A) = py.Float(toFloat(a) + toFloat(b))
				continue
			}
		case bc.Sub:
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				x, y := a.Int(), b.Int()
				if z := x - y; (x^y)&(z^x) >= 0 {
					*at(regs, in.A) = py.Int(z)
					continue
				}
			} else if bothFloatLike(a, b) {
				*at(regs, in.A) = py.Float(toFloat(a) - toFloat(b))
				continue
			}
		case bc.Mul:
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				x, y := a.Int(), b.Int()
				hi, lo := bits.Mul64(uint64(x), uint64(y))
				if int64(hi)-(x>>63&y)-(y>>63&x) == int64(lo)>>63 {
					*at(regs, in.A) = py.Int(int64(lo))
					continue
				}
			} else if bothFloatLike(a, b) {
				*at(regs, in.A) = py.Float(toFloat(a) * toFloat(b))
				continue
			}
		case bc.TrueDiv:
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				if a.Bits+1<<53 < 1<<54 && b.Bits-1 < 1<<53 {
					*at(regs, in.A) = py.Float(float64(a.Int()) / float64(b.Int()))
					continue
				}
			} else if bothFloatLike(a, b) && toFloat(b) != 0 {
				*at(regs, in.A) = py.Float(toFloat(a) / toFloat(b))
				continue
			}
		case bc.FloorDiv:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) && b.Int() > 0 {
				x, y := a.Int(), b.Int()
				*at(regs, in.A) = py.Int(x/y + (x%y)>>63)
				continue
			}
		case bc.Mod:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) && b.Int() > 0 {
				r := a.Int() % b.Int()
				*at(regs, in.A) = py.Int(r + r>>63&b.Int())
				continue
			}
		case bc.LShift:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) && b.Bits < 64 {
				if z := a.Int() << b.Bits; z>>b.Bits == a.Int() {
					*at(regs, in.A) = py.Int(z)
					continue
				}
			}
		case bc.RShift:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) && b.Bits < 64 {
				*at(regs, in.A) = py.Int(a.Int() >> b.Bits)
				continue
			}
		case bc.And:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) {
				*at(regs, in.A) = py.Int(a.Int() & b.Int())
				continue
			}
		case bc.Xor:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) {
				*at(regs, in.A) = py.Int(a.Int() ^ b.Int())
				continue
			}
		case bc.Or:
			if a, b := operand(regs, consts, in.B), operand(regs, consts, in.C); bothInts(a, b) {
				*at(regs, in.A) = py.Int(a.Int() | b.Int())
				continue
			}
		case bc.Neg:
			if a := operand(regs, consts, in.B); a.IsFloat() {
				*at(regs, in.A) = py.Float(-a.Float())
				continue
			} else if a.IsInt() && a.Int() != math.MinInt64 {
				*at(regs, in.A) = py.Int(-a.Int())
				continue
			}
		case bc.Compare:
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				*at(regs, in.A) = py.Bool(holdsOn[in.Sub&7]&order(a.Int(), b.Int()) != 0)
				continue
			} else if bothFloatLike(a, b) {
				*at(regs, in.A) = py.Bool(holdsOn[in.Sub&7]&order(toFloat(a), toFloat(b)) != 0)
				continue
			} else if equalByIdentity(in, a, b) {
				*at(regs, in.A) = py.Bool(*a == *b == (in.Comparison() == bc.Eq))
				continue
			}

		case bc.Jump:
			pc = int(in.A)
			goto jump
		case bc.JumpIf:
			var truth bool
			if v := operand(regs, consts, in.B); v.IsBool() || v.IsInt() || v.IsNone() {
				truth = v.Bits != 0
			} else if v.Type().Flags&py.PlainInstances != 0 && v.Type().Bool == nil && v.Type().Len == nil {
				truth = true
			} else if v.Type() == py.ListType {
				truth = py.Cast[py.List](*v).N != 0
			} else {
				break
			}
			if truth != in.Sense() {
				continue
			}
			pc = int(in.A)
			goto jump
		case bc.JumpCompare:
			var outcome uint8
			a, b := operand(regs, consts, in.B), operand(regs, consts, in.C)
			if bothInts(a, b) {
				outcome = order(a.Int(), b.Int())
			} else if bothFloatLike(a, b) {
				outcome = order(toFloat(a), toFloat(b))
			} else if bothChars(a, b) {
				outcome = order(int64(*unsafe.StringData(py.Cast[py.Str](*a).S)), int64(*unsafe.StringData(py.Cast[py.Str](*b).S)))
			} else if !equalByIdentity(in, a, b) {
				break
			} else if outcome = unordered; *a == *b {
				outcome = equal
			}
			if (holdsOn[in.Sub&7]&outcome != 0) != in.Sense() {
				continue
			}
			pc = int(in.A)
			goto jump
		case bc.Is:
			*at(regs, in.A) = py.Bool(*operand(regs, consts, in.B) == *operand(regs, consts, in.C) != (in.Sub == bc.Negated))
			continue
		case bc.JumpIs:
			if (*operand(regs, consts, in.B) == *operand(regs, consts, in.C)) != in.Sense() {
				continue
			}
			pc = int(in.A)
			goto jump
		case bc.Loop:
			countdown := at(unsafe.SliceData(p.LoopCountdowns), in.B)
			if *countdown--; *countdown >= 0 && t.VM.Interrupt.Load() == 0 {
				pc = int(in.A)
				goto jump
			}
			f.PC = pc
			result, err = t.looped(f, in)
			goto afterHot
		case bc.ForIter:
			switch it := *at(regs, in.B); it.Type() {
			case py.RangeIterType:
				r := py.Cast[py.RangeIter](it)
				if n := r.Next; r.Step > 0 && n < r.Stop || r.Step < 0 && n > r.Stop {
					r.Next += r.Step
					*at(regs, in.A) = py.Int(n)
					continue
				}
				pc = int(in.C)
				goto jump
			case py.ListIterType, py.ListReverseIterType:
				s := py.Cast[py.SeqIter](it)
				if i := s.Index; i >= 0 && i < py.Cast[py.List](s.Seq).N {
					if s.Index = i + 1; s.Type != py.ListIterType {
						s.Index = i - 1
					}
					*at(regs, in.A) = listItem(py.Cast[py.List](s.Seq), int64(i))
					continue
				}
			case py.TupleIterType:
				s := py.Cast[py.SeqIter](it)
				if i := s.Index; i >= 0 && i < py.Cast[py.Tuple](s.Seq).N {
					s.Index++
					*at(regs, in.A) = *tupleItem(s.Seq, int64(i))
					continue
				}
			case py.StrIterType:
				s := py.Cast[py.SeqIter](it)
				if text := py.Cast[py.Str](s.Seq); uint(s.Index) < uint(text.N) && text.IsASCII() {
					*at(regs, in.A) = py.Chars[*at(unsafe.StringData(text.S), s.Index)].Value()
					s.Index++
					continue
				}
			case GeneratorType:
				if g := py.Cast[Generator](it); t.pushPlainResumed(g) {
					f.PC = pc
					f, p, pc = &g.Frame, g.Proc, g.PC
					goto pushed
				}
			case py.EnumerateType, py.ZipType, py.DictItemIterType:
				if next := at(code, pc+1); p.unpacksPair(in, next) && py.YieldsPairs(it) {
					var second py.Value
					f.PC = pc
					if result, second, err = t.NextPair(it); err != nil {
						goto check
					}
					if f.PC = int(in.C); !result.IsZero() {
						*at(regs, next.A), *at(regs, next.A+1), f.PC = result, second, pc+2
					}
					goto moved
				}
			}

		case bc.GetItem:
			c, key := *operand(regs, consts, in.B), operand(regs, consts, in.C)
			if !key.IsInt() {
				break
			}
			switch c.Type() {
			case py.ListType:
				l := py.Cast[py.List](c)
				if i, ok := wrapIndex(key.Int(), l.N); ok {
					*at(regs, in.A) = listItem(l, i)
					continue
				}
			case py.TupleType:
				if i, ok := wrapIndex(key.Int(), py.Cast[py.Tuple](c).N); ok {
					*at(regs, in.A) = *tupleItem(c, i)
					continue
				}
			case py.StrType:
				s := py.Cast[py.Str](c)
				if i, ok := wrapIndex(key.Int(), len(s.S)); ok && s.IsASCII() {
					*at(regs, in.A) = py.Chars[*at(unsafe.StringData(s.S), i)].Value()
					continue
				}
			}
		case bc.SetItem:
			c, key, v := *operand(regs, consts, in.A), operand(regs, consts, in.B), operand(regs, consts, in.C)
			if c.Type() == py.ListType && key.IsInt() {
				l := py.Cast[py.List](c)
				if i, ok := wrapIndex(key.Int(), l.N); ok && storeItem(l, i, v) {
					continue
				}
			}
		case bc.ListAppend:
			if l := py.Cast[py.List](*operand(regs, consts, in.A)); l.N < l.Cap && storeItem(l, int64(l.N), operand(regs, consts, in.B)) {
				l.N++
				continue
			}
		case bc.Unpack:
			if v := *operand(regs, consts, in.B); v.Type() == py.TupleType && py.Cast[py.Tuple](v).N == int(in.C) {
				for i := range in.C {
					*at(regs, in.A+i) = *tupleItem(v, int64(i))
				}
				continue
			}

		case bc.GetAttr:
			obj := *operand(regs, consts, in.B)
			if s := (*at(p.sites, pc)).inlineField(obj); s != nil {
				if v := *s.field(obj); !v.IsZero() {
					*at(regs, in.A) = v
					continue
				}
			} else if v := (*at(p.sites, pc)).ownAttribute(obj); !v.IsZero() {
				*at(regs, in.A) = v
				continue
			}
		case bc.SetAttr:
			obj := *operand(regs, consts, in.A)
			if s := (*at(p.sites, pc)).inlineField(obj); s != nil {
				*s.field(obj) = *operand(regs, consts, in.B)
				if next := s.access.Next; next != nil {
					py.Cast[py.Instance](obj).SetShape(next)
				}
				continue
			}
		case bc.LoadMethod:
			obj := *operand(regs, consts, in.B)
			if s := (*at(p.sites, pc)).method(obj); s != nil {
				*at(regs, in.A), *at(regs, in.A+1) = s.value, obj
				continue
			} else if v := (*at(p.sites, pc)).ownAttribute(obj); !v.IsZero() {
				*at(regs, in.A), *at(regs, in.A+1) = v, py.Value{}
				continue
			}

		case bc.Call, bc.CallMethod:
			callee, first, n := *at(regs, in.B), in.B+1, int(in.C)
			if in.Op == bc.CallMethod {
				if at(regs, first).IsZero() {
					first++
				} else {
					n++
				}
			}
			f.PC = pc
			switch args := at(regs, first); {
			case callee.Type() == FunctionType:
				fn := py.Cast[Function](callee)
				if next := t.pushPlainCall(fn, args, n); next != nil {
					f, p, pc = next, fn.Proc, 0
					goto pushed
				}
			case t.Tracing || t.Recording: // a profile function sees each builtin, and a recorder may want its twin
			case callee.P == t.VM.builtinLen && n == 1 && args.Type() == py.ListType:
				*at(regs, in.A) = py.Int(py.Cast[py.List](*args).N)
				continue
			case callee.P == t.VM.listAppend && n == 2 && args.Type() == py.ListType:
				if l := py.Cast[py.List](*args); l.N < l.Cap && storeItem(l, int64(l.N), at(args, 1)) {
					l.N++
					*at(regs, in.A) = py.None
					continue
				}
			case callee == py.TypeType.Value() && n == 1:
				*at(regs, in.A) = args.Type().Value()
				continue
			case py.IsConversion(callee) && n == 1:
				result, err = t.Convert(py.Cast[py.Type](callee), *args)
				goto stepped
			default:
				if def, self, rest := plainBuiltin(callee, unsafe.Slice(args, n)); def != nil {
					result, err = def.Call(&t.Thread, self, rest, nil)
					goto stepped
				}
			}
		case bc.Return:
			f.PC, result = pc, *operand(regs, consts, in.A)
			caller := f.Back
			v := t.popPlainCall(f, result)
			if v.IsZero() {
				goto leave
			} else if f == base {
				return v, nil
			}
			f, p, pc = caller, caller.Proc, caller.PC
			if in = at(p.instrs, pc); !keepsResult[in.Op] || v.IsNotImplemented() {
				err = t.Complete(f, v, Direct)
				goto check
			}
			*at(unsafe.SliceData(f.Regs), in.A) = v
			pc++
			goto resume
		case bc.Yield:
			g, caller := f.Gen, f.Back
			f.PC, g.State, result = pc, Suspended, *operand(regs, consts, in.B)
			if !g.isPlain() || t.Tracing || p.Code.needsClosing() || f != base && caller.instr().Op != bc.ForIter {
				goto leave
			}
			t.Frame, f.Back = caller, nil
			if t.Depth--; f == base {
				return result, nil
			}
			f, p, pc = caller, caller.Proc, caller.PC
			*at(unsafe.SliceData(f.Regs), at(p.instrs, pc).A) = result
			pc++
			goto resume
		case bc.YieldFrom:
			f.PC = pc
			if result, err = t.yieldFrom(f, in); t.Frame != f {
				goto enter
			}
			goto afterHot
		}

		f.PC = pc
		result, err = steps[in.Op](t, f, in)

	stepped:
		switch {
		case err != nil:
			goto check
		case !result.IsZero():
			if *at(regs, in.A) = result; !t.Recording && !t.Tracing {
				continue
			}
			f.PC = pc + 1
		case t.Frame != f:
			goto enter
		}

	moved:
		if pc = f.PC; t.Recording || t.Tracing {
			goto resume
		}
		goto jump
	}

leave:
	if result, left, err = t.leave(base, result); left {
		return result, err
	}
	goto check
}
