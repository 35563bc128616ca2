package odds

import (
	"context"
	"slices"

	"github.com/luck-engine/luck"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/public"
	"github.com/luck-engine/luck/internal/solve"
	"github.com/luck-engine/luck/internal/study"
)

// Result is the distribution of an expression. It does not follow later changes
// to the actor, and goroutines may share it.
//
// Each [luck.Value] in it has methods Float and Rat. One that does not apply, or
// that an estimate cannot give, is the zero Value, whose Kind is [luck.KindNone].
type Result struct {
	// Kind is "exact" or, under [Estimate], "near" (worked out under a proven
	// bound) or "sampled". A sample has only the outcomes that it saw, and a
	// near result only those whose chance is clear of its bound. If a near result
	// has Runs, they gave the figures that it could not bound.
	Kind string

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

	// Runs is the size of a sample, and Unended how many of its runs were still
	// in a loop when their work was spent. If any were, it has no Mean.
	Runs, Unended int64
	// Low and High are the 95% interval of a sampled True or Mean. They are
	// infinite where it is not known.
	Low, High float64
	// Missed is a rare, large outcome that a sample did not see, and that the
	// interval of its Mean leaves out.
	Missed luck.Value
	// Outlier is the outcome of one of a few extreme runs, if a sample's spread
	// rests on those. The true mean may then be far outside its interval.
	Outlier luck.Value

	answer *study.Answer // of a wait
}

// Outcome is one possible result.
type Outcome struct {
	Value luck.Value
	P     float64 // the float nearest to its probability
	// Low and High are the 95% interval of a sampled P.
	Low, High float64

	of    *dist.Dist
	index int
}

// Exact returns the outcome's probability. It is worked out on each call, which
// can take a millisecond for one with thousands of digits. An estimate has none.
func (o Outcome) Exact() luck.Value {
	if o.of == nil {
		return luck.Value{}
	}
	return luck.Value(ir.OfNum(o.of.P(o.index)))
}

func newResult(answer *study.Answer, estimates bool) *Result {
	r := &Result{Kind: answer.Accuracy.String(), Runs: answer.Runs, Unended: answer.Unended, Outlier: luck.Value(answer.Outlier)}
	if answer.Dist != nil {
		r.Outcomes = outcomesOf(answer)
	}
	var headline study.Figure
	switch {
	case answer.Type.Kind == ir.Bool && answer.Accuracy == study.Exact:
		r.True = luck.Value(ir.OfNum(answer.Dist.Of(ir.OfBool(true))))
	case answer.Type.Kind == ir.Bool:
		headline = answer.Chance(ir.OfBool(true))
		r.True = luck.Value(headline.Value)
	case answer.Summary != nil:
		headline = answer.Mean()
	}
	if headline.Accuracy == study.Sampled {
		r.Low, r.High = headline.Low, headline.High
	}
	if answer.Missed != nil {
		r.Missed = luck.Value(answer.Missed.Value)
	}
	if answer.Summary != nil {
		r.describe(answer, estimates)
	}
	if answer.Wait != nil {
		r.answer = answer
	}
	if answer.Wait != nil && answer.Tally == nil {
		r.Never = luck.Value(ir.OfNum(answer.Wait.Never))
	}
	return r
}

// describe fills in the figures of a number.
func (r *Result) describe(answer *study.Answer, estimates bool) {
	s, kind := *answer.Summary, answer.Accuracy
	if estimates {
		s, kind = answer.Figures()
	}
	r.Kind = kind.String()
	r.Mean, r.SD, r.Min, r.Max = luck.Value(s.Mean), s.SD, luck.Value(s.Min), luck.Value(s.Max)
	if answer.Fallback != nil {
		r.Runs, r.Unended = answer.Fallback.Runs, answer.Fallback.Unended
	}
	if s.Unsolved {
		return
	}
	r.Quantiles = map[int]luck.Value{}
	for i, quantile := range s.Quantiles {
		if quantile.Kind() != ir.Never {
			r.Quantiles[solve.Percents[i]] = luck.Value(quantile)
		}
	}
}

func outcomesOf(answer *study.Answer) []Outcome {
	d := answer.Dist
	all := make([]Outcome, d.Len())
	for i := range all {
		all[i] = Outcome{Value: luck.Value(d.Value(i)), P: d.Float(i), index: i}
		switch answer.Accuracy {
		case study.Exact:
			all[i].of = d
		case study.Near:
			all[i].P = answer.Proved(i)
		case study.Sampled:
			p := answer.Share(d.Weight(i))
			all[i].P, all[i].Low, all[i].High = p.Float(), p.Low, p.High
		}
	}
	return slices.DeleteFunc(all, func(o Outcome) bool { return answer.Accuracy == study.Near && o.P == 0 })
}

// Within returns the chance that a wait is over within each number of tries, or
// that another total does not exceed it, to nine decimal places unless it is sampled.
// It is an error unless the expression is a total. For a curve, ask for all its
// points in one call; for an exact chance, ask [Of] for `tries(C) <= N`.
func (r *Result) Within(ctx context.Context, tries ...int64) ([]float64, error) {
	if r == nil || r.answer == nil {
		return nil, public.Misuse("this result is not a wait", "Ask for the odds of tries(…) alone, or of the sum, count or len of a loop.")
	}
	figures, err := r.answer.Within(ctx, tries...)
	if err != nil {
		return nil, public.Error(diag.CodeRoll, err)
	}
	chances := make([]float64, len(figures))
	for i, f := range figures {
		chances[i] = f.Float()
	}
	return chances, nil
}
