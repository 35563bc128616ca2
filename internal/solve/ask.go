package solve

import (
	"errors"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// ask answers an Odds, Mean, Variance or Quantile within the question under way.
func (s *Solver) ask(n *ir.Node, locals []ir.Value, env *eval.Env) (v ir.Value, err error) {
	if s.isNear() { // what a roll makes of a rounded figure has no bound
		err = s.exactly(func() { v = must(s.ask(n, locals, env)) })
		return v, err
	}
	var x num.Num
	switch n.Op {
	case ir.Odds:
		x, err = s.odds(n, locals, env)
	case ir.Mean:
		x, err = s.mean(n, n.Args[0], locals, env)
	case ir.Variance:
		x, err = s.variance(n, locals, env)
	case ir.Quantile:
		return s.quantile(n, locals, env)
	default:
		err = unsolved(n)
	}
	return ir.OfNum(x), err
}

func (s *Solver) odds(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	d, err := s.dist(n.Args[0], locals, env)
	if err != nil {
		return num.Zero, err
	}
	return d.Of(ir.OfBool(true)), s.spend(n.Span, d.With(0).ReducingCost())
}

// mean returns that of x, for a question. True counts as 1.
func (s *Solver) mean(question, x *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	if mean, ok, err := s.meanOfRun(question, x, locals, env); ok {
		return mean, err
	}
	return either(s, x, s.totalOf(x, locals, env), func(t *chain.Total) (num.Num, error) {
		if t.MayNeverEnd {
			return num.Zero, endless(x, "mean")
		}
		return t.Mean(s.meter(x))
	}, func() (mean num.Num, _ error) {
		d, err := s.directDist(x, locals, env)
		if err == nil {
			err = s.averaging(question, func() { mean = s.expected(d) })
		}
		return mean, err
	})
}

func endless(total *ir.Node, lacks string) error {
	return diag.Errorf(total.Span, "this %s may never end, so it has no %s", nounFor(total), lacks).
		Hintf("Ask for %s alone to see how likely that is, or compare it with a number.", diag.Shorten(total.Span.Text(), 60))
}

func (s *Solver) variance(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	x := n.Args[0]
	build := s.totalOf(x, locals, env)
	if isWait(x) { // whose own chain would not tell its successes apart
		build = func() (*chain.Total, error) { return s.newTotal(x, locals, env) }
	}
	return either(s, x, build, func(t *chain.Total) (num.Num, error) {
		if t.MayNeverEnd {
			return num.Zero, endless(x, "variance")
		}
		return t.Variance(s.meter(x))
	}, func() (variance num.Num, _ error) {
		d, err := s.directDist(x, locals, env)
		if err == nil {
			err = s.averaging(n, func() { variance = s.calc.Variance(d) })
		}
		return variance, err
	})
}

func (s *Solver) quantile(n *ir.Node, locals []ir.Value, env *eval.Env) (ir.Value, error) {
	x := n.Args[0]
	share, err := s.shareOf(n, locals, env)
	if err != nil {
		return ir.Value{}, err
	}
	return either(s, x, s.totalOf(x, locals, env), func(t *chain.Total) (ir.Value, error) {
		if t.IsPlainSum() {
			return ir.Value{}, errPlain
		}
		return s.quantileOfTotal(n, t, share)
	}, func() (found ir.Value, _ error) {
		d, err := s.directDist(x, locals, env)
		if err == nil {
			err = s.guard(func() { found = s.calc.Quantiles(d, share)[0] })
		}
		return found, err
	})
}

// shareOf returns that of a Quantile.
func (s *Solver) shareOf(n *ir.Node, locals []ir.Value, env *eval.Env) (num.Num, error) {
	share, err := s.soleNumber(n.Args[1], locals, env)
	if err != nil {
		return share, err
	}
	if share.Sign() <= 0 || num.One.Less(share) {
		return share, diag.Errorf(n.Args[1].Span, "the share of a quantile must be above 0 and at most 100%%, but this is %s", share.Brief()).
			Hintf("For the value that nine rolls in ten do not exceed, write quantile(x, 90%%).")
	}
	return share, nil
}

func (s *Solver) quantileOfTotal(n *ir.Node, t *chain.Total, share num.Num) (ir.Value, error) {
	x := n.Args[0]
	never, mean, err := s.neverOrMean(x, t)
	if err != nil {
		return ir.Value{}, err
	}
	found, err := t.Quantiles([]num.Num{share}, never, mean, s.budget.left, s.meter(x))
	switch {
	case errors.Is(err, chain.ErrNoLeast):
		return ir.Value{}, noLeast(x.Span)
	case gaveUp(err):
		return ir.Value{}, diag.Limitf(n.Span, "this %s can take too many values, over so many states, to find a quantile exactly", nounFor(x)).
			Hintf("%s Or ask for its mean.", coarserHint)
	case err != nil:
		return ir.Value{}, err
	case found[0] == nil:
		return ir.Value{}, diag.Errorf(n.Span, "there is no number that %s of these rolls do not exceed", share.Percent()).
			Hintf("Ask for %s alone to see how far it can go, and whether it may never end.", diag.Shorten(x.Span.Text(), 60))
	}
	return ir.OfNum(*found[0]), nil
}

// neverOrMean returns the chance that a total never ends and, if that is 0, its mean.
func (s *Solver) neverOrMean(n *ir.Node, t *chain.Total) (never, mean num.Num, err error) {
	if t.MayNeverEnd {
		never, err = t.Never(s.meter(n))
	} else {
		mean, err = t.Mean(s.meter(n))
	}
	return never, mean, err
}

// gaveUp reports whether a chain has refused a question, as against meeting an error.
func gaveUp(err error) bool {
	return diag.IsLimit(err) || errors.Is(err, chain.ErrTooMuch) || errors.Is(err, chain.ErrNoLeast)
}
