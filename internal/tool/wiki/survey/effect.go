package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Verdict is whether a stat changes a rule.
type Verdict uint8

// The verdicts.
const (
	Unread    Verdict = iota // the rule never reads it
	Idle                     // it changes nothing at any setting, and all were tried
	Indirect                 // it may change something else that the rule reads
	Unsettled                // no change was seen, but not every setting could be tried
	Matters
)

// Effect is what one luck stat does to one rule.
type Effect struct {
	Stat    *ir.Var
	Verdict Verdict
	Sweep   *Sweep    // if it Matters
	Through []ir.Decl // what else the rule reads that the stat may change
}

// Effects returns what each luck stat does to a rule.
func (s *Study) Effects(rule *ir.Rule) (effects []Effect) {
	for i, v := range s.Lucks {
		e := Effect{Stat: v, Through: s.influences[i].Through(rule.Body)}
		if rule.Body.Stats.Has(v.Index) {
			found := s.search(rule, v, nil)
			if e.Verdict = found.verdict; e.Verdict == Matters {
				e.Sweep = s.sweep(rule, v, found)
			} else if found.err != nil {
				s.fail(rule, found.given, found.err)
			}
		}
		if len(e.Through) > 0 {
			e.Verdict = max(e.Verdict, Indirect)
		}
		effects = append(effects, e)
	}
	return effects
}

// Odds returns the figures of a rule apart from luck: along the first state,
// stat or parameter that changes them, or else at the defaults. It is nil if
// the rule cannot be tried.
func (s *Study) Odds(rule *ir.Rule) *Sweep {
	if s.OpenParam(rule) != nil {
		return nil
	}
	inputs := s.Inputs(rule.Body)
	slices.Reverse(inputs)
	slices.SortStableFunc(inputs, func(a, b ir.Decl) int { return interest(a) - interest(b) })
	for _, param := range rule.Params {
		inputs = append(inputs, param)
	}
	for _, input := range inputs {
		if v, ok := input.(*ir.Var); ok && !v.Flag("hidden") && s.axis(v).Ranged {
			if found := s.line(rule, v, nil, nil); found.verdict == Matters {
				return s.sweep(rule, v, found)
			}
		}
	}
	return s.sweep(rule, nil, finding{})
}

// interest puts counters, such as pity, before all else.
func interest(decl ir.Decl) int {
	if v, ok := decl.(*ir.Var); ok && v.IsState && v.Type.Kind == ir.Number {
		return 0
	}
	return 1
}

// OpenParam returns a parameter with neither a range nor a default, which keeps a rule from being tried.
func (s *Study) OpenParam(rule *ir.Rule) *ir.Var {
	for _, param := range rule.Params {
		if len(s.Dim(param).Options) == 0 {
			return param
		}
	}
	return nil
}

// finding is what came of varying a stat.
type finding struct {
	verdict Verdict
	given   explore.Setup // at which it matters, or failed
	at      ir.Value      // the first value that makes a difference
	memory  bool          // the difference is only in what the roll leaves behind
	err     error
}

// search looks for a setting at which a stat changes a rule, from the defaults
// outwards. What is pinned stays as it is.
func (s *Study) search(rule *ir.Rule, v *ir.Var, pinned explore.Setup) finding {
	const mostQuestions = 4 * explore.MostCombinations
	if s.OpenParam(rule) != nil {
		return finding{verdict: Unsettled}
	}
	best := s.line(rule, v, pinned, nil)
	if best.verdict == Matters && !best.memory || diag.IsLimit(best.err) {
		return best
	}
	others := explore.NewGrid(slices.DeleteFunc(slices.Clone(s.Settings(s.ctx, rule).Dims), func(d explore.Dim) bool {
		return d.Var == v || slices.ContainsFunc(pinned, func(c explore.Choice) bool { return c.Decl == d.Var })
	}))
	points := make([]explore.Point, others.Len())
	for i := range points {
		points[i] = others.Point(i)
	}
	slices.SortStableFunc(points, func(p, q explore.Point) int {
		pAxes, _ := others.Distance(p)
		qAxes, _ := others.Distance(q)
		return pAxes - qAxes
	})
	probe, axis := s.Probe(), s.axis(v)
	defer probe.Close()
	complete := others.Complete() && axis.Ranged && !axis.Thinned
	for i, p := range points {
		if probe.Tired() || i*len(axis.Values) > mostQuestions || s.ctx.Err() != nil {
			complete = false
			break
		}
		found := s.line(rule, v, append(others.Setup(p), pinned...), probe)
		if found.verdict == Matters && !found.memory {
			return found
		} else if found.verdict > best.verdict {
			best = found
		}
	}
	if best.verdict == Idle && !complete {
		best.verdict = Unsettled
	}
	return best
}

// line varies a stat with all else held, on a probe of its own if it is given none.
func (s *Study) line(rule *ir.Rule, v *ir.Var, given explore.Setup, probe *explore.Probe) finding {
	if probe == nil {
		probe = s.Probe()
		defer probe.Close()
	}
	found := finding{verdict: Idle, given: given}
	var firstResults, firstOutcomes *dist.Dist
	for _, value := range s.axis(v).Values {
		setup := with(given, v, value)
		results, err := probe.Results(s.ctx, rule, setup)
		outcomes := results
		if err == nil && len(rule.Body.Sets) > 0 {
			outcomes, err = probe.Outcomes(s.ctx, rule, setup, rule.Body.Sets)
		}
		switch {
		case err != nil && found.verdict == Idle:
			found = finding{verdict: Unsettled, given: setup, err: err}
		case err != nil:
		case firstResults == nil:
			firstResults, firstOutcomes = results, outcomes
		case !results.Equal(firstResults):
			return finding{verdict: Matters, given: given, at: value}
		case !outcomes.Equal(firstOutcomes) && found.verdict != Matters:
			found = finding{verdict: Matters, given: given, at: value, memory: true}
		}
		if diag.IsLimit(err) || probe.Tired() || s.ctx.Err() != nil {
			found.verdict = max(found.verdict, Unsettled)
			break
		}
	}
	return found
}

func with(setup explore.Setup, v *ir.Var, value ir.Value) explore.Setup {
	if v == nil {
		return setup
	}
	return append(slices.Clip(setup), explore.Choice{Decl: v, Value: value})
}
