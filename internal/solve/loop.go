package solve

import (
	"slices"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// loop solves a view of an Until or a While.
func (s *Solver) loop(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	if n.Op == ir.Until {
		return s.passes(n, frame, mem, v)
	}
	return s.calc.Bind(s.solve(n.args[1], frame, mem, nil), func(goesOn ir.Value, mem memory) dist.Result {
		if !goesOn.Bool() {
			return dist.Result{Value: v.empty, Tag: mem}
		}
		return s.passes(n, frame, mem, v)
	})
}

// tries solves a Tries as so many loops, each of which ends at a success.
func (s *Solver) tries(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	counted := &view{kind: length, empty: ir.OfInt(0), at: n}
	if v == effects {
		counted = effects
	}
	wait := s.reused(func(mem memory) dist.Result { return s.passes(n, frame, mem, counted) })
	return s.calc.Bind(s.solve(n.args[1], frame, mem, nil), func(times ir.Value, mem memory) dist.Result {
		count := must(successes(n.Node, times.Num()))
		return s.project(v, s.several(count, n.args[0], mem, counted, wait))
	})
}

// passes solves a view of a loop that makes at least one pass.
//
// If the view forgets all but the last item, or has only so many summaries, the
// loop is an absorbing chain. Any other view needs a bound on the passes.
func (s *Solver) passes(n *node, frame []ir.Value, mem memory, v *view) dist.Result {
	if s.isNear() {
		return s.nearPasses(n, frame, mem, v)
	}
	l := s.newLooper(n, frame, mem, v)
	if v.forgets() {
		return l.absorb(l.explore(l.pass, func(_, part ir.Value) ir.Value { return part }))
	}
	pass := cached(l.pass)
	memories := l.explore(pass, func(_, _ ir.Value) ir.Value { return v.empty })
	switch {
	case memories.Bounded:
		return l.unroll(pass)
	case !v.finite():
		abort(diag.Limitf(n.Span, "this can go on for any number of passes, so what it gives here has endless outcomes").
			Hintf("Its last item can stand anywhere. Its sum, count or len can be asked for alone, under mean, or against a number."))
	}
	return l.absorb(l.explore(pass, func(soFar, part ir.Value) ir.Value { return s.merge(v, soFar, part) }))
}

// looper is a loop under way.
type looper struct {
	*Solver
	loop  *node
	frame []ir.Value
	start memory
	view  *view
	// These put back the cells that need not be followed, after a pass that goes on and one that ends.
	between, after func(memory) memory
}

// progress tags the outcome of a pass: twice the memory that it leaves, plus 1 if the loop has ended.
type progress = dist.Tag

func hasEnded(p progress) bool { return p%2 == 1 }

func (s *Solver) newLooper(n *node, frame []ir.Value, mem memory, v *view) *looper {
	var ignored ir.Indexes
	if s.abstraction.sliced {
		ignored = difference(n.Sets, s.abstraction.needed)
	}
	access := s.planner.liveness.Of(n.Repeated())
	dead := difference(access.Killed, access.Exposed)
	return &looper{s, n, frame, mem, v, s.restorer(mem, ir.Union(ignored, dead)), s.restorer(mem, ignored)}
}

func difference(set, less ir.Indexes) ir.Indexes {
	return slices.DeleteFunc(slices.Clone(set), func(i int32) bool { return less.Has(int(i)) })
}

// pass returns the summary of one item, tagged with the loop's progress. A
// While is taken to test after each pass, as its first test is over.
func (l *looper) pass(mem memory) dist.Result {
	n, x, condition := l.loop, l.loop.args[0], l.loop.args[1]
	tested := func(summary, holds dist.Result, mem memory) dist.Result {
		return l.calc.Bind(holds, func(holds ir.Value, _ memory) dist.Result {
			switch {
			case holds.Bool() != (n.Op == ir.While):
				summary.Tag = 2*l.after(mem) + 1
			case l.view.forgets():
				return dist.Result{Value: l.view.empty, Tag: 2 * l.between(mem)}
			default:
				summary.Tag = 2 * l.between(mem)
			}
			return summary
		})
	}
	if n.Op == ir.While || n.Op == ir.Until && !condition.Locals.Has(n.Slot) {
		return l.calc.Bind(l.item(l.view, x, l.frame, mem), func(summary ir.Value, mem memory) dist.Result {
			return tested(dist.Result{Value: summary}, l.solve(condition, l.frame, mem, nil), mem)
		})
	}
	return l.calc.Bind(l.solve(x, l.frame, mem, nil), func(item ir.Value, mem memory) dist.Result {
		holds := dist.Result{Value: item}
		if n.Op == ir.Until {
			l.frame[n.Slot] = item
			holds = l.solve(condition, l.frame, mem, nil)
		}
		return tested(l.single(l.view, dist.Result{Value: item, Tag: mem}), holds, mem)
	})
}

// loopChain is a chain whose states are a summary and the loop's progress.
type loopChain struct {
	*chain.Absorbing
	states []dist.Result
}

// explore builds the chain of a loop, which must be sure to end.
func (l *looper) explore(pass func(memory) dist.Result, merge func(soFar, part ir.Value) ir.Value) loopChain {
	type stateKey struct {
		progress
		kind    ir.Kind
		summary string
	}
	var states []dist.Result
	var transient []*eval.Env
	var pace pace
	numbers := map[stateKey]int{}
	number := func(summary ir.Value, p progress) int {
		key := stateKey{p, summary.Kind(), summary.ID()}
		known, met := numbers[key]
		if !met {
			l.budget.Spend(4 * itemCost)
			known = len(states)
			numbers[key], states = known, append(states, dist.Result{Value: summary, Tag: p})
			if !hasEnded(p) {
				transient = append(transient, l.memories.all[p/2])
			}
		}
		return known
	}
	number(l.view.empty, 2*l.start)
	c := must(chain.Explore(0, func(at, _ int) (state chain.State, err error) {
		from := states[at]
		if hasEnded(from.Tag) {
			return state, nil
		}
		err = l.expanding(l.loop.Span, l.loop.Sets, transient, len(transient), func() {
			pace.check(&l.budget, len(transient))
			r := pass(from.Tag / 2)
			l.budget.Spend(loopEdgeCost * int64(r.Len()))
			state = chain.State{Total: r.Total(), Edges: make([]chain.Edge, r.Len())}
			for i := range state.Edges {
				part, p := r.At(i)
				state.Edges[i] = chain.Edge{To: number(merge(from.Value, part), p), Weight: r.Weight(i)}
			}
		})
		return state, err
	}))
	absorbing := must(chain.NewAbsorbing(c, l.meter(l.loop.Node)))
	if absorbing.MayNeverEnd {
		abort(diag.Errorf(l.loop.Span, "this loop may never end").
			Hintf("Check that its condition can end it from every state. Its len, asked for alone, shows how likely that is."))
	}
	return loopChain{absorbing, states}
}

const loopEdgeCost = 150 // which bounds their memory too

// absorb returns where a loop's chain ends.
func (l *looper) absorb(c loopChain) dist.Result {
	ends, weights, _, err := c.Ends(l.meter(l.loop.Node))
	abort(err)
	numbers := make([]ir.Value, len(ends))
	for i, end := range ends {
		numbers[i] = ir.OfInt(int64(end))
	}
	return l.calc.Bind(l.calc.Reduce(dist.FromWeights(numbers, weights)).With(0), func(number ir.Value, _ memory) dist.Result {
		end := c.states[intOf(number)]
		return dist.Result{Value: end.Value, Tag: end.Tag / 2}
	})
}

// unroll makes pass after pass of a bounded loop, until it has ended in every case.
func (l *looper) unroll(pass func(memory) dist.Result) dist.Result {
	f := l.fold(l.view, 2*l.start)
	for goesOn := true; goesOn; {
		goesOn = false
		l.budget.Spend(nodeCost)
		f.then(func(p progress) dist.Result {
			if hasEnded(p) {
				return dist.Result{Value: l.view.empty, Tag: p}
			}
			goesOn = true
			return pass(p / 2)
		})
	}
	return l.calc.Bind(f.result(), func(summary ir.Value, p progress) dist.Result { return dist.Result{Value: summary, Tag: p / 2} })
}
