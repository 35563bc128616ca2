package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

const (
	mostEstimated = 5 // columns, since each is wide with its interval
	// A table's samples share tableWork, and tables after the first fullTables have less.
	tableWork, fullTables = 250_000_000, 4
)

// estimate returns the main figures of a rule whose results cannot be listed,
// along a variable or at the defaults. It is nil unless they can all be had.
func (s *Study) estimate(rule *ir.Rule, along *ir.Var, given study.At) *Sweep {
	w := &Sweep{Along: along, Values: make([]ir.Value, 1), Summary: true}
	s.hold(w, rule, given)
	if along != nil {
		w.Values = explore.Evenly(explore.Ticks(s.axis(along).Values, along.Default, mostShown), mostEstimated)
	}
	w.show(w.Values)
	cases := s.cases(w)
	s.estimated++
	estimator := s.Estimator(rule, s.estimates, tableWork/int64(len(cases)*len(w.Values)*max(1, s.estimated/fullTables)))
	for _, option := range cases {
		var all study.Series
		for _, value := range w.Values {
			setup := explore.With(slices.Concat(w.Given, option), along, value)
			e, err := estimator.At(s.ctx, setup)
			if err != nil {
				if !diag.IsLimit(err) {
					s.fail(rule, setup.Shown().Blame(err))
				}
				return nil
			}
			all = append(all, e)
		}
		d := study.Description{Measures: all.Main(study.Subject{Unit: rule.Unit}, rule.Body.Type, study.MostAlone)}
		d.Lead = max(0, slices.IndexFunc(d.Measures, Varies))
		w.add(d, option)
	}
	if w.Measures == nil {
		return nil
	}
	return w
}

// estimateEffect gives a verdict by the main figures alone, and reports whether it could.
func (s *Study) estimateEffect(rule *ir.Rule, e *Effect) bool {
	w := s.estimate(rule, e.Stat, nil)
	switch {
	case w == nil:
		return false
	case Varies(w.Measures[w.Lead].Measure):
		e.Verdict, e.Sweep = Matters, w
	default:
		e.Verdict, e.Coverage = Unclear, study.Coverage{Sampled: []study.Sample{study.NewSample(e.Stat, w.Values)}}
	}
	return true
}
