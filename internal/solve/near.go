package solve

import (
	"context"
	"math"
	"math/big"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Near is an answer under a proven bound. Its Dist has only outcomes that are
// possible. A figure of its Summary is right to one unit of its last digit, or
// else is left out.
type Near struct {
	Answer
	// Slack bounds the error in the chance of any set of outcomes.
	Slack float64
	// Cut is set if there may be further outcomes, whose chance is within the slack.
	Cut bool
}

const (
	// trialWork is the most that a part of a near question takes exactly. The
	// whole takes little more before rounding is seen to help.
	trialWork = DefaultWork / 10
	// mostSlack keeps every chance within 1e-9, with room for the display's rounding.
	mostSlack = 5e-10
	// sharp is the relative error that more precision is not worth improving on.
	sharp = 1e-9
	// faintest is a chance that is as good as 0 to a float.
	faintest = 1e-300
)

// Near answers an expression that is too much to solve exactly, by rounding. It
// fails with a limit if it cannot prove every chance to nine decimal places.
func (s *Solver) Near(ctx context.Context, q *ir.Query, env *eval.Env) (*Near, error) {
	defer s.beginNear(ctx, env)()
	n := q.Body
	a, err := s.approximate(n, slots(q, nil), env, approximation.resolvesAll)
	if err != nil {
		return nil, err
	}
	if a.cut && a.Len() == 1 {
		return nil, unbounded(n)
	}
	near := &Near{Answer: Answer{Type: n.Type, Dist: a.Dist}, Cut: a.cut}
	if a.slack.Sign() > 0 {
		near.Slack = math.Nextafter(a.slack.Float64(), 1)
	}
	if s.isTotal(n, q.Slots) {
		near.Wait = &Wait{dist: a.Dist}
	}
	if n.Type.Kind == ir.Number {
		err = s.averaging(n, func() { near.Summary = s.summarizeNear(a) })
	}
	return near, err
}

// NearFigure bounds the answer to a query that is one Odds, Mean, Variance or
// Quantile. It fails with a limit unless that proves its first digits.
func (s *Solver) NearFigure(ctx context.Context, q *ir.Query, env *eval.Env) (low, high ir.Value, err error) {
	defer s.beginNear(ctx, env)()
	n, locals := q.Body, slots(q, nil)
	if n.Op == ir.Quantile {
		return s.nearQuantile(n, locals, env)
	}
	s.near.whole = n.Op != ir.Odds
	if run := s.runOf(n.Args[0], env); n.Op == ir.Mean && run != nil && len(run.Sets) > 0 {
		return s.nearMeanOfRun(run, locals, env)
	}
	var b chain.Bracket
	bracket := func(a approximation) bool {
		switch n.Op {
		case ir.Odds:
			b = a.chance(ir.OfBool(true))
		case ir.Mean:
			b = a.mean(&s.calc)
		default:
			b = a.variance(&s.calc)
		}
		return isWithin(b, sharp)
	}
	a, err := s.approximate(n.Args[0], locals, env, bracket)
	const rough = 1e-3
	if err == nil && (a.cut && s.near.whole || !isWithin(b, rough)) {
		err = unbounded(n)
	}
	return ir.OfNum(b.Low), ir.OfNum(b.High), err
}

// nearMeanOfRun is meanOfRun with the odds of the state rounded. No roll has more slack than the last.
func (s *Solver) nearMeanOfRun(run *ir.Node, locals []ir.Value, env *eval.Env) (low, high ir.Value, err error) {
	err = s.guard(func() {
		count := must(eval.RepeatCount(run, must(s.soleNumber(run.Args[0], locals, env))))
		sum, widths := s.sumMeans(run, count, locals, env)
		b := give(sum, widths.Mul(s.near.Bound()))
		if !isWithin(b, sharp) {
			abort(unbounded(run))
		}
		low, high = ir.OfNum(b.Low), ir.OfNum(b.High)
	})
	return low, high, err
}

// nearQuantile finds one from a rounded distribution, or bounds that of a total.
func (s *Solver) nearQuantile(n *ir.Node, locals []ir.Value, env *eval.Env) (low, high ir.Value, err error) {
	x := n.Args[0]
	share, err := s.shareOf(n, locals, env)
	if err != nil {
		return low, high, err
	}
	t, err := s.totalOf(x, locals, env)()
	if err != nil {
		return low, high, err
	}
	if t != nil && !t.IsPlainSum() {
		return s.bracketQuantile(n, t, share)
	}
	_, err = s.approximate(x, locals, env, func(a approximation) bool {
		low = a.quantile(&s.calc, share)
		return true // as more precision cannot break a tie
	})
	if err == nil && low.Kind() == ir.Never {
		err = unbounded(n)
	}
	return low, low, err
}

func (s *Solver) bracketQuantile(n *ir.Node, t *chain.Total, share num.Num) (low, high ir.Value, err error) {
	s.commit()
	var brackets []chain.Bracket
	never, mean, err := s.neverOrMean(n, t)
	if err == nil && never.Sign() == 0 && share.Less(num.One) {
		brackets, err = t.Brackets([]num.Num{share}, mean, s.budget.left*3/4, s.meter(n))
	}
	if err != nil && !gaveUp(err) {
		return low, high, err
	}
	if brackets == nil || IsRough(brackets[0]) {
		return low, high, unbounded(n)
	}
	return ir.OfNum(brackets[0].Low), ir.OfNum(brackets[0].High), nil
}

// IsRough reports whether a quantile's bracket is so wide that a sample tells more.
func IsRough(b chain.Bracket) bool { return !isWithin(b, 5e-3) }

func unbounded(n *ir.Node) error {
	return diag.Limitf(n.Span, "the error of rounding this cannot be bounded closely enough")
}

// beginNear starts a near question, and returns what ends it.
func (s *Solver) beginNear(ctx context.Context, env *eval.Env) (end func()) {
	s.begin(ctx, env)
	s.near = nearness{Rounder: dist.Rounder{Calc: &s.calc, Limbs: 2}, refused: map[attempt]error{}}
	s.near.reserve = max(0, s.budget.left-3*trialWork/2)
	s.budget.left -= s.near.reserve
	return func() {
		s.commit()
		s.near = nearness{}
	}
}

// approximate solves a node at rising precision, until that will do, or stops
// helping, or the work is spent. The last result that suffices sees is returned.
func (s *Solver) approximate(n *ir.Node, locals []ir.Value, env *eval.Env, suffices func(approximation) bool) (best approximation, err error) {
	if n.Op == ir.LongRun {
		return best, unbounded(n)
	}
	for _, limbs := range []int{2, 3, 5, 9, 20} {
		s.near.Limbs, s.near.Slack, s.near.Cut = limbs, 0, false
		s.memo.reset()
		s.pools = pools{}
		done := false
		err = s.guard(func() {
			d := must(s.directDist(n, locals, env))
			a := approximation{d, s.near.Bound(), s.near.Cut}
			const gain = 1 << 20
			if done = best.Dist != nil && best.slack.Less(a.slack.Mul(num.Int(gain))); !done && a.slack.Float64() <= mostSlack {
				done = suffices(a)
				best = a
			}
		})
		if done || err != nil {
			break
		}
	}
	switch {
	case best.Dist != nil && (err == nil || diag.IsLimit(err)):
		return best, nil
	case err == nil:
		err = unbounded(n)
	}
	return best, err
}

// summarizeNear has the figures that an approximation proves.
func (s *Solver) summarizeNear(a approximation) *Summary {
	summary := &Summary{}
	for i, share := range shares {
		summary.Quantiles[i] = a.quantile(&s.calc, share)
	}
	if a.cut {
		return summary
	}
	summary.Min, summary.Max = a.Value(0), a.Value(a.Len()-1)
	if mean, variance := a.mean(&s.calc), a.variance(&s.calc); isWithin(variance, 0x1p-53) && a.provesDigits(mean) {
		sd := new(big.Float).SetPrec(64).SetRat(variance.High.Rat())
		summary.Mean = ir.OfNum(num.Proved(mean.Low, mean.High))
		summary.SD, _ = sd.Sqrt(sd).Float64()
	}
	return summary
}
