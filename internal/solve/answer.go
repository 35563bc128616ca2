package solve

import (
	"context"
	"errors"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Percents are the quantiles that a Summary holds.
var Percents = [...]int{50, 90, 95, 99}

var shares = sharesOf(Percents[:])

func sharesOf(percents []int) []num.Num {
	all := make([]num.Num, len(percents))
	for i, percent := range percents {
		all[i] = num.Ratio(int64(percent), 100)
	}
	return all
}

// Answer is all that the tools show of an expression. It is immutable.
type Answer struct {
	Type *ir.Type
	// Dist is nil for a total whose outcomes are endless, or too much work to
	// list within the limits, or that may never end.
	Dist    *dist.Dist
	Wait    *Wait    // nil unless the expression is written as a total, as a tries is
	Summary *Summary // nil unless the result is a number
}

// Summary describes a number. What does not exist is the zero Value, which is
// null in JSON; only a total can lack anything.
type Summary struct {
	Mean      ir.Value
	SD        float64 // 0 if there is no Mean; infinite if no float is that large
	Min, Max  ir.Value
	Quantiles [len(Percents)]ir.Value
	// Unsolved is set if the Quantiles are left out, as too much work or for a
	// total that can fall without limit. Brackets then bounds each, or is nil.
	Unsolved bool
	Brackets []chain.Bracket
}

// Wait is a number of tries, or any other total, as what it takes to be done.
type Wait struct {
	Never num.Num // the probability that it does not end

	total *chain.Total
	dist  *dist.Dist // in place of that
	at    diag.Span
	work  int64 // the budget of each question
}

// Answer solves any expression that a tool may be given.
func (s *Solver) Answer(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	s.begin(ctx, env)
	n, locals := q.Body, slots(q, nil)
	return either(s, n, s.totalOf(n, locals, env), func(t *chain.Total) (*Answer, error) { return s.answerTotal(n, t) }, func() (*Answer, error) {
		d, err := s.directDist(n, locals, env)
		if err != nil {
			return nil, err
		}
		if s.isTotal(n, len(locals)) {
			return s.answerDist(n, d, &Wait{dist: d})
		}
		return s.answerDist(n, d, nil)
	})
}

func (s *Solver) answerDist(n *ir.Node, d *dist.Dist, wait *Wait) (_ *Answer, err error) {
	answer := &Answer{Type: n.Type, Dist: d, Wait: wait}
	if n.Type.Kind == ir.Number {
		if answer.Summary, err = s.summarize(n, d); err != nil {
			return nil, err
		}
	}
	return answer, nil
}

// summarize describes a distribution of numbers.
func (s *Solver) summarize(n *ir.Node, d *dist.Dist) (*Summary, error) {
	summary := &Summary{Min: d.Value(0), Max: d.Value(d.Len() - 1)}
	return summary, s.averaging(n, func() {
		mean, sd := s.calc.MeanAndSD(d)
		summary.Mean, summary.SD = ir.OfNum(mean), sd
		copy(summary.Quantiles[:], s.calc.Quantiles(d, shares...))
	})
}

// averaging is guard for the work on a mean.
func (s *Solver) averaging(n *ir.Node, work func()) error {
	s.budget.at = n.Span
	err := s.guard(work)
	if diag.IsLimit(err) {
		return diag.Limitf(n.Span, "the exact mean of this has too many digits to work out within the limit on work").
			Hintf("Round the result, as in round(x, 2), or compare it with a number.")
	}
	return err
}

func (s *Solver) answerTotal(n *ir.Node, t *chain.Total) (*Answer, error) {
	wait := &Wait{total: t, at: n.Span, work: s.limits.Work}
	d, err := s.outcomes(n, t)
	if err != nil {
		return nil, err
	}
	if d != nil {
		return s.answerDist(n, d, wait)
	}
	never, mean, err := s.neverOrMean(n, t)
	if err != nil {
		return nil, err
	}
	summary := &Summary{Min: valueOf(t.Least)}
	if !t.MayNeverEnd {
		summary.Mean, summary.Max = ir.OfNum(mean), valueOf(t.Most)
		if summary.SD, err = t.SD(mean, s.meter(n)); err != nil {
			return nil, err
		}
	}
	wait.Never = never
	if err := s.findQuantiles(n, t, never, summary); err != nil {
		return nil, err
	}
	return &Answer{Type: n.Type, Wait: wait, Summary: summary}, nil
}

func valueOf(x *num.Num) ir.Value {
	if x == nil {
		return ir.Value{}
	}
	return ir.OfNum(*x)
}

// findQuantiles completes the summary of a total, as far as the work allows.
func (s *Solver) findQuantiles(n *ir.Node, t *chain.Total, never num.Num, summary *Summary) error {
	forBrackets := min(s.budget.left, DefaultWork) / 6
	quantiles, err := t.Quantiles(shares, never, summary.Mean.Num(), s.budget.left-forBrackets, s.meter(n))
	if gaveUp(err) {
		summary.Unsolved = true
		if summary.Brackets, err = t.Brackets(shares, summary.Mean.Num(), forBrackets, s.meter(n)); gaveUp(err) {
			return nil
		}
		return err
	}
	for i, quantile := range quantiles {
		summary.Quantiles[i] = valueOf(quantile)
	}
	return err
}

// Within returns the chance that the total does not exceed each bound, to nine
// decimal places at the least. Many at once cost little more than the largest.
func (w *Wait) Within(ctx context.Context, bounds ...int64) ([]float64, error) {
	return w.chances(ctx, bounds, (*chain.Total).Chances)
}

// Sketch is for where Within is too much work. It is only close enough for a chart.
func (w *Wait) Sketch(ctx context.Context, bounds ...int64) ([]float64, error) {
	return w.chances(ctx, bounds, (*chain.Total).Sketch)
}

func (w *Wait) chances(ctx context.Context, bounds []int64, of func(*chain.Total, []int64, int64, chain.Meter) ([]float64, error)) ([]float64, error) {
	if w.total == nil {
		return cumulative(w.dist, bounds), nil
	}
	left := w.work
	chances, err := of(w.total, bounds, w.work/4, func(units int64) error {
		if left -= units; left < 0 {
			return chain.ErrTooMuch
		}
		return ctx.Err()
	})
	switch {
	case errors.Is(err, chain.ErrNoLeast):
		return nil, noLeast(w.at)
	case errors.Is(err, chain.ErrTooMuch):
		return nil, diag.Limitf(w.at, "the chance within so many tries is too much work to find").Hintf("Ask about fewer.")
	}
	return chances, err
}

func cumulative(d *dist.Dist, bounds []int64) []float64 {
	below := make([]float64, d.Len()+1)
	for i := range d.Len() {
		below[i+1] = below[i] + d.Float(i)
	}
	chances := make([]float64, len(bounds))
	for i, bound := range bounds {
		at, found := d.Find(ir.OfInt(bound))
		if found {
			at++
		}
		chances[i] = min(below[at], 1)
	}
	return chances
}
