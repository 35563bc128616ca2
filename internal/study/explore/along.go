package explore

import (
	"context"
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/dist"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
)

// Step is the odds at two values of one variable, the lower first.
type Step struct {
	Rest     study.At // all the other variables
	From, To study.Point[*dist.Dist]
	ByItem   bool // the odds are as a probe gives them by item
}

// Differs reports whether the step changes the odds.
func (s Step) Differs() bool { return !s.From.Answer.Equal(s.To.Answer) }

// SearchAlong looks for a step of one variable that refutes a claim, at any
// setting of the others. The claim must be transitive, as "the same" and "no
// lower" are, since only neighbours are compared.
func SearchAlong(along Dim, others []Dim, solve func(study.At) (*dist.Dist, error), refutes func(Step) bool) (found *Step, _ study.Coverage) {
	start := along.Options[0][0]
	started := study.Coverage{Sampled: []study.Sample{{Var: along.Var, Values: []ir.Value{start.Value()}}}}
	// The start is solved beside each other value, so that every point makes a step.
	along.Options = along.Options[1:]
	if len(along.Options) == 0 && along.Whole {
		return nil, study.Coverage{}
	} else if len(along.Options) == 0 {
		return nil, started
	}
	sweeps := map[string]*study.Sweep[*dist.Dist]{}
	_, coverage := Search(append([]Dim{along}, others...), func(setup study.At) (bool, error) {
		rest, key := setup[1:], setup[1:].ID()
		sweep := sweeps[key]
		if sweep == nil {
			sweep = &study.Sweep[*dist.Dist]{Solve: func(v ir.Value) (*dist.Dist, error) {
				return solve(append(slices.Clip(rest), ir.SettingOf(start.Decl(), v)))
			}}
			sweeps[key] = sweep
		}
		_, startErr := sweep.At(start.Value())
		i := sweep.Try(setup[0].Value())
		if err := sweep.Points[i].Err; err != nil {
			return false, err
		}
		for _, step := range stepsAround(sweep.Points, i) {
			step.Rest = rest
			if refutes(step) {
				found = &step
				break
			}
		}
		return found != nil, startErr
	})
	if len(coverage.Sampled) > 0 && coverage.Sampled[0].Var == along.Var {
		coverage = coverage.And(started)
	}
	return found, coverage
}

// stepsAround returns the steps between a point and the nearest solved one on each side.
func stepsAround(points []study.Point[*dist.Dist], i int) (steps []Step) {
	for _, below := range slices.Backward(points[:i]) {
		if below.Err == nil {
			steps = append(steps, Step{From: below, To: points[i]})
			break
		}
	}
	for _, above := range points[i+1:] {
		if above.Err == nil {
			return append(steps, Step{From: points[i], To: above})
		}
	}
	return steps
}

// Effect looks for a step of a reading's variable that changes the odds of its
// one rule, or what that leaves in other cells. The step's odds are as Outcomes gives them.
// A chest is judged by its drop table, and then by its whole results if they are few enough.
func (x *Pack) Effect(ctx context.Context, r Reading) (*Step, study.Coverage) {
	rule := r.Rules[0]
	cells := rule.Body.Sets
	if r.Var.IsState {
		cells = cells.Without(r.Var.Cell())
	}
	others := slices.DeleteFunc(Inputs(r), func(d Dim) bool { return d.Var == r.Var })
	for _, s := range r.Given {
		if s.Var != nil && s.Var != r.Var {
			others = append(others, DimOf(s.Var, s.Values, true))
		}
	}
	along, isChest := Candidates(r), x.Stacks(rule) != nil
	tooMany := false // of a chest's whole results
	search := func(byItem bool) (*Step, study.Coverage) {
		probe := x.SearchProbe()
		probe.ByItem = byItem
		return SearchAlong(along, others, func(setup study.At) (*dist.Dist, error) {
			if probe.Exhausted() || tooMany || ctx.Err() != nil {
				return nil, ErrExhausted
			}
			d, err := probe.Outcomes(ctx, rule, setup, cells)
			tooMany = isChest && !byItem && diag.IsLimit(err)
			return d, err
		}, Step.Differs)
	}
	if !isChest {
		return search(false)
	}
	step, ofTables := search(true)
	if step != nil {
		step.ByItem = true
		return step, ofTables
	}
	step, coverage := search(false)
	if tooMany {
		ofTables.ByItem = true
		return step, ofTables
	}
	return step, coverage
}
