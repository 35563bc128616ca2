package study

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// Estimates says what becomes of a question that cannot be solved exactly.
// Under the zero value it is refused.
type Estimates struct {
	Allowed bool
	sample.Options
	// Hurried gives the exact solver a twentieth of its work, where it has failed on the like.
	Hurried bool
	// Offer is what a refusal says of how to allow them.
	Offer string
}

// Ladder gives a question the best kind of answer that it can have: exact, or
// else near, or else sampled. Goroutines may share it.
type Ladder struct {
	Program *ir.Program
	Limits  solve.Limits
	Estimates
	Waits *solve.Waits // as for a solve.Solver
}

// Solver returns a new solver, for the first rung.
func (l Ladder) Solver() *solve.Solver {
	solver := solve.New(l.Program, l.Limits)
	solver.Waits = l.Waits
	return solver
}

// Answer answers a query, with these values in its first slots.
func (l Ladder) Answer(ctx context.Context, q *ir.Query, env *eval.Env, first ...ir.Value) (*Answer, error) {
	q = bound(q, first)
	work, attempt := cmp.Or(l.Limits.Work, solve.DefaultWork), l
	if l.Hurried {
		attempt.Limits.Work = max(1, work/20)
	}
	solver := attempt.Solver()
	exact, err := solver.Answer(ctx, q, env)
	if err == nil {
		return &Answer{Answer: *exact, Spent: solver.Spent()}, nil
	}
	l.Hurried = l.Hurried || solver.Spent() > work/2 // for the questions within this one
	return l.After(ctx, err, q, env)
}

// After is Answer for a query that the solver has just failed on, with this error.
func (l Ladder) After(ctx context.Context, refusal error, q *ir.Query, env *eval.Env, first ...ir.Value) (*Answer, error) {
	switch q = bound(q, first); {
	case !diag.IsLimit(refusal):
		return nil, refusal
	case !l.Allowed:
		return nil, l.refuse(ctx, refusal, q, env)
	}
	answer, err := l.estimate(ctx, q, env)
	if unfit, ok := errors.AsType[*cannotSample](err); ok {
		return nil, withHint(refusal, unfit.advice)
	}
	return answer, err
}

// estimate climbs down the rungs below exact.
func (l Ladder) estimate(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	switch body := q.Body; {
	case body.Asks && !body.Random && !isQuestion(body):
		return l.carried(ctx, q, env)
	case holdsSeparateQuestion(body):
		return l.byParts(ctx, q, env)
	}
	return l.sampled(ctx, q, env)
}

// refuse ends a refusal with the way to an answer, if there is one.
func (l Ladder) refuse(ctx context.Context, refusal error, q *ir.Query, env *eval.Env) error {
	if l.Offer == "" {
		return refusal
	}
	const glance = 1_000_000
	l.Allowed, l.Options, l.Limits.Work = true, sample.Options{Work: glance}, glance
	_, err := l.estimate(ctx, q, env)
	if unfit, ok := errors.AsType[*cannotSample](err); ok {
		return withHint(refusal, unfit.advice)
	}
	if err != nil && diag.All(err)[0].Message == diag.All(refusal)[0].Message { // no roll gets past it either
		return refusal
	}
	return withHint(refusal, l.Offer)
}

func withHint(err error, more string) error {
	hinted := *diag.All(err)[0]
	if hinted.Hint != "" {
		hinted.Hint += " "
	}
	hinted.Hint += more
	return &hinted
}

// cannotSample is the error of a question that no number of runs answers.
type cannotSample struct{ advice string }

func (e *cannotSample) Error() string { return e.advice }

// bound returns a query whose first slots have their values.
func bound(q *ir.Query, first []ir.Value) *ir.Query {
	if len(first) == 0 {
		return q
	}
	return &ir.Query{Body: q.Body.With(first), Slots: q.Slots, Stream: q.Stream}
}

// isQuestion reports whether a node is odds, mean or the like, which sum many rolls up.
func isQuestion(n *ir.Node) bool {
	return n.Op.Class() == ir.Question && n.Op != ir.Tries && n.Op != ir.LongRun
}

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
	t, err := sample.Run(ctx, sample.Job{Program: l.Program, Query: q, Env: env, Limits: l.Limits, Options: l.Options})
	if err != nil {
		return nil, err
	}
	a := &Answer{Answer: solve.Answer{Type: q.Body.Type, Dist: t.Dist}, Accuracy: Sampled, Count: t.Count, Tally: t, Missed: t.Missed}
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
	if q.Body.Op == ir.Tries {
		a.Wait = new(solve.Wait)
	}
	return a, nil
}

// sampledFigure answers odds, mean, variance or quantile from a sample of what it asks about.
func (l Ladder) sampledFigure(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	n := q.Body
	of, err := l.sampled(ctx, &ir.Query{Body: n.Args[0], Slots: q.Slots, Stream: n.Slot}, env)
	if err != nil {
		return nil, err
	}
	a := &Answer{Accuracy: Sampled, Count: of.Count}
	var f Figure
	switch n.Op {
	case ir.Odds:
		f = of.Chance(ir.OfBool(true))
	case ir.Mean:
		f, a.Missed = of.Mean(), of.Missed
	case ir.Variance:
		if a.Missed = of.Missed; of.Unended == 0 {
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
	a.Answer = certain(n.Type, f.Value)
	return a, nil
}

// share returns that of a Quantile.
func (l Ladder) share(ctx context.Context, q *ir.Query, env *eval.Env) (num.Num, error) {
	at := q.Body.Args[1]
	d, err := l.Solver().Dist(ctx, &ir.Query{Body: at, Slots: q.Slots}, env)
	if err != nil {
		return num.Zero, err
	}
	share := d.Value(0).Num()
	if share.Sign() <= 0 || num.One.Less(share) {
		return share, diag.Errorf(at.Span, "the share of a quantile is above 0 and up to 1, but this is %s", share.Brief())
	}
	return share, nil
}
