package survey

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/flow"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// Verdict is whether a stat changes a rule.
type Verdict uint8

// The verdicts.
const (
	Unread   Verdict = iota // the rule never reads it
	Idle                    // it changes nothing at any setting that the pack allows
	Indirect                // it may change something else that the rule reads
	Unseen                  // it changes nothing at the values tried, which are not all
	Unclear                 // its results cannot be listed, and its main figures show no clear change
	Unsolved                // the rule could not be solved at two of its values
	Matters
)

// Effect is what one luck stat does to one rule.
type Effect struct {
	Stat     *ir.Var
	Verdict  Verdict
	Coverage study.Coverage // if it is Unseen or Unclear
	Sweep    *Sweep         // if it Matters
	Through  []ir.Decl      // what else the rule reads that the stat may change
}

// Effects returns what each luck stat does to a rule.
func (s *Study) Effects(rule *ir.Rule) (effects []Effect) {
	for i, v := range s.Lucks {
		e := Effect{Stat: v, Through: s.influences[i].Through(rule.Body)}
		if rule.Body.Stats.Has(v.Index) {
			found := s.search(rule, v, nil)
			e.Verdict, e.Coverage = found.verdict, found.coverage
			if e.Verdict == Matters {
				e.Sweep = s.sweep(rule, v, found)
			} else if found.err != nil && !(diag.IsLimit(found.err) && s.estimateEffect(rule, &e)) {
				s.fail(rule, found.err)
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
// the rule cannot be tried, or if they would add nothing to its drop tables.
func (s *Study) Odds(rule *ir.Rule, chest *Chest) *Sweep {
	if s.OpenParam(rule) != nil {
		return nil
	}
	inputs := flow.Inputs(s.Program, rule.Body)
	slices.Reverse(inputs)
	slices.SortStableFunc(inputs, func(a, b ir.Decl) int { return s.interest(b) - s.interest(a) })
	for _, param := range rule.Params {
		inputs = append(inputs, param)
	}
	for _, input := range inputs {
		v, ok := input.(*ir.Var)
		if ok && chest != nil && (v == chest.Cases || v.Type.Kind != ir.Number && (v.IsState || s.IsLong())) {
			continue
		}
		if ok && !v.Flag("hidden") && s.axis(v).Ranged {
			if found := s.line(rule, v, nil); found.verdict == Matters && !found.memory {
				return s.sweep(rule, v, found)
			} else if diag.IsLimit(found.err) {
				if w := s.estimate(rule, v, nil); w != nil && Varies(w.Measures[w.Lead].Measure) {
					return w
				}
				break // the solver would fail again on each of the others
			}
		}
	}
	if chest != nil {
		return nil
	} else if s.tooHard[rule] != nil {
		if w := s.estimate(rule, nil, nil); w != nil {
			return w
		}
	}
	return s.sweep(rule, nil, finding{})
}

// interest puts counters, such as pity, before all else, and the longest first.
func (s *Study) interest(decl ir.Decl) int {
	if v, ok := decl.(*ir.Var); ok && v.IsState && v.Type.Kind == ir.Number {
		return len(s.axis(v).Values)
	}
	return 0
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
	verdict  Verdict
	coverage study.Coverage
	given    study.At   // at which it matters
	between  []ir.Value // two values that differ there
	memory   bool       // the difference is only in what the roll leaves behind
	byItem   bool       // it is in a chest's drop table
	err      error      // the first that was met
	tooHard  bool       // that is a limit, at the defaults
}

// matters describes a step whose odds are of a result and the memory left.
func matters(step *explore.Step) finding {
	return finding{verdict: Matters, given: step.Rest, between: []ir.Value{step.To.Value, step.From.Value}, memory: !changesResult(*step), byItem: step.ByItem}
}

func changesResult(step explore.Step) bool {
	return !step.From.Answer.Part(0).Equal(step.To.Answer.Part(0))
}

// search looks for a setting at which a stat changes a rule: among its usual
// values, and then among all that the pack allows. What is pinned stays as it is.
func (s *Study) search(rule *ir.Rule, v *ir.Var, pinned study.At) finding {
	if s.OpenParam(rule) != nil {
		return finding{verdict: Unsolved}
	}
	usual := s.line(rule, v, pinned)
	if usual.verdict == Matters && !usual.memory {
		return usual
	}
	step, coverage := s.Effect(s.ctx, explore.Reading{Program: s.Program, Var: v, Rules: []*ir.Rule{rule}, Given: pinned})
	switch {
	case step != nil && (usual.verdict != Matters || changesResult(*step)):
		return matters(step)
	case coverage.Complete() && usual.verdict != Matters:
		return finding{verdict: Idle}
	}
	usual.coverage = usual.coverage.And(coverage)
	return usual
}

// line varies a stat over its usual values, with all else held. A chest goes by its drop table, if it has one.
func (s *Study) line(rule *ir.Rule, v *ir.Var, given study.At) finding {
	if err := s.tooHard[rule]; err != nil && given == nil {
		return finding{verdict: Unsolved, err: err}
	}
	if s.Stacks(rule) != nil {
		if found := s.lineBy(true, rule, v, given); !diag.IsLimit(found.err) || found.verdict == Matters {
			found.byItem = true
			return found
		}
	}
	found := s.lineBy(false, rule, v, given)
	if found.tooHard {
		s.tooHard[rule] = found.err
	}
	return found
}

func (s *Study) lineBy(byItem bool, rule *ir.Rule, v *ir.Var, given study.At) finding {
	probe, found := s.Probe(), finding{verdict: Unsolved}
	defer probe.Close()
	probe.ByItem = byItem
	var solved []ir.Value
	var failure error
	var tooHard bool
	step, _ := explore.SearchAlong(explore.DimOf(v, s.axis(v).Values, false), nil, func(setup study.At) (*dist.Dist, error) {
		if diag.IsLimit(failure) || probe.Exhausted() || s.ctx.Err() != nil {
			return nil, explore.ErrExhausted
		}
		setup = slices.Concat(given, setup)
		d, err := probe.Outcomes(s.ctx, rule, setup, rule.Body.Sets)
		if err == nil {
			solved = append(solved, setup[len(setup)-1].Value())
		} else if failure == nil || diag.IsLimit(err) {
			failure, tooHard = setup.Shown().Blame(err), diag.IsLimit(err) && given == nil && solved == nil && setup[0].IsDefault()
		}
		return d, err
	}, func(step explore.Step) bool {
		if found.verdict != Matters && step.Differs() {
			found = matters(&step)
		}
		return changesResult(step)
	})
	if step != nil {
		found = matters(step)
	} else if found.verdict != Matters && (len(solved) > 1 || failure == nil) {
		found = finding{verdict: Unseen, coverage: study.Coverage{Sampled: []study.Sample{study.NewSample(v, solved)}}}
	}
	found.given, found.err, found.tooHard = given, failure, tooHard
	return found
}
