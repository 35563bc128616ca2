// Package odds gives the exact odds of a pack's rules, for an actor as it is now.
//
//	result, err := odds.Of(ctx, hero, `ore == "diamond"`)
//	fmt.Printf("%.1f%%", 100*result.True.Float())
//
// An expression is anything that `luck odds` takes, so it can also ask how
// long a wait is, with tries, or what comes up in the long run, with long_run.
//
// Nothing is sampled or cut off. A question that is too large is refused, alike
// on every machine, with a [luck.Error] whose Limit is set; an [Option] raises
// the limits.
package odds

import (
	"context"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/solve"
)

// Of solves an expression, starting from the actor's stats, state and bags.
//
// It only reads the actor, whose later rolls are as they would have been. To
// solve on another goroutine while the game goes on, pass a clone.
//
// The error is the context's, if that ends first, and otherwise a [*luck.Error].
// A roll that can fail with any probability above 0 is an error here too.
func Of(ctx context.Context, a *luck.Actor, expr string, opts ...Option) (*Result, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	inner := (*actor.Actor)(a)
	if inner == nil || inner.Pack() == nil {
		return nil, &luck.Error{Message: "there is no actor to find the odds for", Hint: "Make one with the pack's NewActor."}
	}
	var limits solve.Limits
	for _, opt := range opts {
		if opt.apply != nil {
			opt.apply(&limits)
		}
	}
	program := inner.Pack().Program()
	query, err := check.Query(program, expr, nil)
	if err != nil {
		return nil, public(err)
	}
	answer, err := solve.New(program, limits).Answer(ctx, query, inner.Env())
	if err != nil {
		return nil, public(err)
	}
	return newResult(answer), nil
}

func public(err error) error {
	return diag.Export(err, func(r diag.Report) error { return (*luck.Error)(&r) })
}

// Option changes a limit of [Of]. A number below 1 leaves the default, which a
// later release may raise.
type Option struct{ apply func(*solve.Limits) }

// MaxCases limits the outcomes that are held at once, and so memory. The default is 2,000,000.
func MaxCases(n int) Option { return Option{func(l *solve.Limits) { l.Cases = max(n, 0) }} }

// MaxStates limits the states that tries, long_run and loops may pass through. The default is 100,000.
func MaxStates(n int) Option { return Option{func(l *solve.Limits) { l.States = max(n, 0) }} }

// MaxWork allows n times the default amount of work, which is some seconds'
// worth. The command's --max-work counts single units instead, of which the
// default is 2,000,000,000. To limit the time itself, give the context a deadline.
func MaxWork(n int) Option {
	const ample = 1 << 24
	return Option{func(l *solve.Limits) { l.Work = int64(min(max(n, 0), ample)) * solve.DefaultWork }}
}
