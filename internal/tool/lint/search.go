package lint

import (
	"slices"

	"github.com/luck-engine/luck/internal/diag"
	"github.com/luck-engine/luck/internal/ir"
	"github.com/luck-engine/luck/internal/study"
	"github.com/luck-engine/luck/internal/study/explore"
)

// inputs returns the settings at which a finding of "never" must hold too: all
// that the pack allows, but for a state that is the rolls' own. The game could
// set a pity counter past what they reach, but its designer means them to.
func (l *linter) inputs(rule *ir.Rule, given ...ir.Setting) []explore.Dim {
	dims := explore.Inputs(explore.Reading{Program: l.Program, Rules: []*ir.Rule{rule}, Given: given})
	for i, d := range dims {
		if d.Var != nil && d.Var.IsState && l.Reached(l.ctx, d.Var).Closed {
			dims[i] = l.onlyReached(d)
		}
	}
	return dims
}

// onlyReached narrows a state's candidates to what rolls reach.
func (l *linter) onlyReached(candidates explore.Dim) explore.Dim {
	reached := l.Reached(l.ctx, candidates.Var).Values()
	unreached := func(v ir.Value) bool { return !slices.ContainsFunc(reached, v.Equal) }
	return explore.DimOf(candidates.Var, reached, candidates.Whole && !slices.ContainsFunc(candidates.Values(), unreached))
}

// search reports whether any setting refutes a finding and, if none does, which were tried.
func (l *linter) search(probe *explore.Probe, dims []explore.Dim, refutes func(study.At) (bool, error)) (refuted bool, _ study.Coverage) {
	return explore.Search(dims, func(setup study.At) (bool, error) {
		if probe.Exhausted() || l.ctx.Err() != nil {
			return false, explore.ErrExhausted
		}
		return refutes(setup)
	})
}

// searchPaths adds the branches that a rule takes beyond its explored settings. It
// is called only where a finding is at stake, which keeps a clean pack quick.
func (l *linter) searchPaths(t *trial) study.Coverage {
	if t.searched == nil {
		probe := l.SearchProbe()
		probe.Watch, probe.ByItem = l.paths.watcher(nil), t.stacks != nil
		_, coverage := l.search(probe, l.inputs(t.rule), func(setup study.At) (bool, error) {
			_, err := probe.Results(l.ctx, t.rule, setup)
			return false, err
		})
		t.searched = &coverage
	}
	return *t.searched
}

// tryPoles looks for a division by zero between the settings of a rule that worked at them all.
func (l *linter) tryPoles(t *trial) {
	if !t.divides || !t.solved || t.limit != nil || t.failures != nil {
		return
	}
	probe := l.SearchProbe()
	probe.ByItem = t.stacks != nil
	for _, d := range t.grid.Dims {
		if d.Var == nil || d.Var.Type.Kind != ir.Number {
			continue
		}
		for _, pole := range explore.Poles(l.Reading(d.Var, t.rule)) {
			if probe.Exhausted() || l.ctx.Err() != nil {
				return
			}
			setup := explore.With(t.grid.Setup(t.grid.Defaults()), d.Var, pole)
			if _, err := probe.Results(l.ctx, t.rule, setup); err != nil && !diag.IsLimit(err) {
				l.blameHolder(t, diag.All(err)[0], setup)
				return
			}
		}
	}
}
