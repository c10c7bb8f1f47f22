package ir

import "slices"

// Clean removes unreachable blocks, copies, parameters that always receive the
// same value, and unused instructions and parameters. The entry block keeps its
// parameters. Afterwards g.Blocks is in reverse postorder.
func (g *Graph) Clean() {
	g.RemoveTrivialParams()
	g.RemoveDeadCode()
}

// RemoveCopies is like Clean, but costs far less: it keeps unused instructions, and
// leaves copies among the arguments of snapshots.
func (g *Graph) RemoveCopies() {
	g.RemoveTrivialParams()
	cfg := g.Analyze()
	isCopy := func(v *Value) bool { return v.Op == Copy }
	for _, b := range g.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool {
			resolveAll(v.Args)
			return isCopy(v)
		})
		resolveAll(b.End.Args)
		for _, e := range b.Succs {
			resolveAll(e.Args)
		}
		removeParams(b, cfg.Preds(b), isCopy)
	}
}

func resolveAll(values []*Value) {
	for i, v := range values {
		if v.Op == Copy {
			values[i] = v.Resolve()
		}
	}
}

func removeParams(b *Block, preds []Pred, unwanted func(*Value) bool) {
	if !slices.ContainsFunc(b.Params, unwanted) {
		return
	}
	for _, pred := range preds {
		e := pred.Edge()
		kept := e.Args[:0]
		for i, p := range b.Params {
			if !unwanted(p) {
				kept = append(kept, e.Args[i])
			}
		}
		e.Args = kept
	}
	b.Params = slices.DeleteFunc(b.Params, unwanted)
}

// removeUnreachable drops the blocks that the entry does not lead to, and puts
// the others in reverse postorder. A block's likely successor comes before the other.
func (g *Graph) removeUnreachable() {
	type visit struct {
		b    *Block
		next int
	}
	seen := make([]bool, g.numBlocks)
	seen[g.Entry.ID] = true
	order := make([]*Block, 0, len(g.Blocks))
	stack := []visit{{g.Entry, 0}}
	for len(stack) > 0 {
		top := &stack[len(stack)-1]
		b := top.b
		if top.next == len(b.Succs) {
			order = append(order, b)
			stack = stack[:len(stack)-1]
			continue
		}
		i := top.next
		top.next++
		if b.Likely != Else {
			i = len(b.Succs) - 1 - i
		}
		if to := b.Succs[i].To; !seen[to.ID] {
			seen[to.ID] = true
			stack = append(stack, visit{to, 0})
		}
	}
	slices.Reverse(order)
	g.Blocks = order
}

// RemoveTrivialParams turns into a Copy each parameter that receives only itself
// and one other value.
func (g *Graph) RemoveTrivialParams() {
	preds := g.Analyze().preds
	for changed := true; changed; {
		changed = false
		for _, b := range g.Blocks {
			for i, p := range b.Params {
				if p.Op != Param {
					continue
				}
				if only := OnlyArgument(p, i, preds[b.ID]); only != nil {
					p.ReplaceWith(only)
					changed = true
				}
			}
		}
	}
}

// OnlyArgument returns the one value other than p itself that preds pass to p, their
// parameter i, or nil if there are several.
func OnlyArgument(p *Value, i int, preds []Pred) (only *Value) {
	for _, pred := range preds {
		switch arg := pred.Edge().Args[i].Resolve(); {
		case arg == p || arg == only:
		case only == nil:
			only = arg
		default:
			return nil
		}
	}
	return only
}

// RemoveDeadCode removes copies, and whatever no effect, terminator or Entry
// snapshot depends on.
func (g *Graph) RemoveDeadCode() {
	g.markings++
	m := &marker{live: make([]bool, g.numValues), epoch: g.markings}
	preds := g.Analyze().preds
	m.markAll(g.Entry.Params)
	for _, b := range g.Blocks {
		for _, v := range b.Values {
			if v.HasEffect() {
				m.mark(v)
			}
		}
		m.mark(b.End)
		m.markSnapshot(b.Entry)
		for len(m.work) > 0 {
			v := m.work[len(m.work)-1]
			m.work = m.work[:len(m.work)-1]
			m.markAll(v.Args)
			m.markSnapshot(v.Snap)
			if v.Op == Param {
				i := slices.Index(v.Block.Params, v)
				for _, pred := range preds[v.Block.ID] {
					m.markAll(pred.Edge().Args[i:][:1])
				}
			}
		}
	}

	dead := func(v *Value) bool { return !m.live[v.ID] }
	for _, b := range g.Blocks {
		b.Values = slices.DeleteFunc(b.Values, dead)
		removeParams(b, preds[b.ID], dead)
	}
}

type marker struct {
	live  []bool
	work  []*Value
	epoch int32
}

func (m *marker) mark(v *Value) {
	if !m.live[v.ID] {
		m.live[v.ID] = true
		m.work = append(m.work, v)
	}
}

// markAll marks the values, and replaces the copies among them.
func (m *marker) markAll(values []*Value) {
	for i, v := range values {
		if v.Op == Copy {
			v = v.Resolve()
			values[i] = v
		}
		m.mark(v)
	}
}

func (m *marker) markSnapshot(s *Snapshot) {
	if s != nil && s.markedBy != m.epoch {
		s.markedBy = m.epoch
		m.markAll(s.Args)
	}
}

// RemoveCheckpoints lets go of the values that only their snapshots name.
func (g *Graph) RemoveCheckpoints() {
	for _, b := range g.Blocks {
		b.Values = slices.DeleteFunc(b.Values, func(v *Value) bool { return v.Op == Checkpoint })
	}
}
