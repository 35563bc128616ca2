package study

import (
	"context"
	"math"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// sampled is the last rung.
func (l Ladder) sampled(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	if isQuestion(q.Body) {
		return l.sampledFigure(ctx, q, env)
	}
	if n := q.Body; n.Op == ir.LongRun {
		rolled := n.Args[0]
		if rolled.Reads.Meets(rolled.Sets) {
			return nil, &cannotSample{"The long run cannot be sampled, as no run is sure to be long enough. Ask about a stretch of rolls instead, as in mean(count(10000 of C)) / 10000, or with sum for a number."}
		}
		q = &ir.Query{Body: rolled, Slots: q.Slots}
	}
	job, within := l.job(q, env), l.partsOf(ctx, q)
	job.Ask = within.ask
	t, err := sample.Run(ctx, job)
	if err != nil {
		return nil, err
	}
	a := &Answer{Answer: solve.Answer{Type: q.Body.Type, Dist: t.Dist}, Accuracy: Sampled, Count: t.Count, Tally: t, Missed: t.Missed, Outlier: t.Outlier}
	within.mark(a)
	// The runs take the figures of other samples for the truth.
	a.NoInterval = slices.ContainsFunc(a.Parts, func(p Part) bool { return p.Accuracy == Sampled })
	if a.Type.Kind != ir.Number {
		return a, nil
	}
	a.Summary = &solve.Summary{Min: t.Dist.Value(0)}
	if t.Unended == 0 {
		a.Summary.Mean, a.Summary.SD, a.Summary.Max = a.Mean().Value, math.Sqrt(t.Variance.Mean), t.Dist.Value(t.Dist.Len()-1)
	}
	for i := range solve.Percents {
		a.Summary.Quantiles[i] = a.Quantile(i).Value
	}
	if q.Body.Op == ir.Tries || l.Solver().IsTotal(q) {
		a.Wait = new(solve.Wait)
	}
	return a, nil
}

func (l Ladder) job(q *ir.Query, env *eval.Env) sample.Job {
	return sample.Job{Program: l.Program, Query: q, Env: env, Limits: l.Limits, Options: l.Options}
}

// sampledFigure answers odds, mean, variance or quantile from a sample of what it asks about.
func (l Ladder) sampledFigure(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	n := q.Body
	of, err := l.sampled(ctx, &ir.Query{Body: n.Args[0], Slots: q.Slots, Stream: n.Slot}, env)
	if err != nil {
		return nil, err
	}
	a := &Answer{Accuracy: Sampled, Count: of.Count, Parts: of.Parts, NoInterval: of.NoInterval}
	var f Figure
	switch n.Op {
	case ir.Odds:
		f = of.Chance(ir.OfBool(true))
	case ir.Mean:
		f, a.Missed, a.Outlier = of.Mean(), of.Missed, of.Outlier
	case ir.Variance:
		a.Missed, a.Outlier = of.Missed, of.Outlier
		if of.Unended == 0 {
			f = of.sampled(of.Tally.Variance)
		}
	}
	a.Low, a.High = ir.OfNum(num.Shortest(f.Low)), ir.OfNum(num.Shortest(f.High))
	if n.Op == ir.Quantile {
		share, err := l.share(ctx, q, env)
		if err != nil {
			return nil, err
		}
		f.Value, a.Low, a.High = of.Tally.Quantile(share)
	}
	if f.Kind() == ir.Never {
		return nil, diag.Limitf(n.Span, "%d of %d sampled runs had not ended after %d passes, so this %s cannot be estimated", of.Unended, of.Runs, of.Passes, n.Op).
			Hintf("Ask for %s alone, to see the runs that did end.", diag.Shorten(n.Args[0].Span.Text(), 60))
	}
	if a.NoInterval {
		a.Low, a.High = ir.Value{}, ir.Value{}
	}
	a.Answer = certain(n.Type, f.Value)
	return a, nil
}

// share returns that of a Quantile.
func (l Ladder) share(ctx context.Context, q *ir.Query, env *eval.Env) (num.Num, error) {
	at := q.Body.Args[1]
	a, err := l.propagated(ctx, &ir.Query{Body: at, Slots: q.Slots}, env)
	if err != nil {
		return num.Zero, err
	}
	share := a.Sole().Num()
	if share.Sign() <= 0 || num.One.Less(share) {
		return share, diag.Errorf(at.Span, "the share of a quantile is above 0 and up to 1, but this is %s", share.Brief())
	}
	return share, nil
}
