package study

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// near is the second rung. It fails with a limit where it can prove too little.
func (l Ladder) near(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	rung := l
	rung.Limits.Work = max(1, cmp.Or(l.Limits.Work, solve.DefaultWork)/2)
	if isQuestion(q.Body) {
		return rung.nearFigure(ctx, q, env)
	}
	near, err := rung.Solver().Near(ctx, q, env)
	if err != nil {
		return nil, err
	}
	a := &Answer{Answer: near.Answer, Accuracy: Near, Slack: near.Slack, Cut: near.Cut}
	if a.Dist.Len() == 1 {
		a.Low, a.High = a.Dist.Value(0), a.Dist.Value(0)
	}
	return l.completed(ctx, a, q, env)
}

// completed gives an answer a sample for any figures that it lacks, if estimates are allowed.
func (l Ladder) completed(ctx context.Context, a *Answer, q *ir.Query, env *eval.Env) (_ *Answer, err error) {
	if !l.Allowed || !a.lacksFigures() {
		return a, nil
	}
	l.Work = max(1, cmp.Or(l.Work, sample.DefaultWork)/2) // as the solver has had its share of the time
	a.Fallback, err = l.sampled(ctx, q, env)
	if _, unfit := errors.AsType[*cannotSample](err); err != nil && !unfit && !diag.IsLimit(err) {
		return nil, err
	}
	if f := a.Fallback; f != nil && a.Summary != nil && isNone(a.Summary.Mean) { // the doubts go with the mean
		a.Missed, a.Outlier, f.Missed, f.Outlier = f.Missed, f.Outlier, nil, ir.Value{}
	}
	return a, nil
}

// lacksFigures reports whether a mean or a quantile that may exist is not proved, or only roughly.
func (a *Answer) lacksFigures() bool {
	switch s := a.Summary; {
	case s == nil:
		return a.Cut && a.Type.Kind == ir.Record // whose fields have means
	case a.Accuracy == Exact:
		return s.Unsolved && (s.Brackets == nil || slices.ContainsFunc(s.Brackets, solve.IsRough))
	default:
		return isNone(s.Mean) || slices.ContainsFunc(s.Quantiles[:], isNone)
	}
}

func isNone(v ir.Value) bool { return v.Kind() == ir.Never }

func (l Ladder) nearFigure(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	low, high, err := l.Solver().NearFigure(ctx, q, env)
	if err != nil {
		return nil, err
	}
	figure := low
	if low.Kind() == ir.Number {
		figure = ir.OfNum(num.Proved(low.Num(), high.Num()))
	}
	return &Answer{Answer: certain(q.Body.Type, figure), Accuracy: Near, Low: low, High: high}, nil
}

// nearBetween returns a figure with proven bounds, which it rounds outwards.
func nearBetween(v ir.Value, low, high num.Num) Figure {
	outward := func(x num.Num, direction int) float64 {
		f, exact := x.Rat().Float64()
		if exact || low.Equal(high) {
			return f
		}
		return math.Nextafter(f, math.Inf(direction))
	}
	f := Figure{Value: v, Accuracy: Near, Low: outward(low, -1), High: outward(high, 1)}
	if low.Sign() > 0 {
		f.Low = max(f.Low, 0)
	}
	return f
}

// Figures returns Summary with the estimates of what it lacks, for a program.
// Its kind is that of its outcomes or, if the quantiles of a total are estimates, theirs.
func (a *Answer) Figures() (s solve.Summary, kind Accuracy) {
	s, kind = *a.Summary, a.Accuracy
	if a.Fallback != nil && isNone(s.Mean) && a.Accuracy != Exact {
		s.Mean, s.SD = a.Fallback.Summary.Mean, a.Fallback.Summary.SD
	}
	for i := range s.Quantiles {
		q := a.Quantile(i)
		s.Quantiles[i] = q.Value
		if a.Summary.Unsolved && !isNone(q.Value) {
			s.Unsolved, kind = false, max(kind, q.Accuracy)
		}
	}
	return s, kind
}

// Proved returns the chance of the ith outcome of a near answer, with just the
// digits that its slack proves. It is 0 if that is none.
func (a *Answer) Proved(i int) float64 {
	const allDigits = 0x1p-54
	p := a.Dist.Float(i)
	switch {
	case a.Slack <= p*allDigits:
		return p
	case p <= 20*a.Slack:
		return 0
	}
	chance, slack := num.Shortest(p), num.Shortest(a.Slack)
	return num.Proved(chance.Sub(slack), chance.Add(slack)).Float64()
}
