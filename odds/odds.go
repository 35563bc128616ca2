// Package odds gives the exact odds of a pack's rules, for an actor as it is now.
//
//	result, err := odds.Of(ctx, hero, `ore == "diamond"`)
//	fmt.Printf("%.1f%%", 100*result.True.Float())
//
// An expression is anything that `luck odds` takes, so it can also ask how
// long a wait is, with tries, or what comes up in the long run, with long_run.
//
// Nothing is sampled or cut off unless [Estimate] is given. A question that is
// too large is refused, alike on every machine, with a [luck.Error] whose Limit
// is set; other options raise the limits.
package odds

import (
	"context"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/stats"
	"github.com/luck-engine/luck/internal/study"
)

// Of solves an expression, starting from the actor's stats, state and bags.
//
// It only reads the actor, whose later rolls are as they would have been. To
// solve on another goroutine while the game goes on, pass a clone.
//
// The error is the context's, if that ends first, and otherwise a [*luck.Error].
// A roll that can fail with any probability above 0 is an error here too.
func Of(ctx context.Context, a *luck.Actor, expr string, opts ...Option) (*Result, error) {
	q, err := newQuestion(ctx, a, expr, opts)
	if err != nil {
		return nil, err
	}
	answer, err := q.ladder.Answer(ctx, q.query, q.env)
	if err != nil {
		return nil, public(err)
	}
	return newResult(answer, q.ladder.Allowed), nil
}

// question is a checked expression, with all that answering it takes.
type question struct {
	ladder study.Ladder
	query  *ir.Query
	env    *eval.Env
}

func newQuestion(ctx context.Context, a *luck.Actor, expr string, opts []Option) (*question, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	inner := (*actor.Actor)(a)
	if inner == nil || inner.Pack() == nil {
		return nil, &luck.Error{Message: "there is no actor to find the odds for", Hint: "Make one with the pack's NewActor."}
	}
	ladder := study.Ladder{Program: inner.Pack().Program()}
	ladder.Offer = "To get an estimate, give the option odds.Estimate() or, in another language than Go, call estimate in place of odds."
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&ladder)
		}
	}
	query, err := check.Query(ladder.Program, expr, nil)
	if err != nil {
		return nil, public(err)
	}
	return &question{ladder, query, inner.Env()}, nil
}

func public(err error) error {
	return diag.Export(err, func(r diag.Report) error { return (*luck.Error)(&r) })
}

// Option changes how [Of] and [Drops] work. A limit or a number of runs below 1 leaves the
// default, which a later release may raise.
type Option struct{ apply func(*study.Ladder) }

// Estimate allows an estimate of what is too large to solve exactly. The
// result's Kind says what it is. Sampling uses all cores.
func Estimate() Option { return Option{func(l *study.Ladder) { l.Allowed = true }} }

// Runs makes a sample take n runs, and at least 2. The default is about a second's worth, by counted work.
func Runs(n int) Option {
	return Option{func(l *study.Ladder) {
		if n > 0 {
			l.Runs = min(max(int64(n), 2), stats.MaxRuns)
		}
	}}
}

// Seed chooses the sample. The default is 0; the actor's own seed plays no part.
func Seed(seed uint64) Option { return Option{func(l *study.Ladder) { l.Seed = seed }} }

// MaxCases limits the outcomes that are held at once, and so memory. The default is 2,000,000.
func MaxCases(n int) Option { return Option{func(l *study.Ladder) { l.Limits.Cases = max(n, 0) }} }

// MaxStates limits the states that tries, long_run and loops may pass through. The default is 100,000.
func MaxStates(n int) Option { return Option{func(l *study.Ladder) { l.Limits.States = max(n, 0) }} }

// MaxWork allows n times the default amount of work, which is some seconds'
// worth. The command's --max-work counts single units instead, of which the
// default is 2,000,000,000. To limit the time itself, give the context a deadline.
func MaxWork(n int) Option {
	const ample = 1 << 24
	return Option{func(l *study.Ladder) { l.Limits.Work = int64(min(max(n, 0), ample)) * solve.DefaultWork }}
}
