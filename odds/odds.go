// Package odds gives the exact odds of a pack's rules, for an actor as it is now.
//
//	result, err := odds.Of(ctx, hero, `ore == "diamond"`)
//	fmt.Printf("%.1f%%", 100*result.True.Float())
//
// An expression is anything that `luck odds` takes, so it can also ask how
// long a wait is, with tries, or what comes up in the long run, with long_run.
// [With] passes values to it.
//
// Nothing is sampled or cut off unless [Estimate] is given. A question that is
// too large is refused, alike on every machine, with a [luck.Error] whose Limit
// is set; other options raise the limits.
package odds

import (
	"context"
	"maps"
	"slices"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/actor"
	"github.com/luck-engine/luck/internal/check"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/public"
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
		return nil, public.Error(diag.CodeRoll, err)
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
		return nil, public.Misuse("there is no actor to find the odds for", "Make one with the pack's NewActor.")
	}
	var chosen study.Choices
	chosen.Program = inner.Pack().Program()
	chosen.Offer = "To get an estimate, give the option odds.Estimate() or, in another language than Go, call estimate in place of odds."
	for _, opt := range opts {
		chosen.Apply(study.Option(opt))
	}
	query, err := check.Query(chosen.Program, expr, chosen.Free)
	if err != nil {
		return nil, public.Error(diag.CodeExpression, err)
	}
	if err := usesAll(chosen, expr); err != nil {
		return nil, err
	}
	return &question{chosen.Ladder, query, inner.Env()}, nil
}

// usesAll refuses a value that would have no effect, since the answer would not be to the question meant.
func usesAll(chosen study.Choices, expr string) error {
	if len(chosen.Free) == 0 {
		return nil
	}
	mentioned, _ := check.Names(expr) // it has been parsed once
	for _, name := range slices.Sorted(maps.Keys(chosen.Free)) {
		if decl := chosen.Program.ByName[name]; decl != nil {
			return public.Misuse("odds.With cannot give a value to "+name+", which is "+ir.Article(decl.About().Keyword)+" of the pack",
				"Use another name. To try another stat or state, set it on a clone of the actor.")
		}
		if !slices.Contains(mentioned, name) {
			return public.Misuse("odds.With gives a value to "+diag.Shorten(name, 60)+", which the expression does not use",
				`Write the name where the value goes, as in "hits(dodge)".`)
		}
	}
	return nil
}
