package opt

import (
	"slices"

	"github.com/krait-lang/krait/jit/ir"
)

// A widener builds the vector loop of a plan, which follows the starter's checks:
//
//	setup    makes the uniform vectors
//	body     loads, computes and collects failures, and leads to stop if there are any;
//	         then stores, and leads to body or, without room for another round, to done
//	stop     leads to done, or to leave if no iteration has been done
//	done     finds the values of the last iteration, and makes its stores that stay in place
//	leave    leads to the original loop
type widener struct {
	*plan
	Folder      // at the end of body
	setup, done Folder
	start       *starter
	body, stop  *ir.Block

	variables  []*variable
	progress   *variable // how far the counter has come
	parameters map[*ir.Value]*variable
	inductions map[induction]*variable
	subtotals  map[*reduction][]*variable
	splats     map[splat]*ir.Value

	*part   // the one in hand
	round   []*part
	scalars []map[*ir.Value]*ir.Value // by iteration of the round
}

// A variable passes from one round to the next. It has a value before the first
// round, as a round starts, as that ends, and in done.
type variable struct {
	first, now, next, last *ir.Value
	// advance, if set, makes next once now has had its last use, so that they can share a register.
	advance func() *ir.Value
}

// A part is one vector's worth of a round's iterations. Parts and their lanes are in
// the order of memory, which for a falling counter is from the last iteration to the first.
type part struct {
	firstLane      int64                   // within the round
	vectors, reals map[*ir.Value]*ir.Value // reals holds integers as exact floats
	failed         *ir.Value               // a vector whose negative lanes have failed, or nil
}

func (p *plan) emit() {
	at := func(b *ir.Block) Folder { return Folder{&ir.Builder{Graph: p.g, Block: b}} }
	start, setup, body, stop, leave := p.newStarter(), p.g.NewBlock(), p.g.NewBlock(), at(p.g.NewBlock()), at(p.likeHeader())
	w := &widener{
		plan: p, Folder: at(body), setup: at(setup), done: at(p.g.NewBlock()), start: start, body: body, stop: stop.Block,
		parameters: map[*ir.Value]*variable{}, inductions: map[induction]*variable{},
		subtotals: map[*reduction][]*variable{}, splats: map[splat]*ir.Value{},
	}
	w.progress = w.carry(w.Int(0))
	w.progress.advance = func() *ir.Value { return w.OpInt(ir.Add, w.progress.now, w.iterations()*w.stride) }
	w.widenParts()
	w.checkLanes()
	w.doSerialSteps()
	w.storeElements()
	w.done.Jump(leave.Block, w.finishLastIteration()...)

	var first, now, next []*ir.Value
	// Advancing one variable can bring in another.
	for i := 0; i < len(w.variables); i++ {
		v := w.variables[i]
		if v.advance != nil {
			v.next = v.advance()
		}
		first, now, next = append(first, v.first), append(now, v.now), append(next, v.next)
	}
	w.Branch(w.hasRoom(), ir.To(body, next...), ir.To(w.done.Block, slices.Clone(next)...), ir.Then)
	w.setup.Jump(body, first...)
	start.finish(setup)

	if w.searches() {
		now[0] = w.progressToFailure(stop)
	}
	stop.Branch(now[0], ir.To(w.done.Block, now...), ir.To(leave.Block, slices.Clone(start.args)...), ir.Then)
	leave.Op(ir.EndVectors)
	leave.Jump(p.Header, leave.Block.Params...)
}

// carry adds a variable, of which the caller must set next or advance.
func (w *widener) carry(first *ir.Value) *variable {
	v := &variable{first: first, now: w.AddParam(w.body, first.Type), last: w.AddParam(w.done.Block, first.Type)}
	w.variables = append(w.variables, v)
	return v
}

// hasRoom returns whether another round fits, as it does if its last iteration does.
func (w *widener) hasRoom() *ir.Value {
	reach := w.setup.OpInt(ir.Sub, w.start.room, (w.iterations()-1)*w.pace())
	if w.stride < 0 {
		return w.Cmp(ir.Gt, w.progress.next, w.setup.Op(ir.Neg, reach))
	}
	return w.Cmp(ir.Lt, w.progress.next, reach)
}

// lane returns the lane of an iteration of the round, or the iteration of a lane.
func (w *widener) lane(i int64) int64 {
	if w.stride < 0 {
		return w.iterations() - 1 - i
	}
	return i
}

// address returns where the lowest lane of an access is, in the part in hand.
func (w *widener) address(access *ir.Value) ir.Addr {
	base, offset := w.start.firstAddress(access)
	offset += (w.firstLane - w.lane(0)) * int64(access.Scale)
	return ir.Addr{Base: base, Index: w.progress.now, Scale: access.Scale, Offset: int32(offset)}
}

func (w *widener) widenParts() {
	for range w.iterations() {
		w.scalars = append(w.scalars, map[*ir.Value]*ir.Value{})
	}
	for i := range w.parts {
		w.part = &part{firstLane: i * w.lanes, vectors: map[*ir.Value]*ir.Value{}, reals: map[*ir.Value]*ir.Value{}}
		w.round = append(w.round, w.part)
		for _, s := range w.steps {
			if w.shapes[s.v] == varying {
				w.widen(s)
			}
		}
	}
}

// check leads to stop unless cond holds.
func (w *widener) check(cond *ir.Value) { w.require(cond, ir.To(w.stop)) }

func (w *widener) checkLanes() {
	if failed := w.round[0].failed; failed != nil {
		for _, p := range w.round[1:] {
			failed = w.lanewise(ir.VOr, failed, p.failed)
		}
		w.check(w.Not(w.lanewise(ir.Signs, failed)))
	}
}

// doSerialSteps does those that no vector has needed.
func (w *widener) doSerialSteps() {
	for iteration := range w.iterations() {
		for _, s := range w.steps {
			switch v := s.v; {
			case w.shapes[v] != serial || v.Op == ir.Store:
			case s.isTest():
				w.check(w.outcome(w.scalar(v.Args[0], iteration), s.want))
			default:
				w.scalar(v, iteration)
			}
		}
	}
}

// scalar returns v in one iteration of the round.
func (w *widener) scalar(v *ir.Value, iteration int64) *ir.Value {
	known := w.scalars[iteration]
	switch v = w.source(v); {
	case known[v] != nil:
	case w.shapes[v] == uniform:
		known[v] = w.start.atFirst(v)
	case w.shapes[v] == affine:
		known[v] = w.OpInt(ir.Add, w.Op(ir.Add, w.start.atFirst(v), w.progress.now), iteration*w.stride)
	case w.shapes[v] == varying:
		known[v] = w.extract(w.Folder, v, w.lanesWith(v, iteration), iteration)
	case v.Op != ir.Param:
		known[v] = w.repeat(v, func(arg *ir.Value) *ir.Value { return w.scalar(arg, iteration) }, w.check)
	case iteration > 0:
		known[v] = w.scalar(w.nextOf(v), iteration-1)
	default:
		carried := w.carry(w.start.atFirst(v))
		carried.advance = func() *ir.Value { return w.scalar(w.nextOf(v), w.iterations()-1) }
		w.parameters[v], known[v] = carried, carried.now
	}
	return known[v]
}

// pack returns a serial value as a vector.
func (w *widener) pack(v *ir.Value) *ir.Value {
	lanes := make([]*ir.Value, w.lanes)
	for iteration := range w.lanes {
		x := w.scalar(v, iteration)
		if x.Type == ir.I64 {
			x = w.Op(ir.BitsToFloat, x)
		}
		lanes[w.lane(iteration)] = x
	}
	return w.lanewise(ir.Pack, lanes...)
}

// lanesWith returns the vector of v that has a lane for an iteration.
func (w *widener) lanesWith(v *ir.Value, iteration int64) *ir.Value {
	w.part = w.round[w.lane(iteration)/w.lanes]
	return w.number(v)
}

// extract returns v in an iteration, given the vector that has it.
func (w *widener) extract(f Folder, v, vector *ir.Value, iteration int64) *ir.Value {
	bits := int64(8 * w.size)
	at := w.lane(iteration) % w.lanes * bits
	word := f.Lane(v.Type, vector, int(at/64))
	if w.size == 8 {
		return word
	}
	down := ir.Shr
	if w.rangeOf(v).lo < 0 {
		down = ir.Sar
	}
	return f.OpInt(down, f.OpInt(ir.Shl, word, 64-bits-at%64), 64-bits)
}

func (w *widener) storeElements() {
	for _, v := range w.elements {
		for _, w.part = range w.round {
			if v.Op == ir.Store {
				w.StoreLanes(v.Width, w.size, v.Class, w.address(v), w.vectors[v])
			}
		}
	}
}

// finishLastIteration fills done, and returns the header's arguments.
func (w *widener) finishLastIteration() (args []*ir.Value) {
	known := map[*ir.Value]*ir.Value{}
	last := func(v *ir.Value) *ir.Value {
		if v = w.source(v); known[v] == nil {
			known[v] = w.atLast(v)
		}
		return known[v]
	}
	for _, s := range w.steps {
		if w.storesInPlace(s) {
			w.done.repeat(s.v, last, nil)
		}
	}
	for _, v := range w.next {
		args = append(args, last(v))
	}
	return args
}

// atLast returns v in the last iteration that the vector loop has done.
func (w *widener) atLast(v *ir.Value) *ir.Value {
	iteration := w.iterations() - 1
	switch r := w.reductionOf(v); {
	case r != nil:
		return w.finalTotal(r)
	case w.shapes[v] == uniform:
		return w.start.atFirst(v)
	case w.shapes[v] == affine:
		x, c := w.splitOffset(v)
		return w.done.OpInt(ir.Add, w.done.Op(ir.Add, w.start.atFirst(x), w.progress.last), c-w.stride)
	case w.shapes[v] == varying:
		kept := w.carry(w.word(0))
		kept.next = w.lanesWith(v, iteration)
		return w.extract(w.done, v, kept.last, iteration)
	}
	for i, param := range w.Header.Params {
		if w.next[i] == v && w.parameters[param] != nil {
			return w.parameters[param].last
		}
	}
	kept := w.carry(w.zero(v.Type))
	kept.next = w.scalar(v, iteration)
	return kept.last
}

func (w *widener) zero(t ir.Type) *ir.Value {
	switch t {
	case ir.F64:
		return w.Float(0)
	case ir.Ptr:
		return w.Nil()
	}
	return w.Int(0)
}

// progressToFailure returns the progress of a search up to the first iteration that failed.
func (w *widener) progressToFailure(f Folder) *ir.Value {
	if w.round[0].failed == nil {
		return w.progress.now
	}
	signs := f.Int(0)
	for _, p := range w.round {
		signs = f.Op(ir.Or, signs, f.OpInt(ir.Shl, f.Lanewise(ir.Signs, w.size, p.failed), p.firstLane))
	}
	passed := f.Op(ir.Popcount, f.Op(ir.And, f.OpInt(ir.Add, signs, -1), f.Op(ir.Not, signs)))
	if w.stride < 0 {
		passed = f.OpInt(ir.Add, f.Op(ir.Clz, signs), w.iterations()-64)
	}
	return f.Op(ir.Add, w.progress.now, f.OpInt(ir.Mul, passed, w.stride))
}
