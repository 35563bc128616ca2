package solve

import (
	"math/big"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// chainDist returns the distribution of a node that IsChain.
func (s *Solver) chainDist(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	if n.Op == ir.LongRun {
		return s.longRun(n, locals, env)
	}
	if n.Op != ir.Tries {
		return s.compareWait(n, locals, env)
	}
	w, err := s.wait(n, locals, env)
	if err != nil {
		return nil, err
	}
	d, err := s.outcomes(n, w)
	if d == nil && err == nil {
		return nil, diag.Limitf(n.Span, "this wait has too many outcomes to list").
			Hintf("Ask for its mean, or compare it with a number.")
	}
	return d, err
}

// chainMean returns the mean of a Tries or LongRun.
func (s *Solver) chainMean(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	if n.Op == ir.LongRun {
		d, err := s.longRun(n, locals, env)
		if err != nil {
			return num.Zero, err
		}
		var mean num.Num
		err = s.averaging(n, func() { mean = s.calc.Mean(d) })
		return mean, err
	}
	w, err := s.wait(n, locals, env)
	if err != nil || w == nil {
		return num.Zero, err
	}
	if w.MayNeverEnd {
		return num.Zero, diag.Errorf(n.Span, "this wait may never end, so it has no mean").
			Hintf("Ask for %s alone to see how likely that is, or compare it with a number.", diag.Shorten(n.Span.Text(), 60))
	}
	return w.Mean(s.meter(n))
}

func (s *Solver) longRun(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	if full := s.withFullBag(n.Args[0], env); full != nil {
		return s.dist(n.Args[0], locals, full)
	}
	c, values, err := s.explore(n, 0, locals, env)
	if err != nil {
		return nil, err
	}
	weights, err := c.LongRun(len(values), s.meter(n))
	if err != nil {
		return nil, err
	}
	return dist.FromWeights(values, weights), nil
}

func (s *Solver) newWait(n *ir.Node, locals []ir.Value, env *eval.Env) (*chain.Wait, error) {
	count, err := s.soleNumber(n.Args[1], locals, env)
	if err != nil {
		return nil, err
	}
	if err := eval.Count(n.Args[1], count); err != nil || count.Sign() == 0 {
		return nil, err
	}
	times, ok := count.Int64()
	if !ok || times > chain.MaxTimes {
		return nil, diag.Limitf(n.Args[1].Span, "tries can wait for at most %d successes, but this is %s", int64(chain.MaxTimes), count.Brief()).
			Hintf("Wait for fewer, or ask long_run for the rate.")
	}
	c, _, err := s.explore(n, times, locals, env)
	if err != nil {
		return nil, err
	}
	return chain.NewWait(c, times, s.meter(n))
}

// soleNumber returns the value of a node that is not random.
func (s *Solver) soleNumber(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	d, err := s.dist(n, locals, env)
	if err != nil {
		return num.Zero, err
	}
	return d.Value(0).Num(), nil
}

// outcomes returns the distribution of a wait, or nil if it cannot be listed.
func (s *Solver) outcomes(n *ir.Node, w *chain.Wait) (*dist.Dist, error) {
	switch {
	case w == nil:
		return onlyOutcome(ir.OfInt(0)), nil
	case !w.Bounded() || w.Longest-w.Shortest >= int64(s.limits.Cases):
		return nil, nil
	case w.Shortest == w.Longest:
		return onlyOutcome(ir.OfInt(w.Shortest)), nil
	}
	weights, err := w.Outcomes(s.limits.Work/2, s.meter(n))
	if weights == nil {
		return nil, err
	}
	values := make([]ir.Value, len(weights))
	for i := range values {
		values[i] = ir.OfInt(w.Shortest + int64(i))
	}
	return dist.FromWeights(values, weights), nil
}

// compareWait solves a comparison of a Tries with a number.
func (s *Solver) compareWait(n *ir.Node, locals []ir.Value, env *eval.Env) (*dist.Dist, error) {
	w, err := s.wait(n.Args[0], locals, env)
	if err != nil {
		return nil, err
	}
	bound, err := s.soleNumber(n.Args[1], locals, env)
	if err != nil {
		return nil, err
	}
	if w == nil {
		return onlyOutcome(ir.OfBool(eval.Holds(n.Op, -bound.Sign()))), nil
	}
	// A wait that is not bounded is refused long before this, and others are over by then.
	const beyondAll = 1 << 62
	tries, _ := bound.Floor().Clamp(num.Int(-1), num.Int(beyondAll)).Int64()
	atMost, equal, over, err := w.Within(tries, s.meter(n))
	if diag.IsLimit(err) {
		return nil, diag.Limitf(n.Span, "the exact chance within %s tries has too many digits to work out", bound.Brief()).
			Hintf("Ask about fewer, or for %s alone, which gives its quantiles.", diag.Shorten(n.Args[0].Span.Text(), 60))
	} else if err != nil {
		return nil, err
	}
	if !bound.IsInt() {
		equal = new(big.Int)
	}
	weights := []*big.Int{new(big.Int).Sub(atMost, equal), equal, new(big.Int).Sub(over, atMost)}
	values := make([]ir.Value, len(weights))
	for i := range values {
		values[i] = ir.OfBool(eval.Holds(n.Op, i-1))
	}
	return dist.FromWeights(values, weights), nil
}

func onlyOutcome(v ir.Value) *dist.Dist { return dist.New(dist.Outcome{Value: v, P: num.One}) }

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
