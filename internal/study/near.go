package study

import (
	"cmp"
	"context"
	"errors"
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
	if !a.lacksFigures() {
		return a, nil
	}
	l.Work = max(1, cmp.Or(l.Work, sample.DefaultWork)/4) // as it serves few figures
	a.Fallback, err = l.sampled(ctx, q, env)
	if _, unfit := errors.AsType[*cannotSample](err); err != nil && !unfit && !diag.IsLimit(err) {
		return nil, err
	}
	return a, nil
}

// lacksFigures reports whether a near answer leaves a mean or a quantile unproved.
func (a *Answer) lacksFigures() bool {
	if s := a.Summary; s != nil {
		return isNone(s.Mean) || slices.ContainsFunc(s.Quantiles[:], isNone)
	}
	return a.Cut && a.Type.Kind == ir.Record // whose fields have means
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
