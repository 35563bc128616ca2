package solve

import (
	"context"

	"github.com/luck-engine/luck/internal/chain"
	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/eval"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/num"
)

// Percents are the quantiles that a Summary holds.
var Percents = [...]int{50, 90, 95, 99}

// Answer is all that the tools show of an expression. It is immutable.
type Answer struct {
	Type *ir.Type
	// Dist is nil for a wait that has no upper bound or may never end, or whose
	// outcomes have too many digits to work out within the limits.
	Dist    *dist.Dist
	Wait    *Wait    // nil unless the expression is a bare tries
	Summary *Summary // nil unless the result is a number
}

// Summary describes a number. What does not exist is the zero Value, which is
// null in JSON; only a wait can lack anything.
type Summary struct {
	Mean      ir.Value
	SD        float64 // 0 if there is no Mean; infinite if no float is that large
	Min, Max  ir.Value
	Quantiles [len(Percents)]ir.Value
}

// Wait is the number of tries until enough have succeeded.
type Wait struct {
	Never num.Num // the probability that it does not end

	wait *chain.Wait // nil if no success is needed
	at   diag.Span
	work int64 // the budget of each question
}

// Answer solves any expression that a tool may be given.
func (s *Solver) Answer(ctx context.Context, q *ir.Query, env *eval.Env) (*Answer, error) {
	if q.Body.Op == ir.Tries {
		s.begin(ctx, env)
		return s.answerWait(q.Body, slots(q, nil), env)
	}
	d, err := s.Dist(ctx, q, env)
	if err != nil {
		return nil, err
	}
	answer := &Answer{Type: q.Body.Type, Dist: d}
	if answer.Type.Kind == ir.Number {
		if answer.Summary, err = s.summarize(q.Body, d); err != nil {
			return nil, err
		}
	}
	return answer, nil
}

// summarize describes a distribution of numbers.
func (s *Solver) summarize(n *ir.Node, d *dist.Dist) (*Summary, error) {
	summary := &Summary{Min: d.Value(0), Max: d.Value(d.Len() - 1)}
	var shares [len(Percents)]num.Num
	for i, percent := range Percents {
		shares[i] = num.Ratio(int64(percent), 100)
	}
	return summary, s.averaging(n, func() {
		mean, sd := s.calc.MeanAndSD(d)
		summary.Mean, summary.SD = ir.OfNum(mean), sd
		copy(summary.Quantiles[:], s.calc.Quantiles(d, shares[:]...))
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

func (s *Solver) answerWait(n *ir.Node, locals []ir.Value, env *eval.Env) (*Answer, error) {
	w, err := s.wait(n, locals, env)
	if err != nil {
		return nil, err
	}
	answer := &Answer{Type: ir.NumberType, Wait: &Wait{wait: w, at: n.Span, work: s.limits.Work}}
	if answer.Dist, err = s.outcomes(n, w); err != nil {
		return nil, err
	}
	if answer.Dist != nil {
		if answer.Summary, err = s.summarize(n, answer.Dist); err != nil {
			return nil, err
		}
		return answer, nil
	}
	if answer.Wait.Never, err = w.Never(s.meter(n)); err != nil {
		return nil, err
	}
	if answer.Summary, err = s.summarizeWait(n, w, answer.Wait.Never); err != nil {
		return nil, err
	}
	return answer, nil
}

func (s *Solver) summarizeWait(n *ir.Node, w *chain.Wait, never num.Num) (_ *Summary, err error) {
	summary, mean := &Summary{}, num.Zero
	if w.Shortest != chain.Impossible {
		summary.Min = ir.OfInt(w.Shortest)
	}
	if w.Bounded() {
		summary.Max = ir.OfInt(w.Longest)
	}
	if !w.MayNeverEnd {
		if mean, err = w.Mean(s.meter(n)); err != nil {
			return nil, err
		}
		summary.Mean = ir.OfNum(mean)
		if summary.SD, err = w.SD(mean, s.meter(n)); err != nil {
			return nil, err
		}
	}
	quantiles, err := w.Quantiles(Percents[:], never, mean, s.meter(n))
	if diag.IsLimit(err) {
		return nil, diag.Limitf(n.Span, "this wait is too long, over so many states, to find its quantiles exactly").
			Hintf("Ask for mean(%s), which does not need them.", diag.Shorten(n.Span.Text(), 60))
	}
	for i, steps := range quantiles {
		if steps != nil {
			summary.Quantiles[i] = ir.OfNum(num.FromInt(steps))
		}
	}
	return summary, err
}

// Within returns the chance of being done within each number of tries, to nine
// decimal places at the least. Many at once cost little more than the largest.
func (w *Wait) Within(ctx context.Context, tries ...int64) ([]float64, error) {
	if w.wait != nil {
		left := w.work
		return w.wait.Chances(tries, func(units int64) error {
			if left -= units; left < 0 {
				return diag.Limitf(w.at, "the chance within so many tries is too much work to find").Hintf("Ask about fewer.")
			}
			return ctx.Err()
		})
	}
	chances := make([]float64, len(tries))
	for i, n := range tries {
		if n >= 0 {
			chances[i] = 1
		}
	}
	return chances, nil
}
