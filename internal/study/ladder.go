package study

import (
	"cmp"
	"context"
	"errors"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/sample"
	"github.com/luck-engine/luck/internal/solve"
)

// Estimates says what becomes of a question that cannot be solved exactly.
// Under the zero value it is refused.
type Estimates struct {
	Allowed bool
	sample.Options
	// FailFast gives the exact solver a twentieth of its work, where it has failed on the like.
	FailFast bool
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

// attempt is Solver, with less work under FailFast.
func (l Ladder) attempt() *solve.Solver {
	if l.FailFast {
		l.Limits.Work = max(1, cmp.Or(l.Limits.Work, solve.DefaultWork)/20)
	}
	return l.Solver()
}

// Answer answers a query, with these values in its first slots.
func (l Ladder) Answer(ctx context.Context, q *ir.Query, env *eval.Env, first ...ir.Value) (*Answer, error) {
	q = bound(q, first)
	work, solver := cmp.Or(l.Limits.Work, solve.DefaultWork), l.attempt()
	exact, err := solver.Answer(ctx, q, env)
	if err == nil {
		return l.completed(ctx, &Answer{Answer: *exact, Spent: solver.Spent()}, q, env)
	}
	l.FailFast = l.FailFast || solver.Spent() > work/2 // for the questions within this one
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
	if !q.Body.Random && !isQuestion(q.Body) {
		return l.propagated(ctx, q, env)
	}
	if a, err := l.near(ctx, q, env); !diag.IsLimit(err) {
		return a, err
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
