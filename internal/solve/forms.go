package solve

import (
	"cmp"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// form is solve without the memo.
func (s *Solver) form(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	if n.Fixed() {
		return s.project(v, dist.Result{Value: s.evaluate(n, frame, mem), Tag: mem})
	}
	// These pass the view on to an operand.
	switch n.Op {
	case ir.And, ir.Or:
		return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(left ir.Value, mem memory) dist.Result {
			if left.Bool() == (n.Op == ir.Or) {
				return s.project(v, dist.Result{Value: left, Tag: mem})
			}
			return s.solve(n.args[1], frame, mem, v)
		})
	case ir.If:
		return s.branch(n, frame, mem, v)
	case ir.Block:
		return s.block(n, frame, mem, v)
	case ir.Call:
		return s.call(n, frame, mem, v)
	case ir.PickArms:
		return s.pickArm(n, frame, mem, v)
	case ir.Given:
		return s.given(n, frame, mem, v)
	case ir.Tries:
		return s.tries(n, frame, mem, v)
	}
	if n.loops && (v == final || len(n.Sets) == 0) {
		if side := s.comparedTotal(n.Node, len(frame)); side >= 0 {
			return s.project(v, s.compareInPlace(n, side, frame, mem))
		}
	}
	switch {
	case v == effects && neverFails(n.Op):
		r := dist.Result{Tag: mem}
		for _, arg := range n.args {
			r = s.calc.Bind(r, func(_ ir.Value, mem memory) dist.Result { return s.solve(arg, frame, mem, effects) })
		}
		return r
	case n.Op == ir.Dice || n.Op == ir.Between:
		return s.dice(n, frame, mem, v)
	case n.Op == ir.Count && v != nil && v.kind == capped:
		return s.countUpTo(n, frame, mem, v)
	case n.Type.Kind == ir.List:
		return s.list(n, frame, mem, v)
	}
	return s.project(v, s.value(n, frame, mem))
}

// value solves a form that makes no use of a view.
func (s *Solver) value(n *node, frame []ir.Value, mem memory) dist.Result {
	switch n.Op {
	case ir.Draw:
		return s.draw(n, mem)
	case ir.Chance:
		return s.chance(n, frame, mem)
	case ir.Pick:
		return s.pickItem(n, frame, mem)
	case ir.Min, ir.Max, ir.Sum, ir.Len, ir.Count, ir.Any, ir.All:
		return s.summary(n, frame, mem)
	case ir.Last, ir.First, ir.MinBy, ir.MaxBy, ir.SortBy, ir.HighestBy, ir.LowestBy:
		return s.sublist(n, frame, mem)
	case ir.StateAt, ir.RankOf, ir.SetAt, ir.SetAll:
		return s.access(n, frame, mem)
	case ir.In:
		return s.contains(n, frame, mem)
	case ir.Index:
		return s.index(n, frame, mem)
	case ir.Summaries:
		return s.solve(n.args[0], frame, mem, s.tupleOf(n, frame, mem))
	}
	if !n.Op.Pure() {
		abort(unsolved(n.Node))
	}
	return s.operator(n, frame, mem)
}

// unsolved refuses an operator that the solver has no case for.
func unsolved(n *ir.Node) error {
	return diag.Limitf(n.Span, "the odds of this %q cannot be worked out exactly", n.Op)
}

// evaluate returns the value of a node that is Fixed.
func (s *Solver) evaluate(n *node, frame []ir.Value, mem memory) ir.Value {
	return must(s.tryEvaluate(n.Node, frame, mem))
}

// tryEvaluate is evaluate for a node whose error may be one that no roll meets.
func (s *Solver) tryEvaluate(n *ir.Node, frame []ir.Value, mem memory) (ir.Value, error) {
	if s.running == len(s.machines) {
		s.machines = append(s.machines, &eval.Machine{Ask: s.ask})
	}
	m := s.machines[s.running]
	m.Env, m.Watch = s.memories.all[mem], nil
	if s.Watch != nil {
		m.Watch = s.note
	}
	s.running++
	value, err := m.Eval(n, frame)
	s.running--
	s.budget.at = n.Span
	spent := s.budget.take(evalCost*m.Work() + itemCost*int64(m.Steps()))
	if err == nil {
		abort(spent)
	}
	return value, err
}

func (s *Solver) note(note eval.Note) {
	if s.Watch != nil {
		note.Node = cmp.Or(s.planner.origins[note.Node], note.Node)
		s.Watch(note)
	}
}

func (s *Solver) branch(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	return s.calc.Bind(s.solve(n.args[0], frame, mem, nil), func(condition ir.Value, mem memory) dist.Result {
		taken := 1
		if condition.Bool() {
			taken = 0
		}
		s.note(eval.Note{Node: n.Node, Index: taken})
		return s.solve(n.args[1+taken], frame, mem, v)
	})
}

// block goes from one point of merging to the next. A case there is the memory
// and the lets that differ between cases and are still to be read.
func (s *Solver) block(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	cases, from, settled := dist.Result{Tag: mem}, 0, 0
	var held []int
	upTo := func(end int, then func(memory) dist.Result) dist.Result {
		return s.calc.Bind(cases, func(packed ir.Value, mem memory) dist.Result {
			unpack(packed, held, frame)
			return s.statements(n.args[from:end], frame, mem, then)
		})
	}
	for _, end := range n.merges {
		var live []int
		s.budget.Spend(int64(end - settled))
		for _, statement := range n.args[settled:end] {
			if statement.lastRead >= end {
				live = append(live, statement.Slot)
			}
		}
		cases = upTo(end, func(mem memory) dist.Result { return dist.Result{Value: s.pack(live, frame), Tag: mem} })
		held, from = live, end
		if cases.Dist == nil {
			unpack(cases.Value, held, frame)
			held, settled = nil, end
		}
	}
	last := len(n.args) - 1
	if n.zip != nil && !s.unoptimised {
		return upTo(last-2, func(mem memory) dist.Result { return s.zip(n.zip, frame, mem, v) })
	}
	if t := n.faceLoop; t != nil && !s.unoptimised && (s.Watch == nil || !t.branches) {
		return upTo(last-len(t.lets), func(mem memory) dist.Result { return s.solveFaceLoop(t, frame, mem, v) })
	}
	return upTo(last, func(mem memory) dist.Result { return s.solve(n.args[last], frame, mem, v) })
}

func (s *Solver) pack(slots []int, frame []ir.Value) ir.Value {
	if len(slots) == 1 {
		return frame[slots[0]]
	}
	s.budget.Spend(itemCost * int64(len(slots)))
	values := make([]ir.Value, len(slots))
	for i, slot := range slots {
		values[i] = frame[slot]
	}
	return ir.OfList(values)
}

func unpack(packed ir.Value, slots []int, frame []ir.Value) {
	for i, slot := range slots {
		frame[slot] = packed
		if len(slots) > 1 {
			frame[slot] = packed.Items()[i]
		}
	}
}

// statements carries out lets and sets in every way that they can go.
func (s *Solver) statements(list []*node, frame []ir.Value, mem memory, then func(memory) dist.Result) dist.Result {
	for i, statement := range list {
		var v *view
		if statement.Op == ir.Let && statement.lastRead == 0 {
			v = effects
		}
		store := func(value ir.Value, mem memory) memory {
			if statement.Op == ir.Set {
				return s.set(statement, []*ir.Var{statement.Var}, []ir.Value{value}, mem)
			}
			if v == nil {
				frame[statement.Slot] = value
			}
			return mem
		}
		r := s.solve(statement.args[0], frame, mem, v)
		if r.Dist != nil {
			return s.calc.Bind(r, func(value ir.Value, mem memory) dist.Result {
				return s.statements(list[i+1:], frame, store(value, mem), then)
			})
		}
		mem = store(r.Value, r.Tag)
	}
	return then(mem)
}

func (s *Solver) call(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	rule := s.planner.called(n.Rule)
	validate := func(i int, arg ir.Value) {
		s.budget.Spend(4 * int64(n.Rule.Params[i].Domain.WorkOn(arg)))
		abort(eval.Argument(n.Node, i, arg))
	}
	return s.operands(n.args, frame, mem, validate, func(args []ir.Value, mem memory) dist.Result {
		if s.depth > ir.MaxCallDepth {
			abort(eval.TooDeep(n.Span, n.Rule))
		}
		s.budget.Spend(itemCost + 4*int64(rule.slots))
		if d := s.precomputed(n.Rule, args, mem, v); d != nil {
			return s.project(v, d.With(mem))
		}
		own := make([]ir.Value, rule.slots)
		copy(own, args)
		var key string
		if n.Rule.Recursive {
			key = s.enter(n, s.keyOf(rule.node, own, mem, v))
		}
		s.depth++
		s.deepest = max(s.deepest, s.depth)
		r := s.solve(rule.node, own, mem, v)
		s.depth--
		delete(s.activeCalls, key)
		return r
	})
}

// precomputed asks Known, unless a view of a list would be cheaper to solve than to take.
func (s *Solver) precomputed(called *ir.Rule, args []ir.Value, mem memory, v *view) *dist.Dist {
	if s.Known == nil || v != nil && v != effects || s.depth > ir.MaxCallDepth/4 {
		return nil
	}
	// The planner also makes rules of its own, which have the index of another.
	if rule := s.program.Rules[called.Index]; s.planner.rewritten[rule] == called {
		return s.Known(rule, args, s.memories.all[mem])
	}
	return nil
}

// enter refuses a call that is under way already, with all the same inputs.
func (s *Solver) enter(call *node, inputs []byte) string {
	key := string(inputs)
	if s.activeCalls[key] {
		abort(diag.Limitf(call.Span, "rule %s can call itself without end, so its odds cannot all be listed", call.Rule.Name).
			Hintf("Write it as a loop with until, while or given, as in sum(d6 until it < 6), or give it a depth parameter that ends the calls."))
	}
	if s.activeCalls == nil {
		s.activeCalls = map[string]bool{}
	}
	s.budget.Spend(4 * nodeCost)
	s.activeCalls[key] = true
	return key
}
