package odds

import (
	"context"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/solve"
)

// Result is the distribution of an expression. It does not follow later changes
// to the actor, and goroutines may share it.
//
// Each [luck.Value] in it is exact, with methods Float and Rat. One that does
// not apply is the zero Value, whose Kind is [luck.KindNone].
type Result struct {
	// Outcomes are the possible results, least first. They are nil for a total,
	// such as a wait, whose outcomes are endless or too many to list within the limits.
	Outcomes []Outcome

	// True is the probability of true, if the result is a bool.
	True luck.Value

	// Mean, SD, Min and Max describe a number. A total with no bound has no Min
	// or no Max. One that may never end has no Max or Mean, and an SD of 0.
	Mean     luck.Value
	SD       float64
	Min, Max luck.Value

	// Quantiles holds, for a number and for 50, 90, 95 and 99 percent, the least
	// value whose cumulative probability reaches that. A total lacks those that
	// it never reaches, and has no map if they are too much work to find exactly.
	Quantiles map[int]luck.Value

	// Never is the probability that it does not end, if the expression is a total:
	// a tries, or the sum, count or len of a loop.
	Never luck.Value

	wait *solve.Wait
}

// Outcome is one possible result.
type Outcome struct {
	Value luck.Value
	P     float64 // the float nearest to its probability

	of    *dist.Dist
	index int
}

// Exact returns the outcome's probability. It is worked out on each call, which
// can take a millisecond for one with thousands of digits.
func (o Outcome) Exact() luck.Value {
	if o.of == nil {
		return luck.Value{}
	}
	return luck.Value(ir.OfNum(o.of.P(o.index)))
}

func newResult(answer *solve.Answer) *Result {
	r := &Result{wait: answer.Wait}
	if d := answer.Dist; d != nil {
		r.Outcomes = make([]Outcome, d.Len())
		for i := range r.Outcomes {
			r.Outcomes[i] = Outcome{luck.Value(d.Value(i)), d.Float(i), d, i}
		}
		if answer.Type.Kind == ir.Bool {
			r.True = luck.Value(ir.OfNum(d.Of(ir.OfBool(true))))
		}
	}
	if s := answer.Summary; s != nil {
		r.Mean, r.SD, r.Min, r.Max = luck.Value(s.Mean), s.SD, luck.Value(s.Min), luck.Value(s.Max)
	}
	if s := answer.Summary; s != nil && !s.Unsolved {
		r.Quantiles = map[int]luck.Value{}
		for i, quantile := range s.Quantiles {
			if quantile.Kind() != ir.Never {
				r.Quantiles[solve.Percents[i]] = luck.Value(quantile)
			}
		}
	}
	if answer.Wait != nil {
		r.Never = luck.Value(ir.OfNum(answer.Wait.Never))
	}
	return r
}

// Within returns the chance that a wait is over within each number of tries, or
// that another total does not exceed it, to nine decimal places at the least.
// It is an error unless the expression is a total. For a curve, ask for all its
// points in one call; for an exact chance, ask [Of] for `tries(C) <= N`.
func (r *Result) Within(ctx context.Context, tries ...int64) ([]float64, error) {
	if r == nil || r.wait == nil {
		return nil, &luck.Error{Message: "this result is not a wait", Hint: "Ask for the odds of tries(…) alone, or of the sum, count or len of a loop."}
	}
	chances, err := r.wait.Within(ctx, tries...)
	return chances, public(err)
}
