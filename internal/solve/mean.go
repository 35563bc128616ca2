package solve

import (
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// meanOfRun solves the Mean of a Sum or Count of a Repeat by linearity of
// expectation, which follows only the state and not every sum. It leaves
// bags, loops, and the wording of a roll's error, to the usual way.
func (s *Solver) meanOfRun(question, total *ir.Node, locals []ir.Value, env *eval.Env) (mean num.Num, ok bool, err error) {
	run := s.runOf(total, env)
	if run == nil {
		return mean, false, nil
	}
	times, x := run.Args[0], run.Args[1]
	err = s.guard(func() {
		count := must(eval.RepeatCount(run, must(s.soleNumber(times, locals, env))))
		if len(x.Sets) > 0 {
			mean, _ = s.sumMeans(run, count, locals, env)
		} else if count > 0 {
			mean = must(s.mean(question, x, locals, env)).Mul(num.Int(int64(count)))
		}
	})
	return mean, err == nil || diag.IsLimit(err) || s.budget.ctx.Err() != nil, err
}

// runOf returns the Repeat that a node adds up, if meanOfRun can solve that.
func (s *Solver) runOf(total *ir.Node, env *eval.Env) *ir.Node {
	if total.Op != ir.Sum && total.Op != ir.Count || total.Args[0].Op != ir.Repeat {
		return nil
	}
	run := total.Args[0]
	times, x := run.Args[0], run.Args[1]
	if !times.Fixed() || len(x.Sets) > 0 && (int(x.Sets[len(x.Sets)-1]) >= len(env.State) || s.planner.loops(x)) {
		return nil
	}
	return run
}

// sumMeans adds up the means of the rolls of a Repeat that changes state, and
// how far apart the outcomes of each can be.
func (s *Solver) sumMeans(run *ir.Node, count int, locals []ir.Value, env *eval.Env) (sum, widths num.Num) {
	planned := s.planner.body(run.Args[1], len(locals), keepingMemory)
	frame := make([]ir.Value, planned.slots)
	copy(frame, locals)
	step := s.reused(func(mem memory) dist.Result { return s.solve(planned.node, frame, mem, nil) })
	roll := dist.Result{Value: ir.OfInt(0), Tag: s.intern(env)}
	ahead := forecast{budget: &s.budget, passes: count}
	for range count {
		abort(s.spend(run.Span, nodeCost))
		ahead.pass(roll, 0)
		roll = s.round(s.calc.Join(roll, step, func(_, next ir.Value) ir.Value { return next }))
		values := s.calc.Values(roll)
		sum, widths = s.calc.Plus(sum, s.expected(values)), widths.Add(width(values))
	}
	return sum, widths
}

// expected returns the mean of numbers, or the share of bools that are true.
func (s *Solver) expected(d *dist.Dist) num.Num {
	if d.Value(0).Kind() != ir.Bool {
		return s.calc.Mean(d)
	}
	s.budget.Spend(d.With(0).ReducingCost())
	return d.Of(ir.OfBool(true))
}
