package solve

import (
	"slices"
	"sync/atomic"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
)

// Waits keeps the latest total that some solvers have built, for a sweep or a
// search that only changes what it is compared with. The solvers have one
// program and the same limits, and may run at the same time.
type Waits struct{ latest atomic.Pointer[shared] }

type shared struct {
	node   *ir.Node
	locals []ir.Value
	env    eval.Env
	total  *chain.Total
	work   int64
}

// sharedTotal returns that of a node that isTotal, or nil if it takes no step.
func (s *Solver) sharedTotal(n *ir.Node, locals []ir.Value, env *eval.Env) (*chain.Total, error) {
	build := (*Solver).newTotal
	if isWait(n) {
		build = (*Solver).newWait
	}
	if s.Waits == nil || s.Watch != nil {
		return build(s, n, locals, env)
	}
	if known := s.Waits.latest.Load(); known != nil && known.answers(n, locals, env) && known.work <= s.budget.left {
		return known.total, s.spend(n.Span, known.work)
	}
	// A solver of its own builds it, so that finding it here leaves this one just as building it does.
	builder := New(s.program, s.limits)
	builder.begin(s.budget.ctx, env)
	builder.budget = s.budget
	total, err := build(builder, n, locals, env)
	if err == nil {
		s.Waits.latest.Store(&shared{n, slices.Clone(locals), env.Clone(), total, s.budget.left - builder.budget.left})
	}
	s.budget = builder.budget
	return total, err
}

func (w *shared) answers(n *ir.Node, locals []ir.Value, env *eval.Env) bool {
	same := func(xs, ys []ir.Value) bool { return slices.EqualFunc(xs, ys, ir.Value.Equal) }
	return sameTree(w.node, n) && same(w.env.Stats, env.Stats) && same(w.env.State, env.State) &&
		slices.EqualFunc(w.env.Bags, env.Bags, func(a, b eval.Bag) bool { return slices.Equal(a.Drawn, b.Drawn) }) &&
		!slices.ContainsFunc(n.Locals, func(slot int32) bool { return w.locals[slot].ID() != locals[slot].ID() })
}
