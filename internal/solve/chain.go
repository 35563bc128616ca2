package solve

import (
	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

func (s *Solver) longRun(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	if full := s.withFullBag(n.Args[0], env); full != nil {
		return s.dist(n.Args[0], locals, full)
	}
	c, x, err := s.explore(n, s.planner.graphOf(graphKey{n.Args[0], true}, len(locals)), 0, locals, env)
	if err != nil {
		return nil, err
	}
	weights, err := c.LongRun(len(x.values), s.meter(n))
	if err != nil {
		return nil, err
	}
	return dist.FromWeights(x.values, weights), nil
}

// isWait reports whether n is a Tries whose chain can serve for each success in turn.
func isWait(n *ir.Node) bool { return n.Op == ir.Tries && n.IsChain() }

// newWait returns the total of a node that isWait, or nil if that needs no success.
func (s *Solver) newWait(n *ir.Node, locals []ir.Value, env *eval.Env) (*chain.Total, error) {
	count, err := s.soleNumber(n.Args[1], locals, env)
	if err != nil {
		return nil, err
	}
	times, err := successes(n, count)
	if err != nil || times == 0 {
		return nil, err
	}
	c, err := s.waitChain(n, n.Args[0], times, locals, env)
	if err != nil {
		return nil, err
	}
	w, err := chain.NewWait(c, int64(times), s.meter(n))
	if err != nil {
		return nil, err
	}
	return w.Total(), nil
}

// waitChain returns the chain of a question's condition, up to so many successes.
func (s *Solver) waitChain(question, condition *ir.Node, times int, locals []ir.Value, env *eval.Env) (chain.Chain, error) {
	g := s.planner.graphOf(graphKey{condition, true}, len(locals))
	c, _, err := s.explore(question, g, int64(times), locals, env, ir.OfBool(false), ir.OfBool(true)) // which is chain.Success
	return c, err
}

// newTotal returns the total of a node that has a graph, or nil if it ends without a step.
func (s *Solver) newTotal(n *ir.Node, locals []ir.Value, env *eval.Env) (*chain.Total, error) {
	c, x, err := s.explore(n, s.planner.graphOf(graphKey{root: n}, len(locals)), 0, locals, env)
	if c == nil {
		return nil, err
	}
	rewards := make([]num.Num, len(x.values))
	for i, v := range x.values {
		rewards[i] = v.Num()
	}
	t, err := chain.NewTotal(c, x.start, rewards, s.limits.Cases, s.meter(n))
	if err == nil && t.MayNeverEnd && x.reversed {
		return nil, diag.Errorf(n.Span, "a loop in this may never end, so it cannot be subtracted, or multiplied by 0 or less").
			Hintf("Ask for its sum or len alone to see how likely that is.")
	}
	return t, err
}

// successes validates how many a Tries waits for.
func successes(n *ir.Node, count num.Num) (int, error) {
	times, err := eval.AtMost(n.Args[1], count, chain.MaxTimes+1)
	if times > chain.MaxTimes {
		return 0, diag.Limitf(n.Args[1].Span, "tries can wait for at most %d successes, but this is %s", chain.MaxTimes, count.Brief()).
			Hintf("Wait for fewer, or ask long_run for the rate.")
	}
	return times, err
}

// soleNumber returns the value of a node that is not random.
func (s *Solver) soleNumber(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	d, err := s.plainDist(n, locals, env)
	if err != nil {
		return num.Zero, err
	}
	return d.Value(0).Num(), nil
}

// meter charges the work on a chain to the question under way.
func (s *Solver) meter(n *ir.Node) chain.Meter {
	return func(units int64) error {
		err := s.spend(n.Span, units)
		if diag.IsLimit(err) {
			return diag.Limitf(n.Span, "the chain of states behind this is too much work to solve exactly").
				Hintf("Give the state that it reads narrower limits, or its chances fewer digits.")
		}
		return err
	}
}
