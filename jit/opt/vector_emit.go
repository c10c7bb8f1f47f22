package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

const (
	// Affine values lie within this of 0 and advance by less, so they neither overflow
	// nor round as floats.
	affineLimit = 1 << 49
	// maxRun is the most iterations between two polls.
	maxRun = 1 << 16
	// minVectors is the fewest vectors of iterations that are worth setting up for.
	minVectors = 3
)

// A widener builds the vector loop of a plan:
//
//	start    the header's parameters; blocks of checks follow, each leading to the header if it fails
//	setup    makes the uniform vectors
//	body     loads, computes and collects failures; leads to stop if there are any
//	commit   stores, and leads to body or, without room for another vector, to done
type widener struct {
	*plan
	Folder
	checks, setup Folder // at the end of the checks, and in setup
	start         *ir.Block

	initial map[*ir.Value]*ir.Value // uniform and affine values in the first iteration
	room    *ir.Value               // the counter may advance by less than this
	limited *ir.Value               // the values that must be within affineLimit, biased and or-ed

	current        map[*ir.Value]*ir.Value // the header's parameters in body
	progress       *ir.Value               // how far the counter has come
	vectors, reals map[*ir.Value]*ir.Value // reals holds integers as exact floats
	splats         map[*ir.Value]*ir.Value
	scalars        []map[*ir.Value]*ir.Value // by iteration
	failed         *ir.Value                 // a vector whose negative lanes have failed
}

func (p *plan) emit() {
	newMap := func() map[*ir.Value]*ir.Value { return map[*ir.Value]*ir.Value{} }
	w := &widener{
		plan: p, Folder: Folder{ir.NewBuilder(p.g)},
		initial: newMap(), current: newMap(), vectors: newMap(), reals: newMap(), splats: newMap(),
	}
	for range p.lanes {
		w.scalars = append(w.scalars, newMap())
	}
	w.start = w.likeHeader()
	// Vectors are tried again after each iteration that they could not do, unless the
	// loop stores, when whatever stopped them will probably do so again.
	for _, pred := range p.cfg.Preds(p.Header) {
		if pred.Block == p.preheader || !p.stores || len(p.exposed) > 0 {
			pred.Edge().To = w.start
		}
	}
	w.Block = w.start
	w.checkStart()

	w.setup = Folder{&ir.Builder{Graph: p.g, Block: w.NewBlock()}}
	w.checks = Folder{&ir.Builder{Graph: p.g, Block: w.Block}}
	body, stop, done := w.withSubtotals(w.likeHeader()), w.NewBlock(), w.withSubtotals(w.likeHeader())
	for i, param := range p.Header.Params {
		w.current[param] = body.Params[i]
	}
	w.Block, w.limited = body, nil
	w.progress = w.Op(ir.Sub, w.current[p.counter], w.initial[p.counter])
	w.widenPath()
	subtotals := w.advanceSums(body)
	signs := w.compute(stop)
	next := append(w.commit(), subtotals...)
	counter := next[slices.Index(p.Header.Params, p.counter)]

	// The next vector fits if the counter of its last iteration does.
	reach := w.setup.OpInt(ir.Sub, w.room, (p.lanes-1)*max(p.stride, -p.stride))
	more := w.Cmp(ir.Lt, counter, w.setup.Op(ir.Add, w.initial[p.counter], reach))
	if p.stride < 0 {
		more = w.Cmp(ir.Gt, counter, w.setup.Op(ir.Sub, w.initial[p.counter], reach))
	}
	w.Branch(more, ir.To(body, next...), ir.To(done, slices.Clone(next)...), ir.Then)

	w.Block = stop
	w.skipToFailure(signs, done, body.Params)
	w.Block = done
	args := w.endSums(done.Params)
	w.Builder.Op(ir.EndVectors).Origin = p.Header.End.Origin
	w.Jump(p.Header, args...)

	w.Block = w.checks.Block
	w.checkLimits()
	args = slices.Concat(w.start.Params, w.startSums())
	w.Jump(w.setup.Block)
	w.setup.Jump(body, args...)
}

func (w *widener) likeHeader() *ir.Block {
	b := w.NewBlock()
	for _, p := range w.Header.Params {
		w.AddParam(b, p.Type)
	}
	return b
}

// require goes on only if cond holds, and otherwise along an edge.
func (w *widener) require(cond *ir.Value, otherwise ir.Edge) {
	if isInt(cond, 1) {
		return
	}
	next := w.NewBlock()
	if cond.Op == ir.Cmp && cond.Cond == ir.Eq && isInt(cond.Args[1], 0) {
		w.Branch(cond.Args[0], otherwise, ir.To(next), ir.Else)
	} else {
		w.Branch(cond, ir.To(next), otherwise, ir.Then)
	}
	w.Block = next
}

func (w *widener) requireAtStart(cond *ir.Value) {
	w.require(cond, ir.To(w.Header, slices.Clone(w.start.Params)...))
}

func (w *widener) outcome(cond *ir.Value, want bool) *ir.Value {
	return w.choose(cond, want, !want)
}

// atFirst returns a uniform or affine value in the first iteration.
func (w *widener) atFirst(v *ir.Value) *ir.Value {
	if v = w.source(v); w.initial[v] != nil {
		return w.initial[v]
	}
	return v
}

// repeat appends a copy of v that has other arguments and never exits. It calls
// require with the condition under which v would not have.
func (w *widener) repeat(v *ir.Value, arg func(*ir.Value) *ir.Value, require func(*ir.Value)) *ir.Value {
	c := w.Clone(v)
	for i, a := range c.Args {
		c.Args[i] = arg(a)
	}
	if op := unchecked(v.Op); op != v.Op {
		require(w.Not(w.Op(op-ir.Add+ir.AddOverflows, c.Args...)))
		c.Become(op, c.Args...)
	}
	return w.fold(w.Block.Append(c))
}

// checkStart computes the first iteration's uniform and affine values, makes their
// checks, and finds how far the counter can go before one of those fails.
func (w *widener) checkStart() {
	size := max(w.stride, -w.stride)
	if w.room = w.Int(maxRun * size); w.stores {
		w.room = w.Int(affineLimit)
	}
	stopWithin := func(slack *ir.Value) {
		w.requireAtStart(w.CmpInt(ir.UGe, slack, minVectors*w.lanes*size))
		w.room = w.Select(w.Cmp(ir.ULt, slack, w.room), slack, w.room)
	}
	distance := func(from, to *ir.Value) *ir.Value {
		return w.OpInt(ir.Mul, w.Op(ir.Sub, w.firstAddress(to), w.firstAddress(from)), w.stride)
	}
	for i, param := range w.Header.Params {
		if w.initial[param] = w.start.Params[i]; w.shapes[param] == affine {
			w.limit(w.Folder, w.start.Params[i])
		}
	}
	for _, s := range w.path {
		switch v := s.v; {
		case w.shapes[v] > affine || v.Op == ir.Store:
		case v.Op != ir.Guard && v.Op != ir.Branch:
			if w.initial[v] = w.repeat(v, w.atFirst, w.requireAtStart); w.shapes[v] == affine && v.Op != ir.Cmp {
				w.limit(w.Folder, w.initial[v])
			}
		default:
			w.requireAtStart(w.outcome(w.atFirst(v.Args[0]), s.want))
			if slack := w.slack(s); slack != nil {
				stopWithin(slack)
			}
		}
	}
	w.checkLimits()

	for i, later := range w.accesses {
		for _, earlier := range w.accesses[:i] {
			if low, high := hazard(earlier, later); low < high {
				w.requireAtStart(w.CmpInt(ir.UGe, w.OpInt(ir.Sub, distance(earlier, later), low), high-low))
			}
		}
		for _, load := range w.exposed {
			if later.Op == ir.Store && later.Class == load.Class {
				stopWithin(w.OpInt(ir.Shr, distance(later, load), 3))
			}
		}
	}
}

// slack returns by how much the counter must advance before a test that has passed
// can fail, or nil if it never can.
func (w *widener) slack(s step) *ir.Value {
	cond := w.source(s.v.Args[0])
	if w.shapes[cond] == uniform {
		return nil
	}
	c, x, y := ir.Ne, cond, w.Int(0)
	if cond.Op == ir.Cmp {
		c, x, y = cond.Cond, cond.Args[0], cond.Args[1]
	}
	if !s.want {
		c = c.Negate(ir.Cmp)
	}
	if w.shape(x) == uniform {
		c, x, y = c.Swap(), y, x
	}
	x, y = w.atFirst(x), w.atFirst(y)
	switch below, rising := c == ir.Lt || c == ir.Le || c == ir.ULt || c == ir.ULe, w.stride > 0; {
	case c == ir.Eq:
		return w.Int(0)
	case rising && (below || c == ir.Ne):
		return w.Op(ir.Sub, y, x)
	case !rising && !below:
		return w.Op(ir.Sub, x, y)
	case !isUnsigned(c):
		return nil
	case rising:
		return w.Op(ir.Not, x)
	}
	return x
}

// limit notes that x must be within affineLimit of 0.
func (w *widener) limit(f Folder, x *ir.Value) {
	biased := f.OpInt(ir.Add, x, affineLimit)
	if w.limited != nil {
		biased = f.Op(ir.Or, w.limited, biased)
	}
	w.limited = biased
}

func (w *widener) checkLimits() {
	if w.limited != nil {
		w.requireAtStart(w.Not(w.OpInt(ir.Shr, w.limited, 50)))
	}
}

func (w *widener) firstAddress(access *ir.Value) *ir.Value {
	a := access.Addr()
	base := w.atFirst(a.Base)
	if base.Type == ir.Ptr {
		base = w.Op(ir.PtrToInt, base)
	}
	if a.Index != nil {
		base = w.Op(ir.Add, base, w.OpInt(ir.Mul, w.atFirst(a.Index), int64(a.Scale)))
	}
	return w.OpInt(ir.Add, base, int64(a.Offset))
}

// now returns an affine value in the first iteration of the vector.
func (w *widener) now(v *ir.Value) *ir.Value {
	v = w.source(v)
	if x, c := splitAdd(v); x != v {
		return w.plus(w.now(x), c)
	}
	if w.current[v] != nil {
		return w.current[v]
	}
	return w.Op(ir.Add, w.atFirst(v), w.progress)
}

func (w *widener) plus(v *ir.Value, c int64) *ir.Value {
	x, d := splitAdd(v)
	return w.OpInt(ir.Add, x, c+d)
}

// lane returns the lane of an iteration of the vector. Lanes are in memory's order.
func (w *widener) lane(iteration int64) int64 {
	if w.stride < 0 {
		return w.lanes - 1 - iteration
	}
	return iteration
}

// address returns where the lowest lane of an access is.
func (w *widener) address(access *ir.Value) ir.Addr {
	a := access.Addr()
	a.Base, a.Index = w.atFirst(a.Base), w.now(a.Index)
	if a.Offset -= int32(8 * w.lane(0)); a.Index.Op == ir.Add {
		if x, c := splitAdd(a.Index); -small < c && c < small {
			a.Index, a.Offset = x, a.Offset+int32(8*c)
		}
	}
	return a
}

// scalar returns v in one iteration of the vector.
func (w *widener) scalar(v *ir.Value, iteration int64) *ir.Value {
	known := w.scalars[iteration]
	switch v = w.source(v); {
	case known[v] != nil:
	case w.shapes[v] == uniform:
		known[v] = w.atFirst(v)
	case w.shapes[v] == affine:
		known[v] = w.plus(w.now(v), iteration*w.stride)
	case w.shapes[v] == varying:
		known[v] = w.Lane(v.Type, w.number(v), int(w.lane(iteration)))
	case iteration == 0:
		known[v] = w.current[v]
	default:
		known[v] = w.scalar(w.next[slices.Index(w.Header.Params, v)], iteration-1)
	}
	return known[v]
}

func (w *widener) widenPath() {
	for _, s := range w.path {
		if w.shapes[s.v] == varying && !w.isSum(s.v) {
			w.widen(s)
		}
	}
}

// compute checks the lanes and does the serial steps. It returns the lanes that
// failed, or nil if none can.
func (w *widener) compute(stop *ir.Block) (signs *ir.Value) {
	require := func(cond *ir.Value) { w.require(cond, ir.To(stop)) }
	if w.failed != nil {
		signs = w.Op(ir.Signs, w.failed)
		require(w.Not(signs))
	}
	for iteration := range w.lanes {
		arg := func(v *ir.Value) *ir.Value { return w.scalar(v, iteration) }
		for _, s := range w.path {
			switch v := s.v; {
			case w.shapes[v] != serial || v.Op == ir.Store:
			case v.Op == ir.Guard || v.Op == ir.Branch:
				require(w.outcome(arg(v.Args[0]), s.want))
			default:
				w.scalars[iteration][v] = w.repeat(v, arg, require)
			}
		}
	}
	return signs
}

// commit makes the stores of a whole vector, and returns the parameters after it.
func (w *widener) commit() []*ir.Value {
	for _, v := range w.accesses {
		if v.Op == ir.Store {
			w.Store(ir.Vector, v.Class, w.address(v), w.vectors[v])
		}
	}
	return w.finish(func(v *ir.Value) *ir.Value { return w.scalar(v, w.lanes-1) })
}

// finish makes the scalar stores of an iteration, and returns the parameters after it.
func (w *widener) finish(value func(*ir.Value) *ir.Value) []*ir.Value {
	for _, s := range w.path {
		if s.v.Op == ir.Store && !slices.Contains(w.accesses, s.v) {
			w.repeat(s.v, value, nil)
		}
	}
	next := make([]*ir.Value, len(w.next))
	for i, v := range w.next {
		if next[i] = w.current[w.Header.Params[i]]; !w.isSum(v) {
			next[i] = value(v)
		}
	}
	return next
}

// skipToFailure leaves the vector loop. A search goes straight to the iteration that failed.
func (w *widener) skipToFailure(signs *ir.Value, done *ir.Block, params []*ir.Value) {
	if signs == nil || !w.searches() {
		w.Jump(done, params...)
		return
	}
	passed := w.Op(ir.Popcount, w.Op(ir.And, w.OpInt(ir.Add, signs, -1), w.Op(ir.Not, signs)))
	if w.stride < 0 {
		passed = w.OpInt(ir.Add, w.Op(ir.Clz, signs), w.lanes-64)
	}
	w.require(passed, ir.To(done, slices.Clone(params)...))
	distance := w.OpInt(ir.Mul, w.OpInt(ir.Add, passed, -1), w.stride)
	w.Jump(done, w.finish(func(v *ir.Value) *ir.Value {
		if w.shape(v) == uniform {
			return w.atFirst(v)
		}
		return w.Op(ir.Add, w.now(v), distance)
	})...)
}
